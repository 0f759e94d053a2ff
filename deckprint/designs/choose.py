"""From a request and a number of pictures to the design of one deck."""

from dataclasses import replace

from deckprint.designs import planes
from deckprint.designs.incidence import renumbered
from deckprint.designs.kinds import KINDS
from deckprint.designs.partial import choose_cards
from deckprint.designs.request import USUAL_PICTURES, Option, Request
from deckprint.errors import InputError
from deckprint.model import MOST_PER_CARD, Design
from deckprint.reporting import Reporter
from deckprint.support.chance import shuffled
from deckprint.wording.phrases import counted, listing


def choose_design(request: Request, pictures: int | None, reporter: Reporter) -> Design:
    """`pictures` is how many the user has, or None if any number will do."""
    options = KINDS[request.kind](request)
    option = choose_option(request, options, pictures)
    design = _cut_down(option, request)
    if request.matches not in (None, design.matches):
        raise InputError(
            f"these cards share {counted(design.matches, 'symbol')}, not {request.matches}; "
            "remove `matches`, or use `kind: plane`",
            "design.matches",
        )
    design = replace(design, cards=tuple(shuffled(design.cards, request.seed, "cards")))
    if spare := (request.symbols_per_card or option.per_card) - option.per_card:
        reporter.note(
            f"No complete deck has {request.symbols_per_card} symbols a card, so this is the deck with "
            f"{option.per_card}, plus {counted(spare, 'decoy')} on each card that no other card shows."
        )
        design = _with_decoys(design, spare * len(design.cards))
    if pictures is None:
        return design
    if pictures < design.picture_count:
        raise InputError(_too_few(pictures, design, options), "symbols")
    if request.use_leftovers and design.colourings == 1:
        room = len(design.cards) * (MOST_PER_CARD - design.symbols_per_card)
        design = _with_decoys(design, min(room, pictures - design.symbol_count))
    return design


def next_larger(request: Request, pictures: int) -> Option | None:
    return next((option for option in KINDS[request.kind](request) if option.pictures > pictures), None)


def choose_option(request: Request, options: list[Option], pictures: int | None) -> Option:
    if not options:
        key = "design.copies" if request.kind == "subsets" else "design.matches"
        raise InputError(f"that needs over {MOST_PER_CARD} symbols a card; use a smaller number", key)
    if request.order:
        return _by_order(request, options)
    if request.symbols_per_card:
        return _by_symbols_per_card(request, options)
    enough = [option for option in options if option.cards >= (request.cards or 0)]
    if not enough:
        raise InputError(f"the largest deck of this kind is {options[-1]}; ask for no more cards", "cards")
    if request.cards and options[0].setting.startswith("cards"):
        return enough[0]
    allowed = [
        option for option in enough if option.pictures <= (USUAL_PICTURES if pictures is None else pictures)
    ]
    return allowed[-1] if allowed else enough[0]


def _by_order(request: Request, options: list[Option]) -> Option:
    order, matches = request.order or 0, request.matches or 1
    if request.kind not in ("plane", "affine", "cyclic"):
        raise InputError(
            f"`kind: {request.kind}` has no order; remove it, and size the deck with `cards`", "order"
        )
    if request.symbols_per_card not in (None, order + matches):
        raise InputError(
            f"order {order} has {order + matches} symbols a card, not {request.symbols_per_card}; "
            "keep one of `order` and `symbols_per_card`",
            "order",
        )
    for option in options:
        if option.per_card == order + matches:
            return option
    if matches > 1 or len(options) == 1 or order == 1:
        cause = f"deckprint has no such deck of order {order}"
    elif order > planes.LARGEST_ORDER:
        cause = f"order {order:,} is over the limit of {planes.LARGEST_ORDER}"
    elif planes.is_ruled_out(order):
        cause = f"no projective plane of order {order} exists"
    else:
        cause = f"no projective plane of order {order} is known"
    ways = _neighbours(options, order + matches)
    if matches == 1 and len(ways) == 2:
        ways.append(f"`symbols_per_card: {order + 1}` (which adds decoys)")
    raise InputError(f"{cause}; use {listing(ways, last='or')}", "order")


def _by_symbols_per_card(request: Request, options: list[Option]) -> Option:
    wanted = request.symbols_per_card or 0
    exact = [option for option in options if option.per_card == wanted]
    if exact:
        return next((option for option in exact if option.cards >= (request.cards or 0)), exact[-1])
    smaller = [option for option in options if option.per_card < wanted]
    if smaller and request.kind in ("plane", "affine", "cyclic") and (request.matches or 1) == 1:
        return smaller[-1]
    rule = f" and {request.matches} matches" if request.matches else ""
    raise InputError(
        f"deckprint has no such deck with {wanted} symbols a card{rule}; "
        f"use {listing(_neighbours(options, wanted), last='or')}",
        "symbols_per_card",
    )


def _neighbours(options: list[Option], per_card: int) -> list[str]:
    below = [str(option) for option in options if option.per_card < per_card]
    return below[-1:] + [str(option) for option in options if option.per_card > per_card][:1]


def _cut_down(option: Option, request: Request) -> Design:
    count = request.cards or option.cards
    if count > option.cards:
        raise InputError(
            f"{option} has only {option.cards:,} cards; ask for fewer, or a larger deck", "cards"
        )
    design = option.construct()
    if count < design.group:
        raise InputError(f"a match needs {design.group} cards; ask for at least that many", "cards")
    if count == len(design.cards):
        return design
    chosen = range(count) if count == option.cards else choose_cards(design.cards, count, option.oval())
    cards, used = renumbered(tuple(design.cards[card] for card in chosen))
    return replace(design, cards=cards, names=tuple(design.names[at] for at in used) if design.names else ())


def _with_decoys(design: Design, count: int) -> Design:
    end, step = design.symbol_count + count, len(design.cards)
    cards = tuple(
        (*card, *range(design.symbol_count + at, end, step)) for at, card in enumerate(design.cards)
    )
    return replace(design, cards=cards, decoys=design.decoys + count)


def _too_few(pictures: int, design: Design, options: list[Option]) -> str:
    possible = [option for option in options if option.pictures <= pictures]
    instead = f", or ask for less: {pictures:,} make {possible[-1]}" if possible else ""
    if not pictures:
        return "there are no pictures or words here; name a folder that holds some, or list them"
    return (
        f"too few pictures: you have {pictures:,}, and {len(design.cards):,} cards of "
        f"{design.symbols_per_card} need {design.picture_count:,}; "
        f"add {design.picture_count - pictures:,} more{instead}"
    )
