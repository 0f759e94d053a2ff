"""Copying another PDF's page into a document, as a form."""

import io
from typing import Any

from pypdf import PdfReader, generic

from deckprint.writers.pdf_objects import TRUE, Document, PdfValue, array, dictionary, name


def imported_page(document: Document, pdf: bytes) -> tuple[PdfValue, float, float]:
    """Another PDF's first page as a form, with its width and height."""
    page = PdfReader(io.BytesIO(pdf)).pages[0]
    contents, (_, _, width, height) = page.get_contents(), map(float, page.mediabox)
    form = document.add_stream(
        contents.get_data() if contents is not None else b"",
        Type=name("XObject"),
        Subtype=name("Form"),
        BBox=array([0, 0, width, height]),
        Resources=_copied(document, page.get("/Resources", generic.DictionaryObject()), {}),
        Group=dictionary(S=name("Transparency"), I=TRUE),
    )
    return form, width, height


def _copied(document: Document, value: Any, done: dict[int, PdfValue]) -> PdfValue:
    """One of pypdf's objects as reportlab's. What was indirect stays so, as fonts and the like must."""
    if isinstance(value, generic.IndirectObject):
        if value.idnum not in done:
            done[value.idnum] = document.add(_copied(document, value.get_object(), done))
        return done[value.idnum]
    if isinstance(value, generic.StreamObject):
        entries = _entries(document, value, done)
        if "Filter" in entries:
            return document.add_raw_stream(value._data, **entries)
        return document.add_stream(value.get_data(), **entries)
    if isinstance(value, dict):
        return dictionary(**_entries(document, value, done))
    if isinstance(value, list):
        return array(_copied(document, entry, done) for entry in value)
    stream = io.BytesIO()
    value.write_to_stream(stream)
    return stream.getvalue()


def _entries(document: Document, value: Any, done: dict[int, PdfValue]) -> dict[str, PdfValue]:
    return {key.removeprefix("/"): _copied(document, entry, done) for key, entry in dict.items(value)}
