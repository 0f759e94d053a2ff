"""The pictures that a word can be given, and the themes."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from urllib.parse import quote

from deckprint.apps.studio.scene import Json
from deckprint.drawing.emoji import emoji_file
from deckprint.messages.languages import base_language
from deckprint.symbols.kinds.built_in import classic_files
from deckprint.symbols.names.dictionary import dictionary
from deckprint.symbols.names.nouns import MARKS, bare, nouns, own_names, plain_name, themes
from deckprint.symbols.names.spelling import folded, headwords, unaccented

_MOST_FOUND = 60
_THEME_EXAMPLES = 3
_UNSPACED = ("ja", "ko", "zh")  # nothing marks where a word starts
_COMPOUNDING = ("de", "nl")  # any words may be joined, and the last says what the thing is
_SHORTEST_PART = 3  # letters; "Reis" is no kind of "Eis"
_ARABIC_ARTICLE = "ال"


def search(typed: str, language: str) -> list[Json]:
    """What the word means comes first, then names with a word that starts so. Without a word, the everyday pictures."""
    language = base_language(language)
    meant = [sign for code in (language, "en") for sign in dictionary(code).look_up(typed).pictures]
    wanted = unaccented(next(iter(headwords(typed, language).words), ""))
    ranks: dict[str, tuple[bool, bool, bool]] = {}
    start = re.compile(rf"(?<!\w)({_ARABIC_ARTICLE})?{re.escape(wanted)}")
    for sign, code, name in _names(language):
        if wanted in name and (start.search(name) or _is_a_part(wanted, name, code)):
            rank = not start.search(name), sign not in nouns(), wanted not in name.split()
            ranks[sign] = min(rank, ranks.get(sign, rank))
    pasted = [bare(typed.strip())] if emoji_file(typed.strip()) else []
    signs = list(dict.fromkeys([*pasted, *meant, *sorted(ranks, key=ranks.__getitem__)]))[:_MOST_FOUND]
    return [choice for sign in signs for choice in choices_for(sign, language)]


def _is_a_part(wanted: str, name: str, language: str) -> bool:
    """Of a compound: a football is a ball, but a vegetable is no table."""
    if language in _UNSPACED:
        return not wanted.isascii()
    if len(wanted) < _SHORTEST_PART:
        return False
    fronts = re.findall(rf"(\w{{{_SHORTEST_PART},}}){re.escape(wanted)}\b", name)
    if language in _COMPOUNDING:
        return bool(fronts)
    return language == "en" and not _english_nouns().isdisjoint(fronts)


def choices_for(sign: str, language: str) -> Iterator[Json]:
    noun = nouns().get(sign)
    for value in (noun.builtin, noun.emoji) if noun else (sign,):
        if value:
            yield {"value": value, "name": plain_name(sign, language), "url": _address(value)}


def picture_file(value: str) -> Path | None:
    return classic_files().get(value) or emoji_file(value)


def theme_list() -> list[Json]:
    return [
        {"name": name, "count": len(signs), "examples": list(map(_address, signs[:_THEME_EXAMPLES]))}
        for name, signs in themes().items()
    ]


def _address(value: str) -> str:
    return f"picture/{quote(value)}.svg"


@cache
def _english_nouns() -> set[str]:
    return {folded(word.lstrip(MARKS)) for noun in nouns().values() for word in noun.words.get("en", ())}


@cache
def _names(language: str) -> list[tuple[str, str, str]]:
    """Each with its sign and its language."""
    codes = dict.fromkeys([language, "en"])
    listed = (
        (sign, code, word)
        for code in codes
        for sign, noun in nouns().items()
        for word in noun.words.get(code, ())
    )
    # Skin tones would crowd out everything else; a pasted emoji keeps its own.
    own = (
        (sign, code, name)
        for code in codes
        for sign, name in own_names(code).items()
        if "skin tone" not in own_names("en")[sign]
    )
    return [(sign, code, unaccented(folded(name.lstrip(MARKS)))) for sign, code, name in (*listed, *own)]
