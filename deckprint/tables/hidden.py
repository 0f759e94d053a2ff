"""The rows and columns that a spreadsheet hides or has filtered out. Calamine does not tell."""

import io
import posixpath
import struct
import zipfile
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree import ElementTree

from deckprint.tables.table import MOST_ROWS

_MOST_COLUMNS = 16_384
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
# Records of an .xlsb, and their flags.
_ROW, _COLUMNS, _SHEET = 0, 60, 156
_ROW_IS_HIDDEN, _COLUMNS_ARE_HIDDEN = 0x1000, 0x1


class Hidden(NamedTuple):
    """Counted from 1."""

    rows: set[int]
    columns: set[int]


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
