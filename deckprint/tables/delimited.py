"""Splitting text into cells."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from deckprint.errors import InputError
from deckprint.tables.table import MOST_CELLS, MOST_ROWS, NO_DELIMITER

_SEPARATORS = "\t;,"
_QUOTED = re.compile(r'"[^"]*"')


def unwrapped(text: str, name: str, delimiter: str | None) -> tuple[str, str | None]:
    """Without a Markdown fence or Excel's `sep=` line, and with any known delimiter. Rows keep their numbers."""
    if text.count("\n") > MOST_ROWS:
        text = text.rstrip(f"{_SEPARATORS} \n")  # Excel may save a million empty rows
        if text.count("\n") >= MOST_ROWS:
            raise InputError("list-too-large", name=name, rows=MOST_ROWS, cells=MOST_CELLS)
    if fenced := re.fullmatch(r"(\s*+)```\w*(\n.*)\n```\s*", text, re.DOTALL):
        text = fenced[1] + fenced[2]
    if declared := re.match(r'"?sep=(.)"?(?=\n)', text):
        return text[declared.end() :], delimiter or declared[1]
    return text, delimiter


def usual_separator(lines: Iterable[str], marks: Sequence[str] = _SEPARATORS) -> str | None:
    """The first of the marks that most lines have outside quotes."""
    bare = [_QUOTED.sub("", line) for line in lines if line.strip()]
    return next((mark for mark in marks if 2 * sum(mark in line for line in bare) > len(bare)), None)


def split_line(line: str, delimiter: str, name: str, number: int) -> list[str]:
    """Within one line, a stray quotation mark can do little harm, and is put up with."""
    return next(iter(split_at(line, delimiter, name, number, strict=False)), [])


def split_at(text: str, delimiter: str, name: str, first: int = 1, strict: bool = True) -> list[list[str]]:
    """A row for each line, even an empty one. `first` is the first line's number."""
    if delimiter == NO_DELIMITER:
        return [[line.strip()] for line in text.split("\n")]
    if text.count(delimiter) > MOST_CELLS:
        raise InputError("list-too-large", name=name, rows=MOST_ROWS, cells=MOST_CELLS)
    if len(delimiter) > 1:
        return [[cell.strip() for cell in line.split(delimiter)] for line in text.split("\n")]
    if delimiter == "|":
        text = re.sub(r"(?m)^ *\|(.*)\| *$", r"\1", text)  # the sides of a Markdown table
    reader = csv.reader(
        io.StringIO(text), delimiter=delimiter, skipinitialspace=delimiter != " ", strict=strict
    )
    try:
        return [[cell.strip() for cell in row] for row in reader]
    except csv.Error as error:
        row = first - 1 + reader.line_num
        raise InputError("list-row-unreadable", name=name, row=row, reason=str(error)) from None
