"""All that a config says about how a deck reaches paper: the sheet, the inks, the back and what a shop asks for."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from deckprint.config.defaults import inks_used
from deckprint.config.presets import (
    CUTTERS,
    EXTRAS,
    FORMATS,
    LEAST_MARK_INSET,
    SHOPS,
    Cutter,
    Shop,
    paper_size,
)
from deckprint.config.root import Config
from deckprint.config.sections import Back, BoxSection, LabelSection, PageOrder, Rules, TitleSection
from deckprint.drawing.colours import BLACK, WHITE, contrast
from deckprint.drawing.fonts import Font, find_font
from deckprint.drawing.shapes import Page, Point
from deckprint.drawing.writers.pdf import pixel_size
from deckprint.drawing.writers.pdf_metadata import PdfOptions, require_output_intent
from deckprint.drawing.writers.separation import Separation
from deckprint.layout.settings import CardSettings, LayoutOptions, card_settings, in_lines, layout_options
from deckprint.messages.languages import ENGLISH, Language
from deckprint.messages.problems import Problem, Problems, problem
from deckprint.messages.reporting import Reporter
from deckprint.print.backs import BackSettings, back_settings
from deckprint.print.cards import Side, bleed_page
from deckprint.print.imposition import Duplex, Imposition, Paper, Registration, impose
from deckprint.print.sheets import Sheets
from deckprint.print.stationery import Stationery
from deckprint.symbols.settings import SymbolSettings
from deckprint.system.units import MM_PER_INCH

_ROOM_FOR_CROP_MARKS = 9.0  # mm from the cards to the paper's edge, for bleed, a mark and a printer's margin
_LEAST_ACCENT = 1.1  # contrast with the paper
_SMALLEST_LEAFLET = 100.0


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


@dataclass(frozen=True)
class OutputSettings:
    card: CardSettings
    back: BackSettings | None
    printing: PrintSettings
    stationery: Stationery  # for every page that is not a card
    symbols: SymbolSettings  # for the pictures and the names that extras show
    layout: LayoutOptions  # which a proof states
    formats: tuple[str, ...]
    extras: tuple[str, ...]
    rules: Rules
    title: TitleSection
    box: BoxSection
    label: LabelSection
    approximates_inks: bool
    chosen_sets: tuple[int, ...] = ()  # counted from 0, if not all are printed

    @property
    def sets(self) -> Sequence[int]:
        return self.chosen_sets or range(self.card.style.sets)

    @property
    def uses_paper(self) -> bool:
        return any(FORMATS[name].on_paper for name in self.formats)

    def sheet_count(self, cards: int) -> int:
        joining = sum(EXTRAS[name].joins_sheets for name in set(self.extras))
        return self.printing.imposition.sheet_count((cards + joining) * len(self.sets))

    def review(self, reporter: Reporter) -> None:
        for warning in self._warnings():
            reporter.warn_of(warning)
        if self.approximates_inks:
            reporter.note_of(problem("inks-approximated", shop=bool(self.printing.shop)))
        if (shop := self.printing.shop) and shop.second_hand:
            reporter.note_of(problem("shop-figures-second-hand", figures=shop.second_hand, shop=shop.title))

    def _warnings(self) -> Iterator[Problem]:
        if self.back:
            yield from self.back.warnings(self.printing.dpi)
        marks, margin = set(self.printing.paper.marks), self.printing.paper.margin
        if self.uses_paper and "registration" in marks and margin < LEAST_MARK_INSET:
            yield problem("marks-unreadable", "sheet.marks", margin=margin, least=LEAST_MARK_INSET)
        if self.uses_paper and "crop" in marks and not marks & {"outline", "punch"}:
            block = self.printing.imposition.block
            if min(block.left, block.top) < _ROOM_FOR_CROP_MARKS:
                yield problem("crop-marks-at-edge")


def output_settings(
    config: Config,
    symbols: SymbolSettings,
    reporter: Reporter,
    is_reprint: bool = False,
    places_words: bool = False,
) -> OutputSettings:
    """Reports together whatever is wrong with the font, the back and the printing."""
    problems, card, font, back = Problems(), card_settings(config), Font(), None
    with problems.gather():
        printing = print_settings(config, card, symbols.language)
        if not is_reprint:  # a deck that was printed with this profile can be again
            require_fitting_profile(config, printing)
        if any(FORMATS[name].on_paper for name in config.output.formats):
            _ = printing.imposition
    with problems.gather():
        font = find_font(config.text.font, config.locator)
        if config.back:
            back = back_settings(
                config.back, config.name, card, font, config.print.dpi, symbols, reporter, places_words
            )
    problems.raise_any()
    if back and back.style.picture and card.style.is_black:
        back = replace(back, style=replace(back.style, picture=in_lines(back.style.picture)))
    return OutputSettings(
        card=card,
        back=back,
        printing=printing,
        stationery=stationery_for(config, card, font, symbols.language),
        symbols=symbols,
        layout=layout_options(config),
        formats=config.output.formats,
        extras=config.extras,
        rules=config.rules,
        title=config.title,
        box=config.box,
        label=config.label,
        approximates_inks=config.print.color == "rgb" and bool(inks_used(config)),
    )


def with_placement(config: Config, back: BackSettings | None) -> Config:
    """With the back's photo and words where they were put, so that a reprint needs no model."""
    if not back or not back.style.picture:
        return config
    style = back.style
    return config.with_values("back", focus=style.focus, zoom=style.zoom, text_position=style.text_position)


def stationery_for(config: Config, card: CardSettings, font: Font, language: Language) -> Stationery:
    own = [color for color in (config.back and config.back.color, card.style.border) if color]
    # A white back would leave the headings grey.
    accent = next((color for color in own if contrast(color, WHITE) > _LEAST_ACCENT), [*own, Back().color][0])
    accent = BLACK if card.style.is_black else accent
    width, height = sorted(paper_size(config.sheet.paper))
    width, height = (width, height) if width >= _SMALLEST_LEAFLET else paper_size("A4")
    return Stationery(
        config.printed_name,
        accent,
        card.style.background,
        font,
        width,
        height,
        language=language,
        is_black=card.style.is_black,
    )
