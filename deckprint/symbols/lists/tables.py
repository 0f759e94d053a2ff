"""What every format of list yields: rows of cells, with the cues that a reader sees. And splitting exported text."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Flag, auto
from itertools import chain, pairwise
from typing import NamedTuple

from deckprint.config.values import NO_DELIMITER
from deckprint.messages.problems import InputError, Problem

MOST_ROWS = 100_000
MOST_CELLS = 3_000_000  # the largest deck has 2.1 million symbols on its cards

_SEPARATORS = "\t;,"
_QUOTED = re.compile(r'"[^"]*"')


@dataclass(frozen=True)
class Reading:
    """What is None is guessed."""

    sheet: str | None = None
    encoding: str | None = None
    delimiter: str | None = None
    header: bool | None = None
    languages: tuple[str, ...] = ()  # those that the config states, the author's first
    by_flags: bool = False  # advice names a command's flags, not a config's keys

    @property
    def asked_for(self) -> set[str]:
        """The numbers, letters and headings by which a config names columns, in lower case."""
        return set()


class Cue(Flag):
    """How a row looks."""

    NONE = 0
    BOLD = auto()
    MERGED = auto()  # across columns
    TITLE = auto()  # in a heading's style, or with a rule below it
    HEADING = auto()  # marked as the names of a table's columns
    TOP = auto()  # of one of a document's tables
    GAP = auto()  # there is a blank row above it
    LINE = auto()  # a line of text, and no row of a table
    ITEM = auto()  # of a document's list
    NOTE = auto()  # a flashcard, which is never a title


class Row(NamedTuple):
    number: int  # as the user's editor or spreadsheet counts it
    cells: list[str]
    cues: Cue = Cue.NONE
    depth: int = 0  # among lists within lists

    @property
    def filled(self) -> list[str]:
        return list(filter(None, self.cells))

    @property
    def is_lone(self) -> bool:
        return len(self.filled) == 1

    def quoted(self, between: str = ", ") -> str:
        text = between.join(self.filled)
        return f"“{text[:60]}{'…' if len(text) > 60 else ''}”"

    def cell(self, column: int) -> str:
        """Counted from 1, and empty beyond the row's end."""
        return self.cells[column - 1] if column <= len(self.cells) else ""


@dataclass(frozen=True)
class Table:
    rows: list[Row]  # only those that hold something
    delimiter: str | None = None
    # By row and column: the cells of which the file does not say how they look.
    unknown: Mapping[tuple[int, int], Problem] = field(default_factory=dict)


def numbered(rows: Iterable[list[str]], first: int = 1, cues: Cue = Cue.NONE) -> list[Row]:
    pairs = enumerate(pairwise(chain([[]], rows)), first)
    return [
        Row(number, cells, cues if any(above) else cues | Cue.GAP)
        for number, (above, cells) in pairs
        if any(cells)
    ]


def is_rule(row: Row) -> bool:
    """A line of dashes, as under a title or a Markdown table's heading."""
    return all(re.fullmatch(r"[:|+]*([-=_*─—])\1[-=_*─—:|+ ]+|:-+:?|-+:", cell) for cell in row.filled)


def counts_up(labels: Sequence[str]) -> bool:
    """Whether they run like 1, 2, 3 (or from 0), like Card 1, Card 2, or like A, B, C."""
    if len(labels) < 3:
        return False
    if labels[0] in ("A", "a"):
        return all(label == column_letters(at) for at, label in enumerate(map(str.upper, labels), 1))
    parts = [found for label in labels if (found := re.fullmatch(r"(\D*)([0-9]{1,6})(\D*)", label))]
    return (
        len(parts) == len(labels)
        and int(parts[0][2]) < 2
        and all(
            (one[1], int(one[2]) + 1, one[3]) == (other[1], int(other[2]), other[3])
            for one, other in pairwise(parts)
        )
    )


def column_letters(column: int) -> str:
    """A for 1, and AA for 27."""
    before, last = divmod(column - 1, 26)
    return (column_letters(before) if before else "") + chr(ord("A") + last)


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
