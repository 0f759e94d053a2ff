"""Packing one card at a time, and accepting only what passes the exact check. Relative sizes are logarithms."""

import math
from collections.abc import Iterable, Sequence
from functools import cache, partial
from random import Random
from typing import NamedTuple

import numpy as np
import shapely
from numba.core import event

from deckprint.drawing.geometry import Floats, Outline, Room, within_half_turn
from deckprint.layout import kernels
from deckprint.layout.kernels import drop_compiled_code
from deckprint.layout.lattice import lattice
from deckprint.layout.search import BOLD, BUDGETS, CAREFUL, CROWD, Search, obstacles_in
from deckprint.layout.settings import DIGITS, LayoutOptions, Piece
from deckprint.messages.problems import problem
from deckprint.messages.reporting import Reporter
from deckprint.system.chance import stream

_RIM_SPACING = 0.05  # the most between the measured points of an outline of size 1
_PROBES_PER_SYMBOL = 30  # points at which symbols start and holes are looked for
_THIN = 0.07  # the area of an outline of size 1 that could slip through another
_MIN_SIZE_RESERVE = 1.01  # aiming above `min_size` leaves room to shrink an offender
_SHORTEST = 0.01  # mm; the floor where there is no `min_size`, since 0 has no log
_SPARE_MARGIN = 0.0012  # added to the margin, as a share of the table's unit
_HASTY_SPARE, _MOST_SPARE = 0.00014, 0.015  # a crowd's draft ends roughly, and gets so much for each symbol
_SPARE_GAP = 1.5  # the gap gets so many times as much
_SHRINKS = (0.002, 0.003, 0.006, 0.012, 0.025, 0.05, 0)  # of an offender's size, after each check in turn
_HASTY_SHRINKS = (0.02, 0.03, 0.05, 0)
_EASED_FILL = 0.97  # the share of its ink that a refused card keeps
_LATTICE_FILL = 0.995  # the largest symbol's share of its circle on the lattice
_TINY_SIDE = 1e-12  # a round card's core is a point, whose side has no length to divide by
_DISC_CORNERS = 48  # of the polygon around a circle
_TURNS = np.linspace(0, math.tau, _DISC_CORNERS, endpoint=False)
_DISC = Outline(
    np.column_stack([np.cos(_TURNS), np.sin(_TURNS)]) / 2 / math.cos(math.pi / _DISC_CORNERS), math.pi / 4, 1
)

_FLEX = 0.25  # how far a symbol may stray from its rank's size, to fill its place
_LOOSE = 1.5  # on a sparse card, it may stray so many times as far
_END_FLEX = 0.5  # the share of that for the end ranks, which keeps the card's ratio near the one asked for
_USUAL_SPAN = math.log(2.2)  # of the default `size_ratio`; below it, symbols stray less
# A card's largest ink over its smallest stays between these powers of `size_ratio`: 1.7 to 3 for 2.2.
_LEAST_SPREAD, _MOST_SPREAD = 0.68, 1.38
_FAINTEST = 1e-3  # the least share of its circle that counts as inked, since 0 has no log
_MOST_INK_ALLOWANCE = 0.5  # the most by which a symbol's bounds shift because it has little ink
_LEAD = 0.04  # by which `rank: largest` exceeds every other symbol
_CIRCLE_AREA = math.pi / 4  # at size 1


class Sizes(NamedTuple):
    bulk: Floats
    least: Floats
    most: Floats
    loose_least: Floats  # for a card that stays sparse within the usual bounds
    loose_most: Floats


class Packer:
    """Read-only once made, so that threads can share it."""

    def __init__(
        self, outlines: Iterable[Outline], room: Room, options: LayoutOptions, per_card: int
    ) -> None:
        self.room, self.options = room, options
        distinct = {outline.key: outline for outline in [_DISC, *outlines]}
        if options.style == "circles":
            distinct = {_DISC.key: _DISC}
        self._numbers = {key: number for number, key in enumerate(distinct)}
        self._grids = np.empty((len(distinct), kernels.GRID, kernels.GRID), np.float32)
        for outline, grid in zip(distinct.values(), self._grids, strict=True):
            kernels.fill_distance_grid(np.array(outline.points, order="C"), grid)
        rims = [_rim(outline) for outline in distinct.values()]
        ends = np.cumsum([len(rim) for rim in rims], dtype=np.int64)
        self._rims, self._rim_rows = np.concatenate(rims), np.column_stack([np.append(0, ends[:-1]), ends])
        region = room.region()
        self._inset, self._posts = obstacles_in(room)
        self._area = float(region.area)
        self._probes = _probes(region, _PROBES_PER_SYMBOL * per_card)
        self._spots = cache(partial(_far_apart, self._probes))

    def pack(self, pieces: Sequence[Piece], number: int) -> Floats:
        """Poses for pieces that are given in order of rank. They may miss `min_size`, but nothing else."""
        poses = self._pack(
            pieces, number, ranked_sizes(pieces, self.options.size_ratio), self.options.min_size
        )
        if shortest(pieces, poses) < self.options.min_size:
            return self.pack_equally(pieces, number)
        return poses

    def pack_equally(self, pieces: Sequence[Piece], number: int) -> Floats:
        """The layout whose shortest symbol is longest. It does not depend on `min_size`."""
        return self._pack(pieces, number, equal_lengths(pieces), 0)

    def _pack(self, pieces: Sequence[Piece], number: int, sizes: Sizes, min_size: float) -> Floats:
        options = self.options
        random = stream(options.seed, number, dict(options.reshuffle).get(number, 0))
        least_length = max(_MIN_SIZE_RESERVE * min_size, _SHORTEST)
        floor = np.log([least_length / piece.outline.length for piece in pieces])
        true_outlines, discs = [piece.outline for piece in pieces], [_DISC] * len(pieces)
        budget = BUDGETS[options.effort]
        for outlines in [true_outlines, true_outlines, discs] if options.style == "nested" else [discs] * 2:
            search = self._search(outlines, pieces, sizes, floor, random, turning=outlines is not discs)
            state = search.run(budget)
            # Shrinking a symbol draws its bays in on whatever lies there, so a refused card is spread as well.
            for fill in (options.fill, _EASED_FILL):
                if fill < 1:
                    state[:, 3] = np.maximum(state[:, 3] + math.log(fill) / 2, floor)
                    state = search.spread(state, budget.polish)
                poses = np.column_stack([state[:, :2], np.exp(state[:, 3]), np.degrees(state[:, 2])])
                if outlines is discs:
                    poses[:, 3] = self._angles(random, len(pieces))
                if (accepted := self._accepted(outlines, poses)) is not None:
                    return accepted
        return self._on_lattice(sizes, random)

    def _search(
        self,
        outlines: list[Outline],
        pieces: Sequence[Piece],
        sizes: Sizes,
        floor: Floats,
        random: Random,
        turning: bool,
    ) -> Search:
        numbers = np.array([self._numbers[outline.key] for outline in outlines], np.int64)
        ink = np.array(
            [piece.outline.ink_area if turning else _DISC.ink_area for piece in pieces], np.float64
        )
        arrays = kernels.Pieces(
            self._grids, self._rims, numbers, self._rim_rows[numbers], ink, *sizes[:3], floor
        )
        unit = math.sqrt(self._area / len(outlines))
        # A little more than is asked for, since the kernels only estimate distances.
        is_hasty = self._is_hasty(len(outlines))
        spare = unit * (min(_HASTY_SPARE * len(outlines), _MOST_SPARE) if is_hasty else _SPARE_MARGIN)
        corners, reach = self.room.shape.core(-self._inset - spare)
        sides = np.roll(corners, -1, axis=0) - corners
        lengths = np.hypot(*sides.T)
        core = np.column_stack([corners, sides / np.maximum(lengths, _TINY_SIDE)[:, None], lengths])
        turn = math.inf if self.options.rotation >= 360 else math.radians(self.options.rotation / 2)
        gap = self.room.gap + _SPARE_GAP * spare
        table = kernels.Table(core, float(reach), gap, unit, turn if turning else 0.0, self._posts)
        return Search(
            arrays,
            arrays._replace(least=sizes.loose_least, most=sizes.loose_most),
            table,
            self._probes,
            self._spots,
            random,
            CAREFUL if min(outline.area for outline in outlines) < _THIN else BOLD,
            is_hasty,
        )

    def _is_hasty(self, count: int) -> bool:
        return self.options.effort == "draft" and count > CROWD

    def _accepted(self, outlines: list[Outline], poses: Floats) -> Floats | None:
        """Shrink the offenders a little at a time. Symbols that are hooked together stay refused."""
        limit = math.floor(self.options.rotation / 2 * 10**DIGITS) / 10**DIGITS
        poses[:, 3] = np.clip(within_half_turn(poses[:, 3]), -limit, limit)
        offenders = None
        for shrink in _HASTY_SHRINKS if self._is_hasty(len(outlines)) else _SHRINKS:
            poses = poses.round(DIGITS) + 0.0
            faults = self.room.faults(outlines, poses, offenders)
            if not faults:
                return poses
            offenders = [*faults.over_the_margin, *(at for pair in faults.too_close for at in pair)]
            poses[offenders, 2] *= 1 - shrink
        return None

    def _on_lattice(self, sizes: Sizes, random: Random) -> Floats:
        count = len(sizes.most)
        found = lattice(self.room, count)
        assert found, "`require_room` has vouched for this"
        centres, diameter = found
        shares = np.exp(sizes.most - sizes.most.max()) * _LATTICE_FILL
        poses = np.column_stack([centres[::-1], diameter * shares, self._angles(random, count)])
        return np.asarray(np.trunc(poses * 10**DIGITS) / 10**DIGITS + 0.0)

    def _angles(self, random: Random, count: int) -> list[float]:
        return [random.uniform(-0.5, 0.5) * self.options.rotation for _ in range(count)]


def shortest(pieces: Sequence[Piece], poses: Floats) -> float:
    return min(piece.outline.length * float(size) for piece, size in zip(pieces, poses[:, 2], strict=True))


def _rim(outline: Outline) -> Floats:
    """The outline's corners with points between them, and the distance walked to each."""
    points = shapely.get_coordinates(shapely.LinearRing(outline.points).segmentize(_RIM_SPACING))[:-1]
    walked = np.cumsum(np.hypot(*np.diff(points, axis=0, prepend=points[:1]).T))
    return np.column_stack([points, walked])


def _probes(region: shapely.Polygon, count: int) -> Floats:
    left, top, right, bottom = region.bounds
    pitch = math.sqrt(region.area / count)
    xs, ys = (
        np.linspace(low, high, 2 * math.ceil((high - low) / pitch) + 1)[1::2]
        for low, high in ((left, right), (top, bottom))
    )
    points = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)
    return np.ascontiguousarray(points[shapely.contains_xy(region, *points.T)])


def _far_apart(probes: Floats, count: int, number: int) -> Floats:
    """Each as far as can be from those before it. Another `number` begins elsewhere."""
    xs, ys = np.ascontiguousarray(probes.T, np.float32)
    chosen, clear = [int(stream("spots", number).random() * len(xs))], np.full_like(xs, np.inf)
    while len(chosen) < count:
        np.minimum(clear, (xs - xs[chosen[-1]]) ** 2 + (ys - ys[chosen[-1]]) ** 2, out=clear)
        chosen.append(int(clear.argmax()))
    return probes[chosen]


def ranked_sizes(pieces: Sequence[Piece], size_ratio: float) -> Sizes:
    """For pieces in order of rank."""
    density = np.log([max(piece.outline.ink_area / _CIRCLE_AREA, _FAINTEST) for piece in pieces])
    bulk = np.array([piece.outline.bulk for piece in pieces])
    span = math.log(size_ratio)
    flex = _FLEX * min(1.0, span / _USUAL_SPAN)
    nominal = np.linspace(-span / 2, span / 2, len(pieces))
    stray = np.full(len(pieces), flex)
    stray[[0, -1]] *= _END_FLEX
    ink = np.clip(density / 2 - bulk, -_MOST_INK_ALLOWANCE, 0)
    ink = (ink - (ink[0] + ink[-1]) / 2) * flex / _FLEX
    low, high = -_MOST_SPREAD * span / 2 - ink, _MOST_SPREAD * span / 2 - ink
    low[-1], high[0] = _LEAST_SPREAD * span / 2 - ink[-1], -_LEAST_SPREAD * span / 2 - ink[0]
    bulk = bulk - np.log([piece.size for piece in pieces])
    bounds = (np.clip(nominal + way * stray, low, high) - bulk for way in (-1, 1, -_LOOSE, _LOOSE))
    sizes = Sizes(bulk, *bounds)
    return _behind_the_leader(sizes, pieces) if pieces[-1].leads else sizes


def _behind_the_leader(sizes: Sizes, pieces: Sequence[Piece]) -> Sizes:
    """A pencil of a lower rank would be longer than a round logo, and a disc would have more ink than a long one."""
    ink = np.log([max(piece.outline.ink_area, _FAINTEST) for piece in pieces])
    ceiling = sizes.least[-1] - _LEAD + np.clip((ink[-1] - ink) / 2, -_MOST_INK_ALLOWANCE, 0)
    ceiling[-1] = np.inf
    loose_least = np.append(sizes.loose_least[:-1], sizes.least[-1])
    bounds = sizes.least, sizes.most, loose_least, sizes.loose_most
    return Sizes(sizes.bulk, *(np.minimum(bound, ceiling) for bound in bounds))


def equal_lengths(pieces: Sequence[Piece]) -> Sizes:
    sizes = -np.log([piece.outline.length for piece in pieces])
    return Sizes(-sizes, sizes, sizes, sizes, sizes)


class _Announcer(event.Listener):  # type: ignore[misc]
    def __init__(self, reporter: Reporter) -> None:
        self.reporter: Reporter | None = reporter

    def on_start(self, _: object) -> None:
        if self.reporter:
            self.reporter.note_of(problem("compiling-the-packer"))
        self.reporter = None

    def on_end(self, _: object) -> None:
        pass


def ready_packer(
    outlines: Iterable[Outline],
    room: Room,
    options: LayoutOptions,
    sample: Sequence[Piece],
    per_card: int,
    reporter: Reporter,
) -> Packer:
    """A packer whose kernels have all run once, on the `sample` card."""
    with event.install_listener("numba:compile", _Announcer(reporter)):
        try:
            _try_out(room, sample)
        except Exception:  # a damaged or full cache can raise anything; any other fault recurs below
            drop_compiled_code()
            _try_out(room, sample)
    return Packer(outlines, room, options, per_card)


def _try_out(room: Room, sample: Sequence[Piece]) -> None:
    pair = [sample[0], sample[-1]]
    Packer((piece.outline for piece in pair), room, LayoutOptions(effort="draft"), len(pair)).pack(pair, 0)
