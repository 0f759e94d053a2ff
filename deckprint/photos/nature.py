"""Telling photos from drawings and clip art."""

import numpy as np
from PIL import Image

_SAMPLE = 96
_MANY_COLOURS = 3000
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
    return (
        image.mode == "RGBA"
        and sum(image.getchannel("A").histogram()[:250]) > 0.002 * image.width * image.height
    )
