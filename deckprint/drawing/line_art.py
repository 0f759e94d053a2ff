"""Pictures in black lines, which survive a photocopier and save toner."""

import math
from typing import NamedTuple

import contourpy
import numpy as np
import shapely
from PIL import Image, ImageFilter

from deckprint.drawing import curves
from deckprint.drawing.bitmaps import count_grainy
from deckprint.drawing.colours import BLACK
from deckprint.drawing.geometry import Floats
from deckprint.drawing.inking import ACROSS, CONTOUR, Pixels, inked_drawing
from deckprint.drawing.masks import Mask
from deckprint.drawing.painting import painting
from deckprint.drawing.shapes import (
    Art,
    Bitmap,
    Box,
    Drawing,
    Shape,
    Stamp,
    Vector,
    credits_in,
    largest_scales,
)
from deckprint.drawing.sketching import inked_photo
from deckprint.drawing.tracing import ink_of
from deckprint.system.cache import digest

_MARGIN = math.ceil(CONTOUR) + 4  # pixels around the picture, for the contour and its smoothing
_GLANCE = 256  # pixels across the first look at bare artwork, which finds its size
_SMOOTHING = 1.1  # pixels of blur, which turn the steps of a mask into curves
_STEADY = 11  # points to each side along an edge, over which the remaining wobble is evened out
_TOLERANCE = 0.16  # pixels that a curve may be cut short by: under 0.02 mm on a symbol of 40 mm
_MOST_BLUR = 8  # pixels to each side of an edge; an icon of 50 pixels has as many
_GROUND = 8  # of 255: how much a plain ground varies
_LEAST_GRAINY = {False: 0.35, True: 0.2}  # the share of grain in a photo, by whether it came as one


class Inked(NamedTuple):
    drawing: Drawing
    rings: list[shapely.Polygon]  # the outer edges of the ink, in the drawing's units
    mask: Mask
    is_photo: bool


def line_drawing(art: Art) -> Drawing:
    """In the art's own units. Its box grows only where the contour passes beyond it."""
    return in_ink(art, extent_of(art)).drawing


def extent_of(art: Art) -> shapely.Geometry:
    box = art.box
    square = Box.centred(*box.centre, *[max(box.width, box.height, 1e-3)] * 2)
    ink = ink_of(painting(art, square, (_GLANCE, _GLANCE)).getchannel("A"), square)
    return shapely.box(*square) if ink.is_empty else ink


def in_ink(art: Art, extent: shapely.Geometry) -> Inked:
    pixel = 2 * float(shapely.minimum_bounding_radius(extent)) / ACROSS
    reach = Box(*extent.bounds)
    width, height = (math.ceil(side / pixel) + 2 * _MARGIN for side in (reach.width, reach.height))
    window = Box.centred(*reach.centre, width * pixel, height * pixel)
    mask, is_photo = _ink(art, painting(art, window, (width, height)), pixel, window)
    edges = [(edge * pixel + window[:2]).round(_decimals(pixel)) for edge in _edges(mask)]
    path = tuple(segment for edge in edges for segment in curves.polygon(edge[:-1].tolist()))
    rings = [shapely.Polygon(edge) for edge in edges]
    corners = [corner for ring in rings for corner in Box(*ring.bounds).corners]
    drawing = Drawing(
        # Pictures that differ only in colour keep different keys: they look alike, but are not twins.
        digest("line art", art.key, path),
        (Shape(path, BLACK, even_odd=True, role="type", is_traced=True),) if path else (),
        Box.around([*art.box.corners, *corners]),
        credit=art.credit or next(iter(credits_in([Stamp(art)])), None),
    )
    return Inked(drawing, [ring for ring in rings if shapely.is_ccw(ring.exterior)], mask, is_photo)


def _decimals(pixel: float) -> int:
    return math.ceil(-math.log10(pixel)) + 1


def _ink(art: Art, image: Image.Image, pixel: float, window: Box) -> tuple[Mask, bool]:
    """Also, whether it is a photo."""
    rgba = np.asarray(image)
    rgb, alpha = rgba[..., :3], rgba[..., 3]
    figure = alpha > alpha.max() // 3
    # Writers clip artwork to its box.
    rows, columns = (np.arange(count) + 0.5 for count in figure.shape)
    left, top, right, bottom = (np.array(art.box) - window[:2] * 2) / pixel
    figure &= ((rows > top) & (rows < bottom))[:, None] & (columns > left) & (columns < right)
    if not figure.any():
        return np.asarray(figure), False
    bitmaps = {
        one if isinstance(one, Bitmap) else one.bitmap: scale
        for one, scale in largest_scales([Stamp(art)]).items()
        if isinstance(one, Bitmap | Vector)
    }
    if bitmaps and _is_photo(rgb, figure, any(one.photographic for one in bitmaps)):
        return inked_photo(rgb, figure), True
    enlargement = max(
        (scale * one.box.width / one.image.width / pixel for one, scale in bitmaps.items()), default=0
    )
    return inked_drawing(rgb, figure, min(_MOST_BLUR, 1 + round(enlargement))), False


def _is_photo(rgb: Pixels, figure: Mask, is_likely: bool) -> bool:
    green, counted = rgb[::3, ::3, 1].astype(np.int16), figure[::3, ::3]
    if is_likely:  # a plain ground says nothing about what stands on it
        counted = counted & (np.abs(green - np.bincount(green[counted], minlength=1).argmax()) > _GROUND)
    # The second difference is blind to the even gradients of a drawing.
    order = 1 if is_likely else 2
    steps = np.abs(np.diff(green, order))[counted[:, order:]]
    return count_grainy(steps) > _LEAST_GRAINY[is_likely] * len(steps)


def _edges(mask: Mask) -> list[Floats]:
    soft = Image.fromarray(mask).convert("L").filter(ImageFilter.GaussianBlur(_SMOOTHING))
    lines = contourpy.contour_generator(z=np.asarray(soft), line_type="Separate").lines(127.5)
    rough = [shapely.linestrings(_steadied(np.asarray(line)) + 0.5) for line in lines if len(line) > _STEADY]
    edges = map(shapely.get_coordinates, shapely.simplify(rough, _TOLERANCE, preserve_topology=False))
    return [edge for edge in edges if len(edge) > 3]


def _steadied(ring: Floats) -> Floats:
    """Each point moves onto the parabola that best fits its neighbours, which shrinks no curve."""
    offsets = np.arange(-_STEADY, _STEADY + 1)
    weights = 3 * _STEADY * (_STEADY + 1) - 1 - 5 * offsets**2
    around = (np.arange(len(ring))[:, None] + offsets) % (len(ring) - 1)
    return np.asarray((ring[around] * (weights / weights.sum())[:, None]).sum(1))
