"""The models: where their files are looked for, fetching them from their publishers, and running them here."""

import os
import sys
from importlib.util import find_spec
from pathlib import Path
from platform import machine
from threading import Lock, Semaphore
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from platformdirs import user_data_path

from deckprint.engines.runtime import needing_cpp_runtime
from deckprint.messages.problems import BadValueError, InputError, Problem, problem
from deckprint.messages.reporting import Reporter
from deckprint.system.files import signature

Tensor = NDArray[np.float32]

_sessions: dict[object, Any] = {}
_opening = Lock()
_runs_at_once = Semaphore(2)  # each takes some hundred megabytes


_REMBG = "https://github.com/danielgatis/rembg/releases/download/v0.0.0"


class Network:
    """A model that takes one picture. It is loaded at its first use, which cached photos never reach."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._key = path, signature(path)

    def side(self, usual: int) -> int:
        """Of the square picture that it takes; `usual` if it takes any."""
        side = self._session.get_inputs()[0].shape[-1]
        return side if isinstance(side, int) else usual

    def run(self, pixels: Tensor, outputs: list[str] | None = None) -> list[Tensor]:
        """`pixels` are rows, columns and channels. Without names, only the first output is returned."""
        session = self._session
        feed = {session.get_inputs()[0].name: np.ascontiguousarray(pixels.transpose(2, 0, 1)[None])}
        try:
            with _runs_at_once:
                return list(session.run(outputs or [session.get_outputs()[0].name], feed))
        except Exception:  # onnxruntime's errors share no other base
            raise self.unusable() from None

    def unusable(self) -> InputError:
        return InputError("model-unusable", "pictures.model", path=self.path)

    @property
    def _session(self) -> Any:
        try:
            with _opening:
                if (session := _sessions.get(self._key)) is None:
                    session = _sessions[self._key] = _opened(self.path)
                return session
        except InputError:
            raise
        except Exception as error:
            raise InputError(
                "model-unloadable", "pictures.model", path=self.path, reason=str(error)[:200]
            ) from None


def unload_networks() -> None:
    """Frees their working memory, which is several hundred megabytes."""
    _sessions.clear()


def _opened(path: Path) -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # or it reports to its makers; read once, as it loads
    with needing_cpp_runtime():
        import onnxruntime  # slow to load

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # deckprint has workers of its own
    options.enable_mem_pattern = False  # it would add half to the memory, and save no time
    options.log_severity_level = 4
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])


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
