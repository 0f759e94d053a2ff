"""Finding people, with YuNet. In the code a "face" is one look of a symbol; a person has a head and features."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import shapely
from PIL import Image
from shapely import affinity

from deckprint.drawing.shapes import Box, Matrix, Point, place
from deckprint.engines.onnx import Network
from deckprint.symbols.photos.edges import sharpness
from deckprint.symbols.photos.original import Original

_SIDE, _STRIDES = 640, (8, 16, 32)
_OUTPUTS = [f"{part}_{stride}" for stride in _STRIDES for part in ("cls", "obj", "bbox", "kps")]
_SURE = 0.75  # the least score; patterns and pets reach 0.6
_FAR = 300  # the model misses a face that fills its picture, so it also sees the photo at this size
_OVERLAP = 128  # between tiles; a face that is larger is found at the next coarser scale
_FINEST = 2400  # the longer side at which a photo is searched, where 40 pixels in 12 MP are 24
_SMALLEST = 18  # pixels from brow to chin; nobody could be recognised in fewer
_SAME = 0.4  # of the smaller box, when two finds are one face
_FACE_PIXELS = 64
_TOO_SMALL, _TOO_BLURRED, _TOO_FAR = (
    0.45,
    0.35,
    0.33,
)  # shares of the usual size, sharpness, and their product
_BYSTANDER = 0.4  # a face this much smaller than the photo's main ones belongs to the background


class Person(NamedTuple):
    box: Box  # from the brow's top to the chin
    tilt: float  # in degrees, clockwise
    turn: float  # how far the face looks to the right, from about -1 to 1
    score: float

    @property
    def size(self) -> float:
        return max(self.box.height, 1.2 * self.box.width * abs(math.sin(math.radians(self.tilt))))

    @property
    def frame(self) -> Matrix:
        """From units of `size` about the face's middle, upright, to the photo."""
        return place(*self.box.centre, self.size, self.tilt)

    def seen_in(self, window: Box, width: int) -> "Person":
        """In the pixels of a picture of that window."""
        corners = (np.subtract(self.box, window[:2] * 2) * width / window.width).tolist()
        return self._replace(box=Box(*corners))

    def oval(self, across: float, down: float, x: float = 0, y: float = 0) -> shapely.Polygon:
        """An ellipse with these radii, in the face's own frame."""
        circle = shapely.Point(0, 0).buffer(1, quad_segs=12)
        a, b, c, d, e, f = self.frame.after(Matrix(across, 0, 0, down, x, y))
        return affinity.affine_transform(circle, [a, c, b, d, e, f])

    @property
    def features(self) -> shapely.Polygon:
        """What no cut-out may lack."""
        return self.oval(0.28, 0.42)

    @property
    def head(self) -> shapely.Polygon:
        """With room for hair."""
        return self.oval(0.62, 0.74, -0.1 * self.turn, -0.14)


def find_people(photo: Original, network: Network, thorough: bool = False) -> list[Person]:
    """The largest first. Only a `thorough` search, tile by tile, finds small faces."""
    sides: list[float] = [_FAR, _SIDE]
    finest = min(_FINEST, 2 * max(photo.box))
    if thorough and finest > 1.2 * _SIDE:
        sides += [side for side in (finest / 2, finest) if side > 1.2 * _SIDE]
    found = [
        person
        for side in sides
        for person in _at_scale(photo, network, round(side))
        if person.size >= _SMALLEST
    ]
    kept: list[Person] = []
    for person in sorted(found, key=lambda person: -person.score):
        if not any(_are_one(person.box, other.box) for other in kept):
            kept.append(person)
    return sorted(kept, key=lambda person: -person.size)


def foreground(people: Sequence[Person]) -> list[Person]:
    """Without the passers-by."""
    return [person for person in people if person.size >= _BYSTANDER * people[0].size]


def in_the_group(people: Sequence[Person], photo: Original) -> list[bool]:
    """False for a face that is much smaller or blurrier than the usual one. Large faces count for more."""
    if len(people) < 2:
        return [True] * len(people)
    sizes = np.array([person.size for person in people])
    sharp = np.array([sharpness(photo.view(person.box.within(photo.box), _FACE_PIXELS)) for person in people])
    size, usual = (
        np.quantile(figures, 0.5, weights=sizes, method="inverted_cdf") for figures in (sizes, sharp)
    )
    # Someone behind the group is a little of both.
    return [
        bool(large > _TOO_SMALL and clear > _TOO_BLURRED and min(1, large) * min(1, clear) > _TOO_FAR)
        for large, clear in zip(sizes / size, sharp / max(usual, 1e-6), strict=True)
    ]


def in_reading_order(people: Sequence[Person]) -> list[Person]:
    """Row by row from the top, and from left to right. A row may slope, and its people differ in height."""
    rows: list[list[Person]] = []
    for person in sorted(people, key=lambda person: person.box.centre[0]):

        def step(row: list[Person], person: Person = person) -> float:
            level = sum(other.box.centre[1] for other in row[-2:]) / len(row[-2:])
            is_beside = person.box.centre[0] - row[-1].box.centre[0] > person.box.width / 2
            return (
                abs(person.box.centre[1] - level) / max(person.size, row[-1].size) if is_beside else math.inf
            )

        row = min(rows, key=step, default=None)
        if row and step(row) < 1:
            row.append(person)
        else:
            rows.append([person])
    rows.sort(key=lambda row: sum(person.box.centre[1] for person in row) / len(row))
    return [person for row in rows for person in row]


def _at_scale(photo: Original, network: Network, side: int) -> Iterator[Person]:
    image = photo.view(photo.box, side)
    scale = photo.box.width / image.width
    for left in _tile_starts(image.width):
        for top in _tile_starts(image.height):
            # A face that a tile's inner edge cuts is whole in the next tile, or at a coarser scale.
            inner = Box(
                2 if left else -math.inf,
                2 if top else -math.inf,
                _SIDE - 2 if left + _SIDE < image.width else math.inf,
                _SIDE - 2 if top + _SIDE < image.height else math.inf,
            )
            for box, marks, score in _in_tile(image.crop((left, top, left + _SIDE, top + _SIDE)), network):
                if box.within(inner) == box:
                    placed = (np.add(box, (left, top, left, top)) * scale).round(1).tolist()
                    yield Person(Box(*placed), *_pose(marks), score)


def _tile_starts(length: int) -> list[int]:
    count = math.ceil(max(0, length - _SIDE) / (_SIDE - _OVERLAP)) + 1
    return [round(start) for start in np.linspace(0, max(0, length - _SIDE), count)]


def _in_tile(tile: Image.Image, network: Network) -> Iterator[tuple[Box, list[complex], float]]:
    """Each face's box, its eyes, nose and the corners of its mouth, and its score."""
    outputs = network.run(np.asarray(tile, np.float32)[..., ::-1], _OUTPUTS)
    for at, stride in enumerate(_STRIDES):
        kind, presence, boxes, marks = (output[0] for output in outputs[4 * at : 4 * at + 4])
        scores = np.sqrt(kind.clip(0, 1) * presence.clip(0, 1))[:, 0]
        for cell in np.flatnonzero(scores >= _SURE).tolist():
            corner = np.array(divmod(cell, _SIDE // stride)[::-1])
            centre, size = (corner + boxes[cell, :2]) * stride, np.exp(boxes[cell, 2:]) * stride
            points = marks[cell].reshape(5, 2) @ np.array([1, 1j])
            yield (
                Box.centred(*centre.tolist(), *size.tolist()),
                points.tolist(),
                round(float(scores[cell]), 3),
            )


def _pose(marks: list[complex]) -> Point:
    eyes, nose, mouth = (marks[0] + marks[1]) / 2, marks[2], (marks[3] + marks[4]) / 2
    down = (mouth - eyes) or 1j
    right = down * -1j
    tilt = math.degrees(math.atan2(right.imag, right.real))
    turn = 2 * ((nose - (eyes + mouth) / 2) / right).real
    return round(tilt, 1), round(min(1.0, max(-1.0, turn)), 2)


def _are_one(box: Box, other: Box) -> bool:
    shared = box.within(other)
    return shared.width * shared.height > _SAME * min(box.width * box.height, other.width * other.height)
