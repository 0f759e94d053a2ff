"""Telling a flag's field, which is part of the picture, from a ground that merely lies behind it."""

import numpy as np

from deckprint.graphics.morphology import Mask
from deckprint.photos.cutout import Lifted

_PROPORTIONS = 1.3, 2.1  # of nearly all flags
_VIVID, _PALE = 60, 225  # of 255: between a strong colour's channels, and in all of white's
_SCREENS = (0, 255, 0), (255, 0, 255), (0, 0, 255)  # colours that are only ever there to be removed
_SAME = 24  # of 255
_MOSTLY = 0.85  # of the figure
_MOST_COLOURS = 64  # of 4096, that cover most of a drawn emblem
_OFF_CENTRE = 0.02  # of a side


def is_field(lifted: Lifted) -> bool:
    """A field that is kept in error costs some beauty. One that is removed leaves three flags as bare discs."""
    if lifted.flat_colour is None or any(
        np.abs(np.subtract(lifted.flat_colour, key)).max() < _SAME for key in _SCREENS
    ):
        return False
    pixels = np.asarray(lifted.image)
    inside = pixels[..., 3] == 255
    if not inside.any():
        return False
    figure = pixels[inside][:, :3].astype(np.int16)
    main = np.median(figure, axis=0)
    is_one_colour = (np.abs(figure - main).max(1) < _SAME).mean() > _MOSTLY
    is_flag_shaped = _PROPORTIONS[0] < lifted.image.width / lifted.image.height < _PROPORTIONS[1]
    counts = np.sort(np.bincount((figure >> 4) @ np.array([256, 16, 1])))
    is_drawn = counts[-_MOST_COLOURS:].sum() > _MOSTLY * len(figure)
    if np.ptp(lifted.flat_colour) > _VIVID:
        return bool((is_flag_shaped and is_drawn) or (is_one_colour and main.min() > _PALE))
    # On white, only a disc in the very middle, or bars from edge to edge, are not clip art.
    is_sun = is_one_colour and np.ptp(main) > _VIVID and _is_centred_disc(inside)
    return bool(is_flag_shaped and (is_sun or (is_drawn and _has_bars(inside))))


def _is_centred_disc(inside: Mask) -> bool:
    rows, columns = np.nonzero(inside)
    height, width = inside.shape
    across, down = np.ptp(columns) + 1, np.ptp(rows) + 1
    is_centred = max(abs(columns.mean() / width - 0.5), abs(rows.mean() / height - 0.5)) < _OFF_CENTRE
    is_disc = abs(across / down - 1) < 0.03 and abs(len(rows) / (across * down) - np.pi / 4) < 0.02
    return bool(is_centred and is_disc)


def _has_bars(inside: Mask) -> bool:
    left, right = inside[:, 3], inside[:, -4]
    # A canton may cover the bars on one side.
    return bool(np.mean(left & right) > 0.1 and np.mean(left == right) > 0.75)
