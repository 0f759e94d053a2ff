"""A user's own mask: a whole one, or strokes that correct the cut-out."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from deckprint.errors import InputError
from deckprint.graphics.contours import cover_of, share_nearby
from deckprint.graphics.drawing import Box
from deckprint.photos.inference import Tensor
from deckprint.photos.photo import Photo

_PIXELS = 1000
_VIVID = 90  # of 255: how far a stroke's red or green exceeds the other channels
_PAINTED = 45  # how far a stroke differs from the photo beneath


class OwnMask(NamedTuple):
    """Both are grey pictures of the whole photo."""

    keep: Image.Image
    erase: Image.Image | None  # None if `keep` is the whole mask

    def applied(self, cover: Tensor, shares: Box) -> Tensor:
        """To the cover of that part of the photo."""

        def part(image: Image.Image) -> Tensor:
            left, top, right, bottom = np.multiply(shares, image.size * 2).tolist()
            size = cover.shape[1], cover.shape[0]
            return cover_of(image.resize(size, Image.Resampling.BILINEAR, (left, top, right, bottom)))

        return (
            part(self.keep)
            if self.erase is None
            else np.minimum(np.maximum(cover, part(self.keep)), 1 - part(self.erase))
        )


def read_mask(content: bytes, photo: Photo) -> OwnMask:
    """White on black, a cut-out with transparency, or green and red strokes on the photo or on a clear layer."""
    mask = Photo(content)
    if abs(mask.box.width / mask.box.height / (photo.box.width / photo.box.height) - 1) > 0.02:
        raise InputError("mask-shape", mask=mask.usual.size, photo=photo.usual.size)
    image = mask.part(mask.box, _PIXELS).convert("RGBA")
    pixels = np.asarray(image, np.int16)
    red, green, blue, alpha = np.moveaxis(pixels, 2, 0)
    beneath = np.asarray(photo.view(photo.box, max(image.size)).resize(image.size), np.int16)
    is_opaque, is_painted = alpha > 127, np.abs(pixels[..., :3] - beneath).max(2) > _PAINTED
    keep = is_opaque & (green - np.maximum(red, blue) > _VIVID)
    erase = is_opaque & (red - np.maximum(green, blue) > _VIVID)
    is_layer = not is_opaque.all()
    if (
        is_layer
        and (keep | erase)[is_opaque].sum() > 0.9 * is_opaque.sum()
        and is_painted[is_opaque].sum() > 0.5 * is_opaque.sum()
    ):
        return OwnMask(_grey(keep), _grey(erase))
    if is_layer:
        return OwnMask(image.getchannel("A"), None)
    if ((pixels[..., :3].max(2) < 40) | (pixels[..., :3].min(2) > 215)).mean() > 0.9 and not (
        keep | erase
    ).any():
        return OwnMask(image.convert("L"), None)
    if not (is_painted & (keep | erase)).any():
        raise InputError("mask-unreadable")
    return OwnMask(_grey(_strokes(keep, is_painted)), _grey(_strokes(erase, is_painted)))


def _strokes(coloured: NDArray[np.bool_], is_painted: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """A stroke goes on over whatever has its colour already, but only just."""
    near = share_nearby(coloured & is_painted, 2) > 0
    return np.asarray(near & (coloured | is_painted))


def _grey(mask: NDArray[np.bool_]) -> Image.Image:
    return Image.fromarray(mask).convert("L")
