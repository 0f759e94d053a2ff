import re

import pytest
import shapely

from deckprint import InputError
from deckprint.extras.tuck_box import TuckBox
from deckprint.graphics.geometry import CardShape
from tests.sheets.measuring import page_pixels, patches, tinted
from tests.support import build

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
