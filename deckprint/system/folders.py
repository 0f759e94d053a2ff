"""Replacing a folder's output all at once, without ever losing a file that deckprint did not write.

New files wait in a hidden folder. Nothing but the manifest entitles deckprint to replace or delete a file.

1. The journal is written, and the manifest lists both the old files and the incoming ones.
2. The old files move out, and then the new ones move in, so that the two decks never mix.
3. The manifest lists only the new files, and the journal goes.

A failure is undone at once, and `recover` finishes after a kill. A journal is untrusted, so it only says that there
is something to finish: a file is deleted or moved in only if the manifest lists its content, and never over another.
"""

import errno
import hashlib
import json
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, NamedTuple

from deckprint.messages.problems import InputError, Problem, problem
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


File = tuple[str, bytes]  # a path within the folder, with forward slashes, and the content

_MOST_JOURNAL_BYTES = 200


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


def write_folder(
    folder: Path,
    files: Iterable[File],
    command: str,
    reporter: Reporter,
    around_swap: AbstractContextManager[None] | None = None,
) -> list[Path]:
    """Each `command` keeps its own list of files, so that one does not clear away another's."""
    require_writable(folder)
    created = [path for path in (folder, *folder.parents) if not os.path.lexists(path)]
    try:
        with _staging_in(folder, reporter) as staging:
            hashes = {}
            for name, content in files:
                (staging.new / name).parent.mkdir(parents=True, exist_ok=True)
                write_durably(staging.new / name, content)
                hashes[name] = hashlib.sha256(content).hexdigest()
            with folder_locked(folder, reporter):
                finish_interrupted(folder, reporter)  # another command may have been killed meanwhile
                with around_swap or nullcontext():
                    commit(staging, hashes, command, reporter)
    except BaseException as error:
        for path in created:
            with suppress(OSError):
                path.rmdir()
        if isinstance(error, OSError):
            raise InputError([_explained(error, folder)]) from None
        raise
    return [folder / name for name in hashes]


def require_writable(folder: Path) -> None:
    """Refuses before the work, and without writing, a folder that `write_folder` would refuse after it."""
    existing = next(path for path in (folder, *folder.absolute().parents) if os.path.lexists(path))
    try:
        existing.stat()
    except OSError as error:  # it is there, so it is a link that cannot be followed
        if isinstance(error, PermissionError):
            raise InputError([_explained(error, folder)]) from None
        is_loop = error.errno == errno.ELOOP
        raise InputError(
            "output-link-broken", link=existing, target=existing.readlink(), is_loop=is_loop
        ) from None
    code = errno.ENOTDIR if not existing.is_dir() else 0 if os.access(existing, os.W_OK) else errno.EACCES
    if code:
        raise InputError([_explained(OSError(code, os.strerror(code)), folder)])


@contextmanager
def _staging_in(folder: Path, reporter: Reporter) -> Iterator[Staging]:
    folder.mkdir(parents=True, exist_ok=True)
    staging = Staging.unused(folder)
    try:
        with ExitStack() as running:
            with folder_locked(folder, reporter):
                finish_interrupted(folder, reporter)
                clear_abandoned(folder)
                staging.path.mkdir()
                running.enter_context(staging.lock())
            yield staging
    finally:
        if not staging.has_journal:  # or else even undoing failed, and the next command needs the files
            staging.remove()


def _explained(error: OSError, folder: Path) -> Problem:
    if error.errno in (errno.ENOSPC, errno.EFBIG, getattr(errno, "EDQUOT", errno.ENOSPC)):
        return problem("disk-full", folder=folder)
    blocked = Path(error.filename or folder)
    is_visible_file = os.path.isfile(blocked) and STAGING not in str(blocked)  # noqa: PTH113 - Path.is_file can raise
    if isinstance(error, PermissionError) and is_visible_file:
        return problem("file-in-use", path=blocked)
    is_blocked = isinstance(error, FileExistsError | NotADirectoryError)
    return problem("folder-unwritable", folder=folder, is_blocked=is_blocked, reason=error.strerror)


class _Move(NamedTuple):
    source: Path
    target: Path


class _Survey(NamedTuple):
    ours: Hashes
    in_the_way: list[str]  # the user's files that have the names of new ones


def commit(staging: Staging, hashes: Hashes, command: str, reporter: Reporter) -> None:
    """Needs the folder's lock."""
    folder, manifest = staging.folder, read_manifest(staging.folder)
    listed = [manifest.get(command, {}), manifest.get(incoming(command), {})]
    ours, in_the_way = _survey(folder, listed, hashes)
    set_aside = {name: _spare_name(folder / name) for name in in_the_way}
    moves = [
        *(_Move(folder / name, spare) for name, spare in set_aside.items()),
        *(_Move(folder / name, staging.path / f"old-{at}") for at, name in enumerate(ours)),
        *(_Move(staging.new / name, folder / name) for name in hashes),
    ]
    before = _copy_of_manifest(staging)
    during = staging.stage_manifest(manifest | {command: ours, incoming(command): hashes})
    after = staging.stage_manifest(settled(manifest, command, hashes))
    begun: list[_Move] = []
    try:
        write_durably(staging.journal, command.encode())
        sync_folders(staging.new, hashes)
        sync_folder(staging.path)
        during.replace(folder / MANIFEST)
        sync_folder(folder)
        for move in moves:
            move.target.parent.mkdir(parents=True, exist_ok=True)
            begun.append(move)
            move.source.replace(move.target)
        remove_empty_folders(folder, [name for files in listed for name in files])
        sync_folders(folder, [*ours, *hashes])
        after.replace(folder / MANIFEST)
    except BaseException:
        if after.exists():
            _undo(folder, begun, hashes)
            if not during.exists():
                _restore_manifest(folder, before)
        staging.journal.unlink(missing_ok=True)
        raise
    sync_folder(folder)
    staging.journal.unlink()
    for name, spare in set_aside.items():
        reporter.warn_of(problem("changed-file-kept", name=name, kept=spare.name))


def _survey(folder: Path, listed: list[Hashes], hashes: Hashes) -> _Survey:
    for name in (*hashes, MANIFEST):
        if (folder / name).is_dir():
            raise InputError("folder-in-the-way", path=folder / name)
    survey, known = _Survey({}, []), [hashes, *listed]
    for name in dict.fromkeys(name for files in known for name in files):
        found = hash_of(folder / name)
        if found and any(files.get(name) == found for files in known):
            survey.ours[name] = found
        elif name in hashes and os.path.lexists(folder / name):
            survey.in_the_way.append(name)
    return survey


def _undo(folder: Path, begun: list[_Move], hashes: Hashes) -> None:
    """Step by step backwards, so that a kill in here leaves what a kill on the way forward would."""
    for source, target in reversed(begun):
        if not os.path.lexists(source):
            source.parent.mkdir(parents=True, exist_ok=True)
            target.replace(source)
    sync_folders(folder, hashes)
    remove_empty_folders(folder, hashes)


def _copy_of_manifest(staging: Staging) -> Path | None:
    manifest, copy = staging.folder / MANIFEST, staging.path / "before"
    if not (manifest.is_file() and os.access(manifest, os.R_OK)):
        return None
    write_durably(copy, manifest.read_bytes())
    return copy


def _restore_manifest(folder: Path, copy: Path | None) -> None:
    if copy:
        copy.replace(folder / MANIFEST)
    else:
        (folder / MANIFEST).unlink()
    sync_folder(folder)


def _spare_name(path: Path) -> Path:
    names = (path.with_stem(f"{path.stem}-yours{f'-{number}' if number > 1 else ''}") for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


def recover(folder: Path, reporter: Reporter) -> None:
    """For a command that reads the folder. Without a journal it writes nothing, and it only warns if it fails."""
    try:
        if any(staging.has_journal for staging in stagings_in(folder)):
            with folder_locked(folder, reporter):
                finish_interrupted(folder, reporter)
    except OSError as error:
        reporter.warn_of(problem("commit-unfinished", folder=folder, reason=error.strerror))


def finish_interrupted(folder: Path, reporter: Reporter) -> None:
    """Needs the folder's lock. If this is killed in turn, it can be run again."""
    for staging in stagings_in(Path(os.path.realpath(folder))):
        if not staging.has_journal:
            continue
        command, manifest = _command_in(staging.journal), read_manifest(folder)
        # Without that list, the commit had not begun, or was already finished or undone.
        if (hashes := manifest.get(incoming(command))) is not None:
            after = staging.stage_manifest(settled(manifest, command, hashes))
            left = _swap(staging, manifest.get(command, {}), hashes)
            after.replace(staging.folder / MANIFEST)
            sync_folder(folder)
            reporter.note_of(problem("commit-finished", folder=folder))
            if left:
                reporter.warn_of(problem("files-not-recovered", folder=folder, names=left))
        staging.remove()


def _command_in(journal: Path) -> str:
    if journal.is_symlink() or not journal.is_file():
        return ""
    with journal.open("rb") as stream:
        return stream.read(_MOST_JOURNAL_BYTES).decode(errors="replace")


def _swap(staging: Staging, old: Hashes, new: Hashes) -> list[str]:
    """Gives the names of the new files that could not be put in place."""
    root = staging.folder
    outdated = [name for name in old if old[name] != new.get(name) and _is_ordinary(root, name)]
    wanted = [name for name in new if _is_ordinary(root, name)]
    for name in outdated:
        if hash_of(root / name) == old[name]:
            (root / name).unlink()
    placed = {name for name in wanted if _place(staging.new / name, root / name, new[name])}
    sync_folders(root, [*outdated, *wanted])
    remove_empty_folders(root, outdated)
    return [name for name in new if name not in placed]


def _is_ordinary(root: Path, name: str) -> bool:
    """Not behind a link, and not hidden: a folder from a stranger must not plant a hook in .git."""
    path = Path(name)
    is_plain = bool(path.parts) and not path.anchor and not any(part.startswith(".") for part in path.parts)
    return is_plain and is_direct(root / path)


def _place(staged: Path, target: Path, wanted: str) -> bool:
    if os.path.lexists(target):
        return hash_of(target) == wanted
    if not is_direct(staged) or hash_of(staged) != wanted:
        return False
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
    except (FileExistsError, NotADirectoryError):  # the user's file has the folder's name
        return False
    staged.replace(target)
    return True
