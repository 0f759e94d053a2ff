"""Counting the heads in photos, which decides how many symbols they are."""

from collections.abc import Sequence
from pathlib import Path

from deckprint.artwork.decode import MOST_PICTURE_BYTES
from deckprint.errors import InputError, concerning, problem
from deckprint.photos.finder import Finder
from deckprint.photos.photo import Photo
from deckprint.reporting import Reporter
from deckprint.support.file_kinds import HEAD_BYTES, sniff
from deckprint.support.files import read_bytes
from deckprint.support.parallel import in_parallel


def count_heads(paths: Sequence[Path], finder: Finder, reporter: Reporter) -> list[int]:
    def count(path: Path) -> int:
        with concerning(subject=path.name):
            content = read_bytes(path, MOST_PICTURE_BYTES)
            is_bitmap = sniff(content[:HEAD_BYTES]) == "bitmap"
            return len(finder.people(Photo(content), thorough=True)) if is_bitmap else 0

    finder.fetch(reporter, subjects=False)
    counts = list(reporter.track("Finding faces", in_parallel(count, paths), len(paths)))
    without = [path.name for path, found in zip(paths, counts, strict=True) if not found]
    if not any(counts):
        raise InputError([problem("no-heads").about(*without)])
    if without:
        reporter.warn_of(problem("photos-without-heads").about(*without))
    return counts
