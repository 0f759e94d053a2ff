"""Picture files as upright sRGB pixels, as a browser shows them, and telling photos, flat and two-colour art apart."""

import gzip
import io
import math
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import replace
from threading import Lock
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageCms, ImageOps

from deckprint.drawing.colours import BLACK, EXPORTED_BLACKS, WHITE, to_rgb
from deckprint.drawing.shapes import Bitmap, Vector
from deckprint.messages.problems import InputError
from deckprint.system.file_kinds import PDF_START

MOST_PIXELS = 260_000_000
MOST_PICTURE_BYTES = 800_000_000
FAINTEST = 3  # of 255: with less opacity, a pixel shows nothing of its colour

_FORMATS = ["PNG", "JPEG", "WEBP", "AVIF", "GIF", "BMP", "TIFF"]
_NCLX, _HEADER_BYTES = ("color_primaries", "transfer_characteristics"), 65536
_GIANT_PIXELS = 30_000_000
_one_giant_at_a_time = Lock()

_limit_lock = Lock()

Light = NDArray[np.float64]

_WHITE_POINT = 0.3127, 0.3290
_SRGB = (0.64, 0.33), (0.30, 0.60), (0.15, 0.06)
_PRIMARIES = {
    9: ((0.708, 0.292), (0.170, 0.797), (0.131, 0.046)),  # BT.2020
    12: ((0.680, 0.320), (0.265, 0.690), (0.150, 0.060)),  # Display P3
}
_PQ, _HLG = 16, 18
_PAPER_NITS = 203  # the white of a sheet of paper in HDR, by BT.2408
_KNEE = 0.8  # of that white; brighter light is pressed into the rest
_STEPS = 4096

_SAMPLE = 96
_MANY_COLOURS = 3000
_GRAIN = 1, 24  # of 255: neighbours in a photo differ by more than the first, and less than the second
_LEAST_SHADED = 0.12  # the share of neighbours that differ a little


Ramp = tuple[str, str]  # the ground, and the ink

_GREY = 2  # of 255: the most that the channels of a grey differ by, after rounding
_ROUNDING = 255  # what undoing the premultiplication can add to that, times the pixel's opacity

_blacks: WeakKeyDictionary[Vector, str | None] = WeakKeyDictionary()  # every page asks again


class Decoded(NamedTuple):
    image: Image.Image  # RGB if opaque, otherwise RGBA; without metadata
    size: tuple[int, int]  # upright, before it was reduced
    lossy: bool


def unzipped(content: bytes, most: int) -> bytes:
    """At most one byte more than `most`, so that the caller can tell."""
    if not content.startswith(b"\x1f\x8b"):
        return content
    try:
        return gzip.GzipFile(fileobj=io.BytesIO(content)).read(most + 1)
    except (OSError, EOFError, zlib.error):
        raise InputError("picture-zip-damaged") from None


def decode(content: bytes, longest: int, shortest: int = 0) -> Decoded:
    """Reduced as far as leaves the longer side `longest` pixels, and the shorter `shortest`."""
    try:
        with suppress(Image.DecompressionBombError, Image.DecompressionBombWarning):
            return _read(content, longest, shortest)
        # Only a picture that Pillow's own limit refuses makes it worth touching.
        with pixel_limit(MOST_PIXELS):
            return _read(content, longest, shortest)
    except Image.DecompressionBombError:
        raise InputError("picture-too-many-pixels", megapixels=MOST_PIXELS // 1_000_000) from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError, IndexError, TypeError):
        raise InputError("picture-damaged") from None


def without_unseen(image: Image.Image) -> Image.Image:
    """An eraser only makes pixels clear, and leaves their colours in the file."""
    if image.mode != "RGBA":
        return image
    pixels = np.frombuffer(image.tobytes(), "<u4")
    return Image.frombytes("RGBA", image.size, (pixels * (pixels >= FAINTEST << 24)).astype("<u4").data)


def _read(content: bytes, longest: int, shortest: int) -> Decoded:
    if content.startswith(PDF_START):
        from deckprint.drawing.pdf_pages import first_page_picture  # PDFium is slow to load

        image, size = first_page_picture(content, longest, shortest)
        return Decoded(image, size, lossy=False)
    image = _opened(content)
    pixels = image.width * image.height
    if pixels > MOST_PIXELS:
        raise Image.DecompressionBombError
    with _one_giant_at_a_time if pixels > _GIANT_PIXELS else nullcontext():
        return _decoded(image, content, longest, shortest)


def _opened(content: bytes) -> Image.Image:
    if content[4:8] == b"ftyp" and b"avif" not in content[8:40]:
        # Slow to load, and most folders hold no HEIC. Registering it would change `Image.open` for everyone.
        from pillow_heif import HeifImageFile

        with suppress(SyntaxError):  # which is how a plugin declines a file
            return HeifImageFile(io.BytesIO(content))
    return Image.open(io.BytesIO(content), formats=_FORMATS)


def _decoded(image: Image.Image, content: bytes, longest: int, shortest: int) -> Decoded:
    sides, lossy = sorted(image.size), image.format in ("JPEG", "MPO", "HEIF", "AVIF", "WEBP")
    scale = min(1.0, max(longest / sides[1], shortest / sides[0]))
    image.draft(None, (math.ceil(image.width * scale), math.ceil(image.height * scale)))
    is_png = image.format == "PNG"
    image.load()
    ImageOps.exif_transpose(image, in_place=True)
    width, height = sides if image.width < image.height else sides[::-1]
    info = dict(image.info)
    if image.format == "AVIF" and (
        named := re.search(rb"colrnclx(..)(..)", content[:_HEADER_BYTES], re.DOTALL)
    ):
        # Pillow does not pass these on, as pillow-heif does.
        info["nclx_profile"] = dict(zip(_NCLX, map(int.from_bytes, named.groups()), strict=True))
    image = _eight_bit(image, png_depth=content[24] if is_png else 0)
    if scale < 1:
        size = max(1, round(width * scale)), max(1, round(height * scale))
        method = Image.Resampling.LANCZOS if lossy else Image.Resampling.HAMMING
        image = image.resize(size, method, reducing_gap=2.0)
    alpha = image.getchannel("A") if image.mode in ("LA", "RGBA") else None
    alpha = alpha if alpha and alpha.getextrema() != (255, 255) else None
    if info.keys() & {"icc_profile", "gamma", "nclx_profile"}:
        colours = _in_srgb(image.convert(image.mode.removesuffix("A")), info)
        if alpha:
            colours.putalpha(alpha)
    else:
        colours = image.convert("RGBA" if alpha else "RGB")
    colours.info = {}
    return Decoded(colours, (width, height), lossy)


def _eight_bit(image: Image.Image, png_depth: int) -> Image.Image:
    """In mode L, LA, RGB, RGBA or CMYK. A plain `convert` clips deep greys and misses their transparency."""
    clear = image.info.get("transparency")
    if image.mode.startswith("I") or image.mode == "F":
        levels = np.asarray(image)
        peak = 65535 if image.mode != "F" else 1 if levels.max() <= 1 else 255
        grey = Image.fromarray(np.clip(levels * np.float32(255 / peak) + 0.5, 0, 255).astype(np.uint8))
        if clear is not None:
            grey.putalpha(Image.fromarray(levels != clear).convert("L"))
        return grey
    if image.mode == "L" and isinstance(clear, int) and png_depth in (2, 4) and clear < 2**png_depth:
        image.info["transparency"] = clear * 255 // (2**png_depth - 1)
    if image.mode == "RGB" and isinstance(clear, tuple) and png_depth == 16:
        image.info["transparency"] = tuple(level >> 8 for level in clear)
    if image.mode in ("CMYK", "LAB"):
        return image if image.mode == "CMYK" else image.convert("RGB")
    mode = ("L" if image.mode in ("1", "L", "LA") else "RGB") + ("A" if image.has_transparency_data else "")
    return image if image.mode == mode else image.convert(mode)


def _in_srgb(image: Image.Image, info: dict[str | tuple[int, int], object]) -> Image.Image:
    profile, gamma = info.get("icc_profile"), info.get("gamma")
    if isinstance(profile, bytes):
        with suppress(ImageCms.PyCMSError, OSError):  # a browser ignores a broken profile too
            source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
            if (source.profile.profile_description or "").startswith("sRGB"):
                return image.convert("RGB")
            return (
                ImageCms.profileToProfile(image, source, ImageCms.createProfile("sRGB"), outputMode="RGB")
                or image
            )
    image = image.convert("RGB")
    if isinstance(named := info.get("nclx_profile"), dict):
        return in_srgb(image, *(named[key] for key in _NCLX))
    if isinstance(gamma, float) and gamma > 0 and abs(gamma * 2.2 - 1) > 0.05 and "srgb" not in info:
        levels = srgb_levels(np.linspace(0, 1, 256) ** (1 / gamma))
        image = image.point(np.round(levels * 255).astype(int).tolist() * 3)
    return image


@contextmanager
def pixel_limit(pixels: int) -> Iterator[None]:
    """For one thread at a time."""
    with _limit_lock:
        before, Image.MAX_IMAGE_PIXELS = Image.MAX_IMAGE_PIXELS, pixels
        try:
            yield
        finally:
            Image.MAX_IMAGE_PIXELS = before


def in_srgb(image: Image.Image, primaries: int, transfer: int) -> Image.Image:
    if primaries not in _PRIMARIES and transfer not in (_PQ, _HLG):
        return image
    to_srgb = np.linalg.solve(_to_xyz(_SRGB), _to_xyz(_PRIMARIES.get(primaries, _SRGB)))
    light = _light(np.arange(256) / 255, transfer).astype(np.float32)[np.asarray(image)] @ to_srgb.T.astype(
        np.float32
    )
    if transfer in (_PQ, _HLG):
        peak = np.maximum(light.max(2, keepdims=True), _KNEE)
        light *= (_KNEE + (1 - _KNEE) * np.tanh((peak - _KNEE) / (1 - _KNEE))) / peak
    levels = np.rint(255 * srgb_levels(np.linspace(0, 1, _STEPS + 1))).astype(np.uint8)
    return Image.fromarray(levels[np.rint(light.clip(0, 1) * _STEPS).astype(np.uint16)])


def srgb_levels(light: Light) -> Light:
    return np.where(light <= 0.0031308, light * 12.92, 1.055 * light ** (1 / 2.4) - 0.055)


def _light(level: Light, transfer: int) -> Light:
    """With 1 for the white of paper."""
    if transfer == _PQ:
        power = level ** (32 / 2523)
        ratio = np.maximum(power - 107 / 128, 0) / (2413 / 128 - 2392 / 128 * power)
        return np.asarray(ratio ** (8192 / 1305) * 10_000 / _PAPER_NITS)
    if transfer == _HLG:  # on a display of 1,000 nits
        scene = np.where(
            level <= 0.5, level**2 / 3, (np.exp((level - 0.55991073) / 0.17883277) + 0.28466892) / 12
        )
        return np.asarray(scene**1.2 * 1000 / _PAPER_NITS)
    return np.where(level <= 0.04045, level / 12.92, ((level + 0.055) / 1.055) ** 2.4)


def _to_xyz(primaries: tuple[tuple[float, float], ...]) -> Light:
    *colours, white = (np.array([x, y, 1 - x - y]) / y for x, y in (*primaries, _WHITE_POINT))
    matrix = np.column_stack(colours)
    return np.asarray(matrix * np.linalg.solve(matrix, white))


def has_many_colours(image: Image.Image) -> bool:
    small = image.resize((_SAMPLE, _SAMPLE), Image.Resampling.NEAREST)
    return min(image.size) >= _SAMPLE and small.getcolors(_MANY_COLOURS) is None


def is_photo(image: Image.Image) -> bool:
    """Unlike `has_many_colours`, this knows a dim or a black-and-white one: few pixels equal their neighbours."""
    pixels = np.asarray(image.convert("L").resize((_SAMPLE, _SAMPLE), Image.Resampling.NEAREST), np.int16)
    shaded = np.abs(np.diff(pixels))
    return min(image.size) >= _SAMPLE and bool(((shaded > 1) & (shaded < 40)).mean() > _LEAST_SHADED)


def is_see_through(image: Image.Image) -> bool:
    """A screenshot may have a few see-through pixels and still stand on a ground."""
    if image.mode != "RGBA":
        return False
    top = image.crop((0, 0, image.width, image.height // 50 + 1))  # in most clip art, it settles the matter
    counts = (np.count_nonzero(np.asarray(part.getchannel("A")) < 250) for part in (top, image))
    return any(count > 0.002 * image.width * image.height for count in counts)


def count_grainy(steps: NDArray[np.int16] | NDArray[np.float32]) -> int:
    """How many of these differences between neighbours are a photo's: neither flat colour nor an edge."""
    return int(((steps > _GRAIN[0]) & (steps < _GRAIN[1])).sum())


def shares_along(image: Image.Image, ramp: Ramp) -> NDArray[np.uint8]:
    """For each pixel, 0 at the ramp's ground and 255 at its ink."""
    ground, ink = (np.array(to_rgb(color)) for color in ramp)
    channel = int(np.abs(ink - ground).argmax())
    reach = ink[channel] - ground[channel]
    shares = (np.arange(256) - ground[channel]) / reach if reach else np.ones(256)
    return np.asarray(image.getchannel(channel).point((shares.clip(0, 1) * 255).round().astype(int).tolist()))


def along(shares: NDArray[np.uint8], ramp: Ramp) -> Image.Image:
    """The reverse of `shares_along`."""
    colours = np.linspace(to_rgb(ramp[0]), to_rgb(ramp[1]), 256).round().astype(np.uint8)
    return Image.fromarray(colours[shares])


def in_black_ink(vector: Vector) -> Bitmap:
    """Its bitmap, for the black plate alone if it has only black and greys."""
    if vector.bitmap.ramp:
        return vector.bitmap
    if vector not in _blacks:
        _blacks[vector] = _black_of(vector.bitmap.image)
    black = _blacks[vector]
    return replace(vector.bitmap, ramp=(WHITE, black)) if black else vector.bitmap


def _black_of(image: Image.Image) -> str | None:
    pixels = np.asarray(image.convert("RGBA")).reshape(-1, 4)
    pixels = pixels[pixels[:, 3] > 0].astype(np.int16)
    if not len(pixels):
        return None
    spread = np.ptp(pixels[:, :3], axis=1) - _ROUNDING // pixels[:, 3]
    for black in (*EXPORTED_BLACKS, BLACK):
        levels = np.array(to_rgb(black))
        is_used = black == BLACK or (pixels[:, :3] == levels).all(1).any()
        if is_used and spread.max() <= _GREY + np.ptp(levels):
            return black
    return None
