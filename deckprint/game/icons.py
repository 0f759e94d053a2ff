"""The app's icon: the deck's first card."""

import io

from PIL import Image

from deckprint.graphics import curves
from deckprint.graphics.drawing import Box, Drawing, Page, Shape, fitted
from deckprint.support.units import MM_PER_INCH
from deckprint.writers.images import Images
from deckprint.writers.pdf import page_image
from deckprint.writers.png import credit_chunk

SIZES = (192, 512)
_PAGE = Box(0, 0, 100, 100)
_SAFE = _PAGE.grown(-11)  # phones cut an icon to a shape of their own


def icon_files(card: Drawing, ground: str) -> dict[str, bytes]:
    page = Page(100, 100, (Shape(curves.rectangle(_PAGE.grown(1)), ground), fitted(card, _SAFE)))
    largest = page_image(page, Images(page.items, SIZES[-1] / 100 * MM_PER_INCH), (SIZES[-1], SIZES[-1]))
    files = {}
    for size in SIZES:
        stream = io.BytesIO()
        largest.resize((size, size), Image.Resampling.LANCZOS).quantize(256).save(
            stream, "PNG", pnginfo=credit_chunk(page)
        )
        files[f"icon-{size}.png"] = stream.getvalue()
    return files
