"""SAM 2.1's graphs, and what they find with the publisher's weights."""

import math

import numpy as np
import onnx
import pytest
from PIL import Image

from deckprint.engines import sam
from deckprint.engines.onnx import can_run
from tests.fetch import FOLDER
from tests.support import require
from tools.sam_graphs import GRAPHS

WEIGHTS = FOLDER / "sam2.1-hiera-tiny.safetensors"
# In coffee.png.
CHINA, COFFEE, OUTSIDE, HANDLE = (0.48, 0.2), (0.48, 0.36), (0.45, 0.56), (0.37, 0.64)
SAUCER, SPOON, TABLE = (0.72, 0.55), (0.61, 0.72), (0.9, 0.5)

each_graph = pytest.mark.parametrize("path", GRAPHS, ids=lambda path: path.stem)


@each_graph
def test_the_graph_is_what_the_tool_builds(path):
    assert path.read_bytes() == GRAPHS[path](), "run python -m tools.sam_graphs"


@each_graph
def test_the_graph_holds_no_weights(path):
    assert path.stat().st_size < 100_000
    assert sum(math.prod(constant.dims) for constant in onnx.load(path).graph.initializer) < 500


def covered(logits, places):
    return {(x, y) for x, y in places if logits[int(y * 256), int(x * 256)] > 0}


def test_a_click_or_a_box_gives_the_cup():
    photo = FOLDER / "coffee.png"
    require(WEIGHTS.exists() and photo.exists() and can_run(), "SAM 2.1, coffee.png or onnxruntime")
    cup = {CHINA, COFFEE, OUTSIDE, HANDLE}
    places = cup | {SAUCER, SPOON, TABLE}
    with Image.open(photo) as image:
        embedding = sam.embed(WEIGHTS, image)
    assert sum(part.nbytes for part in embedding) == 8 * 2**20
    assert all(part.flags.owndata for part in embedding)  # or `unload` would free nothing

    clicked, scores = sam.segment(WEIGHTS, embedding, [CHINA], [1])
    assert (clicked.shape, scores.shape) == ((4, 256, 256), (4,))
    assert covered(clicked[1], places) - {COFFEE} == cup - {COFFEE}
    assert covered(clicked[scores.argmax()], places) == {CHINA}  # it is surer of the white inside alone

    sam.unload()
    boxed, _ = sam.segment(WEIGHTS, embedding, [(0.28, 0.04), (0.69, 0.77)], [2, 3])
    assert covered(boxed[1], places) == cup

    alone, _ = sam.segment(WEIGHTS, embedding, [COFFEE], [1])
    reminded, _ = sam.segment(WEIGHTS, embedding, [COFFEE], [1], previous=boxed[1])
    assert np.sum(reminded[1] > 0) > 1.5 * np.sum(alone[1] > 0)
    sam.unload()
