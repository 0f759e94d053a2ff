"""What passes between the stages of a build."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import PurePosixPath
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from deckprint.drawing.geometry import Floats, Outline, Room
from deckprint.drawing.shapes import Art, Box, Point, Stamp, credit_line, credits_in, place
from deckprint.messages.problems import Problem

FAITHFUL_RECIPE = 5  # see `Source.recipe`

Cards = tuple[tuple[int, ...], ...]
CropShape = Literal["none", "circle", "square"]

PATTERN_SYMBOLS = 24  # the pattern shows the deck's first symbols


@dataclass(frozen=True)
class Design:
    """Cards as symbol numbers, counted from 0. Any `group` cards share exactly `matches` symbols."""

    kind: str
    cards: Cards = field(repr=False)
    matches: int = 1
    group: int = 2
    decoys: int = 0  # the last symbols; each is on one card only
    colourings: int = 1  # symbol s is picture s // colourings in colouring s % colourings
    names: tuple[str, ...] = field(default=(), repr=False)  # the symbols as a user's own list calls them
    first_pile: int = 0  # with split faces, the cards up to this number show each symbol's first face

    @cached_property
    def symbol_count(self) -> int:
        return max(map(max, self.cards)) + 1

    @property
    def picture_count(self) -> int:
        return -(-self.symbol_count // self.colourings)

    @property
    def symbols_per_card(self) -> int:
        return max(map(len, self.cards))

    @property
    def parameters(self) -> str:
        fewest, most = min(map(len, self.cards)), self.symbols_per_card
        per_card = str(most) if fewest == most else f"{fewest} to {most}"
        return f"{len(self.cards):,} cards, {per_card} symbols a card, {self.symbol_count:,} symbols"

    def is_in_second_pile(self, number: int) -> bool:
        return 0 < self.first_pile < number

    def face_in_pile(self, number: int, face_count: int) -> int:
        """On that card: the first face in the first pile, and the second, if there is one, in the other."""
        return int(self.is_in_second_pile(number) and face_count > 1)

    def symbol_name(self, symbol: int) -> str:
        return self.names[symbol] if symbol < len(self.names) else str(symbol)


@dataclass(frozen=True)
class Source:
    """Everything needed to make one face of a symbol again."""

    kind: Literal["picture", "builtin", "text", "math", "emoji", "shape", "card"]
    value: str  # a path from the config's folder, a built-in name, the text, or a number
    name: str
    size: float = 1.0
    background: Literal["auto", "keep", "remove", "subject"] = "auto"
    crop: Literal["none", "circle", "square", "head"] = "none"
    focus: Point | Literal["auto"] = (0.5, 0.5)
    zoom: float = 1.0
    outline: str | None = None
    outline_width: float = 0.03
    color: str | None = None  # of a word; a picture has one if its tint was chosen for it, and not dealt
    font: str | None = None
    underline: bool | None = None  # None until it is known whether the text could be misread when turned
    colouring: int | None = None
    head: int | None = None  # which of a group photo's, in reading order from 1
    mask: str | None = None  # a path from the config's folder
    doubtful: Literal["crop", "cut"] = "crop"
    keyline: str | None = None  # a thin edge around a band that would not show on the card
    language: str | None = None  # of a word, unless it is English
    spacing: float = 1.0  # the clear room around a word, as a multiple of the usual
    # A deck is reprinted the way it was made. 1 cut out and outlined less finely; 1 and 2 left words no room;
    # 1 to 3 traced every SVG through resvg; 1 to 4 took a flag's field for a ground, dealt colour words any
    # colour, and set a file of the built-in font's family in the built-in font.
    recipe: int = 5
    line_art: bool = False  # in black lines, for a photocopier
    rank: Literal["fair", "largest"] = "fair"
    tint: str | None = None  # takes the place of a picture's one colour
    tint_ground: str | None = None  # takes the place of its white, where the tint is too pale beside that

    def __str__(self) -> str:
        return self.label

    @property
    def identity(self) -> tuple[str, str, int | None]:
        """The same whatever its style."""
        return self.kind, self.value, self.head

    @property
    def is_lettering(self) -> bool:
        return self.kind in ("text", "math")

    @property
    def label(self) -> str:
        """How messages refer to it."""
        if self.kind != "picture":
            return f"“{self.name}”"
        return self.head_name or self.value.rpartition("/")[2]

    @property
    def focus_point(self) -> Point:
        """The middle, where the focus is still to be found."""
        return (0.5, 0.5) if self.focus == "auto" else self.focus

    @property
    def crop_shape(self) -> CropShape:
        """A head is cut out, not cropped to a shape."""
        return "none" if self.crop == "head" else self.crop

    @property
    def is_cropped(self) -> bool:
        return self.crop_shape != "none" or self.zoom > 1

    @property
    def head_name(self) -> str | None:
        """What a head from a group photo is called until it is named, and in `pictures.overrides`."""
        return f"{PurePosixPath(self.value).stem}-{self.head}" if self.head else None


Sources = tuple[Source, ...]  # the faces of one symbol


@dataclass(frozen=True)
class Framing:
    """What was decided about a photo. With it, the photo prints alike on any computer, and without a model."""

    window: Box  # in shares of the photo's width and height
    crop: CropShape = "none"
    mask: bytes | None = field(default=None, repr=False)  # a grey PNG that covers the window; white shows


@dataclass(frozen=True, eq=False)
class Face:
    """One look of a symbol. The outline's unit circle lies at `anchor` in the art, and is `span` wide."""

    source: Source
    art: Art
    outline: Outline
    anchor: Point
    span: float
    content_hash: str
    # For the preflight: colours on rings about the anchor, and the pixels that the original has in a span.
    sample: NDArray[np.uint8] | None = field(default=None, repr=False)
    pixels_across: float | None = None
    remarks: tuple[Problem, ...] = ()
    framing: Framing | None = None
    is_whole_photo: bool = False
    thumbnail: NDArray[np.uint8] | None = field(default=None, repr=False)  # premultiplied, for the preflight
    natural_size: float = (
        1.0  # relative to what its outline alone would give it; a word's follows its letters
    )

    @property
    def refuses_tint(self) -> bool:
        """Known only if it was given one."""
        is_shape = self.source.kind == "shape" and bool(self.source.tint)
        return is_shape or any(remark.code == "cannot-tint" for remark in self.remarks)

    def as_printed(self, source: Source | None = None) -> Source:
        """Its source, or another of the same picture, without a tint that it cannot take."""
        source = source or self.source
        return replace(source, color=None, tint=None, tint_ground=None) if self.refuses_tint else source

    @property
    def credit(self) -> str:
        return credit_line(credits_in([Stamp(self.art)]))

    def stamp(self, x: float, y: float, size: float, angle: float = 0) -> Stamp:
        return Stamp(self.art, place(x, y, size / self.span, angle, self.anchor), self.source.name)

    def upright_in(self, box: Box) -> Stamp:
        """As large as fits the box, at its centre."""
        ink = Box.around(map(tuple, self.outline.points.tolist()))
        size = min(box.width / ink.width, box.height / ink.height)
        return self.stamp(box.centre[0] - size * ink.centre[0], box.centre[1] - size * ink.centre[1], size)


@dataclass(frozen=True)
class Symbol:
    faces: tuple[Face, ...]

    @property
    def name(self) -> str:
        return self.faces[0].source.name

    @property
    def leads(self) -> bool:
        return any(face.source.rank == "largest" for face in self.faces)

    @property
    def emblem(self) -> Face:
        """The face that shows best when small: a picture, or else the shortest word."""
        return min(self.faces, key=lambda face: len(face.source.value) if face.source.is_lettering else 0)


class Placement(NamedTuple):
    """A face on a card: x and y from the card's centre, and the diameter of the circle around it."""

    symbol: int
    face: int
    rank: int  # 0 is the card's smallest
    x: float
    y: float
    size: float
    angle: float


@dataclass(frozen=True)
class Card:
    number: int  # from 1
    placements: tuple[Placement, ...]

    @property
    def poses(self) -> Floats:
        return np.array([placement[3:] for placement in self.placements], dtype=np.float64)


@dataclass(frozen=True)
class CardStyle:
    background: str = "#ffffff"
    border: str | None = None
    border_width: float = 0.0
    bleed: float = 3.0
    numbers: bool = False
    image: Stamp | None = None  # under the symbols of every front
    sets: int = 1  # copies of the deck, which their marks tell apart
    is_black: bool = False  # for a photocopier, which knows no grey

    @property
    def edge_color(self) -> str:
        return self.border or self.background


class PatternSymbol(NamedTuple):
    """A symbol in the back's pattern, which outlasts the symbol itself in a locked deck."""

    look: str  # of the face that it was made from
    stamp: Stamp  # within the circle of diameter 1 about the origin
    stored: object  # the stamp as deck.json has it


@dataclass(frozen=True)
class Deck:
    name: str
    design: Design
    room: Room
    symbols: tuple[Symbol, ...] = field(repr=False)
    cards: tuple[Card, ...] = field(repr=False)
    inner: Deck | None = field(default=None, repr=False)  # the deck whose cards are this one's symbols
    pattern: tuple[PatternSymbol, ...] = field(default=(), repr=False)

    def face(self, placement: Placement) -> Face:
        return self.symbols[placement.symbol].faces[placement.face]

    @property
    def levels(self) -> list[Deck]:
        """This deck, then the ones inside it."""
        return [self, *(self.inner.levels if self.inner else [])]

    def size_ranges(self) -> dict[Face, tuple[float, float]]:
        """The smallest and largest size at which each face is placed."""
        sizes: defaultdict[tuple[int, int], list[float]] = defaultdict(list)
        for card in self.cards:
            for placement in card.placements:
                sizes[placement.symbol, placement.face].append(placement.size)
        ranges: dict[Face, tuple[float, float]] = {}
        for (symbol, at), own in sizes.items():
            face = self.symbols[symbol].faces[at]
            own += ranges.get(face, ())  # two symbols may share a face
            ranges[face] = min(own), max(own)
        return ranges
