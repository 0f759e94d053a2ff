"""Finding one's way among the config's keys."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from deckprint.config.model import Config
from deckprint.config.symbol_sections import symbol_items
from deckprint.config.values import NamesPath, Section

PathChange = Callable[[str, str, NamesPath], str]  # takes the key, the text, and the key's mark


def section_at(path: Sequence[str | int]) -> type[Section] | None:
    section: type[Section] | None = Config
    is_users_own = False  # such as a file's name under `pictures.overrides`
    for part in path:
        if is_users_own or isinstance(part, int) or not section:
            is_users_own = False
            continue
        field = section.model_fields.get(part)
        section, is_users_own = field and _section_in(field.annotation), bool(field and _has_own_keys(field))
    return section


def all_keys(section: type[BaseModel] = Config, prefix: str = "") -> Iterator[str]:
    for name, field in section.model_fields.items():
        yield prefix + name
        inner = _section_in(field.annotation)
        if inner and inner is not section:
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
        elif value and (inner := _section_in(field.annotation)):
            if _has_own_keys(field) and isinstance(value, dict):
                changed[name] = {
                    own: with_paths(entry, change, inner, f"{inner_key}.{own}")
                    for own, entry in value.items()
                }
            else:
                changed[name] = with_paths(
                    symbol_items(value) if inner_key == "symbols" else value, change, inner, inner_key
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
            inner = None if _has_own_keys(field) else _section_in(field.annotation)
            known[name] = without_unknown_keys(value, inner) if inner else value
    return known


def _has_own_keys(field: FieldInfo) -> bool:
    return get_origin(field.annotation) is dict


def _section_in(annotation: Any) -> type[Section] | None:
    if isinstance(annotation, type) and issubclass(annotation, Section):
        return annotation
    return next(filter(None, map(_section_in, get_args(annotation))), None)
