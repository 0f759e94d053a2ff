"""The state that the page shows, and a way to wait for its next change."""

from threading import Condition

from deckprint.apps.studio.scene import Json
from deckprint.messages.problems import Problem
from deckprint.messages.reporting import Reporter


class PageState:
    def __init__(self) -> None:
        self._changed = Condition()
        self._values: Json = {}
        self._versions: dict[str, int] = {}
        self._version = 0

    def post(self, **values: object) -> None:
        with self._changed:
            fresh = {
                name: value
                for name, value in values.items()
                if name not in self._values or self._values[name] != value
            }
            self._version += bool(fresh)
            self._values |= fresh
            self._versions |= dict.fromkeys(fresh, self._version)
            self._changed.notify_all()

    def since(self, version: int, patience: float) -> Json:
        """Only what has changed; waits for a change if there is none yet."""
        with self._changed:
            self._changed.wait_for(lambda: self._version != version, patience)
            changes = {
                name: self._values[name] for name, posted in self._versions.items() if posted > version
            }
            return {"version": self._version, "changes": changes}


class PageReporter(Reporter):
    """Keeps warnings and notes as data."""

    def __init__(self) -> None:
        super().__init__()
        self.found: list[Problem] = []
        self.noted: list[Problem] = []

    def note_of(self, problem: Problem) -> None:
        self.noted.append(problem)

    def warn_of(self, problem: Problem) -> None:
        self.found.append(problem)
