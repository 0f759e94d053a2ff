"""Rounding off a body where the photo's frame cuts it."""

from collections.abc import Iterator, Sequence

import shapely
from shapely import affinity

from deckprint.graphics.drawing import Box

_GRAZE = 0.09  # of the shape's size: a shorter cut reads as a natural tip
_DEPTHS = (0.42, 0.28, 0.16, 0.08)  # of a cut's length, the fullest curve first
_MOST_DEPTH = 0.4  # of the shape's extent from that side
_SOFTENING = 0.22  # of the depth: the radius with which the curve joins the rest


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
