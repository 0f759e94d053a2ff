"""A PDF's page as artwork: as a picture, or as shapes if it has only the plain fills and strokes that Typst writes."""

import io
import math
from collections.abc import Iterable
from dataclasses import replace
from itertools import repeat
from typing import Any

from PIL import Image, ImageChops

from deckprint.drawing import curves
from deckprint.drawing.colours import to_hex
from deckprint.drawing.shapes import Box, Curve, Group, Item, Matrix, Shape, bounds, curve_points
from deckprint.engines.pdfium import PaintedPath, PdfPage, first_page, own_first_page

_FULL_PIXELS = 4096  # the longer side of the picture, as if it were a bitmap
_SURVEY_PIXELS = 1500
_PAPER_MARGIN = 0.04  # left around what is drawn on painted white, so that the white is seen to be a ground


_SVG_MITER_LIMIT = 4.0

_PDF_MITER_LIMIT = 10.0
_PAINTING_OPERATORS = (b"f", b"f*", b"S", b"B", b"B*")


def first_page_picture(pdf: bytes, longest: int, shortest: int) -> tuple[Image.Image, tuple[int, int]]:
    """Only the part that is drawn on, so that a small logo on A4 is sharp; and its size at the most pixels."""
    with own_first_page(pdf) as page:
        whole = Box(0, 0, *page.size)
        scale = _SURVEY_PIXELS / max(whole.width, whole.height)
        part = Box(*(edge / scale for edge in _drawn_part(_rendered(page, whole, scale))))
        short, long = sorted((part.width, part.height))
        image = _rendered(page, part, min(_FULL_PIXELS / long, max(longest / long, shortest / short)))
    is_opaque = image.getchannel("A").getextrema() == (255, 255)
    return image.convert("RGB") if is_opaque else image, _pixels(part, _FULL_PIXELS / long)


def whole_page_picture(pdf: bytes, longest: int) -> Image.Image:
    """On a clear ground."""
    with first_page(pdf) as page:
        return _rendered(page, Box(0, 0, *page.size), longest / max(page.size))


def _drawn_part(image: Image.Image) -> Box:
    alpha = image.getchannel("A")
    whole = Box(0, 0, *image.size)
    if alpha.crop((1, 1, image.width - 1, image.height - 1)).getextrema() != (255, 255):
        painted = Box(*(alpha.getbbox() or whole))
        inner = (painted.left + 1, painted.top + 1, painted.right - 1, painted.bottom - 1)
        # A photo that is placed on the page stays opaque, without the blank sliver beside its edge.
        is_solid = min(painted.width, painted.height) > 2 and alpha.crop(inner).getextrema() == (255, 255)
        return Box(*inner) if is_solid else painted
    ink = Box(*(ImageChops.invert(image.convert("RGB")).getbbox() or whole))
    margin = _PAPER_MARGIN * max(ink.width, ink.height)
    return ink.grown(margin).within(whole.grown(-1))


def _pixels(part: Box, scale: float) -> tuple[int, int]:
    return max(1, round(part.width * scale)), max(1, round(part.height * scale))


def _rendered(page: PdfPage, part: Box, scale: float) -> Image.Image:
    return page.clear_picture(_pixels(part, scale), (part.left, part.top), scale)


def flat_items(pdf: bytes, scale: float, is_plain: bool) -> list[Item] | None:
    """None if the page has gradients, transparency, images or anything else that a Shape cannot say.

    `is_plain` vouches that it has none of what PDFium does not report: see `_miter_limits`.
    """
    miter_limits: Iterable[float] | None = repeat(_SVG_MITER_LIMIT)
    if not is_plain:
        miter_limits = _miter_limits(pdf)
    if miter_limits is None:
        return None
    with first_page(pdf) as page:
        upright, paths = Matrix(scale, 0, 0, -scale, 0, page.size[1] * scale), page.plain_paths()
    if paths is None or (isinstance(miter_limits, list) and len(miter_limits) != len(paths)):
        return None
    return [_item(path, limit, upright) for path, limit in zip(paths, miter_limits, strict=False)]


def _item(painted: PaintedPath, miter_limit: float, upright: Matrix) -> Item:
    shape = Shape(painted.path, fill=painted.fill and to_hex(painted.fill), even_odd=painted.even_odd)
    if pen := painted.pen:
        shape = replace(
            shape,
            stroke=to_hex(pen.color),
            width=pen.width,
            dash=pen.dash,
            cap=pen.cap,
            join=pen.join,
            miter_limit=miter_limit,
        )
    item = _transformed(shape, upright.after(Matrix(*painted.matrix)))
    return _clipped(item, [curves.transformed(clip, upright) for clip in painted.clips])


def _transformed(shape: Shape, matrix: Matrix) -> Item:
    stretch = math.hypot(matrix.c, matrix.d) / matrix.scale if matrix.scale else 0
    skew = matrix.a * matrix.c + matrix.b * matrix.d
    if shape.stroke and (abs(stretch - 1) > 1e-3 or abs(skew) > 1e-3 * matrix.scale**2):
        return Group((shape,), matrix)  # the pen is distorted too
    dash = tuple(length * matrix.scale for length in shape.dash)
    path = curves.transformed(shape.path, matrix)
    return replace(shape, path=path, width=shape.width * matrix.scale, dash=dash)


def _clipped(item: Item, clips: list[Curve]) -> Item:
    if not clips:
        return item
    ink = bounds([item])
    for clip in reversed(clips):
        box = Box.around(curve_points(clip))
        is_box = len(clip) <= 6 and set(curve_points(clip)) == set(box.corners)
        if not is_box or Box.around([*box.grown(0.01).corners, *ink.corners]) != box.grown(0.01):
            item = Group((item,), clip=clip)
    return item


def _miter_limits(pdf: bytes) -> list[float] | None:
    """One for each painted path. None if the page has a pattern or an even-odd clip, which no Shape can say."""
    from pypdf import PdfReader  # slow to load

    page: Any = PdfReader(io.BytesIO(pdf)).pages[0]
    contents = page.get_contents()
    if "/Pattern" in page["/Resources"]:
        return None
    limits: list[float] = []
    saved = [_PDF_MITER_LIMIT]
    for operands, operator in contents.operations if contents is not None else ():
        if operator == b"W*":
            return None
        if operator == b"q":
            saved.append(saved[-1])
        elif operator == b"Q":
            saved.pop()
        elif operator == b"M":
            saved[-1] = float(operands[0])
        elif operator in _PAINTING_OPERATORS:
            limits.append(saved[-1])
    return limits
