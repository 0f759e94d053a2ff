"""Reading a config, and reporting all its mistakes together."""

import copy
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from deckprint.config.mistakes import explained, section_at
from deckprint.config.model import Config, Origin
from deckprint.config.reader import read_yaml
from deckprint.config.settle import conflicts, settled
from deckprint.errors import InputError, Problem
from deckprint.support.files import Locator, read_text

Overrides = Iterable[str] | Mapping[str, object]


def load_config(path: str | os.PathLike[str], overrides: Overrides = ()) -> Config:
    """`overrides` are "key=value" strings, as for `--set`, or a mapping from dotted keys to values."""
    file = Locator(Path()).find(os.fspath(path))
    if not file.exists():
        raise InputError(f"there is no config file {file}; check the name, or make one with `deckprint init`")
    if file.is_dir():
        raise InputError(f"{file} is a folder, not a config; make one for it with `deckprint init {file}`")
    return parse_config(read_text(file), file, overrides)


def parse_config(text: str, path: Path, overrides: Overrides = (), locator: Locator | None = None) -> Config:
    """The config that the file at `path` would give if it held this text."""
    document = read_yaml(text, str(path))
    settings: Any = document.value or {}
    if not isinstance(settings, dict):
        raise InputError(
            [Problem("a config is a list of `key: value` lines, such as `symbols: photos`", "", str(path), 1)]
        )
    pairs = list(overrides.items()) if isinstance(overrides, Mapping) else list(map(_split, overrides))
    for key, value in pairs:
        _assign(settings, key.replace("colour", "color").split("."), value)
    settings["name"] = settings.get("name") or path.stem
    overridden = tuple(key.replace("colour", "color") for key, _ in pairs)
    origin = Origin(
        locator or Locator(path.parent), str(path), document.lines, overridden, tuple(document.doubts)
    )
    return validated(settings, origin, document.problems)


def validated(settings: dict[str, Any], origin: Origin, problems: Sequence[Problem] = ()) -> Config:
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
            problems += map(explained, details) if not failed else []
            failed = True
            for detail in error.errors():
                _remove(remaining, detail["loc"])
    config, warnings = settled(config.with_origin(origin))
    sections = {problem.key.partition(".")[0] for problem in problems}
    problems += (
        found
        for found in conflicts(config)
        if found.key.partition(".")[0] not in sections or "exist" in found.message
    )
    if problems:
        raise origin.error(InputError(problems))
    return config.with_origin(replace(origin, warnings=(*origin.warnings, *warnings)))


def _split(assignment: str) -> tuple[str, object]:
    key, equals, value = assignment.partition("=")
    if not equals or not key.strip():
        raise InputError(f"`--set {assignment}` needs a key and a value, such as `--set card.size=70mm`")
    is_yaml = value.lstrip().startswith(("[", "{", '"', "'"))
    return key.strip(), read_yaml(value, "--set").value if is_yaml else value.strip()


def _assign(settings: dict[str, Any], path: list[str], value: object) -> None:
    if path[:2] == ["pictures", "overrides"] and len(path) > 4:  # a file name has dots of its own
        path = [*path[:2], ".".join(path[2:-1]), path[-1]]
    for depth, name in enumerate(path[:-1], 1):
        inner, section = settings.get(name), section_at(path[:depth])
        if inner and not isinstance(inner, dict) and section and name != "symbols":
            try:
                inner = section.shorthand(inner)  # type: ignore[attr-defined]
            except ValueError:
                inner = {}
        settings[name] = dict(inner) if isinstance(inner, dict) else {}
        settings = settings[name]
    settings[path[-1]] = os.fspath(value) if isinstance(value, os.PathLike) else value


def _remove(settings: dict[str, Any], path: Sequence[str | int]) -> None:
    """Drop the innermost key on the path that the user wrote."""
    inner = settings.get(str(path[0]))
    if len(path) > 1 and isinstance(inner, dict) and path[1] in inner:
        _remove(inner, path[1:])
    else:
        settings.pop(str(path[0]), None)
