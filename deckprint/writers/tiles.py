"""A page's artwork as opaque pictures. A large page is cut into tiles, so that memory holds one at a time."""

from collections.abc import Iterable, Iterator
from itertools import product

from PIL import Image

from deckprint.artwork.rasterise import Raster, Window
from deckprint.errors import InputError
from deckprint.graphics.drawing import Bitmap, Box, Page
from deckprint.support.cache import digest

MOST_WHOLE_PIXELS = 11_000_000  # up to Legal paper at 300 dpi
TILE = 1536
_OVERLAP = 8  # pixels; viewers show a hairline between pictures that only touch
_MOST_PIXELS = 2_500_000_000  # a full sheet of A0 at 1200 dpi


def require_flattenable(pixels: int, page_size: tuple[float, float]) -> None:
    if pixels > _MOST_PIXELS:
        raise InputError("too-large-to-flatten", "print.dpi", size=page_size)


def opaque_tiles(page: Page, raster: Raster, size: tuple[int, int]) -> Iterator[Bitmap]:
    is_small = size[0] * size[1] <= MOST_WHOLE_PIXELS
    windows = [(0, 0, *size)] if is_small else _windows(raster.inked_boxes(), size)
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
