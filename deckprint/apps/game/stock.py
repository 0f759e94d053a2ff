"""Designs and verified circle layouts for the decks that players make on their own device."""

import shapely

from deckprint.designs.planes import projective_plane
from deckprint.designs.verify import verify_design
from deckprint.drawing.geometry import CardShape, Room
from deckprint.drawing.shapes import Drawing
from deckprint.drawing.tracing import traced
from deckprint.layout.cards import lay_out
from deckprint.layout.dealing import size_ranks
from deckprint.layout.settings import LayoutOptions
from deckprint.messages.problems import VerificationError
from deckprint.messages.reporting import Reporter
from deckprint.model import Design, Face, Symbol
from deckprint.symbols.kinds.figure import Figure

ORDERS = (2, 3, 4, 5, 7, 8, 9, 11, 13)
ROOM = Room(CardShape("circle", 85, 85), 3, 2)
_LAYOUTS = 10
_OPTIONS = LayoutOptions(style="circles", size_ratio=2.0)


def stock(reporter: Reporter) -> dict[str, object]:
    """A card lists its symbols, and a layout its circles (x, y, diameter), from the smallest rank up."""
    sizes = [_size(order, reporter) for order in ORDERS]
    return {"diameter": ROOM.shape.width, "margin": ROOM.inset, "gap": ROOM.gap, "sizes": sizes}


def _size(order: int, reporter: Reporter) -> dict[str, object]:
    design = Design("plane", projective_plane(order))
    verify_design(design).require()
    disc = Face(Figure.numbered(0), Drawing.of([]), *traced(shapely.Point(0, 0).buffer(50)), "")
    cards = lay_out(design, [Symbol((disc,))] * design.symbol_count, ROOM, _OPTIONS, reporter, _LAYOUTS)
    if any(ROOM.faults([disc.outline] * (order + 1), card.poses) for card in cards):
        raise VerificationError(f"a stock layout for order {order} is faulty, so nothing was written")
    ranks = size_ranks(design.cards, _OPTIONS.seed)
    return {
        "order": order,
        "cards": [
            [symbol for _, symbol in sorted(zip(own, card, strict=True))]
            for own, card in zip(ranks, design.cards, strict=True)
        ],
        "layouts": [
            [[p.x, p.y, round(p.size * disc.outline.length, 2)] for p in card.placements] for card in cards
        ],
    }
