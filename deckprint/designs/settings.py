"""Which design a config asks for."""

from dataclasses import replace

from deckprint.config.root import Config
from deckprint.designs.choosing import choose_design
from deckprint.designs.kinds import DESIGN_KINDS, Request
from deckprint.designs.partial import in_two_piles
from deckprint.messages.problems import InputError
from deckprint.messages.reporting import Reporter
from deckprint.model import Design
from deckprint.symbols.lists.cards import CardReading

_SMALLEST_GAME = 7  # pictures; a deck of fewer is only a curiosity


def pictures_to_use(config: Config, count: int | None, own: int) -> int | None:
    """A theme adds only what the user's own symbols lack for the next deck, or for the one asked for."""
    if count is None or own in (0, count):
        return count
    request = request_for(config)
    if is_sized(config):
        wanted = choose_design(request, None, Reporter()).picture_count
    else:
        enough = (
            one for one in DESIGN_KINDS[request.kind].options(request) if one.cards >= (config.cards or 0)
        )
        wanted = next(
            (one.pictures for one in enough if one.pictures >= max(own, _SMALLEST_GAME)),
            count,
        )
    return min(count, max(wanted, own))


def is_sized(config: Config) -> bool:
    """By its keys, whatever the number of symbols."""
    design = config.design
    sized_by_cards = config.cards and DESIGN_KINDS[design.kind].sized_by_cards
    keys = config.order, config.symbols_per_card, design.modulus, design.difference_set, design.file
    return bool(sized_by_cards or any(keys))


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
        return (in_two_piles(outer, config.seed) if config.design.faces == "split" else outer,)
    whole = request if DESIGN_KINDS[request.kind].sized_by_cards else replace(request, cards=None)
    inner = choose_design(whole, pictures, Reporter())
    if inner.symbol_count > len(inner.cards):
        raise InputError(
            "too-few-cards-to-nest", "design.depth", cards=len(inner.cards), symbols=inner.symbol_count
        )
    return (*[inner] * (config.design.depth - 1), outer)
