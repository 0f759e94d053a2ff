"""Picture files as upright sRGB pixels, the way a browser shows them."""

import gzip
import io
import math
import re
import zlib
from contextlib import nullcontext, suppress
from threading import Lock
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageCms, ImageOps

from deckprint.artwork.pillow_settings import no_pillow_warnings, pixel_limit
from deckprint.artwork.wide_colour import in_srgb, srgb_levels
from deckprint.errors import InputError
from deckprint.support.file_kinds import PDF_START

MOST_PIXELS = 260_000_000
MOST_PICTURE_BYTES = 800_000_000
FAINTEST = 3  # of 255: with less opacity, a pixel shows nothing of its colour

_FORMATS = ["PNG", "JPEG", "WEBP", "AVIF", "GIF", "BMP", "TIFF"]
_NCLX, _HEADER_BYTES = ("color_primaries", "transfer_characteristics"), 65536
_GIANT_PIXELS = 30_000_000
_one_giant_at_a_time = Lock()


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
        with no_pillow_warnings():  # about size, or damaged metadata, which is dropped anyway
            with suppress(Image.DecompressionBombError):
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
        from deckprint.artwork.pdf_picture import first_page_picture  # PDFium is slow to load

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
