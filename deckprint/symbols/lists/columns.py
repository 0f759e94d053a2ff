"""Which of a list's columns hold words, and which only count the rows or say something about them."""

import re
from collections.abc import Collection, Sequence
from statistics import median
from typing import Literal

from deckprint.symbols.lists.headings import (
    ID_HEADING,
    PICTURE_HEADING,
    heading_kind,
    is_remarks,
    names_people,
)
from deckprint.symbols.lists.lines import BULLET, WORD, runs_on
from deckprint.symbols.lists.tables import Row
from deckprint.symbols.names.nouns import is_code
from deckprint.system.file_kinds import NAMED_PICTURE, OTHER_FILE

ColumnReason = Literal["numbering", "files", "remarks", "categories"]

_COUNT = re.compile(r"\(?([0-9]{1,6})[.)]?")
_DIGIT = re.compile(r"\d")
_MOST_DISTINCT_TAGS = 0.6  # of a column's cells
_SENTENCE = 5  # words
_MANY = 3  # columns
_OF_WORDS = ("language", "list", "grammar", "role")
_ASIDE = re.compile(r"[0-9./: -]{6,}|[\[/].*[\]/]|.*[ˈˌəɪʊʌʃː].*")  # a date, a long number, or how to say it


def unmeant_columns(
    heading: Row, rows: Sequence[Row], every: list[int], meant: Collection[int]
) -> dict[int, ColumnReason]:
    """One column always stays. Remarks may be private, as "nut allergy" is, so they go even if two cannot."""
    cells = {at: [row.cell(at) for row in rows if row.cell(at)] for at in every}
    # A section's title may stand among the row numbers.
    beside_others = {
        at: [row.cell(at) for row in rows if row.cell(at) and len(row.filled) > 1] for at in every
    }
    reasons: dict[int, ColumnReason] = {}

    def leave_out(reason: ColumnReason, columns: list[int], staying: int = 1) -> None:
        for at in reversed(columns):
            others = [other for other in every if other != at and other not in reasons]
            full = [other for other in others if not holds_remarks(len(cells[other]), len(cells[at]))]
            if at not in reasons and at not in meant and len(full if staying > 1 else others) >= staying:
                reasons[at] = reason

    # A first column such as "Medical term" holds the words, unless another holds people's names.
    is_class_list = any(names_people(heading.cell(at)) for at in every)
    leave_out("remarks", [at for at in every[0 if is_class_list else 1 :] if is_remarks(heading.cell(at))])
    leave_out("numbering", [at for at in every if _counts_rows(at, beside_others, heading, every)])
    leave_out(
        "files", [at for at in every if all(OTHER_FILE.search(cell) or "://" in cell for cell in cells[at])]
    )
    has_sums = any(
        len(set(own)) == len(rows) and all(map(_DIGIT.search, own))
        for at, own in cells.items()
        if at not in reasons
    )
    tags = [
        at for at in every if _holds_tags(cells[at]) and not (has_sums and all(map(_DIGIT.search, cells[at])))
    ]
    leave_out("categories", tags if set(every) - {*tags, *reasons} else [])
    fullest = max((at for at in every if at not in reasons), key=lambda at: len(cells[at]), default=0)
    leave_out("remarks", [at for at in every if _is_sparse(at, fullest, cells, heading, rows)])
    known = [at for at in every if at not in reasons and heading_kind(heading.cell(at)) in _OF_WORDS]
    if (
        len(every) > _MANY and len(known) > 1
    ):  # a working sheet, of which only what is known to be words prints
        leave_out(
            "remarks", [at for at in every[1:] if at not in known and not _are_pictures(cells[at])], staying=2
        )
    # Beside a single word, an example or a definition is what it is matched with.
    leave_out("remarks", [at for at in every if _is_aside(heading.cell(at), cells[at])], staying=2)
    first = next((at for at in every if at not in reasons), 1)
    words = [row.cell(first) for row in rows]
    leave_out(
        "remarks", [at for at in every[1:] if _are_examples([row.cell(at) for row in rows], words)], staying=2
    )
    leave_out("remarks", [at for at in every[1:] if _are_sentences(cells[at])], staying=2)
    return reasons


def _counts_rows(column: int, cells: dict[int, list[str]], heading: Row, every: list[int]) -> bool:
    own, title = cells[column], heading.cell(column)
    if ID_HEADING.fullmatch(title) and len(every) > 2:
        return True
    if heading.filled and not title and own[:3] == ["0", "1", "2"]:  # as pandas counts
        return True
    if column != every[0] or len(own) < 3:
        return False
    if all(BULLET.fullmatch(cell) for cell in own):
        return True
    numbers = [int(found[1]) for cell in own if (found := _COUNT.fullmatch(cell))]
    if len(numbers) < len(own) or not runs_on(numbers) or numbers[-1] - numbers[0] > 1.5 * len(numbers):
        return False
    # They are the words themselves beside "one, two, three", or beside sums and dots.
    others = [cells[at] for at in every[1:]]
    if any(sum(heading_kind(cell) == "number" for cell in other[:4]) >= 2 for other in others):
        return False
    is_meant = len(others) == 1 and 2 * sum(
        bool((WORD.search(cell) and cell[0].isalnum()) or NAMED_PICTURE.search(cell)) for cell in others[0]
    ) < len(own)
    return not is_meant or bool(ID_HEADING.fullmatch(title))


def _holds_tags(cells: list[str]) -> bool:
    return len(cells) >= 5 and len(set(cells)) <= _MOST_DISTINCT_TAGS * len(cells)


def _is_text(cells: list[str]) -> bool:
    return any(
        any(map(str.isalpha, cell)) and not (NAMED_PICTURE.search(cell) or is_code(cell)) for cell in cells
    )


def _is_sparse(
    column: int, fullest: int, cells: dict[int, list[str]], heading: Row, rows: Sequence[Row]
) -> bool:
    title, own = heading.cell(column), cells[column]
    is_meant = heading_kind(title) in _OF_WORDS or PICTURE_HEADING.fullmatch(title)
    is_text = _is_text(own) or (bool(heading.filled) and not title and own[0].isdecimal())
    # A row with nothing else would be lost, unless it is a section's title beside the list.
    has_others = all(row.cell(fullest) for row in rows if row.cell(column)) or column < fullest
    return not is_meant and is_text and has_others and holds_remarks(len(own), len(cells[fullest]))


def _is_aside(title: str, cells: list[str]) -> bool:
    words = re.split(r"[\W_]+", title)
    is_named = any(
        heading_kind(one) == "aside"
        for one in (title, *words, *(word[:7] for word in words if len(word) > 9))
    )
    return is_named or sum(bool(_ASIDE.fullmatch(cell)) for cell in cells) > 0.7 * len(cells)


def _are_pictures(cells: list[str]) -> bool:
    return not _is_text(cells) and not any(
        cell[0].isdecimal() and not NAMED_PICTURE.search(cell) for cell in cells
    )


def _are_examples(cells: list[str], words: list[str]) -> bool:
    uses = (
        word.casefold() in cell.casefold() and cell.count(" ") > word.count(" ") + 1
        for cell, word in zip(cells, words, strict=True)
        if word
    )
    return 2 * sum(uses) > sum(map(bool, cells))


def _are_sentences(cells: list[str]) -> bool:
    return median(len(cell.split()) for cell in cells) >= _SENTENCE


def holds_remarks(filled: int, fullest: int) -> bool:
    """Whether a column is mostly empty, beside the fullest."""
    return 2 * filled < fullest
