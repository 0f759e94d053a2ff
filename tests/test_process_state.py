"""A program that uses deckprint as a library keeps its own settings."""

import subprocess
import sys
import warnings
from concurrent.futures import ThreadPoolExecutor

import pillow_heif
import pytest
from PIL import Image

from deckprint.drawing.bitmaps import decode
from deckprint.drawing.svg_art import svg_art
from tests.support import run, write_config
from tests.symbols.helpers import encoded, photo

HOST = """
import sys, warnings
import numpy.polynomial  # NumPy adds filters of its own when it loads
from PIL import Image

def state():
    return Image.MAX_IMAGE_PIXELS, list(warnings.filters), "HEIF" in Image.OPEN

before = state()
import deckprint
deckprint.build_deck(deckprint.load_config(sys.argv[1]), sys.argv[2])
assert state() == before, (before, state())
"""
DECK = """
symbols: [photo.heic, five, six]
layout: {effort: draft}
pictures: {background: keep}
output: {formats: [pdf, cut]}
"""
# One tag, whose text would lie far beyond the end.
DAMAGED_EXIF = b"Exif\0\0II*\0\x08\0\0\0\x01\0\x0e\x01\x02\0\x40\0\0\0\xff\0\0\0\0\0\0\0"


def test_a_build_leaves_the_process_as_it_was(tmp_path):
    pillow_heif.from_pillow(photo()).save(tmp_path / "photo.heic")
    command = sys.executable, "-c", HOST, write_config(tmp_path, DECK), tmp_path / "out"
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert (tmp_path / "out/cut/sheet.dxf").exists()


def test_the_command_says_nothing_of_damaged_metadata(tmp_path):
    with pytest.warns(UserWarning):
        Image.Exif().load(DAMAGED_EXIF)
    (tmp_path / "damaged.jpg").write_bytes(encoded(photo(), "JPEG", exif=DAMAGED_EXIF))
    done = run("check", write_config(tmp_path, DECK.replace("photo.heic", "damaged.jpg")))
    assert done.returncode == 0 and "Warning" not in done.stderr


@pytest.mark.filterwarnings("error")
def test_a_photo_of_200_megapixels_opens_without_a_warning():
    limit = Image.MAX_IMAGE_PIXELS
    content = encoded(Image.new("L", (16_320, 12_240), 99), "JPEG")
    assert decode(content, 400).image.size == (400, 300)
    assert limit == Image.MAX_IMAGE_PIXELS


@pytest.mark.filterwarnings("error")
def test_threads_decode_past_a_low_limit_in_silence_and_put_it_back(monkeypatch):
    scene = photo(size=(96, 64))
    files = [encoded(scene, "JPEG"), encoded(scene, "TIFF"), encoded(scene.reduce(4))]
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", 300)
    filters = list(warnings.filters)
    with ThreadPoolExecutor(8) as pool:
        sizes = list(pool.map(lambda content: decode(content, 96).size, files * 100))
    assert sizes == [(96, 64), (96, 64), (24, 16)] * 100
    assert svg_art(b'<svg viewBox="0 0 2 2"><circle r="1"/></svg>').image.width > 300
    assert (Image.MAX_IMAGE_PIXELS, warnings.filters) == (300, filters)
