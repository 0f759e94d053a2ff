"""Reading the outlines in a page of text, as Typst writes it in SVG."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from xml.etree.ElementTree import Element

from fontTools.pens.basePen import BasePen
from fontTools.svgLib.path import parse_path

from deckprint.artwork.svg_clean import XLINK_NAMESPACE
from deckprint.graphics import curves
from deckprint.graphics.drawing import IDENTITY, Curve, Matrix, Point, Segment


class CurvePen(BasePen):  # type: ignore[misc] # fontTools has no types
    """Its base class turns quadratic curves into cubic ones."""

    def __init__(self, glyphs: object = None) -> None:
        super().__init__(glyphs)
        self.segments: list[Segment] = []
        self._start: Point = (0, 0)

    def _moveTo(self, point: Point) -> None:
        self._start = point
        self.segments.append(("M", point))

    def _lineTo(self, point: Point) -> None:
        self.segments.append(("L", point))

    def _curveToOne(self, first: Point, second: Point, end: Point) -> None:
        self.segments.append(("C", (*first, *second, *end)))

    def _closePath(self) -> None:
        if self.segments[-1] == ("L", self._start):  # closing draws that line anyway
            self.segments.pop()
        self.segments.append(("Z", ()))

    def _endPath(self) -> None:
        if self.segments[-1][0] == "M":  # it draws nothing, but would count towards the bounds
            self.segments.pop()


def outlines(root: Element) -> Iterator[tuple[Curve, str]]:
    """Each path with its fill, which is empty for a glyph."""
    glyphs = {f"#{symbol.get('id')}": symbol for symbol in root.findall(".//{*}symbol")}
    return _outlines(root, IDENTITY, glyphs)


def glyph_ids(root: Element) -> set[str]:
    """Typst names a glyph by its font, its number and its size, so the names hold from page to page."""
    return {symbol.attrib["id"] for symbol in root.findall(".//{*}symbol")}


def _outlines(element: Element, matrix: Matrix, glyphs: Mapping[str, Element]) -> Iterator[tuple[Curve, str]]:
    for child in element:
        tag, inner = child.tag.rpartition("}")[2], matrix.after(_transform(child.get("transform", "")))
        if tag == "g":
            yield from _outlines(child, inner, glyphs)
        elif tag == "path":
            yield curves.transformed(_curve(child.get("d", "")), inner), child.get("fill", "")
        elif tag == "use" and (glyph := glyphs.get(child.get(f"{{{XLINK_NAMESPACE}}}href", ""))) is not None:
            shift = Matrix(e=float(child.get("x", 0)), f=float(child.get("y", 0)))
            yield from _outlines(glyph, inner.after(shift), glyphs)


@lru_cache(maxsize=2048)  # letters recur
def _curve(path_data: str) -> Curve:
    pen = CurvePen()
    parse_path(path_data, pen)
    return tuple(pen.segments)


def _transform(text: str) -> Matrix:
    """Typst writes one function. fontTools reads `matrix` alone, and svgwrite reads none."""
    function, _, arguments = text.removesuffix(")").partition("(")
    numbers = [float(number) for number in arguments.replace(",", " ").split()]
    if function == "translate":
        return Matrix(1, 0, 0, 1, *numbers)
    return Matrix(numbers[0], 0, 0, numbers[-1]) if function == "scale" else Matrix(*numbers)
