import re
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from deckprint.layout.search import Search
from deckprint.messages.problems import InputError
from tests.layout.outlines import KINDS, assert_valid, inks_on, length_of, packed, room_for
from tests.support import examples

SHAPES = ["circle", "square", "rectangle", "hexagon", "pentagon"]
STYLES = ["nested", "circles"]


@settings(max_examples=examples(80))
@given(
    kinds=st.lists(st.sampled_from(KINDS), min_size=2, max_size=14),
    room=st.builds(
        room_for,
        st.sampled_from(SHAPES),
        st.integers(50, 150),
        st.sampled_from([0, 0.5, 3, 6]),
        st.sampled_from([0, 0.4, 2, 4]),
        st.sampled_from([0, 4, 15]),
    ),
    style=st.sampled_from(["nested", *STYLES]),
    effort=st.sampled_from(["draft", "normal"]),
    size_ratio=st.sampled_from([1, 2.2, 6]),
    rotation=st.sampled_from([0, 0.001, 25, 180, 360]),
    fill=st.sampled_from([1, 1, 0.6, 0.05]),
    seed=st.integers(0, 999),
)
def test_gap_margin_and_rotation_always_hold(kinds, room, **options):
    (card,) = packed(kinds, room, **options)
    assert_valid(card, kinds, room)
    assert all(abs(placement.angle) <= options["rotation"] / 2 for placement in card.placements)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("count", [30, 102])
def test_crowded_cards(shape, count):
    kinds, room = (KINDS * 11)[:count], room_for(shape, 170, gap=1)
    assert_valid(packed(kinds, room, effort="draft")[0], kinds, room)


@pytest.mark.parametrize("kind", KINDS)
def test_a_card_of_one_awkward_kind(kind):
    kinds, room = [kind] * 8, room_for()
    (card,) = packed(kinds, room)
    assert_valid(card, kinds, room)
    assert min(map(length_of, inks_on(card, kinds))) > 8


def test_the_best_effort_is_valid_and_no_emptier():
    kinds, room = KINDS[:6], room_for(margin=0.5, gap=0.4)
    cards = [packed(kinds, room, effort=effort)[0] for effort in ("draft", "best")]
    assert_valid(cards[1], kinds, room)
    draft, best = (sum(ink.area for ink in inks_on(card, kinds)) for card in cards)
    assert best > draft


def test_needles_with_a_narrow_gap_do_not_cross_and_crush_the_card():
    kinds = ["needle"] * 8
    for card in packed(kinds, room_for(margin=0.5, gap=0.4), 3):
        assert max(map(length_of, inks_on(card, kinds))) > 70


@pytest.mark.parametrize("shape", SHAPES)
def test_when_every_search_is_refused_the_lattice_is_valid(monkeypatch, shape):
    run = Search.run
    monkeypatch.setenv("DECKPRINT_CACHE", "empty")
    monkeypatch.setattr(Search, "run", lambda *asked: run(*asked) * [0, 0, 1, 1])
    monkeypatch.setattr(Search, "spread", lambda search, state, _: state)
    room = room_for(shape, 86)
    (card,) = packed(KINDS, room, effort="draft", rotation=20)
    assert_valid(card, KINDS, room)
    assert all(abs(placement.angle) <= 10 for placement in card.placements)


def test_circles_never_overlap_and_no_two_cards_are_alike():
    cards = packed(KINDS[:6], room_for(), 8, style="circles")
    for card in cards:
        for one, other in combinations(card.placements, 2):
            assert abs(complex(one.x - other.x, one.y - other.y)) >= (one.size + other.size) / 2 + 2
    assert len({tuple(sorted((round(p.x), round(p.y)) for p in card.placements)) for card in cards}) == 8


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("fill", [1, 0.5])
def test_min_size_is_kept(style, fill):
    kinds, room = KINDS[:8], room_for()
    for card in packed(kinds, room, 4, style=style, min_size=17, fill=fill, size_ratio=4):
        assert_valid(card, kinds, room)
        assert min(map(length_of, inks_on(card, kinds))) >= 17 - 0.01


@pytest.mark.parametrize("style", STYLES)
def test_an_impossible_min_size_is_answered_with_one_that_works(style):
    kinds, room = KINDS[:8], room_for()
    with pytest.raises(InputError, match="do not fit") as refusal:
        packed(kinds, room, 3, style=style, min_size=45, effort="draft")
    offered = float(re.search(r"`min_size: ([\d.]+)", str(refusal.value))[1])
    assert offered > 15
    for card in packed(kinds, room, 3, style=style, min_size=offered, effort="draft"):
        assert min(map(length_of, inks_on(card, kinds))) >= offered - 0.01


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(("margin", "gap"), [(3, 60), (70, 2)])
def test_an_impossible_gap_or_margin_is_answered_with_values_that_work(shape, margin, gap):
    with pytest.raises(InputError, match="do not fit") as refusal:
        packed(KINDS, room_for(shape, 85, margin, gap))
    gap, margin = map(float, re.search(r"gap: ([\d.]+).*margin: ([\d.]+)", str(refusal.value)).groups())
    room = room_for(shape, 85, margin, gap)
    assert_valid(packed(KINDS, room, effort="draft")[0], KINDS, room)
