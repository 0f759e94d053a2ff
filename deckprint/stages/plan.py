"""Deciding what deck to make, before any picture is opened."""

from dataclasses import dataclass, replace

from deckprint.config.model import Config
from deckprint.designs.choose import choose_design, next_larger
from deckprint.designs.request import Request
from deckprint.designs.review import dominance_warning
from deckprint.errors import InputError
from deckprint.model import Design
from deckprint.reporting import Reporter
from deckprint.stages.supply import Supply, dressed, list_supply
from deckprint.symbols.casting import cast
from deckprint.symbols.lister import Sources
from deckprint.wording.phrases import counted, listing

_SIZED_BY_CARDS = ("subsets", "colourings", "triples")


@dataclass(frozen=True)
class Plan:
    designs: tuple[Design, ...]  # the innermost first; there are several only with `design.depth`
    sources: list[Sources]  # for each symbol of the innermost design


def plan_deck(config: Config, reporter: Reporter) -> Plan:
    supply = list_supply(config, reporter)
    designs = choose_designs(config, supply.count, reporter)
    design = designs[0]
    by_name = design.names and not supply.endless  # a custom deck may ask for any of the pictures
    offered = supply.listed if by_name else supply.first(design.picture_count)
    sources = cast(design, dressed(offered, config), config.seed)
    _note_leftovers(config, supply, design, sources, reporter)
    if warning := dominance_warning(designs[-1]):
        reporter.warn(warning)
    if design.colourings > 12:
        reporter.warn(
            f"{design.colourings} colourings are hard to tell apart; 23 cards or fewer need only plain colours"
        )
    if beyond := [number for number in config.layout.reshuffle if number > len(designs[-1].cards)]:
        reporter.note(f"`layout.reshuffle` names card {listing(beyond)}, which this deck does not have.")
    return Plan(designs, sources)


def make_design(config: Config, reporter: Reporter | None = None) -> Design:
    """The deck's cards as symbol numbers. Symbols are only counted, and only if the size depends on them."""
    reporter, design = reporter or Reporter(), config.design
    sized_by_cards = config.cards and design.kind in _SIZED_BY_CARDS
    is_fixed = (
        config.order or config.symbols_per_card or design.modulus or design.difference_set or design.file
    )
    counts = not (is_fixed or sized_by_cards) or design.leftovers == "decoys"
    with config.origin.locating():
        return choose_designs(config, list_supply(config, reporter).count if counts else None, reporter)[-1]


def request_for(config: Config) -> Request:
    design = config.design
    return Request(
        design.kind,
        config.order,
        config.symbols_per_card,
        config.cards,
        design.matches,
        design.copies,
        design.modulus,
        design.difference_set,
        config.locator.existing(design.file, "design.file") if design.file else None,
        config.seed,
        design.leftovers == "decoys" and design.depth == 1,
    )


def choose_designs(config: Config, pictures: int | None, reporter: Reporter) -> tuple[Design, ...]:
    request = request_for(config)
    outer = choose_design(request, pictures, reporter)
    if config.design.depth == 1:
        return (outer,)
    whole = request if request.kind in _SIZED_BY_CARDS else replace(request, cards=None)
    inner = choose_design(whole, pictures, Reporter())
    if inner.symbol_count > len(inner.cards):
        raise InputError(
            f"{len(inner.cards)} cards cannot serve as this deck's {inner.symbol_count} symbols; "
            "use a deck with as many cards as symbols, such as `kind: plane` by `order`",
            "design.depth",
        )
    return (*[inner] * (config.design.depth - 1), outer)


def _note_leftovers(
    config: Config, supply: Supply, design: Design, used: list[Sources], reporter: Reporter
) -> None:
    if supply.count is None or config.symbols is None or any(item.builtin for item in config.symbols):
        return
    shown = {(face.kind, face.value) for faces in used for face in faces}
    left = [faces[0].label for faces in supply.listed if (faces[0].kind, faces[0].value) not in shown]
    if not left:
        return
    is_fixed = config.order or config.symbols_per_card or config.cards
    larger = None if is_fixed else next_larger(request_for(config), supply.count)
    more = (
        f" {larger.pictures - supply.count:,} more would make a deck of {larger.cards:,} cards."
        if larger
        else ""
    )
    takes_decoys = design.colourings == config.design.depth == 1
    decoys = " `design: {leftovers: decoys}` puts each on one card." if takes_decoys else ""
    reporter.note(f"{counted(len(left), 'symbol')} left over: {listing(left, 30)}.{more}{decoys}")
