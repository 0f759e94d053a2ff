"""Problems as data, and the errors that deckprint reports without a traceback."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from itertools import accumulate

from deckprint.messages.sentences import Catalogue, cause_and_remedy, listing

_MOST_NAMED = 60  # so that a usual deck's symbols can all be named
_MOST_LETTERS = 1500  # in a list of names, which may be whole phrases
_MOST_IN_LATER_GROUPS = 8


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
