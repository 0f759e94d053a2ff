"""Transparent PNG sheets for Cricut's Print Then Cut, and the size to type in for each."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from deckprint.outputs.extra_cards import every_front, images_for
from deckprint.outputs.folder import File
from deckprint.outputs.makers import Brief, Output
from deckprint.outputs.makers.png import require_drawable
from deckprint.outputs.printables import Printables
from deckprint.outputs.steps import steps_text, typed_size
from deckprint.sheets.bare_sheets import bare_sheet, extent
from deckprint.sheets.cards import Side
from deckprint.sheets.imposition import Imposition
from deckprint.support.parallel import in_parallel
from deckprint.wording.phrases import counted, show_size
from deckprint.writers.pdf import pixel_size
from deckprint.writers.png import stencilled_png_bytes


class _Sheet(NamedTuple):
    name: str
    start: int  # its first card's place among all
    cards: int


def prepare(brief: Brief) -> Output:
    printing, count = brief.settings.printing, brief.printed_cards
    imposition = printing.imposition
    largest = extent(imposition, count)
    require_drawable(pixel_size(largest.width, largest.height, printing.dpi))
    sheets = _sheets(imposition, count)
    backs = ", and as many of backs to glue on" if brief.settings.back else ""
    paper = f"{counted(len(sheets), 'sheet')} of {imposition.paper.name}, {len(imposition.slots)} to a sheet"
    heading = f"Cricut: {paper}{backs}; see cricut/steps.txt. In Design Space, set the size of"
    return Output(
        partial(_files, brief), summary=(heading, *(f"  {line}" for line in _sizes(imposition, sheets)))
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
    box = extent(imposition, sheet.cards)
    return typed_size(box.width, box.height)


def _files(brief: Brief, printables: Printables) -> Iterator[File]:
    printing, fronts, back = printables.settings.printing, every_front(brief, printables), printables.back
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
    steps = _steps(imposition, sheets, back is not None)
    yield "cricut/steps.txt", steps_text(heading, steps, show_size(*imposition.card_size))


def _steps(imposition: Imposition, sheets: Sequence[_Sheet], has_back: bool) -> Iterator[str]:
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
