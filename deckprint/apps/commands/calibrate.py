"""`deckprint calibrate`: a two-sided page from which the drift between a printer's front and back is read off."""

from pathlib import Path

from deckprint.config.root import Config, Destination
from deckprint.drawing import curves
from deckprint.drawing.colours import BLACK
from deckprint.drawing.lettering import caption, paragraph
from deckprint.drawing.shapes import Group, Item, Matrix, Page, Point, Shape, place
from deckprint.drawing.writers.images import Images
from deckprint.drawing.writers.pdf import pdf_bytes
from deckprint.drawing.writers.pdf_metadata import PdfOptions
from deckprint.layout.settings import card_settings
from deckprint.messages.problems import InputError
from deckprint.messages.reporting import Reporter
from deckprint.print.imposition import flips_sideways
from deckprint.print.settings import print_settings
from deckprint.system.folders import write_folder

SMALLEST_SIDE = 148.0
_STEP, _LINE_LENGTH = 0.5, 8.0
_BESIDE = 30.0  # the room that the upright scale and its numbers take
_FRONT = (
    "1. Print this file on both sides at 100%, flipping on the {edge}, with the paper that you will use.\n"
    "2. Hold the sheet against a window, and look at the side with the numbers."
)
_BACK = (
    "3. On each scale, find the line that best continues a line shining through from the other side.\n"
    "4. Add the two numbers to your config's back settings, or replace “back: true” with:\n"
    "back: {offset: [FIRST, SECOND]}"
)


def write_calibration(
    config: Config, output: Destination = None, reporter: Reporter | None = None
) -> list[Path]:
    """For the config's paper and flip, with the page lying as its sheets do."""
    duplex, offset = (config.back.duplex, config.back.offset) if config.back else ("long-edge", (0.0, 0.0))
    with config.origin.locating():
        if duplex == "fold":
            raise InputError("nothing-to-calibrate", "back.duplex")
        sheet = print_settings(config, card_settings(config)).imposition
        if min(sheet.width, sheet.height) < SMALLEST_SIDE:
            raise InputError("paper-too-small-to-calibrate", "sheet.paper")
    pages = calibration_pages(sheet.width, sheet.height, duplex, offset)
    pdf = pdf_bytes(pages, Images((), 0), PdfOptions("Lining up fronts and backs", duplex=duplex))
    folder = config.output_folder(output, "calibrate")
    return write_folder(folder, [("calibrate.pdf", pdf)], "calibrate", reporter or Reporter())


def calibration_pages(width: float, height: float, duplex: str, offset: Point = (0, 0)) -> list[Page]:
    """For paper that lies as the deck's sheets do. The numbers read off include the present `offset`."""
    reach = 4 if min(width, height) >= 205 else 3
    # The scales are verniers. With lines closer than their whole range, a line would also meet a neighbour's.
    pitch = 2 * reach + 1.5
    steps = round(reach / _STEP)
    length = 2 * steps * pitch
    x, y = (width - _BESIDE) / 2, height / 2
    upright = x + length / 2 + 6 + _LINE_LENGTH
    seen_through: list[Item] = []
    back: list[Item] = [
        caption("FIRST", x, y - _LINE_LENGTH - 6, 4, weight=900),
        caption("SECOND", upright + 2, y - length / 2 - 5, 4, weight=900),
    ]
    for step in range(-steps, steps + 1):
        # This pair meets when the back is printed `shift` short of its place, so `shift` is the cure.
        along, shift = step * pitch, step * _STEP
        seen_through.append(_line((x + along - shift, y), (0, -1)))
        seen_through.append(_line((upright, y + along - shift), (-1, 0)))
        back += [_line((x + along, y), (0, 1)), _line((upright, y + along), (1, 0))]
        back.append(
            caption(f"{shift + offset[0]:g}", x + along, y + _LINE_LENGTH + 3, 2.8, most_width=pitch - 1)
        )
        back.append(
            caption(f"{shift + offset[1]:g}", upright + _LINE_LENGTH + 1.5, y + along, 2.8, align="left")
        )
    flips_x = flips_sideways(width, height, duplex)
    mirror = Matrix(a=-1, e=width) if flips_x else Matrix(d=-1, f=height)
    left, above, below = x - length / 2, y - 56, y + 24
    front_left = width - left - length if flips_x else left
    front: list[Item] = [
        Group(tuple(seen_through), mirror),
        caption("Lining up fronts and backs", front_left, above, 6, align="left", weight=900),
        paragraph(_FRONT.format(edge=duplex.replace("-", " ")), front_left, above + 8, length, 3.6)[0],
    ]
    # Where the front's words do not shine through.
    note = paragraph(_BACK, left, below if flips_x else above, length, 3.6)[0]
    return [
        Page(width, height, tuple(front)),
        Page(width, height, (Group(tuple(back), place(*offset)), note)),
    ]


def _line(start: Point, way: Point) -> Shape:
    end = start[0] + way[0] * _LINE_LENGTH, start[1] + way[1] * _LINE_LENGTH
    return Shape(curves.polyline([start, end]), stroke=BLACK, width=0.35, role="type")
