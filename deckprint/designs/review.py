"""A deck of unknown origin: describing it, guessing where it was mistyped, and finding the cards that it lacks."""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from difflib import get_close_matches
from itertools import chain, combinations
from math import comb
from typing import Literal

from deckprint.designs.verify import MOST_NAMED, Verification, verify_design
from deckprint.messages.problems import Problem, VerificationError, counted, listing, problem
from deckprint.model import Cards, Design

_MOST_TRIALS = 1_200_000  # of a symbol on a card, in the search for repairs

_MOST_STEPS = 300_000

ListFormat = Literal["json", "csv", "matrix"]


def symbol_uses(design: Design) -> Counter[int]:
    return Counter(chain.from_iterable(map(set, design.cards)))


def describe(verification: Verification) -> list[str]:
    design = verification.design
    uses = symbol_uses(design)
    by_count: dict[int, list[str]] = {}
    for symbol in sorted(uses):
        by_count.setdefault(uses[symbol], []).append(design.symbol_name(symbol))
    lines = [design.parameters, _balance(verification, list(by_count))]
    for count, names in sorted(by_count.items(), reverse=True):
        which = f": {listing(names, 16)}" if 2 * len(names) <= len(uses) else ""
        lines.append(f"{counted(len(names), 'symbol')} on {counted(count, 'card')}{which}")
    return lines


def dominance_warning(design: Design) -> Problem | None:
    symbol, count = symbol_uses(design).most_common(1)[0]
    matches, total = comb(count, design.group), comb(len(design.cards), design.group) * design.matches
    if 2 * matches <= total or len(design.cards) <= design.group:
        return None
    return problem(
        "dominant-symbol",
        symbol=design.symbol_name(symbol),
        count=count,
        cards=len(design.cards),
        share=min(1, matches / total),
    )


def likely_slips(design: Design) -> list[str]:
    """Cards of an odd length, and single changes that would mend a card."""
    usual = Counter(map(len, design.cards)).most_common(1)[0][0]
    slips = [
        f"card {number} has {counted(len(card), 'symbol')}, where most have {usual}"
        for number, card in enumerate(design.cards, 1)
        if len(card) != usual
    ][:MOST_NAMED]
    if design.names and set(design.cards[0]).isdisjoint(chain.from_iterable(design.cards[1:])):
        slips.append("card 1 matches no other; if it is a heading, say so with `--header` or `design.header`")
        return slips
    if design.group == 2 and len(design.cards) * max(len(design.cards), design.symbol_count) <= _MOST_TRIALS:
        slips += _repairs(design)[:MOST_NAMED]
    return slips


def _balance(verification: Verification, counts: list[int]) -> str:
    design = verification.design
    if not verification.is_sound or len(counts) > 1 or len(set(map(len, design.cards))) > 1:
        reason = (
            "its symbols are not on equally many cards, which does no harm in play"
            if verification.is_sound
            else "it breaks its rule"
        )
        return f"Not a 2-design: {reason}"
    name = f"{design.group}-({len(design.cards)}, {counts[0]}, {design.matches}) design"
    if len(design.cards) == design.symbol_count and design.group == 2:
        plane = f", the projective plane of order {counts[0] - 1}" if design.matches == 1 else ""
        return f"A symmetric {name}{plane}"
    also = ", and so a 2-design" if design.group == 3 else ""
    return f"A {name}{also}, with the cards as its points"


def _repairs(design: Design) -> list[str]:
    """Look for a symbol that is on just the cards with which a card lacks a match."""
    cards = [set(card) for card in design.cards]
    cards_with: dict[int, set[int]] = {}
    for number, card in enumerate(cards):
        for symbol in card:
            cards_with.setdefault(symbol, set()).add(number)
    name = design.symbol_name
    repairs = []
    for number, card in enumerate(cards):
        excess = {at: len(card & other) - design.matches for at, other in enumerate(cards) if at != number}
        lacking = {at for at, count in excess.items() if count < 0}
        doubled = {at for at, count in excess.items() if count > 0}
        missing = [s for s in cards_with if s not in card and _explains(cards_with[s], lacking)]
        spare = [s for s in sorted(card) if _explains(cards_with[s] - {number}, doubled)]
        if missing and not spare:
            lonely = {name(symbol): symbol for symbol in sorted(card) if len(cards_with[symbol]) == 1}
            spare = [lonely[near] for near in get_close_matches(name(missing[0]), lonely, 1, cutoff=0)]
        if missing and spare:
            repairs.append(f"card {number + 1}: {name(spare[0])} should probably be {name(missing[0])}")
        elif missing:
            repairs.append(f"card {number + 1} probably lacks {name(missing[0])}")
        elif spare:
            repairs.append(f"card {number + 1} should probably not have {name(spare[0])}")
    return repairs


def _explains(holding: set[int], troubled: set[int]) -> bool:
    # Another slip nearby may hide a card or two, so most of them is enough.
    return len(holding & troubled) >= max(2, 0.7 * len(holding))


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


def format_cards(design: Design, style: ListFormat) -> Iterator[str]:
    """The lines of the text."""
    last = len(design.cards) - 1
    for number, card in enumerate(design.cards):
        if style == "json":
            yield f"{' ' if number else '['}{json.dumps(sorted(card))}{']' if number == last else ','}"
        elif style == "csv":
            yield ",".join(map(str, sorted(card)))
        else:
            row = bytearray(b"0 " * design.symbol_count)
            for symbol in card:
                row[2 * symbol] = ord("1")
            yield row[:-1].decode()
