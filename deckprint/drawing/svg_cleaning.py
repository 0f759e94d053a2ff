"""Making an SVG safe: no script, nothing fetched, and no expansion without end."""

import base64
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote, unquote_to_bytes
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from xml.parsers import expat

from deckprint.drawing.bitmaps import MOST_PICTURE_BYTES, Decoded, decode, unzipped, without_unseen
from deckprint.messages.problems import InputError
from deckprint.system.cache import digest
from deckprint.system.file_kinds import HEAD_BYTES, sniff
from deckprint.system.files import read_bytes

MOST_SVG_BYTES = 50_000_000
MOST_DEPTH = 100
MOST_ELEMENTS = 500_000  # with every <use> expanded

SVG_NAMESPACE = "http://www.w3.org/2000/svg"
XLINK_NAMESPACE = "http://www.w3.org/1999/xlink"
_ELEMENTS = re.compile(
    r"svg|g|a|defs|symbol|use|switch|style|path|rect|circle|ellipse|line|polyline|polygon|image|text|tspan|tref"
    r"|textPath|linearGradient|radialGradient|stop|pattern|clipPath|mask|marker|filter|fe[A-Z]\w+"
)
_OUTSIDE_URL = re.compile(
    r"""url\((?!\s*['"]?\s*#)[^)]*\)?|(?:image-set|image|src)\([^)]*\)?""", re.IGNORECASE
)
_AT_RULE = re.compile(r"@(?:import[^;]*;?|font-face\s*\{[^}]*\}?)", re.IGNORECASE)
_REFERENCE_START = re.compile(r"""url\(\s*['"]?\s*#""")
_REFERENCE = re.compile(_REFERENCE_START.pattern + r"""([^)'"\s]+)""")


@dataclass
class CleanSvg:
    """Tags and attributes carry no namespace, and every link is a plain `href`."""

    root: Element
    left_out: list[str] = field(default_factory=list)  # links that were not followed
    photos: dict[Element, Decoded] = field(
        default_factory=dict
    )  # its bitmaps, by the element that shows each
    has_inner_photos: bool = False  # within an SVG that it shows as an image

    def uses(self, *tags: str) -> bool:
        return any(element.tag in tags for element in self.root.iter())

    def prefix_ids(self, prefix: str) -> None:
        """And the links to them, except in style sheets."""
        for element in self.root.iter():
            for name, value in element.items():
                if name == "id":
                    element.set(name, f"{prefix}-{value}")
                elif name == "href" and value.startswith("#"):
                    element.set(name, f"#{prefix}-{value[1:]}")
                elif name != "href":
                    element.set(name, _REFERENCE_START.sub(rf"\g<0>{prefix}-", value))

    def to_bytes(self) -> bytes:
        self.root.set("xmlns", SVG_NAMESPACE)
        return bytes(ElementTree.tostring(self.root, encoding="utf-8"))


def clean_svg(content: bytes, folder: Path | None = None, nesting: int = 0) -> CleanSvg:
    """Linked pictures are taken in if they lie within `folder`."""
    content = unzipped(content, MOST_SVG_BYTES)
    if len(content) > MOST_SVG_BYTES:
        raise InputError("svg-too-many-bytes", megabytes=MOST_SVG_BYTES // 1_000_000)
    svg = CleanSvg(_parse(content.lstrip()))
    if svg.root.tag != "svg":
        raise InputError("svg-wrong-root")
    for element in svg.root.iter():
        element[:] = [child for child in element if _ELEMENTS.fullmatch(child.tag)]
        _clean(element, svg, folder, nesting)
    _limit_expansion(svg.root)
    return svg


def parsed_svg(cleaned: bytes) -> CleanSvg:
    """What `CleanSvg.to_bytes` wrote."""
    return CleanSvg(_parse(cleaned))


def _parse(content: bytes) -> Element:
    builder, parser = ElementTree.TreeBuilder(), expat.ParserCreate(namespace_separator=" ")
    depth = count = 0

    def local(name: str) -> str:
        namespace, _, tag = name.rpartition(" ")
        if namespace == "http://www.w3.org/XML/1998/namespace" and tag == "space":
            return "xml:space"
        return tag if namespace in ("", SVG_NAMESPACE) or name == f"{XLINK_NAMESPACE} href" else ""

    def start(name: str, attributes: dict[str, str]) -> None:
        nonlocal depth, count
        depth, count = depth + 1, count + 1
        if depth > MOST_DEPTH or count > MOST_ELEMENTS:
            raise _too_complex()
        builder.start(local(name), {local(key): value for key, value in attributes.items() if local(key)})

    def end(name: str) -> None:
        nonlocal depth
        depth -= 1
        builder.end(local(name))

    def entity(name: str, is_parameter: bool, value: str | None, *_: object) -> None:
        # Illustrator names its namespaces and styles this way.
        small = value is not None and len(value) * content.count(b"&") <= MOST_SVG_BYTES
        if is_parameter or not small or "&" in (value or ""):
            raise InputError("svg-entity-refused", name=name)

    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler, parser.EntityDeclHandler = builder.data, entity
    try:
        parser.Parse(content, True)
    except (expat.ExpatError, LookupError, ValueError) as error:
        raise InputError("svg-damaged", reason=str(error)) from None
    return builder.close()


def _clean(element: Element, svg: CleanSvg, folder: Path | None, nesting: int) -> None:
    if element.tag == "style":
        element.text = _local_css("".join(element.itertext()))
    for name, value in list(element.attrib.items()):
        if name.lower().startswith(("on", "data-")):
            del element.attrib[name]
        elif name != "href":
            element.set(name, _local_css(value) if "(" in value else value)
        elif element.tag in ("image", "feImage") and not value.startswith("#"):
            if embedded := _embedded(element, svg, folder, nesting):
                element.set(name, embedded)
            else:
                svg.left_out.append(re.split(r"[/\\]", value[:200].partition(",")[0])[-1])
                del element.attrib[name]
        elif element.tag == "a" or not value.startswith("#"):
            del element.attrib[name]
            svg.left_out += [re.split(r"[/\\]", value[:200])[-1]] if element.tag == "use" else []
    if element.tag == "a":
        element.tag = "g" if len(element) else "tspan"


def _local_css(css: str) -> str:
    css = re.sub(r"/\*.*?(\*/|$)", " ", css.replace("\\", " "), flags=re.DOTALL)  # escapes could spell "url"
    return _OUTSIDE_URL.sub("none", _AT_RULE.sub(" ", css))


def _embedded(element: Element, svg: CleanSvg, folder: Path | None, nesting: int) -> str | None:
    """The linked picture as a data URI, written afresh so that it keeps no metadata."""
    content = _linked_bytes(element.attrib["href"].strip(), folder)
    kind = sniff(content[:HEAD_BYTES])
    if kind == "svg" and nesting < 1:
        inner = clean_svg(content, folder, nesting + 1)
        svg.has_inner_photos |= bool(inner.photos)
        return f"data:image/svg+xml;base64,{base64.b64encode(inner.to_bytes()).decode()}"
    if kind == "bitmap":
        svg.photos[element] = decode(content, 3072)
        return data_uri(svg.photos[element])
    return None


def data_uri(picture: Decoded) -> str:
    media, stream = "jpeg" if picture.lossy and picture.image.mode == "RGB" else "png", io.BytesIO()
    without_unseen(picture.image).save(stream, media, quality=92, subsampling=0)
    return f"data:image/{media};base64,{base64.b64encode(stream.getvalue()).decode()}"


def linked_files(content: bytes, folder: Path, nesting: int = 0) -> Iterator[bytes]:
    """The contents of the files that an SVG shows."""
    for element in _parse(unzipped(content, MOST_SVG_BYTES).lstrip()).iter():
        link = element.get("href", "#").strip()
        if element.tag in ("image", "feImage") and (linked := _linked_bytes(link, folder)):
            if not link.startswith("data:"):
                yield linked
            if nesting < 1 and sniff(linked[:HEAD_BYTES]) == "svg":
                yield from linked_files(linked, folder, nesting + 1)


def _linked_bytes(link: str, folder: Path | None) -> bytes:
    try:
        if link.startswith("data:"):
            header, _, data = link.partition(",")
            content = unquote_to_bytes(data)
            return base64.b64decode(content + b"==") if header.endswith("base64") else content
        if folder and not re.match(r"[A-Za-z][\w+.-]*:|[/\\]{2}", link):
            path = (folder / unquote(link)).resolve()
            if path.is_relative_to(folder.resolve()) and path.is_file():
                return read_bytes(path, MOST_SVG_BYTES)
    except (ValueError, OSError):
        pass
    return b""


def _limit_expansion(root: Element) -> None:
    by_id = {element.get("id"): element for element in root.iter()}
    weights: dict[Element, int] = {}

    def weight(element: Element, depth: int) -> int:
        if depth > 2 * MOST_DEPTH:
            raise _too_complex()
        if element not in weights:
            weights[element] = 0  # a loop, which renderers break
            names = [name for value in element.attrib.values() for name in _REFERENCE.findall(value)]
            linked = [by_id[name] for name in [*names, element.get("href", "")[1:]] if name in by_id]
            weights[element] = 1 + sum(weight(part, depth + 1) for part in [*element, *linked])
        return weights[element]

    if weight(root, 0) > MOST_ELEMENTS:
        raise _too_complex()


def _too_complex() -> InputError:
    return InputError("svg-too-complex", levels=MOST_DEPTH, elements=MOST_ELEMENTS)


def picture_hash(content: bytes, folder: Path | None) -> str:
    """An SVG's has a second part for the pictures that it links to."""
    if folder and sniff(content[:HEAD_BYTES]) == "svg":
        with suppress(InputError):  # whoever draws it says what is wrong
            if linked := [digest(file) for file in linked_files(content, folder)]:
                return f"{digest(content)}+{digest(linked)}"
    return digest(content)


def picture_hash_at(path: Path) -> str:
    return picture_hash(read_bytes(path, MOST_PICTURE_BYTES), path.parent)


def is_same_picture(stored: str | None, now: str | None) -> bool:
    """Records from before release 0.3 have only the first part."""
    return stored in (now, now and now.partition("+")[0])
