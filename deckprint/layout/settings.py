"""A card's shape and style, the room on it for symbols, and what shapes their layout."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from deckprint.config.root import Config
from deckprint.drawing.geometry import CardShape, Outline, Room
from deckprint.layout.card_image import image_stamp, in_lines, taken_area
from deckprint.model import CardStyle

DIGITS = 3  # poses are rounded before they are checked, so what is stored is what was checked

MARK_ROOM = (
    3.0  # every mark lies within this distance of the card's edge, or of a border too narrow to hold it
)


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
