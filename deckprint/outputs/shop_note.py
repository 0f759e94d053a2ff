"""The order sheet's facts, from the deck and its settings."""

from deckprint.config.shops import SHOPS
from deckprint.extras.order_sheet import in_both_units, order_sheet, trim_size
from deckprint.outputs.printables import Printables
from deckprint.stages.press import Press
from deckprint.wording.phrases import show_length
from deckprint.writers.pdf import pixel_size

_PAGE_ORDERS = {
    "separate": "the back is in back.pdf",
    "front-back": "each front before its back",
    "back-front": "each back before its front",
}


def order_text(printables: Printables, rule_cards: int) -> str:
    press, config = printables.press, printables.press.config
    printing, formats = config.print, config.output.formats
    shop, has_back = SHOPS.get(printing.shop), printables.back is not None
    width, height = pixel_size(*press.png_size, printing.dpi)
    pdf = "cards.pdf, one card a page" + (f"; {_PAGE_ORDERS[printing.page_order]}" if has_back else "")
    png = f"the folder png, {width} × {height} pixels at {printing.dpi} dpi, in sRGB"
    rules = f"{rule_cards} more in each deck, in rules.pdf" + (
        " and the folder png" if "png" in formats else ""
    )
    facts = {
        "Shop": shop.title if shop else "",
        "Decks": "________",
        "Cards": f"{len(printables.deck.cards):,} in each deck, all different",
        "Rule cards": rules if rule_cards else "",
        "Sides": "two; every card has the same back" if has_back else "one; fronts only",
        "Trim size": trim_size(press.shape),
        "Bleed": f"{show_length(press.style.bleed)} on every side, making {in_both_units(*press.page_size)}",
        "Safe margin": show_length(press.room.inset),
        "Colour space": _colour_space(press),
        "Standard": "" if printing.standard == "none" else printing.standard.upper().replace("1A", "1a:2001"),
        "PDF": pdf if "pdf" in formats else "",
        "PNG": png if "png" in formats else "",
        "Cut line": "the overprinting spot colour CutContour" if printing.cut_contour else "",
        "Credit": printables.credits,
    }
    return order_sheet(config.name, facts)


def _colour_space(press: Press) -> str:
    printing = press.config.print
    if not press.separation or printing.color != "cmyk":
        return "RGB (sRGB)"
    limit = f", total ink at most {printing.ink_limit:g}%" if printing.ink_limit else ""
    return f"CMYK ({press.separation.name}){limit}"
