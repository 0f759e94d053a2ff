"""The config's sections for the extras."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field

from deckprint.config.papers import paper_name
from deckprint.config.symbol_sections import SymbolItem
from deckprint.config.values import Color, Length, OptionalPath, Section, Text, one_of, reading, truth

_MOST_LETTERS = 400  # more than fit on any cover

Thickness = Annotated[Length, Field(gt=0, le=5)]


class Rules(Section):
    format: Annotated[Literal["leaflet", "cards"], one_of("leaflet", "cards")] = "leaflet"
    """A page of paper, or cards that go in the box."""
    text: Text | None = None
    """Your own rules. A line that starts with "# " is a heading."""
    file: OptionalPath = None
    """A text file with your own rules."""


class CoverSection(Section):
    text: Annotated[Text, Field(max_length=_MOST_LETTERS), AfterValidator(str.strip)] | None = None
    """By default, the deck's name. Further lines make a dedication, in smaller type."""
    picture: SymbolItem | None = None
    """A photo, an emoji or {builtin: fox}, written like a symbol. By default, three of the deck's symbols."""


class TitleSection(CoverSection):
    @classmethod
    def shorthand(cls, value: Any) -> Any:
        if truth(value):
            return {}
        return {"text": value} if isinstance(value, str | int | float) else value


class WrappingSection(CoverSection):
    paper: Annotated[str, reading(paper_name)] | None = None
    """By default, the sheets' paper."""
    color: Color | None = None
    """By default, the back's colour, or the border's if the back is white."""


class BoxSection(WrappingSection):
    thickness: Thickness = 0.32
    """Of one finished card. Measure a stack of ten, and divide."""


class LabelSection(WrappingSection):
    diameter: Annotated[Length, Field(ge=30, le=1000)] | None = None
    """Of the tin, outside. By default, 5 mm more than the cards need."""
    height: Annotated[Length, Field(ge=8, le=1000)] | None = None
    """Of the tin's side, up to the lid. By default, 5 mm more than the stack of cards."""
    thickness: Thickness | None = None
    """Of one finished card. By default, `box.thickness`."""
