from xml.etree import ElementTree

import ezdxf
import pytest
import shapely
from pypdf import PdfReader

from tests.drawing.writers.reading import operations
from tests.print.measuring import drawing_pixels, inked, nearest, page_pixels, page_sizes, patches
from tests.support import build

CUT = """
order: 2
symbols: {builtin: shapes}
card: {background: red, bleed: 0}
sheet: {marks: [], footer: false}
output: {formats: [pdf, cut]}
"""


@pytest.mark.parametrize(
    "settings",
    [
        ["card.shape=circle"],
        ["card.shape=pentagon"],
        ["card.shape=hexagon", "card.size=50", "sheet.paper=A5"],
        ["card.size=63x88", "card.corner_radius=4", "sheet.orientation=landscape"],
    ],
)
def test_cut_lines_lie_on_the_printed_trim(tmp_path, settings):
    folder = build(tmp_path, CUT, *settings).folder
    _, height = page_sizes(folder / "sheets.pdf")[0]
    cards = patches(inked(page_pixels(folder / "sheets.pdf")), least_area=100)
    drawing = ezdxf.readfile(folder / "cut/sheet.dxf")
    assert drawing.units == ezdxf.units.MM
    assert not drawing.audit().has_errors
    assert all(line.is_closed and line.dxf.layer == "Cut" for line in drawing.modelspace())
    in_dxf = [
        shapely.Polygon([(x, height - y) for x, y, _ in line.points()]) for line in drawing.modelspace()
    ]
    filled = (
        (folder / "cut/sheet.svg").read_text("utf-8").replace('"none"', '"red"').replace("#ff0000", "none")
    )
    in_svg = patches(inked(drawing_pixels(filled)), least_area=100)
    for cuts in (in_dxf, in_svg):
        assert len(cuts) == len(cards) >= 6
        for card in cards:
            cut = nearest(card, cuts)
            assert card.centroid.distance(cut.centroid) < 0.05
            assert (card ^ cut).area / card.length < 0.06


def test_the_svg_suits_a_laser(tmp_path):
    root = ElementTree.parse(build(tmp_path, CUT).folder / "cut/sheet.svg").getroot()
    assert (root.get("width"), root.get("viewBox")) == ("210mm", "0 0 210 297")
    (layer,) = root.findall("{*}g")
    assert layer.get("id") == "cut"
    assert not root.findall(".//{*}image")
    lines = [
        (path.get("stroke"), path.get("stroke-width"), path.get("fill"), path.get("d")[-1]) for path in layer
    ]
    assert lines == [("#ff0000", "0.1", "none", "Z")] * 6


@pytest.mark.parametrize("name", ["sheets.pdf", "cards.pdf"])
def test_cut_contour_is_an_overprinting_spot_colour_on_the_trim(tmp_path, name):
    made = build(tmp_path, CUT, "print.cut_contour=true", "card.background=white", "card.bleed=3")
    resources = PdfReader(made.folder / name).pages[0]["/Resources"]
    assert resources["/ColorSpace"]["/Cut"][:2] == ["/Separation", "/CutContour"]
    assert resources["/ExtGState"]["/Overprint"]["/OP"].value
    assert operations(made.folder / name).count((["/Overprint"], "gs")) == 7
    rings = patches(page_pixels(made.folder / name, scale=8).min(-1) < 230, 8, least_area=3000)
    centre = shapely.Point((61, 60.5) if name == "sheets.pdf" else (45.5, 45.5))
    assert shapely.hausdorff_distance(nearest(centre, rings), centre.buffer(42.55, 64)) < 0.2
