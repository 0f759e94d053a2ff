"""Running a model on this computer."""

import os
from pathlib import Path
from threading import Lock, Semaphore
from typing import Any

import numpy as np
from numpy.typing import NDArray

from deckprint.engines.runtime import needing_cpp_runtime
from deckprint.messages.problems import InputError
from deckprint.system.watching import signature

Tensor = NDArray[np.float32]

_sessions: dict[object, Any] = {}
_opening = Lock()
_runs_at_once = Semaphore(2)  # each takes some hundred megabytes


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
