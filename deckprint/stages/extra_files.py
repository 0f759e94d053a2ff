"""The legend, the rules, the box, and the notes that go out with a deck."""

from collections.abc import Iterator
from dataclasses import replace

from deckprint.config.papers import paper_size
from deckprint.config.sections import Back
from deckprint.config.shops import SHOPS
from deckprint.drawing import Drawing, Page, Point
from deckprint.errors import InputError, counted
from deckprint.extras.games import Chapter, built_in_rules, own_rules
from deckprint.extras.legend import legend_pages
from deckprint.extras.order_sheet import in_both_units, order_sheet, trim_size
from deckprint.extras.rules import leaflet_pages, rule_cards
from deckprint.extras.theme import Theme
from deckprint.extras.tuck_box import TuckBox, box_page
from deckprint.files import read_text
from deckprint.model import Design
from deckprint.sheets.cards import blank_side
from deckprint.stages.press import Press
from deckprint.stages.printables import Printables
from deckprint.symbols.supply import spoken_name
from deckprint.units import show_length
from deckprint.writers.folder import File
from deckprint.writers.images import Images
from deckprint.writers.pdf import pdf_bytes, pixel_size

_SMALLEST_LEAFLET = 100.0


def theme_for(press: Press, credits: str = "") -> Theme:
    config = press.config
    accent = config.back.color if config.back else press.style.border or Back().color
    width, height = sorted(paper_size(config.sheet.paper))
    width, height = (width, height) if width >= _SMALLEST_LEAFLET else paper_size("A4")
    return Theme(config.name, accent, press.style.background, press.font, width, height, credits)


def check_extras(press: Press, design: Design) -> None:
    """Refuses now what would otherwise fail after the packing."""
    if "box" in press.config.extras:
        _box(press, design)
    if "rules" in press.config.extras and press.config.rules.format == "cards":
        rule_cards(_chapters(press, design, False), press.room, theme_for(press))


def extra_files(printables: Printables) -> Iterator[File]:
    press, config = printables.press, printables.press.config
    for name, make in {"legend": _legend, "rules": _rules, "box": _box_pages}.items():
        if name in config.extras:
            pages = make(printables, theme_for(press, printables.credits))
            images = Images((item for page in pages for item in page.items), config.print.dpi)
            two_sided = name == "rules" and config.rules.format == "cards"
            yield (
                f"{name}.pdf",
                pdf_bytes(pages, images, press.pdf_options(name, printables.credits, two_sided)),
            )
    if printables.credits:
        yield (
            "credits.txt",
            f"{printables.credits}\nKeep this credit with the deck when you share or sell it.\n".encode(),
        )
    if config.print.shop != "none" or press.separation:
        yield "order.txt", order_sheet(config.name, _order_facts(printables)).encode()


def _legend(printables: Printables, theme: Theme) -> list[Page]:
    symbols = printables.deck.levels[-1].symbols
    return legend_pages([(spoken_name(symbol.faces[0].source), symbol) for symbol in symbols], theme)


def _chapters(press: Press, design: Design, has_faces: bool) -> list[Chapter]:
    rules = press.config.rules
    text = (
        read_text(press.config.locator.existing(rules.file, "rules.file"), 1_000_000)
        if rules.file
        else rules.text
    )
    if text is None:
        return built_in_rules(design, has_faces)
    if not text.strip():
        raise InputError(
            "the rules are empty; write them, or remove this key to get the built-in ones", "rules"
        )
    return own_rules(text)


def _rules(printables: Printables, theme: Theme) -> list[Page]:
    press, symbols = printables.press, printables.deck.levels[-1].symbols
    chapters = _chapters(press, printables.deck.design, any(len(symbol.faces) > 1 for symbol in symbols))
    faces = [symbol.faces[0] for symbol in symbols]
    if press.config.rules.format == "leaflet":
        return leaflet_pages(chapters, faces, theme)
    sides = [
        blank_side("Rules", press.shape, press.style, items)
        for items in rule_cards(chapters, press.room, theme, faces)
    ]
    if press.config.print.shop != "none":
        return list(press.card_pages(sides, printables.back))
    return list(printables.sheets.pages(sides, len(sides)))


def _box(press: Press, design: Design) -> tuple[TuckBox, Point]:
    config, cards = press.config, len(design.cards)
    if "rules" in config.extras and config.rules.format == "cards":
        cards += len(_chapters(press, design, False))
    box, paper = (
        TuckBox.around(press.shape, cards, config.box.thickness),
        config.box.paper or config.sheet.paper,
    )
    return box, box.page_size(paper, paper_size(paper))


def _box_pages(printables: Printables, theme: Theme) -> list[Page]:
    press, design = printables.press, printables.deck.design
    fronts = printables.fronts()
    cards = [Drawing.of([next(fronts).within(press.shape.path())]) for _ in range(2)]
    blurb = f"{counted(len(design.cards), 'card')}. Can you find the match{'es' * (design.matches > 1)}?"
    theme = replace(theme, accent=press.config.box.color or theme.accent)
    return [box_page(*_box(press, design), cards, blurb, theme)]


def _order_facts(printables: Printables) -> dict[str, str]:
    press, printing, formats = (
        printables.press,
        printables.press.config.print,
        printables.press.config.output.formats,
    )
    shop, has_back = SHOPS.get(printing.shop), printables.back is not None
    colour = "RGB (sRGB)"
    if press.separation and printing.color == "cmyk":
        colour = f"CMYK ({press.separation.name})" + (
            f", total ink at most {printing.ink_limit:g}%" if printing.ink_limit else ""
        )
    orders = {
        "separate": "the back is in back.pdf",
        "front-back": "each front before its back",
        "back-front": "each back before its front",
    }
    width, height = pixel_size(*press.png_size, printing.dpi)
    return {
        "Shop": shop.title if shop else "",
        "Cards": f"{len(printables.deck.cards):,} in each deck, all different",
        "Sides": "two; every card has the same back" if has_back else "one; fronts only",
        "Trim size": trim_size(press.shape),
        "Bleed": f"{show_length(press.style.bleed)} on every side, making {in_both_units(*press.page_size)}",
        "Safe margin": show_length(press.room.inset),
        "Colour space": colour,
        "Standard": printing.standard.upper().replace("1A", "1a:2001") * (printing.standard != "none"),
        "PDF": ("cards.pdf, one card a page" + f"; {orders[printing.page_order]}" * has_back)
        * ("pdf" in formats),
        "PNG": f"the folder png, {width} × {height} pixels at {printing.dpi} dpi, in sRGB"
        * ("png" in formats),
        "Cut line": "the overprinting spot colour CutContour" * printing.cut_contour,
        "Credit": printables.credits,
    }
