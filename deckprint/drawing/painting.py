"""Any artwork as pixels, for the code that looks at it rather than prints it."""

import io
from base64 import b64encode
from collections.abc import Iterable
from itertools import count

from PIL import Image

from deckprint.drawing.shapes import Art, Bitmap, Box, Curve, Drawing, Item, Matrix, Shape, Stamp
from deckprint.engines.resvg import svg_pixels


def painting(art: Art, window: Box, size: tuple[int, int]) -> Image.Image:
    """RGBA. The window is in the art's units, and has the proportions of `size`."""
    body = _Markup().art(art, size[0] / window.width)
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{size[0]}" height="{size[1]}" '
        f'viewBox="{window.left} {window.top} {window.width} {window.height}">{body}</svg>'
    )
    return svg_pixels(svg)


class _Markup:
    """`scale` is always in pixels to a unit."""

    def __init__(self) -> None:
        self._clips = count()

    def art(self, art: Art, scale: float) -> str:
        if isinstance(art, Drawing):
            return self._items(art.items, scale)
        return _image(art if isinstance(art, Bitmap) else art.bitmap, scale)

    def _items(self, items: Iterable[Item], scale: float) -> str:
        return "".join(self._item(item, scale) for item in items)

    def _item(self, item: Item, scale: float) -> str:
        if isinstance(item, Shape):
            return _shape(item)
        scale *= item.matrix.scale
        if isinstance(item, Stamp):
            return _moved(self.art(item.art, scale), item.matrix)
        body = self._items(item.items, scale)
        if item.clip:
            name = f"clip{next(self._clips)}"
            clip = f'<clipPath id="{name}"><path d="{_path(item.clip)}"/></clipPath>'
            body = f'{clip}<g clip-path="url(#{name})">{body}</g>'
        return _moved(body, item.matrix)


def _moved(body: str, matrix: Matrix) -> str:
    return f'<g transform="matrix({" ".join(map(str, matrix))})">{body}</g>'


def _path(path: Curve) -> str:
    return "".join(verb + " ".join(f"{number:.6g}" for number in numbers) for verb, numbers in path)


def _shape(shape: Shape) -> str:
    paint = f'fill="{shape.fill or "none"}" fill-rule="{"evenodd" if shape.even_odd else "nonzero"}"'
    if shape.stroke:
        paint += (
            f' stroke="{shape.stroke}" stroke-width="{shape.width}" stroke-linecap="{shape.cap}"'
            f' stroke-linejoin="{shape.join}" stroke-miterlimit="{shape.miter_limit}"'
            f' stroke-dasharray="{" ".join(map(str, shape.dash)) or "none"}"'
        )
    return f'<path d="{_path(shape.path)}" {paint}/>'


def _image(bitmap: Bitmap, scale: float) -> str:
    box, stream = bitmap.box, io.BytesIO()
    # resvg skips pixels when it reduces a picture.
    size = max(1, round(box.width * scale)), max(1, round(box.height * scale))
    bitmap.image.resize(size, Image.Resampling.BICUBIC, reducing_gap=2).save(stream, "PNG", compress_level=0)
    return (
        f'<image x="{box.left}" y="{box.top}" width="{box.width}" height="{box.height}" '
        f'preserveAspectRatio="none" href="data:image/png;base64,{b64encode(stream.getvalue()).decode()}"/>'
    )
