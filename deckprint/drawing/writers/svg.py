"""Pages as SVG, in millimetres, with each symbol a movable object."""

import base64
from collections.abc import Iterable
from typing import Any
from xml.etree import ElementTree

import svgwrite
from svgwrite.base import Desc, Title
from svgwrite.path import Path

from deckprint.drawing.shapes import (
    IDENTITY,
    Art,
    Bitmap,
    Box,
    Curve,
    Drawing,
    Group,
    Item,
    Matrix,
    Page,
    Shape,
    Stamp,
)
from deckprint.drawing.svg_cleaning import parsed_svg
from deckprint.drawing.writers.images import Images
from deckprint.drawing.writers.pdf_metadata import xml_safe
from deckprint.system.cache import digest

Element = Any  # svgwrite has no types
Definitions = dict[str, Element]


class _Finished:
    """XML that svgwrite takes as it is."""

    elementname = "g"

    def __init__(self, xml: ElementTree.Element) -> None:
        self._xml = xml

    def get_xml(self) -> ElementTree.Element:
        return self._xml


class SvgWriter:
    """Remembers each piece of artwork, so that many files cost little more than one."""

    def __init__(self, images: Images, credits: str = "", links: bool = False) -> None:
        """A page holds its pictures, unless it `links` to files that all pages share."""
        self._images, self._credits, self._links = images, credits, links
        self.linked: dict[str, bytes] = {}  # by their paths from the pages' folder
        self._make = svgwrite.Drawing(debug=False)
        self._artwork: dict[str, Definitions] = {}

    def page(self, page: Page, title: str) -> bytes:
        width, height = _number(page.width, 4), _number(page.height, 4)
        svg = svgwrite.Drawing(
            size=(f"{width}mm", f"{height}mm"), viewBox=f"0 0 {width} {height}", debug=False
        )
        svg["xmlns:inkscape"] = "http://www.inkscape.org/namespaces/inkscape"
        svg.elements[:0] = [Title(xml_safe(title)), *([Desc(self._credits)] if self._credits else [])]
        definitions: Definitions = {}
        for item in page.items:
            element = svg.add(self._element(item, definitions))
            if isinstance(item, Group) and item.is_layer:
                element.update({"id": item.name.lower(), "inkscape:groupmode": "layer"})
        svg.defs.elements += definitions.values()
        text = ElementTree.tostring(svg.get_xml(), "unicode")  # svgwrite's own would encode it twice more
        return b'<?xml version="1.0" encoding="utf-8"?>\n%b\n' % text.encode(errors="xmlcharrefreplace")

    def _element(self, item: Item, definitions: Definitions) -> Element:
        if isinstance(item, Shape):
            return _painted(_path(item.path), item)
        if isinstance(item, Stamp):
            definitions |= self._definitions(item.art)
            use = _transformed(self._make.use(f"#art-{item.art.key[:12]}"), item.matrix)
            if item.label:
                use.set_desc(title=xml_safe(item.label))
            return use
        group = _transformed(self._group(item.items, definitions), item.matrix)
        if item.name:
            group["inkscape:label"] = xml_safe(item.name)
        if item.clip:
            name = f"clip-{digest(item.clip)[:12]}"
            definitions[name] = self._make.clipPath(id=name)
            definitions[name].add(_path(item.clip))
            group["clip-path"] = f"url(#{name})"
        return group

    def _group(self, items: Iterable[Item], definitions: Definitions, **attributes: str) -> Element:
        group = self._make.g(**attributes)
        group.elements += (self._element(item, definitions) for item in items)
        return group

    def _definitions(self, art: Art) -> Definitions:
        """The artwork, and all that it refers to."""
        if art.key not in self._artwork:
            name, needed = f"art-{art.key[:12]}", Definitions()
            group = self._group(art.items if isinstance(art, Drawing) else (), needed, id=name)
            if isinstance(art, Bitmap):
                self._add_bitmap(group, art)
            elif not isinstance(art, Drawing):
                if not art.svg:
                    self._add_bitmap(group, art.bitmap)
                elif self._links or b"<style" in art.svg:  # its rules would reach every other symbol
                    group.add(
                        self._image(
                            f"data:image/svg+xml;base64,{base64.b64encode(art.svg).decode()}", art.box
                        )
                    )
                else:
                    group.add(_Finished(_inlined(art.svg, name)))
            self._artwork[art.key] = {**needed, name: _Finished(group.get_xml())}
        return self._artwork[art.key]

    def _add_bitmap(self, group: Element, bitmap: Bitmap) -> None:
        uri, mask_uri = self._images.for_web(bitmap)
        image = self._image(uri, bitmap.box)
        if mask_uri:
            name = f"{group['id']}-mask"
            group.add(self._make.mask(id=name)).add(self._image(mask_uri, bitmap.box))
            image["mask"] = f"url(#{name})"
        group.add(image)

    def _image(self, uri: str, box: Box) -> Element:
        corner, size = (_number(box.left), _number(box.top)), (_number(box.width), _number(box.height))
        image = self._make.image(
            self._link(uri) if self._links else uri, corner, size, preserveAspectRatio="none"
        )
        if self._links:
            image["inkscape:svg-dpi"] = 600  # Inkscape turns a linked SVG into pixels, by default too few
        return image

    def _link(self, uri: str) -> str:
        kind, _, content = uri.removeprefix("data:image/").partition(";base64,")
        self.linked[name := f"pictures/{digest(content)[:12]}.{kind.removesuffix('+xml')}"] = (
            base64.b64decode(content)
        )
        return name


def path_data(path: Curve) -> str:
    return str(_path(path).get_xml().get("d"))


def _path(path: Curve) -> Element:
    element = Path(debug=False)
    for verb, numbers in path:
        element.push(verb, *map(_number, numbers))
    return element


def _number(value: float, decimals: int = 3) -> float:
    """svgwrite prints a number as Python does, so a whole one is best an int."""
    rounded = round(float(value), decimals)
    return int(rounded) if rounded.is_integer() else rounded


def _inlined(svg: bytes, prefix: str) -> ElementTree.Element:
    """With ids of its own, so that two pictures' gradients cannot clash."""
    picture = parsed_svg(svg)
    picture.prefix_ids(prefix)
    for element in picture.root.iter():
        if "href" in element.attrib:
            element.set("xlink:href", element.attrib.pop("href"))
    for name in ("x", "y"):  # they count on a nested <svg>, though not on the outermost
        picture.root.attrib.pop(name, None)
    return picture.root


def _transformed(element: Element, matrix: Matrix) -> Element:
    if matrix != IDENTITY:
        element.matrix(*(_number(part, 6) for part in matrix))
    return element


def _painted(element: Element, shape: Shape) -> Element:
    element.fill(shape.fill or "none", rule="evenodd" if shape.even_odd else None)
    if shape.stroke:
        element.stroke(
            shape.stroke,
            width=_number(shape.width, 4),
            linecap=shape.cap,
            linejoin=shape.join,
            miterlimit=_number(shape.miter_limit) if shape.join == "miter" else None,
        )
        if shape.dash:
            element.dasharray([_number(length) for length in shape.dash])
    return element
