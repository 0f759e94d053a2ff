import datetime
from pathlib import Path

import openpyxl
import pytest

from deckprint.messages.problems import InputError
from tests.symbols.helpers import listed, planned, values
from tests.symbols.lists.helpers import Listener, codes, workbook

SUMS = [["3 × 7", 21], ["żaba", "кот"], ["agent", "007"]]
ANIMALS = [["cat"], ["dog"], ["owl"]]


@pytest.mark.parametrize("name", ["words.xlsx", "words.xls", "words.ods"])
def test_each_format_prints_its_cells(name):
    workbook(name, Sheet1=[["question", "answer"], *SUMS])
    assert values(listed(f"symbols: [{name}]")) == [["3 × 7", "21"], ["żaba", "кот"], ["agent", "007"]]


@pytest.mark.parametrize(
    ("value", "printed"),
    [
        (0.25, "0.25"),
        (0.1 + 0.2, "0.3"),
        (0.00001, "0.00001"),
        (datetime.date(2025, 1, 2), "2025-01-02"),
        (datetime.time(12, 30), "12:30"),
        (datetime.timedelta(hours=25, minutes=3), "25:03"),
        (True, "TRUE"),
    ],
)
def test_a_value_that_may_have_lost_its_format_is_shown_with_its_cell(value, printed):
    workbook("words.xlsx", Sheet1=[[], [None, "a"], [None, value]])
    heard = Listener()
    assert values(listed("symbols: words.xlsx", heard)) == [["a"], [printed]]
    assert heard.warned["list-formats-lost"].facts["cells"] == [f"B3 as “{printed}”"]


def test_whole_numbers_get_a_note_about_leading_zeros_only_if_they_print():
    workbook("words.xlsx", Sheet1=[["a", 7]])
    printing, unprinted = Listener(), Listener()
    listed("symbols: words.xlsx", printing)
    listed("symbols: {file: words.xlsx, columns: 1}", unprinted)
    assert "007" in printing.noted["list-formats-lost"].message and not printing.warned
    assert "list-formats-lost" not in unprinted.noted


def test_merged_cells_and_formulas_without_results_are_named_as_empty():
    book = openpyxl.load_workbook(
        workbook("words.xlsx", Sheet1=[["Week 3"], ["front", "back"], *SUMS, ["two", "=1+1"]])
    )
    book.active.merge_cells("A1:B1")
    book.active.merge_cells("B4:B5")
    book.save("words.xlsx")
    heard = Listener()
    assert len(listed("symbols: words.xlsx", heard)) == 4
    assert heard.noted["list-cells-empty"].facts["rows"] == [5, 6]


@pytest.mark.parametrize(
    ("setting", "first"),
    [("", "cat"), (", sheet: sums", "3 × 7"), (", sheet: 4", "3 × 7"), (", sheet: Key", "x")],
)
def test_the_first_visible_list_is_read_unless_a_sheet_is_named(setting, first):
    key = [["x"], ["y"], ["z"]]
    workbook("words.xlsx", ["Key"], Key=key, Empty=[], Cover=[["Class 3"]], Animals=ANIMALS, Sums=SUMS)
    heard = Listener()
    assert values(listed(f"symbols: {{file: words.xlsx{setting}}}", heard))[0][0] == first
    assert setting or heard.noted["sheet-guessed"].facts["others"] == ["Cover", "Sums"]


@pytest.mark.parametrize(
    ("item", "code"),
    [
        ("{file: words.xlsx, sheet: Plants}", "sheet-unknown"),
        ("{file: words.xlsx, sheet: Empty}", "sheet-empty"),
        ("{file: words.txt, sheet: Animals}", "text-has-no-sheets"),
        ("page.xls", "workbook-unreadable"),
        ("cut.xlsx", "workbook-unreadable"),
        ("stray.xlsx", "list-too-large"),
    ],
)
def test_refusals(item, code):
    Path("cut.xlsx").write_bytes(workbook("words.xlsx", Animals=ANIMALS, Empty=[]).read_bytes()[:900])
    Path("words.txt").write_text("cat")
    Path("page.xls").write_text("<html><table>")
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["Z1048576"] = "cat"
    book.save("stray.xlsx")
    with pytest.raises(InputError) as raised:
        listed(f"symbols: {item}")
    assert codes(raised) == [code]


def test_a_custom_design_comes_from_a_sheet():
    cards = [["Card", "Symbol 1", "Symbol 2"], [1, "owl", "fox"], [2, "fox", "bee"], [3, "bee", "owl"]]
    workbook("deck.ods", Notes=ANIMALS, Cards=cards)
    heard = Listener()
    plan = planned("design: {file: deck.ods, sheet: Cards}", heard)
    assert values(plan.sources) == [["owl"], ["fox"], ["bee"]]
    assert len(heard.notes) == 2 and "design.header" in heard.notes[0] and "design.labels" in heard.notes[1]
