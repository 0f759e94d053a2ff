"""A page's cut lines as DXF, in millimetres, with the origin at the paper's bottom left."""

import io
import re
from collections.abc import Iterable, Iterator

import ezdxf
from ezdxf import units

from deckprint.graphics import curves
from deckprint.graphics.drawing import Curve, Group, Item, Matrix, Page, Shape

_RED = 1
_STEPS = 24  # for an eighth of a circle: within 0.02 mm of the curve on any card up to 300 mm


def dxf_bytes(page: Page) -> bytes:
    ezdxf.options.write_fixed_meta_data_for_testing = True  # type: ignore[attr-defined] # no dates or random ids
    document = ezdxf.new("R2000", units=units.MM)  # type: ignore[attr-defined]
    document.layers.add("Cut", color=_RED)
    space = document.modelspace()
    space.reset_limits((0, 0), (page.width, page.height))
    for path in _cut_paths(page.items, Matrix(d=-1, f=page.height)):
        for line in curves.flattened(path, _STEPS):
            points = dict.fromkeys((round(x, 4), round(y, 4)) for x, y in line)
            space.add_lwpolyline(points, close=True, dxfattribs={"layer": "Cut"})
    stream = io.StringIO()
    document.write(stream)
    # The classes are optional, and ezdxf lists them in an order that changes from run to run.
    return re.sub(r"(?s)(?<=\nCLASSES\n).*?(?=  0\nENDSEC)", "", stream.getvalue(), count=1).encode()


def _cut_paths(items: Iterable[Item], matrix: Matrix) -> Iterator[Curve]:
    for item in items:
        if isinstance(item, Group):
            yield from _cut_paths(item.items, matrix.after(item.matrix))
        elif isinstance(item, Shape) and item.role == "cut":
            yield curves.transformed(item.path, matrix)
