"""Writing files so that a kill, a full disk or a power cut leaves no half of one."""

import errno
import hashlib
import os
import secrets
import shutil
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

PARTIAL = ".deckprint-saving-"  # starts the name of a file that is about to take another's place


def save_new(path: Path, content: bytes) -> None:
    """Creates the file wholly or not at all. Raises FileExistsError if the name is taken, or another OSError."""
    if os.path.lexists(path):
        raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), str(path))
    if _written_unnamed(path, content):
        sync_folder(path.parent)
        return
    with _durable_copy(content, path) as partial:
        try:
            os.link(partial, path)  # unlike a rename, this never replaces a file
        except FileExistsError:
            raise
        except OSError:  # a memory stick has no links
            _rename_to_free_name(partial, path)


def save_over(path: Path, content: bytes, last_look: Callable[[], None] = lambda: None) -> None:
    """Replaces the file wholly or not at all. A link stays a link. `last_look` may still raise."""
    target = Path(os.path.realpath(path))
    if not os.path.lexists(target):
        last_look()
        with suppress(FileExistsError):
            return save_new(target, content)
    with _durable_copy(content, target) as partial:
        if target.exists():
            shutil.copymode(target, partial)
        last_look()
        partial.replace(target)


@contextmanager
def _durable_copy(content: bytes, target: Path) -> Iterator[Path]:
    """A file that is wholly on disk, to be given the target's name."""
    # Always the same name, so that the next save clears away what a kill has left.
    partial = target.with_name(PARTIAL + hashlib.sha256(os.fsencode(target.name)).hexdigest()[:16])
    try:
        partial.unlink(missing_ok=True)
        if not _written_unnamed(partial, content):
            write_durably(partial, content)
        yield partial
    finally:
        with suppress(OSError):
            partial.unlink()
    sync_folder(target.parent)


def _written_unnamed(path: Path, content: bytes) -> bool:
    """Where the system can, the file gets its name only once it is whole, so that a kill leaves nothing."""
    try:
        folder = os.open(path.parent, os.O_RDONLY)
    except OSError:  # Windows opens no folder
        return False
    with ExitStack() as stack:
        stack.callback(os.close, folder)
        try:
            descriptor = os.open(".", os.O_TMPFILE | os.O_WRONLY, 0o666, dir_fd=folder)
        except (AttributeError, OSError):
            return False
        stack.callback(os.close, descriptor)
        unnamed = Path(f"/proc/self/fd/{descriptor}")
        if not os.access(unnamed, os.W_OK):
            return False
        write_durably(unnamed, content)
        try:
            os.link(unnamed, path.name, dst_dir_fd=folder)
        except FileExistsError:
            raise
        except OSError:
            return False
    return True


def unique_path(folder: Path, prefix: str = "", suffix: str = "") -> Path:
    """Instead of tempfile, which on Windows hangs in an unwritable folder and drops inherited permissions."""
    return folder / f"{prefix}{secrets.token_hex(8)}{suffix}"


def write_durably(path: Path, content: bytes) -> None:
    with path.open("wb") as stream:
        stream.write(content)
        stream.flush()
        try:
            os.fsync(stream.fileno())
        except OSError as error:
            if error.errno not in (errno.EINVAL, errno.ENOTSUP):  # some network drives cannot
                raise


def sync_folder(folder: Path) -> None:
    """Puts the folder's list of names on disk, where the system allows that; Windows does not."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY | getattr(os, "O_DIRECTORY", 0))
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _rename_to_free_name(source: Path, path: Path) -> None:
    if os.name == "nt":
        source.rename(path)  # which never replaces a file there
        return
    path.touch(exist_ok=False)
    try:
        source.replace(path)
    except BaseException:
        if source.exists():
            path.unlink()
        raise
