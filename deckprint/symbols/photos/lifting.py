"""Choosing how a user's picture loses its ground: by one colour, as a checkerboard, or as photographed paper."""

import numpy as np
import shapely
from PIL import Image

from deckprint.drawing.bitmaps import is_see_through
from deckprint.drawing.masks import grown, regions
from deckprint.symbols.photos.checkerboards import lift_off_checkerboard
from deckprint.symbols.photos.drawings import is_flat, lift_drawing
from deckprint.symbols.photos.grounds import Lifted, lift

_LEAST_ALPHA, _FRINGE = 32, 4  # of 255, and the pixels along the border that resizing makes see-through
_VEILED = 200  # of 255: with more opacity everywhere, nothing was meant to be clear
_SHEET, _FILLED = 0.1, 0.93  # a sheet's least share of the picture, and of the rectangle around it
_SHEET_EDGE = 0.015  # of the picture's shorter side
_SLACK, _MOST_UNLIKE = 0.012, 0.06  # of the longer side, and of the cut-out's area


def has_faint_alpha(image: Image.Image) -> bool:
    """It has no clear ground, only what resizing or an export left."""
    if image.mode != "RGBA" or image.crop((0, 0, 1, 1)).tobytes()[3] < _LEAST_ALPHA:
        return False
    alpha = np.asarray(image.getchannel("A"))
    within = alpha[_FRINGE:-_FRINGE, _FRINGE:-_FRINGE]
    return bool(alpha.min() >= _LEAST_ALPHA and within.min(initial=255) >= _VEILED)


def better_cut(image: Image.Image, lifted: Lifted | None) -> Image.Image | None:
    """For an RGB picture and what `lift` made of it. None where that stands, be it a cut-out or nothing."""
    if cut := lift_off_checkerboard(image):
        return cut
    if not lifted or not lifted.is_plain:
        return lift_drawing(image)
    if cut := _within_margin(image, lifted):
        return cut
    if lifted.flat_colour:
        return None
    cut = lift_drawing(image)
    return cut if cut and _differ(cut, lifted.image) else None


def is_drawing(image: Image.Image) -> bool:
    """Whether it is drawn on paper or on a painted checkerboard, and so needs no model to be cut out."""
    if is_see_through(image) and not has_faint_alpha(image):
        return False
    image = image.convert("RGB")
    if lift_off_checkerboard(image) or lift_drawing(image):
        return True
    lifted = lift(image, False)
    return bool(lifted and _within_margin(image, lifted))


def _within_margin(image: Image.Image, lifted: Lifted) -> Image.Image | None:
    """Where only a margin or a plain table went, and the whole sheet stayed."""
    step = max(1, min(image.size) // 200)
    inside = np.asarray(lifted.image.getchannel("A"))[::step, ::step] > 127
    if inside.mean() < _SHEET:
        return None
    sheet = regions(inside)[0]
    if sheet.area < _FILLED * max(sheet.minimum_rotated_rectangle.area, inside.sum()):
        return None
    within = shapely.buffer(sheet, -_SHEET_EDGE * min(inside.shape))
    if within.is_empty:
        return None
    left, top, right, bottom = (round(step * side) for side in within.bounds)
    part = image.crop((left, top, right, bottom))
    # A card or a sign in clip art is part of the picture.
    if lifted.flat_colour and is_flat(np.asarray(part)):
        return None
    if not (cut := lift_drawing(part)):
        return None
    whole = Image.new("RGBA", image.size)
    whole.paste(cut, (left, top))
    return whole


def _differ(one: Image.Image, other: Image.Image) -> bool:
    """By more than their edges: a shadow was kept, or pale crayon lost."""
    first, second = (np.asarray(image.getchannel("A")) > 127 for image in (one, other))
    slack = _SLACK * max(one.size)
    unlike = (first & ~grown(second, slack)) | (second & ~grown(first, slack))
    return bool(unlike.sum() > _MOST_UNLIKE * first.sum())
