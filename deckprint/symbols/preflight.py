"""What would spoil a deck, found before any paper is used."""

import unicodedata
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from deckprint.errors import InputError, Problem
from deckprint.graphics.colors import contrast, to_rgb
from deckprint.model import Face, Symbol
from deckprint.support.units import MM_PER_INCH
from deckprint.symbols.likeness import lab, look_alikes
from deckprint.wording.phrases import listing

LEAST_DPI = 150
SMALLEST_LEGIBLE = 3.0  # mm
_INVISIBLE = str.maketrans("", "", "\xad\u200b\u2060\ufe0f\ufeff")


class Finding(NamedTuple):
    faces: tuple[Face, ...]
    message: str

    def __str__(self) -> str:
        return f"{listing(face.source.label for face in self.faces)}: {self.message}"


def refuse_twins(symbols: Sequence[Symbol]) -> None:
    if found := list(twins(symbols)):
        raise InputError(Problem(str(finding), "symbols") for finding in found)


def twins(symbols: Sequence[Symbol]) -> Iterator[Finding]:
    def identity(face: Face) -> Hashable:
        if face.source.kind in ("text", "emoji"):
            return " ".join(face.source.value.translate(_INVISIBLE).split())
        return face.art.key

    for faces in _groups(symbols, identity):
        last = faces[-1].source
        skip = (
            f", or write `pictures: {{overrides: {{{last.label}: {{skip: true}}}}}}`"
            if last.kind == "picture"
            else ""
        )
        yield Finding(
            faces, f"these are identical, so some cards would match twice; remove or change all but one{skip}"
        )


def findings(symbols: Sequence[Symbol], ground: str) -> Iterator[Finding]:
    for faces in _groups(symbols, _spelling):
        if len({face.source.value for face in faces}) > 1:
            yield Finding(faces, "these words look almost the same; change one")
    owned = [
        (face, at) for at, symbol in enumerate(symbols) for face in symbol.faces if not face.source.colouring
    ]
    sampled = [(face, at) for face, at in owned if face.sample is not None]
    for first, second in look_alikes([face.sample for face, _ in sampled if face.sample is not None]):
        (one, owner), (other, other_owner) = sampled[first], sampled[second]
        if owner != other_owner and one.art.key != other.art.key:
            yield Finding((one, other), "these look alike, so players may take them for a match; replace one")
    for face, _ in owned:
        yield from (Finding((face,), remark) for remark in face.remarks)
        if message := _faintness(face, ground):
            yield Finding((face,), message)


def size_findings(ranges: Mapping[Face, tuple[float, float]]) -> Iterator[Finding]:
    """`ranges` holds the smallest and the largest size, in mm, at which each face is printed."""
    for face, (_, largest) in ranges.items():
        dpi = face.pixels_across and face.pixels_across / largest * MM_PER_INCH
        if dpi and dpi < LEAST_DPI and not face.source.colouring:
            yield Finding(
                (face,),
                f"only {int(dpi)} dpi at its largest ({largest * face.outline.length:.0f} mm), so it may print "
                f"blurred; use a copy that is {LEAST_DPI / dpi + 0.05:.1f} times as wide or more",
            )
    lengths = {face: smallest * face.outline.length for face, (smallest, _) in ranges.items()}
    if tiny := sorted(
        (face for face in lengths if lengths[face] < SMALLEST_LEGIBLE), key=lengths.__getitem__
    ):
        yield Finding(
            tuple(tiny),
            f"as little as {lengths[tiny[0]]:.1f} mm long, too small to print well; "
            "use a larger `card.size`, or fewer symbols",
        )


def _groups(symbols: Sequence[Symbol], key: Callable[[Face], Hashable]) -> Iterator[tuple[Face, ...]]:
    """Faces of different symbols that have the same key."""
    groups: dict[Hashable, dict[int, Face]] = {}
    for number, symbol in enumerate(symbols):
        for face in symbol.faces:
            if not face.source.colouring and (value := key(face)) is not None:
                groups.setdefault(value, {})[number] = face
    return (tuple(group.values()) for group in groups.values() if len(group) > 1)


def _spelling(face: Face) -> str | None:
    if face.source.kind != "text":
        return None
    text = "".join(unicodedata.normalize("NFKC", face.source.value).split())
    # With size and turn at random, these single letters have twins in the other case or among the digits.
    if len(text) == 1:
        return text.translate(str.maketrans("COSVWXZ0I", "cosvwxzol"))
    return text.casefold()


def _faintness(face: Face, ground: str) -> str | None:
    source = face.source
    if source.outline and contrast(source.outline, ground) > 1.3:
        return None
    if (
        source.kind == "text"
        and source.color
        and source.colouring is None
        and contrast(source.color, ground) < 1.8
    ):
        return "too little contrast with the card; change `text.color` or `card.background`"
    if face.sample is None:
        return None
    ink = face.sample[face.sample[..., 3] >= max(1, face.sample[..., 3].max() // 3)]
    if not len(ink):
        return None
    opacity = ink[:, 3] / 255 if face.outline.ink_area > 0.1 and ink[:, 3].max() < 60 else 1
    difference = np.linalg.norm(lab(ink[:, :3]) - lab(to_rgb(ground)), axis=1) * opacity
    if difference.max() < 2:
        return "it looks blank, with no contrast on this card; replace it, or set `pictures.outline: true`"
    if np.mean(difference > 14) < 0.06:
        return "too little contrast with the card; set `pictures.outline: true`, or change `card.background`"
    return None
