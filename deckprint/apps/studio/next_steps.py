"""What the page says to do with a download."""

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
    if kind == "cutter":
        text = next(content for name, content in files.items() if name.endswith("steps.txt")).decode()
        return {"title": "Unzip the files, and cut", "text": text.partition("\n\n")[2]}
    if kind == "shop":
        shop = printables.settings.printing.shop
        title = f"Order from {shop.title if shop else 'your print shop'}"
        return {"title": title, "steps": list(_at_a_shop(files, printables, outputs))}
    return {"title": "Print it", "steps": list(_at_home(printables))} if kind == "sheets" else None


def _at_home(printables: Printables) -> Iterator[str]:
    settings = printables.settings
    printing, sheets = settings.printing, counted(settings.sheet_count(len(printables.deck.cards)), "sheet")
    yield f"Open the PDF, and print it at 100% (“Actual size”) on {sheets} of {printing.paper.name}."
    if printables.back and printing.duplex in _FLIPS:
        yield f"Print on both sides, flipping on the {_FLIPS[printing.duplex]} edge. Try one sheet first."
    elif printables.back:
        yield "Fold each sheet on its line, and glue the halves together."
    yield "Cut the cards out. They last best on thick paper."
    if further := [f"{name}.pdf" for name in settings.extras if not EXTRAS[name].joins_sheets]:
        yield f"“Everything (.zip)” also has {listing(further, len(further))}."


def _at_a_shop(files: Mapping[str, bytes], printables: Printables, outputs: Outputs) -> Iterator[str]:
    facts, settings = order_facts(printables, outputs.outputs), printables.settings
    own = len(printables.deck.cards) + sum(output.cards for output in outputs.outputs.values())
    count = facts.get("Deck size") or counted(own * len(settings.sets), "card")
    yield f"Choose custom cards in this shape and size: {facts['Trim size']}."
    yield f"Order {count}, all with different fronts."
    yield f"Unzip the download, and upload {'; '.join(_uploads(files, facts))}."
    yield "If the shop asks anything else, order.txt has the answers."


def _uploads(files: Mapping[str, bytes], facts: Mapping[str, str]) -> Iterator[str]:
    fronts = [name for name in files if name.startswith("png/") and name != "png/back.png"]
    if fronts:
        yield f"the {counted(len(fronts), 'picture')} in the folder png as the fronts"
        yield from ["png/back.png as the back of every card"] * ("png/back.png" in files)
    elif "Deck size" in facts:
        yield f"just {'that file' if 'cards-2.pdf' not in files and 'back.pdf' not in files else 'those files'}"
    else:
        yield facts["PDF"]
        yield from (name for label, name in _FURTHER_CARDS.items() if label in facts)
