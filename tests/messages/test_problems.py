"""The code and its catalogues agree, so that no problem can fail when it is put into words."""

import ast
from collections import Counter, defaultdict
from functools import cache

import pytest

from deckprint.messages.problems import InputError, facts_in, problem, read_catalogue, usual_catalogue
from deckprint.messages.reporting import ONLY_LOOKS_WORSE, SPOILS_THE_GAME
from tests.support import ROOT

SOURCE = ROOT / "deckprint"


def calls_to(*names):
    for path in sorted(SOURCE.rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if (
                isinstance(node, ast.Call)
                and getattr(node.func, "id", getattr(node.func, "attr", "")) in names
            ):
                yield f"{path.relative_to(SOURCE)}:{node.lineno}", node


@cache
def raised():
    """The facts that each place gives, by code."""
    found = defaultdict(dict)
    for place, call in calls_to("InputError", "BadValueError", "problem", "Problem"):
        if call.args and isinstance(call.args[0], ast.Constant | ast.JoinedStr | ast.BinOp | ast.IfExp):
            found[getattr(call.args[0], "value", place)][place] = {word.arg for word in call.keywords}
    return found


def choices(entry):
    return [[text] if isinstance(text, str) else text for text in entry.values()]


def test_every_problem_has_a_code_and_every_code_is_used():
    assert set(raised()) == set(usual_catalogue())


def test_the_warnings_that_are_ranked_exist():
    assert {*SPOILS_THE_GAME, *ONLY_LOOKS_WORSE} <= set(usual_catalogue())


def test_no_code_is_worded_twice():
    codes = Counter(code for path in SOURCE.rglob("problems.toml") for code in read_catalogue(path))
    assert [code for code, count in codes.items() if count > 1] == []


@pytest.mark.parametrize(
    "path",
    sorted([*SOURCE.rglob("problems.toml"), *SOURCE.rglob("page.toml")]),
    ids=lambda path: str(path.relative_to(SOURCE)),
)
def test_the_words_ask_only_for_facts_that_are_given(path):
    places = raised()
    for code, entry in read_catalogue(path).items():
        assert places[code] and set(entry) <= {"cause", "remedy"}, code
        for texts in choices(entry):
            assert all(facts_in(texts[-1]) <= facts for facts in places[code].values()), code
            assert set().union(*map(facts_in, texts)) <= set().union(*places[code].values()), code


def test_warnings_and_notes_are_data_too():
    assert [
        place
        for place, _ in calls_to("warn", "note")
        if not place.startswith(("messages/reporting", "apps/terminal"))
    ] == []


@pytest.mark.parametrize(
    ("facts", "message"),
    [
        ({"names": ["a", "b", "c"], "count": 1}, "1 card of `a`, `b` or `c`; use 2.5mm"),
        ({"names": ["a"], "count": 0, "size": (63, 88)}, "0 cards of `a`; use 63 × 88 mm"),
        ({"names": [], "count": 2000, "nearest": "{b}"}, "2,000 cards; did you mean `{b}`?"),
    ],
)
def test_facts_choose_the_words_and_fill_them_in(facts, message):
    entry = {
        "cause": ["{count:#card} of {names!c:or}", "{count:#card}"],
        "remedy": ["use {size:mm}", "use {gap:mm}"],
    }
    assert problem("test", gap=2.5, **facts).in_words({"test": entry}) == message


def test_a_program_may_raise_its_own_text():
    assert str(InputError("no {such} thing", "card.size")) == "card.size: no {such} thing"


def test_a_list_takes_its_noun_in_the_singular_or_the_plural():
    words = {"test": {"cause": "in {rows:@row}"}}
    assert [problem("test", rows=rows).in_words(words) for rows in ([3], [3, 4])] == [
        "in row 3",
        "in rows 3 and 4",
    ]
