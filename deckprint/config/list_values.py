"""The values that say how to read a list of words or of cards."""

from typing import Annotated

from pydantic import Field

from deckprint.config.values import Whole, as_list, reading
from deckprint.tables.options import parse_delimiter, parse_encoding

Delimiter = Annotated[str, reading(parse_delimiter)]
Encoding = Annotated[str, reading(parse_encoding)]
Column = Annotated[Whole, Field(ge=1)]
Columns = Annotated[tuple[Column, ...], reading(as_list)]
