"""A whole card as the symbol of another, with `design.depth`."""

from dataclasses import dataclass

from deckprint.drawing.colours import BLACK, PALETTE
from deckprint.drawing.masks import traced
from deckprint.drawing.shapes import Drawing, Group, Shape, place
from deckprint.model import CardStyle, Deck, Face, Symbol
from deckprint.symbols.kinds.kind import FaceLoader, Kind
from deckprint.system.cache import digest

_RIM = 0.03  # of the card's width


@dataclass(frozen=True)
class SmallCard(Kind):
    """Its `value` is its number."""

    kind = "card"
    needs_inner_deck = True

    def draw(self, loader: FaceLoader) -> Face:
        raise TypeError("a card is drawn from its deck, by `card_symbols`")


def card_symbols(deck: Deck, style: CardStyle) -> tuple[Symbol, ...]:
    """Each is a Drawing that stamps the symbols below it, so a file grows by one layer for each level."""
    shape, colors = deck.room.shape, [BLACK] if style.is_black else list(PALETTE.values())
    rim = _RIM * shape.width
    outline = traced(shape.polygon(1.02 * rim))
    ground = [Shape(shape.path(), style.edge_color)]
    ground += [Shape(shape.path(-style.border_width), style.background)] if style.border else []
    symbols = []
    for card in deck.cards:
        # A coloured rim marks where one small card ends, and helps to tell them apart.
        edge = Shape(shape.path(rim), colors[card.number % len(colors)])
        stamps = (deck.face(placement).stamp(*placement[3:]) for placement in card.placements)
        items = (edge, Group((*ground, *stamps), place(0, 0), name=f"Card {card.number}"))
        source = SmallCard(str(card.number), f"card {card.number}")
        art = Drawing(digest(items), items, shape.box.grown(rim))
        symbols.append(Symbol((Face(source, art, *outline, digest(card)),)))
    return tuple(symbols)
