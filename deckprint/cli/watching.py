"""Building again whenever the config, or a file that it names, is saved."""

from collections.abc import Callable, Iterable
from pathlib import Path

from deckprint.cli.messages import show_error, tell
from deckprint.config.loading import read_config
from deckprint.config.model import Config
from deckprint.errors import DeckprintError
from deckprint.support.files import Locator
from deckprint.support.watching import Watch


def watch(path: Path, overrides: Iterable[str], build: Callable[[Config], None]) -> None:
    """Ends on Ctrl+C."""
    locator = Locator(path.parent, seen={path})
    while True:
        files = Watch(locator.seen)
        try:
            build(read_config(path, overrides, locator))
        except DeckprintError as error:
            show_error(error)
        tell("note", "Watching for changes; press Ctrl+C to stop.")
        files.wait(locator.seen)
