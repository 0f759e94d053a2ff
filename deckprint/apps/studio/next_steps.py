"""What the page says to do with a download."""

import re
from collections.abc import Iterator, Mapping

from deckprint.apps.studio.scene import Json
from deckprint.config.presets import EXTRAS
from deckprint.messages.problems import counted, listing
from deckprint.print.job import Outputs
from deckprint.print.printables import Printables
from deckprint.print.shops import order_facts

_FURTHER_CARDS = {"Title card": "title.pdf", "Rule cards": "rules.pdf"}
_FLIPS = {"long-edge": "long", "short-edge": "short"}


def next_steps(
    kind: str, files: Mapping[str, bytes], printables: Printables, outputs: Outputs
) -> Json | None:
    printing = printables.settings.printing
    if kind == "changed":
        steps = [
            "Print the PDF as you printed the deck, and swap these cards for the old ones.",
            "Then click “Approve”, so that the next change is counted from here.",
        ]
        return {"title": "Print what has changed", "steps": steps}
    if kind == "cutter" or (kind == "everything" and any(name.endswith("steps.txt") for name in files)):
        text = next(content for name, content in files.items() if name.endswith("steps.txt")).decode()
        return {"title": "Unzip the files, and cut", "text": text.partition("\n\n")[2]}
    if kind == "shop" or (kind == "everything" and printing.shop):
        title = f"Order from {printing.shop.title if printing.shop else 'your print shop'}"
        return {"title": title, "steps": list(_at_a_shop(files, printables, outputs))}
    if "sheets.pdf" not in files:
        return None
    return {"title": "Print it", "steps": list(_at_home(printables, is_zipped=kind == "everything"))}


def _at_home(printables: Printables, is_zipped: bool) -> Iterator[str]:
    settings = printables.settings
    printing, sheets = settings.printing, counted(settings.sheet_count(len(printables.deck.cards)), "sheet")
    start = "Unzip the download, and print sheets.pdf" if is_zipped else "Open the PDF, and print it"
    sets = f" It has all {len(settings.sets)} sets, so print it once." * (len(settings.sets) > 1)
    yield f"{start} at 100% (“Actual size”) on {sheets} of {printing.paper.name}.{sets}"
    if printables.back and printing.duplex in _FLIPS:
        yield f"Print on both sides, flipping on the {_FLIPS[printing.duplex]} edge. Try one sheet first."
    elif printables.back:
        yield "Fold each sheet on its line, and glue the halves together."
    yield "Cut the cards out. They last best on thick paper."
    if further := [f"{name}.pdf" for name in settings.extras if not EXTRAS[name].joins_sheets]:
        names = listing(further, len(further))
        yield f"Print {names} at 100% too." if is_zipped else f"“Everything (.zip)” also has {names}."


def _at_a_shop(files: Mapping[str, bytes], printables: Printables, outputs: Outputs) -> Iterator[str]:
    facts, settings = order_facts(printables, outputs.outputs), printables.settings
    own = len(printables.deck.cards) + sum(output.cards for output in outputs.outputs.values())
    packs = re.findall(r"[\d,]+ cards", facts.get("Deck size", ""))
    count = " and then ".join(packs) or counted(own * len(settings.sets), "card")
    yield f"Choose custom cards in this shape and size: {facts['Trim size']}."
    yield f"Order {count}, all with different fronts."
    yield f"Unzip the download, and upload {', and '.join(_uploads(files, facts))}."
    yield "If the shop asks anything else, order.txt has the answers."


def _uploads(files: Mapping[str, bytes], facts: Mapping[str, str]) -> Iterator[str]:
    fronts = [name for name in files if name.startswith("png/") and name != "png/back.png"]
    if fronts:
        yield f"the {counted(len(fronts), 'picture')} in the folder png as the fronts"
        yield from ["png/back.png as the back of every card"] * ("png/back.png" in files)
    elif "Deck size" in facts:
        yield re.sub(r"[\d,]+ cards in ", "", facts["Deck size"])
    else:
        yield facts["PDF"]
        yield from (name for label, name in _FURTHER_CARDS.items() if label in facts)
