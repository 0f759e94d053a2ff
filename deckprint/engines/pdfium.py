"""PDFium: the pages of a PDF as pixels, or as paths. It may be used by one thread at a time."""

import atexit
from collections.abc import Iterator
from contextlib import closing, contextmanager
from threading import Lock
from typing import Any

import pypdfium2 as pdfium
from PIL import Image
from pypdfium2 import PdfDocument, raw

from deckprint.drawing.shapes import Box

PdfiumPage = Any  # pypdfium2 has no types

pdfium_lock = Lock()

_MOST_HELD_BYTES = 10_000_000

Window = tuple[int, int, int, int]  # left, top, right and bottom, in pixels

_MARGIN = 8  # pixels
_BAND = 256  # rows that are copied from PDFium at a time, so that an oversampled page is never held twice


class _Binder:
    """PDFium takes longer to set up Typst's colour profile than to read a page of shapes, and shares it
    only among the open pages of one document. So pages are read in a document whose first stays open."""

    def __init__(self) -> None:
        self._document, self._held_bytes = PdfDocument.new(), 0
        self._first_page: PdfiumPage = None

    @contextmanager
    def page(self, pdf: bytes) -> Iterator[PdfiumPage]:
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
def first_page(pdf: bytes) -> Iterator[PdfiumPage]:
    with pdfium_lock, _binder.page(pdf) as page:
        yield page


def page_size(pdf: bytes) -> tuple[float, float]:
    """Of the first page, in points."""
    with pdfium_lock, closing(PdfDocument(pdf)) as document:
        width, height = document.get_page_size(0)
    return width, height


class Raster:
    """A page on white, stretched to exactly `size`. PDFium leaves turned bitmaps jagged unless oversampled."""

    def __init__(self, page: pdfium.PdfPage, size: tuple[int, int], oversampling: int) -> None:
        self._page, self._size, self._oversampling = page, size, oversampling

    def inked_boxes(self) -> list[Box]:
        """In pixels. Outside them the page is blank."""
        with pdfium_lock:
            width, height = self._page.get_size()
            bounds = [item.get_bounds() for item in self._page.get_objects(max_depth=1)]
        across, down = self._size[0] / width, self._size[1] / height
        return [
            Box(left * across, (height - top) * down, right * across, (height - bottom) * down)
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
        with pdfium_lock:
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
    with pdfium_lock:
        document = pdfium.PdfDocument(pdf)
    try:
        with pdfium_lock:
            pages = list(document)
        yield pages
    finally:
        with pdfium_lock:
            document.close()
