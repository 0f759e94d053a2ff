"""What lets a picture be read rightly among others, at any angle: a tile behind its parts, and a base under it."""

from dataclasses import replace

import shapely

from deckprint.drawing import curves
from deckprint.drawing.colours import BLACK, INK, WHITE
from deckprint.drawing.masks import traced
from deckprint.drawing.shapes import Box, Drawing, Item, Shape, Stamp
from deckprint.model import Face

_TILE, _TILE_EDGE = "#f6f2e9", "#a9a292"
# As shares of the picture's span:
_APART = (
    0.06,
    0.02,
)  # the gap from which parts look separate: as a rule, and in drawings that are known to have parts
_RIM, _CORNER, _LINE, _BASE = 0.06, 0.12, 0.014, 0.07
_LEAST_PART = 0.2, 0.04  # of the ink, outside the largest part; likewise


def is_in_parts(ink: shapely.Geometry, span: float, readily: bool) -> bool:
    if shapely.get_num_geometries(ink) == 1:
        return False
    clusters = shapely.get_parts(ink.simplify(span / 200).buffer(_APART[readily] * span / 2, quad_segs=2))
    areas = shapely.area(shapely.intersection(clusters, ink))
    return bool(areas.sum() - areas.max() >= _LEAST_PART[readily] * areas.sum())


def mounted(face: Face) -> Face:
    source, span = face.source, face.span
    if not (face.is_in_parts or source.underline):
        return face
    ink = BLACK if source.line_art else INK
    shape = shapely.Polygon(face.outline.points * span + face.anchor)
    box = Box(*shape.bounds)
    items: list[Item] = [Stamp(face.art)]
    if source.underline:
        bar = Box.centred(
            box.centre[0], box.bottom + 0.42 * _BASE * span, max(box.width, 0.4 * span), _BASE * span
        )
        bar = bar._replace(left=bar.left + 0.12 * bar.width, right=bar.right - 0.12 * bar.width)
        # The pale edge shows it on a dark card.
        items.insert(0, Shape(curves.rectangle(bar, bar.height / 2), ink, WHITE, _LINE * span))
        shape = shapely.union_all([shape, shapely.box(*bar.grown(_LINE * span))]).convex_hull
    if face.is_in_parts:
        core = _core(shape, span)
        tile = core.buffer(_CORNER * span, quad_segs=12)
        fill, edge = (WHITE, BLACK) if source.line_art else (_TILE, _TILE_EDGE)
        items.insert(0, Shape(curves.from_geometry(tile), fill, edge, _LINE * span))
        shape = tile.buffer(_LINE * span, quad_segs=2)
    outline, anchor, grown = traced(shape)
    return replace(
        face,
        art=replace(Drawing.of(items), credit=face.art.credit),
        outline=outline,
        anchor=anchor,
        span=grown,
        pixels_across=face.pixels_across and face.pixels_across * grown / span,
    )


def _core(shape: shapely.Geometry, span: float) -> shapely.Geometry:
    """The rectangle that, grown by the tile's corners, leaves a rim around the picture."""
    box = Box(*shape.bounds)
    sides = (max(side - 2 * (_CORNER - _RIM) * span, _LINE * span) for side in (box.width, box.height))
    return shapely.box(*Box.centred(*box.centre, *sides))
