"""Listing the symbols that a config names, without opening any picture."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from pathlib import Path
from typing import Any, Literal

from deckprint.artwork.emoji import emoji_file, emoji_name
from deckprint.errors import (
    InputError,
    Problems,
    concerning,
    nearest,
    problem,
)
from deckprint.model import MOST_CARDS, Source, Sources
from deckprint.photos.finder import Finder
from deckprint.reporting import Reporter
from deckprint.support.file_kinds import LIST_SUFFIXES, PICTURE_SUFFIX, is_path, is_picture
from deckprint.support.files import Locator
from deckprint.symbols.classic import classic_files
from deckprint.symbols.folders import pictures_in
from deckprint.symbols.group_photos import count_heads
from deckprint.symbols.word_lists import read_rows

Style = Mapping[str, Any]  # fields of Source


@dataclass(frozen=True)
class Entry:
    """One item of a config's `symbols`. A "guess" is a word, an emoji or a path, whichever it looks like."""

    kind: Literal["guess", "path", "heads", "text", "builtin", "faces"]
    value: str = ""
    style: Style = field(default_factory=dict)
    faces: tuple["Entry", ...] = ()
    header: bool | None = None
    delimiter: str | None = None
    key: str = "symbols"
    columns: tuple[int, ...] = ()
    names: tuple[str, ...] = ()


@dataclass
class Lister:
    locator: Locator
    reporter: Reporter
    picture_style: Style = field(default_factory=dict)
    text_style: Style = field(default_factory=dict)
    overrides: Mapping[str, Style] = field(default_factory=dict)  # by file name; `skip` leaves a file out
    head_style: Style = field(default_factory=dict)  # for a head that is given no outline
    finder: Finder = field(default_factory=Finder)
    _seen: set[str] = field(default_factory=set)

    def list_all(self, entries: Sequence[Entry]) -> list[Sources]:
        symbols: list[Sources] = []
        problems = Problems()
        for entry in entries:
            with problems.gather(), concerning(entry.key):
                symbols += filter(None, self._expand(entry, self.locator))
        problems.raise_any()
        if len(symbols) > 2 * MOST_CARDS:
            raise InputError("too-many-symbols", "symbols", count=len(symbols), most=2 * MOST_CARDS)
        return symbols

    def require_overrides_used(self) -> None:
        known = sorted(self._seen)
        Problems(
            problem("override-unused", f"pictures.overrides.{name}", name=name, nearest=nearest(name, known))
            for name in self.overrides
            if _normal(name) not in self._seen
        ).raise_any()

    def _expand(self, entry: Entry, locator: Locator) -> Iterator[Sources]:
        if entry.kind == "faces":
            faces = [replace(face, style={**entry.style, **face.style}) for face in entry.faces]
            yield tuple(
                source for face in faces for sources in self._expand(face, locator) for source in sources
            )
        elif entry.kind == "builtin":
            yield from (
                self._picture("builtin", name, f"{name}.svg", entry) for name in _built_in(entry.value)
            )
        elif entry.kind == "heads":
            yield from self._heads(locator.existing(entry.value), entry)
        elif entry.kind == "path" or (entry.kind == "guess" and is_path(entry.value, locator=locator)):
            yield from self._from_path(_existing(entry.value, locator), entry)
        elif entry.kind == "guess" and emoji_file(entry.value):
            style = {**self.picture_style, "crop": "none", "zoom": 1.0, **entry.style}
            style = _for_artwork(style)
            yield (replace(Source("emoji", entry.value, entry.value), **style),)
        else:
            if entry.kind == "guess":
                self._note_folder_like(entry.value, locator)
            text = unicodedata.normalize("NFC", entry.value).replace("\t", " ").strip()
            yield (replace(Source("text", text, text), **{**self.text_style, **entry.style}),)

    def _note_folder_like(self, word: str, locator: Locator) -> None:
        path = locator.peek(word) if word.strip("./\\~ ") and "\0" not in word else None
        if path and path.is_dir() and any(PICTURE_SUFFIX.search(child.name) for child in path.iterdir()):
            self.reporter.note_of(problem("word-names-a-folder", word=word))

    def _from_path(self, path: Path, entry: Entry) -> Iterator[Sources]:
        if path.is_dir() or is_picture(path):
            for picture in pictures_in(path, self.reporter) if path.is_dir() else [path]:
                yield self._picture("picture", self.locator.relative(picture), picture.name, entry)
        elif path.suffix.lower() in LIST_SUFFIXES:
            yield from self._from_list(path, entry)
        elif PICTURE_SUFFIX.search(path.name):
            raise InputError([problem("not-a-picture").about(path.name)])
        else:
            raise InputError("unusable-file", name=path.name)

    def _from_list(self, path: Path, entry: Entry) -> Iterator[Sources]:
        """Pictures in a list are looked for beside it."""
        beside = replace(self.locator, base=path.parent, in_list=True)
        problems = Problems()
        for row in read_rows(path, self.reporter, entry.header, entry.delimiter, entry.columns):
            cells = (
                Entry("guess", _in_subfolder(cell, beside))
                if PICTURE_SUFFIX.search(cell)
                else Entry("guess" if emoji_file(cell) else "text", cell)
                for cell in row
            )
            with problems.gather(), concerning(subject=path.name):
                yield from self._expand(Entry("faces", style=entry.style, faces=tuple(cells)), beside)
        problems.raise_any()

    def _heads(self, path: Path, entry: Entry) -> list[Sources]:
        photos = pictures_in(path, self.reporter) if path.is_dir() else [path]
        counts = count_heads(
            [self.locator.find(self.locator.relative(photo)) for photo in photos], self.finder, self.reporter
        )
        heads = [
            (photo, number, count)
            for photo, count in zip(photos, counts, strict=True)
            for number in range(1, count + 1)
        ]
        if entry.names and len(entry.names) != len(heads):
            raise InputError(
                "names-do-not-match-heads", names=len(entry.names), heads=len(heads), name=path.name
            )
        symbols = []
        for (photo, number, count), given in zip_longest(heads, entry.names):
            value = self.locator.relative(photo)
            usual = Source("picture", value, "", head=number).head_name if count > 1 else None
            style = {
                **entry.style,
                "crop": "head",
                "head": number,
                **({"name": given or usual} if given or usual else {}),
            }
            symbols.append(self._picture("picture", value, photo.name, replace(entry, style=style)))
        return symbols

    def _picture(self, kind: Literal["picture", "builtin"], value: str, file: str, entry: Entry) -> Sources:
        source = Source(
            kind, value, unicodedata.normalize("NFC", Path(file).stem), head=entry.style.get("head")
        )
        names = [_normal(name) for name in (source.name, file, value, source.head_name) if name]
        self._seen.update(names)
        style = {**self.picture_style, **entry.style}
        for name in names:
            style |= next((own for typed, own in self.overrides.items() if _normal(typed) == name), {})
        if kind == "builtin":
            style = _for_artwork(style)
        elif style.get("crop") == "head" and "outline" not in style:
            style = {**self.head_style, **style}
        return () if style.pop("skip", False) else (replace(source, **style),)


def _for_artwork(style: Style) -> dict[str, Any]:
    """Built-in pictures and emoji fill up decks of photos, and are cut out already."""
    for_photos = (("crop", "head"), ("background", "subject"), ("focus", "auto"))
    return {key: value for key, value in style.items() if (key, value) not in for_photos}


def _in_subfolder(typed: str, beside: Locator) -> str:
    """A spreadsheet often gives bare file names for pictures in a folder beside it. One such folder will do."""
    if beside.peek(typed):
        return typed
    inside = [f"{path.name}/{typed}" for path in sorted(beside.base.glob("*/")) if path.is_dir()]
    found = list(filter(beside.peek, inside))
    return found[0] if len(found) == 1 else typed


def spoken_name(source: Source) -> str:
    """The name for a legend, in which an emoji needs words."""
    return emoji_name(source.value) if source.kind == "emoji" and source.name == source.value else source.name


def _existing(typed: str, locator: Locator) -> Path:
    """Says so if a missing path looks like another way to name symbols."""
    if not locator.peek(typed):
        if typed.lower() in ("classic", "shapes"):
            raise InputError("built-in-as-path", typed=typed, name=typed.lower())
        if typed.count(",") > 1 or (typed.count(" ") > 1 and not re.search(r"[./\\]", typed)):
            raise InputError("words-as-path", typed=typed[:60])
    return locator.existing(typed)


def _normal(name: str) -> str:
    return unicodedata.normalize("NFC", name).replace("\\", "/")


def _built_in(name: str) -> list[str]:
    names = list(classic_files())
    if name.lower() == "classic":
        return names
    if name.lower() in names:
        return [name.lower()]
    if name.lower() == "shapes":
        raise InputError("shapes-not-last")
    raise InputError("unknown-built-in", name=name, nearest=nearest(name, ["classic", "shapes", *names]))
