"""Compiling the kernels, and keeping their code between builds. Only this file knows numba's inner workings."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar, cast

import numba
from numba.core.caching import FunctionCache

Function = TypeVar("Function", bound=Callable[..., object])

# After a change here, touch kernels.py: numba's cache watches that file alone.
# The kernels make no array, so they need no counting of references. Either would double the time to compile them.
_LEAN = {
    "error_model": "numpy",
    "no_cfunc_wrapper": True,
    "_nrt": False,
    "fastmath": {"contract", "arcp", "nsz", "reassoc"},  # but infinities stay what they are
}


class _KernelCache(FunctionCache):  # type: ignore[misc]
    def load_overload(self, sig: object, target_context: object) -> object:
        """Without first loading the whole compiler and its runtime, which lean code never calls."""
        with self._guard_against_spurious_io_errors():
            return self._load_overload(sig, target_context)
        return None


_caches: list[_KernelCache] = []


def compiled(function: Function) -> Function:
    kernel = numba.njit(nogil=True, **_LEAN)(function)
    with suppress(RuntimeError):  # there is nowhere to keep the compiled code
        kernel._cache = _KernelCache(function)
        _caches.append(kernel._cache)
    return cast(Function, kernel)


def inlined(function: Function) -> Function:
    return cast(Function, numba.njit(forceinline=True, no_cpython_wrapper=True, **_LEAN)(function))


def drop_compiled_code() -> None:
    for store in _caches:
        with suppress(OSError):
            for path in Path(store.cache_path).glob("kernels.*.nb[ic]"):
                path.unlink()
        store.disable()
