"""A page's cut lines as DXF, in millimetres, with the origin at the paper's bottom left.

It is Release 12, which is the plainest and which every cutter's program reads: a list of codes, each with a value.
"""

from collections.abc import Iterable, Iterator

from deckprint.drawing import curves
from deckprint.drawing.shapes import Curve, Group, Item, Matrix, Page, Point, Shape

_RED = 1
_METRIC, _MILLIMETRES = 1, 4
_CLOSED = 1
_LAYER = "Cut"
_STEPS = 24  # for an eighth of a circle: within 0.02 mm of the curve on any card up to 300 mm


Tag = tuple[int, object]


def dxf_bytes(page: Page) -> bytes:
    header: list[Tag] = [
        *((9, "$ACADVER"), (1, "AC1009")),
        *((9, "$INSUNITS"), (70, _MILLIMETRES)),
        *((9, "$MEASUREMENT"), (70, _METRIC)),
        *((9, "$LIMMIN"), *_point(0, 0)),
        *((9, "$LIMMAX"), *_point(page.width, page.height)),
    ]
    layer: list[Tag] = [(0, "LAYER"), (2, _LAYER), (70, 0), (62, _RED), (6, "CONTINUOUS")]
    paths = _cut_paths(page.items, Matrix(d=-1, f=page.height))
    lines = (tag for path in paths for line in curves.flattened(path, _STEPS) for tag in _polyline(line))
    tags = (
        *_section("HEADER", header),
        *_section("TABLES", [(0, "TABLE"), (2, "LAYER"), (70, 1), *layer, (0, "ENDTAB")]),
        *_section("ENTITIES", lines),
        (0, "EOF"),
    )
    return "".join(f"{code:3}\n{value}\n" for code, value in tags).encode()


def _section(name: str, tags: Iterable[Tag]) -> list[Tag]:
    return [(0, "SECTION"), (2, name), *tags, (0, "ENDSEC")]


def _polyline(line: Iterable[Point]) -> Iterator[Tag]:
    yield from ((0, "POLYLINE"), (8, _LAYER), (66, 1), *_point(0, 0), (70, _CLOSED))
    for point in dict.fromkeys(_point(x, y) for x, y in line):
        yield from ((0, "VERTEX"), (8, _LAYER), *point)
    yield from ((0, "SEQEND"), (8, _LAYER))


def _point(x: float, y: float) -> tuple[Tag, Tag]:
    return (10, f"{x:z.4f}"), (20, f"{y:z.4f}")


def _cut_paths(items: Iterable[Item], matrix: Matrix) -> Iterator[Curve]:
    for item in items:
        if isinstance(item, Group):
            yield from _cut_paths(item.items, matrix.after(item.matrix))
        elif isinstance(item, Shape) and item.role == "cut":
            yield curves.transformed(item.path, matrix)
