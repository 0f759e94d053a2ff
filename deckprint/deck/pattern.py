"""The symbols in the back's pattern, as artwork within deck.json.

A replaced symbol's file may be gone for good, and yet new cards need the old back. So the back is always drawn
from this form, which holds each picture only as large as the back shows it.
"""

import base64
import io
import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, Any, Literal

from PIL import Image
from pydantic import AfterValidator, Base64Bytes, Field

from deckprint.deck.fields import Color, Coordinate, Distance, Record
from deckprint.drawing.bitmaps import decode, without_unseen
from deckprint.drawing.inks import Ink, Plate
from deckprint.drawing.shapes import (
    Art,
    Bitmap,
    Box,
    Credit,
    Curve,
    Drawing,
    Group,
    Item,
    Matrix,
    Shape,
    Stamp,
    Vector,
)
from deckprint.drawing.svg_art import svg_art
from deckprint.messages.problems import BadValueError
from deckprint.model import PatternSymbol
from deckprint.system.cache import digest

_MOST_PIXELS = 1024
_NUMBERS = {"M": 2, "L": 2, "C": 6, "Z": 0}


@lru_cache(maxsize=64)  # the studio asks again after every change
def pattern_symbol(look: str, stamp: Stamp, pixels: int) -> PatternSymbol:
    """`pixels` are those across the stamp's circle."""
    stored = _item(stamp, pixels)
    return PatternSymbol(look, StampRecord.model_validate(stored).restored(), stored)


def _item(item: Item, density: float) -> dict[str, object]:
    """`density` is in pixels to a unit."""
    if isinstance(item, Shape):
        usual = Shape(())
        style = {name: value for name in _PEN if (value := getattr(item, name)) != getattr(usual, name)}
        return {"path": _path(item.path), "fill": _color(item.fill), "stroke": _color(item.stroke), **style}
    matrix, density = [float(f"{part:.7g}") for part in item.matrix], density * item.matrix.scale
    if isinstance(item, Stamp):
        return {"matrix": matrix, "art": _art(item.art, density)}
    items = [_item(inner, density) for inner in item.items]
    return {"matrix": matrix, "items": items, "clip": item.clip and _path(item.clip)}


def _art(art: Art, density: float) -> dict[str, object]:
    common = {"box": art.box, "credit": art.credit}
    if isinstance(art, Drawing):
        return common | {"items": [_item(item, density) for item in art.items]}
    if isinstance(art, Vector) and art.svg and not (art.photos or art.bitmap.ramp):
        return common | {"svg": art.svg.decode()}
    bitmap, stream = art if isinstance(art, Bitmap) else art.bitmap, io.BytesIO()
    image = bitmap.image.copy()
    longest = min(_MOST_PIXELS, math.ceil(density * max(bitmap.box.width, bitmap.box.height)))
    image.thumbnail(
        (longest, longest), Image.Resampling.LANCZOS if bitmap.photographic else Image.Resampling.HAMMING
    )
    without_unseen(image).save(stream, "WEBP" if bitmap.photographic else "PNG", quality=92)
    ramp = bitmap.ramp and list(map(_color, bitmap.ramp))
    return common | {"box": bitmap.box, "image": base64.b64encode(stream.getvalue()).decode(), "ramp": ramp}


def _path(path: Curve) -> list[object]:
    return [[verb, [round(number, 3) for number in numbers]] for verb, numbers in path]


def _color(color: str | None) -> object:
    if not isinstance(color, Ink):
        return color
    plates = [[*plate, amount] for plate, amount in color.coverage.items()]
    return {"rgb": color.look, "plates": plates, "is_mixed": color.is_mixed}


def _drawable(path: Curve) -> Curve:
    if any(_NUMBERS[verb] != len(numbers) for verb, numbers in path) or (path and path[0][0] != "M"):
        raise BadValueError("stored-path")
    return path


_Percent = Annotated[float, Field(ge=0, le=100)]
_Path = Annotated[
    tuple[tuple[Literal["M", "L", "C", "Z"], tuple[Coordinate, ...]], ...], AfterValidator(_drawable)
]
_Matrix = tuple[Coordinate, Coordinate, Coordinate, Coordinate, Coordinate, Coordinate]
_PEN = ("width", "dash", "even_odd", "cap", "join", "miter_limit", "role")


class _InkRecord(Record):
    rgb: Color
    plates: list[
        tuple[
            Annotated[str, Field(pattern="^[^/]+$")], tuple[_Percent, _Percent, _Percent, _Percent], _Percent
        ]
    ]
    is_mixed: bool


def _restored(color: str | _InkRecord) -> str:
    if isinstance(color, str):
        return color
    return Ink(color.rgb, {Plate(name, cmyk): amount for name, cmyk, amount in color.plates}, color.is_mixed)


class _ShapeRecord(Record):
    path: _Path
    fill: Color | _InkRecord | None
    stroke: Color | _InkRecord | None
    width: Distance = Shape.width
    dash: tuple[Distance, ...] = ()
    even_odd: bool = False
    cap: Literal["butt", "round", "square"] = Shape.cap
    join: Literal["miter", "round", "bevel"] = Shape.join
    miter_limit: Distance = Shape.miter_limit
    role: Literal["art", "type"] = "art"

    def restored(self) -> Shape:
        fill, stroke = (_restored(color) if color else None for color in (self.fill, self.stroke))
        pen: dict[str, Any] = {name: getattr(self, name) for name in _PEN}
        return Shape(self.path, fill, stroke, **pen)


class _GroupRecord(Record):
    matrix: _Matrix
    items: "list[_ItemRecord]"
    clip: _Path | None

    def restored(self) -> Group:
        return Group(_all_restored(self.items), Matrix(*self.matrix), self.clip)


class _ArtRecord(Record):
    box: tuple[Coordinate, Coordinate, Coordinate, Coordinate]
    credit: Credit | None
    items: "tuple[_ItemRecord, ...]" = ()
    svg: str | None = None
    image: Base64Bytes | None = None
    ramp: tuple[Color | _InkRecord, Color | _InkRecord] | None = None

    def restored(self) -> Art:
        box = Box(*self.box)
        if self.image:
            image, _, is_lossy = decode(self.image, _MOST_PIXELS)
            ramp = (_restored(self.ramp[0]), _restored(self.ramp[1])) if self.ramp else None
            return Bitmap(digest(self.image, box, ramp), image, box, is_lossy, ramp, credit=self.credit)
        items = (Stamp(svg_art(self.svg.encode()).art),) if self.svg else _all_restored(self.items)
        return Drawing(digest(items, box), items, box, credit=self.credit)


class StampRecord(Record):
    matrix: _Matrix
    art: _ArtRecord

    def restored(self) -> Stamp:
        return Stamp(self.art.restored(), Matrix(*self.matrix))


_ItemRecord = Annotated[_ShapeRecord | StampRecord | _GroupRecord, Field(union_mode="left_to_right")]


def _all_restored(items: Sequence[_ItemRecord]) -> tuple[Item, ...]:
    return tuple(item.restored() for item in items)
