"""Projective planes, and the affine planes in them. Cards are the points and symbols the lines."""

from itertools import combinations
from math import isqrt

import numpy as np

from deckprint.designs.fields import galois_field, prime_power
from deckprint.designs.partial import choose_cards, large_arcs
from deckprint.designs.verify import holders
from deckprint.model import Cards

LARGEST_ORDER = 128
ORDERS = (1, *filter(prime_power, range(2, LARGEST_ORDER + 1)))

Mapping = dict[int, int]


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


def affine_plane(order: int) -> Cards:
    return projective_plane(order)[: order * order]


def affine_part(grid: Cards, count: int) -> Cards:
    """Well-spread cards of an affine plane, with the projective plane's numbers for their symbols."""
    order = len(grid[0]) - 1
    plane = projective_plane(order)
    arcs = list(large_arcs(plane, conic(order)))
    # Any symbol that the chosen cards lack can serve as the line at infinity, which widens the choice.
    chosen = choose_cards(plane, count, arcs)
    if len(set().union(*chosen)) < plane_size(order):
        return chosen
    return choose_cards(grid, count, [[card for card in arc if card < len(grid)] for arc in arcs])


def symbol_mapping(plane: Cards, other: Cards) -> Mapping | None:
    """The symbol of `other` that plays each symbol of `plane`, if the two are the same plane."""
    cards = [[set(card) for card in side] for side in (plane, other)]
    lines = [[set(held.tolist()) for held in holders(side)] for side in (plane, other)]

    def extended(card_map: Mapping) -> Mapping | None:
        symbol_map: Mapping = {}
        while True:
            known = len(card_map)
            if not (_follow(card_map, symbol_map, *cards) and _follow(symbol_map, card_map, *lines)):
                return None
            if len(card_map) == len(plane) == len(symbol_map):
                return symbol_map
            if len(card_map) == known < len(plane):
                break
        # Cards on no known line come first: any four of those may be matched with any four.
        free = [card for card in range(len(plane)) if card not in card_map]
        card = min(free, key=lambda card: len(cards[0][card] & symbol_map.keys()))
        wanted = {symbol_map[symbol] for symbol in cards[0][card] & symbol_map.keys()}
        for image in sorted(set(range(len(other))) - set(card_map.values())):
            if cards[1][image] & set(symbol_map.values()) == wanted and (
                found := extended({**card_map, card: image})
            ):
                return found
        return None

    return extended({})


def _follow(known: Mapping, implied: Mapping, ours: list[set[int]], theirs: list[set[int]]) -> bool:
    """What two matched things share must match too. False on a contradiction."""
    for first, second in combinations(known, 2):
        (shared,), image = ours[first] & ours[second], min(theirs[known[first]] & theirs[known[second]])
        if implied.setdefault(shared, image) != image:
            return False
    return len(set(implied.values())) == len(implied)
