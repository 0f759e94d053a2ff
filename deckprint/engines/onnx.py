"""The models, and running them here."""

import os
import sys
from importlib.util import find_spec
from pathlib import Path
from platform import machine
from threading import Lock, Semaphore
from typing import Any

import numpy as np
from numpy.typing import NDArray

from deckprint.engines.runtime import needing_cpp_runtime
from deckprint.messages.problems import InputError
from deckprint.system.files import signature
from deckprint.system.published import Published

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
                    session = _sessions[self._key] = session_for(self.path)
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


def session_for(model: Path, threads: int = 1) -> Any:
    """One thread as a rule, since deckprint has workers of its own."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # or it reports to its makers; read once, as it loads
    with needing_cpp_runtime():
        import onnxruntime  # slow to load

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")  # or idle ones keep their cores
    options.enable_mem_pattern = False  # it would add half to the memory, and save no time
    options.log_severity_level = 4
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])


# All allow commercial use; docs/credits.md has the licences.
SUBJECT_MODELS = {
    "u2netp": Published(
        "u2netp.onnx",
        f"{_REMBG}/u2netp.onnx",
        "sha256:309c8469258dda742793dce0ebea8e6dd393174f89934733ecc8b14c76f4ddd8",
        4.6,
    ),
    "u2net": Published("u2net.onnx", f"{_REMBG}/u2net.onnx", "md5:60024c5c889badc19c04ad937298a77b", 176),
}
USUAL_MODEL = "u2netp"
PEOPLE_MODEL = Published(
    "face_detection_yunet_2023mar.onnx",
    "https://huggingface.co/opencv/face_detection_yunet/resolve/main/face_detection_yunet_2023mar.onnx",
    "sha256:8f2383e4dd3cfbb4553ea8718107fc0423210dc964f9f4280604804ed2552fa4",
    0.2,
)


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


SAM = Published(
    "sam2.1-hiera-tiny.safetensors",
    "https://huggingface.co/facebook/sam2.1-hiera-tiny/resolve/de431c4043854a71d8101e17995dfe596bf101a5/model.safetensors",
    "sha256:48c14467e5cf9e51870511feb72c89688e82dd74523142c0538b663e193ac2a7",
    156,
)
