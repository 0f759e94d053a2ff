"""The pipeline: from a config to a verified deck, and on to its files."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from deckprint.config.model import Config
from deckprint.deckfile.looks import fingerprint
from deckprint.deckfile.whereabouts import note_build
from deckprint.deckfile.writer import stored_deck
from deckprint.outputs.destination import Destination, output_folder, refuse_symbols_folder
from deckprint.outputs.earlier import making_way
from deckprint.outputs.folder import File, require_writable, write_folder
from deckprint.outputs.job import settle_job
from deckprint.outputs.makers import Brief
from deckprint.outputs.press import Press
from deckprint.outputs.result import Build, every_file
from deckprint.outputs.settings import settings_for
from deckprint.reporting import Reporter
from deckprint.stages.assemble import pack_deck, verify_deck
from deckprint.stages.locking.changes import changed_cards, kept_pattern
from deckprint.stages.plan import plan_deck
from deckprint.stages.reading import face_loader, read_symbols
from deckprint.stages.restoring import new_pattern
from deckprint.stages.supply import Supply
from deckprint.stages.triage import Triage
from deckprint.symbols.loading import FaceLoader

__all__ = ["Build", "Pipeline", "build_deck", "check_deck"]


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
        with Triage(self.reporter) as reporter, config.origin.locating():
            for warning in config.origin.warnings:
                reporter.warn_of(config.origin.located(warning))
            self.plan = plan_deck(config, reporter, supply)
            refuse_symbols_folder(folder, self.plan.sources, config.locator)
            self.settings = settings_for(config, reporter)
            self.settings.review(reporter)
            self.job = settle_job(Brief(config, self.settings, self.plan, reporter))
            self.loader = loader or face_loader(config)
            self.symbols = read_symbols(self.plan, self.loader, self.settings.card, reporter)
            self.early_warnings = reporter.take()  # told with those of packing, so that the worst comes first

    def packed(self, first: int | None = None) -> Build:
        """Every card, or only the `first` few."""
        config, card, lock = self.config, self.settings.card, self.plan.lock
        with Triage(self.reporter, self.early_warnings) as reporter, config.origin.locating():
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
    with Triage(reporter or Reporter()) as reporter:
        pipeline = Pipeline(config, folder, reporter)
        build = pipeline.packed()
        files = write_folder(
            folder, pipeline.files(build), "build", reporter, making_way(folder, build.fingerprint, reporter)
        )
    note_build(build.record, Path(config.origin.file) if config.origin.file else None, folder)
    return replace(build, warnings=tuple(reporter.warnings), files=tuple(files))
