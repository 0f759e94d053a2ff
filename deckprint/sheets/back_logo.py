"""A logo as the back's picture: enlarged like a photo, it would run off the card."""

import numpy as np
import shapely

from deckprint.artwork.painting import painting
from deckprint.graphics.colors import to_rgb
from deckprint.graphics.drawing import Art
from deckprint.graphics.geometry import CardShape
from deckprint.sheets.back_placing import placed_for
from deckprint.sheets.backs import BackStyle

_PAINTED, _PIXELS = 256, 64  # in its own proportions, then squeezed into a square
_OPAQUE = 128  # of 255
_LEAST_BARE = 0.15  # of a logo's box
_MOST_FILLED = 0.75  # by a logo's hull; a disc or a ring fills more
_OBLONG = 2  # no card's artwork is so much longer than wide
_MEANT_WHOLE = 0.5  # a picture at a lower zoom is a logo, whatever it looks like
_NEAR_ENOUGH = 0.92  # of a zoom that the user chose; the hull and the margin are that generous
_LIKE_THE_GROUND = 12  # of 255
_ZOOMS = [percent / 100 for percent in range(100, 4, -1)]


def logo_fitted(
    style: BackStyle, shape: CardShape, bleed: float, margin: float, low: float
) -> BackStyle | None:
    """With the logo whole and any words at the height `low`. None for other pictures, and if it fits as it is."""
    hull = _logo_hull(style.picture, style.color, style.zoom) if style.picture else None
    if hull is None:
        return None
    positions = [low if style.text and style.text_position is None else style.text_position]
    fitted = placed_for(
        hull, style, shape, bleed, margin, zooms=_ZOOMS, foci=[style.focus], positions=positions
    )
    least_cut = style.zoom if style.zoom >= 1 else _NEAR_ENOUGH * style.zoom
    return fitted if fitted and fitted.zoom < least_cut else None


def _logo_hull(picture: Art, ground: str, zoom: float) -> shapely.Geometry | None:
    """In shares of the picture. Photos, patterns, frames and card-shaped artwork reach all round, and have none."""
    box = picture.box
    short, long = sorted((box.width, box.height))
    width, height = (max(1, round(_PAINTED * side / long)) for side in (box.width, box.height))
    pixels = np.asarray(painting(picture, box, (width, height)).resize((_PIXELS, _PIXELS))).astype(int)
    inked, is_small = pixels[..., 3] >= _OPAQUE, zoom < _MEANT_WHOLE
    if is_small:  # a JPEG's white on a white back may as well be cut off
        inked &= np.abs(pixels[..., :3] - to_rgb(ground)).max(2) > _LIKE_THE_GROUND
    if not inked.any():
        return None
    hull = shapely.multipoints((np.argwhere(inked)[:, ::-1] + 0.5) / _PIXELS).convex_hull.buffer(1 / _PIXELS)
    is_oblong = long > _OBLONG * short
    if inked.mean() > 1 - _LEAST_BARE:  # a name on a plate still has its corners bare
        return hull if is_small or (is_oblong and not inked.all()) else None
    return hull if is_small or is_oblong or hull.area < _MOST_FILLED else None
