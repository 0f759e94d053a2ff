"""The files that a build will write, settled before the cards are packed so that none can fail afterwards."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, replace
from importlib import import_module

from deckprint.config.presets import EXTRAS, FORMATS
from deckprint.messages.problems import Problems
from deckprint.messages.reporting import Reporter
from deckprint.model import Deck, Source
from deckprint.print.formats import preview_file
from deckprint.print.outputs import Job, Output
from deckprint.print.printables import Printables
from deckprint.print.settings import OutputSettings
from deckprint.print.shops import shop_note
from deckprint.symbols.kinds.kind import FaceLoader
from deckprint.system.folders import File


@dataclass(frozen=True)
class Outputs:
    settings: OutputSettings
    outputs: dict[str, Output]  # by the name of their row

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


def prepare_outputs(job: Job) -> Outputs:
    problems, outputs = Problems(), {}
    wanted = {*job.settings.formats, *job.settings.extras}
    # The extras come first, since the formats must know what cards they add.
    for name in (name for name in EXTRAS | FORMATS if name in wanted):
        prepare = getattr(import_module(f"deckprint.{(EXTRAS | FORMATS)[name].maker}"), f"prepare_{name}")
        with problems.gather():
            output = outputs[name] = prepare(job)
            loose = (*job.loose_cards, *filter(None, [output.loose_cards]))
            job = replace(job, extra_cards=job.extra_cards + output.cards, loose_cards=loose)
    problems.raise_any()
    in_order = {name: outputs[name] for name in FORMATS | EXTRAS if name in outputs}
    return Outputs(job.settings, in_order)


def changed_pdf(printables: Printables, numbers: Sequence[int] | None) -> Iterator[File]:
    """As sheets for a printer at home, or a card a page for a shop."""
    if not numbers:
        return
    deck, settings = printables.deck, printables.settings
    few = replace(
        printables, deck=replace(deck, cards=tuple(deck.cards[number - 1] for number in numbers)), painters={}
    )
    if settings.printing.is_for_a_shop or not settings.uses_paper:
        yield few.pdf(
            "changed", settings.printing.card_pages(few.in_sets(few.fronts), few.back), printables.images
        )
    else:
        yield few.pdf("changed", few.sheet_pages(), printables.images, two_sided=True)


def further_files(
    printables: Printables, changed: Sequence[int] | None, heads: Sequence[Source], loader: FaceLoader
) -> Iterator[File]:
    """Those that need no asking."""
    yield from changed_pdf(printables, changed)
    if heads:
        from deckprint.print.extras.legend import head_guide  # slow to load

        yield from head_guide(printables, heads, loader)
    yield preview_file(printables)
