"""One sheet of an Excel or OpenDocument spreadsheet."""

import datetime
import io
import re
import struct
import zipfile
import zlib
from decimal import Decimal
from functools import reduce
from typing import TYPE_CHECKING

from deckprint.errors import InputError, nearest, problem
from deckprint.reporting import Reporter
from deckprint.tables.hidden import Hidden, hidden_in
from deckprint.tables.table import MOST_CELLS, MOST_ROWS, Reading, Row, Table, column_letters, numbered

if TYPE_CHECKING:
    from python_calamine import CalamineSheet, CalamineWorkbook

MOST_WORKBOOK_BYTES = 50_000_000  # of the file, and of its sheets when they are unzipped
_MOST_DECLARED_CELLS = 10_000_000  # which counts those that are only formatted
_FEWEST_ROWS = 3  # a sheet with fewer is a cover
_DAMAGE = (
    zipfile.BadZipFile, zlib.error, struct.error, EOFError, OSError, RuntimeError, ValueError, KeyError, SyntaxError,
)  # fmt: skip
_HEADING_ROWS = 6


def read_workbook(content: bytes, name: str, reading: Reading, reporter: Reporter) -> Table:
    # Most decks have no spreadsheet, and need not wait for this.
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        _require_modest(content, name)
        with CalamineWorkbook.from_filelike(io.BytesIO(content)) as workbook:
            sheet = _chosen_sheet(workbook, name, reading, reporter)
        hidden = hidden_in(content, sheet.name)
    except (CalamineError, *_DAMAGE):
        raise InputError("workbook-unreadable", name=name) from None
    height, width = (last + 1 for last in sheet.end or (0, 0))
    if height > MOST_ROWS or height * width > MOST_CELLS:
        raise InputError("list-too-large", name=name, rows=MOST_ROWS, cells=MOST_CELLS)
    values = sheet.to_python(skip_empty_area=False)
    rows = numbered([_shown(value) for value in row] for row in values)
    rows = _as_shown(rows, hidden, name, reading, reporter)
    unformatted = {
        (row.number, column): row.cell(column)
        for row in rows
        for column, value in enumerate(values[row.number - 1], 1)
        if not isinstance(value, str) and row.cell(column)
    }
    return Table(rows, unformatted=unformatted)


def _as_shown(rows: list[Row], hidden: Hidden, name: str, reading: Reading, reporter: Reporter) -> list[Row]:
    """A hidden column is left empty, so that the others keep their letters, unless the config asks for it."""

    def is_asked_for(column: int) -> bool:
        names = {str(column), column_letters(column), *(row.cell(column) for row in rows[:_HEADING_ROWS])}
        return any(name.casefold() in reading.asked_for for name in names)

    filled = {at for row in rows for at, cell in enumerate(row.cells, 1) if cell} if hidden.columns else set()
    columns = {at for at in hidden.columns & filled if not is_asked_for(at)}
    count = sum(row.number in hidden.rows for row in rows)
    if not count and not columns:
        return rows
    letters = list(map(column_letters, sorted(columns)))
    reporter.note_of(problem("sheet-hides-cells", name=name, count=count or None, columns=letters))
    shown = (
        Row(row.number, ["" if at in columns else cell for at, cell in enumerate(row.cells, 1)])
        for row in rows
        if row.number not in hidden.rows
    )
    return [row for row in shown if row.filled]


def _require_modest(content: bytes, name: str) -> None:
    """Calamine sets memory aside for every cell up to the furthest, so one stray far away could take gigabytes."""
    if not content.startswith(b"PK"):
        return
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        parts = [part for part in archive.infolist() if part.filename.endswith((".xml", ".bin", ".rels"))]
        if sum(part.file_size for part in parts) > MOST_WORKBOOK_BYTES or any(
            _declared_cells(archive.open(part).read(2000)) > _MOST_DECLARED_CELLS for part in parts
        ):
            raise InputError("list-too-large", name=name, rows=MOST_ROWS, cells=MOST_CELLS)


def _declared_cells(head: bytes) -> int:
    corner = re.search(rb'<dimension ref="\w+:([A-Z]{1,3})([0-9]{1,7})"', head)
    if not corner:
        return 0
    return int(corner[2]) * reduce(lambda width, letter: 26 * width + letter - ord("A") + 1, corner[1], 0)


def _chosen_sheet(
    workbook: "CalamineWorkbook", name: str, reading: Reading, reporter: Reporter
) -> "CalamineSheet":
    """The one that is asked for, by name or number; or else the first that is visible and holds a list."""
    from python_calamine import SheetTypeEnum, SheetVisibleEnum

    sheets = [sheet for sheet in workbook.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
    if reading.sheet:
        known = {str(number): title for number, title in enumerate(visible, 1)}
        known |= {sheet.name.strip().casefold(): sheet.name for sheet in sheets}
        if not (title := known.get(reading.sheet.strip().casefold())):
            similar = nearest(reading.sheet, visible, 0.8)
            raise InputError("sheet-unknown", name=name, sheet=reading.sheet, sheets=visible, nearest=similar)
        visible = [title]
    filled = {sheet.name: sheet.height for sheet in map(workbook.get_sheet_by_name, visible) if sheet.end}
    if not filled:
        hidden = [] if reading.sheet else [sheet.name for sheet in sheets if sheet.name not in visible]
        raise InputError("sheet-empty", name=name, sheet=reading.sheet, hidden=hidden)
    title = next((title for title, height in filled.items() if height >= _FEWEST_ROWS), next(iter(filled)))
    if others := [other for other in filled if other != title]:
        reporter.note_of(
            problem("sheet-guessed", name=name, sheet=title, others=others, by_flags=reading.by_flags)
        )
    return workbook.get_sheet_by_name(title)


def _shown(value: object) -> str:
    """Calamine gives a cell's value without its format, so this is the plainest way to write each kind."""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return format(Decimal(f"{value:.15g}"), "f")  # a spreadsheet shows 15 digits, so 0.1 + 0.2 is 0.3
    if isinstance(value, datetime.timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}".removesuffix(":00")
    if isinstance(value, datetime.time | datetime.datetime):
        return str(value.replace(microsecond=0)).removesuffix(":00")
    return str(value).replace("_x000D_", "").replace("\r", "").strip()
