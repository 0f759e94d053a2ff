import base64
import gzip
import io
import re
from pathlib import Path

import numpy as np
import pytest
from pypdf import PdfReader

from deckprint.drawing.shapes import Drawing, Page, Shape, Stamp
from deckprint.drawing.svg_art import svg_art
from deckprint.drawing.svg_cleaning import clean_svg
from deckprint.drawing.writers.images import Images
from deckprint.drawing.writers.pdf import page_image, pdf_bytes
from deckprint.drawing.writers.pdf_metadata import PdfOptions
from deckprint.drawing.writers.svg import SvgWriter
from deckprint.engines.pdfium import first_page
from deckprint.messages.problems import InputError
from deckprint.system.file_kinds import sniff
from tests.support import svg_pixels
from tests.symbols.helpers import encoded, photo

DISC = '<circle cx="50" cy="50" r="40" fill="red"/>'
FLAT = {
    "strokes": '<path d="M10 10Q90 0 80 80z" fill="gold" stroke="navy" stroke-width="6" stroke-dasharray="9 4"/>',
    "even-odd": '<path d="M5 5h90v90h-90zM30 30h40v40h-40z" fill-rule="evenodd"/>',
    "skewed pen": '<circle r="20" transform="matrix(2 0 .5 1 50 50)" fill="none" stroke="red" stroke-width="8"/>',
    "css and use": '<style>.a{fill:teal}</style><rect id="r" class="a" width="30" height="30"/><use href="#r" x="50"/>',
    "miter limits": '<g fill="none" stroke="red" stroke-width="12"><path d="M5 5L45 15 5 25" stroke-miterlimit="10"/>'
    '<path d="M5 55L45 65 5 75"/></g>',
    "unused gradient": f'<linearGradient id="g"><stop stop-color="red"/></linearGradient>{DISC}',
    "overhang": '<circle cx="90" cy="90" r="40" fill="red"/>',
    "clip": f'<clipPath id="c"><path d="M0 0h100L0 100z"/></clipPath><g clip-path="url(#c)">{DISC}</g>',
}
RICH = {
    "gradient": '<linearGradient id="g"><stop stop-color="red"/><stop offset="1" stop-color="blue"/></linearGradient>'
    '<rect width="90" height="90" fill="url(#g)"/>',
    "even-odd clip": '<clipPath id="c"><path d="M5 5h90v90h-90zM30 30h40v40h-40z" clip-rule="evenodd"/></clipPath>'
    f'<g clip-path="url(#c)">{DISC}</g>',
    "faint pen": '<circle cx="50" cy="50" r="30" stroke="red" stroke-width="20" stroke-opacity=".4"/>',
    "dash offset": '<path d="M0 50H100" stroke="red" stroke-width="30" stroke-dasharray="20" stroke-dashoffset="10"/>',
    "opacity": f'{DISC}<rect width="60" height="60" fill="blue" opacity=".5"/>',
    "blur": f'<filter id="f"><feGaussianBlur stdDeviation="3"/></filter><g filter="url(#f)">{DISC}</g>',
    "noise": '<filter id="f"><feTurbulence baseFrequency=".03"/></filter>'
    '<rect width="99" height="99" filter="url(#f)"/>',
}


def svg(body, size='viewBox="0 0 100 100"'):
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{body}</svg>'.encode()


@pytest.mark.parametrize("feature", FLAT | RICH)
@pytest.mark.sampled(3)
def test_the_pdf_looks_like_the_svg(feature):
    content = svg((FLAT | RICH)[feature])
    Path("art.svg").write_bytes(content)
    art = svg_art(content).art
    page = Page(100, 100, (Stamp(art),))
    pixels = np.asarray(page_image(page, Images(page.items, 150, keep=False), (200, 200)), int)
    assert (abs(pixels - svg_pixels("art.svg", 200)).max(2) > 60).mean() < 0.01
    assert isinstance(art, Drawing) == (feature in FLAT)


@pytest.mark.parametrize("fill", ["red", "url(#g)"])
@pytest.mark.parametrize(
    "font",
    [
        "",
        'font-family="sans-serif"',
        'font-family="No Such Font" font-weight="bold"',
        'style="font: bold 50px sans-serif"',
        'style="font-family:Helvetica, Arial;font-weight:normal" stroke="teal"',
    ],
)
def test_a_wide_logo_with_text_stays_vector_in_every_format(font, fill):
    fade = (
        '<linearGradient id="g"><stop stop-color="red"/><stop offset="1" stop-color="blue"/></linearGradient>'
    )
    body = f'{fade}<circle cx="40" cy="35" r="30" fill="{fill}"/>'
    body += f'<text x="90" y="55" font-size="55" {font}>Box office</text>'
    art = svg_art(svg(body, 'viewBox="0 0 900 70"')).art
    page = Page(100, 8, (Stamp(art),))
    images = Images(page.items, 150, keep=False)
    pdf = PdfReader(io.BytesIO(pdf_bytes([page], images, PdfOptions())))
    assert not pdf.pages[0].images and not re.search(b"<image|<text", SvgWriter(images).page(page, ""))
    letters = np.asarray(page_image(page, images, (900, 72)))[:, 90:].max(2) < 160
    # Regular or bold, and not the hairline that is the built-in font's default.
    assert letters.sum() > 2600 and 200 < np.ptp(np.nonzero(letters)[1]) < 300


def test_shapes_keep_their_points_colours_and_pens():
    pen = 'stroke="#010008" stroke-width="3" stroke-linecap="square" stroke-miterlimit="7" stroke-dasharray="2 1"'
    (shape,) = svg_art(svg(f'<path d="M30 30H60C60 40 50 60 40 60z" fill="#fe7f80" {pen}/>')).art.items
    path = ("M", (30, 30)), ("L", (60, 30)), ("C", (60, 40, 50, 60, 40, 60)), ("Z", ())
    assert shape == Shape(path, "#fe7f80", "#010008", 3, (2, 1), cap="square", join="miter", miter_limit=7)


def test_shapes_are_read_alike_after_pdfium_starts_afresh():
    first = svg_art(svg(DISC)).art
    with first_page(svg_art(svg(RICH["gradient"])).art.pdf + b"\n%" + b" " * 11_000_000):
        pass
    assert [svg_art(svg(DISC)).art.items for _ in range(2)] == [first.items] * 2


def test_a_gradient_stays_vector():
    assert b"/Shading" in svg_art(svg(RICH["gradient"])).art.pdf


@pytest.mark.parametrize(
    "size",
    [
        'width="20cm" height="100mm"',
        'viewBox="0,0,200,100"',
        'width="100%" height="100%" viewBox="0 0 200 100"',
    ],
)
def test_sizes(size):
    assert svg_art(svg(DISC, size)).art.box == (0, 0, 100, 50)


@pytest.mark.parametrize(
    "content",
    [
        pytest.param(gzip.compress(svg(DISC), mtime=0), id="svgz"),
        pytest.param(svg(DISC).decode().encode("utf-16"), id="utf-16"),
        pytest.param(b'\xef\xbb\xbf<?xml version="1.0"?><!-- hi -->' + svg(DISC), id="prologue"),
        pytest.param(
            b'<!DOCTYPE svg [<!ENTITY c "red">]>' + svg(DISC.replace("red", "&c;")), id="illustrator"
        ),
    ],
)
def test_files_as_programs_save_them(content):
    assert sniff(content) == "svg" and svg_art(content).art.key == svg_art(svg(DISC)).art.key


@pytest.mark.parametrize(
    "body",
    [
        "<script>unwanted()</script>",
        '<rect onload="unwanted()"/>',
        '<a href="javascript:unwanted()"><rect/></a>',
        "<foreignObject><p>unwanted</p></foreignObject>",
        '<set attributeName="href" to="unwanted"/>',
        '<image href="https://unwanted.invalid/a.png"/>',
        '<use href="unwanted.svg#a"/>',
        '<style>@import "unwanted.css"; a {fill: url(https://unwanted.invalid)}</style>',
        f'<image href="data:image/svg+xml;base64,{base64.b64encode(svg("<script>unwanted</script>")).decode()}"/>',
    ],
)
def test_scripts_and_outside_links_are_dropped(body):
    cleaned = clean_svg(svg(body + DISC))
    images = (image.get("href", ",").partition(",")[2] for image in cleaned.root.iter("image"))
    content = cleaned.to_bytes() + b"".join(map(base64.b64decode, images))
    assert b"unwanted" not in content and b"<circle" in content


def test_linked_pictures_come_from_the_folder_alone(tmp_path):
    folder = tmp_path / "art"
    folder.mkdir()
    for path in folder / "near.png", tmp_path / "far.png":
        path.write_bytes(encoded(photo()))
    links = ["near.png", "../far.png", tmp_path / "far.png", (tmp_path / "far.png").as_uri()]
    cleaned = clean_svg(svg("".join(f'<image href="{link}"/>' for link in links)), folder)
    assert cleaned.to_bytes().count(b"data:image/png") == 1 and cleaned.left_out == ["far.png"] * 3


USES = "".join(f'<g id="a{n + 1}">' + f'<use href="#a{n}"/>' * 9 + "</g>" for n in range(9))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        pytest.param(
            b'<!DOCTYPE svg [<!ENTITY a "x"><!ENTITY b "&a;&a;">]>' + svg("&b;"), "entity `b`", id="entities"
        ),
        pytest.param(
            b'<!DOCTYPE svg [<!ENTITY a SYSTEM "a.txt">]>' + svg("&a;"), "entity `a`", id="external"
        ),
        pytest.param(svg("<g>" * 200 + "</g>" * 200), "100 levels", id="nesting"),
        pytest.param(svg('<rect id="a0"/>' + USES), "500,000 elements", id="uses"),
        pytest.param(svg(DISC)[:-9], "cut short", id="truncated"),
    ],
)
def test_refusals_name_the_cause(content, cause):
    with pytest.raises(InputError, match=cause):
        svg_art(content)
