"""Telling photos from drawings and clip art."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

_SAMPLE = 96
_MANY_COLOURS = 3000
_GRAIN = 1, 24  # of 255: neighbours in a photo differ by more than the first, and less than the second
_LEAST_SHADED = 0.12  # the share of neighbours that differ a little


def has_many_colours(image: Image.Image) -> bool:
    small = image.resize((_SAMPLE, _SAMPLE), Image.Resampling.NEAREST)
    return min(image.size) >= _SAMPLE and small.getcolors(_MANY_COLOURS) is None


def is_photo(image: Image.Image) -> bool:
    """Unlike `has_many_colours`, this knows a dim or a black-and-white one: few pixels equal their neighbours."""
    pixels = np.asarray(image.convert("L").resize((_SAMPLE, _SAMPLE), Image.Resampling.NEAREST), np.int16)
    shaded = np.abs(np.diff(pixels))
    return min(image.size) >= _SAMPLE and bool(((shaded > 1) & (shaded < 40)).mean() > _LEAST_SHADED)


def is_see_through(image: Image.Image) -> bool:
    """A screenshot may have a few see-through pixels and still stand on a ground."""
    if image.mode != "RGBA":
        return False
    top = image.crop((0, 0, image.width, image.height // 50 + 1))  # in most clip art, it settles the matter
    counts = (np.count_nonzero(np.asarray(part.getchannel("A")) < 250) for part in (top, image))
    return any(count > 0.002 * image.width * image.height for count in counts)


def count_grainy(steps: NDArray[np.int16] | NDArray[np.float32]) -> int:
    """How many of these differences between neighbours are a photo's: neither flat colour nor an edge."""
    return int(((steps > _GRAIN[0]) & (steps < _GRAIN[1])).sum())
