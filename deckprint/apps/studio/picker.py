"""The pictures that a word can be given, and the themes."""

import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from urllib.parse import quote

from deckprint.apps.assets import sprite
from deckprint.apps.studio.scene import Json
from deckprint.config.presets import DRAWN_FORMS
from deckprint.drawing.emoji import emoji_file
from deckprint.messages.languages import base_language
from deckprint.messages.problems import InputError
from deckprint.messages.reporting import Reporter
from deckprint.symbols.drawn.forms import in_form, parsed
from deckprint.symbols.kinds.built_in import built_in_files
from deckprint.symbols.kinds.drawn import Drawn
from deckprint.symbols.kinds.kind import FaceLoader
from deckprint.symbols.names import mulberry
from deckprint.symbols.names.dictionary import dictionary
from deckprint.symbols.names.libraries import choices_of, library_of
from deckprint.symbols.names.nouns import (
    LETTERS,
    MARKS,
    bare,
    nouns,
    own_names,
    plain_name,
    ready_decks,
    row_with,
    themes,
)
from deckprint.symbols.names.spelling import folded, headwords, unaccented
from deckprint.system.files import Locator

_MOST_FOUND = 60
_THEME_EXAMPLES = 3
_STAND_INS = {LETTERS: "🔠🔡", "routine": "⏰🪥🛏"}  # for decks with no picture at hand
_PIXELS = 200
_UNSPACED = ("ja", "ko", "zh")  # nothing marks where a word starts
_COMPOUNDING = ("de", "nl")  # any words may be joined, and the last says what the thing is
_SHORTEST_PART = 3  # letters; "Reis" is no kind of "Eis"
_ARABIC_ARTICLE = "ال"


def search(typed: str, language: str) -> list[Json]:
    """What the word means comes first, then names with a word that starts so. Without a word, the everyday pictures."""
    language = base_language(language)
    pictograms = _pictograms()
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
    found = [choice for sign in signs for choice in choices_for(sign, language)]
    # The pictograms that the table lacks have English names only.
    english = {wanted, *(folded(plain_name(sign, "en")) for sign in meant[:1])} - {""}
    others = [
        name
        for name in pictograms
        if name not in row_with("pictogram")
        and any(f" {word}" in f" {folded(mulberry.plain(name))}" for word in english)
    ]
    found += (
        _offer(f"pictogram:{name}", mulberry.plain(name)) for name in sorted(others, key=len)[:_MOST_FOUND]
    )
    forms = filter(None, (in_form(name, typed) for name in DRAWN_FORMS if name != "colour" or "#" in typed))
    drawn = [_offer(f"draw:{form}", str(form)) for form in forms]
    return list({one["value"]: one for one in [*drawn, *found]}.values())


def _pictograms() -> Collection[str]:
    """The first search downloads them."""
    try:
        return mulberry.library(Reporter()).paths
    except InputError:
        return ()


def _offer(choice: str, name: str) -> Json:
    return {"value": choice, "name": name, "url": _address(choice)}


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
    """Those that are at hand."""
    for choice in choices_of(sign):
        if library_of(choice) != "pictogram" or _is_at_hand(choice):
            yield _offer(choice, plain_name(sign, language))


def _is_at_hand(choice: str) -> bool:
    with suppress(InputError):
        pictograms = mulberry.on_this_computer()
        return bool(pictograms and choice.partition(":")[2] in pictograms.paths)
    return False


def picture_svg(choice: str) -> bytes | None:
    if path := built_in_files().get(choice) or emoji_file(choice):
        return path.read_bytes()
    library, _, name = choice.partition(":")
    if library == "pictogram" and _is_at_hand(choice):
        return mulberry.library(Reporter()).drawing(name)
    with suppress(ValueError):
        drawn = Drawn(str(parsed(name)), name).underlined(None, ())
        return sprite(FaceLoader(Locator(Path()), _PIXELS).face(drawn).art, _PIXELS)
    return None


def theme_list() -> list[Json]:
    """Their examples need no download."""

    def examples(signs: Iterable[str]) -> list[str]:
        choices = (
            next((one for one in choices_of(sign, "drawn") if library_of(one) != "pictogram"), "")
            for sign in signs
        )
        return [_address(choice) for choice in choices if choice][:_THEME_EXAMPLES]

    ready = {
        name: examples(_STAND_INS.get(name) or ready_decks()[name]) for name in (LETTERS, *ready_decks())
    }
    others = {
        name: list(map(_address, signs[:_THEME_EXAMPLES]))
        for name, signs in themes().items()
        if name not in ready
    }
    return [
        {"name": name, "examples": urls, "hasWords": name in ready} for name, urls in (ready | others).items()
    ]


def _address(value: str) -> str:
    return f"picture/{quote(value, safe='')}.svg"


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
