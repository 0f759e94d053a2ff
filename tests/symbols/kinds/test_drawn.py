"""Drawn symbols, tiles and bases, read back from their pixels."""

import math
from fractions import Fraction

import numpy as np
import pytest
from PIL import Image, ImageDraw

from deckprint import InputError, Reporter, check_deck, load_config
from deckprint.drawing.colours import PALETTE, to_rgb
from deckprint.drawing.masks import regions
from deckprint.drawing.shapes import Box, Drawing, Page, largest_scales
from deckprint.drawing.writers.images import Images
from deckprint.drawing.writers.pdf import page_image
from deckprint.symbols.drawn.forms import POSITIONS, SHAPES
from deckprint.symbols.loading import read_picture
from deckprint.symbols.settings import symbol_settings
from tests.support import build, pdf_pixels, run, write_config


def face_of(folder, item, more=""):
    config = load_config(write_config(folder, f"symbols: [{item}]\n{more}"))
    return read_picture(config.symbols[0], "symbols", symbol_settings(config), Reporter())


def pixels(face):
    page = Page(100, 100, (face.upright_in(Box(2, 2, 98, 98)),))
    return np.asarray(page_image(page, Images(page.items, 100), (400, 400)).convert("RGB"), int)


def where(image, colour):
    return np.abs(image - to_rgb(PALETTE.get(colour, colour))).max(2) < 30


def blobs(mask):
    return [part for part in regions(mask) if part.area > 60]


@pytest.mark.parametrize(("form", "colour"), [("dots", "blue"), ("tenframe", "red")])
def test_each_number_has_so_many_dots(tmp_path, form, colour):
    counts = [
        len(blobs(where(pixels(face_of(tmp_path, f"{{draw: {form} {n}}}")), colour))) for n in range(21)
    ]
    assert counts == list(range(21))


def test_tallies_come_in_fives(tmp_path):
    counts = [
        len(blobs(where(pixels(face_of(tmp_path, f"{{draw: tally {n}}}")), "purple"))) for n in range(1, 21)
    ]
    assert counts == [n // 5 + n % 5 for n in range(1, 21)]


@pytest.mark.parametrize(("form", "colour"), [("pie", "orange"), ("bar", "green")])
@pytest.mark.parametrize("fraction", ["1/2", "2/4", "2/5", "7/12", "3/3"])
def test_a_fraction_fills_its_parts(tmp_path, form, colour, fraction):
    full = "{0}/{0}".format(fraction.partition("/")[2])
    image, whole = (pixels(face_of(tmp_path, f"{{draw: {form} {one}}}")) for one in (fraction, full))
    assert len(blobs(where(image, colour))) == int(fraction.partition("/")[0])
    assert where(image, colour).sum() / where(whole, colour).sum() == pytest.approx(
        Fraction(fraction), abs=0.03
    )


@pytest.mark.parametrize(
    ("time", "hour", "minute"), [("3:30", 105, 180), ("12:15", 7.5, 90), ("19:45", 232.5, 270)]
)
def test_a_clocks_hands_show_its_time(tmp_path, time, hour, minute):
    image = pixels(face_of(tmp_path, f"{{draw: clock {time}}}"))
    middle = np.argwhere(where(image, "turquoise")).mean(0)
    for colour, wanted in ("red", hour), ("blue", minute):
        down, across = np.argwhere(where(image, colour)).mean(0) - middle
        assert math.degrees(math.atan2(across, -down)) % 360 == pytest.approx(wanted, abs=5)


def test_the_ball_lies_where_its_word_says(tmp_path):
    def ball_from_box(position):
        image = pixels(face_of(tmp_path, f"{{draw: position {position}}}"))
        return np.argwhere(where(image, "red")).mean(0) - np.argwhere(where(image, "#e3b778")).mean(0)

    assert ball_from_box("above")[0] < ball_from_box("in")[0] < 0 < ball_from_box("under")[0]
    assert ball_from_box("left")[1] < -100 and ball_from_box("right")[1] > 100 > 30 > abs(
        ball_from_box("between")[1]
    )


@pytest.mark.parametrize("more", ["", "print: {color: black}"])
def test_all_are_distinct_vectors_within_their_outlines(tmp_path, more):
    items = [*(f"shape {name}" for name in SHAPES), *(f"position {name}" for name in POSITIONS), "clock 3:30"]
    made = build(tmp_path, f"symbols: [{', '.join(f'{{draw: {item}}}' for item in items)}]\n{more}")
    faces = [symbol.faces[0] for symbol in made.deck.symbols]
    assert all(isinstance(art, Drawing) for face in faces for art in largest_scales([face.stamp(0, 0, 1)]))
    for image in map(pixels, faces):
        assert (image[[0, 5, -6, -1]] == 255).all() and (image[:, [0, 5, -6, -1]] == 255).all()
    page = pdf_pixels(made.folder / "sheets.pdf")[0]
    assert (page.max(2) == page.min(2)).all() == bool(more)
    assert run("reprint", made.folder / "deck.json", "--cards", "1-31").returncode == 0


@pytest.mark.parametrize(
    ("form", "words", "drawn"),
    [
        ("clock", "['3:30', 7h15, halb fünf]", ["3:30", "7:15", "4:30"]),
        ("dots", "[7, zwölf, 0]", ["7", "12", "0"]),
        ("pie", "[2/5, 75%, {math: '\\frac{2}{6}'}]", ["2/5", "3/4", "2/6"]),
        ("colour", "[rot, hellblau, '#ff00aa']", ["red", "light blue", "#ff00aa"]),
    ],
)
def test_illustrate_gives_each_word_that_look(tmp_path, form, words, drawn):
    deck = build(tmp_path, f"symbols: {words}\ntext: {{illustrate: {form}, language: de}}").deck
    assert {symbol.faces[1].source.value for symbol in deck.symbols} == {f"{form} {one}" for one in drawn}


@pytest.mark.parametrize(
    ("config", "complaint"),
    [
        ("symbols: [1/2, 2/4, 1/3]\ntext: {illustrate: pie}", "the same thing"),
        ("symbols: ['3:30', '15:30', '1:00']\ntext: {illustrate: clock}", "the same thing"),
        ("symbols: [{draw: dots 7}, {draw: tally 7}, a]", "the same thing"),
        ("symbols: [{draw: bar 1/2}, 0.5, a]", "the same thing"),
        ("symbols: [1, 2, cat]\ntext: {illustrate: dots}", "cannot show “cat”"),
        ("symbols: [{draw: clock 25:61}, a, b]", "such as 3:30"),
        ("symbols: [{draw: pie 3/0}, a, b]", "up to 12 parts"),
        ("symbols: [{draw: dots 99}, a, b]", "from 0 to 20"),
        ("symbols: [{draw: clok 3}, a, b]", "did you mean `clock`"),
        ("symbols: {theme: colours}\nprint: {color: black}", "cannot be printed in black"),
    ],
)
def test_what_would_mislead_is_refused(tmp_path, config, complaint):
    with pytest.raises(InputError, match=complaint):
        check_deck(load_config(write_config(tmp_path, config)))


def test_the_same_thing_may_be_faces_of_one_symbol(tmp_path):
    made = build(tmp_path, "symbols: [{faces: [{draw: pie 1/2}, {draw: bar 2/4}, 50%]}, a, b]")
    assert sorted(len(symbol.faces) for symbol in made.deck.symbols) == [1, 1, 3]


@pytest.mark.parametrize("more", ["", "print: {color: black}"])
def test_a_picture_of_several_parts_gets_a_tile(tmp_path, more):
    for name, step in ("apart.png", 150), ("close.png", 104):
        image = Image.new("RGBA", (460, 120))
        for at in range(3):
            ImageDraw.Draw(image).ellipse((10 + at * step, 10, 110 + at * step, 110), fill="navy")
        image.save(tmp_path / name)
    items = "apart.png", "{draw: dots 7}", "close.png", "{file: apart.png, background: keep}"
    wholes = [
        [part.exterior for part in blobs(pixels(face_of(tmp_path, item, more)).min(2) < 200)]
        for item in items
    ]
    is_framed = [
        len(edges) > 1 and any(all(map(one.convex_hull.covers, edges)) for one in edges) for edges in wholes
    ]
    assert is_framed == [True, True, False, False]


@pytest.mark.parametrize("more", ["", "print: {color: black}"])
@pytest.mark.parametrize("item", ["{draw: clock 3:30", "{guess: ⬆️", "{guess: 👍"])
def test_a_picture_with_a_right_way_up_shows_its_base(tmp_path, item, more):
    def lowest_row(image):
        return (image[np.flatnonzero((image.max(2) < 90).any(1))[-1] - 8].max(1) < 90).sum()

    based, bare = (face_of(tmp_path, item + own, more) for own in ("}", ", underline: false}"))
    assert (
        lowest_row(pixels(based)) > 150
        and np.ptp(based.outline.points[:, 1]) * based.span > np.ptp(bare.outline.points[:, 1]) * bare.span
    )
    assert not face_of(tmp_path, "🍎", more).source.underline
