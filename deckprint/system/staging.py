"""The hidden folders where new files wait, and the manifest of the files that deckprint wrote.

Nothing but the manifest entitles deckprint to replace or delete a file.
"""

import hashlib
import json
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING

from deckprint.messages.problems import problem
from deckprint.messages.reporting import Reporter
from deckprint.system.saving import sync_folder, unique_path, write_durably

if TYPE_CHECKING:
    from filelock import BaseFileLock

MANIFEST = ".deckprint-files.json"

Hashes = dict[str, str]  # by path within the folder
Manifest = dict[str, Hashes]  # by command

STAGING = ".deckprint-staging-"
_FOLDER_LOCK = ".deckprint-lock"
_SILENT_WAIT = 2.0  # seconds


def incoming(command: str) -> str:
    """The key under which a command's new files are listed while they replace its old ones."""
    return f"{command} (incoming)"


def settled(manifest: Manifest, command: str, hashes: Hashes) -> Manifest:
    return {key: files for key, files in manifest.items() if key != incoming(command)} | {command: hashes}


def read_manifest(folder: Path) -> Manifest:
    """A damaged manifest vouches for nothing, and none can vouch for a file outside the folder."""
    root = Path(os.path.realpath(folder))

    def is_inside(name: str) -> bool:
        return Path(os.path.realpath(root / name)).is_relative_to(root)

    try:
        lists = json.loads((root / MANIFEST).read_bytes()) if (root / MANIFEST).is_file() else {}
        return {
            command: {
                name: value for name, value in files.items() if is_inside(name) and isinstance(value, str)
            }
            for command, files in lists.items()
        }
    except (OSError, ValueError, AttributeError, RecursionError):
        return {}


def manifest_bytes(manifest: Manifest) -> bytes:
    return json.dumps(manifest, indent=1).encode()


def hash_of(path: Path) -> str | None:
    """None for anything but a plain file: deckprint writes no links."""
    if os.path.islink(path) or not os.path.isfile(path):  # noqa: PTH113, PTH114 - Path raises on an overlong name
        return None
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


@dataclass(frozen=True)
class Staging:
    path: Path

    @classmethod
    def unused(cls, folder: Path) -> "Staging":
        return cls(unique_path(folder, STAGING))

    @property
    def folder(self) -> Path:
        """The one that the files are bound for."""
        return self.path.parent

    @property
    def new(self) -> Path:
        return self.path / "new"

    @property
    def journal(self) -> Path:
        """Names the command whose commit is under way. The manifest lists its files."""
        return self.path / "journal"

    @property
    def has_journal(self) -> bool:
        return os.path.lexists(self.journal)

    def lock(self) -> "BaseFileLock":
        """Held for as long as the command runs, which tells its folder from an abandoned one."""
        return _file_lock(self.path / "lock")

    def stage_manifest(self, manifest: Manifest) -> Path:
        path = unique_path(self.path, "manifest-")
        write_durably(path, manifest_bytes(manifest))
        return path

    def remove(self) -> None:
        shutil.rmtree(self.path, ignore_errors=True)


def stagings_in(folder: Path) -> list[Staging]:
    try:
        names = sorted(path.name for path in folder.iterdir() if path.name.startswith(STAGING))
    except OSError:
        return []
    root = Path(os.path.realpath(folder))
    return [Staging(folder / name) for name in names if is_direct(root / name) and (root / name).is_dir()]


def is_direct(path: Path) -> bool:
    """Whether an absolute path leads through no link and no `..`."""
    return Path(os.path.realpath(path)) == path


def clear_abandoned(folder: Path) -> None:
    """Needs the folder's lock, or a staging folder that is just being made would look abandoned."""
    for staging in stagings_in(folder):
        with suppress(OSError):
            staging.lock().acquire(blocking=False).lock.release()
            staging.remove()


@contextmanager
def folder_locked(folder: Path, reporter: Reporter) -> Iterator[None]:
    lock = _file_lock(folder / _FOLDER_LOCK)
    try:
        lock.acquire(_SILENT_WAIT)
    except TimeoutError:
        reporter.note_of(problem("waiting-for-folder", folder=folder))
        lock.acquire()
    try:
        yield
    finally:
        # While it is held, so that filelock makes a waiter start again. On Windows, releasing removes it.
        with suppress(OSError):
            (folder / _FOLDER_LOCK).unlink()
        lock.release()


def sync_folders(root: Path, names: Iterable[str]) -> None:
    """The root, and the folders in it that hold these files."""
    for folder in (*_folders_of(root, names), root):
        sync_folder(folder)


def remove_empty_folders(root: Path, names: Iterable[str]) -> None:
    """Those that these files were in."""
    for folder in _folders_of(root, names):
        with suppress(OSError):
            folder.rmdir()


def _folders_of(root: Path, names: Iterable[str]) -> list[Path]:
    parents = {parent for name in names for parent in PurePosixPath(name).parents[:-1]}
    return [root / parent for parent in sorted(parents, reverse=True)]


def _file_lock(path: Path) -> "BaseFileLock":
    from filelock import FileLock  # slow to load, and a command that only reads seldom needs it

    return FileLock(path)
