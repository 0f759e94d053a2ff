"""What programs and scripts can see of deckprint, as plain data."""

import dataclasses
import inspect
import json
import tempfile
from pathlib import Path

import typer

import deckprint
from deckprint.apps.cli import app
from deckprint.apps.studio.app import studio_app
from deckprint.config.keys import schema_text


def homes():
    names = (name for name in deckprint.__all__ if name != "__version__")
    return {name: getattr(deckprint, name).__module__ for name in names}


def parameters():
    """Each is its name, and its default if it has one."""
    return {
        name: [
            [parameter.name, *([] if parameter.default is parameter.empty else [repr(parameter.default)])]
            for parameter in inspect.signature(getattr(deckprint, name)).parameters.values()
            if parameter.kind is parameter.POSITIONAL_OR_KEYWORD
        ]
        for name in homes()
        if name not in ("Config", "DeckprintError", "VerificationError")
    }


def members(build):
    """The attributes of whatever a build hands out."""
    deck = build.deck
    card, symbol = deck.cards[0], deck.symbols[0]
    things = {
        "build": build,
        "build.press": build.press,
        "build.verification": build.verification,
        "deck": deck,
        "deck.design": deck.design,
        "deck.room": deck.room,
        "card": card,
        "placement": card.placements[0],
        "symbol": symbol,
        "face": symbol.faces[0],
        "face.source": symbol.faces[0].source,
        "reporter": deckprint.Reporter(),
        "problem": deckprint.InputError("wrong").problems[0],
    }
    return {
        name: sorted(
            {member for member in dir(thing) if member[0] != "_"}
            | {field.name for field in (dataclasses.fields(thing) if dataclasses.is_dataclass(thing) else ())}
        )
        for name, thing in things.items()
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


def routes():
    with tempfile.TemporaryDirectory() as folder:
        config = Path(folder, "deck.yaml")
        config.write_text("order: 1")
        studio = studio_app(config)
        studio.extensions["worker"].stop()
    found = []
    for rule in studio.url_map.iter_rules():
        start, is_choice, rest = rule.rule.partition("<any(")
        endings = rest.partition(")")[0].split(", ") if is_choice else [""]
        found += (
            f"{method} {start}{end}" for method in rule.methods - {"HEAD", "OPTIONS"} for end in endings
        )
    return sorted(found)
