"""The net of a tuck box: its panels, its cut and its folds."""

from dataclasses import dataclass
from itertools import pairwise

import shapely

from deckprint.errors import InputError
from deckprint.extras.cutting import roomy_paper
from deckprint.graphics.drawing import Box, Point
from deckprint.graphics.geometry import CardShape

_PLAY = 2.0  # between the deck and the walls
_LEAST_DEPTH = 8.0
_MARGIN = 6.0


@dataclass(frozen=True)
class TuckBox:
    """From left to right: glue flap, back, side, front, side. The lid hangs from the back, the base from the front."""

    width: float
    height: float
    depth: float

    @classmethod
    def around(cls, shape: CardShape, cards: int, thickness: float) -> "TuckBox":
        return cls(shape.width + _PLAY, shape.height + _PLAY, max(_LEAST_DEPTH, cards * thickness + _PLAY))

    @property
    def glue(self) -> float:
        return min(10.0, self.depth - 1)

    @property
    def tuck(self) -> float:
        return min(14.0, self.height / 3)

    @property
    def notch(self) -> float:
        """The radius of the cut for a thumb, at the top of the front."""
        return min(8.0, self.width / 7)

    @property
    def panels(self) -> list[Box]:
        edges = [
            0,
            self.width,
            self.width + self.depth,
            2 * self.width + self.depth,
            2 * (self.width + self.depth),
        ]
        return [Box(left, 0, right, self.height) for left, right in pairwise(edges)]

    @property
    def extent(self) -> Box:
        reach = self.depth + self.tuck
        return Box(-self.glue, -reach, self.panels[-1].right, self.height + reach)

    def page_size(self, paper: str, sides: Point) -> Point:
        needed = self.extent.width + 2 * _MARGIN, self.extent.height + 2 * _MARGIN
        for width, height in (sides, sides[::-1]):
            if needed[0] <= width and needed[1] <= height:
                return width, height
        raise InputError(
            "box-too-large",
            "extras",
            needed=(round(needed[0]), round(needed[1])),
            paper=paper,
            roomy=roomy_paper(needed),
        )

    def cut(self) -> shapely.Polygon:
        back, _, front, _ = panels = self.panels
        parts = [shapely.box(*panel) for panel in panels]
        parts.append(
            shapely.Polygon([(0, 0), (-self.glue, 3), (-self.glue, self.height - 3), (0, self.height)])
        )
        for panel, y, way in ((back, 0, -1), (front, self.height, 1)):
            hinge, radius = y + way * self.depth, 0.7 * self.tuck
            tongue = shapely.box(panel.left + 0.7, hinge - self.tuck, panel.right - 0.7, hinge + self.tuck)
            tongue = tongue.buffer(-radius).buffer(radius) & shapely.box(
                panel.left, hinge, panel.right, hinge + way * 99
            )
            parts += [shapely.box(panel.left, y, panel.right, hinge), tongue]
            for side in panels[1::2]:
                tip = y + way * min(self.depth + 2, 14, self.width / 2.2)
                corners = [
                    (side.left + 0.6, y),
                    (side.left + 2, tip),
                    (side.right - 2, tip),
                    (side.right - 0.6, y),
                ]
                parts.append(shapely.Polygon(corners))
        return shapely.union_all(parts, grid_size=0.001) - shapely.Point(front.centre[0], 0).buffer(
            self.notch
        )

    def folds(self) -> list[tuple[Point, Point]]:
        back, _, front, _ = panels = self.panels
        level = [(back, 0), (back, -self.depth), (front, self.height), (front, self.height + self.depth)]
        level += [(side, y) for side in panels[1::2] for y in (0, self.height)]
        upright = [((panel.left, 0.0), (panel.left, self.height)) for panel in panels]
        return upright + [((panel.left, y), (panel.right, y)) for panel, y in level]
