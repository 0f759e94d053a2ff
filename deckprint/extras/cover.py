"""The face of a title card, a lid or a box: a picture, a heading on a ribbon, and a dedication."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import shapely
from shapely import affinity

from deckprint.artwork.captions import wrapped
from deckprint.artwork.fonts import Font
from deckprint.artwork.lettering import EM, lettering
from deckprint.extras.ornaments import Colors, frame, rays, sparkles
from deckprint.extras.ribbon import ribbon
from deckprint.extras.showpiece import Showpiece, showpiece
from deckprint.graphics.drawing import Box, Curve, Group, Item, Stamp, place
from deckprint.graphics.geometry import CardShape
from deckprint.model import Face

_ROW_LENGTHS = (1000, 52, 44, 36, 30, 24)  # letters in a row of the dedication; the first keeps it as typed
_EASY_TYPE = 2.7  # mm to the em; even a small cover tries this for its dedication
# Shares of the cover's height.
_LOWEST_RIBBON, _HIGHEST_DEDICATION, _HEADING = 0.77, 0.68, 0.16


@dataclass(frozen=True)
class CoverContent:
    heading: str
    dedication: str
    picture: Face | None
    font: Font


@dataclass(frozen=True)
class Cover:
    """Laid out in full, but for the deck's symbols."""

    colors: Colors
    behind: tuple[Item, ...]
    showpiece: Showpiece
    in_front: tuple[Item, ...]
    smallest_type: float  # mm to the em

    @property
    def items(self) -> tuple[Item, ...]:
        return (*self.behind, *self.showpiece.items, *self.in_front)

    def painted(self, symbols: Sequence[Face]) -> tuple[Item, ...]:
        return (*self.behind, *self.showpiece.painted(symbols, self.colors), *self.in_front)


def framed_cover(content: CoverContent, shape: CardShape, inset: float, colors: Colors) -> Cover:
    """Centred on the origin, with nothing nearer to the shape's edge than `inset`."""
    if shape.name != "circle":
        shape = replace(shape, corner_radius=max(shape.corner_radius, inset + (shape.inradius - inset) / 7))
    border, area = frame(shape, inset, colors)
    cover = lay_out_cover(content, area, shape.path(-inset), colors)
    return replace(cover, behind=(*cover.behind, *border))


def lay_out_cover(content: CoverContent, area: shapely.Polygon, backdrop: Curve, colors: Colors) -> Cover:
    """`area` is convex, and symmetric about x = 0. The rays fill `backdrop`."""
    box = Box(*area.bounds)
    span = min(box.width, box.height)
    gap = span / 22
    floor, sizes = box.top + _LOWEST_RIBBON * box.height, []
    if _width_at(area, box.bottom - gap) > 0.9 * box.width:
        floor = box.bottom - 2.2 * gap
    dedication = _dedication(content, area, colors) if content.dedication else None
    if dedication:
        floor = min(floor, dedication.matrix.f - gap)
    width = min(_width_at(area, floor), _width_at(area, floor - span / 6), 1.4 * span)
    banner = ribbon(content.heading, width, _HEADING * min(box.height, 1.2 * span), colors, content.font)
    in_front: list[Item] = [Group(banner.items, place(0, floor))]
    taken = [affinity.translate(banner.outline, 0, floor)]
    if dedication:
        scale, art = dedication.matrix.scale, dedication.art
        in_front.append(Stamp(art, place(0, floor + gap, scale, 0, (art.box.width / 2, 0))))
        half = scale * art.box.width / 2
        taken.append(shapely.box(-half, floor, half, floor + gap + scale * art.box.height).buffer(0.8 * gap))
        sizes.append(scale * EM)
    piece = showpiece(content.picture, area, floor - banner.height, colors)
    shown = piece.placed_outline
    free = area - shapely.union_all([*taken, shown])
    behind: tuple[Item, ...] = (
        rays(Box(*shown.bounds).centre, backdrop, colors),
        *sparkles(free, span / 30, colors),
    )
    return Cover(colors, behind, piece, tuple(in_front), min([banner.type_size, *sizes]))


def _dedication(content: CoverContent, area: shapely.Polygon, colors: Colors) -> Stamp:
    """As low as it can lie. Rows are broken only where that makes the type clearly larger."""
    box = Box(*area.bounds)
    span = min(box.width, box.height)
    ceiling, bottom = box.top + _HIGHEST_DEDICATION * box.height, box.bottom - span / 24

    def placings() -> Iterator[tuple[float, Stamp]]:
        lines = content.dedication.split("\n")
        texts = ("\n".join(wrapped(line, -(-len(line) // most)) for line in lines) for most in _ROW_LENGTHS)
        for at, text in enumerate(dict.fromkeys(texts)):
            art, scale = lettering(text, colors.ink, content.font, 700), max(span / 18, _EASY_TYPE) / EM
            while True:
                # Descenders hang below the lettering's box.
                width, height = scale * art.box.width + span / 16, scale * (art.box.height + 0.2 * EM)
                column = area & shapely.LineString([(width / 2, ceiling), (width / 2, bottom)])
                if column.length >= height or scale * EM < span / 1000:
                    break
                scale *= 0.96
            yield scale * (0.8 if at else 1), Stamp(art, place(0, ceiling + column.length - height, scale))

    return max(placings(), key=lambda placing: placing[0])[1]


def _width_at(area: shapely.Polygon, y: float) -> float:
    left, _, right, _ = area.bounds
    return float((area & shapely.LineString([(left, y), (right, y)])).length)
