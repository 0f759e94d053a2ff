"""Knowing a picture by its content, whatever its file is called."""

from contextlib import suppress
from pathlib import Path

from deckprint.artwork.decode import MOST_PICTURE_BYTES
from deckprint.artwork.svg_clean import linked_files
from deckprint.errors import InputError
from deckprint.support.cache import digest
from deckprint.support.file_kinds import HEAD_BYTES, sniff
from deckprint.support.files import read_bytes


def picture_hash(content: bytes, folder: Path | None) -> str:
    """An SVG's has a second part for the pictures that it links to."""
    if folder and sniff(content[:HEAD_BYTES]) == "svg":
        with suppress(InputError):  # whoever draws it says what is wrong
            if linked := [digest(file) for file in linked_files(content, folder)]:
                return f"{digest(content)}+{digest(linked)}"
    return digest(content)


def picture_hash_at(path: Path) -> str:
    return picture_hash(read_bytes(path, MOST_PICTURE_BYTES), path.parent)


def is_same_picture(stored: str | None, now: str | None) -> bool:
    """Records from before release 0.3 have only the first part."""
    return stored in (now, now and now.partition("+")[0])
