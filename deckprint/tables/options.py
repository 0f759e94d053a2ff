"""A delimiter and an encoding as people type them, in a config or after a flag."""

import codecs

from deckprint.errors import BadValueError
from deckprint.tables.table import NO_DELIMITER

NAMED_DELIMITERS = {"tab": "\t", "space": " ", "comma": ",", "semicolon": ";", "pipe": "|", "colon": ":"}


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
