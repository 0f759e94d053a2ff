"""Taking away the rectangle that fills an SVG behind its picture, which stays a vector."""

from collections.abc import Iterator
from copy import deepcopy
from itertools import islice
from pathlib import Path
from xml.etree.ElementTree import Element

import numpy as np
import shapely
from PIL import Image

from deckprint.drawing.colours import to_hex
from deckprint.drawing.masks import VISIBLE, grown, regions
from deckprint.drawing.svg_art import svg_picture
from deckprint.drawing.svg_cleaning import CleanSvg, clean_svg
from deckprint.symbols.photos.grounds import Lifted, is_field, lift
from deckprint.symbols.photos.subjects import ground_fault, is_line_art

_GROUNDS = ("rect", "path", "polygon", "use")
_PAINTED = (*_GROUNDS, "circle", "ellipse", "line", "polyline", "image", "text")
_MOST_LAYERS = 3  # an editor's white page often lies under the ground
_GLANCE, _LOOK = 64, 768  # pixels
_COVERS = 0.99  # of the picture
_MOST_ON_BORDER = 0.3
_FLAGS = (3 / 2, 5 / 3, 19 / 10, 2)  # their usual proportions
_PALE = 215  # of 255
_LEAST_HOLE = 9  # pixels


def without_ground(content: bytes, folder: Path | None, image: Image.Image, insist: bool) -> bytes | None:
    """`image` shows the SVG. None if it has no such rectangle, or a bitmap of it would keep its ground."""
    if not _is_covered(image):
        return None
    svg, lifted = clean_svg(content, folder), None
    layers = 0
    for at in range(_MOST_LAYERS):
        if not _is_ground(svg, at):
            break
        layers += 1
    if not layers:
        return None
    if not insist:
        lifted = lift(svg_picture(svg, _LOOK).convert("RGB"), False)
        if (
            not lifted
            or is_field(lifted)
            or _needs_it(lifted)
            or (not is_line_art(lifted) and ground_fault(lifted))
        ):
            return None
    for parent, element in list(islice(_painted(svg.root), layers)):
        parent.remove(element)
    rest = svg_picture(svg, _LOOK)
    if _is_covered(rest) or np.asarray(rest)[..., 3].max() < VISIBLE:
        return None
    if lifted:
        if _on_border(rest) > _MOST_ON_BORDER:  # a flag's stripes, between which the field shows
            return None
        _fill_enclosed(svg.root, lifted, rest)
    return svg.to_bytes()


def _needs_it(lifted: Lifted) -> bool:
    """A white figure would vanish on the card, and an emblem on white in just a flag's proportions is a flag."""
    pixels, (width, height) = np.asarray(lifted.image), lifted.image.size
    is_pale = (pixels[pixels[..., 3] == 255][:, :3].min(1) > _PALE).sum() > 0.9 * (
        pixels[..., 3] == 255
    ).sum()
    is_flag = any(abs(width / height - shape) < 0.01 for shape in _FLAGS)
    return bool(is_pale or (is_flag and min(lifted.flat_colour or [0]) > _PALE))


def _is_covered(image: Image.Image) -> bool:
    corner = image.crop((1, 1, 2, 2)).convert("RGBA")  # in most clip art, it settles the matter
    return bool(
        corner.tobytes()[3] and (np.asarray(image.convert("RGBA"))[1:-1, 1:-1, 3] > 250).mean() > _COVERS
    )


def _on_border(image: Image.Image) -> float:
    inked = np.asarray(image)[..., 3] > VISIBLE
    return float(np.concatenate([inked[0], inked[-1], inked[:, 0], inked[:, -1]]).mean())


def _painted(parent: Element) -> Iterator[tuple[Element, Element]]:
    """From the back to the front, each with its parent."""
    for child in parent:
        if child.tag in ("g", "svg", "switch"):
            yield from _painted(child)
        elif child.tag in _PAINTED:
            yield parent, child


def _is_ground(svg: CleanSvg, at: int) -> bool:
    """Drawing it alone settles what its styles, units and transforms come to."""
    alone = deepcopy(svg.root)
    elements = list(_painted(alone))
    if at >= len(elements) - 1 or elements[at][1].tag not in _GROUNDS:
        return False
    for _, element in elements[:at] + elements[at + 1 :]:
        element.clear()
        element.tag = "g"
    image = svg_picture(CleanSvg(alone), _GLANCE)
    # Editors also leave an unfilled rectangle as a frame.
    return _is_covered(image) or not image.getbbox()


def _fill_enclosed(root: Element, lifted: Lifted, rest: Image.Image) -> None:
    """As in a bitmap, the ground stays where the drawing encloses it."""
    kept, alpha = np.asarray(lifted.image)[..., 3] == 255, np.asarray(rest)[..., 3]
    holes = [part for part in regions(kept & grown(kept & (alpha < 128), 2)) if part.area > _LEAST_HOLE]
    if not holes or not lifted.flat_colour:
        return
    left, top, width, height = map(float, root.attrib["viewBox"].replace(",", " ").split())
    scale, centre = max(width / rest.width, height / rest.height), (left + width / 2, top + height / 2)
    rings = (
        (shapely.get_coordinates(ring) - np.divide(rest.size, 2)) * scale + centre
        for ring in shapely.get_rings(shapely.simplify(holes, 0.6))
    )
    path = "".join("M" + " ".join(f"{x:.6g},{y:.6g}" for x, y in ring) + "Z" for ring in rings)
    style = f"fill:{to_hex(lifted.flat_colour)};fill-rule:evenodd;stroke:none"
    root.insert(0, Element("path", d=path, style=style))
