"""A face from a picture file: cut out, cropped and traced."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import shapely
from PIL import Image, ImageChops, ImageDraw
from xxhash import xxh3_128_digest

from deckprint.drawing import curves
from deckprint.drawing.bitmaps import decode, has_many_colours, is_photo, is_see_through
from deckprint.drawing.clipping import clipped
from deckprint.drawing.colours import KEYLINE, WHITE
from deckprint.drawing.masks import cover_of
from deckprint.drawing.shapes import ART_SIZE, Art, Bitmap, Box, Curve, Drawing, Shape, Stamp, Vector
from deckprint.drawing.svg_art import svg_art
from deckprint.drawing.svg_cleaning import picture_hash
from deckprint.drawing.tracing import VISIBLE, holes_of, ink_of, traced
from deckprint.messages.problems import InputError, Problem, problem
from deckprint.model import FAITHFUL_RECIPE, CropShape, Face, Framing, Source
from deckprint.symbols.likeness import likeness_of
from deckprint.symbols.photos.crops import crop_about
from deckprint.symbols.photos.edges import without_halo
from deckprint.symbols.photos.grounds import Lifted, beside_ground, is_field, lift
from deckprint.symbols.photos.original import Original, size_of
from deckprint.symbols.photos.people import Person, foreground
from deckprint.symbols.photos.subjects import ground_fault, is_line_art, lacks_a_person
from deckprint.symbols.sticker import with_sticker
from deckprint.symbols.tinting import Redraw, tinted
from deckprint.system.cache import digest
from deckprint.system.file_kinds import HEAD_BYTES, sniff

_CORNER = 0.09  # a photo's corner radius, as a share of its shorter side
_EDGE, _WHITE_FIELD = 0.012, 215  # a share of the longer side, and a level of 255
_LEAST_CUTOUT = 320  # pixels

PeopleIn = Callable[[Original], list[Person]]


class _Picture(NamedTuple):
    art: Art
    image: Image.Image  # covers the art's box
    edge: Curve | None  # where it is cropped
    pixels_per_unit: float | None = None
    remarks: tuple[Problem, ...] = ()
    framing: Framing | None = None
    is_whole_photo: bool = False
    redraw: Redraw | None = None
    needs_edge: bool = False  # it has a white field, which would not show on a white card


def picture_face(
    source: Source, content: bytes, folder: Path | None, pixels: int, people: PeopleIn | None = None
) -> Face:
    """`pixels` is the most that the picture's longer side can need."""
    if sniff(content[:HEAD_BYTES]) == "svg":
        return _face(source, picture_hash(content, folder), _svg(source, content, folder, pixels))
    return _face(source, digest(content), _bitmap(source, content, pixels, people))


def framed_face(source: Source, photo: Original, framing: Framing, pixels: int) -> Face:
    return _face(source, photo.key, _framed(photo, framing, pixels))


def _face(source: Source, content_hash: str, picture: _Picture) -> Face:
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
        is_whole_photo=picture.is_whole_photo,
    )


def _in_its_tint(picture: _Picture, source: Source) -> _Picture:
    """Opacity stays as it is, so the picture keeps its outline."""
    if not source.tint:
        return picture
    found = tinted(picture.art, picture.image, (source.tint_ground or WHITE, source.tint), picture.redraw)
    if found is None:
        return picture._replace(remarks=(*picture.remarks, problem("cannot-tint")))
    return picture._replace(art=found[0], image=found[1], is_whole_photo=False)


def _svg(source: Source, content: bytes, folder: Path | None, pixels: int) -> _Picture:
    draw = partial(svg_art, content, folder, pixels, quick=source.recipe > 3)
    art, image, left_out = draw()
    remarks = tuple(problem("svg-link-left-out", link=link) for link in dict.fromkeys(left_out))
    if isinstance(art, Vector) and source.crop_shape == "none":
        art = replace(art, bitmap=_trimmed(art.bitmap))
    edge = _crop_edge(source.crop_shape, _crop_box(source, art.box), is_rounded=source.zoom > 1)
    return _Picture(art, image, edge, remarks=remarks, redraw=draw)


def _bitmap(source: Source, content: bytes, pixels: int, people: PeopleIn | None) -> _Picture:
    shape, is_cropped = source.crop_shape, source.is_cropped
    wanted = round(pixels * source.zoom)
    image, size, lossy = decode(content, wanted, wanted if shape != "none" else 0)
    box = Box(0, 0, *(side / max(size) * ART_SIZE for side in size))
    remarks: tuple[Problem, ...] = ()
    needs_edge = False
    is_cut = source.background == "remove" or (source.background != "keep" and not is_cropped)
    if is_cut and not is_see_through(image):
        lifted = lift(image.convert("RGB"), source.background == "remove", hairlines=source.recipe > 1)
        if lifted and source.background != "remove" and source.recipe >= FAITHFUL_RECIPE and is_field(lifted):
            image = image.convert("RGB")
            needs_edge, lifted = min(lifted.flat_colour or [0]) > _WHITE_FIELD and not source.outline, None
        if lifted and source.doubtful == "crop" and (doubt := _fault_in(lifted, image, content, people)):
            photo = Original(content)
            window = _crop_box(source, photo.box) if is_cropped else photo.window(beside_ground(lifted))
            return _framed(photo, Framing(photo.shares(window), shape), pixels)._replace(remarks=(doubt,))
        if not lifted and source.background == "remove" and is_photo(image):
            remarks = (problem("ground-not-plain"),)
        image = lifted.image if lifted else image
    bitmap = Bitmap("", image, box, photographic=lossy or has_many_colours(image))
    if is_cropped:
        bitmap = _part_of(bitmap, _crop_box(source, box))
    elif image.mode == "RGBA":
        bitmap = _trimmed(bitmap)
    image = bitmap.image
    bitmap = replace(bitmap, key=digest(xxh3_128_digest(image.tobytes()), image.size, bitmap.box))
    edge = _crop_edge(shape, bitmap.box, is_rounded=source.zoom > 1 or image.mode == "RGB")
    is_whole_photo = image.mode == "RGB" and not is_cropped and is_photo(image)
    return _Picture(
        bitmap,
        image,
        edge,
        None if _is_swatch(image) else max(size) / ART_SIZE,
        remarks,
        is_whole_photo=is_whole_photo,
        needs_edge=needs_edge,
    )


def _fault_in(lifted: Lifted, image: Image.Image, content: bytes, people: PeopleIn | None) -> Problem | None:
    if is_line_art(lifted):
        return None
    if (doubt := ground_fault(lifted)) or not people or not is_photo(image):
        return doubt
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


def _crop_box(source: Source, box: Box) -> Box:
    return crop_about(box, source.crop_shape, source.focus_point, source.zoom)


def _crop_edge(shape: CropShape, box: Box, is_rounded: bool) -> Curve | None:
    if shape == "circle":
        return curves.circle(*box.centre, box.width / 2)
    if shape == "square" or is_rounded:
        return curves.rectangle(box, _CORNER * min(box.width, box.height))
    return None
