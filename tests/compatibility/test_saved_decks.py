"""These decks were written by release 0.1. Never write them again: they stand for all that people have kept."""

import json
import shutil

import numpy as np
import pytest
from PIL import Image

from deckprint import Reporter, check_deck, load_config, reprint_cards
from tests.sheets.measuring import page_pixels
from tests.support import ROOT
from tests.writers.reading import share_unlike

RELEASED = ROOT / "tests/fixtures/release-0.1"
# The classic deck's cards that share one symbol show all 57 between them.
SHOWN = {"classic": [7, 18, 20, 27, 33, 38, 42, 57], "mixed": range(1, 14), "nested": range(1, 8)}


def copy_of(name, tmp_path):
    return shutil.copytree(RELEASED / name, tmp_path / name) / "deck.json"


def unlike_the_release(name, folder):
    pages = [page_pixels(folder / "cards.pdf", at, 3) for at in range(len(SHOWN[name]))]
    with Image.open(RELEASED / name / "expected.webp") as image:
        expected = np.asarray(image.convert("RGB"), np.int16)
    return share_unlike(np.hstack([*pages, page_pixels(folder / "back.pdf", 0, 3)]), expected, 3, 64)


@pytest.mark.parametrize("name", SHOWN)
def test_a_saved_deck_prints_as_it_did(name, tmp_path):
    reporter = Reporter()
    reprint_cards(RELEASED / name / "deck.json", SHOWN[name], tmp_path, reporter=reporter)
    assert unlike_the_release(name, tmp_path) < 0.0002
    assert reporter.warnings == []


def test_the_classic_cards_cover_every_built_in_picture():
    record = json.loads((RELEASED / "classic/deck.json").read_text("utf-8"))
    cards = [record["cards"][number - 1]["placements"] for number in SHOWN["classic"]]
    assert len({placement["symbol"] for card in cards for placement in card}) == 57


@pytest.mark.parametrize("name", SHOWN)
def test_a_saved_config_deals_the_same_symbols(name):
    record = json.loads((RELEASED / name / "deck.json").read_text("utf-8"))
    deck = check_deck(load_config(RELEASED / name / "deck.yaml", ["layout.effort=draft"])).deck
    assert [{deck.symbols[at.symbol].name for at in card.placements} for card in deck.cards] == [
        {record["symbols"][at["symbol"]]["name"] for at in card["placements"]} for card in record["cards"]
    ]
