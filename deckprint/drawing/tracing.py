"""The polygon that packing sees. It holds all visible ink, and is only ever simplified outwards."""

import math
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from PIL import Image

from deckprint.drawing.geometry import Outline
from deckprint.drawing.masks import contours, regions
from deckprint.drawing.shapes import Box, Point

VISIBLE = 8  # the least alpha that counts as ink
_MOST_PIXELS = 600
# As shares of a symbol's diameter:
_BAY = 0.12  # half the width of the widest bay that is closed
_SEAM = 0.012  # half the distance at which parts still count as one
_TOLERANCE = 0.0022


class Traced(NamedTuple):
    outline: Outline
    anchor: Point
    span: float


def ink_of(alpha: Image.Image, box: Box) -> shapely.Geometry:
    """All that is visible, with holes filled, in the coordinates of `box`. Empty for a blank picture."""
    factor = math.ceil(max(alpha.size) / _MOST_PIXELS)
    visible = np.asarray(alpha) >= VISIBLE
    if factor > 1:
        visible = np.pad(visible, [(0, -side % factor) for side in visible.shape])
        visible = np.asarray(visible.reshape(len(visible) // factor, factor, -1, factor).any((1, 3)))
    edges = [shapely.linestrings(line) for line in contours(visible)]
    if len(edges) > 200:
        edges = [shapely.GeometryCollection(edges).convex_hull]
    edges = shapely.simplify(edges, 0.75, preserve_topology=False)
    # The buffer returns what tracing and simplifying cut off.
    bands = shapely.buffer(edges, 0.8, cap_style="square", join_style="mitre", mitre_limit=1.5)
    pixel = np.array([box.width / alpha.width, box.height / alpha.height]) * factor
    return shapely.transform(filled(filled(bands)), lambda points: points * pixel + box[:2])


def holes_of(alpha: Image.Image, box: Box) -> shapely.Geometry:
    """The clear places that the ink encloses, in the coordinates of `box`."""
    small = alpha.reduce(math.ceil(max(alpha.size) / _MOST_PIXELS))
    around = shapely.box(0, 0, *small.size).exterior
    clear = (
        part for part in regions(np.asarray(small) < VISIBLE) if part.area > 9 and part.distance(around) > 0.6
    )
    pixel = np.array([box.width / small.width, box.height / small.height])
    return shapely.transform(
        shapely.MultiPolygon(list(clear)).simplify(0.75), lambda points: points * pixel + box[:2]
    )


def filled(ink: shapely.Geometry | NDArray[np.object_]) -> shapely.Geometry:
    parts = shapely.polygons(shapely.get_exterior_ring(shapely.get_parts(ink)))
    return parts[0] if len(parts) == 1 else shapely.union_all(parts)


def traced(ink: shapely.Geometry) -> Traced:
    """Narrow bays are closed and separate parts are wrapped together, so that nothing can lodge there."""
    hull = ink.convex_hull
    diameter = 2 * float(shapely.minimum_bounding_radius(hull))
    tolerance = _TOLERANCE * diameter
    body = hull
    rough = ink.simplify(2 * tolerance)  # wide buffers are slow on fine detail
    if (
        shapely.get_num_geometries(ink) == 1
        or rough.buffer(_SEAM * diameter, quad_segs=1).geom_type == "Polygon"
    ):
        bay = _BAY * diameter
        closed = filled(rough.buffer(bay, quad_segs=4)).buffer(-bay - 2 * tolerance, quad_segs=4)
        body = filled(shapely.union(closed, ink))
    body = filled(body.buffer(tolerance * 1.05, join_style="mitre", mitre_limit=1.5).simplify(tolerance))
    if body.geom_type != "Polygon" or not body.covers(ink):
        body = hull.buffer(tolerance * 1.2, join_style="mitre", mitre_limit=1.5).simplify(tolerance)
    anchor = np.round(Box(*shapely.minimum_bounding_circle(body).bounds).centre, 4)
    points = shapely.get_coordinates(body)[:-1] - anchor
    span = round(2.0001 * float(np.hypot(*points.T).max()), 4)
    corners = shapely.get_coordinates(hull) @ np.array([1, 1j])
    length = float(np.abs(corners[:, None] - corners).max())
    outline = Outline((points / span).round(5), round(ink.area / span**2, 6), round(length / span, 5))
    return Traced(outline, (float(anchor[0]), float(anchor[1])), span)
