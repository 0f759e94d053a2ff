"""The user's decks, as the home screen lists them: where they are, and their covers."""

import io
import json
import os
from contextlib import suppress
from itertools import count
from pathlib import Path
from threading import Lock

from platformdirs import user_documents_path

from deckprint.apps.studio.config_file import ConfigFile, saving_in
from deckprint.apps.studio.edits import value_at
from deckprint.apps.studio.scene import Json
from deckprint.build import Pipeline
from deckprint.drawing.writers.images import Images
from deckprint.drawing.writers.pdf import page_image
from deckprint.messages.problems import DeckprintError, InputError
from deckprint.messages.reporting import Reporter
from deckprint.print.formats import preview_page
from deckprint.system import cache
from deckprint.system.files import data_folder, natural_key, read_text, signature
from deckprint.system.saving import save_over

CONFIG = "deck.yaml"
SUFFIXES = (".yaml", ".yml")
_COVER_PIXELS = 360
_MOST_REMEMBERED = 100
_drawing = Lock()  # a deck of photos takes all cores


def decks_folder() -> Path:
    return user_documents_path() / "deckprint"


def _remembered_file() -> Path:
    return data_folder() / "opened.json"


def _remembered() -> list[str]:
    with suppress(OSError, ValueError, TypeError):
        return list(map(str, json.loads(_remembered_file().read_bytes())))
    return []


def remember(config: Path) -> None:
    """So that a deck from any folder is on the home screen from now on."""
    paths = list(dict.fromkeys([str(config), *_remembered()]))[:_MOST_REMEMBERED]
    with suppress(OSError):
        _remembered_file().parent.mkdir(parents=True, exist_ok=True)
        save_over(_remembered_file(), json.dumps(paths).encode())


def all_decks() -> list[Path]:
    """Their configs, the one that was changed last first."""
    found = {*decks_folder().glob(f"*/{CONFIG}"), *map(Path, _remembered())}
    return sorted(filter(os.path.isfile, found), key=lambda path: -path.stat().st_mtime)


def name_of(config: Path) -> str:
    with suppress(DeckprintError):
        if isinstance(name := value_at(read_text(config), "name"), str):
            return name
    return config.parent.name if config.name == CONFIG else config.stem


def new_deck() -> Path:
    """Its config, in a folder that is still empty."""
    folders = (decks_folder() / f"My deck {number}" for number in count(1))
    with saving_in(decks_folder().parent), saving_in(decks_folder()):
        folder = next(
            one for one in folders if not os.path.lexists(one) or (one.is_dir() and not any(one.iterdir()))
        )
        folder.mkdir(exist_ok=True)
    return folder / CONFIG


def listing(folder: Path) -> Json:
    """What "Open" shows of a folder."""
    try:
        paths = sorted(
            (one for one in folder.iterdir() if one.name[0] != "."), key=lambda one: natural_key(one.name)
        )
    except OSError as error:
        raise InputError("folder-not-listed", folder=folder, reason=error.strerror) from None
    drives = [Path(drive) for drive in getattr(os, "listdrives", list)()] if folder == folder.parent else []
    return {
        "path": str(folder),
        "above": str(folder.parent) if folder != folder.parent else None,
        "folders": [[one.name or str(one), str(one)] for one in filter(os.path.isdir, (*drives, *paths))],
        "configs": [[one.name, str(one)] for one in paths if one.suffix.lower() in SUFFIXES],
    }


def cover(config: Path) -> bytes | None:
    """Its first card as a PNG. None while it is no deck yet."""

    def drawn() -> bytes:
        file = ConfigFile(config)
        pipeline = Pipeline(file.config(), file.output_folder, Reporter())
        deck = pipeline.packed(1).deck
        page = preview_page([next(pipeline.outputs.printables(deck, Reporter()).fronts())], deck.room.shape)
        scale, stream = _COVER_PIXELS / max(page.width, page.height), io.BytesIO()
        size = round(page.width * scale), round(page.height * scale)
        page_image(page, Images(page.items, 200), size).save(stream, "PNG")
        return stream.getvalue()

    with _drawing, suppress(DeckprintError, OSError):
        beside = sorted((one.name, signature(one)) for one in config.parent.iterdir() if one.name != "output")
        return cache.remember(cache.digest("cover", config, beside), drawn)
    return None
