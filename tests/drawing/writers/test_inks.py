import re

import numpy as np
import pytest
from PIL import Image

from deckprint.drawing.writers.separation import Separation, srgb_profile
from deckprint.messages.problems import InputError
from tests.drawing.writers.reading import ghostscript, of_subtype, operations, structure
from tests.support import build, cmyk_profile, require

CMYK = ["cmyk", "x-4", "x-1a"]


@pytest.mark.parametrize("kind", CMYK)
@pytest.mark.sampled(1)
def test_a_cmyk_file_holds_no_rgb(printed, kind):
    for path in printed(kind).folder.glob("*.pdf"):
        assert not re.search("RGB|ICCBased|/Lab", structure(path))
        assert not {name for _, name in operations(path)} & {"rg", "RG", "cs", "CS", "sh"}
        assert {image["/ColorSpace"] for image in of_subtype(path, "/Image")} <= {
            "/DeviceCMYK",
            "/DeviceGray",
        }


@pytest.mark.parametrize("kind", CMYK)
@pytest.mark.sampled(1)
def test_the_ink_limit_holds_on_the_plates(printed, tmp_path, kind):
    for name in ("sheets", "back"):
        plates = ghostscript(printed(kind).folder / f"{name}.pdf", "tiff32nc", 100, tmp_path / "plates.tif")
        assert 200 < plates.sum(-1).max() / 2.55 <= 220.5


@pytest.mark.parametrize("limit", [100, 240, 300])
def test_no_colour_exceeds_the_limit(limit):
    levels = np.arange(0, 256, 15, dtype=np.uint8)
    every = Image.fromarray(np.stack(np.meshgrid(levels, levels, levels), -1).reshape(18, -1, 3))
    free, held = (np.asarray(Separation(cmyk_profile(), most).image(every), int) for most in (None, limit))
    within = free.sum(-1) <= limit * 2.55
    assert held.sum(-1).max() <= limit * 255 / 100
    assert np.array_equal(free[within], held[within])
    assert np.array_equal(free[..., 3], held[..., 3])


@pytest.mark.parametrize("setting", ["print.color=cmyk", "print.standard=pdf/x-1a"])
def test_black_words_and_marks_are_on_the_black_plate_alone(tmp_path, setting):
    text = "symbols: [six, nine, ten]\ntext: {color: black}\ncard: {numbers: true}\noutput: {formats: [pdf]}"
    made = build(tmp_path, text, setting, f"print.profile={cmyk_profile()}")
    plates = ghostscript(made.folder / "sheets.pdf", "tiff32nc", 100, tmp_path / "plates.tif")
    assert plates[..., :3].max() == 0
    assert (plates[..., 3] == 255).mean() > 0.01


def test_flattening_leaves_black_words_sharp_on_the_black_plate(printed):
    made = printed("x-1a")
    assert [0, 0, 0, 1] in [values for values, name in operations(made.folder / "cards.pdf") if name == "k"]


@pytest.mark.parametrize(
    ("content", "message"),
    [(srgb_profile(), "is a profile for RGB"), (b"<html>", "not a usable ICC profile")],
    ids=["rgb", "damaged"],
)
def test_a_wrong_profile_is_refused(tmp_path, content, message):
    (tmp_path / "shop.icc").write_bytes(content)
    with pytest.raises(InputError, match=message):
        build(tmp_path, "order: 2\nprint: {color: cmyk, profile: shop.icc}")
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("setting", ["print.color=cmyk", "print.standard=pdf/x-4", "print.shop=meinspiel"])
def test_without_a_profile_there_is_no_silent_fallback(tmp_path, setting):
    with pytest.raises(InputError, match="Shops publish theirs"):
        build(tmp_path, "order: 2", setting)


def test_a_profile_that_opens_but_cannot_convert_is_refused_at_once():
    path = require(next(cmyk_profile().parent.glob("ps_cmyk.icc"), None), "Ghostscript's PostScript profile")
    with pytest.raises(InputError, match=r"print\.profile: ps_cmyk\.icc cannot turn colours into inks"):
        Separation(path, None)


def test_a_damaged_profile_is_refused_at_once_or_works(tmp_path):
    whole, path, refused = cmyk_profile().read_bytes(), tmp_path / "shop.icc", 0
    for at in range(0, 256, 4):  # the header and the table of tags
        path.write_bytes(whole[:at] + b"\xff" * 4 + whole[at + 4 :])
        try:
            separation = Separation(path, 300)
        except InputError:
            refused += 1
        else:
            assert separation.image(Image.new("RGB", (2, 2), "red")).mode == "CMYK"
    assert 0 < refused < 64
