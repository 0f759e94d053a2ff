"""MeinSpiel's two PDFs, which must both have as many pages as a deck on offer has cards."""

import re

import numpy as np
import pytest
from pypdf import PdfReader

from deckprint.apps.commands.reprint import reprint_cards
from deckprint.build import check_deck
from deckprint.config.loading import load_config
from deckprint.messages.problems import InputError
from tests.print.measuring import page_sizes
from tests.support import build, cmyk_profile, pdf_pixels, write_config

TINY = "order: 1\nsymbols: {builtin: shapes}\ncard: {background: yellow}\n"
EXTRAS = 'extras: [title, rules]\nrules: {format: cards, text: "Be quick"}\nback: blue\n'


@pytest.fixture
def shop():
    return ["print.shop=meinspiel", f"print.profile={cmyk_profile()}"]


def is_printed(path):
    return [bool(page[1:-1, 1:-1].std((0, 1)).max() > 1) for page in pdf_pixels(path, 20)]


def order(folder):
    return dict(re.findall(r"(?m)^(.+?): +(.*)", (folder / "order.txt").read_text("utf-8")))


def test_the_title_and_rules_count_and_blank_cards_fill_the_deck(tmp_path, shop):
    made = build(tmp_path, TINY + EXTRAS, *shop)
    fronts, backs = made.folder / "cards.pdf", made.folder / "back.pdf"
    assert page_sizes(fronts) == page_sizes(backs) == [(65, 97)] * 33
    assert is_printed(fronts) == [True] * 5 + [False] * 28
    for page, name in zip(pdf_pixels(fronts, 20)[3:5], ("title.pdf", "rules.pdf"), strict=True):
        assert np.abs(page - pdf_pixels(made.folder / name, 20)[0]).mean() < 1
    assert all(page[5, 5, 2] > page[5, 5, 0] + 50 for page in pdf_pixels(backs, 10))
    assert PdfReader(fronts).metadata["/GTS_PDFXVersion"] == "PDF/X-4"
    facts = order(made.folder)
    assert facts["Deck size"] == "33 cards in cards.pdf with back.pdf"
    counts = [int(facts[label].split()[0]) for label in ("Cards", "Title card", "Rule cards", "Blank cards")]
    assert counts == [3, 1, 1, 28]
    assert not re.search(r"title\.pdf|rules\.pdf", str(facts)) and "at most 300%" in facts["Colour space"]
    assert ["28 blank cards" in warning for warning in made.warnings] == [True]


def test_a_deck_on_offer_needs_no_warning(tmp_path, shop):
    made = build(tmp_path, TINY + EXTRAS, *shop, "print.deck_sizes=5")
    assert is_printed(made.folder / "cards.pdf") == [True] * 5
    assert made.warnings == () and "Blank cards" not in order(made.folder)


def test_more_cards_than_the_largest_deck_make_several(tmp_path, shop):
    folder = build(tmp_path, TINY + EXTRAS, *shop, "sets=2", "print.deck_sizes=[4, 7]").folder
    assert is_printed(folder / "cards.pdf") + is_printed(folder / "cards-2.pdf") == [True] * 10 + [False]
    assert [len(page_sizes(folder / name)) for name in ("back.pdf", "back-2.pdf")] == [7, 4]
    assert order(folder)["Deck size"].endswith("4 cards in cards-2.pdf with back-2.pdf")


def test_without_a_back_the_back_pages_are_white(tmp_path, shop):
    made = build(tmp_path, TINY, *shop)
    assert [page.min() for page in pdf_pixels(made.folder / "back.pdf", 10)] == [255] * 33
    assert order(made.folder)["Sides"] == "two; the backs are white"
    assert any("expects a back" in warning for warning in made.warnings)


def test_a_reprint_is_filled_up_too(tmp_path, shop):
    folder = build(tmp_path, TINY + EXTRAS, *shop, "print.deck_sizes=[2, 5]").folder
    reprint_cards(folder / "deck.json", [2])
    assert is_printed(folder / "reprint/cards.pdf") == [True, False]
    assert len(page_sizes(folder / "reprint/back.pdf")) == 2


def test_a_few_cards_too_many_get_the_count_that_fits(tmp_path, shop):
    text = "order: 2\nback: true\nextras: [title]\nlayout: {effort: draft}"
    (warning,) = check_deck(
        load_config(write_config(tmp_path, text), [*shop, "print.deck_sizes=6,33"])
    ).warnings
    assert "25 blank cards" in warning and "`cards: 5`" in warning


@pytest.mark.parametrize("sizes", ["33", "[0]", "[]", "many"])
def test_deck_sizes_are_counts_for_a_shop_that_has_them(tmp_path, sizes):
    with pytest.raises(InputError, match=r"print\.deck_sizes"):
        load_config(write_config(tmp_path, TINY), [f"print.deck_sizes={sizes}"])
