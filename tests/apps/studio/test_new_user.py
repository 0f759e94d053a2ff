"""What someone sees who has read nothing: the first screen, and where each step leads."""

from playwright.sync_api import expect

from deckprint.config.loading import load_config
from tests.apps.studio.pointing import (
    DRAFT,
    PHONE,
    SMALL,
    button,
    download,
    drag,
    expect_cards,
    give,
    open_group,
)
from tests.browser import photo
from tests.support import cmyk_profile


def test_the_first_screen_is_one_question_and_the_focus_goes_on_from_it(studio):
    page = studio()
    page.set_viewport_size(PHONE)
    expect(button(page, "routine").locator("img").first).to_be_in_viewport()
    expect(page.locator("aside, #shelf, #downloads").filter(visible=True)).to_have_count(0)
    give(page, "people, pets or things", photo(1))
    expect(button(page, "Cards")).to_be_focused()
    expect(page.locator("#problems")).to_contain_text("and you have 1; add 2 more.")
    expect(page.locator("#toast")).to_be_empty()
    button(page, "Edit photo 1").click()
    expect(button(page, "Done")).to_be_in_viewport(ratio=1)
    button(page, "Take out").click()
    expect(page.locator("#meter")).to_have_text("No symbols yet")
    expect(page.locator("#toast .notice")).to_be_in_viewport(ratio=1)


def test_a_photo_is_mended_and_restored_without_leaving_its_dialog(studio, tmp_path):
    page = studio(f"symbols: [a, b]\n{DRAFT}")
    give(page, "Choose pictures", photo(1))
    expect(button(page, "Cut it out")).to_be_visible()
    button(page, "Edit photo 1").click()
    canvas, dialog = page.locator(".photo canvas"), page.get_by_role("dialog")
    undo, again = button(dialog, "Undo"), button(dialog, "Start again")
    expect(undo).to_be_disabled()
    place, before = canvas.bounding_box(), (tmp_path / "deck.yaml").read_text()
    for tool, hint in ("Erase", "Paint over"), ("Crop", "Drag a box"):
        button(dialog, tool).click()
        expect(dialog).to_contain_text(hint)
        drag(page, canvas, (0.1, 0.2), (0.6, 0.7))
        expect(again).to_be_enabled()
        assert canvas.bounding_box() == place
        (undo if tool == "Erase" else again).click()
        expect(again).to_be_disabled()
        expect(canvas).to_be_focused()
        assert tool == "Crop" or (tmp_path / "deck.yaml").read_text() == before
    assert not load_config(tmp_path / "deck.yaml").pictures.overrides


def test_the_back_comes_into_view_and_its_pattern_makes_way_for_a_photo(studio):
    page = studio(f"{SMALL}back: true\n")
    expect(page.locator("summary", has_text="English")).to_have_text("DeckEnglish")
    open_group(page, "Back")
    expect(page.locator("#back > svg")).to_be_visible()
    expect(page.get_by_label("Words on it")).to_have_value("Find the match")
    give(page, "Photo: choose", photo(1))
    expect(page.get_by_label("Pattern")).not_to_be_checked()
    button(page, "Remove: Photo").click()
    expect(page.get_by_label("Pattern")).to_be_checked()
    open_group(page, "Extras")
    expect(page.locator("#cards")).to_be_visible()


def test_two_piles_say_what_they_leave_out_and_lead_to_the_remedy(studio):
    page = studio()
    button(page, "A list or a spreadsheet", exact=False).click()
    page.keyboard.insert_text("der Hund\tdog\ndie Katze\tcat\ndie Freiheit\tfreedom")
    page.keyboard.press("Enter")
    expect(page.locator("#table")).to_contain_text("added from what you pasted")
    page.get_by_label("Two piles").check()
    expect(button(page, "Edit der Hund").locator("svg")).to_have_count(1)
    expect(page.locator("#problems")).to_contain_text("“freedom” will not print")
    button(page, "Edit die Freiheit").click()
    button(page, "Choose a picture…").click()
    expect(page.get_by_label("Search for a picture")).to_have_value("die Freiheit")
    for name in "Cancel", "Done", "Print those instead of pictures":
        button(page, name).click()
    expect(page.get_by_label("Pictures", exact=False).and_(page.locator("#table select"))).to_have_value(
        "false"
    )


def test_on_a_phone_the_steps_after_a_download_come_into_view(studio):
    page = studio(DRAFT)
    page.set_viewport_size(PHONE)
    expect_cards(page, 57)
    button(page, "Edit bat").click()
    give(page, "Replace…", photo(1))
    expect(button(page.locator("#toast"), "Undo")).to_be_in_viewport()
    for name, step in ("changed cards", "Approve"), ("Download PDF", "Cut the cards out"):
        download(page, name)
        expect(page.locator("#next li", has_text=step)).to_be_in_viewport()


def test_a_shop_with_fixed_sizes_gets_a_count_and_the_names_of_its_files(studio):
    page = studio(f"{SMALL}back: true\n")
    page.get_by_label("Print it").select_option("shop meinspiel")
    give(page, "Add the profile", cmyk_profile())
    download(page, "Download shop files")
    expect(page.locator("#next")).to_contain_text("Order 33 cards, all")
    expect(page.locator("#next")).to_contain_text("upload cards.pdf with back.pdf.")


def test_undoing_a_replacement_leaves_a_deck_that_can_be_downloaded(studio):
    page = studio(SMALL)
    expect_cards(page, 7)
    page.locator("#tiles li:not(.spare) button").first.click()
    give(page, "Replace…", photo(1))
    expect(button(page, "Approve")).to_be_visible()
    button(page.locator("#toast"), "Undo").click()
    expect(button(page, "Edit photo 1")).to_be_hidden()
    expect(button(page, "Approve")).to_be_hidden()
    download(page, "Download PDF")
