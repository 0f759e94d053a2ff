"""This lock has format 1. Never write it again: it stands for all that people have approved."""

import json
import shutil

import numpy as np
from PIL import Image

from deckprint.build import build_deck
from deckprint.config.loading import load_config
from tests.drawing.writers.reading import share_unlike
from tests.print.measuring import page_pixels
from tests.support import ROOT

LOCKED = ROOT / "tests/fixtures/lock-1"


def built(folder):
    made = build_deck(load_config(folder / "deck.yaml"), folder / "out")
    return made, [[at._asdict() for at in card.placements] for card in made.deck.cards]


def approved():
    cards = json.loads((LOCKED / "deck.lock.json").read_text("utf-8"))["deck"]["cards"]
    return [card["placements"] for card in cards]


def test_a_saved_lock_gives_the_cards_that_were_approved(tmp_path):
    made, placements = built(shutil.copytree(LOCKED, tmp_path / "deck"))
    assert (placements, made.changed, made.warnings) == (approved(), (), ())
    pages = np.hstack([page_pixels(made.folder / "cards.pdf", at, 3) for at in range(7)])
    with Image.open(LOCKED / "expected.webp") as image:
        assert share_unlike(pages, np.asarray(image.convert("RGB"), np.int16), 3, 64) < 0.0002


def test_a_saved_lock_takes_a_new_picture(tmp_path):
    folder = shutil.copytree(LOCKED, tmp_path / "deck")
    shutil.copy(ROOT / "symbols/classic/snake.svg", folder / "logo.svg")
    made, placements = built(folder)
    moved = {
        new["symbol"]
        for now, then in zip(placements, approved(), strict=True)
        for new, old in zip(now, then, strict=True)
        if new != old
    }
    assert len(made.changed) == 3 and [made.deck.symbols[symbol].name for symbol in moved] == ["logo"]
