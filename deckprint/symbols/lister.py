"""Listing the symbols that a config names, without opening any picture."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile
from pathlib import Path

from deckprint.drawing.emoji import emoji_file
from deckprint.messages.problems import InputError, Problems, concerning, nearest
from deckprint.messages.reporting import Reporter
from deckprint.model import Sources
from deckprint.symbols.entries import Entry
from deckprint.symbols.folders import leads_to_pictures, pictures_in, unusable
from deckprint.symbols.kinds.built_in import classic_files
from deckprint.symbols.kinds.head import head_styles
from deckprint.symbols.lists.rows import ListRow, RowFaces, list_symbols
from deckprint.symbols.lists.words import MOST_SYMBOLS
from deckprint.symbols.names.dictionary import coded_picture
from deckprint.symbols.names.nouns import english_codes, is_code
from deckprint.symbols.photos.finder import Finder
from deckprint.symbols.styling import Styles
from deckprint.system.file_kinds import LIST_SUFFIXES, PATTERN, is_path, is_pdf, is_picture
from deckprint.system.files import Locator, natural_key


@dataclass
class Lister:
    locator: Locator
    reporter: Reporter
    styler: Styles = field(default_factory=Styles)
    finder: Finder = field(default_factory=Finder)
    language: str = "en"  # of :codes:, beside English
    wants_pictures: bool = False  # so an unknown :code: is a slip, and no word
    # By place among the symbols, for those from a list.
    rows: dict[int, ListRow] = field(default_factory=dict)
    keys: list[str] = field(default_factory=list)  # of each symbol's item in the config

    def list_all(self, entries: Sequence[Entry]) -> list[Sources]:
        symbols: list[Sources] = []
        problems = Problems()
        groups = {self.locator.portable(entry.value) for entry in entries if entry.kind == "heads"}
        for entry in entries:
            with problems.gather(), concerning(entry.key):
                entry = self._as_meant(entry, entries)
                for faces in filter(None, self._expand(entry, self.locator)):
                    first = faces[0]
                    # A group photo among the others in a folder gives only its heads.
                    if (
                        first.value in groups
                        and not first.head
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
        if entry.kind == "faces":
            faces = [replace(face, style={**entry.style, **face.style}) for face in entry.faces]
            yield tuple(
                source for face in faces for sources in self._expand(face, locator) for source in sources
            )
        elif entry.kind == "builtin":
            yield from (
                self.styler.picture("builtin", name, f"{name}.svg", entry.style)
                for name in _built_in(entry.value)
            )
        elif entry.kind == "heads":
            yield from self._heads(locator.existing(entry.value), entry)
        elif entry.kind == "path" or (entry.kind == "guess" and is_path(entry.value, locator=locator)):
            paths = (
                self._matching(entry.value)
                if _is_pattern(entry.value, locator)
                else [_existing(entry.value, locator)]
            )
            for path in paths:
                yield from self._from_path(path, entry)
        elif entry.kind == "math":
            yield (self.styler.formula(entry.value, entry.style),)
        elif entry.kind == "guess" and (sign := self._emoji_in(entry.value)):
            yield (self.styler.artwork("emoji", sign, entry.style),)
        else:
            yield (self.styler.word(entry.value, entry.style),)

    def _emoji_in(self, text: str) -> str | None:
        if not is_code(text):
            return text if emoji_file(text) else None
        sign = coded_picture(text, self.language)
        if not sign and self.wants_pictures:
            near = nearest(text.strip(":"), english_codes(), 0.7)
            raise InputError("unknown-emoji-code", typed=text, nearest=near and f":{near.replace(' ', '_')}:")
        return sign

    def _as_meant(self, entry: Entry, entries: Sequence[Entry]) -> Entry:
        """A bare name of a folder of pictures is that folder. Among words, it might as well be one."""
        if not (folder := self._folder_called(entry)):
            return entry
        paths = (
            one
            for one in entries
            if one.kind in ("path", "heads") or (one.kind == "guess" and is_path(one.value))
        )
        if folder in (self.locator.peek(one.value) for one in paths):
            return entry
        if any(self._is_bare_word(one) and not self._folder_called(one) for one in entries):
            raise InputError("word-or-folder", word=entry.value)
        return replace(entry, kind="path")

    def _is_bare_word(self, entry: Entry) -> bool:
        is_picture_or_path = (
            emoji_file(entry.value) or is_code(entry.value) or is_path(entry.value, locator=self.locator)
        )
        return entry.kind == "guess" and not is_picture_or_path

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
            for picture in pictures_in(place, self.reporter, self.styler.has_override, wanted)
        ]
        if not found:
            raise InputError("pattern-matches-nothing", typed=pattern)
        return found

    def _from_path(self, path: Path, entry: Entry) -> Iterator[Sources]:
        if path.is_dir() or is_picture(path) or is_pdf(path):
            for picture in self._pictures_at(path):
                yield self.styler.picture(
                    "picture", self.locator.relative(picture), picture.name, entry.style
                )
        elif path.suffix.lower() in LIST_SUFFIXES:
            yield from list_symbols(path, entry, self.locator, self.reporter, self._expand)
        else:
            raise InputError([unusable(path)])

    def _pictures_at(self, path: Path) -> list[Path]:
        return pictures_in(path, self.reporter, self.styler.has_override) if path.is_dir() else [path]

    def _heads(self, path: Path, entry: Entry) -> Iterator[Sources]:
        photos = self._pictures_at(path)
        for photo, style in head_styles(photos, path.name, entry, self.locator, self.finder, self.reporter):
            yield self.styler.picture("picture", self.locator.relative(photo), photo.name, style)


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


def _built_in(name: str) -> list[str]:
    names = list(classic_files())
    if name.lower() == "classic":
        return names
    if name.lower() in names:
        return [name.lower()]
    if name.lower() == "shapes":
        raise InputError("shapes-not-last")
    raise InputError("unknown-built-in", name=name, nearest=nearest(name, ["classic", "shapes", *names]))
