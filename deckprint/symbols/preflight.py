"""What would spoil a deck, found before any paper is used."""

import math
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from deckprint.drawing.colours import BLACK, contrast, lab, to_rgb
from deckprint.drawing.lettering import CAP_HEIGHT, EM
from deckprint.messages.problems import Problem, problem
from deckprint.model import Face, Source, Sources, Symbol
from deckprint.symbols.likeness import line_alikes, look_alikes
from deckprint.symbols.names.spelling import as_seen
from deckprint.system.units import MM_PER_INCH

LEAST_DPI = 150
SMALLEST_LEGIBLE = 3.0  # mm
LOWEST_LETTERS = 2.0  # mm, of the capitals

Cells = NDArray[np.bool_]

_LEAST_CONTRAST = 1.8  # between the card and letters or lines of one colour
_LINE = 3  # half the width of the boldest contour, in a thumbnail's pixels
_SAME_COLOUR = 20  # of 255, in every channel: as near as #ebebeb is to white
_MOST_LOST = 0.25  # of a drawing's area; one stripe of three is more
_MOST_LOST_OF_A_PHOTO = 0.5  # a white sky or shirt changes nothing about what it shows
_LEAST_SHADED = 0.5  # in a photo, the share of neighbouring pixels that differ


def twins(symbols: Sequence[Symbol]) -> Iterator[Problem]:
    def identity(face: Face) -> Hashable:
        if spelling := face.source.spelling:
            return as_seen(spelling)
        return None if face.source.stands_for is not None else face.art.key

    for sources in _groups(symbols, identity):
        last = sources[-1]
        yield problem("twins", "symbols", file=last.label if last.file else None).about(*sources)
    # Among words alone, 0.5 and 1/2 may be meant to differ; beside a pie, both would match it.
    drawn = {
        face.source.stands_for for symbol in symbols for face in symbol.faces if not face.source.is_lettering
    }
    for sources in _groups(
        symbols, lambda face: face.source.stands_for if face.source.stands_for in drawn else None
    ):
        yield problem("same-thing", "symbols").about(*sources)


def findings(symbols: Sequence[Symbol], ground: str) -> Iterator[Problem]:
    for sources in _groups(symbols, _spelling):
        if len({source.value for source in sources}) > 1:
            yield problem("words-alike").about(*sources)
    named: dict[str, list[Source]] = defaultdict(list)
    for first in (symbol.faces[0].source for symbol in symbols):
        named[first.name.casefold()] += [] if first.colouring else [first]
    for namesakes in named.values():
        if len(namesakes) > 1 and any(source.file for source in namesakes):
            yield problem("one-name", name=namesakes[0].name).about(*namesakes)
    owned = [
        (face, at) for at, symbol in enumerate(symbols) for face in symbol.faces if not face.source.colouring
    ]
    yield from _likenesses(owned)
    for face, _ in owned:
        yield from remarks_on(face)
        if faint := faintness(face, ground):
            yield faint.about(face.source)


def remarks_on(face: Face) -> list[Problem]:
    """A tint that is dealt to all pictures is no fault of one that cannot take it."""
    is_dealt = face.source.color is None
    return [one.about(face.source) for one in face.remarks if not (is_dealt and one.code == "cannot-tint")]


def untinted(symbols: Sequence[Symbol]) -> list[Source]:
    """The pictures that were dealt a tint, and kept their own colours."""
    dealt = (
        face for symbol in symbols for face in symbol.faces if face.source.tint and not face.source.color
    )
    return [face.source for face in dealt if face.refuses_tint]


def size_findings(ranges: Mapping[Face, tuple[float, float]]) -> Iterator[Problem]:
    """`ranges` holds the smallest and the largest size, in mm, at which each face is printed."""
    for face, (smallest, largest) in ranges.items():
        for found in _blur(face, largest), _smallness(face, smallest):
            if found:
                yield found.about(face.source)


def _blur(face: Face, size: float) -> Problem | None:
    dpi = face.pixels_across and face.pixels_across / size * MM_PER_INCH
    if not dpi or dpi >= LEAST_DPI or face.source.colouring:
        return None
    length = size * face.outline.length
    if face.source.part:
        return problem("head-blurred", dpi=int(dpi), length=length)
    return problem("picture-blurred", dpi=int(dpi), length=length, factor=LEAST_DPI / dpi + 0.05)


def _smallness(face: Face, size: float) -> Problem | None:
    if (length := size * face.outline.length) < SMALLEST_LEGIBLE:
        return problem("symbols-tiny", length=length)
    if face.source.word and (height := CAP_HEIGHT * EM * size / face.span) < LOWEST_LETTERS:
        # Rounded down, so that the message never shows the limit itself.
        return problem("letters-tiny", height=math.floor(height * 10) / 10)
    return None


def _likenesses(owned: Sequence[tuple[Face, int]]) -> Iterator[Problem]:
    coloured = [(face, at) for face, at in owned if face.sample is not None and not face.source.line_art]
    samples = [face.sample for face, _ in coloured if face.sample is not None]
    for sources in _alike_groups(coloured, look_alikes(samples)):
        yield problem("pictures-alike").about(*sources)
    in_lines = [(face, at) for face, at in owned if face.thumbnail is not None and face.source.line_art]
    thumbnails = [face.thumbnail for face, _ in in_lines if face.thumbnail is not None]
    are_geometric = [face.source.is_geometric for face, _ in in_lines]
    for sources in _alike_groups(in_lines, line_alikes(thumbnails, are_geometric)):
        yield problem("pictures-alike-in-lines").about(*sources)


def _alike_groups(owned: Sequence[tuple[Face, int]], pairs: Iterable[tuple[int, int]]) -> list[Sources]:
    """Faces, each with its symbol's number, joined by any chain of likenesses. The largest group is first."""
    groups: dict[int, list[int]] = {}
    for first, second in pairs:
        (one, owner), (other, other_owner) = owned[first], owned[second]
        if owner != other_owner and one.art.key != other.art.key:
            group, joining = groups.setdefault(first, [first]), groups.get(second, [second])
            if joining is not group:
                group += joining
                groups |= dict.fromkeys(joining, group)
    distinct = (sorted(group) for at, group in sorted(groups.items()) if at == group[0])
    return [tuple(owned[at][0].source for at in group) for group in sorted(distinct, key=len, reverse=True)]


def _groups(symbols: Sequence[Symbol], key: Callable[[Face], Hashable]) -> Iterator[tuple[Source, ...]]:
    """Faces of different symbols that have the same key."""
    groups: dict[Hashable, dict[int, Source]] = {}
    for number, symbol in enumerate(symbols):
        for face in symbol.faces:
            if not face.source.colouring and (value := key(face)) is not None:
                groups.setdefault(value, {})[number] = face.source
    return (tuple(group.values()) for group in groups.values() if len(group) > 1)


def _spelling(face: Face) -> str | None:
    if not face.source.word:
        return None
    text = "".join(unicodedata.normalize("NFKC", face.source.value).split())
    # With size and turn at random, these single letters have twins in the other case or among the digits.
    if len(text) == 1:
        tailless = {"I": "l"} if face.source.paths else {}  # the built-in font's l has a tail
        return tailless.get(text) or text.translate(str.maketrans("COSVWXZ0", "cosvwxzo"))
    return text.casefold()


def faintness(face: Face, ground: str) -> Problem | None:
    source = face.source
    if source.outline and contrast(source.keyline or source.outline, ground) > 1.3:
        return None
    if (
        source.is_lettering
        and source.color
        and source.colouring is None
        and contrast(source.color, ground) < _LEAST_CONTRAST
    ):
        return problem("word-faint")
    if face.sample is None:
        return None
    if source.line_art:  # the paper between its lines is meant to look like the card
        return problem("picture-faint") if contrast(BLACK, ground) < _LEAST_CONTRAST else None
    ink = face.sample[face.sample[..., 3] >= max(1, face.sample[..., 3].max() // 3)]
    if not len(ink):
        return None
    opacity = ink[:, 3] / 255 if face.outline.ink_area > 0.1 and ink[:, 3].max() < 60 else 1
    difference = np.linalg.norm(lab(ink[:, :3]) - lab(to_rgb(ground)), axis=1) * opacity
    if difference.max() < 2:
        return problem("picture-invisible")
    if np.mean(difference > 14) < 0.06:
        return problem("picture-faint")
    if face.thumbnail is None or source.colouring is not None:
        return None
    return _vanishing_rim(face.thumbnail, ground)


def _vanishing_rim(thumbnail: NDArray[np.uint8], ground: str) -> Problem | None:
    """What has the card's colour is lost only where no line parts it from the card."""
    opacity = thumbnail[..., 3] / 255
    unlike = np.abs(thumbnail[..., :3] - opacity[..., None] * to_rgb(ground))
    is_like_card = np.logical_and.reduce([unlike[..., band] <= _SAME_COLOUR for band in range(3)])
    if opacity[is_like_card].sum() <= _MOST_LOST * opacity.sum():
        return None
    # Not through a narrow gap, such as a rounded corner makes in a frame.
    is_lost = _grown(_reached_from_outside(~_grown(~is_like_card, _LINE)), _LINE)
    # A drawing that loses only its contour, as on a black card, keeps its shape.
    is_kept = np.pad(~is_lost | (opacity <= 0.5), 1, constant_values=True)
    wide_parts = _grown(~_grown(is_kept, _LINE), _LINE)
    most = _MOST_LOST_OF_A_PHOTO if _is_shaded(thumbnail, ~is_like_card) else _MOST_LOST
    if wide_parts.sum() <= most * opacity.sum():
        return None
    return problem("rim-vanishes", left=float(opacity[~is_lost].sum() / opacity.sum()))


def _reached_from_outside(is_open: Cells) -> Cells:
    is_open = np.pad(is_open, 1, constant_values=True)
    reached = np.zeros_like(is_open)
    reached[[0, -1]] = reached[:, [0, -1]] = True
    while not np.array_equal(grown := is_open & _grown(reached), reached):
        reached = grown
    return reached[1:-1, 1:-1]


def _grown(cells: Cells, steps: int = 1) -> Cells:
    for _ in range(steps):
        wide = np.pad(cells, 1)
        cells = cells | wide[:-2, 1:-1] | wide[2:, 1:-1] | wide[1:-1, :-2] | wide[1:-1, 2:]
    return cells


def _is_shaded(thumbnail: NDArray[np.uint8], shows: Cells) -> bool:
    steps = np.abs(np.diff(thumbnail[..., :3].astype(int), axis=1)).max(2)[shows[:, 1:] & shows[:, :-1]]
    return bool((steps > 1).sum() > _LEAST_SHADED * len(steps))
