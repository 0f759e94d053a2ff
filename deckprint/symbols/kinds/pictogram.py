"""One of the Mulberry Symbols, by its name."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

from deckprint.messages.languages import Language, base_language
from deckprint.messages.problems import InputError, nearest
from deckprint.messages.reporting import Reporter
from deckprint.model import Source
from deckprint.symbols.kinds.kind import FaceLoader, Listing
from deckprint.symbols.kinds.picture import Artwork
from deckprint.symbols.names import mulberry
from deckprint.symbols.names.nouns import plain_name, row_with
from deckprint.symbols.settings import Entry
from deckprint.system.files import Locator


@dataclass(frozen=True)
class Pictogram(Artwork):
    kind = given_as = "pictogram"
    credit = mulberry.CREDIT
    is_mounted_readily = True

    @classmethod
    def listed(cls, entry: Entry, listing: Listing) -> Iterator[Source]:
        library = mulberry.library(listing.reporter)
        if not (name := library.named(entry.value)):
            near = nearest(entry.value[:40], map(mulberry.plain, library.paths))
            raise InputError("unknown-pictogram", name=entry.value, nearest=near)
        yield cls.whole(name, listing.settings, entry.style)

    @property
    def choice(self) -> str:
        return f"pictogram:{self.value}"

    @property
    def sign(self) -> str:
        return row_with("pictogram").get(self.value, self.value)

    @property
    def has_a_right_way_up(self) -> bool:
        return self.value in mulberry.upright_names()

    def name_in(self, tag: str) -> str:
        return plain_name(self.sign, base_language(tag)) if self.name == self.value else self.name

    def translated(self, language: Language) -> Self:
        return replace(self, name=self.name_in(language.code))

    def prepare(self, loader: FaceLoader, reporter: Reporter) -> None:
        mulberry.library(reporter)

    def content(self, locator: Locator) -> tuple[bytes, None]:
        return mulberry.library(Reporter()).drawing(self.value), None
