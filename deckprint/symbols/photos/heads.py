"""A head with all its hair, and without shoulders or neighbours.

The model alone takes whole groups for the subject. So the head's edge is sought on rays from the middle of
the face, as the smooth closed line that best agrees with the model, the colours and the usual shape of a head.
Lengths are in units of the face's size, upright, with y running down.
"""

import math
from collections.abc import Sequence

import numpy as np
import shapely
from numpy.typing import NDArray
from PIL import Image

from deckprint.drawing.geometry import Floats, largest_part
from deckprint.drawing.shapes import Box
from deckprint.engines.onnx import Tensor
from deckprint.symbols.photos.people import Person

Cells = NDArray[np.bool_]  # by ray, and by distance along it

_WINDOW = 2.7  # the side of the square that is looked at
_RAISED = 0.2  # how far above the face it is centred
_RAYS, _STEPS, _REACH = 160, 96, 1.5
_RADII = (np.arange(_STEPS) + 0.5) * _REACH / _STEPS
_WAYS = np.exp(1j * (np.arange(_RAYS) / _RAYS + 0.25) * math.tau)  # from the chin round
_POINTS = _WAYS[:, None] * _RADII
_X, _Y = _POINTS.real, _POINTS.imag
_COLOUR_SPREAD = 16.0  # of 255: colours this close count as alike
_SAMPLES = 64
_STIFFNESS = 0.22  # the cost of a step in or out between two rays
_CORNER = 3  # from so many steps, it is a corner
_EDGE_PULL, _CLEAR_EDGE = 2.2, 70.0  # the gain for running along an edge, and the contrast that makes one
_MID_GREY = 0.42  # a dim picture is brightened to this, or the model loses dark hair
_SEEN = 0.5  # the model's belief, above which it takes a point for the subject
_EVEN_HAIR = 30  # of 255: hair that the model overlooks varies less than this, and a hedge more
# Radii of the narrowest part, which leave out a finger, a pole or a bit of a neighbour; and of the narrowest dent.
_THINNEST, _THINNEST_IN_A_CROWD, _BAY = 0.12, 0.3, 0.25
_EARS = 0.1  # below this height, shoulders begin
# In usual heads: how far hair or a hat may reach in a crowd, and where nobody else is near.
_CROWDED_REACH, _LONE_REACH = 1.6, 2.9


def head_window(person: Person, frame: Box) -> Box:
    return Box.centred(*person.frame.apply(0, -_RAISED), *[_WINDOW * person.size] * 2).within(frame)


def brightened(image: Image.Image) -> Image.Image:
    level = np.median(np.asarray(image.convert("L"))) / 255
    gamma = float(np.clip(math.log(_MID_GREY) / math.log(np.clip(level, 0.01, 0.99)), 0.45, 1))
    return image.point([round(255 * (value / 255) ** gamma) for value in range(256)] * 3)


def head_shape(
    image: Image.Image, belief: Tensor, person: Person, others: Sequence[Person]
) -> shapely.Polygon:
    """The people are placed in the pixels of the image and of the model's belief."""
    xs, ys = _placed(_POINTS, person)
    rows, columns = np.clip(ys, 0, image.height - 1).astype(int), np.clip(xs, 0, image.width - 1).astype(int)
    in_photo = (np.abs(xs - columns) < 2) & (np.abs(ys - rows) < 2)
    neighbours = np.zeros_like(in_photo)
    for other in others:
        is_closer = np.hypot(xs - other.box.centre[0], ys - other.box.centre[1]) / other.size < 1.1 * _RADII
        neighbours |= is_closer & shapely.contains_xy(other.head, xs, ys)
    colours = np.asarray(image, np.float32)[rows, columns]
    rays = _Rays(colours, belief[rows, columns], in_photo, neighbours, shift=-0.1 * person.turn)
    contrast = np.linalg.norm(np.roll(colours, -1, 1) - np.roll(colours, 1, 1), axis=2)
    radii = _RADII[_best_line(rays.evidence().cumsum(1) + _EDGE_PULL * np.tanh(contrast / _CLEAR_EDGE))]
    smooth = np.convolve(np.pad(radii, 2, "wrap"), np.array([1, 4, 6, 4, 1]) / 16, "valid")
    shape = shapely.Polygon(np.column_stack(_placed(_WAYS * smooth, person)))
    thinnest = (_THINNEST_IN_A_CROWD if rays.is_crowded else _THINNEST) * person.size
    return largest_part(
        shape.buffer(-thinnest).buffer(thinnest + _BAY * person.size).buffer(-_BAY * person.size)
    )


class _Rays:
    """What is known at each point of each ray. `shift` is the skull's, against the face of someone who looks aside."""

    def __init__(
        self, colours: Tensor, belief: Tensor, in_photo: Cells, neighbours: Cells, shift: float
    ) -> None:
        self.colours, self.in_photo, self.neighbours, self.shift = colours, in_photo, neighbours, shift
        self.features, self.usual = _oval(0.33, 0.46) < 1, _oval(0.47, 0.64, shift, -0.09)
        skull = (self.usual < 0.85) & (_Y < 0) & in_photo & ~self.features
        missed = skull & (belief < _SEEN)
        if belief[self.features].mean() < 0.6:  # the model has overlooked this person
            belief = np.ones_like(belief)
        elif (
            missed.sum() > 0.12 * skull.sum() and colours[missed].std(0).max() < _EVEN_HAIR
        ):  # or their hair, on a ground like it
            belief = np.maximum(belief, (_oval(0.52, 0.64, shift, -0.09) < 1) & (_Y < 2 * _EARS))
        self.belief = belief * in_photo
        self.is_free = (self.belief > _SEEN) & ~neighbours
        self.is_crowded = bool((neighbours | (self.is_free & (self.usual > 2.1) & (_Y < 0))).mean() > 0.01)
        self.hair = (self.usual < 1.15) & (_Y < -0.45) & self.is_free
        self.ground = in_photo & (self.usual > 1.05) & ((self.belief < 0.3) | neighbours)
        clothes = self.is_free & (_Y > 0.75) & (np.abs(_X) < 0.25)
        self.like_hair = _likeness(colours, self.hair, clothes)

    def evidence(self) -> Floats:
        """Above 0 where a point is more likely the head's than not."""
        far = self.in_photo & ((_Y > 0.8) | (self.usual > 2.1))
        likely = 1.2 * _likeness(self.colours, self.features | self.hair, self.ground | far)
        likely -= 3.5 * (self.usual - 1.05).clip(-0.3, 1)
        evidence = np.where(_Y < _EARS, self._above_the_ears(likely), self._below_the_ears(likely))
        evidence = np.minimum(evidence, 5 * (self.belief - 0.45))
        evidence[self.neighbours], evidence[self.features] = -2.5, 4
        return evidence

    def _above_the_ears(self, likely: Floats) -> Floats:
        """Where the model's subject ends soon enough, that is the head's own edge: a hat, or big hair."""
        reach = _CROWDED_REACH if self.is_crowded else _LONE_REACH
        ends_soon = (
            (self.belief < _SEEN)
            & ~self.features
            & (self.usual < reach)
            & (self.in_photo | (self.usual < 1.5))
        ).any(1, keepdims=True)
        is_own = ends_soon & ((self.usual < 1.25) | (_likeness(self.colours, self.hair, self.neighbours) > 0))
        return np.where(is_own, np.maximum(likely, 0.8), likely)

    def _below_the_ears(self, likely: Floats) -> Floats:
        """There is only the jaw, and any hair that hangs beside it, rounded off like a bob."""
        jaw, bob = _oval(0.44, 0.56, self.shift / 3, -0.03), _oval(0.76, 0.86, self.shift, -0.14)
        evidence = np.where(jaw < 1, np.maximum(likely, 0), -1 - 6 * (jaw - 1))
        least = 0.3 if self.is_crowded else -0.2  # in a crowd, what is beside a cheek may be a shoulder
        hangs = np.zeros_like(self.features)
        for side in (_X < 0, _X >= 0):
            by_the_cheek = side & (jaw > 1) & (jaw < 1.25) & (_Y > _EARS) & (_Y < 0.4)
            over_the_ear = side & (jaw > 1.15) & (jaw < 1.5) & (_Y > -0.2) & (_Y < _EARS)
            is_full = not self.is_crowded and self.is_free[over_the_ear].mean() > 0.9
            if ((is_full or self.like_hair > least) & self.is_free)[by_the_cheek].mean() > 0.6:
                hangs |= side & (bob < 1)
        return np.where(hangs, np.maximum(evidence, 0.7 + self.like_hair.clip(-0.4, 1)), evidence)


def _placed(points: NDArray[np.inexact], person: Person) -> tuple[Floats, Floats]:
    a, b, _, _, x, y = person.frame
    moved = points * complex(a, b) + complex(x, y)
    return moved.real, moved.imag


def _oval(across: float, down: float, x: float = 0, y: float = 0) -> Floats:
    """1 on the ellipse with these radii and this centre, and less inside it."""
    return np.hypot((_X - x) / across, (_Y - y) / down)


def _likeness(colours: Tensor, these: Cells, those: Cells) -> Floats:
    """From 1, for a colour that is found only among `these`, to -1."""

    flat = colours.reshape(-1, 3)
    lengths = (flat**2).sum(1, keepdims=True)

    def density(cells: Cells) -> Floats:
        samples = colours[cells][:: max(1, int(cells.sum()) // _SAMPLES)]
        if not len(samples):
            return np.zeros(cells.shape)
        squares = lengths - 2 * flat @ samples.T + (samples**2).sum(1)
        return np.asarray(np.exp(np.maximum(squares / (-2 * _COLOUR_SPREAD**2), -20)).mean(1)).reshape(
            cells.shape
        )

    own, other = density(these), density(those) + 0.004
    return (own - other) / (own + other)


def _best_line(gain: Floats) -> NDArray[np.intp]:
    """The step on each ray, by dynamic programming. It goes round three times, so that the middle lap closes."""
    steps = np.arange(_STEPS)
    apart = np.abs(steps[:, None] - steps)
    cost = _STIFFNESS * apart * np.minimum(apart, _CORNER)
    total, came_from = np.zeros(_STEPS), []
    for ray in np.tile(gain, (3, 1)):
        options = total - cost
        came_from.append(options.argmax(1))
        total = options.max(1) + ray
    line = [int(total.argmax())]
    for choices in reversed(came_from[1:]):
        line.append(int(choices[line[-1]]))
    return np.array(line[::-1][_RAYS : 2 * _RAYS])
