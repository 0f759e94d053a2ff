"""Whether a row names the columns below it, and those columns as a config names them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from deckprint.messages.problems import InputError, nearest
from deckprint.symbols.lists.tables import Cue, Row
from deckprint.symbols.names.dictionary import dictionary
from deckprint.system.file_kinds import NAMED_PICTURE

PICTURE_HEADING = re.compile(
    r"(pictures?|images?|img|photos?|fotos?|files?|bild|datei|imagen|fichier)[ _]?(\d|file|name|path)?:?",
    re.IGNORECASE,
)
# What is written about a row, in the eight languages, rather than to be printed.
_NOTES = re.compile(
    r"notes?|remarks?|comments?|notiz(?:en)?|\w*merkung(?:en)?|kommentare?|hinweise?|besonderheiten|remarques?"
    r"|commentaires?|observations?|notas?|observaci[oó]n(?:es)?|coment[aá]rios?|osservazioni|comment[oi]|annotazioni"
    r"|opmerking(?:en)?|notities?|bijzonderheden|uwagi|notatki|komentarze?|observaç(?:ão|ões)|obs",
    re.IGNORECASE,
)
_REMARKS = re.compile(
    rf"(?:[\w'’]+[ /-]+){{0,2}}(?:{_NOTES.pattern}|all?erg\w+|medical|medication|health|santé|diet|dietary|needs"
    r"|phone|t[eé]l[eé](?:ph|f)o\w+|tel|mobile|e-?mail|courriel|correo|contact"
    r"|add?ress?e?|anschrift|dirección|indirizzo|morada|endereço|parents?|guardians?|eltern|genitori|ouders|rodzice"
    r"|birthday|birth|dob|geburts\w+|geboorte\w+|naissance|nacimiento|cumpleaños|nascita|nascimento|urodzenia)"
    r"(?:[ /&-]+\w+){0,2}[.:?]?",
    re.IGNORECASE,
)
ID_HEADING = re.compile(
    r"#|№|序号|番号|번호|index|lp\.?|num|[gu]uid|(?:\w+[ _]|[cn])?id|no\.?|nr\.?|n°", re.IGNORECASE
)
Column = int | str
_COLUMN_LETTER = re.compile("[A-Za-z]")
_NEEDS_NO_QUOTES = re.compile(r"(?!null$)[^\W\d_]\w*( \w+)*")
_MOST_ABOVE = 5  # rows of titles, before a heading
_NEARBY = 30  # rows; far down a dictionary, "word" and "name" are bound to come
_SURE = ("language", "list")  # no list of words begins so, unless it goes on so
_FOR_PEOPLE = ("name", "first name", "last name")


class _Meaning(NamedTuple):
    kind: str  # its section in headings.txt
    name: str  # the first word of its line


@cache
def _meanings() -> dict[str, _Meaning]:
    meanings: dict[str, _Meaning] = {}
    kind = ""
    for line in Path(__file__).with_name("headings.txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            kind = line.strip("[]")
        elif line and not line.startswith("#"):
            words = line.casefold().split(", ")
            meanings = dict.fromkeys(words, _Meaning(kind, words[0])) | meanings
    return meanings


def _meaning(cell: str) -> _Meaning | None:
    """Also of such as "Word 2", "english_word" and "German (Deutsch)"."""
    title = re.sub(r"\s*[(（].*[)）]|[ _]?\d$|[ _][ab]$", "", _folded(cell)).replace("_", " ")
    if found := _meanings().get(title):
        return found
    parts = [_meanings().get(word) for word in re.split(r"[ /-]+", title)]
    if len(parts) < 2 or not all(part and part.kind not in ("number", "opposite") for part in parts):
        return None
    return _Meaning("aside" if any(part and part.kind == "aside" for part in parts) else "list", title)


def heading_kind(cell: str) -> str | None:
    """The section of headings.txt that has it."""
    return found.kind if (found := _meaning(cell)) else None


def names_people(title: str) -> bool:
    return bool((meaning := _meaning(title)) and meaning.name in _FOR_PEOPLE)


def is_remarks(title: str) -> bool:
    return bool(_REMARKS.fullmatch(title))


def is_heading(rows: Sequence[Row], is_first: bool) -> bool:
    """Whether the first row heads the others. Unless it `is_first`, only its own words or its style can tell."""
    first, below = rows[0], rows[1 : _NEARBY + 1]
    # Markdown allows no table without a heading, so people put their first pair there.
    if Cue.HEADING in first.cues and (Cue.NOTE in first.cues or not _is_like(first, below)):
        return True
    if not below:
        return False
    is_set_off = Cue.BOLD in first.cues and 2 * sum(Cue.BOLD in row.cues for row in below) < len(below)
    if len(first.filled) == 1:
        return is_first and _heads_one_column(first, below, is_set_off)
    if is_set_off and (is_first or Cue.TOP in first.cues):
        return True
    if _is_translation(first):
        return False
    return (
        _is_named(first, below)
        and (set(_kinds(first)) != {"aside"} or bool(ID_HEADING.fullmatch(first.filled[0])))
    ) or (is_first and _is_unlike(first, below))


def _columns(first: Row, below: Sequence[Row]) -> list[tuple[str, list[str]]]:
    """Each of its cells, with the filled ones below it."""
    return [(cell, [row.cell(at) for row in below if row.cell(at)]) for at, cell in enumerate(first.cells, 1)]


def _is_like(first: Row, below: Sequence[Row]) -> bool:
    """Whether it has small letters or the script of the words below, and no heading's word."""

    def look(cell: str) -> tuple[bool, bool]:
        return cell.isascii() or cell[0] < "\u0370", cell[0].islower()

    pairs = [(cell, cells) for cell, cells in _columns(first, below) if cell]
    is_alike = all(2 * sum(look(one) == look(cell) for one in cells) > len(cells) for cell, cells in pairs)
    is_telling = len({look(cell)[0] for cell, _ in pairs}) > 1 or any(
        NAMED_PICTURE.search(cell) for cell, _ in pairs
    )
    return is_alike and is_telling and not any(_kinds(first))


def _is_translation(row: Row) -> bool:
    """Such as "Wort, word" or "Deutsch, German", but not "Word 1, Word 2"."""
    meanings = {_meaning(cell) for cell in row.filled}
    are_plain = not any(re.search(r"\d$|[ _][abAB]$|\(", cell) for cell in row.filled)
    return (
        len(meanings) == 1 and None not in meanings and are_plain and len(set(row.filled)) == len(row.filled)
    )


def _kinds(row: Row) -> list[str | None]:
    """A code such as "en" or "it" is also a word, so it counts only beside another."""
    kinds = [
        "aside"
        if is_remarks(cell) or ID_HEADING.fullmatch(cell)
        else "role"
        if PICTURE_HEADING.fullmatch(cell)
        else heading_kind(cell)
        for cell in row.filled
    ]
    are_codes = [
        kind == "language" and cell.isascii() and len(cell) < 4
        for kind, cell in zip(kinds, row.filled, strict=True)
    ]
    return [
        None if kind in ("number", "opposite") or (is_code and not all(kinds)) else kind
        for kind, is_code in zip(kinds, are_codes, strict=True)
    ]


def _is_named(first: Row, below: Sequence[Row]) -> bool:
    kinds = _kinds(first)
    named = [kind for kind in kinds if kind]
    if not (set(named) & {*_SURE} or len(named) >= max(2, len(kinds) / 2)):
        return False
    # In a list of languages, of grammar words or of opposites, the first is a symbol like the others.
    alike = sum(_kinds(row)[0] == kinds[0] for row in below) if kinds[0] else 0
    opposites = sum(all(heading_kind(cell) == "opposite" for cell in row.filled) for row in below)
    is_opposite = (
        opposites > 1 and set(named) == {"role"} and first.filled[0].casefold() in ("front", "question")
    )
    return alike < max(2, len(below) / 4) and not is_opposite


def _is_unlike(first: Row, below: Sequence[Row]) -> bool:
    """Words above numbers or files, or capitals above small letters."""
    columns = _columns(first, below)
    for at, (cell, cells) in enumerate(columns):
        # A word such as "note" would have a translation in every row below it.
        if at and _NOTES.fullmatch(cell) and 4 * len(set(cells)) < 3 * len(below):
            return True
        if not cell and not at and cells[:3] in (["0", "1", "2"], ["1", "2", "3"]):
            return True
        for is_data in (NAMED_PICTURE.search, re.compile(r"\d").search):
            is_word = any(map(str.isalpha, cell)) and heading_kind(cell) != "number" and not is_data(cell)
            if len(cells) > 1 and is_word and all(map(is_data, cells)):
                return True
    cased = [(cell, cells) for cell, cells in columns if cell]
    return all(
        cell[0].isupper() and len(cells) > 4 and all(one[0].islower() for one in cells)
        for cell, cells in cased
    )


def _heads_one_column(first: Row, below: Sequence[Row], is_set_off: bool) -> bool:
    (cell,), words = first.filled, [row.filled[0] for row in below]
    (kind,), meaning = _kinds(first), _meaning(cell)
    if not kind or 4 * sum(heading_kind(word) == kind for word in words) > max(4, len(words)):
        return False
    if is_set_off or cell.endswith(":") or (kind in _SURE and len(cell) > 3):
        return True
    if all(map(NAMED_PICTURE.search, words)):
        return True
    capitals = sum(word[0].isupper() for word in words) / len(words)
    if names_people(cell) and capitals > 0.8:
        things = (
            any(dictionary(language).look_up(word).pictures for language in ("en", "de")) for word in words
        )
        return 3 * sum(things) < len(words)
    is_usual = bool(meaning and meaning.name in ("word", "term"))
    is_of_a_program = is_usual and Cue.LINE not in first.cues
    return is_of_a_program or (
        kind != "aside"
        and cell[0].isupper()
        and capitals < 0.2
        and (is_usual or kind == "grammar" or Cue.LINE not in first.cues)
    )


def column_number(column: Column, heading: Row, name: str) -> int:
    """A heading wins over a spreadsheet's letter."""
    if isinstance(column, int):
        return column
    found = [at for at, title in enumerate(heading.cells, 1) if _folded(title) == _folded(column)]
    if len(found) > 1:
        raise InputError("list-column-unclear", name=name, title=column, found=found)
    if found:
        return found[0]
    if _COLUMN_LETTER.fullmatch(column):
        return ord(column.upper()) - ord("A") + 1
    titles = heading.filled
    raise InputError(
        "list-column-unknown", name=name, title=column, titles=titles, nearest=nearest(column, titles)
    )


def rows_to_heading(rows: Sequence[Row], columns: Iterable[Column]) -> int:
    """How many rows there are down to the one that heads these columns; 0 if none does."""
    wanted = {_folded(one) for one in columns if isinstance(one, str) and not _COLUMN_LETTER.fullmatch(one)}
    first = enumerate(rows[: _MOST_ABOVE + 1] if wanted else (), 1)
    return next((count for count, row in first if wanted <= set(map(_folded, row.cells))), 0)


def as_setting(columns: Sequence[int], heading: Row) -> str:
    """What to write after `columns:`. Headings say more than numbers, and outlast a new column."""
    titles, uses = [heading.cell(at) for at in columns], Counter(map(_folded, heading.cells))
    are_usable = all(_NEEDS_NO_QUOTES.fullmatch(title) and uses[_folded(title)] == 1 for title in titles)
    return f"[{', '.join(titles if are_usable else map(str, columns))}]"


def _folded(title: str) -> str:
    return " ".join(unicodedata.normalize("NFC", title).casefold().split()).removesuffix(":")
