import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deckprint.drawing.colours import contrast, parse_color, readable_on, to_hex, to_rgb

colors = st.tuples(*[st.integers(0, 255)] * 3).map(to_hex)


@pytest.mark.parametrize(
    "typed",
    ["red", " RED ", "#F00", "ff0000", "rgb(255, 0, 0)", "rgba(255,0,0,1)", "hsl(0,100%,50%)", "#ff0000ff"],
)
def test_ways_to_write_red(typed):
    assert parse_color(typed) == "#ff0000"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("nvy", "did you mean `navy`"),
        ("#ff000080", "see-through"),
        ("rgb(300,0,0)", "out of range"),
        ("none", "write white"),
        ("#12345", "not a colour"),
        (f"rgb({'9' * 400}%,0%,0%)", "not a colour"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_colours_name_the_cause(typed, cause):
    with pytest.raises(ValueError, match=cause):
        parse_color(typed)


@given(
    st.lists(st.sampled_from([*"#019f,.%) -", "rgb(", "hsl(", "rgba(", "hsv(", "255,"]), max_size=9).map(
        "".join
    )
)
def test_any_text_is_a_colour_or_is_quoted_in_the_refusal(typed):
    try:
        assert re.fullmatch("#[0-9a-f]{6}", parse_color(typed))
    except ValueError as error:
        assert f"`{typed}`" in str(error)


@given(colors)
def test_codes_read_back(color):
    assert to_hex(to_rgb(parse_color(color))) == color


def test_contrast_spans_the_wcag_range():
    assert contrast("#000000", "#ffffff") == pytest.approx(21)
    assert contrast("#336699", "#336699") == 1


@given(colors, colors)
def test_any_colour_can_be_made_readable(color, ground):
    assert contrast(readable_on(color, ground), ground) >= 3
