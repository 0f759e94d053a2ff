import json
import shutil

import numpy as np
import pytest
from PIL import Image

from deckprint.apps.commands.reprint import reprint_cards
from deckprint.deck import reprint
from deckprint.drawing.svg_cleaning import picture_hash_at
from deckprint.engines.typst import built_in_folder
from deckprint.layout.packer import Packer
from deckprint.messages.problems import InputError
from tests.drawing.writers.reading import MIXED, mixed_artwork, share_unlike
from tests.print.measuring import page_pixels, page_sizes
from tests.support import ROOT, build, tinted_pictures

FIXTURE = ROOT / "tests/fixtures/format-1"


@pytest.fixture
def made(tmp_path):
    tinted_pictures(tmp_path / "home/pictures", 7)
    return build(tmp_path / "home", "symbols: pictures\noutput: {formats: [pdf]}")


def names_on(made, number):
    return {made.deck.face(placement).source.name for placement in made.deck.cards[number - 1].placements}


def test_a_deck_from_the_first_release_prints_as_it_did(tmp_path):
    """Never write this fixture again: it stands for every deck.json that people have kept."""
    reprint_cards(FIXTURE / "deck.json", range(1, 8), tmp_path)
    pages = [page_pixels(tmp_path / "cards.pdf", number, 4) for number in range(7)]
    with Image.open(FIXTURE / "expected.png") as image:
        expected = np.asarray(image.convert("RGB"), np.int16)
    assert (
        share_unlike(np.hstack([*pages, page_pixels(tmp_path / "back.pdf", 0, 4)]), expected, 3, 64) < 0.0005
    )


@pytest.mark.parametrize(
    "text",
    [
        f"{MIXED}card: {{shape: hexagon, border: 2mm teal, numbers: true}}",
        "order: 2\ndesign: {depth: 3}\nback: true",
        "cards: 7\ndesign: colourings\nback: {image: photo.jpg}",
        "symbols: [{faces: [photo.jpg, view]}, {faces: [flat.svg, peak]}, '6', '9', a, b, c]\nback: true",
    ],
    ids=["mixed", "depth", "colourings", "faces"],
)
@pytest.mark.sampled(2)
def test_cards_come_back_exactly_as_they_were_without_packing(tmp_path, monkeypatch, text):
    folder = build(mixed_artwork(tmp_path), text, "output.formats=[pdf]").folder
    monkeypatch.setenv("DECKPRINT_CACHE", str(tmp_path / "empty"))
    monkeypatch.delattr(Packer, "pack")
    reprint_cards(folder / "deck.json", [6, 2, 6])
    again = folder / "reprint"
    assert len(page_sizes(again / "cards.pdf")) == len(page_sizes(again / "sheets.pdf")) == 2
    for name, page, was in (("cards.pdf", 0, 1), ("cards.pdf", 1, 5), ("back.pdf", 0, 0)):
        assert share_unlike(page_pixels(again / name, page), page_pixels(folder / name, was), 3, 64) == 0


def test_the_stored_placements_are_what_is_printed(made):
    path = made.folder / "deck.json"
    record = json.loads(path.read_text("utf-8"))
    first, fifth = record["cards"][0], record["cards"][4]
    first["placements"], fifth["placements"] = fifth["placements"], first["placements"]
    path.write_text(json.dumps(record))
    reprint_cards(path, [1])
    assert (
        share_unlike(
            page_pixels(made.folder / "reprint/cards.pdf"), page_pixels(made.folder / "cards.pdf", 4)
        )
        == 0
    )


def test_a_shops_files_keep_their_numbers_and_bytes(tmp_path):
    folder = build(tmp_path, "order: 1\nprint: {shop: printerstudio}").folder
    reprint_cards(folder / "deck.json", [3])
    assert [path.name for path in (folder / "reprint/png").iterdir()] == ["card-003.png"]
    assert (folder / "reprint/png/card-003.png").read_bytes() == (folder / "png/card-003.png").read_bytes()


@pytest.mark.parametrize(
    ("is_gone", "message"), [(False, "has changed"), (True, "(?s)does not exist.*--pictures")]
)
def test_a_changed_or_missing_picture_stops_only_the_cards_that_show_it(tmp_path, made, is_gone, message):
    name = min(names_on(made, 1) - names_on(made, 2))
    picture = tmp_path / f"home/pictures/{name}.png"
    picture.unlink() if is_gone else Image.new("RGB", (200, 200), "red").save(picture)
    with pytest.raises(InputError, match=rf"{name}\.png") as refusal:
        reprint_cards(made.folder / "deck.json", [1])
    refusal.match(message)
    assert not (made.folder / "reprint").exists()
    assert reprint_cards(made.folder / "deck.json", [2])


def test_a_changed_back_is_noticed(tmp_path):
    Image.new("RGB", (1100, 1100), "red").save(tmp_path / "back.png")
    folder = build(tmp_path, "order: 1\nback: back.png").folder
    Image.new("RGB", (1100, 1100), "blue").save(tmp_path / "back.png")
    with pytest.raises(InputError, match="the back's picture has changed"):
        reprint_cards(folder / "deck.json", [1])


def test_the_whole_folder_may_move_or_the_pictures_be_pointed_to(tmp_path, made):
    moved = (tmp_path / "home").rename(tmp_path / "moved")
    alone = shutil.copy(moved / "out/deck.json", tmp_path)
    first = reprint_cards(moved / "out/deck.json", [1])
    second = reprint_cards(alone, [1], pictures=moved)
    assert [path.read_bytes() for path in first] == [path.read_bytes() for path in second]


def test_a_reprint_never_replaces_the_deck(made):
    with pytest.raises(InputError, match="holds a whole deck"):
        reprint_cards(made.folder / "deck.json", [1], made.folder)


@pytest.mark.parametrize("numbers", [[0], [3, 8], []])
def test_an_unknown_card_is_answered_with_the_range(made, numbers):
    with pytest.raises(InputError, match="choose from 1 to 7"):
        reprint_cards(made.folder / "deck.json", numbers)


def reprinted(made, **options):
    return [path.read_bytes() for path in reprint_cards(made.folder / "deck.json", [1, 2], **options)]


@pytest.mark.parametrize("given", ["album/2024/holiday", "album", "."])
@pytest.mark.sampled(1)
def test_renamed_pictures_are_found_by_their_content(tmp_path, given):
    home = tinted_pictures(tmp_path / "home/pictures", 8).parent
    (home / "pictures/7.png").rename(home / "back.png")
    shutil.copy(next(built_in_folder().glob("*.ttf")), home / "own.ttf")
    made = build(
        home, "symbols: [pictures/, word]\nback: back.png\ntext: {font: own.ttf}\ndesign: {leftovers: decoys}"
    )
    before = reprinted(made)
    (tmp_path / "album/2024").mkdir(parents=True)
    moved = (home / "pictures").rename(tmp_path / "album/2024/holiday")
    for path in [*moved.iterdir(), home / "back.png"]:
        path.rename(moved / f"IMG_{path.stem}.PNG")
    (home / "own.ttf").rename(moved / "own.ttf")
    Image.new("RGB", (9, 9), "red").save(moved / "0.png")
    assert reprinted(made, pictures=given) == before


def test_the_search_reads_the_likeliest_files_and_then_stops(tmp_path, made, monkeypatch):
    renamed = (tmp_path / "home/pictures").rename(tmp_path / "renamed")
    for path in list(renamed.iterdir()):
        path.rename(renamed / f"new-{path.name}")
    (tmp_path / "camera").mkdir()
    for number in range(200):
        (tmp_path / f"camera/IMG_{number}.png").write_text(str(number))
    opened = []
    monkeypatch.setattr(reprint, "picture_hash_at", lambda path: opened.append(path) or picture_hash_at(path))
    assert reprinted(made, pictures=tmp_path)
    assert "camera" not in {path.parent.name for path in opened}


def test_a_search_in_vain_says_so(tmp_path, made):
    shutil.rmtree(tmp_path / "home/pictures")
    with pytest.raises(InputError, match=r"(?s)\.png.*Nothing in .* has the same content"):
        reprinted(made, pictures=tmp_path)
