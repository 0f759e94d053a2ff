"""interface.json was written by release 0.1. Never write it again: all that it lists must keep working."""

import json
from importlib import import_module

import pytest

import deckprint
from tests.compatibility import interface
from tests.support import ROOT, build

RELEASED = json.loads((ROOT / "tests/fixtures/release-0.1/interface.json").read_text("utf-8"))


@pytest.mark.parametrize(("name", "module"), RELEASED["homes"].items())
def test_an_exported_name_keeps_its_import_path(name, module):
    assert name in deckprint.__all__
    assert getattr(import_module(module), name) is getattr(deckprint, name)


def test_arguments_keep_their_places_and_new_ones_are_optional():
    now = interface.parameters()
    for name, released in RELEASED["parameters"].items():
        assert now[name][: len(released)] == released
        assert all(len(added) == 2 for added in now[name][len(released) :])


def test_a_builds_results_keep_their_attributes(tmp_path):
    made = build(tmp_path, "order: 1\nback: true\noutput: {formats: []}")
    now = interface.members(made)
    assert {name: set(old) - set(now[name]) for name, old in RELEASED["members"].items()} == {
        name: set() for name in RELEASED["members"]
    }


def test_commands_keep_their_flags_and_require_no_more():
    now = interface.commands()
    for name, released in RELEASED["commands"].items():
        assert set(released) <= set(now[name])
        assert [flag for flag in now[name] if flag.endswith("!") and flag not in released] == []


@pytest.mark.parametrize("part", ["config_keys", "routes"])
def test_config_keys_and_the_studios_routes_remain(part):
    assert set(RELEASED[part]) - set(getattr(interface, part)()) == set()


def test_a_builds_press_still_answers(tmp_path):
    made = build(tmp_path, "order: 1\nback: navy\ncard: {size: 60mm}\noutput: {formats: []}")
    press = made.press
    assert press.config is made.config and press.room == made.deck.room
    assert (press.shape.width, press.page_size, press.back_style.color) == (60, (66, 66), "#000080")
    back = press.back([])
    assert len(list(press.sheets(back, "").pages([back], 1))) == 2
    assert press.pdf_options("cards", two_sided=True).duplex == "long-edge"
    assert all(hasattr(press, name) for name in RELEASED["members"]["build.press"])
