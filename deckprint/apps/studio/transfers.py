"""Files in and out: uploads into the deck's own folders, and downloads made by the build's own steps."""

import io
import re
import time
import unicodedata
import zipfile
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Self

from deckprint.apps.studio.config_file import ConfigFile, revision_of
from deckprint.apps.studio.edits import value_at, with_symbols
from deckprint.apps.studio.next_steps import next_steps
from deckprint.apps.studio.preview import PageState
from deckprint.build import Build, Pipeline
from deckprint.config.presets import CUTTERS, EXTRAS, FORMATS
from deckprint.config.yaml_text import Value
from deckprint.deck.earlier import keep_record, note_build, record_in
from deckprint.deck.reading import StoredDeck
from deckprint.deck.writing import deck_json
from deckprint.messages.problems import InputError
from deckprint.messages.reporting import Reporter
from deckprint.print.job import changed_pdf
from deckprint.print.printables import Printables
from deckprint.symbols.kinds.picture import Picture, picture_face
from deckprint.system.file_kinds import HEAD_BYTES, is_path, sniff
from deckprint.system.files import Locator
from deckprint.system.folders import File

MOST_UPLOAD_BYTES = 100_000_000
_USUAL_FOLDER = "pictures"
_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)  # not file names on Windows


_FOR_HOME = "sheets.pdf"
KINDS = ("sheets", "shop", "everything", "changed", "cutter")


def add_picture(config_file: ConfigFile, name: str, content: bytes) -> Path:
    """Saves it under a name that is free, and makes sure that the config names its folder."""
    require_picture(name, content)
    home = config_file.home
    listed = _listed_folder(value_at(config_file.read(), "symbols"), home)
    folder = listed or home.find(_USUAL_FOLDER)
    if twin := _copy_in(folder, content, home):
        raise InputError("upload-repeated", name=twin.name)
    saved = config_file.add_file(folder, safe_name(name), content)
    if not listed:
        config_file.change(lambda text: with_symbols(text, [f"{_USUAL_FOLDER}/"]))
    return saved


def add_beside(config_file: ConfigFile, folder: str, name: str, content: bytes) -> str:
    """For a file that is no symbol by itself. Gives its path for the config."""
    home = config_file.home
    saved = _copy_in(home.find(folder), content, home) or config_file.add_file(
        home.find(folder), safe_name(name), content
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


def safe_name(name: str) -> str:
    last = re.split(r"[/\\]", unicodedata.normalize("NFC", name))[-1]
    plain = re.sub(r'[\x00-\x1f\x7f-\x9f<>:"|?*\ud800-\udfff]', "_", last).strip(". ")
    stem, suffix = Path(plain or "picture").stem, Path(plain).suffix
    stem = stem.encode()[:150].decode(errors="ignore")
    return f"{'_' * bool(_DEVICES.match(plain))}{stem}{suffix[:6]}"


class PageProgress(Reporter):
    """Shows under that name in the page's state, until its `with` block ends."""

    def __init__(self, page_state: PageState, name: str) -> None:
        super().__init__()
        self._page_state, self._name, self._shown = page_state, name, ("", -1)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._page_state.post(**{self._name: None})

    def progress(self, task: str, done: int, total: int) -> None:
        if self._shown != (shown := (task, 50 * done // max(1, total))):
            self._shown = shown
            self._page_state.post(**{self._name: {"task": task, "done": done, "total": total}})


def download(config_file: ConfigFile, kind: str, page_state: PageState) -> File:
    """Always from the saved file, so that `deckprint build` gives the same."""
    with PageProgress(page_state, "download") as reporter:
        revision, config = revision_of(config_file.read()), config_file.config()
        name = config.name if config.is_named else config_file.path.parent.name
        stem = re.sub(r'[\s\x00-\x1f<>:"/\\|?*\ud800-\udfff]+', " ", name).strip(". ")[:80] or "deck"
        if kind == "sheets" or (kind == "shop" and config.print.shop == "none"):
            config = config.with_values("output", formats=("pdf",))
        pipeline = Pipeline(config, config_file.output_folder, reporter)
        build = pipeline.packed()
        printables = pipeline.outputs.printables(build.deck, reporter, build.fingerprint)
        _keep_record(replace(build.record, credits=printables.credits), config_file)
        files = list(_files_for(kind, pipeline, build, printables))
        steps = next_steps(kind, dict(files), printables, pipeline.outputs)
        page_state.post(next=steps and {**steps, "revision": revision, "at": time.time()})
        if kind in ("sheets", "changed"):
            return f"{stem}-{kind}.pdf", files[0][1]
        ending = {"everything": "", "cutter": f"-{config.print.cutter}"}.get(kind, f"-{kind}")
        return f"{stem}{ending}.zip", _zipped(files)


def _files_for(kind: str, pipeline: Pipeline, build: Build, printables: Printables) -> Iterable[File]:
    outputs, cutter = pipeline.outputs, CUTTERS.get(pipeline.config.print.cutter)
    if kind == "everything":
        return pipeline.files(build)
    if kind == "sheets":
        return [next(file for file in outputs.files(printables) if file[0] == _FOR_HOME)]
    if kind == "changed":
        if not (changed := list(changed_pdf(printables, build.changed))):
            raise InputError("nothing-changed")
        return changed
    if kind == "cutter":
        if not cutter:
            raise InputError("no-such-setting")
        return chain(outputs.files(printables, [cutter.format, *cutter.formats]), outputs.notes(printables))
    for_a_shop = [name for name, row in (FORMATS | EXTRAS).items() if row.for_a_shop]
    return (
        file
        for file in chain(outputs.files(printables, for_a_shop), outputs.notes(printables))
        if file[0] != _FOR_HOME
    )


def _keep_record(deck: StoredDeck, config_file: ConfigFile) -> None:
    """Whatever is downloaded may be printed, and lose a card."""
    folder = config_file.output_folder
    with suppress(OSError):  # a folder that is only lent for reading still gives its PDF
        if not record_in(folder, deck.fingerprint):
            keep_record(folder, deck.fingerprint, deck_json(deck, folder))
    note_build(deck, config_file.path, folder)


def _zipped(files: Iterable[File]) -> bytes:
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, content in files:
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED, compresslevel=1)
    return stream.getvalue()
