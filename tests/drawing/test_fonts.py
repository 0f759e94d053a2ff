"""Fonts as other computers have them. Each test's process sees a folder of installed fonts of its own."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib.tables._c_m_a_p import CmapSubtable

from deckprint.drawing.fonts import find_font
from deckprint.drawing.lettering import lettering
from deckprint.drawing.shapes import curve_points
from deckprint.engines.typst import built_in_folder
from deckprint.system.files import Locator, package_folder

SCRIPT = """
import json, sys
from pathlib import Path
from deckprint import InputError
from deckprint.drawing.fonts import find_font
from deckprint.drawing.lettering import lettering
from deckprint.drawing.shapes import curve_points
from deckprint.system.files import Locator
def points(text, font):
    try:
        return list(curve_points(lettering(text, font=find_font(font, Locator(Path()))).items[0].path))
    except InputError as error:
        return error.problems[0].code
print(json.dumps([points(*job) for job in json.loads(sys.argv[1])]))
"""
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="fonts are installed as on Linux")


def set_with_installed_fonts(*jobs):
    Path("fonts.conf").write_text(f"<fontconfig><dir>{Path('fonts').resolve()}</dir></fontconfig>")
    environment = os.environ | {"FONTCONFIG_FILE": str(Path("fonts.conf").resolve())}
    done = subprocess.run(
        [sys.executable, "-c", SCRIPT, json.dumps(jobs)], env=environment, capture_output=True, check=True
    )
    return json.loads(done.stdout)


def slant(points):
    """Of an I."""
    xs, ys = np.array(points).T
    return xs[ys < ys.mean()].mean() - xs[ys > ys.mean()].mean()


def boxes(family, characters):
    """A font that draws one square for all of them."""
    pen = TTGlyphPen(None)
    pen.moveTo((100, 0))
    for corner in ((100, 700), (100 + 50 * len(family), 700), (100 + 50 * len(family), 0)):
        pen.lineTo(corner)
    pen.closePath()
    font, glyph = FontBuilder(1000), pen.glyph()
    font.setupGlyphOrder([".notdef", "box"])
    font.setupCharacterMap({})
    table = CmapSubtable.newSubtable(13)
    table.platformID, table.platEncID, table.language, table.cmap = 3, 10, 0, dict.fromkeys(characters, "box")
    font.font["cmap"].tables = [table]
    font.setupGlyf({".notdef": glyph, "box": glyph})
    font.setupHorizontalMetrics({".notdef": (1000, 100), "box": (1000, 100)})
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable({"familyName": family, "styleName": "Regular", "psName": family.replace(" ", "")})
    font.setupOS2()
    font.setupPost()
    Path("fonts").mkdir(exist_ok=True)
    font.save(f"fonts/{family}.ttf")


def test_macs_font_of_boxes_counts_as_no_font_and_hides_no_other():
    boxes("LastResort", range(0x100, 0xD000))
    boxes("A Rare Script Font", [ord("ᬅ")])
    missing, present = set_with_installed_fonts(("ꕙ", None), ("ᬅ", None))
    assert missing == "font-lacks-character"
    assert np.ptp(np.array(present)[:, 0]) == pytest.approx(5 * len("A Rare Script Font"))


def test_a_familys_styles_are_told_apart():
    Path("fonts").mkdir()
    for package in ("fontpkg_roboto_condensed", "fontpkg_roboto"):
        shutil.copytree(package_folder(package) / "files", "fonts", dirs_exist_ok=True)
    usual, narrow, upright, italic, built_in, absent = set_with_installed_fonts(
        *(("mmmm", font) for font in ("Roboto", "roboto condensed")),
        *(
            ("I", font)
            for font in ("Roboto Condensed", "Roboto Condensed Italic", "Nunito-Italic", "Roboto Serif")
        ),
    )
    assert np.array(narrow)[:, 0].max() < 0.92 * np.array(usual)[:, 0].max()
    assert abs(slant(upright)) < 1 and min(slant(italic), slant(built_in)) > 4
    assert absent == "font-not-installed"


def test_a_file_of_the_built_in_family_prints_in_its_own_style():
    shutil.copy(next(built_in_folder().glob("*Italic*")), "Nunito-Italic.ttf")
    own, usual = (
        lettering("I", font=find_font(font, Locator(Path()))) for font in ("Nunito-Italic.ttf", None)
    )
    assert (
        slant(list(curve_points(own.items[0].path))) > 4 > abs(slant(list(curve_points(usual.items[0].path))))
    )
