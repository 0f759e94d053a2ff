"""Pictures and photos in black lines, which survive a photocopier and save toner."""

import math
from typing import NamedTuple

import contourpy
import numpy as np
import shapely
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from deckprint.drawing import curves
from deckprint.drawing.bitmaps import count_grainy
from deckprint.drawing.colours import BLACK
from deckprint.drawing.geometry import Floats
from deckprint.drawing.inking import ACROSS, CONTOUR, Pixels, contour, inked_drawing, line_along
from deckprint.drawing.masks import Mask, ink_of, numbered, shrunk, skeleton, wide_parts, without_specks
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
from deckprint.system.cache import digest

_MARGIN = math.ceil(CONTOUR) + 4  # pixels around the picture, for the contour and its smoothing
_GLANCE = 256  # pixels across the first look at bare artwork, which finds its size
_SMOOTHING = 1.1  # pixels of blur, which turn the steps of a mask into curves
_STEADY = 11  # points to each side along an edge, over which the remaining wobble is evened out
_TOLERANCE = 0.16  # pixels that a curve may be cut short by: under 0.02 mm on a symbol of 40 mm
_MOST_BLUR = 8  # pixels to each side of an edge; an icon of 50 pixels has as many
_GROUND = 8  # of 255: how much a plain ground varies
_LEAST_GRAINY = {False: 0.35, True: 0.2}  # the share of grain in a photo, by whether it came as one


Levels = NDArray[np.float32]

_LUMA = np.array([0.299, 0.587, 0.114], np.float32)
# In pixels:
_NIB = 0.0036 * ACROSS  # the blur that sets how fine a detail is drawn
_SURROUND = 2.4 * _NIB  # ink goes where the photo is darker than with this blur
_FLOW = 0.009 * ACROSS  # how far the direction of an edge is averaged
_GLIDE = 0.014 * ACROSS  # how far a stroke is smoothed each way along that direction
_NEIGHBOURHOOD = 0.03 * ACROSS  # how far a line is compared with others
_FINEST = 0.009 * ACROSS  # the least width of a stroke
_SPECK = (0.016 * ACROSS) ** 2  # smaller marks and gaps are noise
# As shares of the photo's range of tones:
_FAINTEST = 0.007  # a weaker line is grain
_STEEP = 0.016  # in a pixel: lines on a gentler slope count for less
_SHADOW = 0.16  # the lightest tone that may be solid
_ACCENT = 0.04  # how much darker than its surroundings that is, so that a dark suit has no blots
_CALM = 0.04  # where lines are weaker than this, they count for more
# Otherwise:
_LEAST_RANGE = 64  # of 255: a flatter photo is not stretched further
_MOST_INK = 0.16  # of the figure, in lines
_MOST_SHADOW = 0.1  # of the figure, in solid black
_FIRM = 2.0  # a stroke is kept if it is somewhere this many times as strong as the weakest ink
_COLOUR = 0.6  # how much a step in colour counts beside one in brightness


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


def inked_photo(rgb: Pixels, figure: Mask) -> Mask:
    inside = shrunk(figure, CONTOUR / 2)
    ink = contour(figure, np.zeros_like(figure))
    if inside.any():
        tones = _tones(rgb, figure)
        strokes = _strokes(*_depth(rgb, tones, figure), inside)
        ink |= strokes | line_along(skeleton(strokes), _FINEST) | _shadows(tones, inside)
    return ~without_specks(~ink, _SPECK / 2)


def _tones(rgb: Pixels, figure: Mask) -> Levels:
    grey = rgb @ _LUMA
    darkest, lightest = np.quantile(grey[figure], (0.01, 0.99)).tolist()
    return np.asarray(((grey - darkest) / max(lightest - darkest, _LEAST_RANGE)).clip(0, 1), np.float32)


def _shadows(tones: Levels, inside: Mask) -> Mask:
    """Eyes, a nose and dark hair give a likeness that lines alone do not."""
    fine = _blurred(tones, 1.5 * _NIB)
    darkest = min(_SHADOW, float(np.quantile(fine[inside], _MOST_SHADOW)))
    stands_out = fine < _blurred(tones, _NEIGHBOURHOOD) - _ACCENT
    return without_specks(wide_parts(inside & (fine < darkest) & stands_out, _FINEST / 2), 2 * _SPECK)


def _depth(rgb: Pixels, tones: Levels, figure: Mask) -> tuple[Levels, Levels]:
    """How strongly each pixel asks for ink, and how steeply the photo changes there at a glance."""
    warmth = (rgb[..., 0].astype(np.float32) - rgb[..., 1:].mean(2, dtype=np.float32)) * (_COLOUR / 255)
    weight = figure.astype(np.float32)
    covers = [_blurred(weight, sigma) + 1e-6 for sigma in (_NIB, _SURROUND)]

    def softened(levels: Levels) -> tuple[Levels, Levels]:
        """Of the figure alone, so that its edge draws no second line."""
        return _blurred(levels * weight, _NIB) / covers[0], _blurred(levels * weight, _SURROUND) / covers[1]

    (fine, coarse), (fine_warmth, coarse_warmth) = softened(tones), softened(warmth)
    # A goldfish may be as bright as the weed behind it.
    slopes = [np.hypot(*np.gradient(levels)) for levels in (coarse, coarse_warmth)]
    is_tonal = slopes[0] > slopes[1]
    depth = np.where(is_tonal, coarse - fine, np.maximum(coarse - fine, coarse_warmth - fine_warmth))
    return _along_edges(depth * weight, fine), _blurred(np.maximum(*slopes), _SURROUND)


def _strokes(depth: Levels, slope: Levels, inside: Mask) -> Mask:
    # A face's soft lines must not lose all the ink to the stark pattern of a shirt.
    strength = depth / (_CALM + _blurred(np.abs(depth), _NEIGHBOURHOOD))
    # Grass and fur are busy in detail, but even at a glance.
    strength *= np.minimum(slope / _STEEP, 1)
    weakest = max(_FAINTEST / _CALM, float(np.quantile(strength[inside], 1 - _MOST_INK)))
    marks = inside & (strength > weakest)
    strokes = numbered(marks)
    is_firm = np.bincount(strokes[marks & (strength > _FIRM * weakest)], minlength=strokes.max() + 1) > 0
    return without_specks(is_firm[strokes], _SPECK)


def _blurred(levels: Levels, sigma: float) -> Levels:
    """Pillow blurs only whole numbers, which are too coarse for the difference of two blurs."""
    reach = math.ceil(3 * sigma)
    weights = np.exp(-0.5 * (np.arange(-reach, reach + 1) / sigma) ** 2).astype(np.float32)
    for _ in range(2):
        padded, total = np.pad(levels, ((reach, reach), (0, 0)), "edge"), np.zeros_like(levels)
        for at, weight in enumerate(weights / weights.sum()):
            total += weight * padded[at : at + len(levels)]
        levels = np.ascontiguousarray(total.T)
    return levels


def _along_edges(depth: Levels, tones: Levels) -> Levels:
    """Averaged in the direction of the edges, which joins strokes and cancels texture."""
    down, across = np.gradient(tones, axis=0), np.gradient(tones, axis=1)
    angle = np.arctan2(_blurred(2 * across * down, _FLOW), _blurred(across**2 - down**2, _FLOW)) / 2
    rightwards, downwards = -np.sin(angle), np.cos(angle)
    height, width = depth.shape
    rows, columns = np.indices(depth.shape, np.float32) + np.float32(0.5)
    steps = np.linspace(-_GLIDE, _GLIDE, 9, dtype=np.float32)
    weights = np.exp(-1.5 * (steps / _GLIDE) ** 2)
    total = np.zeros_like(depth)
    for step, weight in zip(steps, weights / weights.sum(), strict=True):
        row = (rows + step * downwards).clip(0, height - 1).astype(np.intp)
        column = (columns + step * rightwards).clip(0, width - 1).astype(np.intp)
        total += weight * depth.take(row * width + column)
    return total
