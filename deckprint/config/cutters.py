"""What cutting machines ask for. docs/cutting-machines.md gives the sources.

Each row names a format, with a file of that name in outputs/makers.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple


class Marks(NamedTuple):
    """Registration marks that a machine's software can be set to. They lie `sheet.margin` from the edges."""

    lengths: tuple[float, ...]  # of their arms; the first that costs no card is used
    clear: float  # bare paper around the square that an arm spans
    has_four_angles: bool = False  # instead of a square and two angles


@dataclass(frozen=True)
class Cutter:
    title: str
    format: str
    margin: float  # unless the user gives one
    least_margin: float
    most_margin: float | None = None
    least_spacing: float = 0.0
    marks: Marks | None = None  # None if its software prints the sheets, with marks of its own
    papers: tuple[str, ...] = ()  # none for any
    formats: tuple[str, ...] = ()  # that it needs beside its own


_MARKS = Marks(lengths=(20.0, 15.0, 10.0), clear=2.0)
_SILHOUETTE = Cutter(
    "Silhouette",
    "silhouette",
    margin=10.0,
    least_margin=10.0,
    most_margin=86.0,
    marks=_MARKS,
    formats=("pdf",),
)
CUTTERS = {
    "cricut": Cutter(
        "Cricut",
        "cricut",
        # Its marks take the corners of the area that the least margin leaves; this rectangle is clear of them.
        margin=22.5,
        least_margin=14.0,
        least_spacing=2.0,  # cards that touch would be cut as one
        papers=("A4", "A3", "Letter", "Legal", "Tabloid"),
    ),
    "silhouette": _SILHOUETTE,
    "cameo-5-alpha": replace(
        _SILHOUETTE, title="Silhouette Cameo 5 Alpha", marks=_MARKS._replace(has_four_angles=True)
    ),
}
LEAST_MARK_INSET = min(cutter.least_margin for cutter in CUTTERS.values() if cutter.marks)
