"""Where a photo shows bare paper, and how the light falls on it, shadows included."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from deckprint.drawing.masks import Mask, extremes, grown, numbered, shrunk, wide_parts
from deckprint.symbols.photos.grounds import Levels, Pixels, largest_channel

_STROKE = 6  # pixels: half the width of the widest stroke, and of the narrowest shadow
_DIMMEST, _MOST_TINT = 85, 0.4  # of paper: a level of 255, and the share by which its channels differ
_DEEPEST_SHADOW = 0.3  # of the paper's level
# As differences of logarithms:
_HUE, _HUE_IN_SHADE = 0.06, 0.3  # a shadow is lit by other lamps, the more so the deeper it is
_FITTED_HUE = 0.04
_STEEP = 0.07  # across three pixels
_SCRIBBLED = 0.06  # how far pencil shading lies under its lightest streaks
_LEAST_PATCH = 0.004  # of the picture


class Paper(NamedTuple):
    bare: Mask  # lit or in shadow, under thin strokes too
    unmarked: Pixels  # the picture without its thin strokes


def paper_colour(pixels: Pixels, is_smooth: Mask) -> Levels | None:
    """The lighter half of what is smooth and pale around the middle."""
    height, width = is_smooth.shape
    middle = np.s_[height // 6 : -height // 6, width // 6 : -width // 6]
    colours = pixels[middle][is_smooth[middle]].astype(np.float32)
    colours = colours[(colours.max(1) > _DIMMEST) & (np.ptp(colours, axis=1) < _MOST_TINT * colours.max(1))]
    if len(colours) < _LEAST_PATCH * is_smooth.size:
        return None
    return np.asarray(np.median(colours[colours.min(1) >= np.median(colours.min(1))], axis=0), np.float32)


def find_paper(pixels: Pixels) -> Paper | None:
    unmarked = np.dstack([_closed(pixels[..., channel]) for channel in range(3)])
    logs = np.log(unmarked + np.float32(8))
    level = logs.mean(2)
    least, most = _around(unmarked[..., 1], 1)
    is_steep = np.log((most + np.float32(8)) / (least + np.float32(8))) > _STEEP
    is_marked = largest_channel(logs - np.log(pixels + np.float32(8))) > _SCRIBBLED
    if (colour := paper_colour(pixels, ~is_steep & ~is_marked)) is None:
        return None
    own = np.log(colour + 8)
    shade = own.mean() - level
    hue = (logs - own)[..., ::2] - (logs - own)[..., 1:2]
    is_like = (np.abs(hue).max(2) < _HUE + _HUE_IN_SHADE * np.abs(shade)) & (shade < -np.log(_DEEPEST_SHADOW))
    is_like &= ~wide_parts(is_marked, _STROKE - 2)
    if not (bare := _lit_and_shaded(is_like & ~is_steep, level)).any():
        return None
    is_like &= _hue_stray(hue, shade, bare) < _FITTED_HUE + 0.1 * np.abs(shade)
    bare = _lit_and_shaded(is_like & ~is_steep, level)
    # The edge of a hard shadow is steep, but has paper on both sides.
    return Paper(bare | (is_like & shrunk(grown(bare, _STROKE), _STROKE)), unmarked) if bare.any() else None


def light_on(paper: Paper) -> Levels:
    """The colour that the paper has at each pixel, or would have but for the drawing."""
    return _spread(paper.unmarked.astype(np.float32), paper.bare.astype(np.float32))


def enlarged(levels: Levels, size: tuple[int, int]) -> Levels:
    planes = (Image.fromarray(levels[..., channel]) for channel in range(3))
    return np.dstack([np.asarray(plane.resize(size, Image.Resampling.BILINEAR)) for plane in planes])


def _around(levels: Pixels, reach: int) -> tuple[Pixels, Pixels]:
    least, most = extremes(np.pad(levels, reach + 1, "edge"), reach)
    inner = np.s_[reach + 1 : -reach - 1, reach + 1 : -reach - 1]
    return least[inner], most[inner]


def _closed(levels: Pixels) -> Pixels:
    """Unlike a blur, this takes out strokes and leaves a shadow's edge where it is."""
    wide = np.pad(levels, _STROKE, "edge")
    return _around(_around(wide, _STROKE)[1], _STROKE)[0][_STROKE:-_STROKE, _STROKE:-_STROKE]


def _hue_stray(hue: Levels, shade: Levels, bare: Mask) -> Levels:
    """Lamps change the hue slowly or with the shade, and pale crayon does neither."""
    ys, xs = np.indices(shade.shape, np.float32) / max(shade.shape)
    terms = np.dstack([np.ones_like(xs), xs, ys, xs * xs, xs * ys, ys * ys, shade])
    known, hues = terms[bare][::23].astype(np.float64), hue[bare][::23]
    near = np.ones(len(known), bool)
    for _ in range(3):
        weights = np.linalg.lstsq(known[near], hues[near])[0].round(4)  # alike with any BLAS
        strays = np.abs(hues - known @ weights).max(1)
        near = strays <= max(_FITTED_HUE / 2, np.quantile(strays, 0.8))
    return np.asarray(np.abs(hue - terms @ weights.astype(np.float32)).max(2))


def _lit_and_shaded(smooth: Mask, level: Levels) -> Mask:
    """A shadow comes in from outside the sheet. A grey patch that lies within it was drawn."""
    areas = numbered(smooth)
    sizes = np.bincount(areas.ravel(), smooth.ravel())
    if not sizes.any():
        return smooth
    levels = np.bincount(areas.ravel(), level.ravel()) / np.maximum(sizes, 1)
    main = areas == sizes.argmax()
    is_within = np.ones_like(main)
    for axis in (0, 1):
        is_within &= np.logical_or.accumulate(main, axis)
        is_within &= np.flip(np.logical_or.accumulate(np.flip(main, axis), axis), axis)
    is_outer = np.bincount(areas.ravel(), (smooth & ~is_within).ravel()) > 0
    is_kept = (is_outer & (sizes > _LEAST_PATCH * smooth.size)) | (levels > levels[sizes.argmax()] - _STEEP)
    return np.asarray(smooth & is_kept[areas])


def _spread(colours: Levels, weight: Levels) -> Levels:
    """Fills the gaps from ever coarser copies."""
    height, width = weight.shape
    if weight.all() or weight.size == 1:
        return colours
    both = np.pad(np.dstack([colours * weight[..., None], weight]), [(0, height % 2), (0, width % 2), (0, 0)])
    sums = both[::2, ::2] + both[1::2, ::2] + both[::2, 1::2] + both[1::2, 1::2]
    coarse = _spread(sums[..., :3] / np.maximum(sums[..., 3:], 1e-6), np.minimum(sums[..., 3], 1))
    return np.where(weight[..., None] > 0, colours, enlarged(coarse, (width, height)))
