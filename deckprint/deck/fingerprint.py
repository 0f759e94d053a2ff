"""What a deck looks like in print, as values that can be compared. Names, paths and defaults play no part."""

import json
from collections.abc import Iterator
from dataclasses import fields
from pathlib import PurePosixPath
from typing import Any

from deckprint.config.keys import section_at
from deckprint.deck.fields import StoredFace
from deckprint.deck.reading import StoredDeck, StoredLevel
from deckprint.model import PATTERN_SYMBOLS, Source
from deckprint.system.cache import digest
from deckprint.system.files import Locator

# A hash, a framing or a place shows the effect of these, and of any file.
_UNSEEN = ("name", "size", "rank", "recipe", "language", "filler")
_FRONT_KEYS = ("background", "border", "corner_radius", "numbers", "image")
_FEED_KEYS = ("duplex", "offset")  # they only get the back onto the paper
_AS_IS = {"focus": [0.5, 0.5], "zoom": 1}  # what a back's picture is stored with, if nothing is asked of it


def face_look(source: Source, content_hash: str) -> str:
    """A field that a later release adds changes no look, while it has its default."""
    unseen = (*_UNSEEN, *source.path_fields)
    style = {
        field.name: value
        for field in fields(source)
        if field.name not in unseen and (value := getattr(source, field.name)) != field.default
    }
    return digest(content_hash, sorted({"kind": source.kind, **style}.items()))


def chosen(settings: Any, *path: str) -> Any:
    """The stored value of a key, as JSON has it, without whatever is at its default. None if that is all."""
    value = settings
    for name in path:
        value = value.get(name) if isinstance(value, dict) else None
    section = section_at(path[:-1])
    field = section.model_fields.get(path[-1]) if section else None
    default = field and not field.is_required() and field.get_default(call_default_factory=True)
    if isinstance(value, dict) and section_at(path) and not isinstance(default, dict):
        return {name: own for name in value if (own := chosen(settings, *path, name)) is not None}
    value, default = json.loads(json.dumps([value, default], default=str))
    return None if value == default else value


def front_look(settings: Any, image: str | None) -> str:
    """All of a front but its symbols."""
    look = {key: chosen(settings, "card", key) for key in _FRONT_KEYS}
    if isinstance(look["image"], dict):
        look["image"] |= {"file": image, "keep_clear": None}
    return json.dumps([look, bool(chosen(settings, "sets"))], sort_keys=True)


def back_look(settings: Any, image: str | None) -> str:
    back = chosen(settings, "back")
    if not isinstance(back, dict):
        return ""
    is_named = str(back.get("text")).lower() == "true"
    own = {key: value for key, value in back.items() if key not in _FEED_KEYS and _AS_IS.get(key) != value}
    return json.dumps([own | {"image": image}, is_named and settings.get("name")], sort_keys=True)


def back_details(settings: Any) -> list[object]:
    """The keys outside `back` that change it, unless they have their defaults."""
    back = chosen(settings, "back")
    if not isinstance(back, dict):
        return []
    font = chosen(settings, "text", "font")
    details = {
        "font": back.get("text") and font and PurePosixPath(font).name,
        "margin": (back.get("text") or back.get("pattern")) and chosen(settings, "card", "margin"),
        "bleed": back.get("image") and chosen(settings, "card", "bleed"),
    }
    return [(key, value) for key, value in details.items() if value is not None and value is not False]


def pattern_looks(level: StoredLevel) -> list[str]:
    """Of the symbols that a new back would show."""
    return [face_look(faces[0].source, faces[0].hash) for faces in level.symbols[:PATTERN_SYMBOLS]]


def fingerprint(deck: StoredDeck, locator: Locator, as_before: bool = False) -> str:
    """Short enough to read out on the phone. It changes with anything that shows on a card.

    `as_before` gives what release 0.2 printed for a record that it wrote.
    """
    code = digest(
        (front_look(deck.settings, deck.image_hash), back_look(deck.settings, deck.back_hash)),
        deck.levels[0].room.shape,
        *(part for level in deck.levels for part in (level.design.first_pile, *card_looks(level, locator))),
        *(() if as_before else _finer_points(deck)),
    )
    return f"{code[:4]}-{code[4:8]}".upper()


def _finer_points(deck: StoredDeck) -> Iterator[object]:
    """Most decks have none of these."""
    settings, innermost = deck.settings, deck.levels[-1]
    yield from back_details(settings)
    if deck.font_hash and chosen(settings, "back", "text"):
        yield deck.font_hash
    if deck.image_hash and (bleed := chosen(settings, "card", "bleed")) is not None:
        yield bleed
    if (shown := [symbol.look for symbol in deck.pattern]) and shown != pattern_looks(innermost):
        yield shown
    framings = (face.framing for faces in innermost.symbols for face in faces if face.framing)
    yield from (framing.mask or framing.crop for framing in framings)


def card_looks(level: StoredLevel, locator: Locator) -> Iterator[str]:
    def look(face: StoredFace) -> str:
        language = [face.source.language] if face.source.looks_otherwise_in(None, locator) else []
        window = face.framing and face.framing.window
        return repr((face_look(face.source, face.hash), face.anchor, face.span, window, *language))

    looks = [list(map(look, faces)) for faces in level.symbols]
    for card in level.cards:
        placed = (f"({looks[at.symbol][at.face]}, {at[3:]})" for at in card.placements)
        yield digest(f"[{', '.join(placed)}]".encode(errors="backslashreplace"))
