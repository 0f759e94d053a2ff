"""heads.pdf: who was found in the group photos, and what `pictures.overrides` calls them."""

from collections.abc import Iterator, Sequence

from deckprint.extras.legend import Entry, legend_pages
from deckprint.model import Source
from deckprint.outputs.folder import File
from deckprint.outputs.printables import Printables
from deckprint.symbols.loading import FaceLoader, load_symbols


def head_guide(printables: Printables, heads: Sequence[Source], loader: FaceLoader) -> Iterator[File]:
    if not heads:
        return
    entries = []
    for symbol in load_symbols([[head] for head in heads], loader, printables.reporter):
        key, name = symbol.faces[0].source.head_name or "", symbol.name
        entries.append(Entry(key, key if name == key else f"{key}: {name}", symbol))
    yield printables.pdf("heads", legend_pages(entries, printables.stationery))
