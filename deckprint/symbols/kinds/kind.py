"""What every kind of symbol must do, and what it is given to do that with."""

import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from pathlib import Path
from typing import ClassVar, Self, cast

import numpy as np
import shapely
from PIL import Image

from deckprint.drawing import curves
from deckprint.drawing.line_art import extent_of, in_ink
from deckprint.drawing.masks import Mask, filled, numbered, traced
from deckprint.drawing.shapes import Art, Drawing, Shape, Stamp
from deckprint.messages.problems import Problems, nearest, problem
from deckprint.messages.reporting import Reporter
from deckprint.model import Face, Framing, Source
from deckprint.symbols.folders import pictures_in
from deckprint.symbols.likeness import Likeness, likeness_of
from deckprint.symbols.mounting import mounted
from deckprint.symbols.photos.finder import Finder
from deckprint.symbols.settings import Entry, Style, SymbolSettings
from deckprint.system import cache
from deckprint.system.files import Locator

_KEYLINE = 0.16  # of a sticker's width
_STEPS = 3


@dataclass(frozen=True)
class Kind(Source, ABC):
    """A subclass adds its own fields, which deck.json then stores. It must be able to draw itself."""

    given_as: ClassVar[str | None] = None  # the key that names it in an item of `symbols`

    @classmethod
    def listed(cls, entry: Entry, listing: "Listing") -> Iterator[Source]:
        """The symbols that an item with its key names."""
        yield cls.styled(entry.value, entry.value, entry.style)

    @classmethod
    def guessed(cls, entry: Entry, listing: "Listing") -> Source | None:
        """For a bare item, if that looks like this kind."""
        return None

    @classmethod
    def suits(cls, style: Style) -> bool:
        """Among kinds that have one name in deck.json."""
        return True

    @classmethod
    def styled(cls, value: str, name: str, style: Style) -> Self:
        own = {one.name: style[one.name] for one in fields(cls) if one.name in style}
        return cls(**{"value": value, "name": name, **own})

    @property
    def needs_models(self) -> bool:
        return False

    def prepare(self, loader: "FaceLoader", reporter: Reporter) -> None:
        """Fetches what it needs, before the work is shared among threads."""
        if loader.decided is None and self.needs_models:
            loader.finder.fetch(reporter)

    @abstractmethod
    def draw(self, loader: "FaceLoader") -> Face: ...


@dataclass
class Listing:
    """For finding out which symbols there are, without opening any picture."""

    settings: SymbolSettings
    reporter: Reporter
    may_skip: bool = True
    part_names: set[str] = field(default_factory=set)  # of the heads listed so far
    _seen: set[str] = field(default_factory=set)

    def overridden(self, style: Style, *names: str | None) -> Style | None:
        """With the deck's style below it, and the overrides of these names on top. None if one skips it."""
        spelled = [_normal(name) for name in names if name]
        self._seen.update(spelled)
        style = {**self.settings.picture_style, **style}
        for name in spelled:
            style |= self._overrides.get(name, {})
        return None if style.get("skip") and self.may_skip else style

    def is_overridden(self, name: str) -> bool:
        return _normal(name) in self._overrides

    def pictures_at(self, path: Path, pattern: str = "*") -> list[Path]:
        """Those of a folder, or the one file."""
        if not path.is_dir():
            return [path]
        overridden = {name.rpartition("/")[2] for name in self._overrides}
        return pictures_in(path, self.reporter, lambda file: _normal(file.name) in overridden, pattern)

    def unused_overrides(self) -> Problems:
        known = sorted(self._seen)
        return Problems(
            problem("override-unused", f"pictures.overrides.{name}", name=name, nearest=nearest(name, known))
            for name in self.settings.overrides
            if _normal(name) not in self._seen
        )

    @cached_property
    def _overrides(self) -> dict[str, Style]:
        return {_normal(name): style for name, style in reversed(self.settings.overrides.items())}


def _normal(name: str) -> str:
    return unicodedata.normalize("NFC", name).replace("\\", "/")


@dataclass
class FaceLoader:
    """For drawing."""

    locator: Locator
    pixels: int  # the most that a picture's longer side can need
    finder: Finder = field(default_factory=Finder)
    decided: Mapping[Source, Framing | None] | None = None  # from a saved deck, whose photos need no model

    @classmethod
    def of(cls, settings: SymbolSettings) -> Self:
        return cls(settings.locator, settings.pixels, settings.finder)

    def prepare(self, sources: Iterable[Source], reporter: Reporter) -> None:
        for source in sources:
            cast(Kind, source).prepare(self, reporter)

    def face(self, source: Source) -> Face:
        return cast(Kind, source).draw(self) if source.is_lettering else mounted(self._picture(source))

    def _picture(self, source: Source) -> Face:
        if source.draws_in_black or not source.line_art:
            return cast(Kind, source).draw(self)
        face = cast(Kind, replace(source, line_art=False)).draw(self)
        key = cache.digest("lines", face.art.key, face.outline.key, face.content_hash)
        drawn = cache.remember(key, lambda: as_line_art(replace(face, source=source)))
        art = replace(drawn.art, credit=face.art.credit)
        return replace(
            drawn,
            source=source,
            art=art,
            framing=face.framing,
            is_in_parts=face.is_in_parts,
            wants_large_model=face.wants_large_model,
        )


def uncoloured(source: Source) -> Source:
    """What a picture in one of its colourings is made from."""
    return source if source.colouring is None else replace(source, colouring=None, name=source.value)


def framing_key(source: Source) -> Source:
    """By which `FaceLoader.decided` knows a photo: it is framed before it is coloured, or drawn in lines."""
    return replace(uncoloured(source), line_art=False)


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


def with_sticker(
    art: Art, ink: shapely.Geometry, source: Source, span: float, holes: shapely.Geometry | None = None
) -> tuple[Art, shapely.Geometry]:
    """The artwork and its ink, both grown by the band if the source asks for one. Wide `holes` stay open."""
    if not source.outline:
        return art, ink
    width = source.outline_width * span
    band = ink.buffer(1.5 * width).buffer(-0.5 * width).simplify(span / 1500)
    if holes is not None:  # it was traced from pixels, and has their lumps
        band = shapely.union_all([_smoothed(part, width) for part in shapely.get_parts(band)]).simplify(
            span / 3000
        )
    curve = curves.from_geometry(band)
    if holes is not None:
        still_open = holes.buffer(-1.25 * width).buffer(0.25 * width).simplify(span / 1500)
        curve += curves.from_geometry(shapely.polygons(shapely.get_rings(shapely.get_parts(still_open))))
    shape = Shape(curve, source.outline, even_odd=holes is not None)
    if source.keyline:
        shape, band = (
            replace(shape, stroke=source.keyline, width=_KEYLINE * width),
            band.buffer(0.55 * _KEYLINE * width),
        )
    return Drawing.of([shape, Stamp(art)]), band


def _smoothed(part: shapely.Polygon, reach: float) -> shapely.Geometry:
    """Each point of the edge moves to the mean of those within `reach` along it."""
    edge = part.exterior
    count = max(16, round(_STEPS * edge.length / reach))
    points = shapely.get_coordinates(
        shapely.line_interpolate_point(edge, np.arange(count) / count, normalized=True)
    )
    around = [np.roll(points, step, axis=0) for step in range(-_STEPS, _STEPS + 1)]
    return shapely.Polygon(np.mean(around, axis=0)).buffer(0)
