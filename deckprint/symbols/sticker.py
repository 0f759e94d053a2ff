"""A band of colour around a symbol, like the edge of a sticker."""

from dataclasses import replace

import numpy as np
import shapely

from deckprint.drawing import curves
from deckprint.drawing.shapes import Art, Drawing, Shape, Stamp
from deckprint.model import Source

_KEYLINE = 0.16  # of the band's width
_STEPS = 3


def with_sticker(
    art: Art, ink: shapely.Geometry, source: Source, span: float, holes: shapely.Geometry | None = None
) -> tuple[Art, shapely.Geometry]:
    """The artwork and its ink, both grown by the band if the source asks for one. Wide `holes` stay open."""
    if not source.outline:
        return art, ink
    width = source.outline_width * span
    band = ink.buffer(1.5 * width).buffer(-0.5 * width).simplify(span / 1500)
    if holes is not None:  # it was traced from pixels, and has their lumps
        band = shapely.union_all([_smoothed(part, width) for part in shapely.get_parts(band)]).simplify(
            span / 3000
        )
    curve = curves.from_geometry(band)
    if holes is not None:
        still_open = holes.buffer(-1.25 * width).buffer(0.25 * width).simplify(span / 1500)
        curve += curves.from_geometry(shapely.polygons(shapely.get_rings(shapely.get_parts(still_open))))
    shape = Shape(curve, source.outline, even_odd=holes is not None)
    if source.keyline:
        shape, band = (
            replace(shape, stroke=source.keyline, width=_KEYLINE * width),
            band.buffer(0.55 * _KEYLINE * width),
        )
    return Drawing.of([shape, Stamp(art)]), band


def _smoothed(part: shapely.Polygon, reach: float) -> shapely.Geometry:
    """Each point of the edge moves to the mean of those within `reach` along it."""
    edge = part.exterior
    count = max(16, round(_STEPS * edge.length / reach))
    points = shapely.get_coordinates(
        shapely.line_interpolate_point(edge, np.arange(count) / count, normalized=True)
    )
    around = [np.roll(points, step, axis=0) for step in range(-_STEPS, _STEPS + 1)]
    return shapely.Polygon(np.mean(around, axis=0)).buffer(0)
