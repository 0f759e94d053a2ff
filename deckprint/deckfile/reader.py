"""Reading deck.json, as any release wrote it."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, NamedTuple, Self

import numpy as np
from pydantic import Base64Bytes, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from deckprint.deckfile.writer import FORMAT
from deckprint.errors import InputError
from deckprint.graphics.drawing import Box, Point
from deckprint.graphics.geometry import CardShape, Outline, Room, ShapeName
from deckprint.model import Card, CropShape, Design, Framing, Placement, Source

MOST_DECK_BYTES = 400_000_000
_PLACEMENT_FIELDS = set(Placement._fields)

Share = Annotated[float, Field(ge=0, le=1)]


class _Record(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False, defer_build=True)


class _Framing(_Record):
    window: tuple[Share, Share, Share, Share]
    crop: CropShape
    mask: Base64Bytes | None = None

    @model_validator(mode="after")
    def _has_area(self) -> Self:
        if min(Box(*self.window).width, Box(*self.window).height) <= 0:
            raise ValueError("a photo's window is empty")
        return self

    def restored(self) -> Framing:
        return Framing(Box(*self.window), self.crop, self.mask)


class StoredFace(_Record):
    source: Annotated[Source, BeforeValidator(lambda fields: {"recipe": 1, **fields})]
    framing: _Framing | None = None
    hash: str
    anchor: Point
    span: Annotated[float, Field(gt=0)]
    outline: Annotated[int, Field(ge=0)]


class _Symbol(_Record):
    name: str
    faces: Annotated[list[StoredFace], Field(min_length=1)]


class _Outline(_Record):
    points: Annotated[list[Point], Field(min_length=3)]
    ink_area: float
    length: float


class _Room(_Record):
    name: ShapeName
    width: Annotated[float, Field(gt=0)]
    height: Annotated[float, Field(gt=0)]
    corner_radius: float
    inset: float
    gap: float


class _Rule(_Record):
    kind: str
    matches: Annotated[int, Field(ge=1)]
    group: Annotated[int, Field(ge=2, le=3)]
    decoys: int
    colourings: Annotated[int, Field(ge=1)]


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


def parse_deck(text: str, path: Path) -> StoredDeck:
    try:
        record = json.loads(text, object_hook=_compact)
        if record["format"] > FORMAT:
            raise InputError("deck-file-too-new", name=path.name, format=record["format"])
        levels, level = [], record
        while level:
            levels.append(_level(level))
            level = level.get("inner")
        settings = dict(record["settings"])
        formats = list(map(str, settings.get("output", {}).get("formats", ())))
        return StoredDeck(settings, path.parent / record["base"], formats, record["back_hash"], levels)
    except (ValueError, OverflowError, LookupError, TypeError, AttributeError, RecursionError) as error:
        lacks = error.args[0] if isinstance(error, KeyError) else None
        raise InputError(
            "deck-file-damaged", name=path.name, lacks=lacks, reason=str(error).partition("\n")[0]
        ) from None


def _compact(fields: dict[str, Any]) -> object:
    if not fields.keys() >= _PLACEMENT_FIELDS:
        return fields
    symbol, face, rank, x, y, size, angle = (fields[name] for name in Placement._fields)
    return Placement(int(symbol), int(face), int(rank), float(x), float(y), float(size), float(angle))


def _level(record: dict[str, Any]) -> StoredLevel:
    symbols = [_Symbol(**symbol) for symbol in record["symbols"]]
    stored = (_Outline(**outline) for outline in record["outlines"])
    outlines = [Outline(np.array(outline.points), outline.ink_area, outline.length) for outline in stored]
    cards = tuple(Card(int(card["number"]), tuple(card["placements"])) for card in record["cards"])
    for card in cards:
        for placement in card.placements:
            if min(placement[:2]) < 0 or symbols[placement.symbol].faces[placement.face].outline >= len(
                outlines
            ):
                raise ValueError(f"card {card.number} shows a symbol that is not listed")
        if not card.placements or not np.isfinite(card.poses).all():
            raise ValueError(f"card {card.number} has no valid placements")
    if len(cards) < 2:
        raise ValueError("it has fewer than two cards")
    placed = tuple(tuple(placement.symbol for placement in card.placements) for card in cards)
    design = Design(
        cards=placed, names=tuple(symbol.name for symbol in symbols), **dict(_Rule(**record["design"]))
    )
    room = _Room(**record["room"])
    shape = CardShape(room.name, room.width, room.height, room.corner_radius)
    return StoredLevel(
        design, Room(shape, room.inset, room.gap), [symbol.faces for symbol in symbols], outlines, cards
    )
