"""What a config says about the deck itself: its design, its symbols, their layout, and what its record holds."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, cast

from deckprint.config import sections
from deckprint.config.keys import with_paths
from deckprint.config.presets import SHOPS
from deckprint.config.root import Config
from deckprint.config.values import NamesPath
from deckprint.designs.settings import DesignSettings, design_settings
from deckprint.drawing.geometry import CardShape
from deckprint.drawing.inks import with_inks_spelled_out
from deckprint.drawing.svg_cleaning import picture_hash_at
from deckprint.layout.settings import LayoutOptions, layout_options
from deckprint.messages.reporting import Reporter
from deckprint.symbols.lists.cards import listed_cards
from deckprint.symbols.settings import SymbolSettings, symbol_settings
from deckprint.system.file_kinds import FONT_FILES, LOCK_SUFFIX, is_path
from deckprint.system.files import Locator


@dataclass(frozen=True)
class DeckSettings:
    name: str
    design: DesignSettings
    symbols: SymbolSettings
    layout: LayoutOptions
    moves: Mapping[int, Mapping[str, sections.Move]]  # by card and name
    shape: CardShape
    sets: int
    dpi: int
    has_pattern: bool
    lock_file: Path | None  # None for a config that is no file's
    replacements: Mapping[str, str]
    shop: str
    typed_keys: frozenset[str]  # of those that a shop sets otherwise
    files: Mapping[str, str | None]  # by key: those beside the symbols that show on a card
    stored: dict[str, Any]  # the whole config, as deck.json keeps it

    @property
    def locator(self) -> Locator:
        return self.symbols.locator

    def hash_of(self, key: str) -> str | None:
        typed = self.files[key]
        return picture_hash_at(self.locator.existing(typed, key)) if typed else None

    def shop_behind(self, key: str) -> str | None:
        """The shop, if it has set the key and the user has not."""
        return SHOPS[self.shop].title if self.shop in SHOPS and key not in self.typed_keys else None


def deck_settings(config: Config, reporter: Reporter, symbols: SymbolSettings | None = None) -> DeckSettings:
    origin, font = config.origin, config.text.font
    stored = config.model_dump(exclude_none=True, exclude={"output": {"folder"}})
    return DeckSettings(
        name=config.name,
        design=design_settings(
            config, listed_cards(config.design, config.locator, config.stated_languages, reporter)
        ),
        symbols=symbols or symbol_settings(config),
        layout=layout_options(config),
        moves=config.layout.moves,
        shape=config.card.geometry,
        sets=config.sets,
        dpi=config.print.dpi,
        has_pattern=bool(config.back and config.back.pattern),
        lock_file=Path(origin.file).with_suffix(LOCK_SUFFIX) if origin.file else None,
        replacements=config.lock.replace,
        shop=config.print.shop,
        typed_keys=frozenset(
            key
            for key in ("card.size", "card.shape", "card.margin")
            if key in origin.lines or origin.is_overridden(key)
        ),
        files={
            "back.image": config.back.image if config.back else None,
            "card.image": config.card.image.file if config.card.image else None,
            "text.font": font if font and is_path(font, FONT_FILES) else None,
        },
        stored=cast(dict[str, Any], with_inks_spelled_out(_portable(stored, config.locator))),
    )


def _portable(settings: dict[str, Any], locator: Locator) -> Any:
    """With every path made relative."""

    def relative(_: str, typed: str, mark: NamesPath) -> str:
        path = locator.peek(typed) if mark.applies(typed, locator) else None
        if path is None:
            return typed
        # Without its slash, a folder would read as a word.
        return f"{locator.relative(path)}/" if mark.only_if and path.is_dir() else locator.relative(path)

    return with_paths(settings, relative)
