"""A lock from a deck.json. One from before release 0.3 lacks the turns at the colours, and what was left over."""

from contextlib import suppress
from dataclasses import replace

from deckprint.config.model import Config
from deckprint.deckfile.privacy import left_over_mark
from deckprint.deckfile.reader import StoredDeck
from deckprint.errors import DeckprintError, InputError
from deckprint.model import Source
from deckprint.reporting import Reporter
from deckprint.stages.locking.lock import Lock, read_lock
from deckprint.stages.locking.recognising import recognised
from deckprint.stages.plan import Plan, plan_deck
from deckprint.stages.supply import list_supply
from deckprint.symbols.casting import cast


def adopted(deck: StoredDeck, file: str, name: str, config: Config, reporter: Reporter) -> StoredDeck:
    """Warns of whatever a build would refuse. `file` names the deck.json, and `name` the lock."""
    lock, supply = Lock(name, deck), list_supply(config, Reporter())
    known, count = recognised(lock, supply, config.locator), len(lock.pictures)
    if 2 * len(known) < count and not config.lock.replace:
        raise InputError("deck-of-another-config", name=file, known=len(known), count=count)
    if not deck.turns:
        # If some are gone, those that stand early enough in the list have come instead.
        early = range(count if len(known) < count else 0)
        deck = replace(deck, left_over=_marks(supply.spare([*known, *early])))
    try:
        plans = [
            plan_deck(config, Reporter(), supply, Lock(name, replace(deck, turns=turns)))
            for turns in ([deck.turns] if deck.turns else _likely_turns(lock, config))
        ]
    except InputError as error:
        for misfit in config.origin.error(error).problems:
            if misfit.code == "lock-damaged":
                raise InputError(
                    "deck-file-damaged", name=file, damage=misfit.facts["damage"], is_placed=False
                ) from None
            reporter.warn_of(misfit)
        return deck
    casting = max(plans, key=lambda plan: _same_colours(plan, lock)).casting
    assert casting, "only a reprint has none"
    return deck if deck.turns else replace(deck, turns=casting.turns, left_over=_marks(casting.spare))


def _marks(spare: list[Source]) -> frozenset[str]:
    return frozenset(left_over_mark(*source.identity) for source in spare)


def _likely_turns(lock: Lock, config: Config) -> list[list[int] | None]:
    """Those of a lock that it was built under, of the list as it is now, and of the list as it was."""
    count, earlier = len(lock.pictures), []
    with suppress(DeckprintError):
        if (old := read_lock(config)) and old.deck.turns and len(old.deck.turns) == count:
            earlier.append(old.deck.turns)
    return [*earlier, None, cast(lock.designs[0], None, count, config.seed)]


def _same_colours(plan: Plan, lock: Lock) -> int:
    return sum(
        (face.color, face.tint) == (old.source.color, old.source.tint)
        for faces, stored in zip(plan.sources, lock.levels[0].symbols, strict=True)
        for face, old in zip(faces, stored, strict=False)
    )
