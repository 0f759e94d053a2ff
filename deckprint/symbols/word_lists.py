"""Lists of symbols in a text file or a spreadsheet: a row for each symbol, a column for each face."""

import csv
import io
import re
from collections.abc import Sequence
from pathlib import Path

from deckprint.errors import InputError, problem
from deckprint.reporting import Reporter
from deckprint.support.file_kinds import PICTURE_SUFFIX
from deckprint.support.files import read_text

_HEADING = re.compile(
    r"(words?|word ?list|names?|texts?|terms?|symbols?|pictures?|images?|photos?|files?|file ?name|emoji|faces?"
    r"|front|back|question|answer|translation|meaning|definition|sum|product|result|vocabulary|column|side"
    r"|wort|wörter|bild|mots?|nom|palabras?|imagen|english|french|german|spanish|italian|dutch|portuguese"
    r"|polish|russian|arabic|chinese|japanese|hindi|latin|français|anglais|deutsch|englisch|español|inglés"
    r"|italiano|nederlands)(?:[ _]?(\d|[ab]|word|file))?:?",
    re.IGNORECASE,
)

Rows = list[list[str]]


def read_rows(
    path: Path,
    reporter: Reporter,
    header: bool | None = None,
    delimiter: str | None = None,
    columns: Sequence[int] = (),
) -> Rows:
    """Every guess about a heading is said aloud, with the way to overrule it."""
    rows = split_rows(_without_remarks(read_text(path), path.name, reporter), path.name, delimiter)
    start = next((at for at, row in enumerate(rows) if any(row)), 0)
    stands_apart = len(rows) > start + 2 and not any(rows[start + 1]) and all(map(any, rows[start + 2 :]))
    rows = [row for row in rows if any(row)]
    skipped = 0
    if header is not False and len(rows) > 2:
        skipped = int(_is_title(rows, stands_apart))
        skipped += _is_heading(rows[skipped:]) or (
            header is True and len(list(filter(None, rows[skipped]))) > 1
        )
    skipped = max(skipped, header is True)
    if header is None and skipped:
        shown = [f"“{', '.join(filter(None, row))}”" for row in rows[:skipped]]
        reporter.note_of(problem("list-heading-guessed", name=path.name, rows=shown))
    elif header is None and rows and (path.suffix.lower() != ".txt" or len(rows[0]) > 1):
        first = list(filter(None, rows[0]))
        reporter.note_of(
            problem("list-has-no-heading", name=path.name, row=" | ".join(first), faces=len(first))
        )
    rows = rows[skipped:]
    columns = columns or _face_columns(rows, path.name, reporter)
    if rows and max(columns) > (width := max(map(len, rows))):
        raise InputError("list-lacks-column", name=path.name, width=width)
    return [faces for row in rows if (faces := [row[at - 1] for at in columns if any(row[at - 1 : at])])]


def _face_columns(rows: Rows, name: str, reporter: Reporter) -> list[int]:
    """All of them, except a first that only numbers the rows. Beside a single column, numbers may be meant."""
    columns = list(range(1, max(map(len, rows), default=1) + 1))
    if (
        len(columns) < 2
        or len(rows) < 3
        or any(row[0].rstrip(".") != str(at) for at, row in enumerate(rows, 1))
    ):
        return columns
    if len(columns) == 2:
        reporter.note_of(problem("list-numbers-print", name=name, rows=len(rows)))
        return columns
    reporter.note_of(problem("list-numbers-dropped", name=name, columns=columns))
    return columns[1:]


def _without_remarks(text: str, name: str, reporter: Reporter) -> str:
    """Drops a Markdown fence around the list, and "# …" lines above it. `#1` and a lone `#` are symbols."""
    if fenced := re.fullmatch(r"\s*```\w*\n(.*)\n```\s*", text, re.DOTALL):
        text = fenced[1]
    if remarks := re.match(r"(# +\w.*\n+)+", text):
        reporter.note_of(problem("list-comment-skipped", name=name, text=remarks[0].splitlines()[0]))
        return text[remarks.end() :]
    return text


def split_rows(text: str, name: str, delimiter: str | None = None) -> Rows:
    if declared := re.match(r"sep=(.)\n", text):
        delimiter, text = delimiter or declared[1], text[declared.end() :]
    text = text.rstrip()
    is_plain = name.lower().endswith(".txt")
    lines = [re.sub(r'"[^"]*"', "", line) for line in text.split("\n") if line.strip()]
    if delimiter is None:
        marks = "\t" if is_plain else "\t;,"
        usual = (mark for mark in marks if 2 * sum(mark in line.strip(" ") for line in lines) > len(lines))
        delimiter = next(usual, None)
    # In a single column, a stray comma is part of a phrase, unless quotes or file names show otherwise.
    if delimiter is None and (is_plain or not re.search(r'^"|\.\w{3,4}[;,]|[;,]$', text, re.MULTILINE)):
        return [[line.strip()] for line in text.split("\n")]
    delimiter = delimiter or max(",;", key="".join(lines).count)
    reader = csv.reader(
        io.StringIO(text), delimiter=delimiter, skipinitialspace=delimiter != " ", strict=True
    )
    try:
        return [[cell.strip() for cell in row] for row in reader]
    except csv.Error as error:
        raise InputError("list-row-unreadable", name=name, row=reader.line_num, reason=str(error)) from None


def _is_title(rows: Rows, stands_apart: bool) -> bool:
    widths = [len(list(filter(None, row))) for row in rows]
    if widths[0] > 1 or any(map(PICTURE_SUFFIX.search, rows[0])):
        return False
    return stands_apart or min(widths[1:]) > 1 or (len(rows[0][0]) > 3 and rows[0][0].endswith(":"))


def _is_heading(rows: Rows) -> bool:
    first, *rest = rows
    named = [bool(_HEADING.fullmatch(cell)) for cell in first if cell]
    if all(named) or sum(named) > max(1, len(named) / 2):
        # In a list of languages or of grammar words, the first is a symbol like the others.
        return sum(all(_HEADING.fullmatch(cell) for cell in row if cell) for row in rest) < 2
    for column, cell in enumerate(first):
        below = [row[column] for row in rest if len(row) > column and row[column]]
        for is_data in (PICTURE_SUFFIX.search, re.compile(r"\d").search):
            if len(first) > 1 and len(below) > 1 and cell and not is_data(cell) and all(map(is_data, below)):
                return True
    return False
