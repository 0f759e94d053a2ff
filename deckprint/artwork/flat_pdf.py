"""Reading a page of plain fills and strokes, as Typst writes it, back into shapes."""

import math
from collections.abc import Callable, Iterable, Iterator
from ctypes import c_float, c_int, c_uint
from dataclasses import replace
from itertools import repeat
from typing import Any, Literal

from pypdfium2 import raw

from deckprint.artwork.pdf_pages import first_page
from deckprint.graphics import curves
from deckprint.graphics.colors import to_hex
from deckprint.graphics.drawing import Box, Curve, Group, Item, Matrix, Segment, Shape, bounds, curve_points

Handle = Any  # a pointer into PDFium

_CAPS: tuple[Literal["butt", "round", "square"], ...] = ("butt", "round", "square")
_JOINS: tuple[Literal["miter", "round", "bevel"], ...] = ("miter", "round", "bevel")
_SVG_MITER_LIMIT = 4.0


class _NotFlatError(Exception):
    pass


def flat_items(pdf: bytes, scale: float, is_plain: bool) -> list[Item] | None:
    """None if the page has gradients, transparency, images or anything else that a Shape cannot say.

    `is_plain` vouches that it has none of what PDFium does not report: see `pdf_details`.
    """
    miter_limits: Iterable[float] | None = repeat(_SVG_MITER_LIMIT)
    if not is_plain:
        from deckprint.artwork import pdf_details  # pypdf is slow to load

        miter_limits = pdf_details.miter_limits(pdf)
    if miter_limits is None:
        return None
    with first_page(pdf) as page:
        upright = Matrix(scale, 0, 0, -scale, 0, page.get_height() * scale)
        paths = [raw.FPDFPage_GetObject(page, at) for at in range(raw.FPDFPage_CountObjects(page))]
        if isinstance(miter_limits, list) and len(miter_limits) != len(paths):
            return None
        try:
            return [_item(path, limit, upright) for path, limit in zip(paths, miter_limits, strict=False)]
        except _NotFlatError:
            return None


def _item(path: Handle, miter_limit: float, upright: Matrix) -> Item:
    if raw.FPDFPageObj_GetType(path) != raw.FPDF_PAGEOBJ_PATH or raw.FPDFPageObj_HasTransparency(path):
        raise _NotFlatError
    own = raw.FS_MATRIX()
    raw.FPDFPageObj_GetMatrix(path, own)
    matrix = upright.after(Matrix(own.a, own.b, own.c, own.d, own.e, own.f))
    item = _transformed(_shape(path, miter_limit), matrix)
    return _clipped(item, [curves.transformed(clip, upright) for clip in _clips(path)])


def _shape(path: Handle, miter_limit: float) -> Shape:
    fill_rule, is_stroked = c_int(), c_int()
    raw.FPDFPath_GetDrawMode(path, fill_rule, is_stroked)
    segments = (raw.FPDFPath_GetPathSegment(path, at) for at in range(raw.FPDFPath_CountSegments(path)))
    shape = Shape(
        _curve(segments),
        fill=_colour(raw.FPDFPageObj_GetFillColor, path) if fill_rule.value else None,
        even_odd=fill_rule.value == raw.FPDF_FILLMODE_ALTERNATE,
    )
    if not is_stroked.value:
        return shape
    width, phase, dash = c_float(), c_float(), (c_float * raw.FPDFPageObj_GetDashCount(path))()
    raw.FPDFPageObj_GetStrokeWidth(path, width)
    raw.FPDFPageObj_GetDashPhase(path, phase)
    raw.FPDFPageObj_GetDashArray(path, dash, len(dash))
    if phase.value:
        raise _NotFlatError
    return replace(
        shape,
        stroke=_colour(raw.FPDFPageObj_GetStrokeColor, path),
        width=width.value,
        dash=tuple(dash),
        cap=_CAPS[raw.FPDFPageObj_GetLineCap(path)],
        join=_JOINS[raw.FPDFPageObj_GetLineJoin(path)],
        miter_limit=miter_limit,
    )


def _colour(getter: Callable[..., int], path: Handle) -> str:
    red, green, blue, alpha = c_uint(), c_uint(), c_uint(), c_uint()
    if not getter(path, red, green, blue, alpha) or alpha.value != 255:
        raise _NotFlatError
    return to_hex([red.value, green.value, blue.value])


def _clips(path: Handle) -> Iterator[Curve]:
    """In the page's coordinates."""
    clips = raw.FPDFPageObj_GetClipPath(path)
    for clip in range(raw.FPDFClipPath_CountPaths(clips)):
        count = raw.FPDFClipPath_CountPathSegments(clips, clip)
        yield _curve(raw.FPDFClipPath_GetPathSegment(clips, clip, at) for at in range(count))


def _curve(points: Iterable[Handle]) -> Curve:
    """PDFium's segments are single points, three to a curve."""
    segments: list[Segment] = []
    x, y = c_float(), c_float()
    start: tuple[float, ...] = ()
    controls: tuple[float, ...] = ()
    for point in points:
        raw.FPDFPathSegment_GetPoint(point, x, y)
        kind, place = raw.FPDFPathSegment_GetType(point), (x.value, y.value)
        if kind == raw.FPDF_SEGMENT_MOVETO:
            start = place
            segments.append(("M", place))
        elif kind == raw.FPDF_SEGMENT_LINETO:
            segments.append(("L", place))
        elif len(controls) < 4:
            controls += place
            continue
        else:
            segments.append(("C", controls + place))
            controls = ()
        if raw.FPDFPathSegment_GetClose(point):
            if segments[-1] == ("L", start):  # closing draws that line anyway
                segments.pop()
            segments.append(("Z", ()))
    return tuple(segments)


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
