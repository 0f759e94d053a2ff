"""What pictures are called: the everyday words in `words`, the emoji's own names and :codes:, and the `themes`.

docs/languages.md describes the table of nouns.
"""

import csv
import re
from functools import cache
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from deckprint.drawing.emoji import emoji_file, emoji_name
from deckprint.messages.problems import InputError, nearest

ROUGHLY = "?"  # before a word that the picture only roughly shows
IN_ONE_SENSE = "~"  # before a word that also means something else
MARKS = ROUGHLY + IN_ONE_SENSE
NO_TOPIC = "things"

_CODE = re.compile(r":(?=[^:]*\w)([^\s:][^:]{0,79}):")
_loading = Lock()


class Noun(NamedTuple):
    emoji: str
    builtin: str  # the built-in picture of the same thing, if there is one
    words: dict[str, list[str]]  # by language; the first is the plain name
    topic: str  # the name of its file

    def name(self, language: str) -> str | None:
        return self.words[language][0].lstrip(MARKS) if language in self.words else None


def bare(emoji: str) -> str:
    """The same however a keyboard typed it."""
    return emoji.replace("\ufe0f", "")


@cache
def nouns() -> dict[str, Noun]:
    """By bare emoji."""
    found = {}
    for path in sorted((Path(__file__).parent / "words").glob("*.csv")):
        for row in csv.DictReader(path.read_text("utf-8").splitlines()):
            emoji, builtin = row.pop("emoji"), row.pop("builtin")
            found[bare(emoji)] = Noun(
                emoji, builtin, {code: cell.split("|") for code, cell in row.items()}, path.stem
            )
    return found


def table_languages() -> list[str]:
    return list(next(iter(nouns().values())).words)


@cache
def emoji_of_built_ins() -> dict[str, str]:
    return {noun.builtin: key for key, noun in nouns().items() if noun.builtin}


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
    return emoji_name(sign)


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


def theme(name: str) -> list[str]:
    typed = "".join(name.lower().split())
    for spelling in (typed, f"{typed}s", typed.removesuffix("s")):
        if spelling in themes():
            return themes()[spelling]
    raise InputError("unknown-theme", name=name, themes=list(themes()), nearest=nearest(name[:40], themes()))
