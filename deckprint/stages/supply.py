"""The symbols that a config names."""

from dataclasses import dataclass, field, fields, replace
from typing import Any

from pydantic import BaseModel

from deckprint.config.model import Config
from deckprint.config.symbol_sections import SymbolItem
from deckprint.errors import InputError
from deckprint.graphics.colors import WHITE, contrast, soft_ink_on
from deckprint.model import Source, Sources
from deckprint.photos.finder import Finder
from deckprint.photos.models import SUBJECT_MODELS
from deckprint.reporting import Reporter
from deckprint.support.file_kinds import FONT_FILES, is_path
from deckprint.support.files import Locator
from deckprint.symbols.casting import dress_words
from deckprint.symbols.list_review import ListRow
from deckprint.symbols.lister import Entry, Lister
from deckprint.symbols.shapes import SHAPE_COUNT, shape_source
from deckprint.symbols.word_lists import ListReading

_STYLE = {"skip", *(setting.name for setting in fields(Source))}
_PALE, _KEYLINE = 1.25, "#8d9199"  # on a card with less contrast, a head's white band gets a grey edge


@dataclass(frozen=True)
class Supply:
    listed: list[Sources]
    endless: bool  # built-in shapes follow the listed symbols
    rows: dict[int, ListRow] = field(default_factory=dict)  # by place in `listed`, for symbols from a list

    @property
    def count(self) -> int | None:
        return None if self.endless else len(self.listed)

    def first(self, count: int) -> list[Sources]:
        lacking = count - len(self.listed) if self.endless else 0
        if lacking > SHAPE_COUNT:
            raise InputError("too-few-shapes", "symbols", have=SHAPE_COUNT, needed=lacking)
        return [*self.listed[:count], *((shape_source(number),) for number in range(lacking))]


def list_supply(config: Config, reporter: Reporter) -> Supply:
    items = config.symbols if config.symbols is not None else (SymbolItem(builtin="classic"),)
    endless = bool(items) and (items[-1].builtin or "").lower() == "shapes"
    if endless and (style := _style(items[-1], config)):
        raise InputError("shapes-take-no-style", "symbols", setting=next(iter(style)))
    entries = [_entry(item, f"symbols.{at}", config) for at, item in enumerate(items[: len(items) - endless])]
    lister = _lister(config, reporter)
    listed = lister.list_all(entries)
    lister.require_overrides_used()
    return Supply(listed, endless, lister.rows)


def source_of(item: SymbolItem, key: str, config: Config, reporter: Reporter) -> Source:
    """One picture, emoji or word outside the deck's symbols, styled as they are."""
    listed = dressed(_lister(config, reporter, may_skip=False).list_all([_entry(item, key, config)]), config)
    if len(listed) != 1:
        raise InputError("not-one-picture", key, count=len(listed))
    return listed[0][0]


def _lister(config: Config, reporter: Reporter, may_skip: bool = True) -> Lister:
    overrides = {name: _style(own, config) for name, own in config.pictures.overrides.items()}
    picture_style = _style(config.pictures, config)
    if "outline" not in config.pictures.model_fields_set:
        del picture_style["outline"]
    is_pale = contrast(WHITE, config.card.background) < _PALE
    return Lister(
        config.locator,
        reporter,
        picture_style=picture_style,
        text_style={"font": _portable_font(config.text.font, config.locator)},
        head_style={"outline": WHITE, "keyline": _KEYLINE if is_pale else None},
        finder=finder_for(config),
        overrides=overrides if may_skip else {name: own | {"skip": False} for name, own in overrides.items()},
    )


def finder_for(config: Config) -> Finder:
    model = config.pictures.model
    return Finder(model if model in SUBJECT_MODELS else config.locator.existing(model, "pictures.model"))


def dressed(symbols: list[Sources], config: Config) -> list[Sources]:
    """With the words' colours and underlines settled."""
    underline = {"always": True, "never": False}.get(config.text.underline)
    return dress_words(symbols, config.text.color, config.card.background, underline)


def _portable_font(font: str | None, locator: Locator) -> str | None:
    """A font's name as it is, or its file without any absolute path."""
    return locator.portable(font) if font and is_path(font, FONT_FILES) else font


def _entry(item: SymbolItem, key: str, config: Config) -> Entry:
    entry = Entry(
        "guess",
        item.guess or "",
        style=_style(item, config),
        key=key,
        reading=ListReading(
            sheet=item.sheet,
            encoding=item.encoding,
            delimiter=item.delimiter,
            header=item.header,
            columns=item.columns or (),
            picture_columns=item.picture_columns,
            name_column=item.name_column,
            as_typed=item.as_typed,
        ),
    )
    if item.faces:
        return replace(entry, kind="faces", faces=tuple(_entry(face, key, config) for face in item.faces))
    if path := item.file or item.picture or item.folder:
        return replace(entry, kind="path", value=path)
    if item.heads:
        return replace(entry, kind="heads", value=item.heads, names=item.names or ())
    if item.builtin:
        return replace(entry, kind="builtin", value=item.builtin)
    return replace(entry, kind="text", value=item.text) if item.text else entry


def _style(section: BaseModel, config: Config) -> dict[str, Any]:
    style = {key: value for key, value in section if key in _STYLE and value is not None}
    if "outline" in style:
        contrasting = soft_ink_on(config.card.background)
        style["outline"] = {"none": None, "auto": contrasting}.get(style["outline"], style["outline"])
    if "font" in style:
        style["font"] = _portable_font(style["font"], config.locator)
    if "mask" in style:
        style["mask"] = config.locator.portable(style["mask"])
    return style
