from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from deckprint.drawing.masks import regions
from deckprint.drawing.shapes import Box
from deckprint.messages.problems import InputError
from deckprint.messages.reporting import Reporter
from deckprint.symbols.photos.finder import Finder
from deckprint.symbols.photos.original import Original
from deckprint.symbols.photos.people import Person, in_reading_order
from tests.print.measuring import page_pixels
from tests.support import build, pdf_pixels
from tests.symbols.photos.helpers import codes, faces_of, group_photo, in_place, opened, toy

TRIO = [(620, 150), (200, 170), (420, 450)]


def test_a_head_has_its_hair_and_no_shoulders(real):
    (face,) = faces_of(f"symbols: ['{real}/astronaut.png']\npictures: {{crop: head, outline: none}}")
    _, cover = in_place(face, (512, 512))
    assert codes(face) == [] and len(regions(cover > 0.5)) == 1
    assert min(cover[30, 225], cover[80, 165], cover[80, 280], cover[165, 222]) > 0.9
    assert cover[200:].max() < 0.05 and cover[:, 320:].max() < 0.05


@pytest.mark.parametrize(("card", "keyline"), [("white", True), ("navy", False)])
def test_a_head_is_a_sticker_by_default(real, card, keyline):
    symbols = f"symbols: [{{file: '{real}/astronaut.png', crop: head}}]\ncard: {{background: {card}}}"
    (sticker,), (bare,) = faces_of(symbols), faces_of(symbols + "\npictures: {outline: false}")
    colours, cover = in_place(sticker, (512, 512))
    band = (cover > 0.99) & (in_place(bare, (512, 512))[1] < 0.01)
    assert band.sum() > 1000 and np.median(colours[band]) > 250
    assert bool(sticker.source.keyline) == keyline


def test_faces_of_40_pixels_are_found_all_over_12_megapixels(real):
    places = [(x, y) for y in (90, 853, 1500, 2147, 2900) for x in (80, 853, 1067, 2000, 2933, 3900)]
    group_photo((4000, 3000), places, 100).save("class.jpg", quality=90)
    found = in_reading_order(Finder().people(Original(Path("class.jpg").read_bytes()), thorough=True))
    assert len(found) == len(places) and max(person.box.width for person in found) < 50
    assert np.abs(np.subtract([person.box.centre for person in found], places)).max() < 20


@settings(max_examples=50)
@given(st.randoms(), st.floats(-0.08, 0.08))
def test_reading_order_follows_rows_that_slope_and_wobble(random, slope):
    places = [
        (x + 60 * (row % 2), 200 * row + slope * x + random.uniform(-25, 25))
        for row in range(3)
        for x in range(0, 1200, 130)
    ]
    people = [Person(Box.centred(x, y, 70, 90), 0, 0, 1) for x, y in places]
    assert in_reading_order(random.sample(people, len(people))) == people


def test_a_group_photo_is_a_deck_with_names_and_overrides(real, tmp_path):
    group_photo((840, 620), [*TRIO, (700, 470)], 240).save("class.jpg")
    text = (
        "symbols: {heads: class.jpg}\npictures: {overrides: {class-1: {name: Left}, class-4: {skip: true}}}"
    )
    made = build(tmp_path, text, "output.formats=pdf")
    middles = {symbol.name: Box(*symbol.faces[0].framing.window).centre for symbol in made.deck.symbols}
    found = np.multiply([middles[name] for name in ("Left", "class-2", "class-3")], (840, 620))
    assert np.abs(found - [TRIO[1], TRIO[0], TRIO[2]]).max() < 45
    assert all(Box(*symbol.faces[0].framing.window).width * 840 < 240 for symbol in made.deck.symbols)
    assert pdf_pixels(made.folder / "heads.pdf", 30)[0].std() > 10


def test_names_must_be_as_many_as_the_heads(real, monkeypatch):
    group_photo((840, 620), TRIO, 240).save("class.jpg")
    with pytest.raises(InputError, match="3 heads, and there are 2 names"):
        faces_of("symbols: {heads: class.jpg, names: [a, b]}")


def test_a_photo_without_a_face_is_named(real, tmp_path):
    (tmp_path / "all").mkdir()
    toy().save("all/toy.jpg", quality=92)
    with pytest.raises(InputError, match=r"toy\.jpg: no face was found"):
        faces_of("symbols: {heads: all}")
    (face,) = faces_of("symbols: all\npictures: {crop: head}")
    assert codes(face) == ["no-face-for-head"] and face.framing.mask
    opened("astronaut.png").save("all/her.jpg")
    reporter = Reporter()
    assert [face.source.name for face in faces_of("symbols: {heads: all, names: [Pilot]}", reporter)] == [
        "Pilot"
    ]
    assert reporter.warnings[0].startswith("toy.jpg: no face")


def test_one_of_several_faces_is_chosen_aloud_or_by_the_focus(real):
    group_photo((840, 620), TRIO, 240).save("class.jpg")
    (guessed,) = faces_of("symbols: [{file: class.jpg, crop: head}]")
    (chosen,) = faces_of("symbols: [{file: class.jpg, crop: head, focus: [50%, 80%]}]")
    assert codes(guessed) == ["several-faces-for-head"] and codes(chosen) == []
    assert Box(*chosen.framing.window).centre[1] > 0.6


@pytest.mark.parametrize("crop", ["circle", "square"])
@pytest.mark.parametrize(
    "places", [[(110, 110)], [(880, 130), (700, 250)], [(100, 200), (900, 200)]], ids=str
)
def test_automatic_focus_keeps_every_face_whole(real, crop, places):
    group_photo((1000, 500), places, 180).save("a.jpg")
    (face,) = faces_of(f"symbols: [a.jpg]\npictures: {{crop: {crop}, focus: auto}}")
    _, cover = in_place(face, (1000, 500))
    assert all(cover[y - 40 : y + 40, x - 32 : x + 32].min() > 0.95 for x, y in places)
    is_wide = places[0][0] == 100
    assert (face.framing.crop, codes(face)) == (("none", ["faces-too-far-apart"]) if is_wide else (crop, []))


def people_on(folder):
    Image.fromarray(page_pixels(folder / "back.pdf", 0, 8).astype(np.uint8)).save("back.png")
    return Finder().people(Original(Path("back.png").read_bytes()))


@pytest.mark.parametrize("places", [[(1300, 450)], [(600, 450), (900, 450)], [(750, 700)]], ids=str)
def test_a_photo_back_shows_its_faces_and_its_words_cover_none(real, tmp_path, places):
    group_photo((1500, 900), places, 300).save("us.jpg")
    text = "order: 1\nback: {image: us.jpg, text: Our summer, color: '#00ff00', focus: auto}"
    made = build(tmp_path, text, "output.formats=pdf")
    people, pixels = people_on(made.folder), page_pixels(made.folder / "back.pdf", 0, 8)
    is_label = (pixels == (0, 255, 0)).all(2)
    assert len(people) == len(places) and is_label.sum() > 3000
    for person in people:
        left, top, right, bottom = map(round, person.box)
        assert not is_label[top:bottom, left:right].any()
        assert np.hypot(*(np.array(person.box.corners) / 8 - 45.5).T).max() < 42.5


def test_a_back_is_moved_and_zoomed_without_any_model(tmp_path):
    image = toy((0, 0, 255))
    image.save("toy.png")
    text = "order: 1\nback: {image: toy.png, zoom: 3, focus: [85%, 50%], text: Hi, text_position: top, color: lime}"
    pixels = page_pixels(build(tmp_path, text, "output.formats=pdf").folder / "back.pdf", 0, 2)
    rows, _ = np.nonzero((pixels == (0, 255, 0)).all(2))
    assert (pixels[90:, :, 2] > 180).all() and rows.max() < 2 * 32
