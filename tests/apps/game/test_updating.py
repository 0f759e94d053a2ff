import re
import shutil

import pytest

from tests.apps.game.hosting import PICTURES_LOAD, publish, publish_release
from tests.apps.game.player import PHONE, add, names, start_making, text, until_count
from tests.browser import static_host
from tests.drivers import opened

STORED = """() => deckprint.store.load().then(([photos]) =>
  photos.map(({name, bytes}) => [name, new Uint8Array(bytes).join()]))"""
CARDS = "() => [...document.querySelectorAll('.gallery svg')].map((card) => card.ariaLabel)"
IS_IN_CHARGE = "(address) => navigator.serviceWorker.controller?.scriptURL === address + 'worker.js'"


def test_all_that_the_first_release_saved_is_there_after_the_update(new_tab, small, built, photos, tmp_path):
    site = tmp_path / "site"
    publish_release(site)
    with static_host(site) as address:
        new_tab.goto(address)
        new_tab.until(IS_IN_CHARGE, address)
        start_making(new_tab, photos[:8])
        new_tab.page.get_by_label("Deck size").select_option("2")
        new_tab.until_text("#needed", "7 cards")
        with new_tab.page.expect_download() as download:
            new_tab.press("Export")
        download.value.save_as(tmp_path / "old.zip")
        cards = new_tab.evaluate(CARDS)
        # As two of its tabs could.
        new_tab.evaluate(
            "() => deckprint.store.load().then(([[{bytes}]]) => deckprint.store.add({name: 'again', bytes}))"
        )
        stored = new_tab.evaluate(STORED)
        new_tab.press("Back")
        new_tab.press("Tower")
        for _ in range(6):
            new_tab.evaluate(
                """() => {
                  const [middle, own] = document.querySelectorAll(".card");
                  const isShared = ({dataset}) => middle.querySelector(`[data-symbol="${dataset.symbol}"]`);
                  [...own.querySelectorAll(".symbol")].find(isShared).dispatchEvent(new MouseEvent("click"));
                }"""
            )
        new_tab.press("Play again")

        publish(built("name: Rebuilt\nsymbols: [a, b, c]") / "web", site)
        update = """() => new Promise((done) => {
          navigator.serviceWorker.addEventListener("controllerchange", () => done());
          navigator.serviceWorker.ready.then((registration) => registration.update());
        })"""
        new_tab.evaluate(update)
        assert new_tab.evaluate(PICTURES_LOAD) == [True] * 7
        publish(small / "web", site)
        new_tab.evaluate(update)
        new_tab.press("Back")
        until_count(new_tab, ".home .own", 1)

        new_tab.press("Tower")
        assert text(new_tab, "#best").startswith("0:0")
        new_tab.press("Back")
        new_tab.press("Make your own")
        new_tab.until_text("#doubts", "again is the same as photo 0")
        assert (new_tab.evaluate(STORED), new_tab.evaluate(CARDS)) == (stored, cards)
        assert "ready. 1 photo left over" in text(new_tab, "#needed")
        add(new_tab, photos[3:4])
        new_tab.until_text(".error", "is the same as photo 3")
        new_tab.press("Change photo 1")
        new_tab.press("Cancel")

        new_tab.press("Reset everything")
        new_tab.press("Reset")
        new_tab.until_text("#needed", "0 of 3")
        new_tab.upload("input[accept*=zip]", [tmp_path / "old.zip"])
        new_tab.until_text("#needed", "7 cards is ready")
        assert (new_tab.evaluate(STORED), new_tab.evaluate(CARDS), len(names(new_tab))) == (
            stored[:8],
            cards,
            8,
        )
        new_tab.press("Use all the photos")
        new_tab.until_text("#needed", "13 cards is ready")


def test_the_second_releases_photos_are_there_after_the_update(new_tab, small, photos, tmp_path):
    publish_release(tmp_path / "site", "0.2")
    with static_host(tmp_path / "site") as address:
        new_tab.goto(address)
        new_tab.until(IS_IN_CHARGE, address)
        start_making(new_tab, photos[:7])
        new_tab.page.get_by_label("Deck size").select_option("2")
        new_tab.until_text("#needed", "7 cards")
        saved = new_tab.evaluate(STORED), new_tab.evaluate(CARDS)
        publish(small / "web", tmp_path / "site")
        new_tab.goto(address)
        new_tab.until_text("h1", "Find the match")
        until_count(new_tab, ".home .own", 1)
        new_tab.press("Make your own")
        new_tab.until_text("#needed", "7 cards is ready")
        assert (new_tab.evaluate(STORED), new_tab.evaluate(CARDS)) == saved


@pytest.mark.sampled(0)
def test_webkit_keeps_the_first_releases_photos_too(small, photos, tmp_path):
    publish_release(tmp_path / "site")
    with static_host(tmp_path / "site") as address, opened("webkit", PHONE) as tab:
        tab.goto(address)
        tab.until(IS_IN_CHARGE, address)
        start_making(tab, photos[:7])
        stored = tab.evaluate(STORED)
        publish(small / "web", tmp_path / "site")
        tab.goto(address)
        until_count(tab, ".home .own", 1)
        assert tab.evaluate(STORED) == stored


def test_a_rebuilt_deck_replaces_its_own_cache_and_no_other(new_tab, small, built, tmp_path):
    rebuilt = built("name: Rebuilt\nsymbols: [a, b, c]")
    for path in ("games", "games/more"):
        shutil.copytree(small / "web", tmp_path / path)
    with static_host(tmp_path) as address:
        for path in ("games/", "games/more/"):
            new_tab.goto(address + path)
            new_tab.until(IS_IN_CHARGE, address + path)
        publish(rebuilt / "web", tmp_path / "games")
        new_tab.goto(address + "games/")
        new_tab.until_text("h1", "Rebuilt")
        new_tab.until("() => caches.keys().then((names) => names.length === 2)")
    for path, name in (("games/more/index.html", "Find the match"), ("games/", "Rebuilt")):
        new_tab.goto(address + path)
        assert text(new_tab, "h1").lower() == name.lower()


def test_a_worker_that_is_left_waiting_is_woken(new_tab, small, built, tmp_path):
    shutil.copytree(small / "web", tmp_path / "site")
    with static_host(tmp_path / "site") as address:
        new_tab.goto(address)
        new_tab.until(IS_IN_CHARGE, address)
        publish(built("name: Rebuilt\nsymbols: [a, b, c]") / "web", tmp_path / "site")
        worker = tmp_path / "site/worker.js"
        assert "\n  skipWaiting();" in worker.read_text()
        worker.write_text(worker.read_text().replace("\n  skipWaiting();", "\n"))
        new_tab.goto(address)
        new_tab.until_text("h1", "Rebuilt")


def test_only_a_whole_release_is_kept(new_tab, small, built, tmp_path):
    site, whole = tmp_path / "site", built("name: Rebuilt\nsymbols: [a, b, c]") / "web"
    picture = re.findall(r"art/\w+\.svg", (whole / "deck.js").read_text())[0]
    is_refused = """async () => {
      const registration = await navigator.serviceWorker.register("worker.js", {updateViaCache: "none"});
      if (await registration.update().then(() => false, () => true)) return true;
      const worker = registration.installing;
      while (worker?.state === "installing") await new Promise((done) => setTimeout(done, 20));
      return worker?.state === "redundant";
    }"""

    def upload(name, content):
        shutil.copytree(whole, tmp_path / "next", dirs_exist_ok=True)
        (tmp_path / "next" / name).write_bytes(content)
        publish(tmp_path / "next", site)

    shutil.copytree(small / "web", site)
    with static_host(site) as address:
        new_tab.goto(address)
        new_tab.until(IS_IN_CHARGE, address)
        kept, page = new_tab.evaluate("() => caches.keys()"), (whole / "index.html").read_bytes()
        for name, content in (
            (picture, (whole / picture).read_bytes()[:100]),
            (picture, page),
            ("deck.js", (small / "web/deck.js").read_bytes()),
            ("index.html", (small / "web/index.html").read_bytes()),
            ("index.html", page[:-30]),
            ("worker.js", (whole / "worker.js").read_bytes().partition(b'addEventListener("fetch"')[0]),
        ):
            upload(name, content)
            assert new_tab.evaluate(is_refused), name
            assert new_tab.evaluate("() => caches.keys()") == kept
        new_tab.goto(address)
        assert text(new_tab, "h1") != "Rebuilt" and new_tab.evaluate(PICTURES_LOAD) == [True] * 7
        upload("index.html", page.replace(b"</body>", b"<!-- added by the host --></body>"))
        new_tab.goto(address)
        new_tab.until_text("h1", "Rebuilt")
