"""Removing the plain ground around clip art or a scanned drawing, but not a photo's edge or a flag's field."""

from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter

from deckprint.drawing.geometry import Floats
from deckprint.drawing.masks import Mask, contours, share_nearby
from deckprint.drawing.shapes import Box

Levels = NDArray[np.float32]
Pixels = NDArray[np.uint8]

_PLAIN = 14  # how far a pixel of plain ground may stray from it, of 255
_FLAT = 1.0  # the usual stray on a ground that a program filled in
_POWERS = [(x, total - x) for total in range(5) for x in range(total + 1)]
_BORDER_TERMS = 6  # a border settles a quadratic, and no more

_LEAST_CONTRAST = 22
_FAINTEST_LINE, _STRONG = 9, 110
_RIPPLE = 7  # pixels: JPEG disturbs the whole block around an edge
_SHORTEST_STROKE = 0.03  # of the picture's size; anything shorter and pale is dirt
_LEAST_GROUND = 0.6  # of the border
_SCANNER_EDGE = 0.025  # the widest shadow along a scan's side, as a share of the shorter side

_PROPORTIONS = 1.3, 2.1  # of nearly all flags
_VIVID, _PALE = 60, 225  # of 255: between a strong colour's channels, and in all of white's
_SCREENS = (0, 255, 0), (255, 0, 255), (0, 0, 255)  # colours that are only ever there to be removed
_SAME = 24  # of 255
_MOSTLY = 0.85  # of the figure
_MOST_COLOURS = 64  # of 4096, that cover most of a drawn emblem
_OFF_CENTRE = 0.02  # of a side


class Ground(NamedTuple):
    weights: Floats  # of a polynomial for each channel; one row if the ground is flat
    noise: float
    share: float  # of the border that is ground
    corners: int  # how many of the four are ground

    @property
    def is_flat(self) -> bool:
        return len(self.weights) == 1

    @property
    def is_paper(self) -> bool:
        return bool(self.weights[0].min() > 130 and np.ptp(self.weights[0]) < 50)

    @property
    def is_plain(self) -> bool:
        if not self.is_paper:
            # Around a photo's subject, the sky is shaded and the night is grainy.
            is_even, is_light = np.abs(self.weights[1:]).sum(0).max() < 15, self.weights[0].max() > 150
            return bool(is_even and self.share >= 0.8 and self.noise <= (7 if is_light else 0.6))
        # Clip art that is cropped tight touches the border, but seldom in the corners.
        return self.noise <= 7 and self.share >= (0.5 if self.is_flat and self.corners >= 3 else 0.8)

    def levels(self, height: int, width: int) -> Levels:
        """The ground's colour at every pixel."""
        xs, ys = np.arange(width) / width - 0.5, np.arange(height) / height - 0.5
        powers = _POWERS[: len(self.weights)]
        down = np.array([ys**y for _, y in powers], np.float32).T
        across = np.array([np.outer(xs**x, row) for (x, _), row in zip(powers, self.weights, strict=True)])
        return (down @ across.reshape(len(powers), -1).astype(np.float32)).reshape(height, width, 3)


def find_ground(pixels: Pixels) -> Ground:
    """The ground that best explains the border: flat, or gently shaded."""
    border = np.ones(pixels.shape[:2], bool)
    border[2:-2, 2:-2] = False
    rows, columns = np.nonzero(border)
    colours = pixels[rows, columns].astype(np.float64)
    terms = _terms(pixels, rows, columns, _BORDER_TERMS)
    weights: Floats = np.median(colours, axis=0)[None]
    strays = largest_channel(colours - weights)
    if np.median(strays) > _FLAT:
        for tolerance in (30, 20, _PLAIN):
            near = strays < max(tolerance, float(np.quantile(strays, 0.3)) + 1)
            weights = _fitted(terms[near], colours[near])
            strays = largest_channel(colours - terms @ weights)
    plain = strays < _PLAIN
    corners = plain[np.isin(rows, rows[[0, -1]]) & np.isin(columns, columns[[0, -1]])]
    return Ground(weights, float(np.median(strays)), float(plain.mean()), int(corners.sum()))


def refined(ground: Ground, pixels: Pixels) -> Ground:
    """Follows the shading inwards, where a lamp or a lens bends it more than the border shows."""
    if ground.is_flat:
        return ground
    step = max(1, min(pixels.shape[:2]) // 48)
    rows, columns = np.mgrid[: pixels.shape[0] : step, : pixels.shape[1] : step].reshape(2, -1)
    colours, weights = pixels[rows, columns].astype(np.float64), ground.weights
    terms = _terms(pixels, rows, columns, len(_POWERS))
    for _ in range(3):
        near = largest_channel(colours - terms[:, : len(weights)] @ weights) < _PLAIN
        if near.mean() < 0.4:
            break
        weights = _fitted(terms[near], colours[near])
    return ground._replace(weights=weights)


def largest_channel(offset: Levels | Floats) -> Levels:
    size = np.abs(offset)
    return np.asarray(np.maximum(np.maximum(size[..., 0], size[..., 1]), size[..., 2]), np.float32)


def _fitted(terms: Floats, colours: Floats) -> Floats:
    return np.asarray(np.linalg.lstsq(terms, colours)[0].round(3), np.float64)  # alike with any BLAS


def _terms(pixels: Pixels, rows: NDArray[np.intp], columns: NDArray[np.intp], count: int) -> Floats:
    xs, ys = columns / pixels.shape[1] - 0.5, rows / pixels.shape[0] - 0.5
    return np.column_stack([xs**x * ys**y for x, y in _POWERS[:count]])


class Lifted(NamedTuple):
    image: Image.Image  # RGBA
    distance: Levels  # of each pixel from the ground's colour
    noise: float
    is_plain: bool
    is_busy: bool  # most of the border is no ground at all
    flat_colour: tuple[float, ...] | None  # of a ground that a program filled in


def lift(image: Image.Image, insist: bool, hairlines: bool = True) -> Lifted | None:
    """The picture with the ground that touches its border made clear. None for a photo or a swatch."""
    if min(image.size) < 8:
        return None
    pixels, ground, inset = _sheet(np.asarray(image))
    if not (ground.is_plain or insist):
        return None
    ground = refined(ground, pixels)
    levels = ground.levels(*pixels.shape[:2])
    distance = largest_channel(pixels - levels)
    threshold = max(_LEAST_CONTRAST, 5 * ground.noise)
    inked = distance > threshold
    mask = _subject(
        inked | _faint_lines(distance, ground.noise) if hairlines else inked, distance, threshold, hairlines
    )
    covered = np.asarray(mask).mean() / 255
    if covered < 0.0005 or (covered > 0.97 and not insist):
        return None
    alpha = _soft_edge(mask, distance)
    colours = _unblended(pixels, levels, alpha)
    if ground.is_paper and not ground.is_flat:  # the paper within a drawing is meant to be white
        colours *= 255 / np.maximum(levels - 2 * ground.noise, 100)
    whole = Image.fromarray(np.pad(with_alpha(colours, alpha), [(inset, inset), (inset, inset), (0, 0)]))
    return Lifted(
        whole,
        np.pad(distance, inset),
        ground.noise,
        ground.is_plain,
        is_busy=not ground.is_plain and ground.share < _LEAST_GROUND,
        flat_colour=tuple(ground.weights[0].tolist()) if ground.is_flat else None,
    )


def cut_by_distance(pixels: Pixels, levels: Levels, distance: Levels) -> Image.Image | None:
    """What stands out from a ground whose colours are known. None if nothing does."""
    mask = _subject(distance > _LEAST_CONTRAST, distance, _LEAST_CONTRAST, hairlines=True)
    if not mask.getbbox():
        return None
    alpha = _soft_edge(mask, distance)
    return Image.fromarray(with_alpha(_unblended(pixels, levels, alpha), alpha))


def with_alpha(colours: Levels, alpha: Levels) -> Pixels:
    return np.asarray(np.dstack([colours.clip(0, 255), alpha * 255]).round(), np.uint8)


def _unblended(pixels: Pixels, levels: Levels, alpha: Levels) -> Levels:
    """An edge pixel is a blend with the ground; take the ground out of it, or it leaves a halo."""
    colours, edge = pixels.astype(np.float32), (alpha > 0) & (alpha < 1)
    colours[edge] = levels[edge] + (colours[edge] - levels[edge]) / alpha[edge, None]
    return colours


def beside_ground(lifted: Lifted) -> Box:
    """In shares, the part of the picture with anything in it, however faint."""
    if not lifted.is_plain:
        return Box(0, 0, 1, 1)
    height, width = lifted.distance.shape
    levels = as_grey(lifted.distance).filter(ImageFilter.BoxBlur(2))
    left, top, right, bottom = levels.point(lambda level: level > 3).getbbox() or (0, 0, width, height)
    return Box(left / width, top / height, right / width, bottom / height).grown(0.08).within(Box(0, 0, 1, 1))


def as_grey(distance: Levels) -> Image.Image:
    return Image.fromarray(distance.clip(0, 255).astype(np.uint8))


def _sheet(pixels: Pixels) -> tuple[Pixels, Ground, int]:
    """The pixels and their ground, less a margin if the paper's own edge shows along a side or two."""
    ground, inset = find_ground(pixels), int(_SCANNER_EDGE * min(pixels.shape[:2]))
    if inset and 0.4 < ground.share < 0.9:
        inner = pixels[inset:-inset, inset:-inset]
        within = find_ground(inner)
        if within.is_paper and within.share > 0.98:
            return inner, within, inset
    return pixels, ground, 0


def _faint_lines(distance: Levels, noise: float) -> NDArray[np.bool_]:
    """Thin strokes too pale to count as ink. A shadow is no ridge, and JPEG's ripples lie beside strong ink."""
    levels = as_grey(distance)
    around = np.asarray(levels.filter(ImageFilter.BoxBlur(3)))
    faintest = max(_FAINTEST_LINE, 4 * noise)
    is_ridge = (distance > faintest) & (distance - around > _FAINTEST_LINE / 2)
    near_strong_ink = share_nearby(np.asarray(levels) > _STRONG, _RIPPLE) > 0
    strokes = Image.new("1", levels.size)
    for line in contours(_joined(is_ridge & ~near_strong_ink)):
        if _is_long(line, distance):
            ImageDraw.Draw(strokes).line(line.ravel().tolist(), fill=1, width=3)
    lines = is_ridge & ~near_strong_ink & np.asarray(strokes)
    for _ in range(_RIPPLE + 2 if lines.any() else 0):  # but a stroke goes on until it meets that ink
        spread = share_nearby(lines, 1) > 0
        lines = lines | (spread & near_strong_ink & (distance > faintest))
    return np.asarray(lines)


def _subject(inked: NDArray[np.bool_], distance: Levels, threshold: float, hairlines: bool) -> Image.Image:
    """Whatever stands out from the ground, with all that it encloses, but without specks."""
    mask = Image.new("L", distance.shape[::-1])
    draw = ImageDraw.Draw(mask)
    speck = (0.004 * max(distance.shape)) ** 2
    for line in contours(_joined(inked) if hairlines else inked):
        (left, top), (right, bottom) = line.min(0).astype(int), line.max(0).astype(int)
        area, strongest = (
            shapely.area(shapely.polygons(line)),
            distance[top:bottom, left:right].max(initial=0),
        )
        is_stroke = hairlines and _is_long(line, distance)
        if strongest > threshold and (
            area > 30 * speck or is_stroke or (area > speck and strongest > 3 * threshold)
        ):
            draw.polygon(line.ravel().tolist(), fill=255)
    return mask


def _joined(mask: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Pixels that touch only at a corner get one between them, so that a thin slanting line is one piece."""
    joined = mask.copy()
    joined[1:, :-1] |= mask[:-1, :-1] & mask[1:, 1:] & ~mask[:-1, 1:]
    joined[1:, 1:] |= mask[:-1, 1:] & mask[1:, :-1] & ~mask[:-1, :-1]
    return joined


def _is_long(line: Floats, picture: Levels) -> bool:
    return bool(np.ptp(line, axis=0).max() > _SHORTEST_STROKE * max(picture.shape))


def _soft_edge(mask: Image.Image, distance: Levels) -> Levels:
    """Within two pixels of the edge, a pixel is as opaque as it is close to the strongest ink beside it."""
    deep = np.pad(np.asarray(mask.filter(ImageFilter.BoxBlur(2)))[2:-2, 2:-2] == 255, 2)
    rows, columns = np.nonzero((np.asarray(mask) > 0) & ~deep)
    padded = np.pad(distance, 2)
    strongest = np.max([padded[rows + down, columns + across] for down in range(5) for across in range(5)], 0)
    share = distance[rows, columns] / np.maximum(strongest, _LEAST_CONTRAST)
    alpha: Levels = deep.astype(np.float32)
    alpha[rows, columns] = np.clip(1.6 * share - 0.35, 0, 1)  # JPEG's ripples stay under the threshold
    return alpha


def is_field(lifted: Lifted) -> bool:
    """A field that is kept in error costs some beauty. One that is removed leaves three flags as bare discs."""
    if lifted.flat_colour is None or any(
        np.abs(np.subtract(lifted.flat_colour, key)).max() < _SAME for key in _SCREENS
    ):
        return False
    pixels = np.asarray(lifted.image)
    inside = pixels[..., 3] == 255
    if not inside.any():
        return False
    figure = pixels[inside][:, :3].astype(np.int16)
    main = np.median(figure, axis=0)
    is_one_colour = (np.abs(figure - main).max(1) < _SAME).mean() > _MOSTLY
    is_flag_shaped = _PROPORTIONS[0] < lifted.image.width / lifted.image.height < _PROPORTIONS[1]
    counts = np.sort(np.bincount((figure >> 4) @ np.array([256, 16, 1])))
    is_drawn = counts[-_MOST_COLOURS:].sum() > _MOSTLY * len(figure)
    if np.ptp(lifted.flat_colour) > _VIVID:
        return bool((is_flag_shaped and is_drawn) or (is_one_colour and main.min() > _PALE))
    # On white, only a disc in the very middle, or bars from edge to edge, are not clip art.
    is_sun = is_one_colour and np.ptp(main) > _VIVID and _is_centred_disc(inside)
    return bool(is_flag_shaped and (is_sun or (is_drawn and _has_bars(inside))))


def _is_centred_disc(inside: Mask) -> bool:
    rows, columns = np.nonzero(inside)
    height, width = inside.shape
    across, down = np.ptp(columns) + 1, np.ptp(rows) + 1
    is_centred = max(abs(columns.mean() / width - 0.5), abs(rows.mean() / height - 0.5)) < _OFF_CENTRE
    is_disc = abs(across / down - 1) < 0.03 and abs(len(rows) / (across * down) - np.pi / 4) < 0.02
    return bool(is_centred and is_disc)


def _has_bars(inside: Mask) -> bool:
    left, right = inside[:, 3], inside[:, -4]
    # A canton may cover the bars on one side.
    return bool(np.mean(left & right) > 0.1 and np.mean(left == right) > 0.75)
