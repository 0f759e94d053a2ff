"""The models' files: where they are looked for, and fetching them from their publishers."""

import os
import sys
from importlib.util import find_spec
from pathlib import Path
from platform import machine
from typing import NamedTuple

from platformdirs import user_data_path

from deckprint.messages.problems import BadValueError, InputError, Problem, problem
from deckprint.messages.reporting import Reporter

_REMBG = "https://github.com/danielgatis/rembg/releases/download/v0.0.0"


class Model(NamedTuple):
    file: str
    folder_url: str
    checksum: str
    megabytes: float

    @property
    def url(self) -> str:
        return f"{self.folder_url}/{self.file}"


# All allow commercial use; docs/credits.md has the licences.
SUBJECT_MODELS = {
    "u2netp": Model(
        "u2netp.onnx", _REMBG, "sha256:309c8469258dda742793dce0ebea8e6dd393174f89934733ecc8b14c76f4ddd8", 4.6
    ),
    "u2net": Model("u2net.onnx", _REMBG, "md5:60024c5c889badc19c04ad937298a77b", 176),
}
USUAL_MODEL = "u2netp"
PEOPLE_MODEL = Model(
    "face_detection_yunet_2023mar.onnx",
    "https://huggingface.co/opencv/face_detection_yunet/resolve/main",
    "sha256:8f2383e4dd3cfbb4553ea8718107fc0423210dc964f9f4280604804ed2552fa4",
    0.2,
)


def download_folder() -> Path:
    """Not the cache, which may be deleted at any time."""
    return user_data_path("deckprint", appauthor=False) / "models"


def installed(model: Model) -> Path | None:
    chosen = os.environ.get("DECKPRINT_MODELS")
    folders = [*([Path(chosen).expanduser()] if chosen else []), download_folder()]
    return next((folder / model.file for folder in folders if (folder / model.file).is_file()), None)


def can_run() -> bool:
    return find_spec("onnxruntime") is not None


def require_runtime() -> None:
    if not can_run():
        raise InputError(
            "no-model-runtime",
            "pictures",
            python=sys.version.split()[0],
            system=f"{sys.platform} {machine()}",
        )


def fetched(model: Model, reporter: Reporter) -> Path:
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
        download(model.url, folder / model.file, model.checksum, progress)
    except KeyboardInterrupt:
        reporter.warn_of(unavailable(problem("download-stopped")))
        raise
    except BadValueError as error:
        raise InputError([unavailable(error.problem)]) from None
    return folder / model.file
