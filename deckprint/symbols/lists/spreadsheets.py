"""What one sheet of an Excel or OpenDocument spreadsheet shows.

The zipped formats are read here, since no library gives formats, bold, merged and hidden cells within a limit.
"""

import io
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial, reduce
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

from deckprint.messages.problems import InputError, Problem, nearest, problem
from deckprint.messages.reporting import Reporter
from deckprint.symbols.lists.archives import Archive, refusing_damage
from deckprint.symbols.lists.number_formats import BUILT_IN_FORMATS, LocalDateError, UnknownLookError, shown
from deckprint.symbols.lists.tables import MOST_CELLS, MOST_ROWS, Cue, Reading, Row, Table, column_letters

_FEWEST_ROWS = 3  # a sheet with fewer is a cover
_HEADING_ROWS = 6
_LAST_ROW, _LAST_COLUMN = 1_048_576, 16_384
_TRUE = ("1", "true")


class _Look(NamedTuple):
    code: str | None = "General"
    is_bold: bool = False


@dataclass
class _Cells:
    """Rows and columns count from 1."""

    name: str
    language: str
    from_1904: bool = False
    texts: defaultdict[int, dict[int, str]] = field(default_factory=lambda: defaultdict(dict))
    unknown: dict[tuple[int, int], Problem] = field(default_factory=dict)
    plain_rows: set[int] = field(default_factory=set)  # those with a cell that is not bold
    merged_rows: set[int] = field(default_factory=set)
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    _count: int = 0

    def put(self, row: int, column: int, value: str | float, look: _Look) -> None:
        if (
            text := " ".join(value.split("\n")).strip()
            if isinstance(value, str)
            else self._shown(row, column, value, look)
        ):
            self._count += max(1, column - next(reversed(self.texts[row]), 0))
            self.texts[row][column] = text
            self.plain_rows.update([row] * (not look.is_bold))
            if len(self.texts) > MOST_ROWS or self._count > MOST_CELLS:
                raise InputError("list-too-large", name=self.name, rows=MOST_ROWS, cells=MOST_CELLS)

    def _shown(self, row: int, column: int, number: float, look: _Look) -> str:
        try:
            return shown(number, look.code, self.language, self.from_1904)
        except UnknownLookError as error:
            cell, is_date = f"{column_letters(column)}{row}", isinstance(error, LocalDateError)
            self.unknown[row, column] = problem(
                "list-cell-look-unknown", name=self.name, cell=cell, is_date=is_date
            )
            return f"{number:g}"


class _Sheet(NamedTuple):
    title: str
    is_visible: bool
    fill: Callable[[_Cells], None]


def read_workbook(content: bytes, name: str, reading: Reading, reporter: Reporter) -> Table:
    with refusing_damage(name, ".xlsx", OverflowError):
        if not content.startswith(b"PK"):
            sheets = _xls_sheets(content)
        else:
            archive = Archive(content, name)
            sheets = _ods_sheets(archive) if "content.xml" in archive else _xlsx_sheets(archive)
        cells = _chosen(sheets, name, reading, reporter)
    return Table(_shown_rows(cells, reading, reporter), unknown=cells.unknown)


def _chosen(sheets: list[_Sheet], name: str, reading: Reading, reporter: Reporter) -> _Cells:
    """The one that is asked for, by name or number; or else the first that is visible and holds a list."""
    visible = [sheet for sheet in sheets if sheet.is_visible]
    if reading.sheet:
        known = {str(number): sheet for number, sheet in enumerate(visible, 1)}
        known |= {sheet.title.strip().casefold(): sheet for sheet in sheets}
        if not (sheet := known.get(reading.sheet.strip().casefold())):
            titles = [sheet.title for sheet in visible]
            similar = nearest(reading.sheet, titles, 0.8)
            raise InputError("sheet-unknown", name=name, sheet=reading.sheet, sheets=titles, nearest=similar)
        visible = [sheet]
    filled: dict[str, _Cells] = {}
    for sheet in visible:
        sheet.fill(cells := _Cells(name, reading.languages[0] if reading.languages else "en"))
        filled |= {sheet.title: cells} if cells.texts else {}
    if not filled:
        hidden = [] if reading.sheet else [sheet.title for sheet in sheets if not sheet.is_visible]
        raise InputError("sheet-empty", name=name, sheet=reading.sheet, hidden=hidden)
    title = next(
        (title for title, own in filled.items() if len(own.texts) >= _FEWEST_ROWS), next(iter(filled))
    )
    if others := [other for other in filled if other != title]:
        reporter.note_of(
            problem("sheet-guessed", name=name, sheet=title, others=others, by_flags=reading.by_flags)
        )
    return filled[title]


def _shown_rows(cells: _Cells, reading: Reading, reporter: Reporter) -> list[Row]:
    """A hidden column is left empty, so that the others keep their letters, unless the config asks for it."""
    numbers = sorted(cells.texts)

    def is_asked_for(column: int) -> bool:
        titles = (cells.texts[number].get(column, "") for number in numbers[:_HEADING_ROWS])
        return any(
            name.casefold() in reading.asked_for for name in (str(column), column_letters(column), *titles)
        )

    filled = set().union(*cells.texts.values())
    hidden = {column for column in cells.hidden_columns & filled if not is_asked_for(column)}
    count = len(cells.hidden_rows.intersection(numbers))
    if count or hidden:
        letters = list(map(column_letters, sorted(hidden)))
        reporter.note_of(problem("sheet-hides-cells", name=cells.name, count=count or None, columns=letters))
    rows = []
    for number in (number for number in numbers if number not in cells.hidden_rows):
        texts = {column: text for column, text in cells.texts[number].items() if column not in hidden}
        cues = Cue.NONE if number in cells.plain_rows else Cue.BOLD
        cues |= Cue.MERGED if number in cells.merged_rows else Cue.NONE
        cues |= Cue.NONE if number - 1 in cells.texts or number - 1 in cells.hidden_rows else Cue.GAP
        rows += [Row(number, [texts.get(at + 1, "") for at in range(max(texts))], cues)] if texts else []
    return rows


def _xlsx_sheets(archive: Archive) -> list[_Sheet]:
    part = archive.links("")["officeDocument"]
    book, links = archive.tree(part), archive.links(part)
    strings = [_xlsx_text(item) for item in archive.tree(links.get("sharedStrings"))]
    styles = archive.tree(links.get("styles"))
    own = {int(one.attrib["numFmtId"]): one.attrib["formatCode"] for one in styles.iterfind("numFmts/numFmt")}
    bold = {
        str(at)
        for at, font in enumerate(styles.iterfind("fonts/font"))
        if any(mark.get("val", "1") in _TRUE for mark in font.iterfind("b"))
    }
    looks = {
        str(at): _Look((BUILT_IN_FORMATS | own).get(int(one.get("numFmtId", 0))), one.get("fontId") in bold)
        for at, one in enumerate(styles.iterfind("cellXfs/xf"))
    }

    def fill(part: str, cells: _Cells) -> None:
        cells.from_1904 = any(one.get("date1904") in _TRUE for one in book.iterfind("workbookPr"))
        row = 0
        for element in archive.elements(part):
            if element.tag == "row":
                row, column = int(element.get("r", row + 1)), 0
                cells.hidden_rows.update([row] * _is_hidden(element, "ht"))
                for cell in element.iterfind("c"):
                    column = _place(cell.attrib["r"])[1] if "r" in cell.attrib else column + 1
                    cells.put(row, column, _xlsx_value(cell, strings), looks.get(cell.get("s", "0"), _Look()))
                element.clear()
            elif element.tag == "col" and _is_hidden(element, "width"):
                first, last = int(element.attrib["min"]), min(int(element.attrib["max"]), _LAST_COLUMN)
                cells.hidden_columns.update(range(max(first, 1), last + 1))
            elif element.tag == "mergeCell":
                corners = [_place(corner) for corner in element.attrib["ref"].split(":")]
                cells.merged_rows.update([corners[0][0]] * (corners[-1][1] > corners[0][1]))

    return [
        _Sheet(
            one.attrib["name"],
            one.get("state", "visible") == "visible",
            partial(fill, links[one.attrib["id"]]),
        )
        for one in book.iterfind("sheets/sheet")
        if one.get("id")
    ]


def _is_hidden(element: Element, extent: str) -> bool:
    return element.get("hidden") in _TRUE or float(element.get(extent, 1)) == 0


def _place(reference: str) -> tuple[int, int]:
    """The row and the column of such as B7."""
    digits = reference.lstrip("ABCDEFGHIJKLMNOPQRSTUVWXYZ")
    return int(digits), reduce(
        lambda total, letter: 26 * total + ord(letter) - 64, reference[: -len(digits)][:3], 0
    )


def _xlsx_value(cell: Element, strings: list[str]) -> str | float:
    kind, value = cell.get("t", "n"), cell.findtext("v", "")
    if kind == "inlineStr":
        return "".join(map(_xlsx_text, cell.iterfind("is")))
    if not value or kind == "e":  # a formula without a result
        return ""
    if kind == "b":
        return "TRUE" if value in _TRUE else "FALSE"
    return strings[int(value)] if kind == "s" else float(value) if kind == "n" else value


def _xlsx_text(item: Element) -> str:
    """Without the readings that Japanese Excel keeps beside it."""
    text = "".join(run.text or "" for path in ("t", "r/t") for run in item.iterfind(path))
    return re.sub(r"_x(00[0-9A-F]{2})_", lambda code: chr(int(code[1], 16)), text).replace("\r", "")


def _xls_sheets(content: bytes) -> list[_Sheet]:
    import xlrd  # few lists are so old

    try:
        book = xlrd.open_workbook(
            file_contents=content, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
        )
    except Exception as error:  # it checks a damaged file with assertions and indexes
        raise ValueError from error

    def look_of(style: Any) -> _Look:
        code = BUILT_IN_FORMATS.get(style.format_key) or book.format_map[style.format_key].format_str
        return _Look(code, book.font_list[style.font_index].weight > 500)

    def fill(sheet: Any, cells: _Cells) -> None:
        cells.from_1904 = bool(book.datemode)
        cells.hidden_rows = {at + 1 for at, row in sheet.rowinfo_map.items() if row.hidden}
        cells.hidden_columns = {
            at + 1 for at, one in sheet.colinfo_map.items() if one.hidden or not one.width
        }
        cells.merged_rows = {top + 1 for top, _, left, right in sheet.merged_cells if right - left > 1}
        for row, line in enumerate(sheet.get_rows(), 1):
            for column, cell in enumerate(line, 1):
                if cell.value != "" and cell.ctype != xlrd.XL_CELL_ERROR:
                    value = (
                        str(bool(cell.value)).upper() if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value
                    )
                    cells.put(row, column, value, look_of(book.xf_list[cell.xf_index]))

    return [_Sheet(sheet.name, not sheet.visibility, partial(fill, sheet)) for sheet in book.sheets()]


def _ods_sheets(archive: Archive) -> list[_Sheet]:
    """Its cells hold their text as it is shown."""
    content = archive.tree("content.xml")

    def styles(path: str) -> set[str | None]:
        return {style.get("name") for style in content.iter("style") if style.find(path) is not None}

    bold, unseen = (
        styles("text-properties[@font-weight='bold']"),
        styles("table-properties[@display='false']"),
    )

    def fill(table: Element, cells: _Cells) -> None:
        for columns, column in _repeated(table.iter("table-column"), "columns", _LAST_COLUMN):
            cells.hidden_columns.update(columns if column.get("visibility", "visible") != "visible" else ())
        for rows, row in _repeated(table.iter("table-row"), "rows", _LAST_ROW):
            cells.hidden_rows.update(rows if row.get("visibility", "visible") != "visible" else ())
            for columns, cell in _repeated(iter(row), "columns", _LAST_COLUMN):
                text = " ".join(map(_ods_text, cell.iterfind("p"))) or cell.get("value", "")
                if cell.tag == "table-cell" and text.strip() and cell.get("value-type") != "error":
                    cells.merged_rows.update(rows if int(cell.get("number-columns-spanned", 1)) > 1 else ())
                    for place in ((number, column) for number in rows for column in columns):
                        cells.put(*place, text, _Look(is_bold=cell.get("style-name") in bold))

    return [
        _Sheet(table.get("name", ""), table.get("style-name") not in unseen, partial(fill, table))
        for table in content.iterfind("body/spreadsheet/table")
    ]


def _repeated(elements: Iterator[Element], kind: str, last: int) -> Iterator[tuple[range, Element]]:
    first = 1
    for element in elements:
        end = min(first + max(0, int(element.get(f"number-{kind}-repeated", 1))), last + 1)
        yield range(first, end), element
        first = end


def _ods_text(element: Element) -> str:
    if element.tag in ("s", "tab", "line-break", "ruby-text"):
        return " " * (element.tag != "ruby-text")
    return (element.text or "") + "".join(_ods_text(inner) + (inner.tail or "") for inner in element)
