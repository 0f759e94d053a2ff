"""Keeping the page within the deck's folders."""

from collections.abc import Iterator
from pathlib import Path

from deckprint.config.reader import Value, read_yaml
from deckprint.errors import InputError, Problem
from deckprint.support.files import Locator

_PATH_KEYS = ("symbols", "file", "folder", "picture", "guess", "faces", "image", "back", "profile", "font")


def named_paths(text: str, base: Path) -> dict[Path, Problem]:
    """Every path outside `base` that the text could lead to, each with the complaint to make about it."""
    try:
        document = read_yaml(text, "")
    except InputError:
        return {}  # nothing is read through a config that does not load
    anywhere, home = Locator(base), Locator(base, (base,))
    outside = {}
    for key, typed in _strings(document.value, ""):
        parts = key.split(".")
        name = next((part for part in reversed(parts) if not part.isdecimal()), "")
        is_sign = parts[-1].isdecimal() and not typed.strip("./\\~ ")  # such as "/" in a list of words
        if (
            name in _PATH_KEYS
            and not is_sign
            and "\0" not in typed
            and not home.allows(path := anywhere.find(typed))
        ):
            message = f"`{typed}` is outside the deck's folder, so this is not saved; copy it there first"
            outside[path] = Problem(message, key, line=document.lines.get(key))
    return outside


def _strings(value: Value, key: str) -> Iterator[tuple[str, str]]:
    if isinstance(value, str):
        yield key, value
        return
    for name, entry in value.items() if isinstance(value, dict) else enumerate(value):
        yield from _strings(entry, f"{key}.{name}".lstrip("."))
