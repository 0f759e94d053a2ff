from dataclasses import replace

import pytest
from PIL import Image, ImageDraw, ImageOps

from deckprint.build import check_deck
from deckprint.messages.problems import InputError
from deckprint.messages.reporting import worst_first
from deckprint.model import Symbol
from deckprint.symbols.kinds.head import Head
from deckprint.symbols.preflight import findings, size_findings, twins
from tests.symbols.helpers import clip_art, config_of, face_of, loaded, photo


def warnings_about(*faces, ground="#ffffff"):
    named = (replace(face, source=replace(face.source, name=str(at))) for at, face in enumerate(faces))
    return [str(finding) for finding in findings([Symbol((face,)) for face in named], ground)]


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


def test_look_alikes_come_in_groups():
    reds = [swatch(color) for color in ("#ff0000", "#fa0505", "#f50a0a")]
    blues = [swatch(color) for color in ("#0000ff", "#0505fa")]
    named = (
        replace(face, source=replace(face.source, value=name, name=name))
        for name, face in zip("abcde", [*blues, *reds], strict=True)
    )
    (warning,) = worst_first(findings([Symbol((face,)) for face in named], "#ffffff"))
    assert str(warning).startswith("c, d and e: these look alike")
    assert str(warning).endswith("Likewise: a and b.")


def flag(*stripes, size=(300, 200), **style):
    image = Image.new("RGB", size)
    for at, color in enumerate(stripes):
        image.paste(color, (0, at * size[1] // len(stripes), *size))
    return face_of(image, background="keep", **style)


def test_poland_and_indonesia_look_alike_and_lose_their_white():
    alike, *rims = warnings_about(flag("white", "#dc143c", size=(320, 200)), flag("red", "white"))
    assert "look alike" in alike and len(rims) == 2
    assert all("vanishes, so only 5" in rim for rim in rims)


def test_a_rim_vanishes_only_into_its_own_colour_and_without_an_outline():
    assert "vanishes" in warnings_about(flag("blue", "white", "blue"))[0]
    assert "vanishes" in warnings_about(flag("black", "red", "gold"), ground="#000000")[0]
    assert not warnings_about(flag("white", "red"), ground="#ffe9a0")
    assert not warnings_about(flag("white", "red", outline="#000000"))


def test_white_within_a_fine_line_or_in_a_photos_sky_is_no_vanishing_rim():
    framed = Image.new("RGB", (600, 400), "white")
    ImageDraw.Draw(framed).rectangle((0, 0, 599, 399), outline="black", width=3)
    framed.paste("red", (0, 200, 600, 400))
    snapshot = photo()
    snapshot.paste("white", (0, 0, 300, 70))
    assert not warnings_about(face_of(framed, background="keep"), face_of(snapshot, background="keep"))


def test_the_built_in_pictures_may_lose_their_contour_on_a_dark_card():
    assert not list(findings(loaded("symbols: {builtin: classic}"), "#2b2540"))


def test_letters_are_judged_at_the_smallest_printed_size():
    faces = {
        symbol.name: symbol.faces[0] for symbol in loaded("symbols: [oak, to give it back to its owner, x]")
    }
    (finding,) = size_findings(dict.fromkeys(faces.values(), (12, 40)))
    assert finding.code == "letters-tiny" and finding.subjects[0].value.startswith("to give")


def test_blurred_heads_get_a_remedy_of_their_own():
    face = face_of(photo(size=(60, 60)))
    heads = {
        replace(face, source=Head(face.source.value, face.source.name, head=head)): (10, 30 + head)
        for head in (1, 2, 3)
    }
    (warning,) = map(str, worst_first(size_findings(heads)))
    assert warning.startswith("picture-3: ") and "original photo" in warning
