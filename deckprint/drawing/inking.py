"""Where the black goes when a picture of flat colours becomes a page of a colouring book."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from deckprint.drawing.colours import lab
from deckprint.drawing.geometry import Floats
from deckprint.drawing.masks import (
    Mask,
    Numbers,
    extremes,
    grown,
    joined,
    numbered,
    rim_of,
    shrunk,
    skeleton,
    wide_parts,
    without_specks,
)

ACROSS = 400  # the diameter of the circle around a picture while it is inked
CONTOUR = 0.023 * ACROSS  # over 0.25 mm on a symbol of 12 mm
INNER_LINE = 0.016 * ACROSS  # a pixel and a half of a 200 dpi copy, on the same symbol
_SLENDER = 0.036 * ACROSS  # a narrower limb would leave no white between two lines

Pixels = NDArray[np.uint8]

_BLEND = 5  # of 255: a pixel this far from both its darkest and its lightest neighbour is a mix of them
_SAME = 5.0  # in CIELAB units: colours as near as this are one
_MOST_COLOURS = 48  # any rarer ones count as the nearest of these
_STEP = 11  # of 255: a border with less contrast than this is only a band of a gradient
_CLEAR, _UNKNOWN = 254, 255  # beside the palette's own numbers; what stays unknown is thin, and black

_DARK = 110  # of 255 in every channel: black and dark brown, but not a deep red or green
_HAIR_DEPTH = 45  # of 255: how much a hairline darkens its ground
# In CIELAB units:
_DISTINCT = 7.0  # a smaller step is only shading
_SHADING = 24.0  # and so is this, within one hue, in a drawing that outlines what matters
_HIGHLIGHT = 60.0  # the most that a gleam differs from what it lies on, in such a drawing
_OFF_BLACK = 6.0  # a dark fill is this much lighter than the lines on it
_BOLD_STEP = 12.0  # how much darker than its ground a mark is, if it is more than shading
_ONE_HUE = 0.9  # the cosine of the angle between two hues that count as one
# In pixels:
_HAIR = 1  # how far a hairline reaches to each side of its middle
_LEAST_HAIR = 70  # a smaller one is only the tip of a patch
_STROKE = 0.03 * ACROSS  # a narrower patch is one line, not two
_MARK = 0.062 * ACROSS  # a narrower patch that lies by itself is solid: a clock's hand, or a sun's ray
_BOLD = 0.07 * ACROSS  # a narrower dark part is always solid
_DOT = (0.05 * ACROSS) ** 2  # a smaller patch has no room for a ring
_ISLAND = (0.13 * ACROSS) ** 2  # a smaller piece by itself is solid: a raindrop
_LARGEST_SOLID = 0.145 * ACROSS**2  # the patch in the middle of a football
_LARGEST_IN_DARK = 0.015 * ACROSS**2  # the same, for a thing that is dark itself
_SLIVER = (0.016 * ACROSS) ** 2  # less white than this only clogs
# As shares:
_DARK_PIECE = 0.3  # of the figure, in one piece: with less, it only has dark details
_DARK_IN_ALL = 0.48  # the same, in all its pieces; a football has less, and a lion's mane more
_MOSTLY = 0.8  # of a border or an area
_PARTLY = 0.3  # of a border or an area


def line_along(middle: Mask, width: float) -> Mask:
    return grown(middle, width / 2 - 0.3)  # the middle itself has some width


def contour(figure: Mask, black: Mask) -> Mask:
    """A closed line around the figure. Where the figure is `black` already, it does not grow."""
    body = figure & grown(wide_parts(figure, _SLENDER / 2), _SLENDER / 3)  # with its corners
    limbs, rim = figure & ~body, rim_of(figure) & body
    ink = line_along(rim & ~black, CONTOUR) | (grown(rim & black, CONTOUR - 1) & figure) | limbs
    if limbs.any():
        middle = skeleton(figure & grown(limbs, _SLENDER / 2)) & grown(limbs, 2)
        ink |= line_along(middle, INNER_LINE)
    return ink


class Patches:
    """The borders have an entry for each pair of neighbouring pixels that lie in different patches."""

    def __init__(self, numbers: Numbers, colours: Floats, areas: Numbers, is_clear: Mask) -> None:
        self.numbers, self.colours, self.areas, self.is_clear = numbers, colours, areas, is_clear
        self.seen = lab(colours.astype(np.uint8))
        cells, steps = numbers.ravel(), (1, numbers.shape[1])
        found = [np.flatnonzero(cells[step:] != cells[:-step]) for step in steps]
        self.places = np.concatenate(found)  # of the upper or left pixel, counted along the rows
        self.firsts = cells[self.places]
        self.seconds = np.concatenate([cells[at + step] for at, step in zip(found, steps, strict=True)])
        self._owners = np.concatenate([self.firsts, self.seconds])
        self._lengths = np.maximum(np.bincount(self._owners, minlength=len(areas)), 1)

    def pixels(self, is_chosen: Mask) -> Mask:
        return is_chosen.take(self.numbers) if is_chosen.any() else np.zeros(self.numbers.shape, bool)

    def border_pixels(self, is_chosen: Mask) -> Mask:
        pixels = np.zeros(self.numbers.shape, bool)
        pixels.flat[self.places[is_chosen]] = True
        return pixels

    def share_of(self, pixels: Mask) -> Floats:
        """How much of each patch's area they cover."""
        return np.bincount(self.numbers[pixels], minlength=len(self.areas)) / self.areas

    def share_along(self, for_firsts: Mask, for_seconds: Mask) -> Floats:
        """How much of each patch's border is chosen, as seen from its own side."""
        chosen = np.concatenate([for_firsts, for_seconds])
        return np.bincount(self._owners[chosen], minlength=len(self.areas)) / self._lengths

    def share_beside(self, is_kind: Mask) -> Floats:
        return self.share_along(is_kind[self.seconds], is_kind[self.firsts])

    def share_darker(self, by: float) -> Floats:
        """Along how much of its border each patch is darker than its neighbour."""
        rise = self.seen[self.seconds, 0] - self.seen[self.firsts, 0]
        return self.share_along(rise > by, -rise > by)

    def share_of_chief(self) -> Floats:
        """How much of each patch's border is with its chief neighbour."""
        count = len(self.areas)
        codes = self._owners * count + np.concatenate([self.seconds, self.firsts])
        pairs, lengths = np.unique(codes, return_counts=True)
        longest = np.zeros(count, np.intp)
        np.maximum.at(longest, pairs // count, lengths)
        return longest / self._lengths


def patches_of(rgb: Pixels, figure: Mask, blur: int) -> Patches:
    """`blur` is how many pixels an edge is smeared to each side."""
    bands = np.ascontiguousarray(rgb.transpose(2, 0, 1))
    is_mixed, contrast = np.zeros_like(figure), np.zeros(figure.shape, np.uint8)
    for band in bands:
        least, most = extremes(band, blur)
        is_mixed |= np.minimum(band - least, most - band) > np.maximum((most - least) // 6, _BLEND)
        np.maximum(contrast, most - least, out=contrast)
    shades, palette = _quantised(bands, figure & ~is_mixed)
    shades[~figure] = _CLEAR
    _spread(shades)
    # Resampling and JPEG leave slivers along an edge, which would break its line.
    least, most = extremes(shades, 1)
    shades[figure & ~grown(least == most, 1.5)] = _UNKNOWN
    _spread(shades)
    numbers = numbered(shades)
    areas = np.bincount(numbers.ravel())
    shade_of = np.zeros(len(areas), np.uint8)
    shade_of[numbers] = shades
    return _without_bands(Patches(numbers, palette[shade_of], areas, shade_of == _CLEAR), contrast)


def _quantised(bands: Pixels, is_pure: Mask) -> tuple[Pixels, Floats]:
    """Each pure pixel's number in a palette of the commonest colours, and that palette."""
    red, green, blue = (bands >> 3).astype(np.uint16)
    codes = red << 10 | green << 5 | blue
    counts = np.bincount(codes[is_pure], minlength=1 << 15)
    used = np.flatnonzero(counts)
    colours = (np.stack([used >> 10, used >> 5 & 31, used & 31], axis=1) * 8 + 4).astype(np.uint8)
    seen, waiting = lab(colours), counts[used]
    palette, nearest = np.zeros((256, 3)), np.full(len(used), np.inf)
    table = np.full(1 << 15, _UNKNOWN, np.uint8)
    for shade in range(_MOST_COLOURS):
        if not waiting.any():
            break
        chosen = waiting.argmax()
        distance = np.linalg.norm(seen - seen[chosen], axis=1)
        palette[shade], table[used[distance < nearest]] = colours[chosen], shade
        nearest = np.minimum(nearest, distance)
        waiting[distance < _SAME] = 0
    return np.where(is_pure, table.take(codes), np.uint8(_UNKNOWN)), palette


def _spread(shades: Pixels) -> None:
    """Each unknown pixel takes the shade of the nearest known one in the figure."""
    cells, width = shades.reshape(-1), shades.shape[1]
    left, before = np.flatnonzero(cells == _UNKNOWN), -1
    while len(left) != before:
        before = len(left)
        for step in 1, -1, width, -width:
            beside = cells.take(left + step, mode="clip")
            is_known = beside < _CLEAR
            cells[left[is_known]] = beside[is_known]
            left = left[~is_known]


def _without_bands(patches: Patches, contrast: Pixels) -> Patches:
    areas, is_clear, firsts, seconds = patches.areas, patches.is_clear, patches.firsts, patches.seconds
    codes = np.minimum(firsts, seconds) * len(areas) + np.maximum(firsts, seconds)
    pairs, which, lengths = np.unique(codes, return_inverse=True, return_counts=True)
    ones, others = np.divmod(pairs, len(areas))
    is_soft = np.bincount(which, contrast.take(patches.places) < _STEP) > lengths / 2
    is_soft &= ~is_clear[ones] & ~is_clear[others]
    if not is_soft.any():
        return patches
    groups = joined(len(areas), ones[is_soft], others[is_soft])
    totals = np.bincount(groups, areas)
    means = np.stack([np.bincount(groups, band * areas) / totals for band in patches.colours.T], axis=1)
    return Patches(groups[patches.numbers], means, totals.astype(np.intp), np.bincount(groups, is_clear) > 0)


class _Darks(NamedTuple):
    solid: Mask  # pixels
    hollow: Mask  # pixels that are left open to save toner
    is_solid: Mask  # patches


def inked_drawing(rgb: Pixels, figure: Mask, blur: int) -> Mask:
    """`blur` is how many pixels an edge is smeared to each side."""
    patches = patches_of(rgb, figure, blur)
    darks = _darks(patches, figure)
    is_thin, is_narrow = (patches.share_of(room) < _PARTLY for room in _rooms(patches))
    shows = _showing(patches, darks, is_narrow)
    is_free = ~darks.is_solid & ~patches.is_clear & (patches.share_along(shows, shows) > _PARTLY)
    is_mark = is_free & _are_marks(patches, is_narrow & ~is_thin)
    is_stroke = is_free & _are_strokes(patches, is_thin, darks.is_solid)
    is_ray = _are_rays(patches, is_narrow)

    solid = darks.solid | patches.pixels(is_mark | is_ray)
    is_open = ~(is_thin | is_mark | is_ray | darks.is_solid | patches.is_clear)
    near_solid = grown(solid, 2)
    lines = patches.border_pixels(shows & is_open[patches.firsts] & is_open[patches.seconds]) & ~near_solid
    if darks.hollow.any():
        lines |= rim_of(darks.hollow) & patches.pixels(darks.is_solid) & ~grown(solid | ~figure, 2)
    too_fine = solid & ~grown(wide_parts(solid, INNER_LINE / 2), 2)
    lines |= skeleton(patches.pixels(is_stroke) | too_fine | _hairlines(rgb, figure))
    ink = line_along(lines, INNER_LINE) | solid | contour(figure, near_solid)
    return ~without_specks(~ink, _SLIVER)


def _darks(patches: Patches, figure: Mask) -> _Darks:
    is_dark = (patches.colours.max(1) <= _DARK) & ~patches.is_clear
    hollow = _large_areas(patches.pixels(is_dark), figure)
    if hollow.any():
        # A large fill is like any other colour if something blacker is drawn on it.
        lightness = patches.seen[:, 0]
        blackest = lightness[is_dark & (patches.areas >= min(_DOT, patches.areas[is_dark].max()))].min()
        is_fill = (lightness > blackest + _OFF_BLACK) & (patches.share_of(hollow) > _PARTLY)
        if is_fill.any():
            is_dark &= ~is_fill
            hollow = _large_areas(patches.pixels(is_dark), figure)
    return _Darks(patches.pixels(is_dark) & ~hollow, hollow, is_dark & (patches.share_of(hollow) < 0.5))


def _large_areas(dark: Mask, figure: Mask) -> Mask:
    cores = wide_parts(dark, _BOLD / 2)
    if not cores.any():
        return cores
    parts = numbered(cores)
    areas = np.bincount(parts[cores], minlength=parts.max() + 1)
    is_dark_thing = areas.max() > _DARK_PIECE * figure.sum() or areas.sum() > _DARK_IN_ALL * figure.sum()
    limit = _LARGEST_IN_DARK if is_dark_thing else _LARGEST_SOLID
    return wide_parts(dark, _STROKE / 2) & grown((areas > limit).take(parts), _BOLD / 2)


def _hairlines(rgb: Pixels, figure: Mask) -> Mask:
    """A fine pen's lines, which are too narrow to have a colour of their own."""
    bright = np.where(figure, np.maximum(np.maximum(rgb[..., 0], rgb[..., 1]), rgb[..., 2]), np.uint8(255))
    ground, _ = extremes(extremes(bright, _HAIR)[1], _HAIR)
    return without_specks(grown((ground - bright > _HAIR_DEPTH) & figure, 1.5), _LEAST_HAIR)


def _rooms(patches: Patches) -> list[Mask]:
    """Where a patch is wider than a stroke, and where it is wider than a mark."""
    inside = ~patches.border_pixels(np.ones(len(patches.places), bool))
    return [grown(shrunk(inside, width / 2), width / 2 - 1) for width in (_STROKE, _MARK)]


def _showing(patches: Patches, darks: _Darks, is_narrow: Mask) -> Mask:
    """The borders that are more than shading or a highlight."""
    ones, others = patches.seen[patches.firsts], patches.seen[patches.seconds]
    steps: Floats = np.linalg.norm(ones - others, axis=1)
    is_outer = patches.is_clear[patches.firsts] | patches.is_clear[patches.seconds]
    is_black = darks.is_solid[patches.firsts] | darks.is_solid[patches.seconds]
    if is_black[is_outer].mean() < _MOSTLY:
        return np.asarray(is_outer | (steps >= _DISTINCT))
    hues, other_hues = ones[:, 1] + 1j * ones[:, 2], others[:, 1] + 1j * others[:, 2]
    is_one_hue = np.cos(np.angle(hues * other_hues.conj())) > _ONE_HUE
    is_gleam = is_narrow & (patches.share_darker(0) < 1 - _MOSTLY) & (patches.share_of_chief() > _MOSTLY)
    is_gleaming = (is_gleam[patches.firsts] | is_gleam[patches.seconds]) & (steps < _HIGHLIGHT)
    is_shading = is_one_hue & ((steps < _SHADING) | is_gleaming)
    return np.asarray(is_outer | ((steps >= _DISTINCT) & ~is_shading))


def _are_marks(patches: Patches, is_narrow: Mask) -> Mask:
    """Small or narrow, and darker than their ground."""
    is_dot = (patches.areas < _DOT) & (patches.share_darker(_DISTINCT) > 0.5)
    is_bar = is_narrow & (patches.share_darker(_BOLD_STEP) > _MOSTLY) & (patches.share_of_chief() > _MOSTLY)
    return (is_dot | is_bar) & (patches.share_beside(patches.is_clear) < _PARTLY)


def _are_rays(patches: Patches, is_narrow: Mask) -> Mask:
    """Narrow or small, and standing clear of the rest."""
    in_the_open = patches.share_beside(patches.is_clear)
    is_island = (in_the_open == 1) & (patches.areas < _ISLAND)
    return np.asarray(~patches.is_clear & (is_island | (is_narrow & (in_the_open > _MOSTLY))))


def _are_strokes(patches: Patches, is_thin: Mask, is_solid: Mask) -> Mask:
    """Thin, and not drawn already by the contour, a solid neighbour, or a darker stroke alongside."""
    is_gap = (patches.share_darker(0) < 0.5) & (patches.share_beside(is_thin) > _PARTLY)
    return np.asarray(is_thin & ~is_gap & (patches.share_beside(patches.is_clear | is_solid) < _PARTLY))
