"""What is a title, a heading, a remark and a word."""

from pathlib import Path
from random import Random

import pytest

from deckprint.apps.commands.build import list_lines
from deckprint.apps.commands.init import write_starter
from deckprint.messages.problems import InputError
from tests.support import build
from tests.symbols.helpers import listed, planned, values
from tests.symbols.lists.helpers import Listener

PAIRS = "Hut,hat\nSchuh,shoe\nHose,trousers\nRock,skirt\nHemd,shirt"


def printed(text, name="list.txt", more="", heard=None):
    """Symbols between commas, and their faces between bars."""
    Path(name).write_text(text, "utf-8")
    return ", ".join("|".join(faces) for faces in values(listed(f"symbols: {name}\n{more}", heard)))


@pytest.mark.parametrize(
    "heading",
    ["Infinitive,Past", "Singular,Plural", "English,Korean", "Deutsch,Tok Pisin", "Слово,Перевод", "de,en",
     "Word 1,Word 2", "front,back", "german_word,english_word", "Name:,Date:\nGerman,English"],
)  # fmt: skip
def test_headings_are_no_words(heading):
    assert printed(f"{heading}\n{PAIRS}", "list.csv") == printed(PAIRS, "list.csv")


@pytest.mark.parametrize(
    "text",
    [
        *(
            f"{first}\n{PAIRS}"
            for first in ("Name,name", "Wort,word", "Bild,picture", "Deutsch,German", "Geschenk,present")
        ),
        "front,back\nup,down\nhot,cold\nbig,small",
        "English,anglais\nGerman,allemand\nSpanish,espagnol",
        "name\nage\naddress\nschool",
        "Name\nHaus\nBaum\nHund",
        "oda\nparti\nsetti\nyol\nzil\nkedi",
        "Monday\ncat\ndog\nowl",
        "1st,first\n2nd,second\n3rd,third",
        "1.,erste\n2.,zweite\n3.,dritte",
        "1.\n2.\n3.",
        "1,one,uno\n2,two,dos\n3,three,tres",
        "1,🍎\n2,🍒\n3,🍇",
        "1 dog\n2 cats\n3 owls\n4 hens",
        "cat,\ndog,chien\nowl,hibou\nhen,poule",
    ],
)
def test_no_word_is_taken_for_a_heading_or_a_row_number(text):
    assert printed(text, "list.csv") == ", ".join(
        line.strip(",").replace(",", "|") for line in text.split("\n")
    )


@pytest.mark.parametrize(
    "text",
    [
        "# Tools\n\n## Shed\n- saw\n- drill\n\n## Garden\n- rake\n- hose",
        "Shed:\nsaw\ndrill\nGarden:\nrake\nhose",
        "######\n# Shed\n######\nsaw\ndrill\nrake\nhose",
        "Week 1\nsaw\ndrill\nWeek 2\nrake\nhose",
        "Shed\n----\nsaw\ndrill\n\nGarden\n======\nrake\nhose",
        "[Shed]\nsaw\ndrill\n=== Garden ===\nrake\nhose",
        "My tools\n\nsaw\ndrill\nrake\nhose",
        "Shed\n1. saw\n2. drill\n3. rake\n4. hose",
        "Words\nsaw\ndrill\nrake\nhose",
        "Please practise these with your child for ten minutes every day.\nsaw\ndrill\nrake\nhose",
        "saw, drill,\nrake, hose",
        "saw,\ndrill,\nrake,\nhose",
    ],
)
def test_titles_within_a_list_of_words(text):
    assert printed(text) == "saw, drill, rake, hose"


@pytest.mark.parametrize(
    "text",
    [
        "My list\nSeasons\t\t\nはる\t\t\tspring\nなつ\tsummer\n\nTimes of day\nあさ\t\tmorning\nよる\tnight",
        "はる\nspring\n\nなつ\nsummer\n\nあさ\nmorning\n\nよる\nnight",
        "はる\nspring\nなつ\nsummer\nあさ\nmorning\nよる\nnight",
        "はる spring\nなつ summer\nあさ morning\nよる night",
        "Unit 1: Seasons\nはる: spring\nなつ: summer\nUnit 2: Times\nあさ: morning\nよる: night",
        "Japanese\tEnglish\tJapanese\tEnglish\nはる\tspring\tあさ\tmorning\nなつ\tsummer\tよる\tnight",
        "はる – spring\nなつ - summer\nあさ — morning\nよる -night",
    ],
)
def test_pairs_as_people_type_them(text):
    assert printed(text) == "はる|spring, なつ|summer, あさ|morning, よる|night"


@pytest.mark.parametrize(
    "text",
    [
        "owl, cat, hen, fox\ndog, ant, bee\npig, cow, rat, elk, yak",
        "ant bee cat cow\n\ndog elk fox hen\n\nowl pig rat yak",
    ],
)
def test_many_words_a_line(text):
    assert sorted(printed(text).split(", ")) == "ant bee cat cow dog elk fox hen owl pig rat yak".split()  # noqa: SIM905


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("go, went, gone\nsee, saw, seen\neat, ate, eaten\ndo, did, done", 1),
        ("red fox green hen\nblue owl pink pig", 1),
        ("Hut - hat\nSchuh - shoe\nHose\nRock - skirt\nHemd - shirt", 3),
    ],
)
def test_what_cannot_be_known_is_refused_by_its_line(text, line):
    with pytest.raises(InputError, match=rf"list.txt:{line}: .*; .*`"):
        printed(text)


def test_two_languages_on_alternate_lines_are_pairs_and_one_language_is_not():
    english = "dog cat horse cow mouse bird fish sheep goat duck owl bee frog snail".split()  # noqa: SIM905
    german = "Hund Katze Pferd Kuh Maus Vogel Fisch Schaf Ziege Ente Eule Biene Frosch Schnecke".split()  # noqa: SIM905
    pairs = list(zip(english, german, strict=True))
    assert printed("\n".join(map("\n".join, pairs))) == ", ".join(map("|".join, pairs))
    for seed in range(30):
        words = Random(seed).sample(english + german, 28)
        assert printed("\n".join(words)) == ", ".join(words)


def test_a_blank_cell_moves_no_word_into_another_pile():
    text = "English,French,German\ndog,,Hund\ncat,chat,Katze\nowl,hibou,Eule"
    assert printed(text, "list.csv", "design: {faces: split}").startswith("dog, cat|chat")
    assert printed(text.replace(",", "\t")).startswith("dog|Hund, cat|chat|Katze")


def test_a_repeated_row_is_one_symbol_and_a_shared_word_costs_the_later_row():
    heard = Listener()
    assert printed(f"{PAIRS}\nRock,skirt\nMütze,hat", "list.csv", heard=heard) == printed(PAIRS, "list.csv")
    assert "row 4 and row 6" in heard.noted["list-rows-repeated"].message
    assert "“hat” in row 1 and row 7" in heard.warned["list-words-shared"].message
    assert "Mütze|hat" in printed(f"{PAIRS}\nMütze,hat", "list.csv", "design: {left_over: [Hut]}")


def test_two_lists_may_share_a_word_and_a_starter_builds():
    Path("one.txt").write_text("cat\ndog\ncat\nowl")
    Path("two.txt").write_text("hen\nowl")
    assert values(listed("symbols: [one.txt, two.txt]")) == [["cat"], ["dog"], ["owl"], ["hen"]]
    write_starter(Path("deck.yaml"), Path("one.txt"), Listener())
    assert len(planned(Path("deck.yaml").read_text("utf-8")).sources) == 3


def test_check_shows_what_was_taken_and_why_the_rest_was_not(tmp_path):
    Path("list.csv").write_text(
        "Week 3\nGerman,English,Notes\nHut,hat,\nRock,skirt,new\nMütze,hat,\nHemd,shirt,", "utf-8"
    )
    assert list(list_lines(build(tmp_path, "symbols: list.csv\noutput: {formats: []}"))) == [
        "list.csv: 3 rows taken",
        "  column Notes is left out: remarks",
        "     1  left out, a title: “Week 3”",
        "     2  left out, a heading: “German, English, Notes”",
        "     3  Hut | hat",
        "     4  Rock | skirt",
        "     5  left out, “hat” is also in row 3: “Mütze, hat”",
        "     6  Hemd | shirt",
    ]
