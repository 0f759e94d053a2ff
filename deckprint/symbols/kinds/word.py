"""A word or a phrase."""

import math
import re
import unicodedata
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from typing import Self

import shapely
from shapely import affinity

from deckprint.drawing import curves
from deckprint.drawing.colours import BLACK
from deckprint.drawing.fonts import Font, find_font, han_fonts
from deckprint.drawing.lettering import EM, lettering, with_built_fractions, wrapped
from deckprint.drawing.line_art import line_drawing
from deckprint.drawing.masks import traced
from deckprint.drawing.shapes import Box, Drawing, Item, Shape, Stamp, bounds
from deckprint.messages.problems import InputError
from deckprint.model import FAITHFUL_RECIPE, Face, Source
from deckprint.symbols.drawn.forms import value_of
from deckprint.symbols.kinds.kind import FaceLoader, Kind, Listing, with_sticker
from deckprint.symbols.settings import Entry, Style, SymbolSettings
from deckprint.system.cache import digest
from deckprint.system.files import Locator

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
_CLEAR_ACROSS, _CLEAR_DOWN = 0.3, 0.27  # around a word, so that its neighbour is twice that far, and the gap
_STORED_CLEAR_DOWN = 0.23  # in decks of recipes 3 and 4
_LEAST_SIDE = 0.7  # a sign as flat as 一 or as thin as 1 takes the room of a capital
_HAIR = 0.01  # in the lettering's units; the least room, since none cannot be divided by
_USUAL_LOOK = 2.2  # how large a word of five letters looks, as packing judges it
_BY_LETTERS = (
    0.7  # at 1, all words of one rank would have letters of one height, and long ones would fill a card
)
_LARGEST = 1.3  # a long phrase gets at most so much more than its share


@dataclass(frozen=True)
class Word(Kind):
    kind = given_as = "text"
    path_fields = ("font",)
    is_lettering = True

    font: str | None = None
    spacing: float = 1.0  # the clear room around it, as a multiple of the usual

    @classmethod
    def of(cls, text: str, settings: SymbolSettings, style: Style) -> Self:
        text = unicodedata.normalize("NFC", text).replace("\t", " ").strip()
        return cls.styled(text, text, {**settings.text_style, **style})

    @classmethod
    def listed(cls, entry: Entry, listing: Listing) -> Iterator[Source]:
        yield cls.of(entry.value, listing.settings, entry.style)

    @property
    def word(self) -> str | None:
        return self.value

    @property
    def spelling(self) -> str | None:
        return self.word

    @property
    def stands_for(self) -> object:
        return value_of(self.value)

    @property
    def lacks_language(self) -> bool:
        is_han = self.word and _HAN.search(self.word) and not _KANA_OR_HANGUL.search(self.word)
        return bool(is_han and not self.font and not han_fonts(self.language))

    def looks_otherwise_in(self, language: str | None, locator: Locator) -> bool:
        """Most letters are the same in all languages."""
        if language == self.language:
            return False
        try:
            font = find_font(self.font, locator)
        except InputError:  # a stored deck's font may be gone
            return False
        try:
            own, other = (
                self.set_in(BLACK, replace(font, language=tag)) for tag in (self.language, language)
            )
        except InputError:
            return True
        return own.key != other.key

    def underlined(self, always: bool | None, words: Collection[str]) -> Self:
        if self.underline is not None:
            return self
        return replace(
            self, underline=reads_otherwise_turned(self.value, words) if always is None else always
        )

    def draw(self, loader: FaceLoader) -> Face:
        font = find_font(self.font, loader.locator)
        return word_face(
            self, Font() if font.is_style_of_built_in and self.recipe < FAITHFUL_RECIPE else font
        )

    def set_in(self, color: str, font: Font) -> Drawing:
        if len(self.value) > MOST_LETTERS:
            raise InputError("text-too-long", most=MOST_LETTERS)
        width = sum(2 if "\u3040" <= letter <= "\u9fff" else 1 for letter in self.value)
        lines = 1 if width < 10 else max(2, round(math.sqrt(width / 4.5)))
        text = wrapped(self.value, lines)
        if self.recipe < ROOMY_RECIPE:
            return lettering(text, color, font)
        if (
            width <= _LONGEST_WITH_ARTICLE
            and min(map(len, text.splitlines() or [""])) <= _ARTICLE
            and not _HAN.search(text)
        ):
            text = self.value
        return lettering(with_built_fractions(text, font), color, font)


def reads_otherwise_turned(text: str, deck: Collection[str]) -> bool:
    """Letters and numbers count by themselves; a longer word only if it turns into another in the deck."""
    if len(text) == 1 and any(text in pair and pair.replace(text, "") in deck for pair in _ALIKE_TURNED):
        return True
    if not all(letter in _TURNED for letter in text):
        return False
    turned = "".join(_TURNED[letter] for letter in reversed(text))
    is_number = not any(map(str.isalpha, text)) and not turned.startswith("0")
    return turned != text and (len(text) == 1 or is_number or turned in deck)


def word_face(source: Word, font: Font) -> Face:
    color, font = source.color or BLACK, replace(font, language=source.language)
    set_type = source.set_in(color, font)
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
    outline, anchor, span = traced(_with_room(ink, 0 if source.outline else source.spacing, source.recipe))
    own = traced(ink)
    outline = replace(outline, length=round(own.outline.length * own.span / span, 5))
    look = span / EM * math.exp(outline.bulk)
    size = min(_LARGEST, (look / _USUAL_LOOK) ** _BY_LETTERS)
    return Face(source, art, outline, anchor, span, fingerprint, natural_size=round(size, 3))


def _in_lines(item: Item) -> Item:
    """An emoji among the letters."""
    return item._replace(art=line_drawing(item.art)) if isinstance(item, Stamp) else item


def _underline(box: Box, source: Source, color: str) -> Shape:
    """Under a Han character it is thin and wide, or it would be a stroke: 干 would become 王."""
    width, height = max(box.width, 0.4 * EM), 0.1 * EM
    if _HAN.search(source.value) and source.recipe >= ROOMY_RECIPE:
        width, height = box.width + 0.25 * EM, 0.04 * EM
    bar = Box.centred(box.centre[0], box.bottom + 0.14 * EM, width, height)
    return Shape(curves.rectangle(bar, height / 2), color, role="type")


def _with_room(ink: shapely.Geometry, spacing: float, recipe: int) -> shapely.Geometry:
    box = Box(*ink.bounds)
    across = max(spacing * _CLEAR_ACROSS * EM, (_LEAST_SIDE * EM - box.width) / 2, _HAIR)
    clear = _CLEAR_DOWN if recipe >= FAITHFUL_RECIPE else _STORED_CLEAR_DOWN
    down = max(spacing * clear * EM, (_LEAST_SIDE * EM - box.height) / 2, _HAIR)
    grown = affinity.scale(ink.convex_hull, 1 / across, 1 / down, origin=(0, 0)).buffer(1, quad_segs=4)
    return affinity.scale(grown, across, down, origin=(0, 0))


def _points(item: Item) -> list[tuple[float, float]]:
    if isinstance(item, Shape):
        return [point for line in curves.flattened(item.path, 5) for point in line]
    return bounds([item]).corners
