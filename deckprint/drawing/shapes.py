"""Pages, and the few primitives that every writer understands.

Lengths are millimetres, y runs down, and angles are degrees clockwise. Artwork has units of its
own, which a Stamp's matrix turns into millimetres. Artwork with the same key looks the same, and a
writer stores it once per file.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from PIL import Image
from zlib_ng import zlib_ng

from deckprint.drawing.inks import Ink, Plate
from deckprint.system.cache import digest

ART_SIZE = 100.0  # the longer side of a picture in its own units, whatever its resolution

Point = tuple[float, float]
# The coordinates of a segment: two after "M" and "L", six after "C", none after "Z".
Segment = tuple[Literal["M", "L", "C", "Z"], tuple[float, ...]]
Curve = tuple[Segment, ...]


class Matrix(NamedTuple):
    """An affine map in the order that PDF and SVG share: (x, y) -> (ax + cy + e, bx + dy + f)."""

    a: float = 1.0
    b: float = 0.0
    c: float = 0.0
    d: float = 1.0
    e: float = 0.0
    f: float = 0.0

    def apply(self, x: float, y: float) -> Point:
        return self.a * x + self.c * y + self.e, self.b * x + self.d * y + self.f

    def after(self, first: Matrix) -> Matrix:
        turn = self._replace(e=0.0, f=0.0)
        return Matrix(*turn.apply(*first[0:2]), *turn.apply(*first[2:4]), *self.apply(*first[4:6]))

    @property
    def scale(self) -> float:
        return math.hypot(self.a, self.b)


IDENTITY = Matrix()


def place(x: float, y: float, scale: float = 1, angle: float = 0, anchor: Point = (0, 0)) -> Matrix:
    """Scale and turn about `anchor`, and put the anchor at (x, y)."""
    turn = math.radians(angle)
    cos, sin = scale * math.cos(turn), scale * math.sin(turn)
    return Matrix(
        cos, sin, -sin, cos, x - cos * anchor[0] + sin * anchor[1], y - sin * anchor[0] - cos * anchor[1]
    )


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, points: Iterable[Point]) -> Box:
        xs, ys = zip(*(list(points) or [(0.0, 0.0)]), strict=True)
        return cls(min(xs), min(ys), max(xs), max(ys))

    @classmethod
    def centred(cls, x: float, y: float, width: float, height: float) -> Box:
        return cls(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    @property
    def corners(self) -> list[Point]:
        left, top, right, bottom = self
        return [(left, top), (right, top), (right, bottom), (left, bottom)]

    def within(self, other: Box) -> Box:
        """The part that they share."""
        left, top = max(self.left, other.left), max(self.top, other.top)
        return Box(
            left, top, max(left, min(self.right, other.right)), max(top, min(self.bottom, other.bottom))
        )

    def grown(self, by: float) -> Box:
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)


@dataclass(frozen=True)
class Shape:
    path: Curve
    fill: str | None = None
    stroke: str | None = None
    width: float = 0.2
    dash: tuple[float, ...] = ()
    even_odd: bool = False
    cap: Literal["butt", "round", "square"] = "butt"
    join: Literal["miter", "round", "bevel"] = "round"
    miter_limit: float = 4.0
    # Grey and black print on the black plate alone, except in a ground: "art" that fills part of a page itself.
    # "type" is text and marks, which are never rasterised.
    # "cut" is a line for a cutting machine, which a PDF holds as a spot colour.
    role: Literal["art", "type", "cut"] = "art"
    is_traced: bool = field(default=False, repr=False)  # from a picture, which may be a private photo


class Credit(NamedTuple):
    """What a licence asks to be passed on."""

    full: str
    short: str


@dataclass(frozen=True, eq=False)
class _Credited:
    credit: Credit | None = field(default=None, repr=False, kw_only=True)


@dataclass(frozen=True, eq=False)
class Bitmap(_Credited):
    """RGB or RGBA pixels in sRGB, stretched over `box`."""

    key: str
    image: Image.Image = field(repr=False)
    box: Box
    photographic: bool = False
    # Every pixel lies between these two colours, so a press prints it in their inks. `key` depends on them.
    ramp: tuple[str, str] | None = field(default=None, repr=False)
    cut_from: str = field(default="", repr=False)  # the key of the bitmap that it is a part of

    def __getstate__(self) -> dict[str, Any]:
        """For the cache. Flat artwork is quicker to deflate than to write, and takes a thirtieth of the room."""
        image = self.image
        pixels = zlib_ng.compress(image.tobytes(), 0 if self.photographic else 1)
        return vars(self) | {"image": (image.mode, image.size, pixels)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        mode, size, pixels = state["image"]
        vars(self).update(state, image=Image.frombytes(mode, size, zlib_ng.decompress(pixels)))


@dataclass(frozen=True, eq=False)
class Vector(_Credited):
    """An SVG with gradients, masks, text or the like, in each form that a writer may need."""

    key: str
    svg: bytes | None = field(repr=False)  # None if it would look different without this machine's fonts
    pdf: bytes | None = field(repr=False)  # None if it has no faithful PDF form
    bitmap: Bitmap
    box: Box
    photos: Box | None = field(default=None, repr=False)  # where the bitmaps inside it show


@dataclass(frozen=True, eq=False)
class Drawing(_Credited):
    """Primitives that are stamped more than once."""

    key: str
    items: tuple[Item, ...] = field(repr=False)
    box: Box
    has_grounds: bool = field(default=False, repr=False)  # its own fills are a page's, and no picture's

    @classmethod
    def of(cls, items: Iterable[Item]) -> Drawing:
        items = tuple(items)
        return cls(digest(items), items, bounds(items))


Art = Bitmap | Vector | Drawing


class Stamp(NamedTuple):
    art: Art
    matrix: Matrix = IDENTITY
    label: str = ""


@dataclass(frozen=True)
class Group:
    items: tuple[Item, ...]
    matrix: Matrix = IDENTITY
    clip: Curve | None = None  # in the coordinates of the items
    name: str = ""
    is_layer: bool = field(default=False, repr=False)  # an editor can show or hide it by itself


Item = Shape | Stamp | Group


@dataclass(frozen=True)
class Page:
    width: float
    height: float
    items: tuple[Item, ...]
    trim: Box | None = None


def fitted(art: Art, box: Box, angle: float = 0) -> Stamp:
    """The artwork as large as fits the box, at its centre."""
    scale = min(box.width / max(art.box.width, 1e-9), box.height / max(art.box.height, 1e-9))
    return Stamp(art, place(*box.centre, scale, angle, art.box.centre))


def curve_points(path: Curve) -> Iterator[Point]:
    for _, numbers in path:
        yield from zip(numbers[::2], numbers[1::2], strict=True)


def bounds(items: Iterable[Item]) -> Box:
    """A box that holds all the ink, and may be a little larger."""
    corners: list[Point] = []
    for item in items:
        if isinstance(item, Shape):
            reach = item.width / 2 * (item.miter_limit if item.join == "miter" else 1.5) if item.stroke else 0
            corners += Box.around(curve_points(item.path)).grown(reach).corners
            continue
        if isinstance(item, Stamp):
            box = item.art.box
        else:
            box = Box.around(curve_points(item.clip)) if item.clip else bounds(item.items)
        corners += (item.matrix.apply(*corner) for corner in box.corners)
    return Box.around(corners)


def stamps_in(items: Iterable[Item], scale: float = 1.0) -> Iterator[tuple[Art, float]]:
    """The artwork that is stamped directly or within groups, and at what scale."""
    for item in items:
        if isinstance(item, Stamp):
            yield item.art, scale * item.matrix.scale
        elif isinstance(item, Group):
            yield from stamps_in(item.items, scale * item.matrix.scale)


def largest_scales(items: Iterable[Item]) -> dict[Art, float]:
    """Every piece of artwork at any depth, with the most millimetres that one of its units covers."""
    scales: dict[Art, float] = {}
    found = stamps_in(items)
    while True:
        grown: dict[Art, float] = {}
        for art, scale in found:
            if scale > scales.get(art, 0):
                scales[art] = grown[art] = scale
        inner = [
            pair
            for art, scale in grown.items()
            if isinstance(art, Drawing)
            for pair in stamps_in(art.items, scale)
        ]
        if not inner:
            return scales
        found = iter(inner)


def credits_in(items: Iterable[Item]) -> list[Credit]:
    return sorted({art.credit for art in largest_scales(items) if art.credit})


def credit_line(credits: Iterable[Credit]) -> str:
    return " ".join(credit.full for credit in credits)


def shapes_in(items: Iterable[Item]) -> Iterator[Shape]:
    """Within groups too, but not within stamped artwork."""
    for item in items:
        if isinstance(item, Shape):
            yield item
        elif isinstance(item, Group):
            yield from shapes_in(item.items)


def colours_in(items: Sequence[Item]) -> set[str]:
    """At any depth. Of pixels, only the ends of a ramp count."""
    shapes, colours = list(shapes_in(items)), set[str]()
    for art in largest_scales(items):
        if isinstance(art, Drawing):
            shapes += shapes_in(art.items)
        else:
            colours.update((art.bitmap if isinstance(art, Vector) else art).ramp or ())
    return colours | {color for shape in shapes for color in (shape.fill, shape.stroke) if color}


def spots_among(colours: Iterable[str]) -> list[Plate]:
    return sorted({spot for color in colours if isinstance(color, Ink) for spot in color.spots})


def mapped(
    art: Art, change: str, shape: Callable[[Shape], Shape], leaf: Callable[[Bitmap | Vector], Art]
) -> Art:
    """`change` names what the two functions do, for the new artwork's key."""

    def item(old: Item) -> Item:
        if isinstance(old, Shape):
            return shape(old)
        if isinstance(old, Stamp):
            return old._replace(art=mapped(old.art, change, shape, leaf))
        return replace(old, items=tuple(map(item, old.items)))

    if isinstance(art, Drawing):
        return replace(art, key=digest(art.key, change), items=tuple(map(item, art.items)))
    return replace(leaf(art), credit=art.credit)
