"""Reading deck.json and the lock, as any release wrote them, and proving them again: they may have been edited."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import numpy as np
from pydantic import BaseModel, ValidationError

from deckprint.deck.fields import (
    FINGERPRINT,
    FORMAT,
    LOCK_FORMAT,
    CardRecord,
    FormatRecord,
    HeaderRecord,
    LevelRecord,
    LockRecord,
    SettingsRecord,
    left_over_mark,
)
from deckprint.deck.fields import StoredFace as StoredFace
from deckprint.deck.pattern import StampRecord
from deckprint.designs.verify import verify_design
from deckprint.drawing.geometry import Outline, Room
from deckprint.messages.problems import InputError, Problem, VerificationError, listing, problem
from deckprint.model import Card, Design, PatternSymbol, Placement
from deckprint.system.file_kinds import is_outside
from deckprint.system.files import read_text
from deckprint.system.threads import in_parallel

MOST_DECK_BYTES = 400_000_000
EARLIER = "earlier"  # in an output folder, holds the records of the decks that were there before
_PLACEMENT_FIELDS = set(Placement._fields)

Checked = TypeVar("Checked", bound=BaseModel)
Place = tuple[str | int, ...]  # the keys and indexes that lead to a field


class StoredLevel(NamedTuple):
    design: Design
    room: Room
    symbols: list[list[StoredFace]]
    outlines: list[Outline]
    cards: tuple[Card, ...]

    def faults(self, card: Card) -> list[str]:
        faces = [self.symbols[placement.symbol][placement.face] for placement in card.placements]
        found = self.room.faults([self.outlines[face.outline] for face in faces], card.poses)
        return found.described(card.number, [face.source.name for face in faces])


@dataclass(frozen=True)
class StoredDeck:
    settings: dict[str, Any]
    base: Path  # the folder that paths start from
    formats: list[str]
    back_hash: str | None
    levels: list[StoredLevel]  # the printed deck, then the ones inside it
    image_hash: str | None = None
    font_hash: str | None = None
    name: str = ""
    credits: str = ""
    fingerprint: str = ""  # empty before release 0.3, like all that follows
    turns: list[int] | None = None  # each picture's turn when colours were dealt
    left_over: frozenset[str] = frozenset()  # see `left_over_mark`
    pattern: tuple[PatternSymbol, ...] = ()


class _FieldError(Exception):
    def __init__(self, place: Place, reason: Problem | str | None) -> None:
        """A field that is absent has no `reason`."""
        self.place, self.reason = place, reason


def read_deck(path: Path) -> StoredDeck:
    return parse_deck(read_text(path, MOST_DECK_BYTES), path)


def parse_deck(text: str, path: Path) -> StoredDeck:
    try:
        fields = json.loads(text, object_hook=_compact)
        if isinstance(fields, dict) and "deck" in fields and "cards" not in fields and "format" in fields:
            raise InputError("deck-file-is-a-lock", name=path.name)
        return _deck(fields, path)
    except (_FieldError, ValueError, RecursionError) as error:
        is_placed = isinstance(error, _FieldError) and bool(error.reason)
        raise InputError(
            "deck-file-damaged", name=path.name, damage=_damage(error), is_placed=is_placed
        ) from None


def parse_lock(text: str, path: Path) -> StoredDeck:
    try:
        fields = json.loads(text, object_hook=_compact)
        if (version := _checked(FormatRecord, fields).format) > LOCK_FORMAT:
            raise InputError("deck-file-too-new", name=path.name, format=version)
        record = _checked(LockRecord, fields)
        deck = _deck(fields["deck"], path)
        _require_turns(record.turns, deck.levels)
    except (_FieldError, ValueError, RecursionError) as error:
        raise InputError("lock-damaged", name=path.name, damage=_damage(error)) from None
    spare = {left_over_mark(*identity) for identity in record.spare}
    return replace(deck, turns=record.turns, left_over=deck.left_over | spare)


def _require_turns(turns: list[int] | None, levels: list[StoredLevel]) -> None:
    pictures = levels[-1].design.picture_count
    if turns is not None and not len(set(turns)) == len(turns) == pictures:
        raise _FieldError(("turns",), problem("stored-turns", count=pictures))


def _damage(error: Exception) -> Problem | str:
    if not isinstance(error, _FieldError):
        return str(error)
    field = "".join(f"[{at}]" if isinstance(at, int) else f".{at}" for at in error.place).lstrip(".")
    return problem("stored-field", field=field, reason=error.reason)


def _compact(fields: dict[str, Any]) -> object:
    if not fields.keys() >= _PLACEMENT_FIELDS:
        return fields
    return Placement._make(map(fields.get, Placement._fields))


def _checked(kind: type[Checked], fields: object, place: Place = ()) -> Checked:
    try:
        return kind.model_validate(fields)
    except ValidationError as error:
        first = error.errors()[0]
        own = getattr(first.get("ctx", {}).get("error"), "problem", None)
        if first["type"] in ("model_type", "model_attributes_type"):  # pydantic would name a class of ours
            own = problem("stored-not-fields")
        reason = own or first["msg"].replace("Input should", "should", 1)
        raise _FieldError((*place, *first["loc"]), None if first["type"] == "missing" else reason) from None


def _deck(fields: Any, path: Path) -> StoredDeck:
    if (version := _checked(FormatRecord, fields).format) > FORMAT:
        raise InputError("deck-file-too-new", name=path.name, format=version)
    header = _checked(HeaderRecord, fields)
    _refuse_unreadable({"base": fields["base"], "settings": header.settings})
    output = _checked(SettingsRecord, header.settings, ("settings",)).output
    levels: list[StoredLevel] = []
    while fields is not None:
        levels.append(_level(fields, ("inner",) * len(levels)))
        fields = fields.get("inner")
    formats = list(output.formats) if output else []
    _require_turns(header.turns, levels)
    pattern = (
        PatternSymbol(
            symbol.look, _checked(StampRecord, symbol.stamp, ("pattern", at)).restored(), symbol.stamp
        )
        for at, symbol in enumerate(header.pattern)
    )
    return StoredDeck(
        header.settings,
        output_folder_of(path) / header.base,
        formats,
        header.back_hash,
        levels,
        header.image_hash,
        header.font_hash,
        header.name,
        header.credits,
        header.fingerprint,
        header.turns,
        frozenset(header.left_over),
        tuple(pattern),
    )


def output_folder_of(record: Path) -> Path:
    """A kept record is an exact copy, so its `base` still starts from the folder that it was written to."""
    folder = record.absolute().parent
    return (
        folder.parents[1]
        if folder.parent.name == EARLIER and re.fullmatch(FINGERPRINT, folder.name)
        else record.parent
    )


def _refuse_unreadable(value: object, place: Place = ()) -> None:
    """JSON can hold what no config can: half a character, or a whole number beyond any float."""
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            _refuse_unreadable(inner, (*place, key))
    elif isinstance(value, str | int):
        try:
            _ = value.encode(errors="surrogateescape") if isinstance(value, str) else float(value)
        except (UnicodeError, OverflowError):
            raise _FieldError(place, problem("stored-unreadable")) from None


def _level(fields: Any, place: Place) -> StoredLevel:
    record = _checked(LevelRecord, fields, place)
    cards = tuple(
        Card(_checked(CardRecord, card, (*place, "cards", at)).number, tuple(card["placements"]))
        for at, card in enumerate(record.cards)
    )
    if mismatch := next(_mismatches(record, cards), None):
        raise _FieldError((*place, *mismatch[0]), mismatch[1])
    design = Design(
        cards=tuple(tuple(placement.symbol for placement in card.placements) for card in cards),
        names=tuple(symbol.name for symbol in record.symbols),
        **dict(record.design),
    )
    # A whole number stays one, since the fingerprint spells the shape out.
    shape = replace(record.room.shape, width=fields["room"]["width"], height=fields["room"]["height"])
    room = Room(shape, record.room.inset, record.room.gap)
    outlines = [Outline(np.array(one.points), one.ink_area, one.length) for one in record.outlines]
    return StoredLevel(design, room, [symbol.faces for symbol in record.symbols], outlines, cards)


def _mismatches(record: LevelRecord, cards: tuple[Card, ...]) -> Iterator[tuple[Place, Problem]]:
    """Fields that are sound by themselves, but do not fit the others."""
    symbols, numbers = record.symbols, set()
    inner_cards = record.inner and record.inner.get("cards")
    if isinstance(inner_cards, list) and len(inner_cards) < len(symbols):
        yield ("inner", "cards"), problem("stored-too-few-inner-cards", count=len(symbols))
    if record.design.decoys > len(symbols):
        yield ("design", "decoys"), _beyond("symbols", len(symbols))
    for at, symbol in enumerate(symbols):
        if record.inner and len(symbol.faces) > 1:
            yield ("symbols", at, "faces"), problem("stored-inner-card")
        for look, face in enumerate(symbol.faces):
            place = "symbols", at, "faces", look
            if face.outline >= len(record.outlines):
                yield (*place, "outline"), _beyond("outlines", len(record.outlines))
            if face.source.needs_inner_deck != (record.inner is not None):
                yield (*place, "source", "kind"), problem("stored-inner-card")
    for at, card in enumerate(cards):
        if card.number in numbers:
            yield ("cards", at, "number"), problem("stored-number-repeated", number=card.number)
        numbers.add(card.number)
        for nth, placement in enumerate(card.placements):
            if placement.symbol >= len(symbols):
                yield ("cards", at, "placements", nth, "symbol"), _beyond("symbols", len(symbols))
            elif placement.face >= (count := len(symbols[placement.symbol].faces)):
                yield ("cards", at, "placements", nth, "face"), _beyond("faces", count)


def _beyond(listed: str, count: int) -> Problem:
    return problem("stored-beyond-list", listed=listed, count=count)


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
