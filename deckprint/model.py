"""What passes between the stages of a build."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from pathlib import PurePosixPath
from typing import Any, ClassVar, Literal, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from deckprint.drawing.geometry import Floats, Outline, Room
from deckprint.drawing.shapes import Art, Box, Point, Stamp, credit_line, credits_in, place
from deckprint.messages.languages import Language
from deckprint.messages.problems import Problem
from deckprint.system.files import Locator

FAITHFUL_RECIPE = 5  # see `Source.recipe`

Cards = tuple[tuple[int, ...], ...]
CropShape = Literal["none", "circle", "square"]

PATTERN_SYMBOLS = 24  # the back's pattern shows the deck's first symbols
PATTERN_SPOT = 0.17  # the radius of the spot under each, as a share of the card's inside its margin
PATTERN_SIZE = 1.78  # of each, in such radii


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
    """Everything needed to make one face of a symbol again.

    Each kind of symbol is a subclass, in symbols/kinds. The rest of deckprint knows it only by what it answers here.
    """

    kind: ClassVar[str]  # its name in deck.json
    path_fields: ClassVar[tuple[str, ...]] = ()  # those of its fields that may name a file
    is_lettering: ClassVar[bool] = False  # it is read, so it takes the words' colours and their pile
    is_geometric: ClassVar[bool] = False  # a plain figure, which takes no tint
    takes_overrides: ClassVar[bool] = False  # `pictures.overrides` can name it
    needs_inner_deck: ClassVar[bool] = False
    draws_in_black: ClassVar[bool] = False  # by itself, so it needs no tracing for a photocopier

    value: str  # what the kind makes it from, such as a path or a text
    name: str
    size: float = 1.0
    rank: Literal["fair", "largest"] = "fair"
    language: str | None = None  # unless it is English
    color: str | None = None  # of a word; a picture has one if its tint was chosen for it, and not dealt
    tint: str | None = None  # takes the place of a picture's one colour
    tint_ground: str | None = None  # takes the place of its white, where the tint is too pale beside that
    colouring: int | None = None
    outline: str | None = None
    outline_width: float = 0.03
    keyline: str | None = None  # a thin edge around a band that would not show on the card
    line_art: bool = False  # in black lines, for a photocopier
    underline: bool | None = None  # shows which way is up; None until it is known whether that is needed
    filler: Literal[True] | None = None  # it only fills a spare place, so a late arrival may take that
    # A deck is reprinted the way it was made. 1 cut out and outlined less finely; 1 and 2 left words no room;
    # 1 to 3 traced every SVG through resvg; 1 to 4 took a flag's field for a ground, dealt colour words any
    # colour, and set a file of the built-in font's family in the built-in font.
    recipe: int = 5

    def __str__(self) -> str:
        return self.label

    @property
    def label(self) -> str:
        """How messages refer to it."""
        return f"“{self.name}”"

    @property
    def typed_name(self) -> str:
        """One by which a config can name it, whatever the language or its own name."""
        return self.part_name or self.value

    @property
    def aliases(self) -> tuple[str, ...]:
        """All by which a config may name it."""
        return self.name, self.typed_name

    def name_in(self, tag: str) -> str:
        """In words, for a legend or a word card."""
        return self.name

    def translated(self, language: Language) -> Self:
        """With the name that these players know it by."""
        return self

    @property
    def identity(self) -> tuple[str, str, int | None]:
        """The same whatever its style."""
        return self.kind, self.value, self.part

    @property
    def file(self) -> str | None:
        """The user's own picture that it shows, as a path from the config's folder."""
        return None

    @property
    def is_round(self) -> bool:
        """Whether it was asked to be cropped to a circle."""
        return False

    @property
    def part(self) -> int | None:
        """Which of the symbols that its file gives, if that may be several."""
        return None

    @property
    def part_name(self) -> str | None:
        """What such a part is called until it is named, and in `pictures.overrides`."""
        return f"{PurePosixPath(self.value).stem}-{self.part}" if self.part else None

    @property
    def word(self) -> str | None:
        """What it says, if that can be looked up and spoken."""
        return None

    @property
    def shown_text(self) -> str | None:
        """What it says, as one line of plain text."""
        return self.word

    @property
    def sign(self) -> str | None:
        """The row of the table of nouns that it shows, by which two drawings of one thing are known."""
        return None

    @property
    def choice(self) -> str | None:
        """If it is a ready-made picture, what `text.pictures` calls it."""
        return None

    @property
    def stands_for(self) -> object:
        """A number, a time or the like, if it shows one."""
        return None

    @property
    def has_a_right_way_up(self) -> bool:
        return False

    @property
    def spelling(self) -> str | None:
        """If it has one, symbols that share it are twins, even in different colours."""
        return None

    @property
    def serial(self) -> int:
        """Its place in a supply without end."""
        return 0

    @property
    def framing_wish(self) -> object:
        """All but its file that decides how it is cut out. None unless that alone does."""
        return None

    def followed_by(self, replacement: Source) -> Source:
        """What takes its places in a locked deck, with whatever that inherits."""
        return replacement

    @property
    def lacks_language(self) -> bool:
        """Whether its letters have regional forms, and nothing chooses among them."""
        return False

    def looks_otherwise_in(self, language: str | None, locator: Locator) -> bool:
        return False

    def underlined(self, always: bool | None, words: Collection[str]) -> Self:
        """With that settled, among the deck's `words`."""
        is_needed = self.has_a_right_way_up and always is not False and self.recipe >= FAITHFUL_RECIPE
        return replace(self, underline=True) if is_needed and self.underline is None else self

    @property
    def paths(self) -> list[str]:
        return [path for name in self.path_fields if (path := getattr(self, name))]

    def with_paths(self, change: Callable[[str], str]) -> Self:
        changed: dict[str, Any] = {
            name: change(path) for name in self.path_fields if (path := getattr(self, name))
        }
        return replace(self, **changed)

    def record(self) -> dict[str, Any]:
        """Its fields, as deck.json has them."""
        own = {field.name: getattr(self, field.name) for field in fields(self)}
        return {"kind": self.kind} | {name: value for name, value in own.items() if value is not None}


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
    is_uncut_photo: bool = False  # and nobody has asked for it to be whole
    wants_large_model: bool = False  # which is not on this computer, and would cut it out better
    sharpness: float | None = None  # of a photo, from 0 up
    is_in_parts: bool = False  # which would be read as several symbols
    thumbnail: NDArray[np.uint8] | None = field(default=None, repr=False)  # premultiplied, for the preflight
    natural_size: float = (
        1.0  # relative to what its outline alone would give it; a word's follows its letters
    )

    @property
    def refuses_tint(self) -> bool:
        """Known only if it was given one."""
        is_figure = self.source.is_geometric and bool(self.source.tint)
        return is_figure or any(remark.code == "cannot-tint" for remark in self.remarks)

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
    def is_filler(self) -> bool:
        return any(face.source.filler for face in self.faces)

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
