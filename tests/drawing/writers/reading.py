"""A deck with every kind of artwork, and ways to look inside its PDFs."""

import re
import subprocess
from functools import cache

import numpy as np
from PIL import Image
from pypdf import PdfReader
from pypdf.generic import ContentStream, DecodedStreamObject, IndirectObject

from tests.support import program, tinted_pictures

MIXED = """
name: Mixed (bag) é
order: 2
symbols: [pictures/0.png, photo.jpg, flat.svg, gradient.svg, {text: black, color: black}, 🐶, pictures/1.png]
pictures: {background: keep}
back: true
"""
_SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10">{}</svg>'


def mixed_artwork(folder):
    tinted_pictures(folder / "pictures", 2)
    ys, xs = np.indices((400, 500))
    photo = np.dstack([xs / 2, ys / 2, (xs + ys) / 8]) + np.random.default_rng(1).uniform(0, 5, (400, 500, 3))
    Image.fromarray(photo.astype(np.uint8)).save(folder / "photo.jpg")
    (folder / "flat.svg").write_text(_SVG.format('<path d="M0 0H9L4 8Z" fill="#010008" stroke="#e02"/>'))
    fade = '<linearGradient id="g"><stop stop-color="red"/><stop offset="1" stop-color="#00f" stop-opacity=".5"/>'
    (folder / "gradient.svg").write_text(
        _SVG.format(f'{fade}</linearGradient><ellipse cx="5" cy="5" rx="5" ry="3" fill="url(#g)"/>')
    )
    return folder


@cache
def dictionaries(path):
    """Every dictionary and stream in the file, once."""
    pending, seen, found = [PdfReader(path).trailer], set(), []
    while pending:
        value = pending.pop()
        if isinstance(value, IndirectObject):
            pending += [] if value.idnum in seen else [value.get_object()]
            seen.add(value.idnum)
        elif isinstance(value, dict):
            found.append(value)
            pending += dict.values(value)
        elif isinstance(value, list):
            pending += value
    return found


def of_subtype(path, subtype):
    return [entry for entry in dictionaries(path) if entry.get("/Subtype") == subtype]


@cache
def operations(path):
    """The operands and operator of everything that pages and forms draw."""
    streams = [page["/Contents"] for page in PdfReader(path).pages] + of_subtype(path, "/Form")
    # Most of a stream is the points of its paths, which would be slow to parse.
    content = re.sub(
        rb"(?<=\s)(-?[\d.]+ ){2,6}[mlc](?=\s)", b"", b"\n".join(stream.get_data() for stream in streams)
    )
    joined = DecodedStreamObject()
    joined.set_data(content)
    return [(values, name.decode()) for values, name in ContentStream(joined, None).operations]


def structure(path):
    """All of the file but its streams, as text."""
    return repr([dict(dict.items(entry)) for entry in dictionaries(path)])


def ghostscript(path, device, dpi, target, *options):
    """The first page."""
    settings = f"-sDEVICE={device}", f"-r{dpi}", "-dLastPage=1", "-dPDFSTOPONERROR", *options
    subprocess.run(
        [program("gs"), "-q", "-dNOPAUSE", "-dBATCH", *settings, f"-sOutputFile={target}", path], check=True
    )
    with Image.open(target) as image:
        return np.asarray(image, int)


def poppler(path, dpi, stem):
    done = subprocess.run(
        [program("pdftoppm"), "-r", str(dpi), "-singlefile", path, stem], check=True, capture_output=True
    )
    assert not done.stderr
    with Image.open(f"{stem}.ppm") as image:
        return np.asarray(image, int)


def share_unlike(one, other, block=6, tolerance=48):
    """The share of small blocks whose mean colours differ, which forgives edges that are smoothed differently."""
    rows, columns = (min(a, b) // block for a, b in zip(one.shape[:2], other.shape[:2], strict=True))
    difference = one[: rows * block, : columns * block] - other[: rows * block, : columns * block]
    means = difference.reshape(rows, block, columns, block, -1).mean((1, 3))
    return (np.abs(means).max(-1) > tolerance).mean()
