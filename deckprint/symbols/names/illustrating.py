"""Giving words their pictures, found or chosen under `text.pictures`, and pictures their words.

A wrong picture is worse than none, so an unsure word gets none.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from deckprint.config.values import is_blank, truth
from deckprint.drawing.emoji import emoji_file
from deckprint.messages.languages import base_language, language_name
from deckprint.messages.problems import InputError, Problem, Problems, concerning, nearest, problem
from deckprint.messages.reporting import Reporter
from deckprint.model import Source, Sources
from deckprint.symbols.drawn.forms import in_form, takes
from deckprint.symbols.kinds.built_in import BuiltIn, built_in_files
from deckprint.symbols.kinds.word import Word
from deckprint.symbols.lists.rows import ListRow
from deckprint.symbols.loading import Lister
from deckprint.symbols.names import mulberry
from deckprint.symbols.names.dictionary import (
    Key,
    Meaning,
    coded_picture,
    dictionary,
    in_context,
    key_columns,
    known_languages,
    meaning_of,
)
from deckprint.symbols.names.file_names import is_made_up
from deckprint.symbols.names.libraries import choices_of, dealt, drawing_of, has_pictograms
from deckprint.symbols.names.nouns import is_code, nouns, own_names, table_languages
from deckprint.symbols.names.spelling import folded, headwords
from deckprint.symbols.settings import Entry, SymbolSettings
from deckprint.system.file_kinds import is_path

_MOST_SUGGESTED = 3


Texts = Sequence[tuple[str, int]]  # words, each with its symbol's place


def lacks_a_picture(faces: Sources) -> bool:
    return all(face.is_lettering for face in faces) and any(face.word for face in faces)


def pictures_among(faces: Iterable[Source]) -> set[str]:
    """As signs, so that the built-in fox and 🦊 count as one."""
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


def _remarks(left: Sequence[tuple[Source, Meaning]], owners: Mapping[str, Source]) -> Iterator[Problem]:
    unsure, shared, unknown, example = [], [], [], None
    for word, meaning in left:
        free = [_code(picture) for picture in meaning.pictures if picture not in owners][:_MOST_SUGGESTED]
        if meaning.sure:
            shared.append(f"{word} (like {owners[meaning.sure]})" if meaning.sure in owners else str(word))
        elif free:
            unsure.append(f"{word} ({' or '.join(free)})")
            example = example or (word.value, free[0] if free[0].isascii() else free[0].rpartition(" ")[2])
        else:
            unknown.append(word)
    if example:
        yield problem("words-unsure", words=unsure, word=example[0], picture=example[1])
    if shared:
        yield problem("words-share-a-picture", words=shared)
    if unknown:
        yield problem("words-without-picture", words=unknown, word=unknown[0].value)


def _code(picture: str) -> str:
    """An emoji with its name, for a terminal that cannot show it."""
    name = own_names("en").get(picture)
    return f"{picture} :{name.replace(' ', '_')}:" if name else choices_of(picture)[0]


def paired(
    used: Mapping[int, Sources], meanings: Mapping[int, Meaning], settings: SymbolSettings, reporter: Reporter
) -> dict[int, Sources]:
    """The symbols that a deck uses, by their places in the supply, with the faces that they were lacking."""
    symbols = illustrated(used, meanings, settings, reporter)
    return (
        _for_two_piles(symbols, bool(settings.text.illustrate or meanings), settings, reporter)
        if settings.is_split
        else symbols
    )


def illustrated(
    used: Mapping[int, Sources], meanings: Mapping[int, Meaning], settings: SymbolSettings, reporter: Reporter
) -> dict[int, Sources]:
    wanting = {
        at: meanings[at]
        for at, faces in used.items()
        if at in meanings and all(face.is_lettering for face in faces)
    }
    if not wanting:
        return dict(used)
    shown = [face for faces in used.values() for face in faces]
    found = wished = dealt(wanting, shown, None)
    if has_pictograms(wished):
        try:
            found = dealt(wanting, shown, mulberry.library(reporter).paths)
        except InputError as error:
            found = dealt(wanting, shown, ())
            if missed := [at for at in wished if at not in found]:
                reporter.warn_of(
                    _missing_pictograms(error.problems[0], [used[at][0] for at in sorted(missed)])
                )
                wanting = {at: meaning for at, meaning in wanting.items() if at not in missed}
    symbols = dict(used) | {
        at: with_picture(used[at], drawing_of(choice, settings), settings) for at, choice in found.items()
    }
    owners = {picture: faces[0] for faces in symbols.values() for picture in pictures_among(faces)}
    for remark in _remarks([(used[at][0], wanting[at]) for at in wanting if at not in found], owners):
        reporter.note_of(remark)
    return symbols


def _missing_pictograms(failure: Problem, words: Sequence[Source]) -> Problem:
    if failure.code != "model-unavailable":
        return failure
    file, url, folder, reason = map(failure.facts.get, ("file", "url", "folder", "reason"))
    return problem("pictograms-missing", words=words, file=file, url=url, folder=folder, reason=reason)


def drawn_meanings(listed: Mapping[int, Sources], form: str, language: str) -> dict[int, Meaning]:
    """For `illustrate: clock` and its like. A word may spell its number, time, shape or colour out."""

    def subjects(face: Source) -> Iterator[str]:
        yield face.value
        for code in dict.fromkeys([language, *table_languages()]):
            meaning = dictionary(code).look_up(face.value)
            drawn = (
                nouns()[sign].drawn for sign in (*meaning.rows[::-1], *meaning.senses) if sign in nouns()
            )
            yield from (text.partition(" ")[2] for text in drawn if text)

    meanings, others = {}, []
    for at, faces in listed.items():
        if all(face.is_lettering for face in faces):
            forms = (in_form(form, subject) for face in faces for subject in subjects(face))
            if found := next(filter(None, forms), None):
                meanings[at] = Meaning(chosen=f"draw:{found}")
            else:
                others.append(faces[0])
    if others:
        raise InputError(
            "words-not-drawable",
            "text.illustrate",
            form=form,
            words=others,
            word=others[0].value,
            takes=takes(form),
        )
    return meanings


def with_picture(words: Sources, picture: Source, settings: SymbolSettings) -> Sources:
    picture = replace(picture, name=words[0].name, size=words[0].size, rank=words[0].rank)
    return (picture,) if settings.text.illustrate == "only" else (*words, picture)


def _for_two_piles(
    symbols: dict[int, Sources], is_illustrated: bool, settings: SymbolSettings, reporter: Reporter
) -> dict[int, Sources]:
    """Each symbol's face for the first pile, then that for the second: each kind keeps to one pile."""
    names = {at: _name_of(faces, settings) for at, faces in symbols.items()}
    own = [at for at, faces in symbols.items() if not faces[0].filler]
    if not any(names[at] or _is_word_and_picture(symbols[at]) for at in own):
        names = dict.fromkeys(names, "")  # among sums and their answers, a filler needs no word
    words = [face.value for faces in symbols.values() for face in faces if face.is_lettering]
    uses = Counter(map(str.casefold, [*words, *names.values()]))
    has_picture_pile = is_illustrated and any(
        not face.is_lettering for faces in symbols.values() for face in faces
    )
    split = {
        at: (*faces, Word.of(names[at], settings, {}))
        if names[at] and uses[names[at].casefold()] == 1
        else _two_of(faces, has_picture_pile)
        for at, faces in symbols.items()
    }
    if not is_illustrated and _has_words_first(symbols.values()):
        split = {at: faces[::-1] if _is_word_and_picture(faces) else faces for at, faces in split.items()}
    single = [split[at][0] for at in own if len(split[at]) == 1]
    if single and len(single) == len(own):
        raise InputError(
            "nothing-to-split",
            "design.faces",
            words=single[0].is_lettering,
            may_illustrate=single[0].is_lettering and not settings.text.illustrate,
        )
    if single:
        reporter.warn_of(problem("one-face-in-both-piles").about(*single))
    if unused := [face for at, faces in symbols.items() for face in faces if face not in split[at]]:
        reporter.note_of(problem("faces-beyond-two-piles", faces=unused))
    return split


def _is_word_and_picture(faces: Sources) -> bool:
    return len({face.is_lettering for face in faces}) == 2


def _has_words_first(symbols: Iterable[Sources]) -> bool:
    """As they were typed. Two words keep their order, so beside "2 | 🔴🔴", "1 | 🔴" must keep its own."""
    firsts = [faces[0].is_lettering for faces in symbols if _is_word_and_picture(faces)]
    return 2 * sum(firsts) > len(firsts)


def _two_of(faces: Sources, has_picture_pile: bool) -> Sources:
    if has_picture_pile and all(face.word for face in faces):
        return faces[:1]  # its translation would be the only one among the words
    words = [face for face in faces if face.is_lettering]
    pictures = [face for face in faces if not face.is_lettering]
    return (pictures[0], words[0]) if words and pictures else faces[:2]


def _name_of(faces: Sources, settings: SymbolSettings) -> str:
    """For a picture by itself, unless only a camera has named it."""
    first, *others = faces
    if others or first.is_lettering or first.name == first.part_name or is_made_up(first.name):
        return ""
    return first.name_in(settings.words_tag).replace("_", " ")


def with_chosen_pictures(
    listed: list[Sources], settings: SymbolSettings, reporter: Reporter
) -> tuple[list[Sources], set[int]]:
    """The user's own symbols, and the places of those that are to have no picture."""
    symbols, declined, problems, texts = list(listed), set[int](), Problems(), _texts(listed)
    for word, typed in settings.text.pictures.items():
        key = f"text.pictures.{word}"
        with problems.gather(), concerning(key):
            if (at := _place_of(word, texts, settings.words_language)) is None:
                continue  # it may be a theme's
            words = tuple(face for face in listed[at] if face.is_lettering)
            if _declines(typed):
                symbols[at] = words
                declined.add(at)
            else:
                symbols[at] = with_picture(words, _picture(typed, key, settings, reporter), settings)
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
    fillers: list[Sources],
    meant: dict[Sources, Meaning],
    own: list[Sources],
    settings: SymbolSettings,
    reporter: Reporter,
) -> tuple[list[Sources], dict[Sources, Meaning]]:
    """For the choices that name none of the `own` symbols. A chosen picture leaves the rest of the theme."""
    chosen, problems, own_texts = dict[int, Sources](), Problems(), _texts(own)
    texts = [(faces[0].name, at) for at, faces in enumerate(fillers)]
    for word, typed in settings.text.pictures.items():
        key = f"text.pictures.{word}"
        with problems.gather(), concerning(key):
            if _place_of(word, own_texts, settings.words_language) is not None:
                continue
            if (at := _place_of(word, texts, settings.words_language)) is None:
                near = nearest(word, dict([*own_texts, *texts]))
                raise InputError("choice-names-no-word", word=word, nearest=near)
            usual, words = fillers[at][0], [face for face in fillers[at] if face.is_lettering]
            if _declines(typed):
                chosen[at] = tuple(words) or (Word.of(usual.name, settings, {}),)
            else:
                picture = _picture(typed, key, settings, reporter)
                chosen[at] = replace(picture, name=usual.name, size=usual.size, rank=usual.rank), *words
    problems.raise_any()
    taken = pictures_among(face for faces in chosen.values() for face in faces)
    kept = [
        chosen.get(at, faces)
        for at, faces in enumerate(fillers)
        if at in chosen or not taken & pictures_among(faces)
    ]
    return kept, {faces: meaning for faces, meaning in meant.items() if fillers.index(faces) not in chosen}


def _declines(typed: str) -> bool:
    return is_blank(typed) or truth(typed) is False


def _texts(listed: list[Sources]) -> Texts:
    return [(face.value, at) for at, faces in enumerate(listed) for face in faces if face.word]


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


def _picture(typed: str, key: str, settings: SymbolSettings, reporter: Reporter) -> Source:
    if typed.lower() in built_in_files():
        return BuiltIn.whole(typed.lower(), settings, {})
    library, _, name = (part.strip() for part in typed.partition(":"))
    if library in ("pictogram", "draw"):
        return Lister(settings, reporter).list_all([Entry(library, name, key=key)])[0][0]
    sign = typed.isascii() and not coded_picture(typed, "en") and dictionary("en").look_up(typed).sure
    if sign and not is_path(typed, locator=settings.locator):
        return drawing_of(choices_of(sign)[0], settings)
    is_file_or_emoji = emoji_file(typed) or is_code(typed) or is_path(typed, locator=settings.locator)
    found = Lister(settings, reporter).list_all(
        [Entry("guess", typed if is_file_or_emoji else f":{typed}:", key=key)]
    )
    if len(found) != 1 or found[0][0].is_lettering:
        raise InputError("not-one-picture", key, count=len(found))
    return found[0][0]
