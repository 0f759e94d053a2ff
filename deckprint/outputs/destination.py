"""Where a command's files go."""

import os
from collections.abc import Iterable
from pathlib import Path

from deckprint.config.model import Config
from deckprint.errors import InputError
from deckprint.model import Sources
from deckprint.support.files import Locator

Destination = str | os.PathLike[str] | None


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
