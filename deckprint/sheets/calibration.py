"""A two-sided page from which the drift between a printer's front and back is read off."""

from deckprint import paths
from deckprint.artwork.captions import caption, paragraph
from deckprint.colors import BLACK
from deckprint.drawing import Group, Item, Matrix, Page, Point, Shape, place

SMALLEST_SIDE = 148.0
# The scales are verniers, on which half a millimetre is easy to see.
_REACH = 5  # mm either way
_PITCH = 8.5  # mm along the scale for each mm of drift
_FRONT = (
    "1. Print this file on both sides at 100%, flipping on the {edge}, with the paper that you will use.\n"
    "2. Hold the sheet against a window, and look at the side with the numbers."
)
_BACK = (
    "On each scale, find the line that best continues the line shining through from the other side. "
    "Write the two numbers in your config, like this:\n"
    "back: {offset: [FIRST, SECOND]}"
)


def calibration_pages(width: float, height: float, duplex: str, offset: Point = (0, 0)) -> list[Page]:
    """For paper that lies as the deck's sheets do. The numbers read off include the present `offset`."""
    x, y = width / 2, height / 2
    flips_x = (duplex == "short-edge") == (width > height)
    steps = [step / 2 for step in range(-2 * _REACH, 2 * _REACH + 1)]
    seen_through: list[Item] = []
    back: list[Item] = [
        caption("FIRST: right or left", x - 25, y - 14, 4),
        caption("SECOND: down or up", x + 45, y - 55, 4),
    ]
    for step in steps:
        # A front line lies `step` beyond its partner, so the pair meets when the back must move by `step`.
        along = step * _PITCH
        seen_through.append(_line((x - 25 + along + step, y - 8), (x - 25 + along + step, y)))
        seen_through.append(_line((x + 37, y + along + step), (x + 45, y + along + step)))
        back.append(_line((x - 25 + along, y), (x - 25 + along, y + 8)))
        back.append(_line((x + 45, y + along), (x + 53, y + along)))
        back.append(caption(f"{step + offset[0]:g}", x - 25 + along, y + 9.5, 2.8, align="left", angle=90))
        back.append(caption(f"{step + offset[1]:g}", x + 54.5, y + along, 2.8, align="left"))
    mirror = Matrix(a=-1, e=width) if flips_x else Matrix(d=-1, f=height)
    front: list[Item] = [
        Group(tuple(seen_through), mirror),
        caption("Lining up fronts and backs", 15, 16, 6, align="left", weight=900),
        paragraph(_FRONT.format(edge=duplex.replace("-", " ")), 15, 24, width - 30, 3.6)[0],
    ]
    moved = Group(tuple(back), place(*offset))
    note = paragraph(_BACK, 15, height - 34 if flips_x else 16, width - 30, 3.6)[0]
    return [Page(width, height, tuple(front)), Page(width, height, (moved, note))]


def _line(start: Point, end: Point) -> Shape:
    return Shape(paths.polyline([start, end]), stroke=BLACK, width=0.35, role="type")
