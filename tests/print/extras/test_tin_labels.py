import math
import re

import pytest
import shapely

from deckprint.messages.problems import InputError
from deckprint.print.extras.label import OVERLAP
from tests.print.measuring import inked, page_pixels, page_sizes, patches, tinted, within
from tests.support import build

LABEL = (
    "order: 3\nsymbols: {builtin: shapes}\nextras: [label]\nlabel: {color: green}\noutput: {formats: []}\n"
)
BLEED = 2


def pieces(path):
    """The pixels of the page and the bounds of each green piece, the lid's label first."""
    found = []
    for number, (width, height) in enumerate(page_sizes(path)):
        pixels = page_pixels(path, number)
        assert (
            within(
                pixels, shapely.box(0, 0, width, height) - shapely.box(10, 10, width - 10, height - 10)
            ).min()
            == 255
        )
        green = patches(tinted(pixels, (0, 128, 0), 60), least_area=100)
        # A pale cut line parts each piece from its bleed.
        whole = shapely.get_parts(shapely.union_all([one.envelope for one in green]))
        below_heading = [one.bounds for one in whole if one.bounds[1] > 31]
        found += [(pixels, bounds) for bounds in sorted(below_heading, key=lambda bounds: bounds[1])]
    return found


@pytest.mark.parametrize(
    ("paper", "diameter", "height", "parts"),
    [("A4", 95, 30, 2), ("Letter", 95, 30, 2), ("A4", 50, 12, 1), ("A3", 95, 30, 1), ("A4", 150, 90, 3)],
)
@pytest.mark.sampled(2)
def test_the_labels_fit_the_tin(tmp_path, paper, diameter, height, parts):
    settings = f"sheet.paper={paper}", f"label.diameter={diameter}", f"label.height={height}"
    (_, lid), *strips = pieces(build(tmp_path, LABEL, *settings).folder / "label.pdf")
    assert (lid[2] - lid[0], lid[3] - lid[1]) == pytest.approx([diameter - 4 + 2 * BLEED] * 2, abs=0.5)
    assert len(strips) == parts
    around = sum(right - left - 2 * BLEED for _, (left, _, right, _) in strips)
    assert around == pytest.approx(math.pi * diameter, abs=1)
    for pixels, (_, top, right, bottom) in strips:
        assert bottom - top == pytest.approx(height - 2 + 2 * BLEED, abs=0.5)
        tab_end = shapely.Point(right - BLEED + OVERLAP, (top + bottom) / 2).buffer(0.5)
        assert inked(within(pixels, tab_end)).max() > 0.5


def test_the_usual_tin_holds_every_card(tmp_path):
    settings = "card.size=60x80", "label.thickness=2", "extras=[label, title, rules]", "rules.format=cards"
    made = build(tmp_path, LABEL, *settings)
    (_, lid), (_, strip), *_ = pieces(made.folder / "label.pdf")
    assert lid[2] - lid[0] == pytest.approx(math.hypot(60, 80) + 5, abs=0.5)
    assert strip[3] - strip[1] == pytest.approx((13 + 1 + 6) * 2 + 5 + 2, abs=0.5)
    assert made.warnings == ()


@pytest.mark.parametrize(
    ("settings", "words"),
    [(["label.diameter=85"], "at least 86mm"), (["label.height=12", "label.thickness=1"], "a stack of 13mm")],
)
def test_a_tin_too_small_gets_a_warning(tmp_path, settings, words):
    (warning,) = build(tmp_path, LABEL, *settings).warnings
    assert words in warning


@pytest.mark.parametrize("setting", ["label.diameter=200", "label.diameter=450", "label.height=260"])
def test_a_tin_too_large_is_answered_with_a_paper_that_works(tmp_path, setting):
    with pytest.raises(InputError, match="do not fit on A4 paper") as refusal:
        build(tmp_path, LABEL, setting)
    paper = re.search(r"paper: (\w+)", str(refusal.value))[1]
    assert (build(tmp_path, LABEL, setting, f"label.paper={paper}").folder / "label.pdf").exists()
