"""Results go to stdout; notes, warnings, errors and the progress bar to stderr."""

import re
import sys
import time
from typing import TYPE_CHECKING, Self

import typer

from deckprint.messages.problems import DeckprintError, InputError
from deckprint.messages.reporting import Reporter

if TYPE_CHECKING:
    from rich.progress import Progress

_MOST_ERRORS = 30

_LOG_EVERY = 15.0  # seconds between lines, where stderr is no terminal


def say(line: str) -> None:
    typer.echo(_harmless(line))


def tell(kind: str, message: str) -> None:
    color = {"error": "red", "warning": "yellow"}.get(kind, "cyan")
    typer.echo(f"{typer.style(f'{kind}:', fg=color, bold=True)} {_harmless(message)}", err=True)


def show_error(error: DeckprintError) -> None:
    messages = list(map(str, error.problems)) if isinstance(error, InputError) else [str(error)]
    for message in messages[:_MOST_ERRORS]:
        tell("error", message)
    if len(messages) > _MOST_ERRORS:
        tell("error", f"and {len(messages) - _MOST_ERRORS:,} more")


def _harmless(text: str) -> str:
    """A file's name must not steer the terminal."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "?", text)


def _progress_bar() -> "Progress":
    from rich import console, progress  # slow to load, and only a terminal shows it

    bar = progress.Progress(
        progress.TextColumn("{task.description}"),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(),
        console=console.Console(stderr=True),
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    bar.add_task("")
    return bar


class TerminalReporter(Reporter):
    def __init__(self, quiet: bool = False) -> None:
        super().__init__()
        self._quiet, self._started, self._logged = quiet, 0.0, time.monotonic()
        self._bar = _progress_bar() if sys.stderr.isatty() and not quiet else None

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
        if self._bar:
            (row,) = self._bar.task_ids
            if not done:
                self._bar.reset(row, description=task, total=total)
            self._bar.start()
            self._bar.update(row, completed=done)
        elif done and now - self._logged > _LOG_EVERY and now - self._started > 2:
            self._logged, left = now, round((now - self._started) * (total - done) / done)
            print(f"{task}: {done:,} of {total:,}, about {left // 60}:{left % 60:02} left", file=sys.stderr)

    def _hide(self) -> None:
        if self._bar and self._bar.live.is_started:
            self._bar.stop()
