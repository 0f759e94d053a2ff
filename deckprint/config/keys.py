"""Finding one's way among the config's keys, and the JSON Schema from which editors offer them."""

import ast
import inspect
import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any, cast, get_args, get_origin

from pydantic import BaseModel

from deckprint.config.root import Config
from deckprint.config.symbol_sections import symbol_items
from deckprint.config.values import NamesPath, Section

PathChange = Callable[[str, str, NamesPath], str]  # takes the key, the text, and the key's mark

SCHEMA_FILE = ".deckprint.schema.json"
SCHEMA_TITLE = "deckprint config"
_SHORTHANDS = {
    "Back": ["boolean", "string"],
    "Border": ["boolean", "string", "number"],
    "DesignSection": ["string"],
    "TitleSection": ["boolean", "string", "number"],
}


def section_at(path: Sequence[str | int]) -> type[Section] | None:
    section: type[Section] | None = Config
    own_keys = 0  # still to come, such as a file's name under `pictures.overrides`
    for part in path:
        if own_keys or isinstance(part, int) or not section:
            own_keys = max(0, own_keys - 1)
            continue
        field = section.model_fields.get(part)
        section, own_keys = (
            field and _section_in(field.annotation),
            _own_keys(field.annotation) if field else 0,
        )
    return section


def all_keys(section: type[BaseModel] = Config, prefix: str = "") -> Iterator[str]:
    for name, field in section.model_fields.items():
        yield prefix + name
        inner = _section_in(field.annotation)
        if inner and inner is not section and name != "filler":  # its keys are those of `symbols`
            yield from all_keys(inner, f"{prefix}{name}.")


def with_paths(settings: Any, change: PathChange, section: type[Section] = Config, key: str = "") -> Any:
    """A copy, with `change` applied to every key that may name a path. The settings need not be valid."""
    if isinstance(settings, list | tuple):
        return [with_paths(item, change, section, f"{key}.{at}") for at, item in enumerate(settings)]
    with suppress(ValueError):
        settings = section.shorthand(settings)
    if not isinstance(settings, dict):
        return settings
    changed = dict(settings)
    for name, field in section.model_fields.items():
        value, inner_key = settings.get(name), f"{key}.{name}".lstrip(".")
        mark = next((note for note in field.metadata if isinstance(note, NamesPath)), None)
        if mark and isinstance(value, str):
            changed[name] = change(inner_key, value, mark)
        elif mark and isinstance(value, dict):
            changed[name] = {
                own: change(f"{inner_key}.{own}", typed, mark) if isinstance(typed, str) else typed
                for own, typed in value.items()
            }
        elif value and (inner := _section_in(field.annotation)):
            if _own_keys(field.annotation) and isinstance(value, dict):
                changed[name] = {
                    own: with_paths(entry, change, inner, f"{inner_key}.{own}")
                    for own, entry in value.items()
                }
            else:
                changed[name] = with_paths(
                    symbol_items(value) if inner_key in ("symbols", "design.filler") else value,
                    change,
                    inner,
                    inner_key,
                )
    return changed


def paths_in(settings: Any) -> list[tuple[str, str, NamesPath]]:
    """Each key that may name a path, with its text and its mark."""
    found: list[tuple[str, str, NamesPath]] = []

    def collect(key: str, typed: str, mark: NamesPath) -> str:
        found.append((key, typed, mark))
        return typed

    with_paths(settings, collect)
    return found


def without_unknown_keys(settings: Any, section: type[Section] = Config) -> Any:
    """For settings that a later release may have written."""
    if not isinstance(settings, dict):
        return settings
    known = {}
    for name, value in settings.items():
        if field := section.model_fields.get(name):
            inner = None if _own_keys(field.annotation) else _section_in(field.annotation)
            known[name] = without_unknown_keys(value, inner) if inner else value
    return known


def _own_keys(annotation: Any) -> int:
    return 1 + _own_keys(get_args(annotation)[1]) if get_origin(annotation) is dict else 0


def _section_in(annotation: Any) -> type[Section] | None:
    if isinstance(annotation, type) and issubclass(annotation, Section):
        return annotation
    return next(filter(None, map(_section_in, get_args(annotation))), None)


def schema_text() -> str:
    schema = _tidied(Config.model_json_schema())
    definitions, item = schema["$defs"], {"$ref": "#/$defs/SymbolItem"}
    for section in _sections_below(Config):
        keys = definitions.get(section.__name__, schema)["properties"]
        for key, text in _docstrings(section).items():
            keys[key]["description"] = text
    for name, types in {**_SHORTHANDS, "SymbolItem": ["string", "number", "boolean", "null"]}.items():
        definitions[name]["type"] = ["object", *types]
    for keys, key in (
        (schema["properties"], "symbols"),
        (definitions["DesignSection"]["properties"], "filler"),
    ):
        keys[key] = {
            "description": keys[key]["description"],
            "anyOf": [item, {"type": "array", "items": item}],
        }
    header = {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": SCHEMA_TITLE}
    return json.dumps(header | schema, indent=1, ensure_ascii=False) + "\n"


def _sections_below(section: type[Section]) -> set[type[Section]]:
    inner = {_section_in(field.annotation) for field in section.model_fields.values()} - {section}
    return {section}.union(*(_sections_below(one) for one in inner if one))


def _docstrings(section: type[Section]) -> dict[str, str]:
    """The text below each field. Pydantic can read it too, but would at the start of every command."""
    owners = [owner for owner in reversed(section.__mro__) if issubclass(owner, Section)]
    classes = (cast(ast.ClassDef, ast.parse(inspect.getsource(owner)).body[0]) for owner in owners)
    return {
        ast.unparse(field.target): inspect.cleandoc(ast.literal_eval(below.value))
        for tree in classes
        for field, below in pairwise(tree.body)
        if isinstance(field, ast.AnnAssign) and isinstance(below, ast.Expr)
    }


def _tidied(node: Any) -> Any:
    """Without generated titles, without null as a choice, and with bounds that pydantic left untranslated."""
    if isinstance(node, list):
        return [_tidied(entry) for entry in node]
    if not isinstance(node, dict):
        return node
    choices = [choice for choice in node.get("anyOf", []) if choice != {"type": "null"}]
    if len(choices) == 1:
        node = {key: value for key, value in node.items() if key != "anyOf"} | choices[0]
    names = {"ge": "minimum", "le": "maximum", "gt": "exclusiveMinimum"}
    return {
        names.get(key, key): _tidied(value)
        for key, value in node.items()
        if not (key == "title" and isinstance(value, str)) and (key, value) != ("default", None)
    }
