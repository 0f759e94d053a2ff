"""`builtin: shapes`: as many symbols as a deck needs, told apart by figure, colour and motif."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Self

import shapely
from shapely import affinity

from deckprint.drawing import curves
from deckprint.drawing.colours import INK, PALETTE, WHITE
from deckprint.drawing.masks import Traced, traced
from deckprint.drawing.shapes import Box, Curve, Drawing, Shape
from deckprint.messages.languages import ENGLISH, Language
from deckprint.messages.problems import BadValueError
from deckprint.model import Face
from deckprint.symbols.kinds.kind import FaceLoader, Kind
from deckprint.system.cache import digest

_MOTIFS = ("circle", "star", "square", "heart", "triangle", "moon", "cross", "clover")
_COLOURS = tuple(PALETTE)
_EDGE = 3.5


@dataclass(frozen=True)
class Figure(Kind):
    """Its `value` is its number."""

    kind = "shape"
    is_geometric = True

    def __post_init__(self) -> None:
        if not (self.value.isdecimal() and self.serial < SHAPE_COUNT):
            raise BadValueError("stored-shape", value=self.value[:40], last=SHAPE_COUNT - 1)

    @classmethod
    def numbered(cls, number: int, language: Language = ENGLISH) -> Self:
        def coloured(figure: str, colour: str) -> str:
            return language.say(
                "{colour} {thing}",
                colour=language.name("colour", colour),
                thing=language.name("figure", figure),
            )

        figure, colour, motif, tint = _traits(number)
        name = coloured(figure, colour)
        if motif:
            name = language.say("{figure} with {motif}", figure=name, motif=coloured(motif, tint))
        return cls(str(number), name)

    @property
    def serial(self) -> int:
        return int(self.value)

    def draw(self, loader: FaceLoader) -> Face:
        figure, colour, motif, tint = traits = _traits(self.serial)
        items = (_body(figure, colour), *([_motif(figure, motif, tint, colour)] if motif else []))
        box = Box(*silhouette(figure).bounds).grown(_EDGE)
        return Face(self, Drawing(digest("shape", traits), items, box), *_traced(figure), digest(traits))


def _traits(number: int) -> tuple[str, str, str | None, str]:
    """Figure, colour, motif and the motif's colour. Small decks differ in the first two alone."""
    lap, plain = divmod(number, _PLAIN)
    row, figure = divmod(plain, len(FIGURE_NAMES))
    colour = _COLOURS[(figure + 5 * row) % len(_COLOURS)]
    decoration = (11 * lap + (29 * plain if row else 0)) % _DECORATIONS
    if not decoration:
        return FIGURE_NAMES[figure], colour, None, ""
    tint, motif = divmod(decoration - 1, len(_MOTIFS))
    return (
        FIGURE_NAMES[figure],
        colour,
        _MOTIFS[motif],
        "white" if _COLOURS[tint] == colour else _COLOURS[tint],
    )


@cache
def _body(figure: str, colour: str) -> Shape:
    return Shape(curves.from_geometry(silhouette(figure)), PALETTE[colour], INK, _EDGE)


@cache
def _motif(figure: str, motif: str, tint: str, ground: str) -> Shape:
    edge = WHITE if ground in ("black", "brown", "purple", "blue") and tint != "white" else INK
    return Shape(_motif_path(figure, motif), PALETTE.get(tint, WHITE), edge, 1.8)


@cache
def _motif_path(figure: str, motif: str) -> Curve:
    radius = shapely.maximum_inscribed_circle(silhouette(figure), 0.1)
    scale = min(radius.length - 2, 30) / 54
    moved = affinity.affine_transform(
        silhouette(motif).simplify(0.3), [scale, 0, 0, scale, *radius.coords[0]]
    )
    return curves.from_geometry(moved)


@cache
def _traced(figure: str) -> Traced:
    return traced(silhouette(figure).buffer(_EDGE / 2 + 0.05))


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
FIGURE_NAMES = tuple(_FIGURES)
_PLAIN = len(FIGURE_NAMES) * len(_COLOURS)
_DECORATIONS = 1 + len(_MOTIFS) * len(_COLOURS)  # a motif is white where it would match its figure
SHAPE_COUNT = _PLAIN * _DECORATIONS


@cache
def silhouette(name: str) -> shapely.Polygon:
    softened = _FIGURES[name]().buffer(-2.5).buffer(2.5, quad_segs=4).simplify(0.08)
    return shapely.transform(softened, lambda points: points.round(2))
