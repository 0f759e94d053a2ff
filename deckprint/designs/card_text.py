"""The rows of a deck that was typed, or printed by a program."""

import json
import re

from deckprint.designs.card_rows import CARD_WORD
from deckprint.errors import InputError
from deckprint.tables.delimited import split_line, usual_separator
from deckprint.tables.table import MOST_CELLS, MOST_ROWS, Row

_LABEL = re.compile(
    rf"""(?: {CARD_WORD} \s* \#? \s* \d+ \s* (?: [:.)=] | [-–](?=\s) )  # Card 1: a b
           | {CARD_WORD} \ \#? \d+ (?=\ +[^\s,;|])                    # Card 1 a b
           | \#? \d+ \ ? [:.)] (?=\s)                                 # 1. a b
           | \d+ \s* [-:=] \s* (?=[\[({{])                            # 1 - [a, b]
         )""",
    re.IGNORECASE | re.VERBOSE,
)
_BRACKETED = re.compile(r"[\[({](.*)[\])}][,;]?")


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
