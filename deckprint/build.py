"""What a build gives: the verified deck, and every file of its folder."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from deckprint.config.root import Config
from deckprint.deck.assembling import pack_deck, verify_deck
from deckprint.deck.changes import changed_cards, kept_pattern
from deckprint.deck.earlier import making_way, note_build
from deckprint.deck.fingerprint import fingerprint
from deckprint.deck.plan import plan_deck
from deckprint.deck.reading import StoredDeck
from deckprint.deck.reprint import new_pattern
from deckprint.deck.writing import deck_json, stored_deck
from deckprint.designs.verify import Verification
from deckprint.messages.problems import InputError
from deckprint.messages.reporting import Reporter, WorstFirst
from deckprint.model import Deck, Source, Sources
from deckprint.press import Press
from deckprint.print.extras.legend import head_guide
from deckprint.print.job import Outputs, changed_pdf, prepare_outputs
from deckprint.print.outputs import Job
from deckprint.print.preview import preview_file
from deckprint.print.settings import Settings, settings_for
from deckprint.symbols.loading import FaceLoader
from deckprint.symbols.reading import face_loader, read_symbols
from deckprint.symbols.supply import Supply
from deckprint.system.files import Locator
from deckprint.system.folders import File, require_writable, write_folder

__all__ = ["Build", "Pipeline", "build_deck", "check_deck"]

Destination = str | os.PathLike[str] | None


@dataclass(frozen=True)
class Build:
    deck: Deck
    verification: Verification
    press: Press
    warnings: tuple[str, ...]
    folder: Path
    files: tuple[Path, ...] = ()
    changed: tuple[int, ...] | None = None  # the cards that differ from the lock, if there is one
    advice: tuple[str, ...] = ()  # what to do with the files
    record: StoredDeck = field(repr=False, kw_only=True)

    @property
    def fingerprint(self) -> str:
        return self.record.fingerprint

    @property
    def config(self) -> Config:
        return self.press.config

    @property
    def settings(self) -> Settings:
        return self.press.settings


def every_file(
    build: Build, job: Outputs, heads: Sequence[Source], loader: FaceLoader, reporter: Reporter
) -> Iterator[File]:
    printables = job.printables(build.deck, reporter, build.fingerprint)
    yield from job.files(printables)
    yield from job.notes(printables)
    yield from changed_pdf(printables, build.changed)
    yield from head_guide(printables, heads, loader)
    yield preview_file(printables)
    yield "deck.json", deck_json(replace(build.record, credits=printables.credits), build.folder)


class Pipeline:
    """Making one plans the deck, settles its files and reads its symbols. Every command goes through here."""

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
            self.plan = plan_deck(config, reporter, supply)
            refuse_symbols_folder(folder, self.plan.sources, config.locator)
            self.settings = settings_for(config, reporter)
            self.settings.review(reporter)
            self.job = prepare_outputs(Job(config, self.settings, self.plan, reporter))
            self.loader = loader or face_loader(config)
            self.symbols = read_symbols(self.plan, self.loader, self.settings.card, reporter)
            self.early_warnings = reporter.take()  # told with those of packing, so that the worst comes first

    def packed(self, first: int | None = None) -> Build:
        """Every card, or only the `first` few."""
        config, card, lock = self.config, self.settings.card, self.plan.lock
        with WorstFirst(self.reporter, self.early_warnings) as reporter, config.origin.locating():
            deck = pack_deck(config, self.plan, self.symbols, card, reporter, first)
            verification = verify_deck(deck, reporter)
            record = stored_deck(deck, self.job.placed_config, self.plan.casting)
            changed = changed_cards(deck, record, lock, config, reporter) if lock else None
            if config.back and config.back.pattern:
                # If all the cards are printed again, none has to match an old back.
                kept = (
                    lock
                    and len(changed or ()) < len(deck.cards)
                    and kept_pattern(record, lock, self.loader, reporter)
                )
                pattern = kept or new_pattern(deck, config.print.dpi)
                deck, record = replace(deck, pattern=pattern), replace(record, pattern=pattern)
        if len(deck.cards) == len(deck.design.cards):
            record = replace(record, fingerprint=fingerprint(record, config.locator))
        press, warnings = Press(config, self.settings), tuple(reporter.warnings)
        return Build(
            deck, verification, press, warnings, self.folder, (), changed, self.job.summary, record=record
        )

    def files(self, build: Build) -> Iterator[File]:
        return every_file(build, self.job, self.plan.heads, self.loader, self.reporter)


def check_deck(config: Config, output: Destination = None, reporter: Reporter | None = None) -> Build:
    """Everything that `build_deck` does, short of writing."""
    return Pipeline(config, output_folder(config, output), reporter or Reporter()).packed()


def build_deck(config: Config, output: Destination = None, reporter: Reporter | None = None) -> Build:
    """Make the deck and write its files. If anything fails, the folder stays as it was."""
    folder = output_folder(config, output)
    require_writable(folder)
    with WorstFirst(reporter or Reporter()) as reporter:
        pipeline = Pipeline(config, folder, reporter)
        build = pipeline.packed()
        files = write_folder(
            folder, pipeline.files(build), "build", reporter, making_way(folder, build.fingerprint, reporter)
        )
    note_build(build.record, Path(config.origin.file) if config.origin.file else None, folder)
    return replace(build, warnings=tuple(reporter.warnings), files=tuple(files))


def output_folder(config: Config, chosen: Destination = None, subfolder: str = "") -> Path:
    if chosen is not None:
        return Locator(Path()).find(os.fspath(chosen))
    if config.output.folder:
        return Locator(config.locator.base).find(config.output.folder) / subfolder
    return Path("output") / (Path(config.origin.file).stem or "deck") / subfolder


def refuse_symbols_folder(folder: Path, symbols: Iterable[Sources], locator: Locator) -> None:
    """The next build would take this one's pictures for symbols."""
    pictures = (source.value for faces in symbols for source in faces if source.kind == "picture")
    # Path.resolve raises on a loop of links.
    written = {Path(os.path.realpath(folder / inner)) for inner in ("", "png", "svg")}
    homes = {locator.find(picture).parent.resolve() for picture in pictures}
    listed = {path.resolve() for path in locator.seen if path.is_dir()}
    if homes & listed & written:
        raise InputError("output-among-symbols", "output.folder", folder=folder)
