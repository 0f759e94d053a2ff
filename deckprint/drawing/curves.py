"""Making, moving and flattening curves."""

import math
from collections.abc import Iterable, Sequence

import shapely

from deckprint.drawing.shapes import Box, Curve, Matrix, Point, Segment


def polyline(points: Iterable[Sequence[float]]) -> Curve:
    return tuple(("L" if index else "M", (float(x), float(y))) for index, (x, y) in enumerate(points))


def polygon(points: Iterable[Sequence[float]]) -> Curve:
    return (*polyline(points), ("Z", ()))


def rectangle(box: Box, radius: float = 0) -> Curve:
    radius = min(radius, 0.499 * box.width, 0.499 * box.height)
    return rounded(box.grown(-radius).corners, radius)


def circle(x: float, y: float, radius: float) -> Curve:
    return rounded([(x, y)], radius)


def rounded(core: Sequence[Point], radius: float) -> Curve:
    """The edge of everything within `radius` of a point, or of a clockwise polygon with equal angles."""
    if radius <= 0:
        return polygon(core)
    corners = list(core) * 8 if len(core) == 1 else list(core)
    sweep = math.tau / len(corners)
    handle = 4 / 3 * math.tan(sweep / 4) * radius
    first_normal = math.atan2(corners[1][1] - corners[0][1], corners[1][0] - corners[0][0]) - math.pi / 2
    segments: list[Segment] = []
    for index, (x, y) in enumerate(corners):
        start, end = first_normal + (index - 1) * sweep, first_normal + index * sweep
        x0, y0 = x + radius * math.cos(start), y + radius * math.sin(start)
        x1, y1 = x + radius * math.cos(end), y + radius * math.sin(end)
        if not segments or len(core) > 1:
            segments.append(("L" if segments else "M", (x0, y0)))
        leaving = (x0 - handle * math.sin(start), y0 + handle * math.cos(start))
        arriving = (x1 + handle * math.sin(end), y1 - handle * math.cos(end))
        segments.append(("C", (*leaving, *arriving, x1, y1)))
    return (*segments, ("Z", ()))


def transformed(path: Curve, matrix: Matrix) -> Curve:
    return tuple(
        (verb, tuple(value for at in range(0, len(xy), 2) for value in matrix.apply(xy[at], xy[at + 1])))
        for verb, xy in path
    )


def flattened(path: Curve, steps: int = 8) -> list[list[Point]]:
    """The subpaths as points, with each curve cut into `steps` lines. A closed one repeats its start."""
    lines: list[list[Point]] = []
    for verb, numbers in path:
        if verb == "M":
            lines.append([(numbers[0], numbers[1])])
        elif verb == "L":
            lines[-1].append((numbers[0], numbers[1]))
        elif verb == "Z":
            lines[-1].append(lines[-1][0])
        else:
            (x0, y0), (x1, y1, x2, y2, x3, y3) = lines[-1][-1], numbers
            for step in range(1, steps + 1):
                t, rest = step / steps, 1 - step / steps
                a, b, c, d = rest**3, 3 * rest * rest * t, 3 * rest * t * t, t**3
                lines[-1].append((a * x0 + b * x1 + c * x2 + d * x3, a * y0 + b * y1 + c * y2 + d * y3))
    return lines


def from_geometry(geometry: shapely.Geometry) -> Curve:
    """Lines as they are, and polygons as their outer edges."""
    segments: list[Segment] = []
    for part in shapely.get_parts(geometry):
        if part.is_empty:
            continue
        segments += polygon(part.exterior.coords[:-1]) if part.area else polyline(part.coords)
    return tuple(segments)
