"""Each form as shapes, about 100 units wide."""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import shapely
from shapely import affinity

from deckprint.drawing import curves
from deckprint.drawing.colours import BLACK, INK, PALETTE, WHITE
from deckprint.drawing.fonts import Font
from deckprint.drawing.lettering import caption
from deckprint.drawing.shapes import Box, Curve, Item, Point, Shape
from deckprint.symbols.drawn.forms import SHAPES, Form
from deckprint.symbols.kinds.figure import silhouette

LINE = 3.0
# One colour for all of a form, so that it gives no match away.
_FILLS = {
    "dots": "blue",
    "tenframe": "red",
    "tally": "purple",
    "clock": "turquoise",
    "pie": "orange",
    "bar": "green",
}
_SHAPE_FILLS = ("red", "blue", "green", "orange", "purple", "yellow", "pink", "turquoise", "lime")
_CARTON, _CARTON_TOP, _CARTON_SIDE, _CARTON_INSIDE = "#e3b778", "#f3d6a6", "#c99a58", "#8a6232"
_DICE = {
    0: "", 1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568", 9: "012345678",
}  # fmt: skip
_ROWS = {7: (2, 3, 2), 8: (4, 4), 10: (3, 4, 3), 11: (4, 3, 4), 12: (4, 4, 4)}
_BALL = 13.0


class Pen(NamedTuple):
    fill: str
    font: Font
    is_black: bool

    @property
    def ink(self) -> str:
        return BLACK if self.is_black else INK

    def solid(self, path: Curve) -> Shape:
        return Shape(path, BLACK if self.is_black else self.fill, self.ink, LINE / 2)

    def pale(self, path: Curve, fill: str = WHITE) -> Shape:
        return Shape(path, WHITE if self.is_black else fill, self.ink, LINE)

    def line(self, points: Iterable[Point], width: float = LINE, color: str | None = None) -> Shape:
        stroke = BLACK if self.is_black else color or INK
        return Shape(curves.polyline(points), stroke=stroke, width=width, cap="round")


class Picture(NamedTuple):
    items: Sequence[Item]
    extent: shapely.Geometry  # without the width of its lines
    is_in_parts: bool = False


def usual_fill(form: Form) -> str:
    if form.name == "shape":
        return PALETTE[_SHAPE_FILLS[SHAPES.index(form.subject) % len(_SHAPE_FILLS)]]
    return PALETTE[_FILLS.get(form.name, "red")]


def picture_of(form: Form, pen: Pen) -> Picture:
    return _PAINTERS[form.name](form, pen)


def _towards(turns: float, reach: float) -> Point:
    """Clockwise from the top."""
    return reach * math.sin(turns * math.tau), -reach * math.cos(turns * math.tau)


def _disc(radius: float, x: float = 0, y: float = 0) -> shapely.Polygon:
    return shapely.Point(x, y).buffer(radius, quad_segs=24)


def _dots(form: Form, pen: Pen) -> Picture:
    """As on a dice, then in rows."""
    (count,) = form.numbers
    if count in _DICE:
        places, radius = [(29.0 * (int(at) % 3 - 1), 29.0 * (int(at) // 3 - 1)) for at in _DICE[count]], 12.0
    else:
        rows = _ROWS.get(count) or (*[5] * (count // 5), *filter(None, [count % 5]))
        step = min(29, 84 / max(rows))
        places = [
            (step * (at - ((5 if count > 12 else length) - 1) / 2), 1.08 * step * (row - (len(rows) - 1) / 2))
            for row, length in enumerate(rows)
            for at in range(length)
        ]
        radius = 0.41 * step
    return Picture(
        [pen.solid(curves.circle(x, y, radius)) for x, y in places], shapely.box(-41, -41, 41, 41), True
    )


def _tenframe(form: Form, pen: Pen) -> Picture:
    (count,), cell = form.numbers, 22.0
    rows, items = 2 if count <= 10 else 4, list[Item]()
    for at in range(5 * rows):
        box = Box.centred(cell * (at % 5), cell * (at // 5), cell, cell)
        items.append(Shape(curves.rectangle(box), WHITE, pen.ink, LINE / 2))
        items += [pen.solid(curves.circle(*box.centre, 0.33 * cell))] if at < count else []
    frames = [Box(-cell / 2, (top - 0.5) * cell, 4.5 * cell, (top + 1.5) * cell) for top in range(0, rows, 2)]
    items += (Shape(curves.rectangle(frame), stroke=pen.ink, width=LINE) for frame in frames)
    return Picture(items, shapely.union_all([shapely.box(*frame) for frame in frames]))


def _tally(form: Form, pen: Pen) -> Picture:
    (count,), items = form.numbers, list[Item]()
    for at in range(count):
        left, top, stroke = 54 * (at // 5 % 2), 56 * (at // 10), at % 5
        upright = (left + 10 * stroke, top), (left + 10 * stroke, top + 42)
        items.append(
            pen.line(upright if stroke < 4 else [(left - 6, top + 33), (left + 36, top + 9)], 4.6, pen.fill)
        )
    ink = Box.around(
        point for item in items if isinstance(item, Shape) for point in curves.flattened(item.path)[0]
    )
    return Picture(items, shapely.box(*Box.centred(*ink.centre, max(ink.width, 36), ink.height)), True)


def _clock(form: Form, pen: Pen) -> Picture:
    hour, minute = form.numbers
    items: list[Item] = [pen.pale(curves.circle(0, 0, 52), pen.fill), Shape(curves.circle(0, 0, 47), WHITE)]
    items += (pen.line([_towards(at / 12, 44.5), _towards(at / 12, 47)], 1.4) for at in range(12))
    items += (
        caption(str(at), *_towards(at / 12, 36), 14.5, pen.ink, weight=800, font=pen.font)
        for at in range(1, 13)
    )
    items += [
        pen.line([(0, 0), _towards(minute / 60, 29.5)], 3, PALETTE["blue"]),
        pen.line([(0, 0), _towards((hour + minute / 60) / 12, 18.5)], 6, PALETTE["red"]),
        Shape(curves.circle(0, 0, 4), pen.ink),
    ]
    return Picture(items, _disc(52))


def _divided(parts: Sequence[shapely.Geometry], filled: int, pen: Pen) -> Picture:
    """In black, a white line parts two filled ones."""
    whole = shapely.union_all(parts).convex_hull
    inner = WHITE if pen.is_black else pen.ink
    items = [
        Shape(curves.from_geometry(part), BLACK if pen.is_black else pen.fill, inner, 2)
        for part in parts[:filled]
    ]
    items += (Shape(curves.from_geometry(part), WHITE, pen.ink, 2) for part in parts[filled:])
    return Picture([*items, Shape(curves.from_geometry(whole), stroke=pen.ink, width=LINE)], whole)


def _pie(form: Form, pen: Pen) -> Picture:
    filled, count = form.numbers
    steps = 120 // count
    arcs = ([_towards((at + step / steps) / count, 50) for step in range(steps + 1)] for at in range(count))
    return _divided([shapely.Polygon(arc if count == 1 else [(0, 0), *arc]) for arc in arcs], filled, pen)


def _bar(form: Form, pen: Pen) -> Picture:
    filled, count = form.numbers
    return _divided(
        [shapely.box(110 * at / count, 0, 110 * (at + 1) / count, 38) for at in range(count)], filled, pen
    )


def _regular(corners: int) -> shapely.Polygon:
    return shapely.Polygon([_towards((at + 0.5) / corners, 50) for at in range(corners)])


_SHAPES: dict[str, Callable[[], shapely.Geometry]] = {
    "circle": lambda: _disc(48),
    "square": lambda: _regular(4),
    "triangle": lambda: _regular(3),
    "rectangle": lambda: shapely.box(-50, -26, 50, 26),
    "oval": lambda: affinity.scale(_disc(52), 1, 0.6),
    "rhombus": lambda: shapely.Polygon([(0, -55), (31, 0), (0, 55), (-31, 0)]),
    "pentagon": lambda: affinity.rotate(_regular(5), 180),
    "hexagon": lambda: _regular(6),
    "octagon": lambda: _regular(8),
    "semicircle": lambda: _disc(52) & shapely.box(-60, -60, 60, 0),
    "trapezium": lambda: shapely.Polygon([(-25, -26), (25, -26), (52, 26), (-52, 26)]),
    "parallelogram": lambda: shapely.Polygon([(-30, -22), (56, -22), (30, 22), (-56, 22)]),
}


def _shape(form: Form, pen: Pen) -> Picture:
    shape = _SHAPES[form.subject]() if form.subject in _SHAPES else silhouette(form.subject)
    shape = affinity.rotate(shape, 180) if form.subject == "triangle" else shape
    return Picture([pen.pale(curves.from_geometry(shape), pen.fill)], shape)


def _colour(form: Form, pen: Pen) -> Picture:
    """A blot of paint, which no child takes for a shape."""
    lobes = (_disc(radius, *_towards(turn, reach)) for turn, reach, radius in _LOBES)
    blot = shapely.union_all([_disc(33), *lobes]).buffer(7, 12).buffer(-7, 12).simplify(0.05)
    return Picture([pen.pale(curves.from_geometry(blot), form.colour)], blot)


_LOBES = (
    (0.02, 37, 13),
    (0.17, 34, 16),
    (0.33, 39, 11),
    (0.47, 35, 15),
    (0.62, 38, 12),
    (0.76, 33, 16),
    (0.89, 38, 10),
)


def _position(form: Form, pen: Pen) -> Picture:
    """The floor is at 0."""

    def ball(x: float, lift: float = 0, radius: float = _BALL) -> list[Item]:
        y = -lift - radius
        gleam = Shape(curves.circle(x - 0.35 * radius, y - 0.35 * radius, 0.2 * radius), WHITE)
        return [
            Shape(curves.circle(x, y, radius), BLACK if pen.is_black else pen.fill, pen.ink, LINE * 0.8),
            gleam,
        ]

    def carton(
        x: float, width: float = 40, height: float = 34, lift: float = 0, top: str = _CARTON_TOP
    ) -> list[Item]:
        """Its top, its side and its front."""
        left, right, high, low, deep = x - width / 2 - 4, x + width / 2 - 4, -lift - height, -lift, 9
        sides = (
            ([(left, high), (left + deep, high - deep), (right + deep, high - deep), (right, high)], top),
            (
                [(right, high), (right + deep, high - deep), (right + deep, low - deep), (right, low)],
                _CARTON_SIDE,
            ),
            (Box(left, high, right, low).corners, _CARTON),
        )
        return [pen.pale(curves.polygon(corners), fill) for corners, fill in sides]

    def arrow(points: Sequence[Point]) -> list[Item]:
        (x0, y0), (x, y) = points[-2:]
        back = math.atan2(y0 - y, x0 - x)
        barbs = [(x + 9 * math.cos(back + turn), y + 9 * math.sin(back + turn)) for turn in (-0.6, 0.6)]
        return [pen.line(line, 3.4, PALETTE["blue"]) for line in (points, [barbs[0], (x, y), barbs[1]])]

    def open_carton() -> list[Item]:
        """Seen more from above, with its flaps out."""
        inside = [(-26, -28), (-20, -52), (20, -52), (26, -28)]
        flaps = ([(26 * way, -28), (20 * way, -52), (36 * way, -62), (43 * way, -38)] for way in (-1, 1))
        behind = [
            pen.pale(curves.polygon(inside), _CARTON_INSIDE),
            *(pen.pale(curves.polygon(flap), _CARTON_TOP) for flap in flaps),
        ]
        return [*behind, *ball(0, 17, 15), pen.pale(curves.rectangle(Box(-26, -28, 26, 0)), _CARTON)]

    def legs(*places: float) -> list[Item]:
        return [pen.pale(curves.rectangle(Box(x - 3, -36, x + 3, 0)), _CARTON_SIDE) for x in places]

    ring = [_towards(0.62 + at / 40, 36) for at in range(33)]
    scenes: dict[str, list[Item]] = {
        "in": open_carton(),
        "on": [*carton(0, 46), *ball(0, 38)],
        "under": [*legs(-30, 22), *carton(0, 62, 16, 34), *ball(-4)],
        "above": [*carton(0, 40, 20), *ball(0, 47)],
        "behind": [*ball(25, 14, 16), *carton(-9, 46, 46)],
        "in front": [*carton(0, 56, 46, 9), *ball(-4, 0, 17)],
        "between": [*carton(-31, 22, 44), *carton(31, 22, 44), *ball(0)],
        "next to": [*carton(-15, 40, 40), *ball(24)],
        "outside": [
            *carton(-20, 36, 32, top=_CARTON_INSIDE),
            *arrow([(5 - 25 * math.cos(at / 4), -38 - 28 * math.sin(at / 4)) for at in range(13)]),
            *ball(30),
        ],
        "around": [*carton(0, 24, 20, 22), *arrow([(x, y - 37) for x, y in ring]), *ball(-12, -3, 10)],
        "through": [*carton(-10, 34, 40), *arrow([(-46, -20), (18, -20)]), *ball(34, 7)],
        "left": [*carton(22, 34), *ball(-29), *arrow([(14, -58), (-34, -58)])],
        "right": [*carton(-22, 34), *ball(29), *arrow([(-14, -58), (34, -58)])],
        "near": [*carton(-22, 34), *ball(29), *arrow([(6, -52), (24, -52)]), *arrow([(24, -52), (6, -52)])],
        "far": [
            *carton(-32, 18, 18),
            *ball(38, 0, 7),
            *arrow([(-18, -38), (36, -38)]),
            *arrow([(36, -38), (-18, -38)]),
        ],
    }
    return Picture(scenes[form.subject], shapely.box(-44, -72, 44, 1), True)


_PAINTERS: dict[str, Callable[[Form, Pen], Picture]] = {
    "dots": _dots, "tenframe": _tenframe, "tally": _tally, "clock": _clock, "pie": _pie, "bar": _bar,
    "shape": _shape, "colour": _colour, "position": _position,
}  # fmt: skip
