import csv
import io
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deckprint.messages.problems import InputError
from deckprint.messages.reporting import Reporter
from deckprint.symbols.lists.lines import split_words
from deckprint.symbols.lists.words import ListReading, read_list

PAIRS = "cat,chat\ndog,chien\nice cream,glace\n"
ROWS = [["cat", "chat"], ["dog", "chien"], ["ice cream", "glace"]]


def rows_of(text, name="list.csv", reporter=None, **options):
    Path(name).write_text(text, "utf-8")
    words = read_list(Path(name), ListReading(**options), reporter or Reporter())
    return [list(words.faces(row).values()) for row in words.rows]


def split_rows(text, name):
    return [row.cells for row in split_words(text, name, None, Reporter()).rows]


def test_words_stay_as_typed():
    words = ["#", "no", "null", "007", "1.10", "12:30", "#1", "=1+1", "yes, please", '"hi"']
    assert rows_of("\n".join(words), "list.txt") == [[word] for word in words]


@pytest.mark.parametrize(
    "text",
    [
        PAIRS,
        PAIRS.replace(",", ";"),
        PAIRS.replace(",", "\t"),
        PAIRS.replace(",", " , ").replace("\n", ",,\n\n"),
        "sep=|\n" + PAIRS.replace(",", "|"),
        f"```csv\n{PAIRS}```\n",
    ],
)
def test_columns_as_spreadsheets_save_them(text):
    assert rows_of(text) == ROWS


@pytest.mark.parametrize(
    "above",
    ["English,French\n", "Week 3,\n\nword,translation\n", "# Exported today\n", "english,french,remarks\n"],
)
def test_what_stands_above_the_list_is_skipped_aloud(above):
    reporter = Reporter()
    assert rows_of(above + PAIRS, reporter=reporter) == ROWS
    assert above[:6] in " ".join(reporter.notes)


def test_a_guess_about_the_heading_can_be_overruled():
    reporter = Reporter()
    assert (
        len(rows_of("mine,yours\n" + PAIRS, reporter=reporter)) == 4 and "header: true" in reporter.notes[0]
    )
    assert rows_of("mine,yours\n" + PAIRS, header=True) == ROWS
    assert len(rows_of("English,French\n" + PAIRS, header=False)) == 4


def test_decimal_commas_between_semicolons():
    assert rows_of("1/2;0,5\n1/4;0,25") == [["1/2", "0,5"], ["1/4", "0,25"]]


def test_an_open_quotation_mark_is_named():
    with pytest.raises(InputError, match=r"list\.csv:\d.*quotation marks"):
        rows_of('a,b\n"c,d\ne,f')


cells = st.text('ab1 ,"', min_size=1, max_size=4).filter(lambda cell: cell == cell.strip())


@given(st.lists(st.lists(cells, min_size=2, max_size=2), min_size=1, max_size=5), st.sampled_from(",;\t"))
def test_what_a_spreadsheet_writes_reads_back(rows, delimiter):
    stream = io.StringIO()
    csv.writer(stream, delimiter=delimiter, lineterminator="\n").writerows(rows)
    assert split_rows(stream.getvalue(), "list.csv") == rows


scraps = st.lists(st.sampled_from([*'ab1,; \t\n\n"#:', "word", "a.png", "sep="]), max_size=16).map("".join)


@given(scraps, st.sampled_from(["list.txt", "list.csv"]), st.sampled_from([None, True, False]))
def test_any_text_gives_filled_rows_or_is_refused_by_name(text, name, header):
    try:
        assert all(row and all(row) for row in rows_of(text, name, header=header))
    except InputError as error:
        assert name in str(error)
