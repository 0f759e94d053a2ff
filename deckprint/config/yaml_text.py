"""YAML as plain dicts, lists and strings, with the line of every key.

Every scalar stays a string, so that `no`, `007` and `12:30` reach their keys as typed.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

import yaml
from yaml.scanner import ScannerError

from deckprint.messages.problems import InputError, Problem, problem

MOST_DEPTH = 20
MOST_VALUES = 300_000  # with every alias expanded

Value = str | list["Value"] | dict[str, "Value"]
_COLOR_KEY = re.compile(
    r"(^|\.)((\w*color|tint)(\.\d+)?|colors\.[^.]+(\.rgb)?|background|border|outline|back)$"
)
# The keys under these are the user's own words, in which "colour" is no other spelling.
_OWN_NAMES = re.compile(r".*overrides|colors|text\.pictures|lock\.replace|layout\.moves\.\d+")
_PASTED_SPACE = re.compile(r"^[ \xa0]+(?:-\xa0)?|(?<=:)\xa0", re.MULTILINE)


@dataclass
class Document:
    value: Value = ""
    lines: dict[str, int] = field(default_factory=dict)  # by dotted key, such as "symbols.3.text"
    problems: list[Problem] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)  # text that YAML may have read otherwise than meant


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
                    raise InputError([problem("yaml-second-document").at(file, line)])
                reader.document.value = earlier or value
    except yaml.MarkedYAMLError as error:
        raise InputError([_syntax_problem(error, text, file)]) from None
    except (yaml.YAMLError, ValueError, OverflowError):  # the last two from an escape such as \UFFFFFFFF
        raise InputError([problem("yaml-not-text").at(file)]) from None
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
            self._warn(problem("yaml-anchor", anchor=anchor), key)
        return self.document

    def value(self, event: yaml.Event, key: str, depth: int) -> Value:
        self.document.lines.setdefault(key, _line(event))
        before = self._count
        self._count += 1
        value: Value
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise self._error(problem("yaml-alias", anchor=event.anchor), event)
            value, size = self._anchors[event.anchor]
            self._count += size
            self._unused.pop(event.anchor, None)
        if depth > MOST_DEPTH or self._count > MOST_VALUES:
            raise self._error(problem("yaml-too-large", depth=MOST_DEPTH, values=MOST_VALUES), event)
        if isinstance(event, yaml.AliasEvent):
            return value
        if getattr(event, "tag", None) not in (None, "tag:yaml.org,2002:str"):
            raise self._error(problem("yaml-tag"), event)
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
            raise self._error(problem("yaml-backslash"), event)
        if event.style or event.end_mark is None:
            return event.value
        rest = self._text[event.end_mark.index : event.end_mark.index + 200].partition("\n")[0]
        if _COLOR_KEY.search(key) and (color := re.match(r"\s*(#[0-9a-fA-F]{3,8})(\s|$)", rest)):
            if not event.value or key.endswith("border"):
                return f"{event.value} {color[1]}".strip()
        elif re.match(r"\s*#[^\s#]", rest):
            self._warn(problem("yaml-comment", text=rest.strip()), key)
        elif event.value[-1:].isdigit() and (digits := re.match(r",\d+(?=, )", rest)):
            number = event.value + digits[0]
            self._warn(problem("yaml-decimal-comma", number=number), key)
        return event.value

    def _warn(self, warning: Problem, key: str) -> None:
        if key.rpartition(".")[2] in ("name", "text") or key.partition(".")[0] == "symbols":
            self.document.warnings.append(warning.under(key))

    def _mapping(self, key: str, depth: int) -> dict[str, Value]:
        mapping: dict[str, Value] = {}
        merged: dict[str, Value] = {}
        for event in self._until(yaml.MappingEndEvent):
            if not isinstance(event, yaml.ScalarEvent):
                raise self._error(problem("yaml-complex-key"), event)
            name = event.value if _OWN_NAMES.fullmatch(key) else event.value.replace("colour", "color")
            inner = f"{key}.{name}".lstrip(".")
            if name in mapping:
                again = problem("key-repeated", inner, first_line=self.document.lines[inner])
                self.document.problems.append(again.at(self._file, _line(event)))
            self.document.lines.setdefault(inner, _line(event))
            value = self.value(next(self.events), inner, depth + 1)
            if name != "<<":
                mapping[name] = value
                continue
            for part in value if isinstance(value, list) else [value]:
                if not isinstance(part, dict):
                    raise self._error(problem("yaml-merge"), event)
                merged = part | merged
        return merged | mapping

    def _error(self, mistake: Problem, event: yaml.Event) -> InputError:
        return InputError([mistake.at(self._file, _line(event))])


def _line(event: yaml.Event) -> int:
    return event.start_mark.line + 1 if event.start_mark else 1


def _syntax_problem(error: yaml.MarkedYAMLError, text: str, file: str) -> Problem:
    """PyYAML's errors have no codes, but the characters at their two marks tell them apart."""
    lines = text.split("\n")
    end, start = error.problem_mark, error.context_mark
    at = min(end.line if end else 0, len(lines) - 1)
    culprit = text[end.index : end.index + 1] if end else ""
    opener = text[start.index : start.index + 1] if start else ""
    is_scanning = isinstance(error, ScannerError)
    if culprit == "\t":
        return problem("yaml-tab").at(file, at + 1)
    if (
        start
        and end
        and opener == '"'
        and is_scanning
        and "\\" in text[max(start.index, end.index - 2) : end.index]
    ):
        return problem("yaml-backslash").at(file, at + 1)
    if start and (opener in ("'", '"') if is_scanning else _is_in_brackets(text)):
        if culprit == "?":
            return problem("yaml-question-mark").at(file, at + 1)
        if re.search(r"[\s\[{,]#\S", lines[start.line]) and not is_scanning:
            return problem("yaml-hash").at(file, start.line + 1)
        return problem("yaml-unclosed").at(file, start.line + 1)
    if start and end and is_scanning and end.index > start.index and (end.line > start.line or not culprit):
        return problem("yaml-no-colon").at(file, start.line + 1)
    return problem("yaml-invalid", reason=error.problem).at(file, at + 1)


def _is_in_brackets(text: str) -> bool:
    """Whether a bracket is open at the first mistake."""
    depth = 0
    with suppress(yaml.YAMLError):
        for event in yaml.parse(text, Loader=yaml.SafeLoader):
            if isinstance(event, yaml.CollectionStartEvent) and event.flow_style:
                depth += 1
            elif isinstance(event, yaml.CollectionEndEvent) and depth:
                depth -= 1
    return depth > 0
