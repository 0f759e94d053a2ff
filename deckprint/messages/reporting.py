"""How the pipeline tells its caller what it is doing: progress, notes, and warnings with the worst first."""

from collections.abc import Hashable, Iterable, Iterator
from typing import Self, TypeVar

from deckprint.messages.problems import Problem, merged_by

Item = TypeVar("Item")

# Each from worst to mildest. Any other kind, such as what a shop would refuse, comes between the two.
SPOILS_THE_GAME = (
    "symbols-left-out", "bystanders", "picture-invisible", "words-alike", "pictures-alike",
    "pictures-alike-in-lines", "rim-vanishes",
    "card-list-names-ignored", "dominant-symbol", "symbols-tiny", "letters-tiny", "word-faint",
    "picture-faint", "many-colourings",
)  # fmt: skip
ONLY_LOOKS_WORSE = (
    "back-hides-a-face", "picture-blurred", "head-blurred", "back-blurred", "cutout-lacks-a-face",
    "cutout-lacks-a-part", "cutout-still-faulty", "cutout-scattered", "cutout-unsure", "cutout-a-strip",
    "cutout-finds-nothing",
    "cutout-finds-everything", "ground-like-subject", "ground-not-plain", "faces-too-far-apart",
    "crop-marks-at-edge",
)  # fmt: skip
_RANKS = {code: rank for rank, code in enumerate(SPOILS_THE_GAME, -len(SPOILS_THE_GAME))}


class Reporter:
    """Keeps notes and warnings. Subclass it to show them, or to show progress."""

    def __init__(self) -> None:
        self.notes: list[str] = []
        self.warnings: list[str] = []

    def note(self, message: str) -> None:
        self.notes.append(message)

    def warn(self, message: str) -> None:
        self.warnings.append(message)

    def note_of(self, problem: Problem) -> None:
        """Every note comes through here, as data, before it is put into words."""
        self.note(str(problem))

    def warn_of(self, problem: Problem) -> None:
        """Every warning comes through here, as data, before it is put into words."""
        self.warn(str(problem))

    def progress(self, task: str, done: int, total: int) -> None:
        """Called at every step of a task. An exception raised here abandons the build cleanly."""

    def track(self, task: str, items: Iterable[Item], total: int) -> Iterator[Item]:
        self.progress(task, 0, total)
        for done, item in enumerate(items, 1):
            yield item
            self.progress(task, done, total)


_RANKS |= {code: rank for rank, code in enumerate(ONLY_LOOKS_WORSE, 1)}
_FIGURES = {  # the fact that says how bad a case is; less is worse
    "picture-blurred": "dpi",
    "head-blurred": "dpi",
    "symbols-tiny": "length",
    "letters-tiny": "height",
    "rim-vanishes": "left",
}


def worst_first(warnings: Iterable[Problem]) -> list[Problem]:
    cases = (case for warning in warnings for case in warning.cases)
    return merged_by(_kind, sorted(cases, key=_badness))


def _kind(case: Problem) -> Hashable:
    """A warning about a setting keeps its own key and line."""
    return case.code if case.subjects else (case.code, case.key)


def _badness(case: Problem) -> tuple[int, object]:
    return _RANKS.get(case.code, 0), case.facts[_FIGURES[case.code]] if case.code in _FIGURES else 0


class WorstFirst(Reporter):
    """Holds warnings back until its `with` block ends, even in an error. All else passes at once."""

    def __init__(self, reporter: Reporter, earlier: Iterable[Problem] = ()) -> None:
        super().__init__()
        self._reporter, self._held, self._is_holding = reporter, list(earlier), False

    def __enter__(self) -> Self:
        self._is_holding = True
        return self

    def __exit__(self, *_: object) -> None:
        self._is_holding = False
        for warning in worst_first(self.take()):
            self.warn_of(warning)

    def take(self) -> list[Problem]:
        """What is held, for the caller to tell later."""
        held, self._held = self._held, []
        return held

    def warn_of(self, problem: Problem) -> None:
        if self._is_holding:
            self._held.append(problem)
        else:
            super().warn_of(problem)
            self._reporter.warn_of(problem)

    def note_of(self, problem: Problem) -> None:
        self._reporter.note_of(problem)

    def progress(self, task: str, done: int, total: int) -> None:
        self._reporter.progress(task, done, total)

    def track(self, task: str, items: Iterable[Item], total: int) -> Iterator[Item]:
        return self._reporter.track(task, items, total)
