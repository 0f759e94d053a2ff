import numpy as np
import pytest
import shapely

from tests.print.measuring import inked, page_pixels, patches, tinted, within
from tests.support import build

SMALL = "order: 2\nsymbols: {builtin: shapes}\noutput: {formats: [pdf]}\n"


def first_sheet(tmp_path, *settings):
    made = build(tmp_path, SMALL, *settings)
    plan = made.outputs.settings.printing.imposition
    return page_pixels(made.folder / "sheets.pdf"), plan, plan.slots[: len(made.deck.cards)]


def rims(plan, slots, inside, outside):
    return shapely.union_all([plan.polygon(slot, outside) - plan.polygon(slot, -inside) for slot in slots])


def test_crop_marks_never_move(tmp_path):
    made = build(tmp_path, SMALL, "sheet.marks=[crop]", "sheet.footer=false")
    found = patches(inked(page_pixels(made.folder / "sheets.pdf", scale=10)), 10)
    marks = sorted(tuple(np.round(mark.centroid.coords[0], 1)) for mark in found if mark.area < 2)
    expected = [(x, y) for x in (18.5, 103.5, 106.5, 191.5) for y in (13.7, 283.3)]
    expected += [(x, y) for y in (18, 103, 106, 191, 194, 279) for x in (14.2, 195.8)]
    assert np.array(marks) == pytest.approx(np.array(sorted(expected)), abs=0.11)


@pytest.mark.parametrize(
    "settings",
    [
        ["card.shape=pentagon"],
        ["card.size=63x88", "sheet.spacing=0", "card.bleed=0"],
        ["card.size=60", "sheet.paper=A5", "sheet.spacing=1"],
        ["card.shape=hexagon", "card.size=50"],
        ["sheet.paper=Letter"],
    ],
)
@pytest.mark.sampled(2)
def test_crop_marks_and_footer_never_touch_a_card(tmp_path, settings):
    pixels, plan, slots = first_sheet(tmp_path, "sheet.marks=[crop]", *settings)
    assert within(pixels, rims(plan, slots, 2.5, 0.5)).min() == 255
    cards = shapely.union_all([plan.polygon(slot) for slot in slots])
    assert within(pixels, shapely.box(0, 0, plan.width, plan.height) - cards).min() < 128


@pytest.mark.parametrize("ground", ["white", "yellow", "gray", "teal", "navy", "black"])
def test_the_outline_shows_in_greyscale(tmp_path, ground):
    made = build(tmp_path, SMALL, f"card.background={ground}", "sheet.paper=A6")
    grey = page_pixels(made.folder / "sheets.pdf", scale=10) @ np.array([0.299, 0.587, 0.114])
    slot = made.outputs.settings.printing.imposition.slots[0]
    across = grey[round(slot.y * 10), round((slot.x + 41.5) * 10) : round((slot.x + 43.5) * 10)]
    assert np.ptp(across) > 70
    assert np.ptp(across[:9]) == 0  # nothing of it is on the card


@pytest.mark.parametrize(("ground", "tint"), [("white", (255, 255, 255)), ("navy", (0, 0, 128))])
def test_a_punch_that_misses_by_a_millimetre_takes_no_line(tmp_path, ground, tint):
    settings = "card.size=2in", "sheet.marks=[punch]", "sheet.spacing=6", f"card.background={ground}"
    pixels, plan, slots = first_sheet(tmp_path, "sheet.paper=A5", *settings)
    assert tinted(within(pixels, rims(plan, slots, 2, 1)), tint, 2).all()
    guide = within(pixels, rims(plan, slots, -1.2, 1.8))
    assert (~tinted(guide, tint, 60)).mean() > 0.25


def test_registration_marks_never_move_and_have_clear_paper(tmp_path):
    pixels, _, _ = first_sheet(tmp_path, "sheet.marks=[registration, crop, outline]", "card.background=red")
    found = patches(inked(pixels))
    for box in (shapely.box(5, 5, 10, 10), shapely.box(200, 5, 205, 10), shapely.box(5, 287, 10, 292)):
        (mark,) = (patch for patch in found if patch.distance(box) < 4.9)
        assert mark.bounds == pytest.approx(box.bounds, abs=0.21)


@pytest.mark.parametrize(("paper", "length"), [("A4", 50), ("Letter", 50.8), ("A5", 25)])
@pytest.mark.sampled(1)
def test_the_footers_ruler_is_true(tmp_path, paper, length):
    made = build(tmp_path, SMALL, f"sheet.paper={paper}", "sheet.marks=[]")
    pixels, plan = (
        page_pixels(made.folder / "sheets.pdf", scale=12),
        made.outputs.settings.printing.imposition,
    )
    cards = shapely.box(*plan.block)
    footer = [patch for patch in patches(pixels.min(-1) < 220, 12) if not patch.intersects(cards)]
    left, top, right, bottom = max(footer, key=lambda patch: patch.length).bounds
    assert max(right - left, bottom - top) == pytest.approx(length + 0.15, abs=0.15)
    assert len(footer) > 20  # the words
