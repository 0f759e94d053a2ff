"""Packing a plan's symbols onto cards, and proving the result."""

from dataclasses import replace

from deckprint.config.root import Config
from deckprint.deck.changes import adjusted
from deckprint.deck.lock import require_room_kept, shop_behind
from deckprint.deck.moves import with_moves
from deckprint.deck.nesting import card_symbols, printed_sizes
from deckprint.deck.plan import Plan
from deckprint.deck.reading import refuse_faults
from deckprint.deck.refitting import kept_level
from deckprint.designs.verify import Verification, verify_design
from deckprint.layout.cards import lay_out
from deckprint.layout.settings import CardSettings, layout_options
from deckprint.messages.reporting import Reporter
from deckprint.model import Card, Deck, Symbol
from deckprint.symbols import preflight
from deckprint.system.threads import in_parallel


def pack_deck(
    config: Config,
    plan: Plan,
    symbols: tuple[Symbol, ...],
    card: CardSettings,
    reporter: Reporter,
    first: int | None = None,
) -> Deck:
    """With `first`, only that many cards are packed, exactly as they would be in the whole deck."""
    options, lock, inner = layout_options(config), plan.lock, None
    for level, design in enumerate(plan.designs, 1):
        is_outermost = level == len(plan.designs)
        room, count = (card.room, first) if is_outermost else (replace(card.room, keep_clear=b""), None)
        symbols = symbols[: design.symbol_count]
        if lock:
            require_room_kept(lock, lock.levels[level - 1], room, card, shop_behind(config, "card.margin"))
            symbols, cards = kept_level(
                lock.levels[level - 1], symbols, room, options.rotation, reporter, count
            )
        else:
            own = (
                options
                if is_outermost
                else replace(options, seed=options.seed + level, min_size=0.0, reshuffle=())
            )
            cards = lay_out(design, symbols, room, own, reporter, count)
        deck = inner = Deck(config.name, design, room, symbols, cards, inner)
        symbols = symbols if is_outermost else card_symbols(inner, card.style)
    moves = config.layout.moves
    deck = (
        adjusted(deck, lock, options, moves, reporter)
        if lock
        else with_moves(deck, moves, {}, [], options.min_size)
    )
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
