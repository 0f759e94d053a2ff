"""What stands above a list of words or before its rows, and its columns as a config names them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

from deckprint.messages.problems import InputError, nearest
from deckprint.symbols.lists.tables import Row, counts_up, is_rule
from deckprint.symbols.names.nouns import is_code
from deckprint.system.file_kinds import NAMED_PICTURE

PICTURE_HEADING = re.compile(
    r"(pictures?|images?|img|photos?|fotos?|files?|bild|datei|imagen|fichier)[ _]?(\d|file|name|path)?:?",
    re.IGNORECASE,
)
_PERSON = re.compile(
    r"(?:(?:first|last|full|given|family|child'?s?|student|pupil) ?)?name|surname|child|pupil|student|vorname|nachname"
    r"|kind|schüler(?:in)?|prénom|élève|enfant|nombre|apellidos?|alumn[oa]|nome|cognome|alunn[oa]|alun[oa]"
    r"|(?:voor|achter)?naam|leerling|imię(?: i nazwisko)?|nazwisko|uczeń",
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
_HEADING = re.compile(
    r"(words?|word ?list|names?|texts?|terms?|symbols?|pictures?|images?|photos?|files?|file ?name|emoji|faces?"
    r"|front|back|question|answer|translation|meaning|definition|sum|product|result|vocabulary|column|side"
    r"|wort|wörter|bild|mots?|nom|palabras?|imagen|english|french|german|spanish|italian|dutch|portuguese"
    r"|polish|russian|arabic|chinese|japanese|hindi|latin|français|anglais|deutsch|englisch|español|inglés"
    r"|italiano|nederlands)(?:[ _]?(\d|[ab]|word|file))?:?",
    re.IGNORECASE,
)
ID_HEADING = re.compile(r"#|[gu]uid|id|no\.?|nr\.?|n°", re.IGNORECASE)
# These head a column only beside another heading: alone, "Tag" or "note" is a word.
_SIDE_HEADING = re.compile(
    rf"tags?|category|{_REMARKS.pattern}|{ID_HEADING.pattern}|{PICTURE_HEADING.pattern}", re.IGNORECASE
)
_MOST_TITLES = 4
_NEARBY = 30  # rows; far down a dictionary, "word" and "name" are bound to come
_BULLET = re.compile(r"(?:[-*+–—](?: \[[ xX]\])?(?:\s+(?!\d)|$)|[•◦▪●○■‣·☐\uf0b7\uf0a7]\s*)")
# "6 : 2" and "1 - x" are sums, so a colon or a dash counts only before a word.
_NUMBER = re.compile(r"\(?([0-9]{1,5})(?:[.)](?:\s+|$)|[.)、](?=[^\W\d])|(?: ?:| [-–]) +(?=[^\W\d]{2}))")
_BARE_NUMBER = re.compile(r"([0-9]{1,5})\s+(?=[^\W\d]{2})")
_LETTER = re.compile(r"\(?([A-Za-z])[.)]\s+")

Column = int | str
_COLUMN_LETTER = re.compile("[A-Za-z]")
_NEEDS_NO_QUOTES = re.compile(r"(?!null$)[^\W\d_]\w*( \w+)*")
_MOST_ABOVE = 5  # rows of titles, before a heading
_ROWS_A_TAG = 3  # at the least, on average
_DIGIT = re.compile(r"\d")


def rows_above(rows: list[Row], header: bool | None) -> int:
    """How many of the first rows are titles or a heading."""
    count = 0
    if header is not False and len(rows) > 2:
        if is_rule(rows[1]) and all(any(map(str.isalnum, "".join(row.cells))) for row in rows[2:]):
            count = 2
            if len(rows[0].filled) > 1:
                return count
        count += _titles(rows[count:]) if len(rows) > count + 2 else 0
        if len(rows) > count:
            count += _is_heading(rows[count:]) or (header is True and len(rows[count].filled) > 1)
    return max(count, header is True)


def _titles(rows: list[Row]) -> int:
    first, *rest = rows
    if len(first.filled) > 1 or any(map(NAMED_PICTURE.search, first.cells)):
        return 0
    lone = next((at for at, row in enumerate(rows) if len(row.filled) > 1), len(rows))
    wide = sum(len(row.filled) > 1 for row in rows)
    if lone <= _MOST_TITLES and wide >= 2 * lone and (wide == len(rows) - lone or _is_named(rows[lone])):
        return lone
    stands_apart = rest[0].number > first.number + 1 and rest[-1].number - rest[0].number < len(rest)
    others_end_alike = all(row.cells[0].endswith(":") for row in rest[:2])
    introduces = len(first.cells[0]) > 3 and first.cells[0].endswith(":") and not others_end_alike
    is_unmarked = markers([row.filled[0] for row in rest]) and not markers([row.filled[0] for row in rows])
    return int(bool(stands_apart or introduces or (is_unmarked and not _starts_marked(first))))


def _starts_marked(row: Row) -> bool:
    return any(kind.match(row.filled[0]) for kind in (_BULLET, _NUMBER, _LETTER))


def _is_named(row: Row) -> bool:
    named = [bool(_HEADING.fullmatch(cell)) for cell in row.filled]
    if any(named):
        named = [bool(_HEADING.fullmatch(cell) or _SIDE_HEADING.fullmatch(cell)) for cell in row.filled]
    is_class_list = all(any(map(kind.fullmatch, row.filled)) for kind in (_PERSON, _REMARKS))
    return all(named) or is_class_list or sum(named) > max(1, len(named) / 2)


def _is_heading(rows: list[Row]) -> bool:
    first, *rest = rows
    if _is_named(first):
        # In a list of languages or of grammar words, the first is a symbol like the others.
        return sum(all(map(_HEADING.fullmatch, row.filled)) for row in rest[:_NEARBY]) < 2
    for column, cell in enumerate(first.cells if len(first.cells) > 1 else [], 1):
        below = [row.cell(column) for row in rest if row.cell(column)]
        # A word such as "note" would have a translation in every row below it.
        if column > 1 and _NOTES.fullmatch(cell) and 4 * len(set(below)) < 3 * len(rest):
            return True
        for is_data in (NAMED_PICTURE.search, re.compile(r"\d").search):
            if len(below) > 1 and cell and not is_data(cell) and all(map(is_data, below)):
                return True
    return False


def remark_columns(heading: Row, rows: list[Row], columns: list[int], of_pictures: list[int]) -> list[int]:
    """Known by their headings, or by being text in few of the rows. They may be private, as "nut allergy" is."""

    def is_remarks(column: int) -> bool:
        title, cells = heading.cell(column), filled[column]
        if _REMARKS.fullmatch(title):
            return True
        is_meant = column in of_pictures or _HEADING.fullmatch(title) or PICTURE_HEADING.fullmatch(title)
        is_text = any(
            any(map(str.isalpha, cell)) and not (NAMED_PICTURE.search(cell) or is_code(cell))
            for cell in cells
        )
        # A row with nothing else would be lost.
        has_others = all(row.cell(fullest) for row in rows if row.cell(column))
        return not is_meant and is_text and has_others and holds_remarks(len(cells), len(filled[fullest]))

    filled = {at: [row.cell(at) for row in rows if row.cell(at)] for at in columns}
    fullest = max(columns, key=lambda at: len(filled[at]), default=0)
    return list(filter(is_remarks, columns[1:]))


def markers(cells: Sequence[str], bare_numbers: bool = False) -> list[str]:
    """The number, letter or bullet that each cell starts with, if they all do."""
    for kind in (_BULLET, _NUMBER, _LETTER, *([_BARE_NUMBER] if bare_numbers else [])):
        found = [match for cell in cells if (match := kind.match(cell))]
        if len(found) < max(3, len(cells)):
            continue
        if kind is _BULLET:
            is_list = len({match[0].strip()[0] for match in found}) == 1
        elif kind is _NUMBER:  # rows get deleted, and each section may start again
            is_list = all(int(b[1]) > int(a[1]) or int(b[1]) == 1 for a, b in pairwise(found))
        else:
            is_list = counts_up([match[1] for match in found])
        if is_list:
            return [match[0] for match in found]
    return []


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


def holds_remarks(filled: int, fullest: int) -> bool:
    """Whether a column is mostly empty, beside the fullest."""
    return 2 * filled < fullest


def worth_printing(rows: Sequence[Row], columns: Sequence[int]) -> list[int]:
    """Without those of tags, which no deck can print. A list that has them is a working one, so its remarks go too."""
    cells = {at: [row.cell(at) for row in rows if row.cell(at)] for at in columns}
    sound = {at: own for at, own in cells.items() if len(set(own)) * _ROWS_A_TAG > len(own)}
    # Many sums have one answer, which is still no tag.
    has_sums = any(all(map(_DIGIT.search, own)) and len(own) == len(rows) for own in sound.values())
    if has_sums or len(sound) in (0, len(columns)):
        return list(columns)
    fullest = max(map(len, sound.values()))
    return [at for at, own in sound.items() if not holds_remarks(len(own), fullest)]


def _folded(title: str) -> str:
    return " ".join(unicodedata.normalize("NFC", title).casefold().split()).removesuffix(":")
