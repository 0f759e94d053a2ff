"""Decks between the planes. In a Steiner system any two points lie in one block: points are cards, blocks symbols."""

from collections.abc import Callable, Sequence
from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from deckprint.designs.block_designs import dual
from deckprint.designs.fields import galois_field
from deckprint.designs.planes import plane_size, projective_plane
from deckprint.designs.verify import holders
from deckprint.model import Cards


class System(NamedTuple):
    cards: int
    copies: int  # the cards that each symbol is on
    construct: Callable[[], Cards]

    @property
    def per_card(self) -> int:
        return (self.cards - 1) // (self.copies - 1)

    @property
    def symbols(self) -> int:
        return self.cards * self.per_card // self.copies


def _shifted(sides: tuple[int, ...], *bases: Sequence[int]) -> Cards:
    """Every shift of the base blocks on a torus, between whose points each difference occurs once."""
    blocks = (
        np.ravel_multi_index(tuple(np.add(np.unravel_index(base, sides), np.c_[list(shift)])), sides, "wrap")
        for base in bases
        for shift in product(*map(range, sides))
    )
    return dual((block.tolist() for block in blocks), int(np.prod(sides)))


def _binary_lines() -> Cards:
    """The lines of the projective space PG(3, 2)."""
    return dual(((a - 1, b - 1, (a ^ b) - 1) for a, b in combinations(range(1, 16), 2) if a ^ b > b), 15)


def _unital() -> Cards:
    """The points of the curve y³ + y = x⁴ in the plane of order 9, without its tangents."""
    field, plane = galois_field(9), projective_plane(9)
    squares = field.multiply.diagonal()
    on_curve = (
        9 * x + y
        for x, y in product(range(9), repeat=2)
        if field.add[field.multiply[squares[y], y], y] == squares[squares[x]]
    )
    lines = holders(tuple(plane[point] for point in (*on_curve, plane_size(9) - 1)))
    return dual((line.tolist() for line in lines if len(line) > 1), 28)


STEINER_SYSTEMS = (
    System(13, 3, lambda: _shifted((13,), (0, 1, 4), (0, 2, 7))),
    System(15, 3, _binary_lines),
    System(25, 4, lambda: _shifted((5, 5), (0, 1, 5, 12), (0, 2, 10, 24))),
    System(28, 4, _unital),
    System(41, 5, lambda: _shifted((41,), (0, 1, 4, 11, 29), (0, 2, 8, 17, 22))),
)
