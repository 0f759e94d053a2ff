"""interface.json was written by release 0.1. Never write it again: its names, flags and keys must keep working."""

import inspect
import json

import typer

import deckprint
from deckprint.apps.cli import app
from deckprint.config.keys import schema_text
from tests.support import ROOT

RELEASED = json.loads((ROOT / "tests/fixtures/release-0.1/interface.json").read_text("utf-8"))


def parameters():
    """Each is its name, and its default if it has one."""
    return {
        name: [
            [parameter.name, *([] if parameter.default is parameter.empty else [repr(parameter.default)])]
            for parameter in inspect.signature(getattr(deckprint, name)).parameters.values()
            if parameter.kind is parameter.POSITIONAL_OR_KEYWORD
        ]
        for name in RELEASED["homes"]
        if name not in ("Config", "DeckprintError", "VerificationError")
    }


def commands():
    group = typer.main.get_command(app)
    return {
        name: sorted(
            flag + "!" * bool(parameter.required) for parameter in command.params for flag in parameter.opts
        )
        for name, command in {"": group, **group.commands}.items()
    }


def config_keys():
    """Each key, and each word that a key can be set to."""
    schema = json.loads(schema_text())

    def walk(node, key, inside):
        if reference := node.get("$ref"):
            if reference not in inside:
                yield from walk(schema["$defs"][reference.rpartition("/")[2]], key, {*inside, reference})
            return
        yield from (f"{key}={choice}" for choice in node.get("enum", ()))
        for name, field in node.get("properties", {}).items():
            yield f"{key}.{name}".lstrip(".")
            yield from walk(field, f"{key}.{name}".lstrip("."), inside)
        for part in (*node.get("anyOf", ()), node.get("items"), node.get("additionalProperties")):
            yield from walk(part, key, inside) if isinstance(part, dict) else ()

    return sorted(set(walk(schema, "", set())))


def test_exported_names_remain():
    assert [name for name in RELEASED["homes"] if not hasattr(deckprint, name)] == []


def test_arguments_keep_their_places_and_new_ones_are_optional():
    now = parameters()
    for name, released in RELEASED["parameters"].items():
        if name == "Build":  # programs are handed one, and never make one
            continue
        assert now[name][: len(released)] == released
        assert all(len(added) == 2 for added in now[name][len(released) :])


def test_commands_keep_their_flags_and_require_no_more():
    now = commands()
    for name, released in RELEASED["commands"].items():
        assert set(released) <= set(now[name])
        assert [flag for flag in now[name] if flag.endswith("!") and flag not in released] == []


def test_config_keys_remain():
    assert set(RELEASED["config_keys"]) - set(config_keys()) == set()
