"""Replacing a folder's output all at once, without ever losing a file that deckprint did not write."""

import errno
import hashlib
import json
import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path, PurePosixPath

from filelock import FileLock

from deckprint.errors import InputError, Problem, problem
from deckprint.reporting import Reporter

MANIFEST = ".deckprint-files.json"
_STAGING = ".deckprint-staging-"

File = tuple[str, bytes]  # a path within the folder, with forward slashes, and the content


def write_folder(folder: Path, files: Iterable[File], command: str, reporter: Reporter) -> list[Path]:
    """Each `command` keeps its own list of files, so that one does not clear away another's."""
    created = [path for path in (folder, *folder.parents) if not os.path.lexists(path)]
    try:
        with _staging_in(folder) as staging:
            hashes = {}
            for name, content in files:
                (staging / "new" / name).parent.mkdir(parents=True, exist_ok=True)
                (staging / "new" / name).write_bytes(content)
                hashes[name] = hashlib.sha256(content).hexdigest()
            _commit(folder, staging, hashes, command, reporter)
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
    code = errno.ENOTDIR if not existing.is_dir() else 0 if os.access(existing, os.W_OK) else errno.EACCES
    if code:
        raise InputError([_explained(OSError(code, os.strerror(code)), folder)])


@contextmanager
def _staging_in(folder: Path) -> Iterator[Path]:
    folder.mkdir(parents=True, exist_ok=True)
    for abandoned in folder.glob(f"{_STAGING}*/lock"):
        with suppress(OSError):  # a build that is still running holds its lock
            FileLock(abandoned).acquire(blocking=False).lock.release()
            shutil.rmtree(abandoned.parent)
    staging = Path(tempfile.mkdtemp(prefix=_STAGING, dir=folder))
    try:
        with FileLock(staging / "lock"):
            yield staging
    finally:
        shutil.rmtree(staging, ignore_errors=True)


def _commit(folder: Path, staging: Path, hashes: dict[str, str], command: str, reporter: Reporter) -> None:
    manifest = _read_manifest(folder)
    ours = manifest.get(command, {})
    (staging / "new" / MANIFEST).write_text(json.dumps({**manifest, command: hashes}, indent=1), "utf-8")
    moves: list[tuple[Path, Path]] = []
    kept: list[Problem] = []
    for at, name in enumerate(dict.fromkeys([*hashes, *ours, MANIFEST])):
        target, is_new = folder / name, name in hashes or name == MANIFEST
        if target.is_dir() and is_new:
            raise InputError("folder-in-the-way", path=target)
        if target.is_file():
            if name == MANIFEST or _hash_of(target) in (ours.get(name), hashes.get(name)):
                moves.append((target, staging / f"old-{at}"))
            elif is_new:
                moves.append((target, _spare_name(target)))
                kept.append(problem("changed-file-kept", name=name, kept=moves[-1][1].name))
        moves += [(staging / "new" / name, target)] if is_new else []
    done: list[tuple[Path, Path]] = []
    try:
        for source, target in moves:
            target.parent.mkdir(parents=True, exist_ok=True)
            done.append((source, target))
            source.replace(target)
    except BaseException:
        for source, target in reversed(done):
            if not source.exists():
                target.replace(source)
        _remove_empty(folder, hashes)
        raise
    for warning in kept:
        reporter.warn_of(warning)
    _remove_empty(folder, ours)


def _remove_empty(folder: Path, names: Iterable[str]) -> None:
    """The folders that these files were in."""
    parents = {parent for name in names for parent in PurePosixPath(name).parents[:-1]}
    for parent in sorted(parents, reverse=True):
        with suppress(OSError):
            (folder / parent).rmdir()


def _read_manifest(folder: Path) -> dict[str, dict[str, str]]:
    """A damaged manifest vouches for nothing, and none can vouch for a file outside the folder."""
    try:
        lists = json.loads((folder / MANIFEST).read_text("utf-8"))
        root = folder.resolve()
        return {
            command: {
                name: value for name, value in files.items() if (root / name).resolve().is_relative_to(root)
            }
            for command, files in lists.items()
        }
    except (OSError, ValueError, AttributeError):
        return {}


def _hash_of(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def _spare_name(path: Path) -> Path:
    names = (path.with_stem(f"{path.stem}-yours{f'-{number}' if number > 1 else ''}") for number in count(1))
    return next(name for name in names if not name.exists())


def _explained(error: OSError, folder: Path) -> Problem:
    if error.errno in (errno.ENOSPC, errno.EFBIG, getattr(errno, "EDQUOT", errno.ENOSPC)):
        return problem("disk-full", folder=folder)
    blocked = Path(error.filename or folder)
    if isinstance(error, PermissionError) and blocked.is_file() and _STAGING not in str(blocked):
        return problem("file-in-use", path=blocked)
    is_blocked = isinstance(error, FileExistsError | NotADirectoryError)
    return problem("folder-unwritable", folder=folder, is_blocked=is_blocked, reason=error.strerror)
