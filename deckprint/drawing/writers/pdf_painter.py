"""Shapes and colours as PDF operators. Each piece of artwork is stored once, as a form or an image."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from deckprint.drawing.bitmaps import in_black_ink
from deckprint.drawing.colours import to_rgb
from deckprint.drawing.inks import PROCESS, Coverage, Plate, plates_for
from deckprint.drawing.shapes import Art, Bitmap, Box, Drawing, Group, Item, Matrix, Shape, Stamp
from deckprint.drawing.writers.images import Images, PdfImage
from deckprint.drawing.writers.pdf_objects import (
    TRUE,
    Content,
    Document,
    PdfValue,
    XObject,
    array,
    dictionary,
    imported_page,
    name,
)
from deckprint.drawing.writers.separation import Separation, srgb_profile
from deckprint.system.cache import digest

Layer = Literal["all", "art", "type"]

_CAPS, _JOINS = ("butt", "round", "square"), ("miter", "round", "bevel")


class _Operators(NamedTuple):
    rgb: str
    cmyk: str
    space: str
    in_space: str


_FILL = _Operators(rgb="rg", cmyk="k", space="cs", in_space="scn")
_STROKE = _Operators(rgb="RG", cmyk="K", space="CS", in_space="SCN")
_CUT = Plate("CutContour", (0, 100, 0, 0))
_DECIMALS = 4  # of a share of ink, so that a typed percentage keeps its two


class Samples(NamedTuple):
    image: PdfImage
    space: PdfValue
    decode: PdfValue = None


class Colours:
    def __init__(self, document: Document, separation: Separation | None, tagged: bool) -> None:
        """Inks if there is a separation; otherwise RGB, which `tagged` declares to be sRGB."""
        self.separation, self._tagged, self._document = separation, tagged, document
        self._spaces: dict[tuple[Plate, ...], PdfValue] = {PROCESS: name("DeviceCMYK")}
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

    def choose(self, content: Content, shape: Shape, among_grounds: bool) -> None:
        if shape.fill:
            self._set(content, _FILL, shape.fill, among_grounds and shape.role != "type")
        if shape.stroke and shape.role == "cut":
            _set_cut_pen(content)
        elif shape.stroke:
            self._set(content, _STROKE, shape.stroke, is_ground=False)

    def samples(self, images: Images, bitmap: Bitmap) -> Samples:
        image = images.for_pdf(bitmap, self.separation)
        if not (self.separation and bitmap.ramp):
            return Samples(image, self.space)
        # The ends of the ramp are stated as numbers, which are more exact than a sample's eight bits.
        ends = [self.separation.colour(color) for color in bitmap.ramp]
        plates = plates_for(*ends)
        decode = array(_share(end, plate) for plate in plates for end in ends)
        return Samples(image, self.space_of(plates), decode)

    def space_of(self, plates: tuple[Plate, ...]) -> PdfValue:
        if plates not in self._spaces:
            space = _spot_space(plates[0]) if len(plates) == 1 else _mixed_space(self._document, plates)
            self._spaces[plates] = self._document.add(space)
        return self._spaces[plates]

    def _set(self, content: Content, operators: _Operators, color: str, is_ground: bool) -> None:
        if self.separation:
            self._set_inks(content, operators, self.separation.colour(color, is_ground))
            return
        levels = [round(channel / 255, 4) for channel in to_rgb(color)]
        if self._tagged:
            content.add(operators.space, content.resource("ColorSpace", "sRGB", self.space))
            content.add(operators.in_space, *levels)
        else:
            content.add(operators.rgb, *levels)

    def _set_inks(self, content: Content, operators: _Operators, coverage: Coverage) -> None:
        plates = plates_for(coverage)
        if plates != PROCESS:
            label = f"Inks{digest(plates)[:8]}"
            content.add(operators.space, content.resource("ColorSpace", label, self.space_of(plates)))
        operator = operators.cmyk if plates == PROCESS else operators.in_space
        content.add(operator, *(_share(coverage, plate) for plate in plates))


class FilmColours(Colours):
    """Three plates in the channels of RGB, each dark where it has ink, for a renderer that knows no inks."""

    def __init__(self, document: Document, separation: Separation, plates: Sequence[Plate]) -> None:
        super().__init__(document, separation, tagged=False)
        self._inks, self._plates = separation, plates

    def samples(self, images: Images, bitmap: Bitmap) -> Samples:
        return Samples(images.as_film(bitmap, self._inks, self._plates), name("DeviceRGB"))

    def _set_inks(self, content: Content, operators: _Operators, coverage: Coverage) -> None:
        content.add(operators.rgb, *(round(1 - _share(coverage, plate), _DECIMALS) for plate in self._plates))


def _share(coverage: Coverage, plate: Plate) -> float:
    return round(coverage.get(plate, 0) / 100, _DECIMALS)


def _set_cut_pen(content: Content) -> None:
    overprint = dictionary(Type=name("ExtGState"), OP=TRUE, op=TRUE, OPM=1)
    content.add("gs", content.resource("ExtGState", "Overprint", overprint))
    content.add(_STROKE.space, content.resource("ColorSpace", "Cut", _spot_space(_CUT)))
    content.add(_STROKE.in_space, 1)


def _spot_space(plate: Plate) -> PdfValue:
    looks_like = (round(amount / 100, _DECIMALS) for amount in plate.cmyk)
    tints = dictionary(FunctionType=2, Domain=array([0, 1]), C0=array([0] * 4), C1=array(looks_like), N=1)
    return array([name("Separation"), name(_in_bytes(plate)), name("DeviceCMYK"), tints])


def _mixed_space(document: Document, plates: Sequence[Plate]) -> PdfValue:
    """A viewer without the plates adds up their stand-ins, by a PostScript program; `Range` caps the sums."""
    count, steps = len(plates), []
    for done in range(len(PROCESS)):
        steps.append("0")
        for at, plate in enumerate(plates):
            if plate.cmyk[done]:
                steps.append(f"{count - at + done} index {plate.cmyk[done] / 100:.4f} mul add")
    steps += [f"{count + len(PROCESS)} {len(PROCESS)} roll", *["pop"] * count]
    tints = document.add_stream(
        f"{{ {' '.join(steps)} }}".encode(),
        FunctionType=4,
        Domain=array([0, 1] * count),
        Range=array([0, 1] * len(PROCESS)),
    )
    spots = {_in_bytes(plate): _spot_space(plate) for plate in plates if plate not in PROCESS}
    names, attributes = (
        array(name(_in_bytes(plate)) for plate in plates),
        dictionary(Colorants=dictionary(**spots)),
    )
    return array([name("DeviceN"), names, name("DeviceCMYK"), tints, attributes])


def _in_bytes(plate: Plate) -> str:
    """Names are UTF-8, and reportlab escapes one byte at a time."""
    return plate.name.encode().decode("latin-1")


class Painter:
    def __init__(self, document: Document, images: Images, colours: Colours) -> None:
        self._document, self._images, self._colours = document, images, colours
        self._stored: dict[tuple[str, Layer], XObject] = {}

    def paint(
        self, content: Content, items: Iterable[Item], layer: Layer = "all", grounds: bool = True
    ) -> None:
        """The "type" layer includes the cut lines. With `grounds`, the fills are a page's own."""
        for item in items:
            if isinstance(item, Stamp):
                if layer != "type" or isinstance(item.art, Drawing):
                    self._stamp(content, item, layer)
            elif isinstance(item, Group):
                self._group(content, item, layer, grounds)
            elif layer == "all" or (layer == "art") == (item.role == "art"):
                self._shape(content, item, grounds)

    def paint_samples(self, content: Content, samples: Samples, box: Box) -> None:
        content.show(XObject(self._image(samples)), _upright(box, 1, 1))

    def _stamp(self, content: Content, stamp: Stamp, layer: Layer) -> None:
        key = stamp.art.key, layer
        if key not in self._stored:
            self._stored[key] = self._store(stamp.art, layer)
        content.show(self._stored[key], stamp.matrix)

    def _group(self, content: Content, group: Group, layer: Layer, grounds: bool) -> None:
        with content.saved_state():
            content.transform(group.matrix)
            if group.clip:
                content.add_path(group.clip)
                content.add("W")
                content.add("n")
            self.paint(content, group.items, layer, grounds)

    def _shape(self, content: Content, shape: Shape, grounds: bool) -> None:
        if not shape.path or not (shape.fill or shape.stroke):
            return
        with content.saved_state():
            self._colours.choose(content, shape, grounds)
            if shape.stroke:
                _set_pen(content, shape)
            content.add_path(shape.path)
            content.add(_painting_operator(shape))

    def _store(self, art: Art, layer: Layer) -> XObject:
        if isinstance(art, Drawing):
            return XObject(self._form(art, layer))
        if isinstance(art, Bitmap):
            return XObject(self._image(self._colours.samples(self._images, art)), _upright(art.box, 1, 1))
        if art.pdf and not self._colours.separation:
            reference, width, height = imported_page(self._document, art.pdf)
            return XObject(reference, _upright(art.box, width, height))
        return self._store(in_black_ink(art) if self._colours.separation else art.bitmap, layer)

    def _form(self, drawing: Drawing, layer: Layer) -> PdfValue:
        content = Content()
        self.paint(content, drawing.items, layer, drawing.has_grounds)
        return self._document.add_stream(
            content.to_bytes(),
            Type=name("XObject"),
            Subtype=name("Form"),
            # Lettering reaches past its box, which is only the frame of its lines.
            BBox=array(map(round, drawing.box.grown(100))),
            Resources=self._document.resources(content.resources),
        )

    def _image(self, source: Samples) -> PdfValue:
        image = source.image

        def add(samples: bytes, encoding: str, **entries: PdfValue) -> PdfValue:
            width, height = image.size
            return self._document.add_raw_stream(
                samples,
                Type=name("XObject"),
                Subtype=name("Image"),
                Width=width,
                Height=height,
                BitsPerComponent=8,
                Filter=name(encoding),
                **entries,
            )

        mask = add(image.alpha, "FlateDecode", ColorSpace=name("DeviceGray")) if image.alpha else None
        encoding = "DCTDecode" if image.is_jpeg else "FlateDecode"
        return add(image.colours, encoding, ColorSpace=source.space, Decode=source.decode, SMask=mask)


def _set_pen(content: Content, shape: Shape) -> None:
    content.add("w", round(shape.width, 4))
    content.add("J", _CAPS.index(shape.cap))
    content.add("j", _JOINS.index(shape.join))
    if shape.join == "miter":
        content.add("M", shape.miter_limit)
    if shape.dash:
        content.add("d", array(round(length, 3) for length in shape.dash), 0)


def _painting_operator(shape: Shape) -> str:
    if not shape.fill:
        return "S"
    if shape.stroke:
        return "B*" if shape.even_odd else "B"
    return "f*" if shape.even_odd else "f"


def _upright(box: Box, width: float, height: float) -> Matrix:
    """Stretch an object of that size, whose y runs up, over the box."""
    return Matrix(box.width / width, 0, 0, -box.height / height, box.left, box.bottom)
