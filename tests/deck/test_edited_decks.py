"""Whatever is done to a deck.json, a reprint is sound or is refused clearly."""

import base64
import copy
import json
import random
from functools import reduce
from operator import getitem

import numpy as np
import pytest
import shapely
from PIL import Image, ImageDraw

from deckprint.apps.commands.reprint import reprint_cards
from deckprint.deck.assembling import verify_deck
from deckprint.deck.reading import parse_deck
from deckprint.drawing.geometry import placed
from deckprint.messages.problems import InputError, VerificationError
from deckprint.messages.reporting import Reporter
from deckprint.print.job import Outputs
from tests.print.measuring import page_pixels
from tests.support import build, run
from tests.symbols.helpers import clip_art, encoded, photo

DECK = """
order: 2
symbols:
  - {file: photo.png, mask: mask.png, outline: navy}
  - clip.png
  - {text: word, color: red}
  - 🐶
  - {builtin: shapes}
card: {size: 50, border: 1mm teal}
back: {color: navy}
output: {formats: [pdf]}
"""
ABSENT = object()
ODD_VALUES = [ABSENT, None, True, -1, 0, 0.5, 99_999, 1e300, float("nan"), "", "red", "\0", [], [1], {}]
PHOTO = "symbols", "photo", "faces", 0


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("deck")
    photo().save(folder / "photo.png")
    clip_art().save(folder / "clip.png")
    mask = Image.new("L", photo().size)
    ImageDraw.Draw(mask).ellipse((40, 20, 260, 180), "white")
    mask.save(folder / "mask.png")
    return build(folder, DECK).folder


@pytest.fixture
def record(folder):
    return json.loads((folder / "deck.json").read_text("utf-8"))


def edited(folder, record, place, value):
    """After "symbols", the place may have a symbol's name for its number."""
    record = copy.deepcopy(record)
    if place[0] == "symbols" and place[1:] and isinstance(place[1], str):
        place = "symbols", [symbol["name"] for symbol in record["symbols"]].index(place[1]), *place[2:]
    holder = reduce(getitem, place[:-1], record)
    if value is ABSENT:
        del holder[place[-1]]
    else:
        holder[place[-1]] = value(holder[place[-1]]) if callable(value) else value
    (folder / "edited.json").write_text(json.dumps(record))
    return folder / "edited.json"


def places_in(value, place=()):
    """Every field, in the first item of each list and in every symbol."""
    if isinstance(value, list):
        value = dict(enumerate(value if place == ("symbols",) else value[:1]))
    for key, inner in value.items() if isinstance(value, dict) else ():
        yield (*place, key)
        yield from places_in(inner, (*place, key))


def ink_beyond_outlines(path, output):
    level, stray = parse_deck(path.read_text("utf-8"), path).levels[0], 0
    for at, card in enumerate(level.cards):
        outlines = [level.outlines[level.symbols[one.symbol][one.face].outline] for one in card.placements]
        free = level.room.region() - shapely.union_all(placed(outlines, card.poses)).buffer(0.7)
        pixels = page_pixels(output / "cards.pdf", at, 6)
        ys, xs = (np.indices(pixels.shape[:2]) + 0.5 - np.array(pixels.shape[:2])[:, None, None] / 2) / 6
        stray += int((pixels[shapely.contains_xy(free, xs, ys)].min(1) < 200).sum())
    return stray


def test_every_field_in_turn(folder, record, tmp_path, monkeypatch):
    """Drawing the files takes most of the time, so only every tenth deck that passes is drawn."""
    chance, passed, draw = random.Random(1), [], Outputs.files

    def files(job, printables):
        deck = printables.deck
        assert verify_deck(deck, Reporter()).ok
        assert deck.room.shape == job.settings.card.shape and deck.room.inset == job.settings.card.room.inset
        passed.append(deck)
        return draw(job, printables) if len(passed) % 10 == 0 else iter([("cards.pdf", b"")])

    monkeypatch.setattr(Outputs, "files", files)
    places, refused = list(places_in(record)), 0
    for at, place in enumerate(places):
        path, output = edited(folder, record, place, chance.choice(ODD_VALUES)), tmp_path / str(at)
        try:
            reprint_cards(path, range(1, 8), output)
        except (InputError, VerificationError) as error:
            refused += 1
            assert not output.exists()
            if isinstance(error, InputError) and error.problems[0].code == "deck-file-damaged":
                assert any(key in str(error) for key in place if isinstance(key, str)), place
    assert refused > len(places) / 3 and len(passed) > 10


@pytest.mark.parametrize(
    ("place", "value", "message"),
    [
        ((*PHOTO, "source", "zoom"), 0, r"source\.zoom` \(should be greater"),
        ((*PHOTO, "source", "outline"), "red", r"source\.outline` .*#rrggbb"),
        ((*PHOTO, "source", "kind"), "film", r"source\.kind`"),
        ((*PHOTO, "source", "kind"), "card", r"source\.kind`"),
        ((*PHOTO, "source", "kind"), "shape", "`value`.* not a shape's number"),
        ((*PHOTO, "source", "colouring"), 500, r"source\.colouring`"),
        ((*PHOTO, "framing", "mask"), lambda mask: mask[:80], r"framing\.mask`"),
        ((*PHOTO, "framing", "mask"), base64.b64encode(encoded(Image.new("L", (9, 9)))).decode(), r"\.mask`"),
        ((*PHOTO, "outline"), 70, r"faces\[0\]\.outline`"),
        (("design", "kind"), "cube", r"design\.kind`"),
        (("room", "inset"), 40, "`inset`"),
        (("cards", 2, "placements", 1, "size"), -9, r"cards\[2\]\.placements\[1\]\.size`"),
        (("cards", 2, "placements", 1, "x"), ABSENT, r"lacks 'cards\[2\]\.placements\[1\]\.x'"),
        (("cards", 2, "number"), 1, r"cards\[2\]\.number`"),
        (("settings", "card", "margin"), lambda _: 10**400, r"settings\.card\.margin`"),
        (("base",), lambda _: "\ud800", "`base`"),
        (("settings", "card", "background"), "nocolour", r"edited\.json: card\.background"),
    ],
)
def test_a_bad_field_is_named(folder, record, tmp_path, place, value, message):
    with pytest.raises(InputError, match=message):
        reprint_cards(edited(folder, record, place, value), [1], tmp_path / "out")


def onto_another(placements):
    return [placements[0] | {"x": placements[1]["x"], "y": placements[1]["y"]}, *placements[1:]]


@pytest.mark.parametrize(
    ("place", "value", "message"),
    [
        (("cards", 0, "placements"), onto_another, "card 1: .* closer than the gap"),
        (("cards", 0, "placements", 0, "x"), 60, "card 1: .* crosses the margin"),
        (("cards", 5, "placements"), lambda placements: placements[1:], "share nothing"),
        (("symbols",), lambda symbols: [symbols[1], *symbols[1:]], "match twice"),
        (("settings", "card", "size"), [40, 40], r"settings\.card.* crosses the margin"),
        (("settings", "card", "border", "width"), 6, r"settings\.card.* crosses the margin"),
    ],
)
def test_a_faulty_deck_is_not_printed(folder, record, tmp_path, place, value, message):
    with pytest.raises(VerificationError, match=message):
        reprint_cards(edited(folder, record, place, value), [1], tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_a_fault_in_the_layout_stops_only_its_own_card(folder, record, tmp_path):
    path = edited(folder, record, ("cards", 0, "placements"), onto_another)
    assert run("reprint", path, "--cards", 1, "--output", tmp_path / "out").returncode == 1
    assert reprint_cards(path, [2], tmp_path / "out")


@pytest.mark.parametrize(
    ("place", "value"),
    [(("span",), lambda span: span / 2), (("anchor",), [0, 0]), (("source", "outline_width"), 0.2)],
)
def test_a_picture_cannot_outgrow_its_outline(folder, record, tmp_path, place, value):
    path, reporter = edited(folder, record, (*PHOTO, *place), value), Reporter()
    reprint_cards(path, range(1, 8), tmp_path / "out", reporter=reporter)
    assert ink_beyond_outlines(path, tmp_path / "out") == 0
    assert reporter.warnings[0].startswith("photo.png: ")


def test_a_larger_card_gets_its_border_at_the_new_edge(folder, record, tmp_path):
    reprint_cards(edited(folder, record, ("settings", "card", "size"), [70, 70]), [1], tmp_path / "out")
    pixels = page_pixels(tmp_path / "out/cards.pdf", 0, 1)
    assert (pixels[len(pixels) // 2, len(pixels) // 2 + 30] == 255).all()
