"""Which drawing a word gets, of those in all the libraries: one style for the deck, and no two that look alike."""

from collections.abc import Container, Iterable, Mapping
from contextlib import suppress

from deckprint.drawing.emoji import emoji_file
from deckprint.messages.problems import InputError
from deckprint.messages.reporting import Reporter
from deckprint.model import Source
from deckprint.symbols.kinds.built_in import BuiltIn
from deckprint.symbols.kinds.drawn import Drawn
from deckprint.symbols.kinds.emoji import Emoji
from deckprint.symbols.kinds.pictogram import Pictogram
from deckprint.symbols.names import mulberry
from deckprint.symbols.names.dictionary import Meaning
from deckprint.symbols.names.nouns import nouns
from deckprint.symbols.settings import SymbolSettings

# Each style's libraries in the order of preference, and how many of the first belong to it.
STYLES = {
    "emoji": (("builtin", "emoji", "drawn", "pictogram"), 2),
    "drawn": (("drawn", "builtin", "emoji", "pictogram"), 1),
    "pictogram": (("pictogram", "builtin", "drawn", "emoji"), 2),
}
_PREFIXES = {"pictogram": "pictogram:", "drawn": "draw:"}


def drawing_of(choice: str, settings: SymbolSettings) -> Source:
    """`choice` is as `Source.choice` gives it."""
    library, _, name = choice.partition(":")
    if name:
        return Drawn.of(name, settings, {}) if library == "draw" else Pictogram.whole(name, settings, {})
    return Emoji.offered(choice, settings, {}) if emoji_file(choice) else BuiltIn.whole(choice, settings, {})


def library_of(choice: str) -> str:
    named = (library for library, prefix in _PREFIXES.items() if choice.startswith(prefix))
    return next(named, "emoji" if emoji_file(choice) else "builtin")


def choices_of(sign: str, style: str = "emoji") -> list[str]:
    """A row's drawings, the best first."""
    if sign not in nouns():
        return [sign]
    names = ((library, getattr(nouns()[sign], library)) for library in STYLES[style][0])
    return [_PREFIXES.get(library, "") + name for library, name in names if name]


def dealt(
    meanings: Mapping[int, Meaning], shown: Iterable[Source], pictograms: Container[str] | None
) -> dict[int, str]:
    """In the style that serves most words. With None for `pictograms`, as if all of them were at hand."""
    faces, best, most = [face for face in shown if face.sign], dict[int, str](), -1
    for style, (libraries, own) in STYLES.items():
        found = _dealt_in(style, meanings, faces, pictograms)
        choices = [*found.values(), *(face.choice or "" for face in faces)]
        if (count := sum(library_of(choice) in libraries[:own] for choice in choices)) > most:
            best, most = found, count
    return best


def _dealt_in(
    style: str, meanings: Mapping[int, Meaning], shown: list[Source], pictograms: Container[str] | None
) -> dict[int, str]:
    """A picture that several words name goes to the one whose plain name it is, or else to the first."""
    taken = {mark for face in shown for mark in _marks(face.sign or "", face.choice or "")}
    found, order = {}, STYLES[style][0]
    for at in sorted(meanings, key=lambda at: not meanings[at].is_plain_name):
        if chosen := meanings[at].chosen:
            found[at] = chosen
            taken |= _marks(meanings[at].sure or chosen, chosen)
            continue
        ways = [(sign, choice) for sign in reversed(meanings[at].rows) for choice in choices_of(sign)]
        for sign, choice in sorted(ways, key=lambda way: order.index(library_of(way[1]))):
            name = choice.removeprefix("pictogram:")
            if taken.isdisjoint(marks := _marks(sign, choice)) and (
                name == choice or pictograms is None or name in pictograms
            ):
                found[at] = choice
                taken |= marks
                break
    return found


def _marks(sign: str, choice: str) -> set[object]:
    """Two pictures that share one would be taken for each other."""
    return {
        sign,
        *(
            at
            for at, group in enumerate(mulberry.look_alike_groups())
            if choice.removeprefix("pictogram:") in group
        ),
    }


def has_pictograms(choices: Mapping[int, str]) -> bool:
    return any(library_of(choice) == "pictogram" for choice in choices.values())


def fetch_for(meanings: Mapping[int, Meaning], reporter: Reporter) -> None:
    """Early, where the download can be shown. Whoever misses the pictograms tells of a failure."""
    with suppress(InputError):
        if meanings and has_pictograms(dealt(meanings, (), None)):
            mulberry.library(reporter)
