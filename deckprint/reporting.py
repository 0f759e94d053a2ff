"""How the pipeline tells its caller what it is doing."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from deckprint.errors import Problem

Item = TypeVar("Item")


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
