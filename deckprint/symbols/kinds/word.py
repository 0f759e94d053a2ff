"""A face from a word or a phrase."""

import math
import re
from collections.abc import Collection
from dataclasses import replace

import shapely
from shapely import affinity

from deckprint.drawing import curves
from deckprint.drawing.captions import wrapped
from deckprint.drawing.colours import BLACK
from deckprint.drawing.fonts import Font, han_fonts
from deckprint.drawing.lettering import EM, lettering, with_built_fractions
from deckprint.drawing.shapes import Box, Drawing, Item, Shape, Stamp, bounds
from deckprint.drawing.tracing import traced
from deckprint.messages.problems import InputError
from deckprint.model import Face, Source
from deckprint.symbols.sticker import with_sticker
from deckprint.system.cache import digest

MOST_LETTERS = 200

_SWAPS = ["69", "nu", "bq", "dp", "MW", "mw", "<>", "()", "[]", "{}", "≤≥", "!i", "∪∩", "由甲", "土干"]
_TURNED = {
    **{letter: letter for letter in "018lIoOsSxXzZHN+-−×÷=:/ "},
    **{pair[at]: pair[1 - at] for pair in _SWAPS for at in (0, 1)},
    "士": "干",
}
_ALIKE_TURNED = ("NZ", "+×", "+x", "8∞", "HI", "CU", "上下", "三川", "工H", "十×", "一1", "一丨")
_HAN = re.compile("[\u3400-\u9fff]")
_KANA_OR_HANGUL = re.compile("[\u3040-\u30ff\uac00-\ud7af]")
ROOMY_RECIPE = 3
# In letters. An article on a line of its own could belong to the word above it.
_ARTICLE, _LONGEST_WITH_ARTICLE = 3, 14

# In ems. A space is 0.25 wide, and the lines of a phrase are 0.34 apart.
_CLEAR_ACROSS, _CLEAR_DOWN = 0.3, 0.23  # around a word, so that its neighbour is twice that far, and the gap
_LEAST_SIDE = 0.7  # a sign as flat as 一 or as thin as 1 takes the room of a capital
_HAIR = 0.01  # in the lettering's units; the least room, since none cannot be divided by
_USUAL_LOOK = 2.2  # how large a word of five letters looks, as packing judges it
_BY_LETTERS = (
    0.7  # at 1, all words of one rank would have letters of one height, and long ones would fill a card
)
_LARGEST = 1.3  # a long phrase gets at most so much more than its share


def lacks_han_language(source: Source) -> bool:
    is_han = source.kind == "text" and _HAN.search(source.value) and not _KANA_OR_HANGUL.search(source.value)
    return bool(is_han and not source.font and not han_fonts(source.language))


def reads_otherwise_turned(text: str, deck: Collection[str]) -> bool:
    """Letters and numbers count by themselves; a longer word only if it turns into another in the deck."""
    if len(text) == 1 and any(text in pair and pair.replace(text, "") in deck for pair in _ALIKE_TURNED):
        return True
    if not all(letter in _TURNED for letter in text):
        return False
    turned = "".join(_TURNED[letter] for letter in reversed(text))
    is_number = not any(map(str.isalpha, text)) and not turned.startswith("0")
    return turned != text and (len(text) == 1 or is_number or turned in deck)


def word_face(source: Source, font: Font) -> Face:
    """For a formula too."""
    color, font = source.color or BLACK, replace(font, language=source.language)
    set_type = (_formula if source.kind == "math" else _phrase)(source, color, font)
    items = [_in_lines(item) if source.line_art else item for item in set_type.items]
    if not items:
        raise InputError("text-blank")
    if source.underline:
        items.append(_underline(bounds(items), source, color))
    points = [point for item in items for point in _points(item)]
    ink = shapely.MultiPoint(points).convex_hull.buffer(0.004 * EM, join_style="mitre", mitre_limit=1.5)
    art, ink = with_sticker(Drawing.of(items), ink, source, bounds(items).width)
    fingerprint = digest(source.value, [round(side) for side in bounds(items)])
    if source.recipe < ROOMY_RECIPE:
        return Face(source, art, *traced(ink), fingerprint)
    # A sticker's band already says where the word ends.
    outline, anchor, span = traced(_with_room(ink, 0 if source.outline else source.spacing))
    own = traced(ink)
    outline = replace(outline, length=round(own.outline.length * own.span / span, 5))
    look = span / EM * math.exp(outline.bulk)
    size = min(_LARGEST, (look / _USUAL_LOOK) ** _BY_LETTERS)
    return Face(source, art, outline, anchor, span, fingerprint, natural_size=round(size, 3))


def glyphs_differ(source: Source, font: Font, language: str | None) -> bool:
    """Whether that language would draw the word otherwise than its own does."""
    typeset = _formula if source.kind == "math" else _phrase
    try:
        own, other = (
            typeset(source, BLACK, replace(font, language=tag)) for tag in (source.language, language)
        )
    except InputError:
        return True
    return own.key != other.key


def _formula(source: Source, color: str, font: Font) -> Drawing:
    from deckprint.drawing.formulas import formula  # most decks have none

    return formula(source.value, color, font)


def _phrase(source: Source, color: str, font: Font) -> Drawing:
    if len(source.value) > MOST_LETTERS:
        raise InputError("text-too-long", most=MOST_LETTERS)
    width = sum(2 if "\u3040" <= letter <= "\u9fff" else 1 for letter in source.value)
    lines = 1 if width < 10 else max(2, round(math.sqrt(width / 4.5)))
    text = wrapped(source.value, lines)
    if source.recipe < ROOMY_RECIPE:
        return lettering(text, color, font)
    if (
        width <= _LONGEST_WITH_ARTICLE
        and min(map(len, text.splitlines() or [""])) <= _ARTICLE
        and not _HAN.search(text)
    ):
        text = source.value
    return lettering(with_built_fractions(text, font), color, font)


def _in_lines(item: Item) -> Item:
    """An emoji among the letters."""
    from deckprint.drawing.line_art import line_drawing  # most decks are in colour

    return item._replace(art=line_drawing(item.art)) if isinstance(item, Stamp) else item


def _underline(box: Box, source: Source, color: str) -> Shape:
    """Under a Han character it is thin and wide, or it would be a stroke: 干 would become 王."""
    width, height = max(box.width, 0.4 * EM), 0.1 * EM
    if _HAN.search(source.value) and source.recipe >= ROOMY_RECIPE:
        width, height = box.width + 0.25 * EM, 0.04 * EM
    bar = Box.centred(box.centre[0], box.bottom + 0.14 * EM, width, height)
    return Shape(curves.rectangle(bar, height / 2), color, role="type")


def _with_room(ink: shapely.Geometry, spacing: float) -> shapely.Geometry:
    box = Box(*ink.bounds)
    across = max(spacing * _CLEAR_ACROSS * EM, (_LEAST_SIDE * EM - box.width) / 2, _HAIR)
    down = max(spacing * _CLEAR_DOWN * EM, (_LEAST_SIDE * EM - box.height) / 2, _HAIR)
    grown = affinity.scale(ink.convex_hull, 1 / across, 1 / down, origin=(0, 0)).buffer(1, quad_segs=4)
    return affinity.scale(grown, across, down, origin=(0, 0))


def _points(item: Item) -> list[tuple[float, float]]:
    if isinstance(item, Shape):
        return [point for line in curves.flattened(item.path, 5) for point in line]
    return bounds([item]).corners
