"""Deciding what deck to make, before any picture is opened."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from deckprint.config.symbol_sections import SymbolItem
from deckprint.config.values import MOST_CARDS
from deckprint.deck.lock import Lock, read_lock, require_same_design
from deckprint.deck.replacements import as_they_were, kept_casting
from deckprint.deck.settings import DeckSettings
from deckprint.designs.choosing import choose_designs, next_larger, pictures_to_use
from deckprint.designs.review import dominance_warning, symbol_uses
from deckprint.drawing.colours import PALETTE
from deckprint.drawing.emoji import emoji_file
from deckprint.messages.problems import InputError, problem, yaml_text
from deckprint.messages.reporting import Reporter
from deckprint.model import Design, Source, Sources
from deckprint.symbols.casting import Casting, cast, named, named_roles
from deckprint.symbols.colouring import in_colourings, with_colours
from deckprint.symbols.kinds.built_in import classic_files
from deckprint.symbols.lists.rows import unused_faces
from deckprint.symbols.lists.words import WordList
from deckprint.symbols.names.illustrating import paired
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


def supply_for(settings: DeckSettings, reporter: Reporter) -> Supply:
    symbols = settings.symbols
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
    pictures = pictures_to_use(design, supply.count, len(supply.own)) if supply else None
    return choose_designs(design, pictures, reporter)[-1]


def plan_deck(
    settings: DeckSettings, reporter: Reporter, supply: Supply | None = None, lock: Lock | None = None
) -> Plan:
    """`supply` spares listing the symbols again, for a caller that has done so. `lock` stands in for the file."""
    supply, lock = supply or supply_for(settings, reporter), lock or read_lock(settings)
    language = settings.symbols.language
    if lock:
        require_same_design(lock, settings)
        designs, (supply, casting) = lock.designs, kept_casting(lock, supply, settings, reporter)
    else:
        designs, casting = _fresh(settings, supply, reporter)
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
    )


def _fresh(settings: DeckSettings, supply: Supply, reporter: Reporter) -> tuple[tuple[Design, ...], Casting]:
    designs = choose_designs(
        settings.design, pictures_to_use(settings.design, supply.count, len(supply.own)), reporter
    )
    design = designs[0]
    roles = named_roles(design, supply.listed, reporter) if design.names else None
    count = max(design.picture_count, len(supply.listed))
    places = cast(design, roles, count, settings.design.seed, supply.leaders(settings.symbols.left_over))
    note_leftovers(settings, supply, design, sorted(places), reporter)
    if settings.replacements:
        reporter.warn_of(problem("no-lock-to-replace-in", "lock.replace"))
    return designs, Casting(places, places, supply.spare(places))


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


def note_leftovers(
    settings: DeckSettings, supply: Supply, design: Design, used: list[int], reporter: Reporter
) -> None:
    own = supply.own
    if own and supply.fillers:
        added = [supply.listed[at][0].name for at in used if len(own) <= at < len(supply.listed)]
        reporter.note_of(problem("theme-fills-up", count=len(added), names=added, cards=len(design.cards)))
    if supply.count is None or settings.symbols.items is None or settings.symbols.has_built_ins:
        return
    left = [source.label for source in supply.spare(used)]
    chosen = {at for name in settings.symbols.left_over for at in named(name, dict(enumerate(own)))}
    if needed := [own[at][0].label for at in used if at in chosen]:
        reporter.note_of(problem("left-over-still-used", "design.left_over", names=needed, count=len(left)))
    if not left:
        return
    is_fixed = settings.design.order or settings.design.symbols_per_card or settings.design.cards
    larger = None if is_fixed else next_larger(settings.design, supply.count)
    reporter.note_of(
        problem(
            "symbols-left-over",
            count=len(left),
            names=left,
            lacking=larger and larger.pictures - supply.count,
            cards=larger and larger.cards,
            takes_decoys=settings.design.takes_decoys,
        )
    )
    if not (settings.symbols.left_over or design.names):
        first = own[used[0]][0]
        name = first.label if first.file else first.value
        are_files = bool(first.file) and used[0] not in supply.rows
        reporter.note_of(
            problem("left-over-by-order", count=len(left), example=yaml_text(name), are_files=are_files)
        )
