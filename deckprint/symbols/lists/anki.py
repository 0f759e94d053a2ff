"""Flashcards from Anki: its packages, its exports as text, and the markup in their fields."""

import html
import json
import re
import sqlite3
import sys
from contextlib import closing
from dataclasses import dataclass

from deckprint.config.values import NAMED_DELIMITERS
from deckprint.messages.problems import InputError
from deckprint.symbols.lists.archives import MOST_BYTES, Archive, refusing_damage
from deckprint.symbols.lists.tables import MOST_CELLS, MOST_ROWS, Cue, Row

_DIRECTIVES = re.compile(
    r"\s*(?:#(?:separator|html|tags|columns|notetype|deck|if matches|[\w ]+ column):.*\n+)+", re.IGNORECASE
)
_HOUSEKEEPING = ("guid", "notetype", "deck", "tags")
_SOUND = re.compile(r"\[sound:[^\]]*\]|\[anki:play:[^\]]*\]")
_CLOZE = re.compile(r"\{\{c\d+::(.*?)(?:::.*?)?\}\}")
_IMAGE = re.compile(r"""<img\b[^<>]*?\bsrc=(?:"([^"]+)"|'([^']+)'|([^\s>]+))[^<>]*>""", re.IGNORECASE)
_UNSEEN = re.compile(r"<(style|script|rt|rp)\b.*?</\1>|<!--.*?-->", re.IGNORECASE | re.DOTALL)
_BREAK = re.compile(r"</?(?:br|div|p|li|tr|td|hr)\b[^<>]*>", re.IGNORECASE)
_TAG = re.compile(r"</?[a-z][a-z0-9]*(\s+[\w-]+=[^<>]*)?\s*/?>", re.IGNORECASE)
# A lone "<b>" or "&amp;" may be a symbol in a lesson on HTML; these are not.
_BOLD = re.compile(r"(?<!\w)\*\*(\w[^*]*)\*\*(?!\w)")  # Markdown's, in a list from a chat or a web page
_SURE_MARKUP = re.compile(
    rf"{_BOLD.pattern}|[^<>]</[a-z]+>|\S<br ?/?>|\S&nbsp;|&nbsp;\S|<img [^<>]*src=|{_SOUND.pattern}"
)
# A reading follows its characters, and a space before them marks where they begin.
_FURIGANA = re.compile(
    r" ?([\u3005-\u30ff\u3400-\u9fff０-９0-9]*[\u3005\u3400-\u9fff０-９0-9])\[[\u3041-\u30ff]+\]"
)
# The newest first. Beside a newer one, the oldest holds only a plea to update Anki.
_COLLECTIONS = ("collection.anki21b", "collection.anki21", "collection.anki2")
_MOST_KINDS = 100  # of note
_MOST_STEPS = 20_000_000  # of SQLite's, for a query


@dataclass(frozen=True)
class Export:
    text: str  # with empty lines in place of the directives
    delimiter: str | None
    is_html: bool | None
    housekeeping: frozenset[int]  # columns, counted from 1
    titles: str  # of the columns, with the delimiter between them


def anki_export(text: str) -> Export | None:
    if not (head := _DIRECTIVES.match(text)):
        return None
    said = {key.lower(): value for key, value in re.findall(r"(?m)^#([\w ]+):(.*)", head[0])}
    separator = said.get("separator", "")
    # A spreadsheet pads these lines with separators when it saves the file again.
    words = {key: value.strip(",;\t ").lower() for key, value in said.items()}
    columns = (words.get(f"{kind} column", "") for kind in _HOUSEKEEPING)
    return Export(
        "\n" * head[0].count("\n") + text[head.end() :],
        NAMED_DELIMITERS.get(words.get("separator", ""), separator[:1] or None),
        {"true": True, "false": False}.get(words.get("html", "")),
        frozenset(int(column) for column in columns if re.fullmatch(r"[0-9]{1,4}", column)),
        said.get("columns", ""),
    )


def has_markup(cell: str) -> bool:
    return bool(_SURE_MARKUP.search(cell) or _FURIGANA.search(cell))


def without_markup(cell: str, is_html: bool) -> str:
    """The words that Anki would show; for a field with only a picture, its file's name."""
    cell = _FURIGANA.sub(r"\1", _CLOZE.sub(r"\1", _SOUND.sub("", cell)))
    if not is_html:
        return cell.strip()
    cell = _BOLD.sub(r"\1", cell)
    words = html.unescape(_TAG.sub("", _BREAK.sub(" ", _UNSEEN.sub("", cell)))).split()
    image = _IMAGE.search(cell)
    return html.unescape("".join(image.groups(""))) if image and not words else " ".join(words)


def package_rows(content: bytes, name: str) -> list[Row]:
    """A row for each note, below the names of the fields. Pictures stay in the package."""
    with (
        refusing_damage(name, "Notes in Plain Text", sqlite3.Error, TypeError, AttributeError),
        closing(sqlite3.connect(":memory:")) as database,
    ):
        stored = _collection(Archive(content, name))
        database.deserialize(stored[:18] + b"\1\1" + stored[20:])  # as if it kept no log beside it
        database.create_collation("unicase", lambda one, other: (one > other) - (one < other))
        database.set_progress_handler(lambda: True, _MOST_STEPS)
        tables = {row[0] for row in database.execute("select name from sqlite_master where type = 'table'")}
        if "notes" not in tables:
            raise LookupError
        found = database.execute("select * from notes order by rowid limit ?", [MOST_ROWS + 1])
        notes = [dict(zip([column[0] for column in found.description], note, strict=True)) for note in found]
        if len(notes) > MOST_ROWS or sum(note["flds"].count("\x1f") for note in notes) > MOST_CELLS:
            raise InputError("list-too-large", name=name, rows=MOST_ROWS, cells=MOST_CELLS)
        by_kind: dict[int | None, list[Row]] = {}
        for number, note in enumerate(notes, 1):
            if (kind := note.get("mid")) not in by_kind:
                if len(by_kind) == _MOST_KINDS:
                    raise ValueError
                by_kind[kind] = [Row(0, _field_names(database, tables, kind), Cue.TOP | Cue.HEADING)]
            by_kind[kind].append(Row(number, [_IMAGE.sub("", field) for field in note["flds"].split("\x1f")]))
    return [row for rows in by_kind.values() for row in rows if row.filled]


def _collection(archive: Archive) -> bytes:
    part = [part for part in _COLLECTIONS if part in archive][0]  # noqa: RUF015 - an IndexError is damage
    if not part.endswith("b"):
        return archive.read(part)
    if sys.version_info >= (3, 14):
        from compression import zstd
    else:
        from backports import zstd
    try:
        unpacked = zstd.ZstdDecompressor().decompress(archive.read(part), MOST_BYTES + 1)
    except zstd.ZstdError as error:
        raise ValueError from error
    if len(unpacked) > MOST_BYTES:
        raise archive.too_large()
    return unpacked


def _field_names(database: sqlite3.Connection, tables: set[str], kind: int | None) -> list[str]:
    if "fields" in tables:
        return [
            str(row[0])
            for row in database.execute("select name from fields where ntid = ? order by ord", [kind])
        ]
    (kinds,) = database.execute("select models from col").fetchone() if "col" in tables else ["{}"]
    return [str(field["name"]) for field in json.loads(kinds).get(str(kind), {}).get("flds", ())]
