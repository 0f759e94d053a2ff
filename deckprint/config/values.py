"""The kinds of value in a config, each read as people type it."""

import codecs
import math
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    GetPydanticSchema,
    WithJsonSchema,
    WrapValidator,
    model_validator,
)

from deckprint.drawing.colours import BLACK, name_key, naming, parse_color
from deckprint.drawing.inks import Ink
from deckprint.messages.languages import base_language, built_in_codes, language_name, parse_language
from deckprint.messages.problems import BadValueError, nearest
from deckprint.system.file_kinds import CATALOGUE_FILES, FONT_FILES, FileKind, is_path
from deckprint.system.files import Locator
from deckprint.system.units import parse_length, parse_size

_TRUTHS = {
    **dict.fromkeys(["true", "yes", "on"], True),
    **dict.fromkeys(["false", "no", "off", "none"], False),
}
_TEXT_KEYS = ("name", "text")
_SYNONYMS = {
    "round": "circle",
    "colorings": "colourings",
    "hex": "hexagon",
    **dict.fromkeys(["bw", "b/w", "b&w", "black-and-white", "mono", "monochrome"], "black"),
    "long": "long-edge",
    "short": "short-edge",
}

NAMED_DELIMITERS = {"tab": "\t", "space": " ", "comma": ",", "semicolon": ";", "pipe": "|", "colon": ":"}

_NAME = re.compile(r"[^\W\d_][\w -]*")

MOST_PER_CARD = 129
MOST_CARDS = 20_000
MOST_SETS = 100
NO_TINT = "none"  # a source's `tint` until the deck's are dealt, if it is to have none of them

NO_DELIMITER = "none"

Form = Literal["rows", "columns", "matrix", "pairs"]


class Section(BaseModel):
    """A key without a value has its default."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    @classmethod
    def shorthand(cls, value: Any) -> Any:
        """What a single value in place of the whole section stands for."""
        return value

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, value: Any) -> Any:
        value = cls.shorthand(value)
        if not isinstance(value, dict):
            return value
        return {
            key: entry
            for key, entry in value.items()
            if key not in cls.model_fields or not (is_blank(entry) and (key not in _TEXT_KEYS or not entry))
        }


@dataclass(frozen=True)
class NamesPath:
    """Marks a key whose text is a path."""

    only_if: FileKind | None = None  # the text may also be something else, such as a word
    is_written: bool = False  # deckprint writes there, so it need not exist

    def applies(self, typed: str, locator: Locator) -> bool:
        return self.only_if is None or is_path(typed, self.only_if, locator)


def is_blank(value: object) -> bool:
    return value is None or value in ("", "~", "null")


def truth(value: object) -> bool | None:
    return (
        value if isinstance(value, bool) else _TRUTHS.get(value.lower()) if isinstance(value, str) else None
    )


def reading(parse: Callable[[Any], object]) -> BeforeValidator:
    return BeforeValidator(lambda value: parse(value))


def one_of(*choices: str) -> BeforeValidator:
    def choose(value: object) -> str:
        word = re.sub(r"[\s_]+", "-", str(value).strip().lower())
        word = "none" if truth(value) is False and "none" in choices else _SYNONYMS.get(word, word)
        for choice in choices:
            if re.sub("[-/]", "", word) == re.sub("[-/]", "", choice):
                return choice
        raise BadValueError("not-a-choice", value=value, choices=choices, nearest=nearest(word[:40], choices))

    return BeforeValidator(choose)


def row_of(rows: Iterable[str]) -> GetPydanticSchema:
    """The name of a row in a table, which is then the only place that lists them."""
    names: Any = tuple(rows)
    return GetPydanticSchema(lambda _, schema_for: schema_for(Annotated[Literal[names], one_of(*names)]))


def as_list(value: object) -> object:
    if isinstance(value, str):
        return [] if truth(value) is False else [part for part in re.split(r"\s*,\s*", value.strip()) if part]
    return value


def _flag(value: object) -> bool:
    if (flag := truth(value)) is None:
        raise BadValueError("not-a-flag", value=value)
    return flag


def parse_whole(value: object) -> int:
    if not re.fullmatch(r"[-+]?[0-9]{1,30}(\.0*)?", str(value).strip()):
        raise BadValueError("not-whole", value=value)
    return int(str(value).partition(".")[0])


def parse_number(value: object, percent: float = 0.01) -> float:
    text = str(value).strip().replace(",", ".")
    try:
        number = float(text.rstrip("%° ").replace("_", " ")) * (percent if text.endswith("%") else 1)
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise BadValueError("not-a-number", value=value)
    return number


def _distance(value: object) -> float:
    if (length := parse_length(value)) < 0:
        raise BadValueError("below-zero", value=value)
    return length


def parse_pair(value: object, parse: Callable[[Any], float], example: str) -> tuple[float, float]:
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise BadValueError("not-a-pair", example=example)
    return parse(value[0]), parse(value[1])


def _text(value: object) -> str:
    if not isinstance(value, str | int | float):
        raise BadValueError("not-text")
    return str(value)


# pydantic would make a plain string of an ink.
KEEPS_INKS = WrapValidator(lambda value, as_text: value if isinstance(value, Ink) else as_text(value))
_TYPED_LENGTH = {"type": ["string", "number"]}
Text = Annotated[str, reading(_text)]
OptionalPath = Annotated[Text | None, NamesPath()]
OptionalFont = Annotated[Text | None, NamesPath(FONT_FILES)]
Flag = Annotated[bool, reading(_flag)]
Whole = Annotated[int, reading(parse_whole)]
Number = Annotated[float, reading(parse_number)]
Length = Annotated[float, reading(_distance), WithJsonSchema(_TYPED_LENGTH)]
Size = Annotated[
    tuple[float, float], reading(parse_size), WithJsonSchema({"type": ["string", "number", "array"]})
]
Color = Annotated[str, KEEPS_INKS, reading(parse_color)]
Offset = Annotated[
    tuple[float, float],
    reading(lambda value: parse_pair(value, parse_length, "[1mm, -0.5mm]")),
    WithJsonSchema({"type": "array", "items": _TYPED_LENGTH, "minItems": 2, "maxItems": 2}),
]


def _translated(value: object) -> str:
    if is_path(str(value), CATALOGUE_FILES):
        return str(value)
    tag = parse_language(value)
    if base_language(tag) not in built_in_codes():
        raise BadValueError("no-translation", name=language_name(tag), tag=tag, codes=built_in_codes())
    return tag


LanguageTag = Annotated[str, reading(parse_language)]
Translation = Annotated[
    str, reading(_translated), NamesPath(CATALOGUE_FILES), Field(examples=built_in_codes())
]


def parse_delimiter(value: object) -> str:
    mark = {**NAMED_DELIMITERS, "\\t": "\t"}.get(str(value), str(value))
    is_word = len(mark) > 1 and any(map(str.isalnum, mark))
    if mark != NO_DELIMITER and (not mark or is_word or not set(mark).isdisjoint('"\r\n')):
        raise BadValueError("not-a-delimiter", value=value)
    return mark


def parse_encoding(value: object) -> str:
    try:
        name = codecs.lookup(str(value)).name
        "a".encode(name)  # refuses a codec that is not for text
    except (LookupError, ValueError):
        raise BadValueError("unknown-encoding", value=value) from None
    return name


def _column(value: object) -> int | str:
    """A number, or else a letter or a heading, which only the list can tell apart."""
    if not isinstance(value, str | int | float) or not (typed := str(value).strip()):
        raise BadValueError("not-a-column", value=value)
    if not re.fullmatch(r"[-+]?[0-9.]+", typed):
        return typed
    if (number := parse_whole(typed)) < 1:
        raise BadValueError("not-a-column", value=value)
    return number


Delimiter = Annotated[str, reading(parse_delimiter)]
Encoding = Annotated[str, reading(parse_encoding)]
Column = Annotated[int | str, reading(_column)]
Columns = Annotated[tuple[Column, ...], reading(as_list)]


def _name(typed: str) -> str:
    """Where a colour goes, so may a flag, a length or a file."""
    if not _NAME.fullmatch(typed) or truth(typed) is not None or is_blank(typed) or typed.lower() == "auto":
        raise BadValueError("not-a-colour-name", name=typed)
    return typed


def _distinct(colors: dict[str, str]) -> dict[str, str]:
    spellings: dict[str, str] = {}
    for name in colors:
        if (first := spellings.setdefault(name_key(name), name)) != name:
            raise BadValueError("colour-named-twice", name=name, first=first)
    return colors


def _defined(value: object) -> str:
    """`colors_named` has read it already, with only the names before it, so that none can go round."""
    if isinstance(value, BadValueError):
        raise value
    return parse_color(value)


@contextmanager
def colors_named(colors: object) -> Iterator[object]:
    """Within it, colours may be given by these names. Yields what to validate in their place."""
    if not isinstance(colors, dict):
        yield colors
        return
    names: dict[str, str] = {}
    definitions = dict(colors)
    with naming(names):
        for name, value in colors.items():
            try:
                definitions[name] = names[str(name)] = parse_color(value)
            except BadValueError as error:
                # It is reported here, and not again wherever it is used.
                definitions[name], names[str(name)] = error, BLACK
        yield definitions


_INKS = {
    "cmyk": {"type": ["array", "string"], "description": "Four percentages."},
    "spot": {"type": "string", "description": "The name of a plate of its own."},
    "rgb": {"type": "string", "description": "Its look on screens and in RGB files."},
}
NamedColors = Annotated[
    dict[
        Annotated[Text, AfterValidator(_name)],
        Annotated[
            str,
            KEEPS_INKS,
            reading(_defined),
            WithJsonSchema({"type": ["string", "object"], "properties": _INKS, "required": ["cmyk"]}),
        ],
    ],
    AfterValidator(_distinct),
]
