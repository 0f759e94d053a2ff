"""Notes, warnings and a progress bar on the terminal."""

import sys
import time
from typing import Self

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

from deckprint.cli.messages import tell
from deckprint.reporting import Reporter

_LOG_EVERY = 15.0  # seconds between lines, where stderr is no terminal


class TerminalReporter(Reporter):
    def __init__(self, quiet: bool = False) -> None:
        super().__init__()
        self._quiet, self._started, self._logged = quiet, 0.0, time.monotonic()
        columns = TextColumn("{task.description}"), BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
        self._bar = Progress(
            *columns,
            console=Console(stderr=True),
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
        )
        self._task = self._bar.add_task("")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._hide()

    def note(self, message: str) -> None:
        super().note(message)
        if not self._quiet:
            self._hide()
            tell("note", message)

    def warn(self, message: str) -> None:
        super().warn(message)
        self._hide()
        tell("warning", message)

    def progress(self, task: str, done: int, total: int) -> None:
        if self._quiet:
            return
        now = time.monotonic()
        if not done:
            self._started = now
            self._bar.reset(self._task, description=task, total=total)
        if sys.stderr.isatty():
            self._bar.start()
            self._bar.update(self._task, completed=done)
        elif done and now - self._logged > _LOG_EVERY and now - self._started > 2:
            self._logged, left = now, round((now - self._started) * (total - done) / done)
            print(f"{task}: {done:,} of {total:,}, about {left // 60}:{left % 60:02} left", file=sys.stderr)

    def _hide(self) -> None:
        if self._bar.live.is_started:
            self._bar.stop()
