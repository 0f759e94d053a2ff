"""Pictures that players would confuse: resized, turned or mirrored copies, and drawings with the same lines."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from deckprint.drawing.colours import lab
from deckprint.drawing.geometry import Floats
from deckprint.drawing.masks import grown

Sample = NDArray[np.uint8]  # RGBA, by ring and by angle

_PIXELS, _RINGS, _ANGLES = 72, 14, 96
_RADII = np.sqrt((np.arange(_RINGS) + 0.3) / _RINGS)  # rings of equal area
_REACH = 1.6  # the outermost ring, in radii of gyration
_WORTH_HALVING = 1 / 6  # a picture that is reduced further is read at every other pixel
_BLUR_REACH = 3  # a blur ends within so many of its radii, and as many pixels
_ALIKE = 12.0  # the root mean square difference, in CIELAB units
_DETAIL = 20.0  # a difference this large in even a small patch tells two pictures apart
_NOISE = 12  # of 255: what JPEG adds to a flat colour
_VIVID = 20.0  # the chroma beyond which CIELAB overstates differences
_RINGS_AS_POINTS = _RADII[:, None] * np.exp(1j * np.arange(_ANGLES) * math.tau / _ANGLES)

_LINE_RINGS, _LINE_ANGLES = 40, 128  # about a pixel of a thumbnail apart
_LINE_REACH = 2.2  # the outermost ring, in radii of gyration; a pencil's tip is at 1.8
_LINE_RADII = _LINE_REACH * (np.arange(_LINE_RINGS) + 0.5) / _LINE_RINGS
_LINE_POINTS = _LINE_RADII[:, None] * np.exp(1j * np.arange(_LINE_ANGLES) * math.tau / _LINE_ANGLES)
_INK = 80  # of 255: how dark a thin line makes a pixel of a thumbnail
_FAR = 8  # pixels of a thumbnail: a line further from any other than this is simply missing
# In radii of gyration:
_ASTRAY = (0.022, 0.056)  # how far lines may stray on average, in the busiest and in the plainest drawing
_ROUGHLY = 0.035  # how far two drawings' mean distances from ink may differ, before any turn is tried
_OF_SPACING = 0.28  # between those limits, the share of a drawing's usual distance from ink


class Likeness(NamedTuple):
    sample: Sample
    thumbnail: NDArray[np.uint8]  # RGBA, with the colours multiplied by the opacity


def moments(places: NDArray[np.complexfloating], weight: NDArray[np.floating]) -> tuple[complex, float]:
    """The centre of the weight, and its radius of gyration."""
    centre = np.average(places, weights=weight)
    return complex(centre), math.sqrt(np.average(abs(places - centre) ** 2, weights=weight))


def likeness_of(image: Image.Image) -> Likeness:
    """The rings are centred and scaled by the moments of the ink, which resizing and turning hardly disturb."""
    image = image if image.mode in ("RGB", "RGBA") else image.convert("RGBA")
    box = (0, 0, *image.size) if image.mode == "RGB" else image.getbbox() or (0, 0, 1, 1)
    width, height = box[2] - box[0], box[3] - box[1]
    zoom = _PIXELS / max(width, height)
    size = max(1, round(width * zoom)), max(1, round(height * zoom))
    if zoom < _WORTH_HALVING:
        image = image.resize((-(-width // 2), -(-height // 2)), Image.Resampling.NEAREST, box)
        box = 0, 0, *image.size
    small = (
        (image if image.mode == "RGBA" else image.convert("RGBA"))
        .convert("RGBa")
        .resize(size, Image.Resampling.BILINEAR, box, reducing_gap=2.0)
    )
    if _is_striped(np.asarray(small)):  # on a card, the proportions of a flag go unnoticed
        size, width, height = (_PIXELS, _PIXELS), max(width, height), max(width, height)
        small = small.resize(size, Image.Resampling.BILINEAR)
    weight = np.asarray(small)[..., 3] + 1e-9
    step = width / size[0], height / size[1]
    places = np.arange(size[0]) * step[0] + 1j * np.arange(size[1])[:, None] * step[1]
    centre, gyration = moments(places, weight)
    radius = _REACH * gyration
    blur = 0.03 * radius * zoom
    margin = math.ceil(_BLUR_REACH * blur) + _BLUR_REACH
    padded = small.crop((-margin, -margin, size[0] + margin, size[1] + margin))
    blurred = np.asarray(padded.filter(ImageFilter.GaussianBlur(blur)))
    points = centre + radius * _RINGS_AS_POINTS
    sample = _between(blurred, points.real / step[0] + margin, points.imag / step[1] + margin)
    sample[..., :3] *= 255 / np.maximum(sample[..., 3:], 1)
    return Likeness(sample.clip(0, 255).round().astype(np.uint8), np.asarray(small))


def _is_striped(pixels: NDArray[np.uint8]) -> bool:
    """An opaque rectangle that changes only from top to bottom, or only from left to right."""
    corner = min(pixels.shape[:2]) // 10 + 1  # which may be rounded
    inner = pixels[corner:-corner, corner:-corner]
    if not inner.size or inner[..., 3].min() < 255:
        return False
    return any(np.ptp(inner, axis=axis).max() <= _NOISE for axis in (0, 1))


def _between(pixels: NDArray[np.uint8], xs: Floats, ys: Floats) -> Floats:
    """Bilinear interpolation."""
    left, top = xs.astype(int).clip(0, pixels.shape[1] - 2), ys.astype(int).clip(0, len(pixels) - 2)
    right, down = (xs - left).clip(0, 1)[..., None], (ys - top).clip(0, 1)[..., None]
    upper, lower = (pixels[row, left] * (1 - right) + pixels[row, left + 1] * right for row in (top, top + 1))
    return np.asarray(upper * (1 - down) + lower * down)


def _evened(colours: Floats) -> Floats:
    """With vivid colours drawn together, so that scarlet and crimson are both just red."""
    excess = np.maximum(np.hypot(colours[..., 1], colours[..., 2]) / _VIVID, 1)
    colours[..., 1:] *= ((1 + np.log(excess)) / excess)[..., None]
    return colours


def look_alikes(samples: Sequence[Sample], leeway: float = 1) -> Iterator[tuple[int, int]]:
    """The pairs that hardly differ when one is turned or mirrored to suit the other, or `leeway` times that."""
    if len(samples) < 2:
        return
    stack = np.array(samples)
    opacity = stack[..., 3:] / 255
    features = np.concatenate([(_evened(lab(stack[..., :3])) - (50, 0, 0)) * opacity, 60 * opacity], axis=-1)
    spectra = np.fft.rfft(features, axis=2)
    cover, ring_means = opacity.sum((1, 2, 3)), features.mean(2)
    for first in range(len(samples) - 1):
        limit = (leeway * _ALIKE) ** 2 * (cover[first] + cover) / 2
        # No turn changes a ring's mean, so most pairs are told apart by that alone.
        near = np.flatnonzero(((ring_means - ring_means[first]) ** 2).sum((1, 2)) * _ANGLES < limit)
        for second in near[near > first].tolist():
            for other in spectra[second], spectra[second].conj():  # as it is, and mirrored
                squares = _best_difference(spectra[first], other)
                if squares.sum() < limit[second] and np.quantile(squares, 0.99) < (leeway * _DETAIL) ** 2:
                    yield first, second
                    break


def _best_difference(spectrum: NDArray[np.complex128], other: NDArray[np.complex128]) -> Floats:
    """The squared difference at each point, with the other turned to its best angle."""
    steps = 8 * _ANGLES
    turn = np.fft.irfft((spectrum * other.conj()).sum((0, 2)), steps).argmax() * math.tau / steps
    turned = other * np.exp(-1j * turn * np.arange(other.shape[1]))[:, None]
    return np.asarray((np.fft.irfft(spectrum - turned, _ANGLES, axis=1) ** 2).sum(2))


class _Rings(NamedTuple):
    """Two spectra and a mean for each ring about the middle."""

    ink: NDArray[np.complex64]  # each point's share of all the ink
    miss: NDArray[np.complex64]  # its squared distance from ink, where 1 is as far as lines may stray
    distance: Floats


def line_alikes(
    thumbnails: Sequence[NDArray[np.uint8]], are_geometric: Sequence[bool]
) -> Iterator[tuple[int, int]]:
    """The pairs whose lines nearly coincide when one is turned or mirrored to suit the other.

    Geometric figures must coincide more closely: a hexagon is nearer a circle than one apple is another.
    """
    if len(thumbnails) < 2:
        return
    inks, misses, distances = map(np.array, zip(*map(_on_rings, thumbnails, are_geometric), strict=True))
    for first in range(len(thumbnails) - 1):
        is_near = np.abs(distances[first + 1 :] - distances[first]).mean(1) < _ROUGHLY
        others = first + 1 + np.flatnonzero(is_near)
        other_inks, other_misses = inks[others], misses[others]
        is_alike = np.zeros(len(others), bool)
        own = inks[first], misses[first]
        for ink, miss in own, (own[0].conj(), own[1].conj()):  # mirrored, and as it is
            there = np.fft.irfft(np.einsum("rf,nrf->nf", ink, other_misses))
            back = np.fft.irfft(np.einsum("rf,nrf->nf", miss, other_inks))
            is_alike |= np.maximum(there, back).min(1) < 1
        yield from ((first, second) for second in others[is_alike].tolist())


def _on_rings(thumbnail: NDArray[np.uint8], is_geometric: bool) -> _Rings:
    padded = np.pad(thumbnail, ((_FAR, _FAR), (_FAR, _FAR), (0, 0)))
    weight, ink = padded[..., 3] + 1e-9, padded[..., 3].astype(int) - padded[..., 0] > _INK
    places = np.arange(ink.shape[1]) + 1j * np.arange(len(ink))[:, None]
    centre, radius = moments(places, weight)
    distance = np.sum([~grown(ink, step + 0.45) for step in range(_FAR)], axis=0) / radius
    points = centre + radius * _LINE_POINTS
    rows = points.imag.round().astype(int).clip(0, len(ink) - 1)
    columns = points.real.round().astype(int).clip(0, ink.shape[1] - 1)
    shares = ink[rows, columns] * _LINE_RADII[:, None]
    # In a busy drawing, any line is near some other.
    spacing = math.sqrt(np.average(distance**2, weights=weight))
    astray = _ASTRAY[0] if is_geometric else np.clip(_OF_SPACING * spacing, *_ASTRAY)
    on_rings = distance[rows, columns]
    spectra = np.fft.rfft([shares / max(shares.sum(), 1e-9), (on_rings / astray) ** 2]).astype(np.complex64)
    return _Rings(spectra[0], spectra[1], on_rings.mean(1))
