"""The deck's files for the page, made by the build's own steps."""

import io
import zipfile
from collections.abc import Iterable
from pathlib import Path

from deckprint.build import check_deck, deck_files
from deckprint.config.loading import parse_config
from deckprint.outputs.extra_files import extra_files
from deckprint.outputs.folder import File
from deckprint.outputs.printables import Printables
from deckprint.reporting import Reporter
from deckprint.studio.board import Board
from deckprint.studio.record import Record

_FOR_HOME = ("sheets.pdf", "box.pdf")
KINDS = ("sheets", "shop", "everything")


class _Progress(Reporter):
    def __init__(self, board: Board) -> None:
        super().__init__()
        self._board = board

    def progress(self, task: str, done: int, total: int) -> None:
        if done % max(1, total // 20) == 0:
            self._board.post(download={"task": task, "done": done, "total": total})


def download(record: Record, kind: str, board: Board) -> File:
    """Always from the saved file, so that `deckprint build` gives the same."""
    text, reporter, stem = record.read(), _Progress(board), record.path.stem
    try:
        config = parse_config(text, record.path, locator=record.locator(text))
        if kind == "shop" and config.print.shop == "none":
            config = config.with_values("output", formats=("pdf",))
        build = check_deck(config, Path(record.path.parent, "output", stem), reporter)
        printables = Printables(build.deck, build.press, reporter)
        with config.origin.locating():
            if kind == "sheets":
                return f"{stem}-sheets.pdf", next(
                    content for name, content in printables.files(["pdf"]) if name == "sheets.pdf"
                )
            if kind == "shop":
                files = [
                    *printables.files({"pdf", "png"} & set(config.output.formats)),
                    *extra_files(printables),
                ]
                return f"{stem}-shop.zip", _zipped(file for file in files if file[0] not in _FOR_HOME)
            return f"{stem}.zip", _zipped(deck_files(build, reporter))
    finally:
        board.post(download=None)


def _zipped(files: Iterable[File]) -> bytes:
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, content in files:
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED, compresslevel=1)
    return stream.getvalue()
