"""The back, which is the same on every card."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise

import numpy as np
import shapely

from deckprint.drawing import curves
from deckprint.drawing.captions import title_in
from deckprint.drawing.colours import ink_on, mix
from deckprint.drawing.fonts import Font
from deckprint.drawing.geometry import CardShape
from deckprint.drawing.lettering import USUAL_FONT
from deckprint.drawing.shapes import Art, Box, Drawing, Item, Matrix, Point, Shape, Stamp, place
from deckprint.model import PATTERN_SIZE, PATTERN_SPOT
from deckprint.print.cards import Side
from deckprint.system.chance import stream

_PITCH = 0.385  # of the pattern's spots, as a share of the radius that is left inside the margin


@dataclass(frozen=True)
class BackStyle:
    color: str
    picture: Art | None = None
    text: str = ""
    text_color: str | None = None
    pattern: bool = False
    font: Font = USUAL_FONT
    focus: Point = (0.5, 0.5)
    zoom: float = 1.0
    text_position: float | None = None  # a share of the card's height; None is the middle

    @property
    def ink(self) -> str:
        return self.text_color or ink_on(self.color)


def back_side(
    style: BackStyle, shape: CardShape, bleed: float, margin: float, symbols: Sequence[Stamp], card_color: str
) -> Side:
    """Only a picture reaches the cut: anything else there would show a printer's drift."""
    items: list[Item] = []
    if style.picture:
        items.append(
            Stamp(style.picture, picture_matrix(style.picture.box, shape, bleed, style.focus, style.zoom))
        )
    if style.pattern:
        items += _pattern(shape, _margin(shape, margin), symbols, card_color, bool(style.text))
    items += text_items(style, shape, margin)
    # One Drawing, so that a file holds the back once.
    stamps = (Stamp(replace(Drawing.of(items), has_grounds=True)),) if items else ()
    return Side("Back", style.color, stamps, overflowing=int(bool(style.picture)))


def picture_matrix(box: Box, shape: CardShape, bleed: float, focus: Point, zoom: float) -> Matrix:
    """The focus goes as near the middle as it can, while the picture covers the card or else lies within it."""
    area = shape.box.grown(bleed + 0.6)
    scale = zoom * max(area.width / box.width, area.height / box.height)
    anchor = []
    for middle, length, share, room in zip(
        box.centre, (box.width, box.height), focus, (area.width, area.height), strict=True
    ):
        play = abs(length - room / scale) / 2
        anchor.append(middle + min(max((share - 0.5) * length, -play), play))
    return place(0, 0, scale, 0, (anchor[0], anchor[1]))


def text_items(style: BackStyle, shape: CardShape, margin: float) -> list[Item]:
    if not style.text:
        return []
    is_plated = style.pattern and (style.text_position is None or not style.picture)
    return (_plate if is_plated else _title)(style, shape, _margin(shape, margin))


def _margin(shape: CardShape, margin: float) -> float:
    return min(max(margin, 0.09 * shape.inradius), 0.5 * shape.inradius)


def _title(style: BackStyle, shape: CardShape, margin: float) -> list[Item]:
    (x, y), radius = shape.middle, shape.inradius - margin
    box = (
        Box.centred(x, y, 1.45 * radius, 0.5 * radius)
        if style.picture
        else Box.centred(x, y, 1.6 * radius, 1.1 * radius)
    )
    if style.text_position is not None and style.text_position != 0.5:
        box = _band(
            shape, margin + radius / 11, shape.box.top + style.text_position * shape.height, 0.3 * radius
        )
        x, y = box.centre
    if not style.picture:
        return [title_in(style.text, box, style.ink, style.font, 0.62 * radius)]
    title = title_in(style.text, box, style.ink, style.font, radius / 4)
    width, height = (side * title.matrix.scale for side in (title.art.box.width, title.art.box.height))
    label = Box.centred(x, y, width, height).grown(radius / 11)
    return [Shape(curves.rectangle(label, radius / 10), style.color), title]


def _band(shape: CardShape, inset: float, y: float, height: float) -> Box:
    """The widest box of that height about `y`, which moves inwards until the box is wide enough for words."""
    room = shape.polygon(-inset)
    for level in np.linspace(y, shape.middle[1], 40).tolist():
        edges = (
            shapely.LineString([(-shape.width, at), (shape.width, at)])
            for at in (level - height / 2, level + height / 2)
        )
        if (width := min((edge & room).length for edge in edges)) > shape.inradius:
            break
    return Box.centred(0, level, width, height)


def _plate(style: BackStyle, shape: CardShape, margin: float) -> list[Item]:
    """The words on a small copy of the card, inside the pattern's first ring."""
    (x, y), radius = shape.middle, shape.inradius - margin
    inner = radius * (1 - 2.45 * PATTERN_SPOT)
    inset = shape.inradius - inner
    edge = replace(shape, corner_radius=max(shape.corner_radius, inset + inner / 4)).path(-inset)
    in_disc = Box.centred(x, y, 1.52 * inner, inner)
    box = shape.box.grown(-inset - 0.2 * inner) if shape.is_rectangular else in_disc
    return [
        Shape(edge, mix(style.color, "#000000", 0.22), style.ink, inner / 36),
        title_in(style.text, box, style.ink, style.font, inner / 1.55),
    ]


def _pattern(
    shape: CardShape, margin: float, symbols: Sequence[Stamp], card_color: str, hollow: bool
) -> Iterator[Item]:
    """Symbols on spots of the fronts' colour, so that any artwork shows on any ground."""
    radius, random = shape.inradius - margin, stream("back")
    spot, pitch = PATTERN_SPOT * radius, _PITCH * radius
    first = margin + spot
    insets = [first] if hollow else [first, (first + shape.inradius) / 2, shape.inradius]
    centres = [centre for inset in insets for centre in _ring(shape, inset, pitch)]
    places: list[list[Point]] = [[] for _ in symbols]

    def remoteness(symbol: int, centre: Point) -> tuple[float, int]:
        """A symbol that must be shown again keeps away from itself."""
        return min([2 * pitch, *(math.dist(centre, at) for at in places[symbol])]), -len(places[symbol])

    for centre in centres:
        chosen = max(range(len(symbols)), key=partial(remoteness, centre=centre))
        places[chosen].append(centre)
        yield Shape(curves.circle(*centre, spot), card_color)
        art, matrix, _ = symbols[chosen]
        yield Stamp(art, place(*centre, PATTERN_SIZE * spot, random.uniform(-25, 25)).after(matrix))


def _ring(shape: CardShape, inset: float, pitch: float) -> list[Point]:
    """Points at least `pitch` apart on the card's edge, moved in by `inset`; one in each sharp corner."""
    corners, reach = shape.core(-inset)
    if reach > pitch / 8:
        edge = shape.polygon(-inset).exterior
        top = edge.project(shapely.Point(0, -shape.height))
        count = max(1, 2 * int(edge.length / pitch / 2.06))
        along = [(top + edge.length * at / count) % edge.length for at in range(count)]
        return [(point.x, point.y) for point in shapely.line_interpolate_point(edge, along)]
    points: list[Point] = []
    for (x0, y0), (x1, y1) in pairwise([*corners, corners[0]]):
        steps = max(1, int(math.hypot(x1 - x0, y1 - y0) / pitch))
        for at in range(steps):
            point = x0 + (x1 - x0) * at / steps, y0 + (y1 - y0) * at / steps
            # At the very middle, a ring closes up into a line or a point.
            if all(math.dist(point, other) > 0.9 * pitch for other in points):
                points.append(point)
    return points
