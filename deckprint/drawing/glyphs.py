"""Letters as outlines, read from Typst's SVG and PDF, so that no output needs a font. It writes a glyph at a time."""

import io
import re
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from typing import Any
from xml.etree.ElementTree import Element

from fontTools.pens.basePen import BasePen
from fontTools.svgLib.path import parse_path

from deckprint.drawing import curves
from deckprint.drawing.shapes import IDENTITY, Curve, Matrix, Point, Segment
from deckprint.drawing.svg_cleaning import XLINK_NAMESPACE, CleanSvg

Operation = tuple[Any, bytes]

_FAMILIES = re.compile(r"((?<![\w-])font(?:-family)?\s*:[^;}!]+)")
_WEIGHTS = re.compile(r"(?<![\w-])font(?:-weight)?\s*:([^;}!]+)")
_NOT_REGULAR = re.compile(r"\b(bold|bolder|lighter|[1-35-9]00)(\s|$)")
_PATH_OPERATORS = {"M": b"m", "L": b"l", "C": b"c", "Z": b"h"}
_PAINTING_OPERATORS = {0: b"f", 1: b"S", 2: b"B"}  # by the text's rendering mode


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


def settle_fonts(svg: CleanSvg, fallback: str) -> None:
    """Typst and resvg would each choose their own stand-in for a font that is not installed."""
    svg.root.attrib.setdefault("font-family", fallback)
    svg.root.attrib.setdefault("font-weight", "400")
    for element in svg.root.iter():
        if element.tag == "style":
            element.text = _settled(element.text or "", fallback)
        if "style" in element.attrib:
            element.set("style", _settled(element.attrib["style"], fallback))
        if "font-family" in element.attrib:
            element.set("font-family", f"{element.attrib['font-family']}, {fallback}")
        if "font-weight" in element.attrib:
            element.attrib.setdefault("font-variation-settings", _variation(element.attrib["font-weight"]))


def _settled(css: str, fallback: str) -> str:
    css = _FAMILIES.sub(rf"\1, {fallback}", css)
    return _WEIGHTS.sub(lambda found: f"{found[0]};font-variation-settings:{_variation(found[1])}", css)


def _variation(weight: str) -> str:
    """For regular text, Typst leaves a variable font at its default weight, which may be a hairline."""
    return "normal" if _NOT_REGULAR.search(weight) else "'wght' 400"


def with_outlined_text(pdf: bytes) -> bytes:
    """Text within a see-through group stays text, with its font."""
    from pypdf import PdfWriter  # slow to load

    writer, stream = PdfWriter(clone_from=io.BytesIO(pdf)), io.BytesIO()
    page: Any = writer.pages[0]
    fonts = {
        name: _glyphs_of(font.get_object()) for name, font in page["/Resources"].get("/Font", {}).items()
    }
    contents = page.get_contents()
    if contents is None or not fonts or not all(fonts.values()):
        return pdf
    contents.operations = list(_outlined(contents.operations, fonts))
    page.replace_contents(contents)
    del page["/Resources"]["/Font"]
    writer.write(stream)
    return stream.getvalue()


def _outlined(operations: list[Operation], fonts: dict[str, Any]) -> Iterator[Operation]:
    from pypdf.generic import FloatObject

    mode, font, size, matrix = 0, "", 0.0, IDENTITY
    for operands, operator in operations:
        if operator == b"Tr":
            mode = int(operands[0])
        elif operator == b"Tf":
            font, size = operands[0], float(operands[1])
        elif operator == b"Tm":
            matrix = Matrix(*map(float, operands))
        elif operator == b"Tj":
            glyph = fonts[font](int.from_bytes(operands[0].original_bytes))
            for verb, numbers in curves.transformed(glyph, matrix.after(Matrix(size, 0, 0, size))):
                yield list(map(FloatObject, numbers)), _PATH_OPERATORS[verb]
            if glyph:
                yield [], _PAINTING_OPERATORS.get(mode, b"n")
        elif operator not in (b"BT", b"ET"):
            yield operands, operator


def _glyphs_of(font: Any) -> Callable[[int], Curve] | None:
    """Each glyph by its number, in ems. None for a font of pictures."""
    from fontTools.cffLib import CFFFontSet  # slow to load
    from fontTools.ttLib import TTFont

    if "/DescendantFonts" not in font:
        return None
    files = font["/DescendantFonts"][0]["/FontDescriptor"]
    if "/FontFile2" in files:
        face = TTFont(io.BytesIO(files["/FontFile2"].get_data()))
        glyphs, names, scale = face.getGlyphSet(), face.getGlyphOrder(), 1 / face["head"].unitsPerEm
    else:
        compact = CFFFontSet()
        compact.decompile(io.BytesIO(files["/FontFile3"].get_data()), None)
        glyphs, names, scale = compact[0].CharStrings, compact[0].charset, compact[0].FontMatrix[0]

    def glyph(number: int) -> Curve:
        pen = CurvePen(glyphs)
        glyphs[names[number]].draw(pen)
        return curves.transformed(tuple(pen.segments), Matrix(scale, 0, 0, scale))

    return glyph
