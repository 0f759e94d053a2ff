"""Changing one value in YAML text. Every other character stays, comments and spelling included."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from difflib import SequenceMatcher
from itertools import pairwise

import yaml
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from deckprint.config.yaml_text import read_yaml
from deckprint.messages.problems import InputError

_ONE_A_LINE = ("overrides", "pictures", "moves", "replace")
_COLOR = re.compile(r" +#(?:[0-9a-fA-F]{3}){1,2}(?=\s|$)")

Keys = Sequence[str | int]


def with_value(text: str, keys: Keys, value: object) -> str:
    """Sets a key, or a list's item; an index past the end appends. None removes it."""
    root = _composed(text)
    if root is None or (isinstance(root, ScalarNode) and not root.value):
        edited = (
            text if value is None else _ended(text) + _block(_nested(keys, value), "").lstrip("\n") + "\n"
        )
    elif (pieces := _piece_by_piece(text, root, keys, value)) is not None:
        edited = pieces
    else:
        edited = _with_comments_of(text, _edited(text, root, keys, value))
    return _checked(text, edited, keys)


def with_items(text: str, key: str, index: int, values: Sequence[object]) -> str:
    """Inserts into the list under a top-level key."""
    items = _node_at(_composed(text), [key])
    if not isinstance(items, SequenceNode) or not items.value:
        return with_value(text, [key], list(values))
    return _checked(text, _inserted(text, items, index, values), [key])


def _inserted(text: str, items: Node, index: int, values: Sequence[object]) -> str:
    between = ", " if _is_flow(items) else f"\n{_lead(text, items.value[0])}"
    added = between.join(map(flow, values))
    if index < len(items.value):
        at, added = items.value[index].start_mark.index, added + between
    else:
        at, added = _end(text, items.value[-1]), between + added
        at = at if _is_flow(items) else _line_end(text, at)
    return text[:at] + added + text[at:]


def _node_at(node: Node | None, keys: Keys) -> Node | None:
    for key in keys:
        entry = _entry(node, key) if node else None
        node = entry[1] if entry else None
    return node


def _piece_by_piece(text: str, root: Node, keys: Keys, value: object) -> str | None:
    """Of a list or a mapping, only what differs is changed, so that the rest keeps its lines and its comments."""
    node = _node_at(root, keys)
    if not node or not node.value or not value or isinstance(node, ScalarNode):
        return None
    if isinstance(node, MappingNode) and isinstance(value, dict):
        old = {name.value: _spelling(entry) for name, entry in node.value}
        for key in [*value, *(key for key in old if key not in value)]:
            if key not in value or old.get(key) != flow(value[key]):
                text = with_value(text, [*keys, key], value.get(key))
        return text
    if not isinstance(node, SequenceNode) or not isinstance(value, list):
        return None
    matcher = SequenceMatcher(None, list(map(_spelling, node.value)), list(map(flow, value)), autojunk=False)
    for _, first, last, start, end in reversed([one for one in matcher.get_opcodes() if one[0] != "equal"]):
        changed = min(last - first, end - start)
        if start + changed < end:
            text = _inserted(
                text, _node_at(_composed(text), keys) or node, last, value[start + changed : end]
            )
        for at in reversed(range(last - first)):
            text = with_value(text, [*keys, first + at], value[start + at] if at < changed else None)
    return text


def _spelling(node: Node) -> str:
    """As `flow` would write its value."""
    if isinstance(node, ScalarNode):
        return flow(node.value)
    if isinstance(node, SequenceNode):
        return f"[{', '.join(map(_spelling, node.value))}]"
    return "{" + ", ".join(f"{_spelling(key)}: {_spelling(entry)}" for key, entry in node.value) + "}"


def with_listed(text: str, key: str) -> str:
    """Makes the settings under a top-level key the one item of a list, with their comments."""
    root = _composed(text)
    entry = _entry(root, key) if root else None
    assert root and entry and isinstance(entry[1], MappingNode), "the caller has read them"
    start, end = entry[1].start_mark.index, _end(text, entry[1])
    if not _is_flow(entry[1]):
        item = "- " + text[start:end].replace("\n", "\n  ")
    elif _is_flow(root):
        item = f"[{text[start:end]}]"
    else:
        item = f"\n  - {text[start:end]}"
        start = len(text[:start].rstrip(" ")) if text[:start].rstrip(" ").endswith(":") else start
    return _checked(text, text[:start] + item + text[end:], [key])


def flow(value: object) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{flow(key)}: {flow(entry)}" for key, entry in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(flow, value))}]"
    if isinstance(value, str) and value != "null" and re.fullmatch(r"\w[\w./%-]*( [\w./%-]+)*", value):
        return value
    return re.sub("[\x7f-\x9f\u2028\u2029\ufeff]", " ", json.dumps(value, ensure_ascii=False))


def _composed(text: str) -> Node | None:
    read_yaml(text, "")  # refuses what is broken or too deep
    return next(yaml.compose_all(text, Loader=yaml.BaseLoader), None)


def _checked(before: str, after: str, keys: Keys) -> str:
    """Aliases and unusual layouts could carry a change elsewhere, so the result is read back."""

    def others(text: str) -> object:
        settings = read_yaml(text, "").value or {}
        return (
            {key: value for key, value in settings.items() if key != keys[0]}
            if isinstance(settings, dict)
            else None
        )

    mistake = next(iter(read_yaml(before, "").problems), None)
    with suppress(InputError):
        if others(before) == others(after) is not None and not read_yaml(after, "").problems:
            return after
    has_aliases = any(isinstance(token, yaml.AliasToken) for token in yaml.scan(before, yaml.BaseLoader))
    raise InputError("yaml-not-editable", name=keys[0], mistake=mistake, has_aliases=has_aliases)


def _with_comments_of(before: str, after: str) -> str:
    """Comments within a value that was replaced or removed stay, above the line where it stood."""
    lost = list((Counter(_comments(before)) - Counter(_comments(after))).elements())
    differing = (at for at, (old, new) in enumerate(zip(before, after, strict=False)) if old != new)
    start = after.rfind("\n", 0, next(differing, len(after))) + 1
    return after[:start] + "".join(f"{comment}\n" for comment in lost) + after[start:]


def _comments(text: str) -> list[str]:
    """All that starts with # between the scanner's tokens, but for the unquoted colours that the reader takes."""
    try:
        marks = [(token.start_mark.index, token.end_mark.index) for token in yaml.scan(text, yaml.BaseLoader)]
    except yaml.YAMLError:
        return []
    between = (text[end:start] for (_, end), (start, _) in pairwise(marks))
    return [comment for gap in between for comment in re.findall(r"#.*", _COLOR.sub("", gap))]


def _entry(node: Node, key: str | int) -> tuple[Node, Node] | None:
    """Where a key or an item starts, and its value."""
    if isinstance(node, MappingNode):
        spellings = (str(key), str(key).replace("color", "colour"))
        return next(((name, value) for name, value in node.value if name.value in spellings), None)
    if isinstance(node, SequenceNode) and isinstance(key, int) and key < len(node.value):
        return node.value[key], node.value[key]
    return None


def _holds_only(node: Node, keys: Keys) -> bool:
    """A section whose last setting goes, goes with it. A list stays, though it is empty."""
    if not (entry := _entry(node, keys[0])) or len(node.value) > 1:
        return False
    are_sections = isinstance(node, MappingNode) and isinstance(entry[1], MappingNode)
    return len(keys) == 1 or (are_sections and _holds_only(entry[1], keys[1:]))


def _edited(text: str, node: Node, keys: Keys, value: object) -> str:
    entry = _entry(node, keys[0])
    if entry is None:
        return text if value is None else _added(text, node, keys, value)
    head, child = entry
    if len(keys) > 1 and isinstance(child, MappingNode if isinstance(keys[1], str) else SequenceNode):
        if value is not None or not _holds_only(child, keys[1:]):
            return _edited(text, child, keys[1:], value)
        keys, value = keys[:1], [] if isinstance(child, SequenceNode) else None
    if value is None:
        return text if len(keys) > 1 else _removed(text, node, head, child)
    value, end = _nested(keys[1:], value), _end(text, child)
    if head is child:
        return text[: child.start_mark.index] + flow(value) + text[end:]
    colon = text.index(":", head.end_mark.index) + 1
    if isinstance(value, list) and value and not _is_flow(node) and keys[0] == "symbols":
        line_end = _line_end(text, end)
        return (
            text[:colon]
            + text[end:line_end]
            + _block(value, " " * (head.start_mark.column + 2))
            + text[line_end:]
        )
    return f"{text[:colon]} {flow(value)}{text[end:]}"


def _added(text: str, node: Node, keys: Keys, value: object) -> str:
    is_list, value = isinstance(node, SequenceNode), _nested(keys[1:], value)
    last = node.value and (node.value[-1] if is_list else node.value[-1][1])
    if _is_flow(node):
        at = _end(text, last) if last else node.start_mark.index + 1
        addition = flow(value) if is_list else f"{flow(keys[0])}: {flow(value)}"
        return text[:at] + ", " * bool(last) + addition + text[at:]
    at = _line_end(text, _end(text, last))
    if is_list:
        return f"{text[:at]}\n{_lead(text, node.value[0])}{flow(value)}{text[at:]}"
    return text[:at] + _block({keys[0]: value}, " " * node.value[0][0].start_mark.column) + text[at:]


def _removed(text: str, parent: Node, head: Node, child: Node) -> str:
    start, end = head.start_mark.index, _end(text, child)
    if _is_flow(parent):
        if comma := re.compile(r"\s*, *").match(text, end):
            return text[:start] + text[comma.end() :]
        return re.sub(r",( *)\Z|,(\s*)\Z", r"\2", text[:start]) + text[end:]
    line_start, line_end = text.rfind("\n", 0, start) + 1, _line_end(text, end)
    lead = text[line_start:start]
    if head is not child and lead.strip():  # the first key of a list's item shares its line with the dash
        return text[:start] + text[line_end:].lstrip()
    comments = re.findall(r"#.*", text[end:line_end])
    indent = lead[: len(lead) - len(lead.lstrip())]
    return text[:line_start] + "".join(f"{indent}{comment}\n" for comment in comments) + text[line_end + 1 :]


def _nested(keys: Keys, value: object) -> object:
    for key in reversed(keys):
        value = [value] if isinstance(key, int) else {key: value}
    return value


def _block(value: object, indent: str) -> str:
    """A line for each entry, each after a line break. Top-level sections open up; deeper ones stay on a line."""
    if isinstance(value, list):
        return "".join(f"\n{indent}- {flow(item)}" for item in value)
    assert isinstance(value, dict)
    lines = []
    for key, entry in value.items():
        opens = entry and (
            (isinstance(entry, dict) and (not indent or key in _ONE_A_LINE))
            or (isinstance(entry, list) and key == "symbols")
        )
        lines.append(f"\n{indent}{flow(key)}:{_block(entry, indent + '  ') if opens else ' ' + flow(entry)}")
    return "".join(lines)


def _is_flow(node: Node) -> bool:
    return bool(getattr(node, "flow_style", False))


def _end(text: str, node: Node) -> int:
    """A block's own end mark lies past the comments that follow it."""
    while not isinstance(node, ScalarNode) and not _is_flow(node):
        node = node.value[-1] if isinstance(node, SequenceNode) else node.value[-1][1]
    end = int(node.end_mark.index)
    if not node.value and (color := _COLOR.match(text, end)):
        return color.end()  # an unquoted colour, which the reader takes as the value
    return len(text[:end].rstrip())


def _line_end(text: str, at: int) -> int:
    return (text + "\n").index("\n", at)


def _lead(text: str, item: Node) -> str:
    """The indentation and the dash before a list's item."""
    return text[text.rfind("\n", 0, item.start_mark.index) + 1 : item.start_mark.index]


def _ended(text: str) -> str:
    return text + "\n" * (bool(text) and not text.endswith("\n"))
