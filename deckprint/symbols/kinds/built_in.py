"""One of deckprint's own pictures: the classic 57, and those for school words that no library has."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Self

from deckprint.messages.languages import Language, base_language
from deckprint.messages.problems import InputError, nearest
from deckprint.model import Source
from deckprint.symbols.kinds.kind import Listing
from deckprint.symbols.kinds.picture import Artwork
from deckprint.symbols.names.nouns import plain_name, row_with
from deckprint.symbols.settings import Entry
from deckprint.system.files import Locator


@dataclass(frozen=True)
class BuiltIn(Artwork):
    kind = given_as = "builtin"
    takes_overrides = True

    @classmethod
    def listed(cls, entry: Entry, listing: Listing) -> Iterator[Source]:
        typed, names = entry.value.lower(), list(built_in_files())
        if typed == "shapes":
            raise InputError("shapes-not-last")
        if typed not in ("classic", *names):
            near = nearest(entry.value, ["classic", "shapes", *names])
            raise InputError("unknown-built-in", name=entry.value, nearest=near)
        for name in classic_files() if typed == "classic" else [typed]:
            if style := listing.overridden(entry.style, name, f"{name}.svg", name):
                yield cls.ready_made(name, style)

    @property
    def sign(self) -> str:
        return row_with("builtin").get(self.value, self.value)

    def name_in(self, tag: str) -> str:
        is_named = self.name != self.value or (base_language(tag) == "en" and self.value in classic_files())
        return self.name if is_named else plain_name(self.sign, base_language(tag))

    def translated(self, language: Language) -> Self:
        if self.value not in classic_files():
            return replace(self, name=self.name_in(language.code))
        return replace(self, name=language.name("picture", self.value)) if self.name == self.value else self

    @property
    def choice(self) -> str:
        return self.value

    def path(self, locator: Locator) -> Path | None:
        return built_in_files().get(self.value)


def classic_files() -> dict[str, Path]:
    return _files("classic")


def built_in_files() -> dict[str, Path]:
    return _files("classic") | _files("school")


@cache
def _files(group: str) -> dict[str, Path]:
    in_wheel = Path(__file__).parent / "drawings"
    folder = in_wheel if in_wheel.is_dir() else Path(__file__).parents[3] / "symbols"
    return {path.stem: path for path in sorted((folder / group).glob("*.svg"))}
