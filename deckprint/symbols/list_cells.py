"""The cells of a list that may not print as its author saw them."""

import re

from deckprint.errors import problem
from deckprint.reporting import Reporter
from deckprint.support.file_kinds import NAMED_PICTURE
from deckprint.tables.table import Row, Table, column_letters

_FAILED_FORMULA = re.compile(r"#(N/A|NV|NAME\?|[A-Z/0]{3,6}!)")


def report_cells(table: Table, rows: list[Row], columns: list[int], name: str, reporter: Reporter) -> None:
    if bare := [row for row in rows if row.filled and not any(map(row.cell, columns))]:
        numbers, cells = [row.number for row in bare], [row.quoted() for row in bare]
        reporter.note_of(problem("list-rows-left-out", name=name, rows=numbers, cells=cells))
    _report_gaps([row for row in rows if any(map(row.cell, columns))], columns, name, reporter)
    _report_failed_formulas(rows, columns, name, reporter)
    _report_unformatted(table, rows, columns, name, reporter)


def _report_gaps(rows: list[Row], columns: list[int], name: str, reporter: Reporter) -> None:
    gaps = {at: numbers for at in columns if (numbers := [row.number for row in rows if not row.cell(at)])}
    if not gaps:
        return
    of_pictures = [at for at in gaps if _holds_pictures([row.cell(at) for row in rows])]
    column = (of_pictures or list(gaps))[0]
    full = [at for at in columns if at not in gaps]
    first = next(row for row in rows if not row.cell(column))
    rest = Row(first.number, list(map(first.cell, columns))).quoted()
    gap = problem("list-cells-empty", name=name, column=column, rows=gaps[column], columns=full, rest=rest)
    (reporter.warn_of if of_pictures else reporter.note_of)(gap)


def _holds_pictures(cells: list[str]) -> bool:
    return 2 * sum(bool(NAMED_PICTURE.search(cell)) for cell in cells) > sum(map(bool, cells))


def _report_failed_formulas(rows: list[Row], columns: list[int], name: str, reporter: Reporter) -> None:
    if failed := [(row, at) for row in rows for at in columns if _FAILED_FORMULA.fullmatch(row.cell(at))]:
        (first, at), numbers = failed[0], sorted({row.number for row, _ in failed})
        reporter.warn_of(problem("list-formulas-failed", name=name, cell=first.cell(at), rows=numbers))


def _report_unformatted(
    table: Table, rows: list[Row], columns: list[int], name: str, reporter: Reporter
) -> None:
    """A whole number nearly always shows as it is stored; a fraction or a date seldom does."""
    places = [(row.number, at) for row in rows for at in columns if (row.number, at) in table.unformatted]
    doubtful = [place for place in places if not re.fullmatch(r"-?\d+", table.unformatted[place])]
    if places:
        cells = [
            f"{column_letters(at)}{row} as “{table.unformatted[row, at]}”" for row, at in doubtful or places
        ]
        (reporter.warn_of if doubtful else reporter.note_of)(
            problem("list-formats-lost", name=name, cells=cells)
        )
