"""Writing deck.json. docs/deck-json.md describes the format."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

from deckprint.artwork.decode import MOST_PICTURE_BYTES
from deckprint.config.model import Config
from deckprint.config.settle import file_settings
from deckprint.graphics.geometry import Outline
from deckprint.model import Deck, Face
from deckprint.stages.supply import portable_font
from deckprint.support.cache import digest
from deckprint.support.files import Locator, read_bytes, relative_path
from deckprint.version import __version__

FORMAT = 1
_PATH_KEYS = ("file", "folder", "picture", "image", "profile", "guess")


def deck_json(deck: Deck, config: Config, folder: Path | None, credits: str = "") -> bytes:
    """`folder` is where the file will lie; without one, it does not say where its pictures are."""
    sources = [face.source for symbol in deck.levels[-1].symbols for face in symbol.faces]
    fonts = {config.text.font, *(source.font for source in sources)}
    has_files = (
        file_settings(config) or fonts != {None} or any(source.kind == "picture" for source in sources)
    )
    header = {
        "format": FORMAT,
        "generator": f"deckprint {__version__}",
        "name": deck.name,
        "credits": credits,
        "base": relative_path(config.locator.base.resolve(), folder) if folder and has_files else ".",
        "settings": _portable(
            config.model_dump(exclude_none=True, exclude={"output": {"folder"}}), config.locator
        ),
        "back_hash": back_hash(config),
    }
    return "".join(["{\n", *_fields(header), *_level(deck), "}\n"]).encode(errors="backslashreplace")


def back_hash(config: Config) -> str | None:
    typed = config.back and config.back.image
    return (
        digest(read_bytes(config.locator.existing(typed, "back.image"), MOST_PICTURE_BYTES))
        if typed
        else None
    )


def _portable(value: Any, locator: Locator, key: str = "") -> Any:
    """With every path made relative."""
    if isinstance(value, dict):
        names = {
            name: Path(name).name if key == "overrides" and Path(name).is_absolute() else name
            for name in value
        }
        return {names[name]: _portable(entry, locator, name) for name, entry in value.items()}
    if isinstance(value, tuple):
        return [_portable(entry, locator) for entry in value]
    if key == "font":
        return portable_font(value, locator)
    is_path = (
        key in _PATH_KEYS and isinstance(value, str) and (key != "guess" or ("/" in value or "\\" in value))
    )
    path = locator.peek(value) if is_path and value.strip("/\\") else None
    return locator.relative(path) + "/" * (key == "guess" and path.is_dir()) if path else value


def _level(deck: Deck) -> Iterator[str]:
    """Written as text, a line for each symbol and card: a million placements would not fit in memory as dicts."""
    design, room = deck.design, deck.room
    rule = {name: getattr(design, name) for name in ("kind", "matches", "group", "decoys", "colourings")}
    yield from _fields({"design": rule, "room": {**asdict(room.shape), "inset": room.inset, "gap": room.gap}})
    if deck.inner:
        yield from ('"inner": {\n', *_level(deck.inner), "},\n")
    outlines = {face.outline.key: face.outline for symbol in deck.symbols for face in symbol.faces}
    numbers = {key: number for number, key in enumerate(outlines)}
    symbols = (
        {
            "name": symbol.name,
            "source": symbol.faces[0].source.value,
            "hash": symbol.faces[0].content_hash,
            "faces": [_face(face, numbers[face.outline.key]) for face in symbol.faces],
        }
        for symbol in deck.symbols
    )
    yield '"symbols": [\n' + ",\n".join(map(_json, symbols)) + "\n],\n"
    yield '"outlines": [\n' + ",\n".join(map(_outline, outlines.values())) + "\n],\n"
    row = '{"symbol":%d,"face":%d,"rank":%d,"x":%r,"y":%r,"size":%r,"angle":%r}'
    yield '"cards": [\n'
    for card in deck.cards:
        placements = ",".join(row % placement for placement in card.placements)
        yield f'{{"number":{card.number},"placements":[{placements}]}}{"," * (card is not deck.cards[-1])}\n'
    yield "]\n"


def _face(face: Face, outline: int) -> dict[str, object]:
    source = {name: value for name, value in vars(face.source).items() if value is not None}
    return {
        "source": source,
        "hash": face.content_hash,
        "anchor": face.anchor,
        "span": face.span,
        "outline": outline,
    }


def _outline(outline: Outline) -> str:
    return _json({"ink_area": outline.ink_area, "length": outline.length, "points": outline.points.tolist()})


def _fields(fields: dict[str, Any]) -> list[str]:
    return [f'"{name}": {_json(value)},\n' for name, value in fields.items()]


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
