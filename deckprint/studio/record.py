"""The config file, which another editor may change at any moment."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import RLock

from deckprint.errors import DeckprintError, InputError, problem
from deckprint.studio.fence import named_paths
from deckprint.support.cache import digest
from deckprint.support.file_kinds import LIST_SUFFIXES
from deckprint.support.files import MOST_TEXT_BYTES, Locator, as_text, read_text
from deckprint.support.saving import durable_copy


class ConflictError(DeckprintError):
    """The file is no longer what the page last saw."""


def revision_of(text: str) -> str:
    return digest(text)


class Record:
    def __init__(self, path: Path) -> None:
        self.path = path.absolute()
        if not self.path.parent.is_dir() or self.path.is_dir():
            raise InputError("not-a-place-for-a-config", path=path)
        self.output_folder = self.path.parent / "output" / self.path.stem
        self.lock = RLock()

    def read(self) -> str:
        with self.lock:
            return read_text(self.path) if self.path.exists() else ""

    def locator(self, text: str) -> Locator:
        """For text that is in the file. The page cannot save a path to elsewhere, so any there is the user's."""
        named = named_paths(text, self.path.parent)
        places = (path.parent if path.suffix.lower() in LIST_SUFFIXES else path for path in named)
        return Locator(self.path.parent, (self.path.parent, *places))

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

    def _write(self, text: str, expected: str) -> None:
        target = Path(os.path.realpath(self.path))  # a link stays a link
        if target.is_symlink():  # a loop
            raise InputError("not-a-place-for-a-config", path=self.path)
        old = target.read_bytes() if target.exists() else b""
        if old and (word := as_text(old, target.name).doubtful):
            raise InputError([problem("config-not-unicode", word=word).about(target.name)])
        content = text.replace("\n", "\r\n" if b"\r\n" in old else "\n").encode(errors="replace")
        if len(content) > MOST_TEXT_BYTES or any(byte < 32 and byte not in b"\t\n\r" for byte in content):
            raise InputError("text-unsavable")
        with saving_in(target.parent), durable_copy(content, target.parent) as partial:
            if target.exists():
                shutil.copymode(target, partial)
            if self.read() != expected:
                raise ConflictError
            partial.replace(target)


@contextmanager
def saving_in(folder: Path) -> Iterator[None]:
    """Makes the folder, and reports a failure to write there."""
    try:
        folder.mkdir(exist_ok=True)
        yield
    except OSError as error:
        raise InputError("save-failed", folder=folder, reason=error.strerror) from None
