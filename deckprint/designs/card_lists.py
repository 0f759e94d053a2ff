"""Decks as text: JSON, CSV, a 0/1 matrix, or typed one card a line."""

import csv
import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

import numpy as np

from deckprint.designs.verify import shared_counts
from deckprint.errors import InputError
from deckprint.model import MOST_CARDS, Design

ListFormat = Literal["json", "csv", "matrix"]
MOST_LIST_BYTES = 250_000_000  # the matrix of order 101 takes 212 MB
_MOST_CARDS_FOR_TRIPLES = 100
_LABEL = re.compile(r"(?:(?:card|carte|karte|carta)\s*#?\d+\s*[:.)]|\d+[:.)](?=\s))\s*", re.IGNORECASE)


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


def parse_cards(text: str, file: str, matches: int | None = None) -> Design:
    """Without `matches`, the rule is the one that most of the deck keeps."""
    rows = _json_rows(text, file) if re.match(r"\s*\[\s*[\[\]]", text) else _typed_rows(text, file)
    if not 2 <= len(rows) <= MOST_CARDS:
        raise InputError("card-list-length", file=file, cards=len(rows), most=MOST_CARDS)
    if empty := [number for number, row in enumerate(rows, 1) if not row]:
        raise InputError("card-list-empty-card", file=file, card=empty[0])
    names = list(dict.fromkeys(name for row in rows for name in row))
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


def _json_rows(text: str, file: str) -> list[list[str]]:
    try:
        rows = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError("card-list-bad-json", file=file, reason=str(error)) from None
    if not all(isinstance(row, list) and all(type(cell) in (int, str) for cell in row) for row in rows):
        raise InputError("card-list-not-lists", file=file)
    cells = [[str(cell) for cell in row] for row in rows]
    is_matrix = all(set(row) <= {"0", "1"} for row in cells) and max(map(len, cells), default=0) > 2
    return _matrix_rows(["".join(row) for row in cells], file) if is_matrix else cells


def _typed_rows(text: str, file: str) -> list[list[str]]:
    lines = [line.strip() for line in unicodedata.normalize("NFC", text).split("\n")]
    lines = [line for line in lines if line.strip(",; \t") and not line.startswith(("# ", "```", "sep="))]
    if all(_LABEL.match(line) for line in lines):
        lines = [_LABEL.sub("", line, count=1) for line in lines]
    if all(re.fullmatch(r"[01,; \t]+", line) for line in lines):
        digits = [line.translate(str.maketrans("", "", ",; \t")) for line in lines]
        if max(map(len, digits), default=0) > 2:
            return _matrix_rows(digits, file)
    if all(line.startswith("[") and line.rstrip(",").endswith("]") for line in lines):
        lines = [line.rstrip(",")[1:-1] for line in lines]
    delimiter = next((mark for mark in "\t;," if 2 * sum(mark in line for line in lines) > len(lines)), " ")
    if delimiter == " ":
        lines = [" ".join(line.split()) for line in lines]
    try:
        rows = [next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), []) for line in lines]
    except csv.Error as error:
        raise InputError("card-list-unreadable", file=file, reason=str(error)) from None
    rows = [[cell.strip() for cell in row if cell.strip()] for row in rows]
    # One lone cell above longer rows is a title, unless it is a symbol of theirs.
    if (
        len(rows) > 3
        and len(rows[0]) == 1
        and all(len(row) > 2 and rows[0][0] not in row for row in rows[1:])
    ):
        rows = rows[1:]
    return rows[1:] if _is_heading(rows) else rows


def _is_heading(rows: list[list[str]]) -> bool:
    """Only "Symbol 1, Symbol 2 …": any looser guess could hide a card that matches no other."""
    if not rows or not all(re.fullmatch(r"(?i)(symbol|picture|image|s)e?[ _]?\d+", cell) for cell in rows[0]):
        return False
    return all(set(rows[0]).isdisjoint(row) for row in rows[1:])


def _matrix_rows(rows: list[str], file: str) -> list[list[str]]:
    width = Counter(map(len, rows)).most_common(1)[0][0]
    for number, row in enumerate(rows, 1):
        if len(row) != width:
            raise InputError("card-list-ragged-matrix", file=file, row=number, entries=len(row), needed=width)
    return [[str(found.start()) for found in re.finditer("1", row)] for row in rows]
