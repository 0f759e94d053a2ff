"""Finding the pictures for a deck's words. A wrong picture is worse than none, so an unsure word stays a word."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from deckprint.messages.languages import base_language, language_name
from deckprint.messages.problems import Problem, problem
from deckprint.messages.reporting import Reporter
from deckprint.model import Source, Sources
from deckprint.symbols.lists.rows import ListRow
from deckprint.symbols.names.dictionary import (
    Key,
    Meaning,
    in_context,
    key_columns,
    known_languages,
    meaning_of,
)
from deckprint.symbols.names.nouns import own_names

_MOST_SUGGESTED = 3


class Illustrations(NamedTuple):
    """Each by the symbol's place in the supply."""

    found: dict[int, str]  # a bare emoji
    remarks: list[Problem]


def lacks_a_picture(faces: Sources) -> bool:
    return all(face.is_lettering for face in faces) and any(face.word for face in faces)


def pictures_among(faces: Iterable[Source]) -> set[str]:
    """As bare emoji, so that the built-in fox and 🦊 count as one."""
    return {face.sign for face in faces if face.sign}


def meanings_of(
    listed: Sequence[Sources],
    rows: Mapping[int, ListRow],
    language: str,
    is_certain: bool,
    reporter: Reporter,
) -> dict[int, Meaning]:
    """For each symbol that is only words. Those of one list, or of one language, are judged together."""
    groups: dict[tuple[str, str, int | None, str | None], dict[int, Sequence[str]]] = defaultdict(dict)
    for at, faces in enumerate(listed):
        if lacks_a_picture(faces):
            row, own = rows.get(at), faces[0].language
            cells = row.cells if row else [face.word or "" for face in faces]
            place = (row.file, row.key, row.key_column) if row else ("", "", None)
            groups[*place, own and base_language(own)][at] = cells
    meanings: dict[int, Meaning] = {}
    for (file, _, key_column, own), cells_of in groups.items():
        width = max(map(len, cells_of.values()))
        table = {at: [*cells, *[""] * (width - len(cells))] for at, cells in cells_of.items()}
        if key_column:
            table = {at: cells[key_column - 1 : key_column] or [""] for at, cells in table.items()}
        stated = own or language
        keys = key_columns(list(zip(*table.values(), strict=True)), stated, is_certain or stated != language)
        # A key column may well be in another language than the words.
        is_apart = bool(key_column) and any(rows[at].columns[0] != key_column for at in table)
        if remark := _language_remark(keys, stated, file, key_column if is_apart else None):
            reporter.note_of(remark)
        meanings |= zip(table, in_context([meaning_of(cells, keys) for cells in table.values()]), strict=True)
    return meanings


def _language_remark(keys: Sequence[Key], stated: str, file: str, key_column: int | None) -> Problem | None:
    if not keys or (keys[0].language == stated and stated not in known_languages()):
        if key_column:
            return problem("keys-not-recognised", name=file, column=key_column)
        is_known = stated in known_languages()
        return problem("words-not-recognised", name=file, language=language_name(stated), is_known=is_known)
    if not key_column and all(key.language != stated for key in keys) and stated in known_languages():
        tag = keys[0].language
        return problem("words-language-guessed", name=file, language=language_name(tag), tag=tag)
    return None


def illustrations(used: Mapping[int, Sources], meanings: Mapping[int, Meaning]) -> Illustrations:
    """A picture that several words name goes to the one whose plain name it is, or else to the first."""
    owners = {picture: faces[0] for faces in used.values() for picture in pictures_among(faces)}
    wanting = [at for at, faces in used.items() if at in meanings and lacks_a_picture(faces)]
    found = {}
    for at in sorted(wanting, key=lambda at: not meanings[at].is_plain_name):
        if (picture := meanings[at].sure) and picture not in owners:
            found[at], owners[picture] = picture, used[at][0]
    left = [(used[at][0], meanings[at]) for at in wanting if at not in found]
    return Illustrations(found, list(_remarks(left, owners)))


def _remarks(left: Sequence[tuple[Source, Meaning]], owners: Mapping[str, Source]) -> Iterator[Problem]:
    unsure, shared, unknown, example = [], [], [], None
    for word, meaning in left:
        free = [_code(picture) for picture in meaning.pictures if picture not in owners][:_MOST_SUGGESTED]
        if meaning.sure:
            shared.append(f"{word} (like {owners[meaning.sure]})")
        elif free:
            unsure.append(f"{word} ({' or '.join(free)})")
            example = example or (word.value, free[0].rpartition(" ")[2])
        else:
            unknown.append(word)
    if example:
        yield problem("words-unsure", words=unsure, word=example[0], picture=example[1])
    if shared:
        yield problem("words-share-a-picture", words=shared)
    if unknown:
        yield problem("words-without-picture", words=unknown, word=unknown[0].value)


def _code(picture: str) -> str:
    """With its name, for a terminal that cannot show it."""
    return f"{picture} :{own_names('en').get(picture, '').replace(' ', '_')}:"
