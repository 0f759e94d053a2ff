"""Removing the plain ground around clip art or a scanned drawing."""

import numpy as np
import shapely
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter

from deckprint.symbols.tracing import contours

Levels = NDArray[np.float32]

_PLAIN = 14  # how far a pixel of plain ground may stray from it, of 255
_LEAST_CONTRAST = 22


def cut_out(image: Image.Image, insist: bool) -> Image.Image | None:
    """The picture with the ground that touches its border made clear. None for a photo or a swatch."""
    if min(image.size) < 8:
        return None
    pixels = np.asarray(image)
    weights, strays = _fit_ground(pixels)
    plain, noise = strays < _PLAIN, float(np.median(strays))
    is_light = weights[0].max() > 150
    # A dark, grainy border is the night around a photo's subject, not a ground.
    if not insist and (plain.mean() < 0.8 or noise > (7 if is_light else 0.6)):
        return None
    rows, columns = np.ogrid[: image.height, : image.width]
    terms = _terms(rows / image.height, columns / image.width)
    ground = np.stack(
        [sum(term * w for term, w in zip(terms, weight, strict=True)) for weight in weights.T], -1
    )
    offset = pixels.astype(np.float32) - ground.astype(np.float32)
    distance = _largest_channel(offset)
    threshold = max(_LEAST_CONTRAST, 5 * noise)
    mask = _subject(distance, threshold)
    covered = np.asarray(mask).mean() / 255
    if covered < 0.0005 or (covered > 0.97 and not insist):
        return None
    alpha = _soft_edge(mask, distance)
    # An edge pixel is a blend with the ground; take the ground out of it, or it leaves a halo.
    edge = (alpha > 0) & (alpha < 1)
    result = np.dstack([pixels, (alpha * 255).round().astype(np.uint8)])
    result[edge, :3] = np.clip(ground[edge] + offset[edge] / alpha[edge, None], 0, 255)
    return Image.fromarray(result)


def _largest_channel(offset: Levels) -> Levels:
    size = np.abs(offset)
    return np.asarray(np.maximum(np.maximum(size[..., 0], size[..., 1]), size[..., 2]))


def _terms(down: NDArray[np.float64], across: NDArray[np.float64]) -> list[NDArray[np.float64]]:
    y, x = down - 0.5, across - 0.5
    return [np.ones_like(x), x, y, x * y, x * x - y * y]


def _fit_ground(pixels: NDArray[np.uint8]) -> tuple[NDArray[np.float64], Levels]:
    """A gently shaded ground through the border's pixels, and how far each of them strays from it."""
    height, width, _ = pixels.shape
    border = np.ones((height, width), bool)
    border[2:-2, 2:-2] = False
    rows, columns = np.nonzero(border)
    colours = pixels[rows, columns].astype(np.float32)
    terms = np.column_stack(_terms(rows / height, columns / width))
    weights: NDArray[np.float64] = np.zeros((terms.shape[1], 3))
    weights[0] = np.median(colours, axis=0)
    strays = _largest_channel((colours - weights[0]).astype(np.float32))
    if np.median(strays) > 1:
        for tolerance in (30, 20, _PLAIN):
            near = strays < max(tolerance, float(np.quantile(strays, 0.3)) + 1)
            weights = np.linalg.lstsq(terms[near], colours[near])[0].round(3).astype(np.float64)
            strays = _largest_channel((colours - terms @ weights).astype(np.float32))
    return weights, strays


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
    """Near the edge, a pixel is as opaque as it is close to the strongest ink beside it."""
    inside = np.asarray(mask) > 0
    deep = np.asarray(mask.filter(ImageFilter.BoxBlur(3))) == 255
    rows, columns = np.nonzero(inside & ~deep)
    padded = np.pad(distance, 2)
    strongest = np.max([padded[rows + down, columns + across] for down in range(5) for across in range(5)], 0)
    share = distance[rows, columns] / np.maximum(strongest, _LEAST_CONTRAST)
    # Behind the first strong ink, a pale pixel belongs to the subject: the white within a thin line.
    outer = np.asarray(mask.filter(ImageFilter.BoxBlur(2)))[rows, columns] < 250
    alpha: Levels = deep.astype(np.float32)
    alpha[rows, columns] = np.where(
        outer | _hazy(distance, inside, rows, columns), np.clip(1.6 * share - 0.35, 0, 1), 1
    )
    return alpha


def _hazy(
    distance: Levels, inside: NDArray[np.bool_], rows: NDArray[np.intp], columns: NDArray[np.intp]
) -> NDArray[np.bool_]:
    """Whether only JPEG haze, and no real ink, lies between each pixel and the ground."""
    faint = Image.fromarray((inside & (distance > 60)).astype(np.uint8) * 255).filter(ImageFilter.BoxBlur(1))
    return np.asarray((np.asarray(faint)[rows, columns] == 0) & (distance[rows, columns] < 60))
