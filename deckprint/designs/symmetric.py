"""Symmetric designs, in which any two cards share two or more symbols."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import combinations
from typing import NamedTuple

from deckprint.designs.cyclic import singer_set, turned
from deckprint.designs.fields import galois_field, prime_power
from deckprint.designs.steiner import witt_hexads
from deckprint.model import MOST_PER_CARD, Cards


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
