"""Removing the plain ground around clip art or a scanned drawing."""

from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter

from deckprint.graphics.contours import contours, share_nearby
from deckprint.graphics.drawing import Box
from deckprint.graphics.geometry import Floats
from deckprint.photos.ground import Ground, Levels, Pixels, find_ground, largest_channel, refined

_LEAST_CONTRAST = 22
_FAINTEST_LINE, _STRONG = 9, 110
_RIPPLE = 7  # pixels: JPEG disturbs the whole block around an edge
_SHORTEST_STROKE = 0.03  # of the picture's size; anything shorter and pale is dirt
_LEAST_GROUND = 0.6  # of the border
_SCANNER_EDGE = 0.025  # the widest shadow along a scan's side, as a share of the shorter side


class Lifted(NamedTuple):
    image: Image.Image  # RGBA
    distance: Levels  # of each pixel from the ground's colour
    noise: float
    is_plain: bool
    is_busy: bool  # most of the border is no ground at all
    flat_colour: tuple[float, ...] | None  # of a ground that a program filled in


def lift(image: Image.Image, insist: bool, hairlines: bool = True) -> Lifted | None:
    """The picture with the ground that touches its border made clear. None for a photo or a swatch."""
    if min(image.size) < 8:
        return None
    pixels, ground, inset = _sheet(np.asarray(image))
    if not (ground.is_plain or insist):
        return None
    ground = refined(ground, pixels)
    levels = ground.levels(*pixels.shape[:2])
    distance = largest_channel(pixels - levels)
    threshold = max(_LEAST_CONTRAST, 5 * ground.noise)
    inked = distance > threshold
    mask = _subject(
        inked | _faint_lines(distance, ground.noise) if hairlines else inked, distance, threshold, hairlines
    )
    covered = np.asarray(mask).mean() / 255
    if covered < 0.0005 or (covered > 0.97 and not insist):
        return None
    alpha = _soft_edge(mask, distance)
    colours = pixels.astype(np.float32)
    # An edge pixel is a blend with the ground; take the ground out of it, or it leaves a halo.
    edge = (alpha > 0) & (alpha < 1)
    colours[edge] = levels[edge] + (colours[edge] - levels[edge]) / alpha[edge, None]
    if ground.is_paper and not ground.is_flat:  # the paper within a drawing is meant to be white
        colours *= 255 / np.maximum(levels - 2 * ground.noise, 100)
    result = np.dstack([colours.clip(0, 255), alpha * 255]).round().astype(np.uint8)
    whole = Image.fromarray(np.pad(result, [(inset, inset), (inset, inset), (0, 0)]))
    return Lifted(
        whole,
        np.pad(distance, inset),
        ground.noise,
        ground.is_plain,
        is_busy=not ground.is_plain and ground.share < _LEAST_GROUND,
        flat_colour=tuple(ground.weights[0].tolist()) if ground.is_flat else None,
    )


def beside_ground(lifted: Lifted) -> Box:
    """In shares, the part of the picture with anything in it, however faint."""
    if not lifted.is_plain:
        return Box(0, 0, 1, 1)
    height, width = lifted.distance.shape
    levels = as_grey(lifted.distance).filter(ImageFilter.BoxBlur(2))
    left, top, right, bottom = levels.point(lambda level: level > 3).getbbox() or (0, 0, width, height)
    return Box(left / width, top / height, right / width, bottom / height).grown(0.08).within(Box(0, 0, 1, 1))


def as_grey(distance: Levels) -> Image.Image:
    return Image.fromarray(distance.clip(0, 255).astype(np.uint8))


def _sheet(pixels: Pixels) -> tuple[Pixels, Ground, int]:
    """The pixels and their ground, less a margin if the paper's own edge shows along a side or two."""
    ground, inset = find_ground(pixels), int(_SCANNER_EDGE * min(pixels.shape[:2]))
    if inset and 0.4 < ground.share < 0.9:
        inner = pixels[inset:-inset, inset:-inset]
        within = find_ground(inner)
        if within.is_paper and within.share > 0.98:
            return inner, within, inset
    return pixels, ground, 0


def _faint_lines(distance: Levels, noise: float) -> NDArray[np.bool_]:
    """Thin strokes too pale to count as ink. A shadow is no ridge, and JPEG's ripples lie beside strong ink."""
    levels = as_grey(distance)
    around = np.asarray(levels.filter(ImageFilter.BoxBlur(3)))
    faintest = max(_FAINTEST_LINE, 4 * noise)
    is_ridge = (distance > faintest) & (distance - around > _FAINTEST_LINE / 2)
    near_strong_ink = share_nearby(np.asarray(levels) > _STRONG, _RIPPLE) > 0
    strokes = Image.new("1", levels.size)
    for line in contours(_joined(is_ridge & ~near_strong_ink)):
        if _is_long(line, distance):
            ImageDraw.Draw(strokes).line(line.ravel().tolist(), fill=1, width=3)
    lines = is_ridge & ~near_strong_ink & np.asarray(strokes)
    for _ in range(_RIPPLE + 2 if lines.any() else 0):  # but a stroke goes on until it meets that ink
        spread = share_nearby(lines, 1) > 0
        lines = lines | (spread & near_strong_ink & (distance > faintest))
    return np.asarray(lines)


def _subject(inked: NDArray[np.bool_], distance: Levels, threshold: float, hairlines: bool) -> Image.Image:
    """Whatever stands out from the ground, with all that it encloses, but without specks."""
    mask = Image.new("L", distance.shape[::-1])
    draw = ImageDraw.Draw(mask)
    speck = (0.004 * max(distance.shape)) ** 2
    for line in contours(_joined(inked) if hairlines else inked):
        (left, top), (right, bottom) = line.min(0).astype(int), line.max(0).astype(int)
        area, strongest = (
            shapely.area(shapely.polygons(line)),
            distance[top:bottom, left:right].max(initial=0),
        )
        is_stroke = hairlines and _is_long(line, distance)
        if strongest > threshold and (
            area > 30 * speck or is_stroke or (area > speck and strongest > 3 * threshold)
        ):
            draw.polygon(line.ravel().tolist(), fill=255)
    return mask


def _joined(mask: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Pixels that touch only at a corner get one between them, so that a thin slanting line is one piece."""
    joined = mask.copy()
    joined[1:, :-1] |= mask[:-1, :-1] & mask[1:, 1:] & ~mask[:-1, 1:]
    joined[1:, 1:] |= mask[:-1, 1:] & mask[1:, :-1] & ~mask[:-1, :-1]
    return joined


def _is_long(line: Floats, picture: Levels) -> bool:
    return bool(np.ptp(line, axis=0).max() > _SHORTEST_STROKE * max(picture.shape))


def _soft_edge(mask: Image.Image, distance: Levels) -> Levels:
    """Within two pixels of the edge, a pixel is as opaque as it is close to the strongest ink beside it."""
    deep = np.pad(np.asarray(mask.filter(ImageFilter.BoxBlur(2)))[2:-2, 2:-2] == 255, 2)
    rows, columns = np.nonzero((np.asarray(mask) > 0) & ~deep)
    padded = np.pad(distance, 2)
    strongest = np.max([padded[rows + down, columns + across] for down in range(5) for across in range(5)], 0)
    share = distance[rows, columns] / np.maximum(strongest, _LEAST_CONTRAST)
    alpha: Levels = deep.astype(np.float32)
    alpha[rows, columns] = np.clip(1.6 * share - 0.35, 0, 1)  # JPEG's ripples stay under the threshold
    return alpha
