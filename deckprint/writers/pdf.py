"""Pages as a PDF, and as pixels by way of one."""

from collections.abc import Iterable
from dataclasses import replace

from PIL import Image

from deckprint.artwork.rasterise import render_pdf
from deckprint.graphics.drawing import Bitmap, Box, Drawing, Page
from deckprint.graphics.inventory import largest_scales
from deckprint.support.cache import digest
from deckprint.support.units import MM_PER_INCH, POINTS_PER_MM
from deckprint.writers.images import Images
from deckprint.writers.pdf_metadata import PdfOptions, finished
from deckprint.writers.pdf_objects import Document, number
from deckprint.writers.pdf_painter import Layer, Painter

_MOST_OVERSAMPLED_PIXELS = 60_000_000


def pdf_bytes(pages: Iterable[Page], images: Images, options: PdfOptions, layer: Layer = "all") -> bytes:
    document = Document(options.version)
    separation = options.intent if options.cmyk else None
    painter = Painter(document, images, separation, options.tagged)
    flattened: dict[str, tuple[str, str]] = {}
    for page in pages:
        if options.flatten and _has_transparency(page):
            key = digest(page)
            if key not in flattened:
                flattened[key] = _flattened(page, images, painter)
            operators, resources = flattened[key]
        else:
            operators, resources = painter.content(page.items, layer)
        scale, height = number(POINTS_PER_MM, 7), number(page.height * POINTS_PER_MM, 4)
        contents = document.stream(f"{scale} 0 0 -{scale} 0 {height} cm\n{operators}".encode())
        whole = _rectangle(Box(0, 0, page.width, page.height), page.height)
        trim = _rectangle(page.trim, page.height) if page.trim else whole
        group = (
            {"Group": painter.blending_group} if options.standard == "pdf/x-4" and not options.flatten else {}
        )
        document.add_page(
            MediaBox=whole, BleedBox=whole, TrimBox=trim, Contents=contents, Resources=resources, **group
        )
    return finished(document, options)


def page_image(
    page: Page, images: Images, size: tuple[int, int], layer: Layer = "all", smooth: bool = True
) -> Image.Image:
    pdf = pdf_bytes([replace(page, trim=None)], images, PdfOptions(tagged=False), layer)
    oversampling = 2 if smooth and 4 * size[0] * size[1] <= _MOST_OVERSAMPLED_PIXELS else 1
    (image,) = render_pdf(pdf, size, oversampling)
    return image


def pixel_size(width: float, height: float, dpi: float) -> tuple[int, int]:
    return max(1, round(width / MM_PER_INCH * dpi)), max(1, round(height / MM_PER_INCH * dpi))


def _has_transparency(page: Page) -> bool:
    return any(
        art.image.mode == "RGBA" if isinstance(art, Bitmap) else not isinstance(art, Drawing)
        for art in largest_scales(page.items)
    )


def _flattened(page: Page, images: Images, painter: Painter) -> tuple[str, str]:
    """The artwork becomes one opaque image. Type and cut lines stay sharp on top of it."""
    image = page_image(page, images, pixel_size(page.width, page.height, images.dpi), "art")
    beneath = Bitmap(digest(image.tobytes()), image, Box(0, 0, page.width, page.height))
    return painter.content(page.items, "type", beneath)


def _rectangle(box: Box, page_height: float) -> str:
    sides = box.left, page_height - box.bottom, box.right, page_height - box.top
    return f"[{' '.join(number(side * POINTS_PER_MM, 4) for side in sides)}]"
