"""Fitting one symbol into the room that another has left on a card. No other symbol moves."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import product

import numpy as np
import shapely
from numpy.typing import NDArray

from deckprint.drawing.geometry import Floats, Outline, Room, placed, with_gap, within_half_turn
from deckprint.layout.settings import DIGITS

_ROUNDING = 0.004  # mm; what rounding a pose may move its outline by
_GOOD_ENOUGH = 0.92  # of the wanted size; a symbol that keeps so much is neither shifted nor turned
_HALVINGS = 7  # of the range of sizes
_REACH = 0.3  # how far it may shift, as a share of its predecessor's size
_SHIFTS, _TURNS = 7, 18  # tried each way, and in a full turn
_FINER = 5  # then so many of each, around the best
_SHRINK = 0.995
_SLIGHT_TURN = 15  # degrees each way, within which a word still reads in the same direction
_ABOUT_AS_LARGE = 0.8  # of the size that any turn allows; a word that keeps so much keeps its direction
_SIZES = 0.99 ** np.arange(140)  # that are tried without moving, down to a quarter
_WORTH_SHIFTING = 0.5  # of the size that a shift would allow; only a symbol that keeps less is shifted


def fitted_pose(
    outlines: Sequence[Outline],
    poses: Floats,
    own: int,
    new: Outline,
    wanted: float,
    room: Room,
    rotation: float,
    is_read: bool = False,
) -> Floats:
    """For `new` in the place of outline `own`: as large as `wanted` if it can be, and as near the old pose.

    One that `is_read` would rather be a little smaller than turn far.
    """
    holds = partial(_holds, outlines, poses, own, new, room)
    x, y, old_size, angle = poses[own].tolist()
    pose = np.array([x, y, wanted, angle]).round(DIGITS)
    if holds(pose):
        return pose
    polygons = placed(outlines, poses)
    free = _free(polygons, own, room)
    # The new symbol's whole circle fits into the largest circle within the old.
    radius = shapely.maximum_inscribed_circle(polygons[own], old_size / 1000)
    safe = np.array([*radius.coords[0], min(wanted, 1.96 * radius.length), angle])
    pose = _largest(new, pose[None], safe, wanted, free)
    if pose[2] < _GOOD_ENOUGH * wanted:
        shift, limit = _REACH * old_size, max(rotation / 2, abs(angle))
        unturned = pose

        def searched(turn: float, turns: int) -> Floats:
            coarse = _around(poses[own], shift, turn, _SHIFTS, turns + 1, limit)
            best = _largest(new, coarse, unturned, wanted, free)
            finer = _around(best, shift / _SHIFTS * 2, turn / turns, _FINER, _FINER, limit)
            return _largest(new, finer, best, wanted, free)

        pose = searched(180, _TURNS)
        if is_read and (alike := searched(_SLIGHT_TURN, _FINER - 1))[2] >= _ABOUT_AS_LARGE * pose[2]:
            pose = alike
    return _rounded_to_hold(pose, holds, safe[2] / 2)


def shrunk_pose(
    outlines: Sequence[Outline],
    poses: Floats,
    own: int,
    new: Outline,
    wanted: float,
    room: Room,
    within: Floats,
) -> Floats:
    """For `new` at the centre and the angle of outline `own`, as large as fits up to `wanted`.

    A curved symbol may have a neighbour at its centre. It gets the pose `within` its old outline instead.
    """
    holds = partial(_holds, outlines, poses, own, new, room)
    tried = np.tile(poses[own], (len(_SIZES), 1))
    tried[:, 2] = (wanted * _SIZES).round(DIGITS)
    if holds(tried[0]):
        return np.asarray(tried[0])
    free, least = _free(placed(outlines, poses), own, room), _WORTH_SHIFTING * min(wanted, within[2])
    for pose in tried[tried[:, 2] >= least]:
        if free.covers(placed([new], pose[None])[0]) and holds(pose):
            return np.asarray(pose)
    return _rounded_to_hold(within, holds, within[2] / 2)


def _rounded_to_hold(pose: Floats, holds: Callable[[Floats], bool], least: float) -> Floats:
    """Rounding may cost it the gap, and then it shrinks a little."""
    while not holds(pose := pose.round(DIGITS) + 0.0) and pose[2] > least:
        pose[2] *= _SHRINK
    return pose


def _holds(
    outlines: Sequence[Outline], poses: Floats, own: int, new: Outline, room: Room, pose: Floats
) -> bool:
    after = [*outlines[:own], new, *outlines[own + 1 :]]
    return not room.faults(after, np.vstack([poses[:own], pose, poses[own + 1 :]]), among=[own])


def _free(polygons: NDArray[np.object_], own: int, room: Room) -> shapely.Geometry:
    others = with_gap(shapely.union_all(np.delete(polygons, own)), room.gap)
    free = (room.region() - others).buffer(-_ROUNDING)
    shapely.prepare(free)
    return free


def _around(pose: Floats, shift: float, turn: float, shifts: int, turns: int, limit: float) -> Floats:
    """The nearest first."""
    steps = sorted(
        product(np.linspace(-1, 1, shifts), np.linspace(-1, 1, shifts), [0.0], np.linspace(-1, 1, turns)),
        key=lambda step: round(float(np.linalg.norm(step)), 6),
    )
    poses = pose + np.array(steps) * (shift, shift, 0, turn)
    poses[:, 3] = np.clip(within_half_turn(poses[:, 3]), -limit, limit)
    return np.asarray(poses)


def _largest(outline: Outline, poses: Floats, best: Floats, most: float, free: shapely.Geometry) -> Floats:
    """The first of the poses that fit at the largest size, unless `best` is larger."""
    size = most
    for _ in range(_HALVINGS + 1):
        poses[:, 2] = size
        fits = shapely.covers(free, placed([outline] * len(poses), poses))
        if fits.any():
            poses = poses[fits]
            best = poses[0].copy()
        else:
            most = size
        if best[2] >= most:
            break
        size = (best[2] + most) / 2
    return best
