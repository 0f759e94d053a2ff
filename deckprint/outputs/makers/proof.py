"""proof.pdf, for whoever must approve the deck."""

from collections.abc import Iterator

from deckprint.config.model import Config
from deckprint.extras.legend import legend_pages
from deckprint.graphics.inks import Ink
from deckprint.outputs.folder import File
from deckprint.outputs.legend_captions import legend_entries
from deckprint.outputs.makers import Brief, Output
from deckprint.outputs.printables import Printables
from deckprint.outputs.shop_note import order_facts
from deckprint.sheets.proof import card_pages, facts_page
from deckprint.wording.phrases import show_length


def prepare(brief: Brief) -> Output:
    def files(printables: Printables) -> Iterator[File]:
        card, stationery, code = brief.settings.card, printables.stationery, printables.fingerprint
        subtitle = f"Proof {code}"
        loose = [side for paint in brief.loose_cards for side in paint(printables)]
        sides = [*printables.fronts(), *printables.joining.values(), *loose, *filter(None, [printables.back])]
        pages = [
            facts_page(_facts(brief.config, printables), stationery, subtitle),
            *legend_pages(
                legend_entries(printables.deck, brief.config, stationery.language), stationery, subtitle
            ),
            *card_pages(sides, card.shape, card.style.bleed, card.room.inset, stationery, subtitle),
        ]
        yield printables.pdf("proof", pages, title=f"proof {code}")

    return Output(files)


def _facts(config: Config, printables: Printables) -> dict[str, str]:
    deck, style, layout = printables.deck, printables.settings.card.style, config.layout
    own = {
        "Deck": deck.design.parameters,
        "Background": _colour(style.background),
        "Border": f"{show_length(style.border_width)}, {_colour(style.border)}" if style.border else "",
        "Layout": f"seed {config.seed}, gap {show_length(layout.gap)}, sizes up to {layout.size_ratio:g} to 1",
        "Font": config.text.font or "",
    }
    facts = {"Fingerprint": ""} | own | order_facts(printables, {})
    return {
        label: fact for label, fact in facts.items() if fact and label not in ("Decks", "Cards", "Credit")
    }


def _colour(color: str) -> str:
    if not isinstance(color, Ink):
        return color
    return ", ".join(f"{plate.name} {amount:g}%" for plate, amount in color.coverage.items()) or "no ink"
