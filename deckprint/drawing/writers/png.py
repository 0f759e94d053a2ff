"""Pages as PNG files."""

import io

from PIL import Image
from PIL.PngImagePlugin import PngInfo

from deckprint.drawing.shapes import Page, credit_line, credits_in
from deckprint.drawing.writers.images import Images
from deckprint.drawing.writers.pdf import page_image, pixel_size
from deckprint.drawing.writers.separation import srgb_profile

_OPAQUE_IF_DARK = [255] * 128 + [0] * 128


def png_bytes(page: Page, images: Images, dpi: float) -> bytes:
    return _encoded(page_image(page, images, pixel_size(page.width, page.height, dpi)), page, dpi)


def stencilled_png_bytes(page: Page, stencil: Page, images: Images, dpi: float) -> bytes:
    """Wholly opaque where the stencil is black, and wholly transparent elsewhere."""
    size = pixel_size(page.width, page.height, dpi)
    alpha = page_image(stencil, images, size, smooth=False).getchannel(0).point(_OPAQUE_IF_DARK)
    image = page_image(page, images, size)
    image.putalpha(alpha)
    return _encoded(image, page, dpi)


def credit_chunk(page: Page) -> PngInfo:
    """A PNG is often passed on by itself, without credits.txt."""
    chunks = PngInfo()
    if credits := credit_line(credits_in(page.items)):
        chunks.add_text("Copyright", credits)
    return chunks


def _encoded(image: Image.Image, page: Page, dpi: float) -> bytes:
    stream = io.BytesIO()
    image.save(
        stream,
        "PNG",
        dpi=(dpi, dpi),
        icc_profile=srgb_profile(),
        compress_level=3,
        pnginfo=credit_chunk(page),
    )
    return stream.getvalue()
