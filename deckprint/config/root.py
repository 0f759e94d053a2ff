"""The whole config."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import Field, ModelWrapValidatorHandler, PrivateAttr, model_validator

from deckprint.config import sections
from deckprint.config.presets import EXTRAS
from deckprint.config.sections import BoxSection, LabelSection, LockSection, Rules, TitleSection
from deckprint.config.symbol_sections import Pictures, SymbolItem, Words, symbol_items
from deckprint.config.values import (
    MOST_CARDS,
    MOST_PER_CARD,
    MOST_SETS,
    NamedColors,
    Section,
    Text,
    Translation,
    Whole,
    as_list,
    colors_named,
    reading,
    row_of,
    truth,
)
from deckprint.messages.languages import Language, base_language, built_in_language, language_from
from deckprint.messages.problems import InputError, Problem
from deckprint.system.file_kinds import CATALOGUE_FILES, is_path
from deckprint.system.files import Locator

Destination = str | os.PathLike[str] | None

_UNNAMED = "deck"


@dataclass(frozen=True)
class Origin:
    """Where a config came from."""

    locator: Locator = field(default_factory=lambda: Locator(Path()))
    file: str = ""
    lines: dict[str, int] = field(default_factory=dict)
    overridden: tuple[str, ...] = ()
    warnings: tuple[Problem, ...] = ()

    def is_overridden(self, key: str) -> bool:
        return any(f"{key}.".startswith(f"{typed}.") for typed in self.overridden)

    def located(self, problem: Problem) -> Problem:
        """With the place of its key, or of the nearest key around it."""
        key = problem.key
        if problem.file or not key:
            return problem
        shown = key
        for single in (name for name in ("symbols", "design.filler") if f"{name}.0" not in self.lines):
            shown = shown.replace(f"{single}.0", single)
        if self.is_overridden(key):
            return replace(problem, key=shown, file="--set")
        key = shown
        while key and key not in self.lines:
            key = key.rpartition(".")[0]
        shown = re.sub(r"^(symbols|design.filler|extras|sheet.marks|output.formats)\.\d+$", r"\1", shown)
        return replace(problem, key=shown, file=self.file, line=self.lines[key] if key else None)

    def error(self, error: InputError) -> InputError:
        return InputError(sorted(map(self.located, error.problems), key=lambda problem: problem.line or 0))

    @contextmanager
    def locating(self) -> Iterator[None]:
        """Adds the file and the line to any InputError that names a key."""
        try:
            yield
        except InputError as error:
            raise self.error(error) from None


class Config(Section):
    """A deckprint config. Every key is optional, and paths start from the config file's folder."""

    name: Annotated[Text, Field(max_length=200)] = _UNNAMED
    """The deck's name. By default, the config file's; in place of "deck", players see "Find the match"."""
    order: Annotated[Whole, Field(ge=1)] | None = None
    """Order n has n + 1 symbols a card. By default, the deck that suits the number of symbols."""
    symbols_per_card: Annotated[Whole, Field(ge=2, le=MOST_PER_CARD)] | None = None
    """Instead of `order`. Where no such complete deck exists, a smaller one is filled up with decoys."""
    cards: Annotated[Whole, Field(ge=2, le=MOST_CARDS)] | None = None
    """How many cards to make. By default, all of them."""
    seed: Whole = 1
    """Another number gives another deck from the same symbols."""
    sets: Annotated[Whole, Field(ge=1, le=MOST_SETS)] = 1
    """How many copies of the deck to print. Each gets a small mark of its own."""
    language: Translation = "en"
    """Of the rules, legend, box, footer and game: en, de, es, fr, it, nl, pl, pt, or a .po file."""
    colors: NamedColors = Field(default_factory=dict)
    """Names for use wherever a colour goes: {brand: {spot: PANTONE 286 C, cmyk: [100, 75, 0, 0]}}."""
    symbols: Annotated[tuple[SymbolItem, ...], reading(symbol_items)] | None = None
    """A folder, a file of words, a list, {theme: food}, {builtin: classic} (the default) or {builtin: shapes}."""
    design: sections.DesignSection = Field(default_factory=sections.DesignSection)
    """Which symbols go on which card."""
    card: sections.CardSection = Field(default_factory=sections.CardSection)
    """The card's shape, size and colours."""
    layout: sections.Layout = Field(default_factory=sections.Layout)
    """How symbols lie on a card."""
    pictures: Pictures = Field(default_factory=Pictures)
    """How pictures are cut out and cropped."""
    text: Words = Field(default_factory=Words)
    """How words look, and their pictures."""
    sheet: sections.Sheet = Field(default_factory=sections.Sheet)
    """The paper and its marks."""
    back: Annotated[
        sections.Back | None,
        reading(lambda value: None if truth(value) is False else sections.unless_disabled(value)),
    ] = None
    """true for a ready-made back, or a colour, a picture or settings. By default, fronts only."""
    print: sections.Print = Field(default_factory=sections.Print)
    """What a print shop needs."""
    extras: Annotated[tuple[Annotated[str, row_of(EXTRAS)], ...], reading(as_list)] = ()
    """More to print with the deck."""
    rules: Rules = Field(default_factory=Rules)
    """Settings for the rules in `extras`."""
    title: TitleSection = Field(default_factory=TitleSection)
    """Settings for the title card in `extras`, or just its text."""
    box: BoxSection = Field(default_factory=BoxSection)
    """Settings for the box in `extras`."""
    label: LabelSection = Field(default_factory=LabelSection)
    """Settings for the tin's labels in `extras`."""
    lock: LockSection = Field(default_factory=LockSection)
    """Settings for a deck that `deckprint lock` has locked."""
    output: sections.OutputSection = Field(default_factory=sections.OutputSection)
    """What is written, and where."""

    _origin: Origin = PrivateAttr(default_factory=Origin)

    @model_validator(mode="wrap")
    @classmethod
    def _knowing_its_colors(cls, value: Any, validate: ModelWrapValidatorHandler[Self]) -> Self:
        if not isinstance(value, dict) or "colors" not in value:
            return validate(value)
        with colors_named(value["colors"]) as colors:
            return validate(value | {"colors": colors})

    @property
    def origin(self) -> Origin:
        return self._origin

    @property
    def locator(self) -> Locator:
        return self._origin.locator

    @property
    def stated_languages(self) -> tuple[str, ...]:
        """The players' and the words', as far as the config names them."""
        players = [self.players_language.code] if "language" in self.model_fields_set else []
        return (*players, *filter(None, [self.text.language]))

    @property
    def is_named(self) -> bool:
        return self.name != _UNNAMED

    @property
    def printed_name(self) -> str:
        return self.name if self.is_named else self.players_language.say("Find the match")

    @property
    def players_language(self) -> Language:
        if is_path(self.language, CATALOGUE_FILES):
            return language_from(self.locator.existing(self.language, "language"))
        return built_in_language(base_language(self.language))

    def output_folder(self, chosen: Destination = None, subfolder: str = "") -> Path:
        if chosen is not None:
            return Locator(Path()).find(os.fspath(chosen))
        if self.output.folder:
            return Locator(self.locator.base).find(self.output.folder) / subfolder
        return Path("output") / (Path(self.origin.file).stem or "deck") / subfolder

    def with_values(self, section: str, **values: object) -> "Config":
        """With these keys of one section replaced, unchecked."""
        return self.model_copy(update={section: getattr(self, section).model_copy(update=values)})

    def with_origin(self, origin: Origin) -> "Config":
        copy = self.model_copy()
        copy._origin = origin
        return copy
