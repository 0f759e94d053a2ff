"""Writing deck.json. docs/deck-json.md describes the format."""

import base64
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from deckprint.config.keys import paths_in, with_paths
from deckprint.config.root import Config
from deckprint.config.values import NamesPath
from deckprint.deck.fields import FORMAT, LOCK_FORMAT, StoredFace
from deckprint.deck.privacy import left_over_mark, shareable_base, shareable_settings, shareable_source
from deckprint.deck.reading import StoredDeck, StoredLevel
from deckprint.drawing.geometry import Outline
from deckprint.drawing.inks import Ink, ink_fields, with_inks_spelled_out
from deckprint.drawing.svg_cleaning import picture_hash_at
from deckprint.model import Deck, Framing
from deckprint.symbols.casting import Casting
from deckprint.system.file_kinds import FONT_FILES, is_path
from deckprint.system.files import Locator
from deckprint.system.version import __version__

# A field of Source reaches the file only when it is named here, and in docs/deck-json.md.
_SOURCE_FIELDS = (
    "kind", "value", "name", "size", "background", "crop", "focus", "zoom", "outline", "outline_width",
    "color", "font", "underline", "colouring", "head", "mask", "doubtful", "keyline", "recipe",
    "language", "spacing", "line_art", "rank", "tint", "tint_ground",
)  # fmt: skip


def stored_deck(deck: Deck, config: Config, casting: Casting | None = None) -> StoredDeck:
    """Still without its fingerprint and its credits."""
    font = config.text.font if config.text.font and is_path(config.text.font, FONT_FILES) else None
    return StoredDeck(
        stored_settings(config),
        config.locator.base,
        list(config.output.formats),
        back_hash(config),
        list(map(_stored_level, deck.levels)),
        image_hash(config),
        _hash(font, "text.font", config.locator),
        deck.name,
        turns=casting.turns if casting else None,
        left_over=frozenset(
            left_over_mark(*source.identity) for source in (casting.spare if casting else ())
        ),
        pattern=deck.pattern,
    )


def _stored_level(deck: Deck) -> StoredLevel:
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
    has_files = has_files or any(source.kind == "picture" or source.font for source in sources)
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


def stored_settings(config: Config) -> Any:
    settings = config.model_dump(exclude_none=True, exclude={"output": {"folder"}})
    return with_inks_spelled_out(_portable(settings, config.locator))


def back_hash(config: Config) -> str | None:
    return _hash(config.back.image if config.back else None, "back.image", config.locator)


def image_hash(config: Config) -> str | None:
    return _hash(config.card.image.file if config.card.image else None, "card.image", config.locator)


def _hash(typed: str | None, key: str, locator: Locator) -> str | None:
    return picture_hash_at(locator.existing(typed, key)) if typed else None


def _portable(settings: dict[str, Any], locator: Locator) -> Any:
    """With every path made relative."""

    def relative(_: str, typed: str, mark: NamesPath) -> str:
        path = locator.peek(typed) if mark.applies(typed, locator) else None
        if path is None:
            return typed
        # Without its slash, a folder would read as a word.
        return f"{locator.relative(path)}/" if mark.only_if and path.is_dir() else locator.relative(path)

    return with_paths(settings, relative)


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
    printed = shareable_source(face.source)
    source = {name: value for name in _SOURCE_FIELDS if (value := getattr(printed, name)) is not None}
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
