"""Lists as other programs export them, and as people paste them."""

from pathlib import Path

import pytest

from deckprint.messages.problems import InputError
from tests.symbols.helpers import listed, planned, values
from tests.symbols.lists.helpers import Listener, codes

SPANISH = ["perro", "gato", "casa", "sol", "luna", "pan", "agua"]
ENGLISH = ["dog", "cat", "house", "sun", "moon", "bread", "ice water"]
WORDS = [[word] for word in ENGLISH]
PAIRS = [list(pair) for pair in zip(SPANISH, ENGLISH, strict=True)]


def lines(pattern, between="\n"):
    return between.join(
        pattern.format(es=es, en=en, n=n, letter="abcdefg"[n - 1], tag="xy"[n % 2])
        for n, (es, en) in enumerate(PAIRS, 1)
    )


def read(text, setting="", name="list.txt"):
    Path(name).write_text(text, "utf-8")
    heard = Listener()
    return values(listed(f"symbols: {{file: {name}, {setting}}}", heard)), heard


@pytest.mark.parametrize(
    "text",
    [
        "#separator:tab\n#html:false\n" + lines("{es}\t{en}[sound:{n}.mp3]"),
        "#separator:tab\n#html:true\n#guid column:1\n#tags column:4\n"
        + lines('"#q{n}"\t{es}\t"<div class=""a""><b>{en}</b>&nbsp;</div>"\t{tag}'),
        "#separator:Pipe\n#notetype column:1\n#deck column:2\n"
        + lines("Basic|A::B|{{{{c1::{es}::hint}}}}|{en}|"),
        "#separator:semicolon\n#html:true\n" + lines("{es}<br>;{en};[sound:{n}.mp3]"),
    ],
)
def test_anki_exports(text):
    symbols, heard = read(text)
    assert symbols == PAIRS and list(heard.noted) == ["list-from-anki"]


@pytest.mark.parametrize("pattern", ["{es}\t<i>{en}</i> [sound:a.mp3]", "**{es}** - {en}"])
def test_markup_without_directives_is_dropped_unless_it_is_wanted(pattern):
    symbols, heard = read(lines(pattern))
    assert symbols == PAIRS and "list-markup-dropped" in heard.noted
    assert read(lines(pattern), "as_typed: true")[0] != PAIRS


@pytest.mark.parametrize(
    "marker", ["{n}. ", "{n})", "({n}) ", "{n}0. ", "- ", "* ", "•", "- [ ] ", "{letter}) "]
)
@pytest.mark.parametrize("title", ["", "Week three\n"])
def test_numbers_and_bullets_are_dropped_unless_they_are_wanted(marker, title):
    symbols, heard = read(title + lines(marker + "{en}"))
    assert symbols == WORDS and "as_typed: true" in heard.noted["list-markers-dropped"].message
    assert read(lines(marker + "{en}"), "as_typed: true")[0] == [
        [row] for row in lines(marker + "{en}").split("\n")
    ]


@pytest.mark.parametrize("pattern", ["{n}.\t{en}", "•\t{en}"])
def test_a_word_processors_list(pattern):
    assert read(lines(pattern))[0] == WORDS


@pytest.mark.parametrize("pattern", ["{n} {en}", "{n},{en}", "{n}.;{en}"])
def test_numbers_that_count_the_rows_stay_off_the_cards(pattern):
    assert read(lines(pattern))[0] == WORDS


@pytest.mark.parametrize(
    "text",
    [
        *(
            lines(f"{{es}}{mark}{{en}}")
            for mark in (
                ",",
                ", ",
                " = ",
                ": ",
                "   ",
                " → ",
                " <> ",
                " ~ ",
                ";",
                " - ",
                " – ",
                "///",
                "/////",
                "|",
            )
        ),
        "Week 3\n" + lines("{n}. {es} - {en}"),
        "| Spanisch | Englisch |\n|:--|---|\n" + lines("| {es} | {en} |"),
        lines("{es},{en}", ";"),
        lines("{es}\t{en}", ";") + ";",
    ],
)
def test_a_separator_that_the_rows_share_is_used_aloud(text):
    symbols, heard = read(text)
    assert symbols == PAIRS and "delimiter" in heard.notes[0]
    assert all(len(faces) == 1 for faces in read(text, "delimiter: none")[0])


@pytest.mark.parametrize("name", ["list.txt", "list.csv"])
def test_words_on_one_line(name):
    symbols, heard = read(", ".join(ENGLISH), name=name)
    assert symbols == WORDS and "list-is-one-row" in heard.noted


@pytest.mark.parametrize(
    "words",
    [
        ["7 - 3", "9 - 4", "8 - 1"],
        ["6 : 2", "8 : 4", "9 : 3"],
        ["1 - x", "2 - y", "3 - z"],
        ["(1;2)", "(2;3)", "(3;1)"],
        ["0,5", "1,5", "2,25"],
        ["- 3", "- 5", "- 8"],
        ["1. Mai", "2. Mai", "3. Mai"],
        ["1.5 kg", "2.5 kg", "3.5 l"],
        ["1:30", "2:15", "3:45"],
        ["J. Bach", "W. Mozart", "F. Liszt"],
        ["co-own", "re-enter", "ice-cream", "well-known", "T-shirt", "co-operate", "re-use"],
        ["Father Christmas", "sleigh", "reindeer", "elf", "snow", "star", "bell", "tree"],
        ["-ing", "-ed", "-ly"],
        ["<b>", "</b>", "&amp;", "a<b"],
        [".-", "---", "-..", ","],
        ["Tag", "Nacht", "Woche"],
        ["#1", "#tags", "#fun"],
    ],
)
def test_symbols_that_only_look_like_clutter_stay(words):
    assert read("\n".join(words))[0] == [[word] for word in words]


def test_a_first_row_that_ends_in_a_colon_is_no_heading_if_all_do():
    assert read(":tiger:\n:apple:\n:bell:\n:pizza:")[0] == [["🐅"], ["🍎"], ["🔔"], ["🍕"]]


@pytest.mark.parametrize(
    ("heading", "first"), [("", ["0", "zero", "null"]), (",English,German\n", ["zero", "null"])]
)
def test_numbers_from_zero_count_the_rows_only_under_an_empty_heading(heading, first):
    assert read(f"{heading}0,zero,null\n1,one,eins\n2,two,zwei", name="list.csv")[0][0] == first


def test_ids_and_recordings_are_left_out():
    symbols, heard = read("#,word,meaning,sound\n" + lines("{n}0,{es},{en},{es}.mp3"), name="list.csv")
    assert symbols == PAIRS and "sound" in " ".join(heard.notes)


def test_a_heading_is_found_although_a_long_list_has_such_words():
    text = "\n".join(["German,English", *(f"a{n},b{n}" for n in range(40)), "Wort,word", "Name,name"])
    assert read(text, name="list.csv")[0][0] == ["a0", "b0"]


def test_a_failed_formula_is_warned_of():
    assert read("a,b\nc,#DIV/0!", name="list.csv")[1].warned["list-formulas-failed"].facts["rows"] == [2]


@pytest.mark.parametrize(
    ("pattern", "is_warned"), [("{es},{en},{en}s", False), ("{es},{en},{es}s,{en}s", True)]
)
def test_more_faces_than_cards(pattern, is_warned):
    Path("list.csv").write_text(lines(pattern))
    heard = Listener()
    planned("symbols: list.csv", heard)
    assert ("list-faces-unused" in heard.warned) == is_warned


@pytest.mark.parametrize(
    ("text", "code"),
    [
        pytest.param("a\n" * 2_400_000, "list-too-large", id="lines"),
        pytest.param(("a," * 3000 + "\n") * 7, "list-too-wide", id="columns"),
    ],
)
def test_limits(text, code):
    with pytest.raises(InputError) as raised:
        read(text, name="list.csv")
    assert codes(raised) == [code]


def test_empty_rows_and_unchosen_columns_are_no_burden():
    assert read(lines("{es},{en}") + "\n," * 1_000_000, name="list.csv")[0] == PAIRS
    assert read(lines("{es},{en}" + ",x" * 3000), "columns: [1, 2]", "list.csv")[0] == PAIRS


def test_anki_names_its_columns():
    text = "#separator:tab\n#columns:Front\tNotes\tBack\n" + lines("{es}\thard {n}\t{en}")
    assert read(text)[0] == PAIRS


def test_an_endless_line_is_refused():
    with pytest.raises(InputError, match=r"list.txt:2: .*20,000"):
        read("dog\n" + "a (" * 300_000)
