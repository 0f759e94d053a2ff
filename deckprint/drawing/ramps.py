"""Pixels that all lie between two colours, such as black and the paper."""

from dataclasses import replace
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from deckprint.drawing.colours import BLACK, EXPORTED_BLACKS, WHITE, to_rgb
from deckprint.drawing.shapes import Bitmap, Vector

Ramp = tuple[str, str]  # the ground, and the ink

_GREY = 2  # of 255: the most that the channels of a grey differ by, after rounding
_ROUNDING = 255  # what undoing the premultiplication can add to that, times the pixel's opacity

_blacks: WeakKeyDictionary[Vector, str | None] = WeakKeyDictionary()  # every page asks again


def shares_along(image: Image.Image, ramp: Ramp) -> NDArray[np.uint8]:
    """For each pixel, 0 at the ramp's ground and 255 at its ink."""
    ground, ink = (np.array(to_rgb(color)) for color in ramp)
    channel = int(np.abs(ink - ground).argmax())
    reach = ink[channel] - ground[channel]
    shares = (np.arange(256) - ground[channel]) / reach if reach else np.ones(256)
    return np.asarray(image.getchannel(channel).point((shares.clip(0, 1) * 255).round().astype(int).tolist()))


def along(shares: NDArray[np.uint8], ramp: Ramp) -> Image.Image:
    """The reverse of `shares_along`."""
    colours = np.linspace(to_rgb(ramp[0]), to_rgb(ramp[1]), 256).round().astype(np.uint8)
    return Image.fromarray(colours[shares])


def in_black_ink(vector: Vector) -> Bitmap:
    """Its bitmap, for the black plate alone if it has only black and greys."""
    if vector.bitmap.ramp:
        return vector.bitmap
    if vector not in _blacks:
        _blacks[vector] = _black_of(vector.bitmap.image)
    black = _blacks[vector]
    return replace(vector.bitmap, ramp=(WHITE, black)) if black else vector.bitmap


def _black_of(image: Image.Image) -> str | None:
    pixels = np.asarray(image.convert("RGBA")).reshape(-1, 4)
    pixels = pixels[pixels[:, 3] > 0].astype(np.int16)
    if not len(pixels):
        return None
    spread = np.ptp(pixels[:, :3], axis=1) - _ROUNDING // pixels[:, 3]
    for black in (*EXPORTED_BLACKS, BLACK):
        levels = np.array(to_rgb(black))
        is_used = black == BLACK or (pixels[:, :3] == levels).all(1).any()
        if is_used and spread.max() <= _GREY + np.ptp(levels):
            return black
    return None
