"""Looking for a full card: several random starts, then small upsets of the best."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple

import numpy as np
import shapely

from deckprint.drawing.geometry import Floats, Room
from deckprint.layout import kernels
from deckprint.layout.kernels import Pieces, Table

_POSTS_ACROSS = 90  # along the card's width, on the artwork's edge
_INNER_PITCH = 5  # within the artwork, posts stand so many times as far apart


class Budget(NamedTuple):
    starts: int  # from random places
    upsets: int  # of the best start
    steps: int  # for each start or upset
    polish: int  # steps for the winner


# Counted in iterations, never seconds, so that a deck is the same on a slow machine.
BUDGETS = {
    "draft": Budget(starts=1, upsets=0, steps=120, polish=100),
    "normal": Budget(starts=1, upsets=24, steps=24, polish=240),
    "best": Budget(starts=12, upsets=500, steps=80, polish=900),
}


class Heats(NamedTuple):
    """A temperature is the overlap to aim for, in units: the side of a symbol's share of the room."""

    hot: float  # a start begins here
    warm: float  # an upset begins here
    cool: float  # both end here
    mild: float  # the polish begins here
    cold: float  # and ends here
    patience: float  # multiplies the steps of starts and upsets, except in a draft
    recovering: float  # a polish that gains this much of the score shows that the search went wrong


# Heat fills a card sooner, but lets thin symbols slip through each other.
BOLD = Heats(hot=0.2, warm=0.18, cool=0.04, mild=0.025, cold=0.001, patience=1, recovering=0.3)
CAREFUL = Heats(hot=0.1, warm=0.07, cool=0.01, mild=0.012, cold=0.0002, patience=1.75, recovering=0.15)

# A score is the log of the share of the room that is inked, less these costs.
_OVERLAP_COST = 2  # for each unit of the worst shortfall
_HOLE_COST = 0.5  # for each unit of the largest hole's radius
_FREE_HOLE = 0.2  # a radius that costs nothing
_TRACE_OF_INK = 1e-300  # keeps the log finite

# Signs that a search went wrong
_CRUSHED = 0.06  # polishing lost this much of the score
_CRUSHED_IF_SPARSE = 0.015  # or this much, on a card that has none to spare
_JAMMED = 0.4  # a hasty search ends with less ink than this
_PIERCED = 0.12  # a shortfall, in units, that polishing cannot mend
_WARY = 0.1  # a gap, in units, that thin symbols cannot slip through

# Effort
CROWD = 10  # a card with more symbols is crowded
_CROWDED_STARTS = 3  # the most that a crowded card gets, before a wary search
_LONGEST_RUN = 3  # a crowd multiplies the steps by at most this
_HASTE_POWER, _MOST_HASTE = 0.8, 6  # haste divides the steps by this power of the crowd, up to a limit
_SPARSE = 0.59  # a card with less ink than this gets more upsets
_POOR = 0.56  # and with less than this, a second start
_MORE_UPSETS = 90  # at most so many more
_CROWDED_UPSETS = 2  # or, if it is crowded, so many times its usual number in all
_SPREADING_RUN = 2  # spreading takes so many times the steps of the polish

# Starts and upsets; sizes are logs.
_SPOT_SETS = 64  # a crowd starts on one of so many sets of spots, in any order
_JITTER = 0.1  # how far from its probe a symbol may start, in units
_START_SHRINK = 0.6  # symbols at random places start smaller by this, so that they can part
_CROWDED_START_SHRINK = 0.1  # a crowd starts apart, and needs less
_FRESH_SHRINK = 0.7  # an upset symbol starts smaller by this
_SWAP_BELOW = 0.45  # a draw from 0 to 1 below this swaps two symbols
_FILL_HOLE_BELOW = 0.8  # else, below this, it moves one into the largest hole; the rest only turn one


class Attempt(NamedTuple):
    score: float
    state: Floats
    flex: Floats
    scale: float
    hole: int  # the probe in the largest empty space


def _best(attempts: list[Attempt]) -> Attempt:
    return max(attempts, key=lambda attempt: attempt.score)


@dataclass(frozen=True)
class Search:
    pieces: Pieces
    loose_pieces: Pieces  # with more freedom in their sizes
    table: Table
    probes: Floats  # points all over the room
    spots: Callable[[int, int], Floats]  # so many of them, far apart, in the set of that number
    random: Random
    heats: Heats
    is_hasty: bool = False  # a crowd's draft starts evenly spread, and mostly does with few steps

    def run(self, budget: Budget) -> Floats:
        """The state of the best layout found."""
        is_crowded, finished = len(self.pieces.ink) > CROWD, []
        # Among many symbols, two cross now and then by mere chance, and another start is the cure.
        for _ in range(_CROWDED_STARTS if is_crowded else 1):
            rough, polished = self._attempt(budget, self.table)
            finished.append(polished)
            if self._went_well(rough, polished, is_crowded):
                if (
                    budget.upsets
                    and budget.starts == 1
                    and not is_crowded
                    and polished.score < math.log(_POOR)
                ):
                    finished.append(self._attempt(budget, self.table)[1])
                return _best(finished).state
        # Thin symbols slip through each other unless the gap is wide, so it is wide until the polish.
        wide = self.table._replace(gap=max(self.table.gap, _WARY * self.table.unit))
        wary = replace(self, table=wide, heats=CAREFUL, is_hasty=False)
        for effort in (budget, budget, BUDGETS["draft"]):
            rough, polished = wary._attempt(effort, self.table)
            finished.append(polished)
            # A draft costs so little that it gets every try.
            if polished.score > rough.score - _CRUSHED and effort.upsets:
                break
        return _best(finished).state

    def _went_well(self, rough: Attempt, polished: Attempt, is_crowded: bool) -> bool:
        """The rough search can overlook two symbols that are hooked together; polishing then crushes them.

        If polishing gains much instead, the rough search was crushed, and has only begun to recover.
        """
        if self.is_hasty and polished.score < math.log(_JAMMED):
            return False
        is_sparse = polished.score < math.log(_SPARSE) and not is_crowded
        crushed = _CRUSHED_IF_SPARSE if is_sparse else _CRUSHED
        return -crushed < polished.score - rough.score < self.heats.recovering

    def _attempt(self, budget: Budget, final: Table) -> tuple[Attempt, Attempt]:
        count = len(self.pieces.ink)
        # On a crowded card, luck evens out, and time is better spent on one long run.
        crowd = max(1.0, count / CROWD)
        steps, polish = round(budget.steps * min(crowd, _LONGEST_RUN)), budget.polish
        if not budget.upsets:
            haste = min(crowd**_HASTE_POWER, _MOST_HASTE) if self.is_hasty else 1
            steps, polish = round(budget.steps / haste), round(polish / haste)
        else:
            steps = round(steps * self.heats.patience)
        starts = [self._start(steps) for _ in range(math.ceil(budget.starts / crowd))]
        starts.sort(key=lambda attempt: -attempt.score)
        best = next(filter(self._is_sound, starts), starts[0]) if budget.upsets else starts[0]
        upsets = round(budget.upsets / crowd)
        search = self
        for upset in range(upsets + (_MORE_UPSETS if upsets else 0)):
            if upset >= upsets:  # only a sparse card gets more
                if best.score > math.log(_SPARSE) or (crowd > 1 and upset >= _CROWDED_UPSETS * upsets):
                    break
                search = replace(self, pieces=self.loose_pieces)
            tried = search._upset(best, steps)
            best = tried if tried.score > best.score and search._is_sound(tried) else best
        state, flex = best.state.copy(), best.flex.copy()
        search = replace(search, table=final)
        return best, search._relax(
            state, flex, np.zeros(count), best.scale, polish, self.heats.mild, self.heats.cold
        )

    def spread(self, state: Floats, steps: int) -> Floats:
        """Widen all gaps evenly, at fixed sizes. It starts warm, so that symbols can leave each other's bays."""
        state, still = state.copy(), np.zeros(len(state))
        steps *= _SPREADING_RUN
        kernels.relax(
            self.pieces, self.table, state, still.copy(), still, 0.0, steps, CAREFUL.warm, CAREFUL.cold, True
        )
        return state

    def _is_sound(self, attempt: Attempt) -> bool:
        """The rough search measures a pair one way only, and can miss a thin symbol that runs through another."""
        state, flex, still = attempt.state.copy(), attempt.flex.copy(), np.zeros(len(attempt.state))
        _, worst = kernels.relax(
            self.pieces, self.table, state, flex, still, attempt.scale, 1, CAREFUL.cold, CAREFUL.cold, False
        )
        return worst < _PIERCED * self.table.unit

    def _start(self, steps: int) -> Attempt:
        count = len(self.pieces.ink)
        flex = (self.pieces.least + self.pieces.most) / 2
        draws = np.array([self.random.random() for _ in range(4 * count)]).reshape(4, count)
        state = np.zeros((count, 4))
        # Among many symbols at random places, some would start on top of each other, and never part.
        if count > CROWD:
            state[:, :2] = self.spots(count, self._pick(_SPOT_SETS))[draws[0].argsort()]
        else:
            state[:, :2] = self.probes[(draws[0] * len(self.probes)).astype(int)]
        jitter = _JITTER * self.table.unit
        state[:, :3] += (2 * draws[1:].T - 1) * (jitter, jitter, min(self.table.turn, math.pi))
        scale = math.log(self.table.unit) - float(np.log(np.mean(np.exp(2 * flex)))) / 2
        scale -= _CROWDED_START_SHRINK if count > CROWD else _START_SHRINK
        return self._relax(state, flex, np.zeros(count), scale, steps, self.heats.hot, self.heats.cool)

    def _upset(self, attempt: Attempt, steps: int) -> Attempt:
        state, count = attempt.state.copy(), len(attempt.state)
        fresh = np.zeros(count)
        one, move = self._pick(count), self.random.random()
        if move < _SWAP_BELOW:
            other = (one + 1 + self._pick(count - 1)) % count
            state[[one, other], :2] = state[[other, one], :2]
            state[other, 2], fresh[other] = self._angle(), _FRESH_SHRINK
        elif move < _FILL_HOLE_BELOW:
            one = min(one, self._pick(count))
            state[one, :2] = self.probes[attempt.hole]
        state[one, 2], fresh[one] = self._angle(), _FRESH_SHRINK
        return self._relax(
            state,
            attempt.flex.copy(),
            fresh,
            attempt.scale,
            steps,
            self.heats.warm,
            self.heats.cool,
            attempt.score,
        )

    def _relax(
        self,
        state: Floats,
        flex: Floats,
        fresh: Floats,
        scale: float,
        steps: int,
        heat: float,
        cold: float,
        to_beat: float = -math.inf,
    ) -> Attempt:
        pieces, table = self.pieces, self.table
        scale, worst = kernels.relax(pieces, table, state, flex, fresh, scale, steps, heat, cold, False)
        ink = float(pieces.ink @ np.exp(2 * state[:, 3])) / (len(state) * table.unit**2)
        score, where = math.log(ink + _TRACE_OF_INK) - _OVERLAP_COST * worst / table.unit, 0
        if not self.is_hasty and score > to_beat:
            hole, where = kernels.largest_hole(pieces, table, state, self.probes)
            score -= _HOLE_COST * max(0.0, hole / table.unit - _FREE_HOLE)
        return Attempt(score, state, flex, scale, where)

    def _pick(self, count: int) -> int:
        return int(self.random.random() * count)

    def _angle(self) -> float:
        return self.random.uniform(-1, 1) * min(self.table.turn, math.pi)


class Obstacles(NamedTuple):
    inset: float  # a ring needs no posts, since it only widens the margin
    posts: Floats | None


def obstacles_in(room: Room) -> Obstacles:
    if not room.keep_clear:
        return Obstacles(room.inset, None)
    region, pitch = room.region(), room.shape.width / _POSTS_ACROSS
    inset = max(room.inset, float(room.shape.polygon().exterior.distance(region)))
    within = room.shape.polygon(-inset + room.gap)
    # Whatever the artwork cuts off from the main room is as good as artwork.
    taken = within - region.buffer(room.gap, join_style="mitre", mitre_limit=2)
    taken = taken.buffer(-pitch / 100).buffer(pitch / 100, join_style="mitre")
    edge = (
        shapely.get_coordinates(taken.boundary.simplify(pitch / 50).segmentize(pitch)) if taken.area else []
    )
    steps = np.arange(-max(room.shape.box[2:]), max(room.shape.box[2:]), _INNER_PITCH * pitch)
    inner = np.stack(np.meshgrid(steps, steps), -1).reshape(-1, 2)
    posts = np.concatenate([np.reshape(edge, (-1, 2)), inner[shapely.contains_xy(taken, *inner.T)]])
    return Obstacles(inset, np.ascontiguousarray(posts))
