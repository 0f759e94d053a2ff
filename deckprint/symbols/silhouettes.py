"""Simple figures that stay distinct however they are turned, each about 100 units across."""

import math
from collections.abc import Callable
from functools import cache

import shapely
from shapely import affinity


def _disc(x: float, y: float, radius: float) -> shapely.Polygon:
    return shapely.Point(x, y).buffer(radius, quad_segs=12)


def _around(count: int, *radii: float) -> list[tuple[float, float]]:
    corners = count * len(radii)
    turns = ((radii[at % len(radii)], math.tau * at / corners) for at in range(corners))
    return [(radius * math.sin(turn), -radius * math.cos(turn)) for radius, turn in turns]


def _polygon(*numbers: float) -> shapely.Polygon:
    return shapely.Polygon(zip(numbers[::2], numbers[1::2], strict=True))


def _petals(count: int, reach: float, radius: float) -> shapely.Polygon:
    return shapely.union_all([_disc(0, 0, reach), *(_disc(x, y, radius) for x, y in _around(count, reach))])


def _wrapped(*parts: shapely.Geometry) -> shapely.Polygon:
    return shapely.union_all(parts).convex_hull


_FIGURES: dict[str, Callable[[], shapely.Polygon]] = {
    "circle": lambda: _disc(0, 0, 45),
    "star": lambda: shapely.Polygon(_around(5, 54, 26)),
    "square": lambda: shapely.box(-37, -37, 37, 37),
    "heart": lambda: shapely.union_all([_wrapped(_disc(x, -18, 26), _disc(0, 42, 2)) for x in (-22, 22)]),
    "triangle": lambda: shapely.Polygon(_around(3, 58)),
    "moon": lambda: _disc(0, 0, 49) - _disc(30, 0, 37),
    "cross": lambda: shapely.box(-47, -18, 47, 18) | shapely.box(-18, -47, 18, 47),
    "flower": lambda: _petals(6, 32, 17),
    "arrow": lambda: _polygon(-48, -17, 4, -17, 4, -42, 52, 0, 4, 42, 4, 17, -48, 17),
    "drop": lambda: _wrapped(_disc(0, 16, 33), _disc(0, -52, 1)),
    "sun": lambda: shapely.Polygon(_around(12, 53, 36)),
    "fish": lambda: affinity.scale(_disc(10, 0, 28), 1.45, 1) | _polygon(-15, 0, -52, -29, -44, 0, -52, 29),
    "hexagon": lambda: shapely.Polygon(_around(6, 49)),
    "lightning": lambda: _polygon(-8, -52, 30, -52, 14, -16, 38, -16, -18, 56, -8, 14, -34, 14),
    "clover": lambda: _petals(3, 26, 24),
    "house": lambda: _polygon(0, -48, 50, -2, 34, -2, 34, 42, -34, 42, -34, -2, -50, -2),
    "bone": lambda: shapely.union_all(
        [shapely.box(-36, -16, 36, 16), *(_disc(x, y, 16) for x in (-37, 37) for y in (-14, 14))]
    ),
    "crown": lambda: _polygon(-48, -34, -22, -8, 0, -42, 22, -8, 48, -34, 38, 34, -38, 34),
    "dome": lambda: _disc(0, 24, 51) & shapely.box(-60, -60, 60, 24),
    "bow": lambda: _polygon(-47, -36, 0, -15, 47, -36, 47, 36, 0, 15, -47, 36),
}
NAMES = tuple(_FIGURES)


@cache
def silhouette(name: str) -> shapely.Polygon:
    softened = _FIGURES[name]().buffer(-2.5).buffer(2.5, quad_segs=4).simplify(0.08)
    return shapely.transform(softened, lambda points: points.round(2))
