"""SAM 2.1 tiny, which finds what a click or a box means.

tools/sam_graphs.py writes the two graphs. Their weights are inputs, mapped from the publisher's file for each run.
"""

import json
import os
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from threading import Lock
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from deckprint.engines.runtime import needing_cpp_runtime
from deckprint.system.threads import worker_count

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
    _session.cache_clear()


def _run(graph: str, weights: Path, **feed: NDArray[Any]) -> list[NDArray[Any]]:
    session = _session(graph)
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


@cache
def _session(graph: str) -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # or it reports to its makers; read once, as it loads
    with needing_cpp_runtime():
        import onnxruntime  # slow to load

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = min(4, worker_count())
    options.add_session_config_entry(
        "session.intra_op.allow_spinning", "0"
    )  # idle threads leave the cores free
    options.enable_mem_pattern = False  # it would add half to the memory, and save no time
    options.log_severity_level = 4
    model = Path(__file__).with_name(f"sam-{graph}.onnx").read_bytes()
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
