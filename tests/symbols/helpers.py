import io
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from deckprint.config.loading import parse_config
from deckprint.deck.plan import plan_deck, supply_for
from deckprint.deck.settings import deck_settings
from deckprint.drawing.shapes import Page
from deckprint.drawing.writers.images import Images
from deckprint.drawing.writers.pdf import page_image
from deckprint.messages.reporting import Reporter
from deckprint.symbols.kinds.kind import FaceLoader
from deckprint.symbols.kinds.picture import Picture, picture_face
from deckprint.symbols.loading import load_symbols
from deckprint.symbols.settings import symbol_settings
from deckprint.system.files import Locator


def config_of(text):
    return parse_config(text, Path("deck.yaml"))


def symbol_settings_of(text):
    return symbol_settings(config_of(text))


def listed(text, reporter=None):
    return supply_for(deck_settings(config_of(text), Reporter()), reporter or Reporter()).listed


def planned(text, reporter=None):
    reporter = reporter or Reporter()
    return plan_deck(deck_settings(config_of(text), reporter), reporter)


def loaded(text):
    return load_symbols(planned(text).sources, FaceLoader(config_of(text).locator, 256), Reporter())


def encoded(image, kind="PNG", **options):
    stream = io.BytesIO()
    image.save(stream, kind, **options)
    return stream.getvalue()


def face_of(image, kind="PNG", name="picture", **style):
    return picture_face(Picture(name, name, **style), encoded(image, kind), None, 400)


def printed(face, pixels=200):
    """The face's circle filling a white PDF page, read back as RGB integers."""
    page = Page(50, 50, (face.stamp(25, 25, 50),))
    return np.asarray(page_image(page, Images(page.items, 300, keep=False), (pixels, pixels)), int)


def clip_art(ground=(0, 0, 0, 0), size=300):
    """A white disc in a black ring, with a red eye and a blue tail. It has no symmetry."""
    image = Image.new("RGBA" if len(ground) == 4 else "RGB", (1200, 1200), ground)
    draw = ImageDraw.Draw(image)
    draw.polygon([(700, 700), (1080, 860), (820, 1080)], "blue")
    draw.ellipse((200, 200, 900, 900), "white", "black", 24)
    draw.ellipse((330, 450, 450, 570), "red")
    return image.resize((size, size), Image.Resampling.LANCZOS)


def photo(seed=0, size=(300, 200)):
    blobs = np.random.default_rng(seed).integers(0, 256, (5, 7, 3), np.uint8)
    return Image.fromarray(blobs).resize(size, Image.Resampling.BICUBIC)


def values(symbols):
    return [[face.value for face in faces] for faces in symbols]


def face_from(source):
    return source.draw(FaceLoader(Locator(Path()), 400))
