import io
import os
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfReader

from deckprint.drawing.shapes import Page
from deckprint.drawing.writers.images import Images
from deckprint.drawing.writers.pdf import pdf_bytes
from deckprint.drawing.writers.pdf_metadata import PdfOptions
from deckprint.drawing.writers.separation import srgb_profile
from tests.drawing.writers.reading import (
    dictionaries,
    ghostscript,
    of_subtype,
    operations,
    poppler,
    share_unlike,
)
from tests.print.measuring import page_pixels
from tests.support import build, program, tinted_pictures, write_config

KINDS = ["rgb", "cmyk", "x-4 rgb", "x-4", "x-1a"]


@pytest.mark.parametrize("kind", KINDS)
def test_every_pdf_is_well_formed_and_needs_no_font(printed, kind):
    paths = sorted(printed(kind).folder.glob("*.pdf"))
    assert [path.stem for path in paths] == ["back", "box", "cards", "legend", "rules", "sheets"]
    for path in paths:
        checked = subprocess.run([program("qpdf"), "--check", path], capture_output=True, text=True)
        assert (checked.returncode, checked.stderr) == (0, "")
        assert not [entry for entry in dictionaries(path) if entry.get("/Type") == "/Font"]
        assert PdfReader(path, strict=True).metadata.title == f"Mixed (bag) é: {path.stem}"


def test_a_font_in_a_users_svg_is_embedded_or_outlined(tmp_path):
    tinted_pictures(tmp_path / "pictures", 2)
    (tmp_path / "pictures/sign.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 20"><rect width="40" height="20" fill="gold"/>'
        '<text x="3" y="15" font-family="Helvetica">Hey</text></svg>'
    )
    path = build(tmp_path, "symbols: pictures\noutput: {formats: [pdf]}").folder / "cards.pdf"
    listed = subprocess.run([program("pdffonts"), path], capture_output=True, text=True, check=True)
    assert [line for line in listed.stdout.splitlines()[2:] if line.split()[-5] != "yes"] == []


@pytest.mark.parametrize("name", ["sheets", "back"])
@pytest.mark.parametrize("kind", ["rgb", "x-4", "x-1a"])
@pytest.mark.sampled(2)
def test_poppler_pdfium_and_ghostscript_agree(printed, tmp_path, kind, name):
    path = printed(kind).folder / f"{name}.pdf"
    pdfium = page_pixels(path, scale=5)
    smooth = "-dGraphicsAlphaBits=4"
    for other in (
        poppler(path, 127, tmp_path / "page"),
        ghostscript(path, "ppmraw", 127, tmp_path / "gs.ppm", smooth),
    ):
        # Each has its own idea of how thin lines and inks look on a screen.
        assert share_unlike(pdfium, other, tolerance=80) < 0.002
    assert (pdfium.min(-1) < 200).mean() > 0.1


def test_rgb_is_tagged_srgb(printed):
    folder = printed("rgb").folder
    for path in folder.glob("*.pdf"):
        assert not {name for _, name in operations(path)} & {"rg", "RG", "k", "K", "g", "G"}
        assert "/DeviceRGB" not in [image["/ColorSpace"] for image in of_subtype(path, "/Image")]
    family, profile = PdfReader(folder / "cards.pdf").pages[0]["/Resources"]["/ColorSpace"]["/sRGB"]
    assert (family, profile.get_object().get_data()) == ("/ICCBased", srgb_profile())
    with Image.open(folder / "preview.png") as preview:
        assert preview.info["icc_profile"] == srgb_profile()


@pytest.mark.parametrize("name", ["sheets", "cards"])
def test_each_symbol_is_embedded_once_and_svg_stays_vector(printed, name):
    path = printed("rgb").folder / f"{name}.pdf"
    pictures = [image for image in of_subtype(path, "/Image") if image["/ColorSpace"] != "/DeviceGray"]
    assert len(pictures) == (6 if name == "sheets" else 3)  # the back's pattern has small ones of its own
    forms = [form.get_data() for form in of_subtype(path, "/Form")]
    assert sum(b" .0039 0 .0314 scn" in form for form in forms) == 1  # the colour in flat.svg


def test_a_picture_has_no_more_pixels_than_its_largest_placement_needs(tmp_path):
    tinted_pictures(tmp_path / "pictures", 3, 1500)
    made = build(tmp_path, "symbols: pictures\ncard: {size: 50}\noutput: {formats: [pdf]}")
    ranges = made.deck.size_ranges().items()
    needed = sorted(face.art.box.width / face.span * most / 25.4 * 300 for face, (_, most) in ranges)
    images = [image for image in of_subtype(made.folder / "sheets.pdf", "/Image") if "/SMask" in image]
    shares = np.divide(sorted(image["/Width"] for image in images), needed)
    assert shares.min() >= 1
    assert shares.max() < 1.52  # a smaller reduction would only blur


@pytest.mark.parametrize("title", ["a (b\\ c", "þÿ é", "猫 🐶 <&>", "two\nlines"])
def test_any_title_reads_back(title):
    options = PdfOptions(title, standard="pdf/x-4")
    reader = PdfReader(io.BytesIO(pdf_bytes([Page(9, 9, ())], Images((), 72), options)), strict=True)
    assert reader.metadata.title == reader.xmp_metadata.dc_title["x-default"] == title


def test_the_built_in_pictures_need_no_pypdf(tmp_path):
    script = (
        "import sys, deckprint as d; d.build_deck(d.load_config(sys.argv[1])); print('pypdf' in sys.modules)"
    )
    config = write_config(tmp_path, "order: 2\nsymbols: {builtin: classic}\nlayout: {effort: draft}")
    environment = os.environ | {"DECKPRINT_CACHE": str(tmp_path / "cache")}
    done = subprocess.run(
        [sys.executable, "-c", script, config], capture_output=True, text=True, env=environment
    )
    assert (done.stdout, done.stderr) == ("False\n", "")
