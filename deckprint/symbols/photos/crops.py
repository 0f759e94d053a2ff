"""Placing a crop so that it keeps what matters."""

from collections.abc import Sequence

import numpy as np
import shapely

from deckprint.drawing.geometry import Floats
from deckprint.drawing.shapes import Box, Point
from deckprint.engines.onnx import Tensor
from deckprint.model import CropShape
from deckprint.symbols.photos.people import Person

_PLACES = 21  # that are tried along each side
_SHRINKING = 0.93 ** np.arange(22)
_BELIEVED = 0.2
_LEAST_INTEREST = 0.004  # of the picture: with less, the model has no opinion
_ENOUGH, _SOME = 0.93, 0.5  # of the subject, for a circle to do; and if it holds every face
_AIR = 1.18
_CLOSEST = 0.5  # of the shorter side: a crop around a subject that is in doubt goes no closer
_PORTRAIT = 3.6  # faces across a crop of one person


def crop_about(frame: Box, shape: CropShape, focus: Point, zoom: float | Point) -> Box:
    """As near to the focus, given in shares, as it can lie within the frame."""
    width, height = (frame.width, frame.height) if shape == "none" else [min(frame.width, frame.height)] * 2
    centre = frame.left + focus[0] * frame.width, frame.top + focus[1] * frame.height
    across, down = np.broadcast_to(zoom if shape == "none" else np.max(zoom), 2).tolist()
    return _pushed_in(frame, centre, width / across, height / down)


def interest(belief: Tensor, frame: Box) -> Floats | None:
    """Points all over what the model takes for the subject, unless that is next to nothing."""
    rows, columns = np.nonzero(belief[::4, ::4] > _BELIEVED)
    if 16 * len(rows) < _LEAST_INTEREST * belief.size:
        return None
    return np.asarray(np.column_stack([columns, rows]) * 4 * frame.width / belief.shape[1] + frame[:2])


def around_people(frame: Box, shape: CropShape, size: Point, people: Sequence[Person]) -> Box | None:
    """A crop of about that size with every head whole, or at least every face. None if there is none."""
    inside = shapely.box(*frame.grown(-0.01 * min(frame.width, frame.height)))
    for parts in ([person.head for person in people], [person.oval(0.42, 0.54) for person in people]):
        points = shapely.get_coordinates(shapely.union_all(parts).convex_hull & inside)
        x, y = Box.around(points.tolist()).centre
        largest = min(frame.width / size[0], frame.height / size[1])
        # A larger crop holds more people, and a smaller one reaches further into a corner.
        for factor in [*_SHRINKING[:1], *(1 / _SHRINKING[1:]).clip(max=largest), *_SHRINKING[1:]]:
            width, height = size[0] * factor, size[1] * factor
            if found := _holding(frame, shape, width, height, points, (x, y + 0.08 * height)):
                return found
    return None


def best_crop(frame: Box, people: Sequence[Person], points: Floats | None) -> tuple[Box, CropShape]:
    """For a photo that is not cut out: a circle if that loses nothing that matters, or else a rectangle."""
    shorter = min(frame.width, frame.height)
    if people:
        side = min(shorter, _PORTRAIT * people[0].size)
        # Small faces may be onlookers, beside what the photo is really of.
        sides = (side, shorter) if points is not None else (side,)
        for found in (around_people(frame, "circle", (side, side), people) for side in sides):
            if found and (points is None or _share_within(found, points) > _SOME):
                return found, "circle"
        busts = shapely.get_coordinates([person.oval(1, 1.5, 0, 0.4) for person in people])
        corners = [] if points is None else extent(points).corners
        return _rectangle_about(frame, Box.around([*busts.tolist(), *corners])), "none"
    if points is None:
        return frame, "none"
    box = extent(points)
    side = float(np.clip(_AIR * np.hypot(box.width, box.height), _CLOSEST * shorter, shorter))
    circle = _pushed_in(frame, box.centre, side, side)
    return (
        (circle, "circle")
        if _share_within(circle, points) > _ENOUGH
        else (_rectangle_about(frame, box), "none")
    )


def _share_within(circle: Box, points: Floats) -> float:
    return float((np.hypot(*(points - circle.centre).T) < circle.width / 2).mean())


def _rectangle_about(frame: Box, box: Box) -> Box:
    width, height = (
        max(_AIR * length, _CLOSEST * min(frame.width, frame.height)) for length in (box.width, box.height)
    )
    return _pushed_in(frame, box.centre, min(width, frame.width), min(height, frame.height))


def _holding(
    frame: Box, shape: CropShape, width: float, height: float, points: Floats, wish: Point
) -> Box | None:
    xs = np.linspace(frame.left + width / 2, frame.right - width / 2, _PLACES)
    ys = np.linspace(frame.top + height / 2, frame.bottom - height / 2, _PLACES)
    closest = [
        _pushed_in(frame, centre, width, height).centre
        for centre in (wish, Box.around(points.tolist()).centre)
    ]
    centres = np.vstack([closest, np.stack(np.meshgrid(xs, ys), -1).reshape(-1, 2)])
    offsets = np.abs(points - centres[:, None]) / (width / 2, height / 2)
    reach = np.hypot(offsets[..., 0], offsets[..., 1]) if shape == "circle" else offsets.max(2)
    fitting = centres[reach.max(1) <= 1]
    if not len(fitting):
        return None
    x, y = fitting[np.hypot(*(fitting - wish).T).argmin()].tolist()
    return Box.centred(x, y, width, height)


def extent(points: Floats) -> Box:
    return Box(*np.quantile(points, [0.005, 0.995], axis=0).ravel().tolist())


def _pushed_in(frame: Box, centre: Point, width: float, height: float) -> Box:
    x = min(max(centre[0], frame.left + width / 2), frame.right - width / 2)
    y = min(max(centre[1], frame.top + height / 2), frame.bottom - height / 2)
    return Box.centred(x, y, width, height)
