"""The rules, set as a leaflet or on cards."""

import math
from collections.abc import Sequence
from itertools import cycle

from deckprint.artwork.captions import caption, paragraph
from deckprint.artwork.stationery import Stationery
from deckprint.errors import InputError
from deckprint.extras.games import Chapter
from deckprint.graphics import curves
from deckprint.graphics.colors import ink_on, readable_on
from deckprint.graphics.drawing import Box, Group, Item, Page, Shape, place
from deckprint.graphics.geometry import Room
from deckprint.model import Face

_SMALLEST_TYPE = 2.0  # mm to the em, about 5.5 pt
_SMALLEST_ICON = 6.0


def leaflet_pages(chapters: Sequence[Chapter], faces: Sequence[Face], stationery: Stationery) -> list[Page]:
    body = stationery.body
    size = min(4.3, body.width / 40)
    icon = 5.6 * size
    pages: list[list[Item]] = [[]]
    y = body.top + 2
    for chapter, face in zip(chapters, cycle(faces)):
        items, height = _chapter(
            chapter, body.width - icon - 8, size, stationery.heading_color, "#000000", stationery
        )
        if height > body.height:
            raise InputError(
                "a paragraph of the rules is longer than a page; split it with blank lines", "rules"
            )
        height = max(height, icon) if chapter.heading else height
        if y + height > body.bottom and pages[-1]:
            pages.append([])
            y = body.top + 2
        pages[-1].append(Group(items, place(body.left + icon + 6, y)))
        if chapter.heading:
            centre = body.left + icon / 2, y + icon / 2 - 1
            pages[-1] += [
                Shape(curves.circle(*centre, icon / 2), stationery.card_color, stationery.accent, 0.6),
                face.stamp(*centre, 0.82 * icon),
            ]
        y += height + 2.6 * size
    return [
        Page(stationery.width, stationery.height, (*stationery.frame("How to play"), *items))
        for items in pages
    ]


def rule_cards(
    chapters: Sequence[Chapter], room: Room, stationery: Stationery, faces: Sequence[Face] = ()
) -> list[tuple[Item, ...]]:
    """The content of one card for each heading, centred on the origin, below one of the `faces` if it fits."""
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
    while size >= _SMALLEST_TYPE:
        blocks = [_chapter(chapter, area.width, size, *colors, stationery) for chapter in joined]
        tallest = max(height for _, height in blocks)
        if tallest <= area.height:
            ceiling = area.top if shape.is_rectangular else shape.middle[1] - shape.inradius + room.inset
            icon = min(area.bottom - tallest - ceiling - size / 2, area.width / 2.5)
            icon = icon if faces and icon >= _SMALLEST_ICON else 0
            top = max(area.centre[1] + (icon * shape.is_rectangular - tallest) / 2, ceiling + icon + size / 2)
            top = min(top, area.bottom - tallest)
            icons = [(face.stamp(0, top - (icon + size) / 2, icon),) if icon else () for face in faces] or [
                ()
            ]
            return [
                (*above, Group(items, place(area.left, top)))
                for (items, _), above in zip(blocks, cycle(icons))
            ]
        size *= 0.92
    raise InputError(
        "the rules do not fit on cards of this size; use `format: leaflet`, or more headings with less text each",
        "rules.format",
    )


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
