"""Finding a deck again that somebody may have printed.

An output folder keeps the records of its earlier decks. This computer also notes what a record may not say:
where its files are. Losing these notes loses no deck; `reprint` then needs a path, and perhaps `--pictures`.
"""

import json
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from deckprint.config.keys import paths_in
from deckprint.deck.fields import FINGERPRINT, shareable_base
from deckprint.deck.fingerprint import fingerprint
from deckprint.deck.reading import EARLIER, StoredDeck, read_deck
from deckprint.messages.problems import InputError, problem
from deckprint.messages.reporting import Reporter
from deckprint.system.cache import digest
from deckprint.system.file_kinds import is_outside
from deckprint.system.files import Locator, data_folder
from deckprint.system.folders import MANIFEST, hash_of, read_manifest, recover, remove_empty_folders
from deckprint.system.saving import save_new, save_over

RECORD = "deck.json"
REPRINT = "reprint"

_MOST_PLACES = 100


def fingerprint_in(record: Path) -> str | None:
    """None if it is no deck's record. That of a large deck takes long to read, so its first lines must do."""
    with suppress(OSError, InputError):
        if not record.is_file():
            return None
        with record.open("rb") as stream:
            if found := re.search(f'"fingerprint": *"({FINGERPRINT})"'.encode(), stream.read(200)):
                return found[1].decode()
        deck = read_deck(record)
        return deck.fingerprint or fingerprint(deck, Locator(deck.base), as_before=True)
    return None


def keep_record(folder: Path, code: str, content: bytes) -> Path | None:
    """Its path, unless the deck was kept before."""
    path = folder / EARLIER / code / RECORD
    path.parent.mkdir(parents=True, exist_ok=True)
    with suppress(FileExistsError):
        save_new(path, content)
        return path
    return None


@contextmanager
def making_way(folder: Path, new: str, reporter: Reporter) -> Iterator[None]:
    """Around the swap of the folder's files for those of the deck with that fingerprint."""
    old = fingerprint_in(folder / RECORD)
    if old in (None, new):
        yield
        return
    assert old
    kept = keep_record(folder, old, (folder / RECORD).read_bytes())
    try:
        yield
    except BaseException:
        if kept and fingerprint_in(folder / RECORD) == old:
            kept.unlink()
            remove_empty_folders(folder, [f"{EARLIER}/{old}/{RECORD}"])
        raise
    _clear_reprint(folder / REPRINT)
    reporter.note_of(problem("earlier-deck-kept", fingerprint=old, path=folder / EARLIER / old / RECORD))


def _clear_reprint(folder: Path) -> None:
    """Its cards belong to the deck that has gone. The user's own files stay."""
    with suppress(OSError):
        manifest = read_manifest(folder)
        written = manifest.pop(REPRINT, {})
        for name, content in written.items():
            if hash_of(folder / name) == content:
                (folder / name).unlink()
        remove_empty_folders(folder, written)
        if written and not manifest:
            (folder / MANIFEST).unlink()
            folder.rmdir()


def record_in(folder: Path, code: str) -> Path | None:
    records = folder / RECORD, folder / EARLIER / code / RECORD
    return next((record for record in records if fingerprint_in(record) == code), None)


def find_record(typed: str | os.PathLike[str], reporter: Reporter, *likely: Path) -> Path:
    """From its path, its folder or its fingerprint. `likely` are output folders to look in first."""
    path = Path(typed)
    spelled = re.fullmatch(r"([0-9A-F]{4})[-– ]?([0-9A-F]{4})", str(typed).strip().upper())
    if spelled and not os.path.lexists(path):
        code = "-".join(spelled.groups())
        folders = [*likely, Path(), *sorted(Path().glob("output/*/")), *output_folders(code)]
        if not (record := next(filter(None, (record_in(folder, code) for folder in folders)), None)):
            raise InputError("fingerprint-unknown", fingerprint=code)
        return record
    path = path / RECORD if os.path.isdir(path) else path  # noqa: PTH112 - is_dir raises on an overlong name
    recover(path.parent, reporter)
    if not os.path.lexists(path):
        raise InputError("deck-file-missing", path=path)
    return path


def note_build(deck: StoredDeck, config_file: Path | None, folder: Path) -> None:
    sources = (face.source for faces in deck.levels[-1].symbols for face in faces)
    named = [path for source in sources for path in source.paths]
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
    return data_folder() / "builds" / f"{name}.json"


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
