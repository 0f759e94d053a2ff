"""Decks as files: JSON, a list of cards, a matrix, or "card, symbol" pairs. Every guess is said aloud."""

import json
import re
import unicodedata
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Literal

from deckprint.config.sections import DesignSection
from deckprint.config.values import MOST_CARDS, Form
from deckprint.messages.problems import InputError, concerning, problem
from deckprint.messages.reporting import Reporter
from deckprint.model import Design
from deckprint.symbols.lists.card_forms import (
    CARD_WORD,
    MarkGrid,
    are_pairs,
    bare_matrix,
    has_label_column,
    is_card_name,
    is_matrix,
    names_cards,
    other_columns,
    paired,
    read_matrix,
    rows_above_cards,
    spread_out,
)
from deckprint.symbols.lists.files import open_list
from deckprint.symbols.lists.tables import (
    MOST_CELLS,
    MOST_ROWS,
    Reading,
    Row,
    Table,
    is_rule,
    split_line,
    unwrapped,
    usual_separator,
)
from deckprint.system.files import Locator

MOST_LIST_BYTES = 250_000_000  # the matrix of order 101 takes 212 MB
MOST_ON_A_CARD = 1000

_LABEL = re.compile(
    rf"""(?: {CARD_WORD} \s* \#? \s* \d+ \s* (?: [:.)=] | [-–](?=\s) )  # Card 1: a b
           | {CARD_WORD} \ \#? \d+ (?=\ +[^\s,;|])                    # Card 1 a b
           | \#? \d+ \ ? [:.)] (?=\s)                                 # 1. a b
           | \d+ \s* [-:=] \s* (?=[\[({{])                            # 1 - [a, b]
         )""",
    re.IGNORECASE | re.VERBOSE,
)
_BRACKETED = re.compile(r"[\[({](.*)[\])}][,;]?")


@dataclass(frozen=True)
class CardReading(Reading):
    form: Form | None = None
    labels: bool | None = None  # whether the first column names the cards


def listed_cards(
    design: DesignSection, locator: Locator, languages: tuple[str, ...], reporter: Reporter
) -> Design | None:
    """Those of `design.file`."""
    if not design.file:
        return None
    path = locator.existing(design.file, "design.file")
    reading = CardReading(
        sheet=design.sheet,
        encoding=design.encoding,
        delimiter=design.delimiter,
        header=design.header,
        languages=languages,
        form=design.form,
        labels=design.labels,
    )
    with concerning("design.file"):
        return parse_cards(open_list(path, reading, reporter, MOST_LIST_BYTES), path.name, reading, reporter)


def parse_cards(
    source: Table | str,
    file: str,
    reading: CardReading | None = None,
    reporter: Reporter | None = None,
) -> Design:
    """Its rule is still to be found."""
    reporter = reporter or Reporter()
    rows = _Reader(file, reading or CardReading(), reporter).cards(source)
    if not 2 <= len(rows) <= MOST_CARDS:
        raise InputError("card-list-length", file=file, cards=len(rows), most=MOST_CARDS)
    if empty := [number for number, row in enumerate(rows, 1) if not row]:
        raise InputError("card-list-empty-card", file=file, card=empty[0])
    if (most := max(map(len, rows))) > MOST_ON_A_CARD:
        raise InputError("card-list-crowded", file=file, symbols=most, most=MOST_ON_A_CARD)
    names = list(dict.fromkeys(name for row in rows for name in row))
    if alike := _spelled_alike(names):
        reporter.warn_of(problem("card-list-names-alike", file=file, names=alike))
    if all(re.fullmatch(r"[0-9]{1,9}", name) for name in names):
        names.sort(key=int)
    numbers = {name: number for number, name in enumerate(names)}
    return Design("custom", tuple(tuple(numbers[name] for name in row) for row in rows), names=tuple(names))


def _spelled_alike(names: list[str]) -> list[str]:
    """Two spellings of one symbol could hide a second match. In a deck of letters, a and A are meant."""
    seen: dict[str, str] = {}
    for name in names:
        plain = (name.lstrip("0") or "0") if name.isdecimal() else name.casefold() if len(name) > 1 else name
        if seen.setdefault(plain, name) != name:
            return [seen[plain], name]
    return []


@dataclass(frozen=True)
class _Reader:
    file: str
    reading: CardReading
    reporter: Reporter

    def cards(self, source: Table | str) -> list[list[str]]:
        if isinstance(source, Table):
            if any(len(row.filled) > 1 for row in source.rows):
                return self._from_rows([Row(row.number, list(map(_nfc, row.cells))) for row in source.rows])
            lines = {row.number: row.filled[0] for row in source.rows}  # a whole card in each cell
            source = "\n".join(" ".join(lines.get(at + 1, "").split()) for at in range(max(lines, default=0)))
        if is_json(source):
            rows = json_rows(_nfc(source), self.file)
            if all(row.filled for row in rows):
                as_written = replace(self.reading, header=False, labels=False)
                form = as_written.form or ("matrix" if is_matrix(rows) else "rows")
                return replace(self, reading=replace(as_written, form=form))._from_rows(rows)
            return [row.filled for row in rows]
        text, delimiter = unwrapped(source, self.file, self.reading.delimiter)
        is_open = self.reading.form in (None, "matrix") and not (self.reading.header or self.reading.labels)
        if is_open and (matrix := bare_matrix(text)):
            return self._from_matrix(matrix)
        rows, remarks = typed_rows(_nfc(text), self.file, delimiter)
        if remarks:
            self.reporter.note_of(
                problem("card-list-remarks", file=self.file, rows=[row.quoted(" ") for row in remarks])
            )
        return self._from_rows(spread_out(rows))

    def _from_rows(self, rows: list[Row]) -> list[list[str]]:
        form, header, labels = self.reading.form, self.reading.header, self.reading.labels
        if form == "matrix" or (form in (None, "columns") and is_matrix(rows)):
            unruled = [row for row in rows if not is_rule(row)]
            return self._from_matrix(read_matrix(unruled, self.file, header, labels))
        if form in (None, "columns") and header is not False:
            for at, row in enumerate(rows[:4]):
                if names_cards(row.cells):
                    return self._from_columns(rows[: at + 1], rows[at + 1 :], row.cells)
        count = rows_above_cards(rows, header)
        above, rows = rows[:count], rows[count:]
        if form == "columns":
            return self._from_columns(above, rows, [])
        heading = next((row for row in reversed(above) if not is_rule(row)), None)
        if form == "pairs" or (form is None and are_pairs(rows)):
            self._say("pairs", above)
            return paired(rows, heading)
        if labels is None and heading and (others := other_columns(heading)):
            self._say("rows", above)
            titles = list(map(heading.cell, others))
            self.reporter.note_of(
                problem(
                    "card-list-other-columns", file=self.file, titles=titles, by_flags=self.reading.by_flags
                )
            )
            return [
                [cell for at, cell in enumerate(row.cells, 1) if cell and at not in others] for row in rows
            ]
        has_labels = has_label_column(rows, heading) if labels is None else labels
        self._say("rows", above, [row.filled[0] for row in rows] if has_labels else [])
        return [row.filled[has_labels:] for row in rows]

    def _from_columns(self, above: list[Row], rows: list[Row], heading: list[str]) -> list[list[str]]:
        self._say("columns", above)
        columns = zip_longest(heading, *(row.cells for row in rows), fillvalue="")
        return [
            list(filter(None, cells))
            for at, (title, *cells) in enumerate(columns)
            if is_card_name(title) or (any(cells) and (at or not (heading or self.reading.labels)))
        ]

    def _from_matrix(self, matrix: MarkGrid) -> list[list[str]]:
        is_turned = self.reading.form == "columns" or (
            self.reading.form is None and names_cards(matrix.names)
        )
        self._say("turned" if is_turned else "matrix", matrix.above, matrix.labels)
        if matrix.has_totals:
            self.reporter.note_of(problem("card-list-totals", file=self.file))
        if not is_turned:
            names = matrix.names
            return [[names[at] if names else str(at) for at in row] for row in matrix.marked]
        cards: dict[int, list[str]] = {at: [] for at, name in enumerate(matrix.names) if is_card_name(name)}
        for symbol, row in enumerate(matrix.marked):
            for at in row:
                cards.setdefault(at, []).append((matrix.labels and matrix.labels[symbol]) or str(symbol))
        return [cards[at] for at in sorted(cards)]

    def _say(self, form: Form | Literal["turned"], above: list[Row], labels: list[str] | None = None) -> None:
        file, by_flags = self.file, self.reading.by_flags
        if self.reading.form is None and (by_flags or form != "rows"):
            self.reporter.note_of(
                problem(
                    "card-list-read-as",
                    file=file,
                    by_flags=by_flags,
                    columns=form == "columns",
                    matrix=form == "matrix",
                    turned=form == "turned",
                    pairs=form == "pairs",
                )
            )
        if above and self.reading.header is None:
            shown = [row.quoted(" ") for row in above]
            self.reporter.note_of(
                problem("card-list-lines-skipped", file=file, rows=shown, by_flags=by_flags)
            )
        if labels and self.reading.labels is None:
            self.reporter.note_of(problem("card-list-labels", file=file, labels=labels, by_flags=by_flags))


def _nfc(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def is_json(text: str) -> bool:
    return bool(re.match(r"\s*\[\s*[\[\]]", text))


def json_rows(text: str, file: str) -> list[Row]:
    try:
        rows = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError("card-list-bad-json", file=file, reason=str(error)) from None
    if not all(isinstance(row, list) and all(type(cell) in (int, str) for cell in row) for row in rows):
        raise InputError("card-list-not-lists", file=file)
    return [Row(number, [str(cell) for cell in row]) for number, row in enumerate(rows, 1)]


def typed_rows(text: str, file: str, delimiter: str | None) -> tuple[list[Row], list[Row]]:
    """The rows, and the "# …" remarks among them."""
    if sum(map(text.count, ",;\t|")) > MOST_CELLS or text.count(" ") > 4 * MOST_CELLS:
        raise InputError("list-too-large", name=file, rows=MOST_ROWS, cells=MOST_CELLS)
    lines = {
        at: line.strip(" \xa0") for at, line in enumerate(text.split("\n"), 1) if line.strip(",; \t\xa0")
    }
    is_hash_a_symbol = any("#" in line.split()[1:] for line in lines.values() if not line.startswith("#"))
    remarks = {at: line for at, line in lines.items() if re.match(r"#+ |```", line) and not is_hash_a_symbol}
    lines = {at: line for at, line in lines.items() if at not in remarks}
    if 2 * sum(bool(_LABEL.match(line)) for line in lines.values()) > len(lines):
        lines = {
            at: line[label.end() :].strip() if (label := _LABEL.match(line)) else line
            for at, line in lines.items()
        }
    if 2 * sum(bool(_BRACKETED.fullmatch(line)) for line in lines.values()) > len(lines):
        lines = {at: _unbracketed(line) for at, line in lines.items() if line not in ("[", "]", "];")}
    delimiter = (
        delimiter or usual_separator((line.strip() or line for line in lines.values()), "\t;,|") or " "
    )
    if delimiter == " ":
        lines = {at: " ".join(line.split()) for at, line in lines.items()}
    # Line by line, lest a stray quotation mark swallow the next card.
    rows = [Row(at, split_line(line, delimiter, file, at)) for at, line in lines.items()]
    if empty := next((number for number, row in enumerate(rows, 1) if not row.cells), None):
        raise InputError("card-list-empty-card", file=file, card=empty)
    return [row for row in rows if row.filled], [Row(at, [line]) for at, line in remarks.items()]


def _unbracketed(line: str) -> str:
    if not (inner := _BRACKETED.fullmatch(line)):
        return line
    return re.sub(r"(?<![^\s,])'([^'\"]*)'(?![^\s,])", r'"\1"', inner[1].strip())  # Python's quotes
