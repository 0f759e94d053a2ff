import pytest
from hypothesis import given
from hypothesis import strategies as st

from deckprint.symbols.lists.number_formats import BUILT_IN_FORMATS, UnknownLookError, shown

JANUARY_2 = 45_659


@pytest.mark.parametrize(
    ("number", "code", "text"),
    [
        (1234567.891, "#,##0.00", "1,234,567.89"),
        (0.5, "#.##", ".5"),
        (2.5, "0", "3"),
        (1.005, "0.00", "1.01"),
        (-0.001, "0.0", "0.0"),
        (-5, "0;(0)", "(5)"),
        (-5, '"$"0', "-$5"),
        (0, '0;-0;"none"', "none"),
        (5, "[Red]0.0 [$€-407]", "5.0 €"),
        (3, '_-* #,##0.00\\ "kg"_-;;;@', "3.00 kg"),
        (5551234, "000-0000", "555-1234"),
        (12_400_000, '0.0,, "million"', "12.4 million"),
        (0.125, "0.0%", "12.5%"),
        (12345, "0.00E+00", "1.23E+04"),
        (0.00012, "##0.0E+0", "120.0E-6"),
        (2.75, "# ?/?", "2 3/4"),
        (2.75, "?/?", "11/4"),
        (0.5, "# ?/8", "4/8"),
        (3, "# ??/??", "3"),
        (1, '[=1]0" egg";0" eggs"', "1 egg"),
        (4, '[=1]0" egg";0" eggs"', "4 eggs"),
        (21, 'General" cm"', "21 cm"),
        (1 / 3, "General", "0.3333333333"),
        (100, "@", "100"),
        (JANUARY_2, "dddd, mmmm d, yyyy", "Thursday, January 2, 2025"),
        (JANUARY_2, "dd.mm.yy", "02.01.25"),
        (JANUARY_2, "[$-40C]d mmmm", "2 janvier"),
        (JANUARY_2 + 0.5, "yyyy-mm-dd hh:mm:ss", "2025-01-02 12:00:00"),
        (1 / 48, "h:mm am/pm", "12:30 am"),
        (1.5 / 1440, "mm:ss.0", "01:30.0"),
        (25.05 / 24, "[h]:mm", "25:03"),
        (1, "d/m/yyyy", "1/1/1900"),
    ],
)
def test_a_number_looks_as_its_format_says(number, code, text):
    assert shown(number, code) == text


def test_the_language_stands_in_for_the_computers_settings():
    assert [shown(1234.5, "#,##0.00", tag) for tag in ("de", "fr", "ja")] == [
        "1.234,50",
        "1\xa0234,50",
        "1,234.50",
    ]
    assert shown(0, "d mmmm yyyy", "es", from_1904=True) == "1 enero 1904"


@given(
    st.floats(),
    st.sampled_from(list(BUILT_IN_FORMATS.values())) | st.text('0#?.,%/ ;"\\[]$-<=1Eehmsdy_*@', max_size=12),
)
def test_any_number_and_code_give_text_or_are_unknown(number, code):
    try:
        assert isinstance(shown(number, code), str)
    except UnknownLookError:
        assert code not in ("0", "0.00", "General") or not -1e308 < number < 1e308
