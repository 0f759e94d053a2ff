import datetime
from pathlib import Path

import openpyxl
import pytest
import xlwt

from deckprint.messages.problems import InputError
from tests.symbols.helpers import listed, planned, values
from tests.symbols.lists.helpers import Listener, codes, workbook

SUMS = [["3 × 7", 21], ["żaba", "кот"], ["agent", "007"]]
ANIMALS = [["cat"], ["dog"], ["owl"]]


@pytest.mark.parametrize("name", ["words.xlsx", "words.xls", "words.ods"])
def test_each_format_prints_its_cells(name):
    workbook(name, Sheet1=[["question", "answer"], *SUMS])
    assert values(listed(f"symbols: [{name}]")) == [["3 × 7", "21"], ["żaba", "кот"], ["agent", "007"]]


FORMATTED = [
    (0.25, "0%", "25%"),
    (1 / 3, "# ?/?", "1/3"),
    (7, "000", "007"),
    (2.5, '0.00\\ "€"', "2.50 €"),
    (datetime.date(2025, 1, 2), "d-mmm", "2-Jan"),
    (datetime.time(15, 30), "h:mm AM/PM", "3:30 PM"),
    (0.1 + 0.2, "General", "0.3"),
    (True, "General", "TRUE"),
]


def formatted(name, cells):
    if name.endswith(".xls"):
        book = xlwt.Workbook()
        sheet = book.add_sheet("Sheet1")
        for row, (value, code, *_) in enumerate(cells):
            sheet.write(row, 0, value, xlwt.easyxf(num_format_str=code))
    else:
        book = openpyxl.Workbook()
        for row, (value, code, *_) in enumerate(cells, 1):
            book.active.cell(row, 1, value).number_format = code
    book.save(name)


@pytest.mark.parametrize("name", ["words.xlsx", "words.xls"])
def test_cells_print_as_they_are_shown(name):
    formatted(name, FORMATTED)
    heard = Listener()
    assert values(listed(f"symbols: {name}", heard)) == [[shown] for *_, shown in FORMATTED]
    assert not heard.warned


def test_an_opendocument_cell_prints_the_text_that_it_shows():
    workbook("words.ods", Sheet1=[[(0.25, "25%")], [(7, "007")], [(2.5, "2,50 €")]])
    assert values(listed("symbols: words.ods")) == [["25%"], ["007"], ["2,50 €"]]


def test_a_date_in_the_computers_own_style_needs_the_language():
    formatted("words.xlsx", [(datetime.date(2025, 1, 2), "mm-dd-yy"), (2.5, "0.00")])
    with pytest.raises(InputError, match=r"cell A1 .*`language`"):
        listed("symbols: words.xlsx")
    assert values(listed("symbols: words.xlsx\nlanguage: de")) == [["02.01.2025"], ["2,50"]]
    assert values(listed("symbols: words.xlsx\ntext: {language: en-US}")) == [["1/2/2025"], ["2.50"]]


def test_the_guard_counts_only_what_is_there():
    book = openpyxl.load_workbook(workbook("words.xlsx", Sheet1=ANIMALS))
    book.active["Z500000"].number_format = "0%"
    book.active.merge_cells("D1:E2")
    book.save("words.xlsx")
    assert values(listed("symbols: words.xlsx")) == ANIMALS


def test_a_huge_duration_prints_and_an_impossible_date_is_refused():
    formatted("words.xlsx", [(1e12, "[h]:mm")])
    assert values(listed("symbols: words.xlsx")) == [["24000000000000:00"]]
    formatted("words.xlsx", [(1e12, "d-mmm")])
    with pytest.raises(InputError, match="cell A1"):
        listed("symbols: words.xlsx")


def test_bold_and_merged_rows_are_titles_and_headings():
    rows = [
        ["Mein Heft"],
        ["Ding", "Thing"],
        ["Hund", "Dog"],
        ["Essen"],
        ["Brot", "Bread"],
        ["Obst"],
        ["Apfel", "Apple"],
    ]
    book = openpyxl.load_workbook(
        workbook("words.xlsx", Sheet1=[*rows, ["Birne", "Pear"], ["Kiwi"], ["Nuss", "Nut"]])
    )
    for place in ("A2", "B2", "A4"):
        book.active[place].font = openpyxl.styles.Font(bold=True)
    book.active.merge_cells("A6:B6")
    book.save("words.xlsx")
    firsts = [faces[0] for faces in values(listed("symbols: words.xlsx"))]
    assert firsts == ["Hund", "Brot", "Apfel", "Birne", "Kiwi", "Nuss"]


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
        ("page.xls", "list-file-damaged"),
        ("cut.xlsx", "list-file-damaged"),
        ("stray.xlsx", "list-too-large"),
    ],
)
def test_refusals(item, code):
    Path("cut.xlsx").write_bytes(workbook("words.xlsx", Animals=ANIMALS, Empty=[]).read_bytes()[:900])
    Path("words.txt").write_text("cat")
    Path("page.xls").write_text("<html><table>")
    book = openpyxl.Workbook()
    for row in range(1, 200):
        book.active.cell(row, 16_000, "cat")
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


def test_a_cell_of_unknown_look_is_refused_however_far_down():
    formatted(
        "words.xlsx",
        [*((f"w{at}x", "General") for at in range(1100)), (datetime.date(2025, 1, 2), "mm-dd-yy")],
    )
    with pytest.raises(InputError, match="cell A1101"):
        listed("symbols: words.xlsx")
