"""Moving a back's photo and its words so that every face shows."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

import numpy as np
import shapely
from shapely import affinity

from deckprint.graphics.drawing import Point, bounds
from deckprint.graphics.geometry import CardShape
from deckprint.sheets.backs import BackStyle, picture_matrix, text_items

ZOOMS = (1.0, 1.1, 1.25, 1.5, 0.9, 0.8, 0.7, 0.6, 0.5)  # the least change first
_SHIFTS = np.linspace(-0.3, 0.3, 13).tolist()


def foci_about(centre: Point) -> list[Point]:
    shifts = sorted(product(_SHIFTS, _SHIFTS), key=lambda shift: np.hypot(*shift))
    return [
        (round(min(max(centre[0] + x, 0), 1), 3), round(min(max(centre[1] + y, 0), 1), 3)) for x, y in shifts
    ]


def placed_for(
    heads: shapely.Geometry,
    style: BackStyle,
    shape: CardShape,
    bleed: float,
    margin: float,
    *,
    zooms: Sequence[float],
    foci: Sequence[Point],
    positions: Sequence[float | None],
) -> BackStyle | None:
    """The first choice with which the heads, in shares of the picture, are neither cut nor covered."""
    assert style.picture
    box, room = style.picture.box, shape.polygon(-margin / 2)
    labels = {at: text_items(replace(style, text_position=at), shape, margin) for at in positions}
    covers = {
        at: shapely.box(*bounds(items[:1])) if items else shapely.Polygon() for at, items in labels.items()
    }
    for zoom, focus in product(zooms, foci):
        matrix = picture_matrix(box, shape, bleed, focus, zoom)
        across, down = matrix.scale * box.width, matrix.scale * box.height
        on_card = affinity.affine_transform(heads, [across, 0, 0, down, *matrix.apply(box.left, box.top)])
        for position in positions if room.contains(on_card) else ():
            if not covers[position].intersects(on_card):
                return replace(style, zoom=zoom, focus=focus, text_position=position)
    return None
