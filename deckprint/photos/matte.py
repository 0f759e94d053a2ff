"""The last pixels of a cut-out: where exactly the edge runs, and what colour it has."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from deckprint.photos.inference import Tensor

_DISTINCT = 45.0  # the difference in colour, of 255, from which subject and ground can be told apart by it
_CHOKE, _CRISPNESS = 0.54, 5.0  # the edge lies a little inside the halfway line, where no ground shows


def blurred(values: Tensor, radius: float) -> Tensor:
    """By shrinking and enlarging, which costs the same for any radius."""
    if values.ndim == 3:
        return np.dstack([blurred(values[..., at], radius) for at in range(values.shape[2])])
    image = Image.fromarray(np.ascontiguousarray(values, np.float32))
    small = max(1, round(image.width / radius)), max(1, round(image.height / radius))
    return np.asarray(
        image.resize(small, Image.Resampling.BILINEAR).resize(image.size, Image.Resampling.BILINEAR)
    )


def snapped(image: Image.Image, rough: Tensor, reach: float, grain: float = 1) -> Tensor:
    """An alpha whose edge has moved by up to `reach` pixels, to where the picture's colours change."""
    pixels, wide = np.asarray(image, np.float32), blurred(rough, reach)
    band = (wide > 0.04) & (wide < 0.96)
    inside, outside = (_local_colour(pixels, sure, 2 * reach)[band] for sure in (wide >= 0.96, wide <= 0.04))
    contrast = ((inside - outside) ** 2).sum(1)
    share = (((pixels[band] - outside) * (inside - outside)).sum(1) / (contrast + 1)).clip(0, 1)
    trust = 0.55 * contrast / (contrast + _DISTINCT**2)
    alpha: Tensor = wide.copy()
    alpha[band] += trust * (share - wide[band])
    return ((blurred(alpha, max(1.2, reach / 3, 1.5 * grain)) - _CHOKE) * _CRISPNESS + 0.5).clip(0, 1)


def without_halo(image: Image.Image, alpha: Image.Image) -> Image.Image:
    """RGBA, in which the pixels of the edge have the subject's colour and none of the old ground's."""
    pixels, cover = (
        np.array(image.convert("RGB"), np.float32),
        np.asarray(alpha, np.float32) * np.float32(1 / 255),
    )
    reach = max(1.5, max(image.size) / 300)
    depth = blurred(cover, reach)
    edge = (depth < 0.97) & (cover > 0)
    own = _local_colour(pixels, depth >= 0.97, 2 * reach)[edge]
    purity = ((depth[edge] - 0.55) / 0.42).clip(0, 1)[:, None]
    pixels[edge] = own + purity * (pixels[edge] - own)
    result = Image.fromarray(pixels.round().astype(np.uint8))
    result.putalpha(alpha)
    return result


def _local_colour(pixels: Tensor, sure: NDArray[np.bool_], radius: float) -> Tensor:
    """The mean of the sure pixels nearby. Where there are none, as in a whisker, of all the pixels nearby."""
    weight = np.asarray(np.where(sure, 1, 1e-3), np.float32)
    weighted = np.asarray(pixels * weight[..., None], np.float32)
    return np.asarray(blurred(weighted, radius) / blurred(weight, radius)[..., None], np.float32)
