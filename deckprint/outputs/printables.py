"""The cards as files, in each format."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from deckprint.graphics.drawing import Item, Page
from deckprint.model import Deck, Face, credits_of
from deckprint.outputs.folder import File
from deckprint.reporting import Reporter
from deckprint.sheets.backs import PATTERN_SYMBOLS
from deckprint.sheets.cards import Side, bleed_page, front, trimmed_page
from deckprint.sheets.pages import Sheets
from deckprint.sheets.preview import MOST_SYMBOLS, preview_page
from deckprint.stages.press import Press
from deckprint.support.parallel import in_parallel
from deckprint.support.units import MM_PER_INCH
from deckprint.writers.images import Images, flat_png
from deckprint.writers.pdf import page_image, pdf_bytes, pixel_size
from deckprint.writers.png import png_bytes
from deckprint.writers.svg import SvgWriter

_PREVIEW_PIXELS = 1440


@dataclass(frozen=True)
class Printables:
    deck: Deck
    press: Press
    reporter: Reporter
    pattern: Sequence[Face] = ()  # for the back; by default the deck's first symbols

    def files(self, formats: Iterable[str]) -> Iterator[File]:
        writers = {"pdf": self._pdfs, "svg": self._svgs, "png": self._pngs, "cut": self._cut_files}
        for name, write in writers.items():
            yield from write() if name in formats else ()

    def fronts(self) -> Iterator[Side]:
        return (front(self.deck, card, self.press.style) for card in self.deck.cards)

    @cached_property
    def back(self) -> Side | None:
        symbols = self.deck.levels[-1].symbols[:PATTERN_SYMBOLS]
        return self.press.back(self.pattern or [symbol.faces[0] for symbol in symbols])

    @cached_property
    def credits(self) -> str:
        faces = [*self.pattern, *(face for symbol in self.deck.levels[-1].symbols for face in symbol.faces)]
        return credits_of(faces)

    @cached_property
    def sheets(self) -> Sheets:
        return self.press.sheets(
            self.back, self.deck.name + " · Emoji: Twemoji, CC BY 4.0" * bool(self.credits)
        )

    def sheet_pages(self) -> Iterator[Page]:
        return self.sheets.pages(self.fronts(), len(self.deck.cards))

    @cached_property
    def largest(self) -> list[Item]:
        """Every piece of artwork at the largest size that it is printed at."""
        stamps = [face.stamp(0, 0, largest) for face, (_, largest) in self.deck.size_ranges().items()]
        return [*stamps, *(self.back.items if self.back else ())]

    @cached_property
    def images(self) -> Images:
        return Images(self.largest, self.press.config.print.dpi)

    def preview(self) -> File:
        shown = self.deck.cards[
            : max(2, MOST_SYMBOLS // self.deck.design.symbols_per_card ** len(self.deck.levels))
        ]
        sides = [front(self.deck, card, self.press.style) for card in shown]
        page = preview_page([*sides, *filter(None, [self.back])], self.press.shape)
        dpi = min(_PREVIEW_PIXELS / page.width * MM_PER_INCH, 200)
        images = Images(page.items, dpi)
        images.prepare(images.for_pdf)
        return "preview.png", flat_png(
            page_image(page, images, pixel_size(page.width, page.height, dpi), smooth=False)
        )

    def _pdfs(self) -> Iterator[File]:
        press, count = self.press, len(self.deck.cards)
        options = press.pdf_options("sheets", self.credits, two_sided=True)
        if not options.flatten:
            self.images.prepare(
                partial(self.images.for_pdf, separation=options.intent if options.cmyk else None)
            )
        fronts = self.reporter.track("Writing sheets.pdf", self.fronts(), count)
        yield "sheets.pdf", pdf_bytes(self.sheets.pages(fronts, count), self.images, options)
        pages = press.card_pages(self.reporter.track("Writing cards.pdf", self.fronts(), count), self.back)
        yield "cards.pdf", pdf_bytes(pages, self.images, press.pdf_options("cards", self.credits))
        if self.back and press.config.print.page_order == "separate":
            page = bleed_page(self.back, press.shape, press.page_size)
            yield "back.pdf", pdf_bytes([page], self.images, press.pdf_options("back", self.credits))

    def _named_sides(self) -> Iterator[tuple[str, Side]]:
        digits = max(3, len(str(self.deck.cards[-1].number)))
        for card, side in zip(self.deck.cards, self.fronts(), strict=True):
            yield f"card-{card.number:0{digits}}", side
        yield from [("back", self.back)] if self.back else []

    def _svgs(self) -> Iterator[File]:
        self.images.prepare(self.images.for_web)
        writer, count = SvgWriter(self.images, self.credits), len(self.deck.cards)
        for name, side in self.reporter.track("Writing SVG", self._named_sides(), count + bool(self.back)):
            yield (
                f"svg/{name}.svg",
                writer.page(trimmed_page(side, self.press.shape), f"{self.deck.name}: {side.name}"),
            )
        plan = self.press.imposition
        digits = max(2, len(str(plan.sheet_count(count))))
        for at, page in enumerate(self.sheet_pages()):
            number, is_back = divmod(at, plan.pages_per_sheet)
            name = f"sheet-{number + 1:0{digits}}{'-back' * is_back}"
            yield f"svg/{name}.svg", writer.page(page, f"{self.deck.name}: {name}")

    def _pngs(self) -> Iterator[File]:
        def rendered(named: tuple[str, Side]) -> File:
            page = bleed_page(named[1], self.press.shape, self.press.png_size)
            return f"png/{named[0]}.png", png_bytes(page, self.images, self.images.dpi)

        self.images.prepare(self.images.for_pdf)
        total = len(self.deck.cards) + bool(self.back)
        return self.reporter.track("Writing PNG", in_parallel(rendered, self._named_sides()), total)

    def _cut_files(self) -> Iterator[File]:
        from deckprint.writers.dxf import dxf_bytes  # ezdxf is slow to load

        page = self.sheets.cut_page(len(self.deck.cards))
        yield "cut/sheet.svg", SvgWriter(self.images).page(page, f"{self.deck.name}: cut lines")
        yield "cut/sheet.dxf", dxf_bytes(page)
