"""Which of the user's symbols plays which number of the design."""

import unicodedata
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from deckprint.messages.problems import InputError, nearest, problem
from deckprint.messages.reporting import Reporter
from deckprint.model import Design, Source, Sources
from deckprint.symbols.names.spelling import folded
from deckprint.system.chance import shuffled
from deckprint.system.file_kinds import shareable_name


class Casting(NamedTuple):
    places: list[int]  # in the supply, of each of the design's pictures
    turns: list[int]  # of each, when colours are dealt
    spare: list[Source]


def places_by_name(design: Design, supply: Sequence[Sources]) -> dict[str, int | None]:
    places: dict[str, int] = {}
    for spelled in (_folded, str):  # an exact name wins
        places |= {spelled(faces[0].label): at for at, faces in enumerate(supply) if faces[0].file}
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
    design: Design, roles: Sequence[int] | None, count: int, seed: int, *ahead: Collection[int]
) -> list[int]:
    """The place among `count` symbols of each of the design's pictures. The first that have no role become decoys.

    Those `ahead` are picked before the others, wherever they stand.
    """
    order = sorted(range(count), key=lambda at: [at not in some for some in ahead])
    roles = roles or shuffled(sorted(order[: design.picture_count - design.decoys]), seed, "symbols")
    taken = set(roles)
    return [*roles, *[at for at in order if at not in taken][: design.decoys]]


def named(name: str, symbols: Mapping[int, Iterable[Source]]) -> list[int]:
    """Those with a face of that name, word or file. An exact spelling wins."""
    for spelled in (str, folded, shareable_name):
        found = [
            at
            for at, faces in symbols.items()
            if spelled(name) in {spelled(own) for face in faces for own in face.aliases}
        ]
        if found:
            return found
    return []


def in_one_pile(design: Design) -> list[int]:
    """The symbols that are never the match between the two piles."""
    first, second = (
        set().union(*pile) for pile in (design.cards[: design.first_pile], design.cards[design.first_pile :])
    )
    lonely = first ^ second if design.first_pile else set()
    return sorted(symbol for symbol in lonely if symbol < design.symbol_count - design.decoys)


def with_fillers_at(places: list[int], symbols: Sequence[int], own: int) -> list[int]:
    """Fillers, which stand from `own` on in the supply, play these symbols, as far as they go."""
    places = list(places)
    elsewhere = [at for at, place in enumerate(places) if place >= own and at not in symbols]
    for one, other in zip((at for at in symbols if places[at] < own), elsewhere, strict=False):
        places[one], places[other] = places[other], places[one]
    return places
