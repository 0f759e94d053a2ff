"""Knowing the locked symbols among today's, by their content or their name."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import suppress

from deckprint.artwork.picture_hash import picture_hash_at
from deckprint.deckfile.privacy import shareable_source
from deckprint.errors import InputError
from deckprint.model import Source, Sources
from deckprint.stages.locking.lock import Lock
from deckprint.stages.supply import Supply
from deckprint.support.files import Locator
from deckprint.vocabulary.spelling import folded

Marked = Sequence[tuple[Source, str]]  # a symbol's faces, each with its file's hash, if it has a file
Likeness = Callable[[Source, str], Hashable | None]


def recognised(lock: Lock, supply: Supply, locator: Locator) -> list[int]:
    """The places of the symbols that the locked deck has, by their content or their name."""
    _, old, new = both_sides(lock, supply, locator)
    heirs: dict[int, int] = {}
    pair_alike(heirs, old, new)
    return list(heirs.values())


def both_sides(
    lock: Lock, supply: Supply, locator: Locator
) -> tuple[list[Sources], Sequence[Marked], Sequence[Marked]]:
    """Today's symbols; and the locked ones and today's, with their hashes."""
    shapes = [int(faces[0].source.value) for faces in lock.pictures if faces[0].source.kind == "shape"]
    offered = supply.first(
        len(supply.listed) + (max(shapes, default=0) + len(lock.pictures)) * supply.endless
    )
    old = [
        [(face.source, face.hash * (face.source.kind == "picture")) for face in faces]
        for faces in lock.pictures
    ]
    return offered, old, [[(face, file_hash(face, locator)) for face in faces] for faces in offered]


def file_hash(source: Source, locator: Locator) -> str:
    """Empty if there is no file. One that cannot be read is reported when it is loaded."""
    with suppress(InputError):
        if source.kind == "picture":
            return picture_hash_at(locator.existing(source.value))
    return ""


def stored_identity(source: Source) -> Hashable:
    return shareable_source(source).identity


def content_of(source: Source, content: str) -> Hashable:
    return (content, source.head) if content else source.identity


def pair_alike(heirs: dict[int, int], old: Sequence[Marked], new: Sequence[Marked]) -> None:
    """Adds to `heirs`, the surest likeness first."""
    locked = {content for faces in old for _, content in faces}

    def pair(key: Likeness, may_follow: Callable[[str], bool] = lambda _: True) -> None:
        free: dict[Hashable, list[int]] = defaultdict(list)
        taken = set(heirs.values())
        for place, faces in enumerate(new):
            for found in _keys((face for face in faces if may_follow(face[1])), key):
                free[found].append(place)
        for at in (at for at in range(len(old)) if at not in heirs):
            places = (place for found in _keys(old[at], key) for place in free[found] if place not in taken)
            if (heir := next(places, None)) is not None:
                heirs[at] = heir
                taken.add(heir)

    pair(lambda source, content: (stored_identity(source), source.name, content))
    # A new logo.png wins over the old one, kept beside it as logo-old.png. Files that were renumbered do not.
    pair(lambda source, _: stored_identity(source), lambda content: not content or content not in locked)
    pair(content_of)
    pair(lambda source, _: stored_identity(source))
    pair(lambda source, _: folded(source.name))


def _keys(faces: Iterable[tuple[Source, str]], key: Likeness) -> Iterator[Hashable]:
    return (key(*face) for face in faces)
