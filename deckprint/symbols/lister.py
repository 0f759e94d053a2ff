"""Listing the symbols that a config names, without opening any picture."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile
from pathlib import Path

from deckprint.drawing.emoji import emoji_file
from deckprint.messages.problems import InputError, Problems, concerning
from deckprint.model import Sources
from deckprint.symbols.folders import leads_to_pictures, unusable
from deckprint.symbols.kinds import KINDS, kind_of
from deckprint.symbols.kinds.kind import Listing
from deckprint.symbols.kinds.picture import Picture
from deckprint.symbols.kinds.word import Word
from deckprint.symbols.lists.rows import ListRow, RowFaces, list_symbols
from deckprint.symbols.lists.words import MOST_SYMBOLS
from deckprint.symbols.names.nouns import is_code
from deckprint.symbols.settings import Entry
from deckprint.system.file_kinds import LIST_SUFFIXES, PATTERN, is_path, is_pdf, is_picture
from deckprint.system.files import Locator, natural_key


@dataclass
class Lister(Listing):
    # By place among the symbols, for those from a list.
    rows: dict[int, ListRow] = field(default_factory=dict)
    keys: list[str] = field(default_factory=list)  # of each symbol's item in the config

    @property
    def locator(self) -> Locator:
        return self.settings.locator

    def list_all(self, entries: Sequence[Entry]) -> list[Sources]:
        symbols: list[Sources] = []
        problems = Problems()
        groups = {self.locator.portable(entry.value) for entry in entries if entry.given_as == "heads"}
        for entry in entries:
            with problems.gather(), concerning(entry.key):
                entry = self._as_meant(entry, entries)
                for faces in filter(None, self._expand(entry, self.locator)):
                    first = faces[0]
                    # A group photo among the others in a folder gives only its heads.
                    if (
                        first.value in groups
                        and not first.part
                        and first.value != self.locator.portable(entry.value)
                    ):
                        continue
                    self.keys.append(entry.key)
                    if isinstance(faces, RowFaces):
                        self.rows[len(symbols)] = faces.row
                    symbols.append(tuple(faces))
        problems.raise_any()
        if len(symbols) > MOST_SYMBOLS:
            raise InputError("too-many-symbols", "symbols", count=len(symbols), most=MOST_SYMBOLS)
        return symbols

    def _expand(self, entry: Entry, locator: Locator) -> Iterator[Sources]:
        if entry.faces:
            faces = [replace(face, style={**entry.style, **face.style}) for face in entry.faces]
            yield tuple(
                source for face in faces for sources in self._expand(face, locator) for source in sources
            )
        elif entry.given_as == "path" or (
            entry.given_as == "guess" and is_path(entry.value, locator=locator)
        ):
            is_pattern = _is_pattern(entry.value, locator)
            for path in self._matching(entry.value) if is_pattern else [_existing(entry.value, locator)]:
                yield from self._from_path(path, entry)
        elif entry.given_as == "guess":
            guesses = filter(None, (kind.guessed(entry, self) for kind in KINDS))
            yield (next(guesses, None) or Word.of(entry.value, self.settings, entry.style),)
        elif entry.given_as == "theme":
            raise InputError("theme-is-no-face")
        else:
            kind = next(kind for kind in KINDS if kind.given_as == entry.given_as)
            yield from ((source,) for source in kind.listed(entry, self))

    def _as_meant(self, entry: Entry, entries: Sequence[Entry]) -> Entry:
        """A bare name of a folder of pictures is that folder. Among words, it might as well be one."""
        if not (folder := self._folder_called(entry)):
            return entry
        paths = (
            one
            for one in entries
            if one.given_as in ("path", "heads") or (one.given_as == "guess" and is_path(one.value))
        )
        if folder in (self.locator.peek(one.value) for one in paths):
            return entry
        if any(self._is_bare_word(one) and not self._folder_called(one) for one in entries):
            raise InputError("word-or-folder", word=entry.value)
        return replace(entry, given_as="path")

    def _is_bare_word(self, entry: Entry) -> bool:
        is_picture_or_path = (
            emoji_file(entry.value) or is_code(entry.value) or is_path(entry.value, locator=self.locator)
        )
        return entry.given_as == "guess" and not is_picture_or_path

    def _folder_called(self, entry: Entry) -> Path | None:
        is_name = self._is_bare_word(entry) and entry.value.strip("./\\~ ") and "\0" not in entry.value
        path = self.locator.peek(entry.value) if is_name else None
        return path if path and leads_to_pictures(path) else None

    def _matching(self, pattern: str) -> list[Path]:
        """The pictures, in either case of letters, as they would be listed with their folders."""
        *folders, name = pattern.replace("\\", "/").split("/")
        fixed = list(takewhile(lambda part: "*" not in part, folders))
        start = self.locator.find("".join(f"{part}/" for part in fixed) or ".")
        within = "/".join(
            re.sub(r"\*+", "*", part) if part != "**" else part for part in folders[len(fixed) :] if part
        )
        places = sorted(start.glob(within), key=lambda path: natural_key(str(path))) if within else [start]
        wanted = name.casefold().replace("[", "[[]") or "*"
        found = [
            picture
            for place in places
            if place.is_dir() and self.locator.allows(place) and leads_to_pictures(place)
            for picture in self.pictures_at(place, wanted)
        ]
        if not found:
            raise InputError("pattern-matches-nothing", typed=pattern)
        return found

    def _from_path(self, path: Path, entry: Entry) -> Iterator[Sources]:
        if path.is_dir() or is_picture(path) or is_pdf(path):
            for picture in self.pictures_at(path):
                if style := Picture.fields_for(picture, entry.style, self):
                    yield (kind_of(style).styled(style["value"], style["name"], style),)
        elif path.suffix.lower() in LIST_SUFFIXES:
            yield from list_symbols(path, entry, self.locator, self.reporter, self._expand)
        else:
            raise InputError([unusable(path)])


def _is_pattern(typed: str, locator: Locator) -> bool:
    return bool(PATTERN.search(typed)) and not locator.in_list and not locator.peek(typed)


def _existing(typed: str, locator: Locator) -> Path:
    """Says so if a missing path looks like another way to name symbols."""
    if not locator.peek(typed) and not locator.in_list:
        if typed.lower() in ("classic", "shapes"):
            raise InputError("built-in-as-path", typed=typed, name=typed.lower())
        if typed.count(",") > 1 or (typed.count(" ") > 1 and not re.search(r"[./\\]", typed)):
            raise InputError("words-as-path", typed=typed[:60])
    return locator.existing(typed)
