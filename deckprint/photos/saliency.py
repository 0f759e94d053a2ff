"""Asking U²-Net what a picture is of."""

import numpy as np
from PIL import Image

from deckprint.photos.inference import Network, Tensor

_USUAL_SIDE = 320
_MEAN, _DEVIATION = np.array([0.485, 0.456, 0.406], np.float32), np.array([0.229, 0.224, 0.225], np.float32)


def saliency(image: Image.Image, network: Network) -> Tensor:
    """For each pixel, how surely it belongs to the subject, from 0 to 1."""
    side = network.side(_USUAL_SIDE)
    pixels = np.asarray(image.resize((side, side), Image.Resampling.LANCZOS), np.float32)
    (output,) = network.run((pixels / max(1.0, pixels.max()) - _MEAN) / _DEVIATION)
    if output.shape != (1, 1, side, side):
        raise network.unusable()
    belief = Image.fromarray(np.nan_to_num(output[0, 0]).clip(0, 1).astype(np.float32))
    return np.asarray(belief.resize(image.size, Image.Resampling.BILINEAR))
