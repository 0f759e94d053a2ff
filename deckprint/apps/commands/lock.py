"""`deckprint lock`: writing a deck beside its config, so that every build keeps it."""

import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from deckprint.build import Pipeline
from deckprint.config.root import Config, Origin
from deckprint.deck.earlier import RECORD, find_record, last_build, record_in
from deckprint.deck.fields import left_over_mark
from deckprint.deck.fingerprint import card_looks, chosen, fingerprint, front_look
from deckprint.deck.lock import Lock, read_lock
from deckprint.deck.plan import Plan, plan_deck, supply_for
from deckprint.deck.reading import StoredDeck, read_deck, require_rule
from deckprint.deck.replacements import recognised
from deckprint.deck.reprint import pattern_from_files
from deckprint.deck.settings import DeckSettings, deck_settings
from deckprint.deck.writing import lock_json
from deckprint.messages.problems import DeckprintError, InputError, problem
from deckprint.messages.reporting import Reporter
from deckprint.model import Design, Source
from deckprint.symbols.casting import cast
from deckprint.symbols.kinds.kind import FaceLoader
from deckprint.system.folders import recover
from deckprint.system.saving import save_over


class Locked(NamedTuple):
    path: Path
    fingerprint: str
    design: Design
    changed: tuple[int, ...]  # the cards that differ from the lock before


def lock_deck(
    config: Config, reporter: Reporter | None = None, deck: str | os.PathLike[str] | None = None
) -> Locked:
    """The deck that was last built, or the one with that deck.json or fingerprint.

    With a lock already there, this approves what has changed.
    """
    with config.origin.locating():
        settings, reporter = deck_settings(config, Reporter()), reporter or Reporter()
    name = _path(settings).name
    record = find_record(deck, reporter, config.output_folder()) if deck else _last_record(config, reporter)
    if not record:
        reporter.note_of(problem("lock-before-a-build"))
        return lock_as_it_is(config, reporter)
    require_rule(stored := read_deck(record))
    with config.origin.locating():
        stored = replace(stored, base=config.locator.base)
        stored = _adopted(stored, str(record), name, settings, config.origin, reporter)
    if not stored.fingerprint:
        has_pattern = chosen(stored.settings, "back", "pattern")
        stored = replace(
            stored,
            fingerprint=fingerprint(stored, config.locator, as_before=True),
            pattern=pattern_from_files(stored, FaceLoader.of(settings.symbols)) if has_pattern else (),
        )
    return _saved(stored, settings)


def lock_as_it_is(config: Config, reporter: Reporter | None = None) -> Locked:
    """The deck that a build would make now, which is the one that the studio shows."""
    pipeline = Pipeline(config, config.output_folder(), reporter or Reporter())
    return _saved(pipeline.packed().record, pipeline.settings)


def _last_record(config: Config, reporter: Reporter) -> Path | None:
    """Even if it went to another folder, or another config's deck has taken its place."""
    folder, code = last_build(Path(config.origin.file)) or (config.output_folder(), "")
    recover(folder, reporter)
    if code and (record := record_in(folder, code)):
        return record
    return next(filter(os.path.lexists, (folder / RECORD, config.output_folder() / RECORD)), None)


def _path(settings: DeckSettings) -> Path:
    if not settings.lock_file:
        raise InputError("lock-needs-a-file")
    return settings.lock_file


def _saved(deck: StoredDeck, settings: DeckSettings) -> Locked:
    path, changed = _path(settings), _newly_approved(deck, settings)
    try:
        save_over(path, lock_json(deck))
    except OSError as error:
        raise InputError("lock-not-saved", path=path, reason=error.strerror) from None
    return Locked(path, deck.fingerprint, deck.levels[0].design, changed)


def _newly_approved(deck: StoredDeck, settings: DeckSettings) -> tuple[int, ...]:
    def looks(stored: StoredDeck) -> list[object]:
        outer, *inner = (list(card_looks(level, settings.locator)) for level in stored.levels)
        return [(card, inner, front_look(stored.settings, stored.image_hash)) for card in outer]

    with suppress(DeckprintError):  # a damaged lock is simply replaced
        if lock := read_lock(settings):
            pairs = zip(looks(deck), looks(lock.deck), strict=False)
            return tuple(number for number, (now, then) in enumerate(pairs, 1) if now != then)
    return ()


def _adopted(
    deck: StoredDeck, file: str, name: str, settings: DeckSettings, origin: Origin, reporter: Reporter
) -> StoredDeck:
    """Warns of whatever a build would refuse. `file` names the deck.json, and `name` the lock.

    A record from before release 0.3 lacks the turns at the colours, and what was left over.
    """
    lock, supply = Lock(name, deck), supply_for(settings, Reporter())
    known, count = recognised(lock, supply, settings.locator), len(lock.pictures) - len(lock.fillers)
    if 2 * len(known) < count and not settings.replacements:
        raise InputError("deck-of-another-config", name=file, known=len(known), count=count)
    if not deck.turns:
        # If some are gone, those that stand early enough in the list have come instead.
        early = range(count if len(known) < count else 0)
        deck = replace(deck, left_over=_marks(supply.spare([*known, *early])))
    try:
        plans = [
            plan_deck(settings, Reporter(), supply, Lock(name, replace(deck, turns=turns)))
            for turns in ([deck.turns] if deck.turns else _likely_turns(lock, settings))
        ]
    except InputError as error:
        for misfit in origin.error(error).problems:
            if misfit.code == "lock-damaged":
                raise InputError(
                    "deck-file-damaged", name=file, damage=misfit.facts["damage"], is_placed=False
                ) from None
            reporter.warn_of(misfit)
        return deck
    casting = max(plans, key=lambda plan: _same_colours(plan, lock)).casting
    return deck if deck.turns else replace(deck, turns=casting.turns, left_over=_marks(casting.spare))


def _marks(spare: list[Source]) -> frozenset[str]:
    return frozenset(left_over_mark(*source.identity) for source in spare)


def _likely_turns(lock: Lock, settings: DeckSettings) -> list[list[int] | None]:
    """Those of a lock that it was built under, of the list as it is now, and of the list as it was."""
    count, earlier = len(lock.pictures), []
    with suppress(DeckprintError):
        if (old := read_lock(settings)) and old.deck.turns and len(old.deck.turns) == count:
            earlier.append(old.deck.turns)
    return [*earlier, None, cast(lock.designs[0], None, count, settings.design.seed)]


def _same_colours(plan: Plan, lock: Lock) -> int:
    return sum(
        (face.color, face.tint) == (old.source.color, old.source.tint)
        for faces, stored in zip(plan.sources, lock.levels[0].symbols, strict=True)
        for face, old in zip(faces, stored, strict=False)
    )
