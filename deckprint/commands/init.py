"""Starting a new deck."""

from pathlib import Path

from deckprint.config.schema import SCHEMA_FILE, schema_text
from deckprint.config.starter import starter_config
from deckprint.errors import InputError
from deckprint.reporting import Reporter
from deckprint.support.file_kinds import LIST_SUFFIXES
from deckprint.support.files import Locator, relative_path
from deckprint.symbols.folders import pictures_in

FEWEST_PICTURES = 3


def write_starter(path: Path, symbols: Path | None, reporter: Reporter) -> None:
    """A config for a folder of pictures or a list of words, and the schema that it points editors to."""
    name, typed = "My deck", None
    if symbols:
        symbols = Locator(Path()).existing(str(symbols))
        if symbols.is_dir() and (count := len(pictures_in(symbols, reporter))) < FEWEST_PICTURES:
            raise InputError("too-few-pictures-to-start", folder=symbols, count=count, needed=FEWEST_PICTURES)
        if not symbols.is_dir() and symbols.suffix.lower() not in LIST_SUFFIXES:
            raise InputError("single-file-to-start", path=symbols)
        name, typed = symbols.resolve().stem or name, relative_path(symbols.resolve(), path.parent)
    try:
        with path.open("x", encoding="utf-8") as stream:
            stream.write(starter_config(name, typed, path.name))
        schema = path.with_name(SCHEMA_FILE)
        if not schema.exists() or '"title": "deckprint config"' in schema.read_text("utf-8", "replace"):
            schema.write_text(schema_text(), "utf-8")
    except FileExistsError:
        raise InputError("config-exists", path=path) from None
    except OSError as error:
        raise InputError("config-unwritable", path=path, reason=error.strerror) from None
