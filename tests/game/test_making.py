import io
import zipfile

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from deckprint import build_deck, load_config
from tests.browser import hand_over, photo, static_host, watched_page
from tests.support import build, pdf_pixels

STORED = "deckprint.store.load().then(([photos]) => photos.map(({bytes}) => [...new Uint8Array(bytes)]))"


@pytest.fixture
def page(browser, tmp_path):
    site = build(tmp_path, "order: 1\noutput: {formats: [web]}").folder / "web"
    with static_host(site) as address, watched_page(browser) as opened:
        opened.goto(address)
        opened.get_by_role("button", name="Make your own").click()
        yield opened


def add(page, *files):
    page.locator("input[type=file]").set_input_files(list(files))


def test_a_deck_of_13_photos_survives_closing_the_tab(page):
    expect(page.locator("#needed")).to_contain_text("0 of 13 photos")
    add(
        page, *map(photo, range(11)), photo(3), {"name": "bad.jpg", "mimeType": "image/jpeg", "buffer": b"no"}
    )
    expect(page.locator(".error")).to_contain_text(["is the same as photo 3", "bad.jpg is not a picture"])
    hand_over(page, "drop", photo(11))
    hand_over(page, "paste", photo(12))
    expect(page.locator("#needed")).to_have_text("Your deck of 13 cards is ready.")

    def cards(tab):
        return tab.locator(".gallery svg").evaluate_all(
            "cards => cards.map(card => [card.ariaLabel, card.querySelector('image').getAttribute('transform')])"
        )

    first = cards(page)
    page.get_by_role("button", name="Shuffle layout").click()
    expect(page.locator(".gallery image").first).not_to_have_attribute("transform", first[0][1])
    shuffled, photos, address = cards(page), page.evaluate(STORED), page.url
    names = [set(label.partition(": ")[2].split(", ")) for label, _ in shuffled]
    assert {len(one & other) for one in names for other in names if one is not other} == {1}

    tab = page.context.new_page()
    page.close()
    tab.goto(address)
    tab.get_by_role("button", name="Make your own").click()
    expect(tab.locator(".gallery svg")).to_have_count(13)
    assert (cards(tab), tab.evaluate(STORED)) == (shuffled, photos)
    tab.get_by_role("button", name="Tower").click()
    expect(tab.locator("#left")).to_have_text("12")
    tab.get_by_role("button", name="Back").click()

    tab.get_by_role("button", name="Reset everything").click()
    tab.get_by_role("button", name="Keep them").click()
    assert len(tab.evaluate(STORED)) == 13
    tab.get_by_role("button", name="Reset everything").click()
    tab.get_by_role("button", name="Reset", exact=True).click()
    expect(tab.locator("#needed")).to_contain_text("0 of 13 photos")


def test_printing_is_true_to_size_and_the_export_builds(page, tmp_path):
    page.get_by_label("Deck size").select_option("2")
    add(page, *map(photo, range(6)), photo(6) | {"name": 'Zoë: "no" #1.jpg'})
    expect(page.locator(".gallery svg")).to_have_count(7)
    for paper in ("A4", "Letter"):
        page.pdf(path=tmp_path / "printed.pdf", format=paper)
        _, last = pdf_pixels(tmp_path / "printed.pdf", dpi=254)
        rows, columns = np.nonzero(last.min(2) < 200)
        assert (np.ptp(rows) / 10, np.ptp(columns) / 10) == pytest.approx((85.2, 85.2), abs=0.3)

    with page.expect_download() as download:
        page.get_by_role("button", name="Export").click()
    zipfile.ZipFile(download.value.path()).extractall(tmp_path / "exported")
    deck = build_deck(
        load_config(tmp_path / "exported/deck.yaml", ["layout.effort=draft"]), tmp_path / "built"
    ).deck
    assert len(deck.cards) == 7
    assert 'Zoë: "no" #1' in [symbol.name for symbol in deck.symbols]


def test_a_photo_is_turned_upright_and_made_smaller(page):
    sideways, exif, stream = Image.new("RGB", (3000, 2000), "blue"), Image.Exif(), io.BytesIO()
    sideways.paste("red", (0, 0, 1500, 2000))
    exif[0x0112] = 6  # the left side is the top
    sideways.save(stream, "JPEG", exif=exif)
    add(page, photo(0) | {"buffer": stream.getvalue()})
    expect(page.locator(".photos img")).to_have_count(1)
    stored = Image.open(io.BytesIO(bytes(page.evaluate(STORED)[0])))
    assert (stored.size, dict(stored.getexif())) == ((640, 640), {})
    assert stored.getpixel((600, 20))[0] > 200 > 50 > stored.getpixel((20, 600))[0]


def test_a_full_store_says_so_and_loses_nothing(page):
    add(page, photo(0), photo(1))
    expect(page.locator(".photos img")).to_have_count(2)
    page.evaluate(
        "() => { IDBObjectStore.prototype.add = () => { throw new DOMException('', 'QuotaExceededError') } }"
    )
    add(page, photo(2))
    expect(page.locator(".error")).to_contain_text("storage is full")
    assert len(page.evaluate(STORED)) == 2


@pytest.mark.parametrize("version", [1, 99])
def test_a_store_of_the_first_version_opens_and_a_later_one_is_left_alone(page, version):
    page.reload()
    write_store = """([version, bytes]) => new Promise((done) => {
      indexedDB.deleteDatabase("deckprint /");
      const request = indexedDB.open("deckprint /", version);
      request.onupgradeneeded = () => {
        request.result.createObjectStore("photos", {keyPath: "id", autoIncrement: true})
          .add({name: "cat", bytes: new Uint8Array(bytes).buffer});
        request.result.createObjectStore("settings").put({order: 4, seed: 3}, "deck");
      };
      request.onsuccess = () => done(request.result.close());
    })"""
    page.evaluate(write_store, [version, list(photo(0)["buffer"])])
    page.get_by_role("button", name="Make your own").click()
    expect(page.locator("main")).to_contain_text("1 of 21 photos" if version == 1 else "newer version")
    assert page.evaluate("indexedDB.databases()") == [{"name": "deckprint /", "version": version}]
