"""Filling a deck's spare places, and telling who is in it, who is not, and what else would fit."""

from collections.abc import Sequence
from dataclasses import replace

from deckprint.deck.settings import DeckSettings
from deckprint.designs.kinds import Option
from deckprint.designs.sizing import Counts, choices
from deckprint.messages.problems import Problem, counted, problem
from deckprint.messages.reporting import Reporter
from deckprint.model import Design, Sources
from deckprint.symbols.fillers import Fillers
from deckprint.symbols.kinds.kind import FaceLoader
from deckprint.symbols.supply import Supply


def counts_of(supply: Supply) -> Counts:
    return Counts(len(supply.needed), len(supply.own), supply.count)


def filled_up(
    supply: Supply, pictures: int, settings: DeckSettings, loader: FaceLoader | None, reporter: Reporter
) -> Supply:
    """With those of `design.filler` first."""
    lacking = 0 if supply.endless else pictures - len(supply.listed)
    if lacking <= 0:
        return supply
    fillers = Fillers(supply, settings.symbols)
    named = fillers.named()[:lacking]
    if supply.reserve and supply.reserve.endless:
        return replace(supply.followed_by(named), endless=True)
    chosen = fillers.chosen(lacking - len(named), loader, reporter, named)
    if chosen and settings.symbols.filler:
        reporter.note_of(problem("filler-too-short", "design.filler", named=len(named), chosen=len(chosen)))
    return supply.followed_by([*named, *chosen])


def noun_for(symbols: Sequence[Sources]) -> str:
    if not any(faces[0].is_lettering for faces in symbols):
        return "picture"
    return "word" if all(sum(map(str.isalpha, faces[0].word or "")) > 1 for faces in symbols) else "symbol"


def choice_made(
    settings: DeckSettings, supply: Supply, design: Design, places: Sequence[int], is_locked: bool
) -> Problem | None:
    """None where the user's symbols just make a usual deck."""
    own = [supply.own[place] for place in places if place < len(supply.own)]
    fillers = len(places) - len(own)
    is_chosen = settings.design.fills and not (settings.design.names_a_size or is_locked)
    if not own or not (fillers or (is_chosen and design.kind != settings.design.kind)):
        return None
    others = [
        one
        for one in (choices(settings.design, len(own)) if is_chosen else ())
        if one.pictures != design.picture_count
    ]
    leaner = [one for one in others if one.pictures < design.picture_count]
    other = next(iter(leaner), None if fillers else next(iter(others), None))
    return problem(
        "deck-chosen",
        symbols=counted(len(own), noun_for(own)),
        fillers=fillers or None,
        cards=len(design.cards),
        per_card=design.symbols_per_card,
        keys=other and keys_for(other, len(own)),
        exact=bool(other and other.pictures == len(own)),
        other_fillers=other and other.pictures - len(own),
        other_cards=other and other.cards,
    )


def keys_for(option: Option, count: int) -> str:
    """That ask for this deck, for so many symbols."""
    return f"`cards: {option.cards}`{' and `design: {filler: auto}`' if option.pictures > count else ''}"


def note_leftovers(
    settings: DeckSettings, supply: Supply, design: Design, used: Sequence[int], reporter: Reporter
) -> None:
    """Whoever is left out unasked is a warning."""
    own, taken = supply.own, set(used)
    left = [at for at in range(len(own)) if at not in taken and at not in supply.stock]
    if needed := [own[at][0].label for at in used if at in supply.unwanted and at < len(own)]:
        reporter.note_of(problem("left-over-still-used", "design.left_over", names=needed, count=len(left)))
    if not left:
        return
    names = [own[at][0].label for at in left]
    if not settings.design.fills or supply.unwanted.issuperset(left):
        reporter.note_of(problem("symbols-left-over", count=len(left), names=names))
        return
    reporter.warn_of(
        problem(
            "symbols-left-out",
            names=names,
            cards=len(design.cards),
            holds=len(used),
            is_sized=settings.design.names_a_size,
            has_list=bool(design.names),
        )
    )
