"""A face from a picture file: cut out, cropped and traced."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
import shapely
from PIL import Image, ImageChops, ImageDraw

from deckprint.artwork.decode import decode
from deckprint.artwork.svg_art import svg_art
from deckprint.errors import InputError, Problem, problem
from deckprint.graphics import curves
from deckprint.graphics.drawing import ART_SIZE, Art, Bitmap, Box, Curve, Drawing, Group, Stamp, Vector
from deckprint.model import Face, Source
from deckprint.support.cache import digest
from deckprint.support.file_kinds import HEAD_BYTES, sniff
from deckprint.symbols.cutout import cut_out
from deckprint.symbols.likeness import ring_sample
from deckprint.symbols.sticker import with_sticker
from deckprint.symbols.tracing import VISIBLE, ink_of, traced

_CORNER = 0.09  # a photo's corner radius, as a share of its shorter side


class _Picture(NamedTuple):
    art: Art
    image: Image.Image  # covers the art's box
    pixels_per_unit: float | None = None
    remarks: tuple[Problem, ...] = ()


def picture_face(source: Source, content: bytes, folder: Path | None, pixels: int) -> Face:
    """`pixels` is the most that the picture's longer side can need."""
    is_svg = sniff(content[:HEAD_BYTES]) == "svg"
    picture = _svg(source, content, folder, pixels) if is_svg else _bitmap(source, content, pixels)
    art, image, box = picture.art, picture.image, picture.art.box
    edge = _crop_edge(source, _crop_box(source, box) if is_svg else box, is_photo=image.mode == "RGB")
    if edge:
        art = Drawing.of([Group((Stamp(art),), clip=edge)])
        rim = np.array(curves.flattened(edge)[0])
        mask = Image.new("L", image.size)
        on_image = (rim - box[:2]) / (box.width, box.height) * image.size
        ImageDraw.Draw(mask).polygon(on_image.ravel().tolist(), fill=255, outline=255, width=1)
        image = image.convert("RGBA")
        image.putalpha(ImageChops.darker(image.getchannel("A"), mask))
    ink = shapely.Polygon(rim) if picture.image.mode == "RGB" else ink_of(image.getchannel("A"), box)
    if ink.is_empty:
        raise InputError("picture-blank")
    bare = traced(ink)
    # Swatches are told apart by colour, not by their proportions.
    sample = ring_sample(image.resize((64, 64)) if _is_swatch(picture.image) else image)
    art, outlined = with_sticker(art, ink, source, bare.span)
    outline, anchor, span = traced(outlined) if source.outline else bare
    across = picture.pixels_per_unit and picture.pixels_per_unit * span
    return Face(source, art, outline, anchor, span, digest(content), sample, across, remarks=picture.remarks)


def _svg(source: Source, content: bytes, folder: Path | None, pixels: int) -> _Picture:
    art, image, left_out = svg_art(content, folder, pixels)
    remarks = tuple(problem("svg-link-left-out", link=link) for link in dict.fromkeys(left_out))
    if isinstance(art, Vector) and source.crop == "none":
        art = replace(art, bitmap=_trimmed(art.bitmap))
    return _Picture(art, image, None, remarks)


def _bitmap(source: Source, content: bytes, pixels: int) -> _Picture:
    is_cropped = source.crop != "none" or source.zoom > 1
    wanted = round(pixels * source.zoom)
    image, size, lossy = decode(content, wanted, wanted if source.crop != "none" else 0)
    box = Box(0, 0, *(side / max(size) * ART_SIZE for side in size))
    if source.background == "remove" or (source.background == "auto" and not is_cropped):
        image = _without_ground(image, source.background == "remove")
    bitmap = Bitmap("", image, box, photographic=lossy or _has_many_colours(image))
    if is_cropped:
        bitmap = _part_of(bitmap, _crop_box(source, box))
    elif image.mode == "RGBA":
        bitmap = _trimmed(bitmap)
    image = bitmap.image
    bitmap = replace(bitmap, key=digest(image.tobytes(), image.size, bitmap.box))
    return _Picture(bitmap, image, None if _is_swatch(image) else max(size) / ART_SIZE)


def _is_swatch(image: Image.Image) -> bool:
    """One colour, give or take JPEG's noise."""
    return image.mode == "RGB" and bool(np.ptp(np.array(image.getextrema()), axis=1).max() <= 12)


def _without_ground(image: Image.Image, insist: bool) -> Image.Image:
    if image.mode == "RGBA":
        # A screenshot may have a few see-through pixels and still stand on a ground.
        if sum(image.getchannel("A").histogram()[:250]) > 0.002 * image.width * image.height:
            return image
        return cut_out(image.convert("RGB"), insist) or image
    return cut_out(image, insist) or image


def _has_many_colours(image: Image.Image) -> bool:
    small = image.resize((96, 96), Image.Resampling.NEAREST)
    return min(image.size) >= 96 and small.getcolors(3000) is None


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
    """As near to the focus as it can lie within the picture."""
    width, height = (box.width, box.height) if source.crop == "none" else [min(box.width, box.height)] * 2
    width, height = width / source.zoom, height / source.zoom
    x = min(max(source.focus[0] * box.width, width / 2), box.width - width / 2)
    y = min(max(source.focus[1] * box.height, height / 2), box.height - height / 2)
    return Box.centred(x, y, width, height)


def _crop_edge(source: Source, box: Box, is_photo: bool) -> Curve | None:
    if source.crop == "circle":
        return curves.circle(*box.centre, box.width / 2)
    if source.crop == "square" or source.zoom > 1 or is_photo:
        return curves.rectangle(box, _CORNER * min(box.width, box.height))
    return None
