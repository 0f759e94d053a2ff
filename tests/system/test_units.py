import pytest
from hypothesis import given
from hypothesis import strategies as st

from deckprint.messages.problems import show_length
from deckprint.system.units import LONGEST, parse_length, parse_size


@pytest.mark.parametrize(
    ("typed", "millimetres"),
    [
        (85, 85), ("85", 85), ("8,5 cm", 85), ("8.5CM", 85), ('3.5"', 88.9), ("3.5”", 88.9), ("3½ in", 88.9),
        ("3 1/2 inches", 88.9), ("1/8in", 3.175), ("72pt", 25.4), (".5", 0.5), ("−2mm", -2), ("0,125", 0.125),
        ("85\xa0millimetres", 85),
    ],
)  # fmt: skip
def test_lengths_as_people_type_them(typed, millimetres):
    assert parse_length(typed) == pytest.approx(millimetres)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("85px", "unknown unit `px`"), ("1,000", "1.000 or 1000"), ("1/0", "not a length"), ("", "not a length"),
        ("1e3", "not a length"), ("٣", "not a length"), (True, "not a length"), ("6000", "too long"),
        (float("nan"), "too long"),
    ],
)  # fmt: skip
def test_bad_lengths_name_the_cause(typed, cause):
    with pytest.raises(ValueError, match=cause):
        parse_length(typed)


@pytest.mark.parametrize(
    ("typed", "size"),
    [("85", (85, 85)), ("63x88mm", (63, 88)), ("6,3 × 8,8 cm", (63, 88)), (["1in", "20"], (25.4, 20))],
)
def test_sizes(typed, size):
    assert parse_size(typed) == pytest.approx(size)


@pytest.mark.parametrize("typed", ["1x2x3", "0", "63x", "-5x5", [], "85px"])
def test_bad_sizes(typed):
    with pytest.raises(ValueError, match="`"):
        parse_size(typed)


@given(st.integers(0, 500_000))
def test_a_shown_length_reads_back(hundredths):
    assert parse_length(show_length(hundredths / 100)) == pytest.approx(hundredths / 100)


@given(st.lists(st.sampled_from([*'019 .,/-x×"½e\n', "mm", "in", "9" * 12]), max_size=7).map("".join))
def test_any_text_is_a_size_or_is_quoted_in_the_refusal(typed):
    try:
        size = parse_size(typed)
    except ValueError as error:
        assert "`" in str(error)
    else:
        assert all(0 < side <= LONGEST for side in size)
