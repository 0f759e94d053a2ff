"""What the page's settings do to the config's text."""

import re
from collections.abc import Sequence
from typing import Any

from deckprint.config.card_sections import CardImage
from deckprint.config.color_values import colors_named
from deckprint.config.extra_sections import TitleSection
from deckprint.config.reader import Value, read_yaml
from deckprint.config.sections import Back, Border, DesignSection
from deckprint.config.values import Section, is_blank, truth
from deckprint.graphics.ink_notation import with_inks_spelled_out
from deckprint.studio.yaml_edit import flow, with_value

_SHORTHANDS: dict[tuple[str, ...], type[Section]] = {
    ("back",): Back,
    ("card", "border"): Border,
    ("card", "image"): CardImage,
    ("design",): DesignSection,
    ("title",): TitleSection,
}
_USUAL_BORDER = {"color": "#3547b8", "width": "2.5mm"}
_OTHER_SIZE = re.compile(r"^# The card's size for (?:a rectangle|other shapes): (.+)\n?", re.MULTILINE)


def value_at(text: str, *keys: str | int) -> Value | None:
    value: Any = read_yaml(text, "").value
    for key in keys:
        if isinstance(value, list) and isinstance(key, int):
            value = value[key] if key < len(value) else None
        else:
            value = value.get(str(key)) if isinstance(value, dict) else None
    return None if is_blank(value) and not isinstance(keys[-1], int) else value


def with_setting(text: str, keys: Sequence[str | int], value: object) -> str:
    """Also drops the keys that the new value would contradict."""
    path = tuple(map(str, keys))
    if path[-1] == "enabled" and path[:-1] in _SHORTHANDS:
        return _switched(text, path[:-1], truth(value) is not False)
    for depth in range(1, len(path)):
        text = _spelled_out(text, path[:depth])
    if path == ("order",):
        text = with_value(with_value(text, ["symbols_per_card"], None), ["cards"], None)
    if path == ("back", "image") and value_at(text, *path) not in (None, value):
        # What fitted a logo would shrink the photo that follows it.
        text = with_value(text, ["back", "zoom"], None)
    if path == ("card", "shape"):
        text = _with_size_for(text, value == "rectangle")
    if (
        path[:2] == ("pictures", "overrides")
        and value is not None
        and not value_at(text, "pictures", "strict")
    ):
        # A picture may be deleted, or the built-in ones left out, without a thought for what was set here.
        text = with_value(text, ["pictures", "strict"], False)
    was_there = value_at(text, *path) is not None
    text = with_value(text, keys, value)
    return _pruned(text, path) if was_there else text


def _pruned(text: str, path: tuple[str, ...]) -> str:
    """A back or a border with no key left is still wanted."""
    if path[:-1] in (("back",), ("card", "border")) and value_at(text, *path[:-1]) is None:
        return with_value(text, path[:-1], True)
    return text


def _switched(text: str, path: tuple[str, ...], is_on: bool) -> str:
    """A back or a border keeps its values while it is off."""
    written = value_at(text, *path)
    if written is None or truth(written) is not None:
        usual = True if path == ("back",) else _USUAL_BORDER
        return text if is_on == bool(truth(written)) else with_value(text, path, usual if is_on else None)
    text = with_value(_spelled_out(text, path), [*path, "enabled"], None if is_on else False)
    return _pruned(text, (*path, "enabled"))


def _spelled_out(text: str, path: tuple[str, ...]) -> str:
    """`back: true` must keep its pattern and its text when it gains a colour."""
    section = _SHORTHANDS.get(path)
    if not section or not (written := value_at(text, *path)) or truth(written) is False:
        return text
    try:
        with colors_named(value_at(text, "colors")):
            meant = dict(section.shorthand(written))
    except (ValueError, TypeError):
        return text
    for key, entry in meant.items():
        if not (isinstance(written, dict) and key in written):
            text = with_value(text, [*path, key], with_inks_spelled_out(entry))
    return text


def _with_size_for(text: str, is_rectangle: bool) -> str:
    """A size that does not suit the new shape waits in a comment, until the shape is changed back."""
    size, waiting = value_at(text, "card", "size"), _OTHER_SIZE.search(text)
    other = waiting and value_at(f"size: {waiting[1]}", "size")
    if size is not None and _is_oblong(size) == is_rectangle:
        return text
    if other and _is_oblong(other) == is_rectangle:
        text = with_value(_OTHER_SIZE.sub("", text), ["card", "size"], other)
    else:
        text = with_value(_OTHER_SIZE.sub("", text) if size else text, ["card", "size"], None)
    if size is None:
        return text
    shapes = "other shapes" if is_rectangle else "a rectangle"
    return f"{text.rstrip()}\n# The card's size for {shapes}: {flow(size)}\n".lstrip("\n")


def _is_oblong(size: Value) -> bool:
    return isinstance(size, list) or bool(re.search("[xX×*]", str(size)))
