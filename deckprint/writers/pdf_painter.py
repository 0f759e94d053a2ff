"""Primitives as PDF drawing operators. Each piece of artwork is stored once, as a form or an image."""

from collections.abc import Iterable
from typing import Literal

from deckprint.artwork.ramps import in_black_ink
from deckprint.graphics.drawing import Art, Bitmap, Box, Drawing, Group, Item, Matrix, Shape, Stamp
from deckprint.writers.images import Images
from deckprint.writers.pdf_colours import Colours, Samples
from deckprint.writers.pdf_content import Content, XObject
from deckprint.writers.pdf_objects import Document, PdfValue, array, name

Layer = Literal["all", "art", "type"]

_CAPS, _JOINS = ("butt", "round", "square"), ("miter", "round", "bevel")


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
            from deckprint.writers.pdf_import import imported_page  # pypdf is slow to load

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
