"""Which of the user's symbols plays which number of the design, and in what colours."""

import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import cycle
from typing import NamedTuple

from deckprint.errors import InputError, nearest, problem
from deckprint.graphics.colors import BLACK, TEXT_COLORS, WHITE, contrast, ink_on, readable_on
from deckprint.languages.catalogues import Language
from deckprint.model import FAITHFUL_RECIPE, NO_TINT, Design, Source, Sources
from deckprint.reporting import Reporter
from deckprint.support.chance import shuffled
from deckprint.symbols.colourings import coloured_name
from deckprint.symbols.words import reads_otherwise_turned
from deckprint.vocabulary.colours import names_a_colour

_PALE_TINT = 1.5  # with less contrast, a picture's white parts would not show beside its tint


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


def in_colourings(design: Design, chosen: list[Sources], language: Language) -> list[Sources]:
    """From the design's pictures, its symbols."""
    if design.colourings == 1:
        return chosen
    return [
        tuple(replace(face, colouring=at, name=coloured_name(face.name, at, language)) for face in faces)
        for faces in chosen
        for at in range(design.colourings)
    ][: design.symbol_count]


def dress_words(
    supply: Sequence[Sources], colors: Sequence[str], ground: str, underline: bool | None
) -> list[Sources]:
    """Give words a colour and an underline. Faces of one symbol differ in colour, lest it betray the match."""
    palette = list(colors) or [readable_on(color, ground, 3.5) for color in TEXT_COLORS]
    words = {face.value for faces in supply for face in faces if face.is_lettering}

    def dressed(source: Source, number: int, face: int) -> Source:
        if not source.is_lettering:
            return source
        step = 1 + number // len(palette) % max(1, (len(palette) - 1) // 2)
        marked = reads_otherwise_turned(source.value, words) if underline is None else underline
        # In its own colour, "red" would give the match with "rouge" away; in another, it misleads.
        is_plain = len(palette) > 1 and source.recipe >= FAITHFUL_RECIPE and names_a_colour(source.value)
        return replace(
            source,
            color=source.color
            or (ink_on(ground) if is_plain else palette[(number + face * step) % len(palette)]),
            underline=marked if source.underline is None else source.underline,
        )

    return [
        tuple(dressed(face, number, at) for at, face in enumerate(faces))
        for number, faces in enumerate(supply)
    ]


def deal_tints(supply: Sequence[Sources], tints: Sequence[str], ground: str) -> list[Sources]:
    """Pictures take turns at the tints, unless they have their own. This comes before `dress_words`."""
    turns = cycle(tints or [NO_TINT])

    def dealt(source: Source, faces: Sources) -> Source:
        if source.is_lettering:
            # Beside a picture, the tint is the picture's. Otherwise it can only be meant for the word.
            is_meant = source.tint != NO_TINT and all(face.is_lettering for face in faces)
            return replace(source, color=source.color or (source.tint if is_meant else None), tint=None)
        # Likewise, a `color` that a list or an item gives to words and pictures alike is the words'.
        is_meant = not any(face.is_lettering and face.color == source.color for face in faces)
        own, turn = source.tint or (source.color if is_meant else None), next(turns)
        if (tint := own or turn) == NO_TINT:
            return replace(source, color=None, tint=None)
        is_pale = contrast(tint, WHITE) < _PALE_TINT
        return replace(source, color=own, tint=tint, tint_ground=ground if is_pale else None)

    return [
        tuple(dealt(face, faces) if tints or face.tint or face.color else face for face in faces)
        for faces in supply
    ]


def without_tints(supply: Sequence[Sources]) -> list[Sources]:
    return [
        tuple(replace(face, tint=None, tint_ground=None) if face.tint else face for face in faces)
        for faces in supply
    ]


def in_black(supply: Sequence[Sources]) -> list[Sources]:
    """For a photocopier, on which a coloured band would only be a blot."""
    return [
        tuple(
            replace(
                face, color=BLACK if face.is_lettering else None, outline=None, keyline=None, line_art=True
            )
            for face in faces
        )
        for faces in without_tints(supply)
    ]
