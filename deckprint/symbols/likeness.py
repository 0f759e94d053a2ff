"""A small fingerprint of a picture, by which resized and turned copies are found."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from deckprint.drawing import Box, Point
from deckprint.geometry import Floats

Sample = NDArray[np.uint8]  # RGBA, by ring and by angle

_PIXELS, _RINGS, _ANGLES = 72, 14, 96
_RADII = np.sqrt((np.arange(_RINGS) + 0.3) / _RINGS) / 2  # rings of equal area
_ALIKE = 5.0  # the root mean square difference, in CIELAB units


def ring_sample(image: Image.Image, box: Box, anchor: Point, span: float) -> Sample:
    """`image` covers `box`; the rings fill the circle of diameter `span` about `anchor`."""
    zoom = _PIXELS / span
    size = max(1, round(box.width * zoom)), max(1, round(box.height * zoom))
    small = image.convert("RGBA").convert("RGBa").resize(size, Image.Resampling.BILINEAR, reducing_gap=2.0)
    padded = small.crop((-_PIXELS, -_PIXELS, size[0] + _PIXELS, size[1] + _PIXELS))
    pixels = np.asarray(padded.filter(ImageFilter.BoxBlur(1)).convert("RGBA"))
    points = span * _RADII[:, None] * np.exp(1j * np.arange(_ANGLES) * math.tau / _ANGLES)
    columns = (points.real + anchor[0] - box.left) / box.width * size[0] + _PIXELS
    rows = (points.imag + anchor[1] - box.top) / box.height * size[1] + _PIXELS
    return np.asarray(pixels[rows.astype(int), columns.astype(int)])


def lab(rgb: NDArray[np.uint8] | Sequence[int]) -> Floats:
    """CIELAB, in which distance is roughly the difference that the eye sees."""
    level = np.asarray(rgb) / 255
    light = np.where(level <= 0.04045, level / 12.92, ((level + 0.055) / 1.055) ** 2.4)
    xyz = light @ np.array([[0.4339, 0.2126, 0.0177], [0.3762, 0.7152, 0.1095], [0.1899, 0.0722, 0.8728]])
    x, y, z = np.moveaxis(np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116), -1, 0)
    return np.stack([116 * y - 16, 500 * (x - y), 200 * (y - z)], axis=-1)


def look_alikes(samples: Sequence[Sample]) -> Iterator[tuple[int, int]]:
    """The pairs that hardly differ when one is turned to suit the other."""
    if len(samples) < 2:
        return
    stack = np.array(samples)
    opacity = stack[..., 3:] / 255
    features = np.concatenate([(lab(stack[..., :3]) - (50, 0, 0)) * opacity, 60 * opacity], axis=-1)
    spectra = np.fft.rfft(features, axis=2)
    energy, cover = (features**2).sum((1, 2, 3)), opacity.sum((1, 2, 3))
    ring_means = features.mean(2)
    for first in range(len(samples) - 1):
        limit = _ALIKE**2 * (cover[first] + cover) / 2
        # No turn changes a ring's mean, so most pairs are told apart by that alone.
        near = np.flatnonzero(((ring_means - ring_means[first]) ** 2).sum((1, 2)) * _ANGLES < limit)
        for second in near[near > first].tolist():
            overlap = (
                np.fft.irfft((spectra[first] * spectra[second].conj()).sum((0, 2)), 4 * _ANGLES).max() * 4
            )
            if energy[first] + energy[second] - 2 * overlap < limit[second]:
                yield first, second
