"""A config's lock."""

import os
from dataclasses import dataclass
from pathlib import Path

from deckprint.config.model import Config
from deckprint.deckfile.privacy import left_over_mark
from deckprint.deckfile.reader import MOST_DECK_BYTES, StoredDeck, StoredFace, StoredLevel, parse_lock
from deckprint.model import Design, Source
from deckprint.stages.auditing import require_rule
from deckprint.support.file_kinds import LOCK_SUFFIX
from deckprint.support.files import read_text


@dataclass(frozen=True)
class Lock:
    name: str  # of its file
    deck: StoredDeck

    def left_over(self, source: Source) -> bool:
        return left_over_mark(*source.identity) in self.deck.left_over

    @property
    def levels(self) -> list[StoredLevel]:
        """The innermost first, as a plan has them."""
        return self.deck.levels[::-1]

    @property
    def designs(self) -> tuple[Design, ...]:
        return tuple(level.design for level in self.levels)

    @property
    def pictures(self) -> list[list[StoredFace]]:
        """The faces of each symbol, in its first colouring."""
        return self.levels[0].symbols[:: self.designs[0].colourings]


def lock_path(config: Config) -> Path | None:
    """None for a config that is no file's."""
    return Path(config.origin.file).with_suffix(LOCK_SUFFIX) if config.origin.file else None


def read_lock(config: Config) -> Lock | None:
    path = lock_path(config)
    if not path:
        return None
    config.locator.seen.add(path)  # so that it is watched
    if not os.path.lexists(path):
        return None
    lock = Lock(path.name, parse_lock(read_text(path, MOST_DECK_BYTES), path))
    require_rule(lock.deck)
    return lock
