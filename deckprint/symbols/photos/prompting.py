"""Asking the large model what a photo is of: by guessing where to point, or from the user's own clicks.

docs/photos.md says how the weights of the guess were tried.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import chain

import numpy as np
import shapely
from PIL import Image

from deckprint.drawing.masks import Mask, grown, numbered, painted, regions, shrunk, wide_parts
from deckprint.drawing.shapes import Box, Point
from deckprint.engines.onnx import Tensor
from deckprint.symbols.photos.people import Person

# Points in shares of the picture, their labels, and an earlier mask. It gives four masks and their scores.
Segment = Callable[[Sequence[Point], Sequence[int], Tensor | None], tuple[Tensor, Tensor]]

_DROP, _KEEP, _BOX = 0, 1, (2, 3)
_SIDE = 256  # of the model's masks
_WHOLE = Box(0, 0, 1, 1)
_SPOTS = ((0.5, 0.5), (0.5, 0.3), (0.5, 0.7), (0.3, 0.5), (0.7, 0.5))  # where else a subject is looked for
_LEAST, _MOST = 0.012, 0.88  # of the picture's area
_CRUMB = 0.002  # likewise
_SLIT = 7  # half the width of the widest gap that is closed
_ROOMY = 0.22  # a subject this large gains nothing by being larger
_TRUSTED = 0.6  # the least quality of a mask that is printed unasked
_MOST_PEOPLE = 6
_COMPANION = 0.6  # of the largest face
_PORTRAIT = 0.15  # of the picture's longer side; a face this large is never left out
_SURELY_A_FACE = 0.85  # an animal's scores less
_AGREED = 0.5  # of all that the small model believes in
_GROUND = 0.2  # of the picture's edge
_SURE, _WITHIN = 0.85, 0.75  # the small model's belief, and the share of a thing that must have it
_LEAST_PIECE = 0.025  # of the subject's area
_GOOD_FOR_A_CLICK = 0.62  # of the best quality; among such masks a click means the largest
_PLACES = (np.arange(_SIDE) + 0.5) / _SIDE - 0.5
_CENTRALITY = np.exp(-(_PLACES[:, None] ** 2 + _PLACES**2) / (2 * 0.3**2))


@dataclass(frozen=True, eq=False)
class Answer:
    logits: Tensor
    score: float  # the model's own guess at how much of it is right

    @cached_property
    def mask(self) -> Mask:
        return self.logits > 0

    @cached_property
    def area(self) -> float:
        return float(self.mask.mean())

    @cached_property
    def quality(self) -> float:
        """Lower if a slightly other threshold would give another shape."""
        return self.score * float((self.logits > 1).sum() / max(1, (self.logits > -1).sum()))

    @cached_property
    def framed(self) -> float:
        """The share of the picture's edge that it touches. A ground touches much of it; a body stands on the bottom."""
        top, bottom, left, right = (self.mask[at].mean() for at in (1, -2, np.s_[:, 1], np.s_[:, -2]))
        return float(top + left + right + 0.35 * bottom) / 3

    def holds(self, point: Point) -> bool:
        return bool(self.mask[_cell(point)])

    def belief(self, size: tuple[int, int], shares: Box = _WHOLE) -> Tensor:
        """For that part of the picture. Logits enlarge without stair steps."""
        left, top, right, bottom = np.multiply(shares, _SIDE).clip(0, _SIDE).tolist()
        grid = Image.fromarray(self.logits.clip(-8, 8))
        logits = np.asarray(grid.resize(size, Image.Resampling.BICUBIC, (left, top, right, bottom)))
        return np.asarray(1 / (1 + np.exp(-2 * logits)), np.float32)


def guessed(segment: Segment, belief: Tensor, people: Sequence[Person]) -> Answer | None:
    """The likeliest subject, given the small model's belief and the people in its pixels. None if none is clear."""
    height, width = belief.shape
    salient = np.asarray(Image.fromarray(belief).resize((_SIDE, _SIDE), Image.Resampling.BILINEAR))
    faces = [
        np.asarray(Image.fromarray(painted(person.features, (width, height))).resize((_SIDE, _SIDE)))
        for person in people
    ]

    def holds(answer: Answer, face: Tensor) -> bool:
        return bool(face[answer.mask].sum() > 0.7 * face.sum())  # glasses may be left out

    def merit(answer: Answer) -> float:
        shared = float(salient[answer.mask].sum())
        agreement = shared / float(salient.sum() + answer.mask.sum() - shared)
        has_faces = np.mean([holds(answer, face) for face in faces]) if faces else 0
        return float(
            1.6 * answer.quality
            + 1.0 * agreement
            + 0.6 * float(_CENTRALITY[answer.mask].mean())
            + 0.9 * min(1, answer.area / _ROOMY) ** 0.5
            + 0.5 * float(has_faces)
            - (0.8 if has_faces else 2.0) * answer.framed
        )

    bodies = [_bodies(segment, person, (width, height)) for person in people[:_MOST_PEOPLE]]
    tries = [*_tries(segment, belief), *chain(*bodies)]
    answers = [_main_part(answer) for answer in tries if _LEAST < answer.area < _MOST]
    best = max((one for one in answers if one.area > _LEAST), key=merit, default=None)
    if not best or best.quality < _TRUSTED:
        return None
    if any(holds(best, face) for face in faces):  # then nobody of the group may be left out
        group = [at for at, person in enumerate(people) if person.size >= _COMPANION * people[0].size]
        missing = (max(bodies[at], key=merit) for at in group[:_MOST_PEOPLE] if not holds(best, faces[at]))
        best = _main_part(reduce(_joined, list(missing), best))
        if not all(holds(best, faces[at]) for at in group):
            return None
    elif best.framed > _GROUND or any(_is_a_portrait(person, belief) for person in people):
        return None
    subject = _completed(segment, best, salient > _SURE)
    return None if _is_a_scrap(subject, salient) else subject


def _is_a_portrait(person: Person, belief: Tensor) -> bool:
    return person.score > _SURELY_A_FACE and person.size > _PORTRAIT * max(belief.shape)


def _is_a_scrap(answer: Answer, salient: Tensor) -> bool:
    """A leaf has a clear edge too. Only a large, free-standing thing may overrule the small model."""
    stands_out = answer.area > _ROOMY and answer.framed < _GROUND / 4
    return not stands_out and bool(salient[answer.mask].sum() < _AGREED * salient.sum())


def _completed(segment: Segment, answer: Answer, salient: Mask) -> Answer:
    """With what it holds, wears or sits in: things that touch it, and that the small model took for the subject too."""
    pieces = regions(wide_parts(np.pad(salient & ~answer.mask, 3), 2)[3:-3, 3:-3])
    for piece in (one for one in pieces[:4] if one.area > _LEAST_PIECE * answer.mask.sum()):
        x, y = shapely.maximum_inscribed_circle(piece, 1).coords[0][:2]
        thing = _main_part(_whole_thing(_answers(segment, [(x / _SIDE, y / _SIDE)], [_KEEP])[1:]))
        new = thing.mask & ~answer.mask
        if (
            new.any()
            and salient[new].mean() > _WITHIN
            and (grown(answer.mask, 2) & new).sum() > 0.02 * new.sum()
        ):
            answer = _joined(answer, thing)
    return answer


def _joined(answer: Answer, other: Answer) -> Answer:
    """Without a seam between them."""
    seam = grown(answer.mask, 2) & grown(other.mask, 2) & shrunk(grown(answer.mask | other.mask, 2), 2)
    return Answer(
        np.maximum(np.maximum(answer.logits, other.logits), np.where(seam, 3, -99).astype(np.float32)),
        answer.score,
    )


def _shares(size: tuple[int, int], *points: Sequence[float]) -> list[Point]:
    return [(x, y) for x, y in np.divide(points, size).clip(0, 1).tolist()]


def _bodies(segment: Segment, person: Person, size: tuple[int, int]) -> list[Answer]:
    """From the chest, and from the shoulders too, since it may stop at a shirt beneath an open jacket."""
    narrow = _shares(size, person.box.centre, person.frame.apply(0, 1.3))
    wide = narrow + _shares(size, *(person.frame.apply(side, 1.35) for side in (-0.6, 0.6)))
    return [_whole_thing(_answers(segment, points, [_KEEP] * len(points))) for points in (narrow, wide)]


def _tries(segment: Segment, belief: Tensor) -> Iterator[Answer]:
    parts, size = regions(belief > 0.4)[:2], (belief.shape[1], belief.shape[0])
    for part in (part for part in parts if part.area > 0.2 * parts[0].area):
        deepest = shapely.maximum_inscribed_circle(part, 1).coords[0]
        yield _answers(segment, _shares(size, part.bounds[:2], part.bounds[2:]), _BOX)[0]
        yield from _answers(segment, _shares(size, deepest), [_KEEP])[1:]
    for point in _SPOTS:
        yield from _answers(segment, [point], [_KEEP])[1:]


def pointed(segment: Segment, keep: Sequence[Point], drop: Sequence[Point], start: Tensor | None) -> Answer:
    """The first point picks a thing, and each further one changes that. Without a point to keep, `start` is changed."""
    if keep:
        answer, points = _whole_thing(_answers(segment, keep[:1], [_KEEP])[1:]), list(keep[:1])
    else:
        assert start is not None
        small = np.asarray(Image.fromarray(start).resize((_SIDE, _SIDE), Image.Resampling.BILINEAR))
        answer, points = Answer(np.asarray(16 * small - 8, np.float32), 1), []
    for point in keep[1:]:
        points.append(point)
        joint = _answers(segment, points, [_KEEP] * len(points), answer.logits)[0]
        # A click adds, and never takes away.
        if not joint.holds(point) or joint.area > _MOST:
            joint = _whole_thing(_answers(segment, [point], [_KEEP])[1:])
        answer = _joined(answer, joint)
    for point in drop:
        answer = _without(segment, answer, points, point)
    return _main_part(_in_one_piece(answer, drop), keep)


def _in_one_piece(answer: Answer, drop: Sequence[Point]) -> Answer:
    """A bar or a lead in front of a thing stays, since the thing would fall apart without it."""
    parts = numbered(answer.mask)
    sizes = np.bincount(parts[answer.mask], minlength=1)
    bridges = np.zeros_like(answer.mask)
    for part in np.flatnonzero(sizes > _LEAST_PIECE * sizes.sum())[:8]:
        bridges |= grown(parts == part, 2 * _SLIT) & grown(answer.mask & (parts != part), 2 * _SLIT)
    closed = shrunk(grown(np.pad(answer.mask, _SLIT), _SLIT), _SLIT)[_SLIT:-_SLIT, _SLIT:-_SLIT]
    gaps = numbered(bridges := bridges & closed & ~answer.mask)
    bridges &= ~np.isin(gaps, [gaps[_cell(point)] for point in drop])
    return Answer(np.where(bridges, np.float32(3), answer.logits), answer.score)


def _without(segment: Segment, answer: Answer, kept: Sequence[Point], point: Point) -> Answer:
    """The thing at the point goes: the largest that leaves the kept points, and most of the rest."""
    if not answer.holds(point):
        return answer
    things = _answers(segment, [point, *kept], [_KEEP, *[_DROP] * len(kept)])[:1] if kept else []
    things += _answers(segment, [point], [_KEEP])[1:]
    harmless = [
        thing
        for thing in things
        if thing.holds(point)
        and not any(map(thing.holds, kept))
        and (thing.mask & answer.mask).sum() < (0.9 if kept else 0.6) * answer.mask.sum()
    ]
    if harmless:
        # It goes with a little more, or a rim of it would stay.
        return Answer(np.minimum(answer.logits, -_whole_thing(harmless).logits - 2), answer.score)
    rest = _answers(segment, [*kept, point], [*[_KEEP] * len(kept), _DROP], answer.logits)[0]
    return Answer(np.minimum(answer.logits, rest.logits), rest.score)


def _answers(
    segment: Segment, points: Sequence[Point], labels: Sequence[int], previous: Tensor | None = None
) -> list[Answer]:
    logits, scores = segment(points, labels, previous)
    return list(map(Answer, logits, scores.tolist()))


def _whole_thing(answers: Sequence[Answer]) -> Answer:
    """The dog, and not its ear."""
    things = [one for one in answers if _CRUMB < one.area < _MOST and one.framed < 0.6] or answers
    best = max(one.quality for one in things)
    return max((one for one in things if one.quality >= _GOOD_FOR_A_CLICK * best), key=lambda one: one.area)


def _main_part(answer: Answer, points: Sequence[Point] = ()) -> Answer:
    """The parts that hold the points, or else the largest; and parts that nearly touch them."""
    if not answer.mask.any():
        return answer
    parts = numbered(grown(answer.mask, 3))
    held = [parts[_cell(point)] for point in points if answer.holds(point)]
    is_kept = np.isin(parts, held or [np.bincount(parts[answer.mask]).argmax()])
    share = float(is_kept[answer.mask].mean())
    return Answer(np.where(is_kept, answer.logits, np.minimum(answer.logits, -4)), answer.score * share**0.5)


def _cell(point: Point) -> tuple[int, int]:
    column, row = (min(_SIDE - 1, max(0, int(share * _SIDE))) for share in point)
    return row, column
