"""Deciding what deck to make, before any picture is opened."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from deckprint.config.model import Config
from deckprint.designs.card_lists import CardReading
from deckprint.designs.choose import choose_design, next_larger
from deckprint.designs.kinds import KINDS
from deckprint.designs.request import Request
from deckprint.designs.review import dominance_warning, symbol_uses
from deckprint.errors import InputError, Problems, problem
from deckprint.graphics.colors import PALETTE
from deckprint.model import Design, Source, Sources
from deckprint.reporting import Reporter
from deckprint.stages.supply import Supply, dressed, list_supply
from deckprint.symbols.casting import cast, cast_by_name, named_roles
from deckprint.symbols.list_review import repeats, unused_faces


@dataclass(frozen=True)
class Plan:
    designs: tuple[Design, ...]  # the innermost first; there are several only with `design.depth`
    sources: list[Sources]  # for each symbol of the innermost design
    heads: tuple[Source, ...] = ()  # all from group photos, even if left over


def plan_deck(config: Config, reporter: Reporter, supply: Supply | None = None) -> Plan:
    """`supply` spares listing the symbols again, for a caller that has done so."""
    supply = supply or list_supply(config, reporter)
    designs = choose_designs(config, supply.count, reporter)
    design = designs[0]
    roles = named_roles(design, supply.listed, reporter) if design.names else None
    if roles:
        offered = supply.first(max(design.picture_count, len(supply.listed)))
        sources = cast_by_name(design, dressed(offered, config), roles)
    else:
        sources = cast(design, dressed(supply.first(design.picture_count), config), config.seed)
    _review_lists(supply, roles or range(design.picture_count), design, reporter)
    _note_leftovers(config, supply, design, sources, reporter)
    if warning := dominance_warning(designs[-1]):
        reporter.warn_of(warning)
    if design.colourings > len(PALETTE):
        reporter.warn_of(problem("many-colourings", count=design.colourings, most_cards=2 * len(PALETTE) - 1))
    if beyond := [number for number in config.layout.reshuffle if number > len(designs[-1].cards)]:
        reporter.note_of(problem("reshuffle-beyond-deck", cards=beyond))
    return Plan(designs, sources, tuple(face for faces in supply.listed for face in faces if face.head))


def make_design(config: Config, reporter: Reporter | None = None) -> Design:
    """The deck's cards as symbol numbers. Symbols are only counted, and only if the size depends on them."""
    reporter, design = reporter or Reporter(), config.design
    sized_by_cards = config.cards and KINDS[design.kind].sized_by_cards
    is_fixed = (
        config.order or config.symbols_per_card or design.modulus or design.difference_set or design.file
    )
    counts = not (is_fixed or sized_by_cards) or design.leftovers == "decoys"
    with config.origin.locating():
        return choose_designs(config, list_supply(config, reporter).count if counts else None, reporter)[-1]


def request_for(config: Config) -> Request:
    design = config.design
    return Request(
        kind=design.kind,
        order=config.order,
        symbols_per_card=config.symbols_per_card,
        cards=config.cards,
        matches=design.matches,
        copies=design.copies,
        modulus=design.modulus,
        difference_set=design.difference_set,
        file=config.locator.existing(design.file, "design.file") if design.file else None,
        seed=config.seed,
        use_leftovers=design.leftovers == "decoys" and design.depth == 1,
        reading=CardReading(
            sheet=design.sheet,
            encoding=design.encoding,
            delimiter=design.delimiter,
            header=design.header,
            form=design.form,
            labels=design.labels,
        ),
    )


def choose_designs(config: Config, pictures: int | None, reporter: Reporter) -> tuple[Design, ...]:
    request = request_for(config)
    outer = choose_design(replace(request, reporter=reporter), pictures, reporter)
    if config.design.depth == 1:
        return (outer,)
    whole = request if KINDS[request.kind].sized_by_cards else replace(request, cards=None)
    inner = choose_design(whole, pictures, Reporter())
    if inner.symbol_count > len(inner.cards):
        raise InputError(
            "too-few-cards-to-nest", "design.depth", cards=len(inner.cards), symbols=inner.symbol_count
        )
    return (*[inner] * (config.design.depth - 1), outer)


def _review_lists(supply: Supply, used: Iterable[int], design: Design, reporter: Reporter) -> None:
    listed = [(supply.rows[at], supply.listed[at]) for at in used if at in supply.rows]
    if not listed:
        return
    Problems(repeats(listed)).raise_any()
    for warning in unused_faces(listed, max(symbol_uses(design).values())):
        reporter.warn_of(warning)


def _note_leftovers(
    config: Config, supply: Supply, design: Design, used: list[Sources], reporter: Reporter
) -> None:
    if supply.count is None or config.symbols is None or any(item.builtin for item in config.symbols):
        return
    shown = {face.identity for faces in used for face in faces}
    left = [faces[0].label for faces in supply.listed if faces[0].identity not in shown]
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
            takes_decoys=KINDS[config.design.kind].takes_decoys and config.design.depth == 1,
        )
    )
