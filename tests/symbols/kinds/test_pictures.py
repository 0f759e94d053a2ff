import base64
import re
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw

from deckprint.drawing.colours import lab
from deckprint.messages.problems import InputError
from deckprint.symbols.colouring import recoloured
from deckprint.symbols.kinds.figure import SHAPE_COUNT, Figure
from tests.support import build
from tests.symbols.helpers import clip_art, face_from, face_of, loaded, photo, printed


def test_a_photo_is_whole_with_rounded_corners():
    ink = shapely.Polygon(face_of(photo(), "JPEG").outline.points)
    left, top, right, bottom = ink.bounds
    assert (right - left) / (bottom - top) == pytest.approx(1.5, 0.02)
    assert 0.98 < ink.area / ink.envelope.area < 0.998


def test_keep_leaves_the_ground():
    art = clip_art((0, 200, 0))
    green = [(printed(face_of(art, background=way)) == (0, 200, 0)).all(2).mean() for way in ("auto", "keep")]
    assert green[0] == 0 and green[1] > 0.2


@pytest.mark.parametrize(("crop", "area"), [("circle", 0.785), ("square", 0.53)])
@pytest.mark.parametrize(("across", "colour"), [(0.1, (255, 0, 0)), (1, (0, 0, 255))])
def test_a_crop_follows_its_focus(crop, area, across, colour):
    image = Image.new("RGB", (300, 100), "red")
    image.paste("blue", (150, 0, 300, 100))
    pixels = printed(face_of(image, crop=crop, focus=(across, 0.5)))
    assert (abs(pixels - colour).max(2) < 128).mean() == pytest.approx(area, abs=0.03)


def test_a_sticker_shows_a_white_cloud_on_a_white_card():
    cloud = Image.new("RGBA", (200, 200))
    ImageDraw.Draw(cloud).ellipse((20, 60, 180, 140), "white")
    assert printed(face_of(cloud)).min() > 240
    pixels = printed(face_of(cloud, outline="#000000"))
    assert (pixels.max(2) < 40).mean() > 0.04 and pixels[100, 100].min() > 250


boxes = st.tuples(st.integers(0, 80), st.integers(0, 80), st.integers(1, 40), st.integers(1, 40))


@settings(max_examples=30)
@given(st.lists(boxes, min_size=1, max_size=4))
def test_the_outline_holds_all_the_ink(boxes):
    image = Image.new("RGBA", (130, 130))
    for x, y, width, height in boxes:
        image.paste("black", (x, y, x + width, y + height))
    face = face_of(image)
    rows, columns = np.nonzero(printed(face, 100).max(2) < 128)
    outline = shapely.Polygon(face.outline.points).buffer(0.015)
    assert shapely.contains_xy(outline, columns / 100 - 0.495, rows / 100 - 0.495).all()


def test_every_unusable_picture_is_named_at_once():
    Image.new("RGBA", (50, 50)).save("clear.png")
    for name in ("cut.jpg", "good.jpg"):
        photo().save(name)
    Path("cut.jpg").write_bytes(Path("cut.jpg").read_bytes()[:2000])
    with pytest.raises(InputError, match=r"clear\.png: the picture is blank") as raised:
        loaded("symbols: [clear.png, cut.jpg, good.jpg]")
    assert "cut.jpg: the picture is cut short" in str(raised.value) and "good" not in str(raised.value)


def test_no_exif_and_no_absolute_path_reaches_the_output(tmp_path):
    exif = Image.Exif()
    exif[0x010F] = "PrivateCamera"
    for number, name in enumerate(["a & b.jpg", "é.JPG", "c.png"]):
        photo(number).save(name, "JPEG", exif=exif)
    for file in build(tmp_path, f"symbols: '{tmp_path}'").files:
        content = file.read_bytes()
        content += b"".join(map(base64.b64decode, re.findall(rb"base64,([\w+/=]+)", content)))
        assert b"PrivateCamera" not in content and str(tmp_path).encode() not in content


@pytest.mark.parametrize("original", ["clip art", "photo", "vector"])
def test_eight_colourings_are_easy_to_tell_apart(original):
    face = (
        face_from(Figure.numbered(1))
        if original == "vector"
        else face_of(photo() if original == "photo" else clip_art())
    )
    looks = [printed(recoloured(face, colouring), 60) for colouring in range(8)]
    usual = [lab(np.median(pixels[pixels.min(2) < 250], axis=0)) for pixels in looks]
    assert min(np.linalg.norm(one - other) for one, other in combinations(usual, 2)) > 25


def test_there_are_different_shapes_for_the_largest_plane():
    assert len({Figure.numbered(number).name for number in range(SHAPE_COUNT)}) == SHAPE_COUNT > 128 * 129
