"""Telling a drawing on paper from a thing on snow, a wall, a plate or the sky. In doubt, it is a thing."""

from typing import NamedTuple

import numpy as np

from deckprint.drawing.masks import Mask, grown, regions, rim_of, shrunk
from deckprint.symbols.photos.grounds import Levels, largest_channel
from deckprint.symbols.photos.lighting import Paper

# Of 255, on paper that is made white:
VIVID = 50  # between the channels
_DARK, _GLARE, _MOST_GRAIN = 110, 28, 3.2

_LEAST_BARE, _MOST_GLARE = 0.45, 0.004  # shares of the sheet; nothing drawn is lighter than its paper
_LEAST_SPAN, _LEAST_BREADTH = 0.3, 0.18  # of the sheet's size
_LEAST_CENTRAL = 0.05  # of the ink
_BEND, _STEP = 0.04, 4  # of the light's logarithm, over so many pixels
_RIDGE, _PAPER_NEARBY = 0.15, 0.8  # of the paper's level


class _Way(NamedTuple):
    """A way to draw, as shares. A thing is solid, has no line around it, has a dark side and casts a shadow."""

    thin: float = 0  # the least of the ink that has paper close by
    outlined: float = 0  # the least of its edge that is a stroke
    vivid: float = 0  # the least of the ink
    dark: float = 1  # the most of the ink
    halo: float = 0.06  # the most of the paper beside it that is not bare
    bent: float = 0.155  # the most of the paper that is unevenly lit


_WAYS = (
    _Way(thin=0.7, outlined=0.6),  # lines
    _Way(thin=0.6, outlined=0.8),  # lines and some patches
    _Way(outlined=0.85, vivid=0.3, dark=0.3),  # coloured in
    _Way(thin=0.25, outlined=0.35, vivid=0.45, dark=0.18, halo=0.15, bent=0.115),  # crayon
)


class Marks(NamedTuple):
    ink: Mask
    body: Mask  # with what the ink encloses
    sheet: Mask
    evened: Levels  # the picture as if its paper were white


def is_drawn(marks: Marks, paper: Paper, light: Levels) -> bool:
    ink, body, _, evened = marks
    if not (_fills_its_sheet(marks) and _lies_on_paper(marks, paper)):
        return False
    bent = _bent(light, paper.bare & shrunk(marks.sheet, 2 * _STEP))
    unmarked = paper.unmarked / light
    thin = _share(unmarked.min(2) > _PAPER_NEARBY, ink)
    outlined = _share(grown(largest_channel(unmarked - evened / 255) > _RIDGE, 3), rim_of(body))
    vivid, dark = _share(np.ptp(evened, axis=2) > VIVID, ink), _share(evened.max(2) < _DARK, ink)
    halo = _share(~paper.bare, grown(body, 2 * _STEP - 1) & ~grown(body, _STEP) & marks.sheet)
    return any(
        thin >= way.thin
        and outlined >= way.outlined
        and vivid >= way.vivid
        and dark <= way.dark
        and halo <= way.halo
        and bent <= way.bent
        for way in _WAYS
    )


def _share(mask: Mask, among: Mask) -> float:
    return int(np.count_nonzero(mask & among)) / max(1, int(np.count_nonzero(among)))


def _fills_its_sheet(marks: Marks) -> bool:
    """Unlike birds in the sky, or the handle of a door."""
    if not marks.ink.any():
        return False
    size = float(np.sqrt(marks.sheet.sum()))
    left, top, right, bottom = regions(grown(marks.ink, _STEP * 2))[0].bounds
    middle = shrunk(np.pad(marks.sheet, 1), size / 6)[1:-1, 1:-1]
    breadth, span = sorted((right - left, bottom - top))
    is_large = span > _LEAST_SPAN * size and breadth > _LEAST_BREADTH * size
    return is_large and _share(middle, marks.ink) > _LEAST_CENTRAL


def _lies_on_paper(marks: Marks, paper: Paper) -> bool:
    ink, _, sheet, evened = marks
    clean = paper.bare & sheet & ~grown(ink, 3)
    return bool(
        _share(paper.bare & ~ink, sheet) > _LEAST_BARE
        and clean.any()
        and np.abs(evened[..., 1] - 255)[clean].mean() < _MOST_GRAIN
        and _share(evened.min(2) > 255 + _GLARE, shrunk(sheet, 5 * _STEP)) < _MOST_GLARE
    )


def _bent(light: Levels, among: Mask) -> float:
    """Snow, cloth and china are shaded all over, and paper only along a shadow's edge."""
    level = np.log(light[..., 1])
    around = sum(np.roll(level, step, axis) for step in (-_STEP, _STEP) for axis in (0, 1))
    inner = np.s_[_STEP:-_STEP, _STEP:-_STEP]
    return _share(np.abs(around - 4 * level)[inner] > _BEND, among[inner])
