"""The game, as a static site."""

from collections.abc import Iterator
from dataclasses import replace

from deckprint.deckfile.writer import deck_json, stored_deck
from deckprint.game.site import require_playable_size, site_files
from deckprint.outputs.folder import File
from deckprint.outputs.makers import Brief, Output
from deckprint.outputs.printables import Printables

FOLDER = "web/"


def prepare(brief: Brief) -> Output:
    require_playable_size(brief.plan.designs[-1])

    def files(printables: Printables) -> Iterator[File]:
        record = deck_json(
            replace(stored_deck(printables.deck, brief.config), credits=printables.credits), None
        )
        site = site_files(
            printables.deck,
            brief.settings.card.style,
            record,
            brief.settings.stationery.language,
            printables.reporter,
        )
        return ((FOLDER + name, content) for name, content in site.items())

    return Output(files)
