"""The pictures in a folder."""

import re
from pathlib import Path

from deckprint.errors import InputError, Problems, problem
from deckprint.reporting import Reporter
from deckprint.support.file_kinds import PICTURE_SUFFIX, is_picture
from deckprint.support.files import natural_key

_LITTER = re.compile(
    r"\._.*|\.DS_Store|\.localized|(eh)?thumbs\.db|desktop\.ini|__MACOSX|Icon\r", re.IGNORECASE
)


def pictures_in(folder: Path, reporter: Reporter) -> list[Path]:
    """In natural order. A file that is named like a picture but is none is an error, not a stray."""
    try:
        entries = sorted(folder.iterdir(), key=lambda path: (natural_key(path.stem), natural_key(path.name)))
    except OSError as error:
        raise InputError("folder-unreadable", folder=folder, reason=error.strerror) from None
    pictures, others, problems = [], [], Problems()
    for path in entries:
        if _LITTER.fullmatch(path.name):
            continue
        if is_picture(path):
            pictures.append(path)
        elif PICTURE_SUFFIX.search(path.name) and not path.is_dir():
            problems.append(problem("not-a-picture").about(path.name))
        elif not path.name.startswith("."):
            others.append(f"{path.name}/" if path.is_dir() else path.name)
    problems.raise_any()
    if others:
        reporter.note_of(problem("files-skipped", count=len(others), names=others))
    return pictures
