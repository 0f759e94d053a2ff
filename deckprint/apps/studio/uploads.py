"""Taking files into the deck's own folders."""

import re
import unicodedata
from pathlib import Path

from deckprint.apps.studio.config_file import ConfigFile
from deckprint.apps.studio.edits import value_at, with_symbols
from deckprint.config.yaml_text import Value
from deckprint.messages.problems import InputError
from deckprint.symbols.kinds.picture import Picture, picture_face
from deckprint.system.file_kinds import HEAD_BYTES, is_path, sniff
from deckprint.system.files import Locator

MOST_UPLOAD_BYTES = 100_000_000
_USUAL_FOLDER = "pictures"
_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)  # not file names on Windows


def add_picture(record: ConfigFile, name: str, content: bytes) -> Path:
    """Saves it under a name that is free, and makes sure that the config names its folder."""
    require_picture(name, content)
    home = record.home
    listed = _listed_folder(value_at(record.read(), "symbols"), home)
    folder = listed or home.find(_USUAL_FOLDER)
    if twin := _copy_in(folder, content, home):
        raise InputError("upload-repeated", name=twin.name)
    saved = record.add_file(folder, _safe_name(name), content)
    if not listed:
        record.change(lambda text: with_symbols(text, [f"{_USUAL_FOLDER}/"]))
    return saved


def add_beside(record: ConfigFile, folder: str, name: str, content: bytes) -> str:
    """For a file that is no symbol by itself. Gives its path for the config."""
    home = record.home
    saved = _copy_in(home.find(folder), content, home) or record.add_file(
        home.find(folder), _safe_name(name), content
    )
    return home.relative(saved)


def require_picture(name: str, content: bytes) -> None:
    if not sniff(content[:HEAD_BYTES]):
        raise InputError("upload-not-a-picture")
    picture_face(Picture(name, name, background="keep"), content, None, 256)  # refuses a damaged one


def _copy_in(folder: Path, content: bytes, home: Locator) -> Path | None:
    files = (
        path for path in (folder.iterdir() if folder.is_dir() else ()) if home.allows(path) and path.is_file()
    )
    return next(
        (path for path in files if path.stat().st_size == len(content) and path.read_bytes() == content), None
    )


def _listed_folder(symbols: Value | None, home: Locator) -> Path | None:
    for item in symbols if isinstance(symbols, list) else [symbols]:
        is_word = isinstance(symbols, list) and isinstance(item, str) and not is_path(item)
        typed = item.get("folder") or item.get("file") if isinstance(item, dict) else item
        path = home.peek(typed) if isinstance(typed, str) and not is_word else None
        if path and path.is_dir():
            return path
    return None


def _safe_name(name: str) -> str:
    last = re.split(r"[/\\]", unicodedata.normalize("NFC", name))[-1]
    plain = re.sub(r'[\x00-\x1f\x7f-\x9f<>:"|?*\ud800-\udfff]', "_", last).strip(". ")
    stem, suffix = Path(plain or "picture").stem, Path(plain).suffix
    stem = stem.encode()[:150].decode(errors="ignore")
    return f"{'_' * bool(_DEVICES.match(plain))}{stem}{suffix[:6]}"
