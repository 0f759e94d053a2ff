import numpy as np
import pytest
import shapely
from pypdf import PdfReader
from shapely import affinity

from deckprint.system.units import POINTS_PER_MM
from tests.print.measuring import page_pixels, patches, tinted, within
from tests.support import build, pdf_pixels

SMALL = "order: 2\nsymbols: {builtin: shapes}\noutput: {formats: [pdf]}\n"


@pytest.mark.parametrize("shape", ["circle", "square", "rectangle", "hexagon", "pentagon"])
def test_bleed_is_filled_to_the_edge_with_no_outline(tmp_path, shape):
    made = build(tmp_path, SMALL, f"card.shape={shape}", "card.border=2mm blue", "card.background=yellow")
    path, card = made.folder / "cards.pdf", made.deck.room.shape
    pixels = page_pixels(path)
    inner = affinity.translate(card.polygon(-2), card.width / 2 + 3, card.height / 2 + 3)
    assert tinted(within(pixels, shapely.box(0, 0, 200, 200) - inner.buffer(0.3)), (0, 0, 255), 2).all()
    assert tinted(within(pixels, inner.buffer(-0.3) - inner.buffer(-2.7)), (255, 255, 0), 2).all()
    pages = PdfReader(path).pages
    assert len(pages) == 7
    for page in pages:
        trim, bleed = (np.array(box, float) / POINTS_PER_MM for box in (page.trimbox, page.bleedbox))
        assert trim == pytest.approx([3, 3, card.width + 3, card.height + 3], abs=0.001)
        assert bleed == pytest.approx([0, 0, card.width + 6, card.height + 6], abs=0.001)


@pytest.mark.parametrize("border", ["0mm", "1mm navy", "4mm navy"])
def test_numbers_are_tiny_and_clear_of_the_symbols(tmp_path, border):
    plain, numbered = (
        page_pixels(
            build(tmp_path, SMALL, f"card.border={border}", f"card.numbers={flag}").folder / "cards.pdf",
            4,
            10,
        )
        for flag in ("false", "true")
    )
    (digit,) = patches(np.abs(plain - numbered).max(-1) > 40, 10)
    left, top, right, bottom = digit.bounds
    assert right - left < bottom - top < 2
    assert bottom < 88 - 0.5
    assert np.ptp(within(plain, digit.buffer(0.2), 10), axis=0).max() == 0


def test_cards_are_on_the_sheets_in_order(tmp_path):
    made = build(tmp_path, SMALL)
    sheets = [page_pixels(made.folder / "sheets.pdf", page, 2) for page in (0, 1)]
    assert len(pdf_pixels(made.folder / "sheets.pdf", 5)) == 2
    disc = np.hypot(*(np.indices((160, 160)) - 79.5)) < 80
    for at in range(7):
        x, y, _ = (round(2 * part) for part in made.outputs.settings.printing.imposition.slots[at % 6])
        on_sheet = sheets[at // 6][y - 80 : y + 80, x - 80 : x + 80]
        alone = page_pixels(made.folder / "cards.pdf", at, 2)[11:171, 11:171]
        assert np.abs(on_sheet - alone)[disc].mean() < 1
