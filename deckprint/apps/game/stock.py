"""What the game needs for decks of a player's own photos: designs, layouts and fillers, all made and proved here."""

from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

import shapely

from deckprint.designs.kinds import Option
from deckprint.designs.settings import DesignSettings
from deckprint.designs.sizing import FEWEST_TO_FILL, best_choice
from deckprint.designs.verify import verify_design
from deckprint.drawing.geometry import CardShape, Room
from deckprint.drawing.masks import traced
from deckprint.drawing.shapes import Drawing
from deckprint.layout.cards import lay_out
from deckprint.layout.dealing import size_ranks
from deckprint.layout.settings import LayoutOptions
from deckprint.messages.languages import Language
from deckprint.messages.problems import VerificationError
from deckprint.messages.reporting import Reporter
from deckprint.model import Face, Symbol
from deckprint.symbols.fillers import in_order_beside_pictures
from deckprint.symbols.kinds.built_in import BuiltIn
from deckprint.symbols.kinds.figure import Figure
from deckprint.symbols.kinds.kind import FaceLoader
from deckprint.symbols.loading import load_symbols
from deckprint.system.files import Locator

MOST_PHOTOS = 183
ROOM = Room(CardShape("circle", 85, 85), 3, 2)
_LAYOUTS = 10
_OPTIONS = LayoutOptions(style="circles", size_ratio=2.0)
_PIXELS = 768


def stock(fillers: Sequence[dict[str, object]], reporter: Reporter) -> dict[str, object]:
    """A card lists its symbols, and a layout its circles (x, y, diameter), from the smallest rank up."""
    best = {count: best_choice(DesignSettings(), count) for count in range(FEWEST_TO_FILL, MOST_PHOTOS + 1)}
    chosen = [(count, option) for count, option in best.items() if option]
    lasts = (list(same)[-1] for _, same in groupby(chosen, lambda pair: pair[1].pictures))
    return {
        "diameter": ROOM.shape.width,
        "margin": ROOM.inset,
        "gap": ROOM.gap,
        "fewest": FEWEST_TO_FILL,
        "sizes": [{"most": most, **_size(option, reporter)} for most, option in lasts],
        "fillers": fillers,
    }


def _size(option: Option, reporter: Reporter) -> dict[str, object]:
    design = option.construct()
    verify_design(design).require()
    disc = Face(Figure.numbered(0), Drawing.of([]), *traced(shapely.Point(0, 0).buffer(50)), "")
    cards = lay_out(design, [Symbol((disc,))] * design.symbol_count, ROOM, _OPTIONS, reporter, _LAYOUTS)
    if any(ROOM.faults([disc.outline] * option.per_card, card.poses) for card in cards):
        raise VerificationError(f"a stock layout for {design.parameters} is faulty, so nothing was written")
    ranks = size_ranks(design.cards, _OPTIONS.seed)
    return {
        "symbols": design.symbol_count,
        "cards": [
            [symbol for _, symbol in sorted(zip(own, card, strict=True))]
            for own, card in zip(ranks, design.cards, strict=True)
        ],
        "layouts": [
            [[p.x, p.y, round(p.size * disc.outline.length, 2)] for p in card.placements] for card in cards
        ],
    }


def filler_faces(language: Language) -> list[Face]:
    sources = [(BuiltIn(name, name).translated(language),) for name in in_order_beside_pictures()]
    return [one.faces[0] for one in load_symbols(sources, FaceLoader(Locator(Path()), _PIXELS), Reporter())]
