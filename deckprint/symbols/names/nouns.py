"""What pictures are called: the everyday words in `words`, the emoji's own names and :codes:, and the `themes`.

docs/languages.md describes the table of nouns.
"""

import csv
import re
import tomllib
from functools import cache
from pathlib import Path
from string import ascii_uppercase
from threading import Lock
from typing import Literal, NamedTuple

from deckprint.drawing.emoji import emoji_file, emoji_name
from deckprint.messages.problems import InputError, nearest
from deckprint.symbols.names.mulberry import plain

ROUGHLY = "?"  # before a word that the picture only roughly shows
IN_ONE_SENSE = "~"  # before a word that also means something else
MARKS = ROUGHLY + IN_ONE_SENSE
LETTERS = "letters"  # the one theme that must be whole
NO_TOPIC, VERBS = "things", "verbs"

_CODE = re.compile(r":(?=[^:]*\w)([^\s:][^:]{0,79}):")
_loading = Lock()


class Noun(NamedTuple):
    """One thing, and its picture in each library that has one."""

    emoji: str
    builtin: str
    pictogram: str
    drawn: str
    words: dict[str, list[str]]  # by language; the first is the plain name
    topic: str  # the name of its file

    def name(self, language: str) -> str | None:
        return self.words[language][0].lstrip(MARKS) if language in self.words else None


def bare(emoji: str) -> str:
    """The same however a keyboard typed it."""
    return emoji.replace("\ufe0f", "")


@cache
def nouns() -> dict[str, Noun]:
    """By their signs: the bare emoji, or else the name of another picture."""
    found = {}
    for path in sorted((Path(__file__).parent / "words").glob("*.csv")):
        for row in csv.DictReader(path.read_text("utf-8").splitlines()):
            emoji, builtin, pictogram, drawn = map(row.pop, ("emoji", "builtin", "pictogram", "drawn"))
            words = {code: cell.split("|") for code, cell in row.items()}
            found[bare(emoji) or builtin or pictogram or drawn] = Noun(
                emoji, builtin, pictogram, drawn, words, path.stem
            )
    return found


def table_languages() -> list[str]:
    return list(next(iter(nouns().values())).words)


@cache
def row_with(library: Literal["builtin", "pictogram", "drawn"]) -> dict[str, str]:
    """The sign of each of its pictures."""
    return {getattr(noun, library): sign for sign, noun in nouns().items() if getattr(noun, library)}


def is_code(text: str) -> bool:
    return bool(_CODE.fullmatch(text))


def named_languages() -> list[str]:
    import emoji  # it reads half a megabyte of names

    return list(emoji.LANGUAGES)


@cache
def own_names(language: str) -> dict[str, str]:
    """By bare emoji, for those that have artwork. Empty for a language that the package lacks."""
    import emoji

    if language not in emoji.LANGUAGES:
        return {}
    with _loading:
        emoji.config.load_language(language)
    return {
        bare(sign): data[language].strip(":").replace("_", " ")
        for sign, data in emoji.EMOJI_DATA.items()
        if language in data and emoji_file(sign)
    }


@cache
def english_codes() -> dict[str, str]:
    """Unicode's names, and the shorter ones that chat programs know."""
    import emoji

    drawn = own_names("en")
    aliases = {
        alias.strip(":").replace("_", " ").casefold(): bare(sign)
        for sign, data in emoji.EMOJI_DATA.items()
        for alias in data.get("alias", ())
        if bare(sign) in drawn
    }
    return aliases | {name.casefold(): sign for sign, name in drawn.items()}


def plain_name(sign: str, language: str) -> str:
    """What a child would call it; in English, if the language has no name for it."""
    noun = nouns().get(bare(sign))
    for code in (language, "en"):
        if name := (noun and noun.name(code)) or own_names(code).get(bare(sign)):
            return name
    return plain(sign) if sign.isascii() else emoji_name(sign)


def other_names(sign: str) -> list[str]:
    """The emoji's own, in every language that has one."""
    import emoji

    with _loading:
        emoji.config.load_language(emoji.LANGUAGES)
    data = emoji.EMOJI_DATA.get(sign) or emoji.EMOJI_DATA.get(f"{sign}\ufe0f", {})
    return [data[code].strip(":") for code in emoji.LANGUAGES if code in data]


@cache
def themes() -> dict[str, list[str]]:
    files = sorted((Path(__file__).parent / "themes").glob("*.txt"))
    return {path.stem: path.read_text("utf-8").split() for path in files}


@cache
def ready_decks() -> dict[str, list[str]]:
    """Themes whose pictures come with their words."""
    return tomllib.loads((Path(__file__).parent / "themes" / "ready.toml").read_text("utf-8"))


def alphabet(language: str) -> str:
    return {
        "de": f"{ascii_uppercase}ÄÖÜ",
        "es": ascii_uppercase.replace("N", "NÑ"),
        "it": "ABCDEFGHILMNOPQRSTUVZ",
        "pl": "AĄBCĆDEĘFGHIJKLŁMNŃOÓPRSŚTUWYZŹŻ",
    }.get(language, ascii_uppercase)


def theme_names() -> list[str]:
    return list(dict.fromkeys([LETTERS, *ready_decks(), *themes()]))


def theme_name(name: str) -> str:
    typed = "".join(name.lower().split()).replace("color", "colour")
    for spelling in (typed, f"{typed}s", typed.removesuffix("s")):
        if spelling in theme_names():
            return spelling
    raise InputError(
        "unknown-theme", name=name, themes=theme_names(), nearest=nearest(name[:40], theme_names())
    )
