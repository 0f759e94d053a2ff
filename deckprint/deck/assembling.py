"""From a plan to a deck: reading its symbols, packing them onto cards, proving the result, and recording it."""

from dataclasses import replace
from typing import NamedTuple

from deckprint.deck.changes import adjusted, changed_cards, kept_pattern
from deckprint.deck.fingerprint import fingerprint
from deckprint.deck.lock import require_room_kept
from deckprint.deck.moves import with_moves
from deckprint.deck.plan import Plan
from deckprint.deck.reading import StoredDeck, refuse_faults
from deckprint.deck.refitting import kept_level
from deckprint.deck.replacements import keeping_framings
from deckprint.deck.reprint import new_pattern
from deckprint.deck.settings import DeckSettings
from deckprint.deck.writing import stored_deck
from deckprint.designs.verify import Verification, verify_design
from deckprint.layout.cards import lay_out
from deckprint.layout.settings import CardSettings
from deckprint.messages.reporting import Reporter
from deckprint.model import Card, Deck, Face, Symbol
from deckprint.symbols import preflight
from deckprint.symbols.kinds.kind import FaceLoader
from deckprint.symbols.kinds.small_card import card_symbols
from deckprint.symbols.loading import read_symbols
from deckprint.system.threads import in_parallel


class Recorded(NamedTuple):
    deck: Deck  # with its back's pattern
    record: StoredDeck
    changed: tuple[int, ...] | None  # the cards that differ from the lock, if there is one


def symbols_of(
    plan: Plan, settings: DeckSettings, loader: FaceLoader, reporter: Reporter
) -> tuple[Symbol, ...]:
    loader = keeping_framings(loader, plan.sources, plan.lock) if plan.lock else loader
    return read_symbols(plan.sources, loader, settings.symbols.ground, reporter)


def pack_deck(
    settings: DeckSettings,
    plan: Plan,
    symbols: tuple[Symbol, ...],
    card: CardSettings,
    reporter: Reporter,
    first: int | None = None,
) -> Deck:
    """With `first`, only that many cards are packed, exactly as they would be in the whole deck."""
    options, lock, inner = settings.layout, plan.lock, None
    for level, design in enumerate(plan.designs, 1):
        is_outermost = level == len(plan.designs)
        room, count = (card.room, first) if is_outermost else (replace(card.room, keep_clear=b""), None)
        symbols = symbols[: design.symbol_count]
        if lock:
            require_room_kept(lock, lock.levels[level - 1], room, card, settings.shop_behind("card.margin"))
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
        deck = inner = Deck(settings.name, design, room, symbols, cards, inner)
        symbols = symbols if is_outermost else card_symbols(inner, card.style)
    moves = settings.moves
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


def record_deck(
    deck: Deck, plan: Plan, settings: DeckSettings, loader: FaceLoader, reporter: Reporter
) -> Recorded:
    record, lock = stored_deck(deck, settings, plan.casting), plan.lock
    changed = changed_cards(deck, record, lock, settings, reporter) if lock else None
    if settings.has_pattern:
        # If all the cards are printed again, none has to match an old back.
        keeps_cards = len(changed or ()) < len(deck.cards)
        kept = kept_pattern(record, lock, loader, reporter) if lock and keeps_cards else ()
        pattern = kept or new_pattern(deck, settings.dpi)
        deck, record = replace(deck, pattern=pattern), replace(record, pattern=pattern)
    if len(deck.cards) == len(deck.design.cards):
        record = replace(record, fingerprint=fingerprint(record, settings.locator))
    return Recorded(deck, record, changed)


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
