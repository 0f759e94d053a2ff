"""Where the cards go on the paper. People cut sheets printed weeks before, so these places never change."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

import shapely
from shapely import affinity

from deckprint.errors import InputError
from deckprint.graphics.drawing import Box, Point
from deckprint.graphics.geometry import CardShape

Duplex = Literal["long-edge", "short-edge", "fold"]
REGISTRATION_SIZE = 5.0
REGISTRATION_CLEAR = 5.0
_SLACK = 1e-6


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


class Slot(NamedTuple):
    x: float
    y: float
    angle: float = 0.0


@dataclass(frozen=True)
class Imposition:
    paper: Paper
    shape: CardShape
    width: float  # as the page lies
    height: float
    slots: tuple[Slot, ...]
    staggered: bool
    duplex: Duplex | None
    mirror: Literal["x", "y"]  # the coordinate that turning the sheet over reverses

    @property
    def pages_per_sheet(self) -> int:
        return 1 if self.duplex in (None, "fold") else 2

    def sheet_count(self, cards: int) -> int:
        return -(-cards // len(self.slots))

    def behind(self, slot: Slot) -> Slot:
        if self.mirror == "x":
            return Slot(self.width - slot.x, slot.y, -slot.angle + 0.0)
        return Slot(slot.x, self.height - slot.y, 180 - slot.angle)

    @property
    def printed_slots(self) -> tuple[Slot, ...]:
        """Every place on a front page where a card may be printed."""
        return self.slots + (tuple(map(self.behind, self.slots)) if self.duplex == "fold" else ())

    def box(self, slot: Slot) -> Box:
        sides = self.shape.width, self.shape.height
        return Box.centred(slot.x, slot.y, *(sides[::-1] if slot.angle % 180 else sides))

    @property
    def block(self) -> Box:
        return Box.around(corner for slot in self.printed_slots for corner in self.box(slot).corners)

    def polygon(self, slot: Slot, grown: float = 0) -> shapely.Polygon:
        turned = affinity.rotate(self.shape.polygon(grown), slot.angle, origin=(0, 0))
        return affinity.translate(turned, slot.x, slot.y)

    @property
    def registration_boxes(self) -> list[Box]:
        if "registration" not in self.paper.marks:
            return []
        inset = Box(0, 0, self.width, self.height).grown(-self.paper.margin - REGISTRATION_SIZE / 2)
        return [Box.centred(x, y, REGISTRATION_SIZE, REGISTRATION_SIZE) for x, y in inset.corners]


def flips_sideways(width: float, height: float, duplex: str | None) -> bool:
    """Whether turning over a page that lies this way swaps left and right, and not top and bottom."""
    return (duplex == "short-edge") == (width > height)


def impose(shape: CardShape, paper: Paper, bleed: float, duplex: Duplex | None = None) -> Imposition:
    """The arrangement with the most cards. Of equals, the plainest: a grid of upright cards."""
    fitting = [way for way in _candidates(shape, paper, bleed, duplex) if way.slots and _is_clear(way, bleed)]
    if fitting:
        return max(fitting, key=lambda way: (len(way.slots), not way.staggered, not way.slots[0].angle))
    short, long = sorted(side - 2 * paper.margin for side in (paper.width, paper.height))
    raise InputError(
        "card-does-not-fit-paper",
        "card.size",
        size=(shape.width, shape.height),
        folded=duplex == "fold",
        registration="registration" in paper.marks,
        paper=paper.name,
        room=(max(short, 0), max(long, 0)),
        margin=paper.margin,
    )


def _candidates(shape: CardShape, paper: Paper, bleed: float, duplex: Duplex | None) -> Iterator[Imposition]:
    short, long = sorted((paper.width, paper.height))
    lies = {"portrait": [(short, long)], "landscape": [(long, short)]}
    reserve = REGISTRATION_SIZE + REGISTRATION_CLEAR + bleed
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
                for slots, staggered in _arrangements(shape, area, paper):
                    yield Imposition(paper, shape, width, height, slots, staggered, duplex, mirror)


def _arrangements(shape: CardShape, area: Box, paper: Paper) -> Iterator[tuple[tuple[Slot, ...], bool]]:
    for turned in (False, True):
        width, height = (area.height, area.width) if turned else (area.width, area.height)
        play = width - shape.width + _SLACK, height - shape.height + _SLACK
        if min(play) < 0:
            continue
        pitch = shape.width + paper.spacing, shape.height + paper.spacing
        columns, rows = (int(room / step) + 1 for room, step in zip(play, pitch, strict=True))
        patterns = [[(column * pitch[0], row * pitch[1]) for row in range(rows) for column in range(columns)]]
        if paper.stagger and shape.name in ("circle", "hexagon"):
            patterns += _staggered(shape, play, paper.spacing)
        for index, pattern in enumerate(patterns):
            points = [(y, x) for x, y in pattern] if turned else pattern
            dx, dy = (goal - now for goal, now in zip(area.centre, Box.around(points).centre, strict=True))
            angle = 90.0 if turned and shape.name != "circle" else 0.0
            slots = (Slot(round(x + dx, 4), round(y + dy, 4), angle) for x, y in points)
            yield tuple(sorted(slots, key=lambda slot: (slot.y, slot.x))), index > 0


def _staggered(shape: CardShape, play: Point, spacing: float) -> Iterator[list[Point]]:
    """Like the black squares of a chessboard. The further apart the columns, the closer the rows can be."""
    pitch, slant = shape.height + spacing, math.cos(math.pi / 6)
    least = pitch / 2 if shape.name == "circle" else pitch / 2 / slant
    for columns in range(int(play[0] / least) + 1, 1, -1):
        across = min(play[0] / (columns - 1), pitch * slant)
        down = math.sqrt(pitch**2 - across**2) if shape.name == "circle" else 2 * (pitch - across * slant)
        down = max(down, pitch / 2)
        rows = int(play[1] / down) + 1
        yield [(i * across, j * down) for j in range(rows) for i in range(columns) if (i + j) % 2 == 0]
        if across == pitch * slant:
            return


def _is_clear(imposition: Imposition, bleed: float) -> bool:
    if not imposition.registration_boxes:
        return True
    zones = shapely.union_all(
        [shapely.box(*box.grown(REGISTRATION_CLEAR - 0.01)) for box in imposition.registration_boxes]
    )
    reach = bleed if imposition.shape.is_rectangular else min(bleed, imposition.paper.spacing / 2)
    return not any(
        zones.intersects(imposition.polygon(slot, max(reach, 0.3))) for slot in imposition.printed_slots
    )
