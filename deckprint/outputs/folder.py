"""Replacing a folder's output all at once, without ever losing a file that deckprint did not write."""

import errno
import hashlib
import os
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext, suppress
from pathlib import Path

from deckprint.errors import InputError, Problem, problem
from deckprint.outputs.commit import commit
from deckprint.outputs.recovery import finish_interrupted
from deckprint.outputs.staging import STAGING, Staging, clear_abandoned, folder_locked
from deckprint.reporting import Reporter
from deckprint.support.saving import write_durably

File = tuple[str, bytes]  # a path within the folder, with forward slashes, and the content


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
