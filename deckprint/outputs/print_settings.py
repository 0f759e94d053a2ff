"""How cards reach paper: the sheet, the resolution, the colour space and what a shop asks for."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from deckprint.config.cutters import CUTTERS, Cutter
from deckprint.config.model import Config
from deckprint.config.papers import paper_size
from deckprint.config.sections import PageOrder
from deckprint.config.shops import SHOPS, Shop
from deckprint.graphics.drawing import Page, Point
from deckprint.languages.catalogues import ENGLISH, Language
from deckprint.sheets.cards import Side, bleed_page
from deckprint.sheets.imposition import Duplex, Imposition, Paper, Registration, impose
from deckprint.sheets.pages import Sheets
from deckprint.stages.card_settings import CardSettings
from deckprint.support.units import MM_PER_INCH
from deckprint.writers.inks import Separation
from deckprint.writers.intent_profile import require_output_intent
from deckprint.writers.pdf import pixel_size
from deckprint.writers.pdf_metadata import PdfOptions


@dataclass(frozen=True)
class PrintSettings:
    card: CardSettings
    paper: Paper
    duplex: Duplex | None  # None without a back
    back_offset: Point
    dpi: int
    shop: Shop | None
    page_order: PageOrder
    cut_contour: bool
    pdf: PdfOptions  # what all the deck's PDFs share; the title is the deck's name
    language: Language = ENGLISH  # of the footer
    cutter: Cutter | None = None
    deck_sizes: tuple[int, ...] = ()  # if cards.pdf must have one of these

    @property
    def is_for_a_shop(self) -> bool:
        return bool(self.shop or (self.pdf.intent and not self.cutter))

    @cached_property
    def imposition(self) -> Imposition:
        """Settled only when asked for, since a card for a shop need not fit the paper."""
        return impose(self.card.shape, self.paper, self.card.style.bleed, self.duplex)

    @property
    def png_size(self) -> tuple[float, float]:
        """In millimetres, but a whole number of pixels, so that the card keeps its true size."""
        pixels = pixel_size(*self.card.page_size, self.dpi)
        product = self.shop and self.shop.products.get(self.card.shape.name)
        if (
            product
            and product.pixels
            and all(abs(a - b) <= 2 for a, b in zip(pixels, product.pixels, strict=True))
        ):
            pixels = product.pixels
        return pixels[0] / self.dpi * MM_PER_INCH, pixels[1] / self.dpi * MM_PER_INCH

    def sheets(self, back: Side | None, footer: str, fingerprint: str = "") -> Sheets:
        return Sheets(
            self.imposition,
            self.card.style.bleed,
            footer,
            back,
            self.back_offset,
            self.cut_contour,
            self.language,
            fingerprint,
        )

    def card_pages(self, fronts: Iterable[Side], back: Side | None) -> Iterator[Page]:
        shape, size = self.card.shape, self.card.page_size
        behind = [bleed_page(back, shape, size)] if back and self.page_order != "separate" else []
        for side in fronts:
            page = bleed_page(side, shape, size, self.cut_contour)
            yield from [*behind, page] if self.page_order == "back-front" else [page, *behind]

    def pdf_options(self, title: str, credits: str = "", two_sided: bool = False) -> PdfOptions:
        duplex = self.duplex if two_sided else None
        return replace(self.pdf, title=f"{self.pdf.title}: {title}", credits=credits, duplex=duplex)


def print_settings(config: Config, card: CardSettings, language: Language = ENGLISH) -> PrintSettings:
    sheet, back, printing = config.sheet, config.back, config.print
    paper = Paper(
        sheet.paper,
        *paper_size(sheet.paper),
        margin=sheet.margin,
        spacing=sheet.spacing,
        orientation=sheet.orientation,
        marks=sheet.marks,
        stagger=sheet.stagger,
        footer=sheet.footer,
    )
    if cutter := CUTTERS.get(printing.cutter):
        paper = _for_cutter(paper, cutter)
    pdf = PdfOptions(
        title=config.name,
        intent=_separation(config),
        cmyk=printing.color == "cmyk",
        standard=None if printing.standard == "none" else printing.standard,
        flatten=printing.flatten,
    )
    return PrintSettings(
        card=card,
        paper=paper,
        duplex=back.duplex if back else None,
        back_offset=back.offset if back else (0.0, 0.0),
        dpi=printing.dpi,
        shop=SHOPS.get(printing.shop),
        page_order=printing.page_order,
        cut_contour=printing.cut_contour,
        pdf=pdf,
        language=language,
        cutter=cutter,
        deck_sizes=(printing.deck_sizes or ()) if "pdf" in config.output.formats else (),
    )


def _for_cutter(paper: Paper, cutter: Cutter) -> Paper:
    if marks := cutter.marks:
        sizes = tuple(
            Registration(length, marks.clear, True, marks.has_four_angles) for length in marks.lengths
        )
        paper = replace(paper, registrations=sizes)
    return replace(paper, cutter=cutter.title)


def _separation(config: Config) -> Separation | None:
    printing = config.print
    if not printing.profile or (printing.color != "cmyk" and printing.standard == "none"):
        return None
    return Separation(config.locator.existing(printing.profile, "print.profile"), printing.ink_limit)


def require_fitting_profile(config: Config, printing: PrintSettings) -> None:
    if printing.pdf.intent and printing.pdf.standard:
        require_output_intent(
            printing.pdf.intent.profile, Path(config.print.profile or "").name, printing.pdf.standard
        )
