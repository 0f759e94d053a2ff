"""Pages as a PDF, and as pixels by way of one."""

from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack
from dataclasses import replace

from PIL import Image

from deckprint.drawing.inks import Plate
from deckprint.drawing.shapes import Bitmap, Box, Drawing, Page, Stamp, largest_scales
from deckprint.drawing.writers.flattening import (
    PlateTile,
    in_threes,
    joined,
    opaque_tiles,
    plate_tiles,
    plates_to_keep,
)
from deckprint.drawing.writers.images import Images
from deckprint.drawing.writers.pdf_metadata import PdfOptions, finished
from deckprint.drawing.writers.pdf_objects import Content, Document, PdfValue, array
from deckprint.drawing.writers.pdf_painter import Colours, FilmColours, Layer, Painter, Samples
from deckprint.drawing.writers.separation import Separation
from deckprint.engines.pdfium import Raster, raster_of
from deckprint.system.cache import digest
from deckprint.system.units import MM_PER_INCH, POINTS_PER_MM

_MOST_OVERSAMPLED_PIXELS = 60_000_000


def pdf_bytes(pages: Iterable[Page], images: Images, options: PdfOptions, layer: Layer = "all") -> bytes:
    document = Document(options.version)
    colours = Colours(document, options.intent if options.cmyk else None, options.tagged)
    return _written(document, colours, pages, images, options, layer)


def _written(
    document: Document,
    colours: Colours,
    pages: Iterable[Page],
    images: Images,
    options: PdfOptions,
    layer: Layer,
) -> bytes:
    painter = Painter(document, images, colours)
    blends = options.standard == "pdf/x-4" and not options.flatten
    flattened: dict[str, Content] = {}
    for page in pages:
        if options.flatten and _has_transparency(page):
            key = digest(page)
            if key not in flattened:
                flattened[key] = _flattened(page, painter, colours, images)
            content = flattened[key]
        else:
            content = _blank_page(page)
            painter.paint(content, page.items, layer)
        whole = _rectangle(Box(0, 0, page.width, page.height), page.height)
        document.add_page(
            MediaBox=whole,
            BleedBox=whole,
            TrimBox=_rectangle(page.trim, page.height) if page.trim else whole,
            Contents=document.add_stream(content.to_bytes()),
            Resources=document.resources(content.resources),
            Group=colours.blending_group if blends else None,
        )
    return finished(document, options)


def page_image(
    page: Page, images: Images, size: tuple[int, int], layer: Layer = "all", smooth: bool = True
) -> Image.Image:
    with _raster(page, images, size, layer, smooth) as raster:
        return joined(raster, size)


def pixel_size(width: float, height: float, dpi: float) -> tuple[int, int]:
    return max(1, round(width / MM_PER_INCH * dpi)), max(1, round(height / MM_PER_INCH * dpi))


def _has_transparency(page: Page) -> bool:
    return any(
        art.image.mode == "RGBA" if isinstance(art, Bitmap) else not isinstance(art, Drawing)
        for art in largest_scales(page.items)
    )


def _blank_page(page: Page) -> Content:
    """In millimetres, with y running down."""
    content = Content()
    content.add("cm", POINTS_PER_MM, 0, 0, -POINTS_PER_MM, 0, page.height * POINTS_PER_MM)
    return content


def _flattened(page: Page, painter: Painter, colours: Colours, images: Images) -> Content:
    """Type and cut lines stay sharp on top of the artwork."""
    content, size = _blank_page(page), pixel_size(page.width, page.height, images.dpi)
    if colours.separation and (plates := plates_to_keep(page)):
        for box, inked, image in _plate_by_plate(page, images, size, colours.separation, plates):
            painter.paint_samples(content, Samples(image, colours.space_of(inked)), box)
    else:
        with _raster(page, images, size, "art", smooth=True) as raster:
            painter.paint(content, map(Stamp, opaque_tiles(page, raster, size)))
    painter.paint(content, page.items, "type")
    return content


def _plate_by_plate(
    page: Page, images: Images, size: tuple[int, int], separation: Separation, plates: tuple[Plate, ...]
) -> Iterator[PlateTile]:
    with ExitStack() as stack:
        films = {}
        for three in in_threes(plates):
            options = PdfOptions(tagged=False)
            document = Document(options.version)
            colours = FilmColours(document, separation, three)
            pdf = _written(document, colours, [replace(page, trim=None)], images, options, "art")
            raster = stack.enter_context(raster_of(pdf, size, _oversampling(size)))
            films[three] = opaque_tiles(page, raster, size)
        yield from plate_tiles(page, films, separation.ink_limit)


def _raster(
    page: Page, images: Images, size: tuple[int, int], layer: Layer, smooth: bool
) -> AbstractContextManager[Raster]:
    pdf = pdf_bytes([replace(page, trim=None)], images, PdfOptions(tagged=False), layer)
    return raster_of(pdf, size, _oversampling(size) if smooth else 1)


def _oversampling(size: tuple[int, int]) -> int:
    return 2 if 4 * size[0] * size[1] <= _MOST_OVERSAMPLED_PIXELS else 1


def _rectangle(box: Box, page_height: float) -> PdfValue:
    sides = box.left, page_height - box.bottom, box.right, page_height - box.top
    return array(round(side * POINTS_PER_MM, 4) for side in sides)
