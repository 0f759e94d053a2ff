import pytest

from deckprint.drawing import lettering
from deckprint.drawing.colours import contrast
from deckprint.drawing.fonts import Font
from deckprint.engines.typst import font_book
from deckprint.messages.problems import InputError
from deckprint.symbols.kinds.word import Word, reads_otherwise_turned, word_face
from tests.symbols.helpers import loaded, planned, printed


def face_for(text, **style):
    return word_face(Word(text, text, **style), Font())


def bands(face):
    """How many strips of ink lie below each other."""
    inked = (printed(face).min(2) < 128).any(1)
    return int(inked[0] + (inked[1:] & ~inked[:-1]).sum())


@pytest.mark.parametrize("text", [*"69nubqdp", "16", "68", "dn"])
def test_what_reads_otherwise_when_turned(text):
    assert reads_otherwise_turned(text, ["up"])


@pytest.mark.parametrize("text", ["8", "69", "10", "7", "a", "bun", "cat"])
def test_what_does_not(text):
    assert not reads_otherwise_turned(text, ["up"])


@pytest.mark.parametrize(
    ("setting", "expected"), [("auto", [1, 1, 2]), ("never", [1, 1, 1]), ("always", [2, 2, 2])]
)
def test_underlines_are_printed(setting, expected):
    assert (
        sorted(
            bands(symbol.faces[0]) for symbol in loaded(f"symbols: [6, 7, 8]\ntext: {{underline: {setting}}}")
        )
        == expected
    )


def test_long_phrases_wrap_and_long_words_do_not():
    assert bands(face_for("ONE TWO THREE FOUR FIVE SIX SEVEN TEN")) == 3
    assert bands(face_for("SUPERMARKETS")) == 1


@pytest.mark.parametrize("ground", ["#ffffff", "#000040", "#d7263d"])
def test_colours_read_on_the_card_and_do_not_betray_a_match(ground):
    symbols = ", ".join(f"{{faces: [a{number}, b{number}]}}" for number in range(13))
    for one, other in planned(f"symbols: [{symbols}]\ncard: {{background: '{ground}'}}").sources:
        assert one.color != other.color and contrast(one.color, ground) >= 3


@pytest.mark.parametrize(
    ("text", "cause"), [("\u200b", "blank"), ("a" * 201, "limit of 200")], ids=["blank", "long"]
)
def test_unprintable_words(text, cause):
    with pytest.raises(InputError, match=cause):
        face_for(text)


def test_emoji_bring_their_credit():
    credits = {symbol.name: symbol.faces[0].credit for symbol in loaded("symbols: [🐶, my 🐱, cow]")}
    assert "CC BY 4.0" in credits["🐶"] == credits["my 🐱"] and not credits["cow"]


def test_a_missing_font_is_one_error_that_names_a_font(monkeypatch):
    monkeypatch.setattr(lettering, "font_book", lambda folder, system: font_book(folder, False))
    with pytest.raises(InputError) as refusal:
        loaded("symbols: [ぬゑ, 鵺, 『ヰヱ』, ድመት, ውሻ, fox, owl]")
    fonts = {one.facts["font"]: len(one.subjects) for one in refusal.value.problems}
    assert fonts == {"Noto Sans CJK": 3, "Noto Sans Ethiopic": 2} and len(refusal.value.problems) == 2
    refusal.match("install the free font Noto Sans Ethiopic")
