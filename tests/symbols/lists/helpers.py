import zipfile
from pathlib import Path
from xml.sax.saxutils import escape

import openpyxl
import xlwt

from deckprint.messages.reporting import Reporter


class Listener(Reporter):
    """Keeps notes and warnings as data, by code."""

    def __init__(self):
        super().__init__()
        self.noted, self.warned = {}, {}

    def note_of(self, problem):
        super().note_of(problem)
        self.noted[problem.code] = problem

    def warn_of(self, problem):
        super().warn_of(problem)
        self.warned[problem.code] = problem


def workbook(name, hidden=(), **sheets):
    """In the format that the name's ending says. Only an .xlsx can hide sheets."""
    path = Path(name)
    if path.suffix == ".ods":
        _write_ods(path, sheets)
    elif path.suffix == ".xls":
        book = xlwt.Workbook()
        for title, rows in sheets.items():
            sheet = book.add_sheet(title)
            for number, row in enumerate(rows):
                for column, value in enumerate(row):
                    sheet.write(number, column, value)
        book.save(name)
    else:
        book = openpyxl.Workbook()
        book.remove(book.active)
        for title, rows in sheets.items():
            sheet = book.create_sheet(title)
            sheet.sheet_state = "hidden" if title in hidden else "visible"
            for row in rows:
                sheet.append(row)
        book.active = len(sheets) - 1
        book.save(path)
    return path


def _write_ods(path, sheets):
    def cell(value):
        if isinstance(value, str):
            content = f'office:value-type="string"><text:p>{escape(value)}</text:p>'
        elif isinstance(value, tuple):
            content = f'office:value-type="float" office:value="{value[0]}"><text:p>{value[1]}</text:p>'
        else:
            content = f'office:value-type="float" office:value="{value}">'
        return f"<table:table-cell {content}</table:table-cell>"

    tables = "".join(
        f'<table:table table:name="{title}">'
        + "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
        + "</table:table>"
        for title, rows in sheets.items()
    )
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    body = f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>"
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr("content.xml", f"<office:document-content {spaces}>{body}</office:document-content>")


def codes(raised):
    return [problem.code for problem in raised.value.problems]
