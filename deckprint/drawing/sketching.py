"""A photo as a sketch in ink."""

import math

import numpy as np
from numpy.typing import NDArray

from deckprint.drawing.inking import ACROSS, CONTOUR, Pixels, contour, line_along
from deckprint.drawing.masks import Mask, numbered, shrunk, skeleton, wide_parts, without_specks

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
