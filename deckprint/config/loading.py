"""Reading a config, and reporting all its mistakes together in the user's terms."""

import copy
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from deckprint.config.defaults import conflicts, ink_conflicts, ink_warnings, missing_files, settled
from deckprint.config.keys import all_keys, section_at
from deckprint.config.root import Config, Origin
from deckprint.config.values import colors_named
from deckprint.config.yaml_text import read_yaml
from deckprint.messages.problems import BadValueError, InputError, Problem, nearest, problem
from deckprint.system.file_kinds import is_path
from deckprint.system.files import MOST_TEXT_BYTES, Locator, as_text, read_bytes

Overrides = Iterable[str] | Mapping[str, object]

_SYNONYMS = {"diameter": "size", "width": "size", "height": "size", "title": "name", "images": "symbols"}
_IN_A_SYMBOL = ("overrides.", "symbols.", ".picture.")
_QUANTITIES = ("copies", "quantity", "decks")
_SOURCES = ("theme", "builtin", "heads")  # keys that only an item of `symbols` has
_ONE_EACH = (*_SOURCES, "file", "folder", "picture")
_PAIRS = {
    "layout.moves": "{12: {fox: {turn: 15}}}",
    "lock.replace": "{old.png: new.png}",
    "text.pictures": "{castle: 🏰}",
}
_MOST_SHOWN = 4


def load_config(path: str | os.PathLike[str], overrides: Overrides = ()) -> Config:
    """`overrides` are "key=value" strings, as for `--set`, or a mapping from dotted keys to values."""
    file = Locator(Path()).find(os.fspath(path))
    if not file.exists():
        raise InputError("config-missing", file=file)
    if file.is_dir():
        raise InputError("config-is-folder", file=file)
    return read_config(file, overrides)


def read_config(file: Path, overrides: Overrides = (), locator: Locator | None = None) -> Config:
    text, guessed_word = as_text(read_bytes(file, MOST_TEXT_BYTES), file.name)
    config = parse_config(text, file, overrides, locator)
    if not guessed_word:
        return config
    warning = problem("config-not-unicode", word=guessed_word).at(str(file))
    return config.with_origin(replace(config.origin, warnings=(warning, *config.origin.warnings)))


def parse_config(text: str, path: Path, overrides: Overrides = (), locator: Locator | None = None) -> Config:
    """The config that the file at `path` would give if it held this text."""
    return _sound(*examined(text, path, overrides, locator))


def examined(
    text: str, path: Path, overrides: Overrides = (), locator: Locator | None = None
) -> tuple[Config, list[Problem]]:
    """The config without its faulty keys, and its mistakes. Only text that is no settings at all raises."""
    document = read_yaml(text, str(path))
    settings: Any = document.value or {}
    if not isinstance(settings, dict):
        raise InputError([problem("config-not-settings").at(str(path), 1)])
    pairs = list(overrides.items()) if isinstance(overrides, Mapping) else list(map(_split, overrides))
    assignments = [(_key_path(key), value) for key, value in pairs]
    # The colours come first, since a shorthand that another key spells out may name one.
    for key_path, value in sorted(assignments, key=lambda assignment: assignment[0][0] != "colors"):
        with colors_named(settings.get("colors")):
            _assign(settings, key_path, value)
    settings["name"] = settings.get("name") or path.stem
    overridden = tuple(".".join(key_path) for key_path, _ in assignments)
    origin = Origin(
        locator or Locator(path.parent), str(path), document.lines, overridden, tuple(document.warnings)
    )
    return _examined(settings, origin, document.problems)


def validated(settings: dict[str, Any], origin: Origin) -> Config:
    return _sound(*_examined(settings, origin))


def _sound(config: Config, problems: list[Problem]) -> Config:
    if problems:
        raise config.origin.error(InputError(problems))
    return config


def _examined(
    settings: dict[str, Any], origin: Origin, problems: Sequence[Problem] = ()
) -> tuple[Config, list[Problem]]:
    problems, failed = list(problems), False
    remaining = copy.deepcopy(settings)
    while True:
        try:
            config = Config.model_validate(remaining)
            break
        except ValidationError as error:
            # Carry on without the faulty keys, to find the mistakes between the others as well.
            details = [
                detail for detail in error.errors() if not (detail["type"] == "too_short" and detail["input"])
            ]
            problems += [explained(detail, origin) for detail in details] if not failed else []
            failed = True
            # An empty config is always valid, so this ends even if no key can be blamed.
            if not [detail for detail in error.errors() if _remove(remaining, detail["loc"])]:
                remaining = {}
    config, warnings = settled(config.with_origin(origin))
    sections = {mistake.key.partition(".")[0] for mistake in problems}
    problems += (found for found in conflicts(config) if found.key.partition(".")[0] not in sections)
    problems += [*ink_conflicts(config), *missing_files(config)]
    told = *origin.warnings, *warnings, *ink_warnings(config)
    return config.with_origin(replace(origin, warnings=told)), problems


def _split(assignment: str) -> tuple[str, object]:
    key, equals, value = assignment.partition("=")
    if not equals or not key.strip():
        raise InputError("override-incomplete", typed=assignment)
    is_yaml = value.lstrip().startswith(("[", "{", '"', "'"))
    return key.strip(), read_yaml(value, "--set").value if is_yaml else value.strip()


def _key_path(key: str) -> list[str]:
    """`colour` is another spelling of a key, but a picture's name is as it is, dots and all."""
    parts = key.split(".")
    spelled = [part.replace("colour", "color") for part in parts]
    if spelled[:2] != ["pictures", "overrides"] or len(parts) < 3:
        return spelled
    if len(parts) > 3 and not is_path(".".join(parts[2:])):
        return [*spelled[:2], ".".join(parts[2:-1]), spelled[-1]]
    return [*spelled[:2], ".".join(parts[2:])]


def _assign(settings: dict[str, Any], path: list[str], value: object) -> None:
    for depth, name in enumerate(path[:-1], 1):
        inner, section = settings.get(name), section_at(path[:depth])
        if inner and not isinstance(inner, dict) and section and name != "symbols":
            try:
                inner = section.shorthand(inner)
            except ValueError:
                inner = {}
        settings[name] = dict(inner) if isinstance(inner, dict) else {}
        settings = settings[name]
    settings[path[-1]] = _plain(value)


def _plain(value: object) -> object:
    """A program's value, with keys and paths as text, as YAML would give it."""
    if isinstance(value, Mapping):
        return {str(key): _plain(entry) for key, entry in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(entry) for entry in value]
    return os.fspath(value) if isinstance(value, os.PathLike) else value


def _remove(settings: dict[str, Any], path: Sequence[str | int]) -> bool:
    """Drop the innermost key on the path that the user wrote, if it is still there."""
    if not path or str(path[0]) not in settings:
        return False
    inner = settings[str(path[0])]
    if not (isinstance(inner, dict) and _remove(inner, path[1:])):
        del settings[str(path[0])]
    return True


def explained(error: ErrorDetails, origin: Origin) -> Problem:
    path = [part for part in error["loc"] if part != "[key]"]
    key, kind, context = ".".join(map(str, path)), error["type"], error.get("ctx", {})
    if kind == "extra_forbidden":
        return _unknown_key(path, error["input"], not origin.is_overridden(key)).under(key)
    if path[:1] == ["symbols"] and path[-1] in _ONE_EACH and isinstance(error["input"], list):
        items = ", ".join(f"{{{path[-1]}: {value}}}" for value in _examples(error["input"]) or ["…"])
        return problem("one-for-each-item", key, kind=path[-1], items=items)
    if key == "design.leftovers" and isinstance(error["input"], list):
        return problem("leftovers-for-left-over", key)
    if isinstance(bad := context.get("error"), BadValueError):
        return bad.problem.under(key)
    if context.keys() & {"ge", "gt", "le"}:
        least, above, most = map(context.get, ("ge", "gt", "le"))
        return problem("out-of-range", key, value=error["input"], least=least, above=above, most=most)
    if kind == "dict_type" and key == "layout.reshuffle":
        cards = [card for card in _examples(error["input"]) if card.isdecimal()] or ["12"]
        return problem("not-cards-with-layouts", key, example=", ".join(f"{card}: 1" for card in cards))
    if kind == "dict_type" and key in _PAIRS:
        return problem("not-pairs", key, example=_PAIRS[key])
    if kind in ("model_type", "dict_type"):
        section = section_at(path)
        return problem("not-settings", key, example=next(iter(section.model_fields)) if section else "name")
    if kind == "tuple_type":
        return problem("not-a-list", key)
    if context.keys() & {"max_length", "min_length"}:
        return problem("wrong-length", key, most=context.get("max_length"))
    return problem("invalid-value", key, reason=error["msg"].lower())


def _examples(value: object) -> list[str]:
    """The first few of its single values, to show in an example."""
    values = value if isinstance(value, list) else [value]
    return [one[:40] for one in values if isinstance(one, str) and one][:_MOST_SHOWN]


def _unknown_key(path: Sequence[str | int], value: object, in_file: bool) -> Problem:
    name, section = str(path[-1]), section_at(path[:-1])
    known = [key for key in section.model_fields if key != "guess"] if section else []
    elsewhere = [
        key
        for key in all_keys()
        if f".{key}".endswith(f".{name}") and not any(own in key for own in _IN_A_SYMBOL)
    ]
    if name in _QUANTITIES and len(path) == 1:
        return problem("key-for-quantity", name=name)
    if len(path) == 1 and (kind := name if name in _SOURCES else name.removesuffix("s")) in _SOURCES:
        return problem("key-of-a-symbol", name=name, kind=kind, value=next(iter(_examples(value)), "…"))
    if "." in name and elsewhere:
        outer, _, inner = elsewhere[0].partition(".")
        return problem("key-dotted", name=name, outer=outer, inner=inner)
    # A section without a shorthand cannot be what a single value was meant for.
    if not isinstance(value, dict):
        elsewhere = [key for key in elsewhere if not _takes_only_settings(key)]
    if elsewhere and _SYNONYMS.get(name) not in known and not nearest(name[:40], known, closeness=0.8):
        return problem("key-misplaced", name=name, elsewhere=elsewhere, in_file=in_file)
    return problem(
        "key-unknown",
        name=name,
        known=known,
        nearest=nearest(_SYNONYMS.get(name, name[:40]), known),
        is_symbol=path[0] == "symbols",
        is_run_together=":" in name or name[:1].isdigit(),
    )


def _takes_only_settings(key: str) -> bool:
    section = section_at(key.split("."))
    return section is not None and "shorthand" not in vars(section)
