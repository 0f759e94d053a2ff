"""What this computer knows of the decks that it built, and their records may not say: where their files are.

Losing these notes loses no deck; `reprint` then needs a path, and perhaps `--pictures`.
"""

import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path

from deckprint.config.keys import paths_in
from deckprint.deckfile.privacy import is_outside, shareable_base
from deckprint.deckfile.reader import StoredDeck
from deckprint.support.cache import digest
from deckprint.support.saving import save_over

_MOST_PLACES = 100


def note_build(deck: StoredDeck, config_file: Path | None, folder: Path) -> None:
    sources = (face.source for faces in deck.levels[-1].symbols for face in faces)
    named = [
        path
        for source in sources
        for path in (source.kind == "picture" and source.value, source.font)
        if path
    ]
    named += (typed for _, typed, _ in paths_in(deck.settings | {"symbols": None}))
    outside = ((deck.base / path).parent for path in named if is_outside(path))
    is_unsaid = shareable_base(deck.base, folder) == "."
    _add(f"{deck.fingerprint} sources", [*[deck.base] * is_unsaid, *outside])
    _add(f"{deck.fingerprint} outputs", [folder])
    if config_file:
        _write(_name_for(config_file), [str(folder.resolve()), deck.fingerprint])


def source_folders(fingerprint: str) -> list[Path]:
    return list(map(Path, _read(f"{fingerprint} sources")))


def output_folders(fingerprint: str) -> list[Path]:
    return list(map(Path, _read(f"{fingerprint} outputs")))


def last_build(config_file: Path) -> tuple[Path, str] | None:
    """Its output folder and its fingerprint."""
    noted = _read(_name_for(config_file))
    return (Path(noted[0]), noted[1]) if len(noted) == 2 else None


def _name_for(config_file: Path) -> str:
    return digest(str(config_file.resolve()))


def _add(name: str, folders: Iterable[Path]) -> None:
    new = (str(folder.resolve()) for folder in dict.fromkeys(folders))
    _write(name, list(dict.fromkeys([*new, *_read(name)]))[:_MOST_PLACES])


def _path(name: str) -> Path:
    return user_data_path("deckprint", appauthor=False) / "builds" / f"{name}.json"


def _read(name: str) -> list[str]:
    try:
        return [line for line in json.loads(_path(name).read_bytes()) if "\0" not in line]
    except (OSError, ValueError, TypeError):
        return []


def _write(name: str, lines: list[str]) -> None:
    with suppress(OSError):
        if lines != _read(name):
            _path(name).parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            save_over(_path(name), json.dumps(lines).encode())
