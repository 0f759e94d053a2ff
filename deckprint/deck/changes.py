"""What the config's layout asks of a locked deck, and which cards then differ from the lock's."""

from collections.abc import Iterator
from dataclasses import replace

from pydantic import ValidationError

from deckprint.config.sections import Layout
from deckprint.deck.fields import StoredFace
from deckprint.deck.fingerprint import back_details, back_look, face_look, front_look, pattern_looks
from deckprint.deck.lock import Lock
from deckprint.deck.moves import Moves, wishes_on, with_moves
from deckprint.deck.reading import StoredDeck, StoredLevel
from deckprint.deck.reprint import pattern_from_files
from deckprint.deck.settings import DeckSettings
from deckprint.drawing.svg_cleaning import is_same_picture
from deckprint.layout.cards import repacked
from deckprint.layout.lattice import rounded_down
from deckprint.layout.settings import LayoutOptions
from deckprint.messages.problems import InputError, Problem, Problems, problem
from deckprint.messages.reporting import Reporter
from deckprint.model import PATTERN_SYMBOLS, Deck, Face, PatternSymbol, Source
from deckprint.symbols.kinds.kind import FaceLoader
from deckprint.system.files import Locator

_EXTRAS_WITH_SYMBOLS = ("title", "legend", "rules", "box", "label", "bingo", "memory")


def adjusted(deck: Deck, lock: Lock, options: LayoutOptions, moves: Moves, reporter: Reporter) -> Deck:
    then, level = _locked_layout(lock), lock.levels[-1]
    now, cards = dict(options.reshuffle), list(deck.cards)
    again = {
        at
        for at in {*now, *then.reshuffle}
        if now.get(at, 0) != then.reshuffle.get(at, 0) and at <= len(cards)
    }
    for number in sorted(again):
        cards[number - 1] = repacked(
            cards[number - 1], deck.design, deck.symbols, deck.room, options, reporter
        )
    earlier = [[face.source for face in faces] for faces in level.symbols]
    done = {
        card.number: wishes_on(
            card.number, then.moves[card.number], {at.symbol: earlier[at.symbol] for at in card.placements}
        )
        for card in level.cards
        if card.number in then.moves and card.number not in again
    }
    deck = replace(deck, cards=tuple(cards))
    Problems(_unmet(deck, lock, options.min_size if options.min_size > then.min_size else 0)).raise_any()
    return with_moves(deck, moves, done, earlier, options.min_size)


def _locked_layout(lock: Lock) -> Layout:
    layout = lock.deck.settings.get("layout")
    known = {
        key: layout[key]
        for key in ("reshuffle", "moves", "min_size")
        if isinstance(layout, dict) and key in layout
    }
    try:
        return Layout.model_validate(known)
    except ValidationError:
        damage = problem("stored-field", field="settings.layout", reason=problem("stored-unreadable"))
        raise InputError("lock-damaged", name=lock.name, damage=damage) from None


def _unmet(deck: Deck, lock: Lock, min_size: float) -> Iterator[Problem]:
    placements = [(card, at) for card in deck.cards for at in card.placements]
    outranked = {
        at.symbol
        for card, at in placements
        if deck.symbols[at.symbol].leads
        and not all(deck.symbols[other.symbol].leads for other in card.placements if other.rank > at.rank)
    }
    for symbol in sorted(outranked):
        yield problem("lock-has-other-ranks", "symbols", lock=lock.name).about(
            deck.symbols[symbol].faces[0].source
        )
    if (
        min_size
        and (length := min(at.size * deck.face(at).outline.length for _, at in placements)) < min_size
    ):
        yield problem(
            "lock-has-smaller-symbols", "layout.min_size", lock=lock.name, length=rounded_down(length)
        )


def changed_cards(
    deck: Deck, record: StoredDeck, lock: Lock, settings: DeckSettings, reporter: Reporter
) -> tuple[int, ...]:
    """By their fronts. A new back gets a warning, since it would give the new cards away among the old."""
    if not _has_same_back(record, lock.deck):
        reporter.warn_of(problem("lock-has-other-back", "back"))
    has_same_image = is_same_picture(lock.deck.image_hash, record.image_hash)
    if not has_same_image or front_look(record.settings, None) != front_look(lock.deck.settings, None):
        return tuple(card.number for card in deck.cards)
    changed: set[int] = set()
    for level, locked in zip(deck.levels[::-1], lock.levels, strict=True):
        changed = _changed(level, locked, {number - 1 for number in changed}, settings.locator)
    if changed and (
        files := [f"{extra}.pdf" for extra in _EXTRAS_WITH_SYMBOLS if extra in settings.stored["extras"]]
    ):
        reporter.note_of(problem("extras-may-show-a-change", files=files))
    return tuple(sorted(changed))


def kept_pattern(
    record: StoredDeck, lock: Lock, loader: FaceLoader, reporter: Reporter
) -> tuple[PatternSymbol, ...]:
    """The locked back's, whatever has been replaced since. Empty if a new one will do, or must."""
    if not _has_same_back(record, lock.deck):
        return ()
    looks, pattern = pattern_looks(record.levels[-1]), lock.deck.pattern
    if not pattern:  # a lock from before release 0.3 has only the symbols' files
        pairs = zip(record.levels[-1].symbols[:PATTERN_SYMBOLS], lock.levels[0].symbols, strict=False)
        new = [now[0].source for now, then in pairs if not _has_look(now[0].source, now[0].hash, then[0])]
        if new and not (pattern := pattern_from_files(lock.deck, loader)):
            reporter.warn_of(problem("back-shows-a-change", "back", symbols=new))
    if pattern and looks != [symbol.look for symbol in pattern]:
        reporter.note_of(problem("back-kept"))
    return pattern


def _has_same_back(now: StoredDeck, then: StoredDeck) -> bool:
    looks = [(back_look(deck.settings, None), back_details(deck.settings)) for deck in (now, then)]
    return looks[0] == looks[1] and is_same_picture(then.back_hash, now.back_hash)


def _has_look(source: Source, content_hash: str, old: StoredFace) -> bool:
    return is_same_picture(old.hash, content_hash) and face_look(source, "") == face_look(old.source, "")


def _changed(deck: Deck, level: StoredLevel, changed_within: set[int], locator: Locator) -> set[int]:
    """`changed_within` are the symbols that are cards themselves, and have changed."""
    alike = {
        (symbol, new, old)
        for symbol, (own, stored) in enumerate(zip(deck.symbols, level.symbols, strict=True))
        for new, face in enumerate(own.faces)
        for old, locked in enumerate(stored)
        if symbol not in changed_within and (deck.inner or _looks_like(face, locked, locator))
    }
    return {
        card.number
        for card, locked in zip(deck.cards, level.cards, strict=False)
        if any(
            now[3:] != then[3:] or (now.symbol, now.face, then.face) not in alike
            for now, then in zip(card.placements, locked.placements, strict=True)
        )
    }


def _looks_like(face: Face, old: StoredFace, locator: Locator) -> bool:
    return (
        is_same_picture(old.hash, face.content_hash)
        and face_look(face.as_printed(), "") == face_look(face.as_printed(old.source), "")
        and (face.anchor, face.span) == (old.anchor, old.span)
        and face.framing == old.framing
        and not face.source.looks_otherwise_in(old.source.language, locator)
    )
