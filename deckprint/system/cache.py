"""A per-user store of finished work. It only saves time: losing it changes no result."""

import hashlib
import os
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TypeVar, cast

from platformdirs import user_cache_path
from zlib_ng import zlib_ng

from deckprint.system.saving import unique_path

Value = TypeVar("Value")

MOST_BYTES = 1_000_000_000
_SUFFIX = ".deckprint-cache"
_PRUNE_EVERY = 0.05  # the share of MOST_BYTES that is stored between two prunings

_until_pruning = 0.0  # in bytes, so the first store of a process prunes


def digest(*parts: object) -> str:
    """A short hash of bytes, or of values whose repr is complete."""
    hasher = hashlib.sha256()
    for part in parts:
        content = part if isinstance(part, bytes) else repr(part).encode(errors="backslashreplace")
        hasher.update(len(content).to_bytes(8, "big"))
        hasher.update(content)
    return hasher.hexdigest()[:24]


def folder() -> Path:
    return Path(os.environ.get("DECKPRINT_CACHE") or user_cache_path("deckprint", appauthor=False))


def recall(key: str) -> object | None:
    """What was stored under the key, unless it is missing or damaged."""
    path = _path(key)
    try:
        content = memoryview(path.read_bytes())
        if content[:4] != _checksum(path, content[4:]):
            return None
        with suppress(OSError):
            path.touch()
        return cast(object, pickle.loads(content[4:]))
    except Exception:  # unpickling what other library versions wrote can raise anything
        return None


def store(key: str, value: object) -> None:
    global _until_pruning
    path, content = _path(key), pickle.dumps(value, pickle.HIGHEST_PROTOCOL)
    partial = unique_path(path.parent, suffix=_SUFFIX)  # so that it is pruned if a kill leaves it
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with open(partial, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as stream:
            stream.write(_checksum(path, content))
            stream.write(content)
        partial.replace(path)
    except OSError:
        with suppress(OSError):
            partial.unlink()
    _until_pruning -= len(content)
    if _until_pruning < 0:
        _until_pruning = _PRUNE_EVERY * MOST_BYTES
        prune()


def remember(key: str, compute: Callable[[], Value]) -> Value:
    value = recall(key)
    if value is None:
        value = compute()
        store(key, value)
    return cast(Value, value)


def prune() -> None:
    """Drop the least recently used entries beyond the size limit."""
    with suppress(OSError):
        entries = [(path.stat(), path) for path in folder().glob(f"*{_SUFFIX}")]
        total = 0
        for status, path in sorted(entries, key=lambda entry: -entry[0].st_mtime):
            total += status.st_size
            if total > MOST_BYTES:
                path.unlink()


def _checksum(path: Path, content: bytes | memoryview) -> bytes:
    return zlib_ng.crc32(content, zlib_ng.crc32(path.name.encode())).to_bytes(4, "big")


def _path(key: str) -> Path:
    return folder() / f"{digest(_code_version(), key)}{_SUFFIX}"


@cache
def _code_version() -> str:
    """Any change to the code or to a library retires every entry, so no one has to remember to."""
    sources = [(str(path), path.stat()) for path in Path(__file__).parents[1].rglob("*.py")]
    edits = sorted((path, status.st_size, status.st_mtime_ns) for path, status in sources)
    # These folders' names hold the versions; importlib.metadata would open every one.
    libraries = sorted({path.name for place in sys.path for path in Path(place).glob("*.dist-info")})
    return digest(sys.prefix, sys.version, libraries, edits)
