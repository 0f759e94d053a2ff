"""The kinds of value in a config, each read as people type it."""

import math
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    GetPydanticSchema,
    WithJsonSchema,
    WrapValidator,
    model_validator,
)

from deckprint.errors import BadValueError, nearest
from deckprint.graphics.colors import parse_color
from deckprint.graphics.inks import Ink
from deckprint.support.file_kinds import FONT_FILES, FileKind, is_path
from deckprint.support.files import Locator
from deckprint.support.units import parse_length, parse_size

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


class Section(BaseModel):
    """A key without a value has its default."""

    model_config = ConfigDict(frozen=True, extra="forbid", use_attribute_docstrings=True, defer_build=True)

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
