"""A config's keys as the plain entries and styles that `Lister` takes."""

from dataclasses import fields, replace
from typing import Any

from pydantic import BaseModel

from deckprint.config.root import Config
from deckprint.config.symbol_sections import SymbolItem
from deckprint.drawing.colours import KEYLINE, WHITE, contrast, soft_ink_on
from deckprint.engines.models import SUBJECT_MODELS
from deckprint.messages.languages import Language, base_language, built_in_language, language_from
from deckprint.messages.problems import InputError
from deckprint.messages.reporting import Reporter
from deckprint.model import Source
from deckprint.symbols.entries import Entry
from deckprint.symbols.lister import Lister
from deckprint.symbols.lists.words import ListReading
from deckprint.symbols.photos.finder import Finder
from deckprint.symbols.styling import Styles
from deckprint.system.file_kinds import CATALOGUE_FILES, FONT_FILES, is_path
from deckprint.system.files import Locator

_STYLE = {"skip", *(setting.name for setting in fields(Source))}
_EDGE = 0.012  # of a flag's size
_PALE = 1.25  # on a card with less contrast, a head's white band gets a grey edge


def lister_for(config: Config, reporter: Reporter, may_skip: bool = True) -> Lister:
    overrides = {name: style_of(own, config) for name, own in config.pictures.overrides.items()}
    picture_style = style_of(config.pictures, config)
    del picture_style["tint"]  # dealt later, once all the pictures are known
    if "outline" not in config.pictures.model_fields_set:
        del picture_style["outline"]
    language = words_language(config)
    is_pale = contrast(WHITE, config.card.background) < _PALE
    styler = Styles(
        picture_style=picture_style,
        text_style={
            "font": _portable_font(config.text.font, config.locator),
            "spacing": config.text.spacing,
            "language": None if language == "en" else language,
        },
        head_style={"outline": WHITE, "keyline": KEYLINE if is_pale else None},
        edge_style={"outline": KEYLINE, "outline_width": _EDGE} if is_pale else {},
        overrides=overrides if may_skip else {name: own | {"skip": False} for name, own in overrides.items()},
    )
    return Lister(
        config.locator,
        reporter,
        styler,
        finder_for(config),
        language=base_language(language),
        wants_pictures=bool(config.text.illustrate),
    )


def finder_for(config: Config) -> Finder:
    model = config.pictures.model
    return Finder(model if model in SUBJECT_MODELS else config.locator.existing(model, "pictures.model"))


def _portable_font(font: str | None, locator: Locator) -> str | None:
    """A font's name as it is, or its file without any absolute path."""
    return locator.portable(font) if font and is_path(font, FONT_FILES) else font


def entry_of(item: SymbolItem, key: str, config: Config) -> Entry:
    entry = Entry(
        "guess",
        item.guess or "",
        style=style_of(item, config),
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
            key_column=item.key_column,
        ),
    )
    if item.faces:
        return replace(entry, kind="faces", faces=tuple(entry_of(face, key, config) for face in item.faces))
    if path := item.file or item.picture or item.folder:
        return replace(entry, kind="path", value=path)
    if item.heads:
        return replace(entry, kind="heads", value=item.heads, names=item.names or ())
    if item.builtin:
        return replace(entry, kind="builtin", value=item.builtin)
    if item.math is not None:
        return replace(entry, kind="math", value=item.math)
    if item.theme:
        raise InputError("theme-is-no-face", key)
    return replace(entry, kind="text", value=item.text) if item.text else entry


def style_of(section: BaseModel, config: Config) -> dict[str, Any]:
    style = {key: value for key, value in section if key in _STYLE and value is not None}
    if "outline" in style:
        contrasting = soft_ink_on(config.card.background)
        style["outline"] = {"none": None, "auto": contrasting}.get(style["outline"], style["outline"])
    if "font" in style:
        style["font"] = _portable_font(style["font"], config.locator)
    if "mask" in style:
        style["mask"] = config.locator.portable(style["mask"])
    return style


def players_language(config: Config) -> Language:
    if is_path(config.language, CATALOGUE_FILES):
        return language_from(config.locator.existing(config.language, "language"))
    return built_in_language(base_language(config.language))


def words_language(config: Config) -> str:
    return config.text.language or players_language(config).code
