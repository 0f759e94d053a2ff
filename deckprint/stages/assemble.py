"""From a plan to a deck: reading the symbols, checking them, and packing the cards."""

from dataclasses import replace

from deckprint.config.model import Config
from deckprint.designs.verify import Verification, verify_design
from deckprint.errors import VerificationError
from deckprint.model import Card, Deck, Symbol
from deckprint.packing.layout import lay_out
from deckprint.packing.options import Options
from deckprint.reporting import Reporter
from deckprint.stages.nesting import card_symbols, printed_sizes
from deckprint.stages.plan import Plan
from deckprint.stages.press import Press
from deckprint.support.parallel import in_parallel
from deckprint.symbols import preflight
from deckprint.symbols.loading import load_symbols, pixels_needed
from deckprint.wording.phrases import listing


def read_symbols(plan: Plan, press: Press, reporter: Reporter) -> tuple[Symbol, ...]:
    config = press.config
    symbols = load_symbols(
        plan.sources, config.locator, pixels_needed(press.shape, config.print.dpi), reporter
    )
    preflight.refuse_twins(symbols)
    for finding in preflight.findings(symbols, config.card.background):
        reporter.warn(str(finding))
    return symbols


def layout_options(config: Config) -> Options:
    layout = config.layout
    settings = layout.style, layout.size_ratio, layout.rotation, layout.fill, layout.effort, layout.min_size
    return Options(*settings, config.seed, tuple(sorted(layout.reshuffle.items())))


def pack_deck(
    plan: Plan, symbols: tuple[Symbol, ...], press: Press, reporter: Reporter, first: int | None = None
) -> Deck:
    """With `first`, only that many cards are packed, exactly as they would be in the whole deck."""
    options, inner = layout_options(press.config), None
    for level, design in enumerate(plan.designs[:-1], 1):
        own = replace(options, seed=options.seed + level, min_size=0.0, reshuffle=())
        inner = Deck(
            press.config.name,
            design,
            press.room,
            symbols,
            lay_out(design, symbols, press.room, own, reporter),
            inner,
        )
        symbols = card_symbols(inner, press.style)
    design = plan.designs[-1]
    symbols = symbols[: design.symbol_count]
    deck = Deck(
        press.config.name,
        design,
        press.room,
        symbols,
        lay_out(design, symbols, press.room, options, reporter, first),
        inner,
    )
    for finding in preflight.size_findings(printed_sizes(deck)):
        reporter.warn(str(finding))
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
    if found := [fault for card in checked for fault in card]:
        raise VerificationError(f"the layout is faulty, so nothing was written: {listing(found)}")
    return verification
