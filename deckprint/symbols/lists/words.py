"""Lists of symbols in a text file or a spreadsheet: a row for each symbol, a column for each face.

Every guess is said aloud, with the way to overrule it.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from deckprint.config.values import MOST_CARDS, NO_DELIMITER
from deckprint.messages.problems import InputError, problem
from deckprint.messages.reporting import Reporter
from deckprint.symbols.lists.files import open_list
from deckprint.symbols.lists.headings import (
    ID_HEADING,
    Column,
    column_number,
    markers,
    remark_columns,
    rows_above,
    rows_to_heading,
)
from deckprint.symbols.lists.tables import (
    Export,
    Reading,
    Row,
    Table,
    anki_export,
    column_letters,
    has_markup,
    is_rule,
    numbered,
    split_at,
    unwrapped,
    usual_separator,
    without_markup,
)
from deckprint.system.file_kinds import NAMED_PICTURE, OTHER_FILE

MOST_SYMBOLS = 2 * MOST_CARDS
MOST_COLUMNS = 100
MOST_FACES = 200_000  # in one list
_DIGIT = re.compile(r"\d")

_FEWEST_ROWS = 3  # to show a pattern
_SURE_MARKS = ("///", "::", "|", ";")  # no list of phrases has one in every row
_MARKS_BETWEEN_WORDS = (" - ", " – ", " — ", " -> ", " → ", ",")  # between numbers, they are arithmetic
_DOUBTFUL_MARKS = (" = ", ": ", " / ", "=")
_WORD = re.compile(r"[^\W\d_]{2}|[\u2e80-\U0001faff]")

_FAILED_FORMULA = re.compile(r"#(N/A|NV|NAME\?|[A-Z/0]{3,6}!)")


@dataclass(frozen=True)
class ListReading(Reading):
    columns: tuple[Column, ...] = ()
    picture_columns: tuple[Column, ...] | None = None
    name_column: Column | None = None
    as_typed: bool | None = None
    key_column: Column | None = None

    @property
    def named_columns(self) -> dict[str, tuple[Column, ...]]:
        """By setting."""
        return {
            "columns": self.columns,
            "picture_columns": self.picture_columns or (),
            "name_column": (self.name_column,) if self.name_column else (),
            "key_column": (self.key_column,) if self.key_column else (),
        }

    @property
    def asked_for(self) -> set[str]:
        return {str(column).casefold() for column in chain(*self.named_columns.values())}


@dataclass(frozen=True)
class WordList:
    name: str
    heading: Row
    rows: list[Row]  # each has something in `columns`
    columns: list[int]  # those that print, counted from 1
    name_column: int | None
    picture_columns: (
        tuple[int, ...] | None
    )  # they need no ending such as .png; None leaves them to be guessed
    key_column: int | None

    def faces(self, row: Row) -> dict[int, str]:
        """By column."""
        return {column: row.cell(column) for column in self.columns if row.cell(column)}


def read_list(path: Path, reading: ListReading, reporter: Reporter) -> WordList:
    name = path.name
    table, export = _table(path, reading, reporter)
    rows = _within_limits(table.rows, name, reading)
    if len(rows) == 1 and len(rows[0].filled) > 2 and not (reading.columns or export):
        reporter.note_of(problem("list-is-one-row", name=name, count=len(rows[0].filled)))
        rows = [Row(rows[0].number, [cell]) for cell in rows[0].filled]
    if not reading.as_typed:
        rows = _without_markup(rows, export, name, reporter)
    header = False if export and not reading.header else reading.header
    heading, rows = _below_heading(rows, header, chain(*reading.named_columns.values()), name, reporter)
    chosen = {
        setting: [column_number(column, heading, name) for column in own]
        for setting, own in reading.named_columns.items()
    }
    if not reading.as_typed:
        rows = _without_markers(rows, table.delimiter, name, reading, 1 in chosen["columns"], reporter)
    width = max((len(row.cells) for row in rows), default=0)
    if not (reading.name_column or reading.columns):
        chosen["name_column"] = _name_columns(heading, name, reporter)
    if rows and (beyond := [setting for setting, own in chosen.items() if max(own, default=0) > width]):
        raise InputError("list-lacks-column", name=name, width=width, settings=beyond)
    name_column, key_column = (next(iter(chosen[one]), None) for one in ("name_column", "key_column"))
    left_out = {name_column, *(export.housekeeping if export else ())}
    columns = chosen["columns"] or _face_columns(heading, rows, width, left_out, name, reporter)
    if not chosen["columns"] and (
        remarks := remark_columns(heading, rows, columns, chosen["picture_columns"])
    ):
        titles = [heading.cell(at) or column_letters(at) for at in remarks]
        reporter.note_of(problem("list-remarks-dropped", name=name, titles=titles, columns=columns))
        columns = [at for at in columns if at not in remarks]
    printing = [row for row in rows if any(map(row.cell, columns))]
    if len(printing) * len(columns) > MOST_FACES:
        raise InputError("list-too-many-faces", name=name, most=MOST_FACES)
    report_cells(table, rows, columns, name, reporter)
    picture_columns = None if reading.picture_columns is None else tuple(chosen["picture_columns"])
    return WordList(name, heading, printing, columns, name_column, picture_columns, key_column)


def _table(path: Path, reading: Reading, reporter: Reporter) -> tuple[Table, Export | None]:
    opened = open_list(path, reading, reporter)
    if isinstance(opened, Table):
        return opened, None
    text, delimiter = unwrapped(opened, path.name, reading.delimiter)
    if export := anki_export(text):
        text, delimiter = export.text, delimiter or export.delimiter
        reporter.note_of(problem("list-from-anki", name=path.name, columns=sorted(export.housekeeping)))
    return split_words(text, path.name, delimiter, reporter), export


def _within_limits(rows: list[Row], name: str, reading: ListReading) -> list[Row]:
    """Without the empty cells that a spreadsheet pads its rows with."""
    if len(rows) > MOST_SYMBOLS + 1:
        raise InputError("too-many-symbols", count=len(rows), most=MOST_SYMBOLS)
    if not reading.columns and any(any(row.cells[MOST_COLUMNS:]) for row in rows):
        width = max(len(row.cells) for row in rows)
        raise InputError("list-too-wide", name=name, width=width, most=MOST_COLUMNS)
    last = max([MOST_COLUMNS, *(column for column in reading.columns if isinstance(column, int))])
    return [Row(row.number, row.cells[:last]) for row in rows]


def _without_markup(rows: list[Row], export: Export | None, name: str, reporter: Reporter) -> list[Row]:
    is_html = export.is_html if export else None
    if is_html is None:  # older releases of Anki write no directives
        marked = next((cell for row in rows for cell in row.cells if has_markup(cell)), None)
        if not (marked or export):
            return rows
        is_html = bool(marked)
        if marked and not export:
            reporter.note_of(problem("list-markup-dropped", name=name, cell=marked[:60]))
    plain = (Row(row.number, [without_markup(cell, is_html) for cell in row.cells]) for row in rows)
    return [row for row in plain if row.filled]


def _below_heading(
    rows: list[Row], header: bool | None, columns: Iterable[Column], name: str, reporter: Reporter
) -> tuple[Row, list[Row]]:
    """The heading, which may be empty, and the rows of symbols."""
    count = max(rows_above(rows, header), 0 if header is False else rows_to_heading(rows, columns))
    above = [row for row in rows[:count] if not is_rule(row)]
    if header is None and count:
        reporter.note_of(problem("list-heading-guessed", name=name, rows=[row.quoted() for row in above]))
    elif header is None and rows and (not name.lower().endswith(".txt") or len(rows[0].cells) > 1):
        first = rows[0].filled
        reporter.note_of(
            problem("list-has-no-heading", name=name, row=" | ".join(first)[:200], faces=len(first))
        )
    return above[-1] if above else Row(0, []), rows[count:]


def _without_markers(
    rows: list[Row],
    delimiter: str | None,
    name: str,
    reading: ListReading,
    is_chosen: bool,
    reporter: Reporter,
) -> list[Row]:
    """`is_chosen` says that the config asks for the first column."""
    cells = [row.cell(1) for row in rows]
    found = markers(cells, bare_numbers=reading.as_typed is False)
    if not found:
        if markers(cells, bare_numbers=True):
            reporter.note_of(problem("list-markers-print", name=name, cell=cells[0][:60]))
        return rows
    rest = [cell.removeprefix(marker) for cell, marker in zip(cells, found, strict=True)]
    if any(rest):
        # "1. Mai, 2. Mai" and "1. cat.png" need their numbers.
        is_meant = not all(rest) or 2 * len(set(rest)) <= len(rest) or any(map(NAMED_PICTURE.search, rest))
        is_meant = is_meant and not (all(rest) and len(set(found)) == 1)
    else:  # a word processor puts a tab after each; in a spreadsheet, they are a column like any other
        is_meant = delimiter != "\t" or is_chosen or not all(row.cell(2) for row in rows)
    if is_meant and reading.as_typed is None:
        return rows
    if reading.as_typed is None:
        reporter.note_of(problem("list-markers-dropped", name=name, marker=found[0].strip()))
    return [Row(row.number, [cell, *row.cells[1:]]) for row, cell in zip(rows, rest, strict=True)]


def _name_columns(heading: Row, name: str, reporter: Reporter) -> list[int]:
    titles = [re.sub(r"[ _:]", "", cell).lower() for cell in heading.cells]
    if "name" not in titles or {"file", "filename"}.isdisjoint(titles):
        return []
    column, every = titles.index("name") + 1, [at for at, title in enumerate(titles, 1) if title]
    reporter.note_of(problem("list-names-pictures", name=name, column=column, columns=every))
    return [column]


def _face_columns(
    heading: Row, rows: list[Row], width: int, left_out: set[int | None], name: str, reporter: Reporter
) -> list[int]:
    """All that hold something, except those that count the rows, or hold IDs or files such as recordings."""
    filled = {at: [row.cell(at) for row in rows if row.cell(at)] for at in range(1, width + 1)}
    every = [at for at, cells in filled.items() if cells and at not in left_out]
    columns = list(every)
    counted = [row.cell(every[0]).rstrip(".") for row in rows] if len(every) > 1 and len(rows) > 2 else []
    first = (
        0 if counted[:1] == ["0"] and heading.filled and not heading.cell(every[0]) else 1
    )  # as pandas counts
    if counted and counted == [str(first + at) for at in range(len(rows))]:
        if len(every) == 2:  # beside a single column, numbers may be meant
            reporter.note_of(
                problem("list-numbers-print", name=name, first=counted[0], last=counted[-1], column=every[1])
            )
            return every
        reporter.note_of(problem("list-numbers-dropped", name=name, columns=every))
        del columns[0]
    unmeant = [
        at
        for at in columns
        if all(map(OTHER_FILE.search, filled[at]))
        or (len(every) > 2 and ID_HEADING.fullmatch(heading.cell(at)) and any(map(_DIGIT.search, filled[at])))
    ]
    if not unmeant or unmeant == columns:
        return columns
    reporter.note_of(problem("list-columns-dropped", name=name, dropped=unmeant, columns=every))
    return [at for at in columns if at not in unmeant]


def split_words(text: str, name: str, delimiter: str | None, reporter: Reporter) -> Table:
    text = _without_remarks(text, name, reporter).rstrip()
    if delimiter is None and (pairs := _pairs_on_one_line(text.strip())):
        reporter.note_of(problem("list-on-one-line", name=name, count=len(pairs)))
        return Table([Row(number, cells) for number, cells in enumerate(pairs, 1)])
    lines = [line for line in text.split("\n") if line.strip()]
    delimiter = delimiter or _exported_separator(text, lines, name) or _typed_separator(lines, name, reporter)
    return Table(numbered(split_at(text, delimiter, name)), delimiter)


def _without_remarks(text: str, name: str, reporter: Reporter) -> str:
    """Empties the "# …" lines above the list. `#1` and a lone `#` are symbols."""
    if remarks := re.match(r"\n*(#+ +\w.*\n+)+", text):
        reporter.note_of(problem("list-comment-skipped", name=name, text=remarks[0].strip().splitlines()[0]))
        return "\n" * remarks[0].count("\n") + text[remarks.end() :]
    return text


def _pairs_on_one_line(text: str) -> list[list[str]]:
    """Quizlet can export `term,definition;term,definition`."""
    rows = [] if "\n" in text else [row for row in text.split(";") if row.strip()]
    for mark in ("\t", " - ", ","):
        if len(rows) >= _FEWEST_ROWS and all(mark in row and _WORD.search(row) for row in rows):
            return [[cell.strip() for cell in row.split(mark, 1)] for row in rows]
    return []


def _exported_separator(text: str, lines: list[str], name: str) -> str | None:
    if name.lower().endswith(".txt"):
        is_one_row = len(lines) == 1 and max(map(text.count, ",;")) >= _FEWEST_ROWS
        return usual_separator(lines) if is_one_row else usual_separator(lines, "\t")
    # In a single column, a stray comma is part of a phrase, unless quotes or file names show otherwise.
    has_columns = re.search(r'^"|\.\w{3,4}[;,]|[;,]$', text, re.MULTILINE)
    commonest = max(",;", key=re.sub(r'"[^"]*"', "", text).count)
    return usual_separator(lines) or (commonest if has_columns else None)


def _typed_separator(lines: list[str], name: str, reporter: Reporter) -> str:
    """One that every row shares, apart from a title. It is used if it cannot be meant to print, and else named."""
    for mark in (*_SURE_MARKS, *_MARKS_BETWEEN_WORDS, *_DOUBTFUL_MARKS):
        rows = [line for line in lines if mark in line.strip().strip(mark)]
        if len(rows) < max(_FEWEST_ROWS, min(len(lines) - 1, 0.9 * len(lines))):
            continue
        is_in_brackets = all(
            re.search(rf"[(\[{{][^()\[\]{{}}]*{re.escape(mark)}", row) for row in rows
        )  # (1;2)
        is_sure = mark in _SURE_MARKS
        if is_sure and len(mark) > 1:  # people type as many slashes as they like
            mark = min((run for row in rows for run in re.findall(f"{mark}+", row)), key=len)
        is_prose = mark == "," and all(", " in row for row in rows)
        has_words = 2 * sum(bool(_WORD.search(row)) for row in rows) > len(rows)
        if not is_in_brackets and (is_sure or (mark in _MARKS_BETWEEN_WORDS and has_words and not is_prose)):
            reporter.note_of(problem("list-separator-used", name=name, mark=mark))
            return mark
        reporter.note_of(problem("list-separator-prints", name=name, mark=mark, row=rows[-1].strip()[:60]))
        break
    return NO_DELIMITER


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
