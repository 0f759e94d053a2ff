"""From a photo and what its source asks for, to a framing."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import shapely
from PIL import Image

from deckprint.drawing.bitmaps import is_photo, is_see_through
from deckprint.drawing.geometry import largest_part
from deckprint.drawing.masks import cover_of, painted
from deckprint.drawing.shapes import Box
from deckprint.engines.onnx import Tensor
from deckprint.messages.problems import InputError, Problem, problem
from deckprint.model import CropShape, Framing, Source
from deckprint.symbols.photos import crops
from deckprint.symbols.photos.edges import OwnMask, snapped
from deckprint.symbols.photos.finder import LOOK, Finder
from deckprint.symbols.photos.grounds import lift
from deckprint.symbols.photos.heads import brightened, head_shape, head_window
from deckprint.symbols.photos.original import Original, size_of
from deckprint.symbols.photos.people import Person, foreground, in_reading_order
from deckprint.symbols.photos.subjects import Subject, rounded_off, subject_fault, subject_in

_MASK = 640  # the longer side of a stored mask
_CLEAR_RIM = 6
_SNAP = 4.0  # in the pixels of a picture of size LOOK: how far the model's edge may be out
_RIVAL = 0.7  # a face this near the largest in size could as well be the one that is meant


class Decision(NamedTuple):
    framing: Framing | None  # None leaves the picture to the rules for clip art
    remarks: tuple[Problem, ...] = ()


def needs_models(source: Source) -> bool:
    wishes = (
        source.background == "subject",
        source.crop == "head",
        source.focus == "auto" and source.is_cropped,
    )
    return source.kind == "picture" and any(wishes)


@dataclass(frozen=True)
class Framer:
    source: Source
    photo: Original
    finder: Finder
    own: OwnMask | None = None

    def decide(self) -> Decision:
        source = self.source
        if self.own and self.own.erase is None:
            return Decision(self._by_hand())
        if source.crop == "head":
            return self._head()
        if source.background == "subject" and not self._is_clip_art():
            return self._subject()
        if self.own:
            return Decision(self._by_hand())
        window, shape, remarks = self._crop()
        is_placed = source.focus == "auto" and source.is_cropped
        return Decision(Framing(self.photo.shares(window), shape) if is_placed else None, remarks)

    def _is_clip_art(self) -> bool:
        """It is cut out already, or its flat ground can be removed more exactly by colour."""
        image = self.photo.part(self.photo.box, LOOK)
        return is_see_through(image) or (not is_photo(image) and bool(lift(image.convert("RGB"), False)))

    def _crop(self) -> tuple[Box, CropShape, tuple[Problem, ...]]:
        source, frame = self.source, self.photo.box
        shape = source.crop_shape
        window = crops.crop_about(frame, shape, source.focus_point, source.zoom)
        if source.focus != "auto" or (window == frame and shape == "none"):
            return window, shape, ()
        size = window.width, window.height
        if not (people := foreground(self.finder.anyone(self.photo))):
            return (
                crops.crop_about(frame, shape, self.finder.subject_centre(self.photo), source.zoom),
                shape,
                (),
            )
        if placed := crops.around_people(frame, shape, size, people):
            return placed, shape, ()
        return crops.best_crop(frame, people, None)[0], "none", (problem("faces-too-far-apart"),)

    def _subject(self) -> Decision:
        window, shape, _ = self._crop()
        image = self.photo.view(window, LOOK)
        belief, frame = self.finder.belief(image), Box(0, 0, *image.size)
        shown = [one for one in self.finder.people(self.photo) if shapely.box(*window).contains(one.features)]
        people = [person.seen_in(window, image.width) for person in foreground(shown)]
        subject = subject_in(belief)
        if shape == "circle":
            rounded = subject.shape & shapely.Point(frame.centre).buffer(frame.width / 2, 32)
        else:
            rounded = rounded_off(subject.shape, frame, [person.features for person in people])
        kept = largest_part(rounded)
        severed = rounded - kept  # such as a child who was joined to the others only along the frame
        doubt = subject_fault(Subject(subject.shape - severed, subject.strays | severed), belief, people)
        is_insisted = self.own or (self.source.doubtful == "cut" and not kept.is_empty)
        if doubt and not is_insisted:
            if shape == "none":
                window, shape = crops.best_crop(window, foreground(shown), crops.interest(belief, window))
            return Decision(Framing(self.photo.shares(window), shape), (doubt,))
        if doubt and self.own:  # the strokes may be meant to join the parts
            return Decision(
                self._cut(window, image.width, subject.shape | subject.strays, rounded | subject.strays)
            )
        return Decision(self._cut(window, image.width, subject.shape, kept))

    def _head(self) -> Decision:
        everyone = (
            self.finder.people(self.photo, thorough=True)
            if self.source.head
            else self.finder.anyone(self.photo)
        )
        if not everyone:
            if self._is_clip_art():
                return Decision(None)
            found = self._subject()
            return found._replace(remarks=found.remarks or (problem("no-face-for-head"),))
        person, remarks = self._chosen(everyone)
        window = head_window(person, self.photo.box)
        image = brightened(self.photo.view(window, LOOK))
        own, *others = (
            one.seen_in(window, image.width) for one in [person, *(o for o in everyone if o != person)]
        )
        shape = head_shape(image, self.finder.belief(image), own, others)
        kept = largest_part(rounded_off(shape, Box(0, 0, *image.size), [own.features]))
        return Decision(self._cut(window, image.width, shape, kept), remarks)

    def _chosen(self, everyone: Sequence[Person]) -> tuple[Person, tuple[Problem, ...]]:
        source, frame = self.source, self.photo.box
        if source.head:
            return in_reading_order(everyone)[source.head - 1], ()
        if source.focus_point != (0.5, 0.5):
            focus = np.multiply(source.focus_point, (frame.width, frame.height))
            return min(everyone, key=lambda person: float(np.hypot(*(focus - person.box.centre)))), ()
        has_rival = len(everyone) > 1 and everyone[1].size > _RIVAL * everyone[0].size
        return everyone[0], (problem("several-faces-for-head"),) if has_rival else ()

    def _cut(self, seen: Box, width: int, shape: shapely.Geometry, kept: shapely.Geometry) -> Framing:
        """A shape and what rounding left of it, in the pixels of a picture that wide of the window `seen`."""
        scale, frame = seen.width / width, Box(0, 0, width, width * seen.height / seen.width)
        if kept.is_empty:
            return self._stored(seen, np.zeros(size_of(seen, _MASK)[::-1], np.float32))
        # A stroke may keep what lies far from the subject.
        box = frame if self.own else Box(*kept.bounds).grown(3 * _SNAP).within(frame)
        window = Box(*(np.multiply(box, scale) + seen[:2] * 2).tolist())
        image = self.photo.view(window, _MASK)
        reach = _SNAP * image.width / box.width
        grain = min(image.width / window.width, _SNAP)  # in a photo of few pixels, finer detail is only noise
        alpha = snapped(image, painted(shape, image.size, box), min(reach, 2.5 * _SNAP), grain)
        allowed = (shapely.box(*box.grown(9)) - (shape - kept).buffer(3 * _SNAP)) | kept
        return self._stored(window, np.minimum(alpha, painted(allowed, image.size, box)))

    def _by_hand(self) -> Framing:
        window = self.photo.box
        image = self.photo.part(window, _MASK)
        lifted = None if self.source.background == "keep" or image.mode == "RGBA" else lift(image, False)
        start = (lifted.image if lifted else image.convert("RGBA")).getchannel("A")
        return self._stored(window, cover_of(start))

    def _stored(self, window: Box, alpha: Tensor) -> Framing:
        if self.own:
            alpha = self.own.applied(alpha, self.photo.shares(window))
        mask = Image.fromarray((np.round(alpha * 15) * 17).astype(np.uint8))  # 16 levels keep it small
        if not (inked := mask.getbbox()):
            raise InputError("mask-leaves-nothing")
        # Some clear pixels stay around it, or its outermost edge could not be told from its inside.
        pixels = Box(*inked).grown(_CLEAR_RIM).within(Box(0, 0, *mask.size))
        scale = np.divide((window.width, window.height), mask.size).tolist()
        tight = Box(*(np.multiply(pixels, scale * 2) + window[:2] * 2).tolist())
        stream = io.BytesIO()
        mask.crop(pixels).save(stream, "PNG")
        return Framing(self.photo.shares(tight), mask=stream.getvalue())
