"""The values that say how to read a list of words or of cards."""

import re
from typing import Annotated

from deckprint.config.values import as_list, parse_whole, reading
from deckprint.errors import BadValueError
from deckprint.tables.options import parse_delimiter, parse_encoding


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
