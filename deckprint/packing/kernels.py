"""The compiled inner loops. They share a file because numba's cache notices changes to one file only.

A `state` has a row for each symbol: x, y, angle in radians, and the log of its size.
"""

import math
from collections.abc import Callable
from typing import NamedTuple, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

from deckprint.graphics.geometry import Floats

Function = TypeVar("Function", bound=Callable[..., object])

GRID = 96
EXTENT = 0.8  # a distance grid reaches this far from the centre of its outline
_RADIUS = 0.505  # no outline reaches further
_STACKED = 0.2  # centres closer than this share of two sizes lie on top of each other
_RANK_STEP = 0.012  # the least difference between the log sizes of neighbouring ranks


class Pieces(NamedTuple):
    """The symbols of one card, from the lowest rank to the highest."""

    grids: NDArray[np.float32]  # signed distances, for every outline of the deck
    rims: Floats  # points along every outline of the deck: x, y and the distance walked
    grid: NDArray[np.int64]  # per symbol: its grid
    rim: NDArray[np.int64]  # per symbol: its first and last row of `rims`
    ink: Floats  # area at size 1
    bulk: Floats  # how much larger a symbol looks than its size says, as a log
    least: Floats  # the bounds of a log size, relative to the card's common scale
    most: Floats
    floor: Floats  # the least log size, whatever the scale


class Table(NamedTuple):
    """The room on the card: everything within `reach` of a convex core."""

    core: Floats
    reach: float
    gap: float
    unit: float  # the side of one symbol's share of the area
    turn: float  # the largest angle either way; infinite if there is no limit


def compiled(function: Function) -> Function:
    try:
        return cast(Function, numba.njit(cache=True, nogil=True, error_model="numpy")(function))
    except RuntimeError:  # there is nowhere to keep the compiled code
        return cast(Function, numba.njit(nogil=True, error_model="numpy")(function))


def inlined(function: Function) -> Function:
    return cast(Function, numba.njit(inline="always", error_model="numpy")(function))


@compiled
def fill_distance_grid(points: Floats, grid: NDArray[np.float32]) -> None:
    xs, nearest = np.empty(GRID), np.empty(GRID)
    for column in range(GRID):
        xs[column] = EXTENT * (2 * column / (GRID - 1) - 1)
    for row in range(GRID):
        y = EXTENT * (2 * row / (GRID - 1) - 1)
        nearest.fill(9.0)
        for edge in range(len(points)):
            x0, y0 = points[edge - 1, 0], points[edge - 1, 1]
            dx, dy = points[edge, 0] - x0, points[edge, 1] - y0
            inverse = 1 / max(dx * dx + dy * dy, 1e-18)
            for column in range(GRID):
                px, py = xs[column] - x0, y - y0
                along = min(1.0, max(0.0, (px * dx + py * dy) * inverse))
                nearest[column] = min(nearest[column], (px - along * dx) ** 2 + (py - along * dy) ** 2)
        for column in range(GRID):
            grid[row, column] = math.sqrt(nearest[column])
        for edge in range(len(points)):
            x0, y0, x1, y1 = points[edge - 1, 0], points[edge - 1, 1], points[edge, 0], points[edge, 1]
            if (y0 > y) != (y1 > y):
                crossing = x0 + (y - y0) * (x1 - x0) / (y1 - y0)
                for column in range(int((crossing / EXTENT + 1) * (GRID - 1) / 2) + 1):
                    grid[row, column] = -grid[row, column]


@inlined
def _distance(grids: NDArray[np.float32], grid: int, x: float, y: float) -> tuple[float, float, float]:
    """The distance from an outline, and its gradient. Past the grid, it grows with the radius."""
    beyond = 0.0
    if x * x + y * y > 0.62:
        radius = math.sqrt(x * x + y * y)
        beyond = radius - 0.787
        x, y = x * 0.787 / radius, y * 0.787 / radius
    cells = (GRID - 1) / (2 * EXTENT)
    u, v = (x + EXTENT) * cells, (y + EXTENT) * cells
    column, row = int(u), int(v)
    u, v = u - column, v - row
    a, b = grids[grid, row, column], grids[grid, row, column + 1]
    c, d = grids[grid, row + 1, column], grids[grid, row + 1, column + 1]
    top, bottom = a + (b - a) * u, c + (d - c) * u
    return (
        top + (bottom - top) * v + beyond,
        ((b - a) * (1 - v) + (d - c) * v) * cells,
        (bottom - top) * cells,
    )


@inlined
def _outside(core: Floats, reach: float, x: float, y: float) -> tuple[float, float, float]:
    """How far a point lies outside the room, and the way out. Rows of `core`: corner, direction, length."""
    side, furthest = 0, -1e9
    for edge in range(len(core)):
        out = (x - core[edge, 0]) * core[edge, 3] - (y - core[edge, 1]) * core[edge, 2]
        if out > furthest:
            side, furthest = edge, out
    if furthest <= 0 and len(core) > 1:
        return furthest - reach, core[side, 3], -core[side, 2]
    x, y = x - core[side, 0], y - core[side, 1]
    along = min(core[side, 4], max(0.0, x * core[side, 2] + y * core[side, 3]))
    x, y = x - along * core[side, 2], y - along * core[side, 3]
    distance = math.sqrt(x * x + y * y) + 1e-12
    return distance - reach, x / distance, y / distance


@compiled
def _pressure(
    pieces: Pieces, table: Table, frames: Floats, air: float, rough: bool, force: Floats
) -> tuple[float, float]:
    """The squared shortfall of every gap and the worst shortfall; `force` receives the gradient.

    `frames` has a row for each symbol: x, y, size × cos, size × sin, size. When `rough`, a pair is
    measured one way only, the smaller against the larger, and at fewer points.
    """
    grids, rims, core, reach, gap = pieces.grids, pieces.rims, table.core, table.reach, table.gap + air
    count, energy, worst = len(frames), 0.0, 0.0
    force.fill(0.0)
    for one in range(count):
        x, y, cos, sin, size = frames[one, 0], frames[one, 1], frames[one, 2], frames[one, 3], frames[one, 4]
        first, last, stretch = pieces.rim[one, 0], pieces.rim[one, 1], (1.3 if rough else 1.0) / size
        # A symbol is measured against every other, and in its own turn against the card's edge.
        for other in range(count):
            dx, dy, other_size = x - frames[other, 0], y - frames[other, 1], frames[other, 4]
            if other == one:
                if _outside(core, reach, x, y)[0] + air / 2 + _RADIUS * size < 0:
                    continue
            elif (rough and other < one) or dx * dx + dy * dy > (_RADIUS * (size + other_size) + gap) ** 2:
                continue
            grid, inverse = pieces.grid[other], 1 / other_size
            other_cos, other_sin = frames[other, 2] * inverse, frames[other, 3] * inverse
            clear_until, point, sunk = -1.0, first - 1, 0.0
            while True:
                point += 1
                while point + 4 < last and rims[point + 4, 2] < clear_until:
                    point += 5
                while point < last and rims[point, 2] < clear_until:
                    point += 1
                if point >= last:
                    break
                px = cos * rims[point, 0] - sin * rims[point, 1]
                py = sin * rims[point, 0] + cos * rims[point, 1]
                qx, qy, distance = px + dx, py + dy, 0.0
                if other == one:
                    short, nx, ny = _outside(core, reach, x + px, y + py)
                    short += air / 2
                else:
                    u, v = other_cos * qx + other_sin * qy, other_cos * qy - other_sin * qx
                    distance, du, dv = _distance(grids, grid, u * inverse, v * inverse)
                    distance *= other_size
                    short = gap - distance
                    nx, ny = other_sin * dv - other_cos * du, -other_sin * du - other_cos * dv
                # No point closer along the rim than the slack can fall short either.
                clear_until = rims[point, 2] + max(-short * stretch, 0.03 * rough)
                if short <= 0:
                    continue
                energy += short * short
                worst = max(worst, short)
                nx, ny = nx * short, ny * short
                force[one, 0] += nx
                force[one, 1] += ny
                force[one, 2] += px * ny - py * nx
                force[one, 3] += px * nx + py * ny
                if other != one:
                    force[other, 0] -= nx
                    force[other, 1] -= ny
                    force[other, 2] -= qx * ny - qy * nx
                    force[other, 3] -= qx * nx + qy * ny + distance * short
                    sunk -= min(0.0, distance)
            # With one symbol on top of another, the pushes on its rim cancel, and the card would shrink instead.
            if sunk > 0 and dx * dx + dy * dy < (_STACKED * (size + other_size)) ** 2:
                push = sunk / (math.sqrt(dx * dx + dy * dy) + 1e-9)
                nx, ny = push * dx, push * dy
                force[one, 0] -= nx
                force[one, 1] -= ny
                force[other, 0] += nx
                force[other, 1] += ny
    return energy, worst


@inlined
def _frame(frames: Floats, state: Floats, one: int, size: float) -> None:
    frames[one, 0], frames[one, 1], frames[one, 4] = state[one, 0], state[one, 1], size
    frames[one, 2], frames[one, 3] = size * math.cos(state[one, 2]), size * math.sin(state[one, 2])


@compiled
def relax(
    pieces: Pieces,
    table: Table,
    state: Floats,
    flex: Floats,
    fresh: Floats,
    scale: float,
    steps: int,
    heat: float,
    cold: float,
    spreading: bool,
) -> tuple[float, float]:
    """Move all symbols by Adam, while the common scale is steered towards an ever smaller overlap.

    A log size is `scale + flex`. A symbol starts smaller by its `fresh`, so that it grows into its place
    and does not hook into others. When `spreading`, sizes stay and the gaps widen instead.
    Returns the scale and the worst remaining shortfall.
    """
    count, unit = len(state), table.unit
    frames, force = np.zeros((count, 5)), np.zeros((count, 4))
    moment, power = np.zeros((count, 3)), np.zeros((count, 2))
    air = worst = 0.0
    for step in range(steps + 1):
        temperature = heat * (cold / heat) ** (step / steps)
        youth = max(0.0, 1 - 4 * step / steps)
        for one in range(count):
            if not spreading:
                state[one, 3] = max(scale + flex[one], pieces.floor[one])
            _frame(frames, state, one, math.exp(state[one, 3] - youth * fresh[one]))
        energy, worst = _pressure(pieces, table, frames, air, temperature > 0.005, force)
        if step == steps:
            break
        pressed = inked = 1e-30
        for one in range(count):
            pressed += force[one, 3]
            inked += pieces.ink[one] * frames[one, 4] ** 2
        warmed = 1 - 0.95 ** (step + 1)
        for one in range(count):
            for axis in range(3):
                moment[one, axis] += 0.2 * (force[one, axis] - moment[one, axis])
            power[one, 0] += 0.05 * (force[one, 0] ** 2 + force[one, 1] ** 2 - power[one, 0])
            power[one, 1] += 0.05 * (force[one, 2] ** 2 - power[one, 1])
            stride = 1.6 * temperature * unit / (math.sqrt(power[one, 0] / warmed) + 1e-12)
            state[one, 0] -= stride * moment[one, 0]
            state[one, 1] -= stride * moment[one, 1]
            stride = 3.0 * temperature / (math.sqrt(power[one, 1] / warmed) + 1e-12)
            state[one, 2] = min(table.turn, max(-table.turn, state[one, 2] - stride * moment[one, 2]))
            # Ink is gained where a symbol bears less than its share of the pressure.
            burden = force[one, 3] / pressed * inked / (pieces.ink[one] * frames[one, 4] ** 2)
            flex[one] += 0.25 * temperature * max(-2.0, min(1.0, 1 - burden))
        for one in range(count):
            if one:
                excess = flex[one - 1] + pieces.bulk[one - 1] + _RANK_STEP - flex[one] - pieces.bulk[one]
                excess = min(excess, 2 * temperature)
                if excess > 0:
                    flex[one - 1] = max(pieces.least[one - 1], flex[one - 1] - excess / 2)
                    flex[one] += excess / 2
            flex[one] = min(pieces.most[one], max(pieces.least[one], flex[one]))
        slack = max(-0.05, 0.4 * (temperature - math.sqrt(energy / count) / unit))
        if spreading:
            air = max(0.0, air + 2 * slack * unit)
        else:
            scale += slack
    return scale, worst - air / 2


@compiled
def largest_hole(pieces: Pieces, table: Table, state: Floats, probes: Floats) -> tuple[float, int]:
    """The radius of the largest empty circle about one of the probes, and that probe."""
    frames = np.zeros((len(state), 5))
    for one in range(len(state)):
        _frame(frames, state, one, math.exp(state[one, 3]))
    largest, where = 0.0, 0
    for probe in range(len(probes)):
        x, y = probes[probe, 0], probes[probe, 1]
        clear = table.gap - _outside(table.core, table.reach, x, y)[0]
        for one in range(len(state)):
            if clear <= largest:
                break
            dx, dy, size = x - frames[one, 0], y - frames[one, 1], frames[one, 4]
            if dx * dx + dy * dy < (clear + _RADIUS * size) ** 2:
                cos, sin = frames[one, 2] / size**2, frames[one, 3] / size**2
                u, v = cos * dx + sin * dy, cos * dy - sin * dx
                clear = min(clear, size * _distance(pieces.grids, pieces.grid[one], u, v)[0])
        if clear > largest:
            largest, where = clear, probe
    return largest - table.gap, where
