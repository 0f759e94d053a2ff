"""What PDFium does not report about a page's paths: patterns, the fill rule of clips, and miter limits."""

import io
from typing import cast

from pypdf import PdfReader
from pypdf.generic import DictionaryObject

_PDF_MITER_LIMIT = 10.0
_PAINTING_OPERATORS = (b"f", b"f*", b"S", b"B", b"B*")


def miter_limits(pdf: bytes) -> list[float] | None:
    """One for each painted path. None if the page has a pattern or an even-odd clip, which no Shape can say."""
    page = PdfReader(io.BytesIO(pdf)).pages[0]
    contents = page.get_contents()
    if "/Pattern" in cast(DictionaryObject, page["/Resources"]):
        return None
    limits: list[float] = []
    saved = [_PDF_MITER_LIMIT]
    for operands, operator in contents.operations if contents is not None else ():
        if operator == b"W*":
            return None
        if operator == b"q":
            saved.append(saved[-1])
        elif operator == b"Q":
            saved.pop()
        elif operator == b"M":
            saved[-1] = float(operands[0])
        elif operator in _PAINTING_OPERATORS:
            limits.append(saved[-1])
    return limits
