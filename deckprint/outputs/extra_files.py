"""The legend, the rules, the box, and the notes that go out with a deck."""

from collections.abc import Iterator
from dataclasses import replace

from deckprint.artwork.stationery import Stationery
from deckprint.config.papers import paper_size
from deckprint.config.sections import Back
from deckprint.errors import InputError
from deckprint.extras.games import Chapter, built_in_rules, own_rules
from deckprint.extras.legend import legend_pages
from deckprint.extras.rules import leaflet_pages, rule_cards
from deckprint.extras.tuck_box import TuckBox, box_page
from deckprint.graphics.drawing import Drawing, Page, Point
from deckprint.model import Design, Face
from deckprint.outputs.folder import File
from deckprint.outputs.printables import Printables
from deckprint.outputs.shop_note import order_text
from deckprint.sheets.cards import Side, blank_side, bleed_page
from deckprint.stages.press import Press
from deckprint.support.files import read_text
from deckprint.symbols.lister import spoken_name
from deckprint.wording.phrases import counted
from deckprint.writers.images import Images
from deckprint.writers.pdf import pdf_bytes
from deckprint.writers.png import png_bytes

_SMALLEST_LEAFLET = 100.0


def stationery_for(press: Press, credits: str = "") -> Stationery:
    config = press.config
    accent = config.back.color if config.back else press.style.border or Back().color
    width, height = sorted(paper_size(config.sheet.paper))
    width, height = (width, height) if width >= _SMALLEST_LEAFLET else paper_size("A4")
    return Stationery(config.name, accent, press.style.background, press.font, width, height, credits)


def check_extras(press: Press, design: Design) -> None:
    """Refuses now what would otherwise fail after the packing."""
    if "box" in press.config.extras:
        _box(press, design)
    if "rules" in press.config.extras and press.config.rules.format == "cards":
        rule_cards(_chapters(press, design, False), press.room, stationery_for(press))


def extra_files(printables: Printables) -> Iterator[File]:
    press, config, credits = printables.press, printables.press.config, printables.credits
    stationery = stationery_for(press, credits)
    for name, make in {"legend": _legend, "rules": _rules, "box": _box_pages}.items():
        if name in config.extras:
            pages = make(printables, stationery)
            images = Images((item for page in pages for item in page.items), config.print.dpi)
            two_sided = name == "rules" and config.rules.format == "cards" and not press.is_for_a_shop
            yield f"{name}.pdf", pdf_bytes(pages, images, press.pdf_options(name, credits, two_sided))
    sides = _rule_sides(printables, stationery)
    for number, side in enumerate(sides if "png" in config.output.formats else (), 1):
        page, dpi = bleed_page(side, press.shape, press.png_size), config.print.dpi
        yield f"png/rules-{number:02}.png", png_bytes(page, Images(page.items, dpi), dpi)
    if credits:
        yield (
            "credits.txt",
            f"{credits}\nKeep this credit with the deck when you share or sell it.\n".encode(),
        )
    if press.is_for_a_shop:
        yield "order.txt", order_text(printables, len(sides)).encode()


def _legend(printables: Printables, stationery: Stationery) -> list[Page]:
    symbols = printables.deck.levels[-1].symbols
    return legend_pages([(spoken_name(symbol.faces[0].source), symbol) for symbol in symbols], stationery)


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


def _illustrated(printables: Printables) -> tuple[list[Chapter], list[Face]]:
    symbols = printables.deck.levels[-1].symbols
    has_faces = any(len(symbol.faces) > 1 for symbol in symbols)
    return _chapters(printables.press, printables.deck.design, has_faces), [
        symbol.emblem for symbol in symbols
    ]


def _rule_sides(printables: Printables, stationery: Stationery) -> list[Side]:
    press = printables.press
    if "rules" not in press.config.extras or press.config.rules.format != "cards":
        return []
    chapters, faces = _illustrated(printables)
    cards = rule_cards(chapters, press.room, stationery, faces)
    return [blank_side("Rules", press.shape, press.style, items) for items in cards]


def _rules(printables: Printables, stationery: Stationery) -> list[Page]:
    sides = _rule_sides(printables, stationery)
    if not sides:
        return leaflet_pages(*_illustrated(printables), stationery)
    if printables.press.is_for_a_shop:
        return list(printables.press.card_pages(sides, printables.back))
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


def _box_pages(printables: Printables, stationery: Stationery) -> list[Page]:
    press, design = printables.press, printables.deck.design
    fronts = printables.fronts()
    cards = [Drawing.of([next(fronts).within(press.shape.path())]) for _ in range(2)]
    blurb = f"{counted(len(design.cards), 'card')}. Can you find the match{'es' * (design.matches > 1)}?"
    stationery = replace(stationery, accent=press.config.box.color or stationery.accent)
    return [box_page(*_box(press, design), cards, blurb, stationery)]
