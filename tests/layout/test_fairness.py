import random
from collections import Counter, defaultdict
from operator import mul
from statistics import pstdev

import pytest

from deckprint.build import check_deck, make_design
from deckprint.config.loading import load_config
from deckprint.layout.dealing import balanced_ranks, deal_faces, is_worth_balancing, size_ranks
from tests.support import write_config


def ranks_by_symbol(tmp_path, text):
    cards = make_design(load_config(write_config(tmp_path, text))).cards
    taken = defaultdict(list)
    for card, ranks in zip(cards, size_ranks(cards, 1), strict=True):
        assert sorted(ranks) == list(range(len(card)))
        for symbol, rank in zip(card, ranks, strict=True):
            taken[symbol].append(rank)
    return taken.values(), len(cards[0])


@pytest.mark.parametrize(
    "text", ["order: 2", "order: 7", "order: 9", "symbols_per_card: 6\ndesign: {matches: 2}"]
)
def test_each_symbol_takes_every_rank_once(tmp_path, text):
    taken, count = ranks_by_symbol(tmp_path, text)
    assert all(sorted(ranks) == list(range(count)) for ranks in taken)


@pytest.mark.parametrize(
    "text",
    [
        "order: 7\ncards: 55",
        "order: 5\ndesign: affine",
        "cards: 7\ndesign: subsets",
        "cards: 10\ndesign: triples",
    ],
)
def test_in_other_designs_a_symbols_ranks_are_spread(tmp_path, text):
    taken, count = ranks_by_symbol(tmp_path, text)
    for ranks in taken:
        assert len(set(ranks)) == len(ranks)
        assert min(ranks) < count / 2 <= max(ranks)


@pytest.mark.parametrize("style", ["nested", "circles"])
def test_sizes_vary_on_every_card_and_for_every_symbol(tmp_path, style):
    deck = check_deck(load_config(write_config(tmp_path, f"layout: {{style: {style}}}"))).deck
    sizes = defaultdict(list)
    for card in deck.cards:
        inks = [
            placement.size * deck.face(placement).outline.ink_area ** 0.5 for placement in card.placements
        ]
        assert 1.6 <= max(inks) / min(inks) <= 3.2
        for placement in card.placements:
            sizes[placement.symbol].append(placement.size)
    assert len(sizes) == 57
    assert all(max(own) / min(own) >= 1.6 for own in sizes.values())


def test_faces_are_dealt_evenly(tmp_path):
    cards = make_design(load_config(write_config(tmp_path, "order: 5"))).cards
    dealt = deal_faces(cards, [2] * 31, 1)
    uses = Counter(
        pair for card, faces in zip(cards, dealt, strict=True) for pair in zip(card, faces, strict=True)
    )
    assert set(uses.values()) == {3}
    assert all(len(set(faces)) == 2 for faces in dealt)


@pytest.mark.parametrize(
    "text", ["order: 2", "order: 7", "order: 7\ncards: 55", "symbols_per_card: 6\ndesign: {matches: 2}"]
)
@pytest.mark.parametrize("seed", range(3))
def test_balanced_ranks_are_as_fair_and_spread_the_thin_symbols(tmp_path, text, seed):
    cards, chance = make_design(load_config(write_config(tmp_path, text))).cards, random.Random(seed)
    waste = defaultdict(lambda: chance.choice([0, 0, 0.1, 0.3]))
    wastes = [[waste[symbol] for symbol in card] for card in cards]
    assert is_worth_balancing(cards)
    balanced, count = balanced_ranks(cards, wastes, 2.2, seed), len(cards[0])
    assert all(sorted(ranks) == list(range(count)) for ranks in balanced)
    taken = [
        pair for card, ranks in zip(cards, balanced, strict=True) for pair in zip(card, ranks, strict=True)
    ]
    assert len(set(taken)) == len(taken)

    def spread(dealt):
        areas = ([2.2 ** (2 * rank / (count - 1)) for rank in ranks] for ranks in dealt)
        return pstdev(sum(map(mul, *card)) for card in zip(areas, wastes, strict=True))

    assert count < 6 or spread(balanced) < 0.7 * spread(size_ranks(cards, seed))


def test_alike_symbols_keep_their_ranks_whatever_their_shapes(tmp_path):
    cards = make_design(load_config(write_config(tmp_path, "order: 3"))).cards
    assert (
        balanced_ranks(cards, [[0.05 * (symbol == 0) for symbol in card] for card in cards], 2.2, 1) is None
    )
