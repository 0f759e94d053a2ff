"""Opening a list: as text, or as what one sheet of an Excel or OpenDocument spreadsheet shows."""

import datetime
import io
import posixpath
import re
import struct
import zipfile
import zlib
from collections.abc import Iterator
from decimal import Decimal
from functools import partial, reduce
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from xml.etree import ElementTree

from deckprint.messages.problems import InputError, nearest, problem
from deckprint.messages.reporting import Reporter
from deckprint.symbols.lists.tables import (
    MOST_CELLS,
    MOST_ROWS,
    Reading,
    Row,
    Table,
    column_letters,
    numbered,
)
from deckprint.system.file_kinds import SPREADSHEET_SUFFIXES
from deckprint.system.files import MOST_TEXT_BYTES, as_text, encoding_of, read_bytes

if TYPE_CHECKING:
    from python_calamine import CalamineSheet, CalamineWorkbook

MOST_WORKBOOK_BYTES = 50_000_000  # of the file, and of its sheets when they are unzipped
_MOST_DECLARED_CELLS = 10_000_000  # which counts those that are only formatted
_FEWEST_ROWS = 3  # a sheet with fewer is a cover
_DAMAGE = (
    zipfile.BadZipFile, zlib.error, struct.error, EOFError, OSError, RuntimeError, ValueError, KeyError, SyntaxError,
)  # fmt: skip
_HEADING_ROWS = 6

_MOST_COLUMNS = 16_384
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
# Records of an .xlsb, and their flags.
_ROW, _COLUMNS, _SHEET = 0, 60, 156
_ROW_IS_HIDDEN, _COLUMNS_ARE_HIDDEN = 0x1000, 0x1


class Hidden(NamedTuple):
    """Counted from 1."""

    rows: set[int]
    columns: set[int]


def open_list(path: Path, reading: Reading, reporter: Reporter, most: int = MOST_TEXT_BYTES) -> Table | str:
    """A spreadsheet's table, or text that is still to be split."""
    if path.suffix.lower() in SPREADSHEET_SUFFIXES:
        return read_workbook(read_bytes(path, MOST_WORKBOOK_BYTES), path.name, reading, reporter)
    if reading.sheet:
        raise InputError("text-has-no-sheets", name=path.name)
    content = read_bytes(path, most)
    text, guessed_word = as_text(content, path.name, reading.encoding)
    if guessed_word:
        reporter.warn_of(
            problem("list-not-unicode", name=path.name, word=guessed_word, by_flags=reading.by_flags)
        )
    # A list that was saved again as Unicode outlives the `encoding` that it once needed.
    elif (
        reading.encoding and not reading.encoding.startswith("utf") and encoding_of(content).startswith("utf")
    ):
        reporter.warn_of(problem("encoding-outlived", name=path.name, encoding=reading.encoding))
    return text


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
    opened = partial(workbook.get_sheet_by_name, load_merged_cells=False)
    filled = {sheet.name: sheet.height for sheet in map(opened, visible) if sheet.end}
    if not filled:
        hidden = [] if reading.sheet else [sheet.name for sheet in sheets if sheet.name not in visible]
        raise InputError("sheet-empty", name=name, sheet=reading.sheet, hidden=hidden)
    title = next((title for title, height in filled.items() if height >= _FEWEST_ROWS), next(iter(filled)))
    if others := [other for other in filled if other != title]:
        reporter.note_of(
            problem("sheet-guessed", name=name, sheet=title, others=others, by_flags=reading.by_flags)
        )
    return opened(title)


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


def hidden_in(content: bytes, sheet: str) -> Hidden:
    if not content.startswith(b"PK"):
        return _in_xls(content, sheet)
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        parts = {name.replace("\\", "/").lower(): name for name in archive.namelist()}

        def read(name: str) -> bytes:
            return archive.read(parts[name.lower()])

        if "content.xml" in parts:
            return _in_ods(read("content.xml"), sheet)

        def linked_from(part: str, by: str) -> dict[str, str]:
            folder, name = posixpath.split(part)
            links = ElementTree.fromstring(read(posixpath.join(folder, "_rels", f"{name}.rels")))
            return {
                one.attrib[by].rpartition("/")[2]: posixpath.normpath(
                    posixpath.join("/", folder, one.attrib["Target"])
                ).lstrip("/")
                for one in links
            }

        book = linked_from("", "Type")["officeDocument"]
        is_binary = book.endswith(".bin")
        link = (_xlsb_links if is_binary else _xlsx_links)(read(book))[sheet]
        part = linked_from(book, "Id")[link]
        return (_in_xlsb if is_binary else _in_xlsx)(read(part))


def _xlsx_links(book: bytes) -> dict[str, str]:
    sheets = ElementTree.fromstring(book).iterfind(".//{*}sheet")
    return {
        sheet.attrib["name"]: link for sheet in sheets for key, link in sheet.items() if key.endswith("}id")
    }


def _in_xlsx(sheet: bytes) -> Hidden:
    def is_hidden(element: ElementTree.Element, extent: str) -> bool:
        return element.get("hidden") in ("1", "true") or float(element.get(extent, 1)) == 0

    hidden, row = Hidden(set(), set()), 0
    for _, element in ElementTree.iterparse(io.BytesIO(sheet)):
        tag = element.tag.rpartition("}")[2]
        if tag == "row":
            row = int(element.get("r", row + 1))
            hidden.rows.update([row] * is_hidden(element, "ht"))
            element.clear()
        elif tag == "col" and is_hidden(element, "width"):
            hidden.columns.update(_columns(int(element.attrib["min"]), int(element.attrib["max"])))
    return hidden


def _in_ods(content: bytes, sheet: str) -> Hidden:
    tables = ElementTree.fromstring(content).iter(f"{_ODS}table")
    table = {table.get(f"{_ODS}name"): table for table in tables}[sheet]

    def hidden(kind: str, most: int) -> Iterator[int]:
        first = 1
        for line in table.iter(f"{_ODS}table-{kind}"):
            count = int(line.get(f"{_ODS}number-{kind}s-repeated", 1))
            if line.get(f"{_ODS}visibility") in ("collapse", "filter"):
                yield from range(first, min(first + count, most + 1))
            first += max(count, 0)

    return Hidden(set(hidden("row", MOST_ROWS)), set(hidden("column", _MOST_COLUMNS)))


def _in_xls(content: bytes, name: str) -> Hidden:
    import xlrd  # few lists are so old

    try:
        with xlrd.open_workbook(
            file_contents=content, formatting_info=True, on_demand=True, logfile=io.StringIO()
        ) as book:
            sheet = book.sheet_by_name(name)
    except Exception as error:  # it checks a damaged file with assertions and indexes
        raise ValueError from error
    return Hidden(
        {at + 1 for at, row in sheet.rowinfo_map.items() if row.hidden},
        {at + 1 for at, column in sheet.colinfo_map.items() if column.hidden or not column.width},
    )


def _xlsb_links(book: bytes) -> dict[str, str]:
    links = {}
    for record in (record for kind, record in _records(book) if kind == _SHEET):
        end = 12 + 2 * int.from_bytes(record[8:12], "little")
        links[record[end + 4 :].decode("utf-16-le", "replace")] = record[12:end].decode(
            "utf-16-le", "replace"
        )
    return links


def _in_xlsb(sheet: bytes) -> Hidden:
    hidden = Hidden(set(), set())
    for kind, record in _records(sheet):
        if kind == _ROW:
            row, flags = struct.unpack_from("<I6xH", record)
            hidden.rows.update([row + 1] * bool(flags & _ROW_IS_HIDDEN))
        elif kind == _COLUMNS:
            first, last, flags = struct.unpack_from("<II8xH", record)
            hidden.columns.update(_columns(first + 1, last + 1) if flags & _COLUMNS_ARE_HIDDEN else ())
    return hidden


def _records(part: bytes) -> Iterator[tuple[int, bytes]]:
    """Each begins with its kind and its length, in seven bits to a byte."""
    stream = io.BytesIO(part)

    def number() -> int:
        total = 0
        for shift in range(0, 28, 7):
            byte = int.from_bytes(stream.read(1))
            total |= (byte & 0x7F) << shift
            if byte < 0x80:
                break
        return total

    while stream.tell() < len(part):
        yield number(), stream.read(number())


def _columns(first: int, last: int) -> range:
    return range(max(first, 1), min(last, _MOST_COLUMNS) + 1)
