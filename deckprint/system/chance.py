"""Seeded randomness that stays the same across versions of Python and NumPy."""

from collections.abc import Iterable
from random import Random
from typing import TypeVar

Item = TypeVar("Item")


def stream(*seed: object) -> Random:
    """Use only its `random` and `uniform`: Python promises no more."""
    return Random(" ".join(map(str, seed)))


def shuffled(items: Iterable[Item], *seed: object) -> list[Item]:
    random = stream(*seed)
    return sorted(items, key=lambda _: random.random())
