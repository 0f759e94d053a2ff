"""The locked cards with today's symbols. What has changed is fitted into its place, and nothing else moves."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from deckprint.deck.fields import StoredFace
from deckprint.deck.fingerprint import face_look
from deckprint.deck.reading import StoredLevel
from deckprint.deck.replacements import counterparts
from deckprint.drawing.geometry import Floats, Outline, Room, placed
from deckprint.drawing.shapes import Point, place
from deckprint.drawing.svg_cleaning import is_same_picture
from deckprint.layout.fitting import fitted_pose, shrunk_pose
from deckprint.messages.problems import Problem, problem
from deckprint.messages.reporting import Reporter
from deckprint.model import Card, Face, Placement, Symbol
from deckprint.system.threads import in_parallel

_LEAST_IN_PLACE = 0.8  # of its size; a restyled face that would keep less is shrunk on each card instead
_MUCH_SMALLER = 0.6  # of its locked size
_WORTH_REGROWING = 0.9  # of the size that it wanted
_CENTRED = 1e-6  # of the span

Fit = Callable[[Face, Outline], Face]

_RETRACING = 0.002  # of the span: outlines keep this clear of their ink, so two tracings may differ by it
_RESAMPLING = 0.015  # of the span: how far a picture's edge may move when it is read at another resolution
_SAME_AREA = 0.95
_SHRINK = 0.985  # from one try to the next
_SHIFTS = np.linspace(-0.24, 0.24, 13)  # of the span


class Kept(NamedTuple):
    symbols: tuple[Symbol, ...]
    cards: tuple[Card, ...]


def kept_level(
    level: StoredLevel,
    symbols: Sequence[Symbol],
    room: Room,
    rotation: float,
    reporter: Reporter,
    first: int | None,
) -> Kept:
    replacements = [
        counterparts([face.source for face in symbol.faces], stored)
        for symbol, stored in zip(symbols, level.symbols, strict=True)
    ]
    fit = cache(fitted_into)  # a face is on many cards
    settled = tuple(
        in_parallel(
            lambda job: _settled(*job, level, fit),
            list(zip(symbols, level.symbols, replacements, strict=True)),
        )
    )
    shown: Counter[int] = Counter()

    def face_for(placement: Placement, card: Card) -> int:
        """A symbol that has gained or lost a face gets them dealt again."""
        count, own = len(symbols[placement.symbol].faces), replacements[placement.symbol]
        shown[placement.symbol] += 1
        if level.design.first_pile:
            return level.design.face_in_pile(card.number, count)
        replacement = own[placement.face]
        return (
            replacement if replacement is not None and count == len(own) else shown[placement.symbol] % count
        )

    dealt = [(card, [face_for(at, card) for at in card.placements]) for card in level.cards][:first]
    cards = in_parallel(lambda job: _refitted(*job, settled, level, room, rotation, fit), dealt)
    kept = Kept(settled, tuple(reporter.track("Fitting symbols", cards, len(dealt))))
    for warning in _shrunk_far(kept, level):
        reporter.warn_of(warning)
    return kept


def _shrunk_far(kept: Kept, level: StoredLevel) -> Iterator[Problem]:
    shares: dict[Face, float] = {}
    for card, locked in zip(kept.cards, level.cards, strict=False):
        for now, then in zip(card.placements, locked.placements, strict=True):
            face, old = kept.symbols[now.symbol].faces[now.face], level.symbols[then.symbol][then.face]
            if (share := now.size / then.size) < _MUCH_SMALLER and _is_restyled(face, old):
                shares[face] = min(share, shares.get(face, 1))
    for face in sorted(shares, key=shares.__getitem__):
        yield problem("restyled-much-smaller", percent=int(100 * shares[face])).about(face.source)


def _settled(
    symbol: Symbol,
    stored: Sequence[StoredFace],
    replacements: Sequence[int | None],
    level: StoredLevel,
    fit: Fit,
) -> Symbol:
    faces = list(symbol.faces)
    for old, at in zip(stored, replacements, strict=True):
        if at is not None:
            faces[at] = _in_the_old_outline(faces[at], old, level.outlines[old.outline], fit)
    return Symbol(tuple(faces))


def _in_the_old_outline(face: Face, old: StoredFace, outline: Outline, fit: Fit) -> Face:
    """If it is the same, or restyled and fits there about its centre. Any other keeps its own outline."""
    is_same = is_same_picture(old.hash, face.content_hash) and face_look(face.source, "") == face_look(
        old.source, ""
    )
    is_unmoved = has_extent if is_same and face.source.framing_wish else has_shape
    if is_unmoved(face, old.anchor, old.span, outline):
        return replace(face, anchor=old.anchor, span=old.span, outline=outline)
    if not _is_restyled(face, old):
        return face
    fitted = fit(face, outline)
    is_approved = (fitted.anchor, fitted.span) == (old.anchor, old.span)
    is_centred = math.dist(fitted.anchor, face.anchor) < _CENTRED * face.span
    return fitted if is_approved or (is_centred and face.span >= _LEAST_IN_PLACE * fitted.span) else face


def _is_restyled(face: Face, old: StoredFace) -> bool:
    """The same picture or word, at the same `size`."""
    is_same_word = face.source.is_lettering and face.source.value == old.source.value
    is_same_file = is_same_picture(old.hash, face.content_hash) and face.source.part == old.source.part
    return (is_same_word or is_same_file) and face.source.size == old.source.size


def _pose_within(face: Face, fitted: Face, pose: Floats) -> Floats:
    """At which `face` prints as `fitted` does at the given pose."""
    x, y, size, angle = pose.tolist()
    centre = place(x, y, size / fitted.span, angle, fitted.anchor).apply(*face.anchor)
    return np.array([*centre, size * face.span / fitted.span, angle])


def _refitted(
    card: Card,
    faces: Sequence[int],
    symbols: Sequence[Symbol],
    level: StoredLevel,
    room: Room,
    rotation: float,
    fit: Fit,
) -> Card:
    stored = [level.symbols[at.symbol][at.face] for at in card.placements]
    outlines, poses = [level.outlines[old.outline] for old in stored], card.poses
    shrunk: dict[int, float] = {}  # the sizes that they wanted
    for own, (placement, old) in enumerate(zip(card.placements, stored, strict=True)):
        face = symbols[placement.symbol].faces[faces[own]]
        if face.outline is outlines[own] and face.source.size == old.source.size:
            continue
        wanted = placement.size * _growth(face, old, outlines[own]) * face.source.size / old.source.size
        if _is_restyled(face, old):
            within = _pose_within(face, fit(face, outlines[own]), poses[own])
            wanted = min(wanted, placement.size) if face.source.is_lettering else placement.size
            poses[own] = shrunk_pose(outlines, poses, own, face.outline, wanted, room, within)
            shrunk |= {own: wanted} if poses[own, 2] < _WORTH_REGROWING * wanted else {}
        else:
            is_read = face.source.is_lettering and old.source.is_lettering
            poses[own] = fitted_pose(outlines, poses, own, face.outline, wanted, room, rotation, is_read)
        outlines[own] = face.outline
    for own, wanted in shrunk.items():  # their neighbours have shrunk since
        again = shrunk_pose(outlines, poses, own, outlines[own], wanted, room, poses[own])
        poses[own] = again if again[2] > poses[own, 2] else poses[own]
    placements = (
        Placement(at.symbol, face, at.rank, *pose)
        for at, face, pose in zip(card.placements, faces, poses.tolist(), strict=True)
    )
    return Card(card.number, tuple(placements))


def _growth(face: Face, old: StoredFace, outline: Outline) -> float:
    """That makes it look as large as its predecessor did; for words, that keeps the height of the letters."""
    if face.outline is outline:
        return 1.0
    if face.source.is_lettering and old.source.is_lettering:
        return face.span / old.span
    return math.exp(outline.bulk - face.outline.bulk) * face.natural_size


def has_shape(face: Face, anchor: Point, span: float, outline: Outline) -> bool:
    """Whether the face's ink lies where that outline says, in the artwork's own units."""
    own, other = _overlaid(face, anchor, span, outline)
    return bool(other.buffer(_RETRACING * span).covers(own) and own.area > _SAME_AREA * other.area)


def has_extent(face: Face, anchor: Point, span: float, outline: Outline) -> bool:
    """As `has_shape`, for a picture whose bays and specks another release or resolution may trace otherwise."""
    own, other = shapely.convex_hull(_overlaid(face, anchor, span, outline))
    return bool(
        other.buffer(_RESAMPLING * span).covers(own)
        and own.buffer(_RESAMPLING * span).area > _SAME_AREA * other.area
    )


def _overlaid(face: Face, anchor: Point, span: float, outline: Outline) -> NDArray[np.object_]:
    return placed([face.outline, outline], np.array([[*face.anchor, face.span, 0], [*anchor, span, 0]]))


def fitted_into(face: Face, outline: Outline) -> Face:
    """As large as fits within the outline, unturned, and as near its middle as that allows."""
    room = shapely.Polygon(outline.points)
    shapely.prepare(room)
    shifts = np.array(sorted(((x, y) for x in _SHIFTS for y in _SHIFTS), key=lambda shift: np.hypot(*shift)))
    radius = shapely.maximum_inscribed_circle(room, 0.001)
    scale, shift = 2 * radius.length, np.array(radius.coords[0])  # the face's whole circle fits here
    trying = 1.0
    while trying > scale:
        poses = np.column_stack([shifts, np.full(len(shifts), trying), np.zeros(len(shifts))])
        fits = shapely.covers(room, placed([face.outline] * len(shifts), poses))
        if fits.any():
            scale, shift = trying, shifts[fits.argmax()]
        trying *= _SHRINK
    span = face.span / scale
    x, y = (face.anchor - shift * span).tolist()
    return replace(face, anchor=(x, y), span=span, outline=outline)
