"""For a print shop: order.txt, and the cards in packs if it sells decks of fixed sizes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice, repeat

from deckprint.drawing.colours import WHITE
from deckprint.drawing.geometry import CardShape
from deckprint.drawing.shapes import Stamp, colours_in, spots_among
from deckprint.drawing.writers.pdf_metadata import STANDARDS, PdfOptions
from deckprint.messages.problems import counted, listing, problem, show_length, show_size
from deckprint.print.cards import Side, blank_side, bleed_page
from deckprint.print.outputs import Job, Output, every_front, images_for
from deckprint.print.printables import Printables
from deckprint.system.folders import File
from deckprint.system.units import MM_PER_INCH


def shop_note(printables: Printables, outputs: Mapping[str, Output]) -> str:
    lines = [
        f"{label + ':':<15}{value}" for label, value in order_facts(printables, outputs).items() if value
    ]
    return "\n".join([f"Print order: {printables.deck.name}", "", *lines, ""])


def order_facts(printables: Printables, outputs: Mapping[str, Output]) -> dict[str, str]:
    card, printing = printables.settings.card, printables.settings.printing
    sets = card.style.sets
    return {
        "Shop": printing.shop.title if printing.shop else "",
        "Decks": "________",
        "Cards": f"{len(printables.deck.cards):,} in each deck, all different",
        "Sets": f"{sets} decks follow one another in the files, each with its own mark" if sets > 1 else "",
        **{
            label: fact
            for output in outputs.values()
            if output.cards
            for label, fact in output.shop_facts.items()
        },
        "Sides": "two; every card has the same back" if printables.back else "one; fronts only",
        "Trim size": trim_size(card.shape),
        "Bleed": f"{show_length(card.style.bleed)} on every side, making {_in_both_units(*card.page_size)}",
        "Safe margin": show_length(card.room.inset),
        "Colour space": _colour_space(printing.pdf),
        "Spot colours": ", ".join(spot_plates(printables)),
        "Standard": STANDARDS[printing.pdf.standard].claim if printing.pdf.standard else "",
        **{label: fact for output in outputs.values() for label, fact in output.shop_facts.items()},
        "Cut line": "the overprinting spot colour CutContour" if printing.cut_contour else "",
        "Fingerprint": printables.fingerprint,
        "Credit": printables.credits,
    }


def trim_size(shape: CardShape) -> str:
    size = f"{shape.name}, {_in_both_units(shape.width, shape.height)}"
    if shape.corner_radius and shape.name != "circle":
        return f"{size}, corner radius {show_length(shape.corner_radius)}"
    return size


def _in_both_units(width: float, height: float) -> str:
    return f"{show_size(width, height)} ({width / MM_PER_INCH:.3g} × {height / MM_PER_INCH:.3g} in)"


def _colour_space(pdf: PdfOptions) -> str:
    if not pdf.intent or not pdf.cmyk:
        return "RGB (sRGB)"
    limit = f", total ink at most {pdf.intent.ink_limit:g}%" if pdf.intent.ink_limit else ""
    return f"CMYK ({pdf.intent.name}){limit}"


def spot_plates(printables: Printables) -> list[str]:
    """As the PDFs name them. An RGB file has none, and the cut line is no plate."""
    if not printables.settings.printing.pdf.cmyk:
        return []
    # Fronts differ only in their symbols.
    sides = [
        side for side in (next(printables.fronts()), *printables.joining.values(), printables.back) if side
    ]
    symbols = [Stamp(face.art) for face in printables.deck.size_ranges()]
    colours = colours_in([*symbols, *(item for side in sides for item in side.items)])
    return [spot.name for spot in spots_among([*colours, *(side.ground for side in sides)])]


@dataclass(frozen=True)
class Packs:
    cards: int
    sizes: tuple[int, ...]

    @classmethod
    def holding(cls, cards: int, on_offer: Sequence[int]) -> "Packs":
        """As few as can be."""
        full, rest = divmod(cards, max(on_offer))
        last = [min(size for size in on_offer if size >= rest)] if rest else []
        return cls(cards, (*[max(on_offer)] * full, *last))

    @property
    def blanks(self) -> int:
        return sum(self.sizes) - self.cards

    def named(self, stem: str) -> list[str]:
        return [stem, *(f"{stem}-{number}" for number in range(2, len(self.sizes) + 1))]


def review_packs(job: Job) -> None:
    on_offer, count = job.settings.printing.deck_sizes, job.printed_cards
    packs = Packs.holding(count, on_offer)
    if not packs.blanks and len(packs.sizes) == 1:
        return
    # Any of a deck's cards can be left out, and the rest still play.
    smaller = max((size for size in on_offer if size < count), default=0)
    fewer = smaller - job.extra_cards
    is_nearer = count - smaller < packs.blanks and len(job.settings.sets) == 1 and not job.chosen_cards
    job.reporter.warn_of(
        problem(
            "deck-size-not-on-offer",
            "print.shop",
            offered=sorted(set(on_offer)),
            count=count,
            blanks=packs.blanks or None,
            size=packs.sizes[-1],
            packs=len(packs.sizes) if len(packs.sizes) > 1 else None,
            fewer=fewer if is_nearer and fewer >= 2 else None,
        )
    )


def pack_facts(job: Job) -> dict[str, str]:
    """Its lines in order.txt."""
    printing = job.settings.printing
    packs = Packs.holding(job.printed_cards, printing.deck_sizes)
    files = [f"{name}.pdf" for name in packs.named("cards")]
    if printing.page_order == "separate":
        files = [f"{name} with {back}.pdf" for name, back in zip(files, packs.named("back"), strict=True)]
        pages = "one card a page, and a back page for every front"
    else:
        pages = "one side a page, each {} before its {}".format(*printing.page_order.split("-"))
    sizes = [f"{counted(size, 'card')} in {name}" for size, name in zip(packs.sizes, files, strict=True)]
    return {
        **({} if job.settings.back else {"Sides": "two; the backs are white"}),
        "Blank cards": f"{packs.blanks} at the end, to fill the deck size" if packs.blanks else "",
        "Deck size": listing(sizes, len(sizes)),
        "PDF": f"{pages}; upload no other file",
    }


def pack_files(job: Job, printables: Printables) -> Iterator[File]:
    card, printing = printables.settings.card, printables.settings.printing
    fronts = every_front(job, printables)
    packs, images = Packs.holding(len(fronts), printing.deck_sizes), images_for(fronts, printables)
    padded = chain(fronts, repeat(blank_side("Blank", card.shape, card.style, ()), packs.blanks))
    back = printables.back or Side("Back", WHITE, ())
    for size, cards, backs in zip(packs.sizes, packs.named("cards"), packs.named("back"), strict=True):
        sides = printables.reporter.track(f"Writing {cards}.pdf", islice(padded, size), size)
        yield printables.pdf(cards, printing.card_pages(sides, back), images)
        if printing.page_order == "separate":
            yield printables.pdf(backs, [bleed_page(back, card.shape, card.page_size)] * size, images)
