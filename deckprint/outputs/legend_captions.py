"""What the legend writes under a symbol."""

import unicodedata
from collections.abc import Container, Iterable, Iterator, Sequence
from pathlib import PurePosixPath

from deckprint.config.model import Config
from deckprint.config.symbol_sections import SymbolItem
from deckprint.extras.made_up_names import is_made_up
from deckprint.model import Source
from deckprint.symbols.colourings import colouring_name
from deckprint.symbols.lister import spoken_name


def given_names(config: Config) -> set[str]:
    """Those that the user typed."""
    looks = [*_with_faces(config.symbols or ()), *config.pictures.overrides.values()]
    return {look.name for look in looks if look.name}


def legend_caption(faces: Sequence[Source], given: Container[str]) -> str:
    """Nothing, if the name says nothing or only what the symbol itself does."""
    first, name = faces[0], spoken_name(faces[0])
    colour = "" if first.colouring is None else colouring_name(first.colouring)
    own = name.removeprefix(f"{colour} ") if colour else name
    words = [face.value.casefold().split() for face in faces if face.kind == "text"]
    if own.casefold().split() in words or (own not in given and _is_unnamed(first, own)):
        return colour
    return name


def _is_unnamed(source: Source, name: str) -> bool:
    if source.kind != "picture":
        return False
    stem = unicodedata.normalize("NFC", PurePosixPath(source.value).stem)
    return name == source.head_name or (name == stem and is_made_up(stem))


def _with_faces(items: Iterable[SymbolItem]) -> Iterator[SymbolItem]:
    for item in items:
        yield item
        yield from _with_faces(item.faces or ())
