"""Packing a plan's symbols onto cards, and proving the result."""

from collections.abc import Iterable
from dataclasses import replace

from deckprint.config.model import Config
from deckprint.designs.verify import Verification, verify_design
from deckprint.errors import VerificationError
from deckprint.model import Card, Deck, Symbol
from deckprint.packing.layout import lay_out
from deckprint.packing.options import Options
from deckprint.reporting import Reporter
from deckprint.stages.card_settings import CardSettings
from deckprint.stages.nesting import card_symbols, printed_sizes
from deckprint.stages.plan import Plan
from deckprint.support.parallel import in_parallel
from deckprint.symbols import preflight
from deckprint.wording.phrases import listing


def layout_options(config: Config) -> Options:
    layout = config.layout
    return Options(
        style=layout.style,
        size_ratio=layout.size_ratio,
        rotation=layout.rotation,
        fill=layout.fill,
        effort=layout.effort,
        min_size=layout.min_size,
        seed=config.seed,
        reshuffle=tuple(sorted(layout.reshuffle.items())),
    )


def pack_deck(
    name: str,
    plan: Plan,
    symbols: tuple[Symbol, ...],
    card: CardSettings,
    options: Options,
    reporter: Reporter,
    first: int | None = None,
) -> Deck:
    """With `first`, only that many cards are packed, exactly as they would be in the whole deck."""
    inner = None
    for level, design in enumerate(plan.designs[:-1], 1):
        own = replace(options, seed=options.seed + level, min_size=0.0, reshuffle=())
        inner = Deck(
            name, design, card.room, symbols, lay_out(design, symbols, card.room, own, reporter), inner
        )
        symbols = card_symbols(inner, card.style)
    design = plan.designs[-1]
    symbols = symbols[: design.symbol_count]
    cards = lay_out(design, symbols, card.room, options, reporter, first)
    deck = Deck(name, design, card.room, symbols, cards, inner)
    for finding in preflight.size_findings(printed_sizes(deck)):
        reporter.warn_of(finding)
    return deck


def verify_deck(deck: Deck, reporter: Reporter) -> Verification:
    """Proves the rule from the symbols that are really placed, and every gap and margin from their outlines."""
    if deck.inner:
        verify_deck(deck.inner, reporter)
    placed = tuple(tuple(placement.symbol for placement in card.placements) for card in deck.cards)
    verification = verify_design(replace(deck.design, cards=placed))
    verification.require()

    def faults(card: Card) -> list[str]:
        faces = [deck.face(placement) for placement in card.placements]
        found = deck.room.faults([face.outline for face in faces], card.poses)
        return found.described(card.number, [face.source.name for face in faces])

    checked = reporter.track("Checking cards", in_parallel(faults, deck.cards), len(deck.cards))
    refuse_faults(fault for card in checked for fault in card)
    return verification


def refuse_faults(faults: Iterable[str]) -> None:
    if found := list(faults):
        raise VerificationError(f"the layout is faulty, so nothing was written: {listing(found)}")
