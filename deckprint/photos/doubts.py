"""Telling when a cut-out has probably gone wrong. docs/photos.md says how these limits were tried."""

from collections.abc import Sequence

import numpy as np
import shapely
from numpy.typing import NDArray
from PIL import ImageFilter

from deckprint.errors import Problem, problem
from deckprint.graphics.contours import painted, regions, share_nearby
from deckprint.photos.cutout import Lifted, as_grey
from deckprint.photos.inference import Tensor
from deckprint.photos.matte import blurred
from deckprint.photos.people import Person
from deckprint.photos.subject import Subject

_LEAST, _MOST = 0.012, 0.88  # of the picture's area
_SMALL, _STRIP = 0.04, 4.5  # so small a subject, so many times as long as wide, is mostly a shore or a hedge
_MOST_STRAY = 0.08  # of the subject's area, in parts that lie apart
_UNSURE = (0.1, 0.85)  # the model's belief
_MOST_HAZE = 0.11  # unsure area away from the edge, over the subject's area
_MOST_BLUR = 0.02  # the unsure band's mean width along the edge, over the picture's size
_LEAST_FACE, _LEAST_CROWN, _LEAST_CHEST = 0.9, 0.9, 0.6

_CLEAR_STEP, _BARE = 25, 3  # of 255: across an edge that can be trusted, and the most that bare ground strays
_MOST_PARTS = 2
_SOLID, _LEAST_SOLID = 40, 0.15  # with less than this share of strong colour, it is a drawing and not a photo
_WEAK_EDGE, _SOME_WEAK_EDGE = 0.22, 0.08  # shares of the cut's length
_LEFT_BEHIND, _SOME_LEFT_BEHIND = 1.2, 0.45  # pixels of faint edges in the ground, for each pixel of the cut


def subject_doubt(subject: Subject, belief: Tensor, people: Sequence[Person]) -> Problem | None:
    """About what the model found. The people are placed in the pixels of its belief."""
    shape, (height, width) = subject.shape, belief.shape
    if shape.area < _LEAST * belief.size:
        return problem("cutout-finds-nothing")
    if shape.area > _MOST * belief.size:
        return problem("cutout-finds-everything")
    if subject.strays.area > _MOST_STRAY * shape.area:
        return problem("cutout-scattered")
    if shape.area < _SMALL * belief.size and _elongation(shape) > _STRIP:
        return problem("cutout-a-strip")
    inside = painted(shape, (width, height))
    if lacks_a_face(inside, people):
        return problem("cutout-lacks-a-face")
    for person in people:
        crown = person.oval(0.4, 0.56, -0.1 * person.turn, -0.1) - person.oval(0.7, 0.7, y=0.5)
        for part, least in ((crown, _LEAST_CROWN), (person.oval(0.5, 0.25, y=1.2), _LEAST_CHEST)):
            if shapely.box(0, 0, width, height).contains(part) and (part & shape).area < least * part.area:
                return problem("cutout-lacks-a-part")
    unsure, nearby = (belief > _UNSURE[0]) & (belief < _UNSURE[1]), blurred(inside, max(belief.shape) / 80)
    haze = (unsure & ((nearby < 0.03) | (nearby > 0.97))).sum() / shape.area
    blur = unsure.sum() / shape.length / max(belief.shape)
    return problem("cutout-unsure") if haze > _MOST_HAZE or blur > _MOST_BLUR else None


def _elongation(shape: shapely.Geometry) -> float:
    sides = np.hypot(*np.diff(shapely.get_coordinates(shape.minimum_rotated_rectangle), axis=0).T)
    return float(sides.max() / sides.min())


def lacks_a_face(cover: Tensor, people: Sequence[Person]) -> bool:
    height, width = cover.shape
    faces = (painted(person.features, (width, height)) for person in people)
    return any((face * cover).sum() < _LEAST_FACE * face.sum() for face in faces)


def is_line_art(lifted: Lifted) -> bool:
    """Pale and broken edges are natural in a drawing, and its ground is never part of it."""
    inside = np.asarray(lifted.image.getchannel("A")) > 127
    return bool(lifted.is_plain and (lifted.distance[inside] > _SOLID).mean() < _LEAST_SOLID)


def ground_doubt(lifted: Lifted) -> Problem | None:
    """About removing a ground by its colour, which leaks into whatever has that colour too."""
    inside = np.asarray(lifted.image.getchannel("A")) > 127
    if not lifted.is_plain:
        areas = [part.area for part in regions(inside)]
        is_whole = len(areas) <= _MOST_PARTS and sum(areas[1:]) < _MOST_STRAY * sum(areas)
        if lifted.is_busy or not is_whole or not _LEAST < inside.mean() < _MOST:
            return problem("ground-not-plain")
    levels = as_grey(lifted.distance).filter(ImageFilter.BoxBlur(1))
    low, high = _range_nearby(np.asarray(levels))
    step = high - low
    edge = inside & (share_nearby(inside, 1) < 255)
    # Beside a pale line there is bare ground. Beside a leak or a shadow, the picture goes on.
    weak = (edge & (step < _CLEAR_STEP) & (low > _BARE + lifted.noise)).sum() / max(1, edge.sum())
    left = ((step > max(5, 3 * lifted.noise)) & (share_nearby(inside, 8) == 0)).sum() / max(1, edge.sum())
    if weak > _WEAK_EDGE or left > _LEFT_BEHIND or (weak > _SOME_WEAK_EDGE and left > _SOME_LEFT_BEHIND):
        return problem("ground-like-subject") if lifted.is_plain else problem("ground-not-plain")
    return None


def _range_nearby(levels: NDArray[np.uint8]) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
    """Within two pixels. Pillow's rank filters take ten times as long."""
    high = low = np.pad(levels, 2, "edge")
    for _ in range(2):  # down the columns, then along the rows
        high = np.maximum.reduce([high[at : len(high) - 4 + at] for at in range(5)]).T
        low = np.minimum.reduce([low[at : len(low) - 4 + at] for at in range(5)]).T
    return low, high
