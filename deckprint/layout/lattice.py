"""The layout that cannot fail: equal circles on a triangular lattice."""

import math
from dataclasses import replace

import numpy as np
import shapely

from deckprint.drawing.geometry import Floats, Room
from deckprint.messages.problems import InputError

SMALLEST_SYMBOL = 1.0  # mm across; a card that needs smaller circles is refused
_FIRST_DIAMETER = 0.97  # as a share of the largest circle in the room
_NEXT_DIAMETER = 0.93  # as a share of the last that was tried
_SPARE_PITCH = 1.001  # so that rounded places still keep the gap
_SPARE_RADIUS = 0.505  # a little over half the diameter, so that they also keep the margin
_ROW_HEIGHT = math.sqrt(0.75)  # in pitches
_SHIFTS = ((0, 0), (0.5, 0), (0.5, 0.289))  # the card's middle is on a circle, between two, or between three

# What to suggest when nothing fits
_GAP_SHARES = (0.7, 0.5, 0.3, 0.2, 0.1, 0.05, 0.02, 0)  # gaps and margins to try, of half the card's inradius
_GAPS_PER_SYMBOL = 2  # a suggested gap leaves symbols at least so many times as wide
_LEGIBLE_SYMBOL = 8  # mm across, on a card of the suggested size
_ROOMINESS = 1.6  # that card's width over the width of a square grid of its symbols


def lattice(room: Room, count: int) -> tuple[Floats, float] | None:
    """The centres of `count` circles that fit the room, and their diameter."""
    diameter = 2 * (room.shape.inradius - room.inset) * _FIRST_DIAMETER
    while diameter >= SMALLEST_SYMBOL:
        pitch = (diameter + room.gap) * _SPARE_PITCH
        reach = min(count, math.ceil(max(room.shape.width, room.shape.height) / pitch))
        columns, rows = np.mgrid[-reach : reach + 1, -reach : reach + 1].reshape(2, -1)
        inner = room.shape.polygon(-room.inset - diameter * _SPARE_RADIUS)
        if room.keep_clear:
            inner = room.region().buffer(-diameter * _SPARE_RADIUS)
        for shift in _SHIFTS:
            centres = np.column_stack([columns + rows % 2 / 2, rows * _ROW_HEIGHT]) - shift
            centres = centres * pitch + room.shape.middle
            centres = centres[shapely.contains_xy(inner, *centres.T)]
            if len(centres) >= count:
                return centres[np.argsort(np.hypot(*centres.T), kind="stable")[:count]], diameter
        diameter *= _NEXT_DIAMETER
    return None


def require_room(room: Room, count: int) -> None:
    if lattice(room, count):
        return
    if room.keep_clear and lattice(replace(room, keep_clear=b""), count):
        raise InputError("image-leaves-no-room", "card.image", count=count)
    for share in _GAP_SHARES:
        margin, gap = (min(length, share * room.shape.inradius / 2) for length in (room.inset, room.gap))
        margin, gap = rounded_down(margin), rounded_down(gap)
        fit = lattice(Room(room.shape, margin, gap), count)
        if fit and (fit[1] >= _GAPS_PER_SYMBOL * gap or not share):
            raise InputError(
                "gap-and-margin-too-wide",
                "layout.gap" if gap < room.gap else "card.margin",
                count=count,
                gap=room.gap,
                inset=room.inset,
                fitting_gap=gap,
                fitting_margin=margin,
            )
    size = math.ceil(2 * room.inset + _ROOMINESS * math.sqrt(count) * (room.gap + _LEGIBLE_SYMBOL))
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
