"""The pipeline: from a config to a verified deck, and on to its files."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from deckprint.config.model import Config
from deckprint.deckfile.writer import deck_json
from deckprint.designs.verify import Verification
from deckprint.game.site import require_playable_size, site_files
from deckprint.model import Deck
from deckprint.outputs.destination import Destination, output_folder, refuse_symbols_folder
from deckprint.outputs.extra_files import check_extras, extra_files
from deckprint.outputs.folder import File, write_folder
from deckprint.outputs.printables import Printables
from deckprint.reporting import Reporter
from deckprint.stages.assemble import pack_deck, read_symbols, verify_deck
from deckprint.stages.plan import plan_deck
from deckprint.stages.press import Press
from deckprint.support import cache


@dataclass(frozen=True)
class Build:
    deck: Deck
    verification: Verification
    press: Press
    warnings: tuple[str, ...]
    folder: Path
    files: tuple[Path, ...] = ()


def check_deck(config: Config, output: Destination = None, reporter: Reporter | None = None) -> Build:
    """Everything that `build_deck` does, short of writing."""
    reporter, press, folder = reporter or Reporter(), Press(config), output_folder(config, output)
    with config.origin.locating():
        for warning in config.origin.warnings:
            reporter.warn(str(config.origin.located(warning)))
        plan = plan_deck(config, reporter)
        refuse_symbols_folder(folder, (face for faces in plan.sources for face in faces), config.locator)
        press.check(reporter)
        check_extras(press, plan.designs[-1])
        if "web" in config.output.formats:
            require_playable_size(plan.designs[-1])
        symbols = read_symbols(plan, press, reporter)
        deck = pack_deck(plan, symbols, press, reporter)
        return Build(deck, verify_deck(deck, reporter), press, tuple(reporter.warnings), folder)


def build_deck(config: Config, output: Destination = None, reporter: Reporter | None = None) -> Build:
    """Make the deck and write its files. If anything fails, the folder stays as it was."""
    reporter = reporter or Reporter()
    checked = check_deck(config, output, reporter)
    with config.origin.locating():
        files = write_folder(checked.folder, deck_files(checked, reporter), "build", reporter)
    cache.prune()
    return replace(checked, warnings=tuple(reporter.warnings), files=tuple(files))


def deck_files(build: Build, reporter: Reporter) -> Iterator[File]:
    printables, config = Printables(build.deck, build.press, reporter), build.press.config
    yield from printables.files(config.output.formats)
    yield from extra_files(printables)
    yield printables.preview()
    record = deck_json(build.deck, config, build.folder, printables.credits)
    yield "deck.json", record
    if "web" in config.output.formats:
        site = site_files(build.deck, build.press.style, record, reporter)
        yield from ((f"web/{name}", content) for name, content in site.items())
