"""Moving, turning or scaling single symbols of a packed card."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import shapely

from deckprint.drawing.geometry import Room, placed, within_half_turn
from deckprint.layout.settings import DIGITS
from deckprint.messages.problems import Problem, Problems, problem
from deckprint.model import Card, Placement, Symbol

_STEPS = 100  # in which a move is followed, to see how far it could go
_SMALLEST_SCALE = 30  # percent; a smaller one is no way out


class Move(NamedTuple):
    right: float = 0.0
    down: float = 0.0
    turn: float = 0.0
    scale: float = 1.0

    def of(self, placement: Placement) -> Placement:
        x, y, size, angle = placement[3:]
        pose = x + self.right, y + self.down, size * self.scale, within_half_turn(angle + self.turn)
        return Placement(*placement[:3], *(round(part, DIGITS) + 0.0 for part in pose))

    def beyond(self, done: "Move") -> "Move":
        """What is left of it after another."""
        return Move(
            self.right - done.right, self.down - done.down, self.turn - done.turn, self.scale / done.scale
        )

    def part_way(self, start: "Move", share: float) -> "Move":
        """In figures that can be typed."""
        parts = (old + share * (new - old) for old, new in zip(start, self, strict=True))
        return Move(*(round(part, digits) + 0.0 for part, digits in zip(parts, (1, 1, 0, 2), strict=True)))

    def __str__(self) -> str:
        parts = {
            f"by: [{self.right:g}mm, {self.down:g}mm]": self.right or self.down,
            f"turn: {self.turn:g}": self.turn,
            f"scale: {self.scale:g}": self.scale != 1,
        }
        return f"{{{', '.join(text for text, is_needed in parts.items() if is_needed)}}}"


class Wish(NamedTuple):
    key: str
    move: Move
    done: Move = Move()  # the card has this one already, from a lock


class Ways(NamedTuple):
    """What can be done of a move that is blocked."""

    furthest: Move | None
    smaller: Move | None


@dataclass(frozen=True)
class Mover:
    """`wishes` are by symbol. They are made together, so that one symbol can make way for another."""

    card: Card
    wishes: Mapping[int, Wish]
    symbols: Sequence[Symbol]
    room: Room

    def moved(self) -> Card:
        problems = Problems()
        for symbol, wish in self.wishes.items():
            if wish.move != wish.done and (obstacles := self.in_the_way(symbol, wish.move)):
                furthest, smaller = (way and str(way) for way in self.ways(symbol))
                name, card = self.symbols[symbol].name, self.card.number
                problems.append(
                    problem(
                        "move-blocked",
                        wish.key,
                        name=name,
                        card=card,
                        obstacles=obstacles,
                        furthest=furthest,
                        smaller=smaller,
                    )
                )
        problems.raise_any()
        return self._with({})

    def in_the_way(self, symbol: int, move: Move) -> list[Problem | str]:
        return list(_obstacles(self._with({symbol: move}), symbol, self.symbols, self.room))

    def ways(self, symbol: int) -> Ways:
        _, move, done = self.wishes[symbol]
        furthest = None
        for step in range(1, _STEPS):
            part = move.part_way(done, step / _STEPS)
            if part not in (furthest, done):
                if self.in_the_way(symbol, part):
                    break
                furthest = part
        scales = range(round(100 * move.scale) - 1, _SMALLEST_SCALE, -1) if move[:3] != done[:3] else ()
        smaller = (move._replace(scale=percent / 100) for percent in scales)
        return Ways(furthest, next((one for one in smaller if not self.in_the_way(symbol, one)), None))

    def _with(self, instead: Mapping[int, Move]) -> Card:
        def place(at: Placement) -> Placement:
            if (
                not (wish := self.wishes.get(at.symbol))
                or (move := instead.get(at.symbol, wish.move)) == wish.done
            ):
                return at
            return move.beyond(wish.done).of(at)

        return replace(self.card, placements=tuple(map(place, self.card.placements)))


def _obstacles(card: Card, symbol: int, symbols: Sequence[Symbol], room: Room) -> Iterator[Problem | str]:
    outlines = [symbols[at.symbol].faces[at.face].outline for at in card.placements]
    own = next(nth for nth, at in enumerate(card.placements) if at.symbol == symbol)
    faults = room.faults(outlines, card.poses, among=[own])
    for pair in faults.too_close:
        yield symbols[card.placements[sum(pair) - own].symbol].faces[0].source.label
    if faults.over_the_margin:
        is_inside = shapely.covers(room.shape.polygon(-room.inset), placed(outlines, card.poses)[own])
        yield problem("the-cards-image") if is_inside else problem("the-margin")
