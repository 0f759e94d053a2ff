"""A head, cut out like a sticker: from a portrait, or one of those in a group photo."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path, PurePosixPath
from typing import Literal

import numpy as np

from deckprint.drawing.bitmaps import MOST_PICTURE_BYTES
from deckprint.drawing.geometry import largest_part
from deckprint.drawing.shapes import Box
from deckprint.messages.problems import InputError, Problem, concerning, problem
from deckprint.messages.reporting import Reporter
from deckprint.model import Source
from deckprint.symbols.kinds.framer import Decision, Framer
from deckprint.symbols.kinds.kind import Listing
from deckprint.symbols.kinds.photo import Photo
from deckprint.symbols.photos.finder import LOOK, Finder
from deckprint.symbols.photos.heads import brightened, head_shape, head_window
from deckprint.symbols.photos.original import Original
from deckprint.symbols.photos.people import Person, in_reading_order, in_the_group
from deckprint.symbols.photos.subjects import rounded_off
from deckprint.symbols.settings import Entry, Style
from deckprint.system import cache
from deckprint.system.file_kinds import HEAD_BYTES, sniff
from deckprint.system.files import read_bytes
from deckprint.system.threads import in_parallel

_RIVAL = 0.7  # a head this near the largest in size could as well be the one that is meant


@dataclass(frozen=True)
class Head(Photo):
    given_as = "heads"

    head: int | None = None  # which of a group photo's, in reading order from 1
    stands_in: Literal[True] | None = None  # it is a head only because it took a head's places

    @classmethod
    def suits(cls, style: Style) -> bool:
        return bool(style.get("head") or style.get("crop") == "head")

    @classmethod
    def listed(cls, entry: Entry, listing: Listing) -> Iterator[Source]:
        """A passer-by keeps a number, so that the others keep theirs if it is wanted after all."""
        locator = listing.settings.locator
        photos = listing.pictures_at(path := locator.existing(entry.value))
        found = [locator.find(locator.relative(photo)) for photo in photos]
        heads, passing = list[tuple[Path, Head, bool]](), []
        for photo, group in zip(
            photos, groups_in(found, listing.settings.finder, listing.reporter), strict=True
        ):
            for number, belongs in enumerate(group, 1):
                head = cls(locator.relative(photo), photo.stem if len(group) == 1 else "", head=number)
                listing.part_names.add(head.typed_name)
                is_wanted = listing.is_overridden(head.typed_name) or head.identity in listing.settings.locked
                heads.append((photo, head, belongs or is_wanted))
        if len(entry.names) != len(heads):
            passing = [head.typed_name for _, head, is_wanted in heads if not is_wanted]
            heads = [one for one in heads if one[2]]
        if entry.names and len(entry.names) != len(heads):
            raise InputError(
                "names-do-not-match-heads", names=len(entry.names), heads=len(heads), name=path.name
            )
        if passing:
            listing.reporter.warn_of(problem("bystanders", entry.key, names=passing))
        for (photo, head, _), given in zip_longest(heads, entry.names):
            name = given or (not head.name and head.part_name)
            own = {**entry.style, "crop": "head", "head": head.head, **({"name": name} if name else {})}
            if style := cls.fields_for(photo, own, listing):
                yield cls.styled(style["value"], style["name"], style)

    @property
    def part(self) -> int | None:
        return self.head

    def followed_by(self, replacement: Source) -> Source:
        own = replacement.record()
        is_drawn = PurePosixPath(replacement.value).suffix.lower() in (".svg", ".svgz", ".pdf")
        is_plain = replacement.file and not is_drawn and own["crop"] == "none" and own["background"] != "keep"
        if self.crop != "head" or not is_plain or (replacement.value == self.value and not self.stands_in):
            return replacement
        band = {} if replacement.outline else {"outline": self.outline, "keyline": self.keyline}
        return self.styled(
            replacement.value, replacement.name, {**own, **band, "crop": "head", "stands_in": True}
        )

    @property
    def needs_models(self) -> bool:
        return self.crop == "head" or super().needs_models

    def decide(self, framer: Framer) -> Decision:
        if self.crop != "head" or framer.has_whole_mask or self.is_pointed_at:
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


def groups_in(paths: Sequence[Path], finder: Finder, reporter: Reporter) -> list[list[bool]]:
    """For each photo's faces in reading order, whether they belong to its group."""

    def group(path: Path) -> list[bool]:
        with concerning(subject=path.name):
            content = read_bytes(path, MOST_PICTURE_BYTES)
            if sniff(content[:HEAD_BYTES]) != "bitmap":
                return []
            photo = Original(content)
            return cache.remember(
                cache.digest("group", photo.key, finder.key),
                lambda: in_the_group(in_reading_order(finder.people(photo, thorough=True)), photo),
            )

    finder.fetch(reporter, subjects=False)
    groups = list(reporter.track("Finding faces", in_parallel(group, paths), len(paths)))
    without = [path.name for path, found in zip(paths, groups, strict=True) if not found]
    if not any(groups):
        raise InputError([problem("no-heads").about(*without)])
    if without:
        reporter.warn_of(problem("photos-without-heads").about(*without))
    return groups
