"""Finishing a commit that was killed.

A journal is untrusted, so it only says that there is something to finish. A file is deleted or moved in only if
the manifest lists its present content, and never over another.
"""

import os
from pathlib import Path

from deckprint.errors import problem
from deckprint.outputs.manifest import MANIFEST, Hashes, hash_of, incoming, read_manifest, settled
from deckprint.outputs.staging import (
    Staging,
    folder_locked,
    is_direct,
    remove_empty_folders,
    stagings_in,
    sync_folders,
)
from deckprint.reporting import Reporter
from deckprint.support.saving import sync_folder

_MOST_JOURNAL_BYTES = 200


def recover(folder: Path, reporter: Reporter) -> None:
    """For a command that reads the folder. Without a journal it writes nothing, and it only warns if it fails."""
    try:
        if any(staging.has_journal for staging in stagings_in(folder)):
            with folder_locked(folder, reporter):
                finish_interrupted(folder, reporter)
    except OSError as error:
        reporter.warn_of(problem("commit-unfinished", folder=folder, reason=error.strerror))


def finish_interrupted(folder: Path, reporter: Reporter) -> None:
    """Needs the folder's lock. If this is killed in turn, it can be run again."""
    for staging in stagings_in(Path(os.path.realpath(folder))):
        if not staging.has_journal:
            continue
        command, manifest = _command_in(staging.journal), read_manifest(folder)
        # Without that list, the commit had not begun, or was already finished or undone.
        if (hashes := manifest.get(incoming(command))) is not None:
            after = staging.stage_manifest(settled(manifest, command, hashes))
            left = _swap(staging, manifest.get(command, {}), hashes)
            after.replace(staging.folder / MANIFEST)
            sync_folder(folder)
            reporter.note_of(problem("commit-finished", folder=folder))
            if left:
                reporter.warn_of(problem("files-not-recovered", folder=folder, names=left))
        staging.remove()


def _command_in(journal: Path) -> str:
    if journal.is_symlink() or not journal.is_file():
        return ""
    with journal.open("rb") as stream:
        return stream.read(_MOST_JOURNAL_BYTES).decode(errors="replace")


def _swap(staging: Staging, old: Hashes, new: Hashes) -> list[str]:
    """Gives the names of the new files that could not be put in place."""
    root = staging.folder
    outdated = [name for name in old if old[name] != new.get(name) and _is_ordinary(root, name)]
    wanted = [name for name in new if _is_ordinary(root, name)]
    for name in outdated:
        if hash_of(root / name) == old[name]:
            (root / name).unlink()
    placed = {name for name in wanted if _place(staging.new / name, root / name, new[name])}
    sync_folders(root, [*outdated, *wanted])
    remove_empty_folders(root, outdated)
    return [name for name in new if name not in placed]


def _is_ordinary(root: Path, name: str) -> bool:
    """Not behind a link, and not hidden: a folder from a stranger must not plant a hook in .git."""
    path = Path(name)
    is_plain = bool(path.parts) and not path.anchor and not any(part.startswith(".") for part in path.parts)
    return is_plain and is_direct(root / path)


def _place(staged: Path, target: Path, wanted: str) -> bool:
    if os.path.lexists(target):
        return hash_of(target) == wanted
    if not is_direct(staged) or hash_of(staged) != wanted:
        return False
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
    except (FileExistsError, NotADirectoryError):  # the user's file has the folder's name
        return False
    staged.replace(target)
    return True
