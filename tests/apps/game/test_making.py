import io
import re
import time
import zipfile
from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from PIL import Image, ImageEnhance
from playwright.sync_api import expect

from deckprint.build import build_deck
from deckprint.config.loading import load_config
from tests.apps.game import player
from tests.apps.game.player import PHOTOS, how_many, names, start_making, text, until_count
from tests.browser import hand_over, photo
from tests.drivers import PlaywrightTab
from tests.support import pdf_pixels

STORED = """deckprint.store.load().then(([photos]) =>
  photos.map(({bytes}) => Array.from(new Uint8Array(bytes), (byte) => byte.toString(16).padStart(2, 0)).join("")))"""
CARDS = """[...document.querySelectorAll(".gallery svg")]
  .map((card) => [card.ariaLabel, card.querySelector("[transform]").getAttribute("transform")])"""


@pytest.fixture
def home(tab, address):
    tab.goto(address)
    return tab


@pytest.fixture
def page(home):
    home.press("Make your own")
    return home.page


def add(page, *files):
    page.locator("input[type=file]").first.set_input_files(list(files))


def numbered(*numbers):
    return [f"photo {number}" for number in numbers]


def stored_picture(page):
    return Image.open(io.BytesIO(bytes.fromhex(page.evaluate(STORED)[0])))


def test_a_deck_of_13_photos_survives_leaving_the_site(page):
    expect(page.locator("#needed")).to_contain_text("0 of 3 photos")
    add(
        page, *map(photo, range(11)), photo(3), {"name": "bad.jpg", "mimeType": "image/jpeg", "buffer": b"no"}
    )
    expect(page.locator(".error")).to_contain_text(["is the same as photo 3", "bad.jpg is not a picture"])
    hand_over(page, "drop", photo(11))
    hand_over(page, "paste", photo(12))
    expect(page.locator("#needed")).to_have_text("Your deck of 13 cards is ready.")

    first = page.evaluate(CARDS)
    page.get_by_role("button", name="Shuffle layout").click()
    expect(page.locator(".gallery g").first).not_to_have_attribute("transform", first[0][1])
    shuffled, photos, address = page.evaluate(CARDS), page.evaluate(STORED), page.url
    cards = [set(label.partition(": ")[2].split(", ")) for label, _ in shuffled]
    assert {len(one & other) for one in cards for other in cards if one is not other} == {1}

    page.goto("about:blank")
    page.goto(address)
    page.get_by_role("button", name="Your deck").click()
    expect(page.locator("h1")).to_have_text("Your deck")
    page.go_back()
    page.get_by_role("button", name="Make your own").click()
    expect(page.locator(".gallery svg")).to_have_count(13)
    assert (page.evaluate(CARDS), page.evaluate(STORED)) == (shuffled, photos)
    page.evaluate("for (const id of ['own 3', 'other']) localStorage[`deckprint best / ${id}`] = 61000")
    page.get_by_role("button", name="Tower").click()
    expect(page.locator("dd")).to_have_text(["12", "0:00", "1:01"])
    page.get_by_role("button", name="Back").click()

    page.get_by_role("button", name="Reset everything").click()
    page.get_by_role("button", name="Keep them").click()
    assert len(page.evaluate(STORED)) == 13
    page.get_by_role("button", name="Reset everything").click()
    page.get_by_role("button", name="Reset", exact=True).click()
    expect(page.locator("#needed")).to_contain_text("0 of 3 photos")
    assert page.evaluate("Object.keys(localStorage)") == ["deckprint best / other"]


@pytest.mark.sampled(1)
def test_printing_is_true_to_size_and_the_export_builds(page, tmp_path):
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
    expect(page.locator(PHOTOS)).to_have_count(1)
    stored = stored_picture(page)
    assert (stored.size, dict(stored.getexif())) == ((640, 640), {})
    assert stored.getpixel((600, 20))[0] > 200 > 50 > stored.getpixel((20, 600))[0]


def test_a_full_store_says_so_and_loses_nothing(page):
    add(page, photo(0), photo(1))
    expect(page.locator(PHOTOS)).to_have_count(2)
    page.evaluate(
        "() => { IDBObjectStore.prototype.add = () => { throw new DOMException('', 'QuotaExceededError') } }"
    )
    add(page, photo(2))
    expect(page.locator(".error")).to_contain_text("storage is full")
    assert len(page.evaluate(STORED)) == 2


def test_a_later_store_is_left_alone(page):
    page.evaluate(
        """new Promise((done) => {
          indexedDB.open("deckprint /", 99).onsuccess = ({target}) => done(target.result.close());
        })"""
    )
    add(page, photo(0))
    expect(page.locator("main")).to_contain_text("newer version")
    assert page.evaluate("indexedDB.databases()") == [{"name": "deckprint /", "version": 99}]


def test_neither_leaving_nor_a_second_tab_adds_a_photo_twice(home, photos):
    other = PlaywrightTab(home.page.context.new_page())
    other.goto(home.page.url)
    for tab in (other, home):
        tab.press("Make your own")
    player.add(home, photos[:7])
    player.add(other, photos[:7])
    home.back()
    home.page.get_by_role("button", name="Make your own").click()
    player.add(home, photos[:8])
    for tab in (home, other):
        tab.until_text("#needed", "the 5 spare places")
        assert sorted(names(tab)) == numbered(*range(8))
    other.page.close()
    home.back()
    home.until_text(".own", "13 cards")


def test_a_near_copy_gets_a_warning(home, photos, tmp_path):
    again = ImageEnhance.Brightness(Image.open(photos[1]).crop((6, 2, 298, 198)).resize((450, 300))).enhance(
        1.08
    )
    again.save(tmp_path / "again.jpg", quality=50)
    start_making(home, [*photos[:6], tmp_path / "again.jpg"])
    home.until_text("#doubts", "again looks very like photo 1")
    assert how_many(home, ".doubt") == 1


def test_a_double_tap_removes_one_photo_and_it_can_be_undone(home, photos):
    start_making(home, photos[:9])
    home.reach("Remove photo 2")
    cards, fingers, start = home.evaluate(CARDS), home.page.context.new_cdp_session(home.page), time.time()

    def tap(label, after):
        """With the time of the finger, however late this computer gets to it."""
        x, y = home.reach(label)
        for kind, points in (("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])):
            event = {"type": kind, "touchPoints": points, "timestamp": start + after}
            fingers.send("Input.dispatchTouchEvent", event)

    tap("Remove photo 2", 0)
    # The undo bar shows before the photos are drawn again.
    until_count(home, PHOTOS, 8)
    home.evaluate("() => { const now = performance.now(); performance.now = () => now + 5000 }")  # a stall
    tap("Remove photo 3", 0.4)
    home.press("Undo")
    until_count(home, '.photos [alt="photo 2"]', 1)
    assert (names(home), home.evaluate(CARDS)) == (numbered(*range(9)), cards)


@pytest.mark.parametrize("more", [0, 2])
def test_a_replacement_takes_the_place_of_the_photo_that_went(home, photos, more):
    start_making(home, photos[: 7 + more])
    player.hurry(home)
    cards = str(home.evaluate(CARDS))
    home.press("Remove photo 2")
    until_count(home, PHOTOS, 6 + more)
    player.add(home, [photos[12]])
    until_count(home, PHOTOS, 7 + more)
    home.press("Change photo 4")
    with home.page.expect_file_chooser() as chooser:
        home.press("Replace")
    chooser.value.set_files(photos[13])
    until_count(home, '.photos [alt="photo 13"]', 1)
    assert names(home) == numbered(0, 1, 12, 3, 13, *range(5, 7 + more))
    assert str(home.evaluate(CARDS)) == cards.replace("photo 2", "photo 12").replace("photo 4", "photo 13")


def test_a_crop_moves_beyond_the_middle_square_and_zooms(home, tmp_path):
    wide = Image.new("RGB", (900, 300), "blue")
    wide.paste("red", (0, 0, 160, 160))
    wide.save(tmp_path / "wide.png")
    start_making(home, [tmp_path / "wide.png"])
    home.press("Change wide")
    home.page.get_by_label("Zoom").fill("2")
    home.page.locator("canvas").hover()
    home.page.mouse.down()
    home.page.mouse.move(2000, 2000)
    home.page.mouse.up()
    home.press("Save")
    home.until_text(".undo", "wide was changed")
    cut = stored_picture(home.page)
    assert cut.size == (150, 150) and np.asarray(cut)[..., 0].min() > 200
    home.press("Undo")
    home.until("() => document.querySelector('.photos img').naturalWidth === 300")


@pytest.mark.parametrize("is_granted", [False, True])
def test_a_refusal_to_keep_the_photos_is_told(home, photos, is_granted):
    home.evaluate(
        """(isGranted) => {
          navigator.storage.persisted = async () => false;
          navigator.storage.persist = async () => (navigator.storage.persisted = async () => isGranted)();
        }""",
        is_granted,
    )
    start_making(home, photos[:1])
    expect(home.page.locator("#unsafe")).to_be_visible(visible=not is_granted)


def test_a_saved_copy_brings_the_deck_back_even_if_packed_anew(home, photos, tmp_path):
    # Chromium comes to trust a site that is used much, and the offer then goes.
    home.evaluate("() => { navigator.storage.persisted = async () => false }")
    start_making(home, photos[:10])
    home.press("Remove photo 3")
    until_count(home, PHOTOS, 9)
    player.hurry(home)
    first = home.evaluate(CARDS)
    home.press("Shuffle layout")
    expect(home.page.locator(".gallery g").first).not_to_have_attribute("transform", first[0][1])
    before = home.evaluate(CARDS), home.evaluate(STORED)
    with home.page.expect_download() as download:
        home.press("Save a copy")
    saved = download.value.path().read_bytes()
    (tmp_path / "cut short.zip").write_bytes(saved[:-500])
    with zipfile.ZipFile(io.BytesIO(saved)) as old, zipfile.ZipFile(tmp_path / "anew.zip", "w") as new:
        for name in old.namelist():
            new.writestr(f"my-deck/{name}", old.read(name), zipfile.ZIP_DEFLATED)
    home.press("Reset everything")
    home.press("Reset")
    home.until_text("#needed", "0 of 3")
    home.upload("input[accept*=zip]", [tmp_path / "cut short.zip", tmp_path / "anew.zip"])
    home.until_text(".error", "cut short.zip is damaged")
    home.until_text("#needed", "is ready")
    assert (home.evaluate(CARDS), home.evaluate(STORED)) == before
    assert text(home, "#doubts") == ""


@pytest.mark.parametrize(("count", "cards", "symbols"), [(5, 7, 7), (14, 21, 21), (33, 15, 35)])
def test_every_photo_is_in_the_deck_on_equally_many_cards(page, count, cards, symbols):
    add(
        page,
        *(photo(number, (90, 60)) for number in range(1, count)),
        photo(0, (90, 60)) | {"name": "my rocket.jpg"},
    )
    expect(page.locator(PHOTOS)).to_have_count(count)
    expect(page.locator(".gallery svg")).to_have_count(cards)
    shown = [set(label.partition(": ")[2].split(", ")) for label, _ in page.evaluate(CARDS)]
    uses = Counter(name for card in shown for name in card)
    assert len(uses) == symbols and len(set(uses.values())) == 1
    assert {"my rocket", *numbered(*range(1, count))} <= uses.keys() and "rocket" not in uses
    assert {len(one & other) for one, other in combinations(shown, 2)} == {1}


def test_a_second_tap_acts_on_no_screen_dialog_or_bar_that_has_just_come_or_gone(new_tab, address, photos):
    new_tab.goto(address)
    start_making(new_tab, photos[:5])
    new_tab.back()
    new_tab.evaluate("() => { deckprint.pace.doubleTap = 1200 }")  # time for a busy computer to aim

    def twice(first, victim, is_there="main"):
        """The second tap falls on the victim, wherever that is on a screen of this size."""
        new_tab.press(first)
        x, y = new_tab.until(
            """([victim, isThere]) => {
              const box = document.querySelector(isThere) && document.querySelector(victim)?.getBoundingClientRect();
              return box && [box.x + box.width / 2, box.y + box.height / 2];
            }""",
            [victim, is_there],
        )
        new_tab.tap(x, y)

    twice("Make your own", "#remove-0")
    twice("Change photo 1", "dialog .primary")
    twice("Save", "#remove-0", "body:not(:has(dialog))")
    twice("Reset everything", "dialog .danger")
    twice("Keep them", "#remove-0", "body:not(:has(dialog))")
    twice("Remove photo 3", ".undo:not([hidden]) .round")
    twice("Back", ".modes .primary", ".home")
    new_tab.press("Make your own")
    until_count(new_tab, PHOTOS, 4)
    twice("Undo", "#remove-0")
    new_tab.reach("Remove photo 3")
    assert names(new_tab) == numbered(*range(5))


@pytest.mark.parametrize("size", [(320, 568), (390, 844), (844, 390)])
def test_no_button_moves_when_the_own_decks_button_comes(home, photos, size):
    boxes = "() => [...document.querySelectorAll('.stack button:not(.own)')].map((one) => one.getBoundingClientRect())"
    home.resize(*size)
    player.hurry(home)
    before = home.evaluate(boxes)
    start_making(home, photos[:3])
    home.back()
    home.until_text(".own", "3 cards")
    assert home.evaluate(boxes) == before
    home.press("Your deck")
    home.until_text("h1", "Your deck")


def test_an_export_with_accented_names_is_marked_so_that_unzip_keeps_them(page, tmp_path):
    given = ["Zoë", "Rene\u0301e", "Łucja", "x" + "𠮷" * 70]
    add(page, *(photo(at, (90, 60)) | {"name": f"{name}.jpg"} for at, name in enumerate(given)))
    expect(page.locator(PHOTOS)).to_have_count(4)
    with page.expect_download() as download:
        page.get_by_role("button", name="Export").click()
    with zipfile.ZipFile(download.value.path()) as archive:
        assert {(one.create_system, one.external_attr >> 16) for one in archive.infolist()} == {(3, 0o100644)}
        listed = re.findall(r'picture: "(.*?)"', archive.read("deck.yaml").decode())
        assert listed == archive.namelist()[1:] and listed[1] == "photos/002-Renée.jpg"


@pytest.mark.parametrize(
    ("kind", "options"), [("JPEG", {}), ("JPEG", {"progressive": True}), ("PNG", {}), ("WEBP", {})]
)
def test_a_picture_that_is_cut_short_is_refused(page, kind, options):
    stream = io.BytesIO()
    # The comment has an end mark, as a thumbnail does.
    Image.open(io.BytesIO(photo(0)["buffer"])).save(stream, kind, comment=b"\xff\xd9", **options)
    whole = stream.getvalue()
    add(page, photo(0) | {"buffer": whole[: len(whole) * 2 // 3]}, photo(1) | {"buffer": whole + b"a video"})
    expect(page.locator(".error")).to_contain_text(["photo 0.jpg is damaged or incomplete"])
    expect(page.locator(PHOTOS)).to_have_attribute("alt", "photo 1")


def test_errors_of_import_and_replace_come_into_view(home, photos, tmp_path):
    home.resize(320, 568)
    player.hurry(home)
    start_making(home, photos)
    for name in ("bad.zip", "bad.jpg"):
        (tmp_path / name).write_text("nonsense")
    for name, presses in (("bad.zip", ["Import a deck"]), ("bad.jpg", ["Change photo 13", "Replace"])):
        with home.page.expect_file_chooser() as chooser:
            for label in presses:
                home.press(label)
        chooser.value.set_files(tmp_path / name)
        home.until_text(".error", name)
        expect(home.page.locator(".error")).to_be_in_viewport(ratio=1)
