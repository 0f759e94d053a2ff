"""Words with their pictures, as deck.json records them."""

import json

import pytest

from deckprint.apps.commands.reprint import reprint_cards
from deckprint.build import build_deck
from deckprint.config.loading import load_config
from deckprint.messages.problems import InputError
from deckprint.messages.reporting import Reporter
from tests.support import pdf_pixels, tinted_pictures, write_config

GERMAN = ["der Hund", "die Katze", "der Käse", "der Mond", "die Hose", "die Hand", "der Fuchs"]


def illustrated(folder, config):
    """Each symbol's faces as their values, by the first; and the notes."""
    reporter = Reporter()
    text = json.dumps(
        {"output": {"formats": "pdf"}, "layout": {"effort": "draft"}} | config, ensure_ascii=False
    )
    build_deck(load_config(write_config(folder, text)), folder / "out", reporter)
    symbols = json.loads((folder / "out/deck.json").read_text("utf-8"))["symbols"]
    faces = {one["name"]: [face["source"]["value"] for face in one["faces"]] for one in symbols}
    return faces, "\n".join(reporter.notes + reporter.warnings)


def german(words=GERMAN, **text):
    return {"symbols": words, "text": {"language": "de", "illustrate": True, **text}}


def test_each_word_gets_its_picture_as_a_further_face_and_is_reprinted_with_it(tmp_path):
    faces, said = illustrated(tmp_path, german())
    assert [faces[word] for word in GERMAN[:3]] == [
        ["der Hund", "🐕"],
        ["die Katze", "🐈"],
        ["der Käse", "🧀"],
    ]
    assert faces["der Fuchs"] == ["der Fuchs", "fox"] and said == ""
    assert "Twemoji" in (tmp_path / "out/credits.txt").read_text("utf-8")
    reprint_cards(tmp_path / "out/deck.json", [7])
    again, first = (
        pdf_pixels(tmp_path / "out" / name, 50)[-1] for name in ("reprint/cards.pdf", "cards.pdf")
    )
    assert (again == first).all()


def test_only_prints_the_picture_alone_and_keeps_a_word_that_has_none(tmp_path):
    faces, said = illustrated(tmp_path, german([*GERMAN[:6], "die Freiheit"], illustrate="only"))
    assert (faces["der Hund"], faces["die Freiheit"]) == (["🐕"], ["die Freiheit"])
    assert "No picture was found for “die Freiheit”" in said


def test_an_unsure_word_stays_a_word_and_the_note_shows_the_line_that_chooses(tmp_path):
    words = [*GERMAN[:6], "das Schloss"]
    faces, said = illustrated(tmp_path, german(words))
    assert faces["das Schloss"] == ["das Schloss"] and "🏰" in said and "🔒" in said
    line = said.split("`")[1]
    choice = load_config(write_config(tmp_path, line, "line.yaml")).text.pictures
    assert len(illustrated(tmp_path, german(words, pictures=choice))[0]["das Schloss"]) == 2


@pytest.mark.parametrize(
    ("choice", "value"),
    [
        ("🐩", "🐩"),
        (":poodle:", "🐩"),
        ("Pudel", "🐩"),
        ("owl", "owl"),
        ("art/0.png", "art/0.png"),
        ("none", None),
    ],
)
def test_choosing_another_picture_takes_one_line(choice, value, tmp_path):
    tinted_pictures(tmp_path / "art", 1, 600)
    faces, said = illustrated(tmp_path, german(pictures={"hund": choice}))
    assert (faces["der Hund"][1:], said) == ([value] if value else [], "")
    assert reprint_cards(tmp_path / "out/deck.json", range(1, 8))


@pytest.mark.parametrize(
    ("pictures", "message"),
    [
        ({"Hudn": "🐩"}, "no word `Hudn`"),
        ({"Hund": ":poodel:"}, "did you mean `:poodle:`"),
        ({"Hund": "x.png"}, "x.png"),
    ],
)
def test_a_slip_in_a_choice_is_named(pictures, message, tmp_path):
    with pytest.raises(InputError, match=message) as caught:
        illustrated(tmp_path, german(pictures=pictures))
    assert caught.value.problems[0].key.startswith("text.pictures")


def test_two_words_never_get_one_picture(tmp_path):
    words = ["die Hunde", "der Hund", "🐈", "die Katze", {"builtin": "fox"}, "der Fuchs", "der Mond"]
    faces, said = illustrated(tmp_path, german(words))
    assert [len(faces[word]) for word in ("die Hunde", "der Hund", "die Katze", "der Fuchs")] == [1, 2, 1, 1]
    assert "“die Hunde” (like “der Hund”)" in said


def test_a_word_that_the_deck_leaves_over_takes_no_picture_away(tmp_path):
    faces, _ = illustrated(
        tmp_path, german(["die Hunde", *GERMAN[1:], "der Hund"]) | {"design": {"leftovers": "skip"}}
    )
    assert faces["die Hunde"] == ["die Hunde", "🐕"]


SWEDISH = "hund,dog\nkatt,cat\nost,cheese\nglass,ice cream\nbarn,child\nmåne,moon\nbyxor,trousers\n"


@pytest.mark.parametrize("reading", [{}, {"key_column": 2}])
def test_a_translation_serves_as_the_key_without_printing(reading, tmp_path):
    (tmp_path / "ord.csv").write_text(SWEDISH, "utf-8")
    symbols = {"file": "ord.csv", "header": False, "columns": [1], **reading}
    faces, _ = illustrated(tmp_path, {"symbols": symbols, "text": {"illustrate": True, "language": "sv"}})
    assert (faces["glass"], faces["ost"]) == (["glass", "🍦"], ["ost", "🧀"])


def test_words_in_an_unknown_language_get_a_note_and_no_pictures(tmp_path):
    words = [row.partition(",")[0] for row in SWEDISH.splitlines()]
    faces, said = illustrated(tmp_path, {"symbols": words, "text": {"illustrate": True, "language": "sv"}})
    assert set(map(len, faces.values())) == {1} and "add a column of translations" in said


def test_the_words_language_is_recognised_with_a_note(tmp_path):
    faces, said = illustrated(tmp_path, {"symbols": [*GERMAN[:6], "Hut"], "text": {"illustrate": True}})
    assert faces["Hut"] == ["Hut", "hat"] and "`text: {language: de}`" in said


@pytest.mark.parametrize("as_typed", [None, True])
def test_a_code_in_a_list_is_an_emoji(as_typed, tmp_path):
    rows = ["a,:dog:", "b,:red_apple:", "c,:thumbsup:", "d,:no such thing:", "e,1:2:3", "f,:-:", "g,🐈"]
    (tmp_path / "list.csv").write_text("\n".join(rows), "utf-8")
    symbols = {"file": "list.csv", "header": False, "as_typed": as_typed}
    faces, _ = illustrated(tmp_path, {"symbols": symbols})
    expected = [row[2:] for row in rows] if as_typed else ["🐕", "🍎", "👍", *(row[2:] for row in rows[3:])]
    assert [faces[letter][1] for letter in "abcdefg"] == expected


ROWS = "Hund,dog\nKatze,cat\nKäse,cheese\nMond,moon\nHose,trousers\nHand,hand\nTisch,table\n"


def listed(folder, **reading):
    (folder / "w.csv").write_text(ROWS, "utf-8")
    return {"file": "w.csv", "header": False, **reading}


@pytest.mark.parametrize(
    ("columns", "illustrate", "expected"),
    [([1], True, ["Tisch", "🏓"]), ([1, 2], True, ["Tisch", "table", "🏓"]), ([1, 2], "only", ["🏓"])],
)
def test_a_word_from_a_list_takes_a_chosen_picture(columns, illustrate, expected, tmp_path):
    config = german(listed(tmp_path, columns=columns), illustrate=illustrate, pictures={"Tisch": "🏓"})
    assert illustrated(tmp_path, config)[0]["Tisch"] == expected


def test_in_two_piles_a_word_without_a_picture_does_not_show_its_translation(tmp_path):
    faces, said = illustrated(tmp_path, german(listed(tmp_path)) | {"design": {"faces": "split"}})
    assert (faces["Hund"], faces["Tisch"]) == (["🐕", "Hund"], ["Tisch"])
    assert "“Tisch”: the same in both piles" in said


def test_a_key_column_says_nothing_about_the_words_language(tmp_path):
    faces, said = illustrated(tmp_path, german(listed(tmp_path, columns=[1], key_column=2)))
    assert faces["Hund"] == ["Hund", "🐕"] and "language" not in said
    with pytest.raises(InputError, match="choose `key_column` from 1 to 2"):
        illustrated(tmp_path, german(listed(tmp_path, key_column=3)))


@pytest.mark.parametrize(
    ("illustrate", "choice", "expected"),
    [(True, "🍏", ["🍏", "apple"]), ("only", "🍏", ["🍏"]), (True, "none", ["apple"])],
)
def test_a_themes_word_takes_a_chosen_picture(illustrate, choice, expected, tmp_path):
    text = {"illustrate": illustrate, "pictures": {"apple": choice}}
    faces, _ = illustrated(tmp_path, {"symbols": {"theme": "food"}, "order": 2, "text": text})
    assert faces["apple"] == expected
