"""What `check` passes, `build` builds; and whatever is printed is credited."""

import json
import re
from importlib import import_module

import pytest
from pypdf import PdfReader

from deckprint.build import check_deck
from deckprint.config.loading import load_config
from deckprint.config.presets import EXTRAS, FORMATS
from deckprint.messages.problems import InputError
from deckprint.print.extras.box import TuckBox
from tests.support import build, pdf_pixels, run, write_config


def test_every_row_has_a_maker():
    for name, row in (FORMATS | EXTRAS).items():
        assert callable(getattr(import_module(f"deckprint.{row.maker}"), f"prepare_{name}"))


@pytest.mark.parametrize("layout", ["leaflet", "cards"])
@pytest.mark.parametrize(
    "text", [" ", "# ", "word " * 3000, "\U0010fffd"], ids=["blank", "heading", "long", "glyph"]
)
def test_check_refuses_rules_that_cannot_be_printed(tmp_path, layout, text):
    (tmp_path / "rules.txt").write_text(text, "utf-8")
    config = write_config(
        tmp_path, f"order: 1\nextras: [rules]\nrules: {{format: {layout}, file: rules.txt}}"
    )
    with pytest.raises(InputError) as refusal:
        check_deck(load_config(config))
    assert refusal.value.problems[0].key.startswith("rules")


def test_check_refuses_an_output_folder_that_cannot_be_made(tmp_path):
    config = write_config(tmp_path, "order: 1\noutput: {folder: deck.yaml/out}")
    checked, built = run("check", config), run("build", config)
    assert checked.returncode == built.returncode == 2
    assert "a file is in the way" in checked.stderr and checked.stderr.endswith(built.stderr)


@pytest.mark.parametrize(
    "text",
    [
        "name: Party 🎉\nback: true",
        "name: Party 🎉",
        "back: {text: Hi 🎉}",
        "extras: [rules]\nrules: {text: Be nice 🎉}",
        "extras: [title]\ntitle: Party 🎉",
        "extras: [title]\ntitle: {picture: 🎂}",
        'extras: [box]\nbox: {text: "Party\\nwith love ❤️"}',
        "extras: [box]\nbox: {picture: 🎂}",
        "extras: [label]\nlabel: {text: Party 🎉}",
        "extras: [label]\nlabel: {picture: 🎂}",
        "extras: [legend]\nsymbols: [{builtin: fox, name: 🦊}, a, b]",
        "symbols: [🦊, 🐙, 🚀]\ndesign: colourings\ncards: 3",
    ],
)
@pytest.mark.sampled(4)
def test_an_emoji_is_credited_wherever_it_is_printed(tmp_path, text):
    folder = build(tmp_path, text if "cards" in text else f"order: 1\n{text}", "output.formats=pdf").folder
    assert "Twemoji" in (folder / "credits.txt").read_text("utf-8")
    assert "Twemoji" in PdfReader(folder / "sheets.pdf").metadata.subject
    assert "Twemoji" in json.loads((folder / "deck.json").read_text("utf-8"))["credits"]


def test_a_deck_without_emoji_owes_no_credit(tmp_path):
    assert not (build(tmp_path, "order: 1\nname: © me\nback: true").folder / "credits.txt").exists()


def test_the_box_holds_the_extra_cards_that_are_printed(tmp_path, monkeypatch):
    counts, around = [], TuckBox.around
    monkeypatch.setattr(
        TuckBox,
        "around",
        lambda shape, cards, thickness: counts.append(cards) or around(shape, cards, thickness),
    )
    rules = json.dumps("# One\nfirst\n\nsecond\n\nthird\n# Two\nfourth")
    text = f"order: 1\nextras: [box, rules, title]\nrules: {{format: cards, text: {rules}}}"
    folder = build(tmp_path, text, "print.shop=printerstudio", "print.dpi=72").folder
    assert counts == [3 + 1 + len(pdf_pixels(folder / "rules.pdf", 10))] == [6]
    assert re.search(r"Rule cards: +2 more", (folder / "order.txt").read_text("utf-8"))


def test_check_refuses_a_sheet_too_large_to_flatten(tmp_path):
    text = "order: 2\ncard: {size: 1000mm}\nsheet: {paper: 4000x4000mm}\nprint: {flatten: true, dpi: 1200}"
    with pytest.raises(InputError, match=r"print\.dpi"):
        check_deck(load_config(write_config(tmp_path, text)))


def test_a_legend_fits_the_largest_paper(tmp_path):
    made = build(tmp_path, "order: 1\nsheet: {paper: 5000x5000mm}\nextras: [legend]\noutput: {formats: []}")
    assert pdf_pixels(made.folder / "legend.pdf", 5)[0].std() > 1
