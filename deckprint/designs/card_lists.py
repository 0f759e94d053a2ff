"""Decks as files: JSON, a list of cards, a matrix, or "card, symbol" pairs. Every guess is said aloud."""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Literal

import numpy as np

from deckprint.designs import card_rows
from deckprint.designs.card_matrices import Matrix, bare_matrix, is_matrix, read_matrix, spread_out
from deckprint.designs.card_text import is_json, json_rows, typed_rows
from deckprint.designs.verify import shared_counts
from deckprint.errors import InputError, problem
from deckprint.model import MOST_CARDS, Design
from deckprint.reporting import Reporter
from deckprint.tables.delimited import unwrapped
from deckprint.tables.table import Reading, Row, Table, is_rule

ListFormat = Literal["json", "csv", "matrix"]
Form = Literal["rows", "columns", "matrix", "pairs"]
MOST_LIST_BYTES = 250_000_000  # the matrix of order 101 takes 212 MB
MOST_ON_A_CARD = 1000
_MOST_CARDS_FOR_TRIPLES = 100


@dataclass(frozen=True)
class CardReading(Reading):
    form: Form | None = None
    labels: bool | None = None  # whether the first column names the cards


def format_cards(design: Design, style: ListFormat) -> Iterator[str]:
    """The lines of the text."""
    last = len(design.cards) - 1
    for number, card in enumerate(design.cards):
        if style == "json":
            yield f"{' ' if number else '['}{json.dumps(sorted(card))}{']' if number == last else ','}"
        elif style == "csv":
            yield ",".join(map(str, sorted(card)))
        else:
            row = bytearray(b"0 " * design.symbol_count)
            for symbol in card:
                row[2 * symbol] = ord("1")
            yield row[:-1].decode()


def parse_cards(
    source: Table | str,
    file: str,
    matches: int | None = None,
    reading: CardReading | None = None,
    reporter: Reporter | None = None,
) -> Design:
    """Without `matches`, the rule is the one that most of the deck keeps."""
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
    design = Design("custom", tuple(tuple(numbers[name] for name in row) for row in rows), names=tuple(names))
    return with_rule(design, matches)


def with_rule(design: Design, matches: int | None) -> Design:
    usual, share = _usual_count(design)
    if usual > 1 and matches in (None, 1) and 4 < len(design.cards) <= _MOST_CARDS_FOR_TRIPLES:
        triples = replace(design, group=3, matches=1)
        usual_of_three, share_of_three = _usual_count(triples)
        if usual_of_three == 1 and share_of_three > max(0.9, share - 0.1):
            return triples
    return replace(design, matches=matches or max(1, usual))


def _usual_count(design: Design) -> tuple[int, float]:
    tally: Counter[int] = Counter()
    for _, shared in shared_counts(design):
        tally.update(dict(enumerate(np.bincount(shared).tolist())))
    usual, count = tally.most_common(1)[0]
    return usual, count / tally.total()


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
                if card_rows.names_cards(row.cells):
                    return self._from_columns(rows[: at + 1], rows[at + 1 :], row.cells)
        count = card_rows.rows_above(rows, header)
        above, rows = rows[:count], rows[count:]
        if form == "columns":
            return self._from_columns(above, rows, [])
        heading = next((row for row in reversed(above) if not is_rule(row)), None)
        if form == "pairs" or (form is None and card_rows.are_pairs(rows)):
            self._say("pairs", above)
            return card_rows.paired(rows, heading)
        if labels is None and heading and (others := card_rows.other_columns(heading)):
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
        has_labels = card_rows.has_label_column(rows, heading) if labels is None else labels
        self._say("rows", above, [row.filled[0] for row in rows] if has_labels else [])
        return [row.filled[has_labels:] for row in rows]

    def _from_columns(self, above: list[Row], rows: list[Row], heading: list[str]) -> list[list[str]]:
        self._say("columns", above)
        columns = zip_longest(heading, *(row.cells for row in rows), fillvalue="")
        return [
            list(filter(None, cells))
            for at, (title, *cells) in enumerate(columns)
            if card_rows.is_card_name(title) or (any(cells) and (at or not (heading or self.reading.labels)))
        ]

    def _from_matrix(self, matrix: Matrix) -> list[list[str]]:
        is_turned = self.reading.form == "columns" or (
            self.reading.form is None and card_rows.names_cards(matrix.names)
        )
        self._say("turned" if is_turned else "matrix", matrix.above, matrix.labels)
        if matrix.has_totals:
            self.reporter.note_of(problem("card-list-totals", file=self.file))
        if not is_turned:
            names = matrix.names
            return [[names[at] if names else str(at) for at in row] for row in matrix.marked]
        cards: dict[int, list[str]] = {
            at: [] for at, name in enumerate(matrix.names) if card_rows.is_card_name(name)
        }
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
