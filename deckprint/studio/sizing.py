"""Keeping a theme's deck as large as it is, when the user's first own symbols join it."""

from contextlib import suppress

from deckprint.errors import DeckprintError
from deckprint.reporting import Reporter
from deckprint.stages.plan import plan_deck
from deckprint.studio.edits import value_at, with_setting
from deckprint.studio.record import Record
from deckprint.studio.symbol_edits import is_filler, items_in

_SIZING_KEYS = ("order", "cards", "symbols_per_card", "design")


def keep_themes_size(record: Record, joining: int) -> None:
    """Otherwise one word would make it the smallest deck that holds one word."""
    text = record.read()
    items = items_in(text)
    if not items or not all(map(is_filler, items)) or any(value_at(text, key) for key in _SIZING_KEYS):
        return
    with suppress(DeckprintError):  # the preview reports it
        design = plan_deck(record.config(), Reporter()).designs[-1]
        if joining < len(design.cards):
            record.change(lambda text: with_setting(text, ["order"], design.symbols_per_card - 1))
