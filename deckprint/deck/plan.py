"""Deciding what deck to make, before any picture is opened."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from deckprint.config.root import Config
from deckprint.config.values import MOST_CARDS
from deckprint.deck.lock import Lock, read_lock, require_same_design
from deckprint.deck.replacements import as_they_were, kept_casting
from deckprint.designs.choosing import next_larger
from deckprint.designs.kinds import DESIGN_KINDS
from deckprint.designs.review import dominance_warning, symbol_uses
from deckprint.designs.settings import choose_designs, is_sized, pictures_to_use, request_for
from deckprint.drawing.colours import PALETTE
from deckprint.messages.problems import InputError, Problems, problem
from deckprint.messages.reporting import Reporter
from deckprint.messages.sentences import yaml_text
from deckprint.model import Design, Source, Sources
from deckprint.symbols.casting import Casting, cast, in_language, named, named_roles
from deckprint.symbols.colouring import in_colourings
from deckprint.symbols.kinds.word import lacks_han_language
from deckprint.symbols.lists.rows import repeats, unused_faces
from deckprint.symbols.names.pairing import paired
from deckprint.symbols.settings import players_language
from deckprint.symbols.supply import Supply, list_supply, with_colours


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
    styled = with_colours([by_turn.get(turn, ()) for turn in range(max(by_turn) + 1)], config)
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


def note_leftovers(
    config: Config, supply: Supply, design: Design, used: list[int], reporter: Reporter
) -> None:
    own = supply.own
    if own and supply.fillers:
        added = [supply.listed[at][0].name for at in used if len(own) <= at < len(supply.listed)]
        reporter.note_of(problem("theme-fills-up", count=len(added), names=added, cards=len(design.cards)))
    if supply.count is None or config.symbols is None or any(item.builtin for item in config.symbols):
        return
    left = [source.label for source in supply.spare(used)]
    chosen = {at for name in config.design.left_over for at in named(name, dict(enumerate(own)))}
    if needed := [own[at][0].label for at in used if at in chosen]:
        reporter.note_of(problem("left-over-still-used", "design.left_over", names=needed, count=len(left)))
    if not left:
        return
    is_fixed = config.order or config.symbols_per_card or config.cards
    larger = None if is_fixed else next_larger(request_for(config), supply.count)
    reporter.note_of(
        problem(
            "symbols-left-over",
            count=len(left),
            names=left,
            lacking=larger and larger.pictures - supply.count,
            cards=larger and larger.cards,
            takes_decoys=DESIGN_KINDS[config.design.kind].takes_decoys and config.design.depth == 1,
        )
    )
    if not (config.design.left_over or design.names):
        first = own[used[0]][0]
        name = first.head_name or first.label if first.kind == "picture" else first.value
        are_files = first.kind == "picture" and used[0] not in supply.rows
        reporter.note_of(
            problem("left-over-by-order", count=len(left), example=yaml_text(name), are_files=are_files)
        )
