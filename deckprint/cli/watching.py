"""Building again whenever the config, or a file that it names, is saved."""

import time
from collections.abc import Callable, Iterable
from pathlib import Path

from deckprint.cli.messages import show_error, tell
from deckprint.config.loading import parse_config
from deckprint.config.model import Config
from deckprint.errors import DeckprintError
from deckprint.support.files import Locator, read_text, signature

_INTERVAL = 0.2


def watch(path: Path, overrides: Iterable[str], build: Callable[[Config], None]) -> None:
    """Polls by name, which also notices editors that save by renaming. Ends on Ctrl+C."""
    locator = Locator(path.parent, seen={path})
    while True:
        before = {seen: signature(seen) for seen in locator.seen}
        started = time.time_ns()
        try:
            build(parse_config(read_text(path), path, overrides, locator))
        except DeckprintError as error:
            show_error(error)
        # A file that this build asked for the first time may have been saved while it ran.
        for seen in locator.seen - before.keys():
            now = signature(seen)
            before[seen] = () if any(started < saved < time.time_ns() for _, saved, *_ in now) else now
        tell("note", "Watching for changes; press Ctrl+C to stop.")
        _wait_for_change(before)


def _wait_for_change(before: dict[Path, tuple[tuple[str, int, int, int], ...]]) -> None:
    last = before
    while True:
        time.sleep(_INTERVAL)
        now = {path: signature(path) for path in before}
        if now == last != before:  # changed, and no longer being written
            return
        last = now
