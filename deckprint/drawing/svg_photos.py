"""Taking out of an SVG's bitmaps whatever its clips, its frame and its shapes hide.

Each is drawn in black, and again with every pixel's place as its colour. The difference says which places show.
"""

import math
from collections.abc import Callable
from typing import NamedTuple
from xml.etree.ElementTree import Element

import numpy as np
from PIL import Image, ImageFilter

from deckprint.drawing.bitmaps import Decoded
from deckprint.drawing.clipping import only
from deckprint.drawing.masks import Mask
from deckprint.drawing.svg_cleaning import CleanSvg, data_uri

Render = Callable[[], Image.Image]

_MOST_PHOTOS = 12  # each takes two renderings
_CELLS = 256  # along a bitmap's longer side
_CLEARLY = 0.6  # of the most that a bitmap shows anywhere; fainter, a colour tells its place only roughly
_WIDEST_GAP = (
    12  # cells between two pixels of the rendering; a bitmap that small has details that nobody sees
)
_SPARE = 3  # pixels around what shows, for resampling
_UNLIKE, _MOST_UNLIKE = 12, 0.0005  # of 255, and the share of pixels that may differ so much


class Pruned(NamedTuple):
    is_safe: bool  # or else only a rendering of the SVG may be passed on
    shown: tuple[int, int, int, int] | None = None  # the pixels of the rendering that bitmaps have a part in


def prune_photos(svg: CleanSvg, rendering: Image.Image, render: Render) -> Pruned:
    """Changes the SVG. `render` draws it as it is at that moment."""
    in_masks = {inner for mask in svg.root.iter("mask") for inner in mask.iter()}
    # A filter may blur a face on purpose.
    if (
        svg.has_inner_photos
        or len(svg.photos) > _MOST_PHOTOS
        or in_masks & {*svg.photos}
        or svg.uses("filter")
    ):
        return Pruned(False)
    shown = np.zeros(rendering.size[::-1], bool)
    for element, photo in svg.photos.items():
        cells, pixels = _visible(element, photo.image.size, render)
        shown |= pixels
        if cells.getextrema() != (255, 255):
            element.set("href", data_uri(photo._replace(image=only(photo.image, cells))))
    before, after = (np.asarray(image.convert("RGBa"), np.int16) for image in (rendering, render()))
    is_alike = (np.abs(before - after).max(2) > _UNLIKE).mean() < _MOST_UNLIKE
    return Pruned(bool(is_alike), Image.fromarray(shown).getbbox())


def _visible(element: Element, size: tuple[int, int], render: Render) -> tuple[Image.Image, Mask]:
    """A mask of the bitmap's cells that show, and the pixels where they do."""
    width, height = (max(2, round(_CELLS * side / max(size))) for side in size)
    rows, columns = np.indices((height, width))
    places = np.dstack([columns, rows, np.full_like(rows, 255)]).astype(np.uint8)
    own, renderings = dict(element.attrib), []
    if not {"width", "height"} & own.keys():
        element.attrib |= {"width": str(size[0]), "height": str(size[1])}
    element.set("style", f"{own.get('style', '')};image-rendering:optimizeSpeed")
    for pixels in (places, 0 * places):
        element.set("href", data_uri(Decoded(Image.fromarray(pixels), size, lossy=False)))
        renderings.append(np.asarray(render().convert("RGBa"), np.float32)[..., :3])
    element.attrib = own
    across, down, strength = np.moveaxis(renderings[0] - renderings[1], 2, 0)
    is_clear = (strength > 0) & (strength >= _CLEARLY * strength.max())
    xs, ys = (np.rint(255 * part / np.maximum(strength, 1)).astype(int) for part in (across, down))
    cells = np.zeros((height, width), np.uint8)
    cells[ys[is_clear].clip(0, height - 1), xs[is_clear].clip(0, width - 1)] = 255
    steps = (np.abs(np.diff(xs)) + np.abs(np.diff(ys)))[is_clear[:, 1:] & is_clear[:, :-1]]
    reach = min(int(np.median(steps)) if len(steps) else 0, _WIDEST_GAP) + math.ceil(
        _SPARE * _CELLS / max(size)
    )
    return Image.fromarray(cells).filter(ImageFilter.MaxFilter(2 * reach + 1)), strength > 0
