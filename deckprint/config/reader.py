"""YAML as plain dicts, lists and strings, with the line of every key.

Every scalar stays a string, so that `no`, `007` and `12:30` reach their keys as typed.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

import yaml

from deckprint.errors import InputError, Problem

MOST_DEPTH = 20
MOST_VALUES = 300_000  # with every alias expanded

Value = str | list["Value"] | dict[str, "Value"]
_BACKSLASH = "a backslash in double quotes is an escape; use 'single quotes' or forward slashes"
_COLOR_KEY = re.compile(r"(^|\.)(\w*color(\.\d+)?|background|border|outline|back)$")
_PASTED_SPACE = re.compile(r"^[ \xa0]+(?:-\xa0)?|(?<=:)\xa0", re.MULTILINE)


@dataclass
class Document:
    value: Value = ""
    lines: dict[str, int] = field(default_factory=dict)  # by dotted key, such as "symbols.3.text"
    problems: list[Problem] = field(default_factory=list)
    doubts: list[Problem] = field(default_factory=list)  # text that YAML may have read otherwise than meant


def read_yaml(text: str, file: str) -> Document:
    # Text copied from a web page is indented with no-break spaces.
    text = _PASTED_SPACE.sub(lambda found: found[0].replace("\xa0", " "), text)
    reader = _Reader(text, file)
    try:
        for event in reader.events:
            if isinstance(event, yaml.DocumentStartEvent):
                earlier, line = reader.document.value, _line(event)
                value = reader.value(next(reader.events), "", 0)
                if earlier and value:
                    raise InputError([Problem("`---` starts a second document; remove it", "", file, line)])
                reader.document.value = earlier or value
    except yaml.MarkedYAMLError as error:
        raise InputError([_syntax_problem(error, text, file)]) from None
    except (yaml.YAMLError, ValueError, OverflowError):  # the last two from an escape such as \UFFFFFFFF
        raise InputError(
            [Problem("it holds characters that are not text; save it as UTF-8", "", file)]
        ) from None
    return reader.finished()


class _Reader:
    def __init__(self, text: str, file: str) -> None:
        self.events: Iterator[yaml.Event] = yaml.parse(text, Loader=yaml.SafeLoader)
        self.document = Document()
        self._text, self._file, self._count = text, file, 0
        self._anchors: dict[str, tuple[Value, int]] = {}
        self._unused: dict[str, str] = {}  # anchors on plain values, with their keys

    def finished(self) -> Document:
        for anchor, key in self._unused.items():
            self._doubt(f"`&{anchor}` is taken for a YAML anchor; to print it, put the text in quotes", key)
        return self.document

    def value(self, event: yaml.Event, key: str, depth: int) -> Value:
        self.document.lines.setdefault(key, _line(event))
        before = self._count
        self._count += 1
        value: Value
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise self._error(
                    f"`*{event.anchor}` refers to nothing above it; to print it, put it in quotes", event
                )
            value, size = self._anchors[event.anchor]
            self._count += size
            self._unused.pop(event.anchor, None)
        if depth > MOST_DEPTH or self._count > MOST_VALUES:
            raise self._error(
                f"over the limit of {MOST_DEPTH} levels or {MOST_VALUES:,} values; simplify it", event
            )
        if isinstance(event, yaml.AliasEvent):
            return value
        if getattr(event, "tag", None) not in (None, "tag:yaml.org,2002:str"):
            raise self._error("YAML takes a leading `!` for a tag; put the text in quotes", event)
        if isinstance(event, yaml.ScalarEvent):
            value = self._scalar(event, key)
        elif isinstance(event, yaml.SequenceStartEvent):
            items = enumerate(self._until(yaml.SequenceEndEvent))
            value = [self.value(item, f"{key}.{at}", depth + 1) for at, item in items]
        else:
            value = self._mapping(key, depth)
        if anchor := getattr(event, "anchor", None):
            self._anchors[anchor] = value, self._count - before
            self._unused |= {anchor: key} if isinstance(value, str) else {}
        return value

    def _until(self, end: type[yaml.Event]) -> Iterator[yaml.Event]:
        while not isinstance(event := next(self.events), end):
            yield event

    def _scalar(self, event: yaml.ScalarEvent, key: str) -> str:
        if event.style == '"' and re.search(r"[\x00-\x08\x0b-\x1f\ud800-\udfff]", event.value):
            raise self._error(_BACKSLASH, event)
        if event.style or event.end_mark is None:
            return event.value
        rest = self._text[event.end_mark.index : event.end_mark.index + 200].partition("\n")[0]
        if _COLOR_KEY.search(key) and (color := re.match(r"\s*(#[0-9a-fA-F]{3,8})(\s|$)", rest)):
            if not event.value or key.endswith("border"):
                return f"{event.value} {color[1]}".strip()
        elif re.match(r"\s*#[^\s#]", rest):
            self._doubt(f"`{rest.strip()}` is taken for a comment; to print it, put the text in quotes", key)
        elif event.value[-1:].isdigit() and (digits := re.match(r",\d+(?=, )", rest)):
            number = event.value + digits[0]
            self._doubt(f"`{number}` is taken for two symbols; if it is one, put it in quotes", key)
        return event.value

    def _doubt(self, message: str, key: str) -> None:
        if key.rpartition(".")[2] in ("name", "text") or key.partition(".")[0] == "symbols":
            self.document.doubts.append(Problem(message, key))

    def _mapping(self, key: str, depth: int) -> dict[str, Value]:
        mapping: dict[str, Value] = {}
        merged: dict[str, Value] = {}
        for event in self._until(yaml.MappingEndEvent):
            if not isinstance(event, yaml.ScalarEvent):
                raise self._error("a key must be a plain word; to print this, put it in quotes", event)
            name = event.value if key.endswith("overrides") else event.value.replace("colour", "color")
            inner = f"{key}.{name}".lstrip(".")
            if name in mapping:
                message = f"this key is already set on line {self.document.lines[inner]}; merge the two, or delete one"
                self.document.problems.append(Problem(message, inner, self._file, _line(event)))
            self.document.lines.setdefault(inner, _line(event))
            value = self.value(next(self.events), inner, depth + 1)
            if name != "<<":
                mapping[name] = value
                continue
            for part in value if isinstance(value, list) else [value]:
                if not isinstance(part, dict):
                    raise self._error("`<<` merges settings, such as `<<: *shared`", event)
                merged = part | merged
        return merged | mapping

    def _error(self, message: str, event: yaml.Event) -> InputError:
        return InputError([Problem(message, "", self._file, _line(event))])


def _line(event: yaml.Event) -> int:
    return event.start_mark.line + 1 if event.start_mark else 1


def _syntax_problem(error: yaml.MarkedYAMLError, text: str, file: str) -> Problem:
    lines = text.split("\n")
    at = min(error.problem_mark.line if error.problem_mark else 0, len(lines) - 1)
    start = error.context_mark.line if error.context_mark else at
    context = error.context or ""
    if "\t" in lines[at] and "\\t" in str(error.problem):
        message = "YAML does not allow a tab here; indent with spaces"
    elif "double-quoted" in context:
        message = _BACKSLASH
    elif "flow" in context and "'?'" in str(error.problem):
        message = 'within brackets, text with a `?` needs quotes, like "why?"'
    elif "flow" in context and re.search(r"[\s\[{,]#\S", lines[start]):
        at, message = start, 'a `#` starts a comment; put the value in quotes, like "#ff0000"'
    elif "flow" in context or "quoted" in context:
        at, message = (
            start,
            "a bracket or a quotation mark that opens here is not closed properly; check it and the commas",
        )
    elif "simple key" in context:
        at, message = start, "this line needs a colon and a space, as in `size: 85mm`"
    else:
        message = f"not valid YAML ({error.problem}); check the indentation, and put text with `:` or symbols in quotes"
    return Problem(message, "", file, at + 1)
