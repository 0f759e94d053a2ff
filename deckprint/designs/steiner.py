"""Steiner 3-designs: blocks of points, with any three points in exactly one block."""

from collections.abc import Callable, Iterable
from functools import partial, reduce
from itertools import combinations
from operator import xor

import numpy as np

from deckprint.designs.fields import galois_field
from deckprint.model import Cards

Blocks = list[tuple[int, ...]]


def dual(blocks: Iterable[Iterable[int]], points: int) -> Cards:
    """A card for each point, showing the blocks that hold it."""
    cards: list[list[int]] = [[] for _ in range(points)]
    for symbol, block in enumerate(blocks):
        for point in block:
            cards[point].append(symbol)
    return tuple(map(tuple, cards))


def inversive_plane(order: int) -> Blocks:
    """The circles and lines of GF(q²), seen as a plane; every line also passes through infinity."""
    size = order * order
    field = galois_field(size)
    circles = [field.powers[radius :: order - 1] for radius in range(order - 1)]
    lines = [np.append(field.powers[slope :: order + 1], 0) for slope in range(order + 1)]
    blocks = {
        (*sorted(field.add[centre, points].tolist()), *infinity)
        for family, infinity in ((circles, ()), (lines, (size,)))
        for points in family
        for centre in range(size)
    }
    return sorted(blocks)


def boolean_quadruples(points: int) -> Blocks:
    """The planes of a binary affine space."""
    return [(a, b, c, a ^ b ^ c) for a, b, c in combinations(range(points), 3) if a ^ b ^ c > c]


def witt_hexads() -> Blocks:
    """S(3, 6, 22): the words of weight 7 in the Golay code that pass through one point, less that point."""
    residues = sum(1 << square for square in {root * root % 23 for root in range(1, 23)})
    shifts = [(residues << shift | residues >> (23 - shift)) & (1 << 23) - 1 for shift in range(12)]
    words = (reduce(xor, (row for at, row in enumerate(shifts) if pick >> at & 1), 0) for pick in range(4096))
    heptads = (word for word in words if word.bit_count() == 7 and word >> 22)
    return sorted(tuple(point for point in range(22) if word >> point & 1) for word in heptads)


# By their number of points. Those with more than 90 blocks through a point are left out.
SYSTEMS: dict[int, Callable[[], Blocks]] = {
    **{order * order + 1: partial(inversive_plane, order) for order in (2, 3, 4, 5, 7, 8, 9)},
    8: partial(boolean_quadruples, 8),
    16: partial(boolean_quadruples, 16),
    22: witt_hexads,
}
