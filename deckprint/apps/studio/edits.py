"""What the page's controls, and the words that people type or paste, do to the config's text."""

import re
from collections.abc import Sequence
from pathlib import PureWindowsPath
from typing import Any

from deckprint.apps.studio.yaml_edit import flow, with_items, with_listed, with_value
from deckprint.config.sections import Back, Border, CardImage, DesignSection, TitleSection
from deckprint.config.symbol_sections import whole_supply
from deckprint.config.values import Section, colors_named, is_blank, truth
from deckprint.config.yaml_text import Value, read_yaml
from deckprint.drawing.emoji import emoji_file
from deckprint.drawing.inks import with_inks_spelled_out
from deckprint.drawing.latex import is_formula
from deckprint.messages.problems import InputError
from deckprint.symbols.names.nouns import table_languages
from deckprint.symbols.names.spelling import folded, headwords, unaccented
from deckprint.system.file_kinds import is_path

MOST_ROWS = 2000  # more would make the config slow to edit
_THOUSANDS = re.compile(r"\d{1,3}(,000)+")


_SHORTHANDS: dict[tuple[str, ...], type[Section]] = {
    ("back",): Back,
    ("card", "border"): Border,
    ("card", "image"): CardImage,
    ("design",): DesignSection,
    ("title",): TitleSection,
}
_USUAL_BORDER = {"color": "#3547b8", "width": "2.5mm"}
_OTHER_SIZE = re.compile(r"^# The card's size for (?:a rectangle|other shapes): (.+)\n?", re.MULTILINE)

CLASSIC = {"builtin": "classic"}
_WORD_KEYS = ("guess", "text", "math")


def typed_items(typed: str) -> list[object]:
    """Words between commas or on lines of their own, and emoji with or without anything between them."""
    items: list[object] = []
    for line in typed.splitlines():
        if "\t" in line.strip() or is_formula(line.strip()):
            items.append(row_item(line.split("\t")))
            continue
        for phrase in filter(None, map(str.strip, re.split(r";|,(?!\d)|(?<!\d),", line))):
            # One comma between digits is a decimal one; several make a list.
            is_list = phrase.count(",") > 1 and not _THOUSANDS.fullmatch(phrase)
            for word in phrase.split(",") if is_list else [phrase]:
                items += _emoji_in(word.replace(" ", "")) or [word_item(word)]
    if not items:
        raise InputError("nothing-typed")
    return few(items)


def row_item(cells: Sequence[str]) -> object:
    faces = [word_item(cell.strip()) for cell in cells if cell.strip()]
    if not faces:
        raise InputError("nothing-typed")
    return faces[0] if len(faces) == 1 else {"faces": faces}


def word_item(phrase: str) -> object:
    """Bare, unless it is a path or could come to be one when a subfolder is made."""
    if is_formula(phrase):
        return {"math": phrase}
    may_be_path = is_path(phrase) or phrase.endswith(("/", "\\"))
    return {"text": phrase} if may_be_path or PureWindowsPath(phrase).parent.parts else phrase


def few(items: list[object]) -> list[object]:
    if len(items) > MOST_ROWS:
        raise InputError("too-many-rows", count=len(items), most=MOST_ROWS)
    return items


def _emoji_in(text: str) -> list[object]:
    """Empty unless the text is nothing but emoji."""
    found: list[object] = []
    while text:
        end = next((end for end in range(min(len(text), 12), 0, -1) if emoji_file(text[:end])), 0)
        if not end:
            return []
        found, text = [*found, text[:end]], text[end:]
    return found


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
    if path == ("order",) and value is not None:
        text = with_value(text, ["symbols_per_card"], None)
    if path == ("back", "image") and value_at(text, *path) not in (None, value):
        # What fitted a logo would shrink the photo that follows it.
        text = with_value(text, ["back", "zoom"], None)
    if path == ("back", "image"):
        # The pattern would hide a photo, so it steps aside while there is one.
        has_photo = value_at(text, *path) is not None
        if has_photo == (value is None) and truth(value_at(text, "back", "pattern")) is (not has_photo):
            text = with_value(text, ["back", "pattern"], has_photo)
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


def items_in(text: str) -> list[Value]:
    """As a list, however `symbols` is written."""
    present = value_at(text, "symbols")
    if not isinstance(present, str):
        return [present] if isinstance(present, dict) else present or []
    if "file" not in (item := whole_supply(present)):
        return [dict(item)]
    return [present if is_path(present) or present.endswith("/") else f"{present}/"]


def is_filler(item: object) -> bool:
    """Such symbols come after the user's own, to fill the deck up."""
    return isinstance(item, dict) and (
        "theme" in item or str(item.get("builtin")).lower() in ("classic", "shapes")
    )


def as_a_list(text: str) -> str:
    present = value_at(text, "symbols")
    if isinstance(present, dict):
        return with_listed(text, "symbols")
    return with_value(text, ["symbols"], items_in(text)) if isinstance(present, str) else text


def with_symbols(text: str, items: Sequence[object], index: int | None = None) -> str:
    """By default after the user's own. A config that names no symbols loses the built-in ones by this."""
    present = items_in(text)
    if index is None:
        index = len(present)
        while index and is_filler(present[index - 1]):
            index -= 1
    return with_items(as_a_list(text), "symbols", index, items)


def with_items_replaced(text: str, old: Sequence[object], new: Sequence[object]) -> str:
    """The new ones stand where the first of the old did. An old one that was changed since stays."""
    items = items_in(text)
    places = [at for at, item in enumerate(items) if item in old]
    if not places:
        raise InputError("item-gone")
    text = with_symbols(text, new, places[0])
    for at in reversed(places):
        text = with_value(text, ["symbols", at + len(new)], None)
    return text


def with_filler(text: str, filler: Value | None) -> str:
    """In place of any that there is."""
    text = as_a_list(text)
    for at, item in reversed(list(enumerate(items_in(text)))):
        text = with_value(text, ["symbols", at], None) if is_filler(item) else text
    if filler:
        return with_symbols(text, [filler])
    return text if items_in(text) else with_value(text, ["symbols"], None)


def place_of(text: str, index: int, was: object) -> int:
    """Where the item is that the page saw at `index`. Other edits may have moved it since."""
    places = [at for at, item in enumerate(items_in(text)) if item == was]
    if not places:
        raise InputError("item-gone")
    return min(places, key=lambda at: abs(at - index))


def with_item_changed(text: str, index: int, new: object) -> str:
    """None removes it. A word's being left over follows it, and so does its picture, unless it is another word."""
    old = items_in(text)[index]
    text = with_value(as_a_list(text), ["symbols", index], new)
    chosen, kept = (
        value_at(text, "text", "pictures"),
        [word for item in items_in(text) for word in words_of(item)],
    )
    for word in words_of(old):
        if isinstance(chosen, dict) and word in chosen and word not in kept:
            text = with_value(text, ["text", "pictures", word], None)
            for respelled in (one for one in words_of(new) if _is_same_word(one, word)):
                text = with_value(text, ["text", "pictures", respelled], chosen[word])
        text = text if word in kept else _with_left_over_renamed(text, word, words_of(new)[:1])
    return text


def _is_same_word(one: str, other: str) -> bool:
    """But for capitals, accents or an article."""
    return any(
        unaccented(folded(" ".join(headwords(one, code).words)))
        == unaccented(folded(" ".join(headwords(other, code).words)))
        for code in table_languages()
    )


def _with_left_over_renamed(text: str, word: str, new_words: list[str]) -> str:
    names = value_at(text, "design", "left_over")
    if not isinstance(names, list) or word not in names:
        return text
    renamed = [new for name in names for new in (new_words if name == word else [name])]
    return with_value(text, ["design", "left_over"], renamed or None)


def words_of(item: object) -> list[str]:
    if isinstance(item, dict) and isinstance(item.get("faces"), list):
        return [word for face in item["faces"] for word in words_of(face)]
    word = next((item[key] for key in _WORD_KEYS if key in item), None) if isinstance(item, dict) else item
    return [word] if isinstance(word, str) else []


def with_cells(old: Value, cells: Sequence[str]) -> object:
    """A row of words with other cells. Its style stays."""
    new = row_item(cells)
    style = (
        {key: value for key, value in old.items() if key not in (*_WORD_KEYS, "faces")}
        if isinstance(old, dict)
        else {}
    )
    old_faces = old.get("faces") if isinstance(old, dict) else None
    if isinstance(new, dict) and "faces" in new and isinstance(old_faces, list):
        styled = {word: face for face in old_faces for word in words_of(face)}
        new = {"faces": [styled.get(words_of(face)[0], face) for face in new["faces"]]}
    return (
        {**(new if isinstance(new, dict) else {"guess" if emoji_file(str(new)) else "text": new}), **style}
        if style
        else new
    )


def changed_item(old: Value | None, name: object) -> object:
    """A list's item under a new name, or None to remove it. A word's name is the word itself."""
    if old is None:
        raise InputError("not-a-list-item")
    if name is None:
        return None
    item = old if isinstance(old, dict) else {"guess": old}
    if "text" not in item and ("guess" not in item or emoji_file(str(item["guess"]))):
        return {**item, "name": name}
    rest = {key: value for key, value in item.items() if key not in ("guess", "text", "name")}
    return {"text": name, **rest} if rest else word_item(str(name))


def with_replacement(text: str, gone: str, replacement: str) -> str:
    """For a locked deck. A symbol that has already taken another's places hands them on."""
    swaps = value_at(text, "lock", "replace")
    first = (
        next((old for old, new in swaps.items() if new == gone), gone) if isinstance(swaps, dict) else gone
    )
    return with_value(text, ["lock", "replace", first], replacement if replacement != first else None)


def without_replacement(text: str, replacement: str) -> str:
    """The places that it took are free for the next new symbol."""
    swaps = value_at(text, "lock", "replace")
    for old, new in swaps.items() if isinstance(swaps, dict) else ():
        text = with_value(text, ["lock", "replace", old], None) if new == replacement else text
    return text
