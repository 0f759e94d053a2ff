"""SAM 2.1 tiny, which finds what a click or a box means.

tools/sam_graphs.py writes the two graphs. Their weights are inputs, mapped from the publisher's file for each run.
"""

import json
from collections.abc import Sequence
from pathlib import Path
from threading import Lock
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from deckprint.engines.onnx import session_for
from deckprint.messages.problems import InputError
from deckprint.system.threads import worker_count

_sessions: dict[str, Any] = {}
_opening = Lock()
_embedding = Lock()  # one takes all cores, and some hundred megabytes


class Embedding(NamedTuple):
    """One picture's features on grids of 64, 128 and 256 a side, in the graphs' own order."""

    coarse: NDArray[np.float16]
    middle: NDArray[np.float16]
    fine: NDArray[np.float16]


def embed(weights: Path, image: Image.Image) -> Embedding:
    with _embedding:
        rgb = image if image.mode == "RGB" else image.convert("RGB")  # which would copy a large photo
        pixels = np.asarray(rgb.resize((1024, 1024), Image.Resampling.BILINEAR))
        return Embedding(*_run("encoder", weights, pixels=pixels[None]))


def segment(
    weights: Path,
    embedding: Embedding,
    points: Sequence[tuple[float, float]],
    labels: Sequence[int],
    previous: NDArray[np.floating[Any]] | None = None,
) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """Four masks' logits (4x256x256) and their predicted IoUs: the single answer, then three alternatives.

    Points are shares of the width and height. A label is 1 to keep, 0 to drop, or 2 and 3 for a box's top left
    and bottom right. `previous` is one mask of an earlier answer.
    """
    logits, scores = _run(
        "decoder",
        weights,
        **embedding._asdict(),
        points=np.array(points, np.float32).reshape(len(labels), 2),
        labels=np.array(labels, np.int64),
        previous=np.asarray(np.zeros((256, 256)) if previous is None else previous, np.float32),
        has_previous=np.array([previous is not None]),
    )
    return logits, scores


def unload() -> None:
    """The decoder is small, and stays ready for the next click."""
    _sessions.pop("encoder", None)


def _run(graph: str, weights: Path, **feed: NDArray[Any]) -> list[NDArray[Any]]:
    try:
        return _run_with(_session(graph), weights, feed)
    except (ValueError, KeyError, OSError) as error:  # a file that was put there by hand has no checksum
        raise InputError("model-unloadable", "pictures", path=weights, reason=str(error)[:200]) from None


def _run_with(session: Any, weights: Path, feed: dict[str, NDArray[Any]]) -> list[NDArray[Any]]:
    # A safetensors file is its index's length, the index, and the numbers.
    file = np.memmap(weights, mode="r")
    start = 8 + int.from_bytes(file[:8].tobytes(), "little")
    index = json.loads(file[8:start].tobytes())
    for needed in session.get_inputs():
        if needed.name not in feed:
            first, end = index[needed.name]["data_offsets"]
            feed[needed.name] = file[start + first : start + end].view(np.float32).reshape(needed.shape)
    # An output itself would keep all the working memory alive, even after `unload`.
    return [output.copy() for output in session.run(None, feed)]


def _session(graph: str) -> Any:
    with _opening:
        if graph not in _sessions:
            _sessions[graph] = session_for(
                Path(__file__).with_name(f"sam-{graph}.onnx"), min(4, worker_count())
            )
        return _sessions[graph]
