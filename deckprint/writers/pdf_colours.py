"""How a PDF states colour: its colour space, and the operators that choose a fill or a pen."""

from typing import NamedTuple

from deckprint.graphics.colors import to_rgb
from deckprint.graphics.drawing import Shape
from deckprint.writers.inks import Separation, srgb_profile
from deckprint.writers.pdf_content import Content
from deckprint.writers.pdf_objects import TRUE, Document, PdfValue, array, dictionary, name


class _Operators(NamedTuple):
    rgb: str
    cmyk: str
    space: str
    in_space: str


_FILL = _Operators(rgb="rg", cmyk="k", space="cs", in_space="scn")
_STROKE = _Operators(rgb="RG", cmyk="K", space="CS", in_space="SCN")
_MAGENTA = 0, 1, 0, 0


class Colours:
    def __init__(self, document: Document, separation: Separation | None, tagged: bool) -> None:
        """Inks if there is a separation; otherwise RGB, which `tagged` declares to be sRGB."""
        self.separation, self._tagged = separation, tagged
        if separation:
            self.space = name("DeviceCMYK")
        elif tagged:
            profile = document.add_stream(srgb_profile(), N=3, Alternate=name("DeviceRGB"))
            self.space = array([name("ICCBased"), profile])
        else:
            self.space = name("DeviceRGB")

    @property
    def blending_group(self) -> PdfValue:
        return dictionary(S=name("Transparency"), CS=self.space)

    def choose(self, content: Content, shape: Shape) -> None:
        is_type = shape.role == "type"
        if shape.fill:
            self._set(content, _FILL, shape.fill, is_type)
        if shape.stroke and shape.role == "cut":
            _set_cut_pen(content)
        elif shape.stroke:
            self._set(content, _STROKE, shape.stroke, is_type)

    def _set(self, content: Content, operators: _Operators, color: str, is_type: bool) -> None:
        if self.separation:
            content.add(operators.cmyk, *(round(ink, 3) for ink in self.separation.colour(color, is_type)))
            return
        levels = [round(channel / 255, 4) for channel in to_rgb(color)]
        if self._tagged:
            content.add(operators.space, content.resource("ColorSpace", "sRGB", self.space))
            content.add(operators.in_space, *levels)
        else:
            content.add(operators.rgb, *levels)


def _set_cut_pen(content: Content) -> None:
    overprint = dictionary(Type=name("ExtGState"), OP=TRUE, op=TRUE, OPM=1)
    content.add("gs", content.resource("ExtGState", "Overprint", overprint))
    content.add(_STROKE.space, content.resource("ColorSpace", "Cut", _spot_space("CutContour", _MAGENTA)))
    content.add(_STROKE.in_space, 1)


def _spot_space(ink: str, looks_like: tuple[float, float, float, float]) -> PdfValue:
    tints = dictionary(FunctionType=2, Domain=array([0, 1]), C0=array([0] * 4), C1=array(looks_like), N=1)
    return array([name("Separation"), name(ink), name("DeviceCMYK"), tints])
