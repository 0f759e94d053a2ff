import numpy as np
import pytest
from shapely import affinity

from deckprint.apps.commands.calibrate import calibration_pages, write_calibration
from deckprint.config.loading import load_config
from deckprint.drawing.lettering import caption
from deckprint.drawing.shapes import Stamp
from deckprint.messages.problems import InputError
from tests.print.measuring import inked, page_pixels, page_sizes, patches
from tests.support import write_config


def calibrated(tmp_path, text):
    (path,) = write_calibration(load_config(write_config(tmp_path, text)), tmp_path / "out")
    return path


def scale_lines(path, page):
    """The centres of the upright lines, and of the level ones."""
    found = {0: [], 1: []}
    for patch in patches(inked(page_pixels(path, page, 6)), 6):
        left, top, right, bottom = patch.bounds
        if abs(max(right - left, bottom - top) - 8) < 0.3 and min(right - left, bottom - top) < 0.6:
            found[right - left > 1].append(patch.centroid)
    return found


def label_at(point, stamps):
    return min(
        stamps, key=lambda stamp: np.hypot(*np.subtract(stamp.matrix.apply(*stamp.art.box.centre), point))
    )


@pytest.mark.parametrize("flip", ["long-edge", "short-edge"])
@pytest.mark.parametrize(
    ("paper", "orientation", "offset"),
    [("A4", "portrait", (0, 0)), ("Letter", "landscape", (1, -0.5)), ("A5", "portrait", (0, 0))],
)
@pytest.mark.sampled(2)
def test_the_numbers_read_off_undo_the_drift(tmp_path, flip, paper, orientation, offset):
    text = f"sheet: {{paper: {paper}, orientation: {orientation}}}\nback: {{duplex: {flip}, offset: {list(offset)}}}"
    path = calibrated(tmp_path, text)
    width, height = page_sizes(path)[0]
    front, back = scale_lines(path, 0), scale_lines(path, 1)
    mirror = (-1, 1) if (height > width) == (flip == "long-edge") else (1, -1)
    printed = calibration_pages(width, height, flip, offset)[1].items[0].items
    stamps = [item for item in printed if isinstance(item, Stamp)]
    for axis in (0, 1):
        seen = [affinity.scale(line, *mirror, origin=(width / 2, height / 2)) for line in front[axis]]
        assert len(seen) == len(back[axis]) >= 13
        for drift in (-3, -1.5, 0, 0.5, 2.5):  # the printer puts the back this much too far right, or down
            meeting = [
                line.coords[0]
                for line in back[axis]
                if any(abs(line.coords[0][axis] + drift - other.coords[0][axis]) < 0.3 for other in seen)
            ]
            assert len(meeting) == 1
            end = np.subtract(meeting[0], offset) + np.array([(0, 6), (6, 0)][axis])
            assert label_at(end, stamps).art.key == caption(f"{0 - drift:g}", 0, 0, 1).art.key


@pytest.mark.parametrize("orientation", ["portrait", "landscape"])
@pytest.mark.parametrize("paper", ["A4", "A5"])
def test_everything_lies_where_a_printer_can_print(tmp_path, paper, orientation):
    path = calibrated(tmp_path, f"sheet: {{paper: {paper}, orientation: {orientation}}}")
    for page in (0, 1):
        ink = inked(page_pixels(path, page, 2))
        assert ink[12:-12, 12:-12].sum() == pytest.approx(ink.sum())


@pytest.mark.parametrize(
    ("text", "message"),
    [("back: {duplex: fold}", "nothing to calibrate"), ("sheet: {paper: A6}", "A5 or larger")],
)
def test_refusals(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        calibrated(tmp_path, text)
