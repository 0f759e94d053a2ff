"""preview.png."""

import io
from itertools import islice

from deckprint.graphics.drawing import Bitmap
from deckprint.graphics.inventory import largest_scales
from deckprint.outputs.folder import File
from deckprint.outputs.printables import Printables
from deckprint.sheets.preview import MOST_SYMBOLS, preview_page
from deckprint.support.units import MM_PER_INCH
from deckprint.writers.images import Images
from deckprint.writers.inks import srgb_profile
from deckprint.writers.pdf import page_image, pixel_size
from deckprint.writers.png import credit_chunk

_PIXELS, _MOST_DPI = 1440, 200


def preview_file(printables: Printables) -> File:
    deck = printables.deck
    shown = max(2, MOST_SYMBOLS // deck.design.symbols_per_card ** len(deck.levels))
    fronts = islice(printables.in_sets(printables.fronts), min(shown, len(deck.cards)))
    sides = [*fronts, *filter(None, [printables.back])]
    page = preview_page(sides, deck.room.shape)
    dpi = min(_PIXELS / page.width * MM_PER_INCH, _MOST_DPI)
    # Turned photos come out ragged unless they are drawn larger first; flat artwork is spared the time.
    smooth = any(isinstance(art, Bitmap) and art.photographic for art in largest_scales(page.items))
    images = Images(page.items, 2 * dpi if smooth else dpi, rough=not smooth)
    images.prepare(images.for_pdf)
    stream, image = (
        io.BytesIO(),
        page_image(page, images, pixel_size(page.width, page.height, dpi), smooth=smooth),
    )
    image.save(stream, "PNG", compress_level=2, icc_profile=srgb_profile(), pnginfo=credit_chunk(page))
    return "preview.png", stream.getvalue()
