"""What the symbols make: the deck that was chosen, and the others that a person can pick."""

from deckprint.apps.studio.scene import Json
from deckprint.deck.filling import noun_for
from deckprint.deck.plan import Plan
from deckprint.deck.settings import DeckSettings
from deckprint.designs.kinds import Option, options_for
from deckprint.designs.settings import DesignSettings
from deckprint.designs.sizing import FEWEST_TO_FILL, best_choice, choices
from deckprint.messages.problems import DeckprintError, counted
from deckprint.symbols.supply import Supply

_MOST_SIZES = 10


def meter(settings: DeckSettings, supply: Supply, plan: Plan | None, is_locked: bool) -> Json:
    try:
        options = options_for(settings.design)
    except DeckprintError:
        options = []
    sizes = [
        {"order": one.per_card - 1, "cards": one.cards, "perCard": one.per_card}
        for one in options[:_MOST_SIZES]
        if one.sized_by == "order"
    ]
    used = set(plan.casting.places) if plan else set(range(len(supply.own)))
    spare = [faces[0] for at, faces in enumerate(supply.own) if at not in {*used, *supply.stock}]
    return {
        "text": _in_words(settings, supply, plan, is_locked),
        "hasOwn": bool(supply.own),
        "made": plan and [len(plan.designs[0].cards), plan.designs[0].symbols_per_card],
        "sizes": sizes,
        "spare": [source.typed_name for source in spare],
        "choices": [] if is_locked else _choices(settings, supply, plan),
    }


def _in_words(settings: DeckSettings, supply: Supply, plan: Plan | None, is_locked: bool) -> str:
    own, deck = supply.own, plan and f"a deck of {len(plan.designs[-1].cards):,} cards"
    if not (own or deck or is_locked or supply.stock):
        return "No symbols yet"
    if settings.symbols.items is None or is_locked or not own:
        kind = "Locked" if is_locked else "The built-in pictures" if own else "Ready-made pictures"
        return f"{kind}: {deck}" if deck else kind
    fillers = sum(place >= len(own) for place in plan.casting.places) if plan else 0
    filled = f" and {counted(fillers, 'filler')}" if fillers else ""
    return f"{counted(len(own), noun_for(own))}{filled}: {deck or 'no deck yet'}"


def _choices(settings: DeckSettings, supply: Supply, plan: Plan | None) -> list[Json]:
    """Each with the keys that ask for it. The usual one needs none, and so grows with the symbols."""
    asked, count = settings.design, len(supply.needed)
    if (
        asked.kind != "plane"
        or asked.depth > 1
        or (asked.matches or 1) > 1
        or count < FEWEST_TO_FILL
        or supply.stock
    ):
        return []
    open_to_all = DesignSettings(is_split=asked.is_split)
    usual = None if supply.fillers or supply.endless else best_choice(open_to_all, count)
    made = plan and (len(plan.designs[0].cards), plan.designs[0].picture_count)

    def choice(option: Option) -> Json:
        is_usual = usual and usual.pictures == option.pictures
        changes: Json = {"order": None, "symbols_per_card": None, "design.leftovers": None}
        changes |= {"cards": None if is_usual else option.cards}
        if not settings.symbols.filler:
            changes |= {"design.filler": None if is_usual else "auto"}
        return {
            "cards": option.cards,
            "perCard": option.per_card,
            "fillers": option.pictures - count,
            "isChosen": made == (option.cards, option.pictures),
            "changes": changes,
        }

    return list(map(choice, choices(open_to_all, count)))
