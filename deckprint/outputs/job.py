"""The files that a build will write, settled before the cards are packed so that none can fail afterwards."""

from collections.abc import Container, Iterator
from dataclasses import dataclass, replace
from importlib import import_module

from deckprint.config.model import Config
from deckprint.config.outputs import EXTRAS, FORMATS
from deckprint.errors import Problems
from deckprint.model import Deck
from deckprint.outputs.back_settings import with_placement
from deckprint.outputs.folder import File
from deckprint.outputs.makers import Brief, Output
from deckprint.outputs.printables import Printables
from deckprint.outputs.settings import Settings
from deckprint.outputs.shop_note import shop_note
from deckprint.reporting import Reporter


@dataclass(frozen=True)
class Job:
    settings: Settings
    outputs: dict[str, Output]  # by the name of their row
    placed_config: Config  # as deck.json keeps it, with the back's photo and words where they were put

    @property
    def summary(self) -> tuple[str, ...]:
        return tuple(line for output in self.outputs.values() for line in output.summary)

    def printables(self, deck: Deck, reporter: Reporter, fingerprint: str = "") -> Printables:
        credits = [credit for output in self.outputs.values() for credit in output.credits]
        painters = {name: output.sheet_card for name, output in self.outputs.items() if output.sheet_card}
        return Printables(deck, self.settings, reporter, credits, painters, fingerprint)

    def files(self, printables: Printables, only: Container[str] | None = None) -> Iterator[File]:
        for name, output in self.outputs.items():
            if only is None or name in only:
                yield from output.files(printables)

    def notes(self, printables: Printables) -> Iterator[File]:
        """What goes with the files wherever they are sent."""
        if credits := printables.credits:
            yield (
                "credits.txt",
                f"{credits}\nKeep this credit with the deck when you share or sell it.\n".encode(),
            )
        if self.settings.printing.is_for_a_shop or "proof" in self.outputs:
            yield "order.txt", shop_note(printables, self.outputs).encode()


def settle_job(brief: Brief) -> Job:
    """Each row's maker is loaded only if it is asked for, which keeps start-up fast."""
    problems, outputs = Problems(), {}
    wanted = {*brief.config.output.formats, *brief.config.extras}
    # The extras come first, since the formats must know what cards they add.
    for name in (name for name in EXTRAS | FORMATS if name in wanted):
        with problems.gather():
            output = outputs[name] = import_module(f"deckprint.outputs.makers.{name}").prepare(brief)
            loose = (*brief.loose_cards, *filter(None, [output.loose_cards]))
            brief = replace(brief, extra_cards=brief.extra_cards + output.cards, loose_cards=loose)
    problems.raise_any()
    in_order = {name: outputs[name] for name in FORMATS | EXTRAS if name in outputs}
    return Job(brief.settings, in_order, with_placement(brief.config, brief.settings.back))
