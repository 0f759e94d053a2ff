"""The heads in photos, each of which is a symbol."""

from collections.abc import Sequence
from itertools import zip_longest
from pathlib import Path

from deckprint.drawing.bitmaps import MOST_PICTURE_BYTES
from deckprint.messages.problems import InputError, concerning, problem
from deckprint.messages.reporting import Reporter
from deckprint.model import Source
from deckprint.symbols.entries import Entry, Style
from deckprint.symbols.photos.finder import Finder
from deckprint.symbols.photos.original import Original
from deckprint.system.file_kinds import HEAD_BYTES, sniff
from deckprint.system.files import Locator, read_bytes
from deckprint.system.threads import in_parallel


def count_heads(paths: Sequence[Path], finder: Finder, reporter: Reporter) -> list[int]:
    def count(path: Path) -> int:
        with concerning(subject=path.name):
            content = read_bytes(path, MOST_PICTURE_BYTES)
            is_bitmap = sniff(content[:HEAD_BYTES]) == "bitmap"
            return len(finder.people(Original(content), thorough=True)) if is_bitmap else 0

    finder.fetch(reporter, subjects=False)
    counts = list(reporter.track("Finding faces", in_parallel(count, paths), len(paths)))
    without = [path.name for path, found in zip(paths, counts, strict=True) if not found]
    if not any(counts):
        raise InputError([problem("no-heads").about(*without)])
    if without:
        reporter.warn_of(problem("photos-without-heads").about(*without))
    return counts


def head_styles(
    photos: Sequence[Path], name: str, entry: Entry, locator: Locator, finder: Finder, reporter: Reporter
) -> list[tuple[Path, Style]]:
    """For each head, its photo and the style that picks it out. `name` is that of the photo or the folder."""
    counts = count_heads([locator.find(locator.relative(photo)) for photo in photos], finder, reporter)
    heads = [
        (photo, number, count)
        for photo, count in zip(photos, counts, strict=True)
        for number in range(1, count + 1)
    ]
    if entry.names and len(entry.names) != len(heads):
        raise InputError("names-do-not-match-heads", names=len(entry.names), heads=len(heads), name=name)
    styles: list[tuple[Path, Style]] = []
    for (photo, number, count), given in zip_longest(heads, entry.names):
        value = locator.relative(photo)
        usual = Source("picture", value, "", head=number).head_name if count > 1 else None
        style = {
            **entry.style,
            "crop": "head",
            "head": number,
            **({"name": given or usual} if given or usual else {}),
        }
        styles.append((photo, style))
    return styles
