"""Checking every pair, or every triple, of cards against the deck's rule."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import comb

import numpy as np

from deckprint.designs.fields import Integers
from deckprint.designs.incidence import holders, incidence_matrix
from deckprint.errors import VerificationError
from deckprint.model import Design
from deckprint.wording.phrases import counted, listing

MOST_NAMED = 20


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
