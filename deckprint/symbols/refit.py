"""Fitting a face into the room that another had, so that nothing around it has to move."""

from dataclasses import replace

import numpy as np
import shapely
from numpy.typing import NDArray

from deckprint.graphics.drawing import Point
from deckprint.graphics.geometry import Outline, placed
from deckprint.model import Face

_RETRACING = 0.002  # of the span: outlines keep this clear of their ink, so two tracings may differ by it
_RESAMPLING = 0.015  # of the span: how far a picture's edge may move when it is read at another resolution
_SAME_AREA = 0.95
_SHRINK = 0.985  # from one try to the next
_SHIFTS = np.linspace(-0.24, 0.24, 13)  # of the span


def has_shape(face: Face, anchor: Point, span: float, outline: Outline) -> bool:
    """Whether the face's ink lies where that outline says, in the artwork's own units."""
    own, other = _overlaid(face, anchor, span, outline)
    return bool(other.buffer(_RETRACING * span).covers(own) and own.area > _SAME_AREA * other.area)


def has_extent(face: Face, anchor: Point, span: float, outline: Outline) -> bool:
    """As `has_shape`, for a picture whose bays and specks another release or resolution may trace otherwise."""
    own, other = shapely.convex_hull(_overlaid(face, anchor, span, outline))
    return bool(
        other.buffer(_RESAMPLING * span).covers(own)
        and own.buffer(_RESAMPLING * span).area > _SAME_AREA * other.area
    )


def _overlaid(face: Face, anchor: Point, span: float, outline: Outline) -> NDArray[np.object_]:
    return placed([face.outline, outline], np.array([[*face.anchor, face.span, 0], [*anchor, span, 0]]))


def fitted_into(face: Face, outline: Outline) -> Face:
    """As large as fits within the outline, unturned, and as near its middle as that allows."""
    room = shapely.Polygon(outline.points)
    shapely.prepare(room)
    shifts = np.array(sorted(((x, y) for x in _SHIFTS for y in _SHIFTS), key=lambda shift: np.hypot(*shift)))
    radius = shapely.maximum_inscribed_circle(room, 0.001)
    scale, shift = 2 * radius.length, np.array(radius.coords[0])  # the face's whole circle fits here
    trying = 1.0
    while trying > scale:
        poses = np.column_stack([shifts, np.full(len(shifts), trying), np.zeros(len(shifts))])
        fits = shapely.covers(room, placed([face.outline] * len(shifts), poses))
        if fits.any():
            scale, shift = trying, shifts[fits.argmax()]
        trying *= _SHRINK
    span = face.span / scale
    x, y = (face.anchor - shift * span).tolist()
    return replace(face, anchor=(x, y), span=span, outline=outline)
