"""PDF pages as pixels."""

from collections.abc import Iterator
from threading import Lock

import pypdfium2 as pdfium
from PIL import Image
from pypdfium2 import raw

_pdfium_lock = Lock()  # PDFium may be used by one thread at a time


def render_pdf(pdf: bytes, size: tuple[int, int], oversampling: int = 1) -> Iterator[Image.Image]:
    """Each page on white, stretched to exactly `size`. PDFium leaves turned bitmaps jagged unless oversampled."""
    width, height = size[0] * oversampling, size[1] * oversampling
    with _pdfium_lock:
        document = pdfium.PdfDocument(pdf)
        count = len(document)
    try:
        for number in range(count):
            with _pdfium_lock:
                page = document[number]
                bitmap = pdfium.PdfBitmap.new_native(width, height, raw.FPDFBitmap_BGR, rev_byteorder=True)
                bitmap.fill_rect((255, 255, 255, 255), 0, 0, width, height)
                raw.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, raw.FPDF_REVERSE_BYTE_ORDER)
                image = bitmap.to_pil()
                bitmap.close()
                page.close()
            yield image.reduce(oversampling) if oversampling > 1 else image
    finally:
        with _pdfium_lock:
            document.close()
