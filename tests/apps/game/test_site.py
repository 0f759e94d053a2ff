import json
import math
from itertools import combinations

import pytest
from PIL import Image

from deckprint.apps.game.stock import stock
from deckprint.designs.verify import verify_design
from deckprint.messages.problems import InputError
from deckprint.messages.reporting import Reporter
from deckprint.model import Design
from tests.support import build, tinted_pictures


def test_the_classic_site_is_small_and_lists_all_its_files(tmp_path):
    site = build(tmp_path, "output: {formats: [web]}").folder / "web"
    files = {path.relative_to(site).as_posix(): path for path in site.rglob("*") if path.is_file()}
    assert sum(path.stat().st_size for path in files.values()) <= 1_000_000
    cached = json.loads(
        files["worker.js"].read_text().splitlines()[1].removeprefix("const FILES = ").rstrip(";")
    )
    assert set(cached) == files.keys() - {"worker.js"}
    for icon in json.loads(files["app.webmanifest"].read_text())["icons"]:
        assert "{}x{}".format(*Image.open(files[icon["src"]]).size) == icon["sizes"]


def test_the_site_has_the_printed_cards_and_no_path(tmp_path):
    tinted_pictures(tmp_path / "secret-place", 7)
    folder = build(tmp_path, "symbols: secret-place\noutput: {formats: [web]}").folder
    script = (folder / "web/deck.js").read_text()
    assert (
        json.loads(script[script.index("{") : -2])["cards"]
        == json.loads((folder / "deck.json").read_text())["cards"]
    )
    assert "secret-place" not in script


def test_a_piles_dots_lie_on_plates_where_the_card_has_an_image(tmp_path):
    Image.new("RGB", (90, 90), "black").save(tmp_path / "dark.png")
    symbols = ", ".join(f"{{faces: [{word}, '{at}']}}" for at, word in enumerate("abcdefg"))
    config = f"symbols: [{symbols}]\ndesign: {{faces: split}}\ncard: {{image: dark.png, numbers: true}}"
    script = (build(tmp_path, config, "output.formats=web").folder / "web/deck.js").read_text()
    plates, dots = json.loads(script[script.index("{") : -2])["dots"]
    assert plates["fill"] == "#ffffff" != dots["fill"]
    assert plates["d"].count("M") == dots["d"].count("M") > 50


def test_the_stock_keeps_the_rule_the_gap_and_the_margin():
    made = stock([], Reporter())
    assert [len(size["cards"]) for size in made["sizes"]] == [3, 7, 13, 21, 31, 15, 25, 57, 73, 91, 133, 183]
    for size in made["sizes"]:
        assert verify_design(Design("plane", tuple(map(tuple, size["cards"])))).ok
        for layout in size["layouts"]:
            assert len(layout) == len(size["cards"][0])
            assert max(math.hypot(x, y) + diameter / 2 for x, y, diameter in layout) <= 85 / 2 - 3
            assert min(math.dist(a[:2], b[:2]) - (a[2] + b[2]) / 2 for a, b in combinations(layout, 2)) >= 2


def test_a_huge_deck_is_refused_before_it_is_packed(tmp_path):
    with pytest.raises(InputError, match="over the game's limit"):
        build(tmp_path, "order: 37\nsymbols: {builtin: shapes}\noutput: {formats: [web]}")
