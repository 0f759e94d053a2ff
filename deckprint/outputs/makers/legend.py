"""legend.pdf."""

from collections.abc import Iterator

from deckprint.artwork.emoji import credits_for
from deckprint.extras.legend import Entry, legend_pages
from deckprint.outputs.folder import File
from deckprint.outputs.legend_captions import given_names, legend_caption
from deckprint.outputs.makers import Brief, Output
from deckprint.outputs.printables import Printables
from deckprint.symbols.lister import spoken_name


def prepare(brief: Brief) -> Output:
    given = given_names(brief.config)

    def files(printables: Printables) -> Iterator[File]:
        entries = []
        for symbol in printables.deck.levels[-1].symbols:
            sources = [face.source for face in symbol.faces]
            entries.append(Entry(spoken_name(sources[0]), legend_caption(sources, given), symbol))
        yield printables.pdf("legend", legend_pages(entries, printables.stationery))

    captions = " ".join(legend_caption(sources, given) for sources in brief.plan.sources)
    return Output(files, credits=credits_for(captions))
