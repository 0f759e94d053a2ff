"""tests/fixtures/cut-outs is the first deck.json with framings. Never write it again."""

import shutil

import numpy as np
import pytest
from PIL import Image

from deckprint.apps.commands.reprint import reprint_cards
from deckprint.messages.reporting import Reporter
from tests.drawing.writers.reading import share_unlike
from tests.print.measuring import page_pixels
from tests.support import ROOT, build, pdf_pixels

FIXTURE = ROOT / "tests/fixtures/cut-outs"


def test_saved_cut_outs_print_as_they_did_without_a_model(tmp_path, monkeypatch):
    monkeypatch.delattr("deckprint.engines.onnx.Network.run")
    reporter = Reporter()
    reprint_cards(FIXTURE / "deck.json", [1, 2, 3], tmp_path, reporter=reporter)
    pages = [
        *(page_pixels(tmp_path / "cards.pdf", at, 4) for at in range(3)),
        page_pixels(tmp_path / "back.pdf", 0, 4),
    ]
    with Image.open(FIXTURE / "expected.webp") as image:
        assert share_unlike(np.hstack(pages), np.asarray(image.convert("RGB"), np.int16), 3, 64) < 0.0002
    assert reporter.warnings == []


@pytest.mark.parametrize("style", ["print.color=black", "pictures.tint=navy"])
def test_a_reprint_keeps_cut_outs_in_black_and_with_a_tint(style, real, tmp_path):
    for name in ("astronaut.png", "chelsea.png"):
        shutil.copy(real / name, tmp_path)
    symbols = "symbols: [{heads: astronaut.png}, {file: chelsea.png, background: subject}, a]"
    made, reporter = build(tmp_path, symbols, style, "output.formats=pdf"), Reporter()
    reprint_cards(made.folder / "deck.json", [1, 2, 3], reporter=reporter)
    pages = (pdf_pixels(made.folder / name, 40) for name in ("cards.pdf", "reprint/cards.pdf"))
    assert np.array_equal(*pages) and reporter.warnings == []
