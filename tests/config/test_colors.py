import pickle

import pytest

from deckprint.config.loading import load_config
from deckprint.drawing.colours import BLACK, WHITE, mix, parse_color, readable_on, to_rgb
from deckprint.messages.problems import InputError
from deckprint.system.cache import digest
from tests.support import write_config

BRAND = "colors: {brand: {spot: PANTONE 286 C, cmyk: [100, 75, 0, 0]}}\n"
SPOT = parse_color({"spot": "PANTONE 286 C", "cmyk": [100, 75, 0, 0]})
BLUE = parse_color("cmyk(100, 75, 0, 0)")


def config(folder, text, *overrides):
    return load_config(write_config(folder, text), overrides)


def amounts(ink):
    return {plate.name: amount for plate, amount in ink.coverage.items()}


def test_a_name_goes_wherever_a_colour_does(tmp_path):
    text = """
card: {background: Brand, border: 2mm brand}
back: brand
text: {color: [brand, red]}
pictures: {outline: brand, tint: brand, overrides: {fox: {tint: brand, outline: brand}}}
symbols: [{text: word, color: brand}]
box: {color: brand}
label: {color: brand}
"""
    made = config(tmp_path, BRAND + text)
    fox = made.pictures.overrides["fox"]
    assert {
        *(made.card.background, made.card.border.color, made.back.color, made.text.color[0]),
        *(made.pictures.outline, *made.pictures.tint, fox.tint, fox.outline, made.symbols[0].color),
        *(made.box.color, made.label.color),
    } == {SPOT}
    with pytest.raises(InputError, match="not a colour"):
        config(tmp_path, "back: brand")


def test_ways_to_define_a_colour(tmp_path):
    text = """
colours:
  red: "#c00000"
  house-colour: red
  sea: navy
  plain: {cmyk: [100, 75, 0, 0]}
  called: cmyk(100%, 75%, 0%, 0%)
  seen: {cmyk: [100, 75, 0, 0], rgb: "#0033a0"}
card: {background: house-colour, border: "cmyk(100, 75, 0, 0) 2mm"}
back: cmyk(0, 12.5, 0, 0.5)
"""
    made = config(tmp_path, text)
    assert (made.card.background, made.colors["sea"]) == ("#c00000", "#000080")
    assert made.colors["plain"] == made.colors["called"] == made.card.border.color == BLUE
    assert (made.colors["seen"].look, made.colors["seen"].coverage) == ("#0033a0", BLUE.coverage)
    assert amounts(made.back.color) == {"Magenta": 12.5, "Black": 0.5}


def test_setting_a_key_keeps_the_name_in_a_shorthand(tmp_path):
    text = BRAND + "card: {border: 2mm brand}"
    assert config(tmp_path, text, "card.border.width=5").card.border.color == SPOT
    assert config(tmp_path, text, "card.border.width=5", "colors.brand=red").card.border.color == "#ff0000"


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("colors: {a: {spot: X}}\nback: a", "ink-lacks-cmyk"),
        ("colors: {a: {cmyk: [1, 0.75, 0, 0]}}", "inks-as-fractions"),
        ("colors: {a: {cmyk: [101, 0, 0, 0]}}", "not-inks"),
        ("back: cmyk(nan, 0, 0, 0)", "not-inks"),
        ("colors: {a: {cmky: [9, 0, 0, 0]}}", "ink-key-unknown"),
        ("colors: {a: {spot: All, cmyk: [9, 0, 0, 0]}}", "spot-name-taken"),
        ("colors: {a: {spot: '', cmyk: [9, 0, 0, 0]}}", "not-a-spot-name"),
        ("colors: {a: {spot: X, cmyk: [9, 0, 0, 0]}, b: {spot: x, cmyk: [9, 0, 0, 0]}}", "spot-given-twice"),
        ("colors: {a: {spot: A/B, cmyk: [9, 0, 0, 0]}}", "not-a-spot-name"),
        ("colors: {none: red}", "not-a-colour-name"),
        ("colors: {a: red, A: blue}", "colour-named-twice"),
        ("colors: {a: b, b: red}", "not-a-colour"),
        ("colors: [red]", "not-settings"),
        ("back: Pantone 286 C", "spot-not-named"),
        ("symbols: [{builtin: fox, tint: [red, blue]}]", "tint-list-on-one"),
    ],
)
def test_a_mistake_is_named_once(tmp_path, text, code):
    with pytest.raises(InputError) as caught:
        config(tmp_path, text)
    assert [problem.code for problem in caught.value.problems] == [code]
    assert caught.value.problems[0].line == 1


def test_inks_between_braces_need_quotes(tmp_path):
    with pytest.raises(InputError, match="put the whole colour in quotes"):
        config(tmp_path, "card: {background: cmyk(100, 75, 0, 5)}")


def test_inks_with_one_look_stay_apart():
    colours = [SPOT, BLUE, BLUE.look]
    assert SPOT.look == BLUE.look != BLUE
    assert len(set(colours)) == len(set(map(digest, colours))) == 3
    assert pickle.loads(pickle.dumps(colours)) == colours


@pytest.mark.parametrize(
    ("typed", "seen"),  # as Ghostscript's profile for coated paper shows them
    [("100,75,0,0", "#0054a6"), ("0,50,100,0", "#f7941d"), ("50,0,0,0", "#6ecff6"), ("0,0,0,50", "#949698")],
)
def test_inks_look_as_they_print(typed, seen):
    assert to_rgb(parse_color(f"cmyk({typed})")) == pytest.approx(to_rgb(seen), abs=14)


def test_mixing_keeps_to_the_plates():
    assert readable_on(SPOT, WHITE) == SPOT
    assert amounts(mix(SPOT, WHITE, 0.75)) == {"PANTONE 286 C": 25}
    assert amounts(mix(SPOT, BLACK, 0.2)) == {"PANTONE 286 C": 100, "Black": 20}
    assert amounts(mix(WHITE, BLUE, 0.2)) == {"Cyan": 20, "Magenta": 15}
