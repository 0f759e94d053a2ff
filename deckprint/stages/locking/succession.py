"""Which of today's symbols takes each locked symbol's places."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePath

from deckprint.config.model import Config
from deckprint.deckfile.looks import chosen
from deckprint.deckfile.privacy import replaced_mark
from deckprint.deckfile.reader import StoredFace
from deckprint.deckfile.writer import stored_settings
from deckprint.errors import InputError, Problems, nearest, problem
from deckprint.model import Source, Sources
from deckprint.reporting import Reporter
from deckprint.stages.designing import choose_designs
from deckprint.stages.locking.lock import Lock
from deckprint.stages.locking.recognising import Marked, both_sides, content_of, pair_alike, stored_identity
from deckprint.stages.naming import named
from deckprint.stages.supply import Supply
from deckprint.symbols.casting import Casting, are_meant, places_by_name
from deckprint.symbols.illustrating import pictures_among
from deckprint.symbols.words import ROOMY_RECIPE
from deckprint.vocabulary.dictionary import Meaning
from deckprint.vocabulary.spelling import folded


def kept_casting(lock: Lock, supply: Supply, config: Config, reporter: Reporter) -> tuple[Supply, Casting]:
    """The supply's words also get the pictures that they had."""
    offered, old, new = both_sides(lock, supply, config.locator)
    heirs = _asked_for(config.lock.replace, chosen(lock.deck.settings, "lock", "replace"), old, new)
    if config.design.file:
        _follow_the_card_list(heirs, lock, supply, config, reporter)
    pair_alike(heirs, old, new)
    _last_resort(heirs, lock, supply, offered)
    places = [heirs[at] for at in range(len(old))]
    if swaps := [
        problem("lock-swap", new=offered[place][0], old=was[0][0])
        for was, place in zip(old, places, strict=True)
        if not {content_of(*face) for face in was} & {content_of(*face) for face in new[place]}
        and was[0][0].name != offered[place][0].name
    ]:
        reporter.note_of(problem("lock-swaps", swaps=swaps))
    spare = supply.spare(places)
    if unused := [source for source in spare if not lock.left_over(source)]:
        reporter.warn_of(problem("lock-has-no-place", lock=lock.name).about(*unused))
    return _with_locked_pictures(supply, lock, places, config), Casting(
        places, lock.deck.turns or places, spare
    )


def counterparts(faces: Sequence[Source], stored: Sequence[StoredFace]) -> list[int | None]:
    """For each stored face, the one that follows it: the same, or else a new one of its sort, or else any new one."""
    heirs: dict[int, int] = {}
    for key in (stored_identity, lambda face: face.is_lettering, lambda _: None):
        for at, old in enumerate(stored):
            free = (
                own
                for own, face in enumerate(faces)
                if own not in heirs.values() and key(face) == key(old.source)
            )
            if at not in heirs and (found := next(free, None)) is not None:
                heirs[at] = found
    return [heirs.get(at) for at in range(len(stored))]


def as_they_were(pictures: list[Sources], lock: Lock) -> list[Sources]:
    """Each face is made by the recipe that it, or its predecessor, was locked with, and stays in its pile."""

    def kept(faces: Sources, stored: Sequence[StoredFace]) -> Sources:
        recipes = {stored_identity(face.source): face.source.recipe for face in stored}
        if lock.designs[0].first_pile and counterparts(faces, stored) == [1, 0]:
            faces = faces[::-1]
        return tuple(
            replace(face, recipe=recipes.get(stored_identity(face)) or _inherited(face, stored[0].source))
            for face in faces
        )

    return list(map(kept, pictures, lock.pictures))


def _inherited(face: Source, predecessor: Source) -> int:
    """A new word needs the room that the old had, but not its faults."""
    return face.recipe if face.is_lettering and predecessor.recipe >= ROOMY_RECIPE else predecessor.recipe


def _bare_label(source: Source) -> str:
    return source.label.strip("“”")


def _asked_for(
    wanted: dict[str, str], approved: object, old: Sequence[Marked], new: Sequence[Marked]
) -> dict[int, int]:
    """Once a swap is locked, its line is among the `approved`, and does nothing more."""
    before, now = ({at: [face for face, _ in faces] for at, faces in enumerate(side)} for side in (old, new))
    heirs, problems = dict[int, int](), Problems()
    swaps = approved.items() if isinstance(approved, dict) else ()
    done = {(replaced_mark(gone), replaced_mark(str(heir))) for gone, heir in swaps}
    for gone, heir in wanted.items():
        if (replaced_mark(gone), replaced_mark(heir)) in done and named(heir, before):
            continue
        were, are, key = named(gone, before), named(heir, now), f"lock.replace.{gone}"
        if len(are) != 1 or are[0] in heirs.values():
            names = (_bare_label(faces[0]) for faces in now.values())
            problems.append(
                problem("lock-heir-unknown", key, name=heir, nearest=None if are else nearest(heir, names))
            )
        elif len(were) == 1:
            heirs[were[0]] = are[0]
        elif were or not named(heir, before):
            names = (_bare_label(faces[0]) for faces in before.values())
            problems.append(
                problem("lock-symbol-unknown", key, name=gone, nearest=None if were else nearest(gone, names))
            )
    problems.raise_any()
    return heirs


def _follow_the_card_list(
    heirs: dict[int, int], lock: Lock, supply: Supply, config: Config, reporter: Reporter
) -> None:
    """A symbol that a custom deck's file now names in another's stead takes its places."""
    design = choose_designs(config, len(lock.pictures), Reporter())[0]
    found = places_by_name(design, supply.listed)
    if not are_meant(found, len(set(found.values()) - {None})):
        return
    replaced = {folded(spelled) for name in config.lock.replace for spelled in (name, PurePath(name).stem)}
    for at, (name, faces) in enumerate(zip(design.names, lock.pictures, strict=False)):
        if at in heirs or folded(name) in replaced or named(name, {at: [face.source for face in faces]}):
            continue
        if (place := found[name]) is None or place in heirs.values():
            reporter.warn_of(problem("lock-keeps-the-symbol", "design.file", name=name, kept=faces[0].source))
        else:
            heirs[at] = place


def _last_resort(heirs: dict[int, int], lock: Lock, supply: Supply, offered: Sequence[Sources]) -> None:
    """One that is new takes the places of one that is gone. Themes and shapes fill any number of gaps."""
    gone, taken = [at for at in range(len(lock.pictures)) if at not in heirs], set(heirs.values())
    free = [place for place in range(len(offered)) if place not in taken]
    own = [place for place in free if place < len(supply.own)]
    fresh = [place for place in own if not lock.left_over(offered[place][0])]
    candidates = fresh or own or free[: len(gone)]
    if not gone:
        return
    if len(candidates) == len(gone) and (len(gone) == 1 or not own):
        heirs.update(zip(gone, candidates, strict=True))
        return
    names = [lock.pictures[at][0].source for at in gone]
    if not candidates:
        raise InputError("lock-lacks-symbols", "symbols", lock=lock.name, gone=names)
    old, new = (source.head_name or _bare_label(source) for source in (names[0], offered[candidates[0]][0]))
    heirs_named = [offered[place][0] for place in candidates]
    raise InputError("lock-swap-unclear", "symbols", gone=names, free=heirs_named, old=old, new=new)


def _with_locked_pictures(supply: Supply, lock: Lock, places: Sequence[int], config: Config) -> Supply:
    """Whatever a later table of nouns would say, unless the user has chosen otherwise since."""
    now, then = stored_settings(config), lock.deck.settings
    if not supply.meanings or not chosen(then, "text", "illustrate"):
        return supply
    if set(chosen(then, "text", "pictures") or ()) - set(chosen(now, "text", "pictures") or ()):
        return supply
    meanings = dict(supply.meanings)
    for place, faces in zip(places, lock.pictures, strict=True):
        if place in meanings and supply.listed[place][0].name in (face.source.name for face in faces):
            picture = next(iter(pictures_among(face.source for face in faces)), None)
            meanings[place] = Meaning(picture, meanings[place].pictures, is_plain_name=True)
    return replace(supply, meanings=meanings)
