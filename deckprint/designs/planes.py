"""Projective planes. Cards are the points and symbols the lines: two points lie on exactly one line."""

from math import isqrt

import numpy as np

from deckprint.designs.fields import galois_field, prime_power
from deckprint.model import Cards

LARGEST_ORDER = 128
ORDERS = (1, *filter(prime_power, range(2, LARGEST_ORDER + 1)))


def plane_size(order: int) -> int:
    return order * order + order + 1


def projective_plane(order: int) -> Cards:
    """Card qx + y is the grid point (x, y); the last q + 1 cards are the points at infinity.

    Symbol qm + b is the line y = mx + b, symbol q² + x a vertical line, and the last the line at infinity.
    """
    if order == 1:
        return (0, 1), (0, 2), (1, 2)
    field = galois_field(order)
    xs, ys = np.divmod(np.arange(order * order), order)
    slopes = np.arange(order)
    sloping = slopes * order + field.subtract[ys[:, None], field.multiply[xs[:, None], slopes]]
    grid = np.column_stack([sloping, order * order + xs])
    parallels = np.arange(order * order + order).reshape(order + 1, order)
    infinity = np.column_stack([parallels, np.full(order + 1, plane_size(order) - 1)])
    numbers = list(range(plane_size(order)))  # shared, since a million separate ints weigh 30 MB
    return tuple(tuple(numbers[symbol] for symbol in row.tolist()) for row in np.vstack([grid, infinity]))


def conic(order: int) -> list[int]:
    """The q + 1 cards on the parabola y = x², no three of which share a symbol."""
    if order == 1:
        return [0, 1]
    squares = galois_field(order).multiply.diagonal()
    return [*(x * order + int(squares[x]) for x in range(order)), plane_size(order) - 1]


def is_ruled_out(order: int) -> bool:
    """Order 10 fell to a computer search; the others to the Bruck–Ryser theorem."""
    rests = (order - root * root for root in range(isqrt(order) + 1))
    return order == 10 or (order % 4 in (1, 2) and not any(isqrt(rest) ** 2 == rest for rest in rests))
