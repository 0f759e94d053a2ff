"""Fair sizes: over its cards, each symbol takes every size rank equally often."""

from collections import Counter
from itertools import chain

from deckprint.model import Cards
from deckprint.support.chance import shuffled


def size_ranks(cards: Cards, seed: int) -> list[list[int]]:
    """For each card, the rank of each of its symbols; 0 is the smallest.

    This colours the edges of the card–symbol graph by König's method. A symbol that is on more cards than
    there are ranks is split into several, and one that is on fewer gets ranks that lie far apart.
    """
    ranks = max(map(len, cards))
    uses = Counter(chain.from_iterable(cards))
    # With each symbol on a few cards, d, colour with d bands of neighbouring ranks, then order within the bands.
    most_uses = max(uses.values())
    bands = most_uses if 2 * most_uses <= ranks else ranks
    edges = [(card, at) for card, symbols in enumerate(cards) for at in range(len(symbols))]
    seen: Counter[int] = Counter()
    pairs = []
    for card, symbols in enumerate(cards):
        order = shuffled(range(len(symbols)), seed, "ranks", card)
        for at, symbol in enumerate(symbols):
            pairs.append((card * ranks + order[at] // bands, seen[symbol] // bands * len(uses) + symbol))
            seen[symbol] += 1
    band_of = shuffled(range(bands), seed, "bands")
    keys: list[list[tuple[int, int]]] = [[] for _ in cards]
    for (card, _), (part, _), colour in zip(edges, pairs, _edge_colours(pairs, bands), strict=True):
        band = band_of[colour]
        keys[card].append((band, part if 2 * band < bands else -part))
    return [_places(card) for card in keys]


def _places(keys: list[tuple[int, int]]) -> list[int]:
    place = {key: rank for rank, key in enumerate(sorted(keys))}
    return [place[key] for key in keys]


def _edge_colours(edges: list[tuple[int, int]], colours: int) -> list[int]:
    """Colour a bipartite graph, no vertex of which has more than `colours` edges."""
    numbers: dict[int, int] = {}
    ends = [
        (numbers.setdefault(2 * left, len(numbers)), numbers.setdefault(2 * right + 1, len(numbers)))
        for left, right in edges
    ]
    neighbour = [[-1] * colours for _ in numbers]
    free = [(1 << colours) - 1] * len(numbers)  # as bit sets
    for left, right in ends:
        if common := free[left] & free[right]:
            colour = common.bit_length() - 1
        else:
            colour, other = free[left].bit_length() - 1, free[right].bit_length() - 1
            # Swap the two colours along the path on which they alternate. It cannot end at `left`.
            vertex, following, swap = right, colour, 1 << colour | 1 << other
            free[right] ^= swap
            while True:
                row = neighbour[vertex]
                onward = row[following]
                row[colour], row[other] = row[other], row[colour]
                if onward < 0:
                    break
                vertex, following = onward, colour + other - following
            free[vertex] ^= swap
        neighbour[left][colour], neighbour[right][colour] = right, left
        free[left] ^= 1 << colour
        free[right] ^= 1 << colour
    return [neighbour[left].index(right) for left, right in ends]
