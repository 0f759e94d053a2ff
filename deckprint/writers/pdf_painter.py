"""Primitives as PDF drawing operators. Each piece of artwork is stored once, as a form or an image."""

from collections.abc import Iterable
from typing import Literal

from deckprint.graphics.colors import to_rgb
from deckprint.graphics.drawing import (
    IDENTITY,
    Art,
    Bitmap,
    Box,
    Curve,
    Drawing,
    Group,
    Item,
    Matrix,
    Shape,
    Stamp,
)
from deckprint.writers.images import Images
from deckprint.writers.inks import Separation, srgb_profile
from deckprint.writers.pdf_objects import Document, number

Layer = Literal["all", "art", "type"]

_OPERATORS = {"M": "m", "L": "l", "C": "c", "Z": "h"}
_CAPS, _JOINS = ("butt", "round", "square"), ("miter", "round", "bevel")
_CUT_CONTOUR = (
    "[/Separation /CutContour /DeviceCMYK <</FunctionType 2 /Domain [0 1] /C0 [0 0 0 0] /C1 [0 1 0 0] /N 1>>]"
)


class Painter:
    def __init__(
        self, document: Document, images: Images, separation: Separation | None, tagged: bool
    ) -> None:
        self._document, self._images, self._separation = document, images, separation
        self._space = "/DeviceCMYK" if separation else "/DeviceRGB"
        self._tagged = tagged and not separation
        if self._tagged:
            self._space = f"[/ICCBased {document.stream(srgb_profile(), N='3', Alternate='/DeviceRGB')}]"
        self._objects: dict[tuple[str, Layer], tuple[str, str]] = {}

    @property
    def blending_group(self) -> str:
        return f"<</S /Transparency /CS {self._space}>>"

    def content(
        self, items: Iterable[Item], layer: Layer = "all", beneath: Bitmap | None = None
    ) -> tuple[str, str]:
        """The operators, and the resources that they name. The "type" layer includes the cut lines."""
        used: dict[str, None] = {}
        first = [self._operators(Stamp(beneath), "all", used)] if beneath else []
        operators = "\n".join([*first, *(self._operators(item, layer, used) for item in items)])
        spaces = [f"/sRGB {self._space}"] * self._tagged + [f"/Cut {_CUT_CONTOUR}"] * ("/Cut CS" in operators)
        resources = f"/ColorSpace <<{' '.join(spaces)}>>" if spaces else ""
        if "/Cut CS" in operators:
            resources += " /ExtGState <</Overprint <</Type /ExtGState /OP true /op true /OPM 1>>>>"
        if used:
            resources += (
                f" /XObject <<{' '.join(f'/X{reference.split()[0]} {reference}' for reference in used)}>>"
            )
        return operators, f"<<{resources}>>"

    def _operators(self, item: Item, layer: Layer, used: dict[str, None]) -> str:
        if isinstance(item, Stamp):
            if layer == "type" and not isinstance(item.art, Drawing):
                return ""
            key = item.art.key, layer
            reference, showing = self._objects.get(key) or self._objects.setdefault(
                key, self._stored(item.art, layer)
            )
            used[reference] = None
            return f"q {_transform(item.matrix)}{showing} Q"
        if isinstance(item, Group):
            clip = f"{_path(item.clip)} W n\n" if item.clip else ""
            inner = "\n".join(self._operators(part, layer, used) for part in item.items)
            return f"q {_transform(item.matrix)}{clip}{inner} Q"
        return self._shape(item) if layer == "all" or (layer == "art") == (item.role == "art") else ""

    def _shape(self, shape: Shape) -> str:
        if not shape.path or not (shape.fill or shape.stroke):
            return ""
        parts = [self._colour(shape.fill, shape.role == "type")] if shape.fill else []
        if shape.stroke:
            pen = self._colour(shape.stroke, shape.role == "type").upper().replace("/SRGB", "/sRGB")
            parts.append("/Overprint gs /Cut CS 1 SCN" if shape.role == "cut" else pen)
            parts.append(
                f"{number(shape.width, 4)} w {_CAPS.index(shape.cap)} J {_JOINS.index(shape.join)} j"
            )
            parts += [f"{number(shape.miter_limit)} M"] if shape.join == "miter" else []
            parts += [f"[{' '.join(map(number, shape.dash))}] 0 d"] if shape.dash else []
        paint = ("B" if shape.stroke else "f") + "*" * shape.even_odd if shape.fill else "S"
        return f"q {' '.join(parts)} {_path(shape.path)} {paint} Q"

    def _colour(self, color: str, is_type: bool) -> str:
        if self._separation:
            return f"{' '.join(map(number, self._separation.colour(color, is_type)))} k"
        levels = " ".join(number(channel / 255, 4) for channel in to_rgb(color))
        return f"/sRGB cs {levels} scn" if self._tagged else f"{levels} rg"

    def _stored(self, art: Art, layer: Layer) -> tuple[str, str]:
        """The object's reference, and the operators that show it in the artwork's own units."""
        box, matrix = art.box, IDENTITY
        if isinstance(art, Drawing):
            operators, resources = self.content(art.items, layer)
            # Lettering reaches past its box, which is only the frame of its lines.
            bounds = " ".join(map(number, box.grown(100)))
            reference = self._document.stream(
                operators.encode(), Type="/XObject", Subtype="/Form", BBox=f"[{bounds}]", Resources=resources
            )
        elif isinstance(art, Bitmap):
            reference, matrix = self._image(art), _upright(box, 1, 1)
        elif art.pdf and not self._separation:
            from deckprint.writers.pdf_import import imported_page  # pypdf is slow to load

            reference, width, height = imported_page(self._document, art.pdf)
            matrix = _upright(box, width, height)
        else:
            return self._stored(art.bitmap, layer)
        return reference, f"{_transform(matrix)}/X{reference.split()[0]} Do"

    def _image(self, bitmap: Bitmap) -> str:
        (width, height), colours, is_jpeg, alpha = self._images.for_pdf(bitmap, self._separation)
        entries = {"Type": "/XObject", "Subtype": "/Image", "Width": str(width), "Height": str(height)}
        entries |= {"BitsPerComponent": "8", "Filter": "/FlateDecode"}
        if alpha:
            entries["SMask"] = self._document.stream(alpha, ColorSpace="/DeviceGray", **entries)
        entries |= {"Filter": "/DCTDecode"} if is_jpeg else {}
        return self._document.stream(colours, ColorSpace=self._space, **entries)


def _upright(box: Box, width: float, height: float) -> Matrix:
    """Stretch an object of that size, whose y runs up, over the box."""
    return Matrix(box.width / width, 0, 0, -box.height / height, box.left, box.bottom)


def _transform(matrix: Matrix) -> str:
    if matrix == IDENTITY:
        return ""
    a, b, c, d, e, f = matrix
    return f"{a:.6f} {b:.6f} {c:.6f} {d:.6f} {e:.3f} {f:.3f} cm "


def _path(path: Curve) -> str:
    return " ".join(" ".join([*map(number, numbers), _OPERATORS[verb]]) for verb, numbers in path)
