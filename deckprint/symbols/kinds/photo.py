"""A photo whose subject a model finds, or whose cut-out the user has pointed at or painted."""

from dataclasses import dataclass, replace

from deckprint.drawing.bitmaps import MOST_PICTURE_BYTES
from deckprint.drawing.shapes import Point
from deckprint.model import Face, Framing
from deckprint.symbols.kinds.framer import Decision, Framer
from deckprint.symbols.kinds.kind import FaceLoader
from deckprint.symbols.kinds.picture import Picture
from deckprint.symbols.photos.edges import read_mask
from deckprint.symbols.photos.original import Original, shared_original
from deckprint.symbols.settings import Style
from deckprint.system import cache
from deckprint.system.file_kinds import HEAD_BYTES, sniff
from deckprint.system.files import read_bytes


@dataclass(frozen=True)
class Photo(Picture):
    path_fields = ("value", "mask")

    mask: str | None = None  # a path from the config's folder
    keep: tuple[Point, ...] | None = None  # in shares of the photo
    drop: tuple[Point, ...] | None = None

    @classmethod
    def suits(cls, style: Style) -> bool:
        is_corrected = any(map(style.get, ("mask", "keep", "drop")))
        return is_corrected or style.get("background") == "subject" or style.get("focus") == "auto"

    @property
    def is_pointed_at(self) -> bool:
        """The points wait while the photo is to be kept whole."""
        return bool(self.keep or self.drop) and self.background != "keep"

    @property
    def needs_models(self) -> bool:
        return (
            self.is_pointed_at or self.background == "subject" or (self.focus == "auto" and self.is_cropped)
        )

    @property
    def framing_wish(self) -> object:
        """A mask's file may have been painted on since."""
        wish = super().framing_wish
        return None if self.mask else (wish, self.keep, self.drop) if self.is_pointed_at else wish

    def cut_out(self, content: bytes, loader: FaceLoader) -> Face:
        if not (self.needs_models or self.mask) or sniff(content[:HEAD_BYTES]) != "bitmap":
            return super().cut_out(content, loader)
        photo = shared_original(content) if self.part or self.is_pointed_at else Original(content)
        mask = read_bytes(loader.locator.existing(self.mask), MOST_PICTURE_BYTES) if self.mask else b""
        # Cached apart from the face, so that no change of colour, outline or card size needs a model.
        key = cache.digest(
            "framing", photo.key, replace(self, mask=None).framing_wish, mask, loader.finder.key
        )

        def decided() -> Decision:
            own = read_mask(mask, photo) if mask else None
            return self.decide(Framer(self, photo, loader.finder, own, self.keep or (), self.drop or ()))

        decision = cache.remember(key, decided)
        if decision.wants_large_model and loader.finder.can_point:
            decision = cache.remember(f"{key} with the large model", decided)
        face = self.framed(content, decision.framing, loader, photo)
        return replace(
            face, remarks=(*decision.remarks, *face.remarks), wants_large_model=decision.wants_large_model
        )

    def decide(self, framer: Framer) -> Decision:
        if not framer.has_whole_mask and (
            self.is_pointed_at or (self.background == "subject" and not framer.is_clip_art())
        ):
            return framer.subject()
        if framer.own:
            return Decision(framer.by_hand())
        window, shape, remarks = framer.crop()
        is_placed = self.focus == "auto" and self.is_cropped
        return Decision(Framing(framer.photo.shares(window), shape) if is_placed else None, remarks)
