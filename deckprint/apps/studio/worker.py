"""The thread that keeps the preview in step with the files. Newer edits cancel older work."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from threading import Event, Lock, Thread

from flask import request

from deckprint.apps.studio.config_file import ConfigFile, revision_of
from deckprint.apps.studio.preview import PageReporter, PageState, Previewer
from deckprint.apps.studio.problems import problem_list
from deckprint.apps.studio.scene import Json
from deckprint.config.root import Config
from deckprint.messages.problems import InputError, problem
from deckprint.model import Deck
from deckprint.system.files import Watch

_POST_EVERY = 0.15
_PATIENCE = 60.0


class _OutdatedError(Exception):
    pass


class _Progress(PageReporter):
    def __init__(self, page_state: PageState, is_outdated: Callable[[], bool]) -> None:
        super().__init__()
        self._page_state, self._is_outdated, self._posted = page_state, is_outdated, time.monotonic()
        self._task = ""

    def progress(self, task: str, done: int, total: int) -> None:
        if self._is_outdated():
            raise _OutdatedError
        # A task's first step may be its longest.
        if task != self._task or time.monotonic() - self._posted > _POST_EVERY:
            self._task, self._posted = task, time.monotonic()
            self._page_state.post(busy={"task": task, "done": done, "total": total})


class Worker:
    def __init__(self, config_file: ConfigFile, page_state: PageState) -> None:
        self.previewer = Previewer(config_file, page_state)
        self._config_file, self._page_state = config_file, page_state
        self._edited, self._previewed, self._stopped = Event(), Event(), Event()
        self._file: Json = {}
        self._serial, self._starting = 0, Lock()
        self._thread = Thread(target=self._loop, daemon=True)

    def start(self) -> None:
        with self._starting:
            if not self._thread.ident:
                self._thread.start()

    def refresh(self) -> Json:
        """Gives the file, as the page is told of it."""
        self._previewed.clear()
        self._edited.set()
        self._page_state.post(busy={"task": "Updating"})
        self._post_text()
        return self._file

    def settled(self) -> tuple[Deck, Config]:
        """What the page shows, once it shows the last edit."""
        self._previewed.wait(_PATIENCE)
        if not (self._previewed.is_set() and (shown := self.previewer.shown)):
            raise InputError("preview-not-ready")
        return shown

    def stop(self) -> None:
        self._stopped.set()
        self._edited.set()
        if self._thread.ident:
            self._thread.join()

    def _post_text(self) -> str | None:
        with self._config_file.lock:
            try:
                text = self._config_file.read()
            except InputError as error:
                self._page_state.post(problems=problem_list(error.problems), busy=None)
                return None
            # The serial lets the page tell news that is older than an answer it has had.
            self._serial += text != self._file.get("text")
            self._file = {
                "name": self._config_file.path.name,
                "text": text,
                "revision": revision_of(text),
                "serial": self._serial,
            }
            history = self._config_file.history
            self._page_state.post(
                file=self._file, history={"undo": len(history.done), "redo": len(history.undone)}
            )
            return text

    def _loop(self) -> None:
        watched = {self._config_file.path}
        while not self._stopped.is_set():
            self._edited.clear()
            files = Watch(watched)
            text = self._post_text()
            if text is not None:
                watched = {self._config_file.path, *self._preview(text, files)}
            files.wait(watched, self._edited)

    def _preview(self, text: str, files: Watch) -> set[Path]:
        """Returns the files that the preview depends on."""
        locator = self._config_file.locator(text)
        progress = _Progress(
            self._page_state, lambda: self._edited.is_set() or files.has_changed(self._config_file.path)
        )
        self._page_state.post(busy={"task": "Updating"})
        try:
            self.previewer.run(text, locator, progress)
        except _OutdatedError:
            return locator.seen
        except Exception:  # the page must hear of it, and the next edit must get a fresh try
            logging.getLogger(__name__).exception("The preview failed")
            self._page_state.post(problems=problem_list([problem("preview-failed")]))
        with self._config_file.lock:
            if not self._edited.is_set():
                self._previewed.set()
                self._page_state.post(busy=None, previewed=revision_of(text))
        return locator.seen


@dataclass(frozen=True)
class Studio:
    config_file: ConfigFile
    page_state: PageState
    worker: Worker

    @contextmanager
    def changing(self) -> Iterator[Json]:
        """One step of the history. The answer that it yields gains the file as it is afterwards."""
        answer: Json = {}
        with self.config_file.lock:
            try:
                with self.config_file.step(request.headers.get("X-Deckprint-Gesture")):
                    yield answer
            finally:
                answer |= self.worker.refresh()

    def saved(self, edit: Callable[[str], str], revision: str | None = None) -> Json:
        with self.changing() as answer:
            self.config_file.change(edit, revision)
        return answer
