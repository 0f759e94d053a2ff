"""Bitmaps at the resolution that they are printed at, encoded once for all files."""

import base64
import io
import math
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeVar, cast

import numpy as np
from PIL import Image
from PIL.PngImagePlugin import PngInfo
from zlib_ng import zlib_ng

from deckprint.drawing.bitmaps import FAINTEST, shares_along, without_unseen
from deckprint.drawing.inks import Plate, plates_for
from deckprint.drawing.shapes import Bitmap, Item, Vector, largest_scales
from deckprint.drawing.writers.separation import Separation
from deckprint.system import cache
from deckprint.system.threads import in_parallel
from deckprint.system.units import MM_PER_INCH

Value = TypeVar("Value")

_JPEG_QUALITY, _DEFLATE = 88, 5
_SAMPLES = 3  # across each pixel of a rough reduction
_CLEAR_WHITE = np.uint32(0x00FFFFFF)  # an RGBA pixel as one little-endian number
# Resampling by less than this only blurs, and makes flat artwork compress worse.
_WORTH_REDUCING_PHOTO, _WORTH_REDUCING_FLAT = 1.1, 1.5


class PdfImage(NamedTuple):
    size: tuple[int, int]
    colours: bytes
    is_jpeg: bool
    alpha: bytes | None  # deflated


class WebImage(NamedTuple):
    uri: str
    mask_uri: str | None


class Images:
    def __init__(self, items: Iterable[Item], dpi: float, keep: bool = True, rough: bool = False) -> None:
        """`items` show every bitmap at its largest. With `keep`, encodings are cached between builds.

        With `rough`, a bitmap that is reduced very far is sampled, and not read whole.
        """
        self.dpi, self._keep, self._rough = dpi, keep, rough
        self._densities: dict[str, float] = {}  # the pixels that a unit needs
        self._bitmaps: dict[str, Bitmap] = {}
        self._encoded: dict[str, object] = {}
        for art, scale in largest_scales(items).items():
            bitmap = art.bitmap if isinstance(art, Vector) else art
            if isinstance(bitmap, Bitmap):
                whole = bitmap.cut_from or bitmap.key
                self._densities[whole] = max(scale * dpi / MM_PER_INCH, self._densities.get(whole, 0))
                self._bitmaps |= {bitmap.key: bitmap} if art is bitmap else {}

    def prepare(self, encode: Callable[[Bitmap], object]) -> None:
        """Encode on all cores now what the writer would otherwise encode one by one."""
        list(in_parallel(encode, self._bitmaps.values()))

    def for_pdf(self, bitmap: Bitmap, separation: Separation | None = None) -> PdfImage:
        """In inks, each channel of a bitmap with a ramp says how far along the ramp a pixel is."""

        def encode(image: Image.Image) -> PdfImage:
            alpha, colours = _deflated_alpha(image), _without_alpha(image)
            # JPEG would let the inks overshoot their limit.
            if bitmap.photographic and not separation:
                return PdfImage(image.size, _jpeg(colours), True, alpha)
            if separation and bitmap.ramp:
                channels = len(plates_for(*map(separation.colour, bitmap.ramp)))
                samples = shares_along(colours, bitmap.ramp).repeat(channels).tobytes()
            else:
                samples = (separation.image(colours) if separation else colours).tobytes()
            return PdfImage(image.size, zlib_ng.compress(samples, _DEFLATE), False, alpha)

        return self._once(bitmap, f"pdf {separation and separation.key}", encode)

    def as_film(self, bitmap: Bitmap, separation: Separation, plates: Sequence[Plate]) -> PdfImage:
        """A channel for each plate, dark where it has ink."""

        def encode(image: Image.Image) -> PdfImage:
            film = 255 - separation.on_plates(_without_alpha(image), bitmap.ramp, plates)
            return PdfImage(image.size, zlib_ng.compress(film.tobytes(), 1), False, _deflated_alpha(image))

        return self._once(bitmap, f"film {separation.key} {plates}", encode)

    def for_web(self, bitmap: Bitmap) -> WebImage:
        def encode(image: Image.Image) -> WebImage:
            if not bitmap.photographic:
                return WebImage(_uri(_png(without_unseen(image)), "png"), None)
            mask = _uri(_png(image.getchannel("A")), "png") if image.mode == "RGBA" else None
            return WebImage(_uri(_jpeg(_without_alpha(image)), "jpeg"), mask)

        return self._once(bitmap, "web", encode)

    def _once(self, bitmap: Bitmap, purpose: str, encode: Callable[[Image.Image], Value]) -> Value:
        density = self._densities.get(bitmap.cut_from or bitmap.key)
        size = _reduced_size(bitmap, density) if density else bitmap.image.size
        # Lanczos keeps photos crisp, but rings around flat colours, which also compresses badly.
        method = Image.Resampling.LANCZOS if bitmap.photographic else Image.Resampling.HAMMING
        key = cache.digest("image", bitmap.key, bitmap.photographic, bitmap.ramp, size, purpose, self._rough)

        def compute() -> Value:
            image, sampled = bitmap.image, (_SAMPLES * size[0], _SAMPLES * size[1])
            if self._rough and sampled[0] < image.width:
                image = image.resize(sampled, Image.Resampling.NEAREST)
            return encode(_resized(image, size, method))

        if key not in self._encoded:
            self._encoded[key] = cache.remember(key, compute) if self._keep and density else compute()
        return cast(Value, self._encoded[key])


def _reduced_size(bitmap: Bitmap, pixels_per_unit: float) -> tuple[int, int]:
    width, height = (
        max(1, math.ceil(side * pixels_per_unit)) for side in (bitmap.box.width, bitmap.box.height)
    )
    worth = _WORTH_REDUCING_PHOTO if bitmap.photographic else _WORTH_REDUCING_FLAT
    return (width, height) if max(bitmap.image.size) > worth * max(width, height) else bitmap.image.size


def _resized(image: Image.Image, size: tuple[int, int], method: Image.Resampling) -> Image.Image:
    if size == image.size:
        return image
    # Pillow would premultiply an RGBA image without the quick first reduction.
    premultiplied = image.convert("RGBa") if image.mode == "RGBA" else image
    return premultiplied.resize(size, method, reducing_gap=1.5).convert(image.mode)


def _deflated_alpha(image: Image.Image) -> bytes | None:
    if image.mode != "RGBA":
        return None
    deflater = zlib_ng.compressobj(_DEFLATE, strategy=zlib_ng.Z_RLE)  # a mask is all runs
    return deflater.compress(image.tobytes("raw", "A")) + deflater.flush()


def _without_alpha(image: Image.Image) -> Image.Image:
    """Clear pixels beside the ink take its colour, or viewers would blend a fringe into the edge."""
    if image.mode != "RGBA":
        return image
    pixels = np.frombuffer(image.tobytes(), "<u4").reshape(image.height, image.width)
    is_clear = pixels < FAINTEST << 24
    spread = np.where(is_clear, _CLEAR_WHITE, pixels)
    later, earlier = slice(1, None), slice(-1)
    for clear, inked in (earlier, later), (later, earlier):
        for to, source in (clear, inked), ((..., clear), (..., inked)):
            np.copyto(spread[to], pixels[source], where=is_clear[to] > is_clear[source])
    return Image.frombytes("RGB", image.size, spread.data, "raw", "RGBX")


def _jpeg(image: Image.Image) -> bytes:
    stream = io.BytesIO()
    image.save(stream, "JPEG", quality=_JPEG_QUALITY, subsampling=0)
    return stream.getvalue()


def _png(image: Image.Image) -> bytes:
    """Once its rows are filtered, flat artwork is all runs."""
    stream, tags = io.BytesIO(), PngInfo()
    if image.mode != "L":  # a grey image is a mask
        tags.add(b"sRGB", b"\0")
    image.save(stream, "PNG", compress_level=1, compress_type=zlib_ng.Z_RLE, pnginfo=tags)
    return stream.getvalue()


def _uri(content: bytes, kind: str) -> str:
    return f"data:image/{kind};base64,{base64.b64encode(content).decode()}"
