"""A stored deck with its artwork again, even if its files were moved or renamed.

Every symbol stays within the outline that was packed.
"""

import math
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import Any

from deckprint.config.keys import with_paths
from deckprint.config.values import NamesPath
from deckprint.deck.earlier import source_folders
from deckprint.deck.fields import StoredFace
from deckprint.deck.fingerprint import chosen, face_look
from deckprint.deck.pattern import pattern_symbol
from deckprint.deck.reading import StoredDeck, StoredLevel
from deckprint.deck.refitting import fitted_into, has_extent, has_shape
from deckprint.drawing.geometry import CardShape
from deckprint.drawing.svg_cleaning import is_same_picture, picture_hash_at
from deckprint.messages.problems import InputError, Problems, problem
from deckprint.messages.reporting import Reporter
from deckprint.model import (
    PATTERN_SIZE,
    PATTERN_SPOT,
    PATTERN_SYMBOLS,
    CardStyle,
    Deck,
    Face,
    PatternSymbol,
    Source,
    Symbol,
)
from deckprint.symbols.kinds.kind import FaceLoader, framing_key
from deckprint.symbols.kinds.small_card import card_symbols
from deckprint.symbols.loading import load_symbols
from deckprint.system.file_kinds import FONT_FILES, PICTURE_SUFFIX, is_path
from deckprint.system.files import Locator, is_in_cloud
from deckprint.system.units import MM_PER_INCH

_LEAST_PATTERN_DPI = 300

_MOST_UNASKED, _MOST_FOLDERS = 500, 100  # a config may lie on the desktop, or among all of somebody's photos


def faces_needed(stored: StoredDeck, pattern: int) -> list[StoredFace]:
    """Those that its cards show, and those of the first `pattern` symbols for the back."""
    level = stored.levels[-1]
    shown = (level.symbols[at.symbol][at.face] for card in level.cards for at in card.placements)
    return list(dict.fromkeys([*(faces[0] for faces in level.symbols[:pattern]), *shown]))


def restored_deck(
    name: str, stored: StoredDeck, loader: FaceLoader, style: CardStyle, pattern: int, reporter: Reporter
) -> Deck:
    """Reads only the faces that are needed."""
    *outer, innermost = stored.levels
    faces = _faces(faces_needed(stored, pattern), innermost, loader, reporter)
    # A face that is not shown is never drawn, so any other may hold its place.
    spare = next(iter(faces.values()))
    symbols = tuple(Symbol(tuple(faces.get(face, spare) for face in own)) for own in innermost.symbols)
    deck = Deck(name, innermost.design, innermost.room, symbols, innermost.cards)
    for level in reversed(outer):
        small = zip(card_symbols(deck, style), level.symbols, strict=False)
        symbols = tuple(Symbol((_in_its_place(symbol.faces[0], own[0], level),)) for symbol, own in small)
        deck = Deck(name, level.design, level.room, symbols, level.cards, deck)
    return deck


def new_pattern(deck: Deck, dpi: int) -> tuple[PatternSymbol, ...]:
    faces = [symbol.faces[0] for symbol in deck.levels[-1].symbols[:PATTERN_SYMBOLS]]
    return _pattern_of(faces, deck.room.shape, dpi)


def pattern_from_files(stored: StoredDeck, loader: FaceLoader) -> tuple[PatternSymbol, ...]:
    """For a record that holds none. Empty if one of its pictures is gone."""
    needed = [faces[0] for faces in stored.levels[-1].symbols[:PATTERN_SYMBOLS]]
    level = Relocator(stored, None, Reporter()).deck(stored, needed).levels[-1]
    found = [faces[0] for faces in level.symbols[:PATTERN_SYMBOLS]]
    try:
        faces = _faces(found, level, FaceLoader(loader.locator, loader.pixels), Reporter())
    except InputError:
        return ()
    dpi = chosen(stored.settings, "print", "dpi")
    return _pattern_of(
        [faces[face] for face in found], stored.levels[0].room.shape, dpi if isinstance(dpi, int) else 0
    )


def _pattern_of(faces: list[Face], shape: CardShape, dpi: int) -> tuple[PatternSymbol, ...]:
    """Fine enough for a shop, should the deck go to one later."""
    pixels = math.ceil(
        PATTERN_SIZE * PATTERN_SPOT * shape.inradius / MM_PER_INCH * max(dpi, _LEAST_PATTERN_DPI)
    )
    return tuple(
        pattern_symbol(face_look(face.as_printed(), face.content_hash), face.stamp(0, 0, 1), pixels)
        for face in faces
    )


def _faces(
    stored: list[StoredFace], level: StoredLevel, loader: FaceLoader, reporter: Reporter
) -> dict[StoredFace, Face]:
    """The user's pictures must be as they were. Fonts, emoji and built-in pictures change with upgrades."""
    decided = {framing_key(face.source): face.framing for face in stored}
    loaded = load_symbols([[face.source] for face in stored], replace(loader, decided=decided), reporter)
    faces, changed = {}, Problems()
    retouched: list[Source] = []
    reshaped: list[Source] = []
    for old, symbol in zip(stored, loaded, strict=True):
        new = symbol.faces[0]
        faces[old] = _in_its_place(new, old, level)
        is_same = is_same_picture(old.hash, new.content_hash)
        if not is_same and old.source.file:
            changed.append(problem("picture-changed", name=old.source.label))
        elif (faces[old].anchor, faces[old].span) != (old.anchor, old.span):
            reshaped.append(old.source)
        elif not is_same:
            retouched.append(old.source)
    changed.raise_any()
    if retouched:
        reporter.note_of(problem("artwork-retouched").about(*retouched))
    if reshaped:
        reporter.warn_of(problem("artwork-reshaped").about(*reshaped))
    return faces


def _in_its_place(face: Face, stored: StoredFace, level: StoredLevel) -> Face:
    """Positioned as it was then, unless its ink would no longer lie within the stored outline."""
    outline = level.outlines[stored.outline]
    is_unchanged = has_extent if face.source.file else has_shape
    if is_unchanged(face, stored.anchor, stored.span, outline):
        return replace(face, anchor=stored.anchor, span=stored.span, outline=outline)
    return fitted_into(face, outline)


class Relocator:
    """`folder` is the config's, the pictures' own, or any above them. What is not found keeps its path.

    Without one, it looks around the places that the files were in.
    """

    def __init__(self, stored: StoredDeck, folder: Path | None, reporter: Reporter) -> None:
        self._folder, self._reporter = folder and folder.absolute(), reporter
        self._hashed = {"back.image": stored.back_hash, "card.image.file": stored.image_hash}
        sources = (face.source for faces in stored.levels[-1].symbols for face in faces)
        self._pictures = {source.value for source in sources if source.file}
        self._places = [stored.base, *source_folders(stored.fingerprint)]
        starts = map(Locator, (folder, Path(os.path.realpath(folder)).parent) if folder else self._places)
        self.locator = max(starts, key=lambda start: sum(bool(start.peek(file)) for file in self._pictures))
        self._starts = self.locator, Locator(stored.base)
        self._hashes: dict[Path, str | None] = {}

    def settings(self, settings: dict[str, Any]) -> Any:
        def relocated(key: str, typed: str, mark: NamesPath) -> str:
            if wanted := self._hashed.get(key):
                return self._by_hash({wanted: typed}).get(wanted, typed)
            return self._by_name(typed) if mark.applies(typed, self.locator) else typed

        return with_paths(settings, relocated)

    def deck(self, stored: StoredDeck, needed: Iterable[StoredFace]) -> StoredDeck:
        wanted = set(needed)
        pictures = {face.hash: face.source.value for face in wanted if face.source.file}
        paths = self._by_hash(pictures)

        def relocated(face: StoredFace) -> StoredFace:
            source = face.source
            if source.file:
                source = replace(source, value=paths.get(face.hash, source.value))
            else:
                source = source.with_paths(
                    lambda font: self._by_name(font) if is_path(font, FONT_FILES) else font
                )
            return face.model_copy(update={"source": source})

        *outer, level = stored.levels
        symbols = [[relocated(face) if face in wanted else face for face in own] for own in level.symbols]
        return replace(stored, levels=[*outer, level._replace(symbols=symbols)])

    def _by_name(self, typed: str) -> str:
        """For fonts and colour profiles, of which no hash is stored."""
        path = next(filter(None, (start.peek(typed) for start in self._starts)), None)
        name = PurePosixPath(typed).name
        path = path or next((folder / name for folder, names in self._listing.items() if name in names), None)
        return str(path.absolute()) if path else typed

    def _by_hash(self, wanted: Mapping[str, str]) -> dict[str, str]:
        """From hashes with their old paths, to the new paths. It reads no further than the last that it needs."""
        found = {
            key: str(path.absolute())
            for key, typed in wanted.items()
            for start in reversed(self._starts)
            if (path := start.peek(typed)) and is_same_picture(key, self._hash(path))
        }
        if lost := {key: PurePosixPath(typed) for key, typed in wanted.items() if key not in found}:
            candidates = self._likeliest_first(list(lost.values()))[: None if self._folder else _MOST_UNASKED]
            for path in self._reporter.track("Looking for pictures", candidates, len(candidates)):
                for key in [key for key in lost if is_same_picture(key, self._hash(path))]:
                    found[key] = str(path)
                    if self.locator.peek(str(old := lost.pop(key))):
                        self._reporter.note_of(problem("original-found", name=old.name, path=path))
                if not lost:
                    break
        return found

    def _likeliest_first(self, lost: list[PurePosixPath]) -> list[Path]:
        """The same name; then the same ending, from folders of about the deck's size; then any picture."""
        old_names, endings = {path.name for path in lost}, {path.suffix.lower() for path in lost}
        ranked = []
        for folder, names in self._listing.items():
            misfit = abs(len(names) - len(self._pictures))
            for name in names:
                has_ending = os.path.splitext(name)[1].lower() in endings  # noqa: PTH122 - a Path for each is slow
                if has_ending or PICTURE_SUFFIX.search(name):
                    ranked.append(((name not in old_names, not has_ending, misfit), folder / name))
        return [path for _, path in sorted(ranked, key=lambda entry: entry[0])]

    @cached_property
    def _listing(self) -> dict[Path, list[str]]:
        if not self._folder:
            own = [self.locator.base / PurePosixPath(file).parent for file in sorted(self._pictures)]
            return dict(_around([*own, *self._places]))
        listing = {}
        for folder, subfolders, names in os.walk(self._folder):
            subfolders[:] = sorted(name for name in subfolders if not name.startswith("."))
            listing[Path(folder)] = sorted(names)
        return listing

    def _hash(self, path: Path) -> str | None:
        if path not in self._hashes:
            self._hashes[path] = None
            with suppress(InputError, OSError):
                # Reading a pipe would never end, and reading a placeholder would download it.
                if path.is_file() and not is_in_cloud(path):
                    self._hashes[path] = picture_hash_at(path)
        return self._hashes[path]


def _around(places: list[Path]) -> Iterator[tuple[Path, list[str]]]:
    """These folders and those right inside them, each with the names of its files."""
    starts = list(dict.fromkeys(Path(os.path.realpath(place)) for place in places))
    listed = {place: next(os.walk(place), ("", [], [])) for place in starts}
    inner = (
        place / name for place, (_, names, _) in listed.items() for name in sorted(names) if name[0] != "."
    )
    for folder in islice(dict.fromkeys([*starts, *inner]), len(starts) + _MOST_FOLDERS):
        yield folder, sorted((listed.get(folder) or next(os.walk(folder), ("", [], [])))[2])
