"""The last pixels of a cut-out: where exactly the edge runs, what colour it has, and the user's own corrections."""

from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from PIL import Image

from deckprint.drawing.masks import Mask, cover_of, painted, regions, share_nearby
from deckprint.drawing.shapes import Box
from deckprint.engines.onnx import Tensor
from deckprint.messages.problems import InputError
from deckprint.symbols.photos.original import Original

_DISTINCT = 45.0  # the difference in colour, of 255, from which subject and ground can be told apart by it
_CHOKE, _CRISPNESS = 0.54, 5.0  # the edge lies a little inside the halfway line, where no ground shows

_PIXELS = 1000
_VIVID = 90  # of 255: how far a stroke's red or green exceeds the other channels
_PAINTED = 45  # how far a stroke differs from the photo beneath


def blurred(values: Tensor, radius: float) -> Tensor:
    """By shrinking and enlarging, which costs the same for any radius."""
    if values.ndim == 3:
        return np.dstack([blurred(values[..., at], radius) for at in range(values.shape[2])])
    image = Image.fromarray(np.ascontiguousarray(values, np.float32))
    small = max(1, round(image.width / radius)), max(1, round(image.height / radius))
    return np.asarray(
        image.resize(small, Image.Resampling.BILINEAR).resize(image.size, Image.Resampling.BILINEAR)
    )


def sharpness(image: Image.Image) -> float:
    """Its finest detail against its coarser, so that neither light nor contrast matters."""
    grey = np.asarray(image.convert("L"), np.float32)
    fine, coarse = (np.abs(blurred(grey, inner) - blurred(grey, 2 * inner)).mean() for inner in (1, 4))
    return float(fine / (coarse + 0.1))


def snapped(image: Image.Image, rough: Tensor, reach: float, grain: float = 1) -> Tensor:
    """An alpha whose edge has moved by up to `reach` pixels, to where the picture's colours change."""
    pixels, wide = np.asarray(image, np.float32), blurred(rough, reach)
    band = (wide > 0.04) & (wide < 0.96)
    inside, outside = (_local_colour(pixels, sure, 2 * reach, band) for sure in (wide >= 0.96, wide <= 0.04))
    contrast = ((inside - outside) ** 2).sum(1)
    share = (((pixels[band] - outside) * (inside - outside)).sum(1) / (contrast + 1)).clip(0, 1)
    trust = 0.55 * contrast / (contrast + _DISTINCT**2)
    alpha: Tensor = wide.copy()
    alpha[band] += trust * (share - wide[band])
    crisp = (blurred(alpha, max(1.2, reach / 3, 1.5 * grain)) - _CHOKE) * _CRISPNESS + 0.5
    return _without_crumbs(crisp.clip(0, 1), reach)


def _without_crumbs(alpha: Tensor, reach: float) -> Tensor:
    """Ground of the subject's colour, just outside the edge, would stay as a loose speck."""
    crumbs = [part for part in regions(alpha > 0.5)[1:] if part.area < (2 * reach) ** 2]
    if not crumbs:
        return alpha
    size = alpha.shape[1], alpha.shape[0]
    return alpha * (1 - painted(shapely.MultiPolygon(crumbs).buffer(2), size))


def without_halo(image: Image.Image, alpha: Image.Image) -> Image.Image:
    """RGBA, in which the pixels of the edge have the subject's colour and none of the old ground's."""
    pixels, cover = np.array(image.convert("RGB"), np.float32), cover_of(alpha)
    reach = max(1.5, max(image.size) / 300)
    depth = blurred(cover, reach)
    edge = (depth < 0.97) & (cover > 0)
    own = _local_colour(pixels, depth >= 0.97, 2 * reach, edge)
    purity = ((depth[edge] - 0.55) / 0.42).clip(0, 1)[:, None]
    pixels[edge] = own + purity * (pixels[edge] - own)
    result = Image.fromarray(pixels.round().astype(np.uint8))
    result.putalpha(alpha)
    return result


def _local_colour(pixels: Tensor, sure: Mask, radius: float, wanted: Mask) -> Tensor:
    """For each wanted pixel, the mean of the sure ones nearby; where there are none, as in a whisker, of all."""
    step = max(1, int(radius / 3))  # so smooth a result needs only some of the pixels
    weight = np.asarray(np.where(sure[::step, ::step], 1, 1e-3), np.float32)
    weighted = np.asarray(pixels[::step, ::step] * weight[..., None], np.float32)
    rows, columns = (places // step for places in np.nonzero(wanted))
    total, count = (blurred(values, radius / step)[rows, columns] for values in (weighted, weight))
    return np.asarray(total / count[:, None], np.float32)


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


def read_mask(content: bytes, photo: Original) -> OwnMask:
    """White on black, a cut-out with transparency, or green and red strokes on the photo or on a clear layer."""
    mask = Original(content)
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
