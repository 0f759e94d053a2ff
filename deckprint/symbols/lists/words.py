"""A list of symbols: a row for each symbol, a column for each face.

Every guess is said aloud, with the way to overrule it.
"""

import re
from bisect import bisect
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from itertools import chain, groupby, islice
from pathlib import Path
from typing import NamedTuple

from deckprint.config.values import MOST_CARDS
from deckprint.messages.problems import InputError, Problem, Problems, problem
from deckprint.messages.reporting import Reporter
from deckprint.symbols.lists.anki import Export, anki_export, has_markup, without_markup
from deckprint.symbols.lists.columns import ColumnReason, unmeant_columns
from deckprint.symbols.lists.files import open_list
from deckprint.symbols.lists.headings import Column, as_setting, column_number, heading_kind
from deckprint.symbols.lists.lines import marker_of, markers, split_lines, split_words
from deckprint.symbols.lists.sorting import LeftOut, Reason, Sorted, sort_rows
from deckprint.symbols.lists.tables import Cue, Reading, Row, Table, column_letters, split_line, unwrapped
from deckprint.symbols.names.spelling import as_seen
from deckprint.system.file_kinds import NAMED_PICTURE

MOST_SYMBOLS = 2 * MOST_CARDS
MOST_COLUMNS = 100
MOST_FACES = 200_000  # in one list
MOST_CELL_LENGTH = 2000  # far more than can print

_MOST_NAMED_CELLS = 20
_FAILED_FORMULA = re.compile(r"#(N/A|NV|NAME\?|[A-Z/0]{3,6}!)")
ROW_REASONS: dict[Reason, str] = {
    "title": "a title",
    "heading": "a heading",
    "prose": "text around the list",
    "empty": "nothing in the columns that print",
    "repeat": "already in {other}",
    "false match": "“{word}” is also in {other}",
}
COLUMN_REASONS: dict[ColumnReason, str] = {
    "numbering": "row numbers",
    "files": "links or recordings",
    "remarks": "remarks",
    "categories": "categories",
}


class Earlier(NamedTuple):
    """A row that the deck has already."""

    list_name: str | None  # None if it is written in the config
    number: int
    words: frozenset[str]

    def place(self, seen_from: str) -> str:
        if not self.list_name:
            return "the deck"
        return f"row {self.number}" + f" of {self.list_name}" * (self.list_name != seen_from)


Taken = dict[str, Earlier]  # by each of its words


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
    left_out: list[LeftOut] = field(default_factory=list)
    unprinted: dict[int, ColumnReason] = field(default_factory=dict)  # by column

    def title(self, column: int) -> str:
        """Its heading, or else its letter."""
        return self.heading.cell(column) or column_letters(column)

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
    if export:
        rows = [row._replace(cues=row.cues | Cue.NOTE) for row in rows]
    if not reading.as_typed:
        rows = _without_markup(rows, export, name, reporter)
    is_headless = export and not any(Cue.HEADING in row.cues for row in rows[:1])
    header = False if is_headless and not reading.header else reading.header
    sorted_ = sort_rows(
        rows, header, list(chain(*reading.named_columns.values())), name, bool(reading.as_typed)
    )
    heading = sorted_.heading
    chosen = {
        setting: [column_number(column, heading, name) for column in own]
        for setting, own in reading.named_columns.items()
    }
    if not reading.as_typed:
        sorted_.rows = _without_markers(sorted_, name, reading.as_typed is False, reporter)
    width = max((len(row.cells) for row in [heading, *sorted_.rows]), default=0)
    if not (reading.name_column or reading.columns):
        chosen["name_column"] = _name_columns(heading, name, reporter)
    if sorted_.rows and (
        beyond := [setting for setting, own in chosen.items() if max(own, default=0) > width]
    ):
        raise InputError("list-lacks-column", name=name, width=width, settings=beyond)
    name_column, key_column = (next(iter(chosen[one]), None) for one in ("name_column", "key_column"))
    columns, unprinted = chosen["columns"], {}
    if not columns:
        aside = {name_column, *(export.housekeeping if export else ())}
        every = [
            at for at in range(1, width + 1) if at not in aside and any(row.cell(at) for row in sorted_.rows)
        ]
        unprinted = unmeant_columns(heading, sorted_.rows, every, chosen["picture_columns"])
        columns = [at for at in every if at not in unprinted]
    if len(sorted_.rows) * len(columns) > MOST_FACES:
        raise InputError("list-too-many-faces", name=name, most=MOST_FACES)
    sorted_.rows = _without_failed_formulas(sorted_.rows, columns, name, reporter)
    sorted_.leave_out("empty", lambda row: not any(map(row.cell, columns)))
    unknown = filter(None, (table.unknown.get((row.number, at)) for row in sorted_.rows for at in columns))
    Problems(islice(unknown, _MOST_NAMED_CELLS)).raise_any()
    picture_columns = None if reading.picture_columns is None else tuple(chosen["picture_columns"])
    words = WordList(
        name,
        heading,
        sorted_.rows,
        columns,
        name_column,
        picture_columns,
        key_column,
        sorted_.left_out,
        unprinted,
    )
    for note in _guesses(words, header):
        reporter.note_of(note)
    _report_gaps(words.rows, columns, name, reporter)
    return words


def _table(path: Path, reading: Reading, reporter: Reporter) -> tuple[Table, Export | None]:
    opened = open_list(path, reading, reporter)
    if isinstance(opened, Table):
        if path.suffix.lower() == ".apkg":
            reporter.note_of(problem("list-from-anki", name=path.name, columns=[]))
            return opened, Export("", None, True, frozenset(), "")
        return split_lines(opened, path.name, reading.delimiter, reporter), None
    text, delimiter = unwrapped(opened, path.name, reading.delimiter)
    if export := anki_export(text):
        text, delimiter = export.text, delimiter or export.delimiter
        reporter.note_of(problem("list-from-anki", name=path.name, columns=sorted(export.housekeeping)))
    table = split_words(text, path.name, delimiter, reporter)
    if export and export.titles and table.delimiter:
        titles = split_line(export.titles, table.delimiter, path.name, 1)
        table = replace(table, rows=[Row(0, titles, Cue.HEADING), *table.rows])
    return table, export


def _within_limits(rows: list[Row], name: str, reading: ListReading) -> list[Row]:
    """Without the empty cells that a spreadsheet pads its rows with."""
    if len(rows) > MOST_SYMBOLS + 1:
        raise InputError("too-many-symbols", count=len(rows), most=MOST_SYMBOLS)
    if not reading.columns and any(any(row.cells[MOST_COLUMNS:]) for row in rows):
        width = max(len(row.cells) for row in rows)
        raise InputError("list-too-wide", name=name, width=width, most=MOST_COLUMNS)
    last = max([MOST_COLUMNS, *(column for column in reading.columns if isinstance(column, int))])
    return [
        row._replace(cells=[cell[:MOST_CELL_LENGTH] for cell in row.cells[:last]])
        for row in rows
        if any(row.cells[:last])
    ]


def _without_markup(rows: list[Row], export: Export | None, name: str, reporter: Reporter) -> list[Row]:
    is_html = export.is_html if export else None
    if is_html is None:  # older releases of Anki write no directives
        marked = next((cell for row in rows for cell in row.cells if has_markup(cell)), None)
        if not (marked or export):
            return rows
        is_html = bool(marked)
        if marked and not export:
            reporter.note_of(problem("list-markup-dropped", name=name, cell=marked[:60]))
    plain = (row._replace(cells=[without_markup(cell, is_html) for cell in row.cells]) for row in rows)
    return [row for row in plain if row.filled]


def _without_markers(sorted_: Sorted, name: str, is_asked_for: bool, reporter: Reporter) -> list[Row]:
    """Each section may have its own."""
    rows, breaks = sorted_.rows, sorted(one.row.number for one in sorted_.left_out)
    found = _markers(rows, is_asked_for)
    if not any(found):
        sections = groupby(rows, lambda row: bisect(breaks, row.number))
        found = [marker for _, own in sections for marker in _markers(list(own), is_asked_for)]
    if any(found) and not is_asked_for:
        reporter.note_of(problem("list-markers-dropped", name=name, marker=next(filter(None, found)).strip()))
    return [
        row._replace(cells=[row.cells[0].removeprefix(marker), *row.cells[1:]])
        for row, marker in zip(rows, found, strict=True)
    ]


def _markers(rows: list[Row], is_asked_for: bool) -> list[str]:
    """Those that are in a cell with a word. Alone in one, they are a column like any other."""
    cells, none = [row.cell(1) for row in rows], [""] * len(rows)
    marked = [cell for cell in cells if marker_of(cell)]
    if found := markers(cells):
        is_bare = False
    elif len(marked) >= 0.9 * len(cells) and markers(marked):
        found, is_bare = list(map(marker_of, cells)), False
    else:
        found, is_bare = markers(cells, bare_numbers=True) or none, True
    rest = [cell.removeprefix(marker) for cell, marker in zip(cells, found, strict=True)]
    # "1. Mai, 2. Mai", "1. cat.png" and "1 dog, 2 cats" need their numbers.
    is_meant = 2 * len(set(rest)) <= len(rest) or any(map(NAMED_PICTURE.search, rest))
    is_meant = is_meant or sum(heading_kind(cell) == "number" for cell in rest[:4]) > 1
    is_meant = is_meant or (
        is_bare and 3 * sum(cell.endswith(("s", "en", "e", "i")) for cell in rest[1:]) > 2 * len(rest)
    )
    return none if not all(rest) or (is_meant and len(set(found)) > 1 and not is_asked_for) else found


def _name_columns(heading: Row, name: str, reporter: Reporter) -> list[int]:
    titles = [re.sub(r"[ _:]", "", cell).lower() for cell in heading.cells]
    if "name" not in titles or {"file", "filename"}.isdisjoint(titles):
        return []
    column, every = titles.index("name") + 1, [at for at, title in enumerate(titles, 1) if title]
    reporter.note_of(problem("list-names-pictures", name=name, column=column, columns=every))
    return [column]


def _without_failed_formulas(rows: list[Row], columns: list[int], name: str, reporter: Reporter) -> list[Row]:
    failed = [(row, at) for row in rows for at in columns if _FAILED_FORMULA.fullmatch(row.cell(at))]
    if not failed:
        return rows
    (first, at), numbers = failed[0], sorted({row.number for row, _ in failed})
    reporter.warn_of(problem("list-formulas-failed", name=name, cell=first.cell(at), rows=numbers))
    return [
        row._replace(cells=["" if _FAILED_FORMULA.fullmatch(cell) else cell for cell in row.cells])
        for row in rows
    ]


def _guesses(words: WordList, header: bool | None) -> Iterator[Problem]:
    name = words.name

    def left_out(*reasons: Reason) -> list[Row]:
        return sorted(
            (one.row for one in words.left_out if one.reason in reasons), key=lambda row: row.number
        )

    if header is None and words.heading.filled:
        yield problem("list-heading-guessed", name=name, row=words.heading.quoted())
    elif header is None and words.rows and (not name.lower().endswith(".txt") or len(words.columns) > 1):
        first = list(words.faces(words.rows[0]).values())
        yield problem("list-has-no-heading", name=name, row=" | ".join(first)[:200], faces=len(first))
    if titles := [row for row in left_out("title", "heading", "prose") if row != words.heading]:
        yield problem("list-titles-dropped", name=name, rows=[row.quoted() for row in titles])
    if bare := left_out("empty"):
        yield problem(
            "list-rows-left-out",
            name=name,
            rows=[row.number for row in bare],
            cells=[row.quoted() for row in bare],
        )
    for reason in dict.fromkeys(words.unprinted.values()):
        dropped = sorted(at for at, own in words.unprinted.items() if own == reason)
        yield problem(
            "list-columns-dropped",
            name=name,
            titles=[words.title(at) for at in dropped],
            holding=COLUMN_REASONS[reason],
            columns=sorted([*words.columns, *dropped]),
        )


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


def without_repeats(
    words: WordList, taken: Taken, reporter: Reporter, last: Collection[str] = ()
) -> WordList:
    """Of two rows that share a word, the later goes. Rows with a word in `last` count as the latest."""
    left_out: list[LeftOut] = []
    for row in sorted(words.rows, key=lambda row: not set(last).isdisjoint(words.faces(row).values())):
        spelled = list(map(as_seen, words.faces(row).values()))
        own = frozenset(spelled)
        if shared := next((word for word in spelled if word in taken), None):
            reason: Reason = "repeat" if own == taken[shared].words else "false match"
            left_out.append(LeftOut(row, reason, taken[shared].place(words.name), shared))
        else:
            taken |= dict.fromkeys(own, Earlier(words.name, row.number, own))
    if not left_out:
        return words
    repeats, clashes = (
        [one for one in left_out if one.reason == reason] for reason in ("repeat", "false match")
    )
    if repeats:
        pairs = [f"{one.row.quoted()} in {_rows_of(one)}" for one in repeats]
        reporter.note_of(problem("list-rows-repeated", name=words.name, pairs=pairs))
    if 2 * len(clashes) > len(words.rows):
        _refuse_categories(words, clashes[0])
    if clashes:
        pairs = [f"“{one.word}” in {_rows_of(one)}" for one in clashes]
        rows = [one.row.number for one in clashes]
        reporter.warn_of(problem("list-words-shared", name=words.name, pairs=pairs, rows=rows))
    gone = {id(one.row) for one in left_out}
    return replace(
        words, rows=[row for row in words.rows if id(row) not in gone], left_out=[*words.left_out, *left_out]
    )


def _rows_of(repeat: LeftOut) -> str:
    return f"{repeat.other} and row {repeat.row.number}"


def _refuse_categories(words: WordList, clash: LeftOut) -> None:
    """Most rows would go for the sake of a column such as "noun, verb, noun"."""
    column = next(at for at, cell in words.faces(clash.row).items() if as_seen(cell) == clash.word)
    others = [at for at in words.columns if at != column]
    raise InputError(
        "list-repeats",
        name=words.name,
        word=clash.word,
        rows=_rows_of(clash),
        column=words.title(column),
        columns=as_setting(others, words.heading) if others else None,
    )


def account(words: WordList) -> Iterator[tuple[Row, str | None]]:
    """Every row in its order, with why it is left out, if it is."""
    taken = ((row, None) for row in words.rows)
    left_out = (
        (one.row, ROW_REASONS[one.reason].format(other=one.other, word=one.word)) for one in words.left_out
    )
    yield from sorted([*left_out, *taken], key=lambda pair: pair[0].number)
