"""A round tin, and the sizes of its labels."""

import math
from dataclasses import dataclass

import shapely

from deckprint.graphics.geometry import CardShape

_WALLS = 1.0  # the least that a tin is wider than what it holds
_PLAY = 5.0  # around the cards and above them, in a tin that is comfortable to use
_LEAST_USUAL_WIDTH, _LEAST_USUAL_HEIGHT = 50, 20
_LID_RIM, _BAND_RIM = 2.0, 1.0  # left bare, since paper does not stick to a rolled edge


@dataclass(frozen=True)
class Tin:
    diameter: float
    height: float

    @classmethod
    def tightest(cls, shape: CardShape, cards: int, thickness: float) -> "Tin":
        across = 2 * shapely.minimum_bounding_radius(shape.polygon())
        return cls(round(across + _WALLS, 1), round(cards * thickness, 1))

    def with_play(self) -> "Tin":
        return Tin(
            max(_LEAST_USUAL_WIDTH, math.ceil(self.diameter - _WALLS + _PLAY)),
            max(_LEAST_USUAL_HEIGHT, math.ceil(self.height + _PLAY)),
        )

    @property
    def lid_label(self) -> CardShape:
        across = self.diameter - 2 * _LID_RIM
        return CardShape("circle", across, across)

    @property
    def band_length(self) -> float:
        return math.pi * self.diameter

    @property
    def band_height(self) -> float:
        return self.height - 2 * _BAND_RIM
