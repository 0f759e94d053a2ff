"""What symbols are called: by players, and in a config."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import PurePosixPath

from deckprint.deckfile.privacy import shareable_name
from deckprint.languages.catalogues import Language
from deckprint.languages.codes import base_language
from deckprint.model import Source, Sources
from deckprint.vocabulary.names import plain_name
from deckprint.vocabulary.spelling import folded
from deckprint.vocabulary.table import emoji_of_built_ins


def in_language(symbols: Iterable[Sources], language: Language) -> list[Sources]:
    def named(face: Source) -> Source:
        is_unnamed = face.kind == "builtin" and face.name == face.value
        return replace(face, name=language.name("picture", face.value)) if is_unnamed else face

    return [tuple(map(named, faces)) for faces in symbols]


def name_in(source: Source, tag: str) -> str:
    """For a legend or a word card, on which an emoji needs words."""
    if source.name != source.value or source.kind not in ("emoji", "builtin"):
        return source.name
    if source.kind == "builtin" and base_language(tag) == "en":
        return source.value
    sign = source.value if source.kind == "emoji" else emoji_of_built_ins()[source.value]
    return plain_name(sign, base_language(tag))


def named(name: str, symbols: Mapping[int, Iterable[Source]]) -> list[int]:
    """Those with a face of that name, word or file. An exact spelling wins."""
    for spelled in (str, folded, shareable_name):
        found = [
            at
            for at, faces in symbols.items()
            if spelled(name) in {spelled(own) for face in faces for own in _names(face)}
        ]
        if found:
            return found
    return []


def _names(source: Source) -> Iterator[str]:
    yield from (source.name, typed_name(source))
    if source.kind == "picture" and not source.head:
        yield from (PurePosixPath(source.value).name, PurePosixPath(source.value).stem)


def typed_name(source: Source) -> str:
    """One by which `named` finds it, whatever the language or its own name."""
    return source.head_name or source.value
