"""The deck's files for the page, made by the build's own steps."""

import io
import re
import zipfile
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import chain

from deckprint.apps.studio.config_file import ConfigFile
from deckprint.apps.studio.state import PageState
from deckprint.build import Pipeline
from deckprint.config.presets import CUTTERS, EXTRAS, FORMATS
from deckprint.deck.earlier import keep_record, note_build, record_in
from deckprint.deck.reading import StoredDeck
from deckprint.deck.writing import deck_json
from deckprint.messages.problems import InputError
from deckprint.messages.reporting import Reporter
from deckprint.print.job import changed_pdf
from deckprint.system.folders import File

_FOR_HOME = "sheets.pdf"
_UNNAMED = "deck"  # then its folder says more
KINDS = ("sheets", "shop", "everything", "changed", "cutter")


class _Progress(Reporter):
    def __init__(self, board: PageState) -> None:
        super().__init__()
        self._board = board

    def progress(self, task: str, done: int, total: int) -> None:
        if done % max(1, total // 20) == 0:
            self._board.post(download={"task": task, "done": done, "total": total})


def download(record: ConfigFile, kind: str, board: PageState) -> File:
    """Always from the saved file, so that `deckprint build` gives the same."""
    reporter = _Progress(board)
    try:
        config = record.config()
        name = record.path.parent.name if config.name == _UNNAMED else config.name
        stem = re.sub(r'[\s\x00-\x1f<>:"/\\|?*\ud800-\udfff]+', " ", name).strip(". ")[:80] or "deck"
        if kind == "sheets" or (kind == "shop" and config.print.shop == "none"):
            config = config.with_values("output", formats=("pdf",))
        pipeline = Pipeline(config, record.output_folder, reporter)
        build, outputs = pipeline.packed(), pipeline.outputs
        printables = outputs.printables(build.deck, reporter, build.fingerprint)
        _keep_record(replace(build.record, credits=printables.credits), record)
        if kind == "everything":
            return f"{stem}.zip", _zipped(pipeline.files(build))
        if kind == "sheets":
            return f"{stem}-sheets.pdf", next(
                content for name, content in outputs.files(printables) if name == _FOR_HOME
            )
        if kind == "changed":
            if not (changed := next(changed_pdf(printables, build.changed), None)):
                raise InputError("nothing-changed")
            return f"{stem}-changed.pdf", changed[1]
        if kind == "cutter":
            if config.print.cutter not in CUTTERS:
                raise InputError("no-such-setting")
            own = [CUTTERS[config.print.cutter].format, *CUTTERS[config.print.cutter].formats]
            return f"{stem}-{config.print.cutter}.zip", _zipped(
                chain(outputs.files(printables, own), outputs.notes(printables))
            )
        for_a_shop = [name for name, row in (FORMATS | EXTRAS).items() if row.for_a_shop]
        files = chain(outputs.files(printables, for_a_shop), outputs.notes(printables))
        return f"{stem}-shop.zip", _zipped(file for file in files if file[0] != _FOR_HOME)
    finally:
        board.post(download=None)


def _keep_record(deck: StoredDeck, record: ConfigFile) -> None:
    """Whatever is downloaded may be printed, and lose a card."""
    folder = record.output_folder
    with suppress(OSError):  # a folder that is only lent for reading still gives its PDF
        if not record_in(folder, deck.fingerprint):
            keep_record(folder, deck.fingerprint, deck_json(deck, folder))
    note_build(deck, record.path, folder)


def _zipped(files: Iterable[File]) -> bytes:
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, content in files:
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED, compresslevel=1)
    return stream.getvalue()
