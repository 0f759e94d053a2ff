import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from deckprint.apps.commands.init import starter_config
from deckprint.apps.studio.edits import typed_items, value_at, with_setting, with_symbols
from deckprint.apps.studio.yaml_edit import with_value
from deckprint.config.loading import parse_config
from deckprint.config.yaml_text import read_yaml
from deckprint.messages.problems import InputError
from tests.support import examples


@pytest.mark.parametrize(
    ("before", "keys", "value", "after"),
    [
        ("", "seed", 2, "seed: 2\n"),
        ("# only a note", "card.size", "7cm", "# only a note\ncard:\n  size: 7cm\n"),
        ("seed: 1  # why\nname: 007\n", "seed", 2, "seed: 2  # why\nname: 007\n"),
        (
            "card:\n    size: 1 # a\n# b\nseed: 1",
            "card.bleed",
            0,
            "card:\n    size: 1 # a\n    bleed: 0\n# b\nseed: 1",
        ),
        ("card: {size: 1}", "card.background", "#ff0000", 'card: {size: 1, background: "#ff0000"}'),
        ("card:\n  background: #f00 # red\n", "card.background", "blue", "card:\n  background: blue # red\n"),
        ("back: {colour: red}", "back.color", "blue", "back: {colour: blue}"),
        ("card:\nseed: 1", "card.size", 70, "card: {size: 70}\nseed: 1"),
        ("order: 3 # mine\nseed: 1\n", "order", None, "# mine\nseed: 1\n"),
        ("card: {a: 1, b: 2}", "card.b", None, "card: {a: 1}"),
        ("card: {a: 1, b: 2}", "card.a", None, "card: {b: 2}"),
        ("card:\n  size: 1\nseed: 1", "card.size", None, "seed: 1"),
        ("name: |\n  long\n  text\nseed: 1", "name", "a: b", 'name: "a: b"\nseed: 1'),
    ],
)
def test_only_the_value_changes(before, keys, value, after):
    assert with_value(before, keys.split("."), value) == after


def test_a_change_that_would_spread_through_an_alias_is_refused():
    with pytest.raises(InputError, match="edit it in the YAML text"):
        with_value("card: &both {margin: 4}\nsheet: *both\n", ["card", "margin"], 5)


KEYS = ["name", "seed", "card.size", "card.margin", "layout.fill", "sheet.paper", "print.shop", "a.b.c.d"]
TEXT = st.text(
    st.characters(exclude_categories=["Cc", "Cs", "Zl", "Zp"], exclude_characters="\ufeff\ufffe\uffff"),
    min_size=1,
)


@settings(max_examples=examples(40))
@given(st.lists(st.tuples(st.sampled_from(KEYS), st.none() | TEXT), max_size=8))
def test_any_edits_read_back_and_keep_every_comment(changes):
    text = original = starter_config("Deck", None, "deck.yaml")
    for key, value in changes:
        text = with_value(text, key.split("."), value)
        assert value_at(text, *key.split(".")) == (None if value in ("~", "null") else value)
    comments = re.findall(r"# .*", original)
    assert [comment for comment in comments if comment in text] == comments


@pytest.mark.parametrize(
    ("before", "items"),
    [
        ("", ["new"]),
        ("symbols: {builtin: classic}  # note", ["new", {"builtin": "classic"}]),
        ("symbols: builtin:classic", ["new", {"builtin": "classic"}]),
        ("symbols: [a, {builtin: shapes}]", ["a", "new", {"builtin": "shapes"}]),
        ("symbols:\n  theme: food # note\n", ["new", {"theme": "food"}]),
        (
            "symbols:\n  # note\n  file: a.csv\n  header: no\nseed: 1",
            [{"file": "a.csv", "header": "no"}, "new"],
        ),
        ("symbols:\n  file: a.csv # note\n  header: no\n", [{"file": "a.csv", "header": "no"}, "new"]),
        ("symbols: [\n  a, # note\n  b,\n]", ["a", "b", "new"]),
        ("{symbols: {file: a.csv}, seed: 1}", [{"file": "a.csv"}, "new"]),
        ("symbols: photos  # note\nseed: 1", ["photos/", "new"]),
        ("symbols: words.csv", ["words.csv", "new"]),
        ("symbols: {file: a.csv, header: true}", [{"file": "a.csv", "header": "true"}, "new"]),
        ("symbols: [no, 007]", ["no", "007", "new"]),
        ("symbols: []", ["new"]),
        ("symbols:\n- text: a\n  size: 2\n# note\nseed: 1", [{"text": "a", "size": "2"}, "new"]),
    ],
)
def test_a_new_symbol_joins_any_kind_of_list(before, items):
    after = with_symbols(before, ["new"])
    assert read_yaml(after, "").value["symbols"] == items
    assert ("# note" in after) == ("# note" in before)


def test_a_control_keeps_what_a_shorthand_meant():
    back = parse_config(with_setting("back: true", ["back", "color"], "#112233"), Path("a.yaml")).back
    assert (back.color, back.pattern, back.text) == ("#112233", True, "true")
    text = with_setting("card: {border: 4mm red}", ["card", "border", "color"], "blue")
    assert parse_config(text, Path("a.yaml")).card.border.width == 4


def test_a_control_drops_what_it_would_contradict():
    text = with_setting(
        "card: {size: 63x88mm}\nsymbols_per_card: 8\ncards: 55\n", ["card", "shape"], "circle"
    )
    assert read_yaml(with_setting(text, ["order"], 3), "").value == {
        "card": {"shape": "circle"},
        "order": "3",
        "cards": "55",
    }


def test_typed_words_stay_words():
    items = ["ice cream", "1,5", {"text": "a.png"}, {"text": "km/h"}, "👍🏽", "🇧🇷"]
    assert typed_items("ice cream, 1,5; a.png\nkm/h, 👍🏽🇧🇷") == items
