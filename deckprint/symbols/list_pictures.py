"""Finding the pictures that a list's cells name: beside the list, or in one of the folders beside it."""

import os
import re
import unicodedata
from collections import defaultdict
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from deckprint.artwork.emoji import emoji_file
from deckprint.errors import InputError, problem
from deckprint.reporting import Reporter
from deckprint.support.file_kinds import NAMED_PICTURE, PICTURE_SUFFIX
from deckprint.support.files import Locator
from deckprint.symbols.folders import without_second_formats
from deckprint.symbols.list_headings import PICTURE_HEADING
from deckprint.symbols.word_lists import WordList

_UNLIKE_A_WORD = re.compile(r"\w[/\\_]\w")
_STRAY_SHARE = 0.01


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
