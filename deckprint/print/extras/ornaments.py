"""Rays, frames, spots, the ribbon and the cut line: what makes the parts of a gift look like one set."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import shapely

from deckprint.drawing import curves
from deckprint.drawing.colours import BLACK, INK, WHITE, contrast, ink_on, mix, readable_on, soft_ink_on
from deckprint.drawing.fonts import Font
from deckprint.drawing.geometry import CardShape
from deckprint.drawing.lettering import EM, caption, title_in
from deckprint.drawing.shapes import (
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
from deckprint.messages.languages import Language
from deckprint.model import Face
from deckprint.system.chance import stream

_GOLD = "#f5b82e"
_RAYS = 18
_SPARKLE_TRIES, _MOST_SPARKLES = 300, 16

# Shares of the ribbon's whole width.
_RADIUS, _TAIL, _TEXT, _PADDING, _DROP = 2.6, 0.08, 0.75, 0.032, 0.035
_WORTH_ONE_LINE = 0.78  # of the type size that several lines would allow

HINT_COLOR = "#666666"
_LINE = 0.25
_LARGER = (("A4", 210, 297), ("A3", 297, 420), ("SRA3", 320, 450), ("A2", 420, 594))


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


def roomy_paper(needed: Point) -> str:
    """The smallest usual paper that is large enough, or else a size."""
    fitting = (name for name, short, long in _LARGER if min(needed) <= short and max(needed) <= long)
    return next(fitting, f"{needed[0] + 1:.0f}x{needed[1] + 1:.0f}mm")


def cut_line(piece: shapely.Polygon, ground: str, language: Language, glue: Box | None = None) -> list[Item]:
    """Just outside the piece, so that none of it is left. `glue` is left bare, since glue holds better there."""
    line = piece.buffer(_LINE / 2, join_style="mitre").exterior
    color = BLACK if ink_on(ground) == BLACK else mix(ground, WHITE, 0.7)
    items: list[Item] = [Shape(curves.from_geometry(line), stroke=color, width=_LINE, role="type")]
    if glue:
        bare = shapely.box(*glue)
        tab = Box(*(piece & bare).bounds)
        items += [
            Shape(curves.rectangle(glue), WHITE),
            Shape(curves.from_geometry(line & bare), stroke=BLACK, width=_LINE, role="type"),
            caption(
                language.say("glue"), *tab.centre, 3.2, HINT_COLOR, most_width=0.7 * tab.height, angle=90
            ),
        ]
    return items
