import io
import struct
import zlib

import numpy as np
import pillow_heif
import pytest
from PIL import Image, ImageCms

from deckprint.drawing.bitmaps import decode
from deckprint.messages.problems import InputError
from deckprint.system.file_kinds import sniff
from tests.symbols.helpers import encoded, photo

pillow_heif.register_heif_opener()
FORMATS = ["PNG", "JPEG", "WEBP", "AVIF", "HEIF", "GIF", "BMP", "TIFF"]
# How a camera stores an upright scene under each EXIF orientation.
STORED = {
    2: "FLIP_LEFT_RIGHT",
    3: "ROTATE_180",
    4: "FLIP_TOP_BOTTOM",
    5: "TRANSPOSE",
    6: "ROTATE_90",
    7: "TRANSVERSE",
    8: "ROTATE_270",
}
SCENE = photo(size=(96, 64))


def difference(content):
    return abs(np.asarray(decode(content, 500).image, int) - np.asarray(SCENE)).mean()


def png(width, height, depth, row, **extra):
    """A grey PNG."""
    header = struct.pack(">IIBBBBB", width, height, depth, 0, 0, 0, 0)
    chunks = {"IHDR": header, **extra, "IDAT": zlib.compress(b"\0" + row), "IEND": b""}
    named = (name.encode() + data for name, data in chunks.items())
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in named
    )


@pytest.mark.parametrize("kind", FORMATS)
def test_formats_are_recognised_by_content(kind):
    content = encoded(SCENE, kind)
    assert sniff(content) == "bitmap" and difference(content) < 8


@pytest.mark.parametrize("kind", FORMATS)
def test_a_truncated_file_is_refused(kind):
    content = encoded(SCENE, kind)
    with pytest.raises(InputError, match="cut short"):
        decode(content[: len(content) * 2 // 3], 500)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF"])
@pytest.mark.parametrize("orientation", STORED)
def test_exif_orientation(orientation, kind):
    exif = Image.Exif()
    exif[0x0112] = orientation
    content = encoded(SCENE.transpose(Image.Transpose[STORED[orientation]]), kind, exif=exif)
    assert difference(content) < 8
    reduced = decode(content, 48)
    assert (reduced.size, reduced.image.size, reduced.image.info) == ((96, 64), (48, 32), {})


def test_cmyk():
    assert difference(encoded(SCENE.convert("CMYK"), "JPEG")) < 8


def test_a_colour_profile_is_applied():
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = profile.replace(b"rXYZ", b"?XYZ").replace(b"bXYZ", b"rXYZ").replace(b"?XYZ", b"bXYZ")
    swapped = swapped.replace("sRGB".encode("utf-16-be"), "sBGR".encode("utf-16-be"))
    assert difference(encoded(Image.merge("RGB", SCENE.split()[::-1]), icc_profile=swapped)) < 2
    assert difference(encoded(SCENE, icc_profile=b"broken")) == 0


def test_sixteen_bit_grey_is_not_clipped():
    assert decode(png(1, 1, 16, b"\x80\x80"), 9).image.getpixel((0, 0)) == (128, 128, 128)


@pytest.mark.parametrize(
    "content",
    [
        pytest.param(png(2, 1, 4, b"\xf3", tRNS=b"\0\x0f"), id="4-bit"),
        pytest.param(png(2, 1, 16, b"\x12\x34\0\0", tRNS=b"\x12\x34"), id="16-bit"),
        pytest.param(encoded(Image.frombytes("P", (2, 1), b"\0\1"), transparency=0, bits=8), id="palette"),
    ],
)
def test_one_transparent_colour(content):
    assert np.asarray(decode(content, 9).image)[0, :, 3].tolist() == [0, 255]


@pytest.mark.parametrize("side", [16_200, 40_000])
def test_a_giant_is_refused_from_its_header(side):
    with pytest.raises(InputError, match="limit of 260 megapixels"):
        decode(png(side, side, 1, b""), 500)


@pytest.mark.parametrize(
    "content", [b"", b"BMW parts list", b"<html><svg>", b"\x1f\x8bnot gzip", b"%PDF-1.7"]
)
def test_other_files_are_no_pictures(content):
    assert sniff(content) is None


@pytest.mark.parametrize(
    ("primaries", "transfer", "stored", "shown"),
    [
        (1, 13, (200, 80, 60), (200, 80, 60)),
        (12, 13, (234, 51, 35), (255, 0, 0)),  # sRGB's red, as Display P3 has it
        (12, 13, (128, 128, 128), (128, 128, 128)),
        (9, 16, (108, 108, 108), (128, 128, 128)),  # 43.8 nits
        (9, 16, (148, 148, 148), (250, 250, 250)),  # the white of paper
        (9, 18, (97, 97, 97), (101, 101, 101)),
    ],
)
def test_a_heics_named_colours_become_srgb(primaries, transfer, stored, shown):
    stream = io.BytesIO()
    pillow_heif.from_pillow(Image.new("RGB", (64, 64), stored)).save(
        stream,
        quality=100,
        chroma=444,
        color_primaries=primaries,
        transfer_characteristics=transfer,
        matrix_coefficients=6,
        full_range_flag=1,
    )
    assert decode(stream.getvalue(), 64).image.getpixel((30, 30)) == pytest.approx(shown, abs=6)
