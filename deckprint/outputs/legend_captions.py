"""What the legend writes under a symbol."""

import unicodedata
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from deckprint.artwork.formula_names import formula_name
from deckprint.config.model import Config
from deckprint.config.symbol_sections import SymbolItem
from deckprint.extras.file_captions import emoji_by_file, file_caption
from deckprint.extras.legend import Entry
from deckprint.languages.catalogues import ENGLISH, Language
from deckprint.languages.codes import base_language
from deckprint.model import Deck, Source
from deckprint.stages.languages import words_language
from deckprint.stages.naming import name_in
from deckprint.symbols.colourings import coloured_name, colouring_name
from deckprint.vocabulary.spelling import without_article


def legend_entries(deck: Deck, config: Config, language: Language) -> list[Entry]:
    given, of_words, entries = given_names(config), base_language(words_language(config)), []
    symbols = deck.levels[-1].symbols
    signs = emoji_by_file([stem for symbol in symbols if (stem := _stem(symbol.faces[0].source))])
    for symbol in symbols:
        first, *others = (face.source for face in symbol.faces)
        if first.name in signs and first.name not in given:
            first = replace(first, kind="emoji", value=signs[first.name], name=signs[first.name])
        caption = legend_caption([first, *others], given, language)
        name = (caption if first.kind == "picture" else "") or name_in(first, language.code)
        entries.append(Entry(without_article(name.lower(), of_words), caption, symbol))
    return entries


def given_names(config: Config) -> set[str]:
    """Those that the user typed."""
    looks = [*_with_faces(config.symbols or ()), *config.pictures.overrides.values()]
    return {look.name for look in looks if look.name}


def legend_caption(faces: Sequence[Source], given: Container[str], language: Language = ENGLISH) -> str:
    """Nothing, if the name says nothing or only what the symbol itself does."""
    first, name = faces[0], name_in(faces[0], language.code) if faces[0].kind == "emoji" else faces[0].name
    colour, before, own, after = "", "", name, ""
    if first.colouring is not None:
        before, _, after = coloured_name("\0", first.colouring, language).partition("\0")
        colour, own = colouring_name(first.colouring, language), name.removeprefix(before).removesuffix(after)
    shown = [
        face.value if face.kind == "text" else formula_name(face.value) for face in faces if face.is_lettering
    ]
    words = [text.casefold().split() for text in shown]
    said = own if own in given else _tidied(first, own)
    if not said or own.casefold().split() in words or said.casefold().split() in words:
        return colour
    return f"{before}{said}{after}"


def _tidied(source: Source, name: str) -> str:
    if source.kind == "picture" and name == source.head_name:
        return ""
    return file_caption(name) if name == _stem(source) else name


def _stem(source: Source) -> str:
    """Of a picture's file; other symbols have none."""
    return unicodedata.normalize("NFC", PurePosixPath(source.value).stem) if source.kind == "picture" else ""


def _with_faces(items: Iterable[SymbolItem]) -> Iterator[SymbolItem]:
    for item in items:
        yield item
        yield from _with_faces(item.faces or ())
