"""The symbols that fill a deck's spare places. They look like the user's own, but like no one of them."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, islice

from deckprint.messages.languages import base_language
from deckprint.messages.problems import InputError
from deckprint.messages.reporting import Reporter
from deckprint.model import Face, Source, Sources
from deckprint.symbols.kinds.built_in import classic_files
from deckprint.symbols.kinds.figure import SHAPE_COUNT, Figure
from deckprint.symbols.kinds.kind import FaceLoader
from deckprint.symbols.kinds.word import Word
from deckprint.symbols.likeness import line_alikes, look_alikes
from deckprint.symbols.loading import load_symbols
from deckprint.symbols.names import mulberry
from deckprint.symbols.names.dictionary import dictionary
from deckprint.symbols.names.file_names import emoji_by_file
from deckprint.symbols.names.illustrating import illustrated, meanings_of, pictures_among
from deckprint.symbols.names.libraries import choices_of, drawing_of, library_of
from deckprint.symbols.names.nouns import (
    MARKS,
    bare,
    nouns,
    other_names,
    plain_name,
    table_languages,
    themes,
)
from deckprint.symbols.names.spelling import folded, singulars, unaccented
from deckprint.symbols.settings import SymbolSettings
from deckprint.symbols.supply import Supply

# As round as a head is, and each in other colours.
_BESIDE_HEADS = "🦁🐸🐼🐷🦊🐨🐮🐻🐰🐹🎃🍓🌍🐞🍩🌻🤖🍉🦉🏀"
# Their names are much the same in most languages, so a learner can match them without having learnt them.
_BESIDE_WORDS = "🤖🍕🦓🍌🎸🚕🐼🦒🐧🚁🦘🐊🌋🥝🦩🐨🚜🐘🐅🍍🦍🚀🐬🥦🧲🎷🛶"
# Few people photograph or draw these.
_BESIDE_PICTURES = "🚀👑🌈🤖🪁🐙🍄🥁🏰🍉☂🚁🦩🎃🫖🐳🎸🍕🦀🐊⭐🚜🎈🍇🐧🦒🧁🐌🥦🦉🚂🍐🐝🐍🍒🦔🐘🍌🦇🦋🦁🍓"
_THEMES = ("animals", "food", "home", "vehicles", "nature", "sport", "school", "party", "holiday", "clothes")
_LEEWAY = 2.2  # another filler costs nothing, so one that is only roughly like a symbol is passed over
_RECOGNISED = 0.15  # the share of a column's words by which its language is known
_SAMPLE = 60
_AMONG_LETTERS = 0.75  # of its usual size; a picture would outshine them
_UNSPACED = re.compile("[\u3040-\u9fff\uac00-\ud7af]")


@dataclass(frozen=True)
class Fillers:
    supply: Supply
    settings: SymbolSettings

    def named(self) -> list[Sources]:
        """Those of `design.filler` that the deck does not have already."""
        reserve = self.supply.reserve or Supply([], False)
        fresh = {at: faces for at, faces in enumerate(reserve.listed) if not any(map(self._is_taken, faces))}
        language, is_wanted = self.settings.words_language, self.settings.text.illustrate
        meanings = meanings_of(reserve.listed, {}, language, True, Reporter()) if is_wanted and fresh else {}
        free = {at: one for at, one in (meanings | reserve.meanings).items() if one.sure not in self._signs}
        complete = illustrated(fresh, free, self.settings, Reporter()).values()
        return [self._like_the_others(faces[0]) if _is_ready_made(faces) else faces for faces in complete]

    def chosen(
        self, count: int, loader: FaceLoader | None, reporter: Reporter, beside: Sequence[Sources] = ()
    ) -> list[Sources]:
        """With a `loader`, their looks are compared with the deck's too."""
        offered, found = Fillers(self.supply.followed_by(beside), self.settings)._offered(), list[Sources]()
        while len(found) < count:
            if not (batch := list(islice(offered, count - len(found)))):
                raise InputError("too-few-shapes", "symbols", have=SHAPE_COUNT, needed=count)
            found += self._unlike(batch, found, loader, reporter) if loader else batch
        return found

    def restyled(self, faces: Sequence[Source]) -> Sources | None:
        """A locked filler in today's style. None if it needs a file that the config no longer names."""

        def again(face: Source) -> Source | None:
            if face.word:
                return Word.of(face.value, self.settings, {"language": face.language})
            if face.choice:
                return self._of_their_weight(replace(drawing_of(face.choice, self.settings), name=face.name))
            return Figure(face.value, face.name) if face.is_geometric else None

        found = tuple(filter(None, map(again, faces)))
        return found if len(found) == len(faces) else None

    def is_like_one(self, faces: Iterable[Source]) -> bool:
        """By what it shows or says."""
        return any(self._is_taken(face) or self._is_named(face.sign or _sign_of(face)) for face in faces)

    def _offered(self) -> Iterator[Sources]:
        has_heads = any(face.record().get("crop") == "head" for face in self._pictures)
        first = _BESIDE_HEADS if has_heads else _BESIDE_WORDS if any(self._columns) else _BESIDE_PICTURES
        libraries = Counter(library_of(face.choice) if face.choice else "" for face in self._pictures)
        usual = "emoji" if has_heads else max(libraries, key=libraries.__getitem__, default="")
        pictograms = mulberry.on_this_computer() if usual == "pictogram" else None
        said: set[str] = set()
        for sign in dict.fromkeys(
            map(bare, chain(first, _BESIDE_PICTURES, *map(themes().__getitem__, _THEMES)))
        ):
            names = {folded(word.lstrip(MARKS)) for word in nouns()[sign].words["en"]}
            if said.isdisjoint(names) and sign not in self._signs and not self._is_named(sign):
                noun, choice = nouns()[sign], choices_of(sign)[0]
                if pictograms and noun.pictogram in pictograms.paths:
                    choice = choices_of(sign, "pictogram")[0]
                picture = drawing_of(noun.emoji if usual == "emoji" else choice, self.settings)
                faces = self._like_the_others(picture)
                if said.isdisjoint(words := {folded(face.value) for face in faces}):
                    said |= names | words
                    yield faces
        shapes = ((Figure.numbered(number, self.settings.language),) for number in range(SHAPE_COUNT))
        yield from (faces for faces in shapes if not self._is_taken(faces[0]))

    def _like_the_others(self, picture: Source) -> Sources:
        """A word for each of their words, where its language is known, and else the picture."""
        sign, is_unnamed = picture.sign or "", picture.name == picture.value
        language = next(filter(None, self._columns), None)
        name = plain_name(sign, language or self.settings.language.code) if is_unnamed else picture.name
        picture = self._of_their_weight(replace(picture, name=name))
        faces = (
            Word.of(
                self._as_written(plain_name(sign, tag)),
                self.settings,
                {"language": None if tag == "en" else tag},
            )
            if tag
            else picture
            for tag in self._columns
        )
        return tuple(dict.fromkeys(faces)) or (picture,)

    def _as_written(self, word: str) -> str:
        typed = [face.value for faces in self._usual for face in faces if face.word]
        if all(map(str.isupper, typed)):
            return word.upper()
        return word[0].upper() + word[1:] if all(one[0].isupper() for one in typed) else word

    def _of_their_weight(self, picture: Source) -> Source:
        if not self._pictures and picture.size == 1:
            return replace(picture, size=_AMONG_LETTERS)
        bands = Counter((face.outline, face.keyline, face.outline_width) for face in self._pictures)
        outline, keyline, width = max(bands, key=bands.__getitem__, default=(None, None, 0))
        return replace(picture, outline=outline, keyline=keyline, outline_width=width) if outline else picture

    @cached_property
    def _symbols(self) -> list[Sources]:
        """With the pictures that their words get."""
        listed = dict(enumerate(self.supply.listed))
        return list(illustrated(listed, self.supply.meanings, self.settings, Reporter()).values())

    @cached_property
    def _pictures(self) -> list[Source]:
        return [face for faces in self._symbols for face in faces if not face.is_lettering]

    @cached_property
    def _usual(self) -> list[Sources]:
        """The symbols that have the commonest faces. Where words get pictures, those that got one."""
        wants_picture = bool(self.settings.text.illustrate and self._pictures)
        kinds = Counter(tuple(face.is_lettering for face in faces) for faces in self._symbols)
        usual = max(kinds, key=lambda own: (wants_picture and not all(own), kinds[own]), default=())
        return [faces for faces in self._symbols if tuple(face.is_lettering for face in faces) == usual]

    @cached_property
    def _columns(self) -> list[str | None]:
        """For each of a usual symbol's faces, the language of its words. None for pictures, letters and sums."""

        def language(faces: Sequence[Source], is_first: bool) -> str | None:
            words = [
                face.word for face in faces[:_SAMPLE] if face.word and re.search(r"[^\W\d]{2}", face.word)
            ]
            if 2 * len(words) <= len(faces[:_SAMPLE]):
                return None
            stated = base_language(faces[0].language or "en")
            hits = {
                code: sum(bool(dictionary(code).look_up(word).pictures) for word in words)
                for code in dict.fromkeys([stated, *table_languages()])
            }
            best = max(hits, key=hits.__getitem__)
            if hits[best] >= max(2, _RECOGNISED * len(words)):
                return best
            is_certain = is_first and self.settings.is_language_stated
            return stated if is_certain and stated in table_languages() else None

        return [language(faces, not at) for at, faces in enumerate(zip(*self._usual, strict=True))]

    @cached_property
    def _signs(self) -> set[str]:
        by_file = emoji_by_file([face.name for face in self._pictures if face.file])
        meant = (sign for meaning in self.supply.meanings.values() for sign in meaning.pictures)
        return {*pictures_among(self._pictures), *map(bare, by_file.values()), *meant}

    @cached_property
    def _spellings(self) -> set[object]:
        faces = list(chain.from_iterable(self.supply.listed))
        return {*(face.identity for face in faces), *(folded(face.value) for face in faces if face.word)}

    def _is_taken(self, face: Source) -> bool:
        return (
            face.sign in self._signs
            or (folded(face.value) if face.word else face.identity) in self._spellings
        )

    @cached_property
    def _text(self) -> str:
        """Every word of every name, with its singulars, between spaces."""
        names = [face.name for faces in self.supply.listed for face in faces]
        names += [plain_name(sign, "en") for sign in pictures_among(self._pictures) | self._signs]
        text = " ".join(_plain(name) for name in dict.fromkeys(names))
        forms = (
            one for word in set(text.split()) for code in table_languages() for one in singulars(word, code)
        )
        return f" {text} {' '.join(forms)} "

    def _is_named(self, sign: str | None) -> bool:
        """In any language, since a list may not say which it is in."""
        if not sign:
            return False
        listed = chain.from_iterable(nouns()[sign].words.values()) if sign in nouns() else ()
        names = (_plain(name.lstrip(MARKS)) for name in (*listed, *other_names(sign)))
        return any((name if _UNSPACED.search(name) else f" {name} ") in self._text for name in names if name)

    def _unlike(
        self, batch: list[Sources], found: list[Sources], loader: FaceLoader, reporter: Reporter
    ) -> list[Sources]:
        def looks(sources: Iterable[Source], reporter: Reporter) -> list[Face]:
            inked = [(replace(face, line_art=self.settings.is_black),) for face in sources]
            return [symbol.faces[0] for symbol in load_symbols(inked, loader, reporter)]

        new = {
            at: face
            for at, faces in enumerate(batch)
            for face in faces
            if face.sign and face.stands_for is None
        }
        known = [*self._pictures, *(face for faces in found for face in faces if face.sign)]
        if not new:
            return batch
        faces = [
            *(face for face in looks(known, reporter) if face.sample is not None),
            *looks(new.values(), Reporter()),
        ]
        start, places = len(faces) - len(new), list(new)
        alike = {
            places[second - start] for _, second in _alike(faces, self.settings.is_black) if second >= start
        }
        return [faces for at, faces in enumerate(batch) if at not in alike]


def in_order_beside_pictures() -> list[str]:
    """The names of the built-in pictures, the best fillers first."""
    return list(dict.fromkeys([*(nouns()[sign].builtin for sign in _BESIDE_PICTURES), *classic_files()]))


def _alike(faces: Sequence[Face], in_lines: bool) -> Iterator[tuple[int, int]]:
    if in_lines:
        thumbnails = [face.thumbnail for face in faces if face.thumbnail is not None]
        return line_alikes(thumbnails, [False] * len(thumbnails))
    return look_alikes([face.sample for face in faces if face.sample is not None], _LEEWAY)


def _is_ready_made(faces: Sources) -> bool:
    return len(faces) == 1 and bool(faces[0].sign) and faces[0].stands_for is None


def _sign_of(face: Source) -> str | None:
    return dictionary(base_language(face.language or "en")).look_up(face.word).sure if face.word else None


def _plain(text: str) -> str:
    return " ".join(re.findall(r"[^\W\d]+", unaccented(folded(text))))
