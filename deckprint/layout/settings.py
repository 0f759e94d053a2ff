"""A card's shape, style and image, the room that these leave for symbols, and what shapes their layout."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

import numpy as np
import shapely
from PIL import Image

from deckprint.config.root import Config
from deckprint.config.sections import CardImage
from deckprint.drawing.bitmaps import MOST_PICTURE_BYTES
from deckprint.drawing.colours import to_rgb
from deckprint.drawing.geometry import CardShape, Outline, Room
from deckprint.drawing.line_art import line_drawing
from deckprint.drawing.masks import regions
from deckprint.drawing.painting import painting
from deckprint.drawing.shapes import Art, Box, Drawing, Stamp, bounds, place
from deckprint.drawing.svg_art import backdrop
from deckprint.messages.problems import InputError, concerning
from deckprint.model import CardStyle
from deckprint.system.files import Locator, read_bytes
from deckprint.system.units import MM_PER_INCH

_PAST_THE_BLEED = 0.6
_LOOKING_PIXELS = 64  # enough to tell a pattern from a ring or a logo
_CORNER = 0.13  # of a side; a circle that touches the sides leaves this much free
_TRACING_PIXELS = 850
_VISIBLE = 10  # of 255, the least difference from the card's colour
_MOST_PARTS = 300


DIGITS = 3  # poses are rounded before they are checked, so what is stored is what was checked

MARK_ROOM = (
    3.0  # every mark lies within this distance of the card's edge, or of a border too narrow to hold it
)


def image_stamp(image: CardImage, shape: CardShape, bleed: float, dpi: int, locator: Locator) -> Stamp:
    """In its own colours."""
    path, page = locator.existing(image.file, "card.image"), shape.box.grown(bleed + _PAST_THE_BLEED)
    pixels = round((image.size or max(page.width, page.height)) / MM_PER_INCH * dpi)
    with concerning("card.image", path.name):
        art = backdrop(read_bytes(path, MOST_PICTURE_BYTES), path.parent, pixels)
    box = art.box
    if image.size:
        scale = image.size / max(box.width, box.height)
    elif _is_a_pattern(art) and not image.keep_clear:
        scale = max(page.width / box.width, page.height / box.height)
    else:
        scale = min(shape.width / box.width, shape.height / box.height)
    stamp = Stamp(art, place(*image.at, scale, 0, box.centre))
    if not shapely.box(*bounds([stamp])).intersects(shape.polygon()):
        raise InputError("image-off-the-card", "card.image.at")
    return stamp


def in_lines(art: Art) -> Art:
    return replace(line_drawing(art), box=art.box)


def taken_area(
    coloured: Stamp, printed: Stamp, shape: CardShape, ground: str, gap: float
) -> shapely.Geometry:
    """The same in lines as in colour, so that a lock holds, unless the lines would take most of the gap."""
    area = _inked_area(coloured, shape, ground)
    if printed is coloured:
        return area
    lines = _inked_area(printed, shape, ground)
    return area if area.buffer(gap / 2).covers(lines) else area | lines


def _inked_area(stamp: Stamp, shape: CardShape, ground: str) -> shapely.Geometry:
    """All that shows on the card, and a trace more."""
    pixel = max(shape.width, shape.height) / _TRACING_PIXELS
    size = round(shape.width / pixel), round(shape.height / pixel)
    window = Box.centred(0, 0, size[0] * pixel, size[1] * pixel)
    card = Image.new("RGBA", size, to_rgb(ground))
    card.alpha_composite(painting(Drawing.of([stamp]), window, size))
    parts = regions(np.abs(np.asarray(card, np.int16)[..., :3] - to_rgb(ground)).max(2) >= _VISIBLE)
    if len(parts) > _MOST_PARTS:
        raise InputError("image-too-busy", "card.image.keep_clear")
    ink = shapely.union_all(shapely.buffer(shapely.simplify(parts, 0.7), 1.3, quad_segs=2)).simplify(0.3)
    return shapely.transform(ink, lambda points: points * pixel + window[:2])


def _is_a_pattern(art: Art) -> bool:
    """Or a photo: it has ink in its corners, unlike a ring, and in its middle, unlike a frame."""
    scale = _LOOKING_PIXELS / max(art.box.width, art.box.height)
    size = max(8, round(art.box.width * scale)), max(8, round(art.box.height * scale))
    inked = np.asarray(painting(art, art.box, size))[..., 3] >= _VISIBLE
    down, across = (max(1, round(_CORNER * side)) for side in inked.shape)
    corners = (
        inked[rows, columns]
        for rows in (np.s_[:down], np.s_[-down:])
        for columns in (np.s_[:across], np.s_[-across:])
    )
    middle = inked[len(inked) // 4 : -len(inked) // 4, inked.shape[1] // 4 : -inked.shape[1] // 4]
    return bool(middle.any() and all(corner.any() for corner in corners))


@dataclass(frozen=True)
class LayoutOptions:
    style: Literal["nested", "circles"] = "nested"
    size_ratio: float = 2.2
    rotation: float = 360.0
    fill: float = 1.0
    effort: Literal["draft", "normal", "best"] = "normal"
    min_size: float = 0.0
    seed: int = 1
    reshuffle: tuple[tuple[int, int], ...] = ()  # a card's number, and which of its layouts to take


class Piece(NamedTuple):
    """All that packing knows of a face."""

    outline: Outline
    size: float = 1.0  # relative to what its rank would give it
    leads: bool = False  # it must be plainly the largest on its card


def layout_options(config: Config) -> LayoutOptions:
    layout = config.layout
    return LayoutOptions(
        style=layout.style,
        size_ratio=layout.size_ratio,
        rotation=layout.rotation,
        fill=layout.fill,
        effort=layout.effort,
        min_size=layout.min_size,
        seed=config.seed,
        reshuffle=tuple(sorted(layout.reshuffle.items())),
    )


@dataclass(frozen=True)
class CardSettings:
    shape: CardShape
    style: CardStyle
    room: Room
    margin: float

    @property
    def page_size(self) -> tuple[float, float]:
        """With the bleed."""
        box = self.shape.box.grown(self.style.bleed)
        return box.width, box.height


def card_settings(config: Config) -> CardSettings:
    card = config.card
    shape = card.geometry
    border_width = card.border.width if card.border else 0.0
    style = CardStyle(
        background=card.background,
        border=card.border.color if card.border and border_width else None,
        border_width=border_width,
        bleed=card.bleed,
        numbers=card.numbers,
        sets=config.sets,
        is_black=config.print.color == "black",
    )
    has_marks = card.numbers or config.sets > 1 or config.design.faces == "split"
    inset = max(card.margin, MARK_ROOM if has_marks else 0) + border_width
    room = Room(shape, inset, config.layout.gap)
    if card.image:
        stamp = image_stamp(card.image, shape, card.bleed, config.print.dpi, config.locator)
        printed = stamp._replace(art=in_lines(stamp.art)) if style.is_black else stamp
        style = replace(style, image=printed)
        if card.image.keep_clear:
            taken = taken_area(stamp, printed, shape, card.background, room.gap)
            room = room if taken.is_empty else replace(room, keep_clear=taken.wkb)
    return CardSettings(shape, style, room, card.margin)
