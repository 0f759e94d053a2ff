"""What a user may ask of a design."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from deckprint.designs.card_lists import CardReading
from deckprint.designs.partial import choose_cards
from deckprint.model import Cards, Design
from deckprint.reporting import Reporter

SizedBy = Literal["order", "symbols_per_card", "cards", "file"]
USUAL_PICTURES = 57  # what to assume where the supply has no end


@dataclass(frozen=True)
class Request:
    kind: str = "plane"
    order: int | None = None
    symbols_per_card: int | None = None
    cards: int | None = None
    matches: int | None = None
    copies: int | None = None
    modulus: int | None = None
    difference_set: tuple[int, ...] | None = None
    file: Path | None = None
    seed: int = 1
    use_leftovers: bool = False
    reading: CardReading = field(default_factory=CardReading)  # of the file
    reporter: Reporter = field(default_factory=Reporter, compare=False)  # hears how the file was read


class Option(NamedTuple):
    """One complete design that a kind offers, before it is constructed."""

    sized_by: SizedBy  # the key that asks for it
    value: int | str  # of that key
    cards: int
    per_card: int
    pictures: int
    construct: Callable[[], Design]
    part: Callable[[Cards, int], Cards] = choose_cards  # so many of the whole design's cards

    def __str__(self) -> str:
        return f"`{self.sized_by}: {self.value}` ({self.cards:,} cards, {self.pictures:,} pictures)"
