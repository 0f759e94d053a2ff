"""Validation errors in the user's terms."""

from collections.abc import Iterator, Sequence
from typing import Any, get_args

from pydantic import BaseModel
from pydantic_core import ErrorDetails

from deckprint.config.model import Config
from deckprint.errors import Problem, did_you_mean
from deckprint.wording.phrases import listing

_SYNONYMS = {"diameter": "size", "width": "size", "height": "size", "title": "name", "images": "symbols"}
_QUANTITIES = ("copies", "quantity", "decks")
_BOUNDS = {"ge": "{} or more", "gt": "more than {}", "le": "{} or less"}


def explained(error: ErrorDetails) -> Problem:
    path = [part for part in error["loc"] if part != "[key]"]
    key, kind, context = ".".join(map(str, path)), error["type"], error.get("ctx", {})
    if kind == "extra_forbidden":
        return Problem(_unknown_key(path), key)
    if kind == "value_error":
        return Problem(str(context["error"]), key)
    for bound, wording in _BOUNDS.items():
        if bound in context:
            return Problem(
                f"`{error['input']}` is out of range; use {wording.format(f'{context[bound]:g}')}", key
            )
    if kind in ("model_type", "dict_type"):
        section = section_at(path)
        example = f"`{next(iter(section.model_fields))}: …`" if section else "`name: …`"
        return Problem(
            f"this takes settings, each on an indented line with a space after its colon: {example}", key
        )
    if kind == "tuple_type":
        return Problem("this takes a list, such as [a, b]", key)
    if "max_length" in context or "min_length" in context:
        limit = f"at most {context['max_length']}" if "max_length" in context else "at least one"
        return Problem(f"this has the wrong length; give {limit}", key)
    return Problem(f"{error['msg'].lower()}; correct it or remove the key", key)


def section_at(path: Sequence[str | int]) -> type[BaseModel] | None:
    section: type[BaseModel] | None = Config
    for at, part in enumerate(path):
        if isinstance(part, str) and section and not (at and path[at - 1] == "overrides"):
            known = section.model_fields.get(part)
            section = known and _section_in(known.annotation)
    return section


def all_keys(section: type[BaseModel] = Config, prefix: str = "") -> Iterator[str]:
    for name, field in section.model_fields.items():
        yield prefix + name
        inner = _section_in(field.annotation)
        if inner and inner is not section:
            yield from all_keys(inner, f"{prefix}{name}.")


def _section_in(annotation: Any) -> type[BaseModel] | None:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(_section_in, get_args(annotation))), None)


def _unknown_key(path: Sequence[str | int]) -> str:
    name, section = str(path[-1]), section_at(path[:-1])
    known = [key for key in section.model_fields if key != "guess"] if section else []
    elsewhere = [
        key
        for key in all_keys()
        if f".{key}".endswith(f".{name}") and "overrides." not in key and "symbols." not in key
    ]
    hint = did_you_mean(_SYNONYMS.get(name, name[:40]), known)
    if name in _QUANTITIES and len(path) == 1:
        hint = "deckprint makes the files for one deck; tell the shop or the printer how many you want"
    elif "." in name and elsewhere:
        section_name, _, inner = elsewhere[0].partition(".")
        hint = f"in a file, write `{section_name}:` with `{inner}:` indented below it"
    elif elsewhere and not did_you_mean(name[:40], known, closeness=0.8):
        hint = f"did you mean {listing((f'`{key}`' for key in elsewhere), last='or')}? Check its indentation"
    if not hint and path[0] == "symbols":
        hint = "to print a phrase with a colon, put it in quotes"
    elif not hint and (":" in name or name[:1].isdigit()):
        hint = "put a space after each colon, and quotes around a value with a comma"
    return f"unknown key `{name}`; {hint or 'the keys here are ' + listing(known, 20)}"
