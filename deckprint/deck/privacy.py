"""What a record may say. It travels with the PDFs, to shops and to other parents."""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from deckprint.config.keys import with_paths
from deckprint.config.presets import EXTRAS
from deckprint.config.values import NamesPath
from deckprint.model import Source
from deckprint.symbols.kinds.picture import Picture
from deckprint.symbols.names.spelling import folded
from deckprint.system.cache import digest
from deckprint.system.file_kinds import is_path, shareable_name, shareable_path
from deckprint.system.files import relative_path


def shareable_source(source: Source) -> Source:
    return source.with_paths(shareable_path)


def shareable_base(base: Path, folder: Path) -> str:
    """The way from `folder` to the config's, if it names no other folder than that, and that is no user's home."""
    way = relative_path(base.resolve(), folder)
    names = [part for part in way.split("/") if part.strip(".")]
    is_home = base.resolve() == Path(os.path.expanduser("~")).resolve()  # noqa: PTH111 - Path.home can raise
    return way if len(names) <= (0 if is_home else 1) else "."


def left_over_mark(kind: str, value: str, head: int | None) -> str:
    """Tells a symbol that was left over from a new one, without naming it."""
    return digest(kind, shareable_path(value) if kind == Picture.kind else value, head)


def replaced_mark(name: str) -> str:
    """Likewise for a key of `lock.replace`."""
    return name if re.fullmatch("#[0-9a-f]{24}", name) else f"#{digest(name)}"


def shareable_settings(settings: dict[str, Any], sources: Iterable[Source]) -> Any:
    """Without the keys that say where the symbols came from, or that name any which are not in the deck."""

    def section(name: str) -> dict[str, Any]:
        return _mapping(settings.get(name))

    def is_in_deck(word: str, picture: object) -> bool:
        is_file = is_path(str(picture))
        return any(folded(word) in name for name in names) and (
            not is_file or shareable_path(str(picture)) in files
        )

    def shareable(_: str, typed: str, mark: NamesPath) -> str:
        return shareable_path(typed) if not mark.only_if or is_path(typed, mark.only_if) else typed

    sources = list(map(shareable_source, sources))
    names, files = {folded(source.name) for source in sources}, {source.value for source in sources}
    idle = {"symbols", *EXTRAS} - {name for name in settings.get("extras") or () if name in EXTRAS}
    moves = {
        card: {shareable_name(name): move for name, move in _mapping(own).items()}
        for card, own in _mapping(section("layout").get("moves")).items()
    }
    chosen = {
        word: own for word, own in _mapping(section("text").get("pictures")).items() if is_in_deck(word, own)
    }
    replaced = _mapping(section("lock").get("replace"))
    changed = {
        "design": section("design") | {"left_over": []},
        "layout": section("layout") | {"moves": moves},
        "pictures": section("pictures") | {"overrides": {}},
        "text": section("text") | {"pictures": chosen},
        "lock": {"replace": {replaced_mark(old): replaced_mark(str(new)) for old, new in replaced.items()}},
    }
    return with_paths(
        {key: value for key, value in (settings | changed).items() if key not in idle}, shareable
    )


def _mapping(value: object) -> dict[str, Any]:
    """An older record's settings may have been edited into anything."""
    return value if isinstance(value, dict) else {}
