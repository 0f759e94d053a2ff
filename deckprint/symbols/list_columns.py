"""A list's columns as a config names them: by number, by letter or by heading."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence

from deckprint.errors import InputError, nearest
from deckprint.tables.table import Row

Column = int | str
_LETTER = re.compile("[A-Za-z]")
_NEEDS_NO_QUOTES = re.compile(r"(?!null$)[^\W\d_]\w*( \w+)*")
_MOST_ABOVE = 5  # rows of titles, before a heading
_ROWS_A_TAG = 3  # at the least, on average
_DIGIT = re.compile(r"\d")


def column_number(column: Column, heading: Row, name: str) -> int:
    """A heading wins over a spreadsheet's letter."""
    if isinstance(column, int):
        return column
    found = [at for at, title in enumerate(heading.cells, 1) if _folded(title) == _folded(column)]
    if len(found) > 1:
        raise InputError("list-column-unclear", name=name, title=column, found=found)
    if found:
        return found[0]
    if _LETTER.fullmatch(column):
        return ord(column.upper()) - ord("A") + 1
    titles = heading.filled
    raise InputError(
        "list-column-unknown", name=name, title=column, titles=titles, nearest=nearest(column, titles)
    )


def rows_to_heading(rows: Sequence[Row], columns: Iterable[Column]) -> int:
    """How many rows there are down to the one that heads these columns; 0 if none does."""
    wanted = {_folded(one) for one in columns if isinstance(one, str) and not _LETTER.fullmatch(one)}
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
