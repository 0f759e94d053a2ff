"""The regular patterns in which cards can fill an area. Large paper has hundreds, so none lists its slots unasked."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from deckprint.graphics.drawing import Box, Point
from deckprint.graphics.geometry import CardShape

_SLACK = 1e-6


class Slot(NamedTuple):
    x: float
    y: float
    angle: float = 0.0


class Axis(NamedTuple):
    """Evenly spaced rows or columns."""

    lines: int
    step: float
    middle: float = 0.0

    def at(self, index: int) -> float:
        return round(index * self.step + self._start, 4)

    def covering(self, low: float, high: float) -> range:
        """The lines between two places, and perhaps one more at either end."""
        first, last = ((place - self._start) / self.step for place in (low, high))
        return range(max(math.floor(first), 0), min(math.ceil(last) + 1, self.lines))

    @property
    def _start(self) -> float:
        return self.middle - (self.lines - 1) * self.step / 2


@dataclass(frozen=True)
class Grid:
    columns: Axis
    rows: Axis
    staggered: bool  # cards lie only on the black squares of a chessboard
    angle: float

    @property
    def count(self) -> int:
        crossings = self.columns.lines * self.rows.lines
        return (crossings + 1) // 2 if self.staggered else crossings

    def slots(self, within: Box | None = None) -> Iterator[Slot]:
        """In reading order: all of them, or at least those `within` a box."""
        if within is None:
            return self._slots(range(self.columns.lines), range(self.rows.lines))
        return self._slots(
            self.columns.covering(within.left, within.right), self.rows.covering(within.top, within.bottom)
        )

    def leading_slots(self) -> Iterator[Slot]:
        """The first two rows and columns, which between them meet every row and column that has a card."""
        columns, rows = range(self.columns.lines), range(self.rows.lines)
        yield from self._slots(columns, rows[:2])
        yield from self._slots(columns[:2], rows[2:])

    def _slots(self, columns: range, rows: range) -> Iterator[Slot]:
        xs = [(column, self.columns.at(column)) for column in columns]
        for row in rows:
            y = self.rows.at(row)
            yield from (
                Slot(x, y, self.angle) for column, x in xs if not (self.staggered and (row + column) % 2)
            )


def grids_in(area: Box, shape: CardShape, spacing: float, stagger: bool) -> Iterator[Grid]:
    """Each is centred in the area."""
    x, y = area.centre
    for turned in (False, True):
        width, height = (area.height, area.width) if turned else (area.width, area.height)
        play = width - shape.width + _SLACK, height - shape.height + _SLACK
        if min(play) < 0:
            continue
        patterns = [(_filling(play[0], shape.width + spacing), _filling(play[1], shape.height + spacing))]
        if stagger and shape.name in ("circle", "hexagon"):
            patterns += _staggered(shape, play, spacing)
        angle = 90.0 if turned and shape.name != "circle" else 0.0
        for index, pattern in enumerate(patterns):
            columns, rows = pattern[::-1] if turned else pattern
            yield Grid(columns._replace(middle=x), rows._replace(middle=y), index > 0, angle)


def _filling(play: float, step: float) -> Axis:
    return Axis(int(play / step) + 1, step)


def _staggered(shape: CardShape, play: Point, spacing: float) -> Iterator[tuple[Axis, Axis]]:
    """The further apart the columns, the closer the rows can be."""
    pitch, slant = shape.height + spacing, math.cos(math.pi / 6)
    least = pitch / 2 if shape.name == "circle" else pitch / 2 / slant
    for columns in range(int(play[0] / least) + 1, 1, -1):
        across = min(play[0] / (columns - 1), pitch * slant)
        down = math.sqrt(pitch**2 - across**2) if shape.name == "circle" else 2 * (pitch - across * slant)
        rows = _filling(play[1], max(down, pitch / 2))
        # A single row leaves every other column empty, and must be centred without an empty last one.
        used = columns - 1 if rows.lines == 1 and columns % 2 == 0 else columns
        yield Axis(used, across), rows
        if across == pitch * slant:
            return
