"""What would spoil a deck, found before any paper is used."""

import unicodedata
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence

import numpy as np

from deckprint.errors import Problem, problem
from deckprint.graphics.colors import contrast, to_rgb
from deckprint.model import Face, Source, Symbol
from deckprint.support.units import MM_PER_INCH
from deckprint.symbols.likeness import lab, look_alikes

LEAST_DPI = 150
SMALLEST_LEGIBLE = 3.0  # mm
_INVISIBLE = str.maketrans("", "", "\xad\u200b\u2060\ufe0f\ufeff")


def twins(symbols: Sequence[Symbol]) -> Iterator[Problem]:
    def identity(face: Face) -> Hashable:
        if face.source.kind in ("text", "emoji"):
            return " ".join(face.source.value.translate(_INVISIBLE).split())
        return face.art.key

    for sources in _groups(symbols, identity):
        last = sources[-1]
        yield problem("twins", "symbols", file=last.label if last.kind == "picture" else None).about(*sources)


def findings(symbols: Sequence[Symbol], ground: str) -> Iterator[Problem]:
    for sources in _groups(symbols, _spelling):
        if len({source.value for source in sources}) > 1:
            yield problem("words-alike").about(*sources)
    owned = [
        (face, at) for at, symbol in enumerate(symbols) for face in symbol.faces if not face.source.colouring
    ]
    sampled = [(face, at) for face, at in owned if face.sample is not None]
    for first, second in look_alikes([face.sample for face, _ in sampled if face.sample is not None]):
        (one, owner), (other, other_owner) = sampled[first], sampled[second]
        if owner != other_owner and one.art.key != other.art.key:
            yield problem("pictures-alike").about(one.source, other.source)
    remarked: dict[Problem, list[Source]] = {}
    for face, _ in owned:
        for remark in face.remarks:
            remarked.setdefault(remark, []).append(face.source)
    yield from (remark.about(*sources) for remark, sources in remarked.items())
    for face, _ in owned:
        if faint := _faintness(face, ground):
            yield faint.about(face.source)


def size_findings(ranges: Mapping[Face, tuple[float, float]]) -> Iterator[Problem]:
    """`ranges` holds the smallest and the largest size, in mm, at which each face is printed."""
    for face, (_, largest) in ranges.items():
        dpi = face.pixels_across and face.pixels_across / largest * MM_PER_INCH
        if dpi and dpi < LEAST_DPI and not face.source.colouring:
            length, factor = largest * face.outline.length, LEAST_DPI / dpi + 0.05
            yield problem("picture-blurred", dpi=int(dpi), length=length, factor=factor).about(face.source)
    lengths = {face: smallest * face.outline.length for face, (smallest, _) in ranges.items()}
    if tiny := sorted(
        (face for face in lengths if lengths[face] < SMALLEST_LEGIBLE), key=lengths.__getitem__
    ):
        yield problem("symbols-tiny", length=lengths[tiny[0]]).about(*(face.source for face in tiny))


def _groups(symbols: Sequence[Symbol], key: Callable[[Face], Hashable]) -> Iterator[tuple[Source, ...]]:
    """Faces of different symbols that have the same key."""
    groups: dict[Hashable, dict[int, Source]] = {}
    for number, symbol in enumerate(symbols):
        for face in symbol.faces:
            if not face.source.colouring and (value := key(face)) is not None:
                groups.setdefault(value, {})[number] = face.source
    return (tuple(group.values()) for group in groups.values() if len(group) > 1)


def _spelling(face: Face) -> str | None:
    if face.source.kind != "text":
        return None
    text = "".join(unicodedata.normalize("NFKC", face.source.value).split())
    # With size and turn at random, these single letters have twins in the other case or among the digits.
    if len(text) == 1:
        return text.translate(str.maketrans("COSVWXZ0I", "cosvwxzol"))
    return text.casefold()


def _faintness(face: Face, ground: str) -> Problem | None:
    source = face.source
    if source.outline and contrast(source.keyline or source.outline, ground) > 1.3:
        return None
    if (
        source.kind == "text"
        and source.color
        and source.colouring is None
        and contrast(source.color, ground) < 1.8
    ):
        return problem("word-faint")
    if face.sample is None:
        return None
    ink = face.sample[face.sample[..., 3] >= max(1, face.sample[..., 3].max() // 3)]
    if not len(ink):
        return None
    opacity = ink[:, 3] / 255 if face.outline.ink_area > 0.1 and ink[:, 3].max() < 60 else 1
    difference = np.linalg.norm(lab(ink[:, :3]) - lab(to_rgb(ground)), axis=1) * opacity
    if difference.max() < 2:
        return problem("picture-invisible")
    if np.mean(difference > 14) < 0.06:
        return problem("picture-faint")
    return None
