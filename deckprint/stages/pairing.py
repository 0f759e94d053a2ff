"""Giving words their pictures, and pictures their words."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace

from deckprint.config.model import Config
from deckprint.errors import InputError, problem
from deckprint.extras.made_up_names import is_made_up
from deckprint.model import Source, Sources
from deckprint.reporting import Reporter
from deckprint.stages.languages import words_language
from deckprint.stages.listing import lister_for
from deckprint.stages.naming import name_in
from deckprint.symbols.illustrating import illustrations
from deckprint.symbols.lister import Lister
from deckprint.vocabulary.dictionary import Meaning
from deckprint.vocabulary.table import nouns


def paired(
    used: Mapping[int, Sources], meanings: Mapping[int, Meaning], config: Config, reporter: Reporter
) -> dict[int, Sources]:
    """The symbols that a deck uses, by their places in the supply, with the faces that they were lacking."""
    symbols = illustrated(used, meanings, config, reporter)
    return (
        _for_two_piles(symbols, config, lister_for(config, reporter))
        if config.design.faces == "split"
        else symbols
    )


def illustrated(
    used: Mapping[int, Sources], meanings: Mapping[int, Meaning], config: Config, reporter: Reporter
) -> dict[int, Sources]:
    symbols = dict(used)
    if not meanings:
        return symbols
    lister = lister_for(config, reporter)
    found, remarks = illustrations(used, meanings)
    for remark in remarks:
        reporter.note_of(remark)
    for at, picture in found.items():
        symbols[at] = with_picture(used[at], _drawing_of(picture, lister), config)
    return symbols


def with_picture(words: Sources, picture: Source, config: Config) -> Sources:
    picture = replace(picture, name=words[0].name, size=words[0].size, rank=words[0].rank)
    return (picture,) if config.text.illustrate == "only" else (*words, picture)


def _drawing_of(picture: str, lister: Lister) -> Source:
    """A built-in one needs no credit, and has lines that survive any printer."""
    noun = nouns().get(picture)
    if noun and noun.builtin:
        return lister.styler.artwork("builtin", noun.builtin, {})
    return lister.styler.offered(noun.emoji if noun else picture, {})


def _for_two_piles(symbols: dict[int, Sources], config: Config, lister: Lister) -> dict[int, Sources]:
    """Each symbol's face for the first pile, then that for the second: each kind keeps to one pile."""
    names = {at: _name_of(faces, config) for at, faces in symbols.items()}
    words = [face.value for faces in symbols.values() for face in faces if face.is_lettering]
    uses = Counter(map(str.casefold, [*words, *names.values()]))
    has_picture_pile = bool(config.text.illustrate) and any(
        not face.is_lettering for faces in symbols.values() for face in faces
    )
    split = {
        at: (*faces, lister.styler.word(names[at], {}))
        if names[at] and uses[names[at].casefold()] == 1
        else _two_of(faces, has_picture_pile)
        for at, faces in symbols.items()
    }
    if not config.text.illustrate and _has_words_first(symbols.values()):
        split = {at: faces[::-1] if _is_word_and_picture(faces) else faces for at, faces in split.items()}
    single = [faces[0] for faces in split.values() if len(faces) == 1]
    if len(single) == len(split):
        raise InputError("nothing-to-split", "design.faces", words=single[0].is_lettering)
    if single:
        lister.reporter.warn_of(problem("one-face-in-both-piles").about(*single))
    if unused := [face for at, faces in symbols.items() for face in faces if face not in split[at]]:
        lister.reporter.note_of(problem("faces-beyond-two-piles", faces=unused))
    return split


def _is_word_and_picture(faces: Sources) -> bool:
    return len({face.is_lettering for face in faces}) == 2


def _has_words_first(symbols: Iterable[Sources]) -> bool:
    """As they were typed. Two words keep their order, so beside "2 | 🔴🔴", "1 | 🔴" must keep its own."""
    firsts = [faces[0].is_lettering for faces in symbols if _is_word_and_picture(faces)]
    return 2 * sum(firsts) > len(firsts)


def _two_of(faces: Sources, has_picture_pile: bool) -> Sources:
    if has_picture_pile and all(face.kind == "text" for face in faces):
        return faces[:1]  # its translation would be the only one among the words
    words = [face for face in faces if face.is_lettering]
    pictures = [face for face in faces if not face.is_lettering]
    return (pictures[0], words[0]) if words and pictures else faces[:2]


def _name_of(faces: Sources, config: Config) -> str:
    """For a picture by itself, unless only a camera has named it."""
    first, *others = faces
    if others or first.is_lettering or first.name == first.head_name or is_made_up(first.name):
        return ""
    return name_in(first, words_language(config)).replace("_", " ")
