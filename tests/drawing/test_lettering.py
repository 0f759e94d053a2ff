from pathlib import Path

import pytest

from deckprint.drawing.emoji import emoji_file, emoji_name, split_emoji
from deckprint.drawing.fonts import find_font, fonts_for_scripts
from deckprint.drawing.lettering import lettering, printable, wrapped
from deckprint.drawing.shapes import Shape, Stamp
from deckprint.messages.problems import InputError
from deckprint.system.files import Locator, package_folder

NO_FONT_HAS = "\U0010fffd"


def noto(script):
    (file,) = (package_folder(f"fontpkg_noto_sans_{script}") / "files").glob("*.ttf")
    return find_font(str(file), Locator(Path()))


def width(text, **options):
    return lettering(text, **options).box.width


@pytest.mark.parametrize(
    "text", ["#x", "$a$", "<b>", "=1+1", "*a*", "_a_", "a//b", "\\n", "a--b", '"a"', "@a", "`a`"]
)
def test_text_is_never_markup(text):
    def moves(text):
        return sum(verb == "M" for verb, _ in lettering(text).items[0].path)

    assert moves(text) == sum(map(moves, text))
    assert width(text) == pytest.approx(sum(map(width, text)), rel=0.15)


def test_arabic_letters_join():
    font = noto("arabic")
    assert width("ببب", font=font) < 0.75 * 3 * width("ب", font=font)


def test_devanagari_forms_conjuncts():
    font = noto("devanagari")
    assert width("क्ष", font=font) < 0.75 * width("कष", font=font)


def test_the_built_in_scripts_need_no_font_of_this_computer():
    assert fonts_for_scripts("Größe, кошка, 3 × 4") == []


def test_a_missing_glyph_is_named_with_the_fix():
    with pytest.raises(InputError, match=r"U\+10FFFD.*`text\.font`"):
        lettering(f"a{NO_FONT_HAS}")
    assert printable(f"a{NO_FONT_HAS}") == "a?"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("No Such Family", "no font called"), ("gone.ttf", "does not exist"), ("bad.ttf", "not a TrueType")],
)
def test_unusable_fonts(typed, cause):
    Path("bad.ttf").write_text("x")
    with pytest.raises(InputError, match=cause):
        find_font(typed, Locator(Path()))


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("one two three four", ["one two", "three four"]),
        ("今日は、晴れです", ["今日は、", "晴れです"]),
        ("unbroken", ["unbroken"]),
    ],
)
def test_wrapping(text, rows):
    assert wrapped(text, 2).split("\n") == rows


@pytest.mark.parametrize("emoji", ["🐶", "❤️", "🇧🇷", "👍🏽", "7️⃣", "👩‍🚀", "👨‍👩‍👧‍👦", "🏳️‍🌈"])
def test_a_sequence_is_one_picture(emoji):
    assert split_emoji(f"a{emoji}b") == ["a", emoji_file(emoji), "b"]
    assert list(map(type, lettering(f"a{emoji}").items)) == [Shape, Stamp]


def test_signs_within_text_stay_letters():
    assert split_emoji("7 # © 2020") == ["7 # © 2020"]


def test_emoji_have_names():
    assert list(map(emoji_name, ["🐶", "🇧🇷", "👍🏽"])) == ["dog face", "flag BR", "thumbs up sign"]
