"""The config file and its lock, which another editor may change at any moment: saving edits, and undoing them."""

import os
import shutil
from collections import OrderedDict
from collections.abc import Callable, Container, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import RLock

from deckprint.apps.studio.merging import ConflictError, Side, merged, taken_back
from deckprint.config.keys import paths_in
from deckprint.config.loading import parse_config
from deckprint.config.root import Config, Origin
from deckprint.config.yaml_text import read_yaml
from deckprint.messages.problems import InputError, Problem, problem
from deckprint.system.cache import digest
from deckprint.system.file_kinds import LIST_SUFFIXES, LOCK_SUFFIX
from deckprint.system.files import MOST_TEXT_BYTES, Locator, as_text, read_text
from deckprint.system.saving import save_new, save_over, unique_path

_MOST_STEPS = 1000

_MOST_REVISIONS = 200  # that an edit in the page may start from


@dataclass
class Step:
    """A file's content is None where it does not exist."""

    gesture: str | None  # the steps of one drag, or of one batch of uploads, are undone together
    before: dict[Path, bytes | None]
    after: dict[Path, bytes | None] = field(default_factory=dict)
    added: list[Path] = field(default_factory=list)  # uploads, which are too large to keep in memory
    folders: list[Path] = field(default_factory=list)  # that were made for them

    def absorb(self, later: "Step") -> None:
        self.before = later.before | self.before
        self.after |= later.after
        self.added += later.added
        self.folders += later.folders


class History:
    def __init__(self) -> None:
        self.done: list[Step] = []
        self.undone: list[Step] = []
        self._stash: TemporaryDirectory[str] | None = None
        self._stashed: dict[Path, list[Path]] = {}

    def add(self, step: Step) -> None:
        last = self.done[-1] if self.done and not self.undone else None
        follows = last and all(last.after.get(path, old) == old for path, old in step.before.items())
        if last and follows and step.gesture and step.gesture == last.gesture:
            last.absorb(step)
        else:
            self.done = [*self.done[-_MOST_STEPS:], step]
        self.undone.clear()

    def take_away(self, path: Path, made: Container[Path]) -> None:
        """An upload is a copy, so it need only be kept while the studio runs."""
        self._stash = self._stash or TemporaryDirectory(prefix="deckprint-undone-")
        if path.is_file():
            self._stashed.setdefault(path, []).append(
                Path(shutil.move(path, unique_path(Path(self._stash.name))))
            )
            for folder in path.parents[:2]:
                if folder in made and not any(folder.iterdir()):
                    folder.rmdir()

    def put_back(self, path: Path) -> None:
        if self._stashed.get(path) and not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            save_new(path, self._stashed[path][-1].read_bytes())
            self._stashed[path].pop().unlink()


def revision_of(text: str) -> str:
    return digest(text)


class ConfigFile:
    def __init__(self, path: Path) -> None:
        self.path = path.absolute()
        if not self.path.parent.is_dir() or self.path.is_dir():
            raise InputError("not-a-place-for-a-config", path=path)
        self.output_folder = self.path.parent / "output" / self.path.stem
        self.lock_file = self.path.with_suffix(LOCK_SUFFIX)
        self.home = Locator(self.path.parent, (self.path.parent,))
        self.lock, self.history = RLock(), History()
        self._revisions: OrderedDict[str, str] = OrderedDict()
        self._step: Step | None = None

    def read(self) -> str:
        with self.lock:
            return self._remembered(read_text(self.path) if self.path.exists() else "")

    def config(self) -> Config:
        text = self.read()
        return parse_config(text, self.path, locator=self.locator(text))

    def locator(self, text: str) -> Locator:
        """For text that is in the file. The page cannot save a path to elsewhere, so any there is the user's."""
        named = named_paths(text, self.path.parent)
        places = (path.parent if path.suffix.lower() in LIST_SUFFIXES else path for path in named)
        return Locator(self.path.parent, (self.path.parent, *places), asks_first=True)

    @contextmanager
    def step(self, gesture: str | None = None) -> Iterator[None]:
        """What is changed within it is undone together, and at once if anything fails."""
        with self.lock, saving_in(self.path.parent):
            step = self._step = Step(gesture, self._contents())
            try:
                yield
            except BaseException as error:
                self._close(step)
                if not isinstance(error, ConflictError):  # what has changed then is the other editor's
                    self._travel(step.after, step.before)
                self._take_uploads(step)
                raise
            self._close(step)
            if step.after or step.added:
                self.history.add(step)

    def change(self, edit: Callable[[str], str], revision: str | None = None) -> str:
        """Edits what is in the file now. With a `revision`, only if the file still has it."""
        with self.lock:
            old = self.read()
            new = edit(old)
            if new == old:
                return new
            if revision not in (None, revision_of(old)):
                raise ConflictError
            known = named_paths(old, self.path.parent)
            if added := [
                found for path, found in named_paths(new, self.path.parent).items() if path not in known
            ]:
                raise InputError(added)
            self._write(new, old)
            return self.read()

    def merge(self, text: str, revision: str, prefer: Side | None) -> str:
        """Saves a text that was made from that revision, with whatever has been changed since."""
        with self.lock:
            self.read()
            if (base := self._revisions.get(revision)) is None:
                raise ConflictError
            self._remembered(text)
            return self.change(lambda theirs: merged(base, text, theirs, prefer))

    def add_file(self, folder: Path, name: str, content: bytes) -> Path:
        """Under a name that is free."""
        assert self._step, "only a step can take it away again"
        self._step.folders += [one for one in (folder, folder.parent) if not one.exists()]
        with saving_in(folder.parent), saving_in(folder):
            for number in count(1):
                path = folder / (name if number == 1 else f"{Path(name).stem}-{number}{Path(name).suffix}")
                with suppress(FileExistsError):
                    save_new(path, content)
                    break
        self._step.added.append(path)
        return path

    def undo(self) -> None:
        with self.lock, saving_in(self.path.parent):
            if self.history.done:
                step = self.history.done[-1]
                self._travel(step.after, step.before)
                self._take_uploads(step)
                self.history.undone.append(self.history.done.pop())

    def redo(self) -> None:
        with self.lock, saving_in(self.path.parent):
            if self.history.undone:
                step = self.history.undone[-1]
                self._travel(step.before, step.after)
                for path in step.added:
                    self.history.put_back(path)
                self.history.done.append(self.history.undone.pop())

    def _contents(self) -> dict[Path, bytes | None]:
        return {path: path.read_bytes() if path.is_file() else None for path in (self.path, self.lock_file)}

    def _close(self, step: Step) -> None:
        step.after = {path: now for path, now in self._contents().items() if now != step.before[path]}
        step.before, self._step = {path: step.before[path] for path in step.after}, None

    def _take_uploads(self, step: Step) -> None:
        for path in reversed(step.added):
            self.history.take_away(path, step.folders)

    def _travel(self, start: Mapping[Path, bytes | None], end: Mapping[Path, bytes | None]) -> None:
        """To the byte, unless another program has changed a file since: then that change stays."""
        now = self._contents()
        for path, content in end.items():
            if now[path] == start[path] and content is None:
                path.unlink()
            elif now[path] == start[path] and content is not None:
                save_over(path, content)
            elif path == self.path:
                wanted, base = (as_text(side[path] or b"", path.name).text for side in (end, start))
                self._write(taken_back(wanted, base, theirs := self.read()), theirs)

    def _remembered(self, text: str) -> str:
        self._revisions[revision := revision_of(text)] = text
        self._revisions.move_to_end(revision)
        if len(self._revisions) > _MOST_REVISIONS:
            self._revisions.popitem(last=False)
        return text

    def _write(self, text: str, expected: str) -> None:
        target = Path(os.path.realpath(self.path))
        if target.is_symlink():  # a loop
            raise InputError("not-a-place-for-a-config", path=self.path)
        old = target.read_bytes() if target.exists() else b""
        if old and (word := as_text(old, target.name).guessed_word):
            raise InputError([problem("config-not-unicode", word=word).about(target.name)])
        content = text.replace("\n", "\r\n" if b"\r\n" in old else "\n").encode(errors="replace")
        if len(content) > MOST_TEXT_BYTES or any(byte < 32 and byte not in b"\t\n\r" for byte in content):
            raise InputError("text-unsavable")

        def require_unchanged() -> None:
            if self.read() != expected:
                raise ConflictError

        with saving_in(target.parent):
            save_over(target, content, require_unchanged)


@contextmanager
def saving_in(folder: Path) -> Iterator[None]:
    """Makes the folder, and reports a failure to write there."""
    try:
        folder.mkdir(exist_ok=True)
        yield
    except OSError as error:
        raise InputError("save-failed", folder=folder, reason=error.strerror) from None


def named_paths(text: str, base: Path) -> dict[Path, Problem]:
    """Every path outside `base` that the text could lead to, each with the complaint to make about it."""
    try:
        document = read_yaml(text, "")
    except InputError:
        return {}  # nothing is read through a config that does not load
    anywhere, home, origin = Locator(base), Locator(base, (base,)), Origin(lines=document.lines)
    outside = {}
    for key, typed, mark in paths_in(document.value):
        if (
            "\0" not in typed
            and mark.applies(typed, anywhere)
            and not home.allows(path := anywhere.find(typed))
        ):
            outside[path] = origin.located(problem("outside-so-not-saved", key, typed=typed))
    return outside
