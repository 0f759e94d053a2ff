"""The back, which is the same on every card. No head and no logo on it is cut off, or covered by its words."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise, product

import numpy as np
import shapely
from shapely import affinity

from deckprint.config.sections import TEXT_POSITIONS, Back
from deckprint.config.values import truth
from deckprint.drawing import curves
from deckprint.drawing.bitmaps import MOST_PICTURE_BYTES
from deckprint.drawing.colours import ink_on, mix, to_rgb
from deckprint.drawing.fonts import Font
from deckprint.drawing.geometry import CardShape
from deckprint.drawing.lettering import USUAL_FONT, lettering, title_in
from deckprint.drawing.painting import painting
from deckprint.drawing.shapes import (
    Art,
    Bitmap,
    Box,
    Drawing,
    Item,
    Matrix,
    Point,
    Shape,
    Stamp,
    bounds,
    place,
)
from deckprint.drawing.svg_art import backdrop
from deckprint.drawing.writers.pdf import pixel_size
from deckprint.layout.settings import CardSettings
from deckprint.messages.problems import Problem, concerning, problem
from deckprint.messages.reporting import Reporter
from deckprint.model import PATTERN_SIZE, PATTERN_SPOT
from deckprint.print.cards import Side
from deckprint.symbols.photos.finder import Finder
from deckprint.symbols.photos.original import Original
from deckprint.symbols.photos.people import foreground
from deckprint.symbols.preflight import LEAST_DPI
from deckprint.symbols.settings import SymbolSettings
from deckprint.system.chance import stream
from deckprint.system.files import read_bytes
from deckprint.system.units import MM_PER_INCH

_PITCH = 0.385  # of the pattern's spots, as a share of the radius that is left inside the margin


ZOOMS = (1.0, 1.1, 1.25, 1.5, 0.9, 0.8, 0.7, 0.6, 0.5)  # the least change first
_SHIFTS = np.linspace(-0.3, 0.3, 13).tolist()

_PAINTED, _PIXELS = 256, 64  # in its own proportions, then squeezed into a square
_OPAQUE = 128  # of 255
_LEAST_BARE = 0.15  # of a logo's box
_MOST_FILLED = 0.75  # by a logo's hull; a disc or a ring fills more
_OBLONG = 2  # no card's artwork is so much longer than wide
_MEANT_WHOLE = 0.5  # a picture at a lower zoom is a logo, whatever it looks like
_NEAR_ENOUGH = 0.92  # of a zoom that the user chose; the hull and the margin are that generous
_LIKE_THE_GROUND = 12  # of 255
_BUSY = 14  # of 255, from one pixel to the next
_HIDES = {
    0.8: 0.0,
    0.2: 0.15,
    0.5: 0.6,
}  # by height on the card: the subject is in the middle, and heads above it
_ZOOMS = [percent / 100 for percent in range(100, 4, -1)]


@dataclass(frozen=True)
class BackStyle:
    color: str
    picture: Art | None = None
    text: str = ""
    text_color: str | None = None
    pattern: bool = False
    font: Font = USUAL_FONT
    focus: Point = (0.5, 0.5)
    zoom: float = 1.0
    text_position: float | None = None  # a share of the card's height; None is the middle

    @property
    def ink(self) -> str:
        return self.text_color or ink_on(self.color)


def back_side(
    style: BackStyle, shape: CardShape, bleed: float, margin: float, symbols: Sequence[Stamp], card_color: str
) -> Side:
    """Only a picture reaches the cut: anything else there would show a printer's drift."""
    items: list[Item] = []
    if style.picture:
        items.append(
            Stamp(style.picture, picture_matrix(style.picture.box, shape, bleed, style.focus, style.zoom))
        )
    if style.pattern:
        items += _pattern(shape, _margin(shape, margin), symbols, card_color, bool(style.text))
    items += text_items(style, shape, margin)
    # One Drawing, so that a file holds the back once.
    stamps = (Stamp(replace(Drawing.of(items), has_grounds=True)),) if items else ()
    return Side("Back", style.color, stamps, overflowing=int(bool(style.picture)))


def picture_matrix(box: Box, shape: CardShape, bleed: float, focus: Point, zoom: float) -> Matrix:
    """The focus goes as near the middle as it can, while the picture covers the card or else lies within it."""
    area = shape.box.grown(bleed + 0.6)
    scale = zoom * max(area.width / box.width, area.height / box.height)
    anchor = []
    for middle, length, share, room in zip(
        box.centre, (box.width, box.height), focus, (area.width, area.height), strict=True
    ):
        play = abs(length - room / scale) / 2
        anchor.append(middle + min(max((share - 0.5) * length, -play), play))
    return place(0, 0, scale, 0, (anchor[0], anchor[1]))


def text_items(style: BackStyle, shape: CardShape, margin: float) -> list[Item]:
    if not style.text:
        return []
    is_plated = style.pattern and (style.text_position is None or not style.picture)
    return (_plate if is_plated else _title)(style, shape, _margin(shape, margin))


def _margin(shape: CardShape, margin: float) -> float:
    return min(max(margin, 0.09 * shape.inradius), 0.5 * shape.inradius)


def _title(style: BackStyle, shape: CardShape, margin: float) -> list[Item]:
    (x, y), radius = shape.middle, shape.inradius - margin
    box = (
        Box.centred(x, y, 1.45 * radius, 0.5 * radius)
        if style.picture
        else Box.centred(x, y, 1.6 * radius, 1.1 * radius)
    )
    if style.text_position is not None and style.text_position != 0.5:
        box = _band(
            shape, margin + radius / 11, shape.box.top + style.text_position * shape.height, 0.3 * radius
        )
        x, y = box.centre
    if not style.picture:
        return [title_in(style.text, box, style.ink, style.font, 0.62 * radius)]
    title = title_in(style.text, box, style.ink, style.font, radius / 4)
    width, height = (side * title.matrix.scale for side in (title.art.box.width, title.art.box.height))
    label = Box.centred(x, y, width, height).grown(radius / 11)
    return [Shape(curves.rectangle(label, radius / 10), style.color), title]


def _band(shape: CardShape, inset: float, y: float, height: float) -> Box:
    """The widest box of that height about `y`, which moves inwards until the box is wide enough for words."""
    room = shape.polygon(-inset)
    for level in np.linspace(y, shape.middle[1], 40).tolist():
        edges = (
            shapely.LineString([(-shape.width, at), (shape.width, at)])
            for at in (level - height / 2, level + height / 2)
        )
        if (width := min((edge & room).length for edge in edges)) > shape.inradius:
            break
    return Box.centred(0, level, width, height)


def _plate(style: BackStyle, shape: CardShape, margin: float) -> list[Item]:
    """The words on a small copy of the card, inside the pattern's first ring."""
    (x, y), radius = shape.middle, shape.inradius - margin
    inner = radius * (1 - 2.45 * PATTERN_SPOT)
    inset = shape.inradius - inner
    edge = replace(shape, corner_radius=max(shape.corner_radius, inset + inner / 4)).path(-inset)
    in_disc = Box.centred(x, y, 1.52 * inner, inner)
    box = shape.box.grown(-inset - 0.2 * inner) if shape.is_rectangular else in_disc
    return [
        Shape(edge, mix(style.color, "#000000", 0.22), style.ink, inner / 36),
        title_in(style.text, box, style.ink, style.font, inner / 1.55),
    ]


def _pattern(
    shape: CardShape, margin: float, symbols: Sequence[Stamp], card_color: str, hollow: bool
) -> Iterator[Item]:
    """Symbols on spots of the fronts' colour, so that any artwork shows on any ground."""
    radius, random = shape.inradius - margin, stream("back")
    spot, pitch = PATTERN_SPOT * radius, _PITCH * radius
    first = margin + spot
    insets = [first] if hollow else [first, (first + shape.inradius) / 2, shape.inradius]
    centres = [centre for inset in insets for centre in _ring(shape, inset, pitch)]
    places: list[list[Point]] = [[] for _ in symbols]

    def remoteness(symbol: int, centre: Point) -> tuple[float, int]:
        """A symbol that must be shown again keeps away from itself."""
        return min([2 * pitch, *(math.dist(centre, at) for at in places[symbol])]), -len(places[symbol])

    for centre in centres:
        chosen = max(range(len(symbols)), key=partial(remoteness, centre=centre))
        places[chosen].append(centre)
        yield Shape(curves.circle(*centre, spot), card_color)
        art, matrix, _ = symbols[chosen]
        yield Stamp(art, place(*centre, PATTERN_SIZE * spot, random.uniform(-25, 25)).after(matrix))


def _ring(shape: CardShape, inset: float, pitch: float) -> list[Point]:
    """Points at least `pitch` apart on the card's edge, moved in by `inset`; one in each sharp corner."""
    corners, reach = shape.core(-inset)
    if reach > pitch / 8:
        edge = shape.polygon(-inset).exterior
        top = edge.project(shapely.Point(0, -shape.height))
        count = max(1, 2 * int(edge.length / pitch / 2.06))
        along = [(top + edge.length * at / count) % edge.length for at in range(count)]
        return [(point.x, point.y) for point in shapely.line_interpolate_point(edge, along)]
    points: list[Point] = []
    for (x0, y0), (x1, y1) in pairwise([*corners, corners[0]]):
        steps = max(1, int(math.hypot(x1 - x0, y1 - y0) / pitch))
        for at in range(steps):
            point = x0 + (x1 - x0) * at / steps, y0 + (y1 - y0) * at / steps
            # At the very middle, a ring closes up into a line or a point.
            if all(math.dist(point, other) > 0.9 * pitch for other in points):
                points.append(point)
    return points


@dataclass(frozen=True)
class BackSettings:
    card: CardSettings
    style: BackStyle
    hides_a_head: bool = False
    fitting_zoom: float | None = None  # for a logo that is cut off as it is

    def side(self, pattern: Sequence[Stamp]) -> Side:
        card = self.card
        return back_side(
            self.style, card.shape, card.style.bleed, card.margin, pattern, card.style.background
        )

    def warnings(self, print_dpi: int) -> Iterator[Problem]:
        if isinstance(picture := self.style.picture, Bitmap):
            sides = zip(picture.image.size, self.card.page_size, strict=True)
            dpi = min(pixels / side for pixels, side in sides) * MM_PER_INCH / self.style.zoom
            if dpi < min(LEAST_DPI, print_dpi - 1):
                yield problem("back-blurred", dpi=int(dpi))
        if self.hides_a_head:
            yield problem("back-hides-a-face")
        covers = bool(self.style.text) and self.style.text_position is None
        if self.fitting_zoom and self.style.zoom < 1:
            yield problem("back-logo-too-large", "back.zoom", zoom=self.fitting_zoom, has_words=covers)
        elif self.fitting_zoom:
            yield problem("back-cuts-a-logo", "back.image", zoom=self.fitting_zoom, has_words=covers)


def back_settings(
    back: Back,
    name: str,
    card: CardSettings,
    font: Font,
    dpi: int,
    symbols: SymbolSettings,
    reporter: Reporter,
    places_words: bool = False,
) -> BackSettings:
    """In colour. `name` is the deck's. Without `places_words`, words that have no place are in the middle."""
    named = truth(back.text) if (back.text or "").lower() in ("true", "false") else None
    text = name if named else "" if named is False else back.text or ""
    with concerning("back.text"):
        lettering(text, font=font)
    style = BackStyle(
        back.color,
        text=text,
        text_color=back.text_color,
        pattern=bool(back.pattern),
        font=font,
        focus=back.focus if isinstance(back.focus, tuple) else (0.5, 0.5),
        zoom=back.zoom or 1.0,
        text_position=None if back.text_position == "auto" else back.text_position,
    )
    if not back.image:
        return BackSettings(card, style)
    path = symbols.locator.existing(back.image, "back.image")
    with concerning("back.image", path.name):
        content = read_bytes(path, MOST_PICTURE_BYTES)
        pixels = max(pixel_size(*card.page_size, dpi))
        style = replace(style, picture=backdrop(content, path.parent, round(pixels * max(1, style.zoom))))
    finds_focus = (back.focus or symbols.pictures.focus) == "auto"
    if not isinstance(style.picture, Bitmap) or not (finds_focus or back.text_position == "auto"):
        low = TEXT_POSITIONS["bottom"]
        is_meant_to_cover = bool(back.zoom) and style.zoom >= 1
        fitted = (
            None if is_meant_to_cover else logo_fitted(style, card.shape, card.style.bleed, card.margin, low)
        )
        is_photo = isinstance(style.picture, Bitmap) and style.picture.photographic and style.zoom >= 1
        if (
            places_words
            and is_photo
            and not fitted
            and text
            and not style.pattern
            and style.text_position is None
        ):
            style = replace(style, text_position=quiet_places(style, card)[0])
        return BackSettings(card, style, fitting_zoom=fitted.zoom if fitted else None)
    finder = symbols.finder
    finder.fetch(reporter, subjects=finds_focus)
    placed = _around_heads(style, back, card, Original(content), finder, finds_focus)
    if placed and placed.zoom > style.zoom:
        placed = replace(placed, picture=backdrop(content, path.parent, round(pixels * placed.zoom)))
    return BackSettings(card, placed or style, hides_a_head=not placed)


def _around_heads(
    style: BackStyle, back: Back, card: CardSettings, photo: Original, finder: Finder, finds_focus: bool
) -> BackStyle | None:
    people = foreground(finder.anyone(photo))
    is_free = back.text_position in (None, "auto")
    if not people:
        style = replace(style, focus=finder.subject_centre(photo)) if finds_focus else style
        return replace(style, text_position=quiet_places(style, card)[0]) if is_free and style.text else style
    frame = photo.box
    heads = shapely.union_all([person.head for person in people]) & shapely.box(*frame)
    heads = affinity.scale(heads, 1 / frame.width, 1 / frame.height, origin=(0, 0))
    placed = placed_for(
        heads,
        style,
        card.shape,
        card.style.bleed,
        card.margin,
        zooms=ZOOMS if finds_focus and not back.zoom else [style.zoom],
        foci=foci_about(Box(*heads.bounds).centre) if finds_focus else [style.focus],
        positions=list(TEXT_POSITIONS.values()) if is_free else [style.text_position],
    )
    if not placed or not is_free or not style.text:
        return placed
    margins = card.shape, card.style.bleed, card.margin
    return placed_for(
        heads,
        placed,
        *margins,
        zooms=[placed.zoom],
        foci=[placed.focus],
        positions=quiet_places(placed, card),
    )


def quiet_places(style: BackStyle, card: CardSettings) -> list[float]:
    """The heights for the words, from that where they hide the least detail and the least skin."""
    assert style.picture
    matrix = picture_matrix(style.picture.box, card.shape, card.style.bleed, style.focus, style.zoom)

    def hidden(position: float) -> float:
        band = bounds(text_items(replace(style, text_position=position), card.shape, card.margin)[:1])
        assert style.picture
        beneath = Box(*(np.subtract(band, (matrix.e, matrix.f) * 2) / matrix.scale).tolist())
        pixels = painting(style.picture, beneath, (96, 24)).convert("RGB").convert("YCbCr")
        light, blue, red = np.moveaxis(np.asarray(pixels, float), 2, 0)
        skin = (np.abs(blue - 108) < 20) & (np.abs(red - 153) < 16)
        detail = np.hypot(*np.gradient(light)).mean() / _BUSY
        return float(detail + skin.mean() + _HIDES[position])

    return sorted(_HIDES, key=hidden)


def foci_about(centre: Point) -> list[Point]:
    shifts = sorted(product(_SHIFTS, _SHIFTS), key=lambda shift: np.hypot(*shift))
    return [
        (round(min(max(centre[0] + x, 0), 1), 3), round(min(max(centre[1] + y, 0), 1), 3)) for x, y in shifts
    ]


def placed_for(
    heads: shapely.Geometry,
    style: BackStyle,
    shape: CardShape,
    bleed: float,
    margin: float,
    *,
    zooms: Sequence[float],
    foci: Sequence[Point],
    positions: Sequence[float | None],
) -> BackStyle | None:
    """The first choice with which the heads, in shares of the picture, are neither cut nor covered."""
    assert style.picture
    box, room = style.picture.box, shape.polygon(-margin / 2)
    labels = {at: text_items(replace(style, text_position=at), shape, margin) for at in positions}
    covers = {
        at: shapely.box(*bounds(items[:1])) if items else shapely.Polygon() for at, items in labels.items()
    }
    for zoom, focus in product(zooms, foci):
        matrix = picture_matrix(box, shape, bleed, focus, zoom)
        across, down = matrix.scale * box.width, matrix.scale * box.height
        on_card = affinity.affine_transform(heads, [across, 0, 0, down, *matrix.apply(box.left, box.top)])
        for position in positions if room.contains(on_card) else ():
            if not covers[position].intersects(on_card):
                return replace(style, zoom=zoom, focus=focus, text_position=position)
    return None


def logo_fitted(
    style: BackStyle, shape: CardShape, bleed: float, margin: float, low: float
) -> BackStyle | None:
    """With the logo whole and any words at the height `low`. None for other pictures, and if it fits as it is."""
    hull = _logo_hull(style.picture, style.color, style.zoom) if style.picture else None
    if hull is None:
        return None
    positions = [low if style.text and style.text_position is None else style.text_position]
    fitted = placed_for(
        hull, style, shape, bleed, margin, zooms=_ZOOMS, foci=[style.focus], positions=positions
    )
    least_cut = style.zoom if style.zoom >= 1 else _NEAR_ENOUGH * style.zoom
    return fitted if fitted and fitted.zoom < least_cut else None


def _logo_hull(picture: Art, ground: str, zoom: float) -> shapely.Geometry | None:
    """In shares of the picture. Photos, patterns, frames and card-shaped artwork reach all round, and have none."""
    box = picture.box
    short, long = sorted((box.width, box.height))
    width, height = (max(1, round(_PAINTED * side / long)) for side in (box.width, box.height))
    pixels = np.asarray(painting(picture, box, (width, height)).resize((_PIXELS, _PIXELS))).astype(int)
    inked, is_small = pixels[..., 3] >= _OPAQUE, zoom < _MEANT_WHOLE
    if is_small:  # a JPEG's white on a white back may as well be cut off
        inked &= np.abs(pixels[..., :3] - to_rgb(ground)).max(2) > _LIKE_THE_GROUND
    if not inked.any():
        return None
    hull = shapely.multipoints((np.argwhere(inked)[:, ::-1] + 0.5) / _PIXELS).convex_hull.buffer(1 / _PIXELS)
    is_oblong = long > _OBLONG * short
    if inked.mean() > 1 - _LEAST_BARE:  # a name on a plate still has its corners bare
        return hull if is_small or (is_oblong and not inked.all()) else None
    return hull if is_small or is_oblong or hull.area < _MOST_FILLED else None
