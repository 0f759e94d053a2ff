"""From the settings and a number of pictures to the design of one deck."""

from dataclasses import replace

from deckprint.config.presets import DESIGN_KINDS
from deckprint.config.values import MOST_PER_CARD
from deckprint.designs.kinds import USUAL_PICTURES, Option, between_planes, options_for
from deckprint.designs.partial import in_two_piles
from deckprint.designs.planes import LARGEST_ORDER, is_ruled_out
from deckprint.designs.settings import DesignSettings
from deckprint.designs.verify import renumbered
from deckprint.messages.problems import InputError, problem
from deckprint.messages.reporting import Reporter
from deckprint.model import Design
from deckprint.system.chance import shuffled


def choose_designs(settings: DesignSettings, pictures: int | None, reporter: Reporter) -> tuple[Design, ...]:
    outer = choose_design(settings, pictures, reporter)
    if settings.depth == 1:
        return (in_two_piles(outer, settings.seed) if settings.is_split else outer,)
    whole = settings if DESIGN_KINDS[settings.kind].sized_by_cards else replace(settings, cards=None)
    inner = choose_design(whole, pictures, Reporter())
    if inner.symbol_count > len(inner.cards):
        raise InputError(
            "too-few-cards-to-nest", "design.depth", cards=len(inner.cards), symbols=inner.symbol_count
        )
    return (*[inner] * (settings.depth - 1), outer)


def choose_design(settings: DesignSettings, pictures: int | None, reporter: Reporter) -> Design:
    """`pictures` is how many the user has, or None if any number will do."""
    options = options_for(settings)
    option = choose_option(settings, options, pictures)
    design = cut_down(option, settings)
    if settings.matches not in (None, design.matches):
        raise InputError(
            "design-has-other-matches", "design.matches", shared=design.matches, wanted=settings.matches
        )
    design = replace(design, cards=tuple(shuffled(design.cards, settings.seed, "cards")))
    if spare := (settings.symbols_per_card or option.per_card) - option.per_card:
        reporter.note_of(
            problem(
                "cards-filled-with-decoys",
                wanted=settings.symbols_per_card,
                per_card=option.per_card,
                decoys=spare,
            )
        )
        design = _with_decoys(design, spare * len(design.cards))
    if pictures is None:
        return design
    if pictures < design.picture_count:
        raise _too_few(pictures, design, options)
    if settings.wants_decoys and settings.takes_decoys:
        room = len(design.cards) * (MOST_PER_CARD - design.symbols_per_card)
        design = _with_decoys(design, min(room, pictures - design.symbol_count))
    return design


def choose_option(settings: DesignSettings, options: list[Option], pictures: int | None) -> Option:
    kind = DESIGN_KINDS[settings.kind]
    if not options:
        raise InputError("design-too-crowded", kind.crowding_key, most=MOST_PER_CARD)
    if settings.order:
        return _by_order(settings, options)
    if settings.cards or not settings.symbols_per_card:
        whole = (
            one
            for one in between_planes(settings)
            if (one.cards == settings.cards if settings.cards else one.pictures == pictures)
        )
        options = sorted([*options, *whole], key=lambda one: one.pictures)
    if settings.symbols_per_card:
        return _by_symbols_per_card(settings, options)
    enough = [option for option in options if option.cards >= (settings.cards or 0)]
    if not enough:
        raise InputError("more-cards-than-kind-has", "cards", largest=options[-1])
    if settings.cards and kind.sized_by_cards:
        return enough[0]
    allowed = [
        option for option in enough if option.pictures <= (USUAL_PICTURES if pictures is None else pictures)
    ]
    return allowed[-1] if allowed else enough[0]


def _by_order(settings: DesignSettings, options: list[Option]) -> Option:
    order, matches = settings.order or 0, settings.matches or 1
    per_card = order + matches
    if not DESIGN_KINDS[settings.kind].has_order:
        raise InputError("kind-has-no-order", "order", kind=settings.kind)
    if settings.symbols_per_card not in (None, per_card):
        raise InputError(
            "order-contradicts-symbols-per-card",
            "order",
            order=order,
            per_card=per_card,
            wanted=settings.symbols_per_card,
        )
    for option in options:
        if option.per_card == per_card:
            return option
    neighbours = _neighbours(options, per_card)
    if matches > 1 or len(options) == 1 or order == 1:
        raise InputError("order-not-offered", "order", order=order, neighbours=neighbours)
    if order > LARGEST_ORDER:
        raise InputError("order-over-limit", "order", order=order, most=LARGEST_ORDER, neighbours=neighbours)
    raise InputError(
        "no-plane-of-order",
        "order",
        order=order,
        ruled_out=is_ruled_out(order),
        neighbours=neighbours,
        per_card=per_card,
    )


def _by_symbols_per_card(settings: DesignSettings, options: list[Option]) -> Option:
    wanted = settings.symbols_per_card or 0
    exact = [option for option in options if option.per_card == wanted]
    if exact:
        return next((option for option in exact if option.cards >= (settings.cards or 0)), exact[-1])
    smaller = [option for option in options if option.per_card < wanted]
    if smaller and DESIGN_KINDS[settings.kind].has_order and (settings.matches or 1) == 1:
        return smaller[-1]
    raise InputError(
        "symbols-per-card-not-offered",
        "symbols_per_card",
        wanted=wanted,
        matches=settings.matches,
        neighbours=_neighbours(options, wanted),
    )


def _neighbours(options: list[Option], per_card: int) -> list[Option]:
    below = [option for option in options if option.per_card < per_card]
    return below[-1:] + [option for option in options if option.per_card > per_card][:1]


def cut_down(option: Option, settings: DesignSettings) -> Design:
    count = settings.cards or option.cards
    if count > option.cards:
        raise InputError("more-cards-than-deck-has", "cards", option=option)
    design = option.construct()
    if count < design.group:
        raise InputError("too-few-cards-for-a-match", "cards", needed=design.group)
    if count == len(design.cards):
        return design
    part = option.part(design.cards, count)
    if design.colourings > 1:  # a symbol's number says which picture it is
        return replace(design, cards=part)
    cards, used = renumbered(part)
    return replace(design, cards=cards, names=tuple(design.names[at] for at in used) if design.names else ())


def _with_decoys(design: Design, count: int) -> Design:
    end, step = design.symbol_count + count, len(design.cards)
    cards = tuple(
        (*card, *range(design.symbol_count + at, end, step)) for at, card in enumerate(design.cards)
    )
    return replace(design, cards=cards, decoys=design.decoys + count)


def _too_few(pictures: int, design: Design, options: list[Option]) -> InputError:
    if not pictures:
        return InputError("no-symbols", "symbols")
    return InputError(
        "too-few-symbols",
        "symbols",
        have=pictures,
        needed=design.picture_count,
        lacking=design.picture_count - pictures,
        cards=len(design.cards),
        per_card=design.symbols_per_card,
        smaller=next((option for option in reversed(options) if option.pictures <= pictures), None),
    )
