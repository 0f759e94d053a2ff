"""The config's keys for symbols and their looks."""

import re
from typing import Annotated, Any, Literal, Self

from pydantic import Field, WithJsonSchema, model_validator

from deckprint.config.values import (
    Color,
    Flag,
    NamesPath,
    Number,
    OptionalFont,
    OptionalPath,
    Section,
    Text,
    Whole,
    as_list,
    one_of,
    pair_of,
    parse_number,
    reading,
    truth,
)
from deckprint.errors import BadValueError
from deckprint.graphics.colors import parse_color
from deckprint.support.file_kinds import SYMBOL_FILES

_KINDS = ("text", "file", "folder", "picture", "builtin", "faces", "guess")


def _share(value: object) -> float:
    if not 0 <= (share := parse_number(value)) <= 1:
        raise BadValueError("outside-the-picture", value=value)
    return share


def _outline(value: object) -> str:
    flag = True if value == "auto" else truth(value)
    return parse_color(value) if flag is None else "auto" if flag else "none"


def _colors(value: object) -> object:
    if not isinstance(value, str):
        return value
    return [] if value.lower() == "auto" else re.split(r",(?![^(]*\))", value)


def _underline(value: object) -> object:
    flag = truth(value)
    return value if flag is None else "always" if flag else "never"


def _delimiter(value: object) -> str:
    mark = {"tab": "\t", "\\t": "\t", "space": " ", "comma": ",", "semicolon": ";"}.get(
        str(value), str(value)
    )
    if len(mark) != 1 or mark in '"\r\n':
        raise BadValueError("not-a-delimiter", value=value)
    return mark


Background = Annotated[Literal["auto", "keep", "remove"], one_of("auto", "keep", "remove")]
Crop = Annotated[Literal["none", "circle", "square"], one_of("none", "circle", "square")]
Focus = Annotated[tuple[float, float], pair_of(_share, "[50%, 30%]"), WithJsonSchema({"type": "array"})]
Zoom = Annotated[Number, Field(ge=1, le=10)]
Sticker = Annotated[str, reading(_outline), WithJsonSchema({"type": ["string", "boolean"]})]
StickerWidth = Annotated[Number, Field(ge=0.005, le=0.2)]
Underline = Annotated[
    Literal["auto", "always", "never"], one_of("auto", "always", "never"), reading(_underline)
]


class Look(Section):
    """What one picture may have of its own."""

    name: Text | None = None
    """What the legend and the game call it."""
    size: Annotated[Number, Field(ge=0.25, le=4)] | None = None
    """How large it prints, relative to the others."""
    background: Background | None = None
    """As `pictures.background`."""
    crop: Crop | None = None
    """As `pictures.crop`."""
    focus: Focus | None = None
    """As `pictures.focus`."""
    zoom: Zoom | None = None
    """As `pictures.zoom`."""
    outline: Sticker | None = None
    """As `pictures.outline`."""
    outline_width: StickerWidth | None = None
    """As `pictures.outline_width`."""


class Override(Look):
    skip: Flag | None = None
    """Leave this picture out."""


class SymbolItem(Look):
    guess: Annotated[Text | None, NamesPath(SYMBOL_FILES)] = None
    """A word, an emoji or a path, whichever it looks like. A bare list item means this."""
    text: Text | None = None
    """A word or a phrase, even if it looks like a file name."""
    file: OptionalPath = None
    """A picture, or a .txt or .csv list."""
    picture: OptionalPath = None
    """A picture."""
    folder: OptionalPath = None
    """A folder of pictures."""
    builtin: Text | None = None
    """classic, shapes, or the name of one classic picture."""
    faces: tuple["SymbolItem", ...] | None = Field(None, min_length=1, max_length=16)
    """Several looks of one symbol."""
    header: Flag | None = None
    """Whether a list's first row is a heading. By default it is guessed, with a note."""
    delimiter: Annotated[str, reading(_delimiter)] | None = None
    """What separates a list's columns."""
    columns: Annotated[tuple[Annotated[Whole, Field(ge=1)], ...], reading(as_list)] | None = None
    """Which of a list's columns to print, counted from 1."""
    color: Color | None = None
    """A word's colour."""
    font: OptionalFont = None
    """A word's font."""
    underline: Flag | None = None
    """Whether a word is underlined."""

    @classmethod
    def shorthand(cls, value: Any) -> Any:
        if value == "":
            raise BadValueError("empty-item")
        if isinstance(value, str | int | float):
            return {"text" if value in ("null", "~") else "guess": str(value)}
        if isinstance(value, list):
            raise BadValueError("list-in-list")
        return value

    @model_validator(mode="after")
    def _is_one_thing(self) -> Self:
        if len([kind for kind in _KINDS if getattr(self, kind) is not None]) != 1:
            raise BadValueError("item-not-one-thing", kinds=_KINDS[:-1])
        return self


def symbol_items(value: object) -> object:
    if isinstance(value, str):
        prefix, _, name = value.lower().partition(":")
        return [{"builtin": name} if prefix == "builtin" else {"file": value}]
    return [value] if isinstance(value, dict) else value


class Pictures(Section):
    background: Background = "auto"
    """Whether a plain ground around a picture is removed. With auto, photos and swatches keep theirs."""
    crop: Crop = "none"
    """Cut each picture to this shape."""
    focus: Focus = (0.5, 0.5)
    """The point that a crop keeps, across and down."""
    zoom: Zoom = 1.0
    """How far a crop closes in on the focus."""
    outline: Sticker = "none"
    """A band around each picture, like a sticker's: true, or a colour."""
    outline_width: StickerWidth = 0.025
    """The band's width, as a share of the picture's size."""
    overrides: dict[str, Override] = Field(default_factory=dict)
    """Settings for single pictures, by file name."""


class Words(Section):
    font: OptionalFont = None
    """A font file, or the name of an installed font. By default, the built-in Nunito."""
    color: Annotated[
        tuple[Color, ...],
        reading(_colors),
        WithJsonSchema({"type": ["string", "array"]}),
    ] = ()
    """One colour, or a list of them. By default, ten that read well on the card."""
    underline: Underline = "auto"
    """With auto, whatever reads as something else when turned is underlined."""
