"""The rules, set as a leaflet or on cards."""

import math
from collections.abc import Sequence
from itertools import cycle
from typing import NamedTuple

from deckprint.artwork.captions import caption, paragraph
from deckprint.artwork.stationery import Stationery
from deckprint.errors import InputError
from deckprint.extras.games import Chapter
from deckprint.graphics import curves
from deckprint.graphics.colors import ink_on, readable_on
from deckprint.graphics.drawing import Box, Group, Item, Shape, place
from deckprint.graphics.geometry import Room
from deckprint.model import Face

SMALLEST_TYPE = 2.0  # mm to the em, about 5.5 pt
_SMALLEST_ICON = 6.0
_LEAST_LETTER_AREA = 0.2  # in square ems
_SHRINKING = 0.92


class Panel(NamedTuple):
    """A page or a card of text, with places left for the deck's symbols."""

    items: list[Item]
    icons: list[tuple[float, float, float]]  # x, y and size


def illustrated(panels: Sequence[Panel], faces: Sequence[Face]) -> list[tuple[Item, ...]]:
    shown = cycle(faces)
    return [(*panel.items, *(next(shown).stamp(*icon) for icon in panel.icons)) for panel in panels]


def leaflet(chapters: Sequence[Chapter], stationery: Stationery) -> list[Panel]:
    body = stationery.body
    size = min(4.3, body.width / 40)
    icon = 5.6 * size
    pages = [Panel([], [])]
    y = body.top + 2
    for chapter in chapters:
        items, height = _chapter(
            chapter, body.width - icon - 8, size, stationery.heading_color, "#000000", stationery
        )
        if height > body.height:
            raise InputError("rules-paragraph-too-long")
        height = max(height, icon) if chapter.heading else height
        if y + height > body.bottom and pages[-1].items:
            pages.append(Panel([], []))
            y = body.top + 2
        pages[-1].items.append(Group(items, place(body.left + icon + 6, y)))
        if chapter.heading:
            centre = body.left + icon / 2, y + icon / 2 - 1
            pages[-1].items.append(
                Shape(curves.circle(*centre, icon / 2), stationery.card_color, stationery.accent, 0.6)
            )
            pages[-1].icons.append((*centre, 0.82 * icon))
        y += height + 2.6 * size
    return pages


def rule_cards(chapters: Sequence[Chapter], room: Room, stationery: Stationery) -> list[Panel]:
    """One card for each heading, centred on the origin, with a symbol above the text if it fits."""
    joined: list[Chapter] = []
    for heading, text in chapters:
        if joined and not heading:
            heading, text = joined[-1].heading, f"{joined.pop().text}\n{text}"
        joined.append(Chapter(heading, text))
    shape = room.shape
    if shape.is_rectangular:
        area = shape.box.grown(-room.inset - 2 - 0.3 * shape.corner_radius)
    else:
        area = Box.centred(*shape.middle, *[(shape.inradius - room.inset) * math.sqrt(2)] * 2)
    colors = readable_on(stationery.accent, stationery.card_color, 4), ink_on(stationery.card_color)
    size = min(4.2, area.width / 11)
    # Setting a long text takes seconds, so sizes at which it cannot possibly fit are skipped.
    letters = max(len(chapter.text) for chapter in joined)
    while letters * _LEAST_LETTER_AREA * size**2 > area.width * area.height:
        size *= _SHRINKING
    while size >= SMALLEST_TYPE:
        blocks = [_chapter(chapter, area.width, size, *colors, stationery) for chapter in joined]
        tallest = max(height for _, height in blocks)
        if tallest <= area.height:
            ceiling = area.top if shape.is_rectangular else shape.middle[1] - shape.inradius + room.inset
            icon = min(area.bottom - tallest - ceiling - size / 2, area.width / 2.5)
            icon = icon if icon >= _SMALLEST_ICON else 0
            top = max(area.centre[1] + (icon * shape.is_rectangular - tallest) / 2, ceiling + icon + size / 2)
            top = min(top, area.bottom - tallest)
            icons = [(0.0, top - (icon + size) / 2, icon)] if icon else []
            return [Panel([Group(items, place(area.left, top))], icons) for items, _ in blocks]
        size *= _SHRINKING
    raise InputError("rules-overflow-cards", "rules.format")


def _chapter(
    chapter: Chapter, width: float, size: float, heading_color: str, color: str, stationery: Stationery
) -> tuple[tuple[Item, ...], float]:
    items: list[Item] = []
    y = 0.0
    if chapter.heading:
        items.append(
            caption(
                chapter.heading,
                0,
                0.6 * size,
                1.55 * size,
                heading_color,
                "left",
                width,
                900,
                stationery.font,
            )
        )
        y = 2.1 * size
    if chapter.text:
        stamp, height = paragraph(chapter.text, 0, y, width, size, color, font=stationery.font)
        items.append(stamp)
        y += height
    return tuple(items), y
