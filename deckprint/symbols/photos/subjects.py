"""The person, pet or thing in a photo as one rounded piece, and telling when a cut-out has gone wrong.

docs/photos.md says how the limits were tried.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from PIL import Image, ImageFilter
from shapely import affinity

from deckprint.drawing.geometry import largest_part
from deckprint.drawing.masks import painted, regions, share_nearby
from deckprint.drawing.shapes import Box
from deckprint.engines.onnx import Tensor
from deckprint.messages.problems import Problem, problem
from deckprint.symbols.photos.edges import blurred
from deckprint.symbols.photos.grounds import Lifted, as_grey
from deckprint.symbols.photos.people import Person

_BELIEVED, _RULED_OUT = 0.4, 0.05
_SPECK = 0.004  # of the subject's area: a smaller hole is a flaw of the mask
_JOINED = 0.012  # of the picture's size: parts this close are one, and the gap is filled

_GRAZE = 0.09  # of the shape's size: a shorter cut reads as a natural tip
_DEPTHS = (0.42, 0.28, 0.16, 0.08)  # of a cut's length, the fullest curve first
_MOST_DEPTH = 0.4  # of the shape's extent from that side
_SOFTENING = 0.22  # of the depth: the radius with which the curve joins the rest

_LEAST, _MOST = 0.012, 0.88  # of the picture's area
_LEAST_CHOSEN = 0.004  # likewise
_OTHERS_FACE = 0.35  # with less of its features, a face is only beside the subject
_SMALL, _STRIP = 0.04, 4.5  # so small a subject, so many times as long as wide, is mostly a shore or a hedge
_PATCH, _EVEN = 0.2, 30  # of the picture's area, and the spread of its grey levels
_MOST_STRAY = 0.08  # of the subject's area, in parts that lie apart
_UNSURE = (0.1, 0.85)  # the model's belief
_MOST_HAZE = 0.11  # unsure area away from the edge, over the subject's area
_MOST_BLUR = 0.02  # the unsure band's mean width along the edge, over the picture's size
_SOME_HAZE, _SOME_BLUR = 0.045, 0.0115
_LEAST_FEATURES, _LEAST_CROWN, _LEAST_CHEST = 0.9, 0.9, 0.6

_CLEAR_STEP, _BARE = 25, 3  # of 255: across an edge that can be trusted, and the most that bare ground strays
_MOST_PARTS = 2
_SOLID, _LEAST_SOLID = 40, 0.15  # with less than this share of strong colour, it is a drawing and not a photo
_WEAK_EDGE, _SOME_WEAK_EDGE = 0.22, 0.08  # shares of the cut's length
_LEFT_BEHIND, _SOME_LEFT_BEHIND = 1.2, 0.45  # pixels of faint edges in the ground, for each pixel of the cut


class Subject(NamedTuple):
    shape: shapely.Geometry  # in the pixels of the belief; empty if there is nothing
    strays: shapely.Geometry  # the parts that lie apart from it


def subject_in(belief: Tensor) -> Subject:
    parts = [part.simplify(0.4) for part in regions(belief > _BELIEVED)]
    if not parts:
        return Subject(shapely.Polygon(), shapely.Polygon())
    main, reach = parts[0], _JOINED * max(belief.shape)
    strays = []
    for part in parts[1:40]:
        if part.area > _SPECK * main.area and main.distance(part) < reach:
            bridge = shapely.shortest_line(main, part).buffer(reach)
            closed = shapely.union(main, part).buffer(2 * reach).buffer(-2 * reach)
            main = shapely.union_all(
                [main, part, (bridge.buffer(reach) & closed) | bridge.buffer(-reach / 2)]
            )
        else:
            strays.append(part)
    return Subject(_without_flaws(main, belief), shapely.union_all(strays))


def _without_flaws(shape: shapely.Geometry, belief: Tensor) -> shapely.Polygon:
    """A hole is real if the model is sure of it, like the gap under an arm."""
    shape = largest_part(shape)
    ys, xs = np.nonzero(belief < _RULED_OUT)
    holes = []
    for ring in shape.interiors:
        hole = shapely.Polygon(ring)
        if hole.area > _SPECK * shape.area and shapely.contains_xy(hole, xs, ys).sum() > 0.35 * hole.area:
            holes.append(ring)
    return shapely.Polygon(shape.exterior, holes)


def rounded_off(
    shape: shapely.Geometry, frame: Box, spared: Sequence[shapely.Geometry] = ()
) -> shapely.Geometry:
    """Each straight cut becomes a curve like a cameo's, but none that would take from what is `spared`."""
    if shape.is_empty:
        return shape
    keep = shapely.union_all(spared) & shape
    losses: list[shapely.Geometry] = []
    for quarter in range(4):  # each side takes its turn at the bottom
        turned, own, floor = (
            affinity.rotate(one, 90 * quarter, (0, 0)) for one in (shape, keep, shapely.box(*frame))
        )
        losses += (
            affinity.rotate(loss, -90 * quarter, (0, 0)) for loss in _corners(turned, own, floor.bounds[3])
        )
    return shape - shapely.union_all(losses)


def _corners(shape: shapely.Geometry, keep: shapely.Geometry, floor: float) -> Iterator[shapely.Geometry]:
    box = Box(*shape.bounds)
    contact = shape & shapely.box(box.left, floor - 2, box.right, floor - 1)
    for cut in shapely.get_parts(contact.buffer(2)):
        length = Box(*cut.bounds).width if not cut.is_empty else 0
        if length < _GRAZE * max(box.width, box.height):
            continue
        for share in _DEPTHS:
            depth = min(share * length, _MOST_DEPTH * box.height)
            loss = _outside_curve(shape, cut, floor, depth)
            if (loss & keep).area <= 0.01 * keep.area:
                yield loss
                break


def _outside_curve(
    shape: shapely.Geometry, cut: shapely.Geometry, floor: float, depth: float
) -> shapely.Geometry:
    left, _, right, _ = shape.bounds
    foot = shapely.get_parts(shape & shapely.box(left, floor - depth, right, floor))
    stump = shapely.union_all([part for part in foot if part.intersects(cut)])
    span = Box(*stump.bounds)
    bowl = affinity.scale(
        shapely.Point(span.centre[0], floor - depth).buffer(1, quad_segs=24), span.width / 2, depth - 1
    )
    kept = shape - (stump.buffer(0.01) - bowl)
    radius = _SOFTENING * depth
    # Where the body's own edge meets the curve at an angle, it would leave a spike.
    spikes = shapely.get_parts(kept - kept.buffer(-radius).buffer(radius + 0.3))
    edge = (stump - bowl).buffer(0.5)
    small = [spike for spike in spikes if spike.intersects(edge) and spike.area < 3 * radius**2]
    return shapely.union_all([edge - bowl, *(spike.buffer(0.3) for spike in small)])


def subject_fault(subject: Subject, belief: Tensor, people: Sequence[Person]) -> Problem | None:
    """About what the model found. The people are placed in the pixels of its belief."""
    shape, (height, width) = subject.shape, belief.shape
    if shape.area < _LEAST * belief.size:
        return problem("cutout-finds-nothing")
    if shape.area > _MOST * belief.size:
        return problem("cutout-finds-everything")
    if subject.strays.area > _MOST_STRAY * shape.area:
        return problem("cutout-scattered")
    if _is_a_strip(shape, belief.size):
        return problem("cutout-a-strip")
    inside = painted(shape, (width, height))
    if lacks_a_person(inside, people):
        return problem("cutout-lacks-a-face")
    for person in people:
        crown = person.oval(0.4, 0.56, -0.1 * person.turn, -0.1) - person.oval(0.7, 0.7, y=0.5)
        for part, least in ((crown, _LEAST_CROWN), (person.oval(0.5, 0.25, y=1.2), _LEAST_CHEST)):
            if shapely.box(0, 0, width, height).contains(part) and (part & shape).area < least * part.area:
                return problem("cutout-lacks-a-part")
    haze, blur = _vagueness(shape, belief)
    return problem("cutout-unsure") if haze > _MOST_HAZE or blur > _MOST_BLUR else None


def may_have_scraps(shape: shapely.Geometry, belief: Tensor) -> bool:
    """It would do, but the large model is likely to do better."""
    haze, blur = _vagueness(shape, belief)
    return haze > _SOME_HAZE and blur > _SOME_BLUR


def _vagueness(shape: shapely.Geometry, belief: Tensor) -> tuple[float, float]:
    nearby = blurred(painted(shape, (belief.shape[1], belief.shape[0])), max(belief.shape) / 80)
    unsure = (belief > _UNSURE[0]) & (belief < _UNSURE[1])
    haze = (unsure & ((nearby < 0.03) | (nearby > 0.97))).sum() / shape.area
    return float(haze), float(unsure.sum() / shape.length / max(belief.shape))


def extent_fault(shape: shapely.Geometry, belief: Tensor, people: Sequence[Person]) -> Problem | None:
    """For a thing with a clear edge. It may leave someone out, but not half of a face."""
    if shape.area < _LEAST_CHOSEN * belief.size:
        return problem("cutout-finds-nothing")
    if shape.area > _MOST * belief.size:
        return problem("cutout-finds-everything")
    shares = ((person.features & shape).area / person.features.area for person in people)
    return (
        problem("cutout-lacks-a-face")
        if any(_OTHERS_FACE < share < _LEAST_FEATURES for share in shares)
        else None
    )


def is_nondescript(shape: shapely.Geometry, image: Image.Image) -> bool:
    """A strip of shore, or a small and even patch such as bark or a blanket: nobody could name it on a card."""
    levels = np.asarray(image.convert("L"))[painted(shape, image.size) > 0.5]
    pixels = image.width * image.height
    return _is_a_strip(shape, pixels) or bool(shape.area < _PATCH * pixels and levels.std() < _EVEN)


def _is_a_strip(shape: shapely.Geometry, pixels: int) -> bool:
    return bool(shape.area < _SMALL * pixels and _elongation(shape) > _STRIP)


def _elongation(shape: shapely.Geometry) -> float:
    sides = np.hypot(*np.diff(shapely.get_coordinates(shape.minimum_rotated_rectangle), axis=0).T)
    return float(sides.max() / sides.min())


def lacks_a_person(cover: Tensor, people: Sequence[Person]) -> bool:
    height, width = cover.shape
    masks = (painted(person.features, (width, height)) for person in people)
    return any((mask * cover).sum() < _LEAST_FEATURES * mask.sum() for mask in masks)


def is_line_art(lifted: Lifted) -> bool:
    """Pale and broken edges are natural in a drawing, and its ground is never part of it."""
    inside = np.asarray(lifted.image.getchannel("A")) > 127
    return bool(lifted.is_plain and (lifted.distance[inside] > _SOLID).mean() < _LEAST_SOLID)


def ground_fault(lifted: Lifted) -> Problem | None:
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
