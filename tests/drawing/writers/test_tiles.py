import numpy as np
import pytest
from PIL import Image

from deckprint.drawing import curves
from deckprint.drawing.shapes import Bitmap, Box, Page, Shape, Stamp, place
from deckprint.drawing.writers import pdf
from deckprint.drawing.writers.images import Images
from deckprint.drawing.writers.pdf import page_image, pdf_bytes
from deckprint.drawing.writers.pdf_metadata import PdfOptions
from deckprint.messages.problems import InputError
from tests.drawing.writers.reading import ghostscript, of_subtype, poppler, share_unlike
from tests.support import pdf_pixels

VEIL = Bitmap("veil", Image.new("RGBA", (40, 40), (200, 0, 0, 128)), Box(-5, -5, 5, 5))
READERS = {
    "pdfium": lambda path, dpi: pdf_pixels(path, dpi)[0],
    "poppler": lambda path, dpi: poppler(path, dpi, path.with_suffix("")),
    "ghostscript": lambda path, dpi: ghostscript(
        path, "ppmraw", dpi, path.with_suffix(".ppm"), "-dGraphicsAlphaBits=4"
    ),
}


def flattened(path, page, dpi=300):
    path.write_bytes(pdf_bytes([page], Images((), dpi), PdfOptions(flatten=True)))
    return path


@pytest.mark.parametrize("dpi", [47, 131, 300, 700])
@pytest.mark.parametrize("reader", READERS)
def test_tiles_show_no_seam(tmp_path, monkeypatch, reader, dpi):
    ground = Shape(curves.rectangle(Box(0, 0, 41, 37)), "#102040")
    page = Page(41, 37, (ground, Stamp(VEIL, place(20, 18, 30, 20))))
    monkeypatch.setattr(pdf, "MOST_WHOLE_PIXELS", 0)
    monkeypatch.setattr(pdf, "TILE", 100)
    tiled = flattened(tmp_path / "tiled.pdf", page)
    assert len(of_subtype(tiled, "/Image")) > 1
    inside = READERS[reader](tiled, dpi)[6:-6, 6:-6]
    assert np.abs(inside - (108, 16, 32)).max() <= 4


def test_tiles_and_strips_keep_every_detail_in_its_place(tmp_path, monkeypatch):
    stamps = (Stamp(VEIL, place(5 + 6 * at, 4 + 5 * at, 0.7, 25 * at)) for at in range(6))
    page, size = Page(50.8, 38.1, tuple(stamps)), (600, 450)
    whole = np.asarray(page_image(page, Images((), 300), size), int)
    monkeypatch.setattr(pdf, "MOST_WHOLE_PIXELS", 0)
    monkeypatch.setattr(pdf, "TILE", 100)
    in_strips = np.asarray(page_image(page, Images((), 300), size), int)
    (tiled,) = pdf_pixels(flattened(tmp_path / "tiled.pdf", page), 300)
    assert share_unlike(whole, in_strips, tolerance=8) == share_unlike(whole, tiled) == 0


def test_a_small_page_is_one_picture(tmp_path):
    path = flattened(tmp_path / "a4.pdf", Page(210, 297, (Stamp(VEIL, place(20, 20)),)))
    assert [(image["/Width"], image["/Height"]) for image in of_subtype(path, "/Image")] == [(2480, 3508)]


def test_a_huge_sheet_has_pixels_only_where_it_has_artwork(tmp_path):
    path = flattened(tmp_path / "huge.pdf", Page(5000, 5000, (Stamp(VEIL, place(4000, 1000, 3)),)), 1200)
    assert 1 <= len(of_subtype(path, "/Image")) <= 4
    (pixels,) = pdf_pixels(path, 5.08)
    inked = np.argwhere(pixels[..., 1] < 190)
    assert inked.mean(0) == pytest.approx((199.5, 799.5), abs=1)
    assert 25 <= len(inked) <= 49


def test_endless_flattening_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"print\.dpi.*too many pixels to flatten"):
        flattened(tmp_path / "huge.pdf", Page(5000, 5000, (Stamp(VEIL, place(2500, 2500, 500)),)))
