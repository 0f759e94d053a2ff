"""Taking a picture into the deck's own folder."""

import re
import unicodedata
from contextlib import suppress
from itertools import count
from pathlib import Path

from deckprint.config.reader import Value
from deckprint.errors import InputError
from deckprint.model import Source
from deckprint.studio.edits import value_at, with_symbols
from deckprint.studio.record import Record, saving_in
from deckprint.support.file_kinds import HEAD_BYTES, is_path, sniff
from deckprint.support.files import Locator
from deckprint.support.saving import save_new
from deckprint.symbols.pictures import picture_face

MOST_UPLOAD_BYTES = 100_000_000
_USUAL_FOLDER = "pictures"
_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)  # not file names on Windows


def add_picture(record: Record, name: str, content: bytes) -> str:
    """Saves it under a name that is free, and makes sure that the config names its folder."""
    if not sniff(content[:HEAD_BYTES]):
        raise InputError("upload-not-a-picture")
    picture_face(
        Source("picture", name, name, background="keep"), content, None, 256
    )  # refuses a damaged one
    with record.lock:
        home = Locator(record.path.parent, (record.path.parent,))
        listed = _listed_folder(value_at(record.read(), "symbols"), home)
        folder = listed or home.find(_USUAL_FOLDER)
        for path in folder.iterdir() if folder.is_dir() else ():
            if (
                home.allows(path)
                and path.is_file()
                and path.stat().st_size == len(content)
                and path.read_bytes() == content
            ):
                raise InputError("upload-repeated", name=path.name)
        saved = _save_under_free_name(content, folder, _safe_name(name))
        if not listed:
            record.change(lambda text: with_symbols(text, [f"{_USUAL_FOLDER}/"]))
    return saved.name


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


def _save_under_free_name(content: bytes, folder: Path, name: str) -> Path:
    with saving_in(folder):
        for number in count(1):
            path = folder / (name if number == 1 else f"{Path(name).stem}-{number}{Path(name).suffix}")
            with suppress(FileExistsError):
                save_new(path, content)
                break
    return path
