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


def test_a_working_sheet_prints_only_its_words_and_a_chosen_column_of_tags_is_refused():
    assert sorted(values(planned("symbols: unit.xlsx").sources)) == [list(pair) for pair in WORDS]
    with pytest.raises(InputError, match=r"column Week.*columns: \[German\]"):
        planned("symbols: {file: unit.xlsx, columns: [German, Week]}")


def test_a_working_sheet_starts_a_deck_that_builds():
    write_starter(Path("deck.yaml"), Path("unit.xlsx"), Listener())
    text = Path("deck.yaml").read_text("utf-8")
    assert sorted(values(planned(text).sources)) == [list(pair) for pair in WORDS]
    assert "# text: {illustrate: true}" in text


def test_the_answers_to_sums_print_though_some_are_the_same():
    Path("sums.csv").write_text("\n".join(f"{a} × {b},{a * b}" for a in range(1, 5) for b in range(1, 5)))
    assert values(listed("symbols: sums.csv"))[3:5] == [["1 × 4", "4"], ["2 × 3", "6"]]
