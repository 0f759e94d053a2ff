from collections import Counter
from itertools import chain, combinations
from pathlib import Path

from deckprint.build import make_design
from deckprint.config.loading import parse_config


def design_of(text, reporter=None):
    return make_design(parse_config(text, Path("deck.yaml")), reporter)


def shared(cards, group=2):
    """The numbers of symbols that cards share, counted without deckprint's verifier."""
    return {len(set.intersection(*some)) for some in combinations(map(set, cards), group)}


def most_uses(cards):
    return max(Counter(chain.from_iterable(cards)).values())


def counts(design):
    (per_card,) = set(map(len, design.cards))
    return len(design.cards), per_card, len(set().union(*design.cards))
