"""Matching up two drawings of the same projective plane."""

from itertools import combinations

from deckprint.designs.incidence import holders
from deckprint.model import Cards

Mapping = dict[int, int]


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
