"""Making faces from their sources."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from deckprint.artwork.decode import MOST_PICTURE_BYTES
from deckprint.artwork.emoji import CREDIT, emoji_file
from deckprint.artwork.fonts import Font, find_font
from deckprint.errors import InputError, Problem, Problems, merged_by
from deckprint.graphics.geometry import CardShape
from deckprint.model import FAITHFUL_RECIPE, Face, Framing, Source, Symbol
from deckprint.photos.finder import Finder
from deckprint.photos.framer import Decision, Framer, needs_models
from deckprint.photos.masks import read_mask
from deckprint.photos.photo import Photo, shared_photo
from deckprint.reporting import Reporter
from deckprint.support import cache
from deckprint.support.file_kinds import HEAD_BYTES, sniff
from deckprint.support.files import Locator, read_bytes
from deckprint.support.parallel import in_parallel
from deckprint.support.units import MM_PER_INCH
from deckprint.symbols.classic import classic_files
from deckprint.symbols.colourings import recoloured
from deckprint.symbols.pictures import framed_face, picture_face
from deckprint.symbols.shapes import shape_face
from deckprint.symbols.words import word_face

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
        from deckprint.symbols.line_art import as_line_art  # most decks are in colour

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
            photo = shared_photo(content) if source.head else Photo(content)
            framing, remarks = self._decision(style, photo)
            face = self._cached(style, content, framing, photo)
            face = replace(face, remarks=(*remarks, *face.remarks))
        else:
            face = self._cached(style, content, None)
        return replace(
            face, source=source, art=replace(face.art, credit=CREDIT if source.kind == "emoji" else None)
        )

    def _decision(self, style: Source, photo: Photo) -> Decision:
        """Cached apart from the face, so that no change of outline or card size needs a model."""
        mask = read_bytes(self.locator.existing(style.mask), MOST_PICTURE_BYTES) if style.mask else b""
        wish = replace(style, outline=None, outline_width=0, keyline=None, color=None, mask=None)
        wish = replace(wish, tint=None, tint_ground=None)

        def decide() -> Decision:
            return Framer(wish, photo, self.finder, read_mask(mask, photo) if mask else None).decide()

        return cache.remember(cache.digest("framing", photo.key, wish, mask, self.finder.key), decide)

    def _cached(
        self, style: Source, content: bytes, framing: Framing | None, photo: Photo | None = None
    ) -> Face:
        if framing:
            framed = photo or Photo(content)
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
