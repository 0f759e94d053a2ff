"""Every symbol with its name."""

import math
from collections.abc import Sequence
from itertools import accumulate, count, pairwise
from typing import NamedTuple

from deckprint.artwork.captions import caption, printable
from deckprint.artwork.stationery import Stationery
from deckprint.graphics import curves
from deckprint.graphics.colors import WHITE, ink_on
from deckprint.graphics.drawing import Box, Item, Page, Shape
from deckprint.model import Symbol
from deckprint.support.files import natural_key

_SMALLEST_CELL, _LARGEST_CELL = 22.0, 46.0
_LEAST_HEIGHT = 0.84  # of a cell's usual one, if that keeps the page from needing another column
_WORD_WIDTH = 1.7  # beside a picture's


class Entry(NamedTuple):
    name: str  # to sort by
    caption: str  # may be empty
    symbol: Symbol

    @property
    def is_wordless(self) -> bool:
        return not self.caption and not any(face.source.is_lettering for face in self.symbol.faces)


def legend_pages(entries: Sequence[Entry], stationery: Stationery, subtitle: str = "") -> list[Page]:
    """As large as keeps them on one page, while they stay readable."""
    body = stationery.body
    stretch = 1 + 0.6 * (min(3, max(len(entry.symbol.faces) for entry in entries)) - 1)
    for columns in count(math.ceil(body.width / _LARGEST_CELL / stretch)):
        width = body.width / columns
        height = min(1.06 * width / stretch, body.height)
        fitting = body.height / math.ceil(len(entries) / columns)
        height = fitting if _LEAST_HEIGHT * height <= fitting < height else height
        per_page = columns * int(body.height / height + 1e-6)
        if per_page >= len(entries) or body.width / (columns + 1) < _SMALLEST_CELL * stretch:
            break
    ordered = sorted(entries, key=lambda entry: (entry.is_wordless, natural_key(entry.name)))
    pages, subtitle = (
        [],
        subtitle or stationery.language.count("The symbol", "The {count} symbols", len(entries)),
    )
    for start in range(0, len(ordered), per_page):
        items = stationery.frame(subtitle)
        for at, (_, name, symbol) in enumerate(ordered[start : start + per_page]):
            left, top = body.left + at % columns * width, body.top + at // columns * height
            items += _tile(name, symbol, Box(left, top, left + width, top + height).grown(-0.9), stationery)
        pages.append(Page(stationery.width, stationery.height, tuple(items)))
    return pages


def _tile(name: str, symbol: Symbol, box: Box, stationery: Stationery) -> list[Item]:
    label = 0.22 * box.height if name else 1
    edge = "#d9d9d9" if stationery.card_color == WHITE else None
    items: list[Item] = [Shape(curves.rectangle(box, 2.5), stationery.card_color, edge, 0.25)]
    shares = [_WORD_WIDTH if face.source.is_lettering else 1 for face in symbol.faces]
    edges = [box.left + 1 + (box.width - 2) * upto / sum(shares) for upto in accumulate(shares, initial=0.0)]
    for face, (left, right) in zip(symbol.faces, pairwise(edges), strict=True):
        items.append(face.upright_in(Box(left, box.top + 1, right, box.bottom - label).grown(-1)))
    if not name:
        return items
    text, y = printable(" ".join(name.split()), stationery.font), box.bottom - 0.6 * label
    items.append(
        caption(
            text,
            box.centre[0],
            y,
            min(4, 0.58 * label),
            ink_on(stationery.card_color),
            "centre",
            box.width - 2,
            800,  # as `printable` set it, which spares setting every name twice
            stationery.font,
        )
    )
    return items
