"""These decks were written by release 0.1. Never write them again: they stand for all that people have kept."""

import json
import shutil

import numpy as np
import pytest
import shapely
from PIL import Image

from deckprint.apps.commands.reprint import reprint_cards
from deckprint.build import check_deck
from deckprint.config.loading import load_config
from deckprint.deck.reading import parse_deck
from deckprint.drawing.emoji import emoji_file
from deckprint.drawing.fonts import Font
from deckprint.drawing.geometry import placed
from deckprint.messages.reporting import Reporter
from deckprint.symbols.kinds import built_in, emoji, word
from tests.drawing.writers.reading import share_unlike
from tests.print.measuring import page_pixels
from tests.support import ROOT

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


def upgraded_fox(tmp_path, monkeypatch, change):
    files = built_in.built_in_files()
    (tmp_path / "fox.svg").write_text(change(files["fox"].read_text("utf-8")), "utf-8")
    monkeypatch.setattr(built_in, "built_in_files", lambda: files | {"fox": tmp_path / "fox.svg"})


def stray_ink(name, folder):
    """Pixels of the reprint that are coloured though they lie outside every stored outline."""
    stored = parse_deck((RELEASED / name / "deck.json").read_text("utf-8"), RELEASED).levels[0]
    stray = 0
    for at, number in enumerate(SHOWN[name]):
        card, pixels = stored.cards[number - 1], page_pixels(folder / "cards.pdf", at, 5)
        outlines = [stored.outlines[stored.symbols[one.symbol][one.face].outline] for one in card.placements]
        # PDFium smears a turned bitmap by up to two pixels.
        free = stored.room.region() - shapely.union_all(placed(outlines, card.poses)).buffer(2 / 5)
        ys, xs = (np.indices(pixels.shape[:2]) + 0.5 - np.array(pixels.shape[:2])[:, None, None] / 2) / 5
        ground = pixels[shapely.contains_xy(free, xs, ys)]
        stray += int((np.abs(ground - np.median(ground, axis=0)).max(1) > 40).sum())
    return stray


def test_a_retouched_built_in_file_changes_no_card(tmp_path, monkeypatch):
    upgraded_fox(tmp_path, monkeypatch, lambda svg: svg + "\n")
    reporter = Reporter()
    reprint_cards(RELEASED / "classic/deck.json", SHOWN["classic"], tmp_path / "out", reporter=reporter)
    assert unlike_the_release("classic", tmp_path / "out") < 0.0002
    assert reporter.warnings == [] and "“fox”" in reporter.notes[0]


def test_a_redrawn_built_in_picture_is_fitted_into_its_old_place(tmp_path, monkeypatch):
    slab = (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M0 0H9V9H0Z" fill="#f0f"/></svg>'
    )
    upgraded_fox(tmp_path, monkeypatch, lambda _: slab)
    reporter = Reporter()
    reprint_cards(RELEASED / "classic/deck.json", SHOWN["classic"], tmp_path / "out", reporter=reporter)
    pages = np.hstack([page_pixels(tmp_path / "out/cards.pdf", at, 2) for at in range(8)])
    assert (pages == (255, 0, 255)).all(-1).sum() > 4 * 30  # square millimetres
    assert stray_ink("classic", tmp_path / "out") == 0
    assert len(reporter.warnings) == 1 and reporter.warnings[0].startswith("“fox”: ")


def test_other_emoji_and_another_font_keep_to_the_old_outlines(tmp_path, monkeypatch):
    monkeypatch.setattr(emoji, "emoji_file", lambda _: emoji_file("🟥"))
    monkeypatch.setattr(word, "find_font", lambda *_: Font("DejaVu Sans Mono"))
    reporter = Reporter()
    reprint_cards(RELEASED / "mixed/deck.json", SHOWN["mixed"], tmp_path, reporter=reporter)
    assert stray_ink("mixed", tmp_path) == 0
    assert all(name in reporter.warnings[0] for name in ("Größe", "🐙"))


def test_fields_from_a_later_release_are_ignored(tmp_path):
    def extended(value, key=""):
        if isinstance(value, list):
            return [extended(item) for item in value]
        if not isinstance(value, dict) or key in ("overrides", "reshuffle"):
            return value
        return {name: extended(entry, name) for name, entry in value.items()} | {
            "later": {"rank": 1, "angle": 2}
        }

    path = copy_of("mixed", tmp_path)
    record = extended(json.loads(path.read_text("utf-8")))
    record["settings"]["output"]["formats"].append("hologram")
    path.write_text(json.dumps(record))
    reprint_cards(path, SHOWN["mixed"], tmp_path / "out")
    assert unlike_the_release("mixed", tmp_path / "out") < 0.0002
