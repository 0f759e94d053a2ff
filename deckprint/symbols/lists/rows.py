"""A list's rows as symbols, with the pictures that its cells name."""

import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from deckprint.drawing.emoji import emoji_file
from deckprint.drawing.latex import is_formula
from deckprint.messages.problems import InputError, Problem, Problems, concerning, problem
from deckprint.messages.reporting import Reporter
from deckprint.model import Source, Sources
from deckprint.symbols.folders import without_second_formats
from deckprint.symbols.lists.headings import PICTURE_HEADING
from deckprint.symbols.lists.words import WordList
from deckprint.symbols.names.nouns import is_code
from deckprint.symbols.settings import Entry, Style, SymbolSettings
from deckprint.system.file_kinds import NAMED_PICTURE, PICTURE_SUFFIX
from deckprint.system.files import Locator

Expand = Callable[[Entry, Locator], Iterator[Sources]]
_MOST_FAULTY_ROWS = 100  # more would only take time to find

_UNLIKE_A_WORD = re.compile(r"\w[/\\_]\w")
_STRAY_SHARE = 0.01


class ListRow(NamedTuple):
    """Where a symbol stands in a list."""

    file: str
    key: str
    number: int
    columns: tuple[int, ...]  # of each face; a picture from `text.pictures` comes last, and has none
    cells: tuple[str, ...] = ()  # the whole row, with the columns that do not print
    key_column: int | None = None


Listed = Sequence[tuple[ListRow, Sources]]


def unused_faces(listed: Listed, cards: int) -> Iterator[Problem]:
    """`cards` is the most that any symbol is on."""
    for (file, _), rows in _by_list(listed).items():
        if crowded := [(row, faces) for row, faces in rows if len(faces) > cards]:
            yield problem(
                "list-faces-unused",
                name=file,
                faces=max(len(faces) for _, faces in crowded),
                cards=cards,
                rows=[row.number for row, _ in crowded],
                columns=_columns(rows)[: min(2, cards)],
            )


def _by_list(listed: Listed) -> dict[tuple[str, str], list[tuple[ListRow, Sources]]]:
    lists = defaultdict(list)
    for row, faces in listed:
        lists[row.file, row.key].append((row, faces))
    return lists


def _columns(listed: Listed) -> list[int]:
    return sorted({column for row, _ in listed for column in row.columns})


class RowFaces(tuple[Source, ...]):
    """A symbol's faces, which know the row of a list that they come from."""

    row: ListRow


def list_symbols(
    words: WordList, folder: Path, entry: Entry, settings: SymbolSettings, reporter: Reporter, expand: Expand
) -> Iterator[Sources]:
    """Pictures in a list are looked for beside it."""
    beside = replace(settings.locator, base=folder, in_list=True)
    pictures = ListPictures(words, beside, reporter)
    problems = Problems()
    for row in words.rows:
        name = row.cell(words.name_column) if words.name_column else None
        style = {**entry.style, "name": name} if name else entry.style
        cells = words.faces(row)
        # Each pile shows one column, so a later one must not slip into a blank.
        if settings.is_split and not cells.keys() >= set(piles := words.columns[:2]):
            cells = {at: cell for at, cell in cells.items() if at in piles} or cells
        with problems.gather(), concerning(subject=words.name):
            by_column = {
                column: source
                for column, cell in cells.items()
                for sources in expand(_cell(cell, pictures.path(cell, column), style, entry), beside)
                for source in sources
            }
            faces = RowFaces(by_column.values())
            faces.row = ListRow(
                words.name,
                entry.key,
                row.number,
                tuple(by_column),
                tuple(row.cells),
                words.key_column,
            )
            yield faces
        if len(problems) > _MOST_FAULTY_ROWS:
            break
    problems.raise_any()


def _cell(cell: str, picture: str | None, style: Style, listed: Entry) -> Entry:
    if picture:
        return Entry("path", picture, style)
    if not listed.reading.as_typed and is_formula(cell):
        return Entry("math", cell, style)
    is_emoji = emoji_file(cell) or (is_code(cell) and not listed.reading.as_typed)
    return Entry("guess" if is_emoji else "text", cell, style)


class ListPictures:
    def __init__(self, words: WordList, beside: Locator, reporter: Reporter) -> None:
        self._beside = beside
        self._word_columns = [at for at in words.columns if self._only_looks_named(words, at, reporter)]
        self._columns = (
            [at for at in words.columns if self._names_pictures(words, at, reporter)]
            if words.picture_columns is None
            else words.picture_columns
        )

    def path(self, cell: str, column: int) -> str | None:
        """None for a word or an emoji."""
        if NAMED_PICTURE.search(cell):
            return None if column in self._word_columns else self._found(cell) or cell
        if column not in self._columns or emoji_file(cell):
            return None
        paths = {self._beside.base / name: name for name in self._called(cell)}
        found = [paths[path] for path in without_second_formats(list(paths))]
        if len(found) != 1:
            raise InputError("list-picture-unclear", cell=cell, column=column, found=found)
        return found[0]

    def _found(self, cell: str) -> str | None:
        if self._beside.peek(cell):
            return cell
        inside = list(filter(self._beside.peek, (f"{folder.name}/{cell}" for folder in self._folders)))
        return inside[0] if len(inside) == 1 else None

    def _only_looks_named(self, words: WordList, column: int, reporter: Reporter) -> bool:
        """Among many words, a stray such as the pronunciation "ak.tif" is no missing picture."""
        named = [row.cell(column) for row in words.rows if NAMED_PICTURE.search(row.cell(column))]
        if not named or len(named) > _STRAY_SHARE * len(words.rows) or any(map(self._found, named)):
            return False
        reporter.warn_of(problem("list-names-no-pictures", name=words.name, cells=named))
        return True

    def _names_pictures(self, words: WordList, column: int, reporter: Reporter) -> bool:
        """A word may share its name with a picture by chance, so only a heading or its spelling makes it one."""
        cells = [row.cell(column) for row in words.rows if row.cell(column)]
        bare = [cell for cell in cells if not NAMED_PICTURE.search(cell) and not emoji_file(cell)]
        known = [cell for cell in bare if self._called(cell)]
        is_headed = PICTURE_HEADING.fullmatch(words.heading.cell(column))
        is_usual = 2 * len(known) > len(bare)
        if known and (is_headed or (is_usual and all(map(_UNLIKE_A_WORD.search, known)))):
            reporter.note_of(
                problem("list-endings-added", name=words.name, cell=known[0], file=self._called(known[0])[0])
            )
            return True
        has_pictures = any(NAMED_PICTURE.search(cell) for row in words.rows[:9] for cell in row.cells)
        if bare and (is_headed or (is_usual and (len(bare) < len(cells) or not has_pictures))):
            reporter.warn_of(
                problem("list-pictures-as-words", name=words.name, column=column, cell=(known or bare)[0])
            )
        return False

    def _called(self, cell: str) -> list[str]:
        return self._by_stem.get(_folded(cell).removeprefix("./"), [])

    @cached_property
    def _folders(self) -> list[Path]:
        return [path for path in _entries(self._beside.base) if os.path.isdir(path)]  # noqa: PTH112 - is_dir raises

    @cached_property
    def _by_stem(self) -> dict[str, list[str]]:
        """A picture beside the list hides those of its name in the folders."""
        inside: dict[str, list[str]] = defaultdict(list)
        for folder in filter(self._beside.allows, self._folders):
            for path in _pictures(folder):
                for stem in (path.stem, f"{folder.name}/{path.stem}"):
                    inside[_folded(stem)].append(f"{folder.name}/{path.name}")
        beside: dict[str, list[str]] = defaultdict(list)
        for path in _pictures(self._beside.base):
            beside[_folded(path.stem)].append(path.name)
        return {**inside, **beside}


def _pictures(folder: Path) -> list[Path]:
    return [path for path in _entries(folder) if PICTURE_SUFFIX.search(path.name)]


def _entries(folder: Path) -> list[Path]:
    with suppress(OSError):
        return sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    return []


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold().replace("\\", "/")
