"""A theme's symbols: emoji with their plain names, or a ready deck's words, which get pictures as any word does."""

from collections.abc import Mapping, Sequence
from itertools import chain, zip_longest

from deckprint.messages.languages import base_language
from deckprint.messages.problems import concerning
from deckprint.model import Sources
from deckprint.symbols.kinds.emoji import Emoji
from deckprint.symbols.kinds.word import Word
from deckprint.symbols.names.dictionary import Meaning, dictionary
from deckprint.symbols.names.illustrating import pictures_among
from deckprint.symbols.names.libraries import choices_of
from deckprint.symbols.names.nouns import (
    LETTERS,
    alphabet,
    bare,
    nouns,
    plain_name,
    ready_decks,
    theme_name,
    themes,
)
from deckprint.symbols.names.spelling import folded
from deckprint.symbols.settings import Entry, SymbolSettings


def spelled_out(entries: Sequence[Entry], settings: SymbolSettings) -> list[Entry]:
    """With the letters as symbols of the user's own, since none of them may be left out."""
    found = []
    for entry in entries:
        with concerning(entry.key):
            is_alphabet = entry.given_as == "theme" and theme_name(entry.value) == LETTERS
        found += (
            [
                Entry(
                    "faces",
                    "",
                    {"underline": True, **entry.style},
                    (Entry("text", letter), Entry("text", letter.lower())),
                    entry.key,
                )
                for letter in alphabet(settings.words_language)
            ]
            if is_alphabet
            else [entry]
        )
    return found


def theme_symbols(
    entries: Sequence[Entry],
    own: Sequence[Sources],
    meanings: Mapping[int, Meaning],
    settings: SymbolSettings,
) -> tuple[list[Sources], dict[Sources, Meaning]]:
    """Several themes take turns. Whatever the user's own symbols show or name is left out."""
    has_words = settings.text.illustrate not in (False, "only") or settings.is_split
    lists = []
    for entry in entries:
        name = theme_name(entry.value)
        # Beside pictures without words, the emoji of a theme that has both will do.
        is_ready = name in ready_decks() and (has_words or not own or name not in themes())
        lists.append(
            [(sign, is_ready, entry.style) for sign in (ready_decks() if is_ready else themes())[name]]
        )
    faces = list(chain.from_iterable(own))
    # Beside a photo called dog.jpg, 🐕 would be a second dog.
    named = [
        dictionary(settings.words_language).look_up(face.name) for face in faces if face.word or face.file
    ]
    taken = pictures_among(faces) | {
        sign for meaning in (*meanings.values(), *named) for sign in meaning.pictures
    }
    words = {folded(face.name) for face in faces}
    symbols, meant = list[Sources](), {}
    for sign, is_ready, style in filter(None, chain.from_iterable(zip_longest(*lists))):
        name = plain_name(
            sign, settings.words_language if has_words or is_ready else base_language(settings.language.code)
        )
        if bare(sign) in taken or folded(name) in words:
            continue
        taken.add(bare(sign))
        words.add(folded(name))
        word = Word.of(name, settings, style)
        if is_ready:
            symbols.append((word,))
            drawn = choices_of(sign, "drawn")[0] if nouns()[sign].drawn else None
            meant[symbols[-1]] = Meaning(sign, is_plain_name=True, chosen=drawn)
        else:
            picture = Emoji.offered(sign, settings, {**style, "name": name})
            symbols.append((picture, word) if has_words else (picture,))
    return symbols, meant
