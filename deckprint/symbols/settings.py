"""What a config says about its symbols, as plain entries and styles."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any

from deckprint.config.root import Config
from deckprint.config.symbol_sections import Pictures, SymbolItem, Words
from deckprint.config.values import Section
from deckprint.drawing.colours import KEYLINE, WHITE, contrast, soft_ink_on
from deckprint.engines.onnx import SUBJECT_MODELS
from deckprint.messages.languages import Language, base_language
from deckprint.symbols.lists.words import ListReading
from deckprint.symbols.photos.finder import Finder
from deckprint.system.file_kinds import FONT_FILES, is_path
from deckprint.system.files import Locator
from deckprint.system.units import MM_PER_INCH

Style = Mapping[str, Any]  # fields of a source; a kind ignores those that it does not have

_EDGE = 0.012  # of a flag's size
_PALE = 1.25  # on a card with less contrast, a head's white band gets a grey edge
_READING_KEYS = [one.name for one in fields(ListReading) if one.name in SymbolItem.model_fields]


@dataclass(frozen=True)
class Entry:
    """One item of `symbols`, or one cell of a list."""

    given_as: str  # the key that names it. A "guess" is a word, an emoji or a path, whichever it looks like
    value: str = ""
    style: Style = field(default_factory=dict)
    faces: tuple["Entry", ...] = ()
    key: str = "symbols"
    reading: ListReading = field(default_factory=ListReading)
    names: tuple[str, ...] = ()


@dataclass(frozen=True)
class SymbolSettings:
    locator: Locator
    items: tuple[SymbolItem, ...] | None  # None if the config names no symbols
    filler: tuple[SymbolItem, ...]
    pictures: Pictures
    text: Words
    left_over: tuple[str, ...]
    language: Language  # the players'
    is_language_stated: bool
    stated_languages: tuple[str, ...]
    ground: str
    is_split: bool
    is_black: bool
    in_colourings: bool
    finder: Finder
    pixels: int  # the most that a picture's longer side can need
    locked: frozenset[object] = frozenset()  # the identities of a locked deck's heads

    @property
    def words_tag(self) -> str:
        return self.text.language or self.language.code

    @property
    def words_language(self) -> str:
        """Without its region."""
        return base_language(self.words_tag)

    @cached_property
    def picture_style(self) -> Style:
        """Tints are dealt later, once all the pictures are known."""
        unset = {"tint", *{"outline"} - self.pictures.model_fields_set}
        return {key: value for key, value in self.style_of(self.pictures).items() if key not in unset}

    @cached_property
    def text_style(self) -> Style:
        """Likewise, colours and underlines are."""
        style = {
            key: value for key, value in self.style_of(self.text).items() if key not in ("color", "underline")
        }
        return style | {"language": None if self.words_tag == "en" else self.words_tag}

    @property
    def head_style(self) -> Style:
        return {"outline": WHITE, "keyline": KEYLINE if self._is_pale else None}

    @property
    def edge_style(self) -> Style:
        """For a picture that is white at its edge."""
        return {"outline": KEYLINE, "outline_width": _EDGE} if self._is_pale else {}

    @cached_property
    def overrides(self) -> dict[str, Style]:
        return {name: self.style_of(own) for name, own in self.pictures.overrides.items()}

    @property
    def _is_pale(self) -> bool:
        return contrast(WHITE, self.ground) < _PALE

    def entry(self, item: SymbolItem, key: str) -> Entry:
        (given_as,) = item.given_as
        reading = {name: value for name in _READING_KEYS if (value := getattr(item, name)) is not None}
        unstyled = {given_as, "names", *reading}
        return Entry(
            "path" if given_as in ("file", "picture", "folder") else given_as,
            "" if item.faces else getattr(item, given_as),
            {name: value for name, value in self.style_of(item).items() if name not in unstyled},
            tuple(self.entry(face, key) for face in item.faces or ()),
            key,
            ListReading(**reading, languages=(*filter(None, [item.language]), *self.stated_languages)),
            item.names or (),
        )

    def style_of(self, section: Section) -> dict[str, Any]:
        """With no absolute path."""
        style = {key: value for key, value in section if value is not None}
        if "outline" in style:
            style["outline"] = {"none": None, "auto": soft_ink_on(self.ground)}.get(
                style["outline"], style["outline"]
            )
        if is_path(style.get("font", ""), FONT_FILES):
            style["font"] = self.locator.portable(style["font"])
        if "mask" in style:
            style["mask"] = self.locator.portable(style["mask"])
        return style


def symbol_settings(config: Config) -> SymbolSettings:
    model, shape = config.pictures.model, config.card.geometry
    # For the largest symbol that a card can have, in coarse steps so that small changes find it cached.
    pixels = 0.75 * max(shape.width, shape.height) / MM_PER_INCH * config.print.dpi
    return SymbolSettings(
        locator=config.locator,
        items=config.symbols,
        filler=config.design.filler or (),
        pictures=config.pictures,
        text=config.text,
        left_over=config.design.left_over,
        language=config.players_language,
        is_language_stated=bool(config.text.language) or "language" in config.model_fields_set,
        stated_languages=config.stated_languages,
        ground=config.card.background,
        is_split=config.design.faces == "split",
        is_black=config.print.color == "black",
        in_colourings=config.design.kind == "colourings",
        finder=Finder(model if model in SUBJECT_MODELS else config.locator.existing(model, "pictures.model")),
        pixels=min(4096, 256 * math.ceil(max(pixels, 768) / 256)),
    )
