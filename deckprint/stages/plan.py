"""Deciding what deck to make, before any picture is opened."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from deckprint.config.model import Config
from deckprint.designs.review import dominance_warning, symbol_uses
from deckprint.errors import InputError, Problems, problem
from deckprint.graphics.colors import PALETTE
from deckprint.model import MOST_CARDS, Design, Source, Sources
from deckprint.reporting import Reporter
from deckprint.stages.designing import choose_designs, is_sized, pictures_to_use
from deckprint.stages.languages import players_language
from deckprint.stages.leftovers import note_leftovers
from deckprint.stages.locking.limits import require_same_design
from deckprint.stages.locking.lock import Lock, read_lock
from deckprint.stages.locking.succession import as_they_were, kept_casting
from deckprint.stages.naming import in_language
from deckprint.stages.pairing import paired
from deckprint.stages.supply import Supply, dressed, list_supply
from deckprint.symbols.casting import Casting, cast, in_colourings, named_roles
from deckprint.symbols.list_review import repeats, unused_faces
from deckprint.symbols.words import lacks_han_language


@dataclass(frozen=True)
class Plan:
    designs: tuple[Design, ...]  # the innermost first; there are several only with `design.depth`
    sources: list[Sources]  # for each symbol of the innermost design
    heads: tuple[Source, ...] = ()  # all from group photos, even if left over
    casting: Casting | None = None
    lock: Lock | None = None


def plan_deck(
    config: Config, reporter: Reporter, supply: Supply | None = None, lock: Lock | None = None
) -> Plan:
    """`supply` spares listing the symbols again, for a caller that has done so. `lock` stands in for the file."""
    supply, lock, language = (
        supply or list_supply(config, reporter),
        lock or read_lock(config),
        players_language(config),
    )
    if lock:
        require_same_design(lock, config)
        designs, (supply, casting) = lock.designs, kept_casting(lock, supply, config, reporter)
    else:
        designs, casting = _fresh(config, supply, reporter)
    design, used = designs[0], sorted(casting.places)
    offered = supply.first(used[-1] + 1, language)
    _review_lists(supply, used, design, reporter)
    complete = paired({at: offered[at] for at in used}, supply.meanings, config, reporter)
    # Colours are dealt by turns, so that a locked deck keeps them whatever joins or leaves the list.
    pictures = in_language((complete[at] for at in casting.places), language)
    by_turn = dict(zip(casting.turns, as_they_were(pictures, lock) if lock else pictures, strict=True))
    styled = dressed([by_turn.get(turn, ()) for turn in range(max(by_turn) + 1)], config)
    sources = in_colourings(design, [styled[turn] for turn in casting.turns], language)
    _note_leaders(sources, reporter)
    if words := [face for faces in sources for face in faces if lacks_han_language(face)]:
        reporter.note_of(problem("han-forms-unknown", words=words))
    if (count := len(designs[-1].cards) * config.sets) > MOST_CARDS:
        raise InputError("too-many-sets", "sets", count=count, most=MOST_CARDS)
    if warning := dominance_warning(designs[-1]):
        reporter.warn_of(warning)
    if design.colourings > len(PALETTE):
        reporter.warn_of(problem("many-colourings", count=design.colourings, most_cards=2 * len(PALETTE) - 1))
    if beyond := [number for number in config.layout.reshuffle if number > len(designs[-1].cards)]:
        reporter.note_of(problem("reshuffle-beyond-deck", cards=beyond))
    return Plan(
        designs, sources, tuple(face for faces in supply.listed for face in faces if face.head), casting, lock
    )


def _fresh(config: Config, supply: Supply, reporter: Reporter) -> tuple[tuple[Design, ...], Casting]:
    designs = choose_designs(config, pictures_to_use(config, supply.count, len(supply.own)), reporter)
    design = designs[0]
    roles = named_roles(design, supply.listed, reporter) if design.names else None
    count = max(design.picture_count, len(supply.listed))
    places = cast(design, roles, count, config.seed, supply.leaders(config.design.left_over or ()))
    note_leftovers(config, supply, design, sorted(places), reporter)
    if config.lock.replace:
        reporter.warn_of(problem("no-lock-to-replace-in", "lock.replace"))
    return designs, Casting(places, places, supply.spare(places))


def make_design(config: Config, reporter: Reporter | None = None) -> Design:
    """The deck's cards as symbol numbers. Symbols are only counted, and only if the size depends on them."""
    reporter, counts = reporter or Reporter(), not is_sized(config) or config.design.leftovers == "decoys"
    with config.origin.locating():
        if lock := read_lock(config):
            require_same_design(lock, config)
            return replace(lock.designs[-1], names=())
        supply = list_supply(config, reporter) if counts else None
        pictures = pictures_to_use(config, supply.count, len(supply.own)) if supply else None
        return choose_designs(config, pictures, reporter)[-1]


def _review_lists(supply: Supply, used: Iterable[int], design: Design, reporter: Reporter) -> None:
    listed = [(supply.rows[at], supply.listed[at]) for at in used if at in supply.rows]
    if not listed:
        return
    Problems(repeats(listed)).raise_any()
    for warning in unused_faces(listed, max(symbol_uses(design).values())):
        reporter.warn_of(warning)


def _note_leaders(sources: list[Sources], reporter: Reporter) -> None:
    leaders = [faces[0] for faces in sources if faces[0].rank == "largest" and not faces[0].colouring]
    if len(leaders) > 1:
        reporter.note_of(problem("several-largest", symbols=leaders))
