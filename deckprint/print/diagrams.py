"""Why a deck works, drawn with its own symbols. `cards` are in the order of their construction.

In a plane of order q, card qx + y is the grid point (x, y); the rest lie at infinity.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from deckprint.drawing import curves
from deckprint.drawing.colours import INK, TEXT_COLORS, WHITE, mix
from deckprint.drawing.lettering import caption, numbered_caption, paragraph
from deckprint.drawing.shapes import Box, Item, Page, Point, Shape
from deckprint.model import Cards, Face
from deckprint.print.stationery import Stationery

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


def grid_page(lesson: Lesson, cards: Cards, order: int) -> Page:
    far = cards[order * order :]
    is_prime = all(order % factor for factor in range(2, order))
    course = (
        "wraps around at the edges"
        if is_prime
        else f"hops about by the arithmetic of the field of {order} elements"
    )

    def draw(area: Box) -> Iterator[Item]:
        cell = min(area.width / (order + 1), (area.height - 16) / (order + 1), 50)
        left, top = area.centre[0] - cell * order / 2, area.top

        def centre(x: int, y: int) -> Point:
            return left + (x + 0.5) * cell, top + (order - y - 0.5) * cell

        for at in range(order):
            yield line([centre(0, at), centre(order - 1, at)], mix(colour(0), WHITE, 0.4), cell / 14)
            yield line([centre(at, 0), centre(at, order - 1)], mix(colour(order), WHITE, 0.4), cell / 14)
        for number, card in enumerate(cards[: order * order]):
            yield from lesson.card(card, centre(*divmod(number, order)), 0.9 * cell)
        if far:
            y = top + (order + 0.5) * cell + 13
            yield label(
                "The points at infinity: one card for each direction",
                (area.centre[0], y - cell / 2 - 3),
                area.width,
            )
            yield line([(left, y), (left + order * cell, y)], INK, cell / 14)
            for slope, card in enumerate(far):
                yield from lesson.card(card, (left + slope * cell, y), 0.9 * cell, colour(slope))

    text = (
        f"Lay {order * order} cards in a square. Each row shares a symbol, each column shares one, and so does every "
        f"slanting line, which {course}. Two cards lie on exactly one line, so they share exactly "
        "one symbol."
        + (" Parallel lines meet at an extra card, and one last symbol joins those cards." if far else "")
    )
    return lesson.page("The grid", text, draw)


def families_page(lesson: Lesson, cards: Cards, order: int) -> Page:
    def panel(slope: int, box: Box) -> Iterator[Item]:
        cell = min(box.width / (order + 0.6), (box.height - 7) / (order + 1.8))
        left, top = box.centre[0] - order * cell / 2, box.top + 6
        name = "Columns" if slope == order else f"Slope {slope}" if slope else "Rows"
        yield label(name, (box.centre[0], box.top + 2), box.width, colour(slope))
        traced = slope * order
        points = [divmod(at, order) for at in range(order * order)]
        centres = {(x, y): (left + (x + 0.5) * cell, top + (order - y - 0.5) * cell) for x, y in points}
        route = [centres[x, y] for x, y in points if cards[x * order + y][slope] == traced]
        yield line(route, mix(colour(slope), WHITE, 0.35), cell / 7)
        for x, y in points:
            symbol = cards[x * order + y][slope]
            yield from lesson.spot(
                symbol, centres[x, y], 0.86 * cell, colour(slope) if symbol == traced else "#dddddd"
            )
        if len(cards) > order * order:
            y_far, size = top + (order + 0.75) * cell, order * cell / (order + 1.4)
            yield Shape(
                curves.rectangle(Box.centred(box.centre[0], y_far, order * cell, 1.15 * size), size),
                stroke=colour(slope),
                width=0.4,
            )
            for at, symbol in enumerate(cards[order * order + slope]):
                yield from lesson.spot(
                    symbol, (box.centre[0] + (at - order / 2) * size, y_far), 0.92 * size, WHITE
                )

    def draw(area: Box) -> Iterator[Item]:
        for slope, box in enumerate(_panels(area, order + 1)):
            yield from panel(slope, box)

    text = (
        f"The same grid {order + 1} times, once for each direction. A direction has {order} parallel lines, and each "
        "line has its own symbol; one line is traced. A card takes the symbol at its place in every picture."
        + (" Under each grid is that direction's card at infinity." if len(cards) > order * order else "")
    )
    return lesson.page("The families of lines", text, draw)


def latin_page(lesson: Lesson, cards: Cards, order: int) -> Page:
    def square(slopes: list[int], name: str, box: Box) -> Iterator[Item]:
        cell = min(box.width - 5, box.height - 10, 45 * order) / order
        left, top = box.centre[0] - order * cell / 2, box.top + 6
        yield label(name, (box.centre[0], box.top + 2), box.width)
        for number, card in enumerate(cards[: order * order]):
            x, y = divmod(number, order)
            place = Box.centred(left + (x + 0.5) * cell, top + (order - y - 0.5) * cell, cell, cell)
            yield Shape(curves.rectangle(place), lesson.stationery.card_color, "#999999", 0.15)
            for at, slope in enumerate(slopes):
                shift = (at - (len(slopes) - 1) / 2) * 0.42 * cell
                size = cell * (0.9 if len(slopes) == 1 else 0.56)
                yield lesson.faces[card[slope]].stamp(place.centre[0] + shift, place.centre[1] + shift, size)

    def draw(area: Box) -> Iterator[Item]:
        squares = [([slope], f"Square {slope}") for slope in range(1, order)]
        squares += [([1, 2], "Squares 1 and 2 together")] if order > 2 else []
        for (slopes, name), box in zip(squares, _panels(area, len(squares)), strict=True):
            yield from square(slopes, name, box)

    text = (
        "Each slanting direction makes a Latin square: every symbol is once in each row and once in each column. "
        + (
            "Any two of the squares are orthogonal: laid on top of each other, they show every pair of symbols once."
            if order > 2
            else "So small a grid has only one; order 3 is the first with two that are orthogonal."
        )
    )
    return lesson.page("Latin squares", text, draw)


def fano_page(lesson: Lesson, cards: Cards) -> Page:
    def draw(area: Box) -> Iterator[Item]:
        radius = min(area.width / 2.3, area.height / 2.1)
        middle = area.centre[0], area.top + 1.25 * radius
        # Card 0 is in the middle, and each card at infinity lies opposite the corner that it joins to it.
        places = {0: middle}
        for at, corner in enumerate((1, 2, 3)):
            (shared,) = set(cards[0]) & set(cards[corner])
            opposite = next(far for far in (4, 5, 6) if shared in cards[far])
            places |= {
                corner: on_circle(middle, radius, at / 3),
                opposite: on_circle(middle, -radius / 2, at / 3),
            }
        badges: list[Item] = []
        for symbol in range(7):
            points = [places[number] for number, card in enumerate(cards) if symbol in card]
            if symbol == 6:
                yield Shape(curves.circle(*middle, radius / 2), stroke=colour(symbol), width=1.6)
                badge = on_circle(middle, radius / 2, 7 / 24)
            else:
                start, end = max(((a, b) for a in points for b in points), key=lambda pair: math.dist(*pair))
                start, end = sorted((start, end), key=lambda point: -round(math.dist(point, middle)))
                yield line([start, end], colour(symbol), 1.6)
                badge = start[0] + 0.235 * (end[0] - start[0]), start[1] + 0.235 * (end[1] - start[1])
            badges += lesson.spot(symbol, badge, radius / 7, colour(symbol))
        yield from badges
        for number, card in enumerate(cards):
            yield from lesson.card(card, places[number], 0.36 * radius)

    text = (
        "Seven cards and seven lines, counting the circle. Each line is a symbol, and runs through the three cards "
        "that show it. Choose any two cards: exactly one line joins them, and that is their match."
    )
    return lesson.page("The Fano plane", text, draw)


def _panels(area: Box, count: int) -> list[Box]:
    columns = max(
        range(1, count + 1), key=lambda n: min(area.width / n, area.height / math.ceil(count / n) / 1.25)
    )
    width, height = area.width / columns, area.height / math.ceil(count / columns)
    corners = ((area.left + at % columns * width, area.top + at // columns * height) for at in range(count))
    return [Box(left, top, left + width, top + height) for left, top in corners]
