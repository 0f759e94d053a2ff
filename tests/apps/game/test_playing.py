from itertools import combinations, pairwise

import numpy as np
import pytest
import shapely
from playwright.sync_api import expect

from deckprint.messages.languages import built_in_language
from deckprint.system.cache import digest
from tests.apps.game.hosting import PICTURES_LOAD
from tests.apps.game.player import Player, how_many, hurry, text, until_count, visit
from tests.browser import serving
from tests.support import pdf_pixels, write_config

LONG = "order: 4\nlanguage: de"
SPLIT = "symbols: {theme: food}\norder: 3\ndesign: {faces: split}\nlanguage: pl"
WORDS = """
text: {language: de}
symbols: [{faces: [Hund, dog]}, {faces: [Katze, cat]}, {faces: [Maus, mouse]}]
card: {shape: rectangle, size: 63x88mm}
"""
LISTEN = """(voices) => {
  window.heard = {tones: 0, words: []};
  OscillatorNode.prototype.start = () => { heard.tones += 1 };
  OscillatorNode.prototype.stop = () => {};
  window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text } };
  speechSynthesis.getVoices = () => voices;
  speechSynthesis.speak = ({text, voice}) => text && heard.words.push([text, voice.lang]);
}"""
HIDE = """() => {
  Object.defineProperty(document, "hidden", {value: true, configurable: true});
  document.dispatchEvent(new Event("visibilitychange"));
  delete document.hidden;
}"""


def hurried(tab, folder, language="en"):
    visit(tab, folder)
    hurry(tab)
    return Player(tab, folder, built_in_language(language).say)


def timed(tab, folder, mode):
    """A game at its real pace, whose time passes only through the function that is returned."""
    clock = tab.page.clock
    clock.install(time=0)
    visit(tab, folder)
    clock.pause_at(600)
    tab.press(mode)
    return Player(tab, folder), clock.run_for


def symbols_seen(tab):
    return tab.evaluate(
        "() => [...document.querySelectorAll('.symbol')].filter((one) => getComputedStyle(one).opacity > 0).length"
    )


def test_the_play_command_serves_a_game_that_goes_on_with_the_server_gone(new_tab, small, tmp_path):
    write_config(tmp_path, "order: 2\nlayout: {effort: draft}")
    player = Player(new_tab, small)
    with serving("play", "deck.yaml", cwd=tmp_path) as (address, _):
        new_tab.goto(address)
        new_tab.until("() => Boolean(navigator.serviceWorker.controller)")
    new_tab.page.reload()
    hurry(new_tab)
    player.start("Tower")
    player.play()
    assert (text(new_tab, "#left"), new_tab.evaluate(PICTURES_LOAD)) == ("5", [True] * 7)


@pytest.mark.parametrize(
    ("config", "taps"),
    [
        ("symbols_per_card: 4\ncards: 4\ndesign: {matches: 2}", 6),
        ("cards: 5\ndesign: {kind: triples}\nprint: {color: black}", 3),
        ("cards: 4\ndesign: {kind: colourings}", 3),
        ("order: 2\ncards: 4\ndesign: {depth: 2}", 3),
    ],
)
def test_each_kind_of_deck_plays_by_its_own_rule_from_disk(tab, built, config, taps):
    player = hurried(tab, built(config))
    player.start("Tower")
    player.play(int(text(tab, "#left")))
    tab.until_text("dialog", f"{taps} correct taps and 0 mistakes")
    tab.press("Back")
    player.start("Two players")
    player.play(1, "orange")
    tab.until_text("dialog", "Orange wins!")


def test_split_faces_play_one_pile_against_the_other_in_the_decks_language(tab, built):
    player = hurried(tab, built(SPLIT), "pl")
    assert "13 kart" in text(tab, ".modes")
    player.start("Tower")
    for _ in range(3):
        first, second = sorted(card["number"] for card in player.table("own"))
        assert first <= 7 < second and how_many(tab, ".dots") == 1
        player.play()
    tab.back()
    tab.press(player.say("End the game"))
    player.start("Two players")
    for colour in ("blue", "orange", "blue", "blue"):
        assert how_many(tab, ".side .dots") == 2 == how_many(tab, ".dots")
        player.play(1, colour)
    tab.until_text("dialog", player.say("{player} wins!", player=player.say("Blue")))


def test_the_clock_stands_in_the_countdown_a_pause_and_the_background(new_tab, small):
    player, wait = timed(new_tab, small, "Tower")
    player.miss()
    wait(1900)
    assert (symbols_seen(new_tab), text(new_tab, "#time")) == (0, "0:00")
    wait(2400)
    assert (symbols_seen(new_tab), text(new_tab, "#time")) == (6, "0:02")
    for pause in (lambda: new_tab.press("Pause"), lambda: new_tab.evaluate(HIDE)):
        pause()
        wait(5000)
        assert symbols_seen(new_tab) == 0
        new_tab.press("Go on")
        player.until("counting")
        wait(2000)
        assert (symbols_seen(new_tab), text(new_tab, "#time")) == (6, "0:02")


def test_a_double_tap_is_no_mistake_but_guessing_costs_time(new_tab, small):
    player, wait = timed(new_tab, small, "Tower")
    wait(2000)
    player.miss()
    player.miss()
    assert text(new_tab, "#time") == "0:03"
    for gap in (0, 150, 300, 500, 650, 100):
        (spot,), _ = player.spots()
        new_tab.tap(*spot)
        assert how_many(new_tab, ".middle .found") == how_many(new_tab, ".dealt .found") == 1
        wait(gap)
        new_tab.tap(*spot)
        wait(1000 - gap)
    new_tab.until_text("dialog", "6 correct taps and 1 mistake")
    # Five of the six seconds passed between finds, less the rewards.
    assert text(new_tab, ".figure") == "0:05.8"
    assert "That is your best time" in text(new_tab, "dialog")


def test_two_players_touch_at_once_and_only_a_wrong_tap_pauses(new_tab, built):
    player, wait = timed(new_tab, built("order: 3"), "Two players")
    wait(2000)
    device = new_tab.page.context.new_cdp_session(new_tab.page)
    spots = player.spots("orange")[1][0], player.spots("blue")[0][0]
    fingers = [{"x": x, "y": y, "id": at} for at, (x, y) in enumerate(spots)]
    device.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": fingers})
    device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert how_many(new_tab, ".middle .found") == how_many(new_tab, ".blue .found") == 1
    wait(1000)
    player.find("orange")
    wait(1000)
    assert "5 cards left" in text(new_tab, ".blue .count") and "6 cards left" in text(
        new_tab, ".orange .count"
    )

    for _ in range(3):
        (old,), _ = player.spots("orange")
        player.find("blue")
        for _ in range(3):
            if player.spots("orange")[0] != [old] or how_many(new_tab, ".found"):
                new_tab.tap(*old)
            assert how_many(new_tab, ".paused") == 0
            wait(500)


def test_the_result_faces_each_player_and_rematches_are_tallied(tab, small):
    player = hurried(tab, small)
    player.start("Two players")
    player.play(3, "blue")
    tab.press("Play again")
    player.play(3, "blue")
    tab.until_text(".verdict.blue", "Blue wins!2Blue:0Orange")
    tab.until_text(".verdict.orange", "Well played!0Orange:2Blue")
    expect(tab.page.locator(".verdict.orange")).to_have_css("rotate", "180deg")
    tab.press("Back")
    until_count(tab, ".home", 1)


def test_hints_narrow_it_down_for_one_player_and_set_no_best_time(new_tab, small):
    player, wait = timed(new_tab, small, "Two players")
    wait(2000)
    new_tab.press("Hints")
    assert (how_many(new_tab, ".faded"), how_many(new_tab, ".blue .faded"), how_many(new_tab, ".hinted")) == (
        1,
        1,
        0,
    )
    wait(3600)
    hinted = new_tab.page.locator(".blue .hinted").get_attribute("data-symbol")
    assert how_many(new_tab, f'.middle [data-symbol="{hinted}"]') == how_many(new_tab, ".hinted") == 1
    player.find("orange")
    wait(1000)
    assert how_many(new_tab, ".faded, .hinted") == 0
    wait(3600)
    assert how_many(new_tab, ".blue .faded") == 1

    new_tab.page.clock.resume()
    hurry(new_tab)
    new_tab.back()
    new_tab.press("End the game")
    player.start("Tower")
    new_tab.press("Hints")
    player.play(6)
    new_tab.until_text("dialog", "sets no best time")
    assert text(new_tab, "#best") == "–"


def test_a_find_shows_both_faces_and_speaks_the_first_word_with_an_offline_voice(tab, built):
    player = hurried(tab, built(WORDS))

    def heard(voices):
        tab.evaluate("() => { deckprint.pace.reading = 60000 }")
        tab.evaluate(LISTEN, [{"lang": tag, "localService": is_local} for tag, is_local in voices])
        player.start("Tower")
        player.find()
        faces = tab.page.locator(".pairing svg").evaluate_all("all => all.map((face) => face.ariaLabel)")
        assert faces in (["Hund", "dog"], ["Katze", "cat"], ["Maus", "mouse"])
        tab.press("Back")
        found = tab.evaluate("heard")
        return found["tones"] > 0, [(word == faces[0], tag) for word, tag in found["words"]]

    voices = [("de-DE", False), ("en-GB", True), ("de-AT", True)]
    assert heard(voices) == (True, [(True, "de-AT")])
    assert heard(voices[:2]) == (True, [])
    tab.press("Sound")
    tab.page.reload()
    hurry(tab)
    assert heard(voices) == (False, [])


def test_a_game_is_short_unless_chosen_otherwise_and_each_length_has_its_best_time(tab, built):
    player = hurried(tab, built(LONG), "de")
    player.start("Tower")
    player.play(12)
    tab.press("Noch mal")
    assert text(tab, "#left") == "12" and text(tab, "#best") != "–"
    tab.back()
    tab.page.get_by_label("Alle Karten", exact=True).check()
    player.start("Tower")
    assert (text(tab, "#left"), text(tab, "#best")) == ("20", "–")


def test_the_phones_back_leads_through_the_screens_and_a_double_tap_stays_in_the_game(new_tab, small):
    hurried(new_tab, small).start("Tower")
    new_tab.back()
    new_tab.press("Browse")
    new_tab.evaluate(
        "() => { const back = document.querySelector('.bar button'); back.click(); back.click() }"
    )
    new_tab.press("Browse")
    new_tab.page.reload()
    new_tab.until("() => !history.state && document.querySelector('.home')")
    new_tab.back()
    assert new_tab.page.url == "about:blank"


def test_nothing_is_too_wide_and_the_figures_stay_apart(tab, built):
    player = hurried(tab, built(LONG), "de")
    too_wide = """() => document.documentElement.scrollWidth > innerWidth
      || [...document.querySelectorAll("button")].some((one) => one.getBoundingClientRect().right > innerWidth)"""
    for screen in (None, "Make your own", "Two players", "Tower"):
        if screen:
            tab.press(player.say(screen))
        for width, height, letters in ((390, 844, 16), (360, 640, 28), (844, 390, 28)):
            tab.resize(width, height)
            tab.evaluate("(size) => { document.documentElement.style.fontSize = `${size}px` }", letters)
            assert not tab.evaluate(too_wide), (screen, width)
            figures = [figure.bounding_box() for figure in tab.page.locator("dl div").all()]
            for one, other in pairwise(figures):
                assert other["x"] - one["x"] - one["width"] >= 8 or other["y"] >= one["y"] + one["height"]
        if screen:
            tab.back()
        if screen == "Two players":
            tab.press(player.say("End the game"))


def test_browse_prints_at_true_size(tab, built, tmp_path):
    visit(tab, built(WORDS))
    tab.press("Browse")
    assert "63 × 88 mm" in text(tab, "main")
    tab.print(tmp_path / "printed.pdf")
    (page,) = pdf_pixels(tmp_path / "printed.pdf", dpi=254)
    rows, columns = np.nonzero(page.min(2) < 200)
    assert (np.ptp(columns) / 10, np.ptp(rows) / 10) == pytest.approx((2 * 63 + 3.2, 2 * 88 + 3.2), abs=0.4)


def test_the_keyboard_plays_and_names_stay_text(tab, built):
    name, page = "</title><img src=x>", tab.page
    page.emulate_media(reduced_motion="reduce")
    player = hurried(tab, built(f'name: "{name}"\nsymbols: ["</script>", "<b>x</b>", "a & b"]'))
    assert page.title() == text(tab, "h1") == name
    page.keyboard.press("Enter")
    for left in "21":
        tab.until_text("#left", left)
        player.until("open")
        assert page.evaluate("document.getAnimations().length") == 0
        focused = page.locator(":focus").get_attribute("data-symbol")
        if not how_many(tab, f'.middle [data-symbol="{focused}"]'):
            page.keyboard.press("ArrowRight")
        page.keyboard.press("Enter")
    tab.until_text("dialog", "2 correct taps and 0 mistakes")
    assert how_many(tab, "img, b") == 0


def test_a_tap_on_bare_card_is_no_mistake_and_a_mode_says_why_not(tab, built):
    player = hurried(tab, built("order: 2\ncards: 2\ncard: {shape: square, margin: 20mm}"))
    assert "Two players need at least 3 cards" in text(tab, "button:disabled")
    player.start("Tower")
    corner = tab.page.locator(".dealt .edge").bounding_box()
    tab.tap(corner["x"] + 10, corner["y"] + 10)
    player.play()
    tab.until_text("dialog", "1 correct tap and 0 mistakes")


@pytest.mark.parametrize(("mode", "owner"), [("Two players", "blue"), ("Tower", "own")])
def test_back_asks_before_it_ends_a_game(new_tab, small, mode, owner):
    player = hurried(new_tab, small)
    player.start(mode)
    player.play(1, owner)
    table = player.table(owner)
    for back in (lambda: new_tab.press("Back"), new_tab.back, new_tab.back):
        back()
        new_tab.until_text("dialog", "End the game?")
        new_tab.until("() => history.state?.depth === 1")
        new_tab.press("Go on")
        player.until("open")
        assert player.table(owner) == table
    new_tab.press("Back")
    new_tab.press("End the game")
    until_count(new_tab, ".home", 1)
    new_tab.back()
    assert new_tab.page.url == "about:blank"


def test_a_split_deck_has_a_best_time_of_its_own(tab, built):
    config = "symbols: [" + ", ".join(f"{{faces: [{one}, '{at}']}}" for at, one in enumerate("abcdefg")) + "]"
    visit(tab, built(config))
    unsplit = tab.evaluate("() => deckprint.deck")
    cards = tuple(tuple(sorted(one["symbol"] for one in card["placements"])) for card in unsplit["cards"])
    assert unsplit["id"] == digest(cards, [symbol["name"] for symbol in unsplit["symbols"]])  # as released
    visit(tab, built(config + "\ndesign: {faces: split}"))
    assert tab.evaluate("() => deckprint.deck.id") != unsplit["id"]


@pytest.mark.parametrize(("size", "least"), [((320, 568), 195), ((390, 844), 270), ((667, 320), 210)])
def test_a_duels_cards_are_large_and_no_banner_covers_a_card(tab, built, size, least):
    def shapes(selector):
        """The boxes of what can be seen."""
        script = """(selector) => [...document.querySelectorAll(selector)]
          .filter((one) => one.checkVisibility({opacityProperty: true}))
          .map((one) => one.getBoundingClientRect()).map((box) => [box.left, box.top, box.right, box.bottom])"""
        return [shapely.box(*box) for box in tab.evaluate(script, selector)]

    def discs():
        return [box.centroid.buffer(box.length / 8 - 1) for box in shapes(".edge")]

    def is_clear(selector):
        return shapes(selector) and not any(
            one.intersects(disc) for one in shapes(selector) for disc in discs()
        )

    tab.resize(*size)
    tab.page.emulate_media(reduced_motion="reduce")
    player = hurried(tab, built(SPLIT), "pl")
    tab.evaluate("() => { deckprint.pace.reading = deckprint.pace.beat = 60000 }")
    tab.press(player.say("Two players"))
    assert is_clear(".task")
    tab.evaluate("() => { deckprint.pace.beat = 0 }")
    tab.press(player.say("Pause"))
    tab.press(player.say("Go on"))
    player.until("open")
    assert min(box.length / 4 for box in shapes(".edge")) >= least
    assert is_clear("button") and not any(one.intersects(other) for one, other in combinations(discs(), 2))
    player.find("blue")
    assert is_clear(".pairing")
    tab.back()
    tab.press(player.say("End the game"))
    player.start("Tower")
    player.find()
    assert is_clear(".pairing")
