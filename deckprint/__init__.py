"""Print-ready matching-card decks: any two cards share exactly one symbol."""

from importlib import import_module
from typing import TYPE_CHECKING

from deckprint.messages.problems import DeckprintError, InputError, VerificationError
from deckprint.messages.reporting import Reporter
from deckprint.system.version import __version__

if TYPE_CHECKING:
    from deckprint.apps.commands.lock import lock_deck
    from deckprint.apps.commands.reprint import reprint_cards
    from deckprint.build import Build, build_deck, check_deck, make_design
    from deckprint.config.loading import load_config
    from deckprint.config.root import Config
    from deckprint.designs.verify import Verification, verify_design
    from deckprint.model import Deck, Design

__all__ = [
    "Build",
    "Config",
    "Deck",
    "DeckprintError",
    "Design",
    "InputError",
    "Reporter",
    "Verification",
    "VerificationError",
    "__version__",
    "build_deck",
    "check_deck",
    "load_config",
    "lock_deck",
    "make_design",
    "reprint_cards",
    "verify_design",
]

# Loaded at first use, so that `deckprint --help` does not wait for numpy.
_HOMES = {
    **dict.fromkeys(["Build", "build_deck", "check_deck", "make_design"], "build"),
    **dict.fromkeys(["Verification", "verify_design"], "designs.verify"),
    **dict.fromkeys(["Deck", "Design"], "model"),
    "Config": "config.root",
    "load_config": "config.loading",
    "lock_deck": "apps.commands.lock",
    "reprint_cards": "apps.commands.reprint",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'deckprint' has no attribute '{name}'")
    return getattr(import_module(f"deckprint.{_HOMES[name]}"), name)
