"""Pages as self-contained SVG, in millimetres, with each symbol a movable object."""

import base64
import re
from collections.abc import Iterable
from typing import Any
from xml.etree import ElementTree

import svgwrite
from svgwrite.base import Desc, Title

from deckprint.artwork.svg_clean import SVG_NAMESPACE
from deckprint.graphics.drawing import (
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
from deckprint.support.cache import digest
from deckprint.writers.images import Images
from deckprint.writers.pdf_metadata import xml_safe
from deckprint.writers.pdf_objects import number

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

    def __init__(self, images: Images, credits: str = "") -> None:
        self._images, self._credits = images, credits
        self._make = svgwrite.Drawing(debug=False)
        self._artwork: dict[str, Definitions] = {}

    def page(self, page: Page, title: str) -> bytes:
        width, height = number(page.width, 4), number(page.height, 4)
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
        return f'<?xml version="1.0" encoding="utf-8"?>\n{svg.tostring()}\n'.encode()

    def _element(self, item: Item, definitions: Definitions) -> Element:
        if isinstance(item, Shape):
            return self._make.path(path_data(item.path), **_paint(item))
        if isinstance(item, Stamp):
            definitions |= self._definitions(item.art)
            use = self._make.use(f"#art-{item.art.key[:12]}", **_transform(item.matrix))
            if item.label:
                use.set_desc(title=xml_safe(item.label))
            return use
        group = self._group(item.items, definitions, **_transform(item.matrix))
        if item.name:
            group["inkscape:label"] = xml_safe(item.name)
        if item.clip:
            name = f"clip-{digest(item.clip)[:12]}"
            definitions[name] = self._make.clipPath(id=name)
            definitions[name].add(self._make.path(path_data(item.clip)))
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
                elif b"<style" in art.svg:  # its rules would reach every other symbol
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
        corner, size = (number(box.left), number(box.top)), (number(box.width), number(box.height))
        return self._make.image(uri, corner, size, preserveAspectRatio="none")


def path_data(path: Curve) -> str:
    return " ".join(" ".join([verb, *map(number, numbers)]) for verb, numbers in path)


def _inlined(svg: bytes, prefix: str) -> ElementTree.Element:
    """With ids of its own, so that two pictures' gradients cannot clash."""
    root = ElementTree.fromstring(svg.replace(f' xmlns="{SVG_NAMESPACE}"'.encode(), b"", 1))
    for element in root.iter():
        for name, value in list(element.attrib.items()):
            if name == "href":
                del element.attrib[name]
                element.set("xlink:href", re.sub("^#", f"#{prefix}-", value))
            else:
                element.set(
                    name,
                    f"{prefix}-{value}"
                    if name == "id"
                    else re.sub(r"""(url\(\s*['"]?#)""", rf"\1{prefix}-", value),
                )
    for name in ("x", "y"):  # they count on a nested <svg>, though not on the outermost
        root.attrib.pop(name, None)
    return root


def _transform(matrix: Matrix) -> dict[str, str]:
    return (
        {} if matrix == IDENTITY else {"transform": f"matrix({' '.join(number(part, 6) for part in matrix)})"}
    )


def _paint(shape: Shape) -> dict[str, str]:
    paint = {"fill": shape.fill or "none", **({"fill_rule": "evenodd"} if shape.even_odd else {})}
    if shape.stroke:
        paint |= {"stroke": shape.stroke, "stroke_width": number(shape.width, 4)}
        paint |= {"stroke_linecap": shape.cap, "stroke_linejoin": shape.join}
        paint |= {"stroke_miterlimit": number(shape.miter_limit)} if shape.join == "miter" else {}
        paint |= {"stroke_dasharray": " ".join(map(number, shape.dash))} if shape.dash else {}
    return paint
