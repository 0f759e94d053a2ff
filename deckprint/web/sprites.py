"""One piece of artwork as an SVG file. A browser shows it as an image, in which nothing can run."""

from deckprint.graphics.drawing import Art, Box, Drawing, Page, Stamp, bounds, place
from deckprint.support.units import MM_PER_INCH
from deckprint.writers.images import Images
from deckprint.writers.svg import SvgWriter


def sprite_box(art: Art) -> Box:
    """What the sprite covers, in the artwork's own units."""
    ink = bounds(art.items) if isinstance(art, Drawing) else art.box
    return Box(*(round(side, 2) for side in ink.grown(0.5)))


def sprite(art: Art, pixels: int) -> bytes:
    """Any bitmap in it gets the resolution that `pixels` across the whole would have."""
    box = sprite_box(art)
    page = Page(box.width, box.height, (Stamp(art, place(-box.left, -box.top)),))
    images = Images(page.items, pixels / max(box.width, box.height) * MM_PER_INCH)
    return SvgWriter(images).page(page, "")
