"""Making faces from their sources."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np
import shapely
from PIL import Image

from deckprint.drawing.bitmaps import MOST_PICTURE_BYTES
from deckprint.drawing.emoji import CREDIT, emoji_file
from deckprint.drawing.fonts import Font, find_font
from deckprint.drawing.geometry import CardShape
from deckprint.drawing.line_art import extent_of, in_ink
from deckprint.drawing.masks import Mask, numbered
from deckprint.drawing.shapes import Drawing, Stamp
from deckprint.drawing.tracing import filled, traced
from deckprint.messages.problems import InputError, Problem, Problems, merged_by, problem
from deckprint.messages.reporting import Reporter
from deckprint.model import FAITHFUL_RECIPE, Face, Framing, Source, Symbol
from deckprint.symbols.colouring import recoloured
from deckprint.symbols.kinds.built_in import classic_files
from deckprint.symbols.kinds.photo import Decision, Framer, needs_models
from deckprint.symbols.kinds.picture import framed_face, picture_face
from deckprint.symbols.kinds.shape import shape_face
from deckprint.symbols.kinds.word import word_face
from deckprint.symbols.likeness import Likeness, likeness_of
from deckprint.symbols.photos.edges import read_mask
from deckprint.symbols.photos.finder import Finder
from deckprint.symbols.photos.original import Original, shared_original
from deckprint.system import cache
from deckprint.system.file_kinds import HEAD_BYTES, sniff
from deckprint.system.files import Locator, read_bytes
from deckprint.system.threads import in_parallel
from deckprint.system.units import MM_PER_INCH

# An SVG with these depends on more than its own bytes: on linked files, or on this computer's fonts.
_NOT_SELF_CONTAINED = re.compile(rb"\A\x1f\x8b|\A\xff\xfe|\A[^\0]*?<(\w+:)?(image|feImage|text)\b")


def pixels_needed(shape: CardShape, dpi: int) -> int:
    """For the largest symbol that a card can have, in coarse steps so that small changes find it cached."""
    pixels = 0.75 * max(shape.width, shape.height) / MM_PER_INCH * dpi
    return min(4096, 256 * math.ceil(max(pixels, 768) / 256))


@dataclass
class FaceLoader:
    locator: Locator
    pixels: int  # the most that a picture's longer side can need
    finder: Finder = field(default_factory=Finder)
    decided: Mapping[Source, Framing | None] | None = None  # from a saved deck, whose photos need no model

    def prepare(self, sources: Iterable[Source], reporter: Reporter) -> None:
        if self.decided is None and any(map(needs_models, sources)):
            self.finder.fetch(reporter)

    def face(self, source: Source) -> Face:
        if source.is_lettering:
            font = find_font(source.font, self.locator)
            return word_face(
                source, Font() if font.is_style_of_built_in and source.recipe < FAITHFUL_RECIPE else font
            )
        face = self._picture(replace(source, line_art=False))
        if not source.line_art:
            return face
        key = cache.digest("lines", face.art.key, face.outline.key, face.content_hash)
        drawn = cache.remember(key, lambda: as_line_art(replace(face, source=source)))
        return replace(
            drawn, source=source, framing=face.framing, art=replace(drawn.art, credit=face.art.credit)
        )

    def _picture(self, source: Source) -> Face:
        if source.kind == "shape":
            return shape_face(source)
        path = _file_of(source, self.locator)
        content = read_bytes(path, MOST_PICTURE_BYTES)
        if _NOT_SELF_CONTAINED.match(content):
            return picture_face(source, content, path.parent, self.pixels)
        style = replace(source, value="", name="", size=1)
        if self.decided is not None:
            face = self._cached(
                replace(style, doubtful="cut"), content, self.decided.get(framing_key(source))
            )
        elif (needs_models(source) or source.mask) and sniff(content[:HEAD_BYTES]) == "bitmap":
            photo = shared_original(content) if source.head else Original(content)
            framing, remarks = self._decision(style, photo)
            face = self._cached(style, content, framing, photo)
            face = replace(face, remarks=(*remarks, *face.remarks))
        else:
            face = self._cached(style, content, None)
        return replace(
            face, source=source, art=replace(face.art, credit=CREDIT if source.kind == "emoji" else None)
        )

    def _decision(self, style: Source, photo: Original) -> Decision:
        """Cached apart from the face, so that no change of outline or card size needs a model."""
        mask = read_bytes(self.locator.existing(style.mask), MOST_PICTURE_BYTES) if style.mask else b""
        wish = replace(style, outline=None, outline_width=0, keyline=None, color=None, mask=None)
        wish = replace(wish, tint=None, tint_ground=None)

        def decide() -> Decision:
            return Framer(wish, photo, self.finder, read_mask(mask, photo) if mask else None).decide()

        return cache.remember(cache.digest("framing", photo.key, wish, mask, self.finder.key), decide)

    def _cached(
        self, style: Source, content: bytes, framing: Framing | None, photo: Original | None = None
    ) -> Face:
        if framing:
            framed = photo or Original(content)
            key = cache.digest("framed", framed.key, style, self.pixels, framing, framing.mask or b"")
            return cache.remember(key, lambda: framed_face(style, framed, framing, self.pixels))
        people = self.finder.people if style.kind == "picture" and self.finder.knows_people else None
        key = cache.digest("face", content, style, self.pixels, bool(people))
        return cache.remember(key, lambda: picture_face(style, content, None, self.pixels, people))


def load_symbols(
    sources: Sequence[Sequence[Source]], loader: FaceLoader, reporter: Reporter
) -> tuple[Symbol, ...]:
    """Tries every face, and reports all that fail together."""

    def attempt(source: Source) -> Face | list[Problem]:
        try:
            return loader.face(source)
        except InputError as error:
            # A problem with a key, such as a missing font, is the same for every face.
            return [one if one.key else one.about(source) for one in error.problems]

    plain = list(dict.fromkeys(uncoloured(source) for faces in sources for source in faces))
    loader.prepare(plain, reporter)
    loaded: dict[Source, Face] = {}
    problems = Problems()
    for result in reporter.track("Reading symbols", in_parallel(attempt, plain), len(plain)):
        if isinstance(result, Face):
            loaded[result.source] = result
        else:
            problems += result
    # However many words need a font, installing it is one thing to do.
    Problems(
        merged_by(lambda one: (one.code, one.facts["font"]) if "font" in one.facts else one, problems)
    ).raise_any()

    def finished(source: Source) -> Face:
        face = replace(loaded[uncoloured(source)], source=source)
        return face if source.colouring is None else recoloured(face, source.colouring)

    return tuple(Symbol(tuple(map(finished, faces))) for faces in sources)


def uncoloured(source: Source) -> Source:
    """What a picture in one of its colourings is made from."""
    return source if source.colouring is None else replace(source, colouring=None, name=source.value)


def framing_key(source: Source) -> Source:
    """By which `FaceLoader.decided` knows a photo: it is framed before it is coloured, or drawn in lines."""
    return replace(uncoloured(source), line_art=False)


def _file_of(source: Source, locator: Locator) -> Path:
    if source.kind == "picture":
        return locator.existing(source.value)
    path = emoji_file(source.value) if source.kind == "emoji" else classic_files().get(source.value)
    if path is None:
        raise InputError("built-in-from-later-release")
    return path


def as_line_art(face: Face) -> Face:
    """The face as it prints in black lines. These take the place of a sticker's band."""
    art = face.art
    if face.source.outline and isinstance(art, Drawing) and isinstance(bare := art.items[-1], Stamp):
        inked = in_ink(replace(bare.art, credit=art.credit), extent_of(bare.art))
    else:
        inked = in_ink(art, shapely.Polygon(face.outline.points * face.span + face.anchor))
    if not inked.rings:
        return face
    outline, anchor, span = traced(filled(np.array(inked.rings)))
    sample, thumbnail = _ink_likeness(inked.mask)
    return replace(
        face,
        art=inked.drawing,
        outline=outline,
        anchor=anchor,
        span=span,
        sample=sample,
        thumbnail=thumbnail,
        pixels_across=None,
        remarks=(*face.remarks, problem("photo-in-lines")) if inked.is_photo else face.remarks,
    )


def _ink_likeness(ink: Mask) -> Likeness:
    """Of the ink and the paper that it encloses."""
    paper = Image.fromarray(~ink).convert("L")
    enclosed = Image.fromarray(numbered(ink) > 0).convert("L")
    return likeness_of(Image.merge("RGBA", (paper, paper, paper, enclosed)))
