"""rules.pdf: the built-in ways to play or the user's own, as a leaflet or as cards."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import cycle
from typing import NamedTuple

from deckprint.drawing import curves
from deckprint.drawing.colours import ink_on, readable_on
from deckprint.drawing.geometry import Room
from deckprint.drawing.lettering import caption, paragraph
from deckprint.drawing.shapes import Box, Credit, Group, Item, Page, Shape, credits_in, place
from deckprint.messages.languages import ENGLISH, Language, translatable
from deckprint.messages.problems import InputError, concerning
from deckprint.model import Design, Face
from deckprint.print.cards import Side, blank_side
from deckprint.print.formats import card_png
from deckprint.print.outputs import Job, Output, extra_cards_pdf, require_printable
from deckprint.print.printables import Printables
from deckprint.print.stationery import Stationery
from deckprint.system.files import read_text
from deckprint.system.folders import File

SMALLEST_TYPE = 2.0  # mm to the em, about 5.5 pt
_SMALLEST_ICON = 6.0
_LEAST_LETTER_AREA = 0.2  # in square ems
_SHRINKING = 0.92

_MOST_BYTES = 1_000_000


class Chapter(NamedTuple):
    heading: str
    text: str


_COLLECTOR, _CLEAR_OUT = translatable("Collector"), translatable("Clear out")
_PARCEL_POST, _CATERPILLAR = translatable("Parcel post"), translatable("Caterpillar")
_TWO_CARD_GAMES = {
    _COLLECTOR: translatable(
        "Deal one card to each player and stack the rest face up. Find the match between your top card "
        "and the stack, call it, and put the stack's card on yours. When the stack is gone, the most cards win."
    ),
    _CLEAR_OUT: translatable(
        "Put one card in the middle and share out the rest as face-up piles. Call the match between your "
        "top card and the middle, and lay yours on top. The first with no cards left wins."
    ),
    _PARCEL_POST: translatable(
        "Deal one card to each player and stack the rest face up. Call the match between the stack and "
        "another player's top card, and deliver the stack's card to them. When the stack is gone, the fewest cards "
        "win."
    ),
    translatable("Daisy"): translatable(
        "Lay one card face down, with five face up around it. Turn the middle one over. Call its match with "
        "any petal to pick that petal. Refill and go on while the cards last. The most petals win."
    ),
    _CATERPILLAR: translatable(
        "Play as one team, against the clock. Lay down a card. Take turns to draw the next, name its "
        "match with the last one, and add it to the row. Can you beat your time for the whole deck?"
    ),
}
_THREE_CARD_GAMES = {
    _COLLECTOR: translatable(
        "Deal one card to each player and make two face-up stacks. Call the symbol that your top card "
        "shares with both, and take either stack's card. When a stack is gone, the most cards win."
    ),
    _CLEAR_OUT: translatable(
        "Put two cards in the middle and share out the rest. Call the symbol that your top card shares "
        "with both, and lay yours on either. The first with no cards left wins."
    ),
    _PARCEL_POST: translatable(
        "Deal one card to each player and stack the rest face up. Call the symbol that the stack shares "
        "with two players' top cards, and deliver its card to one of them. The fewest cards win."
    ),
    translatable("Three up"): translatable(
        "Turn three cards over at once. The first to call the symbol on all three keeps one of them; "
        "shuffle the other two back. The most cards win."
    ),
    _CATERPILLAR: translatable(
        "Play as one team, against the clock. Lay down two cards. Take turns to draw the next, name the "
        "symbol that it shares with the last two, and add it to the row."
    ),
}
_TWO_PILE_GAMES = {
    translatable("Two up"): translatable(
        "Put both piles face down, and turn over the top card of each. The first to call the match "
        "keeps both cards. When a pile is gone, the most cards win."
    ),
    _COLLECTOR: translatable(
        "Deal one dotted card to each player and stack the plain ones face up. Call the match between "
        "your card and the stack, and put the stack's card aside as a point. Then play with the piles swapped."
    ),
    _CLEAR_OUT: translatable(
        "Share out the dotted cards, and stack the plain ones face up. Call the match between your top "
        "card and the stack. Put your card away, and the stack's card under the stack. The first with no cards left "
        "wins."
    ),
    translatable("Listen and find"): translatable(
        "Everyone takes a plain card. One player takes a dotted card and reads it aloud, slowly. "
        "Point to your match when you hear it: everyone has one. Then the next player reads."
    ),
    _CATERPILLAR: translatable(
        "Play as one team, against the clock. Lay down a plain card. Take turns to draw from the other "
        "pile than the last card, name the match, and add the card to the row."
    ),
}


def built_in_rules(design: Design, has_faces: bool, language: Language = ENGLISH) -> list[Chapter]:
    say = language.say
    looks = (
        say("It may look different on each card, such as a picture and its word.")
        if has_faces
        else say("Size and direction do not matter.")
    )
    start = say("Shuffle first. Everyone looks at once, and the first to name the match gets the card.")
    games = _THREE_CARD_GAMES if design.group == 3 else _TWO_CARD_GAMES
    if design.first_pile:
        games = _TWO_PILE_GAMES
        looks = say(
            "On a plain card and a dotted one, the match has two looks, such as a picture and its word."
        )
        start = say("Sort the cards into two piles, with and without a dotted edge, and shuffle each.")
    idea = Chapter(say("The idea"), f"{_rule(design, language)} {looks} {start}")
    return [idea, *(Chapter(say(name), say(text)) for name, text in games.items())]


def _rule(design: Design, language: Language) -> str:
    if design.group == 3:
        return language.say("Any three cards share exactly one symbol.")
    if design.colourings > 1:
        return language.say(
            "Every card shows the same pictures. On any two cards, exactly one picture has the same colour."
        )
    return language.count(
        "Any two cards share exactly one symbol.",
        "Any two cards share exactly {count} symbols. A match counts once you have named them all.",
        design.matches,
    )


def own_rules(text: str) -> list[Chapter]:
    """A line that starts with "# " is a heading. Everything else prints as typed."""
    chapters: list[tuple[str, list[str]]] = [("", [])]
    for line in text.replace("\t", " ").splitlines():
        if line.startswith(("# ", "## ")):
            chapters.append((line.partition(" ")[2].strip(), []))
        elif line.strip() or not chapters[-1][1]:
            chapters[-1][1].append(line.rstrip())
        else:
            chapters.append(("", []))
    found = (Chapter(heading, "\n".join(lines).strip()) for heading, lines in chapters)
    return [chapter for chapter in found if any(chapter)]


class Panel(NamedTuple):
    """A page or a card of text, with places left for the deck's symbols."""

    items: list[Item]
    icons: list[tuple[float, float, float]]  # x, y and size


def with_emblems(panels: Sequence[Panel], faces: Sequence[Face]) -> list[tuple[Item, ...]]:
    shown = cycle(faces)
    return [(*panel.items, *(next(shown).stamp(*icon) for icon in panel.icons)) for panel in panels]


def leaflet(chapters: Sequence[Chapter], stationery: Stationery) -> list[Panel]:
    body = stationery.body
    size = min(4.3, body.width / 40)
    icon = 5.6 * size
    pages = [Panel([], [])]
    y = body.top + 2
    for chapter in chapters:
        items, height = _chapter(
            chapter, body.width - icon - 8, size, stationery.heading_color, "#000000", stationery
        )
        if height > body.height:
            raise InputError("rules-paragraph-too-long")
        height = max(height, icon) if chapter.heading else height
        if y + height > body.bottom and pages[-1].items:
            pages.append(Panel([], []))
            y = body.top + 2
        pages[-1].items.append(Group(items, place(body.left + icon + 6, y)))
        if chapter.heading:
            centre = body.left + icon / 2, y + icon / 2 - 1
            pages[-1].items.append(
                Shape(curves.circle(*centre, icon / 2), stationery.card_color, stationery.accent, 0.6)
            )
            pages[-1].icons.append((*centre, 0.82 * icon))
        y += height + 2.6 * size
    return pages


def rule_cards(chapters: Sequence[Chapter], room: Room, stationery: Stationery) -> list[Panel]:
    """One card for each heading, centred on the origin, with a symbol above the text if it fits."""
    joined: list[Chapter] = []
    for heading, text in chapters:
        if joined and not heading:
            heading, text = joined[-1].heading, f"{joined.pop().text}\n{text}"
        joined.append(Chapter(heading, text))
    shape = room.shape
    if shape.is_rectangular:
        area = shape.box.grown(-room.inset - 2 - 0.3 * shape.corner_radius)
    else:
        area = Box.centred(*shape.middle, *[(shape.inradius - room.inset) * math.sqrt(2)] * 2)
    colors = readable_on(stationery.accent, stationery.card_color, 4), ink_on(stationery.card_color)
    size = min(4.2, area.width / 11)
    # Setting a long text takes seconds, so sizes at which it cannot possibly fit are skipped.
    letters = max(len(chapter.text) for chapter in joined)
    while letters * _LEAST_LETTER_AREA * size**2 > area.width * area.height:
        size *= _SHRINKING
    while size >= SMALLEST_TYPE:
        blocks = [_chapter(chapter, area.width, size, *colors, stationery) for chapter in joined]
        tallest = max(height for _, height in blocks)
        if tallest <= area.height:
            ceiling = area.top if shape.is_rectangular else shape.middle[1] - shape.inradius + room.inset
            icon = min(area.bottom - tallest - ceiling - size / 2, area.width / 2.5)
            icon = icon if icon >= _SMALLEST_ICON else 0
            top = max(area.centre[1] + (icon * shape.is_rectangular - tallest) / 2, ceiling + icon + size / 2)
            top = min(top, area.bottom - tallest)
            icons = [(0.0, top - (icon + size) / 2, icon)] if icon else []
            return [Panel([Group(items, place(area.left, top))], icons) for items, _ in blocks]
        size *= _SHRINKING
    raise InputError("rules-overflow-cards", "rules.format")


def _chapter(
    chapter: Chapter, width: float, size: float, heading_color: str, color: str, stationery: Stationery
) -> tuple[tuple[Item, ...], float]:
    items: list[Item] = []
    y = 0.0
    if chapter.heading:
        items.append(
            caption(
                chapter.heading,
                0,
                0.6 * size,
                1.55 * size,
                heading_color,
                "left",
                width,
                900,
                stationery.font,
            )
        )
        y = 2.1 * size
    if chapter.text:
        stamp, height = paragraph(chapter.text, 0, y, width, size, color, font=stationery.font)
        items.append(stamp)
        y += height
    return tuple(items), y


def prepare_rules(job: Job) -> Output:
    settings, has_pngs = job.settings, "png" in job.settings.formats
    with concerning("rules"):
        chapters = _chapters(job)
        if job.settings.rules.format == "leaflet":
            pages = leaflet(chapters, settings.stationery)
            return Output(partial(_leaflet_files, pages), credits=_credits(pages))
        cards = rule_cards(chapters, settings.card.room, settings.stationery)
    require_printable(settings.printing)
    where = "rules.pdf and the folder png" if has_pngs else "rules.pdf"
    where = "the PDF of the cards, after them" if settings.printing.deck_sizes else where
    return Output(
        partial(_card_files, cards, has_pngs),
        cards=len(cards),
        credits=_credits(cards),
        shop_facts={"Rule cards": f"{len(cards)} more in each deck, in {where}"},
        loose_cards=partial(_sides, cards),
    )


def _chapters(job: Job) -> list[Chapter]:
    rules, text = job.settings.rules, job.settings.rules.text
    if rules.file:
        text = read_text(job.settings.symbols.locator.existing(rules.file, "rules.file"), _MOST_BYTES)
    if text is None:
        has_faces = any(len(faces) > 1 for faces in job.sources)
        return built_in_rules(job.design, has_faces, job.settings.stationery.language)
    if not (chapters := own_rules(text)):
        raise InputError("rules-empty")
    return chapters


def _credits(panels: list[Panel]) -> list[Credit]:
    return credits_in(item for panel in panels for item in panel.items)


def _leaflet_files(panels: list[Panel], printables: Printables) -> Iterator[File]:
    stationery = printables.stationery
    frame = stationery.frame(stationery.language.say("How to play"))
    pages = (
        Page(stationery.width, stationery.height, (*frame, *items))
        for items in with_emblems(panels, printables.emblems)
    )
    yield printables.pdf("rules", pages)


def _sides(panels: list[Panel], printables: Printables) -> list[Side]:
    card = printables.settings.card
    return [
        blank_side("Rules", card.shape, card.style, items)
        for items in with_emblems(panels, printables.emblems)
    ]


def _card_files(panels: list[Panel], has_pngs: bool, printables: Printables) -> Iterator[File]:
    sides, printing = _sides(panels, printables), printables.settings.printing
    yield extra_cards_pdf("rules", sides * len(printables.settings.sets), printables)
    if has_pngs:
        yield from (card_png(f"rules-{number:02}", side, printing) for number, side in enumerate(sides, 1))
