import json
from pathlib import Path

import pytest

from deckprint.apps.commands.verify import inspect_file
from deckprint.designs.planes import projective_plane
from deckprint.symbols.kinds.built_in import classic_files
from tests.support import build

NAMES = list(classic_files())


@pytest.fixture
def cards():
    return [[NAMES[symbol] for symbol in card] for card in projective_plane(7)]


def inspected(cards, **options):
    Path("deck.txt").write_text("\n".join(map(" ".join, cards)))
    return inspect_file(Path("deck.txt"), **options)


def test_a_whole_plane_is_recognised(cards):
    inspection = inspected(cards, complete=True)
    assert inspection.ok
    assert inspection.lines == [
        "57 cards, 8 symbols a card, 57 symbols",
        "A symmetric 2-(57, 8, 1) design, the projective plane of order 7",
        "57 symbols on 8 cards",
        "1,596 pairs checked: any two cards share exactly 1 symbol",
        "The deck is complete.",
    ]


def test_the_two_cards_that_a_box_leaves_out(cards):
    missing = [cards.pop(40), cards.pop(3)]
    lines = inspected(cards, complete=True).lines
    assert lines[1].startswith("Not a 2-design") and lines[-3] == "2 cards missing:"
    assert {frozenset(line.split()) for line in lines[-2:]} == set(map(frozenset, missing))


def test_typing_slips_are_named(cards):
    misspelt, replaced, dropped = cards[1][2], cards[20][0], cards[33].pop()
    cards[1][2] += "x"
    cards[20][0] = wrong = next(name for name in NAMES if name not in cards[20])
    inspection = inspected(cards)
    assert not inspection.ok
    assert {
        f"Likely slip: card 2: {misspelt}x should probably be {misspelt}",
        f"Likely slip: card 21: {wrong} should probably be {replaced}",
        f"Likely slip: card 34 probably lacks {dropped}",
    } <= set(inspection.lines)


def test_offending_pairs_are_named():
    inspection = inspected(["abc", "abd", "cde", "xyz"], matches=1)
    assert {"cards 1 and 2 share 2 symbols: a and b", "cards 1 and 4 share nothing"} <= set(inspection.lines)


def test_one_symbol_that_makes_every_match_is_valid_but_dull(cards):
    inspection = inspected(cards[:7])
    assert inspection.ok and "100% of all matches" in inspection.warning.message


def test_deck_json_has_its_geometry_checked(tmp_path):
    path = build(tmp_path, "order: 2\noutput: {formats: [pdf]}").folder / "deck.json"
    assert inspect_file(path).lines[-1] == "Geometry of 7 cards checked: every gap and margin holds"
    deck = json.loads(path.read_text("utf-8"))
    deck["cards"][0]["placements"][0]["x"] += 60
    path.write_text(json.dumps(deck))
    assert not inspect_file(path).ok
