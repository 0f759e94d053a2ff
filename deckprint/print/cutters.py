"""The makers of files for cutting machines, with the steps to take in their software."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from deckprint.drawing.colours import BLACK
from deckprint.drawing.shapes import Box, Group, Item, Page, Shape, place
from deckprint.drawing.writers.dxf import dxf_bytes
from deckprint.drawing.writers.pdf import pixel_size
from deckprint.drawing.writers.png import stencilled_png_bytes
from deckprint.drawing.writers.svg import SvgWriter
from deckprint.messages.problems import counted, show_size
from deckprint.print.cards import Side
from deckprint.print.formats import require_drawable
from deckprint.print.imposition import Imposition
from deckprint.print.outputs import Job, Output, every_front, images_for
from deckprint.print.printables import Printables
from deckprint.print.sheets import REGISTRATION_LINE
from deckprint.system.folders import File
from deckprint.system.threads import in_parallel
from deckprint.system.units import MM_PER_INCH

_WIDTH = 100
_UNTRIED = "Cut one sheet of plain paper first, and measure a card: it should be {size}."


def prepare_cut(job: Job) -> Output:
    return Output(_cut_files)


def _cut_files(printables: Printables) -> Iterator[File]:
    sheets, count = printables.sheets, printables.side_count - bool(printables.back)
    # A machine's software centres the lines on the page, where only a full sheet's lie.
    page = sheets.cut_page(
        len(sheets.imposition.slots) if sheets.imposition.registration.is_for_a_machine else count
    )
    yield "cut/sheet.svg", SvgWriter(printables.images).page(page, f"{printables.deck.name}: cut lines")
    yield "cut/sheet.dxf", dxf_bytes(page)


class _Sheet(NamedTuple):
    name: str
    start: int  # its first card's place among all
    cards: int


def prepare_cricut(job: Job) -> Output:
    printing, count = job.settings.printing, job.printed_cards
    imposition = printing.imposition
    largest = cards_extent(imposition, count)
    require_drawable(pixel_size(largest.width, largest.height, printing.dpi))
    sheets = _sheets(imposition, count)
    backs = ", and as many of backs to glue on" if job.settings.back else ""
    paper = f"{counted(len(sheets), 'sheet')} of {imposition.paper.name}, {len(imposition.slots)} to a sheet"
    heading = f"Cricut: {paper}{backs}; see cricut/steps.txt. In Design Space, set the size of"
    return Output(
        partial(_cricut_files, job),
        summary=(heading, *(f"  {line}" for line in _sizes(imposition, sheets))),
    )


def _sheets(imposition: Imposition, count: int) -> list[_Sheet]:
    most, digits = len(imposition.slots), max(2, len(str(imposition.sheet_count(count))))
    return [
        _Sheet(f"sheet-{number:0{digits}}.png", start, min(most, count - start))
        for number, start in enumerate(range(0, count, most), 1)
    ]


def _sizes(imposition: Imposition, sheets: Sequence[_Sheet]) -> Iterator[str]:
    """Design Space trims a picture to what is opaque, so a part-filled sheet may be smaller."""
    for size, alike in groupby(sheets, partial(_size, imposition)):
        first, *others = alike
        yield f"{first.name} to {others[-1].name}: {size}" if others else f"{first.name}: {size}"


def _size(imposition: Imposition, sheet: _Sheet) -> str:
    box = cards_extent(imposition, sheet.cards)
    return typed_size(box.width, box.height)


def _cricut_files(job: Job, printables: Printables) -> Iterator[File]:
    printing, fronts, back = printables.settings.printing, every_front(job, printables), printables.back
    imposition, images = printing.imposition, images_for(fronts, printables)
    sheets = _sheets(imposition, len(fronts))
    pictures = [(sheet.name, fronts[sheet.start : sheet.start + sheet.cards]) for sheet in sheets]
    pictures += [("backs.png", [back] * sheets[0].cards)] if back else []
    images.prepare(images.for_pdf)

    def drawn(picture: tuple[str, list[Side]]) -> File:
        name, sides = picture
        return f"cricut/{name}", stencilled_png_bytes(*bare_sheet(imposition, sides), images, printing.dpi)

    yield from printables.reporter.track("Writing Cricut sheets", in_parallel(drawn, pictures), len(pictures))
    heading = f"{printables.deck.name} ({printables.fingerprint}): cutting with a Cricut"
    steps = _cricut_steps(imposition, sheets, back is not None)
    yield "cricut/steps.txt", steps_text(heading, steps, show_size(*imposition.card_size))


def _cricut_steps(imposition: Imposition, sheets: Sequence[_Sheet], has_back: bool) -> Iterator[str]:
    backs = [f"backs.png: {_size(imposition, sheets[0])}"] if has_back else []
    yield f"In Design Space's settings, set the page size for Print Then Cut to {imposition.paper.name}."
    yield (
        "Upload a sheet as a flat Print Then Cut image. Remove no background: it is transparent already, "
        "and the cards' white must stay."
    )
    yield "\n".join(
        [
            "Add it to the canvas and, with its proportions locked, type in its width. The height follows:",
            *_sizes(imposition, sheets),
            *backs,
        ]
    )
    yield (
        "Choose Make, and print with Add Bleed on. If the image is said to be too large, do not shrink it: "
        "raise sheet.margin, and build again."
    )
    yield "Put the sheet on the mat as the screen shows, and cut. Do the same for the other sheets."
    if has_back:
        times = counted(len(sheets), "time")
        yield f"Design Space prints one side. Print and cut backs.png {times}, and glue a back to each card."


def cards_extent(imposition: Imposition, count: int) -> Box:
    """The least box around the first `count` cards of a sheet."""
    boxes = (Box(*imposition.polygon(slot).bounds) for slot in imposition.slots[:count])
    return Box.around(corner for box in boxes for corner in box.corners)


def bare_sheet(imposition: Imposition, sides: Sequence[Side]) -> tuple[Page, Page]:
    """The cards, and their shapes in black. The colour runs past the shapes, so that no edge is paler."""
    box, shape = cards_extent(imposition, len(sides)), imposition.shape
    slots, overrun = imposition.slots[: len(sides)], shape.path(imposition.paper.spacing / 2)

    def page(items: Sequence[Item]) -> Page:
        return Page(box.width, box.height, (Group(tuple(items), place(-box.left, -box.top)),))

    cards = [side.within(overrun, *slot) for side, slot in zip(sides, slots, strict=True)]
    shapes = [Group((Shape(shape.path(), BLACK),), place(slot.x, slot.y, 1, slot.angle)) for slot in slots]
    return page(cards), page(shapes)


def prepare_silhouette(job: Job) -> Output:
    imposition = job.settings.printing.imposition
    settings = ", ".join(f"{name.lower()} {length:g} mm" for name, length in _marks(imposition).items())
    return Output(
        _silhouette_files, summary=(f"Silhouette: set the marks to {settings}; see silhouette/steps.txt",)
    )


def _marks(imposition: Imposition) -> dict[str, float]:
    return {
        "Length": imposition.registration.length,
        "Thickness": REGISTRATION_LINE,
        "Inset": imposition.paper.margin,
    }


def _silhouette_files(printables: Printables) -> Iterator[File]:
    imposition = printables.sheets.imposition
    # A full sheet's, however few the cards: only those lie in the middle of the page.
    yield "silhouette/cut.dxf", dxf_bytes(printables.sheets.cut_page(len(imposition.slots)))
    heading = f"{printables.deck.name}: cutting with a Silhouette"
    yield (
        "silhouette/steps.txt",
        steps_text(heading, _silhouette_steps(imposition), show_size(*imposition.card_size)),
    )


def _silhouette_steps(imposition: Imposition) -> Iterator[str]:
    lie = "landscape" if imposition.width > imposition.height else "portrait"
    block = cards_extent(imposition, len(imposition.slots))
    has_four = imposition.registration.has_four_angles
    kind = "an angle in each of the four corners" if has_four else "a square and two angles (Type 1)"
    yield "Print sheets.pdf at 100% from a PDF viewer. It has the marks, so print nothing from Studio."
    yield "In Silhouette Studio's preferences, under Import, set DXF files to open As-is. Open cut.dxf."
    yield (
        f"In Page Setup, choose {imposition.paper.name}, {lie}: "
        f"{typed_length(imposition.width)} wide and {typed_length(imposition.height)} high."
    )
    yield "\n".join(
        [
            f"Turn on the registration marks with {kind}, and set, for all sides:",
            *(f"{name}: {typed_length(length)}" for name, length in _marks(imposition).items()),
        ]
    )
    yield (
        "Select all the lines, group them, and choose Center to Page. "
        f"The group must be {typed_length(block.width)} wide and {typed_length(block.height)} high."
    )
    upright = "the same way up as in the PDF" if has_four else "the square at the top left"
    yield f"Put a sheet on the mat as the screen shows, fronts up and {upright}, and send."
    if not has_four:
        yield "A Cameo 5 Alpha looks for four angles instead, so for one use `print: {cutter: cameo-5-alpha}`."
    yield (
        "The same lines cut every sheet, and those of any title card, rule cards and reprints. Empty places "
        "give blank cards; to spare them, delete their lines, but only after centring."
    )


def steps_text(heading: str, steps: Iterable[str], card_size: str) -> bytes:
    """A step's further lines are a list below it."""
    lines = [heading, ""]
    for number, step in enumerate(steps, 1):
        text, *listed = step.split("\n")
        lines += textwrap.wrap(text, _WIDTH, initial_indent=f"{number}. ", subsequent_indent="   ")
        lines += [f"     {line}" for line in listed]
    return "\n".join([*lines, "", _UNTRIED.format(size=card_size), ""]).encode()


def typed_size(width: float, height: float) -> str:
    """In the units that Design Space offers, finely enough to keep a card within 0.05 mm."""
    inches = f"{width / MM_PER_INCH:.3f} × {height / MM_PER_INCH:.3f} in"
    return f"{width / 10:.2f} × {height / 10:.2f} cm ({inches})"


def typed_length(length: float) -> str:
    return f"{round(length, 2):g} mm ({length / MM_PER_INCH:.3f} in)"
