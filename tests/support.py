"""Making small decks, and reading their files back as pixels."""

import io
import os
import shutil
import subprocess
import sys
from itertools import product
from pathlib import Path

import numpy as np
import pypdfium2 as pdfium
import pytest
import resvg_py
from PIL import Image, ImageDraw

from deckprint.build import build_deck
from deckprint.config.loading import load_config

ROOT = Path(__file__).parents[1]
# Far enough apart to be told from each other, and from white, after any rendering.
TINTS = [tint for tint in product(range(0, 211, 42), repeat=3) if min(tint) == 0 and max(tint) >= 84]


def write_config(folder, text, name="deck.yaml"):
    path = Path(folder) / name
    path.write_text(text, "utf-8")
    return path


def build(folder, text, *overrides):
    """Build the config text into `folder`/out, with draft layouts unless it says otherwise."""
    draft = [] if "effort" in text else ["layout.effort=draft"]
    return build_deck(load_config(write_config(folder, text), [*draft, *overrides]), Path(folder) / "out")


def tinted_pictures(folder, count, size=160):
    """PNGs named 0.png, 1.png ..., each one polygon in its own colour from TINTS."""
    folder = Path(folder)
    folder.mkdir(parents=True, exist_ok=True)
    for number in range(count):
        image = Image.new("RGBA", (size, size))
        circle = (size / 2, size / 2, size / 2 - 2)
        ImageDraw.Draw(image).regular_polygon(circle, 3 + number % 5, 17 * number, fill=TINTS[number])
        image.resize((size, size - number % 3 * size // 5), Image.Resampling.NEAREST).save(
            folder / f"{number}.png"
        )
    return folder


def pdf_pixels(path, dpi=100):
    """Each page as an array of RGB integers."""
    document = pdfium.PdfDocument(Path(path).read_bytes())
    return [np.asarray(page.render(scale=dpi / 72).to_pil().convert("RGB"), int) for page in document]


def svg_pixels(path, width):
    png = resvg_py.svg_to_bytes(
        svg_string=Path(path).read_text("utf-8"),
        width=width,
        dpi=96,
        background="white",
        skip_system_fonts=True,
    )
    return np.asarray(Image.open(io.BytesIO(bytes(png))).convert("RGB"), int)


def run(*arguments, **options):
    """The real command, in a process of its own."""
    command = [sys.executable, "-m", "deckprint", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=300, **options)


def require(found, what):
    """Skip without an outside tool or file, except in CI, which installs them all."""
    if not found:
        (pytest.fail if os.environ.get("DECKPRINT_TEST_ALL") else pytest.skip)(f"{what} is not installed")
    return found


def program(name):
    return require(shutil.which(name), name)


def cmyk_profile():
    """Ghostscript's, which may be read but not shipped."""
    places = ("/usr/share/color/icc/ghostscript", "/usr/share/ghostscript", "/opt/homebrew/share/ghostscript")
    found = (path for place in places for path in Path(place).rglob("default_cmyk.icc"))
    return require(next(found, None), "Ghostscript's CMYK profile")


def examples(thorough):
    """How many to ask of Hypothesis, where each is slow."""
    return thorough if os.environ.get("DECKPRINT_TEST_ALL") else thorough // 4
