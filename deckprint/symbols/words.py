"""A face from a word or a phrase."""

import math
from collections.abc import Collection

import shapely

from deckprint.artwork.captions import wrapped
from deckprint.artwork.fonts import Font
from deckprint.artwork.lettering import EM, lettering
from deckprint.errors import InputError
from deckprint.graphics import curves
from deckprint.graphics.colors import BLACK
from deckprint.graphics.drawing import Box, Drawing, Item, Shape, bounds
from deckprint.model import Face, Source
from deckprint.support.cache import digest
from deckprint.symbols.sticker import with_sticker
from deckprint.symbols.tracing import traced

MOST_LETTERS = 200

_SWAPS = ["69", "nu", "bq", "dp", "MW", "mw", "<>", "()", "[]", "{}", "≤≥", "!i", "∪∩"]
_TURNED = {
    **{letter: letter for letter in "018lIoOsSxXzZHN+-−×÷=:/ "},
    **{pair[at]: pair[1 - at] for pair in _SWAPS for at in (0, 1)},
}
_ON_ITS_SIDE = ("NZ", "+×", "+x", "8∞", "HI", "CU")


def reads_otherwise_turned(text: str, deck: Collection[str]) -> bool:
    """Letters and numbers count by themselves; a longer word only if it turns into another in the deck."""
    if len(text) == 1 and any(text in pair and pair.replace(text, "") in deck for pair in _ON_ITS_SIDE):
        return True
    if not all(letter in _TURNED for letter in text):
        return False
    turned = "".join(_TURNED[letter] for letter in reversed(text))
    is_number = not any(map(str.isalpha, text)) and not turned.startswith("0")
    return turned != text and (len(text) == 1 or is_number or turned in deck)


def word_face(source: Source, font: Font) -> Face:
    if len(source.value) > MOST_LETTERS:
        raise InputError("text-too-long", most=MOST_LETTERS)
    width = sum(2 if "\u3040" <= letter <= "\u9fff" else 1 for letter in source.value)
    color = source.color or BLACK
    lines = 1 if width < 10 else max(2, round(math.sqrt(width / 4.5)))
    items: list[Item] = list(lettering(wrapped(source.value, lines), color, font).items)
    if not items:
        raise InputError("text-blank")
    if source.underline:
        box = bounds(items)
        bar = Box.centred(box.centre[0], box.bottom + 0.14 * EM, max(box.width, 0.4 * EM), 0.1 * EM)
        items.append(Shape(curves.rectangle(bar, 0.05 * EM), color, role="type"))
    points = [point for item in items for point in _points(item)]
    ink = shapely.MultiPoint(points).convex_hull.buffer(0.004 * EM, join_style="mitre", mitre_limit=1.5)
    art, ink = with_sticker(Drawing.of(items), ink, source, bounds(items).width)
    fingerprint = digest(source.value, [round(side) for side in bounds(items)])
    return Face(source, art, *traced(ink), fingerprint)


def _points(item: Item) -> list[tuple[float, float]]:
    if isinstance(item, Shape):
        return [point for line in curves.flattened(item.path, 5) for point in line]
    return bounds([item]).corners
