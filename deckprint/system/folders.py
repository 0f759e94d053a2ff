"""Replacing a folder's output all at once, without ever losing a file that deckprint did not write.

1. The journal is written, and the manifest lists both the old files and the incoming ones.
2. The old files move out, and then the new ones move in, so that the two decks never mix.
3. The manifest lists only the new files, and the journal goes.

A failure is undone at once, and `recover` finishes after a kill. A journal is untrusted, so it only says that there
is something to finish: a file is deleted or moved in only if the manifest lists its content, and never over another.
"""

import errno
import hashlib
import os
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext, suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from deckprint.messages.problems import InputError, Problem, problem
from deckprint.messages.reporting import Reporter
from deckprint.system.saving import sync_folder, write_durably
from deckprint.system.staging import (
    MANIFEST,
    STAGING,
    Hashes,
    Staging,
    clear_abandoned,
    folder_locked,
    hash_of,
    incoming,
    is_direct,
    read_manifest,
    remove_empty_folders,
    settled,
    stagings_in,
    sync_folders,
)

File = tuple[str, bytes]  # a path within the folder, with forward slashes, and the content

_MOST_JOURNAL_BYTES = 200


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
