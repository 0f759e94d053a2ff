"""A PDF of cards that are no playing cards, such as the title card and the rules."""

from collections.abc import Sequence

from deckprint.outputs.folder import File
from deckprint.outputs.print_settings import PrintSettings
from deckprint.outputs.printables import Printables
from deckprint.sheets.cards import Side


def require_printable(printing: PrintSettings) -> None:
    """At home they must fit the paper, whatever the formats."""
    if not printing.is_for_a_shop:
        _ = printing.imposition


def extra_cards_pdf(name: str, sides: Sequence[Side], printables: Printables) -> File:
    printing = printables.settings.printing
    if printing.is_for_a_shop:
        return printables.pdf(name, printing.card_pages(sides, printables.back))
    return printables.pdf(name, printables.sheets.pages(sides, len(sides)), two_sided=True)
