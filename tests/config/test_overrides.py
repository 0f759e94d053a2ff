from pathlib import Path

import pytest

from deckprint.config.keys import paths_in
from deckprint.config.loading import parse_config
from deckprint.messages.problems import InputError


def overridden(overrides):
    return parse_config("", Path("deck.yaml"), overrides)


@pytest.mark.parametrize(
    ("overrides", "key"),
    [
        ({"layout.reshuffle": {0: 1}}, "layout.reshuffle.0"),
        ({"layout": {"reshuffle": {3: "x"}}}, "layout.reshuffle.3"),
        ({"card": {1: 2}}, "card.1"),
        ({"pictures.overrides": {7: {"size": 99}}}, "pictures.overrides.7.size"),
    ],
)
def test_a_programs_mistake_is_refused_whatever_the_type_of_its_keys(overrides, key):
    with pytest.raises(InputError) as refusal:
        overridden(overrides)
    assert [problem.key for problem in refusal.value.problems] == [key]


def test_a_programs_numbers_serve_as_keys():
    assert overridden({"layout.reshuffle": {2: 1}}).layout.reshuffle == {2: 1}


@pytest.mark.parametrize(
    "typed",
    [
        "colour-wheel.png.skip=true",
        "colour-wheel.png={skip: true}",
        "colour-wheel.skip=true",
        "a.b.colour.png.skip=on",
    ],
)
def test_a_pictures_name_is_taken_as_typed(typed):
    ((name, own),) = overridden([f"pictures.overrides.{typed}"]).pictures.overrides.items()
    assert own.skip and typed.startswith((f"{name}.skip", f"{name}="))


def test_a_key_is_not_offered_as_the_fix_for_itself():
    with pytest.raises(InputError) as refusal:
        overridden(["sheet.text=x"])
    (problem,) = refusal.value.problems
    assert "text" not in problem.facts["elsewhere"] and "back.text" in problem.facts["elsewhere"]
    assert "indent" not in problem.message


def test_paths_are_found_through_every_shorthand():
    settings = {
        "symbols": ["a", {"faces": [{"picture": "b"}]}],
        "back": "c.jpg",
        "rules": {"file": "d", "text": "e"},
    }
    assert [(key, typed) for key, typed, _ in paths_in(settings)] == [
        ("symbols.0.guess", "a"),
        ("symbols.1.faces.0.picture", "b"),
        ("back.image", "c.jpg"),
        ("rules.file", "d"),
    ]
