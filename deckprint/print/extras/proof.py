"""proof.pdf, for whoever must approve the deck: what was ordered, and every card with its cut and its safe area."""

from collections.abc import Iterator, Mapping, Sequence

from deckprint.drawing import curves
from deckprint.drawing.colours import BLACK
from deckprint.drawing.geometry import CardShape
from deckprint.drawing.inks import Ink
from deckprint.drawing.lettering import caption, numbered_caption, paragraph, printable
from deckprint.drawing.shapes import Box, Curve, Drawing, Group, Item, Page, Shape, Stamp, place
from deckprint.messages.problems import show_length
from deckprint.print.cards import Side
from deckprint.print.extras.legend import legend_entries, legend_pages
from deckprint.print.outputs import Job, Output
from deckprint.print.printables import Printables
from deckprint.print.shops import order_facts
from deckprint.print.stationery import Stationery
from deckprint.system.folders import File

TRIM_COLOR, SAFE_COLOR = "#ec008c", "#00aeef"
_LINE, _DASH = 0.25, (1.2, 0.9)
_SPACING, _LABEL = 2.0, 6.0
_TYPE, _LABEL_COLUMN = 3.8, 36.0
_LEAST_ACROSS = 2  # cards shrink to fit so many side by side


def prepare_proof(job: Job) -> Output:
    def files(printables: Printables) -> Iterator[File]:
        card, stationery, code = job.settings.card, printables.stationery, printables.fingerprint
        subtitle = f"Proof {code}"
        loose = [side for paint in job.loose_cards for side in paint(printables)]
        sides = [*printables.fronts(), *printables.joining.values(), *loose, *filter(None, [printables.back])]
        pages = [
            facts_page(_facts(printables), stationery, subtitle),
            *legend_pages(legend_entries(printables.deck, job.settings.symbols), stationery, subtitle),
            *card_pages(sides, card.shape, card.style.bleed, card.room.inset, stationery, subtitle),
        ]
        yield printables.pdf("proof", pages, title=f"proof {code}")

    return Output(files)


def _facts(printables: Printables) -> dict[str, str]:
    deck, style, layout = printables.deck, printables.settings.card.style, printables.settings.layout
    own = {
        "Deck": deck.design.parameters,
        "Background": _colour(style.background),
        "Border": f"{show_length(style.border_width)}, {_colour(style.border)}" if style.border else "",
        "Layout": f"seed {layout.seed}, gap {show_length(deck.room.gap)}, sizes up to {layout.size_ratio:g} to 1",
        "Font": printables.settings.symbols.text.font or "",
    }
    facts = {"Fingerprint": ""} | own | order_facts(printables, {})
    return {
        label: fact for label, fact in facts.items() if fact and label not in ("Decks", "Cards", "Credit")
    }


def _colour(color: str) -> str:
    if not isinstance(color, Ink):
        return color
    return ", ".join(f"{plate.name} {amount:g}%" for plate, amount in color.coverage.items()) or "no ink"


def facts_page(facts: Mapping[str, str], stationery: Stationery, subtitle: str) -> Page:
    body, items = stationery.body, stationery.frame(subtitle)
    size = min(_TYPE, body.height / (2.4 * (len(facts) + 6)))
    y = body.top + 2
    for label, fact in facts.items():
        text, height = paragraph(
            printable(fact), body.left + _LABEL_COLUMN, y, body.width - _LABEL_COLUMN, size
        )
        items += [paragraph(label, body.left, y, _LABEL_COLUMN, size, weight=800)[0], text]
        y += height + 1.1 * size
    keys = (
        (_trim(curves.polyline([(0, 0), (_LABEL_COLUMN - 8, 0)])), "Trim: the card is cut here."),
        (_safe(curves.polyline([(0, 0), (_LABEL_COLUMN - 8, 0)])), "Safe: no symbol reaches past this line."),
    )
    for line, meaning in keys:
        y += 2 * size
        items += [
            Group((line,), place(body.left, y)),
            caption(meaning, body.left + _LABEL_COLUMN, y, size, align="left", weight=500),
        ]
    y += 6 * size
    items.append(caption("Approved by, and date:", body.left, y, size, align="left", weight=800))
    items.append(
        Shape(
            curves.polyline([(body.left + 14 * size, y + size / 2), (body.right, y + size / 2)]),
            stroke=BLACK,
            role="type",
        )
    )
    return Page(stationery.width, stationery.height, tuple(items))


def card_pages(
    sides: Sequence[Side], shape: CardShape, bleed: float, inset: float, stationery: Stationery, subtitle: str
) -> Iterator[Page]:
    """Each card with its bleed, and its name below it."""
    body, whole = stationery.body, shape.box.grown(bleed)
    scale = min(
        1.0, (body.width / _LEAST_ACROSS - _SPACING) / whole.width, (body.height - _LABEL) / whole.height
    )
    width, height = scale * whole.width + _SPACING, scale * whole.height + _LABEL
    width = max(width, 3 * _LABEL)
    columns, rows = max(1, int(body.width / width + 1e-6)), max(1, int(body.height / height + 1e-6))
    left = body.centre[0] - columns * width / 2
    lines = Stamp(Drawing.of([_trim(shape.path()), _safe(shape.path(-inset))]))
    frame = stationery.frame(subtitle if scale == 1 else f"{subtitle} · at {scale:.0%}")
    edge = curves.rectangle(whole) if shape.is_rectangular else shape.path(bleed)
    for start in range(0, len(sides), columns * rows):
        items: list[Item] = list(frame)
        for at, side in enumerate(sides[start : start + columns * rows]):
            cell = Box(0, 0, width, height - _LABEL)
            x, y = (
                left + at % columns * width + cell.centre[0],
                body.top + at // columns * height + cell.centre[1],
            )
            items.append(Group((side.within(edge), lines), place(x, y, scale)))
            items.append(numbered_caption(side.name, x, y + (height - _LABEL) / 2 + 2.4, 3.2))
        yield Page(stationery.width, stationery.height, tuple(items))


def _trim(path: Curve) -> Shape:
    return Shape(path, stroke=TRIM_COLOR, width=_LINE, role="type")


def _safe(path: Curve) -> Shape:
    return Shape(path, stroke=SAFE_COLOR, width=_LINE, dash=_DASH, role="type")
