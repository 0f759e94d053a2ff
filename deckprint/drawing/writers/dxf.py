"""A page's cut lines as DXF, in millimetres, with the origin at the paper's bottom left."""

import io
from collections.abc import Iterable, Iterator
from datetime import datetime

from ezdxf import units
from ezdxf.document import CREATED_BY_EZDXF, WRITTEN_BY_EZDXF, Drawing
from ezdxf.tools.juliandate import juliandate

from deckprint.drawing import curves
from deckprint.drawing.shapes import Curve, Group, Item, Matrix, Page, Shape

_RED = 1
_METRIC = 1
_STEPS = 24  # for an eighth of a circle: within 0.02 mm of the curve on any card up to 300 mm
_DATE = juliandate(datetime(2000, 1, 1))
_NO_GUID = "{00000000-0000-0000-0000-000000000000}"


class _RepeatableDrawing(Drawing):
    """Without dates or random ids. ezdxf's own option for that would hold for the whole process."""

    def update_all(self) -> None:
        super().update_all()
        for name in ("$TDCREATE", "$TDUCREATE", "$TDUPDATE", "$TDUUPDATE"):
            self.header[name] = _DATE
        for name in ("$VERSIONGUID", "$FINGERPRINTGUID"):
            self.header[name] = _NO_GUID
        for name in (CREATED_BY_EZDXF, WRITTEN_BY_EZDXF):
            self.ezdxf_metadata().discard(name)
        # The classes are optional, and ezdxf lists them in an order that changes from run to run.
        self.classes.classes.clear()


def dxf_bytes(page: Page) -> bytes:
    document = _RepeatableDrawing.new("R2000")
    document.units, document.header["$MEASUREMENT"] = units.MM, _METRIC
    document.layers.add("Cut", color=_RED)
    space = document.modelspace()
    space.reset_limits((0, 0), (page.width, page.height))
    for path in _cut_paths(page.items, Matrix(d=-1, f=page.height)):
        for line in curves.flattened(path, _STEPS):
            points = dict.fromkeys((round(x, 4), round(y, 4)) for x, y in line)
            space.add_lwpolyline(points, close=True, dxfattribs={"layer": "Cut"})
    stream = io.StringIO()
    document.write(stream)
    return stream.getvalue().encode()


def _cut_paths(items: Iterable[Item], matrix: Matrix) -> Iterator[Curve]:
    for item in items:
        if isinstance(item, Group):
            yield from _cut_paths(item.items, matrix.after(item.matrix))
        elif isinstance(item, Shape) and item.role == "cut":
            yield curves.transformed(item.path, matrix)
