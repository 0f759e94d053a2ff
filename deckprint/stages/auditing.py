"""Proving a stored deck again before any of it is printed. Its file may have been edited."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from deckprint.deckfile.privacy import is_outside
from deckprint.deckfile.reader import StoredDeck, StoredLevel
from deckprint.designs.verify import verify_design
from deckprint.errors import VerificationError, problem
from deckprint.graphics.geometry import Room
from deckprint.support.parallel import in_parallel
from deckprint.wording.phrases import listing


def require_rule(stored: StoredDeck) -> None:
    """Among all the cards, since a reprinted one must match those that were not lost."""
    for level in stored.levels:
        verify_design(level.design).require()
    owners: dict[object, int] = {}
    for number, faces in enumerate(stored.levels[-1].symbols):
        for face in faces:
            color = None if face.source.is_lettering else face.source.color
            # Files from two folders outside the config's may be stored under one name.
            content = face.hash if is_outside(face.source.value) else ""
            look = replace(face.source, name="", size=1, color=color), face.framing, content
            if (owner := owners.setdefault(look, number)) != number:
                twins = problem("stored-twins", first=owner, second=number, value=face.source.value)
                raise VerificationError(twins.message)


def on_card(stored: StoredDeck, drawn: Room) -> StoredDeck:
    """The deck on the card that its settings draw, if every gap and margin holds both there and as stored."""
    refuse_faults(fault for level in stored.levels for fault in _faults(level))
    outer, *inner = stored.levels
    # A small card keeps its own shape, since it is scaled to its place; only its border follows the settings.
    levels = [
        outer._replace(room=replace(drawn, gap=outer.room.gap, keep_clear=b"")),
        *(level._replace(room=replace(level.room, inset=drawn.inset)) for level in inner),
    ]
    changed = (new for new, old in zip(levels, stored.levels, strict=True) if new.room != old.room)
    if faults := [fault for level in changed for fault in _faults(level)]:
        raise VerificationError(problem("stored-card-edited", faults=faults).message)
    return replace(stored, levels=levels)


def refuse_faults(faults: Iterable[str]) -> None:
    if found := list(faults):
        raise VerificationError(f"the layout is faulty, so nothing was written: {listing(found)}")


def _faults(level: StoredLevel) -> Iterator[str]:
    return (fault for card in in_parallel(level.faults, level.cards) for fault in card)
