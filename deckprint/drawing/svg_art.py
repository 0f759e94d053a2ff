"""An SVG as artwork: plain shapes where possible, otherwise a PDF form, and a bitmap as the last resort.

Whatever its clips, its frame and its shapes hide is taken out of its bitmaps. For that, each is drawn in
black, and again with every pixel's place as its colour. The difference says which places show.
"""

import math
import re
from collections.abc import Callable
from contextlib import suppress
from copy import copy, deepcopy
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element

import numpy as np
from PIL import Image, ImageColor, ImageFilter

from deckprint.drawing.bitmaps import Decoded, decode
from deckprint.drawing.clipping import only
from deckprint.drawing.colours import to_hex
from deckprint.drawing.fonts import BUILT_IN
from deckprint.drawing.glyphs import settle_fonts, with_outlined_text
from deckprint.drawing.masks import Mask, grown
from deckprint.drawing.painting import painting
from deckprint.drawing.pdf_pages import flat_items, whole_page_picture
from deckprint.drawing.shapes import ART_SIZE, Art, Bitmap, Box, Drawing, Stamp, Vector
from deckprint.drawing.svg_cleaning import CleanSvg, clean_svg, data_uri
from deckprint.engines.pdfium import page_size, render_pdf
from deckprint.engines.resvg import svg_pixels
from deckprint.engines.typst import TypstError, built_in_folder, font_book, typeset
from deckprint.messages.problems import InputError
from deckprint.system.cache import digest, remember
from deckprint.system.file_kinds import HEAD_BYTES, sniff

_PAGE_POINTS = 200  # Typst rasterises filters at the size of the page
_TRACE_PIXELS = 384
# Typst would spend minutes on these, only to make a bitmap of them.
_SLOW_FILTERS = (
    "feMorphology",
    "feConvolveMatrix",
    "feTurbulence",
    "feDiffuseLighting",
    "feSpecularLighting",
)
_PROGRAM = """
#set page(width: auto, height: auto, margin: 0pt, fill: none)
#image(bytes(sys.inputs.svg), format: "svg", width: float(sys.inputs.width) * 1pt)
"""
_PIXELS_PER_UNIT = {
    "": 1,
    "px": 1,
    "pt": 96 / 72,
    "pc": 16,
    "mm": 96 / 25.4,
    "cm": 96 / 2.54,
    "in": 96,
    "em": 16,
}
_GRAPHICS = ("path", "rect", "circle", "ellipse", "line", "polyline", "polygon", "image")
_GENERIC_FAMILIES = ("font", "serif", "sans_serif", "cursive", "fantasy", "monospace")

Paint = Callable[[str], str]

_PROPERTIES = ("fill", "stroke", "color", "stop-color", "flood-color")
_DECLARATION = re.compile(rf"(?<![\w.#-])({'|'.join(_PROPERTIES)})(\s*:\s*)([^;}}!]+)")
_UNINHERITED = {"stop": "stop-color", "feFlood": "flood-color"}

_MOST_SVG_PIXELS = 4096


Render = Callable[[], Image.Image]

_MOST_PHOTOS = 12  # each takes two renderings
_CELLS = 256  # along a bitmap's longer side
_CLEARLY = 0.6  # of the most that a bitmap shows anywhere; fainter, a colour tells its place only roughly
_WIDEST_GAP = (
    12  # cells between two pixels of the rendering; a bitmap that small has details that nobody sees
)
_SPARE = 3  # pixels around what shows, for resampling
_UNLIKE, _MOST_UNLIKE = 12, 0.0005  # of 255, and the share of pixels that may differ so much


class SvgArt(NamedTuple):
    art: Art
    image: Image.Image  # RGBA, covering the art's box
    left_out: list[str]


def svg_art(
    content: bytes,
    folder: Path | None = None,
    pixels: int = 768,
    paint: Paint | None = None,
    quick: bool = True,
) -> SvgArt:
    """`pixels` is the longer side of the bitmap that stands in where vectors cannot. `paint` changes colours.

    With `quick`, PDFium draws the `image` of plain shapes: resvg takes ten times as long, mostly to make a PNG.
    """
    svg = clean_svg(content, folder)
    if paint:
        repaint(svg.root, paint)
    box = _normalise_size(svg)
    if svg.uses("text"):
        settle_fonts(svg, BUILT_IN)
    # The time that feMorphology takes grows with the fourth power of the size.
    pixels = 450 if svg.uses("feMorphology") else max(pixels, 900)
    photos = rendering = None
    if svg.photos or svg.has_inner_photos:
        whole = _render(svg, box, pixels)
        rendering, shown = prune_photos(svg, whole, lambda: _render(svg, box, pixels))
        if not rendering:
            is_lossy = any(photo.lossy for photo in svg.photos.values())
            bitmap = Bitmap(digest(whole.tobytes()), whole, box, photographic=is_lossy)
            return SvgArt(Vector(bitmap.key, None, None, bitmap, box), whole, svg.left_out)
        photos = Box(*(side * ART_SIZE / pixels for side in shown)) if shown else None
    art, image = _drawn(svg, box, pixels, photos, quick, rendering)
    if isinstance(art, Vector) and art.pdf and svg.uses("text"):
        art = _with_letters_on_top(svg, art, pixels) or art
    return SvgArt(art, image, svg.left_out)


def svg_picture(svg: CleanSvg, pixels: int) -> Image.Image:
    """RGBA, with a longer side of `pixels`. The SVG gains a viewBox."""
    return _render(svg, _normalise_size(svg), pixels)


def _drawn(
    svg: CleanSvg,
    box: Box,
    pixels: int,
    photos: Box | None,
    quick: bool,
    rendering: Image.Image | None = None,
) -> tuple[Art, Image.Image]:
    source, has_text, pdf = svg.to_bytes(), svg.uses("text"), None
    scale = _PAGE_POINTS / ART_SIZE
    if not svg.uses(*_SLOW_FILTERS):
        with suppress(TypstError):
            inputs = {"svg": source.decode(), "width": str(box.width * scale)}
            pdf = typeset(_PROGRAM, inputs, font_book(None, has_text), "pdf")
    if pdf and has_text:
        pdf = with_outlined_text(pdf)
    items = flat_items(pdf, 1 / scale, _is_plain(svg, source)) if pdf else None
    may_differ = svg.uses("clipPath", "marker", "filter", "mask", "pattern", "image", "text")
    if pdf and items is not None and not may_differ:
        art = Drawing(digest(items), tuple(items), box)
        return art, whole_page_picture(pdf, _TRACE_PIXELS) if quick else _render(svg, box, _TRACE_PIXELS)
    image = rendering or _render(svg, box, pixels)
    if pdf and not _looks_alike(next(render_pdf(pdf, image.size, 1 + has_text)), image):
        pdf = None
    if pdf and items is not None:
        return Drawing(digest(items), tuple(items), box), image
    bitmap = Bitmap(digest(image.tobytes()), image, box)
    return Vector(digest(source, bitmap.key), None if has_text else source, pdf, bitmap, box, photos), image


def _with_letters_on_top(svg: CleanSvg, whole: Vector, pixels: int) -> Drawing | None:
    """For a logo with a gradient or a photo, whose text an SVG file could otherwise hold only as pixels."""
    letters, _ = _drawn(_without(svg, _GRAPHICS), whole.box, pixels, None, quick=True)
    rest, _ = _drawn(_without(svg, ("text",)), whole.box, pixels, whole.photos, quick=True)
    if not isinstance(letters, Drawing):
        return None
    joined = Drawing(whole.key, (Stamp(rest), *letters.items), whole.box)
    image = whole.bitmap.image
    return joined if _looks_alike(painting(joined, whole.box, image.size), image) else None


def _without(svg: CleanSvg, tags: tuple[str, ...]) -> CleanSvg:
    """What is only defined stays, since text may follow a path."""
    root = deepcopy(svg.root)
    defined = {inner for tag in ("defs", "clipPath") for outer in root.iter(tag) for inner in outer.iter()}
    for parent in [element for element in root.iter() if element not in defined or "text" in tags]:
        parent[:] = [child for child in parent if child.tag not in tags]
    return CleanSvg(root)


def _is_plain(svg: CleanSvg, source: bytes) -> bool:
    """Whether it can have no pattern, clip or miter limit of its own. An image may be another SVG."""
    sets_miter_limit = b"stroke-miterlimit" in source  # as an attribute, or in CSS
    return not (
        sets_miter_limit or svg.uses("linearGradient", "radialGradient", "pattern", "clipPath", "image")
    )


def _normalise_size(svg: CleanSvg) -> Box:
    """Give the picture a viewBox, and a longer side of ART_SIZE."""
    root = svg.root
    width, height = (_pixels(root.get(side, "")) for side in ("width", "height"))
    try:
        _, _, view_width, view_height = map(float, root.get("viewBox", "").replace(",", " ").split())
    except ValueError:
        view_width = view_height = 0
    if not (0 < view_width < 1e12 and 0 < view_height < 1e12):
        if not (width and height):
            width, height = _natural_size(svg)
        root.set("viewBox", f"0 0 {width} {height}")
    elif not (width and height):
        width, height = view_width, view_height
    longest = max(width, height)
    box = Box(0, 0, *(max(0.2, round(side / longest * ART_SIZE, 4)) for side in (width, height)))
    root.set("width", str(box.width))
    root.set("height", str(box.height))
    return box


def _natural_size(svg: CleanSvg) -> tuple[float, float]:
    """With no size given, the picture reaches as far as its shapes do."""
    try:
        page = typeset(
            _PROGRAM.replace(", width: float(sys.inputs.width) * 1pt", ""),
            {"svg": svg.to_bytes().decode()},
            font_book(None, False),
            "pdf",
        )
    except TypstError as error:
        raise InputError("svg-undrawable", reason=error.message) from None
    width, height = page_size(page)
    return width * _PIXELS_PER_UNIT["pt"], height * _PIXELS_PER_UNIT["pt"]


def _pixels(length: str) -> float:
    found = re.fullmatch(r"\s*(\d{0,12}\.?\d+(?:e[-+]?\d)?)\s*([a-z]*)\s*", length.lower())
    return float(found[1]) * _PIXELS_PER_UNIT.get(found[2], 0) if found else 0


def _render(svg: CleanSvg, box: Box, pixels: int) -> Image.Image:
    has_text, sized = svg.uses("text"), copy(svg.root)
    # resvg rounds the size before it scales, which would distort a long, low picture.
    width, height = (str(max(1, round(side / ART_SIZE * pixels))) for side in (box.width, box.height))
    sized.attrib = svg.root.attrib | {"width": width, "height": height}
    fonts, families = built_in_folder() if has_text else None, dict.fromkeys(_GENERIC_FAMILIES, BUILT_IN)
    source = CleanSvg(sized).to_bytes()
    try:
        # A photo in it takes half a second each time. Text is left out, since it depends on this computer's fonts.
        if svg.photos and not has_text:
            return remember(digest("rendering", source), lambda: svg_pixels(source.decode()))
        return svg_pixels(source.decode(), fonts, families)
    except ValueError as error:
        raise InputError("svg-undrawable", reason=str(error)) from None


def _looks_alike(other: Image.Image, image: Image.Image) -> bool:
    """Whether under half a percent of the pixels are off, once differences in smoothing are blurred away."""
    size = max(1, image.width // 3), max(1, image.height // 3)
    white = Image.new("RGBA", image.size, "white")
    pair = [Image.alpha_composite(white, picture.convert("RGBA")) for picture in (other, image)]
    drawn, wanted = (
        np.asarray(
            picture.convert("RGB").resize(size, Image.Resampling.BOX).filter(ImageFilter.BoxBlur(0.5)),
            np.int16,
        )
        for picture in pair
    )
    return bool((np.abs(drawn - wanted).max(2) > 20).mean() < 0.005)


def repaint(root: Element, paint: Paint) -> None:
    """A colour that cannot be read stays, so the caller should look at the result."""
    for name in ("fill", "color"):  # black, unless something says otherwise
        root.attrib.setdefault(name, "black")
    _repaint(root, paint)


def _repaint(element: Element, paint: Paint) -> None:
    def in_css(css: str) -> str:
        return _DECLARATION.sub(lambda found: found[1] + found[2] + _painted(found[3], paint), css)

    if element.tag == "mask":  # its colours say what shows
        element.attrib.setdefault("fill", "black")
        return
    if element.tag in _UNINHERITED:
        element.attrib.setdefault(_UNINHERITED[element.tag], "black")
    for name, value in element.items():
        if name in _PROPERTIES or name == "style":
            element.set(name, in_css(value) if name == "style" else _painted(value, paint))
    if element.tag == "style":
        element.text = in_css(element.text or "")
    for child in element:
        _repaint(child, paint)


def _painted(value: str, paint: Paint) -> str:
    text = "".join(value.lower().split())
    # Pillow reads the opacity of rgba() as a level up to 255, and CSS as a share.
    translucent = re.fullmatch(r"(rgb|hsl)a\((.*),([\d.]+)\)", text)
    try:
        levels = ImageColor.getrgb(f"{translucent[1]}({translucent[2]})" if translucent else text)
        opacity = [255 * min(1, float(translucent[3]))] if translucent else levels[3:]
    except (ValueError, OverflowError):
        return value
    return paint(to_hex(min(level, 255) for level in levels[:3])) + to_hex(opacity)[1:]


def backdrop(content: bytes, folder: Path, pixels: int) -> Art:
    if sniff(content[:HEAD_BYTES]) == "svg":
        return svg_art(content, folder, min(pixels, _MOST_SVG_PIXELS)).art
    image, size, lossy = decode(content, pixels, pixels)
    return Bitmap(
        digest(content, pixels), image, Box(0, 0, *(ART_SIZE * side / max(size) for side in size)), lossy
    )


class Pruned(NamedTuple):
    rendering: Image.Image | None  # without one, only a rendering of the SVG as it was may be passed on
    shown: tuple[int, int, int, int] | None = None  # the pixels of the rendering that bitmaps have a part in


def prune_photos(svg: CleanSvg, rendering: Image.Image, render: Render) -> Pruned:
    """Changes the SVG. `render` draws it as it is at that moment."""
    in_masks = {inner for mask in svg.root.iter("mask") for inner in mask.iter()}
    # A filter may blur a face on purpose.
    if (
        svg.has_inner_photos
        or len(svg.photos) > _MOST_PHOTOS
        or in_masks & {*svg.photos}
        or svg.uses("filter")
    ):
        return Pruned(None)
    shown, is_changed = np.zeros(rendering.size[::-1], bool), False
    for element, photo in svg.photos.items():
        cells, pixels = _visible(element, photo.image.size, render)
        shown |= pixels
        if cells.getextrema() != (255, 255):
            element.set("href", data_uri(photo._replace(image=only(photo.image, cells))))
            is_changed = True
    pruned = render() if is_changed else rendering
    before, after = (np.asarray(image.convert("RGBa"), np.int16) for image in (rendering, pruned))
    is_alike = (np.abs(before - after).max(2) > _UNLIKE).mean() < _MOST_UNLIKE
    return Pruned(pruned if is_alike else None, Image.fromarray(shown).getbbox())


def _visible(element: Element, size: tuple[int, int], render: Render) -> tuple[Image.Image, Mask]:
    """A mask of the bitmap's cells that show, and the pixels where they do."""
    width, height = (max(2, round(_CELLS * side / max(size))) for side in size)
    rows, columns = np.indices((height, width))
    places = np.dstack([columns, rows, np.full_like(rows, 255)]).astype(np.uint8)
    own, renderings = dict(element.attrib), []
    if not {"width", "height"} & own.keys():
        element.attrib |= {"width": str(size[0]), "height": str(size[1])}
    element.set("style", f"{own.get('style', '')};image-rendering:optimizeSpeed")
    for pixels in (places, 0 * places):
        element.set("href", data_uri(Decoded(Image.fromarray(pixels), size, lossy=False)))
        renderings.append(np.asarray(render().convert("RGBa"), np.float32)[..., :3])
    element.attrib = own
    across, down, strength = np.moveaxis(renderings[0] - renderings[1], 2, 0)
    is_clear = (strength > 0) & (strength >= _CLEARLY * strength.max())
    xs, ys = (np.rint(255 * part / np.maximum(strength, 1)).astype(int) for part in (across, down))
    cells = np.zeros((height, width), bool)
    cells[ys[is_clear].clip(0, height - 1), xs[is_clear].clip(0, width - 1)] = True
    steps = (np.abs(np.diff(xs)) + np.abs(np.diff(ys)))[is_clear[:, 1:] & is_clear[:, :-1]]
    reach = min(int(np.median(steps)) if len(steps) else 0, _WIDEST_GAP) + math.ceil(
        _SPARE * _CELLS / max(size)
    )
    return Image.fromarray(grown(cells, reach + 0.5)).convert("L"), strength > 0
