"""Cut lines for Silhouette Studio, and the settings with which it finds the marks on the sheets."""

from collections.abc import Iterator

from deckprint.outputs.folder import File
from deckprint.outputs.makers import Brief, Output
from deckprint.outputs.printables import Printables
from deckprint.outputs.steps import steps_text, typed_length
from deckprint.sheets.bare_sheets import extent
from deckprint.sheets.imposition import Imposition
from deckprint.sheets.marks import REGISTRATION_LINE
from deckprint.wording.phrases import show_size
from deckprint.writers.dxf import dxf_bytes


def prepare(brief: Brief) -> Output:
    imposition = brief.settings.printing.imposition
    settings = ", ".join(f"{name.lower()} {length:g} mm" for name, length in _marks(imposition).items())
    return Output(_files, summary=(f"Silhouette: set the marks to {settings}; see silhouette/steps.txt",))


def _marks(imposition: Imposition) -> dict[str, float]:
    return {
        "Length": imposition.registration.length,
        "Thickness": REGISTRATION_LINE,
        "Inset": imposition.paper.margin,
    }


def _files(printables: Printables) -> Iterator[File]:
    imposition = printables.sheets.imposition
    # A full sheet's, however few the cards: only those lie in the middle of the page.
    yield "silhouette/cut.dxf", dxf_bytes(printables.sheets.cut_page(len(imposition.slots)))
    heading = f"{printables.deck.name}: cutting with a Silhouette"
    yield "silhouette/steps.txt", steps_text(heading, _steps(imposition), show_size(*imposition.card_size))


def _steps(imposition: Imposition) -> Iterator[str]:
    lie = "landscape" if imposition.width > imposition.height else "portrait"
    block = extent(imposition, len(imposition.slots))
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
