"""The notes in an .apkg, which is a zipped SQLite database."""

import json
import sqlite3
import sys
from contextlib import closing

from deckprint.messages.problems import InputError
from deckprint.symbols.lists.anki import IMAGE
from deckprint.symbols.lists.archives import MOST_BYTES, Archive, refusing_damage
from deckprint.symbols.lists.tables import MOST_CELLS, MOST_ROWS, Cue, Row

# The newest first. Beside a newer one, the oldest holds only a plea to update Anki.
_COLLECTIONS = ("collection.anki21b", "collection.anki21", "collection.anki2")
_MOST_KINDS = 100  # of note
_MOST_STEPS = 20_000_000  # of SQLite's, for a query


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
            by_kind[kind].append(Row(number, [IMAGE.sub("", field) for field in note["flds"].split("\x1f")]))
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
