"""The front of a title card, a lid or a box: a picture or three symbols, a heading on a ribbon, and a dedication."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import cycle, islice

import shapely
from shapely import affinity

from deckprint.config.sections import CoverSection
from deckprint.drawing import curves
from deckprint.drawing.colours import WHITE
from deckprint.drawing.fonts import Font
from deckprint.drawing.geometry import CardShape
from deckprint.drawing.lettering import EM, lettering, printable, wrapped
from deckprint.drawing.shapes import Box, Curve, Drawing, Group, Item, Point, Shape, Stamp, place
from deckprint.messages.problems import InputError, Problems, concerning, problem, yaml_text
from deckprint.model import Face
from deckprint.print.extras.ornaments import Colors, frame, rays, ribbon, shadow, sparkles, spot
from deckprint.print.extras.rules import SMALLEST_TYPE
from deckprint.print.outputs import Job
from deckprint.symbols.loading import read_picture
from deckprint.symbols.preflight import size_findings

# The x, y, radius and angle of each spot: in a row, and in a heap for a tall space. The middle one is last.
_TRIOS = (
    ((-0.84, 0.11, 0.32, -14), (0.84, 0.11, 0.32, 14), (0, 0, 0.5, 0)),
    ((-0.38, 0.8, 0.36, -14), (0.38, 0.8, 0.36, 14), (0, 0, 0.5, 0)),
)
_MOUNT, _TILT = 0.024, -3.0  # a photo's white edge, as a share of its diagonal, and its angle
_PHOTO_TUCK, _CUT_OUT_TUCK = 0.06, 0.02  # the share of the height that the ribbon hides

_ROW_LENGTHS = (1000, 52, 44, 36, 30, 24)  # letters in a row of the dedication; the first keeps it as typed
_EASY_TYPE = 2.7  # mm to the em; even a small cover tries this for its dedication
# Shares of the cover's height.
_LOWEST_RIBBON, _HIGHEST_DEDICATION, _HEADING = 0.77, 0.68, 0.16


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
        shown = list(islice(cycle(symbols), 3))
        shown.append(shown.pop(0))  # the best is in the middle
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
        if picture.source.file:
            return Showpiece(outline, (picture.stamp(0, 0, 1),), tuck=_CUT_OUT_TUCK)
        if colors.ground == colors.card:
            return Showpiece(outline, (picture.stamp(0, 0, 1),))
        # Words and clip art were coloured for the cards.
        return Showpiece(shapely.Point(0, 0).buffer(0.6), tuple(spot(picture, 0, 0, 0.6, 0, colors)))
    stamp = picture.stamp(0, 0, 1, 0 if picture.source.is_round else _TILT)
    mount = shapely.Polygon(curves.flattened(curves.transformed(edge, stamp.matrix), 16)[0]).buffer(_MOUNT)
    width = 2 * _MOUNT / stamp.matrix.scale
    under = Group((Shape(edge, stroke=shadow(colors), width=width),), place(0.006, 0.014).after(stamp.matrix))
    white = Group((Shape(edge, stroke=WHITE, width=width),), stamp.matrix)
    return Showpiece(mount, (under, white, stamp), tuck=_PHOTO_TUCK)


def _crop_edge(picture: Face) -> Curve | None:
    items = picture.art.items if isinstance(picture.art, Drawing) else ()
    is_cropped = picture.source.file and len(items) == 1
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


def cover_content(section: CoverSection, key: str, job: Job) -> CoverContent:
    """The user's own text is refused if no font has it; the deck's name makes do with question marks."""
    font, problems, picture = job.settings.stationery.font, Problems(), None
    text = section.text or printable(job.settings.stationery.title.strip(), font)
    heading, _, dedication = "\n".join(" ".join(line.split()) for line in text.splitlines()).partition("\n")
    with problems.gather(), concerning(f"{key}.text"):
        lettering(f"{heading}\n{dedication}", font=font)
    if section.picture:
        with problems.gather():
            picture = read_picture(section.picture, f"{key}.picture", job.settings.symbols, job.reporter)
    elif (titles := job.settings.title.picture) and "title" in job.settings.extras:
        typed = titles.guess or titles.file or titles.picture
        job.reporter.note_of(
            problem("title-picture-not-shared", extra=key, picture=yaml_text(typed) if typed else "…")
        )
    problems.raise_any()
    return CoverContent(heading, dedication.strip(), picture, font)


def require_legible(type_size: float, key: str) -> None:
    if type_size < SMALLEST_TYPE:
        raise InputError("cover-text-too-long", f"{key}.text")


def review_picture(content: CoverContent, cover: Cover, key: str, job: Job) -> None:
    if content.picture:
        size = cover.showpiece.scale
        for finding in size_findings({content.picture: (size, size)}):
            job.reporter.warn_of(finding.under(f"{key}.picture"))
