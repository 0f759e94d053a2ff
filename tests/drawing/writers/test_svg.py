"""The SVG, the PDF and the model must show the same deck."""

from xml.etree import ElementTree

import pytest
import shapely
from shapely import affinity

from deckprint.drawing.geometry import placed
from tests.drawing.writers.reading import share_unlike
from tests.print.measuring import drawing_pixels, page_pixels, patches, tinted
from tests.support import TINTS, build, tinted_pictures


@pytest.mark.parametrize("style", ["nested", "circles"])
def test_pdf_and_svg_show_each_symbol_where_the_model_has_it(tmp_path, style):
    tinted_pictures(tmp_path / "pictures", 7, 400)
    made = build(tmp_path, f"symbols: pictures\ncard: {{size: 60x80, bleed: 0}}\nlayout: {{style: {style}}}")
    for at, card in enumerate(made.deck.cards[:4]):
        faces = [made.deck.face(placement) for placement in card.placements]
        outlines = [
            affinity.translate(o, 30, 40) for o in placed([face.outline for face in faces], card.poses)
        ]
        svg = drawing_pixels((made.folder / f"svg/card-{card.number:03}.svg").read_text("utf-8"))
        for pixels in (page_pixels(made.folder / "cards.pdf", at), svg):
            found = {n: patches(tinted(pixels, TINTS[n], 16), least_area=2) for n in range(7)}
            assert {str(n) for n in found if found[n]} == {face.source.name for face in faces}
            for face, outline in zip(faces, outlines, strict=True):
                (ink,) = found[int(face.source.name)]
                assert outline.buffer(0.45).covers(ink)  # PDFium widens turned bitmaps by up to two pixels
                assert shapely.hausdorff_distance(ink, outline) < 1.5


@pytest.mark.parametrize(("name", "page"), [("sheet-01", 0), ("sheet-01-back", 1), ("sheet-02-back", 3)])
def test_sheets_look_the_same_as_svg_and_as_pdf(printed, name, page):
    folder = printed("rgb").folder
    pdf = page_pixels(folder / "sheets.pdf", page)
    svg = drawing_pixels((folder / f"svg/{name}.svg").read_text("utf-8"))
    assert share_unlike(pdf, svg, tolerance=100) < 0.001  # PDFium widens turned bitmaps


def test_a_sheet_is_self_contained_and_each_symbol_a_movable_object(printed):
    made = printed("rgb")
    root = ElementTree.parse(made.folder / "svg/sheet-01.svg").getroot()
    width, height = (
        f"{side:g}"
        for side in (
            made.outputs.settings.printing.imposition.width,
            made.outputs.settings.printing.imposition.height,
        )
    )
    assert [root.get(key) for key in ("width", "height", "viewBox")] == [
        f"{width}mm",
        f"{height}mm",
        f"0 0 {width} {height}",
    ]
    ids = [f"#{element.get('id')}" for element in root.iter() if element.get("id")]
    links = [
        value for element in root.iter() for key, value in element.attrib.items() if key.endswith("href")
    ]
    assert len(ids) == len(set(ids))
    assert all(link in ids or link.startswith("data:") for link in links)
    embedded = [link for link in links if link.startswith("data:")]
    assert len(embedded) == len(set(embedded)) >= 3
    cards = made.deck.cards[: len(made.outputs.settings.printing.imposition.slots)]
    names = [made.deck.face(placement).source.name for card in cards for placement in card.placements]
    assert [title.text for title in root.findall("{*}g/{*}use/{*}title")] == names
    assert all(use.get("transform") for use in root.findall("{*}g/{*}use"))
