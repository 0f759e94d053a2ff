"""Which of today's symbols takes each locked symbol's places: the same by its content or name, or its replacement."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import PurePath

from deckprint.config.presets import DRAWN_FORMS
from deckprint.deck.fields import StoredFace, replaced_mark, shareable_source
from deckprint.deck.fingerprint import chosen
from deckprint.deck.lock import Lock
from deckprint.deck.settings import DeckSettings
from deckprint.designs.choosing import choose_designs
from deckprint.drawing.svg_cleaning import picture_hash_at
from deckprint.messages.problems import InputError, Problems, nearest, problem
from deckprint.messages.reporting import Reporter
from deckprint.model import Face, Framing, Source, Sources
from deckprint.symbols.casting import Casting, are_meant, named, places_by_name
from deckprint.symbols.fillers import Fillers
from deckprint.symbols.kinds.kind import FaceLoader, framing_key, uncoloured
from deckprint.symbols.kinds.word import ROOMY_RECIPE
from deckprint.symbols.names.dictionary import Meaning
from deckprint.symbols.names.spelling import folded
from deckprint.symbols.supply import Supply
from deckprint.system.files import Locator

Marked = Sequence[tuple[Source, str]]  # a symbol's faces, each with its file's hash, if it has a file
Likeness = Callable[[Source, str], Hashable | None]


def kept_casting(
    lock: Lock, supply: Supply, settings: DeckSettings, reporter: Reporter
) -> tuple[Supply, Casting]:
    """The supply's words also get the pictures that they had."""
    fillers = Fillers(supply, settings.symbols)
    if supply.reserve and not supply.endless:
        supply = replace(supply.followed_by(fillers.named()), endless=supply.reserve.endless)
    offered, old, new = both_sides(lock, supply, settings.locator)
    replacements = _asked_for(settings.replacements, chosen(lock.deck.settings, "lock", "replace"), old, new)
    if settings.design.file:
        _follow_the_card_list(replacements, lock, supply, settings, reporter)
    pair_alike(replacements, old, new)
    _last_resort(replacements, lock, supply, offered)
    _seat_late_arrivals(replacements, lock, supply, settings)
    supply = _with_locked_fillers(replacements, lock, supply, len(offered), fillers)
    offered += supply.listed[len(offered) :]
    new = [*new, *([(face, "") for face in faces] for faces in offered[len(new) :])]
    places = [replacements[at] for at in range(len(old))]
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
    return _with_locked_pictures(supply, lock, places, settings), Casting(
        places, lock.deck.turns or places, spare
    )


def counterparts(faces: Sequence[Source], stored: Sequence[StoredFace]) -> list[int | None]:
    """For each stored face, the one that follows it: the same, or else a new one of its sort, or else any new one."""
    replacements: dict[int, int] = {}
    for key in (stored_identity, lambda face: face.is_lettering, lambda _: None):
        for at, old in enumerate(stored):
            free = (
                own
                for own, face in enumerate(faces)
                if own not in replacements.values() and key(face) == key(old.source)
            )
            if at not in replacements and (found := next(free, None)) is not None:
                replacements[at] = found
    return [replacements.get(at) for at in range(len(stored))]


def as_they_were(pictures: list[Sources], lock: Lock) -> list[Sources]:
    """Each face is made by the recipe that it, or its predecessor, was locked with, and stays in its pile."""

    def kept(faces: Sources, stored: Sequence[StoredFace]) -> Sources:
        recipes = {stored_identity(face.source): face.source.recipe for face in stored}
        if lock.designs[0].first_pile and counterparts(faces, stored) == [1, 0]:
            faces = faces[::-1]
        faces = (stored[0].source.followed_by(faces[0]), *faces[1:])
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
    wanted: Mapping[str, str], approved: object, old: Sequence[Marked], new: Sequence[Marked]
) -> dict[int, int]:
    """Once a swap is locked, its line is among the `approved`, and does nothing more."""
    before, now = ({at: [face for face, _ in faces] for at, faces in enumerate(side)} for side in (old, new))
    replacements, problems = dict[int, int](), Problems()
    swaps = approved.items() if isinstance(approved, dict) else ()
    done = {(replaced_mark(gone), replaced_mark(str(replacement))) for gone, replacement in swaps}
    for gone, replacement in wanted.items():
        if (replaced_mark(gone), replaced_mark(replacement)) in done and named(replacement, before):
            continue
        were, are, key = named(gone, before), named(replacement, now), f"lock.replace.{gone}"
        if len(are) != 1 or are[0] in replacements.values():
            names = (_bare_label(faces[0]) for faces in now.values())
            problems.append(
                problem(
                    "lock-heir-unknown",
                    key,
                    name=replacement,
                    nearest=None if are else nearest(replacement, names),
                )
            )
        elif len(were) == 1:
            replacements[were[0]] = are[0]
        elif were or not named(replacement, before):
            names = (_bare_label(faces[0]) for faces in before.values())
            problems.append(
                problem("lock-symbol-unknown", key, name=gone, nearest=None if were else nearest(gone, names))
            )
    problems.raise_any()
    return replacements


def _follow_the_card_list(
    replacements: dict[int, int], lock: Lock, supply: Supply, settings: DeckSettings, reporter: Reporter
) -> None:
    """A symbol that a custom deck's file now names in another's stead takes its places."""
    design = choose_designs(settings.design, len(lock.pictures), Reporter())[0]
    found = places_by_name(design, supply.listed)
    if not are_meant(found, len(set(found.values()) - {None})):
        return
    replaced = {folded(spelled) for name in settings.replacements for spelled in (name, PurePath(name).stem)}
    for at, (name, faces) in enumerate(zip(design.names, lock.pictures, strict=False)):
        if (
            at in replacements
            or folded(name) in replaced
            or named(name, {at: [face.source for face in faces]})
        ):
            continue
        if (place := found[name]) is None or place in replacements.values():
            reporter.warn_of(problem("lock-keeps-the-symbol", "design.file", name=name, kept=faces[0].source))
        else:
            replacements[at] = place


def _last_resort(
    replacements: dict[int, int], lock: Lock, supply: Supply, offered: Sequence[Sources]
) -> None:
    """One that is new takes the places of one that is gone. Themes and shapes fill any number of gaps."""
    gone, taken = (
        sorted(set(range(len(lock.pictures))) - {*replacements, *lock.fillers}),
        set(replacements.values()),
    )
    free = [place for place in range(len(offered)) if place not in taken]
    own = [place for place in free if place < len(supply.own)]
    fresh = [place for place in own if not lock.left_over(offered[place][0])]
    candidates = fresh or own or free[: len(gone)]
    if not gone:
        return
    if len(candidates) == len(gone) and (len(gone) == 1 or not own):
        replacements.update(zip(gone, candidates, strict=True))
        return
    names = [lock.pictures[at][0].source for at in gone]
    if not candidates:
        raise InputError("lock-lacks-symbols", "symbols", lock=lock.name, gone=names)
    old, new = (source.part_name or _bare_label(source) for source in (names[0], offered[candidates[0]][0]))
    heirs_named = [offered[place][0] for place in candidates]
    raise InputError("lock-swap-unclear", "symbols", gone=names, free=heirs_named, old=old, new=new)


def _seat_late_arrivals(
    replacements: dict[int, int], lock: Lock, supply: Supply, settings: DeckSettings
) -> None:
    """Each takes a filler's places: one that is like it, else one that the config has lost, else the last."""
    own, taken, turns = (
        len(supply.own),
        set(replacements.values()),
        lock.deck.turns or range(len(lock.pictures)),
    )
    seats = [at for at in lock.fillers if replacements.get(at, own) >= own]
    seats.sort(key=lambda at: (at in replacements, -turns[at]))
    late = [at for at in supply.needed if at not in taken and not lock.left_over(supply.own[at][0])][
        : len(seats)
    ]
    for place in list(late):
        arrival = Fillers(Supply([supply.own[place]], False), settings.symbols)
        alike = (at for at in seats if arrival.is_like_one(face.source for face in lock.pictures[at]))
        if (seat := next(alike, None)) is not None:
            replacements[seat] = place
            seats.remove(seat)
            late.remove(place)
    replacements.update(zip(seats, late, strict=False))


def _with_locked_fillers(
    replacements: dict[int, int], lock: Lock, supply: Supply, offered: int, fillers: Fillers
) -> Supply:
    """One that the config does not name stays as it was, unless the config names another that is free."""
    taken = set(replacements.values())
    gone = [at for at in lock.fillers if at not in replacements]
    replacements.update(
        zip(gone, (at for at in range(len(supply.own), offered) if at not in taken), strict=False)
    )
    kept = {
        at: fillers.restyled([face.source for face in lock.pictures[at]])
        for at in gone
        if at not in replacements
    }
    known = list(filter(None, kept.values()))
    others = iter(
        fillers.chosen(len(kept) - len(known), None, Reporter(), [*supply.listed[len(supply.own) :], *known])
    )
    replacements.update({at: place for place, at in enumerate(kept, len(supply.listed))})
    return supply.followed_by([faces or next(others) for faces in kept.values()])


def _with_locked_pictures(
    supply: Supply, lock: Lock, places: Sequence[int], settings: DeckSettings
) -> Supply:
    """Whatever a later table of nouns would say, unless the user has chosen otherwise since."""
    now, then = settings.stored, lock.deck.settings
    # A ready deck has pictures without being asked, and a form such as `clock` leaves no choice.
    was_illustrated = chosen(then, "text", "illustrate") or not chosen(now, "text", "illustrate")
    if not supply.meanings or not was_illustrated or settings.symbols.text.illustrate in DRAWN_FORMS:
        return supply
    if set(chosen(then, "text", "pictures") or ()) - set(chosen(now, "text", "pictures") or ()):
        return supply
    meanings = dict(supply.meanings)
    for place, faces in zip(places, lock.pictures, strict=True):
        if place in meanings and supply.listed[place][0].name in (face.source.name for face in faces):
            shown = ((face.source.sign, face.source.choice) for face in faces if face.source.choice)
            sign, choice = next(shown, (None, None))
            meanings[place] = Meaning(sign, meanings[place].pictures, is_plain_name=True, chosen=choice)
    return replace(supply, meanings=meanings)


def recognised(lock: Lock, supply: Supply, locator: Locator) -> list[int]:
    """The places of the symbols that the locked deck has, by their content or their name."""
    _, old, new = both_sides(lock, supply, locator)
    replacements: dict[int, int] = {}
    pair_alike(replacements, old, new)
    return list(replacements.values())


def both_sides(
    lock: Lock, supply: Supply, locator: Locator
) -> tuple[list[Sources], Sequence[Marked], Sequence[Marked]]:
    """Today's symbols; and the locked ones and today's, with their hashes."""
    furthest = max(faces[0].source.serial for faces in lock.pictures)
    offered = supply.first(len(supply.listed) + (furthest + len(lock.pictures)) * supply.endless)
    old = [[(face.source, face.hash * bool(face.source.file)) for face in faces] for faces in lock.pictures]
    return offered, old, [[(face, file_hash(face, locator)) for face in faces] for faces in offered]


def file_hash(source: Source, locator: Locator) -> str:
    """Empty if there is no file. One that cannot be read is reported when it is loaded."""
    with suppress(InputError):
        if source.file:
            return picture_hash_at(locator.existing(source.value))
    return ""


def stored_identity(source: Source) -> Hashable:
    return shareable_source(source).identity


def content_of(source: Source, content: str) -> Hashable:
    return (content, source.part) if content else source.identity


def pair_alike(replacements: dict[int, int], old: Sequence[Marked], new: Sequence[Marked]) -> None:
    """Adds to `heirs`, the surest likeness first."""
    locked = {content for faces in old for _, content in faces}

    def pair(key: Likeness, may_follow: Callable[[str], bool] = lambda _: True) -> None:
        free: dict[Hashable, list[int]] = defaultdict(list)
        taken = set(replacements.values())
        for place, faces in enumerate(new):
            for found in _keys((face for face in faces if may_follow(face[1])), key):
                free[found].append(place)
        for at in (at for at in range(len(old)) if at not in replacements):
            places = (place for found in _keys(old[at], key) for place in free[found] if place not in taken)
            if (replacement := next(places, None)) is not None:
                replacements[at] = replacement
                taken.add(replacement)

    pair(lambda source, content: (stored_identity(source), source.name, content))
    # A new logo.png wins over the old one, kept beside it as logo-old.png. Files that were renumbered do not.
    pair(lambda source, _: stored_identity(source), lambda content: not content or content not in locked)
    pair(content_of)
    pair(lambda source, _: stored_identity(source))
    pair(lambda source, _: folded(source.name))


def _keys(faces: Iterable[tuple[Source, str]], key: Likeness) -> Iterator[Hashable]:
    return (key(*face) for face in faces)


@dataclass
class _KeepingLoader(FaceLoader):
    usual: FaceLoader | None = None
    kept: Mapping[Source, Framing | None] = field(default_factory=dict)

    def prepare(self, sources: Iterable[Source], reporter: Reporter) -> None:
        super().prepare((source for source in sources if source not in self.kept), reporter)

    def face(self, source: Source) -> Face:
        if source in self.kept or not self.usual:
            return FaceLoader(
                self.locator, self.pixels, self.finder, {framing_key(source): self.kept[source]}
            ).face(source)
        return self.usual.face(source)


def keeping_framings(loader: FaceLoader, sources: Sequence[Sources], lock: Lock) -> FaceLoader:
    """A locked photo keeps its cut-out, whatever a later model or release would make of it."""
    kept = {}
    for faces, stored in zip(sources, lock.levels[0].symbols, strict=True):
        for old, at in zip(stored, counterparts(faces, stored), strict=True):
            if at is None or not (wish := faces[at].framing_wish):
                continue
            if wish == old.source.framing_wish and file_hash(faces[at], loader.locator) == old.hash:
                kept[uncoloured(faces[at])] = old.framing
    return _KeepingLoader(loader.locator, loader.pixels, loader.finder, usual=loader, kept=kept)
