"""Windows comes without the C++ runtime that numba and onnxruntime are built against."""

import ctypes
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from deckprint.messages.problems import InputError

_LIBRARIES = ("msvcp140.dll", "msvcp140_1.dll")


@contextmanager
def needing_cpp_runtime() -> Iterator[None]:
    """Around an import, whose own error would name neither the file nor the cure."""
    try:
        yield
    except (ImportError, OSError):
        if missing := [name for name in _LIBRARIES if _is_missing(name)]:
            raise InputError(
                "no-cpp-runtime", files=missing, processor="arm64" if "ARM64" in sys.version else "x64"
            ) from None
        raise


def _is_missing(library: str) -> bool:
    try:
        if load := getattr(ctypes, "WinDLL", None):
            load(library)
    except OSError:
        return True
    return False
