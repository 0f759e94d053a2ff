"""The content stream of a page or a form: its operators, and the resources that they name."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Literal

from reportlab.pdfbase import pdfdoc
from reportlab.pdfgen.pathobject import PDFPathObject

from deckprint.graphics.drawing import IDENTITY, Curve, Matrix
from deckprint.writers.pdf_objects import PdfValue, name

ResourceKind = Literal["ColorSpace", "ExtGState", "XObject"]

_DECIMALS = 3  # of a coordinate: a micrometre on the page
_MATRIX = b"%.6f %.6f %.6f %.6f %.3f %.3f cm"
_PLACED = b"q %b " % _MATRIX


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
