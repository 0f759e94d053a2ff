"""Painting one side of a card, centred on the origin."""

from dataclasses import dataclass, replace

from deckprint.artwork.clipping import clipped
from deckprint.graphics import curves
from deckprint.graphics.drawing import Box, Curve, Group, Item, Page, Shape, place
from deckprint.graphics.geometry import CardShape
from deckprint.model import Card, CardStyle, Deck
from deckprint.sheets.edge_marks import edge_marks, edge_plates, set_mark, set_plates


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
