"""Room for deep calls.

CPython keeps frames in blocks of 16 kB, and maps and unmaps a block whenever a call crosses the end of one,
as numba's compiler does all the time. A frame of just over half a megabyte gets a whole one, and leaves the
rest to its callees.
"""

from collections.abc import Callable

_SLOTS = 66_000  # of 8 bytes


def call_with_room(work: Callable[[], object]) -> None:
    work()


call_with_room.__code__ = call_with_room.__code__.replace(co_stacksize=_SLOTS)
