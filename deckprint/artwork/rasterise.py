"""PDF pages as pixels."""

from collections.abc import Iterator

import pypdfium2 as pdfium
from PIL import Image
from pypdfium2 import raw

from deckprint.artwork.pdf_pages import pdfium_lock


def render_pdf(pdf: bytes, size: tuple[int, int], oversampling: int = 1) -> Iterator[Image.Image]:
    """Each page on white, stretched to exactly `size`. PDFium leaves turned bitmaps jagged unless oversampled."""
    width, height = size[0] * oversampling, size[1] * oversampling
    with pdfium_lock:
        document = pdfium.PdfDocument(pdf)
        count = len(document)
    try:
        for number in range(count):
            with pdfium_lock:
                page = document[number]
                bitmap = pdfium.PdfBitmap.new_native(width, height, raw.FPDFBitmap_BGR, rev_byteorder=True)
                bitmap.fill_rect((255, 255, 255, 255), 0, 0, width, height)
                raw.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, raw.FPDF_REVERSE_BYTE_ORDER)
                image = bitmap.to_pil()
                bitmap.close()
                page.close()
            yield image.reduce(oversampling) if oversampling > 1 else image
    finally:
        with pdfium_lock:
            document.close()
