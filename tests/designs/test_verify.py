from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deckprint.designs.planes import projective_plane
from deckprint.designs.review import completed
from deckprint.designs.verify import verify_design
from deckprint.messages.problems import VerificationError
from deckprint.model import Design
from tests.designs.helpers import design_of

any_cards = st.lists(st.lists(st.integers(0, 6), min_size=1, max_size=4).map(tuple), min_size=3, max_size=7)


@given(any_cards, st.integers(1, 2), st.integers(2, 3))
def test_the_verifier_agrees_with_counting_by_hand(cards, matches, group):
    verification = verify_design(Design("custom", tuple(cards), matches, group))
    groups = list(combinations(range(len(cards)), group))
    wrong = [some for some in groups if len(set.intersection(*(set(cards[at]) for at in some))) != matches]
    assert (verification.checked, verification.failed) == (len(groups), len(wrong))
    assert list(verification.offenders) == wrong[:20]
    assert verification.ok == (not wrong and all(len(set(card)) == len(card) for card in cards))


def test_arithmetic_modulo_4_makes_no_deck():
    grid = [(x, y) for x in range(4) for y in range(4)]
    cards = tuple((*(4 * slope + (y - slope * x) % 4 for slope in range(4)), 16 + x) for x, y in grid)
    with pytest.raises(VerificationError, match=r"(?s)share 2 symbols.*share nothing|share nothing.*share 2"):
        verify_design(Design("custom", cards)).require()


@given(st.sets(st.integers(0, 30), max_size=4))
def test_lost_cards_are_found(lost):
    plane = projective_plane(5)
    kept = tuple(card for at, card in enumerate(plane) if at not in lost)
    assert set(map(frozenset, completed(Design("custom", kept)).cards)) == set(map(frozenset, plane))


def test_a_biplane_is_completed():
    cards = design_of("symbols_per_card: 6\ndesign: {matches: 2}").cards
    assert set(completed(Design("custom", cards[2:], 2)).cards) == set(cards)


def test_the_grid_is_completed_with_its_points_at_infinity():
    whole = completed(design_of("order: 3\ndesign: affine"))
    assert (len(whole.cards), whole.symbol_count) == (13, 13) and verify_design(whole).ok


def test_a_deck_that_is_part_of_no_plane_says_so():
    with pytest.raises(VerificationError, match="complete"):
        completed(design_of("cards: 8\ndesign: triples"))
