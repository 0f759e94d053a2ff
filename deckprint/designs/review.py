"""Describing a deck of unknown origin, and guessing where it was mistyped."""

from collections import Counter
from difflib import get_close_matches
from itertools import chain
from math import comb

from deckprint.designs.verify import MOST_NAMED, Verification
from deckprint.errors import Problem, problem
from deckprint.model import Design
from deckprint.wording.phrases import counted, listing

_MOST_TRIALS = 1_200_000  # of a symbol on a card, in the search for repairs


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
