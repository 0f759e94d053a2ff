"""What is wrong with a list, in terms of its rows and columns, once it is known which rows the deck uses."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deckprint.errors import Problem, problem
from deckprint.model import Sources
from deckprint.symbols.list_columns import as_setting, holds_remarks
from deckprint.tables.table import Row

_MOST_REPEATS = 10  # that are spelled out for one list


class ListRow(NamedTuple):
    """Where a symbol stands in a list."""

    file: str
    key: str
    number: int
    columns: tuple[int, ...]  # of each face; a picture from `text.pictures` comes last, and has none
    cells: tuple[str, ...] = ()  # the whole row, with the columns that do not print
    key_column: int | None = None
    heading: Row = Row(0, [])


Listed = Sequence[tuple[ListRow, Sources]]
_Place = tuple[int, int, str]  # a symbol's place among those of its list, the column, and the face's label


def repeats(listed: Listed) -> Iterator[Problem]:
    """Faces that several rows share, as a column of tags or categories does."""
    for (file, key), rows in _by_list(listed).items():
        places: dict[object, list[_Place]] = defaultdict(list)
        for at, (row, faces) in enumerate(rows):
            for column, face in zip(row.columns, faces, strict=False):
                if face.kind != "picture":  # one file may be cropped in two ways
                    places[face.identity].append((at, column, face.label))
        shared = [found for found in places.values() if len({at for at, _, _ in found}) > 1]
        filled, heading = Counter(column for row, _ in rows for column in row.columns), rows[0][0].heading
        tags = _tag_columns(shared, filled)
        others = {column: filled[column] for column in sorted(filled) if tags and column not in tags}
        sound = [column for column, count in others.items() if not holds_remarks(count, max(others.values()))]
        if sound:  # one example for each, since the advice is the same
            shared = [max((found for found in shared if tag in _columns_of(found)), key=len) for tag in tags]
        for found in shared[:_MOST_REPEATS]:
            yield problem(
                "list-repeats",
                key,
                name=file,
                face=found[0][2],
                rows=sorted({rows[at][0].number for at, _, _ in found}),
                within=_columns_of(found),
                titles=[f"“{title}”" for title in map(heading.cell, _columns_of(found)) if title],
                columns=as_setting(sound, heading) if sound else None,
            )


def _tag_columns(shared: list[list[_Place]], filled: Counter[int]) -> list[int]:
    repeating = Counter(column for found in shared for _, column, _ in found)
    return sorted(column for column, count in repeating.items() if count >= max(3, filled[column] / 3))


def _columns_of(found: list[_Place]) -> list[int]:
    return sorted({column for _, column, _ in found})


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
