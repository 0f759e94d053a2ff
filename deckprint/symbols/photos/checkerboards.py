"""Removing the grey and white squares that were painted into clip art where it was meant to be clear."""

import numpy as np
from PIL import Image

from deckprint.drawing.masks import Mask, grown, shrunk, without_specks
from deckprint.symbols.photos.grounds import Levels, Pixels, cut_by_distance, largest_channel

# Of 255:
_GREY = 12  # between the channels
_CONTRAST = 8, 110  # between the squares; a chessboard or a racing flag has more
_STRAY = 10  # JPEG's noise
_LEAST_SQUARES = 4  # along a side
_LEAST_BORDER = 0.7  # the share that fits the pattern
_UNEVEN = 0.12  # of a square's side
_RIPPLE = 3  # pixels


def lift_off_checkerboard(image: Image.Image) -> Image.Image | None:
    if min(image.size) < 8 * _LEAST_SQUARES:
        return None
    pixels = np.asarray(image)
    if not (greys := _two_greys(_border(pixels))):
        return None
    dark, light = greys
    middle, half = (dark + light) / 2, (light - dark) / 2
    level = pixels[..., 1] - np.float32(middle)
    outside = np.maximum(largest_channel(pixels - np.float32(middle)) - half, 0)
    tint = largest_channel(pixels - pixels[..., 1:2].astype(np.float32))
    distance = np.maximum(outside, tint)  # from any grey between the two, as on a square's edge
    down, across = _stripes(np.where(distance < _STRAY, level, 0))
    side, other = _side(down), _side(across)
    if not side or abs(side - other) > _UNEVEN * side + 0.5:
        return None
    expected = np.outer(down, across).astype(np.float32)
    if _border((level * expected > 0) & (distance < 2 * _STRAY)).mean() < _LEAST_BORDER:
        return None
    pale = _pale_parts(level, expected, half, side) if side > 2 * _RIPPLE else np.zeros(level.shape, bool)
    ground = np.repeat((middle + half * expected)[..., None], 3, axis=2)
    return cut_by_distance(pixels, ground, np.where(pale, np.maximum(distance, 4 * _STRAY), distance))


def _border(values: Pixels | Mask) -> Pixels:
    return np.concatenate([values[1], values[-2], values[:, 1], values[:, -2]]).astype(np.uint8)


def _two_greys(border: Pixels) -> tuple[float, float] | None:
    greys = border[np.ptp(border, axis=1) < _GREY, 1]
    if len(greys) < _LEAST_BORDER * len(border):
        return None
    dark, light = np.quantile(greys, (0.2, 0.8)).tolist()
    return (dark, light) if _CONTRAST[0] <= light - dark <= _CONTRAST[1] else None


def _stripes(level: Levels) -> tuple[Levels, Levels]:
    """A checkerboard is a row of signs times a column of them, whatever its squares' size and offset."""
    across = np.sign(max(level[1], level[-2], key=np.count_nonzero))
    for _ in range(3):
        down = np.where((level * across).sum(1) > 0, 1, -1).astype(np.float32)
        across = np.where((level * down[:, None]).sum(0) > 0, 1, -1).astype(np.float32)
    return down, across


def _side(signs: Levels) -> float:
    """In pixels, or 0 unless the stripes are regular."""
    widths = np.diff(np.flatnonzero(np.diff(signs)))
    if len(widths) < _LEAST_SQUARES - 2:
        return 0
    usual = float(np.median(widths))
    return usual if (np.abs(widths - usual) <= _UNEVEN * usual + 1).mean() > 0.8 else 0


def _pale_parts(level: Levels, expected: Levels, half: float, side: float) -> Mask:
    """White without an outline shows only on the grey squares, so the white ones between are added."""
    is_light = expected > 0
    is_seam = grown(is_light, 2) & grown(~is_light, 2)
    is_wrong = (level * expected < -half / 2) & ~is_seam
    wrong = without_specks(grown(shrunk(is_wrong, 1), 1), side)
    if not wrong.any():
        return wrong
    reach = int(0.75 * side) + _RIPPLE
    return shrunk(grown(np.pad(wrong, reach), reach), reach)[reach:-reach, reach:-reach]
