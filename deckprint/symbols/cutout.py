"""Removing the plain ground around clip art or a scanned drawing."""

import numpy as np
import shapely
from PIL import Image, ImageDraw, ImageFilter

from deckprint.symbols.ground import Ground, Levels, Pixels, find_ground, largest_channel, refined
from deckprint.symbols.tracing import contours

_LEAST_CONTRAST = 22
_SCANNER_EDGE = 0.025  # the widest shadow along a scan's side, as a share of the shorter side


def cut_out(image: Image.Image, insist: bool) -> Image.Image | None:
    """The picture with the ground that touches its border made clear. None for a photo or a swatch."""
    if min(image.size) < 8:
        return None
    pixels, ground, inset = _sheet(np.asarray(image))
    if not (ground.is_plain or insist):
        return None
    ground = refined(ground, pixels)
    levels = ground.levels(*pixels.shape[:2])
    distance = largest_channel(pixels - levels)
    mask = _subject(distance, max(_LEAST_CONTRAST, 5 * ground.noise))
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
    return Image.fromarray(np.pad(result, [(inset, inset), (inset, inset), (0, 0)]))


def _sheet(pixels: Pixels) -> tuple[Pixels, Ground, int]:
    """The pixels and their ground, less a margin if the paper's own edge shows along a side or two."""
    ground, inset = find_ground(pixels), int(_SCANNER_EDGE * min(pixels.shape[:2]))
    if inset and 0.4 < ground.share < 0.9:
        inner = pixels[inset:-inset, inset:-inset]
        within = find_ground(inner)
        if within.is_paper and within.share > 0.98:
            return inner, within, inset
    return pixels, ground, 0


def _subject(distance: Levels, threshold: float) -> Image.Image:
    """Whatever stands out from the ground, with all that it encloses, but without specks."""
    mask = Image.new("L", distance.shape[::-1])
    draw = ImageDraw.Draw(mask)
    speck = (0.004 * max(distance.shape)) ** 2
    for line in contours(distance > threshold):
        (left, top), (right, bottom) = line.min(0).astype(int), line.max(0).astype(int)
        area = shapely.area(shapely.polygons(line))
        if area > 30 * speck or (area > speck and distance[top:bottom, left:right].max() > 3 * threshold):
            draw.polygon(line.ravel().tolist(), fill=255)
    return mask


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
