"""A heading on a gently curved ribbon."""

import math
from dataclasses import dataclass, replace

import shapely

from deckprint.artwork.captions import title_in
from deckprint.artwork.fonts import Font
from deckprint.artwork.lettering import EM
from deckprint.extras.ornaments import Colors
from deckprint.graphics import curves
from deckprint.graphics.colors import BLACK, mix
from deckprint.graphics.drawing import (
    Box,
    Curve,
    Drawing,
    Group,
    Item,
    Matrix,
    Point,
    Shape,
    bounds,
    curve_points,
    place,
)

# Shares of the ribbon's whole width.
_RADIUS, _TAIL, _TEXT, _PADDING, _DROP = 2.6, 0.08, 0.75, 0.032, 0.035
_WORTH_ONE_LINE = 0.78  # of the type size that several lines would allow


@dataclass(frozen=True)
class Ribbon:
    """The origin is the middle of its lower edge."""

    items: tuple[Item, ...]
    outline: shapely.Polygon
    height: float  # in the middle
    type_size: float


def ribbon(text: str, width: float, most_text_height: float, colors: Colors, font: Font) -> Ribbon:
    """At most `width` wide, and shorter around a short text."""
    box = Box.centred(0, 0, _TEXT * width, most_text_height)
    words = title_in(text, box, colors.ribbon_ink, font, width / 6.2)
    one_line = title_in(text.replace(" ", "\xa0"), box, colors.ribbon_ink, font, width / 6.2)
    if one_line.matrix.scale > _WORTH_ONE_LINE * words.matrix.scale:
        words = one_line
    assert isinstance(words.art, Drawing)
    ink, radius = bounds([Group(words.art.items, words.matrix)]), _RADIUS * width
    height = max(ink.height + 2 * _PADDING * width, 0.14 * width)
    tail, drop = _TAIL * width, _DROP * width
    half = min(width / 2 - tail, max(ink.width / 2 + tail, 0.37 * width))

    def bent(corners: list[Point]) -> shapely.Polygon:
        points = shapely.Polygon(corners).segmentize(width / 60).exterior.coords
        return shapely.Polygon([_bend(x, y, radius) for x, y in points])

    top, end, tuck = drop - min(height, 0.16 * width), half + tail, half - 0.7 * tail
    parts = []
    for way in (-1, 1):
        fork = [(tuck, top), (end, top), (end - 0.55 * tail, (top + drop) / 2), (end, drop), (tuck, drop)]
        crease = [(tuck, -0.1), (half, -0.1), (tuck, drop)]
        for corners, shade in ((fork, 0.16), (crease, 0.45)):
            parts.append((bent([(way * x, y) for x, y in corners]), mix(colors.trim, BLACK, shade)))
    parts.append((bent(Box(-half, -height, half, 0).corners), colors.trim))
    lifted = place(0, -height / 2).after(words.matrix)
    letters = (_bent_item(item, lifted, radius) for item in words.art.items)
    return Ribbon(
        (*(Shape(curves.from_geometry(part), color) for part, color in parts), *letters),
        shapely.union_all([part for part, _ in parts]),
        height,
        words.matrix.scale * EM,
    )


def _bend(x: float, y: float, radius: float) -> Point:
    return (radius + y) * math.sin(x / radius), (radius + y) * math.cos(x / radius) - radius


def _bent_item(item: Item, matrix: Matrix, radius: float) -> Item:
    """Letters are bent, and an emoji is turned."""
    if isinstance(item, Shape):
        path: Curve = tuple(
            (verb, tuple(value for x, y in curve_points(((verb, xy),)) for value in _bend(x, y, radius)))
            for verb, xy in curves.transformed(item.path, matrix)
        )
        return replace(item, path=path)
    x, y = matrix.apply(*bounds([item]).centre)
    turn = place(*_bend(x, y, radius), 1, -math.degrees(x / radius), (x, y))
    return Group((item,), turn.after(matrix))
