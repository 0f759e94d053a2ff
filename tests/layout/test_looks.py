from dataclasses import replace

import numpy as np
import pytest
import shapely

from deckprint.build import check_deck
from deckprint.config.loading import load_config
from deckprint.drawing.geometry import Faults, Room, placed
from deckprint.layout import packer
from deckprint.layout.cards import lay_out
from deckprint.layout.search import Search
from deckprint.layout.settings import layout_options
from deckprint.messages.reporting import Reporter
from tests.layout.outlines import inks_on, packed, room_for
from tests.support import write_config


def deck_for(tmp_path, text):
    return check_deck(load_config(write_config(tmp_path, text))).deck


def ink_shares(deck):
    inks = [[deck.face(p).outline.ink_area * p.size**2 for p in card.placements] for card in deck.cards]
    return np.sum(inks, 1) / deck.room.shape.polygon().area


def ink_on(card, kinds):
    return shapely.area(inks_on(card, kinds)).sum()


def test_the_classic_deck_is_full_and_has_no_empty_quarter(tmp_path):
    deck = deck_for(tmp_path, "")
    assert ink_shares(deck).mean() >= 0.49
    assert ink_shares(deck).min() >= 0.40
    quarters = [shapely.box(0, 0, x, y) for x in (-50, 50) for y in (-50, 50)]
    for card in deck.cards:
        ink = shapely.union_all(placed([deck.face(p).outline for p in card.placements], card.poses))
        assert shapely.area(shapely.intersection(ink, quarters)).min() > 0.17 * ink.area


@pytest.mark.parametrize(
    ("text", "least"),
    [
        ("layout: {effort: draft, style: circles}", 0.18),
        (
            "order: 101\ncards: 12\nsymbols: {builtin: shapes}\ncard: {size: 170}\nlayout: {effort: draft, gap: 1}",
            0.42,
        ),
    ],
)
def test_no_draft_is_crushed_by_symbols_that_start_on_top_of_each_other(tmp_path, text, least):
    assert ink_shares(deck_for(tmp_path, text)).min() > least


def test_a_crowd_that_jams_is_started_anew_and_ends_as_full(tmp_path, monkeypatch):
    kinds, room = ["disc", "square", "ring"] * 34, room_for(size=170, gap=1)
    (usual,) = packed(kinds, room, effort="draft")
    monkeypatch.setenv("DECKPRINT_CACHE", str(tmp_path))
    heaps = iter([0.0])

    def first_in_a_heap(pieces, loose, table, probes, spots, *rest):
        return Search(pieces, loose, table, probes, lambda *wanted: spots(*wanted) * next(heaps, 1), *rest)

    monkeypatch.setattr(packer, "Search", first_in_a_heap)
    (jammed,) = packed(kinds, room, effort="draft")
    assert next(heaps, None) is None
    assert ink_on(jammed, kinds) > 0.93 * ink_on(usual, kinds)


@pytest.mark.parametrize(
    ("kinds", "least"), [(["disc", "square", "cross"] * 10, 0.42), (["hook", "disc"] * 7, 0.31)]
)
def test_a_crowded_draft_of_spindly_symbols_takes_the_time_that_it_needs(kinds, least):
    room = room_for(size=100, gap=1)
    inks = [ink_on(card, kinds) for card in packed(kinds, room, 12, effort="draft")]
    assert min(inks) > least * room.shape.polygon().area


def test_a_card_that_the_exact_check_refuses_is_eased_and_stays_full(tmp_path, monkeypatch):
    kinds, room = ["hook", "cross", "square", "disc"] * 2, room_for()
    (usual,) = packed(kinds, room)
    monkeypatch.setenv("DECKPRINT_CACHE", str(tmp_path))
    stricter = replace(room, gap=room.gap + 0.15)
    faults = Room.faults

    def strict_faults(_, outlines, poses, suspects=None):
        """Shrinking the offenders does not help, as with symbols that are hooked together."""
        return faults(stricter, outlines, poses) if suspects is None else Faults([], [0])

    monkeypatch.setattr(Room, "faults", strict_faults)
    (eased,) = packed(kinds, room)
    assert 0.95 < ink_on(eased, kinds) / ink_on(usual, kinds) < 0.99


def test_a_lower_fill_takes_that_share_of_the_ink_and_widens_every_gap():
    kinds, room = ["disc", "square", "cross", "hook"] * 2, room_for()
    for full, airy in zip(packed(kinds, room, 5), packed(kinds, room, 5, fill=0.6), strict=True):
        inks = np.array(inks_on(airy, kinds))
        assert shapely.area(inks).sum() / shapely.area(inks_on(full, kinds)).sum() == pytest.approx(
            0.6, abs=0.02
        )
        assert (shapely.distance(inks[:, None], inks) + 99 * np.eye(8)).min() > 4


def test_a_size_ratio_of_one_makes_like_symbols_equal():
    (card,) = packed(["square"] * 6, room_for(), size_ratio=1)
    assert np.ptp(card.poses[:, 2]) < 0.03 * card.poses[:, 2].max()


def test_the_whole_range_of_rotation_is_used():
    angles = np.concatenate([card.poses[:, 3] for card in packed(["hook"] * 8, room_for(), 6, rotation=60)])
    assert -30 <= angles.min() < -20
    assert 20 < angles.max() <= 30


def test_reshuffling_changes_one_card_alone():
    kinds, room = ["disc", "hook", "cross"], room_for()
    usual, other = packed(kinds, room, 3), packed(kinds, room, 3, reshuffle=((2, 1),))
    assert [one == two for one, two in zip(usual, other, strict=True)] == [True, False, True]


def test_the_first_cards_alone_are_as_in_the_whole_deck(tmp_path):
    whole = check_deck(load_config(write_config(tmp_path, "order: 3")))
    deck, options = whole.deck, layout_options(whole.config)
    assert lay_out(deck.design, deck.symbols, deck.room, options, Reporter(), 2) == deck.cards[:2]
