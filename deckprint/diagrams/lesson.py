"""Why a deck works, drawn with its own symbols. `cards` are in the order of their construction."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from deckprint.artwork.captions import caption, numbered_caption, paragraph
from deckprint.artwork.stationery import Stationery
from deckprint.graphics import curves
from deckprint.graphics.colors import INK, TEXT_COLORS, WHITE, mix
from deckprint.graphics.drawing import Box, Item, Page, Point, Shape
from deckprint.model import Cards, Face

_LINE = "#c9c9c9"


@dataclass(frozen=True)
class Lesson:
    stationery: Stationery
    faces: Sequence[Face]  # by symbol

    def page(self, title: str, text: str, draw: Callable[[Box], Iterator[Item]]) -> Page:
        body = self.stationery.body
        words, height = paragraph(text, body.left, body.top, body.width, min(3.9, body.width / 44))
        items = (*self.stationery.frame(title), words, *draw(body._replace(top=body.top + height + 8)))
        return Page(self.stationery.width, self.stationery.height, items)

    def spot(self, symbol: int, centre: Point, size: float, edge: str = _LINE) -> Iterator[Item]:
        yield Shape(curves.circle(*centre, size / 2), self.stationery.card_color, edge, size / 28)
        yield self.faces[symbol].stamp(*centre, 0.84 * size)

    def card(self, symbols: Sequence[int], centre: Point, size: float, edge: str = INK) -> Iterator[Item]:
        """A card with its symbols in a ring."""
        yield Shape(curves.circle(*centre, size / 2), self.stationery.card_color, edge, size / 70)
        share = math.sin(math.pi / len(symbols))
        radius = 0.46 * size / (1 + share)
        for at, symbol in enumerate(symbols):
            yield self.faces[symbol].stamp(
                *on_circle(centre, radius, at / len(symbols)), 1.9 * radius * share
            )


def on_circle(centre: Point, radius: float, turns: float) -> Point:
    return centre[0] + radius * math.sin(turns * math.tau), centre[1] - radius * math.cos(turns * math.tau)


def colour(number: int) -> str:
    return TEXT_COLORS[number % len(TEXT_COLORS)]


def line(points: Sequence[Point], color: str, width: float) -> Shape:
    return Shape(curves.polyline(points), stroke=color, width=width, cap="round")


def matrix_page(lesson: Lesson, cards: Cards, rule: str) -> Page:
    """The rows are sorted to show the pattern, and keep the numbers that the cards have in the deck."""
    symbols = len(lesson.faces)
    rows = sorted(enumerate(cards, 1), key=lambda row: sorted(row[1]))

    def draw(area: Box) -> Iterator[Item]:
        cell = min((area.width - 7) / symbols, area.height / (len(cards) + 4), 22)
        left, top = area.centre[0] - cell * symbols / 2 + 3.5, area.top + (4 if cell < 6 else 1.2) * cell
        right, bottom = left + cell * symbols, top + cell * len(cards)
        for symbol in range(symbols):
            # Narrow columns get their symbols in two rows, at twice the size.
            rise, size = (
                ((1 + 1.9 * (symbol % 2)) * cell, 1.9 * cell) if cell < 6 else (0.6 * cell, 0.95 * cell)
            )
            yield from lesson.spot(symbol, (left + (symbol + 0.5) * cell, top - rise), size)
        for symbol in range(symbols + 1):
            yield line([(left + symbol * cell, top), (left + symbol * cell, bottom)], _LINE, 0.1)
        for row in range(len(cards) + 1):
            yield line([(left, top + row * cell), (right, top + row * cell)], _LINE, 0.1)
        for row, (number, card) in enumerate(rows):
            y = top + (row + 0.5) * cell
            yield numbered_caption(str(number), left - 1, y, min(4.5, 0.75 * cell), align="right")
            for symbol in card:
                box = Box.centred(left + (symbol + 0.5) * cell, y, 0.92 * cell, 0.92 * cell)
                yield Shape(
                    curves.rectangle(box, cell / 6),
                    mix(lesson.stationery.accent, WHITE, 0.75 if cell >= 6 else 0),
                )
                if cell >= 6:
                    yield lesson.faces[symbol].stamp(*box.centre, 0.85 * cell)

    text = (
        f"Each row is a card and each column a symbol. A filled square puts that symbol on that card. {rule}"
    )
    return lesson.page("The incidence matrix", text, draw)


def circle_page(lesson: Lesson, dial: Sequence[int], steps: Sequence[int], matches: int) -> Page:
    """`dial` gives the symbol at each place on the circle, and `steps` the places of the first card."""
    size = len(dial)

    def draw(area: Box) -> Iterator[Item]:
        reach = min(area.width, 0.78 * area.height) / 2
        spot = min(22.0, 0.97 * math.tau * reach / (size + math.pi))
        centre, radius = (area.centre[0], area.top + reach), reach - spot / 2
        pegs = radius - spot / 2 - 7
        turned = [[(step + turn) % size for step in steps] for turn in (0, 1)]
        yield Shape(curves.circle(*centre, pegs), stroke=_LINE, width=0.3)
        for turn, places in enumerate(turned):
            corners = [on_circle(centre, pegs, at / size) for at in sorted(places)]
            yield Shape(curves.polygon(corners), stroke=colour(turn), width=0.7)
            yield from (Shape(curves.circle(*corner, 1.9 - 0.8 * turn), colour(turn)) for corner in corners)
            card = min(area.bottom - area.top - 2 * reach - 4, 55)
            at_foot = area.centre[0] + (turn - 0.5) * 1.2 * card, area.bottom - card / 2
            yield from lesson.card([dial[at] for at in places], at_foot, card, colour(turn))
        for at, symbol in enumerate(dial):
            owners = [turn for turn in (0, 1) if at in turned[turn]]
            edge = INK if len(owners) == 2 else colour(owners[0]) if owners else _LINE
            yield from lesson.spot(symbol, on_circle(centre, radius, at / size), spot, edge)
            yield numbered_caption(str(at), *on_circle(centre, pegs + 4.3, at / size), min(3.5, spot / 3))

    times = "once" if matches == 1 else f"{matches} times"
    text = (
        f"Put the {size} symbols around a circle. The red card takes places {', '.join(map(str, sorted(steps)))}. "
        f"Turn it by one step to get the blue card, and so on, for all {size} cards. Every distance around the "
        f"circle occurs exactly {times} between the red corners, so any two turns meet exactly {times}."
    )
    return lesson.page("The difference set", text, draw)


def label(text: str, centre: Point, width: float, color: str = INK) -> Item:
    return caption(text, *centre, 3.4, color, "centre", width)
