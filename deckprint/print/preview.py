"""preview.png: the deck at a glance."""

import io
import math
from collections.abc import Sequence
from itertools import islice

from deckprint.drawing import curves
from deckprint.drawing.geometry import CardShape
from deckprint.drawing.shapes import Bitmap, Box, Group, Item, Page, Shape, largest_scales, place
from deckprint.drawing.writers.images import Images
from deckprint.drawing.writers.pdf import page_image, pixel_size
from deckprint.drawing.writers.png import credit_chunk
from deckprint.drawing.writers.separation import srgb_profile
from deckprint.print.cards import Side
from deckprint.print.printables import Printables
from deckprint.system.folders import File
from deckprint.system.units import MM_PER_INCH

_PIXELS, _MOST_DPI = 1440, 200

MOST_SYMBOLS = 600  # beyond this, further cards would only be specks
_TABLE, _SHADOW = "#ece8e1", "#d3cdc2"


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


def preview_page(sides: Sequence[Side], shape: CardShape) -> Page:
    gap = shape.width / 14
    across, down = shape.width + gap, shape.height + gap
    columns = min(len(sides), math.ceil(math.sqrt(1.6 * len(sides) * down / across)))
    rows = math.ceil(len(sides) / columns)
    columns = math.ceil(len(sides) / rows)
    width, height = columns * across + gap, rows * down + gap
    items: list[Item] = [Shape(curves.rectangle(Box(0, 0, width, height).grown(1)), _TABLE)]
    for at, side in enumerate(sides):
        x, y = gap / 2 + (at % columns + 0.5) * across, gap / 2 + (at // columns + 0.5) * down
        items.append(Group((Shape(shape.path(gap / 12), _SHADOW),), place(x, y + gap / 8)))
        items.append(side.within(shape.path(), x, y))
    return Page(width, height, tuple(items))
