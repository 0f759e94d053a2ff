"""Problems as data, their words, and the errors that deckprint reports without a traceback.

Each folder's problems.toml gives each problem a `cause` and a `remedy`, with {facts} to fill in.

Either may be a list, of which the first is used whose facts are all there (not None, False or empty), or
else the last. A fact called `nearest` turns any remedy into "did you mean …?". Beside Python's formats:

    {cards:#card}    1 card, 57 cards
    {gap:mm}         a length, or a width and a height
    {names:and}      a list; also `or`, and `and 30` for at most 30 items
    {rows:@row}      row 3, rows 3 and 4; also with a limit
    {keys!c:or}      each item in backticks
    {folded:if}      nothing; it only makes the text depend on the fact
"""

import json
import re
import tomllib
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence, Sized
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from functools import cache
from itertools import accumulate
from pathlib import Path
from string import Formatter
from typing import Any

Text = str | list[str]
Catalogue = Mapping[str, Mapping[str, Text]]  # by code


_MOST_NAMED = 60  # so that a usual deck's symbols can all be named
_MOST_LETTERS = 1500  # in a list of names, which may be whole phrases
_MOST_IN_LATER_GROUPS = 8


class _Formatter(Formatter):
    def convert_field(self, value: Any, conversion: str | None) -> Any:
        if conversion == "c":
            return [f"`{item}`" for item in value]
        return super().convert_field(value, conversion)

    def format_field(self, value: Any, format_spec: str) -> Any:
        style, _, most = format_spec.partition(" ")
        if style in ("and", "or"):
            return listing(value, int(most or 12), style)
        if style.startswith("@"):
            return f"{style[1:]}{'s' * (len(value) > 1)} {listing(value, int(most or 12))}"
        if style == "mm":
            return show_size(*value) if isinstance(value, tuple) else show_length(value)
        if style.startswith("#"):
            return counted(value, format_spec[1:])
        return "" if style == "if" else super().format_field(value, format_spec)


def read_catalogue(path: Path) -> Catalogue:
    return tomllib.loads(path.read_text("utf-8"))


@cache
def usual_catalogue() -> Catalogue:
    """It speaks of keys and flags."""
    paths = sorted(Path(__file__).parents[1].rglob("problems.toml"))
    return {code: entry for path in paths for code, entry in read_catalogue(path).items()}


def cause_and_remedy(code: str, facts: Mapping[str, object], own: Catalogue | None = None) -> tuple[str, str]:
    """The cause and the remedy, from `own` where it has them. A text that is no code is its own cause."""
    entry = {**usual_catalogue().get(code, {}), **(own or {}).get(code, {})}
    if not entry:
        return code, ""
    remedy = "did you mean `{nearest}`?" if facts.get("nearest") else entry.get("remedy", "")
    return _filled(entry["cause"], facts), _filled(remedy, facts)


def facts_in(template: str) -> set[str]:
    fields = (field for _, field, _, _ in Formatter().parse(template) if field)
    return {field.partition(".")[0].partition("[")[0] for field in fields}


def _filled(text: Text, facts: Mapping[str, object]) -> str:
    *choices, last = [text] if isinstance(text, str) else text
    usable = (choice for choice in choices if all(_is_there(facts.get(name)) for name in facts_in(choice)))
    return _Formatter().vformat(next(usable, last), (), facts)


def _is_there(fact: object) -> bool:
    return len(fact) > 0 if isinstance(fact, Sized) else fact is not None and fact is not False


def listing(items: Iterable[object], most: int = 12, last: str = "and") -> str:
    """Join items as in a sentence, cutting a long list short."""
    words = [str(item) for item in items]
    if len(words) > most:
        return f"{', '.join(words[:most])} and {len(words) - most:,} more"
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def show_length(length: float) -> str:
    return f"{round(length, 2):g}mm"


def show_size(width: float, height: float) -> str:
    return f"{round(width, 2):g} × {round(height, 2):g} mm"


def yaml_text(text: str) -> str:
    """As a config needs it: in quotes, unless it is plain."""
    is_plain = re.fullmatch(r"[^\W\d][\w./-]*( [\w./-]+)*", text) and text not in ("null", "true", "false")
    return text if is_plain else json.dumps(text, ensure_ascii=False)


@dataclass(frozen=True)
class Problem:
    """An error, a warning or a note. Programs look at its `code` and `facts`; its words are chosen last."""

    code: str
    key: str = ""  # the config key that it concerns
    file: str = ""  # and where that key stands
    line: int | None = None
    facts: Mapping[str, object] = field(default_factory=dict, hash=False)
    subjects: tuple[object, ...] = ()  # the files or symbols that it concerns
    merged: tuple["Problem", ...] = ()  # those that it stands for, if several; its facts are the first one's

    @property
    def cases(self) -> tuple["Problem", ...]:
        """Each with its own subjects and facts."""
        return self.merged or (self,)

    def at(self, file: str, line: int | None = None) -> "Problem":
        return replace(self, file=file, line=line)

    def about(self, *subjects: object) -> "Problem":
        return replace(self, subjects=subjects)

    def under(self, key: str) -> "Problem":
        """With this key, unless it has a closer one."""
        return replace(self, key=self.key or key)

    def in_words(self, catalogue: Catalogue | None = None) -> str:
        cause, remedy = cause_and_remedy(self.code, self.facts, catalogue)
        text = f"{cause}{' ' if cause.endswith('.') else '; '}{remedy}" if remedy else cause
        first, *others = self.cases
        if not others or all(len(case.subjects) == 1 and case.facts == first.facts for case in self.cases):
            return f"{_named(self.subjects)}: {text}" if self.subjects else text
        return f"{first.in_words(catalogue).removesuffix('.')}. {_likewise(others, catalogue).message}"

    @property
    def message(self) -> str:
        return self.in_words()

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.line else self.file
        return ": ".join(part for part in (place, self.key, self.message) if part)


def problem(code: str, key: str = "", /, **facts: object) -> Problem:
    return Problem(code, key, facts=facts)


def merged_by(kind: Callable[[Problem], Hashable], problems: Iterable[Problem]) -> list[Problem]:
    """One problem for each kind, with its cases in the order given."""
    kinds: dict[Hashable, list[Problem]] = {}
    for found in problems:
        for case in found.cases:
            kinds.setdefault(kind(case), []).append(case)
    return list(map(_merged, kinds.values()))


def _merged(cases: Sequence[Problem]) -> Problem:
    distinct = {(case.subjects, case.key, repr(case.facts)): case for case in cases}
    first, *others = distinct.values()
    if not others:
        return first
    subjects = tuple(dict.fromkeys(subject for case in cases for subject in case.subjects))
    key = first.key if all(case.key == first.key for case in others) else ""
    return replace(first, key=key, subjects=subjects, merged=(first, *others))


def _likewise(cases: Sequence[Problem], catalogue: Catalogue | None) -> Problem:
    if all(len(case.subjects) == 1 for case in cases):
        return problem("likewise", cases=_named(dict.fromkeys(case.subjects[0] for case in cases)), more=None)
    groups = [
        listing(case.subjects, _MOST_IN_LATER_GROUPS) or cause_and_remedy(case.code, case.facts, catalogue)[0]
        for case in cases[: _MOST_NAMED // 2]
    ]
    shown = groups[: _fitting(groups)]
    return problem("likewise", cases="; ".join(shown), more=len(cases) - len(shown) or None)


def _named(subjects: Iterable[object]) -> str:
    names = list(map(str, subjects))
    return listing(names, _fitting(names))


def _fitting(names: Sequence[str]) -> int:
    lengths = accumulate(map(len, names[:_MOST_NAMED]))
    return max(1, sum(length <= _MOST_LETTERS for length in lengths))


class DeckprintError(Exception):
    exit_status = 1


class VerificationError(DeckprintError):
    """A deck breaks its own rule."""


class InputError(DeckprintError):
    """Something that the user can mend: one code with its facts, or every problem that was found."""

    exit_status = 2

    def __init__(self, problems: str | Iterable[Problem], key: str = "", **facts: object) -> None:
        self.problems = (
            (Problem(problems, key, facts=facts),) if isinstance(problems, str) else tuple(problems)
        )
        super().__init__("\n".join(map(str, self.problems)))


class BadValueError(ValueError):
    """A value that cannot be read. Whoever knows its key makes an InputError of it."""

    def __init__(self, code: str, /, **facts: object) -> None:
        self.problem = Problem(code, facts=facts)
        super().__init__(self.problem)


class Problems(list[Problem]):
    """Gathers the errors of independent steps, so that they are reported together."""

    @contextmanager
    def gather(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.extend(error.problems)

    def raise_any(self) -> None:
        if self:
            raise InputError(dict.fromkeys(self))


@contextmanager
def concerning(key: str = "", subject: object = None) -> Iterator[None]:
    """Gives a key and a subject to the problems of code that knows neither."""
    try:
        yield
    except InputError as error:
        named = (one.about(subject) if subject and not one.subjects else one for one in error.problems)
        raise InputError(one.under(key) for one in named) from None


def nearest(word: str, choices: Iterable[str], closeness: float = 0.6) -> str | None:
    """The choice that the word may be a slip for."""
    by_lower = {choice.lower(): choice for choice in choices}
    found = get_close_matches(word.lower(), by_lower, n=1, cutoff=closeness)
    return by_lower[found[0]] if found else None
