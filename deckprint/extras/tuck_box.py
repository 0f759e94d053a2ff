"""A tuck box, laid flat on one page."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import shapely

from deckprint.artwork.captions import caption, printable, title_in
from deckprint.artwork.stationery import Stationery
from deckprint.errors import InputError
from deckprint.graphics import curves
from deckprint.graphics.colors import BLACK, WHITE, ink_on, mix
from deckprint.graphics.drawing import Box, Drawing, Group, Item, Page, Point, Shape, fitted, place
from deckprint.graphics.geometry import CardShape

_PLAY = 2.0  # between the deck and the walls
_LEAST_DEPTH = 8.0
_BLEED, _MARGIN = 1.5, 6.0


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
        roomy = next(
            (name for name, short, long in _LARGER if min(needed) <= short and max(needed) <= long), None
        )
        raise InputError(
            "box-too-large",
            "extras",
            needed=(round(needed[0]), round(needed[1])),
            paper=paper,
            roomy=roomy or f"{needed[0] + 1:.0f}x{needed[1] + 1:.0f}mm",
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
            min(8, self.width / 7)
        )

    def folds(self) -> list[tuple[Point, Point]]:
        back, _, front, _ = panels = self.panels
        level = [(back, 0), (back, -self.depth), (front, self.height), (front, self.height + self.depth)]
        level += [(side, y) for side in panels[1::2] for y in (0, self.height)]
        upright = [((panel.left, 0.0), (panel.left, self.height)) for panel in panels]
        return upright + [((panel.left, y), (panel.right, y)) for panel, y in level]


_LARGER = (("A4", 210, 297), ("A3", 297, 420), ("SRA3", 320, 450), ("A2", 420, 594))


def box_page(box: TuckBox, size: Point, cards: Sequence[Drawing], blurb: str, stationery: Stationery) -> Page:
    """`cards` are two of the deck's, to show on the outside."""
    back, side, front, other_side = box.panels
    ink, title, cut = ink_on(stationery.accent), printable(stationery.title, stationery.font), box.cut()
    glue = Box(-box.glue - _BLEED - 1, -_BLEED - 1, -1, box.height + _BLEED + 1)
    items: list[Item] = [
        Shape(curves.from_geometry(cut.buffer(_BLEED, join_style="mitre")), stationery.accent),
        Shape(curves.rectangle(glue), WHITE),  # glue holds better on bare paper
        caption("glue", -box.glue / 2 - 0.5, box.height / 2, 3.2, "#666666", angle=90),
        title_in(title, _part(front, 0.08, 0.13, 0.92, 0.31), ink, stationery.font),
        fitted(cards[0], _part(front, 0.1, 0.36, 0.9, 0.95)),
        fitted(cards[0], _part(back, 0.05, 0.1, 0.49, 0.62)),
        fitted(cards[1], _part(back, 0.51, 0.1, 0.95, 0.62)),
        title_in(blurb, _part(back, 0.1, 0.68, 0.9, 0.86), ink, most_size=box.width / 15),
    ]
    if stationery.credits:
        items.append(
            caption(
                stationery.credits,
                back.centre[0],
                0.95 * box.height,
                1.8,
                ink,
                "centre",
                0.94 * box.width,
                500,
            )
        )
    spines = [
        (side.centre, 90, box.height),
        (other_side.centre, 90, box.height),
        ((back.centre[0], -box.depth / 2), 180, box.width),
    ]
    for centre, angle, length in spines:
        items.append(
            caption(
                title,
                *centre,
                min(9, 0.5 * box.depth),
                ink,
                "centre",
                0.85 * length,
                900,
                stationery.font,
                angle,
            )
        )
    folds = tuple(segment for fold in box.folds() for segment in curves.polyline(fold))
    items.append(
        Group(
            (Shape(folds, stroke=mix(stationery.accent, ink, 0.55), width=0.2, dash=(1.5, 1.5)),),
            name="Fold",
            is_layer=True,
        )
    )
    edge = BLACK if ink == BLACK else mix(stationery.accent, WHITE, 0.7)
    items.append(Shape(curves.from_geometry(cut), stroke=edge, width=0.25, role="type"))
    items.append(
        Shape(
            curves.polyline([(-1, 0.3), (-box.glue, 3), (-box.glue, box.height - 3), (-1, box.height - 0.3)]),
            stroke=BLACK,
            role="type",
        )
    )
    hint = "Print at 100% on card. Cut the solid line,\nscore and fold the dashed ones, and glue the flap."
    items.append(caption(hint, back.centre[0], box.height + 11, 3, "#666666", "centre", 0.9 * box.width, 500))
    return Page(*size, (Group(tuple(items), place(size[0] / 2, size[1] / 2, anchor=box.extent.centre)),))


def _part(panel: Box, left: float, top: float, right: float, bottom: float) -> Box:
    return Box(
        panel.left + left * panel.width,
        top * panel.height,
        panel.left + right * panel.width,
        bottom * panel.height,
    )
