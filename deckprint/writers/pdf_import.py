"""Copying another PDF's page into a document, as a form."""

import io
from typing import Any

from pypdf import PdfReader, generic

from deckprint.writers.pdf_objects import Document, number


def imported_page(document: Document, pdf: bytes) -> tuple[str, float, float]:
    """Another PDF's first page as a form, with its width and height."""
    page = PdfReader(io.BytesIO(pdf)).pages[0]
    contents, (_, _, width, height) = page.get_contents(), map(float, page.mediabox)
    form = document.stream(
        contents.get_data() if contents is not None else b"",
        Type="/XObject",
        Subtype="/Form",
        BBox=f"[0 0 {number(width)} {number(height)}]",
        Resources=_copied(document, page.get("/Resources", generic.DictionaryObject()), {}),
        Group="<</S /Transparency /I true>>",
    )
    return form, width, height


def _copied(document: Document, value: Any, done: dict[int, str]) -> str:
    if isinstance(value, generic.IndirectObject):
        if value.idnum not in done:
            done[value.idnum] = _copied(document, value.get_object(), done)
            if done[value.idnum].startswith("<<"):  # fonts and the like must stay indirect
                done[value.idnum] = document.dictionary(**_entries(document, value.get_object(), done))
        return done[value.idnum]
    if isinstance(value, generic.StreamObject):
        entries = _entries(document, value, done)
        entries.pop("Length", None)
        return document.stream(value._data, **entries)
    if isinstance(value, dict):
        return (
            "<<"
            + " ".join(f"/{name} {entry}" for name, entry in _entries(document, value, done).items())
            + ">>"
        )
    if isinstance(value, list):
        return "[" + " ".join(_copied(document, entry, done) for entry in value) + "]"
    stream = io.BytesIO()
    value.write_to_stream(stream)
    return stream.getvalue().decode("ascii")


def _entries(document: Document, value: Any, done: dict[int, str]) -> dict[str, str]:
    return {name[1:]: _copied(document, entry, done) for name, entry in dict.items(value)}
