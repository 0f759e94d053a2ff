"""The pipeline: from a config to a verified deck, and on to its files."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from deckprint.config.root import Config, Destination
from deckprint.deck.assembling import pack_deck, record_deck, symbols_of, verify_deck
from deckprint.deck.earlier import RECORD, making_way, note_build
from deckprint.deck.lock import read_lock
from deckprint.deck.plan import design_for, plan_deck
from deckprint.deck.reading import StoredDeck
from deckprint.deck.settings import deck_settings
from deckprint.deck.writing import deck_json
from deckprint.designs.verify import Verification
from deckprint.messages.problems import Problem
from deckprint.messages.reporting import Reporter, WorstFirst
from deckprint.model import Deck, Design
from deckprint.print.job import Outputs, further_files, prepare_outputs
from deckprint.print.outputs import Job
from deckprint.print.settings import output_settings, with_placement
from deckprint.symbols.folders import refuse_symbols_folder
from deckprint.symbols.kinds.kind import FaceLoader
from deckprint.symbols.lists.words import WordList
from deckprint.symbols.settings import SymbolSettings, symbol_settings
from deckprint.symbols.supply import Supply
from deckprint.system.folders import File, require_writable, write_folder


@dataclass(frozen=True)
class Build:
    deck: Deck
    verification: Verification
    config: Config = field(repr=False)
    warnings: tuple[str, ...]
    folder: Path
    record: StoredDeck = field(repr=False)
    changed: tuple[int, ...] | None  # the cards that differ from the lock, if there is one
    outputs: Outputs = field(repr=False)
    lists: tuple[WordList, ...] = field(repr=False)
    choice: Problem | None = field(repr=False)  # the size that was chosen, and what else would fit
    files: tuple[Path, ...] = ()

    @property
    def fingerprint(self) -> str:
        return self.record.fingerprint


class Pipeline:
    """Every command goes through here. Making one resolves the config, plans the deck and reads its symbols."""

    def __init__(
        self,
        config: Config,
        folder: Path,
        reporter: Reporter,
        supply: Supply | None = None,
        loader: FaceLoader | None = None,
    ) -> None:
        self.config, self.folder, self.reporter = config, folder, reporter
        with WorstFirst(self.reporter) as reporter, config.origin.locating():
            for warning in config.origin.warnings:
                reporter.warn_of(config.origin.located(warning))
            symbols = symbol_settings(config)
            locked = _locked_back(config, symbols)
            if config.back and not config.is_named and str(config.back.text).lower() == "true":
                config = config.with_values("back", text=locked.get("text") or config.printed_name)
            output = output_settings(
                config, symbols, reporter, places_words=not locked or locked.get("text_position") is not None
            )
            self.settings = deck_settings(with_placement(config, output.back), reporter, symbols)
            self.loader = loader or FaceLoader.of(symbols)
            self.plan = plan = plan_deck(self.settings, reporter, supply, loader=self.loader)
            refuse_symbols_folder(folder, plan.sources, config.locator)
            output.review(reporter)
            self.outputs = prepare_outputs(Job(output, plan.designs[-1], plan.sources, reporter))
            self.symbols = symbols_of(plan, self.settings, self.loader, reporter)
            self.early_warnings = reporter.take()  # told with those of packing, so that the worst comes first

    def packed(self, first: int | None = None) -> Build:
        """Every card, or only the `first` few."""
        with WorstFirst(self.reporter, self.early_warnings) as reporter, self.config.origin.locating():
            deck = pack_deck(
                self.settings, self.plan, self.symbols, self.outputs.settings.card, reporter, first
            )
            verification = verify_deck(deck, reporter)
            deck, record, changed = record_deck(deck, self.plan, self.settings, self.loader, reporter)
        warnings = tuple(reporter.warnings)
        return Build(
            deck,
            verification,
            self.config,
            warnings,
            self.folder,
            record,
            changed,
            self.outputs,
            self.plan.lists,
            self.plan.choice,
        )

    def files(self, build: Build) -> Iterator[File]:
        printables = self.outputs.printables(build.deck, self.reporter, build.fingerprint)
        yield from self.outputs.files(printables)
        yield from self.outputs.notes(printables)
        yield from further_files(printables, build.changed, self.plan.heads, self.loader)
        yield RECORD, deck_json(replace(build.record, credits=printables.credits), build.folder)


def _locked_back(config: Config, symbols: SymbolSettings) -> dict[str, Any]:
    """Its settings. What a config leaves open about the back's words stays as it was printed."""
    is_open = config.back and config.back.text and (config.back.image or not config.is_named)
    lock = read_lock(deck_settings(config, Reporter(), symbols)) if is_open else None
    back = lock.deck.settings.get("back") if lock else None
    if not isinstance(back, dict):
        return {}
    is_untitled = str(back.get("text")).lower() == "true" or back.get("text") == config.printed_name
    return back if is_untitled else back | {"text": None}


def make_design(config: Config, reporter: Reporter | None = None) -> Design:
    """The deck's cards as symbol numbers. It opens no picture."""
    reporter = reporter or Reporter()
    with config.origin.locating():
        return design_for(deck_settings(config, reporter), reporter)


def check_deck(config: Config, output: Destination = None, reporter: Reporter | None = None) -> Build:
    """Everything that `build_deck` does, short of writing."""
    return Pipeline(config, config.output_folder(output), reporter or Reporter()).packed()


def build_deck(config: Config, output: Destination = None, reporter: Reporter | None = None) -> Build:
    """Make the deck and write its files. If anything fails, the folder stays as it was."""
    require_writable(folder := config.output_folder(output))
    with WorstFirst(reporter or Reporter()) as reporter:
        pipeline = Pipeline(config, folder, reporter)
        build = pipeline.packed()
        swap = making_way(folder, build.fingerprint, reporter)
        files = write_folder(folder, pipeline.files(build), "build", reporter, swap)
    note_build(build.record, Path(config.origin.file) if config.origin.file else None, folder)
    return replace(build, warnings=tuple(reporter.warnings), files=tuple(files))
