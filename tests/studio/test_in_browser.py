import zipfile

import pytest
from playwright.sync_api import expect

from deckprint import load_config
from tests.browser import hand_over, photo, serving, watched_page
from tests.support import run, write_config

SMALL = "# My deck\norder: 2  # seven cards\nlayout: {effort: draft}\n"


@pytest.fixture
def studio(browser, tmp_path):
    with serving("studio", cwd=tmp_path) as (address, process), watched_page(browser) as page:

        def visit(text=None):
            if text:
                write_config(tmp_path, text)
            page.goto(address)
            expect(page.locator("#summary")).to_contain_text("7 cards, 3" if text else "57 cards")
            return page

        visit.process = process
        yield visit


def downloaded(page, label):
    with page.expect_download() as download:
        page.get_by_role("button", name=label).click()
    return download.value.path()


def test_from_an_empty_folder_to_the_pdf_that_build_makes(studio, tmp_path):
    page = studio()
    assert list(tmp_path.iterdir()) == []
    broken = {"name": "notes.jpg", "mimeType": "image/jpeg", "buffer": photo(99)["buffer"][:2000]}
    page.locator("input[type=file]").set_input_files(
        [*map(photo, range(5)), broken, *map(photo, range(5, 11))]
    )
    hand_over(page, "drop", photo(11))
    hand_over(page, "paste", photo(12))
    expect(page.locator("#meter")).to_have_text("13 pictures: a deck of 13 cards now; 8 more for 21")
    expect(page.locator("#refused")).to_contain_text("notes.jpg: the picture is cut short")
    page.get_by_label("Shape").select_option("hexagon")
    expect(page.locator("#saved")).to_have_text("Saved")
    expect(page.locator("#cards figure")).to_have_count(13)
    pdf = downloaded(page, "Download PDF").read_bytes()
    everything = zipfile.ZipFile(downloaded(page, "Everything"))
    studio.process.kill()
    expect(page.locator("#saved")).to_have_text("Not connected")

    assert load_config(tmp_path / "deck.yaml").card.shape == "hexagon"
    assert run("build", "deck.yaml", cwd=tmp_path).returncode == 0
    assert pdf == (tmp_path / "output/deck/sheets.pdf").read_bytes()
    assert {"cards.pdf", "deck.json", "svg/card-013.svg"} <= set(everything.namelist())
    for name in everything.namelist():
        assert everything.read(name) == (tmp_path / "output/deck" / name).read_bytes(), name


def test_controls_and_text_follow_each_other(studio, tmp_path):
    page, config = studio(SMALL), tmp_path / "deck.yaml"
    page.get_by_label("Paper").select_option("Letter")
    expect(page.locator("#yaml")).to_have_value(SMALL + "sheet:\n  paper: Letter\n")

    page.locator("#yaml").fill(SMALL + "card:\n  sise: 70mm\n")
    expect(page.locator("#line-notes")).to_contain_text("Line 5: Unknown key `sise`; did you mean `size`?")
    expect(page.locator("#gutter .error")).to_have_text("5")
    expect(page.get_by_role("button", name="Download PDF")).to_be_disabled()
    page.locator("#yaml").fill(SMALL + "card:\n  size: 7cm\n")
    expect(page.get_by_label("Card size")).to_have_value("70mm")

    config.write_text(SMALL + "card: {shape: square}\n")
    expect(page.get_by_label("Shape")).to_have_value("square")
    expect(page.locator("#yaml")).to_have_value(config.read_text())


def test_typing_never_overwrites_another_editor(studio, tmp_path):
    page, theirs = studio(SMALL), SMALL + "seed: 5\n"

    def edit_first(route):
        write_config(tmp_path, theirs)
        route.continue_()

    page.route("**/api/text", edit_first, times=1)
    page.locator("#yaml").fill(SMALL + "seed: 9\n")
    expect(page.locator("#conflict")).to_be_visible()
    assert (tmp_path / "deck.yaml").read_text() == theirs
    page.get_by_role("button", name="Show theirs").click()
    expect(page.locator("#yaml")).to_have_value(theirs)


def test_finding_symbols_and_reshuffling_by_keyboard(studio, tmp_path):
    page = studio(SMALL)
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
    page.locator("input[type=file]").set_input_files([photo(1), photo(2, (60, 40))])
    expect(page.locator("#tiles .name")).to_have_text(
        ["no", "007", markup, "🐙", "🦊", "cat", "photo 1", "photo 2"]
    )
    assert page.locator("img[src=x]").count() == 0

    page.get_by_role("button", name="Edit photo 1").click()
    dialog = page.locator("dialog")
    dialog.get_by_label("Name").fill("Granny")
    dialog.get_by_label("Name").press("Tab")
    dialog.get_by_label("Crop").select_option("circle")
    dialog.get_by_role("button", name="Take out").click()
    expect(page.locator("#tiles .warning")).to_contain_text("dpi")  # the small photo has moved into the deck
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_role("button", name="Edit Granny")).to_be_visible()
    own = load_config(tmp_path / "deck.yaml").pictures.overrides["photo 1.jpg"]
    assert (own.name, own.crop, own.skip) == ("Granny", "circle", None)

    before = (tmp_path / "deck.yaml").read_text()
    expect(page.locator("#busy")).to_be_hidden()
    page.get_by_role("button", name="Edit 007").click()
    dialog.get_by_role("button", name="Take out").click()
    expect(page.locator("#tiles .name")).to_have_count(7)
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#tiles .name")).to_have_count(8)
    assert (tmp_path / "deck.yaml").read_text() == before
