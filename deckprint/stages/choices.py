"""`text.pictures`: the pictures that the user has chosen for words."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

from deckprint.artwork.emoji import emoji_file
from deckprint.config.model import Config
from deckprint.config.values import is_blank, truth
from deckprint.errors import InputError, Problems, concerning, nearest
from deckprint.model import Source, Sources
from deckprint.stages.pairing import with_picture
from deckprint.support.file_kinds import is_path
from deckprint.symbols.classic import classic_files
from deckprint.symbols.entries import Entry
from deckprint.symbols.illustrating import pictures_among
from deckprint.symbols.list_review import ListRow
from deckprint.symbols.lister import Lister
from deckprint.vocabulary.names import is_code
from deckprint.vocabulary.spelling import folded, headwords

Texts = Sequence[tuple[str, int]]  # words, each with its symbol's place


def with_chosen_pictures(
    listed: list[Sources], config: Config, lister: Lister
) -> tuple[list[Sources], set[int]]:
    """The user's own symbols, and the places of those that are to have no picture."""
    symbols, declined, problems, texts = list(listed), set[int](), Problems(), _texts(listed)
    for word, typed in config.text.pictures.items():
        key = f"text.pictures.{word}"
        with problems.gather(), concerning(key):
            if (at := _place_of(word, texts, lister.language)) is None:
                continue  # it may be a theme's
            words = tuple(face for face in listed[at] if face.is_lettering)
            if _declines(typed):
                symbols[at] = words
                declined.add(at)
            else:
                symbols[at] = with_picture(words, _picture(typed, key, lister), config)
    problems.raise_any()
    return symbols, declined


def rows_after_choices(
    rows: Mapping[int, ListRow], before: Sequence[Sources], after: Sequence[Sources]
) -> dict[int, ListRow]:
    """Without the columns whose faces a choice has taken away."""

    def remaining(at: int) -> tuple[int, ...]:
        faces = zip(rows[at].columns, before[at], strict=True)
        return tuple(column for column, face in faces if face in after[at])

    return {at: row._replace(columns=remaining(at)) for at, row in rows.items()}


def themes_with_chosen_pictures(
    fillers: list[Sources], own: list[Sources], config: Config, lister: Lister
) -> list[Sources]:
    """For the choices that name none of the `own` symbols. A chosen picture leaves the rest of the theme."""
    chosen, problems, own_texts = dict[int, Sources](), Problems(), _texts(own)
    texts = [(faces[0].name, at) for at, faces in enumerate(fillers)]
    for word, typed in config.text.pictures.items():
        key = f"text.pictures.{word}"
        with problems.gather(), concerning(key):
            if _place_of(word, own_texts, lister.language) is not None:
                continue
            if (at := _place_of(word, texts, lister.language)) is None:
                near = nearest(word, dict([*own_texts, *texts]))
                raise InputError("choice-names-no-word", word=word, nearest=near)
            usual, *words = fillers[at]
            if _declines(typed):
                chosen[at] = tuple(words) or (lister.styler.word(usual.name, {}),)
            else:
                picture = _picture(typed, key, lister)
                chosen[at] = replace(picture, name=usual.name, size=usual.size, rank=usual.rank), *words
    problems.raise_any()
    taken = pictures_among(face for faces in chosen.values() for face in faces)
    return [
        chosen.get(at, faces)
        for at, faces in enumerate(fillers)
        if at in chosen or not taken & pictures_among(faces)
    ]


def _declines(typed: str) -> bool:
    return is_blank(typed) or truth(typed) is False


def _texts(listed: list[Sources]) -> Texts:
    return [(face.value, at) for at, faces in enumerate(listed) for face in faces if face.kind == "text"]


def _place_of(word: str, texts: Texts, language: str) -> int | None:
    """As it is typed in the list, or else without its article."""
    spellings: Iterable[Callable[[str], object]] = (
        str,
        folded,
        lambda text: headwords(text, language).words or text,
    )
    for spelled in spellings:
        found = {at: text for text, at in texts if spelled(text) == spelled(word)}
        if len(found) > 1:
            raise InputError("choice-names-several", word=word, words=list(found.values()))
        if found:
            return next(iter(found))
    return None


def _picture(typed: str, key: str, lister: Lister) -> Source:
    if typed.lower() in classic_files():
        return lister.styler.artwork("builtin", typed.lower(), {})
    is_file_or_emoji = emoji_file(typed) or is_code(typed) or is_path(typed, locator=lister.locator)
    found = replace(lister, rows={}, keys=[]).list_all(
        [Entry("guess", typed if is_file_or_emoji else f":{typed}:", key=key)]
    )
    if len(found) != 1 or found[0][0].is_lettering:
        raise InputError("not-one-picture", key, count=len(found))
    return found[0][0]
