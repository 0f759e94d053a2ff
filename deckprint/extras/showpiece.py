"""What a cover shows above its heading: the user's picture, or three of the deck's symbols."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import cycle, islice

import shapely
from shapely import affinity

from deckprint.extras.ornaments import Colors, shadow, spot
from deckprint.graphics import curves
from deckprint.graphics.colors import WHITE
from deckprint.graphics.drawing import Curve, Drawing, Group, Item, Point, Shape, place
from deckprint.model import Face

# The x, y, radius and angle of each spot: in a row, and in a heap for a tall space. The middle one is last.
_TRIOS = (
    ((-0.84, 0.11, 0.32, -14), (0.84, 0.11, 0.32, 14), (0, 0, 0.5, 0)),
    ((-0.38, 0.8, 0.36, -14), (0.38, 0.8, 0.36, 14), (0, 0, 0.5, 0)),
)
_MOUNT, _TILT = 0.024, -3.0  # a photo's white edge, as a share of its diagonal, and its angle
_PHOTO_TUCK, _CUT_OUT_TUCK = 0.06, 0.02  # the share of the height that the ribbon hides


@dataclass(frozen=True)
class Showpiece:
    """It is about 1 across, until it is fitted."""

    outline: shapely.Geometry
    items: tuple[Item, ...] = ()
    spots: Sequence[tuple[float, float, float, float]] = ()
    tuck: float = 0.0
    scale: float = 1.0
    at: Point = (0.0, 0.0)

    @property
    def placed_outline(self) -> shapely.Geometry:
        return affinity.affine_transform(self.outline, [self.scale, 0, 0, self.scale, *self.at])

    def painted(self, symbols: Sequence[Face], colors: Colors) -> list[Item]:
        matrix = place(*self.at, self.scale)
        items: list[Item] = [Group(self.items, matrix)] if self.items else []
        shown = list(islice(cycle(symbols), len(self.spots)))
        if leader := next((face for face in symbols if face.source.rank == "largest"), None):
            shown = [*islice(cycle([face for face in symbols if face is not leader]), 2), leader]
        for (x, y, radius, angle), face in zip(self.spots, shown, strict=False):
            items += spot(face, *matrix.apply(x, y), radius * self.scale, angle, colors)
        return items


def showpiece(picture: Face | None, area: shapely.Polygon, floor: float, colors: Colors) -> Showpiece:
    """As large as fits the part of the area above `floor`."""
    choices = [_mounted(picture, colors)] if picture else [_trio(spots) for spots in _TRIOS]
    return max((_fitted(choice, area, floor) for choice in choices), key=lambda piece: piece.scale)


def _trio(spots: Sequence[tuple[float, float, float, float]]) -> Showpiece:
    discs = [shapely.Point(x, y).buffer(radius) for x, y, radius, _ in spots]
    return Showpiece(shapely.union_all(discs), spots=spots, tuck=-0.03)


def _mounted(picture: Face, colors: Colors) -> Showpiece:
    """A cropped photo gets a white edge and a shadow; a cut-out stands as it is."""
    edge = _crop_edge(picture)
    if edge is None:
        outline = shapely.Polygon(picture.outline.points).convex_hull
        if picture.source.kind == "picture":
            return Showpiece(outline, (picture.stamp(0, 0, 1),), tuck=_CUT_OUT_TUCK)
        if colors.ground == colors.card:
            return Showpiece(outline, (picture.stamp(0, 0, 1),))
        # Words and clip art were coloured for the cards.
        return Showpiece(shapely.Point(0, 0).buffer(0.6), tuple(spot(picture, 0, 0, 0.6, 0, colors)))
    stamp = picture.stamp(0, 0, 1, 0 if picture.source.crop == "circle" else _TILT)
    mount = shapely.Polygon(curves.flattened(curves.transformed(edge, stamp.matrix), 16)[0]).buffer(_MOUNT)
    width = 2 * _MOUNT / stamp.matrix.scale
    under = Group((Shape(edge, stroke=shadow(colors), width=width),), place(0.006, 0.014).after(stamp.matrix))
    white = Group((Shape(edge, stroke=WHITE, width=width),), stamp.matrix)
    return Showpiece(mount, (under, white, stamp), tuck=_PHOTO_TUCK)


def _crop_edge(picture: Face) -> Curve | None:
    items = picture.art.items if isinstance(picture.art, Drawing) else ()
    is_cropped = picture.source.kind == "picture" and len(items) == 1
    return items[0].clip if is_cropped and isinstance(items[0], Group) else None


def _fitted(piece: Showpiece, area: shapely.Polygon, floor: float) -> Showpiece:
    left, top, right, bottom = piece.outline.bounds
    foot = bottom - piece.tuck * (bottom - top)

    def standing(scale: float, lift: float = 0) -> Showpiece:
        at = -scale * (left + right) / 2, floor - lift - scale * foot
        return replace(piece, scale=scale, at=at)

    fits, too_large = 0.0, area.length
    for _ in range(16):
        scale = (fits + too_large) / 2
        fits, too_large = (scale, too_large) if area.covers(standing(scale).placed_outline) else (fits, scale)
    headroom = standing(fits).placed_outline.bounds[1] - area.bounds[1]
    centred = standing(0.98 * fits, headroom / 2)
    has_headroom = headroom > 0.15 * fits and area.covers(centred.placed_outline)
    return centred if has_headroom else standing(0.98 * fits)
