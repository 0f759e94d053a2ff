"""The symbols that a config names."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from deckprint.config.presets import DRAWN_FORMS
from deckprint.config.symbol_sections import SymbolItem
from deckprint.config.values import NO_TINT
from deckprint.messages.languages import ENGLISH, Language
from deckprint.messages.problems import InputError, problem
from deckprint.messages.reporting import Reporter
from deckprint.model import Source, Sources
from deckprint.symbols.casting import named
from deckprint.symbols.kinds.figure import SHAPE_COUNT, Figure
from deckprint.symbols.lists.rows import ListRow
from deckprint.symbols.lists.words import WordList
from deckprint.symbols.loading import Lister
from deckprint.symbols.names.dictionary import Meaning
from deckprint.symbols.names.illustrating import (
    drawn_meanings,
    meanings_of,
    rows_after_choices,
    themes_with_chosen_pictures,
    with_chosen_pictures,
)
from deckprint.symbols.settings import Entry, SymbolSettings
from deckprint.symbols.themes import spelled_out, theme_symbols


@dataclass(frozen=True)
class Supply:
    listed: list[Sources]
    endless: bool  # built-in shapes follow the listed symbols
    rows: dict[int, ListRow] = field(default_factory=dict)  # by place in `listed`, for symbols from a list
    meanings: dict[int, Meaning] = field(default_factory=dict)  # likewise, for words that want a picture
    fillers: int = 0  # so many at the end of `listed` come from themes, or fill the deck up
    keys: list[str] = field(default_factory=list)  # of the item that each of the others comes from
    lists: tuple[WordList, ...] = ()
    stock: frozenset[int] = frozenset()  # the places of the whole built-in set, which nobody misses
    unwanted: frozenset[int] = frozenset()  # of those that `design.left_over` names
    reserve: "Supply | None" = None  # what `design.filler` names

    @property
    def count(self) -> int | None:
        return None if self.endless else len(self.listed)

    @property
    def own(self) -> list[Sources]:
        return self.listed[: len(self.listed) - self.fillers]

    @property
    def needed(self) -> list[int]:
        """The places of those that must not be left out."""
        return sorted(set(range(len(self.own))) - self.stock - self.unwanted)

    def spare(self, used: Iterable[int]) -> list[Source]:
        """The first face of each of the user's own symbols that a deck leaves over."""
        taken = set(used)
        return [faces[0] for at, faces in enumerate(self.own) if at not in taken]

    @property
    def leaders(self) -> set[int]:
        """The places of the user's own symbols that are to be the largest, unless they are to be left over."""
        ranked = {at for at, faces in enumerate(self.own) if any(face.rank == "largest" for face in faces)}
        return ranked - self.unwanted

    def first(self, count: int, language: Language = ENGLISH) -> list[Sources]:
        lacking = count - len(self.listed) if self.endless else 0
        if lacking > SHAPE_COUNT:
            raise InputError("too-few-shapes", "symbols", have=SHAPE_COUNT, needed=lacking)
        offered = [*self.listed[:count], *((Figure.numbered(number, language),) for number in range(lacking))]
        # A theme by itself is the deck, and fills nothing up.
        own = len(self.own) or len(offered)
        return [*offered[:own], *map(as_filler, offered[own:])]

    def followed_by(self, fillers: Sequence[Sources]) -> "Supply":
        listed = [*self.listed, *map(as_filler, fillers)]
        return replace(self, listed=listed, fillers=self.fillers + len(fillers))


def as_filler(faces: Sources) -> Sources:
    return tuple(replace(face, filler=True) for face in faces)


def _entries(items: Sequence[SymbolItem], key: str, settings: SymbolSettings) -> tuple[list[Entry], bool]:
    """And whether shapes follow them."""
    entries = [settings.entry(item, f"{key}.{at}") for at, item in enumerate(items)]
    endless = bool(entries) and _is_built_in(entries[-1], "shapes")
    if endless and (style := entries.pop().style):
        raise InputError("shapes-take-no-style", key, setting=next(iter(style)))
    return spelled_out(entries, settings), endless


def _is_built_in(entry: Entry, name: str) -> bool:
    return (entry.given_as, entry.value.lower()) == ("builtin", name)


def list_supply(settings: SymbolSettings, reporter: Reporter) -> Supply:
    entries, endless = _entries(settings.items or (), "symbols", settings)
    filling, is_filling_endless = _entries(settings.filler, "design.filler", settings)
    lister = Lister(settings, reporter)
    listed = lister.list_all([entry for entry in entries if entry.given_as != "theme"])
    reserve = replace(lister, rows={}, keys=[], lists=[]).list_all(
        [entry for entry in filling if entry.given_as != "theme"]
    )
    unused = lister.unused_overrides()
    if settings.pictures.strict:
        unused.raise_any()
    for idle in unused:
        reporter.note_of(idle)
    meanings: dict[int, Meaning] = {}
    typed, rows = listed, lister.rows
    if settings.text.illustrate:
        listed, declined = with_chosen_pictures(typed, settings, reporter)
        rows = rows_after_choices(rows, typed, listed)
        if (form := settings.text.illustrate) in DRAWN_FORMS:
            wanting = {at: faces for at, faces in enumerate(listed) if at not in declined}
            meanings = drawn_meanings(wanting, str(form), settings.words_language)
        else:
            meanings = meanings_of(
                listed, lister.rows, settings.words_language, settings.is_language_stated, reporter
            )
        meanings = {at: meaning for at, meaning in meanings.items() if at not in declined}
    themes = [entry for entry in entries if entry.given_as == "theme"]
    fillers, meant = theme_symbols(themes, listed, meanings, settings) if themes else ([], {})
    if settings.text.illustrate:
        fillers, meant = themes_with_chosen_pictures(fillers, meant, [*typed, *reserve], settings, reporter)
        reserve, _ = with_chosen_pictures(reserve, settings, reporter)
    if themes := [entry for entry in filling if entry.given_as == "theme"]:
        further, their_meanings = theme_symbols(themes, [*listed, *fillers, *reserve], meanings, settings)
        reserve, meant = [*reserve, *further], meant | their_meanings
    meanings |= {at: meant[faces] for at, faces in enumerate(fillers, len(listed)) if faces in meant}
    whole_sets = {entry.key for entry in entries if _is_built_in(entry, "classic")}
    supply = Supply(
        [*listed, *fillers],
        endless,
        rows,
        meanings,
        len(fillers),
        lister.keys,
        tuple(lister.lists),
        stock=frozenset(at for at, key in enumerate(lister.keys) if key in whole_sets),
        reserve=Supply(
            reserve,
            is_filling_endless,
            meanings={at: meant[faces] for at, faces in enumerate(reserve) if faces in meant},
        ),
    )
    has_own_tints = any(face.tint not in (None, NO_TINT) for faces in supply.listed for face in faces)
    if settings.in_colourings and (settings.pictures.tint or has_own_tints):
        reporter.warn_of(problem("tint-unused", "pictures.tint" if settings.pictures.tint else "design.kind"))
    return _with_last(supply, settings.left_over, reporter) if settings.left_over else supply


def _with_last(supply: Supply, names: Sequence[str], reporter: Reporter) -> Supply:
    """A theme's symbols still come after all of the user's own."""
    places, own = dict(enumerate(supply.listed)), len(supply.own)
    found = {name: named(name, places) for name in names}
    if unknown := [name for name in names if not found[name]]:
        reporter.note_of(problem("left-over-unknown", "design.left_over", names=unknown))
    last = {at for some in found.values() for at in some}
    order = sorted(places, key=lambda at: (at >= own, at in last))
    return replace(
        supply,
        listed=[supply.listed[at] for at in order],
        rows={new: supply.rows[old] for new, old in enumerate(order) if old in supply.rows},
        meanings={new: supply.meanings[old] for new, old in enumerate(order) if old in supply.meanings},
        keys=[supply.keys[at] for at in order[:own]],
        stock=frozenset(new for new, old in enumerate(order) if old in supply.stock),
        unwanted=frozenset(new for new, old in enumerate(order) if old in last),
    )
