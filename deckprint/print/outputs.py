"""What a maker is told, and what it promises. Each row of FORMATS and EXTRAS names its maker.

Whatever can be refused is refused by the maker itself, which `check` and the studio's preview also run.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace

from deckprint.drawing.shapes import Credit
from deckprint.drawing.writers.images import Images
from deckprint.messages.reporting import Reporter
from deckprint.model import Design, Sources
from deckprint.print.cards import Side, in_set
from deckprint.print.printables import OneBit, Printables, SidePainter
from deckprint.print.settings import OutputSettings, PrintSettings
from deckprint.system.folders import File

SidesPainter = Callable[[Printables], Sequence[Side]]


@dataclass(frozen=True)
class Job:
    settings: OutputSettings
    design: Design
    sources: Sequence[Sources]
    reporter: Reporter
    extra_cards: int = 0  # that earlier rows add to the deck
    loose_cards: tuple[SidesPainter, ...] = ()  # those of them that are not on the deck's sheets
    chosen_cards: int = 0  # how many of the deck's cards are printed, if not all are

    @property
    def cards_to_hold(self) -> int:
        return len(self.design.cards) + self.extra_cards

    @property
    def printed_cards(self) -> int:
        """Of all the sets, with the extra cards."""
        own = self.chosen_cards or len(self.design.cards)
        return (own + self.extra_cards) * len(self.settings.sets)


@dataclass(frozen=True)
class Output:
    files: Callable[[Printables], Iterable[File]]
    cards: int = 0  # that it adds to the deck
    credits: Sequence[Credit] = ()  # for what it shows beside the deck's symbols and name
    shop_facts: dict[str, str] = field(default_factory=dict)  # its lines in order.txt
    sheet_card: SidePainter | None = None  # one of its `cards`, to follow the deck on the sheets
    loose_cards: SidesPainter | None = None  # its other `cards`
    summary: Sequence[str] = ()  # lines for the end of a build, with what the user must know next


def require_printable(printing: PrintSettings) -> None:
    """At home they must fit the paper, whatever the formats."""
    if not printing.is_for_a_shop:
        _ = printing.imposition


def extra_cards_pdf(name: str, sides: Sequence[Side], printables: Printables) -> File:
    printing = printables.settings.printing
    if printing.is_for_a_shop:
        return printables.pdf(name, printing.card_pages(sides, printables.back))
    return printables.pdf(name, printables.sheets.pages(sides, len(sides)), two_sided=True)


def every_front(job: Job, printables: Printables) -> list[Side]:
    """Set after set, each with its title card and rule cards."""
    card = printables.settings.card
    marked = [*printables.fronts(), *printables.joining.values()]
    loose = [side for paint in job.loose_cards for side in paint(printables)]
    if card.style.is_black:
        loose = [replace(side, items=OneBit().items(side.items)) for side in loose]
    fronts: list[Side] = []
    for number in printables.settings.sets:
        fronts += [*(in_set(side, number, card.shape, card.style) for side in marked), *loose]
    return fronts


def images_for(fronts: Sequence[Side], printables: Printables) -> Images:
    """For these sides and the back. The deck's own know nothing of the rule cards."""
    sides = [*fronts, *filter(None, [printables.back])]
    return Images((item for side in sides for item in side.items), printables.settings.printing.dpi)
