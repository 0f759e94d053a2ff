"""The content stream of a page or a form: its operators, and the resources that they name."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Literal

from reportlab.pdfbase import pdfdoc
from reportlab.pdfgen.pathobject import PDFPathObject

from deckprint.graphics.drawing import IDENTITY, Curve, Matrix
from deckprint.writers.pdf_objects import PdfValue, dictionary, name

ResourceKind = Literal["ColorSpace", "ExtGState", "XObject"]

_DECIMALS = 3  # of a coordinate: a micrometre on the page


class Content:
    def __init__(self) -> None:
        self._operations: list[bytes] = []
        self._resources: defaultdict[str, dict[str, PdfValue]] = defaultdict(dict)

    def add(self, operator: str, *operands: PdfValue) -> None:
        self._operations.append(_operation(operator, *operands))

    def add_path(self, path: Curve) -> None:
        self._operations.append(_path_code(path))

    def transform(self, matrix: Matrix) -> None:
        if matrix != IDENTITY:
            a, b, c, d, e, f = map(float, matrix)
            self.add("cm", a, b, c, d, round(e, _DECIMALS), round(f, _DECIMALS))

    @contextmanager
    def saved_state(self) -> Iterator[None]:
        self.add("q")
        yield
        self.add("Q")

    def resource(self, kind: ResourceKind, label: str, value: PdfValue) -> PdfValue:
        """Lists the value among the resources, and gives the operand that names it."""
        self._resources[kind][label] = value
        return name(label)

    @property
    def resources(self) -> PdfValue:
        return dictionary(**{kind: dictionary(**named) for kind, named in self._resources.items()})

    def to_bytes(self) -> bytes:
        return b" ".join(self._operations)


@lru_cache(maxsize=4096)  # colours, pens and stamps recur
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
