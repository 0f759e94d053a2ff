"""Cards as arrays."""

from itertools import chain

import numpy as np
from numpy.typing import NDArray

from deckprint.designs.fields import Integers
from deckprint.model import Cards


def incidence_matrix(cards: Cards) -> NDArray[np.bool_]:
    """A row for each card and a column for each symbol."""
    matrix = np.zeros((len(cards), max(map(max, cards)) + 1), bool)
    for row, card in zip(matrix, cards, strict=True):
        row[list(card)] = True
    return matrix


def holders(cards: Cards) -> list[Integers]:
    """For each symbol, the cards that show it, in order."""
    symbols = np.fromiter(chain.from_iterable(cards), np.int64)
    owners = np.repeat(np.arange(len(cards)), [len(card) for card in cards])
    return np.split(owners[np.argsort(symbols, kind="stable")], np.cumsum(np.bincount(symbols))[:-1])


def renumbered(cards: Cards) -> tuple[Cards, list[int]]:
    """The cards with no gaps in their symbols' numbers, and the old number of each symbol."""
    used = sorted(set().union(*cards))
    numbers = {symbol: number for number, symbol in enumerate(used)}
    return tuple(tuple(numbers[symbol] for symbol in card) for card in cards), used
