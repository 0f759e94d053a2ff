"""The config's keys for symbols and their looks."""

import re
from functools import cache
from typing import Annotated, Any, Literal, Self, cast

from pydantic import Field, TypeAdapter, WithJsonSchema, model_validator

from deckprint.config.presets import DRAWN_FORMS
from deckprint.config.values import (
    KEEPS_INKS,
    NO_TINT,
    Color,
    Column,
    Columns,
    Delimiter,
    Encoding,
    Flag,
    LanguageTag,
    NamesPath,
    Number,
    OptionalFont,
    OptionalPath,
    Section,
    Text,
    as_list,
    one_of,
    parse_number,
    parse_pair,
    reading,
    row_of,
    truth,
)
from deckprint.drawing.colours import parse_color
from deckprint.drawing.emoji import emoji_file
from deckprint.drawing.inks import Ink
from deckprint.engines.onnx import SUBJECT_MODELS, USUAL_MODEL
from deckprint.messages.problems import BadValueError, nearest
from deckprint.system.file_kinds import MODEL_FILES, SYMBOL_FILES, is_path

MOST_POINTS = 40


def parse_share(value: object) -> float:
    if not 0 <= (share := parse_number(value)) <= 1:
        raise BadValueError("outside-the-picture", value=value)
    return share


def _outline(value: object) -> str:
    flag = True if value == "auto" else truth(value)
    return parse_color(value) if flag is None else "auto" if flag else "none"


def _colors(value: object) -> object:
    if isinstance(value, dict | Ink):
        return [value]
    if not isinstance(value, str):
        return value
    return [] if value.lower() == "auto" else re.split(r",(?![^(]*\))", value)


def _tint(value: object) -> str:
    if isinstance(value, list):
        raise BadValueError("tint-list-on-one")
    return NO_TINT if truth(value) is False else parse_color(value)


def _tints(value: object) -> object:
    if str(value).lower() == "auto":  # words have colours of their own to fall back on; pictures have none
        return [value]
    return [] if truth(value) is False else _colors(value)


def _underline(value: object) -> object:
    flag = truth(value)
    return value if flag is None else "always" if flag else "never"


def _illustrate(value: object) -> object:
    if (typed := str(value).lower().replace("color", "colour")) in ("only", *DRAWN_FORMS):
        return typed
    if (flag := truth(value)) is None:
        raise BadValueError(
            "not-a-choice", value=value, choices=("true", "false", "only", *DRAWN_FORMS), nearest=None
        )
    return flag


def _focus(value: object) -> object:
    if str(value).lower() == "auto":
        return "auto"
    return parse_pair(value, parse_share, "[50%, 30%], or auto")


def _zoom(value: object) -> object:
    factor = TypeAdapter(_Factor).validate_python
    return parse_pair(value, factor, "[2, 1.5]") if isinstance(value, list | tuple) else factor(value)


def _points(value: object) -> object:
    is_several = isinstance(value, list | tuple) and all(isinstance(one, list | tuple) for one in value)
    return [
        parse_pair(one, parse_share, "[[50%, 30%]]")
        for one in (cast(list[object], value) if is_several else [value])
    ]


def _model(value: object) -> str:
    typed = str(value)
    if typed.lower() not in SUBJECT_MODELS and not is_path(typed, MODEL_FILES):
        raise BadValueError(
            "unknown-model",
            value=value,
            models=list(SUBJECT_MODELS),
            nearest=nearest(typed[:40], SUBJECT_MODELS),
        )
    return typed.lower() if typed.lower() in SUBJECT_MODELS else typed


Background = Annotated[str, row_of(["auto", "keep", "remove", "subject"])]
Crop = Annotated[str, row_of(["none", "circle", "square", "head"])]
Doubtful = Annotated[str, row_of(["crop", "cut"])]
Focus = Annotated[
    tuple[float, float] | Literal["auto"], reading(_focus), WithJsonSchema({"type": ["array", "string"]})
]
Points = Annotated[
    tuple[tuple[float, float], ...],
    reading(_points),
    Field(max_length=MOST_POINTS),
    WithJsonSchema({"type": "array"}),
]
_Factor = Annotated[Number, Field(ge=1, le=10)]
Zoom = Annotated[float | tuple[float, float], reading(_zoom), WithJsonSchema({"type": ["number", "array"]})]
Spacing = Annotated[Number, Field(ge=0, le=3)]
Sticker = Annotated[str, KEEPS_INKS, reading(_outline), WithJsonSchema({"type": ["string", "boolean"]})]
StickerWidth = Annotated[Number, Field(ge=0.005, le=0.2)]
Underline = Annotated[
    Literal["auto", "always", "never"], one_of("auto", "always", "never"), reading(_underline)
]


_NAMES_A_SYMBOL = object()  # marks the keys of which an item has exactly one


class Look(Section):
    """What one picture may have of its own."""

    name: Text | None = None
    """What the legend and the game call it."""
    size: Annotated[Number, Field(ge=0.25, le=4)] | None = None
    """How large it prints, relative to the others."""
    rank: Annotated[str, row_of(["fair", "largest"])] | None = None
    """largest makes it the largest symbol on each of its cards. By default, it takes every size in turn."""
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
    tint: Annotated[str, KEEPS_INKS, reading(_tint)] | None = None
    """A new colour for a picture of one colour; none keeps its own."""
    doubtful: Doubtful | None = None
    """As `pictures.doubtful`."""
    mask: OptionalPath = None
    """A picture that says what to keep: white on black, or green and red strokes on a copy of the photo."""
    keep: Points | None = None
    """Points on what to cut out, across and down, such as [[50%, 40%]]. The first picks a thing; others add to it."""
    drop: Points | None = None
    """Points on what the cut-out should lose."""


class Override(Look):
    skip: Flag | None = None
    """Leave this picture out."""


class SymbolItem(Look):
    guess: Annotated[Text | None, NamesPath(SYMBOL_FILES), _NAMES_A_SYMBOL] = None
    """A word, an emoji or a path, whichever it looks like. A bare list item means this."""
    text: Annotated[Text | None, _NAMES_A_SYMBOL] = None
    """A word or a phrase, even if it looks like a file name."""
    file: Annotated[OptionalPath, _NAMES_A_SYMBOL] = None
    """A picture, a PDF, or a list: .txt, .csv, .md, .docx, .xlsx, .xls, .ods or .apkg."""
    picture: Annotated[OptionalPath, _NAMES_A_SYMBOL] = None
    """A picture."""
    folder: Annotated[OptionalPath, _NAMES_A_SYMBOL] = None
    """A folder of pictures."""
    heads: Annotated[OptionalPath, _NAMES_A_SYMBOL] = None
    """A group photo, or a folder of photos. Each face in it becomes a symbol."""
    names: Annotated[tuple[Text, ...], reading(as_list)] | None = None
    """For `heads`: their names, row by row from the top left."""
    builtin: Annotated[Text | None, _NAMES_A_SYMBOL] = None
    """classic, shapes, or the name of one classic picture."""
    theme: Annotated[Text | None, _NAMES_A_SYMBOL] = None
    """A set of pictures that `deckprint themes` lists. After other symbols, it fills the deck up."""
    pictogram: Annotated[Text | None, _NAMES_A_SYMBOL] = None
    """One of the Mulberry Symbols, by its English name."""
    draw: Annotated[Text | None, _NAMES_A_SYMBOL] = None
    """dots 7, tenframe 7, tally 7, clock 3:30, pie 2/5, bar 2/5, shape hexagon, colour red or position under."""
    math: Annotated[Text | None, _NAMES_A_SYMBOL] = None
    """A formula in LaTeX, in single quotes."""
    faces: Annotated[tuple["SymbolItem", ...] | None, _NAMES_A_SYMBOL] = Field(
        None, min_length=1, max_length=16
    )
    """Several looks of one symbol."""
    header: Flag | None = None
    """Whether a list's first row is a heading. By default it is guessed, with a note."""
    delimiter: Delimiter | None = None
    """What separates a list's columns, such as ";", " - " or tab; none prints each row whole."""
    columns: Columns | None = None
    """Which of a list's columns to print: by heading, by letter, or by number from 1."""
    picture_columns: Columns | None = None
    """Which of a list's columns name pictures without an ending such as .png."""
    name_column: Column | None = None
    """The column that names a list's pictures for the legend and the game, instead of printing."""
    key_column: Column | None = None
    """The column by which `text.illustrate` finds pictures. By default, each whose language it recognises."""
    as_typed: Flag | None = None
    """true prints a list's titles, numbering, bullets, HTML, LaTeX and :codes:; false drops any numbering."""
    sheet: Text | None = None
    """A spreadsheet's sheet, by name or number. By default, the first that shows something."""
    encoding: Encoding | None = None
    """Of a text list that is not Unicode, such as cp1250 or cp1251."""
    color: Color | None = None
    """A word's colour, or a picture's `tint`."""
    font: OptionalFont = None
    """A word's font."""
    underline: Flag | None = None
    """Whether a word or a picture has a line under it, to show which way is up."""
    language: LanguageTag | None = None
    """As `text.language`."""

    @classmethod
    def shorthand(cls, value: Any) -> Any:
        if value == "":
            raise BadValueError("empty-item")
        if isinstance(value, str | int | float):
            return {"text" if value in ("null", "~") else "guess": str(value)}
        if isinstance(value, list):
            raise BadValueError("list-in-list")
        return value

    @classmethod
    @cache
    def naming_keys(cls) -> list[str]:
        return [key for key, field in cls.model_fields.items() if _NAMES_A_SYMBOL in field.metadata]

    @property
    def given_as(self) -> list[str]:
        return [key for key in self.naming_keys() if getattr(self, key) is not None]

    @model_validator(mode="after")
    def _is_one_thing(self) -> Self:
        if len(self.given_as) != 1:
            raise BadValueError(
                "item-not-one-thing", kinds=[key for key in self.naming_keys() if key != "guess"]
            )
        if self.names and not self.heads:
            raise BadValueError("names-without-heads")
        return self


def symbol_items(value: object) -> object:
    if isinstance(value, str):
        return [whole_supply(value)]
    return [value] if isinstance(value, dict) else value


def filler_items(value: object) -> object:
    if str(value).lower() == "auto" or truth(value):
        return []
    if truth(value) is False:
        raise BadValueError("filler-switched-off")
    return [value] if isinstance(value, str) and emoji_file(value) else symbol_items(value)


def whole_supply(typed: str) -> dict[str, str]:
    """The item that `symbols: photos` or `symbols: builtin:classic` stands for."""
    prefix, _, name = typed.lower().partition(":")
    return {prefix: name.strip()} if prefix in ("builtin", "theme") else {"file": typed}


class Pictures(Section):
    background: Background = "auto"
    """subject cuts the person, pet or thing out of a photo. auto removes only a plain ground, as around clip art."""
    crop: Crop = "none"
    """Cut each picture to this shape, or to the head in it."""
    focus: Focus = (0.5, 0.5)
    """The point that a crop keeps, across and down; auto keeps the faces, or else the subject."""
    zoom: Zoom = 1.0
    """How far a crop closes in on the focus; two numbers, across and down, give it other proportions."""
    outline: Sticker = "none"
    """A band around each picture, like a sticker's: true, or a colour. Heads have one unless this is set."""
    outline_width: StickerWidth = 0.025
    """The band's width, as a share of the picture's size."""
    tint: Annotated[tuple[Color, ...], reading(_tints), WithJsonSchema({"type": ["string", "array"]})] = ()
    """Recolours the pictures that are of one colour. The colours of a list take turns."""
    doubtful: Doubtful = "crop"
    """What becomes of a photo whose cut-out looks wrong: it is cropped, with a warning, or cut all the same."""
    model: Annotated[str, reading(_model), NamesPath(MODEL_FILES)] = USUAL_MODEL
    """What finds subjects: u2netp, u2net, or an .onnx file of that family."""
    overrides: dict[str, Override] = Field(default_factory=dict)
    """Settings for single pictures, by file name."""
    strict: Flag = True
    """Whether an override that names no picture is an error, or only gets a note."""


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
    language: LanguageTag | None = None
    """Of the words, such as de, ja or zh-TW. By default, `language`."""
    spacing: Spacing = 1.0
    """The clear room around each word, beyond `layout.gap`; 0 for none."""
    illustrate: Annotated[
        bool | str, reading(_illustrate), WithJsonSchema({"type": ["boolean", "string"]})
    ] = False
    """true finds each word a picture; only prints that in its place; a form of `draw`, such as clock, draws it."""
    pictures: Annotated[dict[Text, Text], NamesPath(SYMBOL_FILES)] = Field(default_factory=dict)
    """Your own choice of picture for a word: an emoji, a picture's name, pictogram:NAME, draw:TEXT, a file, or none."""
