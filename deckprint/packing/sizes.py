"""How large each symbol of a card may be, relative to the others. All sizes here are logarithms."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from deckprint.geometry import Floats
from deckprint.packing.options import Piece

_FLEX = 0.15  # how far a symbol may stray from its rank's size, to fill its place
_USUAL_SPAN = math.log(2.2)
# A card's largest ink over its smallest stays between these powers of `size_ratio`: 1.7 to 3 for 2.2.
_LEAST_SPREAD, _MOST_SPREAD = 0.68, 1.38


class Sizes(NamedTuple):
    bulk: Floats
    least: Floats
    most: Floats


def ranked_sizes(pieces: Sequence[Piece], size_ratio: float) -> Sizes:
    """For pieces in order of rank.

    A symbol looks as large as area^0.3 × (its circle's area)^0.2, so thin ones grow neither huge nor tiny.
    """
    density = np.log([max(piece.outline.ink_area / (math.pi / 4), 1e-3) for piece in pieces])
    bulk = 0.3 * np.maximum(density, math.log(0.12))
    span = math.log(size_ratio)
    flex = _FLEX * min(1.0, span / _USUAL_SPAN)
    nominal = np.linspace(-span / 2, span / 2, len(pieces))
    least, most = nominal - flex, nominal + flex
    # The ends only stray outwards, so that every symbol is both large and small somewhere.
    least[-1], most[0] = nominal[-1], nominal[0]
    ink = np.clip(0.5 * density - bulk, -0.5, 0)
    ink = (ink - (ink[0] + ink[-1]) / 2) * flex / _FLEX
    low, high = -_MOST_SPREAD * span / 2 - ink, _MOST_SPREAD * span / 2 - ink
    low[-1], high[0] = _LEAST_SPREAD * span / 2 - ink[-1], -_LEAST_SPREAD * span / 2 - ink[0]
    bulk = bulk - np.log([piece.size for piece in pieces])
    return Sizes(bulk, np.clip(least, low, high) - bulk, np.clip(most, low, high) - bulk)


def equal_lengths(pieces: Sequence[Piece]) -> Sizes:
    sizes = -np.log([piece.outline.length for piece in pieces])
    return Sizes(-sizes, sizes, sizes)
