"""PDFium: the pages of a PDF as pixels, or as paths. It may be used by one thread at a time."""

import atexit
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from ctypes import c_float, c_int, c_uint
from threading import Lock
from typing import Any, Literal, NamedTuple, get_args

import pypdfium2 as pdfium
from PIL import Image
from pypdfium2 import PdfDocument, raw

Handle = Any  # a page or a pointer into PDFium; pypdfium2 has no types
Verb = Literal["M", "L", "C", "Z"]
Segments = tuple[tuple[Verb, tuple[float, ...]], ...]
Rgb = tuple[int, int, int]
Cap = Literal["butt", "round", "square"]
Join = Literal["miter", "round", "bevel"]

_lock = Lock()

_MOST_HELD_BYTES = 10_000_000

Window = tuple[int, int, int, int]  # left, top, right and bottom, in pixels

_MARGIN = 8  # pixels
_BAND = 256  # rows that are copied from PDFium at a time, so that an oversampled page is never held twice


class Pen(NamedTuple):
    color: Rgb
    width: float
    dash: tuple[float, ...]
    cap: Cap
    join: Join


class PaintedPath(NamedTuple):
    path: Segments
    matrix: tuple[float, ...]  # to the page's coordinates, which the clips have already
    clips: list[Segments]
    fill: Rgb | None
    even_odd: bool
    pen: Pen | None


class _NotPlainError(Exception):
    pass


class PdfPage:
    def __init__(self, page: Handle) -> None:
        self._page = page
        self.size: tuple[float, float] = page.get_size()

    def clear_picture(self, size: tuple[int, int], corner: tuple[float, float], scale: float) -> Image.Image:
        """From that top left corner on. Clear wherever the page is not painted."""
        with closing(pdfium.PdfBitmap.new_native(*size, raw.FPDFBitmap_BGRA, rev_byteorder=True)) as bitmap:
            bitmap.fill_rect((255, 255, 255, 0), 0, 0, *size)
            placed = (round(length * scale) for length in (-corner[0], -corner[1], *self.size))
            raw.FPDF_RenderPageBitmap(
                bitmap, self._page, *placed, 0, raw.FPDF_REVERSE_BYTE_ORDER | raw.FPDF_ANNOT
            )
            image: Image.Image = bitmap.to_pil().copy()
        return image

    def plain_paths(self) -> list[PaintedPath] | None:
        """None if the page has anything else, such as an image or transparency."""
        count = raw.FPDFPage_CountObjects(self._page)
        try:
            return [_painted(raw.FPDFPage_GetObject(self._page, at)) for at in range(count)]
        except _NotPlainError:
            return None


def _painted(path: Handle) -> PaintedPath:
    if raw.FPDFPageObj_GetType(path) != raw.FPDF_PAGEOBJ_PATH or raw.FPDFPageObj_HasTransparency(path):
        raise _NotPlainError
    matrix, fill_rule, is_stroked = raw.FS_MATRIX(), c_int(), c_int()
    raw.FPDFPageObj_GetMatrix(path, matrix)
    raw.FPDFPath_GetDrawMode(path, fill_rule, is_stroked)
    return PaintedPath(
        _curve(raw.FPDFPath_GetPathSegment(path, at) for at in range(raw.FPDFPath_CountSegments(path))),
        (matrix.a, matrix.b, matrix.c, matrix.d, matrix.e, matrix.f),
        list(_clips(path)),
        fill=_colour(raw.FPDFPageObj_GetFillColor, path) if fill_rule.value else None,
        even_odd=fill_rule.value == raw.FPDF_FILLMODE_ALTERNATE,
        pen=_pen(path) if is_stroked.value else None,
    )


def _pen(path: Handle) -> Pen:
    width, phase, dash = c_float(), c_float(), (c_float * raw.FPDFPageObj_GetDashCount(path))()
    raw.FPDFPageObj_GetStrokeWidth(path, width)
    raw.FPDFPageObj_GetDashPhase(path, phase)
    raw.FPDFPageObj_GetDashArray(path, dash, len(dash))
    if phase.value:
        raise _NotPlainError
    cap, join = (
        get_args(Cap)[raw.FPDFPageObj_GetLineCap(path)],
        get_args(Join)[raw.FPDFPageObj_GetLineJoin(path)],
    )
    return Pen(_colour(raw.FPDFPageObj_GetStrokeColor, path), width.value, tuple(dash), cap, join)


def _colour(getter: Callable[..., int], path: Handle) -> Rgb:
    red, green, blue, alpha = c_uint(), c_uint(), c_uint(), c_uint()
    if not getter(path, red, green, blue, alpha) or alpha.value != 255:
        raise _NotPlainError
    return red.value, green.value, blue.value


def _clips(path: Handle) -> Iterator[Segments]:
    clips = raw.FPDFPageObj_GetClipPath(path)
    for clip in range(raw.FPDFClipPath_CountPaths(clips)):
        count = raw.FPDFClipPath_CountPathSegments(clips, clip)
        yield _curve(raw.FPDFClipPath_GetPathSegment(clips, clip, at) for at in range(count))


def _curve(points: Iterable[Handle]) -> Segments:
    """PDFium's segments are single points, three to a curve."""
    segments: list[tuple[Verb, tuple[float, ...]]] = []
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


class _Binder:
    """PDFium takes longer to set up Typst's colour profile than to read a page of shapes, and shares it
    only among the open pages of one document. So pages are read in a document whose first stays open."""

    def __init__(self) -> None:
        self._document, self._held_bytes = PdfDocument.new(), 0
        self._first_page: Handle = None

    @contextmanager
    def page(self, pdf: bytes) -> Iterator[Handle]:
        if self._held_bytes > _MOST_HELD_BYTES:  # a document never lets go of a page's objects
            self.close()
            self._document, self._held_bytes, self._first_page = PdfDocument.new(), 0, None
        self._held_bytes += len(pdf)
        with closing(PdfDocument(pdf)) as source:
            self._document.import_pages(source, [0])
        page = self._document[len(self._document) - 1]
        if self._first_page is None:
            self._first_page = page
        try:
            yield page
        finally:
            if page is not self._first_page:
                page.close()

    def close(self) -> None:
        self._document.close()


_binder = _Binder()
atexit.register(_binder.close)  # or pypdfium2 would, with a complaint


@contextmanager
def first_page(pdf: bytes) -> Iterator[PdfPage]:
    """Of a PDF that Typst wrote."""
    with _lock, _binder.page(pdf) as page:
        yield PdfPage(page)


@contextmanager
def own_first_page(pdf: bytes) -> Iterator[PdfPage]:
    """Of a user's PDF, which is not kept."""
    with _lock, closing(PdfDocument(pdf)) as document, closing(document[0]) as page:
        yield PdfPage(page)


def page_size(pdf: bytes) -> tuple[float, float]:
    """Of the first page, in points."""
    with _lock, closing(PdfDocument(pdf)) as document:
        width, height = document.get_page_size(0)
    return width, height


class Raster:
    """A page on white, stretched to exactly `size`. PDFium leaves turned bitmaps jagged unless oversampled."""

    def __init__(self, page: pdfium.PdfPage, size: tuple[int, int], oversampling: int) -> None:
        self._page, self._size, self._oversampling = page, size, oversampling

    def inked_boxes(self) -> list[tuple[float, float, float, float]]:
        """In pixels. Outside them the page is blank."""
        with _lock:
            width, height = self._page.get_size()
            bounds = [item.get_bounds() for item in self._page.get_objects(max_depth=1)]
        across, down = self._size[0] / width, self._size[1] / height
        return [
            (left * across, (height - top) * down, right * across, (height - bottom) * down)
            for left, bottom, right, top in bounds
        ]

    def image(self) -> Image.Image:
        return self._rendered((0, 0, *self._size))

    def part(self, window: Window) -> Image.Image:
        """Cut from a larger one, since PDFium can miss a turned bitmap in the corners of what it draws."""
        left, top, right, bottom = window
        larger = self._rendered((left - _MARGIN, top - _MARGIN, right + _MARGIN, bottom + _MARGIN))
        return larger.crop((_MARGIN, _MARGIN, larger.width - _MARGIN, larger.height - _MARGIN))

    def _rendered(self, window: Window) -> Image.Image:
        factor = self._oversampling
        left, top, right, bottom = (side * factor for side in window)
        width, height = right - left, bottom - top
        whole = self._size[0] * factor, self._size[1] * factor
        with _lock:
            bitmap = pdfium.PdfBitmap.new_native(width, height, raw.FPDFBitmap_BGR, rev_byteorder=True)
            bitmap.fill_rect((255, 255, 255, 255), 0, 0, width, height)
            raw.FPDF_RenderPageBitmap(bitmap, self._page, -left, -top, *whole, 0, raw.FPDF_REVERSE_BYTE_ORDER)
            pixels = bitmap.to_numpy()  # Python owns them, so they outlast the bitmap
            bitmap.close()
        image = Image.new("RGB", (width // factor, height // factor))
        for row in range(0, image.height, _BAND):
            band = Image.fromarray(pixels[row * factor : (row + _BAND) * factor])
            image.paste(band.reduce(factor), (0, row))
        return image


@contextmanager
def raster_of(pdf: bytes, size: tuple[int, int], oversampling: int = 1) -> Iterator[Raster]:
    """Of the first page."""
    with _pages_of(pdf) as pages:
        yield Raster(pages[0], size, oversampling)


def render_pdf(pdf: bytes, size: tuple[int, int], oversampling: int = 1) -> Iterator[Image.Image]:
    """Each page, whole."""
    with _pages_of(pdf) as pages:
        yield from (Raster(page, size, oversampling).image() for page in pages)


@contextmanager
def _pages_of(pdf: bytes) -> Iterator[list[pdfium.PdfPage]]:
    with _lock:
        document = pdfium.PdfDocument(pdf)
    try:
        with _lock:
            pages = list(document)
        yield pages
    finally:
        with _lock:
            document.close()
