"""What a build gives: the verified deck, and every file of its folder."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from deckprint.config.model import Config
from deckprint.deckfile.reader import StoredDeck
from deckprint.deckfile.writer import deck_json
from deckprint.designs.verify import Verification
from deckprint.model import Deck, Source
from deckprint.outputs.changed import changed_pdf
from deckprint.outputs.folder import File
from deckprint.outputs.head_guide import head_guide
from deckprint.outputs.job import Job
from deckprint.outputs.press import Press
from deckprint.outputs.preview import preview_file
from deckprint.outputs.settings import Settings
from deckprint.reporting import Reporter
from deckprint.symbols.loading import FaceLoader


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
    build: Build, job: Job, heads: Sequence[Source], loader: FaceLoader, reporter: Reporter
) -> Iterator[File]:
    printables = job.printables(build.deck, reporter, build.fingerprint)
    yield from job.files(printables)
    yield from job.notes(printables)
    yield from changed_pdf(printables, build.changed)
    yield from head_guide(printables, heads, loader)
    yield preview_file(printables)
    yield "deck.json", deck_json(replace(build.record, credits=printables.credits), build.folder)
