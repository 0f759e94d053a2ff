"""Painting one side of a card, centred on the origin, with the marks between its symbols and the cut."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from string import ascii_uppercase

import shapely
from shapely import affinity

from deckprint.config.values import MOST_SETS
from deckprint.drawing import curves
from deckprint.drawing.clipping import clipped
from deckprint.drawing.colours import ink_on, mix
from deckprint.drawing.geometry import CardShape
from deckprint.drawing.lettering import caption, numbered_caption
from deckprint.drawing.shapes import Box, Curve, Drawing, Group, Item, Page, Shape, Stamp, bounds, place
from deckprint.layout.settings import MARK_ROOM
from deckprint.model import Card, CardStyle, Deck

_DEPTH, _PAST_BORDER = 1.9, 1.2  # of a mark's middle
_NUMBER_SIZE, _LETTER_SIZE = 1.8, 2.6  # to the em
_DOT, _DOT_PITCH = 0.33, 2.2
_FIGURE_RADIUS, _FIGURE_PITCH = 0.95, 2.7
_CLEAR_OF_DOTS = 6.0  # around the middle of a number or a set's mark
_PLATE = 0.45  # how far the plain ground around a mark reaches, on a card with an image


@dataclass(frozen=True)
class Side:
    name: str
    ground: str  # the colour at the cut, and in the bleed
    items: tuple[Item, ...]
    overflowing: int = 0  # so many of the first items run past the cut, and need clipping
    above_image: int = 0  # the first item that lies on the card's image, if there is one

    def within(self, edge: Curve, x: float = 0, y: float = 0, angle: float = 0) -> Group:
        items = self.items
        if self.overflowing:
            items = clipped(items[: self.overflowing], edge), *items[self.overflowing :]
        return Group((Shape(edge, self.ground), *items), place(x, y, 1, angle), name=self.name)

    def bleed_only(self) -> "Side":
        return Side("", self.ground, self.items[: self.overflowing], self.overflowing)


def blank_side(name: str, shape: CardShape, style: CardStyle, items: tuple[Item, ...]) -> Side:
    """The deck's background and border around any content."""
    inner = (Shape(shape.path(-style.border_width), style.background),) if style.border else ()
    return Side(name, style.edge_color, (*inner, *items))


def front(deck: Deck, card: Card, style: CardStyle) -> Side:
    shape, is_dotted = deck.room.shape, deck.design.is_in_second_pile(card.number)
    items = list(edge_plates(card.number, is_dotted, shape, style))
    items += (deck.face(placement).stamp(*placement[3:]) for placement in card.placements)
    items += edge_marks(card.number, is_dotted, shape, style)
    if style.image:
        items.insert(
            0, clipped((style.image,), shape.path(-style.border_width)) if style.border else style.image
        )
    side = blank_side(f"Card {card.number}", shape, style, tuple(items))
    if not style.image:
        return side
    return replace(side, above_image=2) if style.border else replace(side, overflowing=1, above_image=1)


def in_set(side: Side, number: int, shape: CardShape, style: CardStyle) -> Side:
    """A deck that is printed once needs no mark."""
    if style.sets == 1:
        return side
    below, above = side.items[: side.above_image], side.items[side.above_image :]
    plates = set_plates(number, shape, style) if below else ()
    return replace(side, items=(*below, *plates, *above, set_mark(number, shape, style)))


def bleed_page(side: Side, shape: CardShape, size: tuple[float, float], cut_line: bool = False) -> Page:
    """The side on a page of its own, with colour right to the page's edge."""
    x, y = size[0] / 2, size[1] / 2
    items = [side.within(curves.rectangle(Box.centred(0, 0, *size).grown(0.5)), x, y)]
    if cut_line:
        items.append(Group((cut_shape(shape),), place(x, y)))
    return Page(*size, tuple(items), Box.centred(x, y, shape.width, shape.height))


def trimmed_page(side: Side, shape: CardShape) -> Page:
    return Page(shape.width, shape.height, (side.within(shape.path(), shape.width / 2, shape.height / 2),))


def cut_shape(shape: CardShape) -> Shape:
    return Shape(shape.path(), stroke="#ff0000", width=0.1, role="cut")


def set_name(number: int) -> str:
    """A to Z, then AA, AB and so on. `number` counts from 0."""
    lap, letter = divmod(number, len(ascii_uppercase))
    return (ascii_uppercase[lap - 1] if lap else "") + ascii_uppercase[letter]


def card_number(number: int, shape: CardShape, style: CardStyle) -> Group:
    ground, depth = _ground(style)
    color = ink_on(ground) if style.is_black else mix(ink_on(ground), ground, 0.4)
    return numbered_caption(str(number), 0, shape.height / 2 - depth, _NUMBER_SIZE, color)


@lru_cache(maxsize=MOST_SETS)
def set_mark(number: int, shape: CardShape, style: CardStyle) -> Stamp:
    """The set's letter, between two figures for those who cannot read yet."""
    ground, depth = _ground(style)
    ink, name = ink_on(ground), set_name(number)
    reach = _FIGURE_PITCH + (len(name) - 1) * _LETTER_SIZE / 3
    # On a round card, the figures follow the edge.
    drop = reach**2 / (shape.width - 2 * depth) if shape.name == "circle" else 0
    figures = (affinity.translate(_figure(number), way * reach, drop) for way in (-1, 1))
    path: Curve = tuple(segment for figure in figures for segment in curves.from_geometry(figure))
    items = Shape(path, ink, even_odd=True, role="type"), caption(name, 0, 0, _LETTER_SIZE, ink, weight=900)
    x, y, angle = _set_place(shape, depth)
    return Stamp(Drawing.of(items), place(x, y, 1, angle), f"Set {name}")


@lru_cache(maxsize=MOST_SETS)
def pile_dots(shape: CardShape, style: CardStyle) -> Shape:
    """All around, so that the second pile's cards show even in a fan."""
    return Shape(_dots(shape, style, _DOT), ink_on(_ground(style)[0]), role="type")


def _dots(shape: CardShape, style: CardStyle, radius: float) -> Curve:
    _, depth = _ground(style)
    edge = shape.polygon(-depth).exterior
    count = round(edge.length / _DOT_PITCH)
    places = shapely.line_interpolate_point(edge, [at / count for at in range(count)], normalized=True)
    taken = [(0.0, shape.height / 2 - depth)] if style.numbers else []
    taken += [_set_place(shape, depth)[:2]] if style.sets > 1 else []
    free = (
        at
        for at in shapely.get_coordinates(places).tolist()
        if all(math.dist(at, other) > _CLEAR_OF_DOTS for other in taken)
    )
    return tuple(part for x, y in free for part in curves.circle(x, y, radius))


def edge_marks(number: int, is_dotted: bool, shape: CardShape, style: CardStyle) -> Iterator[Item]:
    if is_dotted:
        yield _dots_stamp(shape, style)
    if style.numbers:
        yield card_number(number, shape, style)


def edge_plates(number: int, is_dotted: bool, shape: CardShape, style: CardStyle) -> Iterator[Item]:
    """Plain ground for `edge_marks`, which the card's image would hide."""
    if is_dotted and _lies_on_the_image(style):
        yield _dot_plates(shape, style)
    if style.numbers and _lies_on_the_image(style):
        yield _plate(shapely.box(*bounds([card_number(number, shape, style)])), shape, style)


def set_plates(number: int, shape: CardShape, style: CardStyle) -> Iterator[Item]:
    """Likewise for `set_mark`."""
    if _lies_on_the_image(style):
        mark = set_mark(number, shape, style)
        corners = [mark.matrix.apply(*corner) for corner in mark.art.box.corners]
        yield _plate(shapely.Polygon(corners), shape, style)


def _lies_on_the_image(style: CardStyle) -> bool:
    return bool(style.image) and not _has_wide_border(style)


def _plate(mark: shapely.Geometry, shape: CardShape, style: CardStyle) -> Shape:
    plate = mark.buffer(_PLATE, quad_segs=4) & shape.polygon(-style.border_width)
    return Shape(curves.from_geometry(plate), style.background)


@lru_cache(maxsize=MOST_SETS)
def _dot_plates(shape: CardShape, style: CardStyle) -> Stamp:
    return Stamp(Drawing.of([Shape(_dots(shape, style, _DOT + _PLATE), style.background)]))


def _has_wide_border(style: CardStyle) -> bool:
    """So wide that the marks lie on it."""
    return style.border_width >= MARK_ROOM - 0.2


@lru_cache(maxsize=MOST_SETS)
def _dots_stamp(shape: CardShape, style: CardStyle) -> Stamp:
    return Stamp(Drawing.of([pile_dots(shape, style)]))


def _ground(style: CardStyle) -> tuple[str, float]:
    """The colour on which marks lie, and how far from the edge."""
    ground = style.edge_color if _has_wide_border(style) else style.background
    return ground, _DEPTH if ground == style.edge_color else style.border_width + _PAST_BORDER


def _set_place(shape: CardShape, depth: float) -> tuple[float, float, float]:
    """The middle of the top side. A pentagon has a corner there, so it takes the side to the right."""
    if shape.name != "pentagon":
        return 0.0, depth - shape.height / 2, 0.0
    turn, reach = math.radians(36), shape.inradius - depth
    return reach * math.sin(turn), shape.middle[1] - reach * math.cos(turn), 36.0


def _figure(number: int) -> shapely.Geometry:
    def star(points: int, inner: float) -> shapely.Polygon:
        corners = ((math.pi * at / points, inner if at % 2 else 1.15) for at in range(2 * points))
        return shapely.Polygon([(reach * math.sin(turn), -reach * math.cos(turn)) for turn, reach in corners])

    disc, square = shapely.Point(0, 0).buffer(0.95), shapely.box(*Box.centred(0, 0, 1.7, 1.7))
    figures = (
        disc,
        shapely.Polygon([(0, -1), (1.1, 0.9), (-1.1, 0.9)]),
        square,
        star(5, 0.5),
        shapely.box(-1, -0.3, 1, 0.3) | shapely.box(-0.3, -1, 0.3, 1),
        disc - disc.buffer(-0.38),
        shapely.Polygon([(0, -1.1), (0.8, 0), (0, 1.1), (-0.8, 0)]),
        square - shapely.box(-1, -0.3, 1, 0.3),
    )
    return affinity.scale(figures[number % len(figures)], _FIGURE_RADIUS, _FIGURE_RADIUS, origin=(0, 0))
