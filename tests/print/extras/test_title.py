from pathlib import Path

import numpy as np
import pytest
import shapely
from PIL import Image

from deckprint.apps.commands.build import deck_lines
from deckprint.apps.commands.reprint import reprint_cards
from deckprint.build import Pipeline
from deckprint.config.loading import load_config
from deckprint.messages.problems import InputError
from tests.apps.studio.visitor import Visitor
from tests.print.measuring import page_pixels, page_sizes, patches, tinted, within
from tests.support import TINTS, build, tinted_pictures, write_config
from tests.symbols.helpers import config_of
from tests.symbols.lists.helpers import Listener

DECK = "order: 2\nsymbols: {builtin: shapes}\nback: {color: green}\nsheet: {footer: false}\n"
GREEN = (0, 128, 0)


def built(tmp_path, name, *settings):
    (tmp_path / name).mkdir()
    return build(tmp_path / name, DECK, *settings)


def test_the_title_follows_the_last_card_and_moves_none(tmp_path):
    plain, titled = built(tmp_path, "plain"), built(tmp_path, "titled", "extras=title")
    assert (plain.folder / "cards.pdf").read_bytes() == (titled.folder / "cards.pdf").read_bytes()
    plan = titled.outputs.settings.printing.imposition
    slot = plan.slots[7 % len(plan.slots)]
    for page, place in ((2, slot), (3, plan.behind(slot))):
        before, after = (page_pixels(made.folder / "sheets.pdf", page, 2) for made in (plain, titled))
        elsewhere = shapely.box(0, 0, plan.width, plan.height) - plan.polygon(place, 3)
        assert tinted(within(after, plan.polygon(place), 2), GREEN).mean() > 0.06
        assert not tinted(within(before, plan.polygon(place), 2), GREEN).any()
        assert within((before != after).any(-1), elsewhere, 2).mean() < 0.002  # its crop marks
    assert len(page_sizes(titled.folder / "title.pdf")) == 2


def test_a_title_after_a_full_sheet_starts_another(tmp_path):
    made = build(tmp_path, DECK, "extras=title", "cards=6")
    assert len(page_sizes(made.folder / "sheets.pdf")) == 4
    assert len(list(made.folder.glob("svg/sheet-*.svg"))) == 4
    assert any("2 sheets" in line for line in deck_lines(made))


def test_the_studio_shows_the_titles_sheet(tmp_path):
    visitor = Visitor(write_config(tmp_path, f"{DECK}cards: 6\nextras: [title]\nlayout: {{effort: draft}}"))
    try:
        state = visitor.settled()
    finally:
        visitor.app.extensions["worker"].stop()
    assert "2 sheets" in state["summary"]
    assert len(state["sheets"]) == 4


def test_a_cutter_cuts_the_title_too(tmp_path):
    folder = build(tmp_path, DECK, "extras=title", "cards=3", "output.formats=cut").folder
    assert (folder / "cut/sheet.svg").read_text("utf-8").count("<path") == 4


def test_a_reprint_has_no_title(tmp_path):
    folder = build(tmp_path, DECK, "extras=title", "cards=6").folder
    files = reprint_cards(folder / "deck.json", range(1, 7))
    assert not any("title" in path.name for path in files)
    assert len(page_sizes(folder / "reprint/sheets.pdf")) == 2


def test_a_shop_gets_the_title_beside_the_cards(tmp_path):
    folder = build(tmp_path, DECK, "extras=title", "print.shop=gamecrafter").folder
    assert page_sizes(folder / "title.pdf") == [(95.25, 95.25)]
    with Image.open(folder / "png/title.png") as image:
        assert image.size == (1125, 1125)
        assert tinted(np.asarray(image.convert("RGB"), int), GREEN).mean() > 0.05
    assert "1 more in each deck, in title.pdf and png/title.png" in (folder / "order.txt").read_text("utf-8")


@pytest.mark.parametrize("shape", ["circle", "square", "rectangle", "hexagon", "pentagon"])
@pytest.mark.parametrize("text", ["Hi", "For the best grandma in the world\n" + "With all our love. " * 5])
@pytest.mark.sampled(3)
def test_the_title_keeps_inside_the_margin_and_shows_its_picture(tmp_path, shape, text):
    tinted_pictures(tmp_path / "art", 1, 600)
    settings = f"card.shape={shape}", "sheet.marks=[]", "output.formats=[]", "title.picture=art/0.png"
    made = build(tmp_path, DECK, "extras=title", f"title.text={text}", *settings)
    pixels, plan = page_pixels(made.folder / "title.pdf", scale=3), made.outputs.settings.printing.imposition
    assert within(pixels, shapely.box(0, 0, 300, 300) - plan.polygon(plan.slots[0], -2.5), 3).min() == 255
    assert len(patches(tinted(pixels, TINTS[0]), 3, least_area=100)) == 1


def test_the_symbol_that_ranks_largest_is_the_middle_one(tmp_path):
    tinted_pictures(tmp_path / "art", 7)
    text = "symbols: art\npictures: {overrides: {5.png: {rank: largest}}}\nextras: [title]\noutput: {formats: []}"
    pixels = page_pixels(build(tmp_path, text).folder / "title.pdf", scale=3)
    assert np.argmax([tinted(pixels, tint).sum() for tint in TINTS[:7]]) == 5


def test_a_white_back_leaves_the_titles_colour_to_the_border(tmp_path):
    made = build(
        tmp_path, DECK, "extras=title", "output.formats=[]", "back.color=white", "card.border=2mm green"
    )
    pixels, plan = page_pixels(made.folder / "title.pdf", scale=3), made.outputs.settings.printing.imposition
    assert tinted(within(pixels, plan.polygon(plan.slots[0], -5), 3), GREEN).mean() > 0.05


def test_the_title_alone_is_its_text(tmp_path):
    config = load_config(write_config(tmp_path, "extras: [title]\ntitle: Our game"), ["title.picture=🎂"])
    assert (config.title.text, config.title.picture.guess) == ("Our game", "🎂")


def test_cards_too_small_for_a_title_are_refused(tmp_path):
    with pytest.raises(InputError, match="too little for a title"):
        build(tmp_path, DECK, "extras=title", "card.size=18")


def test_a_box_without_the_titles_picture_says_how_to_get_it():
    text = "order: 2\nextras: [title, box]\ntitle: {picture: 🎂}\n"
    for more, is_noted in (("", True), ("box: {picture: 🎂}", False)):
        config, heard = config_of(text + more), Listener()
        Pipeline(config, Path("out"), heard)
        assert ("title-picture-not-shared" in heard.noted) == is_noted
