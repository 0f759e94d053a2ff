"""Pillow's warnings and its pixel limit belong to the whole process, so they are only borrowed."""

import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Lock
from typing import cast

from PIL import Image

_IGNORE_PILLOW = ("ignore", None, Warning, re.compile(r"PIL\."), 0)
_limit_lock = Lock()


@contextmanager
def no_pillow_warnings() -> Iterator[None]:
    """Each thread adds one filter and takes one away. `catch_warnings` would restore another's list."""
    filters = cast(list[object], warnings.filters)
    filters.insert(0, _IGNORE_PILLOW)
    try:
        yield
    finally:
        with suppress(ValueError):  # the program has reset its filters meanwhile
            filters.remove(_IGNORE_PILLOW)


@contextmanager
def pixel_limit(pixels: int) -> Iterator[None]:
    """For one thread at a time."""
    with _limit_lock:
        before, Image.MAX_IMAGE_PIXELS = Image.MAX_IMAGE_PIXELS, pixels
        try:
            yield
        finally:
            Image.MAX_IMAGE_PIXELS = before
