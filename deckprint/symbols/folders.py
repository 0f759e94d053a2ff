"""The pictures in a folder, and what to say of a file that is none."""

import os
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from fnmatch import fnmatchcase
from pathlib import Path

import numpy as np
from PIL import Image

from deckprint.drawing.bitmaps import MOST_PICTURE_BYTES, decode
from deckprint.messages.problems import InputError, Problem, Problems, problem
from deckprint.messages.reporting import Reporter
from deckprint.model import Sources
from deckprint.system import cache
from deckprint.system.file_kinds import (
    ARCHIVE,
    DOCUMENT,
    LOCK_SUFFIX,
    NAMED_PICTURE,
    PICTURE_SUFFIX,
    is_picture,
)
from deckprint.system.files import Locator, is_in_cloud, natural_key, read_bytes, signature
from deckprint.system.saving import PARTIAL
from deckprint.system.threads import in_parallel

_LITTER = re.compile(
    r"\._.*|\.DS_Store|\.localized|(eh)?thumbs\.db|desktop\.ini|__MACOSX|Icon\r", re.IGNORECASE
)
_GLANCE = 48  # pixels across
_USUALLY_UNLIKE, _MOST_UNLIKE = 6, 32  # of 255, between two encodings of one photo
_ICLOUD_STUB = re.compile(r"\.(.+)\.icloud")


def pictures_in(
    folder: Path,
    reporter: Reporter,
    is_singled_out: Callable[[Path], bool] = lambda _: False,
    pattern: str = "*",
) -> list[Path]:
    """In natural order. A file that is named like a picture but is none is an error, not a stray."""
    try:
        entries = sorted(folder.iterdir(), key=lambda path: (natural_key(path.stem), natural_key(path.name)))
    except OSError as error:
        raise InputError("folder-unreadable", folder=folder, reason=error.strerror) from None
    pictures, others, absent, problems = [], [], [], Problems()
    for path in entries:
        if (
            _LITTER.fullmatch(path.name)
            or path.name.startswith(PARTIAL)
            or not fnmatchcase(path.name.casefold(), pattern)
        ):
            continue
        if (stub := _ICLOUD_STUB.fullmatch(path.name)) and PICTURE_SUFFIX.search(stub[1]):
            absent += [] if path.with_name(stub[1]).exists() else [stub[1]]
        elif is_picture(path):
            pictures.append(path)
        elif PICTURE_SUFFIX.search(path.name) and is_in_cloud(path):
            absent.append(path.name)
        elif PICTURE_SUFFIX.search(path.name) and not path.is_dir():
            problems.append(unusable(path))
        elif not path.name.startswith(".") and not path.name.endswith(LOCK_SUFFIX):
            others.append(path)
    if absent:
        problems.append(problem("not-downloaded").about(*absent))
    problems.raise_any()
    if not pictures:
        _refuse_pictures_further_in(folder, others)
    if others:
        names = [f"{path.name}/" if path.is_dir() else path.name for path in others]
        reporter.note_of(problem("files-skipped", count=len(others), names=names))
    kept = without_second_formats(pictures, is_singled_out)
    if doubles := sorted(path.name for path in {*pictures} - {*kept}):
        reporter.note_of(problem("photos-in-two-formats", names=doubles))
    return kept


def without_second_formats(
    pictures: list[Path], is_singled_out: Callable[[Path], bool] = lambda _: False
) -> list[Path]:
    """An iPhone's photo often arrives as both HEIC and JPEG. The JPEG is the quicker to read."""
    jpegs = {
        path.stem.casefold(): path
        for path in pictures
        if path.suffix.lower() in (".jpg", ".jpeg") and not is_singled_out(path)
    }

    def is_copy(path: Path) -> bool:
        is_heic = path.suffix.lower() in (".heic", ".heif") and not is_singled_out(path)
        return is_heic and path.stem.casefold() in jpegs and _show_the_same(path, jpegs[path.stem.casefold()])

    copies = in_parallel(is_copy, pictures) if jpegs else [False] * len(pictures)
    return [path for path, copy in zip(pictures, copies, strict=True) if not copy]


def _show_the_same(*paths: Path) -> bool:
    """Phones start their numbers again, so a name says little."""

    def compare() -> bool:
        one, other = (
            decode(read_bytes(path, MOST_PICTURE_BYTES), 4 * _GLANCE).image.convert("RGB") for path in paths
        )
        small = (
            np.asarray(image.resize((_GLANCE, _GLANCE), Image.Resampling.BOX), np.int16)
            for image in (one, other)
        )
        unlike = np.abs(np.subtract(*small)).max(2)
        has_same_shape = abs(one.width / one.height - other.width / other.height) < 0.02
        return bool(has_same_shape and unlike.mean() < _USUALLY_UNLIKE and unlike.max() < _MOST_UNLIKE)

    try:
        return cache.remember(
            cache.digest("copies", [(str(path), signature(path)) for path in paths]), compare
        )
    except InputError:  # loading it names the fault
        return False


def unusable(path: Path) -> Problem:
    """Why a file that is no picture and no list cannot give symbols."""
    if is_in_cloud(path):
        return problem("not-downloaded").about(path.name)
    if ARCHIVE.search(path.name):
        return problem("archive-for-symbols", name=path.name)
    if not NAMED_PICTURE.search(path.name):
        return problem("unusable-file", name=path.name, is_document=bool(DOCUMENT.search(path.name)))
    with suppress(OSError):
        if not path.stat().st_size:
            return problem("picture-file-empty").about(path.name)
    return problem("not-a-picture").about(path.name)


def _refuse_pictures_further_in(folder: Path, others: list[Path]) -> None:
    if inner := [f"{folder.name or '.'}/{path.name}/" for path in others if leads_to_pictures(path)]:
        raise InputError("pictures-in-subfolders", folder=folder.name or ".", first=inner[0], folders=inner)
    if archive := next((path for path in others if ARCHIVE.search(path.name)), None):
        raise InputError([unusable(archive)])


def leads_to_pictures(path: Path) -> bool:
    with suppress(OSError):
        return any(PICTURE_SUFFIX.search(child.name) for child in path.iterdir())
    return False


def refuse_symbols_folder(folder: Path, symbols: Iterable[Sources], locator: Locator) -> None:
    """The next build would take this one's pictures for symbols."""
    pictures = (source.value for faces in symbols for source in faces if source.file)
    # Path.resolve raises on a loop of links.
    written = {Path(os.path.realpath(folder / inner)) for inner in ("", "png", "svg")}
    homes = {locator.find(picture).parent.resolve() for picture in pictures}
    listed = {path.resolve() for path in locator.seen if path.is_dir()}
    if homes & listed & written:
        raise InputError("output-among-symbols", "output.folder", folder=folder)
