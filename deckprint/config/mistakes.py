"""Validation errors in the user's terms."""

from collections.abc import Sequence

from pydantic_core import ErrorDetails

from deckprint.config.keys import all_keys, section_at
from deckprint.config.model import Origin
from deckprint.errors import BadValueError, Problem, nearest, problem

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


def explained(error: ErrorDetails, origin: Origin) -> Problem:
    path = [part for part in error["loc"] if part != "[key]"]
    key, kind, context = ".".join(map(str, path)), error["type"], error.get("ctx", {})
    if kind == "extra_forbidden":
        return _unknown_key(path, error["input"], not origin.is_overridden(key)).under(key)
    if path[:1] == ["symbols"] and path[-1] in _ONE_EACH and isinstance(error["input"], list):
        items = ", ".join(f"{{{path[-1]}: {value}}}" for value in _plain(error["input"]) or ["…"])
        return problem("one-for-each-item", key, kind=path[-1], items=items)
    if key == "design.leftovers" and isinstance(error["input"], list):
        return problem("leftovers-for-left-over", key)
    if isinstance(bad := context.get("error"), BadValueError):
        return bad.problem.under(key)
    if context.keys() & {"ge", "gt", "le"}:
        least, above, most = map(context.get, ("ge", "gt", "le"))
        return problem("out-of-range", key, value=error["input"], least=least, above=above, most=most)
    if kind == "dict_type" and key == "layout.reshuffle":
        cards = [card for card in _plain(error["input"]) if card.isdecimal()] or ["12"]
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


def _plain(value: object) -> list[str]:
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
        return problem("key-of-a-symbol", name=name, kind=kind, value=next(iter(_plain(value)), "…"))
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
