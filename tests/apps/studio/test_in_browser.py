import io
import re
import zipfile

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect
from pypdf import PdfReader

from deckprint import check_deck
from deckprint.apps.commands.reprint import reprint_cards
from deckprint.config.loading import load_config
from tests.apps.studio.pointing import DRAFT, SMALL, button, download, drag, expect_cards, give, open_group
from tests.browser import hand_over, photo
from tests.support import pdf_pixels, run, write_config
from tests.symbols.photos.helpers import group_photo


def test_from_an_empty_folder_to_the_pdf_that_build_makes(studio, tmp_path):
    page = studio(as_command=True)
    expect(page.get_by_text("What do you have?")).to_be_visible()
    assert list(tmp_path.iterdir()) == []
    broken = {"name": "notes.jpg", "mimeType": "image/jpeg", "buffer": photo(99)["buffer"][:2000]}
    page.locator("input[type=file]").set_input_files(
        [*map(photo, range(5)), broken, *map(photo, range(5, 11))]
    )
    hand_over(page, "drop", photo(11))
    hand_over(page, "paste", photo(12))
    expect(page.locator("#meter")).to_have_text("13 pictures: a deck of 13 cards")
    expect(page.locator("#problems")).to_contain_text("notes.jpg: the picture is cut short")
    page.locator("aside").get_by_label("Shape").select_option("hexagon")
    expect(page.locator("#saved")).to_have_text("Saved")
    expect(page.locator("#cards figure")).to_have_count(13)
    pdf = download(page, "Download PDF").path().read_bytes()
    everything = zipfile.ZipFile(download(page, "Everything").path())
    studio.process.kill()
    expect(page.locator("#saved")).to_have_text("Not connected")

    assert load_config(tmp_path / "deck.yaml").card.shape == "hexagon"
    assert run("build", "deck.yaml", cwd=tmp_path).returncode == 0
    assert pdf == (tmp_path / "output/deck/sheets.pdf").read_bytes()
    assert {"cards.pdf", "deck.json", "svg/card-013.svg"} <= set(everything.namelist())
    for name in everything.namelist():
        assert everything.read(name) == (tmp_path / "output/deck" / name).read_bytes(), name


def assert_build_repeats_the_pdf(page, folder):
    saved = download(page, "Download PDF")
    assert saved.suggested_filename == f"{folder.name}-sheets.pdf"
    assert run("build", "deck.yaml", cwd=folder).returncode == 0
    assert saved.path().read_bytes() == (folder / "output/deck/sheets.pdf").read_bytes()


def test_from_a_group_photo_to_the_pdf(real, studio, tmp_path):
    places, stream = [(200 + 330 * (at % 4), 220 + 380 * (at // 4)) for at in range(7)], io.BytesIO()
    group_photo((1400, 820), places, 300).save(stream, "JPEG", quality=90)
    page = studio()
    give(
        page, "One group photo", {"name": "class.jpg", "mimeType": "image/jpeg", "buffer": stream.getvalue()}
    )
    expect(page.locator("#meter")).to_contain_text("7 pictures: a deck of 7 cards")
    expect_cards(page, 7)
    assert_build_repeats_the_pdf(page, tmp_path)
    page.get_by_role("radio", name="13 cards").click()
    expect_cards(page, 13)
    page.get_by_label("Fill up with").select_option("food")
    expect(button(page, "Edit pizza")).to_be_visible()


def test_from_a_pasted_word_list_to_the_pdf(studio, tmp_path):
    page, words = studio(), ["dog", "cheese", "moon", "trousers", "house", "table", "tree"]
    button(page, "A list or a spreadsheet", exact=False).click()
    page.keyboard.insert_text("\n".join(words))
    button(page, "Add words").dblclick()
    expect(page.locator("#table tbody tr")).to_have_count(7)
    expect(page.locator("#table .picture.missing")).to_have_count(1)
    button(page, "Choose a picture for table").click()
    page.get_by_label("Search for a picture").fill("ping pong")
    page.locator(".found").get_by_role("button", name="table tennis").click()
    expect(button(page, "Change the picture for table")).to_be_focused()
    page.get_by_label("Row 7, column 1").fill("banana")
    page.keyboard.press("Enter")
    page.get_by_label("Two piles").check()
    expect(button(page, "Change the picture for banana")).to_be_visible()
    assert_build_repeats_the_pdf(page, tmp_path)
    config = load_config(tmp_path / "deck.yaml")
    assert (len(config.symbols), config.design.faces, list(config.text.pictures)) == (7, "split", ["table"])


def test_typing_replaces_a_cell_though_the_table_was_redrawn(studio, tmp_path):
    page = studio(f"symbols: [{{faces: [Hund, dog]}}, b, c]\n{DRAFT}")
    button(page, "Words").click()
    page.get_by_label("Row 1, column 1").fill("Kuh")
    page.keyboard.press("Tab")
    expect(page.locator("#table").get_by_label("Take out Kuh")).to_be_visible()
    page.keyboard.type("cow\nx\ny\n")
    expect(page.locator("#table").get_by_label("Take out Kuh")).to_be_visible()
    expect(page.locator("#yaml")).to_have_value(re.compile(r"Kuh, cow.*b, x.*c, y"))


def test_a_download_waits_for_the_uploads(studio, tmp_path):
    page, held = studio(DRAFT), []
    page.route("**/api/pictures*", lambda route: held.append(route), times=1)
    give(page, "Choose pictures", [*map(photo, range(7))])
    expect(page.locator("#busy")).to_contain_text("Adding pictures")
    with page.expect_download() as started:
        button(page, "Everything (.zip)").click()
        held[0].continue_()
    names = zipfile.ZipFile(started.value.path()).namelist()
    expect(page.locator("#next")).to_contain_text("Unzip the download, and print sheets.pdf at 100%")
    assert [name for name in names if name.startswith("svg/card-")][-1] == "svg/card-007.svg"


def test_a_text_file_among_dropped_photos_is_added_only_if_asked_for(studio, tmp_path):
    page = studio(DRAFT)
    notes = {"name": "notes.txt", "mimeType": "text/plain", "buffer": b"call the dentist\nbuy milk"}
    give(page, "Choose pictures", [photo(0), notes, photo(1), photo(2)])
    expect(page.get_by_text("Only the pictures were added, not notes.txt.")).to_be_visible()
    assert "dentist" not in (tmp_path / "deck.yaml").read_text() and len([*tmp_path.glob("pictures/*")]) == 3
    button(page, "Add the words too").click()
    expect(page.locator("#meter")).to_contain_text("5 symbols")


def test_a_downloaded_deck_can_be_reprinted_after_it_has_changed(studio, tmp_path):
    page = studio(SMALL)
    with page.expect_download() as started:
        button(page, "Download PDF").click()
    code = PdfReader(started.value.path()).metadata["/Keywords"]
    (tmp_path / "deck.yaml").write_text("symbols: [a, b, c]")
    again = reprint_cards(code, range(1, 8))[0]
    assert np.array_equal(*(pdf_pixels(path, 40)[0] for path in (started.value.path(), again)))


def test_fast_typing_loses_nothing(studio):
    page = studio(SMALL)
    page.locator("#words").press_sequentially("1,2,3,4,5\nsix\nseven\neig")
    expect(page.locator("#tiles .name")).to_have_text([*"12345", "six", "seven"])
    expect(page.locator("#words")).to_have_value("eig")
    expect(page.locator("#meter")).to_contain_text("7 symbols")


def test_undo_and_redo_by_keyboard_and_button(studio, tmp_path):
    page = studio(SMALL)
    page.locator("aside").get_by_label("Shape").select_option("square")
    expect(button(page, "Undo")).to_be_enabled()
    page.keyboard.press("Control+z")
    expect(page.locator("aside").get_by_label("Shape")).to_have_value("circle")
    assert (tmp_path / "deck.yaml").read_text() == SMALL
    button(page, "Redo").click()
    expect(page.locator("aside").get_by_label("Shape")).to_have_value("square")


def test_a_photo_is_cropped_by_dragging_and_mended_with_the_brush(studio, tmp_path):
    page = studio(f"symbols: [a, b, c, d, e, f]\n{DRAFT}")
    give(page, "Choose pictures", photo(1))
    expect_cards(page, 7)
    button(page, "Edit photo 1").click()
    canvas, symbol = page.locator(".photo canvas"), page.locator("dialog .cutout")

    def after(act):
        before = symbol.inner_html()
        act()
        page.wait_for_function(
            "([one, html]) => one.innerHTML !== html", arg=[symbol.element_handle(), before]
        )
        return load_config(tmp_path / "deck.yaml").pictures.overrides["photo 1.jpg"]

    expect(canvas).to_be_visible()
    own = after(lambda: drag(page, canvas, (0.1, 0.2), (0.6, 0.7)))
    assert (*own.focus, own.zoom) == pytest.approx((0.35, 0.45, 2), abs=0.02)
    button(page, "Erase").click()
    own = after(lambda: drag(page, canvas, (0.05, 0.25), (0.35, 0.25)))
    strokes = Image.open(tmp_path / own.mask).convert("RGBA")
    assert strokes.getpixel((200, strokes.height // 4)) == (255, 0, 0, 255)
    assert strokes.getpixel((800, strokes.height // 2))[3] == 0
    page.keyboard.press("Escape")
    expect(button(page, "Edit photo 1")).to_be_focused()


def test_dragging_locking_and_replacing_print_only_what_changed(studio, tmp_path):
    page = studio("order: 2\nlayout: {effort: draft, fill: 0.4}\n")
    expect_cards(page, 7)
    button(page, "Lock deck").click()
    expect(button(page, "Unlock deck")).to_be_visible()
    button(page, "Edit card 2").click()
    drag(page, page.locator("dialog [data-tool=turn]"), (0.5, 0.5), (1.5, 0.5))
    expect(button(page, "Put all back")).to_be_visible()
    ((move,),) = (moves.values() for moves in load_config(tmp_path / "deck.yaml").layout.moves.values())
    assert move.turn > 0
    give(page, "Replace it on every card", photo(1))
    button(page, "Done").click()
    changed = download(page, "Download 3 changed cards").path().read_bytes()
    assert run("build", "deck.yaml", cwd=tmp_path).returncode == 0
    assert changed == (tmp_path / "output/deck/changed.pdf").read_bytes()


def test_on_a_laptop_what_matters_stays_in_view_and_in_reach(studio, tmp_path):
    page = studio(f"symbols: [a, b, c, d, e, f, g, h, i]\norder: 2\n{DRAFT}")
    expect_cards(page, 7)
    expect(page.get_by_text("leaves out “h” and “i”")).to_be_in_viewport()
    button(page, "Edit a").press("ArrowDown")
    expect(button(page, "Edit d")).to_be_focused()
    page.locator("#choose").focus()
    presses = next(
        count for count in range(1, 200)
        if page.keyboard.press("Tab") or page.evaluate("Boolean(document.activeElement.closest('aside'))")
    )  # fmt: skip
    assert presses < 25

    good = (tmp_path / "deck.yaml").read_text()
    write_config(tmp_path, good + "seed: x\ncard: {shape: blob, size: big, background: nope}\n")
    expect(button(page, "Show 2 more")).to_be_visible()
    expect(button(page, "Edit a")).to_be_in_viewport(ratio=1)
    write_config(tmp_path, good)
    expect(page.locator("#problems .error")).to_have_count(0)


def test_controls_and_text_follow_each_other(studio, tmp_path):
    page, config = studio(SMALL), tmp_path / "deck.yaml"
    open_group(page, "Printing")
    page.get_by_role("combobox", name="Paper").select_option("Letter")
    expect(page.locator("#yaml")).to_have_value(SMALL + "sheet:\n  paper: Letter\n")

    button(page, "YAML").click()
    page.locator("#yaml").fill(SMALL + "card:\n  sise: 70mm\n")
    expect(page.locator("#line-notes")).to_contain_text("Line 5: Unknown key `sise`; did you mean `size`?")
    expect(page.locator("#gutter .error")).to_have_text("5")
    expect(page.get_by_role("button", name="Download PDF")).to_be_disabled()
    page.locator("#yaml").fill(SMALL + "card:\n  size: 7cm\n")
    expect(page.get_by_label("Card size")).to_have_value("70mm")
    page.locator("#yaml").fill("order: 2\nlayout: {effort: draft, moves: {9: {fox: {turn: 5}}}}\n")
    button(page.locator("header"), "Forget the moves on card 9").click()
    expect(button(page, "Download PDF")).to_be_enabled()
    expect(page.locator("#way-out")).to_be_hidden()

    config.write_text(SMALL + "card: {shape: square}\n")
    expect(page.locator("aside").get_by_label("Shape")).to_have_value("square")
    expect(page.locator("#yaml")).to_have_value(config.read_text())


def test_typing_never_overwrites_another_editor(studio, tmp_path):
    page, theirs = studio(SMALL), SMALL + "seed: 5\n"

    def edit_first(route):
        write_config(tmp_path, theirs)
        route.continue_()

    button(page, "YAML").click()
    page.route("**/api/text", edit_first, times=1)
    page.locator("#yaml").fill(SMALL + "seed: 9\n")
    expect(page.locator("#conflict")).to_be_visible()
    assert (tmp_path / "deck.yaml").read_text() == theirs
    expect(page.locator("#clashes pre")).to_have_text(["seed: 9", "seed: 5"])
    button(page, "Use theirs").click()
    expect(page.locator("#yaml")).to_have_value(theirs + "# seed: 9\n")


def test_finding_symbols_and_reshuffling_by_keyboard(studio, tmp_path):
    page = studio(SMALL)
    expect_cards(page, 7)
    page.locator("#cards [data-symbol]").first.press("Enter")
    expect(page.locator("#finding")).to_contain_text("is on 3 cards")
    expect(page.locator("#cards figure:not(.faded)")).to_have_count(3)
    for number in (2, 5):
        page.get_by_role("button", name=f"Card {number}", exact=True).press("Enter")
    expect(page.locator("#finding")).to_contain_text("Cards 2 and 5 share")
    lit = page.locator("figure:not(.faded) [data-symbol]:not(.other)")
    assert len({symbol.get_attribute("aria-label") for symbol in lit.all()}) == 1 < lit.count()

    def poses():
        return page.locator("#cards figure").evaluate_all(
            "figures => figures.map(figure => figure.querySelector('image').getAttribute('transform'))"
        )

    before = poses()
    page.get_by_role("button", name="Reshuffle card 3").press("Enter")
    expect(page.locator("#cards figure").nth(2).locator("image").first).not_to_have_attribute(
        "transform", before[2]
    )
    assert [old == new for old, new in zip(before, poses(), strict=True)] == [True] * 2 + [False] + [True] * 4
    assert load_config(tmp_path / "deck.yaml").layout.reshuffle == {3: 1}


def test_symbols_can_be_renamed_cropped_and_taken_out(studio, tmp_path):
    page, markup = studio("layout: {effort: draft}\norder: 2\n"), "<img src=x onerror=alert(1)>"
    page.locator("#words").fill(f"no, 007, {markup}, 🐙🦊, cat")
    page.locator("#words").press("Enter")
    expect(page.locator("#tiles .name")).to_have_count(6)
    expect(page.locator("#toast")).to_contain_text("take the place of the built-in pictures")
    give(page, "Choose pictures", [photo(1), photo(2, (60, 40))])
    expect(page.locator("#tiles .name")).to_have_text(
        ["no", "007", markup, "🐙", "🦊", "cat", "photo 1", "photo 2"]
    )
    assert page.locator("img[src=x]").count() == 0

    page.get_by_role("button", name="Edit photo 1").click()
    dialog = page.locator("dialog")
    dialog.get_by_label("Name").fill("Granny")
    dialog.get_by_label("Name").press("Tab")
    page.evaluate(  # as the button beside a doubtful cut-out does
        """import("./api.js").then(({setSetting}) =>
          setSetting(["pictures", "overrides", "photo 1.jpg", "doubtful"], "cut"))"""
    )
    expect(dialog.get_by_label("Show")).to_have_value("Cut out anyway")
    dialog.get_by_label("Show").select_option("Circle")
    dialog.get_by_role("button", name="Take out").click()
    expect(page.locator("#problems")).to_contain_text("dpi")  # the small photo has moved into the deck
    page.locator("#toast").get_by_role("button", name="Undo").click()
    expect(page.get_by_role("button", name="Edit Granny")).to_be_visible()
    own = load_config(tmp_path / "deck.yaml").pictures.overrides["photo 1.jpg"]
    assert (own.name, own.crop, own.skip, own.doubtful) == ("Granny", "circle", None, None)

    before = (tmp_path / "deck.yaml").read_text()
    expect(page.locator("#busy")).to_be_hidden()
    page.get_by_role("button", name="Edit 007").click()
    dialog.get_by_role("button", name="Take out").click()
    expect(page.locator("#tiles .name")).to_have_count(7)
    page.locator("#toast").get_by_role("button", name="Undo").click()
    expect(page.locator("#tiles .name")).to_have_count(8)
    assert (tmp_path / "deck.yaml").read_text() == before


def test_what_was_taken_from_a_list_is_changed_by_pointing(studio, tmp_path):
    rows = "Week 3\nGerman,English,Notes\nHut,hat,\nRock,skirt,new\nMütze,hat,\nHemd,shirt,\nHose,trousers,"
    (tmp_path / "list.csv").write_text(rows, "utf-8")
    page = studio(f"symbols: [list.csv, owl]\n{DRAFT}")
    button(page, "Words").click()
    button(page, "See what was taken").click()
    dialog = page.get_by_role("dialog")
    expect(dialog).to_contain_text("“hat” is also in row 3")
    for word in ("Hut", "Mütze"):
        dialog.get_by_role("cell", name=word, exact=True).click()
    dialog.get_by_text("English").first.click()
    button(page, "Use 4 rows").click()
    expect(page.locator("#toast")).to_contain_text("4 rows")
    assert "[Rock, Mütze, Hemd, Hose, owl]" in (tmp_path / "deck.yaml").read_text("utf-8")

    hand_over(page, "drop", {"name": "more.txt", "buffer": b"Birds:\nhen\nowl\nswan\nduck"})
    expect(page.locator("#toast")).to_contain_text("Added 3 rows")
    expect(page.locator("#table")).to_contain_text("Words were added from more.txt")
    button(page, "See what was taken").click()
    dialog.get_by_role("cell", name="swan").click()
    button(page, "Use 2 rows").click()
    expect(page.locator("#toast")).to_contain_text("2 rows of this list")
    assert "Hose, owl, hen, duck]" in (tmp_path / "deck.yaml").read_text("utf-8")


def test_a_person_picks_among_the_decks_and_changes_one_filler(studio, tmp_path):
    written = f"symbols: [{', '.join('ABCDEFGHIJKLMNOPQRSTUVWXYZ')}]\n{DRAFT}"
    page = studio(written)
    sizes = page.locator("#sizes button")
    expect(sizes).to_contain_text(["no fillers", "4 fillers", "5 fillers"])
    expect(sizes.last).to_be_checked()
    for at, cards in enumerate((13, 25, 31)):
        sizes.nth(at).click()
        expect_cards(page, cards)
    assert (tmp_path / "deck.yaml").read_text().strip() == written.strip()

    button(page, "Edit crown").click()
    page.get_by_label("Search for a picture").fill("anchor")
    page.locator(".found").get_by_alt_text("anchor").click()
    expect(button(page, "Edit anchor")).to_be_visible()
    symbols = check_deck(load_config(tmp_path / "deck.yaml")).deck.symbols
    assert {one.name for one in symbols if one.is_filler} == {"rocket", "anchor", "rainbow", "robot", "kite"}
