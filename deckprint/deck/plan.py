"""Deciding what deck to make, and which symbol plays which of its numbers."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from deckprint.config.symbol_sections import SymbolItem
from deckprint.config.values import MOST_CARDS
from deckprint.deck.filling import choice_made, counts_of, filled_up, note_leftovers
from deckprint.deck.lock import Lock, read_lock, require_same_design
from deckprint.deck.replacements import as_they_were, kept_casting
from deckprint.deck.settings import DeckSettings
from deckprint.designs.choosing import choose_designs
from deckprint.designs.review import dominance_warning, symbol_uses
from deckprint.designs.sizing import pictures_to_use
from deckprint.drawing.colours import PALETTE
from deckprint.drawing.emoji import emoji_file
from deckprint.messages.problems import InputError, Problem, problem
from deckprint.messages.reporting import Reporter
from deckprint.model import Design, Source, Sources
from deckprint.symbols.casting import Casting, cast, in_one_pile, named_roles, with_fillers_at
from deckprint.symbols.colouring import in_colourings, with_colours
from deckprint.symbols.kinds.built_in import classic_files
from deckprint.symbols.kinds.kind import FaceLoader
from deckprint.symbols.lists.rows import unused_faces
from deckprint.symbols.lists.words import WordList
from deckprint.symbols.names.illustrating import paired
from deckprint.symbols.names.libraries import fetch_for
from deckprint.symbols.supply import Supply, list_supply
from deckprint.system.file_kinds import NAMED_PICTURE


@dataclass(frozen=True)
class Plan:
    designs: tuple[Design, ...]  # the innermost first; there are several only with `design.depth`
    sources: list[Sources]  # for each symbol of the innermost design
    heads: tuple[Source, ...]  # all from group photos, even if left over
    casting: Casting
    lock: Lock | None
    lists: tuple[WordList, ...] = ()
    choice: Problem | None = None  # what size was chosen, and what else would fit


def supply_for(settings: DeckSettings, reporter: Reporter) -> Supply:
    symbols = settings.symbols
    if any(item.heads for item in symbols.items or ()) and (lock := read_lock(settings)):
        symbols = replace(symbols, locked=frozenset(faces[0].source.identity for faces in lock.pictures))
    return list_supply(
        replace(symbols, items=_implied_items(settings)) if symbols.items is None else symbols, reporter
    )


def _implied_items(settings: DeckSettings) -> tuple[SymbolItem, ...]:
    """The names on a list of cards are its symbols, unless they are numbers or all name built-in pictures."""
    classic = (SymbolItem(builtin="classic"),)
    names = choose_designs(settings.design, None, Reporter())[0].names if settings.design.file else ()
    if all(map(str.isdecimal, names)) or all(name.casefold() in classic_files() for name in names):
        return classic
    if (lock := read_lock(settings)) and all(
        faces[0].source.value in classic_files() and faces[0].source.sign for faces in lock.pictures
    ):
        return classic
    return tuple(
        SymbolItem(guess=name, name=name)
        if emoji_file(name) or NAMED_PICTURE.search(name)
        else SymbolItem(text=name)
        for name in names
    )


def design_for(settings: DeckSettings, reporter: Reporter) -> Design:
    """Symbols are only counted, and only if the size depends on them."""
    design = settings.design
    if lock := read_lock(settings):
        require_same_design(lock, settings)
        return replace(lock.designs[-1], names=())
    supply = supply_for(settings, reporter) if design.wants_decoys or not design.is_sized else None
    pictures = pictures_to_use(design, counts_of(supply)) if supply else None
    return choose_designs(design, pictures, reporter)[-1]


def plan_deck(
    settings: DeckSettings,
    reporter: Reporter,
    supply: Supply | None = None,
    lock: Lock | None = None,
    loader: FaceLoader | None = None,
) -> Plan:
    """`supply` spares listing the symbols again, for a caller that has done so. `lock` stands in for the file.

    With a `loader`, a deck that needs fillers has its pictures opened, so that no filler looks like one.
    """
    supply, lock = supply or supply_for(settings, reporter), lock or read_lock(settings)
    language = settings.symbols.language
    if lock:
        require_same_design(lock, settings)
        designs, (supply, casting) = lock.designs, kept_casting(lock, supply, settings, reporter)
    else:
        designs, supply, casting = _fresh(settings, supply, loader, reporter)
    design, used = designs[0], sorted(casting.places)
    offered = supply.first(used[-1] + 1, language)
    _review_lists(supply, used, design, reporter)
    complete = paired({at: offered[at] for at in used}, supply.meanings, settings.symbols, reporter)
    # Colours are dealt by turns, so that a locked deck keeps them whatever joins or leaves the list.
    pictures = [tuple(face.translated(language) for face in complete[at]) for at in casting.places]
    by_turn = dict(zip(casting.turns, as_they_were(pictures, lock) if lock else pictures, strict=True))
    styled = with_colours([by_turn.get(turn, ()) for turn in range(max(by_turn) + 1)], settings.symbols)
    sources = in_colourings(design, [styled[turn] for turn in casting.turns], language)
    _note_leaders(sources, reporter)
    if design.kind == "steiner" and (
        lonely := [sources[at][0] for at in in_one_pile(design) if not sources[at][0].filler]
    ):
        reporter.warn_of(problem("symbols-in-one-pile", cards=len(design.cards)).about(*lonely))
    if words := [face for faces in sources for face in faces if face.lacks_language]:
        reporter.note_of(problem("han-forms-unknown", words=words))
    if (count := len(designs[-1].cards) * settings.sets) > MOST_CARDS:
        raise InputError("too-many-sets", "sets", count=count, most=MOST_CARDS)
    if warning := dominance_warning(designs[-1]):
        reporter.warn_of(warning)
    if design.colourings > len(PALETTE):
        reporter.warn_of(problem("many-colourings", count=design.colourings, most_cards=2 * len(PALETTE) - 1))
    if beyond := [number for number, _ in settings.layout.reshuffle if number > len(designs[-1].cards)]:
        reporter.note_of(problem("reshuffle-beyond-deck", cards=beyond))
    return Plan(
        designs,
        sources,
        tuple(face for faces in supply.listed for face in faces if face.part),
        casting,
        lock,
        supply.lists,
        choice_made(settings, supply, designs[0], casting.places, bool(lock)),
    )


def _fresh(
    settings: DeckSettings, supply: Supply, loader: FaceLoader | None, reporter: Reporter
) -> tuple[tuple[Design, ...], Supply, Casting]:
    designs = choose_designs(settings.design, pictures_to_use(settings.design, counts_of(supply)), reporter)
    design = designs[0]
    fetch_for(supply.meanings, reporter)
    supply = filled_up(supply, design.picture_count, settings, loader, reporter)
    roles = named_roles(design, supply.listed, reporter) if design.names else None
    count, needed = (
        max(design.picture_count, len(supply.listed)),
        set(supply.needed if settings.design.fills else ()),
    )
    places = cast(design, roles, count, settings.design.seed, supply.leaders, needed)
    if needed and not roles and design.colourings == 1:
        places = with_fillers_at(places, in_one_pile(design), len(supply.own))
    note_leftovers(settings, supply, design, sorted(places), reporter)
    if settings.replacements:
        reporter.warn_of(problem("no-lock-to-replace-in", "lock.replace"))
    return designs, supply, Casting(places, places, supply.spare(places))


def _review_lists(supply: Supply, used: Iterable[int], design: Design, reporter: Reporter) -> None:
    listed = [(supply.rows[at], supply.listed[at]) for at in used if at in supply.rows]
    if not listed:
        return
    for warning in unused_faces(listed, max(symbol_uses(design).values())):
        reporter.warn_of(warning)


def _note_leaders(sources: list[Sources], reporter: Reporter) -> None:
    leaders = [faces[0] for faces in sources if faces[0].rank == "largest" and not faces[0].colouring]
    if len(leaders) > 1:
        reporter.note_of(problem("several-largest", symbols=leaders))
