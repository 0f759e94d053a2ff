"""The polygon that packing sees. It holds all visible ink, and is only ever simplified outwards."""

import math
from typing import NamedTuple

import contourpy
import numpy as np
import shapely
from numpy.typing import NDArray
from PIL import Image

from deckprint.graphics.drawing import Box, Point
from deckprint.graphics.geometry import Floats, Outline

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


def contours(mask: NDArray[np.bool_]) -> list[Floats]:
    """The edges between set and unset pixels, where pixel (0, 0) covers 0 to 1."""
    # Rows and columns like both their neighbours hold no corner, so only the others need tracing.
    padded = np.pad(mask, 1)
    rows, columns = _changing(padded), _changing(padded.T)
    xs, ys = np.meshgrid(columns - 0.5, rows - 0.5)
    # contourpy's front door spends longer on masked arrays than on the tracing.
    generator = contourpy.SerialContourGenerator(
        xs,
        ys,
        padded[rows][:, columns].astype(np.float64),
        np.ma.nomask,  # type: ignore[arg-type]
        corner_mask=False,
        line_type=contourpy.LineType.Separate,
        fill_type=contourpy.FillType.OuterOffset,
        quad_as_tri=False,
        z_interp=contourpy.ZInterp.Linear,
    )
    return [np.asarray(line, np.float64) for line in generator.lines(0.5)]


def _changing(mask: NDArray[np.bool_]) -> NDArray[np.intp]:
    differs = np.pad((mask[1:] != mask[:-1]).any(1), 1, constant_values=True)
    return np.flatnonzero(differs[1:] | differs[:-1])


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
