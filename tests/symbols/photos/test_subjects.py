import numpy as np
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageFilter

from deckprint.build import check_deck
from deckprint.drawing.masks import regions
from deckprint.drawing.shapes import Box
from deckprint.messages.problems import InputError
from deckprint.messages.reporting import Reporter
from deckprint.symbols.photos.finder import Finder
from deckprint.symbols.photos.subjects import rounded_off
from tests.symbols.helpers import clip_art, config_of, photo
from tests.symbols.photos.helpers import codes, faces_of, in_place, opened, toy

SUBJECT = "\npictures: {background: subject}"


def test_a_thing_is_cut_along_its_edge_and_keeps_none_of_the_ground(real):
    toy().save("toy.jpg", quality=92)
    (face,) = faces_of("symbols: [toy.jpg]" + SUBJECT)
    colours, cover = in_place(face, (600, 400))
    distance = np.hypot(*(np.indices((400, 600)) - np.array([202, 297])[:, None, None]))
    assert codes(face) == []
    assert cover[distance < 125].min() > 0.98 and cover[distance > 134].max() < 0.02
    edge = (cover > 0.3) & (distance > 120)
    assert (colours[edge, 1] > 0.6 * colours[edge, 0]).mean() < 0.005  # no green


def test_a_person_is_one_piece_and_is_rounded_off_at_the_frame(real):
    (face,) = faces_of(f"symbols: ['{real}/grace_hopper.jpg']" + SUBJECT)
    _, cover = in_place(face, (512, 600))
    assert codes(face) == [] and len(regions(cover > 0.5)) == 1
    assert cover[120:290, 205:325].min() > 0.95 and cover[:250, :100].max() < 0.05
    assert (cover[-3] > 0.5).sum() < 0.3 * 512 and (cover[:, -2] > 0.5).sum() < 60


def believing(monkeypatch, draw):
    """Stands in for the model, to give each kind of bad answer."""

    def belief(_, image):
        mask = Image.new("F", (120, 80))
        draw(ImageDraw.Draw(mask))
        return np.asarray(mask.resize(image.size, Image.Resampling.BILINEAR))

    monkeypatch.setattr(Finder, "belief", belief)


@pytest.mark.parametrize(
    ("code", "draw"),
    [
        ("cutout-finds-nothing", lambda pen: pen.circle((60, 40), 3, 1)),
        ("cutout-a-strip", lambda pen: pen.rectangle((25, 38, 95, 41), 1)),
        ("cutout-finds-everything", lambda pen: pen.rectangle((1, 1, 120, 80), 1)),
        ("cutout-scattered", lambda pen: [pen.circle((x, 40), 18, 1) for x in (25, 90)]),
        (
            "cutout-scattered",
            lambda pen: [
                pen.rectangle(box, 1) for box in ((10, 10, 60, 80), (60, 77, 90, 80), (90, 20, 118, 80))
            ],
        ),
        ("cutout-unsure", lambda pen: [pen.circle((60, 40), r, level) for r, level in ((35, 0.5), (15, 1))]),
    ],
)
def test_a_doubtful_cut_out_becomes_a_crop_that_holds_the_subject(real, monkeypatch, code, draw):
    believing(monkeypatch, draw)
    monkeypatch.setenv("DECKPRINT_CACHE", "cache")
    photo(1, (600, 400)).save("a.jpg")
    (face,) = faces_of("symbols: [a.jpg]" + SUBJECT)
    subject = Finder().belief(Image.new("RGB", (600, 400))) > 0.6
    assert codes(face) == [code] and face.framing.mask is None
    assert in_place(face, (600, 400))[1][subject].mean() > 0.93
    (insisted,) = faces_of("symbols: [{file: a.jpg, doubtful: cut}]" + SUBJECT)
    assert codes(insisted) == [] and insisted.framing.mask


def test_a_crumb_is_dropped_and_a_real_hole_is_kept(real, monkeypatch):
    believing(
        monkeypatch,
        lambda pen: [pen.circle(*one) for one in (((45, 40), 30, 1), ((45, 40), 9, 0), ((105, 15), 4, 1))],
    )
    photo(40, (600, 400)).save("a.jpg")
    (face,) = faces_of("symbols: [a.jpg]" + SUBJECT)
    (part,) = regions(in_place(face, (600, 400))[1] > 0.5)
    assert codes(face) == [] and len(part.interiors) == 1


def test_a_cut_out_that_misses_a_face_is_named_and_the_face_is_kept(real, monkeypatch):
    believing(monkeypatch, lambda pen: pen.ellipse((20, 40, 100, 78), 1))
    opened("astronaut.png").save("her.jpg")
    reporter = Reporter()
    deck = check_deck(
        config_of("symbols: [her.jpg, a, b]\nlayout: {effort: draft}" + SUBJECT), reporter=reporter
    ).deck
    (face,) = (symbol.faces[0] for symbol in deck.symbols if symbol.name == "her")
    assert any("her.jpg" in warning and "would lose a face" in warning for warning in reporter.warnings)
    assert in_place(face, (512, 512))[1][60:175, 180:270].min() > 0.95


def test_clip_art_and_emoji_beside_photos_keep_their_exact_edges(real, monkeypatch):
    monkeypatch.delattr(Finder, "belief")
    clip_art((255, 255, 255)).save("white.png")
    clip_art().save("clear.png")
    symbols = "symbols: [white.png, clear.png, 🐙, {builtin: fox}]"
    usual = [face.art.key for face in faces_of(symbols)]
    assert [face.art.key for face in faces_of(symbols + SUBJECT)] == usual


@settings(max_examples=40)
@given(st.integers(-40, 240), st.integers(60, 260), st.integers(50, 150), st.integers(50, 150))
def test_rounding_only_takes_away_and_spares_what_it_is_told_to(x, y, across, down):
    frame = Box(0, 0, 200, 200)
    shape = shapely.affinity.scale(shapely.Point(x, y).buffer(1), across, down) & shapely.box(*frame)
    if shape.area > 2000:
        face = shape.centroid.buffer(15) & shape
        kept = rounded_off(shape, frame, [face])
        assert shape.buffer(1e-6).covers(kept) and kept.area > 0.5 * shape.area
        assert (kept & face).area > 0.95 * face.area


def painted_on(image, strokes):
    image = image.copy()
    for box, colour in strokes:
        ImageDraw.Draw(image).rectangle(box, colour)
    return image


STROKES = [((400, 180, 520, 220), (34, 177, 76)), ((150, 60, 450, 120), (237, 28, 36))]


@pytest.mark.parametrize("name", ["copy.jpg", "layer.png"])
def test_green_and_red_strokes_correct_a_cut_out(real, name):
    image = toy((120, 120, 170)).convert("L").convert("RGB")
    image.save("toy.jpg", quality=92)
    painted_on(image if name == "copy.jpg" else Image.new("RGBA", image.size), STROKES).save(name)
    (face,) = faces_of(f"symbols: [{{file: toy.jpg, mask: {name}}}]" + SUBJECT)
    _, cover = in_place(face, (600, 400))
    assert cover[185:215, 410:510].min() > 0.95 and cover[65:115].max() < 0.05 and cover[250, 300] > 0.95


@pytest.mark.parametrize("kind", ["white on black", "cut out"])
def test_a_whole_mask_needs_no_model(kind):
    image = photo(3, (600, 400))
    image.save("a.jpg")
    mask = painted_on(Image.new("L", (600, 400)), [((100, 50, 300, 350), 255)]).filter(ImageFilter.BoxBlur(1))
    image.putalpha(mask)
    (mask.resize((300, 200)) if kind == "white on black" else image).save("mask.png")
    (face,) = faces_of("symbols: [a.jpg]\npictures: {overrides: {a.jpg: {mask: mask.png}}}")
    assert np.abs(in_place(face, (600, 400))[1] - np.asarray(mask) / 255).mean() < 0.01


@pytest.mark.parametrize(
    ("mask", "code"),
    [
        (Image.new("L", (400, 600), 255), "mask-shape"),
        (Image.new("L", (600, 400)), "mask-leaves-nothing"),
        (photo(3, (600, 400)), "mask-unreadable"),
    ],
)
def test_a_mask_that_cannot_be_meant_is_refused(mask, code):
    photo(3, (600, 400)).save("a.jpg")
    mask.save("mask.png")
    with pytest.raises(InputError, match=r"a\.jpg") as refusal:
        faces_of("symbols: [{file: a.jpg, mask: mask.png}]")
    assert refusal.value.problems[0].code == code
