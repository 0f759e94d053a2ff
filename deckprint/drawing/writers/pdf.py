"""Pages as a PDF, and as pixels by way of one.

Where artwork must be flattened, a large page is cut into tiles, so that memory holds one at a time. One with inks that
would not survive a trip through RGB is flattened plate by plate.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack
from dataclasses import replace
from itertools import product, starmap
from typing import NamedTuple

import numpy as np
from PIL import Image
from zlib_ng import zlib_ng

from deckprint.drawing.bitmaps import in_black_ink
from deckprint.drawing.colours import coverage_of
from deckprint.drawing.inks import PROCESS, Coverage, Ink, Plate, plates_for
from deckprint.drawing.shapes import (
    Bitmap,
    Box,
    Drawing,
    Page,
    Stamp,
    Vector,
    colours_in,
    largest_scales,
    shapes_in,
    spots_among,
)
from deckprint.drawing.writers.images import Images, PdfImage
from deckprint.drawing.writers.pdf_metadata import PdfOptions, finished
from deckprint.drawing.writers.pdf_objects import Content, Document, PdfValue, array
from deckprint.drawing.writers.pdf_painter import Colours, FilmColours, Layer, Painter, Samples
from deckprint.drawing.writers.separation import Separation, hold_within
from deckprint.engines.pdfium import Raster, Window, raster_of
from deckprint.messages.problems import InputError
from deckprint.system.cache import digest
from deckprint.system.units import MM_PER_INCH, POINTS_PER_MM

_MOST_OVERSAMPLED_PIXELS = 60_000_000


MOST_WHOLE_PIXELS = 11_000_000  # up to Legal paper at 300 dpi
TILE = 1536
_OVERLAP = 8  # pixels; viewers show a hairline between pictures that only touch
_MOST_PIXELS = 2_500_000_000  # a full sheet of A0 at 1200 dpi

_CHANNELS = 3
_DEFLATE = 5
_DRIFT = 3  # levels that a bitmap's colour and opacity lose in PDFium, which rounds down as it resamples


class PlateTile(NamedTuple):
    box: Box
    plates: tuple[Plate, ...]
    image: PdfImage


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


def require_flattenable(pixels: int, page_size: tuple[float, float]) -> None:
    if pixels > _MOST_PIXELS:
        raise InputError("too-large-to-flatten", "print.dpi", size=page_size)


def opaque_tiles(page: Page, raster: Raster, size: tuple[int, int]) -> Iterator[Bitmap]:
    is_small = size[0] * size[1] <= MOST_WHOLE_PIXELS
    windows = [(0, 0, *size)] if is_small else _windows(starmap(Box, raster.inked_boxes()), size)
    require_flattenable(len(windows) * TILE**2, (page.width, page.height))
    for window in windows:
        image = raster.image() if is_small else raster.part(window)
        left, top, right, bottom = (side / whole for side, whole in zip(window, size * 2, strict=True))
        box = Box(left * page.width, top * page.height, right * page.width, bottom * page.height)
        yield Bitmap(digest(image.tobytes(), window, size, box), image, box)


def joined(raster: Raster, size: tuple[int, int]) -> Image.Image:
    """The whole page. A large one is drawn in strips, so that memory holds it only once."""
    width, height = size
    if width * height <= MOST_WHOLE_PIXELS:
        return raster.image()
    image, rows = Image.new("RGB", size), max(1, TILE**2 // width)
    for top in range(0, height, rows):
        image.paste(raster.part((0, top, width, min(top + rows, height))), (0, top))
    return image


def _windows(inked: Iterable[Box], size: tuple[int, int]) -> list[Window]:
    """Only where there is ink: a few cards may lie on a huge sheet."""

    def starts(low: float, high: float, whole: int) -> range:
        return range(max(int(low), 0) // TILE * TILE, min(int(high) + 1, whole), TILE)

    corners = {
        corner
        for box in (box.grown(_OVERLAP) for box in inked)
        for corner in product(starts(box.top, box.bottom, size[1]), starts(box.left, box.right, size[0]))
    }
    return [
        (left, top, min(left + TILE + _OVERLAP, size[0]), min(top + TILE + _OVERLAP, size[1]))
        for top, left in sorted(corners)
    ]


def plates_to_keep(page: Page) -> tuple[Plate, ...]:
    """None at all if the profile would give the page's artwork the same inks after flattening."""
    colours = colours_in(page.items)
    if any(isinstance(color, Ink) for color in colours) or _has_black_art(page):
        return (*PROCESS, *spots_among(colours))
    return ()


def in_threes(plates: Sequence[Plate]) -> list[tuple[Plate, ...]]:
    """For the channels of RGB. The last three are filled up from the first."""
    return [(*plates, *plates)[at : at + _CHANNELS] for at in range(0, len(plates), _CHANNELS)]


def plate_tiles(
    page: Page, films: Mapping[tuple[Plate, ...], Iterator[Bitmap]], ink_limit: float | None
) -> Iterator[PlateTile]:
    """Joins the tiles of each three plates. A job in spot colours gets no empty process plates."""
    typed = [
        color.coverage for color in colours_in(page.items) if isinstance(color, Ink) and not color.is_mixed
    ]
    for tiles in zip(*films.values(), strict=True):
        bands = {
            plate: band.point(_ink_levels(plate, typed))
            for three, tile in zip(films, tiles, strict=True)
            for plate, band in zip(three, tile.image.split(), strict=True)
        }
        inks = np.dstack([np.asarray(band) for band in bands.values()])
        if ink_limit:
            totals = (sum(map(_level, coverage.values())) for coverage in typed)
            hold_within(inks, max([int(ink_limit * 255 / 100), *totals]))
        plates = plates_for({plate: 100 for plate, band in bands.items() if band.getbbox()})
        samples = inks[..., [list(bands).index(plate) for plate in plates]].tobytes()
        image = PdfImage(tiles[0].image.size, zlib_ng.compress(samples, _DEFLATE), False, None)
        yield PlateTile(tiles[0].box, plates, image)


def _ink_levels(plate: Plate, typed: Sequence[Coverage]) -> list[int]:
    """The ink for each level of a film, with the renderer's drift taken off bare paper and off typed inks."""
    exact = sorted({0, *(_level(coverage.get(plate, 0)) for coverage in typed)})

    def steadied(ink: int) -> int:
        closest = min(exact, key=lambda level: abs(level - ink))
        return closest if abs(closest - ink) <= _DRIFT else ink

    return [steadied(255 - film) for film in range(256)]


def _level(percentage: float) -> int:
    return round(percentage * 2.55)


def _has_black_art(page: Page) -> bool:
    shapes = list(shapes_in(page.items))
    colours = {shape.stroke for shape in shapes if shape.role == "art"}
    for art in largest_scales(page.items):
        if isinstance(art, Drawing):
            drawn = (shape for shape in shapes_in(art.items) if shape.role == "art")
            colours.update(color for shape in drawn for color in (shape.fill, shape.stroke))
        else:
            colours.update((in_black_ink(art) if isinstance(art, Vector) else art).ramp or ())
    return any(coverage_of(color) for color in colours if color)
