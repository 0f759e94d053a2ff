"""From the entries of a config to sources, without opening any picture, and from sources to faces."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile
from pathlib import Path

from deckprint.config.symbol_sections import SymbolItem
from deckprint.drawing.emoji import emoji_file
from deckprint.engines.onnx import SAM
from deckprint.messages.problems import InputError, Problem, Problems, concerning, merged_by, problem
from deckprint.messages.reporting import Reporter, worst_first
from deckprint.model import Face, Source, Sources, Symbol
from deckprint.symbols import preflight
from deckprint.symbols.colouring import recoloured, with_colours
from deckprint.symbols.folders import leads_to_pictures, unusable
from deckprint.symbols.kinds import KINDS, kind_of
from deckprint.symbols.kinds.kind import FaceLoader, Listing, uncoloured
from deckprint.symbols.kinds.picture import Picture
from deckprint.symbols.kinds.word import Word
from deckprint.symbols.lists.rows import ListRow, RowFaces, list_symbols
from deckprint.symbols.lists.words import MOST_SYMBOLS, Taken, WordList, read_list, without_repeats
from deckprint.symbols.names.nouns import is_code
from deckprint.symbols.photos.finder import unload_models
from deckprint.symbols.settings import Entry, SymbolSettings
from deckprint.system.file_kinds import LIST_SUFFIXES, PATTERN, is_path, is_pdf, is_picture
from deckprint.system.files import Locator, natural_key
from deckprint.system.published import fetched
from deckprint.system.threads import in_parallel


@dataclass
class Lister(Listing):
    # By place among the symbols, for those from a list.
    rows: dict[int, ListRow] = field(default_factory=dict)
    keys: list[str] = field(default_factory=list)  # of each symbol's item in the config
    lists: list[WordList] = field(default_factory=list)
    _taken: Taken = field(default_factory=dict)

    @property
    def locator(self) -> Locator:
        return self.settings.locator

    def list_all(self, entries: Sequence[Entry]) -> list[Sources]:
        symbols: list[Sources] = []
        problems = Problems()
        groups = {self.locator.portable(entry.value) for entry in entries if entry.given_as == "heads"}
        heads: dict[int, list[Sources]] = {}
        for at, entry in enumerate(entries):  # first, since a photo may have the name of one of them
            with problems.gather(), concerning(entry.key):
                if entry.given_as == "heads":
                    heads[at] = []
                    heads[at] += self._expand(entry, self.locator)
        for at, entry in enumerate(entries):
            with problems.gather(), concerning(entry.key):
                entry = self._as_meant(entry, entries)
                for faces in filter(None, heads[at] if at in heads else self._expand(entry, self.locator)):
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
            words = read_list(path, entry.reading, self.reporter)
            self.lists.append(
                words := without_repeats(words, self._taken, self.reporter, self.settings.left_over)
            )
            yield from list_symbols(words, path.parent, entry, self.settings, self.reporter, self._expand)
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


def load_symbols(
    sources: Sequence[Sequence[Source]], loader: FaceLoader, reporter: Reporter
) -> tuple[Symbol, ...]:
    """Tries every face, and reports all that fail together."""

    def attempt(source: Source) -> Face | list[Problem]:
        try:
            return loader.face(source)
        except InputError as error:
            # A problem with a key, such as a missing font, is the same for every face.
            return [one if one.key else one.about(source) for one in error.problems]

    plain = list(dict.fromkeys(uncoloured(source) for faces in sources for source in faces))
    loader.prepare(plain, reporter)
    loaded: dict[Source, Face] = {}
    problems = Problems()

    def load(task: str, wanted: Sequence[Source]) -> None:
        for result in reporter.track(task, in_parallel(attempt, wanted), len(wanted)):
            if isinstance(result, Face):
                loaded[result.source] = result
            else:
                problems.extend(result)

    load("Reading symbols", plain)
    doubtful = [source for source, face in loaded.items() if face.wants_large_model]
    if doubtful and not problems and _has_fetched_large_model(len(doubtful), loader.locator, reporter):
        load("Cutting out the harder photos", doubtful)
    # However many words need a font, installing it is one thing to do.
    Problems(
        merged_by(lambda one: (one.code, one.facts["font"]) if "font" in one.facts else one, problems)
    ).raise_any()

    def finished(source: Source) -> Face:
        face = replace(loaded[uncoloured(source)], source=source)
        return face if source.colouring is None else recoloured(face, source.colouring)

    return tuple(Symbol(tuple(map(finished, faces))) for faces in sources)


def _has_fetched_large_model(photos: int, locator: Locator, reporter: Reporter) -> bool:
    """Without it, the small model's result stands."""
    if locator.asks_first:
        reporter.warn_of(problem("large-model-offered", count=photos, megabytes=SAM.megabytes))
        return False
    try:
        fetched(SAM, reporter)
    except InputError as error:
        reporter.warn_of(
            problem("large-model-missing", count=photos, reason=replace(error.problems[0], key=""))
        )
        return False
    return True


def read_symbols(
    sources: Sequence[Sources], loader: FaceLoader, ground: str, reporter: Reporter
) -> tuple[Symbol, ...]:
    """A deck's symbols, loaded and looked over."""
    symbols = load_symbols(sources, loader, reporter)
    unload_models()
    Problems(preflight.twins(symbols)).raise_any()
    for finding in worst_first(preflight.findings(symbols, ground)):
        reporter.warn_of(finding)
    if uncut := {face.source.value for symbol in symbols for face in symbol.faces if face.is_uncut_photo}:
        reporter.note_of(problem("photos-uncut", count=len(uncut)))
    if untinted := preflight.untinted(symbols):
        reporter.note_of(problem("pictures-left-untinted", count=len(untinted), names=untinted))
    return symbols


def read_picture(item: SymbolItem, key: str, settings: SymbolSettings, reporter: Reporter) -> Face:
    """One picture, emoji or word for an extra, such as the box, styled and cut out as the deck's own are."""
    with concerning(key):
        listed = Lister(settings, reporter, may_skip=False).list_all([settings.entry(item, key)])
        if len(listed) != 1:
            raise InputError("not-one-picture", count=len(listed))
        (symbol,) = load_symbols([with_colours(listed, settings)[0][:1]], FaceLoader.of(settings), reporter)
    for remark in preflight.remarks_on(symbol.faces[0]):
        reporter.warn_of(remark)
    return symbol.faces[0]
