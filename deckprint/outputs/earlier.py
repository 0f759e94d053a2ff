"""The records of an output folder's earlier decks, which somebody may have printed."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from deckprint.deckfile.looks import fingerprint
from deckprint.deckfile.reader import EARLIER, read_deck
from deckprint.deckfile.records import FINGERPRINT
from deckprint.deckfile.whereabouts import output_folders
from deckprint.errors import InputError, problem
from deckprint.outputs.manifest import MANIFEST, hash_of, read_manifest
from deckprint.outputs.recovery import recover
from deckprint.outputs.staging import remove_empty_folders
from deckprint.reporting import Reporter
from deckprint.support.files import Locator
from deckprint.support.saving import save_new

RECORD = "deck.json"
REPRINT = "reprint"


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
