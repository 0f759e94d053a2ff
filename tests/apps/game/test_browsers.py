"""What browsers do differently, in each of them."""

import shutil
from contextlib import nullcontext

import numpy as np
import pytest
from PIL import Image

from tests.apps.game.hosting import PICTURES_LOAD, publish
from tests.apps.game.player import PHONE, Player, how_many, hurry, start_making, text, until_count
from tests.browser import chromium, static_host
from tests.drivers import ENGINES, opened
from tests.support import pdf_pixels

pytestmark = pytest.mark.sampled(1)


@pytest.fixture(scope="module", params=ENGINES)
def engine(request):
    return request.param


@pytest.fixture(scope="module")
def tab(engine):
    with (
        chromium() if engine == "chromium" else nullcontext() as browser,
        opened(engine, PHONE, browser) as phone,
    ):
        yield phone


def test_tower_and_two_players_are_played_by_tapping(tab, small, address):
    tab.goto(address)
    hurry(tab)
    player = Player(tab, small)
    player.start("Tower")
    player.miss()
    player.play(6)
    tab.until_text("dialog", "6 correct taps and 1 mistake")
    assert tab.evaluate("() => document.querySelector('dialog').offsetHeight < innerHeight / 2")
    tab.press("Back")

    player.start("Two players")
    player.play(1, "blue")
    player.play(3, "orange")  # whose side is upside down
    tab.until_text("dialog", "Orange wins!")
    assert "Orange: 0 cards left" in text(tab, ".orange .count")
    tab.back()
    until_count(tab, ".home", 1)


def test_an_own_deck_has_round_photos_and_plays(tab, engine, address, photos, tmp_path):
    tab.goto(address)
    hurry(tab)
    start_making(tab, photos[:7])
    tab.until_text("#needed", "Your deck of 7 cards is ready.")
    deck = tab.evaluate("() => deckprint.album.load().then(({deck}) => deck)")
    discs = sum(np.pi * (placement["size"] / 2) ** 2 for placement in deck["cards"][0]["placements"])

    def photos_share(pixels):
        """The coloured area, as a share of what round photos cover. Squares would cover over a fifth more."""
        return (np.ptp(pixels, axis=2) > 20).mean() * 85**2 / discs

    def shows_discs():
        box = tab.evaluate(
            """() => {
              const card = document.querySelector(".gallery svg");
              card.scrollIntoView({block: "center"});
              return card.getBoundingClientRect().toJSON();
            }"""
        )
        tab.screenshot(tmp_path / "screen.png")
        card = Image.open(tmp_path / "screen.png").crop(
            [box[side] for side in ("left", "top", "right", "bottom")]
        )
        return 0.9 < photos_share(np.asarray(card.convert("RGB"), int)) < 1.05

    assert any(shows_discs() for _ in range(10))  # pictures take a moment to appear
    if engine != "webkit":
        tab.evaluate("() => { window.print = () => { document.title = 'printed' } }")
        tab.press("Print")
        tab.until_text("title", "printed")
        tab.print(tmp_path / "printed.pdf")
        _, last = pdf_pixels(tmp_path / "printed.pdf", dpi=127)
        rows, columns = np.nonzero(last.min(2) < 220)
        assert (np.ptp(rows) / 5, np.ptp(columns) / 5) == pytest.approx((85.2, 85.2), abs=0.5)
        discs = sum(np.pi * (placement["size"] / 2) ** 2 for placement in deck["cards"][-1]["placements"])
        assert 0.9 < photos_share(last[rows.min() : rows.max(), columns.min() : columns.max()]) < 1.05

    player = Player(tab, deck)
    player.start("Two players")
    player.play(1, "orange")
    assert "Orange: 2 cards left" in text(tab, ".orange .count")


def test_an_update_in_the_middle_of_a_game_waits_for_the_first_screen(tab, small, built, tmp_path):
    rebuilt = built("name: Rebuilt\nsymbols: [a, b, c]")
    shutil.copytree(small / "web", tmp_path / "site")
    with static_host(tmp_path / "site") as address:
        tab.goto(address)
        tab.until("() => Boolean(navigator.serviceWorker.controller)")
        hurry(tab)
        player = Player(tab, small)
        player.start("Tower")
        player.play()
        publish(rebuilt / "web", tmp_path / "site")
        tab.evaluate(
            """() => new Promise((done) => {
              navigator.serviceWorker.addEventListener("controllerchange", () => done(true));
              document.dispatchEvent(new Event("visibilitychange"));
            })"""
        )
        player.play()
        assert tab.evaluate(PICTURES_LOAD) == [True] * 7
        assert (text(tab, "#left"), how_many(tab, "dialog")) == ("4", 0)
        tab.back()
        tab.press("End the game")
        tab.until_text("h1", "Rebuilt")
        tab.until("() => caches.keys().then((names) => names.length === 1)")
