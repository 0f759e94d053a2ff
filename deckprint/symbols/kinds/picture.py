"""A picture from a file: cut from its plain ground, cropped and traced."""

import math
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import ClassVar, Literal, NamedTuple, Self

import numpy as np
import shapely
from PIL import Image, ImageChops, ImageDraw, ImageOps

from deckprint.drawing import curves
from deckprint.drawing.bitmaps import MOST_PICTURE_BYTES, decode, has_many_colours, is_photo, is_see_through
from deckprint.drawing.clipping import clipped
from deckprint.drawing.colours import KEYLINE, WHITE
from deckprint.drawing.masks import VISIBLE, cover_of, holes_of, ink_of, traced
from deckprint.drawing.shapes import (
    ART_SIZE,
    Art,
    Bitmap,
    Box,
    Credit,
    Curve,
    Drawing,
    Point,
    Shape,
    Stamp,
    Vector,
)
from deckprint.drawing.svg_art import svg_art
from deckprint.drawing.svg_cleaning import picture_hash
from deckprint.messages.problems import InputError, Problem, problem
from deckprint.model import FAITHFUL_RECIPE, CropShape, Face, Framing
from deckprint.symbols.kinds.kind import FaceLoader, Kind, Listing, framing_key, with_sticker
from deckprint.symbols.likeness import likeness_of
from deckprint.symbols.mounting import is_in_parts
from deckprint.symbols.photos.crops import crop_about
from deckprint.symbols.photos.edges import sharpness, without_halo
from deckprint.symbols.photos.grounds import Lifted, beside_ground, is_field, lift
from deckprint.symbols.photos.lifting import better_cut, has_faint_alpha
from deckprint.symbols.photos.original import Original, size_of
from deckprint.symbols.photos.people import Person, foreground
from deckprint.symbols.photos.subjects import ground_fault, is_line_art, lacks_a_person
from deckprint.symbols.photos.svg_grounds import without_ground
from deckprint.symbols.settings import Style, SymbolSettings
from deckprint.symbols.tinting import Redraw, tinted
from deckprint.system import cache
from deckprint.system.cache import digest
from deckprint.system.file_kinds import HEAD_BYTES, sniff
from deckprint.system.files import Locator, read_bytes

_CORNER = 0.09  # a photo's corner radius, as a share of its shorter side
_EDGE, _WHITE_FIELD = 0.012, 215  # a share of the longer side, and a level of 255
_GLANCE = 256  # pixels, at which a photo's sharpness is judged
_LEAST_CUTOUT = 320  # pixels

PeopleIn = Callable[[Original], list[Person]]


# An SVG with these depends on more than its own bytes: on linked files, or on this computer's fonts.
_NOT_SELF_CONTAINED = re.compile(rb"\A\x1f\x8b|\A\xff\xfe|\A[^\0]*?<(\w+:)?(image|feImage|text)\b")


@dataclass(frozen=True)
class Artwork(Kind):
    """Whatever is drawn from a bitmap or an SVG, the user's own or not."""

    credit: ClassVar[Credit | None] = None
    is_mounted_readily: ClassVar[bool] = False  # small parts count too; a logo's letters must not

    background: Literal["auto", "keep", "remove", "subject"] = "auto"
    crop: Literal["none", "circle", "square", "head"] = "none"
    focus: Point | Literal["auto"] = (0.5, 0.5)
    zoom: float | Point = 1.0
    doubtful: Literal["crop", "cut"] = "crop"

    @classmethod
    def whole(cls, value: str, settings: SymbolSettings, style: Style) -> Self:
        """For a ready-made one, whatever is done to the deck's photos."""
        return cls.ready_made(value, {**settings.picture_style, "crop": "none", "zoom": 1.0, **style})

    @classmethod
    def ready_made(cls, value: str, style: Style) -> Self:
        """These fill up decks of photos, and are cut out already."""
        for_photos = (("crop", "head"), ("background", "subject"), ("focus", "auto"))
        return cls.styled(
            value, value, {key: own for key, own in style.items() if (key, own) not in for_photos}
        )

    @property
    def focus_point(self) -> Point:
        """The middle, where the focus is still to be found."""
        return (0.5, 0.5) if self.focus == "auto" else self.focus

    @property
    def crop_shape(self) -> CropShape:
        """A head is cut out, not cropped to a shape."""
        return "none" if self.crop == "head" else self.crop

    @property
    def closeness(self) -> float:
        return float(np.max(self.zoom))

    @property
    def is_cropped(self) -> bool:
        return self.crop_shape != "none" or self.closeness > 1

    @property
    def loses_ground(self) -> bool:
        """A cut-out stays one under a zoom. A crop to a shape needs its ground, to show that shape."""
        is_framed = self.crop_shape != "none" if self.recipe >= FAITHFUL_RECIPE else self.is_cropped
        return self.background == "remove" or (self.background != "keep" and not is_framed)

    @property
    def loses_any_ground(self) -> bool:
        """Also paper in a shadow, a checkerboard or an SVG's rectangle."""
        return self.loses_ground and self.file is not None and self.recipe >= FAITHFUL_RECIPE

    def path(self, locator: Locator) -> Path | None:
        return None

    def content(self, locator: Locator) -> tuple[bytes, Path | None]:
        """And the folder in which its links are looked for."""
        if not (path := self.path(locator)):
            raise InputError("built-in-from-later-release")
        return read_bytes(path, MOST_PICTURE_BYTES), path.parent

    def draw(self, loader: FaceLoader) -> Face:
        content, folder = self.content(loader.locator)
        if _NOT_SELF_CONTAINED.match(content):
            face = picture_face(self, content, folder, loader.pixels)
            return replace(face, art=replace(face.art, credit=self.credit))
        style = replace(
            self, value="", name="", size=1, filler=None
        )  # so that a renamed file is found in the cache
        if loader.decided is None:
            face = style.cut_out(content, loader)
        else:
            face = replace(style, doubtful="cut").framed(
                content, loader.decided.get(framing_key(self)), loader
            )
        return replace(face, source=self, art=replace(face.art, credit=self.credit))

    def cut_out(self, content: bytes, loader: FaceLoader) -> Face:
        """When no saved deck says how."""
        return self.framed(content, None, loader)

    def framed(
        self, content: bytes, framing: Framing | None, loader: FaceLoader, original: Original | None = None
    ) -> Face:
        pixels, finder = loader.pixels, loader.finder
        if framing:
            photo = original or Original(content)
            key = cache.digest("framed", photo.key, self, pixels, framing, framing.mask or b"")
            return cache.remember(key, lambda: _face(self, photo.key, _framed(photo, framing, pixels)))
        people = finder.people if self.file is not None and finder.knows_people else None
        key = cache.digest("face", content, self, pixels, bool(people))
        return cache.remember(key, lambda: picture_face(self, content, None, pixels, people))


@dataclass(frozen=True)
class Picture(Artwork):
    kind = "picture"
    takes_overrides = True
    path_fields: ClassVar[tuple[str, ...]] = ("value",)

    @classmethod
    def fields_for(cls, path: Path, own: Style, listing: Listing) -> Style | None:
        """They decide whether the file is a plain picture, a photo or a head. None if it is skipped."""
        value, name = listing.settings.locator.relative(path), unicodedata.normalize("NFC", path.stem)
        stem = None if name in listing.part_names else name  # `party-2` is a head, beside party-2.jpg
        style = listing.overridden(own, stem, path.name, value, cls.styled(value, name, own).part_name)
        if style is None:
            return None
        band = listing.settings.head_style if style["crop"] == "head" and "outline" not in style else {}
        return {"kind": cls.kind, "value": value, "name": name, **band, **style}

    @property
    def label(self) -> str:
        return self.part_name or self.value.rpartition("/")[2]

    @property
    def aliases(self) -> tuple[str, ...]:
        path = PurePosixPath(self.value)
        return *super().aliases, *(() if self.part else (path.name, path.stem))

    @property
    def file(self) -> str:
        return self.value

    @property
    def is_round(self) -> bool:
        return self.crop == "circle"

    @property
    def framing_wish(self) -> object:
        return self.background, self.crop, self.focus, self.zoom, self.part, self.doubtful

    def path(self, locator: Locator) -> Path:
        return locator.existing(self.value)


class _Picture(NamedTuple):
    art: Art
    image: Image.Image  # covers the art's box
    edge: Curve | None  # where it is cropped
    pixels_per_unit: float | None = None
    remarks: tuple[Problem, ...] = ()
    framing: Framing | None = None
    is_uncut_photo: bool = False
    redraw: Redraw | None = None
    needs_edge: bool = False  # it has a white field, which would not show on a white card


def picture_face(
    source: Artwork, content: bytes, folder: Path | None, pixels: int, people: PeopleIn | None = None
) -> Face:
    """`pixels` is the most that the picture's longer side can need."""
    if sniff(content[:HEAD_BYTES]) == "svg":
        return _face(source, picture_hash(content, folder), _svg(source, content, folder, pixels))
    return _face(source, digest(content), _bitmap(source, content, pixels, people))


def _face(source: Artwork, content_hash: str, picture: _Picture) -> Face:
    is_swatch = _is_swatch(picture.image)
    picture = _in_its_tint(picture, source)
    art, image, box, edge = picture.art, picture.image, picture.art.box, picture.edge
    if edge:
        # Half of the line lies outside the clip.
        line = [Shape(edge, stroke=KEYLINE, width=2 * _EDGE * ART_SIZE)] if picture.needs_edge else []
        art = Drawing.of([clipped((Stamp(art), *line), edge)])
        rim = np.array(curves.flattened(edge)[0])
        mask = Image.new("L", image.size)
        on_image = (rim - box[:2]) / (box.width, box.height) * image.size
        ImageDraw.Draw(mask).polygon(on_image.ravel().tolist(), fill=255, outline=255, width=1)
        image = image.convert("RGBA")
        if line:
            ImageDraw.Draw(image).line(
                on_image.ravel().tolist(), KEYLINE, math.ceil(2 * _EDGE * max(image.size))
            )
        image.putalpha(ImageChops.darker(image.getchannel("A"), mask))
    ink = shapely.Polygon(rim) if picture.image.mode == "RGB" else ink_of(image.getchannel("A"), box)
    if ink.is_empty:
        raise InputError("picture-blank")
    bare = traced(ink)
    # Swatches are told apart by colour, not by their proportions.
    sample, thumbnail = likeness_of(image.resize((64, 64)) if is_swatch else image)
    holes = (
        holes_of(image.getchannel("A"), box)
        if source.outline and source.recipe > 1 and image.mode == "RGBA"
        else None
    )
    art, outlined = with_sticker(art, ink, source, bare.span, holes)
    outline, anchor, span = traced(outlined) if source.outline else bare
    return Face(
        source,
        art,
        outline,
        anchor,
        span,
        content_hash,
        sample,
        pixels_across=picture.pixels_per_unit and picture.pixels_per_unit * span,
        thumbnail=thumbnail,
        remarks=picture.remarks,
        framing=picture.framing,
        is_uncut_photo=picture.is_uncut_photo,
        sharpness=sharpness(ImageOps.contain(image, (_GLANCE, _GLANCE)))
        if picture.framing or picture.is_uncut_photo
        else None,
        is_in_parts=source.recipe >= FAITHFUL_RECIPE
        and source.background != "keep"
        and not picture.framing
        and is_in_parts(outlined, span, source.is_mounted_readily),
    )


def _in_its_tint(picture: _Picture, source: Artwork) -> _Picture:
    """Opacity stays as it is, so the picture keeps its outline."""
    if not source.tint:
        return picture
    found = tinted(picture.art, picture.image, (source.tint_ground or WHITE, source.tint), picture.redraw)
    if found is None:
        return picture._replace(remarks=(*picture.remarks, problem("cannot-tint")))
    return picture._replace(art=found[0], image=found[1], is_uncut_photo=False)


def _svg(source: Artwork, content: bytes, folder: Path | None, pixels: int) -> _Picture:
    draw = partial(svg_art, content, folder, pixels, quick=source.recipe > 3)
    art, image, left_out = draw()
    if source.loses_any_ground and (
        bare := without_ground(content, folder, image, source.background == "remove")
    ):
        draw = partial(svg_art, bare, folder, pixels)
        art, image, _ = draw()
    remarks = tuple(problem("svg-link-left-out", link=link) for link in dict.fromkeys(left_out))
    if isinstance(art, Vector) and source.crop_shape == "none":
        art = replace(art, bitmap=_trimmed(art.bitmap))
    edge = _crop_edge(source.crop_shape, _crop_box(source, art.box), is_rounded=source.closeness > 1)
    return _Picture(art, image, edge, remarks=remarks, redraw=draw)


def _bitmap(source: Artwork, content: bytes, pixels: int, people: PeopleIn | None) -> _Picture:
    shape, is_cropped = source.crop_shape, source.is_cropped
    wanted = round(pixels * source.closeness)
    image, size, lossy = decode(content, wanted, wanted if shape != "none" else 0)
    box = Box(0, 0, *(side / max(size) * ART_SIZE for side in size))
    remarks: tuple[Problem, ...] = ()
    needs_edge = False
    if source.loses_ground and (
        not is_see_through(image) or (source.loses_any_ground and has_faint_alpha(image))
    ):
        opaque = image.convert("RGB")
        lifted = lift(opaque, source.background == "remove", hairlines=source.recipe > 1)
        cut = better_cut(opaque, lifted) if source.loses_any_ground else None
        lifted = None if cut else lifted
        if lifted and source.background != "remove" and source.recipe >= FAITHFUL_RECIPE and is_field(lifted):
            image = opaque
            needs_edge, lifted = min(lifted.flat_colour or [0]) > _WHITE_FIELD and not source.outline, None
        if lifted and source.doubtful == "crop" and (fault := _fault_in(lifted, image, content, people)):
            photo = Original(content)
            window = _crop_box(source, photo.box) if is_cropped else photo.window(beside_ground(lifted))
            return _framed(photo, Framing(photo.shares(window), shape), pixels)._replace(remarks=(fault,))
        if not (cut or lifted) and source.background == "remove" and is_photo(image):
            remarks = (problem("ground-not-plain"),)
        image = cut or (lifted.image if lifted else image)
    bitmap = Bitmap("", image, box, photographic=lossy or has_many_colours(image))
    if is_cropped:
        bitmap = _part_of(bitmap, _crop_box(source, box))
    elif image.mode == "RGBA":
        bitmap = _trimmed(bitmap)
    image = bitmap.image
    bitmap = replace(bitmap, key=digest(image.tobytes(), image.size, bitmap.box))
    edge = _crop_edge(shape, bitmap.box, is_rounded=source.closeness > 1 or image.mode == "RGB")
    is_uncut_photo = (
        image.mode == "RGB" and not is_cropped and source.background == "auto" and is_photo(image)
    )
    return _Picture(
        bitmap,
        image,
        edge,
        None if _is_swatch(image) else max(size) / ART_SIZE,
        remarks,
        is_uncut_photo=is_uncut_photo,
        needs_edge=needs_edge,
    )


def _fault_in(lifted: Lifted, image: Image.Image, content: bytes, people: PeopleIn | None) -> Problem | None:
    if is_line_art(lifted):
        return None
    if (fault := ground_fault(lifted)) or not people or not is_photo(image):
        return fault
    photo = Original(content)
    seen = [person.seen_in(photo.box, image.width) for person in foreground(people(photo))]
    cover = cover_of(lifted.image.getchannel("A"))
    return problem("cutout-lacks-a-face") if lacks_a_person(cover, seen) else None


def _framed(photo: Original, framing: Framing, pixels: int) -> _Picture:
    window = photo.window(framing.window)
    reach, image = max(window.width, window.height), photo.part(window, pixels)
    box = Box(0, 0, window.width / reach * ART_SIZE, window.height / reach * ART_SIZE)
    if framing.mask:
        # The mask's edge stays smooth, however few pixels the photo has there.
        image = image.resize(size_of(window, max(*image.size, _LEAST_CUTOUT)), Image.Resampling.BICUBIC)
        alpha = decode(framing.mask, pixels).image.convert("L").resize(image.size, Image.Resampling.BILINEAR)
        image = without_halo(image, ImageChops.darker(alpha, image.convert("RGBA").getchannel("A")))
    bitmap = Bitmap(
        digest(photo.key, framing, framing.mask or b"", image.size), image, box, photographic=True
    )
    edge = _crop_edge(framing.crop, box, is_rounded=not framing.mask)
    return _Picture(bitmap, image, edge, reach / ART_SIZE, framing=framing)


def _is_swatch(image: Image.Image) -> bool:
    """One colour, give or take JPEG's noise."""
    return image.mode == "RGB" and bool(np.ptp(np.array(image.getextrema()), axis=1).max() <= 12)


def _trimmed(bitmap: Bitmap) -> Bitmap:
    """Without its clear border, nor the faint haze that tracing ignores."""
    alpha = bitmap.image.getchannel("A").point([0] * VISIBLE + list(range(VISIBLE, 256)))
    pixels = alpha.getbbox() or (0, 0, 1, 1)
    trimmed = _cropped(bitmap, pixels)
    trimmed.image.putalpha(alpha.crop(pixels))
    return trimmed


def _part_of(bitmap: Bitmap, part: Box) -> Bitmap:
    width, height = bitmap.image.size
    x, y = width / bitmap.box.width, height / bitmap.box.height
    left, top = min(width - 1, round(part.left * x)), min(height - 1, round(part.top * y))
    pixels = left, top, max(left + 1, round(part.right * x)), max(top + 1, round(part.bottom * y))
    return replace(_cropped(bitmap, pixels), box=part)


def _cropped(bitmap: Bitmap, pixels: tuple[int, int, int, int]) -> Bitmap:
    x, y = bitmap.box.width / bitmap.image.width, bitmap.box.height / bitmap.image.height
    box = Box(pixels[0] * x, pixels[1] * y, pixels[2] * x, pixels[3] * y)
    return replace(bitmap, image=bitmap.image.crop(pixels), box=box)


def _crop_box(source: Artwork, box: Box) -> Box:
    return crop_about(box, source.crop_shape, source.focus_point, source.zoom)


def _crop_edge(shape: CropShape, box: Box, is_rounded: bool) -> Curve | None:
    if shape == "circle":
        return curves.circle(*box.centre, box.width / 2)
    if shape == "square" or is_rounded:
        return curves.rectangle(box, _CORNER * min(box.width, box.height))
    return None
