"""Deciding what shows of a photo: a crop, or a cut-out by the models and the user's corrections."""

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
from deckprint.drawing.shapes import Box, Point
from deckprint.engines.onnx import Tensor
from deckprint.messages.problems import InputError, Problem, problem
from deckprint.model import CropShape, Framing
from deckprint.symbols.kinds.picture import Picture
from deckprint.symbols.photos import crops
from deckprint.symbols.photos.edges import OwnMask, snapped
from deckprint.symbols.photos.finder import LOOK, Finder
from deckprint.symbols.photos.grounds import lift
from deckprint.symbols.photos.lifting import is_drawing
from deckprint.symbols.photos.original import Original, size_of
from deckprint.symbols.photos.people import Person, foreground
from deckprint.symbols.photos.prompting import guessed, pointed
from deckprint.symbols.photos.subjects import (
    Subject,
    extent_fault,
    is_nondescript,
    may_have_scraps,
    rounded_off,
    subject_fault,
    subject_in,
)

_MASK = 640  # the longer side of a stored mask
_CLEAR_RIM = 6
_CLOSE_UP = 0.25  # of a crop; a cut-out that fills so much of it is what the crop closes in on
_SNAP = 4.0  # in the pixels of a picture of size LOOK: how far the model's edge may be out


class Decision(NamedTuple):
    framing: Framing | None  # None leaves the picture to the rules for clip art
    remarks: tuple[Problem, ...] = ()
    wants_large_model: bool = False


class _Try(NamedTuple):
    """In the pixels of the belief."""

    belief: Tensor
    subject: Subject
    rounded: shapely.Geometry
    kept: shapely.Geometry
    fault: Problem | None

    @property
    def is_doubtful(self) -> bool:
        return bool(self.fault) or may_have_scraps(self.subject.shape, self.belief)


@dataclass(frozen=True)
class Framer:
    """The ways to frame one photo."""

    source: Picture
    photo: Original
    finder: Finder
    own: OwnMask | None = None
    keep: Sequence[Point] = ()  # in shares of the photo
    drop: Sequence[Point] = ()

    @property
    def has_whole_mask(self) -> bool:
        """Instead of strokes that correct the cut-out."""
        return bool(self.own and self.own.erase is None)

    def is_clip_art(self) -> bool:
        """It is cut out already, or its flat ground can be removed more exactly by colour."""
        image = self.photo.part(self.photo.box, LOOK)
        if is_see_through(image) or (not is_photo(image) and lift(image.convert("RGB"), False)):
            return True
        return self.source.loses_any_ground and is_drawing(image)

    def crop(self) -> tuple[Box, CropShape, tuple[Problem, ...]]:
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

    def subject(self) -> Decision:
        window, shape, _ = self.crop()
        size = size_of(window, LOOK)
        if self.keep and self.finder.can_point:
            return self._corrected(window, shape, self._pointed(window, shape, None))
        if self.drop and self.finder.can_point:
            start = self._found(self.photo.box, shape if window == self.photo.box else "none")
            return self._corrected(window, shape, self._pointed(window, shape, start))
        found = self._found(window, shape)
        wants_more = not self.finder.can_point and bool(self.keep or self.drop or found.is_doubtful)
        if self.own:
            return self._corrected(window, shape, found)._replace(wants_large_model=wants_more)
        if found.fault and (self.source.doubtful != "cut" or found.kept.is_empty):
            if shape == "none":
                window, shape = crops.best_crop(
                    window, self._people(window), crops.interest(found.belief, window)
                )
            return Decision(Framing(self.photo.shares(window), shape), (found.fault,), wants_more)
        return Decision(self.cut(window, size[0], found.subject.shape, found.kept), (), wants_more)

    def _people(self, window: Box) -> list[Person]:
        frame = shapely.box(*window)
        return foreground([one for one in self.finder.people(self.photo) if frame.contains(one.features)])

    def _seen(self, window: Box) -> list[Person]:
        return [person.seen_in(window, size_of(window, LOOK)[0]) for person in self._people(window)]

    def _found(self, window: Box, shape: CropShape) -> _Try:
        """By the small model; if that is doubtful, by the large one, or as part of the whole photo's cut-out."""
        size, people = size_of(window, LOOK), self._seen(window)
        image = self.photo.view(window, LOOK)
        quick = _tried(self.finder.belief(image), shape, people)
        if not quick.is_doubtful:
            return quick
        if (
            quick.fault
            and window != self.photo.box
            and not (whole := self._found(self.photo.box, "none")).fault
        ):
            left, top, right, bottom = np.multiply(
                self.photo.shares(window), whole.belief.shape[::-1] * 2
            ).tolist()
            part = Image.fromarray(whole.belief).transform(
                size, Image.Transform.EXTENT, (left, top, right, bottom), Image.Resampling.BILINEAR
            )
            closer = _tried(np.asarray(part), shape, people)
            if closer.kept.area > _CLOSE_UP * closer.belief.size:
                return closer._replace(fault=None)
        if self.finder.can_point and (
            answer := guessed(self.finder.segmenter(self.photo, window), quick.belief, people)
        ):
            careful = _tried(answer.belief(size), shape, people, is_chosen=True)
            lost = (careful.subject.shape | careful.subject.strays) - careful.kept
            loses_someone = any(lost.contains(shapely.Point(person.box.centre)) for person in people)
            if not (careful.fault or loses_someone or (not people and is_nondescript(careful.kept, image))):
                return careful
        return quick

    def _pointed(self, window: Box, shape: CropShape, start: _Try | None) -> _Try:
        """The model sees the whole photo, so that no crop changes what a point means."""
        segment = self.finder.segmenter(self.photo, self.photo.box, is_for_clicks=True)
        answer = pointed(segment, self.keep, self.drop, start and start.belief)
        belief = answer.belief(size_of(window, LOOK), self.photo.shares(window))
        found = _tried(belief, shape, self._seen(window), is_chosen=bool(self.keep))
        is_close_up = window != self.photo.box and found.kept.area > _CLOSE_UP * belief.size
        # Things that lie apart were each pointed at.
        return (
            found._replace(
                subject=Subject(found.subject.shape | found.subject.strays, shapely.Polygon()),
                kept=found.rounded | found.subject.strays,
                fault=None if is_close_up else found.fault,
            )
            if self.keep
            else found
        )

    def _corrected(self, window: Box, shape: CropShape, found: _Try) -> Decision:
        """It is cut out as the user has asked, and keeps its warning for as long as a fault is left."""
        fault, whole, kept = found.fault, found.subject.shape, found.kept
        if fault and self.own:  # the strokes may be meant to join the parts
            whole, kept = whole | found.subject.strays, found.rounded | found.subject.strays
            mended = self.own.applied(found.belief, self.photo.shares(window))
            fault = _tried(mended, shape, self._seen(window), is_chosen=bool(self.keep)).fault
        if kept.is_empty and not self.own:
            return Decision(Framing(self.photo.shares(window), shape), (problem("cutout-finds-nothing"),))
        remarks = (problem("cutout-still-faulty"),) if fault and self.source.doubtful != "cut" else ()
        return Decision(self.cut(window, found.belief.shape[1], whole, kept), remarks)

    def cut(self, seen: Box, width: int, shape: shapely.Geometry, kept: shapely.Geometry) -> Framing:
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

    def by_hand(self) -> Framing:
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


def _tried(belief: Tensor, shape: CropShape, people: Sequence[Person], is_chosen: bool = False) -> _Try:
    """A thing that `is_chosen` among others may well leave people out."""
    subject, frame = subject_in(belief), Box(0, 0, *belief.shape[::-1])
    if shape == "circle":
        rounded = subject.shape & shapely.Point(frame.centre).buffer(frame.width / 2, 32)
    else:
        rounded = rounded_off(subject.shape, frame, [person.features for person in people])
    kept = largest_part(rounded)
    severed = rounded - kept  # such as a child who was joined to the others only along the frame
    joined = Subject(subject.shape - severed, subject.strays | severed)
    fault = extent_fault(joined.shape, belief, people) if is_chosen else subject_fault(joined, belief, people)
    return _Try(belief, subject, rounded, kept, fault)
