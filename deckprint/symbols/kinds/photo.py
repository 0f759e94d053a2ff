"""A photo whose subject a model finds, or whose cut-out the user has painted."""

import io
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import shapely
from PIL import Image

from deckprint.drawing.bitmaps import MOST_PICTURE_BYTES, is_photo, is_see_through
from deckprint.drawing.geometry import largest_part
from deckprint.drawing.masks import cover_of, painted
from deckprint.drawing.shapes import Box
from deckprint.engines.onnx import Tensor
from deckprint.messages.problems import InputError, Problem, problem
from deckprint.model import CropShape, Face, Framing
from deckprint.symbols.kinds.kind import FaceLoader
from deckprint.symbols.kinds.picture import Picture
from deckprint.symbols.photos import crops
from deckprint.symbols.photos.edges import OwnMask, read_mask, snapped
from deckprint.symbols.photos.finder import LOOK, Finder
from deckprint.symbols.photos.grounds import lift
from deckprint.symbols.photos.original import Original, shared_original, size_of
from deckprint.symbols.photos.people import foreground
from deckprint.symbols.photos.subjects import Subject, rounded_off, subject_fault, subject_in
from deckprint.symbols.settings import Style
from deckprint.system import cache
from deckprint.system.file_kinds import HEAD_BYTES, sniff
from deckprint.system.files import read_bytes

_MASK = 640  # the longer side of a stored mask
_CLEAR_RIM = 6
_SNAP = 4.0  # in the pixels of a picture of size LOOK: how far the model's edge may be out


class Decision(NamedTuple):
    framing: Framing | None  # None leaves the picture to the rules for clip art
    remarks: tuple[Problem, ...] = ()


@dataclass(frozen=True)
class Photo(Picture):
    path_fields = ("value", "mask")

    mask: str | None = None  # a path from the config's folder

    @classmethod
    def suits(cls, style: Style) -> bool:
        return bool(style.get("mask") or style.get("background") == "subject" or style.get("focus") == "auto")

    @property
    def needs_models(self) -> bool:
        return self.background == "subject" or (self.focus == "auto" and self.is_cropped)

    @property
    def framing_wish(self) -> object:
        """A mask's file may have been painted on since."""
        return None if self.mask else super().framing_wish

    def cut_out(self, content: bytes, loader: FaceLoader) -> Face:
        if not (self.needs_models or self.mask) or sniff(content[:HEAD_BYTES]) != "bitmap":
            return super().cut_out(content, loader)
        photo = shared_original(content) if self.part else Original(content)
        mask = read_bytes(loader.locator.existing(self.mask), MOST_PICTURE_BYTES) if self.mask else b""
        # Cached apart from the face, so that no change of colour, outline or card size needs a model.
        wish = replace(self, mask=None).framing_wish
        framing, remarks = cache.remember(
            cache.digest("framing", photo.key, wish, mask, loader.finder.key),
            lambda: self.decide(Framer(self, photo, loader.finder, read_mask(mask, photo) if mask else None)),
        )
        face = self.framed(content, framing, loader, photo)
        return replace(face, remarks=(*remarks, *face.remarks))

    def decide(self, framer: "Framer") -> Decision:
        if self.background == "subject" and not framer.has_whole_mask and not framer.is_clip_art():
            return framer.subject()
        if framer.own:
            return Decision(framer.by_hand())
        window, shape, remarks = framer.crop()
        is_placed = self.focus == "auto" and self.is_cropped
        return Decision(Framing(framer.photo.shares(window), shape) if is_placed else None, remarks)


@dataclass(frozen=True)
class Framer:
    """The ways to frame one photo."""

    source: Photo
    photo: Original
    finder: Finder
    own: OwnMask | None = None

    @property
    def has_whole_mask(self) -> bool:
        """Instead of strokes that correct the cut-out."""
        return bool(self.own and self.own.erase is None)

    def is_clip_art(self) -> bool:
        """It is cut out already, or its flat ground can be removed more exactly by colour."""
        image = self.photo.part(self.photo.box, LOOK)
        return is_see_through(image) or (not is_photo(image) and bool(lift(image.convert("RGB"), False)))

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
        fault = subject_fault(Subject(subject.shape - severed, subject.strays | severed), belief, people)
        is_insisted = self.own or (self.source.doubtful == "cut" and not kept.is_empty)
        if fault and not is_insisted:
            if shape == "none":
                window, shape = crops.best_crop(window, foreground(shown), crops.interest(belief, window))
            return Decision(Framing(self.photo.shares(window), shape), (fault,))
        if fault and self.own:  # the strokes may be meant to join the parts
            return Decision(
                self.cut(window, image.width, subject.shape | subject.strays, rounded | subject.strays)
            )
        return Decision(self.cut(window, image.width, subject.shape, kept))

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
