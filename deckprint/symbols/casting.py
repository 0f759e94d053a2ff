"""Which of the user's symbols plays which number of the design."""

import unicodedata
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import PurePosixPath
from typing import NamedTuple

from deckprint.deck.privacy import shareable_name
from deckprint.messages.languages import Language, base_language
from deckprint.messages.problems import InputError, nearest, problem
from deckprint.messages.reporting import Reporter
from deckprint.model import Design, Source, Sources
from deckprint.symbols.names.nouns import emoji_of_built_ins, plain_name
from deckprint.symbols.names.spelling import folded
from deckprint.system.chance import shuffled


class Casting(NamedTuple):
    places: list[int]  # in the supply, of each of the design's pictures
    turns: list[int]  # of each, when colours are dealt
    spare: list[Source]


def places_by_name(design: Design, supply: Sequence[Sources]) -> dict[str, int | None]:
    places: dict[str, int] = {}
    for spelled in (_folded, str):  # an exact name wins
        places |= {
            spelled(faces[0].label): at for at, faces in enumerate(supply) if faces[0].kind == "picture"
        }
        places |= {spelled(faces[0].name): at for at, faces in enumerate(supply)}
    return {name: places.get(name, places.get(_folded(name))) for name in design.names}


def are_meant(names: Collection[str], known: int) -> bool:
    """Whether a custom deck's names stand for symbols, if so many of them are known."""
    return known == len(names) or (2 * known > len(names) and not all(map(str.isdecimal, names)))


def named_roles(design: Design, supply: Sequence[Sources], reporter: Reporter) -> list[int] | None:
    """Where in the supply each of a custom deck's symbols is. None if its names are only placeholders."""
    found = places_by_name(design, supply)
    roles = list(dict.fromkeys(at for at in found.values() if at is not None))
    if not roles or len(roles) == len(found):
        return roles or None
    # Two spellings of one symbol's name leave the second without a symbol of its own.
    owners = {at: name for name, at in reversed(found.items())}
    unknown = [name for name, at in found.items() if at is None or owners[at] != name]
    if are_meant(found, len(roles)):
        spare = [faces[0].name for at, faces in enumerate(supply) if at not in owners]
        raise InputError(
            problem("card-list-name-unknown", "design.file", name=name, nearest=nearest(name, spare))
            for name in unknown
        )
    reporter.warn_of(problem("card-list-names-ignored", known=len(roles), total=len(found), unknown=unknown))
    return None


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def cast(
    design: Design, roles: Sequence[int] | None, count: int, seed: int, leaders: Collection[int] = ()
) -> list[int]:
    """The place among `count` symbols of each of the design's pictures. The first that have no role become decoys.

    `leaders` are picked before the others, wherever they stand.
    """
    order = sorted(range(count), key=lambda at: at not in leaders)
    roles = roles or shuffled(sorted(order[: design.picture_count - design.decoys]), seed, "symbols")
    taken = set(roles)
    return [*roles, *[at for at in order if at not in taken][: design.decoys]]


def in_language(symbols: Iterable[Sources], language: Language) -> list[Sources]:
    def named(face: Source) -> Source:
        is_unnamed = face.kind == "builtin" and face.name == face.value
        return replace(face, name=language.name("picture", face.value)) if is_unnamed else face

    return [tuple(map(named, faces)) for faces in symbols]


def name_in(source: Source, tag: str) -> str:
    """For a legend or a word card, on which an emoji needs words."""
    if source.name != source.value or source.kind not in ("emoji", "builtin"):
        return source.name
    if source.kind == "builtin" and base_language(tag) == "en":
        return source.value
    sign = source.value if source.kind == "emoji" else emoji_of_built_ins()[source.value]
    return plain_name(sign, base_language(tag))


def named(name: str, symbols: Mapping[int, Iterable[Source]]) -> list[int]:
    """Those with a face of that name, word or file. An exact spelling wins."""
    for spelled in (str, folded, shareable_name):
        found = [
            at
            for at, faces in symbols.items()
            if spelled(name) in {spelled(own) for face in faces for own in _names(face)}
        ]
        if found:
            return found
    return []


def _names(source: Source) -> Iterator[str]:
    yield from (source.name, typed_name(source))
    if source.kind == "picture" and not source.head:
        yield from (PurePosixPath(source.value).name, PurePosixPath(source.value).stem)


def typed_name(source: Source) -> str:
    """One by which `named` finds it, whatever the language or its own name."""
    return source.head_name or source.value
