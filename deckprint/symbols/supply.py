"""The symbols that a config names."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, zip_longest

from deckprint.config.defaults import inks_used
from deckprint.config.root import Config
from deckprint.config.symbol_sections import SymbolItem
from deckprint.config.values import NO_TINT
from deckprint.deck.lock import read_lock
from deckprint.designs.settings import choose_designs
from deckprint.drawing.emoji import emoji_file
from deckprint.messages.languages import ENGLISH, Language, base_language
from deckprint.messages.problems import InputError, Problems, concerning, problem
from deckprint.messages.reporting import Reporter
from deckprint.model import Source, Sources
from deckprint.symbols.casting import named
from deckprint.symbols.colouring import colour_words, deal_tints, in_black, without_tints
from deckprint.symbols.kinds.built_in import classic_files
from deckprint.symbols.kinds.shape import SHAPE_COUNT, shape_source
from deckprint.symbols.lister import Lister
from deckprint.symbols.lists.rows import ListRow
from deckprint.symbols.names.dictionary import Meaning, dictionary
from deckprint.symbols.names.illustrating import meanings_of, pictures_among
from deckprint.symbols.names.nouns import bare, plain_name, theme
from deckprint.symbols.names.pairing import (
    rows_after_choices,
    themes_with_chosen_pictures,
    with_chosen_pictures,
)
from deckprint.symbols.names.spelling import folded
from deckprint.symbols.settings import entry_of, lister_for, players_language, style_of
from deckprint.system.file_kinds import NAMED_PICTURE


@dataclass(frozen=True)
class Supply:
    listed: list[Sources]
    endless: bool  # built-in shapes follow the listed symbols
    rows: dict[int, ListRow] = field(default_factory=dict)  # by place in `listed`, for symbols from a list
    meanings: dict[int, Meaning] = field(default_factory=dict)  # likewise, for words that want a picture
    fillers: int = 0  # so many at the end of `listed` come from themes
    keys: list[str] = field(default_factory=list)  # of the item that each of the others comes from

    @property
    def count(self) -> int | None:
        return None if self.endless else len(self.listed)

    @property
    def own(self) -> list[Sources]:
        return self.listed[: len(self.listed) - self.fillers]

    def spare(self, used: Iterable[int]) -> list[Source]:
        """The first face of each of the user's own symbols that a deck leaves over."""
        taken = set(used)
        return [faces[0] for at, faces in enumerate(self.own) if at not in taken]

    def leaders(self, left_over: Sequence[str]) -> set[int]:
        """The places of the user's own symbols that are to be the largest, unless they are to be left over."""
        own = enumerate(self.own)
        ranked = {at: faces for at, faces in own if any(face.rank == "largest" for face in faces)}
        return set(ranked).difference(*(named(name, ranked) for name in left_over))

    def first(self, count: int, language: Language = ENGLISH) -> list[Sources]:
        lacking = count - len(self.listed) if self.endless else 0
        if lacking > SHAPE_COUNT:
            raise InputError("too-few-shapes", "symbols", have=SHAPE_COUNT, needed=lacking)
        return [*self.listed[:count], *((shape_source(number, language),) for number in range(lacking))]


def list_supply(config: Config, reporter: Reporter) -> Supply:
    items = config.symbols if config.symbols is not None else _implied_items(config)
    endless = bool(items) and (items[-1].builtin or "").lower() == "shapes"
    if endless and (style := style_of(items[-1], config)):
        raise InputError("shapes-take-no-style", "symbols", setting=next(iter(style)))
    keyed = {f"symbols.{at}": item for at, item in enumerate(items[: len(items) - endless])}
    lister = lister_for(config, reporter)
    listed = lister.list_all([entry_of(item, key, config) for key, item in keyed.items() if not item.theme])
    unused = lister.styler.unused_overrides()
    if config.pictures.strict:
        unused.raise_any()
    for idle in unused:
        reporter.note_of(idle)
    meanings: dict[int, Meaning] = {}
    typed, rows = listed, lister.rows
    if config.text.illustrate:
        listed, declined = with_chosen_pictures(typed, config, lister)
        rows = rows_after_choices(rows, typed, listed)
        is_certain = bool(config.text.language) or "language" in config.model_fields_set
        meanings = meanings_of(listed, lister.rows, lister.language, is_certain, reporter)
        meanings = {at: meaning for at, meaning in meanings.items() if at not in declined}
    themes = {key: item for key, item in keyed.items() if item.theme}
    fillers = theme_symbols(themes, listed, meanings, config, lister) if themes else []
    if config.text.illustrate:
        fillers = themes_with_chosen_pictures(fillers, typed, config, lister)
    _review_colours(config, [*listed, *fillers], reporter)
    supply = Supply([*listed, *fillers], endless, rows, meanings, len(fillers), lister.keys)
    return _with_last(supply, config.design.left_over, reporter) if config.design.left_over else supply


def _implied_items(config: Config) -> tuple[SymbolItem, ...]:
    """The names on a list of cards are its symbols, unless they are numbers or all name built-in pictures."""
    classic = (SymbolItem(builtin="classic"),)
    names = choose_designs(config, None, Reporter())[0].names if config.design.file else ()
    if all(map(str.isdecimal, names)) or all(name.casefold() in classic_files() for name in names):
        return classic
    if (lock := read_lock(config)) and all(faces[0].source.kind == "builtin" for faces in lock.pictures):
        return classic
    return tuple(
        SymbolItem(guess=name, name=name)
        if emoji_file(name) or NAMED_PICTURE.search(name)
        else SymbolItem(text=name)
        for name in names
    )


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
    )


def _review_colours(config: Config, listed: list[Sources], reporter: Reporter) -> None:
    if config.print.color == "rgb" and inks_used(config):
        reporter.note_of(problem("inks-approximated", shop=config.print.shop != "none"))
    has_own_tints = any(face.tint not in (None, NO_TINT) for faces in listed for face in faces)
    if config.design.kind == "colourings" and (config.pictures.tint or has_own_tints):
        reporter.warn_of(problem("tint-unused", "pictures.tint" if config.pictures.tint else "design.kind"))


def source_of(item: SymbolItem, key: str, config: Config, reporter: Reporter) -> Source:
    """One picture, emoji or word outside the deck's symbols, styled as they are."""
    lister = lister_for(config, reporter, may_skip=False)
    listed = with_colours(lister.list_all([entry_of(item, key, config)]), config)
    if len(listed) != 1:
        raise InputError("not-one-picture", key, count=len(listed))
    return listed[0][0]


def with_colours(symbols: list[Sources], config: Config) -> list[Sources]:
    """With their colours and underlines settled."""
    underline = {"always": True, "never": False}.get(config.text.underline)
    symbols = deal_tints(symbols, config.pictures.tint, config.card.background)
    symbols = without_tints(symbols) if config.design.kind == "colourings" else symbols
    symbols = colour_words(symbols, config.text.color, config.card.background, underline)
    return in_black(symbols) if config.print.color == "black" else symbols


def theme_symbols(
    items: Mapping[str, SymbolItem],
    own: Sequence[Sources],
    meanings: Mapping[int, Meaning],
    config: Config,
    lister: Lister,
) -> list[Sources]:
    """Several themes take turns. Whatever the user's own symbols show or name is left out."""
    problems, lists = Problems(), []
    for key, item in items.items():
        with problems.gather(), concerning(key):
            lists.append([(sign, style_of(item, config)) for sign in theme(item.theme or "")])
    problems.raise_any()
    faces = list(chain.from_iterable(own))
    # Beside a photo called dog.jpg, 🐕 would be a second dog.
    named = [
        dictionary(lister.language).look_up(face.name) for face in faces if face.kind in ("text", "picture")
    ]
    taken = pictures_among(faces) | {
        sign for meaning in (*meanings.values(), *named) for sign in meaning.pictures
    }
    words = {folded(face.name) for face in faces}
    has_words = config.text.illustrate is True or config.design.faces == "split"
    language = lister.language if has_words else base_language(players_language(config).code)
    symbols: list[Sources] = []
    for sign, style in filter(None, chain.from_iterable(zip_longest(*lists))):
        name = plain_name(sign, language)
        if bare(sign) not in taken and folded(name) not in words:
            taken.add(bare(sign))
            words.add(folded(name))
            picture = lister.styler.offered(sign, {**style, "name": name})
            symbols.append((picture, lister.styler.word(name, style)) if has_words else (picture,))
    return symbols
