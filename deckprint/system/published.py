"""Files that come from their publishers at first use: where they are looked for, and fetching them."""

import hashlib
import os
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from deckprint.messages.problems import BadValueError, InputError, Problem, problem
from deckprint.messages.reporting import Reporter
from deckprint.system.files import data_folder


class Published(NamedTuple):
    file: str
    url: str
    checksum: str  # such as "sha256:…"
    megabytes: float
    summed: Callable[[bytes], bytes] = bytes  # what of a download the checksum covers

    def is_whole(self, content: bytes) -> bool:
        algorithm, _, wanted = self.checksum.partition(":")
        return hashlib.new(algorithm, self.summed(content), usedforsecurity=False).hexdigest() == wanted


def download_folder() -> Path:
    return data_folder() / "models"


def installed(model: Published) -> Path | None:
    chosen = os.environ.get("DECKPRINT_MODELS")
    folders = [*([Path(chosen).expanduser()] if chosen else []), download_folder()]
    return next((folder / model.file for folder in folders if (folder / model.file).is_file()), None)


def fetched(model: Published, reporter: Reporter) -> Path:
    """The model's file, downloaded if it is not on this computer yet."""
    if path := installed(model):
        return path
    from deckprint.system.download import download  # ssl is slow to load

    def progress(done: int, total: int) -> None:
        total = total or round(model.megabytes * 1e6)
        reporter.progress(f"Downloading {model.file} (kB)", min(done, total) // 1000, total // 1000)

    def unavailable(reason: Problem) -> Problem:
        return problem(
            "model-unavailable", "pictures", file=model.file, url=model.url, folder=folder, reason=reason
        )

    folder = download_folder()
    reporter.note_of(problem("model-downloading", file=model.file, megabytes=model.megabytes, url=model.url))
    try:
        progress(0, 0)
        download(model.url, folder / model.file, model.is_whole, progress)
    except KeyboardInterrupt:
        reporter.warn_of(unavailable(problem("download-stopped")))
        raise
    except BadValueError as error:
        raise InputError([unavailable(error.problem)]) from None
    return folder / model.file
