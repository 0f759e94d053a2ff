"""Rays, sparkles, frames and spots: what makes the parts of a gift look like one set."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import shapely

from deckprint.graphics import curves
from deckprint.graphics.colors import BLACK, INK, WHITE, contrast, ink_on, mix, readable_on, soft_ink_on
from deckprint.graphics.drawing import Box, Curve, Group, Item, Point, Shape, curve_points
from deckprint.graphics.geometry import CardShape
from deckprint.model import Face
from deckprint.support.chance import stream

_GOLD = "#f5b82e"
_RAYS = 18
_SPARKLE_TRIES, _MOST_SPARKLES = 300, 16


@dataclass(frozen=True)
class Colors:
    ground: str
    ink: str  # for type on the ground
    trim: str  # of the ribbon and the frame
    ribbon_ink: str
    card: str  # behind symbols, which were chosen to show on it

    @classmethod
    def of_a_card(cls, accent: str, card: str) -> "Colors":
        is_dark = ink_on(card) == WHITE
        trim = readable_on(accent, card, 3 if is_dark else 1.3)
        ink = mix(trim, WHITE, 0.85) if is_dark else _deepened(accent, card)
        return cls(card, ink, trim, soft_ink_on(trim), card)

    @classmethod
    def of_a_wrapping(cls, accent: str, card: str) -> "Colors":
        pale = WHITE if ink_on(card) == WHITE else card
        if contrast(pale, accent) < 1.25:
            return cls(accent, INK, INK, accent, card)
        return cls(accent, soft_ink_on(accent), pale, _deepened(accent, pale), card)


def _deepened(accent: str, ground: str) -> str:
    """For type on a pale ground. A pale accent would turn muddy if it were darkened."""
    return readable_on(accent if ink_on(accent) == WHITE else INK, ground, 5)


def rays(centre: Point, edge: Curve, colors: Colors) -> Group:
    reach = 2 * max(math.dist(centre, corner) for corner in Box.around(curve_points(edge)).corners)
    path: Curve = ()
    for ray in range(_RAYS):
        angles = (math.tau * (ray + side) / _RAYS - math.pi / 2 for side in (-0.25, 0.25))
        tips = ((centre[0] + reach * math.cos(a), centre[1] + reach * math.sin(a)) for a in angles)
        path += curves.polygon([centre, *tips])
    share = 0.085 if contrast(colors.ground, colors.trim) > 2.5 else 0.2
    return Group((Shape(path, mix(colors.ground, colors.trim, share)),), clip=edge)


def frame(shape: CardShape, inset: float, colors: Colors) -> tuple[list[Item], shapely.Polygon]:
    """A line with a row of beads, no nearer to the edge than `inset`, and the area that they enclose."""
    unit = (shape.inradius - inset) / 40
    row = shape.polygon(-inset - 2.1 * unit).exterior
    count = 2 * round(row.length / unit / 4.6)
    top = row.project(shapely.Point(0, -shape.height))
    places = (row.interpolate((top + row.length * at / count) % row.length) for at in range(count))
    line = Shape(shape.path(-inset - 0.45 * unit), stroke=colors.trim, width=0.9 * unit)
    dots = beads(((at.x, at.y) for at in places), 0.36 * unit, colors)
    return [line, dots], shape.polygon(-inset - 3.3 * unit)


def beads(places: Iterable[Point], radius: float, colors: Colors) -> Shape:
    return Shape(tuple(part for at in places for part in curves.circle(*at, radius)), colors.trim)


def sparkle(x: float, y: float, radius: float, colors: Colors) -> Shape:
    tips = [(x + radius * dx, y + radius * dy) for dx, dy in ((1, 0), (0, 1), (-1, 0), (0, -1))]
    path = curves.polyline(tips[-1:])
    for before, tip in zip([tips[-1], *tips], tips, strict=False):
        leaving, arriving = ((x + 0.22 * (a - x), y + 0.22 * (b - y)) for a, b in (before, tip))
        path += (("C", (*leaving, *arriving, *tip)),)
    return Shape((*path, ("Z", ())), _GOLD if contrast(_GOLD, colors.ground) > 1.4 else colors.trim)


def sparkles(free: shapely.Geometry, size: float, colors: Colors) -> Iterator[Shape]:
    """Stars and dots, scattered where there is room."""
    random, places = stream("sparkles"), list[Point]()
    left, top, right, bottom = free.bounds
    for _ in range(0 if free.is_empty else _SPARKLE_TRIES):
        at = random.uniform(left, right), random.uniform(top, bottom)
        radius = size * (1, 0.65, 0.5)[len(places) % 3]
        is_alone = all(math.dist(at, other) > 4 * size for other in places)
        if is_alone and free.contains(shapely.Point(at).buffer(1.2 * radius)):
            places.append(at)
            if len(places) % 3:
                yield sparkle(*at, radius, colors)
            else:
                yield Shape(curves.circle(*at, radius / 2), mix(colors.ground, colors.trim, 0.55))
        if len(places) == _MOST_SPARKLES:
            return


def shadow(colors: Colors) -> str:
    """Solid, since some shops take no transparency."""
    return mix(colors.ground, BLACK, 0.14 if ink_on(colors.ground) != WHITE else 0.3)


def spot(face: Face, x: float, y: float, radius: float, angle: float, colors: Colors) -> list[Item]:
    """A symbol on a disc of the cards' colour."""
    rim = 0.06 * radius
    return [
        Shape(curves.circle(x, y, radius - rim / 2), colors.card, colors.trim, rim),
        face.stamp(x, y, 1.66 * radius, angle),
    ]
