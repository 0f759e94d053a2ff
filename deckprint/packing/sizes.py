"""How large each symbol of a card may be, relative to the others. All sizes here are logarithms."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from deckprint.graphics.geometry import Floats
from deckprint.packing.options import Piece

_FLEX = 0.15  # how far a symbol may stray from its rank's size, to fill its place
_USUAL_SPAN = math.log(2.2)
# A card's largest ink over its smallest stays between these powers of `size_ratio`: 1.7 to 3 for 2.2.
_LEAST_SPREAD, _MOST_SPREAD = 0.68, 1.38


class Sizes(NamedTuple):
    bulk: Floats
    least: Floats
    most: Floats
    loose_least: Floats  # for a card that stays sparse within the usual bounds
    loose_most: Floats


def ranked_sizes(pieces: Sequence[Piece], size_ratio: float) -> Sizes:
    """For pieces in order of rank.

    A symbol looks as large as area^0.3 × (its circle's area)^0.2, so thin ones grow neither huge nor tiny.
    """
    density = np.log([max(piece.outline.ink_area / (math.pi / 4), 1e-3) for piece in pieces])
    bulk = 0.3 * np.log([max(piece.outline.area / (math.pi / 4), 0.12) for piece in pieces])
    span = math.log(size_ratio)
    flex = _FLEX * min(1.0, span / _USUAL_SPAN)
    nominal = np.linspace(-span / 2, span / 2, len(pieces))
    # The ends stray less, which keeps the card's ratio near the one that was asked for.
    stray = np.full(len(pieces), flex)
    stray[[0, -1]] /= 2
    ink = np.clip(0.5 * density - bulk, -0.5, 0)
    ink = (ink - (ink[0] + ink[-1]) / 2) * flex / _FLEX
    low, high = -_MOST_SPREAD * span / 2 - ink, _MOST_SPREAD * span / 2 - ink
    low[-1], high[0] = _LEAST_SPREAD * span / 2 - ink[-1], -_LEAST_SPREAD * span / 2 - ink[0]
    bulk = bulk - np.log([piece.size for piece in pieces])
    return Sizes(bulk, *(np.clip(nominal + way * stray, low, high) - bulk for way in (-1, 1, -2.2, 2.2)))


def equal_lengths(pieces: Sequence[Piece]) -> Sizes:
    sizes = -np.log([piece.outline.length for piece in pieces])
    return Sizes(-sizes, sizes, sizes, sizes, sizes)
