"""Cards as the symbols of other cards."""

from deckprint.drawing.colours import BLACK, PALETTE
from deckprint.drawing.shapes import Drawing, Shape
from deckprint.drawing.tracing import traced
from deckprint.model import CardStyle, Deck, Face, Source, Symbol
from deckprint.print.cards import front
from deckprint.system.cache import digest

_RIM = 0.03  # of the card's width


def card_symbols(deck: Deck, style: CardStyle) -> tuple[Symbol, ...]:
    """Each is a Drawing that stamps the symbols below it, so a file grows by one layer for each level."""
    shape, colors = deck.room.shape, [BLACK] if style.is_black else list(PALETTE.values())
    rim = _RIM * shape.width
    outline = traced(shape.polygon(1.02 * rim))
    plain = CardStyle(style.background, style.border, style.border_width)
    symbols = []
    for card in deck.cards:
        # A coloured rim marks where one small card ends, and helps to tell them apart.
        edge = Shape(shape.path(rim), colors[card.number % len(colors)])
        items = (edge, front(deck, card, plain).within(shape.path()))
        source = Source("card", str(card.number), f"card {card.number}")
        art = Drawing(digest(items), items, shape.box.grown(rim))
        symbols.append(Symbol((Face(source, art, *outline, digest(card)),)))
    return tuple(symbols)


def printed_sizes(deck: Deck) -> dict[Face, tuple[float, float]]:
    """The smallest and the largest size on paper of each of the innermost faces."""
    ranges = deck.size_ranges()
    while deck.inner:
        inner: dict[Face, tuple[float, float]] = {}
        for outer, (least, most) in ranges.items():
            for placement in deck.inner.cards[int(outer.source.value) - 1].placements:
                face, share = deck.inner.face(placement), placement.size / outer.span
                smallest, largest = inner.get(face, (least * share, most * share))
                inner[face] = min(smallest, least * share), max(largest, most * share)
        deck, ranges = deck.inner, inner
    return ranges
