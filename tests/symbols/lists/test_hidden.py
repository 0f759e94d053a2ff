"""What a list's author has hidden, or has only noted beside it, stays off the cards."""

import zipfile
from pathlib import Path

import openpyxl
import pytest
import xlwt

from tests.support import build
from tests.symbols.helpers import listed, values
from tests.symbols.lists.helpers import Listener, workbook

ROWS = [
    ["English", "Secret", "French"],
    ["dog", "s1", "chien"],
    ["gone", "s2", "parti"],
    ["cat", "s3", "chat"],
    ["hen", "s4", "poule"],
]


def hiding(suffix):
    """Row 3 and column B, on the second sheet."""
    path = workbook(f"list.{suffix}", Cover=[["Hello"]], Words=ROWS)
    if suffix == "xlsx":
        book = openpyxl.load_workbook(path)
        book["Words"].row_dimensions[3].hidden = book["Words"].column_dimensions["B"].hidden = True
        book["Cover"].row_dimensions[2].hidden = True
        book.save(path)
    elif suffix == "xls":
        book = xlwt.Workbook()
        book.add_sheet("Cover").write(0, 0, "Hello")
        sheet = book.add_sheet("Words")
        for number, row in enumerate(ROWS):
            for column, value in enumerate(row):
                sheet.write(number, column, value)
        sheet.row(2).hidden = sheet.col(1).hidden = True
        book.save(path)
    else:
        with zipfile.ZipFile(path) as archive:
            parts = {name: archive.read(name).decode() for name in archive.namelist()}
        before, _, after = parts["content.xml"].partition('"Words">')
        rows = after.split("<table:table-row>")
        columns = (
            '<table:table-column/><table:table-column table:visibility="collapse"/><table:table-column/>'
        )
        starts = (
            ["<table:table-row>"] * 2
            + ['<table:table-row table:visibility="filter">']
            + ["<table:table-row>"] * 2
        )
        parts["content.xml"] = f'{before}"Words">{columns}' + "".join(map(str.__add__, starts, rows[1:]))
        with zipfile.ZipFile(path, "w") as archive:
            for name, content in parts.items():
                archive.writestr(name, content)
    return path


@pytest.mark.parametrize("suffix", ["xlsx", "xls", "ods"])
def test_hidden_rows_and_columns_do_not_print(suffix):
    heard = Listener()
    assert values(listed(f"symbols: {hiding(suffix)}", heard)) == [
        ["dog", "chien"],
        ["cat", "chat"],
        ["hen", "poule"],
    ]
    assert "1 hidden row, and the hidden column B" in heard.noted["sheet-hides-cells"].message


@pytest.mark.parametrize("column", ["Secret", "B", "2"])
def test_a_hidden_column_prints_if_the_config_names_it(column):
    assert values(listed(f"symbols: {{file: {hiding('xlsx')}, columns: [A, {column}]}}"))[1] == ["cat", "s3"]


@pytest.mark.parametrize(
    "text",
    [
        "Name,Notes\nAnna,nut allergy\nBen,\nCleo,",
        "Name,Notes\nAnna,nut allergy\nBen,left-handed\nCleo,new",
        "Vorname;Bemerkungen\nAnna;Nussallergie\nBen;neu\nCleo;Brille",
        "Prénom,Remarques,Téléphone\nAnna,allergie,0123\nBen,,0456\nCleo,,0789",
        "Pupil,Medical notes,Parent's email,Date of birth\nAnna,a,a@b.c,1.1.\nBen,b,b@b.c,2.1.\nCleo,c,c@b.c,3.1.",
        "Notes,Name\nnut allergy,Anna\nleft-handed,Ben\nnew,Cleo",
        "Kiddo,Comments\nAnna,nut allergy\nBen,\nCleo,",
        "Anna,nut allergy\nBen,\nCleo,",
    ],
)
def test_a_column_of_remarks_does_not_print(text):
    Path("class.csv").write_text(text, "utf-8")
    heard = Listener()
    assert values(listed("symbols: class.csv", heard)) == [["Anna"], ["Ben"], ["Cleo"]]
    assert "list-columns-dropped" in heard.noted


def test_remarks_are_in_no_file_unless_their_column_is_chosen(tmp_path):
    Path("class.csv").write_text("Name,Notes\nAnna,nut allergy\nBen,\nCleo,")
    made = build(tmp_path, "symbols: class.csv\noutput: {formats: [svg, web]}")
    assert not any(b"allergy" in path.read_bytes() for path in made.files)
    assert values(listed("symbols: {file: class.csv, columns: [Name, Notes]}"))[0] == ["Anna", "nut allergy"]


@pytest.mark.parametrize(
    "text",
    [
        "die Adresse,address\nder Hund,dog\ndie Katze,cat",
        "English,French\ndog,chien\ncat,\nhen,",
        "Medical term,Meaning\nrenal,kidney\nhepatic,liver\ncardiac,heart",
        "dog,🐶\ncat,\nhen,",
    ],
)
def test_translations_and_pictures_are_no_remarks(text):
    Path("words.csv").write_text(text, "utf-8")
    symbols = listed("symbols: words.csv")
    assert (len(symbols), len(symbols[0])) == (3, 2)
