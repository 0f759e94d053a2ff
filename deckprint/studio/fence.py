"""Keeping the page within the deck's folders."""

from pathlib import Path

from deckprint.config.keys import paths_in
from deckprint.config.model import Origin
from deckprint.config.reader import read_yaml
from deckprint.errors import InputError, Problem, problem
from deckprint.support.files import Locator


def named_paths(text: str, base: Path) -> dict[Path, Problem]:
    """Every path outside `base` that the text could lead to, each with the complaint to make about it."""
    try:
        document = read_yaml(text, "")
    except InputError:
        return {}  # nothing is read through a config that does not load
    anywhere, home, origin = Locator(base), Locator(base, (base,)), Origin(lines=document.lines)
    outside = {}
    for key, typed, mark in paths_in(document.value):
        if (
            "\0" not in typed
            and mark.applies(typed, anywhere)
            and not home.allows(path := anywhere.find(typed))
        ):
            outside[path] = origin.located(problem("outside-so-not-saved", key, typed=typed))
    return outside
