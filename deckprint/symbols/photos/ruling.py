"""The printed lines of lined or squared paper."""

import numpy as np

from deckprint.drawing.masks import Mask, grown
from deckprint.symbols.photos.grounds import Levels

_FAINTEST = 5  # of 255
_LENGTH, _UNBROKEN = 0.2, 0.85  # a share of the picture, and how much of that a line must cover
_SLOPES = np.linspace(-0.3, 0.3, 25)
_LEAST_LINES = 6  # across most of the sheet's width; a drawing seldom has as many
_DARKEST = 90  # of 255; stronger lines were drawn
_CROSSING = 2.0  # times as strong as the lines: a stroke on top of one


def ruling(depth: Levels, sheet: Mask) -> Mask:
    """`depth` says how much darker than the paper each pixel is."""
    lines = _across(depth, sheet) | _across(depth.T, sheet.T).T
    if not lines.any() or (usual := np.quantile(depth[lines], 0.75)) > _DARKEST:
        return np.zeros_like(lines)
    return np.asarray(grown(lines, 2) & (depth < _CROSSING * usual + _FAINTEST))


def _across(depth: Levels, sheet: Mask) -> Mask:
    height, width = depth.shape
    beside = np.maximum(np.roll(depth, 3, 0), np.roll(depth, -3, 0))
    ridges = sheet & (depth - beside > _FAINTEST)
    thick, found = grown(ridges, 1), np.zeros_like(ridges)
    columns, length = np.arange(width), max(2, round(_LENGTH * width))
    for slope in _SLOPES:
        rows = (np.arange(height)[:, None] + np.rint(slope * columns).astype(int)) % height
        sums = thick[rows, columns].cumsum(1, np.int16)
        starts = np.pad(sums[:, length:] - sums[:, :-length] > _UNBROKEN * length, [(0, 0), (length, length)])
        counts = starts.cumsum(1, np.int16)
        found[rows, columns] |= counts[:, length:] > counts[:, :-length]
    lines = found & thick
    crossed = (lines[1:] & ~lines[:-1]).sum(0)[sheet.any(0)]
    return lines & ridges if np.quantile(crossed, 0.3) >= _LEAST_LINES else np.zeros_like(lines)
