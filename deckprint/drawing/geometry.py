"""Card shapes, symbol outlines, and the exact check that every card must pass."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple, TypeVar

import numpy as np
import shapely
from numpy.typing import NDArray

from deckprint.drawing import curves
from deckprint.drawing.shapes import Box, Curve, Point
from deckprint.system.cache import digest

Floats = NDArray[np.float64]
Angles = TypeVar("Angles", float, Floats)
ShapeName = Literal["circle", "square", "rectangle", "hexagon", "pentagon"]

_PENTAGON_HEIGHT = math.sin(math.radians(72))  # over its width
_LEAST_GAP = 1e-4  # with `gap: 0`, symbols may still not touch
_WORTH_AN_INDEX = 80  # corners; a simpler outline is measured sooner without one
_BULK_POWER = 0.3  # how much an outline's area counts towards how large it looks
_THINNEST = 0.12  # an outline that fills less of its circle is enlarged no further
_CHORDS = 8  # in a quarter circle


@dataclass(frozen=True)
class CardShape:
    """A convex card, centred on its bounding box and symmetric from left to right."""

    name: ShapeName
    width: float
    height: float
    corner_radius: float = 0.0

    @classmethod
    def sized(cls, name: ShapeName, size: tuple[float, float], corner_radius: float = 0) -> "CardShape":
        """`size` is a diameter, sides, a hexagon's width across flats or a pentagon's width."""
        width, height = size
        if name == "hexagon":
            width = height / math.cos(math.pi / 6)
        elif name == "pentagon":
            height = width * _PENTAGON_HEIGHT
        return cls(name, width, height, corner_radius)

    @property
    def box(self) -> Box:
        return Box.centred(0, 0, self.width, self.height)

    @property
    def is_rectangular(self) -> bool:
        return self.name in ("square", "rectangle")

    @property
    def inradius(self) -> float:
        if self.name == "pentagon":
            return self.height / (1 + 1 / math.cos(math.pi / 5))
        return min(self.width, self.height) / 2

    @property
    def middle(self) -> Point:
        """The point furthest from the edge."""
        return (0.0, self.height / 2 - self.inradius) if self.name == "pentagon" else (0.0, 0.0)

    def core(self, grown: float = 0) -> tuple[list[Point], float]:
        """The shape, grown or shrunk evenly, as clockwise corners and the distance it reaches past them."""
        if self.name == "circle":
            return [(0.0, 0.0)], self.width / 2 + grown
        corner_radius = min(self.corner_radius, self.inradius * 0.999)
        reach = corner_radius + grown if corner_radius + grown > 1e-9 else 0.0  # Shapely loses a tinier one
        if self.is_rectangular:
            return self.box.grown(grown - reach).corners, reach
        sides = 6 if self.name == "hexagon" else 5
        radius = (self.inradius + grown - reach) / math.cos(math.pi / sides)
        # Counted from the right end of the bottom side, which both polygons have level.
        angles = [math.pi / 2 + math.tau * (corner - 0.5) / sides for corner in range(sides)]
        return [(radius * math.cos(a), self.middle[1] + radius * math.sin(a)) for a in angles], reach

    def path(self, grown: float = 0) -> Curve:
        return curves.rounded(*self.core(grown))

    def polygon(self, grown: float = 0) -> shapely.Polygon:
        """Never larger than the true shape: its corners lie on the curves."""
        corners, reach = self.core(grown)
        return shapely.MultiPoint(corners).convex_hull.buffer(reach, quad_segs=64)


@dataclass(frozen=True, eq=False)
class Outline:
    """One polygon around all of a symbol's ink, inside the circle of diameter 1 about the origin."""

    points: Floats = field(repr=False)
    ink_area: float  # of the ink itself, holes filled
    length: float  # the longest distance across the ink

    @cached_property
    def key(self) -> str:
        return digest(self.points.tobytes(), self.ink_area, self.length)

    @cached_property
    def area(self) -> float:
        return float(shapely.Polygon(self.points).area)

    @cached_property
    def radius(self) -> float:
        """Measured, since an outline from an edited file may leave its circle."""
        return float(np.hypot(*self.points.T).max())

    @cached_property
    def bulk(self) -> float:
        """How large it looks beside its circle, as a log. Area counts for little, lest thin ones grow huge."""
        return _BULK_POWER * float(np.log(max(self.area / (math.pi / 4), _THINNEST)))


def placed(outlines: Sequence[Outline], poses: Floats) -> NDArray[np.object_]:
    """The outlines as polygons on the card. A pose is a row of x, y, size and angle."""
    owner = np.repeat(np.arange(len(outlines)), [len(outline.points) for outline in outlines])
    turn = poses[:, 2] * np.exp(1j * np.radians(poses[:, 3]))
    unit = np.concatenate([outline.points for outline in outlines], dtype=float).view(complex).ravel()
    moved = unit * turn[owner] + (poses[:, 0] + 1j * poses[:, 1])[owner]
    rings = shapely.linearrings(moved.real, moved.imag, indices=owner)
    return np.asarray(shapely.polygons(rings))


def within_half_turn(degrees: Angles) -> Angles:
    """The same direction, from -180 to 180."""
    return (degrees + 180) % 360 - 180


def with_gap(shape: shapely.Geometry, gap: float) -> shapely.Geometry:
    """All that is within the gap of the shape, and a trace more, since a buffer's arcs are chords."""
    return shape.buffer(max(gap, _LEAST_GAP) / math.cos(math.pi / 4 / _CHORDS), quad_segs=_CHORDS)


def largest_part(shape: shapely.Geometry) -> shapely.Polygon:
    return max(shapely.get_parts(shape), key=lambda part: part.area, default=shapely.Polygon())


class Faults(NamedTuple):
    """Positions in a card's list of symbols."""

    too_close: list[tuple[int, int]]
    over_the_margin: list[int]

    def __bool__(self) -> bool:
        return bool(self.too_close or self.over_the_margin)

    def described(self, card: int, names: Sequence[str]) -> list[str]:
        close = [f"card {card}: {names[a]} and {names[b]} are closer than the gap" for a, b in self.too_close]
        return close + [f"card {card}: {names[at]} crosses the margin" for at in self.over_the_margin]


@dataclass(frozen=True)
class Room:
    """Where symbols may lie: `inset` inside the card's edge, and `gap` apart."""

    shape: CardShape
    inset: float
    gap: float
    keep_clear: bytes = b""  # as WKB, the artwork on the card that symbols also stay `gap` away from

    @cached_property
    def _free(self) -> bytes:
        free = self.shape.polygon(-self.inset) - with_gap(shapely.from_wkb(self.keep_clear), self.gap)
        return bytes(largest_part(free).wkb)

    @cached_property
    def corners(self) -> Floats:
        return np.asarray(shapely.get_coordinates(self.shape.polygon(-self.inset)))

    def region(self) -> shapely.Polygon:
        """A new polygon at each call: prepared geometries must not be shared between threads."""
        region = shapely.from_wkb(self._free) if self.keep_clear else shapely.polygons(self.corners)
        shapely.prepare(region)
        return region

    def faults(
        self, outlines: Sequence[Outline], poses: Floats, among: Sequence[int] | None = None
    ) -> Faults:
        """With `among`, only those of the symbols at these positions."""
        gap = max(self.gap, _LEAST_GAP)
        is_checked = np.full(len(outlines), among is None)
        is_checked[list(among or ())] = True
        checked = np.flatnonzero(is_checked)
        centres = poses[:, 0] + 1j * poses[:, 1]
        radii = np.abs(poses[:, 2]) * [outline.radius for outline in outlines]
        row, other = np.nonzero(
            np.abs(centres[checked, None] - centres) <= radii[checked, None] + radii + gap
        )
        is_new = (checked[row] < other) | ~is_checked[other]
        first, second = np.sort([checked[row][is_new], other[is_new]], axis=0)

        needed = np.unique(np.concatenate([checked, first, second]))
        polygons = np.full(len(outlines), None)
        polygons[needed] = placed([outlines[at] for at in needed.tolist()], poses[needed])
        shapely.prepare(polygons[shapely.get_num_coordinates(polygons) > _WORTH_AN_INDEX])
        boxes = shapely.bounds(polygons)
        apart = np.maximum(boxes[first, :2] - boxes[second, 2:], boxes[second, :2] - boxes[first, 2:])
        first, second = (side[apart.max(axis=1) <= gap] for side in (first, second))
        close = shapely.dwithin(polygons[first], polygons[second], gap - 1e-9)
        outside = checked[~shapely.covers(self.region(), polygons[checked])]
        return Faults(
            sorted(zip(first[close].tolist(), second[close].tolist(), strict=True)), outside.tolist()
        )
