"""The layout that cannot fail: equal circles on a triangular lattice."""

import math

import numpy as np
import shapely

from deckprint.errors import InputError
from deckprint.graphics.geometry import Floats, Room

SMALLEST_SYMBOL = 1.0


def lattice(room: Room, count: int) -> tuple[Floats, float] | None:
    """The centres of `count` circles that fit the room, and their diameter."""
    diameter = 2 * (room.shape.inradius - room.inset) * 0.97
    while diameter >= SMALLEST_SYMBOL:
        pitch = (diameter + room.gap) * 1.001
        reach = min(count, math.ceil(max(room.shape.width, room.shape.height) / pitch))
        columns, rows = np.mgrid[-reach : reach + 1, -reach : reach + 1].reshape(2, -1)
        inner = room.shape.polygon(-room.inset - diameter * 0.505)
        for shift in ((0, 0), (0.5, 0), (0.5, 0.289)):
            centres = np.column_stack([columns + rows % 2 / 2, rows * math.sqrt(0.75)]) - shift
            centres = centres * pitch + room.shape.middle
            centres = centres[shapely.contains_xy(inner, *centres.T)]
            if len(centres) >= count:
                return centres[np.argsort(np.hypot(*centres.T), kind="stable")[:count]], diameter
        diameter *= 0.93
    return None


def require_room(room: Room, count: int) -> None:
    if lattice(room, count):
        return
    for share in (0.7, 0.5, 0.3, 0.2, 0.1, 0.05, 0.02, 0):
        margin, gap = (min(length, share * room.shape.inradius / 2) for length in (room.inset, room.gap))
        margin, gap = rounded_down(margin), rounded_down(gap)
        fit = lattice(Room(room.shape, margin, gap), count)
        if fit and (fit[1] >= 2 * gap or not share):
            raise InputError(
                "gap-and-margin-too-wide",
                "layout.gap" if gap < room.gap else "card.margin",
                count=count,
                gap=room.gap,
                inset=room.inset,
                fitting_gap=gap,
                fitting_margin=margin,
            )
    size = math.ceil(2 * room.inset + 1.6 * math.sqrt(count) * (room.gap + 8))
    raise InputError(
        "card-too-small-for-symbols",
        "card.size",
        count=count,
        gap=room.gap,
        inset=room.inset,
        fitting_size=size,
    )


def rounded_down(length: float) -> float:
    """To a tenth of a millimetre, so that a suggested length is easy to type and still fits."""
    return math.floor(length * 10) / 10
