"""Photos made from the public-domain ones, and reading what is printed of them."""

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from deckprint.drawing import curves
from deckprint.drawing.shapes import Box, Page, Shape, Stamp, place
from deckprint.drawing.writers.images import Images
from deckprint.drawing.writers.pdf import page_image
from deckprint.messages.reporting import Reporter
from deckprint.symbols.kinds.kind import FaceLoader
from deckprint.symbols.loading import load_symbols
from tests.fetch import FOLDER
from tests.symbols.helpers import listed, symbol_settings_of

# The square around each portrait's head, in which the face is about 0.4 as wide.
BUSTS = {"astronaut.png": (110, 0, 340, 230), "grace_hopper.jpg": (45, 0, 485, 440)}


def opened(name):
    with Image.open(FOLDER / name) as image:
        return image.convert("RGB")


def group_photo(size, places, side):
    """Busts at these places, which take turns, on a softly blotched wall."""
    blobs = np.random.default_rng(1).integers(120, 170, (9, 12, 3), np.uint8)
    image = Image.fromarray(blobs).resize(size, Image.Resampling.BILINEAR)
    for at, (x, y) in enumerate(places):
        name = list(BUSTS)[at % 2]
        bust = opened(name).crop(BUSTS[name]).resize((side, side), Image.Resampling.LANCZOS)
        image.paste(bust.point(lambda level, at=at: level - at), (x - side // 2, y - side // 2))
    return image


def toy(wall=(90, 140, 70)):
    """A shaded red ball on a grainy ground."""
    noise = np.random.default_rng(2).normal(0, 14, (400, 600, 1))
    image = Image.fromarray((np.array(wall) + noise).clip(0, 255).astype(np.uint8)).filter(
        ImageFilter.GaussianBlur(1)
    )
    for radius in range(130, 0, -2):
        ImageDraw.Draw(image).circle(
            (265 + radius // 4, 170 + radius // 4), radius, (255 - radius // 2, 140 - radius, 140 - radius)
        )
    return image


def faces_of(text, reporter=None):
    reporter = reporter or Reporter()
    symbols = load_symbols(listed(text, reporter), FaceLoader.of(symbol_settings_of(text)), reporter)
    return [symbol.faces[0] for symbol in symbols]


def codes(face):
    return [remark.code for remark in face.remarks]


def in_place(face, size):
    """The face as a PDF shows it, where it was in its photo of that size: RGB on black, and how opaque it is."""
    window = Box(*np.multiply(face.framing.window, size * 2)) if face.framing else Box(0, 0, *size)
    stamp = Stamp(face.art, place(window.left, window.top, max(window.width, window.height) / 100))

    def on(ground):
        page = Page(*size, (Shape(curves.rectangle(Box(0, 0, *size).grown(1)), ground), stamp))
        return np.asarray(page_image(page, Images(page.items, 300, keep=False), size), float)

    dark, light = on("#000000"), on("#ffffff")
    return dark, 1 - (light - dark).mean(2) / 255
