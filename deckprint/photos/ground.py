"""Telling a plain ground, such as a backdrop or a sheet of paper, from the edge of a photo."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from deckprint.graphics.geometry import Floats

Levels = NDArray[np.float32]
Pixels = NDArray[np.uint8]

_PLAIN = 14  # how far a pixel of plain ground may stray from it, of 255
_FLAT = 1.0  # the usual stray on a ground that a program filled in
_POWERS = [(x, total - x) for total in range(5) for x in range(total + 1)]
_BORDER_TERMS = 6  # a border settles a quadratic, and no more


class Ground(NamedTuple):
    weights: Floats  # of a polynomial for each channel; one row if the ground is flat
    noise: float
    share: float  # of the border that is ground
    corners: int  # how many of the four are ground

    @property
    def is_flat(self) -> bool:
        return len(self.weights) == 1

    @property
    def is_paper(self) -> bool:
        return bool(self.weights[0].min() > 130 and np.ptp(self.weights[0]) < 50)

    @property
    def is_plain(self) -> bool:
        if not self.is_paper:
            # Around a photo's subject, the sky is shaded and the night is grainy.
            is_even, is_light = np.abs(self.weights[1:]).sum(0).max() < 15, self.weights[0].max() > 150
            return bool(is_even and self.share >= 0.8 and self.noise <= (7 if is_light else 0.6))
        # Clip art that is cropped tight touches the border, but seldom in the corners.
        return self.noise <= 7 and self.share >= (0.5 if self.is_flat and self.corners >= 3 else 0.8)

    def levels(self, height: int, width: int) -> Levels:
        """The ground's colour at every pixel."""
        xs, ys = np.arange(width) / width - 0.5, np.arange(height) / height - 0.5
        powers = _POWERS[: len(self.weights)]
        down = np.array([ys**y for _, y in powers], np.float32).T
        across = np.array([np.outer(xs**x, row) for (x, _), row in zip(powers, self.weights, strict=True)])
        return (down @ across.reshape(len(powers), -1).astype(np.float32)).reshape(height, width, 3)


def find_ground(pixels: Pixels) -> Ground:
    """The ground that best explains the border: flat, or gently shaded."""
    border = np.ones(pixels.shape[:2], bool)
    border[2:-2, 2:-2] = False
    rows, columns = np.nonzero(border)
    colours = pixels[rows, columns].astype(np.float64)
    terms = _terms(pixels, rows, columns, _BORDER_TERMS)
    weights: Floats = np.median(colours, axis=0)[None]
    strays = largest_channel(colours - weights)
    if np.median(strays) > _FLAT:
        for tolerance in (30, 20, _PLAIN):
            near = strays < max(tolerance, float(np.quantile(strays, 0.3)) + 1)
            weights = _fitted(terms[near], colours[near])
            strays = largest_channel(colours - terms @ weights)
    plain = strays < _PLAIN
    corners = plain[np.isin(rows, rows[[0, -1]]) & np.isin(columns, columns[[0, -1]])]
    return Ground(weights, float(np.median(strays)), float(plain.mean()), int(corners.sum()))


def refined(ground: Ground, pixels: Pixels) -> Ground:
    """Follows the shading inwards, where a lamp or a lens bends it more than the border shows."""
    if ground.is_flat:
        return ground
    step = max(1, min(pixels.shape[:2]) // 48)
    rows, columns = np.mgrid[: pixels.shape[0] : step, : pixels.shape[1] : step].reshape(2, -1)
    colours, weights = pixels[rows, columns].astype(np.float64), ground.weights
    terms = _terms(pixels, rows, columns, len(_POWERS))
    for _ in range(3):
        near = largest_channel(colours - terms[:, : len(weights)] @ weights) < _PLAIN
        if near.mean() < 0.4:
            break
        weights = _fitted(terms[near], colours[near])
    return ground._replace(weights=weights)


def largest_channel(offset: Levels | Floats) -> Levels:
    size = np.abs(offset)
    return np.asarray(np.maximum(np.maximum(size[..., 0], size[..., 1]), size[..., 2]), np.float32)


def _fitted(terms: Floats, colours: Floats) -> Floats:
    return np.asarray(np.linalg.lstsq(terms, colours)[0].round(3), np.float64)  # alike with any BLAS


def _terms(pixels: Pixels, rows: NDArray[np.intp], columns: NDArray[np.intp], count: int) -> Floats:
    xs, ys = columns / pixels.shape[1] - 0.5, rows / pixels.shape[0] - 0.5
    return np.column_stack([xs**x * ys**y for x, y in _POWERS[:count]])
