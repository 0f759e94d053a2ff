"""Words as people type, paste or drop them, as items of `symbols`."""

import re
from collections.abc import Sequence
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory

from deckprint.drawing.emoji import emoji_file
from deckprint.drawing.latex import is_formula
from deckprint.messages.problems import InputError
from deckprint.messages.reporting import Reporter
from deckprint.symbols.lists.words import ListReading, WordList, read_list
from deckprint.system.file_kinds import LIST_SUFFIXES, is_path

MOST_ROWS = 2000  # more would make the config slow to edit
_THOUSANDS = re.compile(r"\d{1,3}(,000)+")


def typed_items(typed: str) -> list[object]:
    """Words between commas or on lines of their own, and emoji with or without anything between them."""
    items: list[object] = []
    for line in typed.splitlines():
        if "\t" in line.strip() or is_formula(line.strip()):
            items.append(row_item(line.split("\t")))
            continue
        for phrase in filter(None, map(str.strip, re.split(r";|,(?!\d)|(?<!\d),", line))):
            # One comma between digits is a decimal one; several make a list.
            is_list = phrase.count(",") > 1 and not _THOUSANDS.fullmatch(phrase)
            for word in phrase.split(",") if is_list else [phrase]:
                items += _emoji_in(word.replace(" ", "")) or [word_item(word)]
    if not items:
        raise InputError("nothing-typed")
    return few(items)


def listed_items(name: str, content: bytes, header: bool | None, reporter: Reporter) -> list[object]:
    """From a spreadsheet or a text, read as a build would read it."""
    suffix = Path(name).suffix.lower()
    if suffix not in LIST_SUFFIXES:
        raise InputError("upload-not-a-list")
    with TemporaryDirectory() as scratch:
        path = Path(scratch) / ((re.sub(r"[^\w -]", "", Path(name).stem)[:40] or "list") + suffix)
        path.write_bytes(content)
        words = read_list(path, ListReading(header=header), reporter)
    if not words.rows:
        raise InputError("nothing-typed")
    return row_items(words)


def row_items(words: WordList) -> list[object]:
    return few([row_item(list(words.faces(row).values())) for row in words.rows])


def row_item(cells: Sequence[str]) -> object:
    faces = [word_item(cell.strip()) for cell in cells if cell.strip()]
    if not faces:
        raise InputError("nothing-typed")
    return faces[0] if len(faces) == 1 else {"faces": faces}


def word_item(phrase: str) -> object:
    """Bare, unless it is a path or could come to be one when a subfolder is made."""
    if is_formula(phrase):
        return {"math": phrase}
    may_be_path = is_path(phrase) or phrase.endswith(("/", "\\"))
    return {"text": phrase} if may_be_path or PureWindowsPath(phrase).parent.parts else phrase


def few(items: list[object]) -> list[object]:
    if len(items) > MOST_ROWS:
        raise InputError("too-many-rows", count=len(items), most=MOST_ROWS)
    return items


def _emoji_in(text: str) -> list[object]:
    """Empty unless the text is nothing but emoji."""
    found: list[object] = []
    while text:
        end = next((end for end in range(min(len(text), 12), 0, -1) if emoji_file(text[:end])), 0)
        if not end:
            return []
        found, text = [*found, text[:end]], text[end:]
    return found
