"""Pages as PNG files."""

import io

from deckprint.graphics.drawing import Page
from deckprint.writers.images import Images
from deckprint.writers.inks import srgb_profile
from deckprint.writers.pdf import page_image, pixel_size


def png_bytes(page: Page, images: Images, dpi: float) -> bytes:
    stream = io.BytesIO()
    image = page_image(page, images, pixel_size(page.width, page.height, dpi))
    image.save(stream, "PNG", dpi=(dpi, dpi), icc_profile=srgb_profile(), compress_level=3)
    return stream.getvalue()
