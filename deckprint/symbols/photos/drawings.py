"""Lifting a photographed drawing off its paper, without the table and the shadows."""

import numpy as np
import shapely
from PIL import Image, ImageFilter

from deckprint.drawing.bitmaps import is_photo
from deckprint.drawing.masks import (
    Mask,
    cover_of,
    extremes,
    grown,
    numbered,
    painted,
    regions,
    shrunk,
    wide_parts,
    without_specks,
)
from deckprint.symbols.photos.grounds import Levels, Pixels, largest_channel, with_alpha
from deckprint.symbols.photos.lighting import enlarged, find_paper, light_on, paper_colour
from deckprint.symbols.photos.marks import VIVID, Marks, is_drawn
from deckprint.symbols.photos.ruling import ruling

_GLANCE, _LOOK = 96, 480  # the longer side, for ruling out most photos, and for all other decisions
_LEAST_SIDE = 96
_SAME_HUE, _SHADED = 0.15, 0.4  # shares of the paper's colour
_SMOOTH, _LEAST_SMOOTH = 10, 0.15  # of 255 between neighbours, and a share of the picture

_LEAST_SHEET, _OFF_CENTRE = 0.25, 0.15  # shares of the picture
_LEAST_SQUARE = 0.86  # of the rectangle around the sheet; a plate fills less
_LEAST_CORNERED = 0.93  # of the sheet, within a few straight sides
_MOST_BY_PAPER = 0.6  # of the edge of a corner that is drawn on
_MOSTLY_FLAT = 0.7
_LEAST_WITHIN = 0.25  # of a mark that touches the sheet's edge

# Of 255, on paper that is made white:
_FAINT, _CLEAR = 11, 30
_MOST_GRAIN = 4.0
_FULL, _MOST_GAIN = 170, 1.7  # the strongest ink is deepened towards the first

# In the pixels of a look:
_RIM, _TABLE_REACH = 4, 22  # the sheet's own edge, and how far a curl or a binding comes in from it
_GAP = 2.5  # half the widest gap in an outline that still encloses paper
_RIPPLE, _RIPPLE_SHARE = 5, 0.25  # JPEG's, beside strong ink, and how strong it is for that ink
_SPECK, _NEARBY, _SMALL_MARK = 10, 20, 120


def lift_drawing(image: Image.Image) -> Image.Image | None:
    """RGBA, as if the paper had been white and evenly lit. None for anything but a drawing on paper."""
    if min(image.size) < _LEAST_SIDE or not _may_be_paper(image):
        return None
    pixels = np.asarray(_reduced(image, _LOOK).filter(ImageFilter.GaussianBlur(0.6)))
    if not (paper := find_paper(pixels)) or not (outline := _sheet_of(paper.bare)):
        return None
    if is_flat(pixels[paper.bare]) and not is_photo(image):  # such as a flag's white band
        return None
    sheet = painted(outline, paper.bare.shape[::-1]) > 0
    light = np.maximum(light_on(paper), 1)
    light *= np.median((pixels / light)[paper.bare], axis=0)  # taking strokes out lightened the grain too
    evened = np.asarray(pixels / light * 255, np.float32)
    depth = largest_channel(np.maximum(255 - evened, 0))
    grain = float(np.median(np.abs(255 - evened[..., 1])[paper.bare]))
    if grain > _MOST_GRAIN:
        return None
    faint = max(_FAINT, 5 * grain)
    sheet = _with_inked_corners(sheet, paper.bare, np.ptp(evened, axis=2) > VIVID)
    inner = shrunk(sheet, _RIM)
    ruled = ruling(depth, inner)
    evened[ruled] = 255
    ink = _marks(np.where(inner & ~ruled, depth, 0), faint, sheet)
    if not is_drawn(Marks(ink, _with_enclosed(ink, inset=0), sheet, evened), paper, light):
        return None
    gain = np.clip(_FULL / np.quantile(depth[ink], 0.95), 1, _MOST_GAIN)
    return _cut(image, light, ink, faint, float(gain))


def is_flat(colours: Pixels) -> bool:
    """Filled in by a program: photographed paper is never of one level."""
    counts = np.bincount(colours[..., 1].ravel())
    usual = int(counts.argmax())
    return bool(counts[max(0, usual - 1) : usual + 2].sum() > _MOSTLY_FLAT * counts.sum())


def _reduced(image: Image.Image, longest: int) -> Image.Image:
    width, height = (max(16, round(side * longest / max(image.size))) for side in image.size)
    return image.resize((width, height), Image.Resampling.BILINEAR, reducing_gap=1.5)


def _may_be_paper(image: Image.Image) -> bool:
    pixels: Pixels = np.asarray(_reduced(image, _GLANCE))
    least, most = extremes(np.ascontiguousarray(pixels[..., 1]), 1)
    is_smooth = most - least < _SMOOTH
    if (colour := paper_colour(pixels, is_smooth)) is None:
        return False
    shares = pixels / np.maximum(colour, 1)
    is_like = (np.ptp(shares, axis=2) < _SAME_HUE) & (shares.min(2) > _SHADED)
    rows, columns = np.nonzero(wide_parts(is_smooth & is_like, 1))
    if len(rows) < _LEAST_SMOOTH * is_like.size:
        return False
    # Paper surrounds the middle.
    height, width = is_like.shape
    quarters = np.bincount(2 * (2 * rows // height) + 2 * columns // width, minlength=4)
    return bool(np.sort(quarters)[1] > _LEAST_SMOOTH * is_like.size / 6)


def _sheet_of(bare: Mask) -> shapely.Geometry | None:
    """Four-sided but for the frame, and in the middle, where neither a sky nor a floor is."""
    if not (parts := regions(wide_parts(bare, _RIM))):
        return None
    sheet = shapely.MultiPolygon([part for part in parts if part.area > 0.1 * parts[0].area]).convex_hull
    frame = shapely.box(0, 0, *bare.shape[::-1])
    off = np.abs(shapely.get_coordinates(sheet.centroid)[0] / bare.shape[::-1] - 0.5).max()
    is_square = sheet.area > _LEAST_SQUARE * (sheet.minimum_rotated_rectangle & frame).area
    has_corners = (
        sheet.simplify(0.1 * sheet.area**0.5).area > _LEAST_CORNERED * sheet.area
    )  # as in perspective
    is_sheet = sheet.area > _LEAST_SHEET * bare.size and off < _OFF_CENTRE and (is_square or has_corners)
    return sheet if is_sheet else None


def _with_inked_corners(sheet: Mask, bare: Mask, vivid: Mask) -> Mask:
    """A table lies beside bare paper. What lies beside ink is more of the drawing, like a sun in a corner."""
    areas = numbered(sheet)
    along = grown(sheet, 1) & ~sheet
    lengths, by_paper = (
        np.bincount(areas.ravel(), part.ravel()) for part in (along, along & grown(bare & sheet, 2 * _RIM))
    )
    is_vivid = np.bincount(areas.ravel(), vivid.ravel()) > np.bincount(areas.ravel()) / 2
    return np.asarray(sheet | (is_vivid & (by_paper < _MOST_BY_PAPER * lengths))[areas])


def _marks(depth: Levels, faint: float, sheet: Mask) -> Mask:
    """Faint ink counts where it joins clearer ink. Dirt does not, nor what keeps to the sheet's edge."""
    strongest = extremes(depth.astype(np.uint8), _RIPPLE)[1]
    ink = without_specks(depth > np.maximum(faint, _RIPPLE_SHARE * strongest), _SPECK)
    areas = numbered(grown(ink, 1.5))

    def count(mask: Mask) -> Levels:
        return np.asarray(np.bincount(areas.ravel(), (ink & mask).ravel()), np.float32)

    framed = np.pad(sheet, 1)
    at_edge, well_within = (shrunk(framed, reach)[1:-1, 1:-1] for reach in (_RIM + 2, _TABLE_REACH))
    sizes = count(ink)
    is_table = (count(~at_edge) > 0) & (count(well_within) < _LEAST_WITHIN * sizes)
    is_mark = (count(depth > max(_CLEAR, 1.5 * faint)) > 2) & ~is_table
    is_near = count(grown(ink & (is_mark & (sizes > _SMALL_MARK))[areas], _NEARBY)) > 0
    return np.asarray(ink & (is_near & ~is_table & (is_mark | (sizes > _SMALL_MARK / 2)))[areas])


def _with_enclosed(ink: Mask, inset: float) -> Mask:
    areas = numbered(np.pad(~grown(ink, _GAP), 1, constant_values=True))
    return shrunk(areas > 0, _GAP + inset)[1:-1, 1:-1]


def _cut(image: Image.Image, light: Levels, ink: Mask, faint: float, gain: float) -> Image.Image:
    body = _with_enclosed(ink, inset=1)

    def full_size(mask: Mask) -> Levels:
        grey = Image.fromarray(mask).convert("L").resize(image.size, Image.Resampling.BILINEAR)
        return cover_of(grey)

    taken = np.maximum(255 - 255 * np.asarray(image, np.float32) / enlarged(light, image.size), 0)
    depth = largest_channel(taken)
    reach = full_size(grown(ink, 1))
    # Outside the body, ink is as opaque as it is strong, or a pale fringe would show on a coloured card.
    alpha = np.maximum(full_size(body), reach * np.clip((depth - faint / 2) / (2 * _CLEAR), 0, 1))
    taken *= (gain * reach / np.maximum(alpha, 0.01))[..., None]
    return Image.fromarray(with_alpha(255 - taken, alpha))
