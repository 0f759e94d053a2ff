"""How many pictures a deck takes, so that nobody is left out and few are fillers."""

from typing import NamedTuple

from deckprint.config.presets import DESIGN_KINDS
from deckprint.designs.choosing import choose_design, cut_down
from deckprint.designs.kinds import USUAL_PICTURES, Option, between_planes, options_for
from deckprint.designs.settings import DesignSettings
from deckprint.messages.reporting import Reporter

FEWEST_TO_FILL = 3  # with fewer, the wrong folder is more likely meant than a deck
_SMALLEST_GAME = 7  # pictures; a deck of fewer is only a curiosity
_FULL_GAME = 13  # cards
_CARDS_FOR_A_FILLER = 2  # a larger deck must bring more than this for each filler that it adds
_MOST_FILLERS = 1 / 3
_LEAST_COPIES_IN_PILES = 4  # a symbol on three cards is too often in one pile only


class Counts(NamedTuple):
    needed: int  # the symbols that must be in the deck
    own: int  # with those that may be left over, such as the built-in set's
    offered: int | None  # with any theme's; None if shapes follow without end


def pictures_to_use(settings: DesignSettings, counts: Counts) -> int | None:
    """Fillers make up what this is over those that are offered."""
    usual = _without_fillers(settings, counts)
    if settings.names_a_size:
        return _for_the_size(settings, counts.needed, usual) if settings.has_filler else usual
    if not settings.fills:
        return usual
    if counts.offered != counts.needed:
        most = USUAL_PICTURES if usual is None else usual
        fitting = [one.pictures for one in options_for(settings) if counts.needed <= one.pictures <= most]
        if fitting:
            return fitting[-1]
    if counts.needed < (1 if settings.has_filler else FEWEST_TO_FILL):
        return usual
    best = best_choice(settings, counts.needed)
    return best.pictures if best else usual


def _without_fillers(settings: DesignSettings, counts: Counts) -> int | None:
    """A theme adds only what the user's own symbols lack for the next deck, or for the one asked for."""
    _, own, offered = counts
    if offered is None or own in (0, offered):
        return offered
    if settings.is_sized:
        wanted = choose_design(settings, None, Reporter()).picture_count
    else:
        enough = (one for one in options_for(settings) if one.cards >= (settings.cards or 0))
        wanted = next((one.pictures for one in enough if one.pictures >= max(own, _SMALLEST_GAME)), offered)
    return min(offered, max(wanted, own))


def _for_the_size(settings: DesignSettings, needed: int, usual: int | None) -> int | None:
    if settings.is_sized:
        return usual and max(usual, choose_design(settings, None, Reporter()).picture_count)
    enough = [one for one in options_for(settings) if one.cards >= (settings.cards or 0)]
    if not needed and usual and any(one.pictures <= usual for one in enough):
        return usual
    whole = [one for one in (*enough, *between_planes(settings)) if one.cards == settings.cards]
    for option in *sorted(whole, key=lambda one: one.pictures), *enough:
        if option.pictures >= needed and cut_down(option, settings).picture_count >= needed:
            return option.pictures
    return usual


def choices(settings: DesignSettings, count: int) -> list[Option]:
    """The whole decks that hold so many symbols, up to the next larger plane. Each has more cards than the last."""
    usual = options_for(settings)
    most = next((one.pictures for one in usual if one.pictures > count), count)
    least_copies = _LEAST_COPIES_IN_PILES if settings.is_split else 0
    others = [one for one in between_planes(settings) if one.copies >= least_copies]
    found: list[Option] = []
    for option in sorted([*usual, *others], key=lambda one: one.pictures):
        if count <= option.pictures <= most and (not found or option.cards > found[-1].cards):
            found.append(option)
    return found


def best_choice(settings: DesignSettings, count: int) -> Option | None:
    """None if no deck of the kind holds so many."""
    offered = choices(settings, count)
    if not offered or not DESIGN_KINDS[settings.kind].has_order:
        return next(iter(offered), None)

    def merit(option: Option) -> tuple[bool, bool, int]:
        fillers = option.pictures - count
        is_exact_plane = not fillers and option.sized_by != "cards"
        is_lean = count < _FULL_GAME or fillers <= _MOST_FILLERS * option.pictures
        return is_exact_plane, is_lean, option.cards - _CARDS_FOR_A_FILLER * fillers

    return max(offered, key=merit) if any(merit(one)[1] for one in offered) else offered[0]
