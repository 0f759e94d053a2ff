"""Giving a picture of one colour another. It may also have white, and paler shades of its colour."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image, ImageFilter

from deckprint.drawing.bitmaps import Ramp, along, count_grainy
from deckprint.drawing.colours import mix, to_rgb
from deckprint.drawing.shapes import Art, Bitmap, Drawing, Shape, Stamp, Vector, colours_in, mapped
from deckprint.drawing.svg_art import Paint, SvgArt
from deckprint.system.cache import digest

Redraw = Callable[[Paint], SvgArt]
Depths = NDArray[np.float32]  # how far each channel is below white

# Levels of 255.
_NEAR_WHITE = 16
_STRAY_FILL, _STRAY_PIXEL = 12, 30  # how far a colour may lie from the shades; JPEG smears pixels
# Shares of the pixels.
_MOST_STRAYS = 0.003
_MOST_GRAIN = 0.3
_LEAST_EVEN = 0.2  # with fewer, a picture is all thin lines, and must be judged by its edges
_DEEPEST = 0.02  # may be darker than the picture's colour
# Of the colour's strength: below the first is white, and above the second is solid. Only bitmaps are noisy.
_NOISY, _CLEAN = (0.05, 0.88), (0.02, 0.97)
_SURVEY = 512  # pixels along the longer side that are looked at


def tinted(art: Art, image: Image.Image, ramp: Ramp, redraw: Redraw | None) -> tuple[Art, Image.Image] | None:
    """The art and the image that shows it, with white and their colour as the ramp's. None if they have more."""
    own = _colour_of_shapes(art) if isinstance(art, Drawing) else _colour_of_pixels(image, art)
    if own is None:
        return None
    ends = _NOISY if isinstance(art, Bitmap) else _CLEAN

    def paint(color: str) -> str:
        return mix(*ramp, round(float(_strengths(_depths(to_rgb(color)), own, ends)), 2))

    def shape(old: Shape) -> Shape:
        return replace(old, fill=old.fill and paint(old.fill), stroke=old.stroke and paint(old.stroke))

    def pixels(old: Bitmap) -> Bitmap:
        new = shown if old.image is image else _repainted(old.image, own, ends, ramp)
        return replace(old, key=digest(old.key, ramp), image=new, photographic=False, ramp=ramp)

    def leaf(old: Bitmap | Vector) -> Art:
        if isinstance(old, Bitmap):
            return pixels(old)
        new = redraw(paint) if redraw else None
        if new and isinstance(new.art, Vector) and _looks_alike(new.image, shown):
            return Vector(
                digest(old.key, ramp), new.art.svg, new.art.pdf, pixels(old.bitmap), old.box, old.photos
            )
        return Vector(digest(old.key, ramp), None, None, pixels(old.bitmap), old.box)

    shown = _repainted(image, own, ends, ramp)
    return mapped(art, repr(ramp), shape, leaf), shown


def _depths(rgb: ArrayLike) -> Depths:
    return np.asarray(255 - np.asarray(rgb, np.float32), np.float32)


def _colour_of_shapes(drawing: Drawing) -> Depths | None:
    depths = _depths([to_rgb(color) for color in sorted(colours_in([Stamp(drawing)]))] or [(255, 255, 255)])
    own = depths[depths.sum(1).argmax()]
    return own if _strays(depths, own).max() <= _STRAY_FILL else None


def _colour_of_pixels(image: Image.Image, art: Bitmap | Vector) -> Depths | None:
    may_be_photo = isinstance(art, Bitmap)
    step = -(-max(image.size) // _SURVEY)
    pixels = np.asarray(image.convert("RGBA"))[::step, ::step]
    # The colour of a nearly clear pixel is mostly rounding, or what is left of a removed ground.
    shows = pixels[..., 3] >= pixels[..., 3].max() / (1.1 if may_be_photo else 4)
    depths = _depths(pixels[shows][:, :3])
    inked = depths[depths.max(1) > _NEAR_WHITE]
    if len(inked) <= _MOST_STRAYS * len(depths):
        return _depths((255, 255, 255))
    sums = inked.sum(1)
    deep = _NOISY[1] * np.quantile(sums, 1 - _DEEPEST) if may_be_photo else _CLEAN[1] * sums.max()
    own = np.median(inked[sums >= deep], axis=0)
    if isinstance(art, Bitmap) and art.photographic:
        # JPEG keeps colour more coarsely than brightness, so every edge has a fringe of other colours.
        inner = _depths(pixels[shows & _is_even(pixels)][:, :3])
        inked = inner if (inner.max(1) > _NEAR_WHITE).sum() > _LEAST_EVEN * len(inked) else inked
    if np.mean(_strays(inked, own) > _STRAY_PIXEL) > _MOST_STRAYS:
        return None
    return (
        None if may_be_photo and _is_grainy(_strengths(_depths(pixels[..., :3]), own, _NOISY), shows) else own
    )


def _is_even(pixels: NDArray[np.uint8]) -> NDArray[np.bool_]:
    """Whether each pixel lies away from any edge."""
    image = Image.fromarray(pixels)
    most, least = (
        np.asarray(image.filter(rank(3))) for rank in (ImageFilter.MaxFilter, ImageFilter.MinFilter)
    )
    return np.asarray((most - least).max(2) <= _STRAY_PIXEL)


def _is_grainy(strengths: Depths, shows: NDArray[np.bool_]) -> bool:
    """A black and white photo is all shades of one colour too."""
    is_inked = shows & (strengths > 0)
    steps = 255 * np.abs(np.diff(strengths, axis=1))[is_inked[:, 1:] & is_inked[:, :-1]]
    return bool(count_grainy(steps) > _MOST_GRAIN * is_inked.sum())


def _strays(depths: Depths, own: Depths) -> Depths:
    """How far each colour is from the nearest shade."""
    shares = (depths @ own / max(float(own @ own), 1)).clip(0, 1)
    return np.asarray(np.abs(depths - shares[:, None] * own).max(1))


def _strengths(depths: Depths, own: Depths, ends: tuple[float, float]) -> Depths:
    """From 0 for white to 1 for the picture's colour. In a white picture, white is the colour."""
    if own.max() <= _NEAR_WHITE:
        return np.ones(depths.shape[:-1], np.float32)
    return np.asarray(((depths @ own / (own @ own) - ends[0]) / (ends[1] - ends[0])).clip(0, 1))


def _repainted(image: Image.Image, own: Depths, ends: tuple[float, float], ramp: Ramp) -> Image.Image:
    strengths = _strengths(_depths(np.asarray(image)[..., :3]), own, ends)
    new = along((strengths * 255).round().astype(np.uint8), ramp)
    if image.mode == "RGBA":
        new.putalpha(image.getchannel("A"))
    return new


def _looks_alike(image: Image.Image, other: Image.Image) -> bool:
    one, two = (np.asarray(picture.convert("RGBa"), np.int16) for picture in (image, other))
    return bool((np.abs(one - two).max(2) > _STRAY_PIXEL).sum() <= _MOST_STRAYS * (two[..., 3] > 0).sum())
