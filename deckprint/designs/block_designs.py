"""Designs beyond the planes: cyclic decks, Steiner 3-designs, and symmetric designs with two or more matches."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial, reduce
from itertools import combinations, permutations, product
from operator import xor
from typing import NamedTuple

import numpy as np

from deckprint.config.values import MOST_PER_CARD
from deckprint.designs.fields import galois_field, prime_power
from deckprint.messages.problems import InputError
from deckprint.model import Cards

_KEY = "design.difference_set"

Blocks = list[tuple[int, ...]]


def turned(difference_set: Sequence[int], modulus: int) -> Cards:
    numbers = list(range(modulus))
    return tuple(tuple(numbers[(start + turn) % modulus] for start in difference_set) for turn in numbers)


def singer_set(order: int, dimension: int = 2) -> list[int]:
    """A hyperplane of PG(dimension, order), with the points numbered along a Singer cycle.

    These are the zeros of a linear recurrence whose state passes through every point of the space.
    """
    if order == 1:
        return [0, 1]
    field = galois_field(order)
    add, multiply = field.add.tolist(), field.multiply.tolist()
    points = (order ** (dimension + 1) - 1) // (order - 1)
    for backwards in product(*[range(order)] * dimension, range(1, order)):
        terms = [0] * dimension + [1]
        while len(terms) == dimension + 1 or any(terms[-dimension - 1 : -1]):
            total = 0
            for weight, term in zip(backwards, reversed(terms), strict=False):
                total = add[total][multiply[weight][term]]
            terms.append(total)
        if len(terms) == points + dimension + 1:
            return [place for place in range(points) if terms[place] == 0]
    raise AssertionError("every projective space has a Singer cycle")


def matches_of(difference_set: Sequence[int], modulus: int) -> int:
    """How many symbols two turns of the set share. Refuses a set for which that varies."""
    residues = Counter(number % modulus for number in difference_set)
    if repeated := [residue for residue, count in residues.items() if count > 1]:
        raise InputError("difference-set-repeats", _KEY, repeated=repeated, modulus=modulus)
    size = len(residues)
    if not 2 <= size < modulus:
        raise InputError("difference-set-size", _KEY)
    pairs = size * (size - 1)
    matches, rest = divmod(pairs, modulus - 1)
    if rest:
        raise InputError(
            "difference-set-misfits-modulus",
            _KEY,
            size=size,
            differences=pairs,
            largest=modulus - 1,
            fitting_modulus=pairs + 1,
        )
    differences = Counter((first - second) % modulus for first, second in permutations(residues, 2))
    if scarce := [step for step in range(1, modulus) if differences[step] < matches]:
        common, count = differences.most_common(1)[0]
        raise InputError(
            "not-a-difference-set",
            _KEY,
            modulus=modulus,
            matches=matches,
            common=common,
            common_count=count,
            scarce=scarce[0],
            scarce_count=differences[scarce[0]],
        )
    return matches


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


class Symmetric(NamedTuple):
    size: int  # as many cards as symbols
    per_card: int
    matches: int
    construct: Callable[[], Cards]


@cache
def with_matches(matches: int) -> list[Symmetric]:
    """The designs that deckprint can construct, smallest first."""
    direct = list(_families())
    found: dict[int, Symmetric] = {}
    for design in [*direct, *map(_complement, direct)]:
        if design.matches == matches and design.per_card <= MOST_PER_CARD:
            found.setdefault(design.per_card, design)
    return [found[per_card] for per_card in sorted(found)]


def _families() -> Iterator[Symmetric]:
    for size in range(3, MOST_PER_CARD + 2):
        yield Symmetric(size, size - 1, size - 2, partial(turned, range(size - 1), size))
    for order in filter(prime_power, range(2, 12)):
        for dimension in range(2, 8):
            size, per_card, matches = ((order ** (dimension + up) - 1) // (order - 1) for up in (1, 0, -1))
            yield Symmetric(size, per_card, matches, partial(_projective_space, order, dimension, size))
    for size in filter(prime_power, range(7, 2 * MOST_PER_CARD + 2, 4)):
        yield Symmetric(size, size // 2, size // 4, partial(_residues, size, 2))
    yield Symmetric(16, 6, 2, _rooks)
    yield Symmetric(37, 9, 2, partial(_residues, 37, 4))
    yield Symmetric(56, 11, 2, _gewirtz)


def _complement(design: Symmetric) -> Symmetric:
    def construct() -> Cards:
        return tuple(tuple(sorted(set(range(size)) - set(card))) for card in design.construct())

    size, per_card = design.size, design.per_card
    return Symmetric(size, size - per_card, size - 2 * per_card + design.matches, construct)


def _projective_space(order: int, dimension: int, size: int) -> Cards:
    return turned(singer_set(order, dimension), size)


def _residues(size: int, power: int) -> Cards:
    field = galois_field(size)
    return tuple(map(tuple, field.add[:, field.powers[::power]].tolist()))


def _rooks() -> Cards:
    """The squares that a rook attacks on a 4 × 4 board."""
    squares = range(16)
    return tuple(
        tuple(other for other in squares if (other // 4 == rook // 4) != (other % 4 == rook % 4))
        for rook in squares
    )


def _gewirtz() -> Cards:
    """Each vertex of the Gewirtz graph with its ten neighbours."""
    vertices = [set(hexad) for hexad in witt_hexads() if 0 not in hexad]
    cards = [[vertex] for vertex in range(len(vertices))]
    for first, second in combinations(range(len(vertices)), 2):
        if vertices[first].isdisjoint(vertices[second]):
            cards[first].append(second)
            cards[second].append(first)
    return tuple(map(tuple, cards))
