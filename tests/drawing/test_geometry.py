from itertools import combinations

import contourpy
import numpy as np
import pytest
import shapely

from deckprint.drawing import curves
from deckprint.drawing.geometry import CardShape, Outline, Room, placed
from deckprint.drawing.masks import contours
from deckprint.drawing.shapes import place

SHAPES = ["circle", "square", "rectangle", "hexagon", "pentagon"]
SQUARE = Outline(np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) / 4, 0.25, 0.707)  # half as wide as its size


def shape_of(name, corner_radius=0):
    return CardShape.sized(name, (80, 110 if name == "rectangle" else 80), corner_radius)


@pytest.mark.parametrize(
    ("name", "width", "height"),
    [
        ("circle", 80, 80),
        ("square", 80, 80),
        ("rectangle", 80, 110),
        ("hexagon", 92.376, 80),
        ("pentagon", 80, 76.085),
    ],
)
def test_shapes_have_their_size_and_are_centred(name, width, height):
    bounds = -width / 2, -height / 2, width / 2, height / 2
    assert shape_of(name).polygon().bounds == pytest.approx(bounds, abs=0.001)
    assert shape_of(name).box == pytest.approx(bounds, abs=0.001)


@pytest.mark.parametrize("name", SHAPES)
@pytest.mark.parametrize("corner_radius", [0, 6])
@pytest.mark.parametrize("grown", [-9, 0, 3])
def test_the_painted_edge_is_the_checked_edge(name, corner_radius, grown):
    shape = shape_of(name, corner_radius)
    (painted,) = map(shapely.Polygon, curves.flattened(shape.path(grown), 32))
    assert shapely.hausdorff_distance(painted, shape.polygon(grown)) < 0.02
    assert shapely.hausdorff_distance(painted, shape.polygon().buffer(grown, 64)) < 0.02


def test_outlines_are_placed_as_artwork_is():
    (polygon,) = placed([SQUARE], np.array([[3.0, 4, 20, 30]]))
    expected = [place(3, 4, 20, 30).apply(*point) for point in SQUARE.points]
    assert np.array(polygon.exterior.coords[:-1]) == pytest.approx(np.array(expected))


@pytest.mark.parametrize(
    ("gap", "second", "too_close", "over_the_margin"),
    [
        (2, (12, 0, 20, 0), [], []),
        (2, (11.99, 0, 20, 0), [(0, 1)], []),
        (2, (12, 0, 20, 45), [(0, 1)], []),
        (2, (0, 0, 2, 0), [(0, 1)], []),
        (0, (10, 0, 20, 0), [(0, 1)], []),
        (2, (31.99, 0, 20, 0), [], []),
        (2, (32.01, 0, 20, 0), [], [1]),
        (2, (500, 0, 20, 0), [], [1]),
    ],
)
def test_the_check_is_exact(gap, second, too_close, over_the_margin):
    faults = Room(shape_of("square"), 3, gap).faults([SQUARE] * 2, np.array([(0, 0, 20, 0), second], float))
    assert faults == (too_close, over_the_margin)
    assert bool(faults) == bool(too_close or over_the_margin)


@pytest.mark.parametrize("seed", range(20))
def test_no_shortcut_hides_a_pair_that_is_too_close(seed):
    random = np.random.default_rng(seed)
    # One outline leaves its circle, as an edited deck.json may.
    outlines = [SQUARE] * 11 + [Outline(3 * SQUARE.points, 1, 1)]
    poses = random.uniform((-35, -35, 4, -180), (35, 35, 22, 180), (12, 4))
    room, among = Room(shape_of("square"), 3, 2), random.choice(12, 3).tolist()
    polygons = placed(outlines, poses)
    close = [(a, b) for a, b in combinations(range(12), 2) if polygons[a].distance(polygons[b]) < 2]
    assert room.faults(outlines, poses).too_close == close
    assert room.faults(outlines, poses, among).too_close == [pair for pair in close if set(pair) & set(among)]


@pytest.mark.parametrize("share", [0, 0.1, 0.5, 0.9, 1])
def test_contours_are_those_of_marching_squares(share):
    random = np.random.default_rng(3)
    for _ in range(40):
        mask = random.random(random.integers(1, 30, 2)) < share
        expected = contourpy.contour_generator(z=np.pad(mask, 1), line_type="Separate").lines(0.5)
        for line, other in zip(contours(mask), expected, strict=True):
            assert line[0].tolist() == (other[0] - 0.5).tolist()
            assert shapely.LineString(line).equals(shapely.LineString(other - 0.5))
