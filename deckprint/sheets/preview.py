"""The deck at a glance."""

import math
from collections.abc import Sequence

from deckprint.graphics import curves
from deckprint.graphics.drawing import Box, Group, Item, Page, Shape, place
from deckprint.graphics.geometry import CardShape
from deckprint.sheets.cards import Side

MOST_SYMBOLS = 600  # beyond this, further cards would only be specks
_TABLE, _SHADOW = "#ece8e1", "#d3cdc2"


def preview_page(sides: Sequence[Side], shape: CardShape) -> Page:
    gap = shape.width / 14
    across, down = shape.width + gap, shape.height + gap
    columns = min(len(sides), math.ceil(math.sqrt(1.6 * len(sides) * down / across)))
    rows = math.ceil(len(sides) / columns)
    columns = math.ceil(len(sides) / rows)
    width, height = columns * across + gap, rows * down + gap
    items: list[Item] = [Shape(curves.rectangle(Box(0, 0, width, height).grown(1)), _TABLE)]
    for at, side in enumerate(sides):
        x, y = gap / 2 + (at % columns + 0.5) * across, gap / 2 + (at // columns + 0.5) * down
        items.append(Group((Shape(shape.path(gap / 12), _SHADOW),), place(x, y + gap / 8)))
        items.append(side.within(shape.path(), x, y))
    return Page(width, height, tuple(items))
