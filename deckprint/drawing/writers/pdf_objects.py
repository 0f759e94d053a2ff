"""A thin layer over reportlab's document objects.

Its canvas is not used: forms made there lose their colour spaces, and every page names an unembedded font.
"""

import io
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache, lru_cache
from typing import Any, Literal

from reportlab.pdfbase import pdfdoc
from reportlab.pdfgen.pathobject import PDFPathObject
from zlib_ng import zlib_ng

from deckprint.drawing.shapes import IDENTITY, Curve, Matrix

PdfValue = Any  # a number, or one of reportlab's objects, which have no types

TRUE: PdfValue = pdfdoc.PDFtrue

ResourceKind = Literal["ColorSpace", "ExtGState", "XObject"]

_DECIMALS = 3  # of a coordinate: a micrometre on the page
_MATRIX = b"%.6f %.6f %.6f %.6f %.3f %.3f cm"
_PLACED = b"q %b " % _MATRIX


@cache  # reportlab checks every letter
def name(word: str) -> PdfValue:
    return pdfdoc.PDFName(word)


def string(text: str) -> PdfValue:
    without_surrogates = text.encode("utf-8", "replace").decode()
    return pdfdoc.PDFString(without_surrogates, enc="auto" if text.isascii() else "utf_16_be")


def array(values: Iterable[PdfValue]) -> PdfValue:
    return pdfdoc.PDFArrayCompact(values)


def dictionary(**entries: PdfValue) -> PdfValue:
    """Entries that are None are left out."""
    made = pdfdoc.PDFDictionary({key: value for key, value in entries.items() if value is not None})
    made.multiline = False
    return made


class Document:
    """The methods that add an object return a reference to it."""

    def __init__(self, version: tuple[int, int]) -> None:
        self._document = pdfdoc.PDFDocument(invariant=1, pdfVersion=version)
        self._streams: dict[tuple[bytes, bytes], PdfValue] = {}
        self._tree = dictionary(Type=name("Pages"))
        self._tree_reference = self.add(self._tree)
        self._pages: list[PdfValue] = []

    def add(self, value: PdfValue) -> PdfValue:
        return self._document.Reference(value)

    def add_stream(self, content: bytes, **entries: PdfValue) -> PdfValue:
        return self.add_raw_stream(zlib_ng.compress(content), Filter=name("FlateDecode"), **entries)

    def add_raw_stream(self, content: bytes, **entries: PdfValue) -> PdfValue:
        """The content as it is. Equal streams are stored once."""
        spelled = {key: self._spelled(value) for key, value in entries.items() if value is not None}
        head = dictionary(**spelled)
        key = content, b" ".join(b"%b %b" % (key.encode(), value) for key, value in spelled.items())
        if key not in self._streams:
            self._document.updateSignature(zlib_ng.crc32(content).to_bytes(4) + key[1])
            self._streams[key] = self.add(pdfdoc.PDFStream(head, content))
        return self._streams[key]

    def resources(self, kinds: Mapping[str, Mapping[str, PdfValue]]) -> PdfValue:
        return dictionary(**{kind: dictionary(**named) for kind, named in kinds.items()})

    def _spelled(self, value: PdfValue) -> bytes:
        return bytes(pdfdoc.format(value, self._document))

    def add_page(self, **entries: PdfValue) -> None:
        self._pages.append(self.add(dictionary(Type=name("Page"), Parent=self._tree_reference, **entries)))

    @property
    def fingerprint(self) -> str:
        return str(self._document.signature.hexdigest())

    def finish(self, catalog: dict[str, PdfValue], info: dict[str, PdfValue]) -> bytes:
        self._tree["Kids"], self._tree["Count"] = array(self._pages), len(self._pages)
        self._document.Catalog = dictionary(Type=name("Catalog"), Pages=self._tree_reference, **catalog)
        self._document.info = dictionary(**info)
        return bytes(self._document.format())


class XObject:
    """A stored form or image. `matrix` leads from its units to the artwork's."""

    def __init__(self, reference: PdfValue, matrix: Matrix = IDENTITY) -> None:
        self.reference, self.label = reference, str(reference.name)
        inner = b"" if matrix == IDENTITY else _MATRIX % matrix + b" "
        self.ending = b"%b%b Do Q" % (inner, name(self.label).encode())


class Content:
    def __init__(self) -> None:
        self._operations: list[bytes] = []
        self.resources: defaultdict[str, dict[str, PdfValue]] = defaultdict(dict)

    def add(self, operator: str, *operands: PdfValue) -> None:
        self._operations.append(_operation(operator, *operands))

    def add_path(self, path: Curve) -> None:
        self._operations.append(_path_code(path))

    def transform(self, matrix: Matrix) -> None:
        if matrix != IDENTITY:
            self._operations.append(_MATRIX % matrix)

    def show(self, shown: XObject, matrix: Matrix) -> None:
        """A large deck has millions, so this goes without reportlab's slow numbers."""
        self.resources["XObject"][shown.label] = shown.reference
        self._operations.append(_PLACED % matrix + shown.ending)

    @contextmanager
    def saved_state(self) -> Iterator[None]:
        self.add("q")
        yield
        self.add("Q")

    def resource(self, kind: ResourceKind, label: str, value: PdfValue) -> PdfValue:
        """Lists the value among the resources, and gives the operand that names it."""
        self.resources[kind][label] = value
        return name(label)

    def to_bytes(self) -> bytes:
        return b" ".join(self._operations)


@lru_cache(maxsize=4096)  # colours and pens recur
def _operation(operator: str, *operands: PdfValue) -> bytes:
    document = pdfdoc.DummyDoc()  # operands are never references
    return b" ".join([*(pdfdoc.format(operand, document) for operand in operands), operator.encode()])


@lru_cache(maxsize=4096)  # a deck's PDFs draw the same paths, and reportlab is slow with numbers
def _path_code(path: Curve) -> bytes:
    pen = PDFPathObject()
    steps = {"M": pen.moveTo, "L": pen.lineTo, "C": pen.curveTo, "Z": pen.close}
    for verb, numbers in path:
        steps[verb](*[round(number, _DECIMALS) for number in numbers])
    return str(pen.getCode()).encode()


def imported_page(document: Document, pdf: bytes) -> tuple[PdfValue, float, float]:
    """Another PDF's first page as a form, with its width and height."""
    from pypdf import PdfReader  # slow to load

    page = PdfReader(io.BytesIO(pdf)).pages[0]
    contents, (_, _, width, height) = page.get_contents(), map(float, page.mediabox)
    form = document.add_stream(
        contents.get_data() if contents is not None else b"",
        Type=name("XObject"),
        Subtype=name("Form"),
        BBox=array([0, 0, width, height]),
        Resources=_copied(document, page.get("/Resources", {}), {}),
        Group=dictionary(S=name("Transparency"), I=TRUE),
    )
    return form, width, height


def _copied(document: Document, value: Any, done: dict[int, PdfValue]) -> PdfValue:
    """One of pypdf's objects as reportlab's. What was indirect stays so, as fonts and the like must."""
    from pypdf import generic

    if isinstance(value, generic.IndirectObject):
        if value.idnum not in done:
            done[value.idnum] = document.add(_copied(document, value.get_object(), done))
        return done[value.idnum]
    if isinstance(value, generic.StreamObject):
        entries = _entries(document, value, done)
        if "Filter" in entries:
            return document.add_raw_stream(_encoded(value), **entries)
        return document.add_stream(value.get_data(), **entries)
    if isinstance(value, dict):
        return dictionary(**_entries(document, value, done))
    if isinstance(value, list):
        return array(_copied(document, entry, done) for entry in value)
    stream = io.BytesIO()
    value.write_to_stream(stream)
    return stream.getvalue()


def _encoded(stream: Any) -> bytes:
    """Its bytes as they are stored, so that a JPEG stays one."""
    written = io.BytesIO()
    stream.write_to_stream(written)
    return written.getvalue().partition(b"\nstream\n")[2].removesuffix(b"\nendstream")


def _entries(document: Document, value: Any, done: dict[int, PdfValue]) -> dict[str, PdfValue]:
    return {key.removeprefix("/"): _copied(document, entry, done) for key, entry in dict.items(value)}
