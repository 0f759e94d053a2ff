"""Where the cards go on the paper. People cut sheets printed weeks before, so these places never change."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple

import shapely
from shapely import affinity

from deckprint.drawing.geometry import CardShape
from deckprint.drawing.shapes import Box, Point
from deckprint.messages.problems import InputError

_SLACK = 1e-6

Duplex = Literal["long-edge", "short-edge", "fold"]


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


class Registration(NamedTuple):
    """How large the registration marks are."""

    length: float = 5.0  # of an angle's arms
    clear: float = 5.0  # bare paper around the square that they span
    is_for_a_machine: bool = False  # their strokes are centred on the margin, and the cuts on the page
    has_four_angles: bool = False


@dataclass(frozen=True)
class Paper:
    name: str
    width: float
    height: float
    margin: float = 5.0
    spacing: float = 3.0
    orientation: Literal["auto", "portrait", "landscape"] = "auto"
    marks: tuple[str, ...] = ("crop", "outline")
    stagger: bool = True
    footer: bool = True
    registrations: tuple[Registration, ...] = (Registration(),)  # the first that costs no card is used
    cutter: str = ""  # the machine that will cut it


@dataclass(frozen=True)
class Imposition:
    paper: Paper
    shape: CardShape
    width: float  # as the page lies
    height: float
    grid: Grid
    duplex: Duplex | None
    mirror: Literal["x", "y"]  # the coordinate that turning the sheet over reverses
    registration: Registration

    @cached_property
    def slots(self) -> tuple[Slot, ...]:
        return tuple(self.grid.slots())

    @property
    def staggered(self) -> bool:
        return self.grid.staggered

    @property
    def card_size(self) -> tuple[float, float]:
        """As a ruler finds it: rounded corners shorten a hexagon or a pentagon."""
        box = Box(*self.shape.polygon().bounds)
        return box.width, box.height

    @property
    def pages_per_sheet(self) -> int:
        return 1 if self.duplex in (None, "fold") else 2

    def sheet_count(self, cards: int) -> int:
        return -(-cards // self.grid.count)

    def behind(self, slot: Slot) -> Slot:
        if self.mirror == "x":
            return Slot(self.width - slot.x, slot.y, -slot.angle + 0.0)
        return Slot(slot.x, self.height - slot.y, 180 - slot.angle)

    @property
    def printed_slots(self) -> tuple[Slot, ...]:
        """Every place on a front page where a card may be printed."""
        return self.with_folded_backs(self.slots)

    def with_folded_backs(self, slots: Iterable[Slot]) -> tuple[Slot, ...]:
        fronts = tuple(slots)
        return fronts + (tuple(map(self.behind, fronts)) if self.duplex == "fold" else ())

    @property
    def outer_boxes(self) -> list[Box]:
        """A printed card's box in every row and column, without a look at the whole sheet."""
        return [self.box(slot) for slot in self.with_folded_backs(self.grid.leading_slots())]

    def box(self, slot: Slot) -> Box:
        sides = self.shape.width, self.shape.height
        return Box.centred(slot.x, slot.y, *(sides[::-1] if slot.angle % 180 else sides))

    @cached_property
    def block(self) -> Box:
        return Box.around(corner for box in self.outer_boxes for corner in box.corners)

    def polygon(self, slot: Slot, grown: float = 0) -> shapely.Polygon:
        turned = affinity.rotate(self.shape.polygon(grown), slot.angle, origin=(0, 0))
        return affinity.translate(turned, slot.x, slot.y)

    @property
    def registration_boxes(self) -> list[Box]:
        if "registration" not in self.paper.marks:
            return []
        length = self.registration.length
        inset = Box(0, 0, self.width, self.height).grown(-self.paper.margin - length / 2)
        return [Box.centred(x, y, length, length) for x, y in inset.corners]


def flips_sideways(width: float, height: float, duplex: str | None) -> bool:
    """Whether turning over a page that lies this way swaps left and right, and not top and bottom."""
    return (duplex == "short-edge") == (width > height)


def impose(shape: CardShape, paper: Paper, bleed: float, duplex: Duplex | None = None) -> Imposition:
    """The arrangement with the most cards. Of equals, the plainest: a grid of upright cards."""
    ways = sorted(
        (way for marks in paper.registrations for way in _candidates(shape, paper, bleed, duplex, marks)),
        key=lambda way: (-way.grid.count, -way.registration.length, way.staggered, way.grid.angle),
    )
    if best := next((way for way in ways if _is_clear(way, bleed)), None):
        return best
    short, long = sorted(side - 2 * paper.margin for side in (paper.width, paper.height))
    room = max(short, 0), max(long, 0)
    if paper.cutter:
        raise InputError(
            "card-does-not-fit-cutter",
            "card.size",
            size=(shape.width, shape.height),
            has_marks="registration" in paper.marks,
            cutter=paper.cutter,
            paper=paper.name,
            room=room,
        )
    raise InputError(
        "card-does-not-fit-paper",
        "card.size",
        size=(shape.width, shape.height),
        folded=duplex == "fold",
        registration="registration" in paper.marks,
        paper=paper.name,
        room=room,
        margin=paper.margin,
    )


def _candidates(
    shape: CardShape, paper: Paper, bleed: float, duplex: Duplex | None, marks: Registration
) -> Iterator[Imposition]:
    short, long = sorted((paper.width, paper.height))
    lies = {"portrait": [(short, long)], "landscape": [(long, short)]}
    reserve = marks.length + marks.clear + bleed
    insets = [(0.0, 0.0), *([(reserve, 0.0), (0.0, reserve)] if "registration" in paper.marks else [])]
    for width, height in lies.get(
        paper.orientation, [(paper.width, paper.height), (paper.height, paper.width)]
    ):
        flips_x = flips_sideways(width, height, duplex)
        mirrors: list[Literal["x", "y"]] = ["x", "y"] if duplex == "fold" else ["x" if flips_x else "y"]
        for mirror in mirrors:
            for across, down in insets:
                area = Box(across, down, width - across, height - down).grown(-paper.margin)
                if duplex == "fold":
                    half = (width if mirror == "x" else height) / 2 - paper.spacing / 2
                    area = area._replace(right=half) if mirror == "x" else area._replace(bottom=half)
                for grid in grids_in(area, shape, paper.spacing, paper.stagger):
                    placed = _with_cuts_centred(grid, shape) if marks.is_for_a_machine else grid
                    yield Imposition(paper, shape, width, height, placed, duplex, mirror, marks)


def _with_cuts_centred(grid: Grid, shape: CardShape) -> Grid:
    """Rounding a pentagon's corners shortens only its top."""
    x, y = Box(*affinity.rotate(shape.polygon(), grid.angle, origin=(0, 0)).bounds).centre
    return replace(
        grid,
        columns=grid.columns._replace(middle=grid.columns.middle - x),
        rows=grid.rows._replace(middle=grid.rows.middle - y),
    )


def _is_clear(imposition: Imposition, bleed: float) -> bool:
    """Of the registration marks. They lie symmetrically, so a folded back is as clear as its front."""
    shape, paper = imposition.shape, imposition.paper
    reach = max(bleed if shape.is_rectangular else min(bleed, paper.spacing / 2), 0.3)
    furthest = max(shape.width, shape.height) / 2 + 2 * reach  # a corner grows by more than a side
    zones = (box.grown(imposition.registration.clear - 0.01) for box in imposition.registration_boxes)
    return not any(
        shapely.box(*zone).intersects(imposition.polygon(slot, reach))
        for zone in zones
        for slot in imposition.grid.slots(within=zone.grown(furthest))
    )
