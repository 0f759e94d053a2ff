"""Backs behind fronts, and bleed, measured on sheets.pdf."""

import numpy as np
import pytest
import shapely
from PIL import Image
from pypdf import PdfReader
from shapely import affinity

from tests.print.measuring import inked, nearest, page_pixels, page_sizes, patches, tinted, within
from tests.support import build, tinted_pictures

RED, BLUE = (255, 0, 0), (0, 0, 255)
BARE = """
order: 2
symbols: pictures
card: {background: red, bleed: 0}
back: {color: blue}
sheet: {marks: [], footer: false}
output: {formats: [pdf]}
"""


@pytest.fixture(autouse=True)
def pictures(tmp_path):
    tinted_pictures(tmp_path / "pictures", 7)


def cards_on(path, number):
    return patches(inked(page_pixels(path, number)), least_area=100)


def turned_over(patch, size, flip):
    """Turning a sheet about an edge reverses the direction across that edge."""
    across_is_x = (size[1] > size[0]) == (flip == "long-edge")
    return affinity.scale(patch, *((-1, 1) if across_is_x else (1, -1)), origin=(size[0] / 2, size[1] / 2))


@pytest.mark.parametrize("flip", ["long-edge", "short-edge"])
@pytest.mark.parametrize("orientation", ["portrait", "landscape"])
def test_each_back_lands_behind_its_front(tmp_path, flip, orientation):
    # A pentagon also shows whether the back is the right way up; seven leave the last sheet part-filled.
    settings = "card.shape=pentagon", f"back.duplex={flip}", f"sheet.orientation={orientation}"
    path = build(tmp_path, BARE, *settings).folder / "sheets.pdf"
    sizes = page_sizes(path)
    assert sizes == [(210, 297) if orientation == "portrait" else (297, 210)] * 4
    for page, count in ((0, 6), (2, 1)):
        fronts = cards_on(path, page)
        backs = [turned_over(back, sizes[0], flip) for back in cards_on(path, page + 1)]
        assert len(fronts) == len(backs) == count
        for front in fronts:
            back = nearest(front, backs)
            assert front.centroid.distance(back.centroid) < 0.02
            assert (front ^ back).area / front.length < 0.05
    preferences = PdfReader(path).root_object["/ViewerPreferences"]
    assert preferences["/Duplex"] == f"/DuplexFlip{flip.title().replace('-', '')}"
    assert preferences["/PrintScaling"] == "/None"


@pytest.mark.parametrize("flip", ["long-edge", "short-edge"])
def test_turned_cards_get_backs_that_are_the_same_way_up(tmp_path, flip):
    top_half_blue(tmp_path / "back.png")
    settings = "card.size=63x88", "sheet.orientation=landscape", f"back.duplex={flip}", "back.image=back.png"
    made = build(tmp_path, BARE, *settings)
    slot = made.outputs.settings.printing.imposition.slots[0]
    assert slot.angle == 90  # clockwise, so the front's top points right
    pixels = page_pixels(made.folder / "sheets.pdf", 1)
    tops = [turned_over(top, (297, 210), flip) for top in patches(tinted(pixels, BLUE), least_area=100)]
    centre = nearest(shapely.Point(slot.x + 22, slot.y), tops).centroid
    assert (centre.x, centre.y) == pytest.approx((slot.x + 22, slot.y), abs=0.5)


def top_half_blue(path):
    image = Image.new("RGB", (630, 880), RED)
    image.paste(BLUE, (0, 0, 630, 440))
    image.save(path)


@pytest.mark.parametrize("size", [85, 125])
def test_folded_backs_meet_their_fronts(tmp_path, size):
    made = build(tmp_path, BARE, "back.duplex=fold", "cards=3", "card.shape=pentagon", f"card.size={size}")
    path, plan = made.folder / "sheets.pdf", made.outputs.settings.printing.imposition
    cards, (width, height) = cards_on(path, 0), page_sizes(path)[0]
    assert len(cards) == 2 * min(3, len(plan.slots))
    for card in cards:
        folded = affinity.scale(
            card, *((-1, 1) if plan.mirror == "x" else (1, -1)), origin=(width / 2, height / 2)
        )
        partner = nearest(folded, cards)
        assert partner is not card
        assert (folded ^ partner).area / card.length < 0.05
    assert PdfReader(path).root_object["/ViewerPreferences"]["/Duplex"] == "/Simplex"


def test_the_offset_moves_only_the_backs_right_and_down(tmp_path):
    path = build(tmp_path, BARE, "cards=2", "back.offset=[1.5, -0.5]").folder / "sheets.pdf"
    centres = [sorted(card.centroid.coords[0] for card in cards_on(path, page)) for page in (0, 1)]
    assert np.array(centres[0]) == pytest.approx(np.array([(61, 60.5), (149, 60.5)]), abs=0.02)
    assert np.array(centres[1]) == pytest.approx(np.array([(62.5, 60), (150.5, 60)]), abs=0.02)


@pytest.mark.parametrize("shape", ["circle", "hexagon"])
def test_bleed_stops_half_way_to_a_neighbour(tmp_path, shape):
    made = build(tmp_path, BARE, f"card.shape={shape}", "card.bleed=5", "sheet.spacing=4", "card.size=60")
    pixels, plan = page_pixels(made.folder / "sheets.pdf"), made.outputs.settings.printing.imposition
    reached = shapely.union_all([plan.polygon(slot, 2) for slot in plan.slots[:7]])
    assert inked(within(pixels, reached.buffer(-0.3))).min() > 0.5
    assert inked(within(pixels, shapely.box(0, 0, 300, 300) - reached.buffer(0.3))).max() == 0


def test_a_backs_picture_never_bleeds_onto_a_neighbour(tmp_path):
    top_half_blue(tmp_path / "back.png")
    made = build(tmp_path, BARE, "card.size=63x88", "card.bleed=3", "sheet.spacing=0", "back.image=back.png")
    pixels, plan = page_pixels(made.folder / "sheets.pdf", 1), made.outputs.settings.printing.imposition
    for slot in map(plan.behind, plan.slots[:7]):
        left, top, right, bottom = plan.box(slot).grown(-0.3)
        assert tinted(within(pixels, shapely.box(left, top, right, slot.y - 1)), BLUE).all()
        assert tinted(within(pixels, shapely.box(left, slot.y + 1, right, bottom)), RED).all()


def test_with_no_spacing_rectangles_form_one_block_with_bleed_around_it(tmp_path):
    made = build(tmp_path, BARE, "cards=6", "card.size=63x88", "card.bleed=3", "sheet.spacing=0")
    (block,) = cards_on(made.folder / "sheets.pdf", 0)
    assert block.bounds == pytest.approx((7.5, 13.5, 202.5, 195.5), abs=0.11)
    assert block.area == pytest.approx(block.envelope.area, rel=0.002)
