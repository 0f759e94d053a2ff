"""The layout that cannot fail: equal circles on a triangular lattice."""

import math

import numpy as np
import shapely

from deckprint.errors import InputError
from deckprint.graphics.geometry import Floats, Room
from deckprint.wording.phrases import show_length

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
    cause = (
        f"{count} symbols do not fit on this card with a gap of {show_length(room.gap)} "
        f"and {show_length(room.inset)} kept clear at the edge"
    )
    for share in (0.7, 0.5, 0.3, 0.2, 0.1, 0.05, 0.02, 0):
        margin, gap = (min(length, share * room.shape.inradius / 2) for length in (room.inset, room.gap))
        margin, gap = math.floor(margin * 10) / 10, math.floor(gap * 10) / 10
        fit = lattice(Room(room.shape, margin, gap), count)
        if fit and (fit[1] >= 2 * gap or not share):
            raise InputError(
                f"{cause}; use a larger `card.size`, or `layout.gap: {show_length(gap)}` "
                f"with `card.margin: {show_length(margin)}` and no border",
                "layout.gap" if gap < room.gap else "card.margin",
            )
    size = math.ceil(2 * room.inset + 1.6 * math.sqrt(count) * (room.gap + 8))
    raise InputError(f"{cause}; use `card.size: {size}mm` or more", "card.size")
