"""legend.pdf."""

from collections.abc import Iterator

from deckprint.artwork.emoji import credits_for
from deckprint.extras.legend import legend_pages
from deckprint.outputs.folder import File
from deckprint.outputs.makers import Brief, Output
from deckprint.outputs.printables import Printables
from deckprint.symbols.lister import spoken_name


def prepare(brief: Brief) -> Output:
    return Output(
        _files, credits=credits_for(" ".join(spoken_name(faces[0]) for faces in brief.plan.sources))
    )


def _files(printables: Printables) -> Iterator[File]:
    named = [(spoken_name(symbol.faces[0].source), symbol) for symbol in printables.deck.levels[-1].symbols]
    yield printables.pdf("legend", legend_pages(named, printables.stationery))
