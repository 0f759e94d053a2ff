"""Every symbol with its name: legend.pdf, and heads.pdf for group photos."""

import math
import unicodedata
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import accumulate, count, pairwise
from pathlib import PurePosixPath
from typing import NamedTuple

from deckprint.config.symbol_sections import SymbolItem
from deckprint.drawing import curves
from deckprint.drawing.colours import WHITE, ink_on
from deckprint.drawing.emoji import credits_for
from deckprint.drawing.lettering import caption, printable
from deckprint.drawing.shapes import Box, Item, Page, Shape
from deckprint.messages.languages import ENGLISH, Language
from deckprint.model import Deck, Source, Symbol
from deckprint.print.outputs import Job, Output
from deckprint.print.printables import Printables
from deckprint.print.stationery import Stationery
from deckprint.symbols.colouring import coloured_name, colouring_name
from deckprint.symbols.kinds.emoji import Emoji
from deckprint.symbols.kinds.kind import FaceLoader
from deckprint.symbols.loading import load_symbols
from deckprint.symbols.names.file_names import emoji_by_file, file_caption
from deckprint.symbols.names.spelling import without_article
from deckprint.symbols.settings import SymbolSettings
from deckprint.system.files import natural_key
from deckprint.system.folders import File

_SMALLEST_CELL, _LARGEST_CELL = 22.0, 46.0
_LEAST_HEIGHT = 0.84  # of a cell's usual one, if that keeps the page from needing another column
_WORD_WIDTH = 1.7  # beside a picture's


class LegendEntry(NamedTuple):
    name: str  # to sort by
    caption: str  # may be empty
    symbol: Symbol

    @property
    def is_wordless(self) -> bool:
        return not self.caption and not any(face.source.is_lettering for face in self.symbol.faces)


def legend_pages(entries: Sequence[LegendEntry], stationery: Stationery, subtitle: str = "") -> list[Page]:
    """As large as keeps them on one page, while they stay readable."""
    body = stationery.body
    stretch = 1 + 0.6 * (min(3, max(len(entry.symbol.faces) for entry in entries)) - 1)
    for columns in count(math.ceil(body.width / _LARGEST_CELL / stretch)):
        width = body.width / columns
        height = min(1.06 * width / stretch, body.height)
        fitting = body.height / math.ceil(len(entries) / columns)
        height = fitting if _LEAST_HEIGHT * height <= fitting < height else height
        per_page = columns * int(body.height / height + 1e-6)
        if per_page >= len(entries) or body.width / (columns + 1) < _SMALLEST_CELL * stretch:
            break
    ordered = sorted(
        entries, key=lambda entry: (entry.symbol.is_filler, entry.is_wordless, natural_key(entry.name))
    )
    pages, subtitle = (
        [],
        subtitle or stationery.language.count("The symbol", "The {count} symbols", len(entries)),
    )
    for start in range(0, len(ordered), per_page):
        items = stationery.frame(subtitle)
        for at, (_, name, symbol) in enumerate(ordered[start : start + per_page]):
            left, top = body.left + at % columns * width, body.top + at // columns * height
            items += _tile(name, symbol, Box(left, top, left + width, top + height).grown(-0.9), stationery)
        pages.append(Page(stationery.width, stationery.height, tuple(items)))
    return pages


def _tile(name: str, symbol: Symbol, box: Box, stationery: Stationery) -> list[Item]:
    label = 0.22 * box.height if name else 1
    edge = "#d9d9d9" if stationery.card_color == WHITE else None
    items: list[Item] = [Shape(curves.rectangle(box, 2.5), stationery.card_color, edge, 0.25)]
    shares = [_WORD_WIDTH if face.source.is_lettering else 1 for face in symbol.faces]
    edges = [box.left + 1 + (box.width - 2) * upto / sum(shares) for upto in accumulate(shares, initial=0.0)]
    for face, (left, right) in zip(symbol.faces, pairwise(edges), strict=True):
        items.append(face.upright_in(Box(left, box.top + 1, right, box.bottom - label).grown(-1)))
    if not name:
        return items
    text, y = printable(" ".join(name.split()), stationery.font), box.bottom - 0.6 * label
    items.append(
        caption(
            text,
            box.centre[0],
            y,
            min(4, 0.58 * label),
            ink_on(stationery.card_color),
            "centre",
            box.width - 2,
            800,  # as `printable` set it, which spares setting every name twice
            stationery.font,
        )
    )
    return items


def prepare_legend(job: Job) -> Output:
    given, language = given_names(job.settings.symbols), job.settings.stationery.language

    def files(printables: Printables) -> Iterator[File]:
        entries = legend_entries(printables.deck, job.settings.symbols)
        yield printables.pdf("legend", legend_pages(entries, printables.stationery))

    captions = " ".join(legend_caption(sources, given, language) for sources in job.sources)
    return Output(files, credits=credits_for(captions))


def legend_entries(deck: Deck, settings: SymbolSettings) -> list[LegendEntry]:
    given, of_words, entries = given_names(settings), settings.words_language, []
    symbols, language = deck.levels[-1].symbols, settings.language
    signs = emoji_by_file([stem for symbol in symbols if (stem := _stem(symbol.faces[0].source))])
    for symbol in symbols:
        first, *others = (face.source for face in symbol.faces)
        if first.name in signs and first.name not in given:
            first = Emoji(signs[first.name], signs[first.name], colouring=first.colouring)
        caption = legend_caption([first, *others], given, language)
        name = (caption if first.file else "") or first.name_in(language.code)
        entries.append(LegendEntry(without_article(name.lower(), of_words), caption, symbol))
    return entries


def given_names(settings: SymbolSettings) -> set[str]:
    """Those that the user typed."""
    looks = [*_with_faces(settings.items or ()), *settings.pictures.overrides.values()]
    return {look.name for look in looks if look.name}


def legend_caption(faces: Sequence[Source], given: Container[str], language: Language = ENGLISH) -> str:
    """Nothing, if the name says nothing or only what the symbol itself does."""
    first, name = faces[0], faces[0].name_in(language.code)
    colour, before, own, after = "", "", name, ""
    if first.colouring is not None:
        before, _, after = coloured_name("\0", first.colouring, language).partition("\0")
        colour, own = colouring_name(first.colouring, language), name.removeprefix(before).removesuffix(after)
    words = [face.shown_text.casefold().split() for face in faces if face.shown_text]
    said = own if own in given else _tidied(first, own)
    if not said or own.casefold().split() in words or said.casefold().split() in words:
        return colour
    return f"{before}{said}{after}"


def _tidied(source: Source, name: str) -> str:
    if name == source.part_name:
        return ""
    return file_caption(name) if name == _stem(source) else name


def _stem(source: Source) -> str:
    """Of a picture's file; other symbols have none."""
    return unicodedata.normalize("NFC", PurePosixPath(source.value).stem) if source.file else ""


def _with_faces(items: Iterable[SymbolItem]) -> Iterator[SymbolItem]:
    for item in items:
        yield item
        yield from _with_faces(item.faces or ())


def head_guide(printables: Printables, heads: Sequence[Source], loader: FaceLoader) -> Iterator[File]:
    entries = []
    for symbol in load_symbols([[head] for head in heads], loader, printables.reporter):
        key, name = symbol.faces[0].source.part_name or "", symbol.name
        entries.append(LegendEntry(key, key if name == key else f"{key}: {name}", symbol))
    yield printables.pdf("heads", legend_pages(entries, printables.stationery))
