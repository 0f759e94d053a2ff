"""Swapping a folder's old files for the staged ones. A failure is undone here; `recovery` finishes after a kill.

1. The journal is written, and the manifest lists both the old files and the incoming ones.
2. The old files move out, and then the new ones move in, so that the two decks never mix.
3. The manifest lists only the new files, and the journal goes.
"""

import os
from itertools import count
from pathlib import Path
from typing import NamedTuple

from deckprint.errors import InputError, problem
from deckprint.outputs.manifest import MANIFEST, Hashes, hash_of, incoming, read_manifest, settled
from deckprint.outputs.staging import Staging, remove_empty_folders, sync_folders
from deckprint.reporting import Reporter
from deckprint.support.saving import sync_folder, write_durably


class _Move(NamedTuple):
    source: Path
    target: Path


class _Survey(NamedTuple):
    ours: Hashes
    in_the_way: list[str]  # the user's files that have the names of new ones


def commit(staging: Staging, hashes: Hashes, command: str, reporter: Reporter) -> None:
    """Needs the folder's lock."""
    folder, manifest = staging.folder, read_manifest(staging.folder)
    listed = [manifest.get(command, {}), manifest.get(incoming(command), {})]
    ours, in_the_way = _survey(folder, listed, hashes)
    set_aside = {name: _spare_name(folder / name) for name in in_the_way}
    moves = [
        *(_Move(folder / name, spare) for name, spare in set_aside.items()),
        *(_Move(folder / name, staging.path / f"old-{at}") for at, name in enumerate(ours)),
        *(_Move(staging.new / name, folder / name) for name in hashes),
    ]
    before = _copy_of_manifest(staging)
    during = staging.stage_manifest(manifest | {command: ours, incoming(command): hashes})
    after = staging.stage_manifest(settled(manifest, command, hashes))
    begun: list[_Move] = []
    try:
        write_durably(staging.journal, command.encode())
        sync_folders(staging.new, hashes)
        sync_folder(staging.path)
        during.replace(folder / MANIFEST)
        sync_folder(folder)
        for move in moves:
            move.target.parent.mkdir(parents=True, exist_ok=True)
            begun.append(move)
            move.source.replace(move.target)
        remove_empty_folders(folder, [name for files in listed for name in files])
        sync_folders(folder, [*ours, *hashes])
        after.replace(folder / MANIFEST)
    except BaseException:
        if after.exists():
            _undo(folder, begun, hashes)
            if not during.exists():
                _restore_manifest(folder, before)
        staging.journal.unlink(missing_ok=True)
        raise
    sync_folder(folder)
    staging.journal.unlink()
    for name, spare in set_aside.items():
        reporter.warn_of(problem("changed-file-kept", name=name, kept=spare.name))


def _survey(folder: Path, listed: list[Hashes], hashes: Hashes) -> _Survey:
    for name in (*hashes, MANIFEST):
        if (folder / name).is_dir():
            raise InputError("folder-in-the-way", path=folder / name)
    survey, known = _Survey({}, []), [hashes, *listed]
    for name in dict.fromkeys(name for files in known for name in files):
        found = hash_of(folder / name)
        if found and any(files.get(name) == found for files in known):
            survey.ours[name] = found
        elif name in hashes and os.path.lexists(folder / name):
            survey.in_the_way.append(name)
    return survey


def _undo(folder: Path, begun: list[_Move], hashes: Hashes) -> None:
    """Step by step backwards, so that a kill in here leaves what a kill on the way forward would."""
    for source, target in reversed(begun):
        if not os.path.lexists(source):
            source.parent.mkdir(parents=True, exist_ok=True)
            target.replace(source)
    sync_folders(folder, hashes)
    remove_empty_folders(folder, hashes)


def _copy_of_manifest(staging: Staging) -> Path | None:
    manifest, copy = staging.folder / MANIFEST, staging.path / "before"
    if not (manifest.is_file() and os.access(manifest, os.R_OK)):
        return None
    write_durably(copy, manifest.read_bytes())
    return copy


def _restore_manifest(folder: Path, copy: Path | None) -> None:
    if copy:
        copy.replace(folder / MANIFEST)
    else:
        (folder / MANIFEST).unlink()
    sync_folder(folder)


def _spare_name(path: Path) -> Path:
    names = (path.with_stem(f"{path.stem}-yours{f'-{number}' if number > 1 else ''}") for number in count(1))
    return next(name for name in names if not os.path.lexists(name))
