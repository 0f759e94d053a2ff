"""Noticing that files have changed. It polls by name, and so also sees editors that save by renaming."""

import time
from collections.abc import Iterable
from pathlib import Path
from threading import Event

Signature = tuple[tuple[str, int, int, int], ...]

_INTERVAL = 0.2  # seconds between looks at the files


def signature(path: Path) -> Signature:
    """Changes when the file, or a visible file in the folder, is saved, replaced, added or removed."""
    try:
        files = (
            [entry for entry in sorted(path.iterdir()) if entry.name[0] != "."] if path.is_dir() else [path]
        )
        found = [(file.name, file.stat()) for file in files if file.is_file()]
    except OSError:
        return ()
    return tuple((name, status.st_mtime_ns, status.st_size, status.st_ino) for name, status in found)


class Watch:
    """Start one before reading the files, so that a save during the work is not missed."""

    def __init__(self, paths: Iterable[Path]) -> None:
        self._started = time.time_ns()
        self._before = {path: signature(path) for path in paths}

    def has_changed(self, path: Path) -> bool:
        return signature(path) != self._before[path]

    def wait(self, paths: Iterable[Path], interruption: Event | None = None) -> None:
        """Until one of the paths that the work read has changed, and is no longer being written."""
        before = last = {path: self._as_read(path) for path in paths}
        interruption = interruption or Event()
        while not interruption.wait(_INTERVAL):
            now = {path: signature(path) for path in before}
            if now == last != before:
                return
            last = now

    def _as_read(self, path: Path) -> Signature:
        if path in self._before:
            return self._before[path]
        # The work asked for this one for the first time, and it may have been saved since.
        now = signature(path)
        return () if any(self._started < saved < time.time_ns() for _, saved, *_ in now) else now
