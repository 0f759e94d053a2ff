from itertools import combinations

import numpy as np
import pytest
import shapely
from PIL import Image
from shapely import affinity

from tests.print.measuring import page_pixels, patches, tinted, within
from tests.support import build

SMALL = "name: A deck of cards\norder: 2\nsymbols: {builtin: shapes}\noutput: {formats: [pdf]}\n"
GROUND = (0, 128, 0)


@pytest.mark.parametrize("text", ["true", "false"])
@pytest.mark.parametrize(
    "card",
    [
        "shape: circle",
        "shape: square",
        "shape: hexagon",
        "shape: pentagon, margin: 6",
        "size: 63x88, corner_radius: 4",
        "size: 40x120, corner_radius: 18",
    ],
)
@pytest.mark.sampled(3)
def test_the_pattern_is_whole_spots_inside_the_margin(tmp_path, card, text):
    made = build(tmp_path, f"{SMALL}card: {{{card}}}\nback: {{color: green, pattern: true, text: {text}}}")
    pixels = page_pixels(made.folder / "back.pdf")
    safe = made.deck.room.shape.polygon(0.3 - made.config.card.margin)
    safe = affinity.translate(safe, *np.divide(made.outputs.settings.card.page_size, 2))
    found = patches(~tinted(pixels, GROUND, 30), least_area=1)
    assert shapely.covers(safe, found).all()
    spots = sorted(found, key=lambda patch: patch.area)[: -1 if text == "true" else None]
    assert len(spots) >= 12
    assert spots[-1].area < 1.1 * spots[0].area
    assert not any(shapely.dwithin(*pair, 0.2) for pair in combinations(found, 2))


def test_all_backs_are_the_same(tmp_path):
    made = build(tmp_path, SMALL, "back=true", "card.numbers=true", "print.page_order=front-back")
    backs = [page_pixels(made.folder / "cards.pdf", page, 2) for page in range(1, 14, 2)]
    assert all(np.array_equal(back, backs[0]) for back in backs)
    assert np.ptp(backs[0]) > 200
    assert not (made.folder / "back.pdf").exists()


@pytest.mark.parametrize("size", [(1500, 700), (700, 1500)])
def test_a_picture_covers_the_bleed(tmp_path, size):
    Image.new("RGB", size, GROUND).save(tmp_path / "back.png")
    made = build(tmp_path, SMALL, "back.image=back.png", "card.size=63x88")
    assert tinted(page_pixels(made.folder / "back.pdf"), GROUND, 3).all()


def test_a_small_picture_gets_a_warning(tmp_path):
    Image.new("RGB", (100, 100), GROUND).save(tmp_path / "back.png")
    assert any("only 27 dpi" in warning for warning in build(tmp_path, SMALL, "back.image=back.png").warnings)


@pytest.mark.parametrize(("ground", "ink"), [("navy", (255, 255, 255)), ("yellow", (0, 0, 0))])
def test_the_name_reads_on_any_ground(tmp_path, ground, ink):
    made = build(tmp_path, f"{SMALL}back: {{color: {ground}, text: true}}")
    pixels, safe = page_pixels(made.folder / "back.pdf"), shapely.Point(45.5, 45.5).buffer(39.5)
    assert tinted(within(pixels, safe), ink).sum() == tinted(pixels, ink).sum() > 2000
