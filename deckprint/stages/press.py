"""Everything about printing that can be settled, or refused, before the cards are packed."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from deckprint.artwork.decode import MOST_PICTURE_BYTES, decode
from deckprint.artwork.fonts import Font, find_font
from deckprint.artwork.lettering import lettering
from deckprint.artwork.svg_art import svg_art
from deckprint.config.model import Config
from deckprint.config.papers import paper_size
from deckprint.config.shops import SHOPS
from deckprint.config.values import truth
from deckprint.errors import InputError, Problems
from deckprint.graphics.drawing import Art, Bitmap, Box, Page
from deckprint.graphics.geometry import CardShape, Room
from deckprint.model import CardStyle, Face
from deckprint.reporting import Reporter
from deckprint.sheets.backs import BackStyle, back_side
from deckprint.sheets.cards import NUMBER_ROOM, Side, bleed_page
from deckprint.sheets.imposition import Imposition, Paper, impose
from deckprint.sheets.pages import Sheets
from deckprint.support.cache import digest
from deckprint.support.file_kinds import HEAD_BYTES, sniff
from deckprint.support.files import read_bytes
from deckprint.support.units import MM_PER_INCH
from deckprint.symbols.preflight import LEAST_DPI
from deckprint.writers.inks import Separation
from deckprint.writers.pdf import pixel_size
from deckprint.writers.pdf_metadata import PdfOptions

_ROOM_FOR_CROP_MARKS = 9.0  # mm from the cards to the paper's edge, for bleed, a mark and a printer's margin
_MOST_PNG_PIXELS = 150_000_000


@dataclass(frozen=True)
class Press:
    config: Config

    def check(self, reporter: Reporter) -> None:
        problems = Problems()
        uses_sheets = {"pdf", "svg", "cut"} & set(self.config.output.formats)
        for part in ["separation", "font", "back_style", *(["imposition"] if uses_sheets else [])]:
            with problems.gather():
                getattr(self, part)
        problems.raise_any()
        width, height = pixel_size(*self.png_size, self.config.print.dpi)
        if width * height > _MOST_PNG_PIXELS and "png" in self.config.output.formats:
            raise InputError(
                f"a PNG of {width:,} × {height:,} pixels is too large; use a lower value", "print.dpi"
            )
        for warning in self._warnings(bool(uses_sheets)):
            reporter.warn(warning)
        if (shop := SHOPS.get(self.config.print.shop)) and shop.second_hand:
            reporter.note(
                f"The {shop.second_hand} for {shop.title} are second-hand; compare a card with the shop's template."
            )

    def _warnings(self, uses_sheets: bool) -> Iterator[str]:
        picture = self.back_style and self.back_style.picture
        if isinstance(picture, Bitmap):
            sides = zip(picture.image.size, self.page_size, strict=True)
            dpi = min(pixels / side for pixels, side in sides) * MM_PER_INCH
            if dpi < min(LEAST_DPI, self.config.print.dpi - 1):
                yield f"the back's picture has only {int(dpi)} dpi, so it may print blurred; use a larger one"
        if self.is_for_a_shop and "box" in self.config.extras:
            yield "box.pdf is for cutting by hand, with its lines printed on it; for a shop, use its own template"
        marks = set(self.config.sheet.marks)
        if uses_sheets and "crop" in marks and not marks & {"outline", "punch"}:
            block = self.imposition.block
            if min(block.left, block.top) < _ROOM_FOR_CROP_MARKS:
                yield "some crop marks lie where many printers cannot print; add outline to `sheet.marks`"

    @property
    def is_for_a_shop(self) -> bool:
        return self.config.print.shop != "none" or self.separation is not None

    @cached_property
    def shape(self) -> CardShape:
        card = self.config.card
        return CardShape.sized(card.shape, card.size, card.corner_radius)

    @cached_property
    def style(self) -> CardStyle:
        card = self.config.card
        width = card.border.width if card.border else 0.0
        color = card.border.color if card.border and width else None
        return CardStyle(card.background, color, width, card.bleed, card.numbers)

    @cached_property
    def room(self) -> Room:
        margin = max(self.config.card.margin, NUMBER_ROOM if self.style.numbers else 0)
        return Room(self.shape, margin + self.style.border_width, self.config.layout.gap)

    @cached_property
    def font(self) -> Font:
        return find_font(self.config.text.font, self.config.locator)

    @cached_property
    def imposition(self) -> Imposition:
        sheet, back = self.config.sheet, self.config.back
        settings = sheet.margin, sheet.spacing, sheet.orientation, sheet.marks, sheet.stagger, sheet.footer
        width, height = paper_size(sheet.paper)
        paper = Paper(sheet.paper, width, height, *settings)
        return impose(self.shape, paper, self.style.bleed, back.duplex if back else None)

    @cached_property
    def separation(self) -> Separation | None:
        printing = self.config.print
        if not printing.profile or (printing.color == "rgb" and printing.standard == "none"):
            return None
        return Separation(self.config.locator.existing(printing.profile, "print.profile"), printing.ink_limit)

    @property
    def page_size(self) -> tuple[float, float]:
        box = self.shape.box.grown(self.style.bleed)
        return box.width, box.height

    @property
    def png_size(self) -> tuple[float, float]:
        """In millimetres, but a whole number of pixels, so that the card keeps its true size."""
        dpi, shop = self.config.print.dpi, SHOPS.get(self.config.print.shop)
        pixels = pixel_size(*self.page_size, dpi)
        product = shop and shop.products.get(self.shape.name)
        if (
            product
            and product.pixels
            and all(abs(a - b) <= 2 for a, b in zip(pixels, product.pixels, strict=True))
        ):
            pixels = product.pixels
        return pixels[0] / dpi * MM_PER_INCH, pixels[1] / dpi * MM_PER_INCH

    @cached_property
    def back_style(self) -> BackStyle | None:
        back = self.config.back
        if back is None:
            return None
        named = truth(back.text) if (back.text or "").lower() in ("true", "false") else None
        text = self.config.name if named else "" if named is False else back.text or ""
        try:
            lettering(text, font=self.font)
        except InputError as error:
            raise InputError(error.problems[0].message, error.problems[0].key or "back.text") from None
        picture = self._back_picture(back.image) if back.image else None
        return BackStyle(back.color, picture, text, back.text_color, bool(back.pattern), self.font)

    def back(self, faces: Sequence[Face]) -> Side | None:
        if not self.back_style:
            return None
        margin = self.config.card.margin
        return back_side(self.back_style, self.shape, self.style.bleed, margin, faces, self.style.background)

    def sheets(self, back: Side | None, footer: str) -> Sheets:
        offset = self.config.back.offset if self.config.back else (0.0, 0.0)
        return Sheets(self.imposition, self.style.bleed, footer, back, offset, self.config.print.cut_contour)

    def card_pages(self, fronts: Iterable[Side], back: Side | None) -> Iterator[Page]:
        order = self.config.print.page_order
        behind = [bleed_page(back, self.shape, self.page_size)] if back and order != "separate" else []
        for side in fronts:
            page = bleed_page(side, self.shape, self.page_size, self.config.print.cut_contour)
            yield from [*behind, page] if order == "back-front" else [page, *behind]

    def pdf_options(self, title: str, credits: str = "", two_sided: bool = False) -> PdfOptions:
        printing, back = self.config.print, self.config.back
        return PdfOptions(
            f"{self.config.name}: {title}",
            credits,
            back.duplex if back and two_sided else None,
            self.separation,
            printing.color == "cmyk",
            None if printing.standard == "none" else printing.standard,
            printing.flatten,
        )

    def _back_picture(self, typed: str) -> Art:
        path = self.config.locator.existing(typed, "back.image")
        pixels = max(pixel_size(*self.page_size, self.config.print.dpi))
        try:
            content = read_bytes(path, MOST_PICTURE_BYTES)
            if sniff(content[:HEAD_BYTES]) == "svg":
                return svg_art(content, path.parent, min(pixels, 4096)).art
            image, size, lossy = decode(content, pixels, pixels)
        except InputError as error:
            raise InputError(f"{path.name}: {error}", "back.image") from None
        return Bitmap(
            digest(content, pixels), image, Box(0, 0, *(100 * side / max(size) for side in size)), lossy
        )
