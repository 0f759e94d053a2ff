"""Masks of pixels: grown, shrunk, thinned, numbered, or traced as the outline that packing sees.

Their borders must be clear. An outline holds all visible ink, and is only ever simplified outwards.
"""

import math
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter

from deckprint.drawing.geometry import Floats, Outline
from deckprint.drawing.shapes import Box, Point

_OVERSAMPLING = 3

Mask = NDArray[np.bool_]
Numbers = NDArray[np.intp]

_AROUND = ((-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1))  # clockwise from above


VISIBLE = 8  # the least alpha that counts as ink
_MOST_PIXELS = 600
# As shares of a symbol's diameter:
_BAY = 0.12  # half the width of the widest bay that is closed
_SEAM = 0.012  # half the distance at which parts still count as one
_TOLERANCE = 0.0022


def contours(mask: NDArray[np.bool_]) -> list[Floats]:
    """The edges between set and unset pixels, as closed lines, where pixel (0, 0) covers 0 to 1.

    Only the edge is visited. contourpy, which gives the same lines, goes over three grids of floats.
    """
    # Rows and columns like both their neighbours hold no corner, so only the others need tracing.
    padded = np.pad(mask, 1)
    rows, columns = _changing(padded), _changing(padded.T)
    is_set, width = padded[rows].take(columns, axis=1).ravel(), len(columns)
    outwards = np.array([-1, -width, 1, width])  # through a pixel's sides, clockwise from the left

    def numbers(pixels: Numbers, sides: Numbers) -> Numbers:
        """In reading order, so that a line starts at its top left."""
        return np.asarray(4 * np.maximum(pixels, pixels + outwards[sides]) + np.array([0, 1, 3, 2])[sides])

    rims = [np.flatnonzero(is_set & ~np.roll(is_set, -step)) for step in outwards]
    pixels, sides = np.concatenate(rims), np.repeat(np.arange(4), [len(rim) for rim in rims])
    order = np.argsort(numbers(pixels, sides))
    pixels, sides = pixels[order], sides[order]
    # Clockwise, a line turns round its own pixel, goes straight on, or turns onto the pixel at the corner.
    ahead = pixels + outwards[(sides + 1) % 4]
    corner = ahead + outwards[sides]
    turns = np.where(is_set[ahead], np.where(is_set[corner], -1, 0), 1)
    following = numbers(np.choose(turns + 1, [corner, ahead, pixels]), (sides + turns) % 4)
    row, column = np.divmod([pixels, pixels + outwards[sides]], width)
    points = np.column_stack([columns[column].mean(0), rows[row].mean(0)]) - 0.5
    return [points[loop] for loop in _loops(np.searchsorted(numbers(pixels, sides), following).tolist())]


def _loops(following: list[int]) -> Iterator[list[int]]:
    is_seen = [False] * len(following)
    for start in range(len(following)):
        if not is_seen[start]:
            loop = [start, at := following[start]]
            while at != start:
                is_seen[at] = True
                loop.append(at := following[at])
            yield loop


def _changing(mask: NDArray[np.bool_]) -> NDArray[np.intp]:
    differs = np.pad((mask[1:] != mask[:-1]).any(1), 1, constant_values=True)
    return np.flatnonzero(differs[1:] | differs[:-1])


def regions(mask: NDArray[np.bool_]) -> list[shapely.Polygon]:
    """The separate parts of the mask with their holes, the largest first."""
    edges = [shapely.linearrings(line) for line in contours(mask) if len(line) > 3]
    parts = shapely.get_parts(shapely.build_area(shapely.GeometryCollection(edges)))
    return sorted(parts, key=lambda part: -part.area)


def painted(shape: shapely.Geometry, size: tuple[int, int], box: Box | None = None) -> NDArray[np.float32]:
    """How much of each pixel the shape covers, from 0 to 1, in a picture of that size which shows `box`.

    Without a box, the shape is in the picture's own pixels.
    """
    box = box or Box(0, 0, *size)
    image = Image.new("L", (size[0] * _OVERSAMPLING, size[1] * _OVERSAMPLING))
    draw, scale = ImageDraw.Draw(image), np.divide(image.size, (box.width, box.height))
    polygons = (part for part in shapely.get_parts(shape) if part.area)
    for polygon in sorted(polygons, key=lambda part: -shapely.Polygon(part.exterior).area):
        for at, ring in enumerate(shapely.get_rings(polygon)):
            points = (shapely.get_coordinates(ring) - box[:2]) * scale
            draw.polygon(points.ravel().tolist(), fill=0 if at else 255)
    return cover_of(image.reduce(_OVERSAMPLING))


def cover_of(grey: Image.Image) -> NDArray[np.float32]:
    """From 0 for black to 1 for white."""
    return np.asarray(grey, np.float32) * np.float32(1 / 255)


def share_nearby(mask: NDArray[np.bool_], radius: int) -> NDArray[np.uint8]:
    """How much of the square around each pixel is set, from 0 to 255."""
    return np.asarray(Image.fromarray(mask).convert("L").filter(ImageFilter.BoxBlur(radius)))


def grown(mask: Mask, radius: float) -> Mask:
    """Everything within `radius` pixels of the mask."""
    # As one long row, which is several times as fast. A gap keeps each row from spilling into the next.
    (height, width), gap = mask.shape, int(radius)
    rows = np.zeros((height + gap, width + gap), bool)
    rows[:height, :width] = mask
    cells = rows.ravel()
    result, wide, reach = np.zeros_like(cells), cells.copy(), 0
    for down in range(gap, -1, -1):
        while reach < int(math.sqrt(radius**2 - down**2)):
            reach += 1
            wide[reach:] |= cells[:-reach]
            wide[:-reach] |= cells[reach:]
        shift = down * (width + gap)
        result[shift:] |= wide[: len(cells) - shift]
        result[: len(cells) - shift] |= wide[shift:]
    return result.reshape(rows.shape)[:height, :width].copy()


def shrunk(mask: Mask, radius: float) -> Mask:
    return ~grown(~mask, radius)


def wide_parts(mask: Mask, radius: float) -> Mask:
    """What a disc can cover without leaving the mask."""
    return grown(shrunk(mask, radius), radius)


def rim_of(mask: Mask) -> Mask:
    return mask & grown(~mask, 1)


def extremes(levels: NDArray[np.uint8], reach: int) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
    """The least and the most in the square around each pixel."""
    least, most = levels.copy(), levels.copy()
    for result, pick in (least, np.minimum), (most, np.maximum):
        cells = result.reshape(-1)
        for step in (1, levels.shape[1]) * reach:
            pairs = pick(cells[step:], cells[:-step])
            pick(pairs[step:], pairs[:-step], out=cells[step:-step])
    return least, most


def numbered(values: NDArray[np.generic]) -> Numbers:
    """A number for each connected area of one value, in reading order from 0."""
    areas, lengths = _runs(values)
    return np.repeat(areas, lengths).reshape(values.shape)


def _runs(values: NDArray[np.generic]) -> tuple[Numbers, Numbers]:
    """For each run of one value along a row, the number of its area, and its length."""
    starts = np.ones(values.shape, bool)
    starts[:, 1:] = values[:, 1:] != values[:, :-1]
    runs = np.flatnonzero(starts)
    touching = np.flatnonzero((values[1:] == values[:-1]) & (starts[1:] | starts[:-1]))
    upper, lower = (np.searchsorted(runs, touching + step, "right") - 1 for step in (0, values.shape[1]))
    return joined(len(runs), upper, lower), np.diff(runs, append=values.size)


def joined(count: int, firsts: Numbers, seconds: Numbers) -> Numbers:
    """For each of `count` things, the number of the group that these pairs chain it into."""
    roots = np.arange(count)
    while not np.array_equal(one := roots[firsts], other := roots[seconds]):
        np.minimum.at(roots, np.maximum(one, other), np.minimum(one, other))
        while not np.array_equal(higher := roots[roots], roots):
            roots = higher
    return np.asarray((np.cumsum(roots == np.arange(count)) - 1)[roots])


def without_specks(mask: Mask, least: float) -> Mask:
    """Without the parts that have fewer pixels than `least`."""
    areas, lengths = _runs(mask)
    return mask & np.repeat((np.bincount(areas, lengths) >= least)[areas], lengths).reshape(mask.shape)


def skeleton(mask: Mask) -> Mask:
    """The middle line of each part, by Guo and Hall's thinning."""
    result = mask.copy()
    cells, left = result.reshape(-1).view(np.uint8), np.flatnonzero(mask)
    steps = [down * mask.shape[1] + across for down, across in _AROUND]
    before = -1
    while len(left) != before:
        before = len(left)
        for removable in _removable():
            code = np.zeros(len(left), np.uint8)
            for step in reversed(steps):
                code += code + cells.take(left + step, mode="clip")
            goes = removable.take(code)
            cells[left[goes]] = 0
            left = left[~goes]
    return result


@cache
def _removable() -> tuple[Mask, Mask]:
    """For each half of a round of thinning, and each pattern of eight neighbours."""
    around = (np.arange(256) >> np.arange(8)[:, None] & 1).astype(bool)
    sides, corners = around[::2], around[1::2]
    next_sides = np.roll(sides, -1, axis=0)
    crossings = (~sides & (corners | next_sides)).sum(0)
    weight = np.minimum((sides | corners).sum(0), (corners | next_sides).sum(0))
    is_spare = (crossings == 1) & (weight >= 2) & (weight <= 3)
    return (
        is_spare & ~((around[4] | around[5] | ~around[7]) & around[6]),
        is_spare & ~((around[0] | around[1] | ~around[3]) & around[2]),
    )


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
