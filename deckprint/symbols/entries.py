"""An item of a config's `symbols`, as plain data."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from deckprint.symbols.lists.words import ListReading

Style = Mapping[str, Any]  # fields of Source


@dataclass(frozen=True)
class Entry:
    """One item of a config's `symbols`. A "guess" is a word, an emoji or a path, whichever it looks like."""

    kind: Literal["guess", "path", "heads", "text", "math", "builtin", "faces"]
    value: str = ""
    style: Style = field(default_factory=dict)
    faces: tuple["Entry", ...] = ()
    key: str = "symbols"
    reading: ListReading = field(default_factory=ListReading)
    names: tuple[str, ...] = ()
