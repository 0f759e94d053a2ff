"""A head, cut out like a sticker: from a portrait, or one of those in a group photo."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path

import numpy as np

from deckprint.drawing.bitmaps import MOST_PICTURE_BYTES
from deckprint.drawing.geometry import largest_part
from deckprint.drawing.shapes import Box
from deckprint.messages.problems import InputError, Problem, concerning, problem
from deckprint.messages.reporting import Reporter
from deckprint.model import Source
from deckprint.symbols.kinds.kind import Listing
from deckprint.symbols.kinds.photo import Decision, Framer, Photo
from deckprint.symbols.photos.finder import LOOK, Finder
from deckprint.symbols.photos.heads import brightened, head_shape, head_window
from deckprint.symbols.photos.original import Original
from deckprint.symbols.photos.people import Person, in_reading_order
from deckprint.symbols.photos.subjects import rounded_off
from deckprint.symbols.settings import Entry, Style
from deckprint.system.file_kinds import HEAD_BYTES, sniff
from deckprint.system.files import read_bytes
from deckprint.system.threads import in_parallel

_RIVAL = 0.7  # a head this near the largest in size could as well be the one that is meant


@dataclass(frozen=True)
class Head(Photo):
    given_as = "heads"

    head: int | None = None  # which of a group photo's, in reading order from 1

    @classmethod
    def suits(cls, style: Style) -> bool:
        return bool(style.get("head") or style.get("crop") == "head")

    @classmethod
    def listed(cls, entry: Entry, listing: Listing) -> Iterator[Source]:
        locator = listing.settings.locator
        photos = listing.pictures_at(path := locator.existing(entry.value))
        found = [locator.find(locator.relative(photo)) for photo in photos]
        counts = count_heads(found, listing.settings.finder, listing.reporter)
        heads = [
            (photo, number, count)
            for photo, count in zip(photos, counts, strict=True)
            for number in range(1, count + 1)
        ]
        if entry.names and len(entry.names) != len(heads):
            raise InputError(
                "names-do-not-match-heads", names=len(entry.names), heads=len(heads), name=path.name
            )
        for (photo, number, count), given in zip_longest(heads, entry.names):
            name = given or (count > 1 and cls(photo.name, "", head=number).part_name)
            own = {**entry.style, "crop": "head", "head": number, **({"name": name} if name else {})}
            if style := cls.fields_for(photo, own, listing):
                yield cls.styled(style["value"], style["name"], style)

    @property
    def part(self) -> int | None:
        return self.head

    @property
    def needs_models(self) -> bool:
        return self.crop == "head" or super().needs_models

    def decide(self, framer: Framer) -> Decision:
        if self.crop != "head" or framer.has_whole_mask:
            return super().decide(framer)
        everyone = (
            framer.finder.people(framer.photo, thorough=True)
            if self.head
            else framer.finder.anyone(framer.photo)
        )
        if not everyone:
            if framer.is_clip_art():
                return Decision(None)
            found = framer.subject()
            return found._replace(remarks=found.remarks or (problem("no-face-for-head"),))
        person, remarks = self._chosen(everyone, framer.photo.box)
        window = head_window(person, framer.photo.box)
        image = brightened(framer.photo.view(window, LOOK))
        own, *others = (
            one.seen_in(window, image.width) for one in [person, *(o for o in everyone if o != person)]
        )
        shape = head_shape(image, framer.finder.belief(image), own, others)
        kept = largest_part(rounded_off(shape, Box(0, 0, *image.size), [own.features]))
        return Decision(framer.cut(window, image.width, shape, kept), remarks)

    def _chosen(self, everyone: Sequence[Person], frame: Box) -> tuple[Person, tuple[Problem, ...]]:
        if self.head:
            return in_reading_order(everyone)[self.head - 1], ()
        if self.focus_point != (0.5, 0.5):
            focus = np.multiply(self.focus_point, (frame.width, frame.height))
            return min(everyone, key=lambda person: float(np.hypot(*(focus - person.box.centre)))), ()
        has_rival = len(everyone) > 1 and everyone[1].size > _RIVAL * everyone[0].size
        return everyone[0], (problem("several-faces-for-head"),) if has_rival else ()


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
