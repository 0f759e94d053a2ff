"""`auto` and `remove`, which use no model."""

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter

from deckprint.build import check_deck
from deckprint.messages.reporting import Reporter
from tests.symbols.helpers import clip_art, config_of, face_of, photo, printed
from tests.symbols.photos.helpers import codes, in_place


def in_white(dress):
    """A dark head and arms, and a dress with soft folds, against a pale wall."""
    image = Image.new("RGB", (400, 600), (232, 232, 228))
    pen = ImageDraw.Draw(image)
    pen.polygon([(160, 170), (240, 170), (320, 560), (80, 560)], dress)
    for x in (150, 200, 250):
        pen.line([(200, 250), (x, 560)], tuple(level - 9 for level in dress), 7)
    pen.ellipse((150, 50, 250, 175), (120, 80, 55))
    pen.line([(160, 180), (100, 340)], (150, 100, 70), 22)
    noise = np.random.default_rng(0).normal(0, 1.2, (600, 400, 1))
    return Image.fromarray(
        (np.asarray(image.filter(ImageFilter.GaussianBlur(1))) + noise).clip(0, 255).astype(np.uint8)
    )


@pytest.mark.parametrize("background", ["auto", "remove"])
@pytest.mark.parametrize("dress", [(246, 246, 244), (222, 222, 220)])
def test_a_white_dress_against_a_pale_wall_is_kept(background, dress):
    face = face_of(in_white(dress), "JPEG", background=background)
    assert codes(face) == ["ground-like-subject"]
    assert in_place(face, (400, 600))[1][300:550, 170:230].min() > 0.95


def test_a_dark_dress_is_still_cut_out():
    face = face_of(in_white((40, 60, 140)), "JPEG")
    assert codes(face) == [] and face.framing is None and face.art.image.mode == "RGBA"


def test_remove_says_so_when_it_finds_no_ground():
    assert codes(face_of(photo(5, (600, 400)), "JPEG", background="remove")) == ["ground-not-plain"]


def test_remove_keeps_a_photo_with_a_busy_border_unless_told_to_cut():
    image = photo(5, (600, 400))
    image.paste((90, 150, 230), (0, 0, 600, 230))
    kept, cut = (face_of(image, "JPEG", background="remove", doubtful=way) for way in ("crop", "cut"))
    assert codes(kept) == ["ground-not-plain"] and in_place(kept, (600, 400))[1].mean() > 0.98
    assert codes(cut) == [] and cut.art.image.mode == "RGBA"


@pytest.mark.parametrize("grey", [140, 175])
def test_hairlines_print_unbroken(grey):
    large = Image.new("RGB", (1600, 1600), "white")
    pen, ys = ImageDraw.Draw(large), np.arange(400, 1400)
    for start in (300, 700, 1100):
        pen.line(list(zip(start + 0.2 * ys + 60 * np.sin(ys / 120), ys, strict=True)), (grey,) * 3, 2)
    pen.rectangle((200, 150, 1400, 400), "black")
    image = large.resize((400, 400), Image.Resampling.BOX)
    face = face_of(image, "JPEG")
    alpha = np.asarray(face.art.image.getchannel("A"))[70:-4]
    strokes = np.diff((alpha > 30).astype(int), axis=1, prepend=0).clip(0).sum(1)
    assert codes(face) == [] and len(alpha) > 230 and (strokes >= 3).all()


def test_an_outline_leaves_a_wide_hole_open_and_closes_a_narrow_one():
    image = Image.new("RGBA", (400, 400))
    pen = ImageDraw.Draw(image)
    pen.circle((200, 200), 195, "blue")
    pen.circle((200, 200), 90, (0, 0, 0, 0))
    pen.circle((200, 60), 6, (0, 0, 0, 0))
    pixels = printed(face_of(image, outline="#ff0000"), 420)
    assert [tuple(pixels[y, 210]) for y in (210, 127, 72)] == [(255, 255, 255), (255, 0, 0), (255, 0, 0)]


@pytest.mark.parametrize(
    ("pictures", "mentions"), [("{}", 1), ("{background: keep}", 0), ("{crop: circle}", 0)]
)
def test_uncut_photos_are_mentioned_once_and_nothing_is_downloaded(tmp_path, monkeypatch, pictures, mentions):
    monkeypatch.delattr("deckprint.symbols.photos.finder.fetched")
    for number in range(2):
        photo(number, (900, 600)).save(f"{number}.jpg")
    clip_art().save("art.png")
    reporter = Reporter()
    check_deck(config_of(f"symbols: [0.jpg, 1.jpg, art.png]\npictures: {pictures}"), reporter=reporter)
    assert sum("2 photos" in note and "background: subject" in note for note in reporter.notes) == mentions
