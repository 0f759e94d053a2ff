import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deckprint.config.yaml_text import read_yaml
from deckprint.messages.problems import InputError

ALIAS_BOMB = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(12))


def test_scalars_stay_as_typed():
    words = ["no", "on", "null", "007", "1.10", "12:30", "~", "0x1F", "2024-01-02"]
    assert read_yaml(f"[{', '.join(words)}]", "f").value == words


def test_every_key_has_its_line():
    lines = read_yaml("\ncard:\n  size: 3\nsymbols:\n  - a\n  - text: b", "f").lines
    assert (lines["card.size"], lines["symbols.0"], lines["symbols.1.text"]) == (3, 5, 6)


def test_merges_yield_to_own_keys():
    document = read_yaml("a: &shared {x: 1, y: 2}\nb: {<<: *shared, y: 3}", "f")
    assert document.value["b"] == {"x": "1", "y": "3"} and not document.warnings


def test_indentation_pasted_from_a_web_page():
    assert read_yaml("card:\n\xa0\xa0size:\xa080", "f").value == {"card": {"size": "80"}}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("card:\n\tsize: 8", "f:2: YAML does not allow a tab"),
        ("card: {background: #ff0000}", "a `#` starts a comment"),
        ('symbols: "C:\\Users"', "backslash"),
        ('name: "\\ud800"', "backslash"),
        ('name: "\\UFFFFFFFF"', "not text"),
        ("symbols: [why?, b]", r"`\?` needs quotes"),
        ("a: 1\nsymbols: [a, b\nc: 2", "f:2: a bracket"),
        ("a: 1\n---\nb: 2", "second document"),
        ("a: *star", "refers to nothing"),
        ("a: !!python/object:x {}", "tag"),
        pytest.param(ALIAS_BOMB, "over the limit", id="aliases"),
        pytest.param("[" * 5000, "over the limit", id="nesting"),
    ],
)
def test_refusals_name_the_cause(text, message):
    with pytest.raises(InputError, match=message):
        read_yaml(text, "f")


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("name: We are #1", "`#1` is taken for a comment"),
        ("symbols:\n - &more tea", "`&more` is taken for a YAML anchor"),
        ("symbols: [1,5, 2, 3]", "`1,5` is taken for two symbols"),
    ],
)
def test_text_that_yaml_drops_or_splits_is_pointed_out(text, doubt):
    (problem,) = read_yaml(text, "f").warnings
    assert doubt in problem.message


def test_ordinary_comments_and_lists_raise_no_doubt():
    assert not read_yaml("name: a # b\nsymbols: [1,2,3]\norder: 3 #small", "f").warnings


words = st.text(st.characters(codec="ascii", min_codepoint=32, max_codepoint=126), max_size=6)


@given(
    st.recursive(words, lambda inner: st.lists(inner) | st.dictionaries(st.text("abc"), inner), max_leaves=8)
)
def test_json_reads_as_itself(value):
    assert read_yaml(json.dumps(value), "f").value == value


@pytest.mark.parametrize(
    "text", ["colours: {colour: a}", "text: {pictures: {colour: a}}", "lock: {replace: {colour: a}}"]
)
def test_the_users_own_names_keep_their_spelling(text):
    assert "{'colour': 'a'}" in str(read_yaml(text, "").value)
