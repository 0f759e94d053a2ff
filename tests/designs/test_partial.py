import pytest

from tests.designs.helpers import counts, design_of, most_uses, shared

BEST_ARCS_OF_ORDER_7 = {8: 2, 15: 3, 22: 4, 29: 5, 36: 6, 49: 7, 57: 8}


@pytest.mark.parametrize("cards", range(2, 58))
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
