"""Checking every pair, or every triple, of cards against the deck's rule."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain
from math import comb

import numpy as np
from numpy.typing import NDArray

from deckprint.designs.fields import Integers
from deckprint.messages.problems import VerificationError, counted, listing
from deckprint.model import Cards, Design

MOST_NAMED = 20

_MOST_CARDS_FOR_TRIPLES = 100


@dataclass(frozen=True)
class Verification:
    design: Design
    checked: int
    failed: int
    offenders: tuple[tuple[int, ...], ...]  # the first few, as places in `design.cards`
    repeats: tuple[tuple[int, int], ...]  # a card, and a symbol that it shows twice
    identical: tuple[tuple[int, int], ...] = ()  # a card, and a later one with the same symbols

    @property
    def ok(self) -> bool:
        return not (self.failed or self.repeats)

    @property
    def is_sound(self) -> bool:
        """Identical cards can keep the rule, if every symbol counts as a match, but they are no game."""
        return self.ok and not self.identical

    @property
    def summary(self) -> str:
        noun = "pair" if self.design.group == 2 else "triple"
        return f"{counted(self.checked, noun)} checked: {self.outcome}"

    @property
    def outcome(self) -> str:
        group = "two" if self.design.group == 2 else "three"
        rule = f"share exactly {counted(self.design.matches, 'symbol')}"
        if self.identical and not self.failed:
            return "some cards are identical"
        return f"{self.failed:,} do not {rule}" if self.failed else f"any {group} cards {rule}"

    @property
    def faults(self) -> list[str]:
        name = self.design.symbol_name
        lines = [f"card {card + 1} shows {name(symbol)} twice" for card, symbol in self.repeats[:MOST_NAMED]]
        lines += [
            f"cards {one + 1} and {other + 1} are identical" for one, other in self.identical[:MOST_NAMED]
        ]
        for group in (group for group in self.offenders if group not in self.identical):
            shared = sorted(set.intersection(*(set(self.design.cards[card]) for card in group)))
            what = f"{counted(len(shared), 'symbol')}: {listing(map(name, shared))}" if shared else "nothing"
            lines.append(f"cards {listing(card + 1 for card in group)} share {what}")
        if self.failed > len(self.offenders):
            lines.append(f"and {self.failed - len(self.offenders):,} more")
        return lines

    def require(self) -> None:
        if not self.ok:
            raise VerificationError("\n".join([self.summary, *self.faults]))


def verify_design(design: Design) -> Verification:
    """Count the symbols that every pair of cards shares (every triple, in a deck of triples)."""
    failed = 0
    offenders: list[tuple[int, ...]] = []
    for leading, shared in shared_counts(design):
        wrong = np.flatnonzero(shared != design.matches) + leading[-1] + 1
        failed += len(wrong)
        offenders += [(*leading, int(last)) for last in wrong[: MOST_NAMED - len(offenders)]]
    repeats = [
        (number, symbol)
        for number, card in enumerate(design.cards)
        if len(set(card)) < len(card)
        for symbol in sorted(set(card))
        if card.count(symbol) > 1
    ]
    checked = comb(len(design.cards), design.group)
    return Verification(design, checked, failed, tuple(offenders), tuple(repeats), _identical(design))


def _identical(design: Design) -> tuple[tuple[int, int], ...]:
    firsts: dict[tuple[int, ...], int] = {}
    pairs = ((firsts.setdefault(tuple(sorted(card)), at), at) for at, card in enumerate(design.cards))
    return tuple((first, at) for first, at in pairs if first != at)


def shared_counts(design: Design) -> Iterator[tuple[tuple[int, ...], Integers]]:
    """For each card (or pair), how many symbols it shares with each later card."""
    count = len(design.cards)
    if design.group == 2:
        cards = tuple(card if len(set(card)) == len(card) else tuple(set(card)) for card in design.cards)
        cards_with = holders(cards)
        for first, card in enumerate(cards[:-1]):
            met = np.concatenate([cards_with[symbol] for symbol in card])
            yield (first,), np.bincount(met, minlength=count)[first + 1 :]
        return
    matrix = incidence_matrix(design.cards)
    for first in range(count):
        for second in range(first + 1, count - 1):
            yield (first, second), matrix[second + 1 :, matrix[first] & matrix[second]].sum(1)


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


def with_rule(design: Design, matches: int | None) -> Design:
    """Without `matches`, the rule is the one that most of the deck keeps."""
    usual, share = _usual_count(design)
    if usual > 1 and matches in (None, 1) and 4 < len(design.cards) <= _MOST_CARDS_FOR_TRIPLES:
        triples = replace(design, group=3, matches=1)
        usual_of_three, share_of_three = _usual_count(triples)
        if usual_of_three == 1 and share_of_three > max(0.9, share - 0.1):
            return triples
    return replace(design, matches=matches or max(1, usual))


def _usual_count(design: Design) -> tuple[int, float]:
    tally: Counter[int] = Counter()
    for _, shared in shared_counts(design):
        tally.update(dict(enumerate(np.bincount(shared).tolist())))
    usual, count = tally.most_common(1)[0]
    return usual, count / tally.total()
