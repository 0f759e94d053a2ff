"""Rows of cells, and what a user may say about how to read them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

MOST_ROWS = 100_000
MOST_CELLS = 3_000_000  # the largest deck has 2.1 million symbols on its cards
NO_DELIMITER = "none"


@dataclass(frozen=True)
class Reading:
    """What is None is guessed."""

    sheet: str | None = None
    encoding: str | None = None
    delimiter: str | None = None
    header: bool | None = None
    by_flags: bool = False  # advice names a command's flags, not a config's keys

    @property
    def asked_for(self) -> set[str]:
        """The numbers, letters and headings by which a config names columns, in lower case."""
        return set()


class Row(NamedTuple):
    number: int  # as the user's editor or spreadsheet counts it
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return list(filter(None, self.cells))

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
    # By row and column: the cells that a spreadsheet stores as numbers or dates, and may show otherwise.
    unformatted: Mapping[tuple[int, int], str] = field(default_factory=dict)


def numbered(rows: Iterable[list[str]], first: int = 1) -> list[Row]:
    return [Row(number, cells) for number, cells in enumerate(rows, first) if any(cells)]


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
