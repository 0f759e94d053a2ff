"""Writing deck.json. docs/deck-json.md describes the format."""

import base64
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from deckprint.config.keys import paths_in
from deckprint.deck.fields import (
    FORMAT,
    LOCK_FORMAT,
    StoredFace,
    left_over_mark,
    shareable_base,
    shareable_settings,
    shareable_source,
)
from deckprint.deck.reading import StoredDeck, StoredLevel
from deckprint.deck.settings import DeckSettings
from deckprint.drawing.geometry import Outline
from deckprint.drawing.inks import Ink, ink_fields
from deckprint.model import Deck, Framing
from deckprint.symbols.casting import Casting
from deckprint.system.files import Locator
from deckprint.system.version import __version__

# Format 1 has these for every kind of symbol, in this order.
_USUAL_SOURCE = {
    "kind": None, "value": None, "name": None, "size": 1.0, "background": "auto", "crop": "none",
    "focus": (0.5, 0.5), "zoom": 1.0, "outline": None, "outline_width": None, "color": None, "font": None,
    "underline": None, "colouring": None, "head": None, "mask": None, "doubtful": "crop", "keyline": None,
    "recipe": None, "language": None, "spacing": 1.0, "line_art": None,
}  # fmt: skip


def stored_deck(deck: Deck, settings: DeckSettings, casting: Casting) -> StoredDeck:
    """Still without its fingerprint and its credits."""
    return StoredDeck(
        settings.stored,
        settings.locator.base,
        list(settings.stored["output"]["formats"]),
        settings.hash_of("back.image"),
        list(map(stored_level, deck.levels)),
        settings.hash_of("card.image"),
        settings.hash_of("text.font"),
        deck.name,
        turns=casting.turns,
        left_over=frozenset(left_over_mark(*source.identity) for source in casting.spare),
    )


def stored_level(deck: Deck) -> StoredLevel:
    outlines = {face.outline.key: face.outline for symbol in deck.symbols for face in symbol.faces}
    numbers = {key: number for number, key in enumerate(outlines)}
    symbols = [
        [
            StoredFace.model_construct(
                source=face.as_printed(),
                framing=face.framing,
                hash=face.content_hash,
                anchor=face.anchor,
                span=face.span,
                outline=numbers[face.outline.key],
            )
            for face in symbol.faces
        ]
        for symbol in deck.symbols
    ]
    return StoredLevel(deck.design, deck.room, symbols, list(outlines.values()), deck.cards)


def deck_json(deck: StoredDeck, folder: Path | None) -> bytes:
    """`folder` is where the file will lie; without one, it does not say where its pictures are."""
    has_files = any(mark.applies(typed, Locator(deck.base)) for _, typed, mark in paths_in(deck.settings))
    sources = [face.source for faces in deck.levels[-1].symbols for face in faces]
    has_files = has_files or any(source.paths for source in sources)
    header = {
        "format": FORMAT,
        "fingerprint": deck.fingerprint,
        "generator": f"deckprint {__version__}",
        "name": deck.name,
        "credits": deck.credits,
        "base": shareable_base(deck.base, folder) if folder and has_files else ".",
        "settings": shareable_settings(deck.settings, sources),
        "back_hash": deck.back_hash,
    }
    optional = {
        "image_hash": deck.image_hash,
        "font_hash": deck.font_hash,
        "turns": deck.turns,
        "left_over": sorted(deck.left_over),
        "pattern": [{"look": symbol.look, "stamp": symbol.stored} for symbol in deck.pattern],
    }
    fields = _fields(header | {name: value for name, value in optional.items() if value})
    return "".join(["{\n", *fields, *_level(*deck.levels), "}\n"]).encode(errors="backslashreplace")


def lock_json(deck: StoredDeck) -> bytes:
    """Around a deck.json, which has its own format."""
    fields = _fields({"format": LOCK_FORMAT, "turns": deck.turns})
    return "".join(["{\n", *fields, '"deck": ']).encode() + deck_json(deck, None) + b"}\n"


def _level(deck: StoredLevel, *inner: StoredLevel) -> Iterator[str]:
    """Written as text, a line for each symbol and card: a million placements would not fit in memory as dicts."""
    design, room = deck.design, deck.room
    rule = {name: getattr(design, name) for name in ("kind", "matches", "group", "decoys", "colourings")}
    rule |= {"first_pile": design.first_pile} if design.first_pile else {}
    shape = {name: getattr(room.shape, name) for name in ("name", "width", "height", "corner_radius")}
    yield from _fields({"design": rule, "room": {**shape, "inset": room.inset, "gap": room.gap}})
    if inner:
        yield from ('"inner": {\n', *_level(*inner), "},\n")
    symbols = (
        {
            "name": faces[0].source.name,
            "source": shareable_source(faces[0].source).value,
            "hash": faces[0].hash,
            **({"filler": True} if any(face.source.filler for face in faces) else {}),
            "faces": list(map(_face, faces)),
        }
        for faces in deck.symbols
    )
    yield '"symbols": [\n' + ",\n".join(map(_json, symbols)) + "\n],\n"
    yield '"outlines": [\n' + ",\n".join(map(_outline, deck.outlines)) + "\n],\n"
    row = '{"symbol":%d,"face":%d,"rank":%d,"x":%r,"y":%r,"size":%r,"angle":%r}'
    yield '"cards": [\n'
    for card in deck.cards:
        placements = ",".join(row % placement for placement in card.placements)
        comma = "" if card is deck.cards[-1] else ","
        yield f'{{"number":{card.number},"placements":[{placements}]}}{comma}\n'
    yield "]\n"


def _face(face: StoredFace) -> dict[str, object]:
    record = _USUAL_SOURCE | shareable_source(face.source).record()
    source = {name: value for name, value in record.items() if value is not None}
    if inks := {name: ink_fields(value) for name, value in source.items() if isinstance(value, Ink)}:
        source["inks"] = inks
    return {
        "source": source,
        "hash": face.hash,
        "anchor": face.anchor,
        "span": face.span,
        "outline": face.outline,
        **({"framing": _framing(face.framing)} if face.framing else {}),
    }


def _framing(framing: Framing) -> dict[str, object]:
    mask = {"mask": base64.b64encode(framing.mask).decode()} if framing.mask else {}
    return {"window": framing.window, "crop": framing.crop, **mask}


def _outline(outline: Outline) -> str:
    return _json({"ink_area": outline.ink_area, "length": outline.length, "points": outline.points.tolist()})


def _fields(fields: dict[str, Any]) -> list[str]:
    return [f'"{name}": {_json(value)},\n' for name, value in fields.items()]


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
