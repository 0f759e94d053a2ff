"""The back, which is the same on every card."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import shapely

from deckprint import paths
from deckprint.artwork.captions import title_in
from deckprint.artwork.fonts import Font
from deckprint.artwork.lettering import USUAL_FONT
from deckprint.chance import stream
from deckprint.colors import ink_on, mix
from deckprint.drawing import Art, Box, Drawing, Item, Shape, Stamp, place
from deckprint.geometry import CardShape
from deckprint.model import Face
from deckprint.sheets.cards import Side

PATTERN_SYMBOLS = 24  # the pattern shows the deck's first symbols


@dataclass(frozen=True)
class BackStyle:
    color: str
    picture: Art | None = None
    text: str = ""
    text_color: str | None = None
    pattern: bool = False
    font: Font = USUAL_FONT


def back_side(
    style: BackStyle, shape: CardShape, bleed: float, faces: Sequence[Face], card_color: str
) -> Side:
    area = shape.box.grown(bleed + 0.6)
    items: list[Item] = []
    if style.picture:
        box = style.picture.box
        scale = max(area.width / box.width, area.height / box.height)
        items.append(Stamp(style.picture, place(0, 0, scale, 0, box.centre)))
    plate = shape.inradius * (0.56 if shape.width > 0.8 * shape.height else 0.68)
    if style.pattern:
        items += _pattern(style.color, shape, area, plate if style.text else 0, faces, card_color)
    if style.text:
        items += _title(style, shape, plate)
    # One Drawing, so that a file holds the back once.
    return Side("Back", style.color, (Stamp(Drawing.of(items)),) if items else (), overflows=bool(items))


def _title(style: BackStyle, shape: CardShape, plate: float) -> list[Item]:
    x, y = shape.middle
    color = style.text_color or ink_on(style.color)
    if not (style.pattern or style.picture):
        return [
            title_in(
                style.text, Box.centred(x, y, 1.4 * shape.inradius, shape.inradius), color, style.font, plate
            )
        ]
    if not style.pattern:
        title = title_in(
            style.text, Box.centred(x, y, 1.3 * shape.inradius, 0.6 * plate), color, style.font, plate / 2.6
        )
        width, height = (side * title.matrix.scale for side in (title.art.box.width, title.art.box.height))
        return [
            Shape(paths.rectangle(Box.centred(x, y, width, height).grown(plate / 7), plate / 6), style.color),
            title,
        ]
    disc = Shape(paths.circle(x, y, 0.96 * plate), mix(style.color, "#000000", 0.22), color, plate / 36)
    return [
        disc,
        title_in(style.text, Box.centred(x, y, 1.45 * plate, 0.95 * plate), color, style.font, plate / 1.6),
    ]


def _pattern(
    ground: str, shape: CardShape, area: Box, plate: float, faces: Sequence[Face], card_color: str
) -> list[Item]:
    """Rings of symbols, each on a spot of the fronts' colour, so that any artwork shows on any ground."""
    spot = shape.inradius * 0.155
    pitch, (x, y) = 2.4 * spot, shape.middle
    radius = plate + 1.25 * spot if plate else 0
    whole, random = shape.polygon(-0.25 * spot), stream("back")
    items: list[Item] = []
    shown = ring = 0
    while radius - spot < math.hypot(area.width, area.height) / 2 + abs(y):
        count = max(1, 2 * int(math.pi * radius / pitch))
        for at in range(count):
            turn = math.tau * (at + ring % 2 / 2) / count
            centre = x + radius * math.sin(turn), y - radius * math.cos(turn)
            if whole.contains(shapely.Point(centre).buffer(spot)):
                items.append(Shape(paths.circle(*centre, spot), card_color))
                angle = math.degrees(turn) + random.uniform(-15, 15)
                items.append(faces[shown % len(faces)].stamp(*centre, 1.78 * spot, angle))
                shown += 1
            elif shapely.box(*area.grown(spot)).contains(shapely.Point(centre)):
                # Only quiet dots cross the cut, where a printer's drift would show.
                items.append(Shape(paths.circle(*centre, 0.55 * spot), mix(ground, ink_on(ground), 0.12)))
        radius, ring = radius + pitch * (0.95 if radius else 1), ring + 1
    return items
