from pathlib import Path

import pytest

from deckprint.apps.commands.init import write_starter
from deckprint.messages.problems import InputError
from tests.symbols.helpers import listed, planned, values
from tests.symbols.lists.helpers import Listener, codes, workbook

WORDS = [(f"Wort{letter}", f"word{letter}") for letter in "abcdefg"]


@pytest.fixture(autouse=True)
def teachers_sheet():
    rows = [[at, *pair, 1 + at // 5, "test" if at == 2 else None] for at, pair in enumerate(WORDS, 1)]
    workbook("unit.xlsx", Unit=[["Unit 3"], ["No.", "German", "English", "Week", "Notes"], ["Pets"], *rows])


@pytest.mark.parametrize("columns", ["[English, german]", "[C, b]", "[3, German]"])
def test_columns_go_by_heading_letter_or_number(columns):
    heard = Listener()
    symbols = listed(f"symbols: {{file: unit.xlsx, columns: {columns}}}", heard)
    assert values(symbols) == [[english, german] for german, english in WORDS]
    assert "row 3 (“Pets”)" in heard.noted["list-rows-left-out"].message
    assert "list-cells-empty" not in heard.noted


def test_naming_a_column_says_which_row_is_the_heading():
    Path("list.csv").write_text("mine,b,yours\none,two,three\nfour,five,six")
    symbols = listed("symbols: {file: list.csv, columns: [yours, B], name_column: mine}")
    assert values(symbols) == [["three", "two"], ["six", "five"]] and symbols[0][0].name == "one"


@pytest.mark.parametrize(
    ("columns", "code"),
    [
        ("Germen", "list-column-unknown"),
        ("F", "list-lacks-column"),
        ("[0]", "not-a-column"),
        ("[[1]]", "not-a-column"),
    ],
)
def test_a_column_that_is_not_there_is_refused(columns, code):
    with pytest.raises(InputError) as raised:
        listed(f"symbols: {{file: unit.xlsx, columns: {columns}}}")
    assert codes(raised) == [code]


def test_the_advice_leaves_out_remarks_with_the_tags():
    with pytest.raises(InputError, match=r"“Week”.*columns: \[German, English\]"):
        planned("symbols: unit.xlsx")


def test_a_working_sheet_starts_a_deck_that_builds():
    write_starter(Path("deck.yaml"), Path("unit.xlsx"), Listener())
    text = Path("deck.yaml").read_text("utf-8")
    assert sorted(values(planned(text).sources)) == [list(pair) for pair in WORDS]
    assert "# text: {illustrate: true}" in text


def test_a_starter_keeps_the_answers_to_sums():
    Path("sums.csv").write_text("\n".join(f"{at} + {9 - at},9" for at in range(9)))
    write_starter(Path("deck.yaml"), Path("sums.csv"), Listener())
    assert "columns" not in Path("deck.yaml").read_text("utf-8")
