"""`deckprint lock`: writing a deck beside its config, so that every build keeps it."""

import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from deckprint.build import check_deck
from deckprint.config.model import Config
from deckprint.deckfile.looks import card_looks, chosen, fingerprint, front_look
from deckprint.deckfile.reader import StoredDeck, read_deck
from deckprint.deckfile.whereabouts import last_build
from deckprint.deckfile.writer import lock_json
from deckprint.errors import DeckprintError, InputError, problem
from deckprint.model import Design
from deckprint.outputs.destination import output_folder
from deckprint.outputs.earlier import RECORD, find_record, record_in
from deckprint.outputs.recovery import recover
from deckprint.reporting import Reporter
from deckprint.stages.auditing import require_rule
from deckprint.stages.locking.adopting import adopted
from deckprint.stages.locking.lock import lock_path, read_lock
from deckprint.stages.reading import face_loader
from deckprint.stages.restoring import pattern_from_files
from deckprint.support.saving import save_over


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
    name, reporter = _path(config).name, reporter or Reporter()
    record = find_record(deck, reporter, output_folder(config)) if deck else _last_record(config, reporter)
    if not record:
        reporter.note_of(problem("lock-before-a-build"))
        return lock_as_it_is(config, reporter)
    require_rule(stored := read_deck(record))
    with config.origin.locating():
        stored = adopted(replace(stored, base=config.locator.base), str(record), name, config, reporter)
    if not stored.fingerprint:
        has_pattern = chosen(stored.settings, "back", "pattern")
        stored = replace(
            stored,
            fingerprint=fingerprint(stored, config.locator, as_before=True),
            pattern=pattern_from_files(stored, face_loader(config)) if has_pattern else (),
        )
    return _saved(stored, config)


def lock_as_it_is(config: Config, reporter: Reporter | None = None) -> Locked:
    """The deck that a build would make now, which is the one that the studio shows."""
    return _saved(check_deck(config, reporter=reporter).record, config)


def _last_record(config: Config, reporter: Reporter) -> Path | None:
    """Even if it went to another folder, or another config's deck has taken its place."""
    folder, code = last_build(Path(config.origin.file)) or (output_folder(config), "")
    recover(folder, reporter)
    if code and (record := record_in(folder, code)):
        return record
    return next(filter(os.path.lexists, (folder / RECORD, output_folder(config) / RECORD)), None)


def _path(config: Config) -> Path:
    if not (path := lock_path(config)):
        raise InputError("lock-needs-a-file")
    return path


def _saved(deck: StoredDeck, config: Config) -> Locked:
    path, changed = _path(config), _newly_approved(deck, config)
    try:
        save_over(path, lock_json(deck))
    except OSError as error:
        raise InputError("lock-not-saved", path=path, reason=error.strerror) from None
    return Locked(path, deck.fingerprint, deck.levels[0].design, changed)


def _newly_approved(deck: StoredDeck, config: Config) -> tuple[int, ...]:
    def looks(stored: StoredDeck) -> list[object]:
        outer, *inner = (list(card_looks(level, config.locator)) for level in stored.levels)
        return [(card, inner, front_look(stored.settings, stored.image_hash)) for card in outer]

    with suppress(DeckprintError):  # a damaged lock is simply replaced
        if lock := read_lock(config):
            pairs = zip(looks(deck), looks(lock.deck), strict=False)
            return tuple(number for number, (now, then) in enumerate(pairs, 1) if now != then)
    return ()
