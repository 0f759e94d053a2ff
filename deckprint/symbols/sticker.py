"""A band of colour around a symbol, like the edge of a sticker."""

import shapely

from deckprint.graphics import curves
from deckprint.graphics.drawing import Art, Drawing, Shape, Stamp
from deckprint.model import Source


def with_sticker(
    art: Art, ink: shapely.Geometry, source: Source, span: float
) -> tuple[Art, shapely.Geometry]:
    """The artwork and its ink, both grown by the band if the source asks for one."""
    if not source.outline:
        return art, ink
    width = source.outline_width * span
    band = ink.buffer(1.5 * width).buffer(-0.5 * width).simplify(span / 1500)
    return Drawing.of([Shape(curves.from_geometry(band), source.outline), Stamp(art)]), band
