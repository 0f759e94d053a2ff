"""Finding things on a rendered page, in millimetres."""

import io
import re

import contourpy
import numpy as np
import pypdfium2 as pdfium
import resvg_py
import shapely
from PIL import Image

from deckprint.system.units import POINTS_PER_MM

SCALE = 5  # pixels to the millimetre; smoothed edges make measurements much finer than that


def page_pixels(path, number=0, scale=SCALE):
    """At exactly `scale`: PDFium alone would stretch the page to a whole number of pixels."""
    page = pdfium.PdfDocument(path.read_bytes())[number]
    width, height = page.get_size()
    zoom = scale / POINTS_PER_MM
    bitmap = pdfium.PdfBitmap.new_native(
        round(width * zoom), round(height * zoom), pdfium.raw.FPDFBitmap_BGR, rev_byteorder=False
    )
    bitmap.fill_rect((255, 255, 255, 255), 0, 0, bitmap.width, bitmap.height)
    matrix = pdfium.raw.FS_MATRIX(zoom, 0, 0, zoom, 0, 0)
    clip = pdfium.raw.FS_RECTF(0, 0, bitmap.width, bitmap.height)
    pdfium.raw.FPDF_RenderPageBitmapWithMatrix(bitmap, page, matrix, clip, 0)
    return bitmap.to_numpy()[..., ::-1].astype(np.int16)


def drawing_pixels(svg, scale=SCALE):
    """An SVG's text at exactly `scale`: resvg alone would round its size to whole pixels at 96 dpi."""
    sized = re.sub(
        r'(width|height)="([\d.]+)mm"', lambda side: f'{side[1]}="{float(side[2]) * scale}"', svg, count=2
    )
    png = resvg_py.svg_to_bytes(svg_string=sized, background="white", skip_system_fonts=True)
    return np.asarray(Image.open(io.BytesIO(bytes(png))).convert("RGB"), np.int16)


def page_sizes(path):
    pages = pdfium.PdfDocument(path.read_bytes())
    return [tuple(round(side / POINTS_PER_MM, 2) for side in page.get_size()) for page in pages]


def patches(cover, scale=SCALE, least_area=0.0):
    """The outer edges of where `cover`, from 0 to 1, is over a half."""
    lines = contourpy.contour_generator(z=np.pad(np.asarray(cover, float), 1)).lines(0.5)
    rings = [shapely.Polygon((line - 0.5) / scale) for line in lines if len(line) > 3]
    rings = [ring for ring in rings if ring.area > least_area]
    inner = set(shapely.STRtree(rings).query(rings, "contains_properly")[1]) if rings else set()
    return [ring for at, ring in enumerate(rings) if at not in inner]


def inked(pixels):
    """How far each pixel is from bare paper, for colours that have a channel at 0."""
    return 1 - pixels.min(-1) / 255


def tinted(pixels, tint, tolerance=12):
    return np.abs(pixels - np.array(tint, np.int16)).max(-1) <= tolerance


def within(pixels, region, scale=SCALE):
    """The pixels whose centres lie in the region."""
    mask = np.zeros(pixels.shape[:2], bool)
    rows = (np.arange(len(mask)) + 0.5) / scale
    lines = shapely.linestrings([[(-1, y), (mask.shape[1] / scale + 1, y)] for y in rows])
    runs, run_rows = shapely.get_parts(shapely.intersection(lines, region), return_index=True)
    for row, (left, _, right, _) in zip(run_rows, shapely.bounds(runs) * scale, strict=True):
        if right > left:
            mask[row, max(0, round(left)) : max(0, round(right))] = True
    found = pixels[mask]
    assert len(found)
    return found


def nearest(patch, others):
    return min(others, key=lambda other: other.centroid.distance(patch.centroid))
