import re

import pytest
import shapely
from shapely.affinity import scale, translate

from deckprint.drawing.geometry import CardShape
from deckprint.messages.problems import InputError
from deckprint.print.extras.box import TuckBox
from tests.print.measuring import page_pixels, page_sizes, patches, tinted, within
from tests.support import TINTS, build, tinted_pictures

BOX = "order: 3\nsymbols: {builtin: shapes}\nextras: [box]\noutput: {formats: []}\n"


@pytest.mark.parametrize(
    ("name", "size", "cards"),
    [("circle", (85, 85), 57), ("rectangle", (63, 88), 7), ("hexagon", (30, 30), 133)],
)
def test_the_net_is_one_piece_with_its_folds_on_it(name, size, cards):
    shape = CardShape.sized(name, size)
    box = TuckBox.around(shape, cards, 0.32)
    net = box.cut()
    assert box.width > shape.width and box.height > shape.height and box.depth > cards * 0.32
    assert (net.geom_type, len(net.interiors)) == ("Polygon", 0)
    assert net.bounds == pytest.approx(box.extent, abs=0.01)
    assert all(net.buffer(0.01).covers(shapely.LineString(fold)) for fold in box.folds())


@pytest.mark.parametrize(("thickness", "depth"), [(0.32, 8), (1, 15)])
def test_the_printed_box_follows_the_stacks_height(tmp_path, thickness, depth):
    made = build(tmp_path, BOX, "card.size=63x88", "box.color=green", f"box.thickness={thickness}")
    found = patches(tinted(page_pixels(made.folder / "box.pdf"), (0, 128, 0), 60))
    left, top, right, bottom = shapely.total_bounds(found)
    # Two faces and two sides; a face, two lids and two tongues; and the bleed around them.
    assert right - left == pytest.approx(2 * (65 + depth) + 3, abs=0.7)
    assert bottom - top == pytest.approx(90 + 2 * (depth + 14) + 3, abs=0.5)


@pytest.mark.parametrize("size", [150, 290])
def test_a_box_too_large_is_answered_with_a_paper_that_works(tmp_path, size):
    with pytest.raises(InputError, match="does not fit on A4 paper") as refusal:
        build(tmp_path, BOX, f"card.size={size}")
    paper = re.search(r"paper: (\w+)", str(refusal.value))[1]
    assert (build(tmp_path, BOX, f"card.size={size}", f"box.paper={paper}").folder / "box.pdf").exists()


def on_the_page(made, box, geometry):
    (width, height), (x, y) = page_sizes(made.folder / "box.pdf")[0], box.extent.centre
    return translate(geometry, width / 2 - x, height / 2 - y)


@pytest.mark.parametrize(("color", "thickness"), [((0, 128, 0), 0.32), ((255, 215, 0), 1.5)])
def test_folds_are_marked_in_the_waste_and_never_on_the_outside(tmp_path, color, thickness):
    made = build(tmp_path, BOX, f"box.color=rgb{color}", f"box.thickness={thickness}")
    box, pixels = (
        TuckBox.around(made.deck.room.shape, 13, thickness),
        page_pixels(made.folder / "box.pdf", 0, 10),
    )
    net = on_the_page(made, box, box.cut())
    inside, waste = net.buffer(-0.2), net.buffer(6, join_style="mitre") - net.buffer(1.8, join_style="mitre")
    for ends in box.folds():
        fold = on_the_page(made, box, shapely.LineString(ends))
        # The rays on the front are a faint tint of the ground.
        assert tinted(within(pixels, fold.buffer(0.6) & inside, 10), color, 55).all()
        for start in fold.coords:
            ruler = scale(fold, 99, 99, origin=start)
            assert tinted(within(pixels, ruler.buffer(0.2) & waste, 10), (0, 0, 0), 90).any()
    notch = on_the_page(made, box, shapely.Point(box.width / 2, -box.depth).buffer(box.notch + 1))
    tongue = on_the_page(made, box, shapely.box(0, -99, box.width, -box.depth))
    assert tinted(within(pixels, notch & tongue, 10), color).all()


def test_the_front_shows_ones_own_picture_and_text(tmp_path):
    tinted_pictures(tmp_path / "art", 1, 600)
    plain = page_pixels(build(tmp_path, BOX, "box.picture=art/0.png").folder / "box.pdf")
    made = build(tmp_path, BOX, "box.picture=art/0.png", "box.text=For Grandma")
    box, pixels = TuckBox.around(made.deck.room.shape, 13, 0.32), page_pixels(made.folder / "box.pdf")
    back, side, front, _ = (on_the_page(made, box, shapely.box(*panel)) for panel in box.panels)
    (picture,) = patches(tinted(pixels, TINTS[0], 4), least_area=300)
    assert front.contains(picture)
    changed = (pixels != plain).any(-1)
    assert [within(changed, panel.buffer(-1)).any() for panel in (back, side, front)] == [False, True, True]


@pytest.mark.parametrize("settings", [["name=" + "long name " * 20], ["name=' '"], ["card.size=100x14"]])
def test_any_deck_gets_a_box_with_its_name(tmp_path, settings):
    made = build(tmp_path, BOX, "order=1", "card.margin=1", *settings)
    assert len(page_sizes(made.folder / "box.pdf")) == 1
