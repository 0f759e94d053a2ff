"""The errors that deckprint reports without a traceback."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from difflib import get_close_matches


@dataclass(frozen=True)
class Problem:
    """One mistake: its cause and a way out, the config key it concerns, and where that key stands."""

    message: str
    key: str = ""
    file: str = ""
    line: int | None = None

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.line else self.file
        return ": ".join(part for part in (place, self.key, self.message) if part)


class DeckprintError(Exception):
    exit_status = 1


class VerificationError(DeckprintError):
    """A deck breaks its own rule."""


class InputError(DeckprintError):
    """Something that the user can mend. Holds every problem found, not only the first."""

    exit_status = 2

    def __init__(self, problems: str | Iterable[Problem], key: str = "") -> None:
        self.problems = (Problem(problems, key),) if isinstance(problems, str) else tuple(problems)
        super().__init__("\n".join(map(str, self.problems)))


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


def did_you_mean(word: str, choices: Iterable[str], closeness: float = 0.6) -> str:
    """A question that offers the nearest choice, or "" if none is near."""
    by_lower = {choice.lower(): choice for choice in choices}
    nearest = get_close_matches(word.lower(), by_lower, n=1, cutoff=closeness)
    return f"did you mean `{by_lower[nearest[0]]}`?" if nearest else ""


def listing(items: Iterable[object], most: int = 12, last: str = "and") -> str:
    """Join items as in a sentence, cutting a long list short."""
    words = [str(item) for item in items]
    if len(words) > most:
        return f"{', '.join(words[:most])} and {len(words) - most:,} more"
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
