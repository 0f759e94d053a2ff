"""Decks as a grid of marks: a row for each card, and a column for each symbol."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from deckprint.errors import InputError
from deckprint.tables.table import Row, counts_up

_MARKS = {"1", "1.0", "x", "✓", "✔", "✅", "☑", "true", "wahr", "vrai", "yes", "y", "*", "•", "●", "■"}
_BLANKS = {"0", "0.0", ".", "-", "–", "_", "·", "☐", "□", "○", "false", "falsch", "faux", "no", "n"}
_SEPARATORS = str.maketrans("", "", ",; \t")
_SAMPLE = 40  # rows that show what a table is


class Matrix(NamedTuple):
    above: list[Row]  # titles and the heading
    names: list[str]  # of the columns, or empty
    labels: list[str]  # of the rows, or empty
    marked: list[list[int]]  # for each row, its columns from 0
    has_totals: bool = False


def bare_matrix(text: str) -> Matrix | None:
    """Nothing but 0 and 1 in every cell. It is never split into cells, since it may have a hundred million."""
    if "0" not in text or re.search(r"[^01,; \t\n]", text):
        return None
    marked, widths = [], set()
    for line in re.finditer(r".+", text):
        typed = line[0].rstrip(",; \t")
        if not (digits := typed.translate(_SEPARATORS)):
            continue
        widths.add(len(digits))
        if sum(map(typed.count, ",;\t")) not in (0, len(digits) - 1) or len(widths) > 1 or len(digits) < 3:
            return None
        marked.append([found.start() for found in re.finditer("1", digits)])
    return Matrix([], [], [], marked)


def spread_out(rows: list[Row]) -> list[Row]:
    """With a cell for each mark, where they are typed without gaps: 0110, or .xx."""
    packed = [bool(re.fullmatch(r"[01]{3,}|[.xX]{3,}", "".join(row.cells))) for row in rows]
    if 2 * sum(is_packed and len(row.cells) == 1 for row, is_packed in zip(rows, packed, strict=True)) <= len(
        rows
    ):
        return rows
    return [
        Row(row.number, list("".join(row.cells))) if is_packed or re.fullmatch("[01]+", row.cells[0]) else row
        for row, is_packed in zip(rows, packed, strict=True)
    ]


def is_matrix(rows: list[Row]) -> bool:
    """A card never shows a symbol twice, but a row of a matrix repeats its marks."""
    sample = [row for row in _sample(rows) if len(row.cells) > 2]
    known = _marks(rows) | _BLANKS
    cells = [cell.casefold() for row in sample for cell in row.filled[1:]]
    repeating = sum(len(set(row.filled)) < len(row.filled) for row in sample)
    return 2 * repeating > len(sample) and sum(cell in known for cell in cells) >= 0.6 * len(cells)


def read_matrix(rows: list[Row], file: str, header: bool | None, labels: bool | None) -> Matrix:
    marks = _marks(rows)
    known = marks | _BLANKS
    margin = min((next(at for at, cell in enumerate(row.cells) if cell) for row in rows), default=0)
    start = _rows_above(rows, known, margin) if header is not False else 0
    above, body = rows[: max(start, header is True)], rows[max(start, header is True) :]
    first = [row.cell(margin + 1) for row in body]
    has_labels = _are_labels(list(filter(None, first)), known) if labels is None else labels
    # Without a heading or labels, empty columns at the left are symbols that no card shows.
    skipped = margin + 1 if has_labels else 0
    grid, has_totals = _without_totals([Row(row.number, row.cells[skipped:]) for row in body], marks)
    for row in grid:
        if strays := [cell for cell in row.filled if cell.casefold() not in known]:
            raise InputError("card-list-stray-mark", file=file, row=row.number, cell=strays[0][:40])
    _require_even(grid, file)
    marked = [[at for at, cell in enumerate(row.cells) if cell.casefold() in marks] for row in grid]
    names = above[-1].cells if above else []
    if not (body and len(names) == len(body[0].cells) - 1 and has_labels and names[0]):  # R omits the corner
        names = names[skipped:]
    is_named = all(at < len(names) and names[at] for row in marked for at in row)
    return Matrix(
        above, names if is_named else [], first[: len(grid)] if has_labels else [], marked, has_totals
    )


def _sample(rows: list[Row]) -> list[Row]:
    """From well below any titles."""
    return rows[len(rows) // 3 :][:_SAMPLE]


def _marks(rows: list[Row]) -> set[str]:
    """The usual ones, and whatever else fills most of this table."""
    cells = (cell.casefold() for row in _sample(rows) for cell in row.filled[1:])
    tally = Counter(cell for cell in cells if cell not in _BLANKS)
    return _MARKS | {cell for cell, count in tally.most_common(1) if 2 * count > tally.total()}


def _are_labels(cells: Sequence[str], known: set[str]) -> bool:
    return counts_up(cells) or 2 * sum(cell.casefold() not in known for cell in cells) > len(cells)


def _rows_above(rows: list[Row], known: set[str], margin: int) -> int:
    """A labelled row without marks is an empty card, not a title, if it follows the heading or is labelled alike."""
    for at, row in enumerate(rows[:-2]):
        label, rest = row.cell(margin + 1), list(filter(None, row.cells[margin + 1 :]))
        if not _are_labels(rest or [label], known) or _resembles_marks(row):
            return at
        if (
            len(rest) > 1
            and len(row.cells) >= len(rows[-1].cells) - 1
            and not _are_labels(rows[at + 1].filled[1:], known)
        ):
            return at + 1
        if not rest and counts_up([label, *(below.cell(margin + 1) for below in rows[at + 1 : at + 3])]):
            return at
    return max(0, len(rows) - 2)


def _resembles_marks(row: Row) -> bool:
    """A card with another mark or separator than the rest repeats itself, as no heading does."""
    signs = re.sub(r"[\s,;|]", "", row.filled[0]) if len(row.filled) == 1 else row.filled
    return len(signs) > 2 and len(set(signs)) <= min(3, (len(signs) + 1) // 2)


def _without_totals(grid: list[Row], marks: set[str]) -> tuple[list[Row], bool]:
    """A last row and a last column that count the marks, if they count them rightly."""

    def adds_up(cells: Sequence[str]) -> bool:
        return (cells[-1] or "0") == str(sum(cell.casefold() in marks for cell in cells[:-1]))

    def are_totals(lines: Sequence[Sequence[str]]) -> bool:
        return all(line and adds_up(line) for line in lines) and any(
            line[-1] not in {*marks, "", "0"} for line in lines
        )

    columns = list(zip(*(row.cells for row in grid), strict=False))
    has_row = len(grid) > 2 and (are_totals(columns) or are_totals(columns[:-1]))
    grid = grid[:-1] if has_row else grid
    if are_totals([row.cells for row in grid]):
        return [Row(row.number, row.cells[:-1]) for row in grid], True
    return grid, has_row


def _require_even(grid: list[Row], file: str) -> None:
    """Where zeros are written out, a short row has lost an entry, and its marks may have slipped."""
    if not any(cell.casefold() in _BLANKS for row in grid for cell in row.cells):
        return
    if len({len(row.filled) for row in grid}) > 1:
        width = Counter(len(row.cells) for row in grid).most_common(1)[0][0]
        if odd := next((row for row in grid if len(row.cells) != width), None):
            raise InputError(
                "card-list-ragged-matrix", file=file, row=odd.number, entries=len(odd.cells), needed=width
            )
