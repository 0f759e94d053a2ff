"""Finding the cards that a deck lacks."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from deckprint.designs.review import symbol_uses
from deckprint.designs.verify import verify_design
from deckprint.errors import VerificationError
from deckprint.model import Cards, Design

_MOST_STEPS = 300_000


def completed(design: Design) -> Design:
    """The deck with the cards that make it a symmetric design. It may bring in one new symbol."""
    per_card = design.symbols_per_card
    size, rest = divmod(per_card * (per_card - 1) + design.matches, design.matches)
    if design.group != 2 or rest or not len(design.cards) <= size >= design.symbol_count:
        raise VerificationError(
            f"cannot complete {design.parameters}: this is not part of a deck with as many cards as symbols"
        )
    if size - design.symbol_count <= 1:
        for cards in _Search(design, size).additions([]):
            names = (*design.names, "(a new symbol)")[:size] if design.names else ()
            whole = replace(design, cards=design.cards + cards, names=names)
            if verify_design(whole).ok:
                return whole
    raise VerificationError(
        f"found no way to complete these {len(design.cards):,} cards to {size:,}; "
        "either none exists or too many are missing, so add any other cards that you have"
    )


class _Search:
    """Backtracking. In a symmetric design, any two symbols are together on exactly `matches` cards."""

    def __init__(self, design: Design, size: int) -> None:
        self.per_card, self.matches, self.steps = design.symbols_per_card, design.matches, 0
        self.wanted = size - len(design.cards)
        uses = symbol_uses(design)
        self.scarce = [symbol for symbol in range(size) if uses[symbol] < self.per_card]
        self.owed = dict.fromkeys(combinations(self.scarce, 2), design.matches)
        for card in design.cards:
            self._pay(sorted(set(card).intersection(self.scarce)), 1)
        self.known = [set(card) for card in design.cards]

    def additions(self, added: list[tuple[int, ...]]) -> Iterator[Cards]:
        if len(added) == self.wanted:
            yield tuple(added)
            return
        pair = next((pair for pair, owed in self.owed.items() if owed > 0), None)
        if pair is None or len(added) > 500:
            return
        others = [s for s in self.scarce if s not in pair and all(self._may_meet(s, t) for t in pair)]
        for card in self._cards(list(pair), others):
            if all(
                len(known.intersection(card)) == self.matches for known in [*self.known, *map(set, added)]
            ):
                self._pay(list(card), 1)
                yield from self.additions([*added, card])
                self._pay(list(card), -1)

    def _cards(self, card: list[int], others: list[int]) -> Iterator[tuple[int, ...]]:
        self.steps += 1
        if len(card) == self.per_card:
            yield tuple(sorted(card))
            return
        for at, symbol in enumerate(others):
            if self.steps > _MOST_STEPS or len(card) + len(others) - at < self.per_card:
                return
            rest = [other for other in others[at + 1 :] if self._may_meet(symbol, other)]
            yield from self._cards([*card, symbol], rest)

    def _may_meet(self, symbol: int, other: int) -> bool:
        return self.owed[min(symbol, other), max(symbol, other)] > 0

    def _pay(self, card: list[int], times: int) -> None:
        for pair in combinations(card, 2):
            self.owed[pair] -= times
