from math import comb
from pathlib import Path

import pytest

from deckprint.designs.choosing import choose_design
from deckprint.designs.kinds import options_for
from deckprint.designs.settings import DesignSettings
from deckprint.designs.verify import verify_design
from deckprint.messages.problems import InputError, VerificationError
from deckprint.messages.reporting import Reporter
from tests.designs.helpers import counts, design_of, shared


@pytest.mark.parametrize("kind", ["plane", "cyclic"])
@pytest.mark.parametrize("order", [1, 2, 3, 4, 5, 7, 8, 9, 16])
def test_planes(kind, order):
    design, size = design_of(f"order: {order}\ndesign: {kind}"), order * order + order + 1
    assert counts(design) == (size, order + 1, size) and shared(design.cards) == {1}


@pytest.mark.parametrize("order", [2, 3, 4, 5, 7, 8, 9])
def test_affine_planes(order):
    design = design_of(f"order: {order}\ndesign: affine")
    assert counts(design) == (order * order, order + 1, order * order + order) and shared(design.cards) == {1}


@pytest.mark.parametrize(
    ("size", "per_card", "matches"),
    [
        (4, 3, 2),
        (7, 4, 2),
        (11, 5, 2),
        (16, 6, 2),
        (37, 9, 2),
        (56, 11, 2),
        (15, 7, 3),
        (19, 9, 4),
        (40, 13, 4),
    ],
)
def test_several_matches(size, per_card, matches):
    design = design_of(f"symbols_per_card: {per_card}\ndesign: {{matches: {matches}}}")
    assert counts(design) == (size, per_card, size) and shared(design.cards) == {matches}


@pytest.mark.parametrize("matches", range(2, 14))
def test_every_symmetric_design_on_offer_keeps_its_promise(matches):
    for option in options_for(DesignSettings(matches=matches)):
        design = option.construct()
        assert counts(design) == (option.cards, option.per_card, option.pictures)
        assert design.matches == matches and verify_design(design).ok


@pytest.mark.parametrize(("cards", "copies"), [(3, 2), (7, 2), (6, 3), (8, 4)])
def test_subsets(cards, copies):
    design = design_of(f"cards: {cards}\ndesign: {{kind: subsets, copies: {copies}}}")
    assert counts(design) == (cards, comb(cards - 1, copies - 1), comb(cards, copies))
    assert shared(design.cards) == {comb(cards - 2, copies - 2)}


@pytest.mark.parametrize(("cards", "pictures"), [(3, 3), (14, 13), (15, 15), (21, 21)])
def test_colourings_show_every_picture_on_every_card(cards, pictures):
    design = design_of(f"cards: {cards}\ndesign: colourings")
    assert counts(design) == (cards, pictures, pictures * (pictures + 1) // 2) and shared(design.cards) == {1}
    assert {tuple(sorted(symbol // design.colourings for symbol in card)) for card in design.cards} == {
        tuple(range(pictures))
    }


@pytest.mark.parametrize(
    "expected", [(5, 6, 10), (8, 7, 14), (10, 12, 30), (17, 20, 68), (22, 21, 77), (26, 30, 130)]
)
def test_triples(expected):
    design = design_of(f"cards: {expected[0]}\ndesign: triples")
    assert counts(design) == expected and shared(design.cards, 3) == {1}


@pytest.mark.parametrize(
    ("numbers", "modulus", "matches"), [([0, 1, 3, 13, 32, 36, 43, 52], 57, 1), ([1, 3, 4, 5, 9], 11, 2)]
)
def test_the_users_difference_set(numbers, modulus, matches):
    design = design_of(f"design: {{kind: cyclic, modulus: {modulus}, difference_set: {numbers}}}")
    assert counts(design) == (modulus, len(numbers), modulus) and shared(design.cards) == {matches}
    assert tuple(numbers) in design.cards


@pytest.mark.parametrize("expected", [(31, 7, 62), (91, 11, 182)])
def test_decoys_fill_up_the_next_smaller_plane(expected):
    reporter = Reporter()
    design = design_of(f"symbols_per_card: {expected[1]}", reporter)
    assert counts(design) == expected and shared(design.cards) == {1}
    assert "1 decoy on each card" in reporter.notes[0]


def test_a_custom_deck_is_verified_before_use():
    Path("cards.txt").write_text("a b\nb c\nc a")
    assert counts(design_of("design: {file: cards.txt}")) == (3, 2, 3)
    Path("cards.txt").write_text("a b\nb c\nc d")
    with pytest.raises(VerificationError, match="cards 1 and 3 share nothing"):
        design_of("design: {file: cards.txt}")


def test_the_seed_shuffles_the_cards():
    first, again, other = (design_of(f"order: 3\nseed: {seed}").cards for seed in (1, 1, 2))
    assert first == again != other and set(first) == set(other)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("order: 6", "order 6 exists; use `order: 5`.*`order: 7`"),
        ("order: 10", "order 10 exists; use `order: 9`.*`order: 11`"),
        ("order: 12", "order 12 is known"),
        ("order: 999999999999999989", "over the limit of 128"),
        ("order: 3\ncards: 14", "only 13 cards"),
        ("order: 3\nsymbols_per_card: 5", "keep one of"),
        ("order: 3\ndesign: triples", "has no order"),
        ("symbols_per_card: 7\ndesign: {matches: 2}", "`symbols_per_card: 6`.*`symbols_per_card: 9`"),
        ("order: 3\ndesign: {kind: affine, matches: 2}", "no such deck|share 1 symbol"),
        ("design: {difference_set: [0, 1, 2], modulus: 7}", "no difference set modulo 7"),
        ("design: {difference_set: [0, 1, 3], modulus: 8}", "need `modulus: 7`"),
        ("design: {difference_set: [0, 1, 8], modulus: 7}", "occurs twice"),
        ("design: custom", "needs `file`"),
        ("order: 3\ndesign: {kind: affine, depth: 2}", "9 cards cannot serve"),
    ],
)
def test_impossible_requests_offer_a_way_out(text, message):
    with pytest.raises(InputError, match=f"deck.yaml:.*({message})"):
        design_of(text)


@pytest.mark.parametrize(
    ("pictures", "code", "facts"),
    [(0, "no-symbols", {}), (40, "too-few-symbols", {"have": 40, "needed": 57, "lacking": 17})],
)
def test_a_lack_of_symbols_is_told_as_data(pictures, code, facts):
    with pytest.raises(InputError) as raised:
        choose_design(DesignSettings(order=7), pictures, Reporter())
    (problem,) = raised.value.problems
    assert problem.code == code and facts.items() <= problem.facts.items()
