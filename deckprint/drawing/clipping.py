"""Clipping artwork. A clip alone only hides: anyone could take the rest of a photo out of the file."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np
import shapely
from PIL import Image, ImageStat
from shapely import affinity

from deckprint.drawing import curves
from deckprint.drawing.masks import painted
from deckprint.drawing.shapes import (
    Art,
    Bitmap,
    Box,
    Curve,
    Drawing,
    Group,
    Item,
    Matrix,
    Shape,
    Stamp,
    Vector,
)
from deckprint.system.cache import digest

_SPARE = 0.004  # of a picture's longer side: kept around what shows, for resampling
_MASK_PIXELS = 512
_CURVE_STEPS = 16


@lru_cache(maxsize=16)  # every card asks for the same
def clipped(items: tuple[Item, ...], clip: Curve) -> Group:
    """Its pictures keep only what shows within the clip, and beside any shape that lies on them."""
    return Group(_within(items, _area(clip)), clip=clip)


def only(image: Image.Image, shown: Image.Image) -> Image.Image:
    """Where the mask, of any size, is black, the picture turns clear or to the mean colour of the rest."""
    mask = shown.resize(image.size, Image.Resampling.NEAREST)
    is_plain = image.mode == "RGB" and mask.getbbox()
    fill = tuple(map(round, ImageStat.Stat(image, mask).mean)) if is_plain else 0
    return Image.composite(image, Image.new(image.mode, image.size, fill), mask)


def _area(path: Curve) -> shapely.Geometry:
    return shapely.union_all(list(_rings(path)))


def _rings(path: Curve) -> Iterator[shapely.Geometry]:
    lines = curves.flattened(path, _CURVE_STEPS)
    return (shapely.Polygon(line).buffer(0) for line in lines if len(line) > 3)


def _within(items: Sequence[Item], region: shapely.Geometry) -> tuple[Item, ...]:
    kept = list(items)
    lowest = next((at for at, item in enumerate(items) if _holds_a_picture(item)), len(items))
    for at in reversed(range(lowest, len(items))):
        item = items[at]
        if not _holds_a_picture(item):
            region -= _covered_by(item)
        elif isinstance(item, Shape):
            kept[at] = _traced_within(item, region)
        elif isinstance(item, Group):
            kept[at] = replace(item, items=_within(item.items, _before(item.matrix, region)))
        else:
            kept[at] = item._replace(art=_art_within(item.art, _before(item.matrix, region)))
    return tuple(kept)


def _holds_a_picture(item: Item) -> bool:
    if isinstance(item, Shape):
        return item.is_traced
    if isinstance(item, Stamp):
        return not isinstance(item.art, Drawing) or any(map(_holds_a_picture, item.art.items))
    return any(map(_holds_a_picture, item.items))


def _covered_by(item: Item) -> shapely.Geometry:
    """By a plate, such as the one under a back's words."""
    is_plate = isinstance(item, Shape) and item.fill and sum(verb == "M" for verb, _ in item.path) == 1
    return _area(item.path) if isinstance(item, Shape) and is_plate else shapely.Polygon()


def _before(matrix: Matrix, region: shapely.Geometry) -> shapely.Geometry:
    (a, c, e), (b, d, f), _ = np.linalg.inv(np.array([matrix[::2], matrix[1::2], (0, 0, 1)]))
    return affinity.affine_transform(region, [a, c, b, d, e, f])


def _art_within(art: Art, region: shapely.Geometry) -> Art:
    if isinstance(art, Drawing):
        items = _within(art.items, region)
        return art if items == art.items else replace(art, key=digest(art.key, items), items=items)
    if isinstance(art, Bitmap):
        return _bitmap_within(art, region)
    if (bitmap := _bitmap_within(art.bitmap, region)) is art.bitmap:
        return art
    key = digest(art.key, bitmap.key)
    if art.photos and not region.covers(shapely.box(*art.photos)):
        return Vector(key, None, None, bitmap, art.box, credit=art.credit)
    return replace(art, key=key, bitmap=bitmap)


def _bitmap_within(bitmap: Bitmap, region: shapely.Geometry) -> Bitmap:
    box, image = bitmap.box, bitmap.image
    pixel = np.array([box.width / image.width, box.height / image.height])
    kept = region.buffer(max(_SPARE * max(box.width, box.height), 1.5 * pixel.max()))
    if kept.covers(shapely.box(*box)):
        return bitmap
    kept &= shapely.box(*box)
    corners = (np.reshape(kept.bounds if kept.area else box[:2] * 2, (2, 2)) - box[:2]) / pixel
    left, top = (
        min(max(math.floor(at), 0), side - 1) for at, side in zip(corners[0], image.size, strict=True)
    )
    right, bottom = np.ceil(corners[1]).clip((left + 1, top + 1), image.size).astype(int).tolist()
    window = Box(*(np.multiply((left, top, right, bottom), [*pixel, *pixel]) + box[:2] * 2).tolist())
    part = image.crop((left, top, right, bottom))
    size = min(part.width, _MASK_PIXELS), min(part.height, _MASK_PIXELS)
    shown = Image.fromarray(painted(kept, size, window) > 0).convert("L")
    return replace(
        bitmap,
        key=digest(bitmap.key, shapely.get_coordinates(kept).round(3).tolist()),
        image=only(part, shown),
        box=window,
        cut_from=bitmap.cut_from or bitmap.key,
    )


def _traced_within(shape: Shape, region: shapely.Geometry) -> Shape:
    """Ring by ring, which the even-odd rule allows."""
    rings = list(_rings(shape.path))
    kept = region.buffer(_SPARE * math.dist(region.bounds[:2], region.bounds[2:])) if region.area else region
    if shapely.covers(kept, rings).all():
        return shape
    parts = [part for part in shapely.get_parts(shapely.intersection(rings, kept)) if part.area]
    edges = (shapely.get_coordinates(ring)[:-1].round(3) for ring in shapely.get_rings(parts))
    return replace(shape, path=tuple(segment for edge in edges for segment in curves.polygon(edge.tolist())))
