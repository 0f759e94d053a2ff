"""The config's sections for the extras."""

from typing import Annotated, Literal

from pydantic import Field

from deckprint.config.papers import paper_name
from deckprint.config.values import Color, Length, OptionalPath, Section, Text, one_of, reading


class Rules(Section):
    format: Annotated[Literal["leaflet", "cards"], one_of("leaflet", "cards")] = "leaflet"
    """A page of paper, or cards that go in the box."""
    text: Text | None = None
    """Your own rules. A line that starts with "# " is a heading."""
    file: OptionalPath = None
    """A text file with your own rules."""


class BoxSection(Section):
    thickness: Annotated[Length, Field(gt=0, le=5)] = 0.32
    """Of one finished card. Measure a stack of ten, and divide."""
    paper: Annotated[str, reading(paper_name)] | None = None
    """By default, the sheets' paper."""
    color: Color | None = None
    """By default, the back's colour."""
