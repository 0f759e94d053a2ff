from random import Random

import pytest

from deckprint.config.presets import DESIGN_KINDS
from deckprint.designs.choosing import choose_design
from deckprint.designs.kinds import options_for
from deckprint.designs.settings import DesignSettings
from deckprint.designs.verify import verify_design
from deckprint.messages.reporting import Reporter
from deckprint.symbols.lists.cards import parse_cards
from tests.designs.helpers import counts, design_of, most_uses, shared

BEST_ARCS_OF_ORDER_7 = {8: 2, 15: 3, 22: 4, 29: 5, 36: 6, 49: 7, 57: 8}


@pytest.mark.parametrize("cards", range(2, 58))
@pytest.mark.sampled(4)
def test_order_7_meets_the_known_optimum(cards):
    design = design_of(f"order: 7\ncards: {cards}")
    assert most_uses(design.cards) <= next(
        most for size, most in BEST_ARCS_OF_ORDER_7.items() if cards <= size
    )
    assert counts(design) == (cards, 8, design.symbol_count) and shared(design.cards) == {1}


@pytest.mark.parametrize(
    ("kind", "order"), [("plane", 4), ("plane", 9), ("plane", 101), ("cyclic", 8), ("cyclic", 11)]
)
def test_a_conic_puts_no_symbol_on_three_cards(kind, order):
    assert most_uses(design_of(f"order: {order}\ncards: {order + 1}\ndesign: {kind}").cards) == 2


def test_part_of_a_deck_of_triples_keeps_its_rule():
    design = design_of("cards: 12\ndesign: triples")
    assert len(design.cards) == 12 and shared(design.cards, 3) == {1}


@pytest.mark.parametrize("kind", DESIGN_KINDS)
def test_a_part_needs_no_more_pictures_than_its_option_says(kind):
    random, listed = Random(1), parse_cards("a b c\na d e\nb d f\nc e f", "cards.txt")
    options = options_for(DesignSettings(kind, listed=listed))
    for option in [option for option in options if option.cards <= 60]:
        for cards in {option.cards, *(random.randint(3, option.cards) for _ in range(3))}:
            request = DesignSettings(kind, symbols_per_card=option.per_card, cards=cards, listed=listed)
            design = choose_design(request, option.pictures, Reporter())
            assert len(design.cards) == cards and verify_design(design).ok, request
            assert design.picture_count <= option.pictures, request


@pytest.mark.parametrize(("order", "cards"), [*((5, cards) for cards in range(2, 26)), (7, 29), (7, 36)])
def test_part_of_an_affine_deck_leaves_out_a_line(order, cards):
    design = design_of(f"order: {order}\ncards: {cards}\ndesign: affine")
    assert design.symbol_count <= order * order + order and most_uses(design.cards) <= order
    assert len(design.cards) == cards and shared(design.cards) == {1}


@pytest.mark.parametrize(("per_card", "count"), [(5, 3), (7, 3), (9, 4), (9, 8)])
def test_part_of_a_deck_of_colourings_shows_every_picture_once_on_each_card(per_card, count):
    design = design_of(f"design: colourings\nsymbols_per_card: {per_card}\ncards: {count}")
    pictures = [sorted(symbol // design.colourings for symbol in card) for card in design.cards]
    assert pictures == [list(range(per_card))] * count
