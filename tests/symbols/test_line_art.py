import pickle
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
import shapely
from PIL import Image, ImageDraw

from deckprint.drawing.emoji import CREDIT, emoji_file
from deckprint.drawing.line_art import line_drawing
from deckprint.drawing.masks import numbered, regions, shrunk
from deckprint.drawing.shapes import curve_points
from deckprint.model import Symbol
from deckprint.symbols.kinds.built_in import BuiltIn, classic_files
from deckprint.symbols.kinds.emoji import Emoji
from deckprint.symbols.kinds.figure import Figure
from deckprint.symbols.kinds.kind import as_line_art
from deckprint.symbols.kinds.picture import Picture, picture_face
from deckprint.symbols.preflight import findings, twins
from tests.symbols.helpers import clip_art, face_from, face_of, printed

SMALLEST, LARGE = 94, 400  # pixels across: 12 mm at 200 dpi, and enough to measure a line


def emoji(text, **style):
    source = Emoji(text, text, line_art=True, **style)
    face = picture_face(source, emoji_file(text).read_bytes(), None, 256)
    return replace(face, art=replace(face.art, credit=CREDIT))


@cache
def drawn(name):
    if path := classic_files().get(name):
        source = BuiltIn(name, name, line_art=True)
        return as_line_art(picture_face(source, path.read_bytes(), None, 256))
    return as_line_art(emoji(name))


def drawn_svg(body):
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">{body}</svg>'
    return as_line_art(picture_face(Picture("a", "a", line_art=True), svg.encode(), None, 256))


def copied(face, pixels=LARGE):
    """Where a one-bit copier puts toner."""
    return np.pad(printed(face, pixels).mean(2) < 128, 1)


def enclosed(ink):
    return (numbered(ink) > 0) & ~ink


def strokes_across(ink):
    """The width of each line that the middle row crosses, as a share of the symbol."""
    return np.diff(np.flatnonzero(np.diff(ink[len(ink) // 2])))[::2] / LARGE


def codes(faces, ground="#ffffff"):
    return [found.code for found in findings([Symbol((face,)) for face in faces], ground)]


@pytest.mark.parametrize("name", [*"🧀🍌☀☁🥚⛄🥛", "banana"])
def test_pale_things_have_a_closed_contour_at_the_smallest_size(name):
    face = drawn(name)
    ink = copied(face, SMALLEST)
    assert (ink | enclosed(ink)).mean() > 0.85 * face.outline.ink_area
    assert enclosed(ink).sum() > 0.5 * ink.sum()


def test_the_contour_is_even_and_inner_lines_are_thinner():
    face = drawn_svg(
        '<circle cx="50" cy="50" r="50" fill="ivory"/><circle cx="50" cy="50" r="20" fill="gold"/>'
    )
    left, inner, _, right = strokes_across(copied(face))
    assert 0.021 <= min(left, right) <= max(left, right) <= 0.026
    assert 0.012 < inner < left


def test_a_cheese_keeps_its_holes():
    assert len(regions(enclosed(copied(drawn("🧀"))))) >= 6


def test_a_drawing_keeps_its_own_outline_single_and_loses_its_highlight():
    ink = copied(drawn("star"))
    assert len(regions(ink)) == len(regions(enclosed(ink))) == 1


def test_small_dark_details_are_solid_and_large_dark_areas_are_open():
    assert copied(drawn("⚽"))[180:220, 180:220].all()
    assert all(copied(drawn(name)).mean() < 0.15 for name in "⚫💣🎩")


def test_a_clocks_hand_is_one_stroke():
    assert len(strokes_across(np.roll(copied(drawn("🕒")), 50, axis=0))) == 5  # with the rim's two edges


@pytest.mark.parametrize("ground", ["auto", "keep"])
def test_a_fine_pen_drawing_is_made_bold_enough_to_copy(ground):
    image = Image.new("RGB", (1500, 1500), "white")
    for radius in 650, 300:
        ImageDraw.Draw(image).circle((750, 750), radius, None, "black", 3)
    ink = copied(as_line_art(face_of(image, background=ground)), 150)
    assert len(regions(enclosed(ink))) == (2 if ground == "auto" else 3)


def test_a_gradient_draws_no_bands():
    face = drawn_svg(
        '<linearGradient id="g"><stop stop-color="#fee"/><stop offset="1" stop-color="#c00"/></linearGradient>'
        '<circle cx="50" cy="50" r="50" fill="url(#g)"/>'
    )
    assert len(strokes_across(copied(face))) == 2


def test_a_photo_shows_its_subject_and_not_its_grain():
    image = Image.new("RGB", (400, 400), "#8090a0")
    ImageDraw.Draw(image).circle((200, 200), 100, "#e0c090")
    grainy = np.asarray(image) + np.random.default_rng(0).normal(0, 8, (400, 400, 1))
    face = face_of(Image.fromarray(grainy.clip(0, 255).astype(np.uint8)), "JPEG", background="keep")
    ink = copied(drawn := as_line_art(face))
    assert len(regions(ink)) == len(regions(enclosed(ink))) == 2
    assert [remark.code for remark in drawn.remarks] == ["photo-in-lines"]
    assert as_line_art(face_of(clip_art())).remarks == ()


@pytest.mark.parametrize(
    "make",
    [
        lambda: emoji("🐝"),
        lambda: emoji("🌧", outline="#ffffff"),
        lambda: face_from(Figure.numbered(333)),
        lambda: face_of(clip_art()),
        lambda: face_of(clip_art(), crop="circle", zoom=1.5),
        lambda: face_of(Image.new("RGB", (600, 3), "red")),
    ],
)
def test_any_face_becomes_black_shapes_within_its_outline(make):
    original = make()
    face = pickle.loads(pickle.dumps(as_line_art(original)))
    (shape,) = face.art.items
    assert (shape.fill, shape.stroke, shape.role) == ("#000000", None, "type")
    points = shapely.MultiPoint(list(curve_points(shape.path)))
    assert shapely.Polygon(face.outline.points * face.span + face.anchor).covers(points)
    assert shapely.box(*face.art.box).covers(points)
    assert len(shape.path) < 2000
    assert (face.content_hash, face.credit) == (original.content_hash, original.credit)
    assert face.pixels_across is None
    assert face.art.key == as_line_art(original).art.key


def test_a_stickers_band_is_not_drawn():
    assert len(strokes_across(copied(as_line_art(emoji("🔴", outline="#ffffff"))))) == 2


def test_bare_artwork_is_drawn_in_its_own_place():
    original = emoji("🧀")
    drawing = line_drawing(original.art)
    assert drawing.credit == CREDIT
    ink = copied(replace(drawn("🧀"), art=drawing))
    assert shrunk(ink ^ copied(drawn("🧀")), 2).sum() < 0.02 * ink.sum()


@pytest.mark.parametrize("pair", ["🍎🍏", "❤💙", "📕📗", "🟥🟦", ("🇫🇷", "🇮🇹")])
def test_pictures_that_only_colour_told_apart_are_alike(pair):
    faces = [drawn(name) for name in pair]
    assert codes(faces) == ["pictures-alike-in-lines"]
    assert not list(twins([Symbol((face,)) for face in faces]))


def test_different_pictures_raise_no_warning():
    assert codes(map(drawn, "🍏🍊🍅🍑🍐💧🥚☁🍱📓🚌🚒🐶🐻👦👧😀😢⚽🏀")) == []


def test_the_built_in_drawings_raise_no_warning():
    assert codes(map(drawn, classic_files())) == []


def test_built_in_shapes_of_different_figures_are_not_alike():
    sources = (replace(Figure.numbered(number), line_art=True) for number in range(20))
    assert codes(as_line_art(face_from(source)) for source in sources) == []


def test_black_lines_are_faint_on_a_black_card():
    assert codes([drawn("🧀")], "#111111") == ["picture-faint"]
