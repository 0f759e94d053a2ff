"""What each field of deck.json may hold. Fields that are not named here are ignored.

The file travels with the PDFs, to shops and to other parents, so none may hold anything private.
"""

import os
import re
from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Self

import shapely
from pydantic import (
    AfterValidator,
    Base64Bytes,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainValidator,
    TypeAdapter,
    model_validator,
)

from deckprint.config.keys import with_paths
from deckprint.config.presets import DESIGN_KINDS, EXTRAS
from deckprint.config.symbol_sections import Spacing, StickerWidth, Zoom
from deckprint.config.values import MOST_CARDS, MOST_PER_CARD, LanguageTag, NamesPath
from deckprint.drawing.bitmaps import decode
from deckprint.drawing.colours import parse_color
from deckprint.drawing.geometry import CardShape, ShapeName
from deckprint.drawing.shapes import Box
from deckprint.messages.problems import BadValueError, InputError
from deckprint.model import CropShape, Framing, Source
from deckprint.symbols.colouring import COLOURINGS
from deckprint.symbols.kinds import KINDS, kind_of
from deckprint.symbols.kinds.figure import SHAPE_COUNT
from deckprint.symbols.kinds.kind import Kind
from deckprint.symbols.names.spelling import folded
from deckprint.system.cache import digest
from deckprint.system.file_kinds import is_path, shareable_name, shareable_path
from deckprint.system.files import relative_path

FORMAT = 1
LOCK_FORMAT = 1
FINGERPRINT = "[0-9A-F]{4}-[0-9A-F]{4}"
_FAR = 1e6  # beyond any real length, in millimetres or in an artwork's units
_TINY = 1e-3
_LEAST_AREA = 1e-5  # of an outline; tracing makes even a hairline wider than this
_MASK_PIXELS = 640
_COLOR_FIELDS = ("color", "outline", "keyline", "tint", "tint_ground")

Index = Annotated[int, Field(strict=True, ge=0)]
Count = Annotated[int, Field(strict=True, ge=1)]
Share = Annotated[float, Field(strict=True, ge=0, le=1)]
Coordinate = Annotated[float, Field(strict=True, ge=-_FAR, le=_FAR)]
Distance = Annotated[float, Field(strict=True, ge=0, le=_FAR)]
Size = Annotated[float, Field(strict=True, ge=_TINY, le=_FAR)]
InUnitCircle = Annotated[float, Field(strict=True, ge=-0.51, le=0.51)]
Turns = list[Annotated[Index, Field(lt=2 * MOST_CARDS + SHAPE_COUNT)]]


def shareable_source(source: Source) -> Source:
    return source.with_paths(shareable_path)


def shareable_base(base: Path, folder: Path) -> str:
    """The way from `folder` to the config's, if it names no other folder than that, and that is no user's home."""
    way = relative_path(base.resolve(), folder)
    names = [part for part in way.split("/") if part.strip(".")]
    is_home = base.resolve() == Path(os.path.expanduser("~")).resolve()  # noqa: PTH111 - Path.home can raise
    return way if len(names) <= (0 if is_home else 1) else "."


def left_over_mark(kind: str, value: str, head: int | None) -> str:
    """Tells a symbol that was left over from a new one, without naming it."""
    names_a_file = any(one.kind == kind and "value" in one.path_fields for one in KINDS)
    return digest(kind, shareable_path(value) if names_a_file else value, head)


def replaced_mark(name: str) -> str:
    """Likewise for a key of `lock.replace`."""
    return name if re.fullmatch("#[0-9a-f]{24}", name) else f"#{digest(name)}"


def shareable_settings(settings: dict[str, Any], sources: Iterable[Source]) -> Any:
    """Without the keys that say where the symbols came from, or that name any which are not in the deck."""

    def section(name: str) -> dict[str, Any]:
        return _mapping(settings.get(name))

    def is_in_deck(word: str, picture: object) -> bool:
        is_file = is_path(str(picture))
        return any(folded(word) in name for name in names) and (
            not is_file or shareable_path(str(picture)) in files
        )

    def shareable(_: str, typed: str, mark: NamesPath) -> str:
        return shareable_path(typed) if not mark.only_if or is_path(typed, mark.only_if) else typed

    sources = list(map(shareable_source, sources))
    names, files = {folded(source.name) for source in sources}, {source.value for source in sources}
    idle = {"symbols", *EXTRAS} - {name for name in settings.get("extras") or () if name in EXTRAS}
    moves = {
        card: {shareable_name(name): move for name, move in _mapping(own).items()}
        for card, own in _mapping(section("layout").get("moves")).items()
    }
    chosen = {
        word: own for word, own in _mapping(section("text").get("pictures")).items() if is_in_deck(word, own)
    }
    replaced = _mapping(section("lock").get("replace"))
    changed = {
        "design": {key: own for key, own in section("design").items() if key != "filler"} | {"left_over": []},
        "layout": section("layout") | {"moves": moves},
        "pictures": section("pictures") | {"overrides": {}},
        "text": section("text") | {"pictures": chosen},
        "lock": {"replace": {replaced_mark(old): replaced_mark(str(new)) for old, new in replaced.items()}},
    }
    return with_paths(
        {key: value for key, value in (settings | changed).items() if key not in idle}, shareable
    )


def _mapping(value: object) -> dict[str, Any]:
    """An older record's settings may have been edited into anything."""
    return value if isinstance(value, dict) else {}


def _color(text: str) -> str:
    if len(text) != 7 or text.lower().rstrip("0123456789abcdef") != "#":
        raise BadValueError("stored-colour", value=text[:40])
    return text


def _mask(content: bytes) -> bytes:
    try:
        shows = decode(content, _MASK_PIXELS).image.convert("L").getbbox()
    except InputError:
        shows = None
    if not shows:
        raise BadValueError("stored-mask")
    return content


def _window(sides: tuple[float, ...]) -> tuple[float, ...]:
    if min(Box(*sides).width, Box(*sides).height) <= 0:
        raise BadValueError("stored-without-area")
    return sides


def _polygon(points: list[tuple[float, float]]) -> list[tuple[float, float]]:
    if shapely.Polygon(points).area < _LEAST_AREA:
        raise BadValueError("stored-without-area")
    return points


def _one_of(kinds: Collection[str]) -> AfterValidator:
    def known(name: str) -> str:
        if name not in kinds:
            raise BadValueError("stored-kind", value=name[:40], kinds=list(kinds))
        return name

    return AfterValidator(known)


def _path(text: str) -> str:
    if "\0" in text:
        raise BadValueError("not-a-path", typed=text)
    return text


Color = Annotated[str, AfterValidator(_color)]


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False, defer_build=True)


class _Framing(Record):
    window: Annotated[tuple[Share, Share, Share, Share], AfterValidator(_window)]
    crop: CropShape
    mask: Annotated[Base64Bytes, AfterValidator(_mask)] | None = None

    def restored(self) -> Framing:
        return Framing(Box(*self.window), self.crop, self.mask)


class _SourceLimits(Record):
    """What the types of `Source` leave open."""

    kind: Annotated[str, _one_of(dict.fromkeys(kind.kind for kind in KINDS))]
    value: Annotated[str, Field(min_length=1)]
    size: Size | None = None
    focus: Annotated[
        tuple[Share, Share] | None, BeforeValidator(lambda focus: None if focus == "auto" else focus)
    ] = None
    zoom: Zoom | None = None
    outline: Color | None = None
    outline_width: StickerWidth | None = None
    color: Color | None = None
    keyline: Color | None = None
    tint: Color | None = None
    tint_ground: Color | None = None
    inks: dict[str, Annotated[dict[str, Any], AfterValidator(parse_color)]] = Field(default_factory=dict)
    colouring: Annotated[Index, Field(lt=len(COLOURINGS))] | None = None
    head: Count | None = None
    language: LanguageTag | None = None
    spacing: Spacing | None = None
    recipe: Annotated[Count, Field(le=Source.recipe)] = 1


@cache
def _reader(kind: type[Kind]) -> TypeAdapter[Kind]:
    return TypeAdapter(kind)


def _source(fields: Any) -> Source:
    limits = _SourceLimits.model_validate(fields)
    source = _reader(kind_of(fields)).validate_python({"recipe": limits.recipe, **fields})
    inks: dict[str, Any] = {name: ink for name, ink in limits.inks.items() if name in _COLOR_FIELDS}
    return replace(source, **inks)


class StoredFace(Record):
    source: Annotated[Source, PlainValidator(_source)]
    framing: (
        Annotated[Framing, PlainValidator(lambda fields: _Framing.model_validate(fields).restored())] | None
    ) = None
    hash: str
    anchor: tuple[Coordinate, Coordinate]
    span: Size
    outline: Index


class _Symbol(Record):
    name: str
    source: str = ""
    hash: str = ""
    faces: Annotated[list[StoredFace], Field(min_length=1)]


class _Outline(Record):
    points: Annotated[list[tuple[InUnitCircle, InUnitCircle]], Field(min_length=3), AfterValidator(_polygon)]
    ink_area: Share
    length: Annotated[Size, Field(le=1.01)]


class _Placement(Record):
    model_config = ConfigDict(from_attributes=True)

    symbol: Index
    face: Index
    rank: Annotated[Index, Field(lt=MOST_PER_CARD)]
    x: Coordinate
    y: Coordinate
    size: Size
    angle: Coordinate


class CardRecord(Record):
    number: Annotated[Count, Field(le=MOST_CARDS)]
    placements: Annotated[list[_Placement], Field(min_length=1, max_length=MOST_PER_CARD)]


class _Room(Record):
    name: ShapeName
    width: Size
    height: Size
    corner_radius: Distance
    inset: Distance
    gap: Distance

    @property
    def shape(self) -> CardShape:
        return CardShape(self.name, self.width, self.height, self.corner_radius)

    @model_validator(mode="after")
    def _has_area(self) -> Self:
        if self.inset >= self.shape.inradius:
            raise BadValueError("stored-inset")
        return self


class _Rule(Record):
    kind: Annotated[str, _one_of(DESIGN_KINDS)]
    matches: Annotated[Count, Field(le=MOST_PER_CARD)]
    group: Annotated[Count, Field(ge=2, le=3)]
    decoys: Index
    colourings: Annotated[Count, Field(le=len(COLOURINGS))]
    first_pile: Index = 0


class LevelRecord(Record):
    design: _Rule
    room: _Room
    symbols: list[_Symbol]
    outlines: list[_Outline]
    # Each is checked by itself: a million placements would not fit in memory as records.
    cards: Annotated[list[dict[str, Any]], Field(min_length=2, max_length=MOST_CARDS)]
    inner: dict[str, Any] | None = None


class FormatRecord(Record):
    format: Count


class _PatternSymbol(Record):
    look: str
    stamp: dict[str, Any]


class HeaderRecord(Record):
    generator: str = ""
    name: str = ""
    credits: str = ""
    base: Annotated[str, AfterValidator(_path)]
    settings: dict[str, Any]
    back_hash: str | None
    image_hash: str | None = None
    font_hash: str | None = None
    fingerprint: Annotated[str, Field(pattern=f"^{FINGERPRINT}$")] = ""
    turns: Turns | None = None
    left_over: list[str] = []
    pattern: Annotated[list[_PatternSymbol], Field(max_length=100)] = []


class _Output(Record):
    formats: tuple[str, ...] = ()


class SettingsRecord(Record):
    """The rest is checked as a config is."""

    output: _Output | None = None


class LockRecord(Record):
    turns: Turns | None = None
    spare: list[tuple[str, str, int | None]] = []
    deck: dict[str, Any]
