"""Changing one thing on one card, with and without a lock."""

import re

import numpy as np
import pytest
import yaml

from deckprint.layout.packer import Packer
from deckprint.messages.problems import InputError
from tests.deck.locking import logo, logo_project
from tests.support import TINTS, pdf_pixels


@pytest.fixture(params=["free", "locked"])
def project(request, tmp_path):
    project = logo_project(tmp_path)
    project.lock()
    if request.param == "free":
        (tmp_path / "deck.lock.json").unlink()
    project.card, project.symbol = min(project.places_of("logo4"))
    return project


def move(project, name="logo4", **how):
    project.config["layout"]["moves"] = {project.card: {name: how}}
    return project.build()


@pytest.mark.parametrize("name", ["logo4", "LOGO4.png", "art/logo4.png"])
@pytest.mark.sampled(1)
def test_a_move_changes_that_placement_alone_and_shows_in_print(project, name):
    def ink():
        page = pdf_pixels(project.out / "cards.pdf", 254)[project.card - 1]
        return (np.abs(page - TINTS[4]).max(2) < 12).sum()

    before, old = ink(), project.approved[project.card, project.symbol]
    made = move(project, name, by=["1mm", "-0.5mm"], turn=15, scale=0.5)
    new = project.placements()[project.card, project.symbol]
    assert project.moved() == {(project.card, project.symbol)} and made.changed in (None, (project.card,))
    assert (new["x"] - old["x"], new["y"] - old["y"]) == pytest.approx((1, -0.5), abs=0.002)
    assert (new["angle"] - old["angle"]) % 360 == pytest.approx(15, abs=0.002)
    assert ink() / before == pytest.approx(0.25, abs=0.04)


def test_a_locked_move_is_not_made_twice_and_can_be_taken_back(project):
    original = project.approved
    move(project, by=[1, 0], scale=0.5)
    project.lock()
    assert project.build().changed == () and not project.moved()
    del project.config["layout"]["moves"]
    assert project.build().changed == (project.card,)
    assert project.placements()[project.card, project.symbol] == pytest.approx(
        original[project.card, project.symbol], abs=0.002
    )


def test_a_blocked_move_names_what_is_in_the_way_and_how_far_it_could_go(project):
    project.config["layout"]["moves"] = {project.card: {"logo4": {"scale": 0.6}}}
    project.lock()
    at = project.approved[project.card, project.symbol]
    with pytest.raises(
        InputError, match=rf"layout.moves.{project.card}.logo4: .*close to logo\d+.png"
    ) as caught:
        move(project, by=[-at["x"] * 1.3, -at["y"] * 1.3], scale=0.6)
    furthest = yaml.safe_load(re.search(r"as far as `(.*?)`", str(caught.value))[1])
    move(project, **furthest)
    project.require_gap_and_margin()
    with pytest.raises(InputError, match="close to"):
        move(project, by=[float(part[:-2]) * 1.5 for part in furthest["by"]], scale=0.6)
    with pytest.raises(InputError, match="close to the margin"):
        move(project, by=[200, 0])


@pytest.mark.parametrize(
    ("moves", "message"),
    [
        ({99: {"logo4": {"turn": 1}}}, "no card 99"),
        ({1: {"zebra": {"turn": 1}}}, "card 1 has no symbol `zebra`; it has `logo"),
        ({1: {"logo4": {"trun": 1}}}, "did you mean `turn`"),
    ],
)
def test_a_slip_in_a_move_is_named(moves, message, tmp_path):
    with pytest.raises(InputError, match=message):
        logo_project(tmp_path, 7, layout={"effort": "draft", "moves": moves}).build()


def test_reshuffling_one_card_packs_only_that_card(project, monkeypatch):
    packed, real = [], Packer.pack
    monkeypatch.setattr(Packer, "pack", lambda self, pieces, at: packed.append(at) or real(self, pieces, at))
    alternative = 1 + (project.folder / "deck.lock.json").exists()  # one that is not cached
    made = project.build(f"layout.reshuffle={{5: {alternative}}}")
    assert set(packed) - {0} == {5} == {card for card, _ in project.moved()} and made.changed in (None, (5,))
    project.require_gap_and_margin()


@pytest.mark.parametrize("aspect", [1, 3])
def test_the_largest_rank_is_the_largest_on_each_card_at_a_normal_size(aspect, tmp_path):
    project = logo_project(tmp_path, layout={})
    logo(tmp_path / "art/logo4.png", 4, 6, aspect)
    logo(tmp_path / "art/logo5.png", 5, 4, 6)
    usual = max(at.size for card in project.build().deck.cards for at in card.placements)
    project.build("pictures.overrides.logo4.rank=largest")
    pages = pdf_pixels(project.out / "cards.pdf", 60)
    for card, symbol in project.places_of("logo4"):
        sizes = {at: place["size"] for (number, at), place in project.placements().items() if number == card}
        assert max(sizes, key=sizes.get) == symbol and sizes[symbol] < 1.15 * usual
        inks = [(np.abs(pages[card - 1] - tint).max(2) < 12).sum() for tint in TINTS[:13]]
        assert inks[4] >= max(inks) * (1 if aspect == 1 else 0.9)


def test_a_move_keeps_the_least_size_and_the_scale_that_is_offered_does(project):
    project.config["layout"]["min_size"] = "10mm"
    with pytest.raises(InputError, match=r"layout\.moves.*logo4.*`layout\.min_size` is 10") as refusal:
        move(project, scale=0.1)
    assert move(project, scale=refusal.value.problems[0].facts["scale"])


@pytest.mark.parametrize(("left_over", "is_used"), [([], True), (["sponsor"], False)])
def test_a_symbol_that_is_to_be_largest_is_picked_first(left_over, is_used, tmp_path):
    logo(tmp_path / "sponsor.png", 20)
    symbols = ["art/", {"file": "sponsor.png", "rank": "largest"}]
    made = logo_project(tmp_path, 7, symbols=symbols, order=2, design={"left_over": left_over}).build()
    names = {symbol.name for symbol in made.deck.symbols}
    assert names == {*(f"logo{at}" for at in range(6)), "sponsor" if is_used else "logo6"}
