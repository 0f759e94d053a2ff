"""Word, Markdown and Anki's packages."""

import json
import sqlite3
import sys
import zipfile
from pathlib import Path

import docx
import pytest

from deckprint.messages.problems import InputError
from tests.symbols.helpers import listed, values
from tests.symbols.lists.helpers import codes

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

PAIRS = [["Hund", "dog"], ["Katze", "cat"], ["Maus", "mouse"], ["Eule", "owl"]]


def read(name):
    return values(listed(f"symbols: {name}"))


def worksheet():
    document = docx.Document()
    document.add_heading("Tiere", 0)
    return document


def test_a_word_table_without_the_text_around_it():
    document = worksheet()
    document.add_paragraph("Lerne bis Freitag")
    rows = [
        ["Nr.", "Tier", "Animal"],
        ["Haustiere", "", ""],
        *([f"{at}.", *pair] for at, pair in enumerate(PAIRS, 1)),
    ]
    table = document.add_table(len(rows), 3)
    for number, row in enumerate(rows):
        for column, cell in enumerate(row):
            table.cell(number, column).paragraphs[0].add_run(cell).bold = not number
    table.cell(1, 0).merge(table.cell(1, 2))
    table.cell(2, 1).paragraphs[0].add_run(" secret").font.hidden = True
    document.save("words.docx")
    assert read("words.docx") == PAIRS


@pytest.mark.parametrize("style", [None, "List Bullet", "List Number"])
@pytest.mark.parametrize("mark", [" – ", "\t\t"])
def test_words_paragraphs_and_lists(style, mark):
    document = worksheet()
    for at, pair in enumerate(PAIRS):
        if at == 2:
            document.add_paragraph().add_run("Wald").bold = True
        document.add_paragraph(mark.join(pair), style)
    document.save("words.docx")
    assert read("words.docx") == PAIRS


@pytest.mark.parametrize(
    "text",
    [
        "---\ntitle: Tiere\n---\n# Tiere\nFor Friday.\n\n- **Hund** - dog\n- *Katze* - [cat](c.html)\n\n"
        "## Wald\n1. Maus - ~~rat~~ mouse\n2. `Eule` - owl",
        "| Tier | Animal | Notes |\n|--|--|--|\n| Hund | dog | |\n| Katze | cat | new |\n\nAnd more:\n\n"
        "| Animal | Notes | Tier |\n|--|--|--|\n| mouse | late | Maus |\n| owl | | <ruby>Eule<rt>oy</rt></ruby> |",
        "- Hund\n  - dog\n- Katze\n  - cat\n- Maus\n  - mouse\n- Eule\n  - owl",
        "- Haus\n  - Hund: dog\n  - Katze: cat\n- Wald\n  - Maus: mouse\n  - Eule: owl",
        "Hund = dog\nKatze = cat\n\n```\nMaus = mouse\nEule = owl\n```",
    ],
)
def test_markdown(text):
    Path("words.md").write_text(text, "utf-8")
    assert read("words.md") == PAIRS


def package(is_new, notes, names=("Expression", "Meaning", "Notes")):
    database = sqlite3.connect(":memory:")
    database.execute("create table notes (id integer primary key, mid, flds)")
    database.executemany(
        "insert into notes (mid, flds) values (1, ?)", [["\x1f".join(note)] for note in notes]
    )
    if is_new:
        database.execute("create table fields (ntid, ord, name)")
        database.executemany("insert into fields values (1, ?, ?)", enumerate(names))
    else:
        database.execute("create table col (models)")
        database.execute(
            "insert into col values (?)", [json.dumps({"1": {"flds": [{"name": one} for one in names]}})]
        )
    database.commit()
    stored = database.serialize()
    database.close()
    with zipfile.ZipFile("words.apkg", "w") as archive:
        archive.writestr("collection.anki2", b"Please update Anki" if is_new else stored)
        if is_new:
            archive.writestr("collection.anki21b", zstd.compress(stored))


@pytest.mark.parametrize("is_new", [False, True])
def test_an_anki_package(is_new):
    package(
        is_new,
        [
            ["山[やま]", "<div>mountain</div>", "hard"],
            ["飲[の]み 物[もの][sound:a.mp3]", 'drink<img src="a.jpg">', ""],
            ["そら", "sky&nbsp;[high]", "easy"],
        ],
    )
    assert read("words.apkg") == [["山", "mountain"], ["飲み物", "drink"], ["そら", "sky [high]"]]


def word_file(body):
    with zipfile.ZipFile("words.docx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("_rels/.rels", '<r><r Id="1" Type="a/officeDocument" Target="d.xml"/></r>')
        archive.writestr("d.xml", body)
    return "words.docx"


def written(name, content):
    Path(name).write_bytes(content)
    return name


def swollen_package():
    with zipfile.ZipFile("words.apkg", "w") as archive:
        archive.writestr("collection.anki21b", zstd.compress(bytes(60_000_000)))
    return "words.apkg"


@pytest.mark.parametrize(
    ("make", "code"),
    [
        (lambda: word_file("<tbl>" * 5000 + "</tbl>" * 5000), "list-nested-too-deep"),
        (lambda: word_file(" " * 51_000_000), "list-unpacks-too-large"),
        (lambda: word_file("<p>"), "list-file-damaged"),
        (lambda: written("words.docx", b"dog"), "list-file-damaged"),
        (lambda: written("words.md", b"> " * 5000 + b"dog"), "list-nested-too-deep"),
        (lambda: written("words.md", b"dog\n" * 300_000), "file-too-large"),
        (lambda: written("words.apkg", Path(word_file("")).read_bytes()), "list-file-damaged"),
        (swollen_package, "list-unpacks-too-large"),
    ],
)
def test_limits_and_damage(make, code):
    with pytest.raises(InputError) as raised:
        read(make())
    assert codes(raised) == [code]
