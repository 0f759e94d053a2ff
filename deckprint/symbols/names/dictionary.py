"""Which picture a word and its translations name. A part of a name would make "mesa" table tennis, so none counts."""

import re
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import chain
from typing import NamedTuple

from deckprint.drawing.emoji import emoji_file
from deckprint.symbols.names.nouns import (
    IN_ONE_SENSE,
    MARKS,
    NO_TOPIC,
    ROUGHLY,
    VERBS,
    english_codes,
    named_languages,
    nouns,
    own_names,
    table_languages,
)
from deckprint.symbols.names.spelling import (
    bare_verb,
    folded,
    has_article,
    headwords,
    looks_like_a_verb,
    singulars,
    topic_named,
    unaccented,
    verb_forms,
    without_lead_ins,
    without_remarks,
)

# Their names are also everyday words: signs of the zodiac, arrows, buttons and signs, and flags such as Jersey's.
_MISLEADING = re.compile("[♈-♓⛎←-⇿⬅-⬇⏏-⏺➕-➗✖📟\U0001f170-\U0001f251\U0001f500-\U0001f52b]")
_SKIN_TONE = re.compile("[\U0001f3fb-\U0001f3ff]")
_SAFE_WITHOUT_ACCENTS = 5  # letters; shorter words are too often others, as "de" is not "dé"
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_MOST_CANDIDATES = 3
_NEVER_AKIN = {NO_TOPIC, "animals"}  # topics in which two rows are never nearly one thing

_SAMPLE = 400  # the most cells by which a column's language is judged
_LEAST_HITS = 3  # fewer could be chance
_CLEAR_LEAD = 1.5  # another language must know so many times as many words, to overrule the stated one
_FAIR_SHARE = 0.5  # of the best column's hits, which a column of translations has at least
_FEW_KNOWN, _LONG_LIST = (
    0.12,
    12,
)  # a list this long, with a smaller share of known words, is in another language
_NEIGHBOURS, _AGREEING = 4, 3  # of the nearest words with a clear picture, so many make a topic
_FURTHEST = 8  # rows


@dataclass(frozen=True)
class Meaning:
    """Pictures as the signs of their rows."""

    sure: str | None = None
    candidates: tuple[str, ...] = ()
    is_plain_name: bool = False  # the word is the very name of the sure picture
    senses: tuple[str, ...] = ()  # the candidates that are just right, if the word is meant in their sense
    closer: tuple[str, str] | None = (
        None  # an emoji that only stands in for the word, and the row that shows just that
    )
    but_for_remarks: tuple[str, ...] = ()  # the rows that it would have without what stands in brackets
    chosen: str | None = None  # the very drawing, if that is settled

    @property
    def pictures(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((*self.rows, *self.candidates)))

    @property
    def rows(self) -> tuple[str, ...]:
        """Those that are right for it, the closest last."""
        if self.closer and self.closer[0] == self.sure:
            return self.closer
        return (self.sure,) if self.sure else ()


class Dictionary:
    def __init__(self, language: str) -> None:
        self.language = language
        self._words = self._from_own_names() | self._from_table({}, with_emoji=True)
        self._words = self._from_table(self._words, with_emoji=False)
        self._verbs = {
            bare_verb(typed.lstrip(IN_ONE_SENSE), language): sign
            for sign, noun in nouns().items()
            if noun.topic == VERBS
            for typed in noun.words.get(language, ())
            if typed[0] != ROUGHLY
        }

    def look_up(self, entry: str) -> Meaning:
        is_noun, meaning = headwords(entry, self.language).is_noun, self._as_listed(entry)
        if meaning.pictures and has_article(entry, self.language):
            return _without_verbs(meaning)
        verb = next(filter(None, map(self._verbs.get, verb_forms(entry, self.language))), None)
        phrase = bare_verb(entry, self.language)
        if is_noun is False and not verb and " " in phrase:  # "to go shopping" cannot be a noun
            return self._as_listed(re.sub("^to ", "", folded(entry)))
        # German nouns have capitals.
        is_verb = is_noun is False or not meaning.pictures or (self.language == "de" and not is_noun)
        if verb and is_verb and verb not in meaning.rows and not has_article(entry, self.language):
            return Meaning(verb, is_plain_name=True)
        return meaning

    def _as_listed(self, entry: str) -> Meaning:
        if (whole := self._words.get(folded(entry))) and whole.sure:
            return whole
        words, remarks, _ = headwords(entry, self.language)
        meanings = [meaning for word in words if (meaning := self._meaning(word)).pictures]
        if not meanings:
            return Meaning()
        first, pictures = meanings[0], _joined(meaning.pictures for meaning in meanings)
        # "teddy (bear)", "(sun)glasses" and "mouse (computer)" are one name each.
        for name in (
            " ".join([words[0], *remarks]),
            " ".join([*remarks, words[0]]),
            "".join([*remarks, words[0]]),
        ):
            if remarks and (joined := self._meaning(name)).sure:
                return joined
        if len(meanings) == len(remarks) == 1 and (told := self._in_the_sense_of(first, remarks[0])):
            return told
        # "letter (alphabet)" may mean something else, but not "plane (aeroplane)".
        others = [*meanings[1:], *(self.look_up(remark) for remark in remarks)]
        if first == self._meaning(words[0]) and all(first.sure in other.pictures for other in others):
            return replace(first, candidates=pictures)
        return Meaning(
            None,
            pictures,
            but_for_remarks=first.rows
            if len(meanings) == 1 or set(first.rows) & set(meanings[1].rows)
            else (),
        )

    def _in_the_sense_of(self, meaning: Meaning, remark: str) -> Meaning | None:
        """As in "fly (insect)" and "el tiempo (clima)"."""
        topic, named = topic_named(remark), self._meaning(remark).pictures
        if meaning.sure and _topic(meaning.sure) == topic:
            return replace(meaning, senses=())
        fitting = [sign for sign in meaning.senses if _topic(sign) == topic or sign in named]
        return Meaning(fitting[0]) if len(fitting) == 1 else None

    def similar(self, entry: str) -> tuple[str, ...]:
        """Pictures whose own names hold the word, for a language of which the table names no candidates."""
        if self.language in table_languages():
            return ()
        words = headwords(entry, self.language).words
        return _joined(self._by_part.get(word, ()) for word in words if len(word) > 2)[:_MOST_CANDIDATES]

    def _meaning(self, word: str) -> Meaning:
        forms = [word, *singulars(word, self.language)]
        for form in forms:
            if form in self._words:
                return self._words[form]
        for form in filter(self._unaccented.__contains__, forms):
            found = self._unaccented[form]
            is_safe = len(form) >= _SAFE_WITHOUT_ACCENTS and self.language != "pl"
            return (
                found[0]
                if len(found) == 1 and is_safe
                else Meaning(None, _joined(one.pictures for one in found))
            )
        for rest, topics in without_lead_ins(word, self.language):
            meaning = _without_verbs(self._meaning(rest))
            if topics is None or _topic(meaning.sure) in topics:
                return replace(meaning, is_plain_name=False)
        return Meaning()

    def _from_table(self, words: dict[str, Meaning], with_emoji: bool) -> dict[str, Meaning]:
        for picture, noun in nouns().items():
            for at, typed in enumerate(
                noun.words.get(self.language, ()) if bool(noun.emoji) == with_emoji else ()
            ):
                word = folded(typed.lstrip(MARKS))
                known = words.get(word, Meaning())
                if typed[0] not in MARKS and not known.sure:
                    words[word] = replace(known, sure=picture, is_plain_name=not at)
                elif typed[0] not in MARKS and known.sure and not with_emoji:
                    words[word] = replace(known, closer=(known.sure, picture))
                else:
                    senses = (*known.senses, picture) if typed[0] == IN_ONE_SENSE else known.senses
                    words[word] = replace(known, candidates=(*known.candidates, picture), senses=senses)
        return words

    def _from_own_names(self) -> dict[str, Meaning]:
        named = defaultdict(list)
        for picture, name in own_names(self.language).items():
            if not _SKIN_TONE.search(picture):
                named[folded(name)].append(picture)
        words = {}
        for word, pictures in named.items():
            plain = [picture for picture in pictures if picture in nouns() or not _MISLEADING.match(picture)]
            words[word] = Meaning(plain[0] if len(plain) == 1 else None, tuple(pictures), True)
        return words

    @cached_property
    def _unaccented(self) -> dict[str, list[Meaning]]:
        """As typed on a keyboard without them."""
        words = defaultdict(list)
        for word, meaning in self._words.items():
            words[word.translate(_UMLAUTS) if self.language == "de" else unaccented(word)].append(meaning)
        return dict(words)

    @cached_property
    def _by_part(self) -> dict[str, list[str]]:
        parts: dict[str, list[str]] = defaultdict(list)
        for word, meaning in self._words.items():
            for part in word.split() if meaning.sure in nouns() else ():
                parts[part] += meaning.pictures[:1]
        return dict(parts)


@cache
def dictionary(language: str) -> Dictionary:
    return Dictionary(language)


def known_languages() -> list[str]:
    return list(dict.fromkeys([*table_languages(), *named_languages()]))


def coded_picture(code: str, language: str) -> str | None:
    """The emoji that a :code: stands for, in English or in the words' language."""
    name = code.strip(":").replace("_", " ").casefold()
    named = (dictionary(code).look_up(name).sure for code in (language, "en"))
    return english_codes().get(name) or next((sign for sign in named if sign and emoji_file(sign)), None)


def _without_verbs(meaning: Meaning) -> Meaning:
    def kept(signs: Iterable[str]) -> tuple[str, ...]:
        return tuple(sign for sign in signs if _topic(sign) != VERBS)

    rows = kept(meaning.rows)
    return replace(
        meaning,
        sure=next(iter(rows), None),
        candidates=kept(meaning.candidates),
        senses=kept(meaning.senses),
        closer=meaning.closer if len(rows) > 1 else None,
    )


def _joined(groups: Iterable[Iterable[str]]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(chain.from_iterable(groups)))


class Key(NamedTuple):
    column: int  # from 0
    language: str


def key_columns(columns: Sequence[Sequence[str]], stated: str, is_certain: bool) -> list[Key]:
    """The columns whose language is recognised. A word in one language is often another thing in the next.

    `is_certain` says that the user named the language, which then holds for a column whatever its hits.
    """
    hits = [_hits(cells, stated) for cells in columns]
    own = max(range(len(columns)), key=hits.__getitem__)
    found = {}
    for at, cells in enumerate(columns):
        language, filled = stated, len(_sample(cells))
        if hits[at] * _CLEAR_LEAD < filled:
            other = max(known_languages(), key=lambda code: _hits(cells, code))
            if _hits(cells, other) >= max(_LEAST_HITS, _CLEAR_LEAD * hits[at]):
                language = other
        count = _hits(cells, language)
        is_stated = at == own and language == stated
        if (is_stated and is_certain) or filled < _LONG_LIST or count >= _FEW_KNOWN * filled:
            found[Key(at, language)] = count if is_stated or count >= _LEAST_HITS else 0
    best = max(found.values(), default=0)
    return [
        key for key, count in found.items() if count >= _FAIR_SHARE * best and (count or key.column == own)
    ]


def meaning_of(row: Sequence[str], keys: Sequence[Key]) -> Meaning:
    """Sure only if all that know the row agree. One may settle what another leaves open."""
    entries = [(row[at], language) for at, language in keys if row[at]]
    meanings = [dictionary(language).look_up(entry) for entry, language in entries]
    if any(has_article(*entry) for entry in entries):  # "das Arbeitszimmer" is not "to study"
        meanings = list(map(_without_verbs, meanings))
    known = [meaning for meaning in meanings if meaning.pictures]
    candidates = tuple(dict.fromkeys(picture for meaning in known for picture in meaning.pictures))
    if not known:
        return Meaning(None, next((dictionary(language).similar(entry) for entry, language in entries), ()))
    if settled := _settled_by_translation(entries, meanings):
        return replace(settled, candidates=candidates)
    agreed = [one for one in known if one.sure and all(one.sure in other.pictures for other in known)]
    if not agreed:  # "Kuchen" and "pastel" have different emoji, but one closer picture
        agreed = [Meaning(sign) for sign in known[0].rows if all(sign in one.rows for one in known)]
    is_action = bool(agreed) and _topic(agreed[0].sure) == VERBS
    objections = (
        _speaks_against(entry, one, at > 0, is_action)
        for at, (entry, one) in enumerate(zip(entries, meanings, strict=True))
    )
    if any(objections):
        return Meaning(None, candidates)
    senses = tuple(sign for sign in candidates if all(sign in (one.sure, *one.senses) for one in known))
    if not agreed:  # the neighbours cannot tell in which sense a translation alone is meant
        return Meaning(None, candidates, senses=senses if meanings[0].pictures else ())
    return replace(agreed[0], candidates=candidates, senses=senses)


def _settled_by_translation(
    entries: Sequence[tuple[str, str]], meanings: Sequence[Meaning]
) -> Meaning | None:
    """Where the word and its translation are nearly one thing, or would be but for their remarks."""
    if len(meanings) != 2 or (headwords(*entries[1]).is_noun is False and not meanings[1].sure):
        return None
    word, translation = (one.rows or one.but_for_remarks for one in meanings)
    if set(meanings[0].rows) & set(meanings[1].rows):
        return None  # they simply agree
    if not meanings[1].pictures:  # "a fancy hat" is a hat
        text, language = entries[1]
        translation = dictionary(language).look_up(without_remarks(text).rpartition(" ")[2]).rows
    # "der Tisch" beside "desk" is still a table.
    topics = {_topic(rows[0]).replace("school", "home") for rows in (word, translation) if rows}
    is_akin = bool(translation) and len(topics) == 1 and not (topics & _NEVER_AKIN or meanings[0].senses)
    shared = [sign for sign in word or meanings[0].senses if sign in translation]
    rows = word if word and (shared or is_akin) else shared[: len(shared) == 1]
    return Meaning(rows[0], closer=(rows[0], rows[-1]) if rows[1:] else None) if rows else None


def in_context(meanings: Sequence[Meaning]) -> list[Meaning]:
    """Lists go by topic, so a word's neighbours tell its sense: among colours, orange is no fruit."""
    clear = [(at, _topic(one.sure)) for at, one in enumerate(meanings) if one.sure and len(one.senses) < 2]
    places = [at for at, _ in clear]

    def settled(at: int, meaning: Meaning) -> Meaning:
        middle = bisect(places, at)
        around = (one for one in clear[max(0, middle - _NEIGHBOURS) : middle + _NEIGHBOURS] if one[0] != at)
        near = sorted(around, key=lambda one: abs(one[0] - at))[:_NEIGHBOURS]
        topics = Counter(topic for place, topic in near if abs(place - at) <= _FURTHEST and topic != NO_TOPIC)
        fitting = [sign for sign in meaning.senses if topics[_topic(sign)] >= _AGREEING]
        if len(fitting) == 1:
            return replace(
                meaning, sure=fitting[0], is_plain_name=meaning.is_plain_name and meaning.sure in fitting
            )
        # Where two topics meet, either sense may be meant.
        is_contested = any(
            topics[_topic(sign)] > max(1, topics[_topic(meaning.sure)]) for sign in meaning.senses
        )
        return replace(meaning, sure=None) if is_contested else meaning

    return [settled(at, one) if set(one.senses) - {one.sure} else one for at, one in enumerate(meanings)]


def _topic(picture: str | None) -> str:
    return nouns()[picture].topic if picture in nouns() else NO_TOPIC


def _speaks_against(entry: tuple[str, str], meaning: Meaning, is_translation: bool, is_action: bool) -> bool:
    """On the picture that another column names: "buchen" beside "book", or "dirt" beside "la tierra"."""
    text, language = entry
    words, remarks, is_noun = headwords(text, language)
    if (is_noun is False or remarks) and not meaning.sure:
        return True
    if meaning.pictures:
        return False
    is_verb = not is_noun and any(looks_like_a_verb(word, language) for word in words)
    return (is_verb and not is_action) or (is_translation and language == "en")


def _sample(cells: Sequence[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, cells)))[:_SAMPLE]


def _hits(cells: Sequence[str], language: str) -> int:
    return sum(bool(dictionary(language).look_up(cell).pictures) for cell in _sample(cells))
