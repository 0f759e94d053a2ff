import pytest
from PIL import Image, ImageOps

from deckprint import InputError, check_deck
from deckprint.model import Symbol
from deckprint.symbols.preflight import findings, size_findings, twins
from tests.symbols.helpers import clip_art, config_of, face_of, loaded, photo


def warnings_about(*faces, ground="#ffffff"):
    return [str(finding) for finding in findings([Symbol((face,)) for face in faces], ground)]


def swatch(color, size=(60, 60), kind="PNG"):
    return face_of(Image.new("RGB", size, color), kind)


@pytest.mark.parametrize(
    "symbols",
    ["a.png, b.bmp, x", "cat, cat, x", 'cat, "cat\\u200b", x', "🐶, {text: 🐶}, x", "{faces: [a, b]}, b, x"],
)
def test_identical_symbols_are_an_error(symbols):
    photo().save("a.png")
    photo().save("b.bmp")
    with pytest.raises(InputError, match=r" and .*: these are identical"):
        check_deck(config_of(f"symbols: [{symbols}]"))


COPIES = {
    "smaller": lambda image: image.reduce(3),
    "quarter turn": lambda image: image.rotate(90, expand=True),
    "any turn": lambda image: image.convert("RGBA").rotate(37, Image.Resampling.BICUBIC, expand=True),
    "mirrored": ImageOps.mirror,
}


@pytest.mark.parametrize("change", COPIES)
@pytest.mark.parametrize("image", [clip_art(), photo()], ids=["clip art", "photo"])
def test_copies_are_named(image, change):
    (warning,) = warnings_about(
        face_of(image, name="a"), face_of(photo(1)), face_of(COPIES[change](image), name="b")
    )
    assert warning.startswith("a and b: these look alike")


def test_swatches_are_compared_by_colour_alone():
    assert "look alike" in warnings_about(swatch("#ff0000"), swatch("#f01010", (90, 60), "JPEG"))[0]
    assert not warnings_about(swatch("red"), swatch("darkorange"), swatch("darkred"))


@pytest.mark.parametrize("symbols", ["{builtin: classic}", "[😀, 😢, 🙁, 1️⃣, 7️⃣, 🍎, 🍅]"])
def test_no_false_alarms(symbols):
    deck = loaded(f"symbols: {symbols}")
    assert not list(twins(deck))
    assert not list(findings(deck, "#ffffff"))


def test_words_that_differ_in_case_alone():
    (finding,) = findings(loaded("symbols: [Cat, cat, A, a, b, d, e]"), "#ffffff")
    assert {source.value for source in finding.subjects} == {"Cat", "cat"}


def test_contrast_depends_on_the_card():
    assert "too little contrast" in warnings_about(swatch("#f4f4f4"))[0]
    assert "looks blank" in warnings_about(swatch("white"))[0]
    assert not warnings_about(swatch("white"), ground="#000080")
    assert not warnings_about(face_of(Image.new("RGB", (60, 60), "white"), outline="#000000"))


def test_resolution_is_judged_at_the_largest_printed_size():
    face = face_of(photo(size=(120, 90)))  # 150 pixels from corner to corner
    assert not list(size_findings({face: (10, 23), swatch("red", (4, 4)): (10, 50)}))
    assert "dpi at its largest" in next(size_findings({face: (10, 27)})).message
    assert "too small to print" in next(size_findings({face: (2, 10)})).message
