"""Choosing some of a design's cards, for a smaller deck or for one of two piles, so that symbols are spread evenly."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

import numpy as np

from deckprint.designs.verify import holders, incidence_matrix
from deckprint.model import Cards, Design
from deckprint.system.chance import shuffled, stream

_SEARCH_STEPS = 4000
_SEARCH_WORK = 400_000_000  # multiplications; large designs get fewer steps, and the largest none

_MOST_SWAPS = 4000  # that are tried; a large deck is nearly even by chance
_SWAPS_PER_CARD = 120
_LOPSIDED = 4  # the power of a symbol's lead: one that never changes its face costs most
_NO_CROSSING = 1000.0  # the further cost of a symbol that is in one pile only
_LUCK = 0.02  # how often a worse swap is kept, early on, to leave a dead end


def choose_cards(cards: Cards, count: int, arcs: Iterable[list[int]] = ()) -> Cards:
    """`arcs` are sets of cards that are known to be well spread."""
    choices = [_thinned(cards, arc, count) for arc in arcs if len(arc) >= count]
    choices.append(_spread(cards, count))
    best = min(choices, key=lambda chosen: commonest(cards, chosen))
    while commonest(cards, best) > _lower_bound(cards, best):
        better = _search(cards, best, commonest(cards, best) - 1)
        if better is None:
            break
        best = better
    return tuple(cards[card] for card in sorted(best))


def commonest(cards: Cards, chosen: Sequence[int]) -> int:
    return max(Counter(chain.from_iterable(cards[card] for card in chosen)).values())


def _lower_bound(cards: Cards, chosen: Sequence[int]) -> int:
    """One card's matches with all the others have to go through its own symbols."""
    first = set(cards[chosen[0]])
    shared = sum(len(first.intersection(cards[other])) for other in chosen[1:])
    return 1 - (-shared // len(first))


def large_arcs(cards: Cards, oval: Sequence[int]) -> Iterator[list[int]]:
    """The classical large arcs of a plane. `oval` is q + 1 cards, no three of which share a symbol."""
    if len(oval) < 3:
        return
    on_oval = Counter(chain.from_iterable(cards[card] for card in oval))
    tangents = {symbol for symbol, count in on_oval.items() if count == 1}
    everything = range(len(cards))
    nucleus = [card for card in everything if tangents.issuperset(cards[card])]  # in even orders
    yield [*oval, *nucleus]
    interior = [card for card in everything if tangents.isdisjoint(cards[card])]  # in odd orders
    yield [*interior, oval[0]]
    yield [*interior, *oval]
    triangle = {min(set(cards[oval[a]]) & set(cards[oval[b]])) for a, b in ((0, 1), (1, 2), (0, 2))}
    yield [card for card in everything if triangle.isdisjoint(cards[card])]
    yield [card for card in everything if min(triangle) not in cards[card]]


def _thinned(cards: Cards, arc: list[int], count: int) -> list[int]:
    if len(arc) > 200:
        return shuffled(arc, 0)[:count]
    return [arc[kept] for kept in _spread(tuple(cards[card] for card in arc), count)]


def _spread(cards: Cards, count: int) -> list[int]:
    """Keep adding the card whose symbols have been used least."""
    cards_with = holders(cards)
    uses = np.zeros(len(cards_with), np.int64)
    cost = np.zeros(len(cards))
    chosen: list[int] = []
    for _ in range(count):
        chosen.append(int(cost.argmin()))
        symbols = list(cards[chosen[-1]])
        affected = [cards_with[symbol] for symbol in symbols]
        weights = np.repeat(np.ldexp(1.0, np.minimum(uses[symbols], 900)), [len(part) for part in affected])
        cost += np.bincount(np.concatenate(affected), weights, len(cards))
        cost[chosen[-1]] = np.inf
        uses[symbols] += 1
    return chosen


def _search(cards: Cards, start: list[int], most: int) -> list[int] | None:
    """Tabu search: swap one card at a time until no symbol is on more than `most`."""
    work = len(start) * len(cards) * (max(map(max, cards)) + 1)
    steps = min(_SEARCH_STEPS, _SEARCH_WORK // work)
    if steps < 20:
        return None
    matrix = incidence_matrix(cards).astype(np.float32)
    random = stream(most)
    chosen = np.array(start)
    resting_until = np.zeros(len(cards))
    for step in range(steps):
        rows = matrix[chosen]
        uses = rows.sum(0)
        if uses.max() <= most:
            return [int(card) for card in chosen]
        # The change in the total excess, for each card that leaves and each that joins.
        change = (
            matrix @ (uses >= most) - (rows @ (uses > most))[:, None] - (rows * (uses == most)) @ matrix.T
        )
        resting = 1000 * (resting_until > step)
        change = change + resting + resting[chosen, None]
        change[:, chosen] = np.inf
        ties = np.flatnonzero(change == change.min())
        leaving, joining = divmod(int(ties[int(random.random() * len(ties))]), len(cards))
        resting_until[[chosen[leaving], joining]] = step + 2 + int(random.random() * 4)
        chosen[leaving] = joining
    return None


def in_two_piles(design: Design, seed: int) -> Design:
    """The first pile's cards come first. It has the odd card."""
    count, first = len(design.cards), (len(design.cards) + 1) // 2
    cards = [np.array(card) for card in design.cards]
    uses = np.array([len(own) for own in holders(design.cards)])
    order = list(range(count))
    leads = np.zeros(len(uses))  # how many more of a symbol's cards are in the first pile
    for at, card in enumerate(cards):
        leads[card] += 1 if at < first else -1

    def cost() -> float:
        return float((leads**_LOPSIDED).sum() + _NO_CROSSING * ((np.abs(leads) == uses) & (uses > 1)).sum())

    def swap(one: int, other: int) -> None:
        leads[cards[order[one]]] -= 2
        leads[cards[order[other]]] += 2
        order[one], order[other] = order[other], order[one]

    random, tries = stream(seed, "piles"), min(_MOST_SWAPS, _SWAPS_PER_CARD * count)
    least = now = cost()
    best = list(order)
    for _ in range(tries):
        one, other = int(random.random() * first), first + int(random.random() * (count - first))
        swap(one, other)
        if (tried := cost()) <= now or (random.random() < _LUCK and tried < 2 * least):
            now = tried
        else:
            swap(one, other)
        if now < least:
            least, best = now, list(order)
    return replace(design, cards=tuple(design.cards[at] for at in best), first_pile=first)
