"""Which face a symbol shows on each of its cards, and at which size.

Each symbol takes every size rank equally often. Among such deals, one is chosen that keeps thin symbols out of
the large ranks of any one card, which is what lifts the emptiest card.
"""

import math
from collections import Counter, defaultdict, deque
from collections.abc import Sequence
from itertools import chain, count
from math import comb
from statistics import fmean, pstdev
from typing import NamedTuple

import shapely

from deckprint.layout.settings import Piece
from deckprint.model import Card, Cards, Design
from deckprint.system.chance import shuffled, stream

_MOST_CARDS, _MOST_RANKS = 200, 14  # on a fuller card, thin and plump symbols even out by themselves
_USUAL_TAKE = 1.2  # the room that a symbol takes for each unit of its ink
_COARSE = 0.05  # wastes are rounded to this, so that retouching a picture seldom deals the ranks anew
_ALIKE = 0.04  # wastes that spread less, as those of photos do, are not worth balancing
_NOISE = 0.002  # of a cost: enough for another seed to deal other ranks
_LEAST_BID = 0.0005


def faces_by_pile(design: Design, face_counts: Sequence[int]) -> list[list[int]]:
    return [
        [design.face_in_pile(number, face_counts[symbol]) for symbol in card]
        for number, card in enumerate(design.cards, 1)
    ]


def deal_faces(cards: Cards, face_counts: Sequence[int], seed: int) -> list[list[int]]:
    """Each face goes on equally many cards, which makes the most matches between different faces.

    Within that, a card gets the face that it has fewest of, so that none is all words or all pictures.
    """
    if max(face_counts) == 1:
        return [[0] * len(card) for card in cards]
    dealt = [[0] * count for count in face_counts]
    faces = []
    for number, card in enumerate(cards):
        choices = {
            symbol: [face for face, uses in enumerate(dealt[symbol]) if uses == min(dealt[symbol])]
            for symbol in shuffled(card, seed, "faces", number)
        }
        shown: dict[int, int] = {}
        on_card: Counter[int] = Counter()
        for symbol in sorted(choices, key=lambda symbol: len(choices[symbol])):
            face = shown[symbol] = min(choices[symbol], key=on_card.__getitem__)
            on_card[face] += face_counts[symbol] > 1
            dealt[symbol][face] += 1
        faces.append([shown[symbol] for symbol in card])
    return faces


def crossing_matches(cards: Sequence[Card], first_pile: int) -> tuple[int, int]:
    """How many matches join different faces, and how many there are; with two piles, those between the piles."""
    shown: dict[int, Counter[tuple[bool, int]]] = defaultdict(Counter)
    for card in cards:
        for placement in card.placements:
            shown[placement.symbol][card.number <= first_pile, placement.face] += 1
    alike = total = 0
    for uses in shown.values():
        if first_pile:
            first = sum(count for (is_first, _), count in uses.items() if is_first)
            total += first * (uses.total() - first)
            alike += sum(count * uses[False, face] for (is_first, face), count in uses.items() if is_first)
        else:
            total += comb(uses.total(), 2)
            alike += sum(comb(count, 2) for count in uses.values())
    return total - alike, total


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


class _Place(NamedTuple):
    """A symbol on a card. One without `at` only pads the card, or the symbol, to the full number of ranks."""

    symbol: int
    at: int | None = None
    waste: float = 0.0


def waste_of(piece: Piece) -> float:
    """The room that it leaves bare, beyond the usual. Neighbours reach about half way into its bays."""
    outline = piece.outline
    taken = (outline.area + shapely.Polygon(outline.points).convex_hull.area) / 2
    waste = (taken - _USUAL_TAKE * outline.ink_area) * piece.size**2 * math.exp(-2 * outline.bulk)
    return float(round(waste / _COARSE) * _COARSE)


def is_worth_balancing(cards: Cards) -> bool:
    """Also, every symbol must be on so many cards that it can take nearly every rank once."""
    ranks, uses = max(map(len, cards)), Counter(chain.from_iterable(cards)).values()
    is_even = min(map(len, cards)) == ranks and ranks - 2 <= min(uses) and max(uses) <= ranks
    return len(cards) <= _MOST_CARDS and 2 < ranks <= _MOST_RANKS and is_even


def balanced_ranks(
    cards: Cards, wastes: Sequence[Sequence[float]], size_ratio: float, seed: int
) -> list[list[int]] | None:
    """As `size_ranks`, or None if the symbols are alike.

    Each rank is a matching of cards and symbols. The ranks at the two ends matter most, so they choose first.
    """
    every = list(chain.from_iterable(wastes))
    if pstdev(every) < _ALIKE:
        return None
    ranks, usual, random = len(cards[0]), fmean(every), stream(seed, "balance")
    weights = [size_ratio ** (2 * rank / (ranks - 1) - 1) for rank in range(ranks)]
    waiting = _padded(cards, [[waste - usual for waste in card] for card in wastes])
    dealt, sums = [[0] * ranks for _ in cards], [0.0] * len(waiting)
    order = sorted(range(ranks), key=lambda rank: -abs(weights[rank] - fmean(weights)))
    for turn, rank in enumerate(order):
        later = fmean([weights[other] for other in order[turn + 1 :]] or [0])
        costs = []
        for so_far, places in zip(sums, waiting, strict=True):
            outlook = so_far + later * sum(place.waste for place in places)
            ends = (outlook + (weights[rank] - later) * place.waste for place in places)
            costs.append([end * end + _NOISE * random.random() for end in ends])
        for card, choice in enumerate(_auctioned(waiting, costs)):
            place = waiting[card].pop(choice)
            sums[card] += weights[rank] * place.waste
            if place.at is not None:
                dealt[card][place.at] = rank
    return dealt


def _padded(cards: Cards, wastes: Sequence[Sequence[float]]) -> list[list[_Place]]:
    """With made-up cards for those that a shortened deck lacks, since only then is a matching sure to exist."""
    ranks, uses = len(cards[0]), Counter(chain.from_iterable(cards))
    lacking = [_Place(symbol) for symbol, used in uses.items() for _ in range(ranks - used)]
    real = [list(map(_Place, card, count(), own)) for card, own in zip(cards, wastes, strict=True)]
    return real + [lacking[start : start + ranks] for start in range(0, len(lacking), ranks)]


def _auctioned(places: Sequence[Sequence[_Place]], costs: Sequence[Sequence[float]]) -> list[int]:
    """One place for each card, all of different symbols, at nearly the least cost: Bertsekas's auction."""
    prices: dict[int, float] = {}
    holders: dict[int, int] = {}
    choices, bidders = [0] * len(places), deque(range(len(places)))
    while bidders:
        card = bidders.popleft()
        offers = sorted(
            (cost + prices.get(place.symbol, 0), at)
            for at, (place, cost) in enumerate(zip(places[card], costs[card], strict=True))
        )
        best, choices[card] = offers[0]
        symbol = places[card][choices[card]].symbol
        second = next((offer for offer, at in offers if places[card][at].symbol != symbol), math.inf)
        prices[symbol] = prices.get(symbol, 0) + second - best + _LEAST_BID
        if symbol in holders:
            bidders.append(holders[symbol])
        holders[symbol] = card
    return choices
