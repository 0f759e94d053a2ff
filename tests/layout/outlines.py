"""Awkward ink to pack, and a check that shares no code with the packer's own."""

from functools import cache
from itertools import combinations

import numpy as np
import shapely
from shapely import affinity

from deckprint.drawing.curves import flattened
from deckprint.drawing.geometry import CardShape, Room
from deckprint.drawing.lettering import USUAL_FONT
from deckprint.drawing.masks import traced
from deckprint.drawing.shapes import Drawing
from deckprint.layout.cards import lay_out
from deckprint.layout.settings import LayoutOptions
from deckprint.messages.reporting import Reporter
from deckprint.model import Design, Face, Symbol
from deckprint.symbols.kinds.word import Word, word_face

_TURNS = np.linspace(1, 16, 90)
_DOT = shapely.Point(0, 0)
INKS = {
    "disc": _DOT.buffer(5),
    "square": shapely.box(0, 0, 7, 7),
    "needle": shapely.box(0, 0, 100, 1),
    "ring": _DOT.buffer(10) - _DOT.buffer(9),
    "open ring": _DOT.buffer(10) - _DOT.buffer(9) - shapely.box(0, -3, 11, 3),
    "spiral": shapely.LineString(np.column_stack([_TURNS * np.cos(_TURNS), _TURNS * np.sin(_TURNS)])).buffer(
        0.5
    ),
    "cross": shapely.box(-9, -1, 9, 1) | shapely.box(-1, -9, 1, 9),
    "hook": shapely.LineString([(0, 0), (0, 20), (12, 20), (12, 14)]).buffer(0.7),
    "pieces": shapely.MultiPoint([(0, 0), (20, 0), (8, 18)]).buffer(2),
}
KINDS = [*INKS, "word"]


@cache
def symbol_and_ink(kind):
    """With the area that no other symbol may enter: holes, and the space between pieces."""
    source = Word("crocodile" if kind == "word" else kind, kind)
    if kind == "word":
        face = word_face(source, USUAL_FONT)
        points = [point for item in face.art.items for line in flattened(item.path) for point in line]
        return Symbol((face,)), shapely.MultiPoint(points).convex_hull
    ink = INKS[kind]
    solid = ink.convex_hull if kind == "pieces" else shapely.Polygon(ink.exterior)
    filled = ink if kind == "pieces" else solid
    return Symbol((Face(source, Drawing.of([]), *traced(filled), kind),)), solid


def room_for(name="circle", size=85, margin=3, gap=2, corner_radius=0):
    return Room(
        CardShape.sized(name, (size, size * (1.4 if name == "rectangle" else 1)), corner_radius), margin, gap
    )


def packed(kinds, room, cards=1, **options):
    """That many cards, each with one symbol of each of the `kinds`."""
    design = Design("custom", (tuple(range(len(kinds))),) * cards)
    return lay_out(
        design, [symbol_and_ink(kind)[0] for kind in kinds], room, LayoutOptions(**options), Reporter()
    )


def inks_on(card, kinds):
    inks = []
    for placement in card.placements:
        symbol, ink = symbol_and_ink(kinds[placement.symbol])
        a, b, c, d, e, f = symbol.faces[0].stamp(*placement[3:]).matrix
        inks.append(affinity.affine_transform(ink, (a, c, b, d, e, f)))
    return inks


def assert_valid(card, kinds, room):
    inks, edge = inks_on(card, kinds), room.shape.polygon()
    assert sorted(placement.symbol for placement in card.placements) == list(range(len(kinds)))
    assert shapely.covers(edge.buffer(0.005), inks).all()
    assert shapely.distance(edge.exterior, inks).min() >= room.inset - 0.01
    assert not shapely.dwithin(*np.array(list(combinations(inks, 2))).T, max(room.gap - 1e-6, 0)).any()


def length_of(ink):
    points = shapely.get_coordinates(ink.convex_hull)
    return np.linalg.norm(points[:, None] - points, axis=-1).max()
