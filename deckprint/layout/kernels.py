"""The compiled inner loops.

They share a file with their constants because numba's cache notices changes to one file only.
A `state` has a row for each symbol: x, y, angle in radians, and the log of its size.
"""

import math
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

from deckprint.drawing.geometry import Floats

Function = TypeVar("Function", bound=Callable[..., object])

_LEAN = {
    "error_model": "numpy",
    "no_cfunc_wrapper": True,
    "fastmath": {"contract", "arcp", "nsz", "reassoc"},  # but infinities stay what they are
}

# Distances, for an outline of size 1
GRID = 96  # samples along each side of a distance grid
EXTENT = 0.8  # a distance grid reaches this far from the centre of its outline
_READ_RADIUS = 0.787  # a grid is read no further out, so that the next cell exists
_READ_RADIUS_SQUARED = 0.62  # rounded up
_RADIUS = 0.505  # no outline reaches further
_BEYOND_GRID_SQUARED = 9.0  # more than any squared distance within a grid

# Pressure
_STACKED = 0.2  # centres closer than this share of two sizes lie on top of each other
_ROUGH_ABOVE = 0.005  # the temperature above which a rough measure will do
_ROUGH_STRETCH = 1.3  # a rough measure skips this much more of a rim than is sure to be clear
_ROUGH_SPACING = 0.03  # and at least this much, at size 1, or as much as the temperature
_LEAP = 5  # rim points that are skipped at once

# Adam
_MOMENT_RATE = 0.2  # the weight of a step's force in its running mean: 1 − β₁
_POWER_RATE = 0.05  # the same for the squared force: 1 − β₂
_MOVE_STRIDE = 1.6  # a step's length at temperature 1, in the table's units
_TURN_STRIDE = 3.0  # a step's turn at temperature 1, in radians

# Sizes, as logs
_GROWTH_PACE = 4  # a fresh symbol is fully grown after the first of so many parts of a run
_FLEX_STRIDE = 0.25  # how much a symbol under no pressure grows in a step at temperature 1
_FASTEST_SHRINK = 2.0  # an overburdened symbol shrinks at most so many times as fast
_RANK_STEP = 0.012  # the least difference between the log sizes of neighbouring ranks
_RANK_STRIDE = 2  # how much of a wrong order of ranks is mended in a step at temperature 1
_SCALE_GAIN = 0.4  # how strongly the common scale follows the overlap's distance from its target
_LARGEST_DROP = 0.05  # of the common scale in one step
_AIR_GAIN = 2  # when spreading, the gaps widen so many times as fast as the scale would grow

# Each keeps a divisor from being zero.
_TINY_OFFSET = 1e-9  # between two centres
_TINY = 1e-12  # a distance or a force
_TINY_SQUARE = 1e-18  # an edge's squared length
_TINY_SUM = 1e-30  # a card's pressure or ink


_cache_folders: set[Path] = set()


def compiled(function: Function) -> Function:
    kernel = numba.njit(nogil=True, **_LEAN)(function)
    with suppress(RuntimeError):  # there is nowhere to keep the compiled code
        kernel.enable_caching()
        _cache_folders.add(Path(kernel.stats.cache_path))
    return cast(Function, kernel)


def inlined(function: Function) -> Function:
    return cast(Function, numba.njit(forceinline=True, no_cpython_wrapper=True, **_LEAN)(function))


def drop_compiled_code() -> None:
    for folder in _cache_folders:
        with suppress(OSError):
            for path in folder.glob("kernels.*.nb[ic]"):
                path.unlink()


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
    posts: Floats | None  # points all over any artwork that symbols keep clear of


_index = np.uintp  # numba checks every signed index, in case it counts from the end


def fill_distance_grid(points: Floats, grid: NDArray[np.float32]) -> None:
    _fill_distance_grid(points, grid, np.linspace(-EXTENT, EXTENT, GRID), np.empty(GRID))


@compiled
def _fill_distance_grid(points: Floats, grid: NDArray[np.float32], xs: Floats, nearest: Floats) -> None:
    for row in range(GRID):
        y = xs[row]
        for column in range(GRID):
            nearest[column] = _BEYOND_GRID_SQUARED
        for edge in range(len(points)):
            x0, y0 = points[edge - 1, 0], points[edge - 1, 1]
            dx, dy = points[edge, 0] - x0, points[edge, 1] - y0
            inverse = 1 / max(dx * dx + dy * dy, _TINY_SQUARE)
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
    if x * x + y * y > _READ_RADIUS_SQUARED:
        radius = math.sqrt(x * x + y * y)
        beyond = radius - _READ_RADIUS
        x, y = x * _READ_RADIUS / radius, y * _READ_RADIUS / radius
    cells = (GRID - 1) / (2 * EXTENT)
    u, v = (x + EXTENT) * cells, (y + EXTENT) * cells
    left, upper = int(u), int(v)
    u, v = u - left, v - upper
    column, right, row, lower = _index(left), _index(left + 1), _index(upper), _index(upper + 1)
    a, b = grids[grid, row, column], grids[grid, row, right]
    c, d = grids[grid, lower, column], grids[grid, lower, right]
    top, bottom = a + (b - a) * u, c + (d - c) * u
    return (
        top + (bottom - top) * v + beyond,
        ((b - a) * (1 - v) + (d - c) * v) * cells,
        (bottom - top) * cells,
    )


@inlined
def _outside(core: Floats, reach: float, x: float, y: float) -> tuple[float, float, float]:
    """How far a point lies outside the room, and the way out. Rows of `core`: corner, direction, length."""
    if len(core) == 1:  # a round card
        x, y = x - core[0, 0], y - core[0, 1]
        distance = math.sqrt(x * x + y * y) + _TINY
        return distance - reach, x / distance, y / distance
    side, furthest = 0, -math.inf
    for edge in range(len(core)):
        out = (x - core[edge, 0]) * core[edge, 3] - (y - core[edge, 1]) * core[edge, 2]
        if out > furthest:
            side, furthest = edge, out
    if furthest <= 0:
        return furthest - reach, core[side, 3], -core[side, 2]
    x, y = x - core[side, 0], y - core[side, 1]
    along = min(core[side, 4], max(0.0, x * core[side, 2] + y * core[side, 3]))
    x, y = x - along * core[side, 2], y - along * core[side, 3]
    distance = math.sqrt(x * x + y * y) + _TINY
    return distance - reach, x / distance, y / distance


@inlined
def _onward(rims: Floats, point: int, last: int, skipped: float) -> int:
    """The next point that lies at least so far along the rim."""
    clear_until = rims[_index(point), 2] + skipped
    point += 1
    while point + (_LEAP - 1) < last and rims[_index(point + _LEAP - 1), 2] < clear_until:
        point += _LEAP
    while point < last and rims[_index(point), 2] < clear_until:
        point += 1
    return point


@inlined
def _add(force: Floats, one: int, x: float, y: float, turn: float, growth: float) -> None:
    force[one, 0] += x
    force[one, 1] += y
    force[one, 2] += turn
    force[one, 3] += growth


@inlined
def _edge_pressure(
    pieces: Pieces, table: Table, frames: Floats, one: int, air: float, spacing: float, force: Floats
) -> tuple[float, float]:
    """Of one symbol against the card's edge."""
    x, y, cos, sin, size = frames[one, 0], frames[one, 1], frames[one, 2], frames[one, 3], frames[one, 4]
    rims, point, last = pieces.rims, pieces.rim[one, 0], pieces.rim[one, 1]
    stretch = (_ROUGH_STRETCH if spacing else 1.0) / size
    energy = worst = push_x = push_y = turn = growth = 0.0
    while point < last:
        rx, ry = rims[_index(point), 0], rims[_index(point), 1]
        px, py = cos * rx - sin * ry, sin * rx + cos * ry
        short, nx, ny = _outside(table.core, table.reach, x + px, y + py)
        short += air / 2
        if short <= 0:
            point = _onward(rims, point, last, max(-short * stretch, spacing))
            continue
        point = _onward(rims, point, last, spacing)
        energy, worst = energy + short * short, max(worst, short)
        nx, ny = nx * short, ny * short
        push_x, push_y = push_x + nx, push_y + ny
        turn, growth = turn + px * ny - py * nx, growth + px * nx + py * ny
    _add(force, one, push_x, push_y, turn, growth)
    return energy, worst


@inlined
def _pair_pressure(
    pieces: Pieces, frames: Floats, one: int, other: int, gap: float, spacing: float, force: Floats
) -> tuple[float, float]:
    """Of one symbol's rim against the other's distances. The walk is in the other's own coordinates."""
    dx, dy = frames[one, 0] - frames[other, 0], frames[one, 1] - frames[other, 1]
    size, unit = frames[one, 4], frames[other, 4]
    cos, sin = frames[other, 2] / unit**2, frames[other, 3] / unit**2
    x, y = cos * dx + sin * dy, cos * dy - sin * dx
    a, b = cos * frames[one, 2] + sin * frames[one, 3], cos * frames[one, 3] - sin * frames[one, 2]
    grids, grid, gap = pieces.grids, pieces.grid[other], gap / unit
    if _distance(grids, grid, x, y)[0] > _RADIUS * size / unit + gap:
        return 0.0, 0.0
    rims, point, last = pieces.rims, pieces.rim[one, 0], pieces.rim[one, 1]
    stretch = (_ROUGH_STRETCH if spacing else 1.0) * unit / size
    energy = worst = push_x = push_y = turn = growth = swell = sunk = 0.0
    while point < last:
        rx, ry = rims[_index(point), 0], rims[_index(point), 1]
        px, py = a * rx - b * ry, b * rx + a * ry
        distance, nx, ny = _distance(grids, grid, x + px, y + py)
        short = gap - distance
        if short <= 0:  # no point closer along the rim than the slack can fall short either
            point = _onward(rims, point, last, max(-short * stretch, spacing))
            continue
        point = _onward(rims, point, last, spacing)
        energy, worst = energy + short * short, max(worst, short)
        nx, ny = -nx * short, -ny * short
        push_x, push_y = push_x + nx, push_y + ny
        turn, growth = turn + px * ny - py * nx, growth + px * nx + py * ny
        swell, sunk = swell + distance * short, sunk - min(0.0, distance)
    if not worst:
        return 0.0, 0.0
    other_turn, other_growth = turn + x * push_y - y * push_x, growth + x * push_x + y * push_y + swell
    # With one symbol on top of another, the pushes on its rim cancel, and the card would shrink instead.
    if dx * dx + dy * dy < (_STACKED * (size + unit)) ** 2:
        apart = sunk / (math.sqrt(x * x + y * y) + _TINY_OFFSET)
        push_x, push_y = push_x - apart * x, push_y - apart * y
    area = unit * unit
    push_x, push_y = (cos * push_x - sin * push_y) * area, (sin * push_x + cos * push_y) * area
    _add(force, one, push_x, push_y, turn * area, growth * area)
    _add(force, other, -push_x, -push_y, -other_turn * area, -other_growth * area)
    return energy * area, worst * unit


@inlined
def _pressure(
    pieces: Pieces, table: Table, frames: Floats, air: float, temperature: float, force: Floats
) -> tuple[float, float]:
    """The squared shortfall of every gap and the worst shortfall; `force` receives the gradient.

    `frames` has a row for each symbol: x, y, size × cos, size × sin, size. While it is hot, a pair is
    measured one way only, the smaller against the larger, and at fewer points.
    """
    rough, gap = temperature > _ROUGH_ABOVE, table.gap + air
    spacing = max(_ROUGH_SPACING, temperature) * rough
    count, energy, worst = len(frames), 0.0, 0.0
    for one in range(count):
        force[one, 0] = force[one, 1] = force[one, 2] = force[one, 3] = 0.0
    for one in range(count):
        x, y, radius = frames[one, 0], frames[one, 1], _RADIUS * frames[one, 4]
        if _outside(table.core, table.reach, x, y)[0] + air / 2 + radius > 0:
            more, short = _edge_pressure(pieces, table, frames, one, air, spacing, force)
            energy, worst = energy + more, max(worst, short)
        for other in range(one if rough else 0, count):
            reach = radius + gap + _RADIUS * frames[other, 4]
            if (x - frames[other, 0]) ** 2 + (y - frames[other, 1]) ** 2 < reach**2 and other != one:
                more, short = _pair_pressure(pieces, frames, one, other, gap, spacing, force)
                energy, worst = energy + more, max(worst, short)
    return energy, worst


@inlined
def _post_pressure(
    pieces: Pieces, posts: Floats, frames: Floats, gap: float, force: Floats
) -> tuple[float, float]:
    """As `_pressure`, against the posts. It adds to `force`."""
    energy = worst = 0.0
    for post in range(len(posts)):
        for one in range(len(frames)):
            dx, dy, size = posts[post, 0] - frames[one, 0], posts[post, 1] - frames[one, 1], frames[one, 4]
            if dx * dx + dy * dy > (_RADIUS * size + gap) ** 2:
                continue
            cos, sin = frames[one, 2] / size, frames[one, 3] / size
            u, v = (cos * dx + sin * dy) / size, (cos * dy - sin * dx) / size
            distance, du, dv = _distance(pieces.grids, pieces.grid[one], u, v)
            short = gap - distance * size
            if short > 0:
                nx, ny = (cos * du - sin * dv) * short, (sin * du + cos * dv) * short
                _add(force, one, nx, ny, dx * ny - dy * nx, dx * nx + dy * ny - distance * size * short)
                energy, worst = energy + short * short, max(worst, short)
    return energy, worst


@inlined
def _frame(frames: Floats, state: Floats, one: int, size: float) -> None:
    frames[one, 0], frames[one, 1], frames[one, 4] = state[one, 0], state[one, 1], size
    frames[one, 2], frames[one, 3] = size * math.cos(state[one, 2]), size * math.sin(state[one, 2])


@inlined
def _move(
    table: Table, state: Floats, force: Floats, moment: Floats, power: Floats, step: int, temperature: float
) -> None:
    """One step of Adam. x and y share their `power`, so that no direction is favoured."""
    warmed = 1 - (1 - _POWER_RATE) ** (step + 1)
    for one in range(len(state)):
        for axis in range(3):
            moment[one, axis] += _MOMENT_RATE * (force[one, axis] - moment[one, axis])
        power[one, 0] += _POWER_RATE * (force[one, 0] ** 2 + force[one, 1] ** 2 - power[one, 0])
        power[one, 1] += _POWER_RATE * (force[one, 2] ** 2 - power[one, 1])
        stride = _MOVE_STRIDE * temperature * table.unit / (math.sqrt(power[one, 0] / warmed) + _TINY)
        state[one, 0] -= stride * moment[one, 0]
        state[one, 1] -= stride * moment[one, 1]
        stride = _TURN_STRIDE * temperature / (math.sqrt(power[one, 1] / warmed) + _TINY)
        state[one, 2] = min(table.turn, max(-table.turn, state[one, 2] - stride * moment[one, 2]))


@inlined
def _share_pressure(ink: Floats, frames: Floats, force: Floats, flex: Floats, temperature: float) -> None:
    """Ink is gained where a symbol bears less than its share of the pressure."""
    pressed = inked = _TINY_SUM
    for one in range(len(flex)):
        pressed += force[one, 3]
        inked += ink[one] * frames[one, 4] ** 2
    for one in range(len(flex)):
        burden = force[one, 3] / pressed * inked / (ink[one] * frames[one, 4] ** 2)
        flex[one] += _FLEX_STRIDE * temperature * max(-_FASTEST_SHRINK, min(1.0, 1 - burden))


@inlined
def _keep_ranks(bulk: Floats, least: Floats, most: Floats, flex: Floats, temperature: float) -> None:
    """Each symbol stays within its bounds, and is nudged to look larger than the one ranked below it."""
    for one in range(len(flex)):
        if one:
            excess = flex[one - 1] + bulk[one - 1] + _RANK_STEP - flex[one] - bulk[one]
            excess = min(excess, _RANK_STRIDE * temperature)
            if excess > 0:
                flex[one - 1] = max(least[one - 1], flex[one - 1] - excess / 2)
                flex[one] += excess / 2
        flex[one] = min(most[one], max(least[one], flex[one]))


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
    frames, force, moment, power = (np.zeros((len(state), columns)) for columns in (5, 4, 3, 2))
    run = scale, steps, heat, cold, spreading
    return _relax(pieces, table, table.posts, state, flex, fresh, run, frames, force, moment, power)


@compiled
def _relax(
    pieces: Pieces,
    table: Table,
    posts: Floats | None,  # on their own, so that numba compiles no code for them if there are none
    state: Floats,
    flex: Floats,
    fresh: Floats,
    run: tuple[float, int, float, float, bool],
    frames: Floats,
    force: Floats,
    moment: Floats,
    power: Floats,
) -> tuple[float, float]:
    scale, steps, heat, cold, spreading = run
    count, unit = len(state), table.unit
    air = worst = 0.0
    for step in range(steps + 1):
        temperature = heat * (cold / heat) ** (step / steps)
        youth = max(0.0, 1 - _GROWTH_PACE * step / steps)
        for one in range(count):
            if not spreading:
                state[one, 3] = max(scale + flex[one], pieces.floor[one])
            _frame(frames, state, one, math.exp(state[one, 3] - youth * fresh[one]))
        energy, worst = _pressure(pieces, table, frames, air, temperature, force)
        if posts is not None:
            against_posts, worst_post = _post_pressure(pieces, posts, frames, table.gap + air, force)
            energy, worst = energy + against_posts, max(worst, worst_post)
        if step == steps:
            break
        _move(table, state, force, moment, power, step, temperature)
        _share_pressure(pieces.ink, frames, force, flex, temperature)
        _keep_ranks(pieces.bulk, pieces.least, pieces.most, flex, temperature)
        slack = max(-_LARGEST_DROP, _SCALE_GAIN * (temperature - math.sqrt(energy / count) / unit))
        if spreading:
            air = max(0.0, air + _AIR_GAIN * slack * unit)
        else:
            scale += slack
    return scale, worst - air / 2


def largest_hole(pieces: Pieces, table: Table, state: Floats, probes: Floats) -> tuple[float, int]:
    """The radius of the largest empty circle about one of the probes, and that probe."""
    return _largest_hole(pieces, table, table.posts, state, probes, np.empty((len(state), 5)))


@compiled
def _largest_hole(
    pieces: Pieces, table: Table, posts: Floats | None, state: Floats, probes: Floats, frames: Floats
) -> tuple[float, int]:
    for one in range(len(state)):
        _frame(frames, state, one, math.exp(state[one, 3]))
    largest, where = 0.0, 0
    for probe in range(len(probes)):
        x, y = probes[probe, 0], probes[probe, 1]
        clear = table.gap - _outside(table.core, table.reach, x, y)[0]
        if posts is not None:
            for post in range(len(posts)):
                clear = min(clear, math.sqrt((x - posts[post, 0]) ** 2 + (y - posts[post, 1]) ** 2))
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
