import numpy as np
from PIL import Image

from deckprint.apps.commands.reprint import reprint_cards
from tests.support import build, pdf_pixels, tinted_pictures


def test_rule_cards_go_to_the_shop_with_the_deck_and_a_box_does_not(tmp_path):
    made = build(
        tmp_path, "order: 1\nprint: {shop: gamecrafter}\nextras: [rules, box]\nrules: {format: cards}"
    )
    rules = [Image.open(path) for path in made.folder.glob("png/rules-*.png")]
    assert [(image.size, np.asarray(image).std() > 10) for image in rules] == [((1125, 1125), True)] * 6
    assert len(pdf_pixels(made.folder / "rules.pdf", 10)) == 6
    assert "6 more in each deck" in (made.folder / "order.txt").read_text("utf-8")
    assert any("cutting by hand" in warning for warning in made.warnings)


def test_crop_marks_at_the_papers_edge_get_a_warning_if_they_are_the_only_guide(tmp_path):
    text = "order: 1\ncard: {shape: square, size: 3.5in}\nsheet: {paper: Letter, spacing: 0}"
    assert build(tmp_path, text).warnings == ()
    assert "cannot print" in build(tmp_path, text, "sheet.marks=crop").warnings[0]


def test_a_reprint_finds_moved_pictures_by_their_own_folder(tmp_path):
    tinted_pictures(tmp_path / "art", 3)
    folder = build(tmp_path, "symbols: art").folder
    (tmp_path / "moved").mkdir()
    reprint_cards(folder / "deck.json", [1], pictures=(tmp_path / "art").rename(tmp_path / "moved/art"))
    again, original = (pdf_pixels(folder / name, 30)[0] for name in ("reprint/cards.pdf", "cards.pdf"))
    assert np.abs(again - original).mean() < 1
