"""Packing one card at a time, and accepting only what passes the exact check."""

import math
from collections.abc import Iterable, Sequence
from functools import cache, partial
from random import Random

import numpy as np
import shapely

from deckprint.graphics.geometry import Floats, Outline, Room, within_half_turn
from deckprint.packing import kernels
from deckprint.packing.lattice import lattice
from deckprint.packing.obstacles import obstacles_in
from deckprint.packing.options import DIGITS, Options, Piece
from deckprint.packing.search import BOLD, BUDGETS, CAREFUL, CROWD, Search
from deckprint.packing.sizes import Sizes, equal_lengths, ranked_sizes
from deckprint.support.chance import stream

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


class Packer:
    """Read-only once made, so that threads can share it."""

    def __init__(self, outlines: Iterable[Outline], room: Room, options: Options, per_card: int) -> None:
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
