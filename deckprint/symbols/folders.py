"""The pictures in a folder."""

import re
from pathlib import Path

from deckprint.errors import InputError, Problem, Problems
from deckprint.reporting import Reporter
from deckprint.support.file_kinds import PICTURE_SUFFIX, is_picture
from deckprint.support.files import natural_key
from deckprint.wording.phrases import counted, listing

_LITTER = re.compile(
    r"\._.*|\.DS_Store|\.localized|(eh)?thumbs\.db|desktop\.ini|__MACOSX|Icon\r", re.IGNORECASE
)


def pictures_in(folder: Path, reporter: Reporter) -> list[Path]:
    """In natural order. A file that is named like a picture but is none is an error, not a stray."""
    try:
        entries = sorted(folder.iterdir(), key=lambda path: (natural_key(path.stem), natural_key(path.name)))
    except OSError as error:
        raise InputError(
            f"cannot open the folder {folder}: {error.strerror}; check its permissions"
        ) from None
    pictures, others, problems = [], [], Problems()
    for path in entries:
        if _LITTER.fullmatch(path.name):
            continue
        if is_picture(path):
            pictures.append(path)
        elif PICTURE_SUFFIX.search(path.name) and not path.is_dir():
            problems.append(
                Problem(f"{path.name}: this is not a readable picture; save it again or remove it")
            )
        elif not path.name.startswith("."):
            others.append(f"{path.name}/" if path.is_dir() else path.name)
    problems.raise_any()
    if others:
        reporter.note(
            f"Skipped {counted(len(others), 'item')} that deckprint cannot use as a picture: {listing(others)}."
        )
    return pictures
