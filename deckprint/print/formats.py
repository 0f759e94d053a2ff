"""The makers of the PDFs, SVGs and PNGs of the cards and their sheets, and of preview.png."""

import io
import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice

from deckprint.drawing import curves
from deckprint.drawing.geometry import CardShape
from deckprint.drawing.shapes import Bitmap, Box, Group, Item, Page, Shape, largest_scales, place
from deckprint.drawing.writers.images import Images
from deckprint.drawing.writers.pdf import TILE, page_image, pixel_size, require_flattenable
from deckprint.drawing.writers.png import credit_chunk, png_bytes
from deckprint.drawing.writers.separation import srgb_profile
from deckprint.drawing.writers.svg import SvgWriter
from deckprint.messages.problems import InputError
from deckprint.print.cards import Side, bleed_page, trimmed_page
from deckprint.print.outputs import Job, Output
from deckprint.print.printables import Printables
from deckprint.print.settings import PrintSettings
from deckprint.print.shops import pack_facts, pack_files, review_packs
from deckprint.system.folders import File
from deckprint.system.threads import in_parallel
from deckprint.system.units import MM_PER_INCH

_PAGE_ORDERS = {
    "separate": "the back is in back.pdf",
    "front-back": "each front before its back",
    "back-front": "each back before its front",
}

_MOST_PIXELS = 150_000_000


PREVIEW_PIXELS, _MOST_DPI = 1280, 200

MOST_SYMBOLS = 600  # beyond this, further cards would only be specks
_TABLE, _SHADOW = "#ece8e1", "#d3cdc2"


def prepare_pdf(job: Job) -> Output:
    printing = job.settings.printing
    if printing.pdf.flatten:
        sheet = printing.imposition
        cards = min(len(sheet.slots), len(job.design.cards) * len(job.settings.sets))
        # Tiles reach past a card on every side.
        pixels = math.prod(side + 2 * TILE for side in pixel_size(*printing.card.page_size, printing.dpi))
        whole = math.prod(pixel_size(sheet.width, sheet.height, printing.dpi))
        require_flattenable(min(cards * pixels, whole), (sheet.width, sheet.height))
    if printing.deck_sizes:
        review_packs(job)
        return Output(partial(_pdf_files, partial(pack_files, job)), shop_facts=pack_facts(job))
    backs = f"; {_PAGE_ORDERS[job.settings.printing.page_order]}" if job.settings.back else ""
    return Output(partial(_pdf_files, _card_files), shop_facts={"PDF": f"cards.pdf, one card a page{backs}"})


def _pdf_files(card_files: Callable[[Printables], Iterator[File]], printables: Printables) -> Iterator[File]:
    printing, images = printables.settings.printing, printables.images
    if not printing.pdf.flatten:
        images.prepare(partial(images.for_pdf, separation=printing.pdf.intent if printing.pdf.cmyk else None))
    yield printables.pdf("sheets", printables.sheet_pages(task="Writing sheets.pdf"), images, two_sided=True)
    yield from card_files(printables)


def _card_files(printables: Printables) -> Iterator[File]:
    printing, images, back = printables.settings.printing, printables.images, printables.back
    count = len(printables.deck.cards) * len(printables.settings.sets)
    fronts = printables.reporter.track("Writing cards.pdf", printables.in_sets(printables.fronts), count)
    yield printables.pdf("cards", printing.card_pages(fronts, back), images)
    if back and printing.page_order == "separate":
        yield printables.pdf("back", [bleed_page(back, printing.card.shape, printing.card.page_size)], images)


def prepare_svg(job: Job) -> Output:
    return Output(_svg_files)


def _svg_files(printables: Printables) -> Iterator[File]:
    deck, images, sheets = printables.deck, printables.images, printables.sheets
    images.prepare(images.for_web)
    writer = SvgWriter(images, printables.credits, links=len(printables.settings.sets) > 1)
    for name, side in printables.reporter.track(
        "Writing SVG", printables.named_sides(), printables.side_count
    ):
        yield f"svg/{name}.svg", writer.page(trimmed_page(side, deck.room.shape), f"{deck.name}: {side.name}")
    digits = max(2, len(str(printables.settings.sheet_count(len(deck.cards)))))
    for at, page in enumerate(printables.sheet_pages()):
        number, is_back = divmod(at, sheets.imposition.pages_per_sheet)
        name = f"sheet-{number + 1:0{digits}}{'-back' if is_back else ''}"
        yield f"svg/{name}.svg", writer.page(page, f"{deck.name}: {name}")
    yield from ((f"svg/{name}", content) for name, content in writer.linked.items())


def prepare_png(job: Job) -> Output:
    printing = job.settings.printing
    width, height = pixel_size(*printing.png_size, printing.dpi)
    require_drawable((width, height))
    return Output(
        _png_files,
        shop_facts={"PNG": f"the folder png, {width} × {height} pixels at {printing.dpi} dpi, in sRGB"},
    )


def require_drawable(pixels: tuple[int, int]) -> None:
    if pixels[0] * pixels[1] > _MOST_PIXELS:
        raise InputError("png-too-large", "print.dpi", width=pixels[0], height=pixels[1])


def card_png(name: str, side: Side, printing: PrintSettings, images: Images | None = None) -> File:
    page = bleed_page(side, printing.card.shape, printing.png_size)
    return f"png/{name}.png", png_bytes(page, images or Images(page.items, printing.dpi), printing.dpi)


def _png_files(printables: Printables) -> Iterator[File]:
    printing, images = printables.settings.printing, printables.images
    images.prepare(images.for_pdf)
    files = in_parallel(
        lambda named: card_png(named[0], named[1], printing, images), printables.named_sides()
    )
    return printables.reporter.track("Writing PNG", files, printables.side_count)


def preview_file(printables: Printables) -> File:
    deck = printables.deck
    shown = max(2, MOST_SYMBOLS // deck.design.symbols_per_card ** len(deck.levels))
    fronts = islice(printables.in_sets(printables.fronts), min(shown, len(deck.cards)))
    sides = [*fronts, *filter(None, [printables.back])]
    page = preview_page(sides, deck.room.shape)
    dpi = min(PREVIEW_PIXELS / page.width * MM_PER_INCH, _MOST_DPI)
    # Turned photos come out ragged unless they are drawn larger first; flat artwork is spared the time.
    smooth = any(isinstance(art, Bitmap) and art.photographic for art in largest_scales(page.items))
    images = Images(page.items, 2 * dpi if smooth else dpi, rough=not smooth)
    images.prepare(images.for_pdf)
    stream, image = (
        io.BytesIO(),
        page_image(page, images, pixel_size(page.width, page.height, dpi), smooth=smooth),
    )
    image.save(stream, "PNG", compress_level=1, icc_profile=srgb_profile(), pnginfo=credit_chunk(page))
    return "preview.png", stream.getvalue()


def preview_page(sides: Sequence[Side], shape: CardShape) -> Page:
    gap = shape.width / 14
    across, down = shape.width + gap, shape.height + gap
    columns = min(len(sides), math.ceil(math.sqrt(1.6 * len(sides) * down / across)))
    rows = math.ceil(len(sides) / columns)
    columns = math.ceil(len(sides) / rows)
    width, height = columns * across + gap, rows * down + gap
    items: list[Item] = [Shape(curves.rectangle(Box(0, 0, width, height).grown(1)), _TABLE)]
    for at, side in enumerate(sides):
        x, y = gap / 2 + (at % columns + 0.5) * across, gap / 2 + (at // columns + 0.5) * down
        items.append(Group((Shape(shape.path(gap / 12), _SHADOW),), place(x, y + gap / 8)))
        items.append(side.within(shape.path(), x, y))
    return Page(width, height, tuple(items))
