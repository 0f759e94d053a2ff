"""The config's sections for the design, the card, the layout, the printing and the extras."""

import re
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, WithJsonSchema

from deckprint.config.presets import CUTTERS, DESIGN_KINDS, FORMATS, PAPERS, SHOPS, paper_name
from deckprint.config.symbol_sections import Focus, SymbolItem, filler_items, parse_share
from deckprint.config.values import (
    MOST_CARDS,
    MOST_PER_CARD,
    Color,
    Delimiter,
    Encoding,
    Flag,
    Form,
    Length,
    NamesPath,
    Number,
    Offset,
    OptionalPath,
    Section,
    Size,
    Text,
    Whole,
    as_list,
    one_of,
    parse_number,
    reading,
    row_of,
    truth,
)
from deckprint.drawing.colours import parse_color
from deckprint.drawing.geometry import CardShape, ShapeName
from deckprint.messages.problems import BadValueError
from deckprint.system.file_kinds import ANY_FILE, is_path
from deckprint.system.units import parse_length

TEXT_POSITIONS = {"bottom": 0.8, "top": 0.2, "middle": 0.5}

Mark = Literal["crop", "outline", "registration", "punch"]
Duplex = Literal["long-edge", "short-edge", "fold"]
Standard = Literal["none", "pdf/x-4", "pdf/x-1a"]
PageOrder = Literal["separate", "front-back", "back-front"]
Effort = Literal["draft", "normal", "best"]
Orientation = Literal["auto", "portrait", "landscape"]

_MOST_LETTERS = 400  # more than fit on any cover

Thickness = Annotated[Length, Field(gt=0, le=5)]


class CardImage(Section):
    file: Annotated[Text, NamesPath()]
    """A pattern, a ring or a logo."""
    size: Annotated[Length, Field(gt=0)] | None = None
    """Its longer side. By default a pattern covers the card and its bleed, and anything else fits the card."""
    at: Offset = (0.0, 0.0)
    """Where its middle lies, right of and below the card's."""
    keep_clear: Flag = False
    """Symbols stay `layout.gap` away from it, instead of lying on it."""

    @classmethod
    def shorthand(cls, value: Any) -> Any:
        return {"file": value} if isinstance(value, str) else value


class Move(Section):
    by: Offset = (0.0, 0.0)
    """How far right and down."""
    turn: Annotated[Number, Field(ge=-360, le=360)] = 0.0
    """Degrees clockwise."""
    scale: Annotated[Number, Field(ge=0.1, le=10)] = 1.0
    """1.1 makes it a tenth larger."""


class LockSection(Section):
    replace: dict[Text, Text] = Field(default_factory=dict)
    """Which symbol takes whose places, if several change at once: {old.png: new.png}."""


def among(choices: Any) -> Any:
    return one_of(*choices.__args__)


def unless_disabled(value: object) -> object:
    return None if isinstance(value, dict) and truth(value.get("enabled")) is False else value


def _numbers(value: object) -> object:
    """A list, or a set as mathematicians write it, which YAML takes for keys without values."""
    if isinstance(value, dict) and not any(value.values()):
        return list(value)
    return re.findall(r"[^\s,;{}()\[\]]+", value) if isinstance(value, str) else value


class DesignSection(Section):
    kind: Annotated[str, row_of(DESIGN_KINDS)] = "plane"
    """The structure of the deck."""
    matches: Annotated[Whole, Field(ge=1, le=MOST_PER_CARD)] | None = None
    """How many symbols any two cards share. By default, what the kind gives: 1 for a plane."""
    depth: Annotated[Whole, Field(ge=1, le=5)] = 1
    """From 2 up, the symbols are themselves cards."""
    modulus: Annotated[Whole, Field(ge=3, le=MOST_CARDS)] | None = None
    """For cyclic: the number of cards."""
    difference_set: (
        Annotated[tuple[Whole, ...], reading(_numbers), Field(max_length=MOST_PER_CARD)] | None
    ) = None
    """For cyclic: the symbols of the first card."""
    copies: Annotated[Whole, Field(ge=2, le=MOST_PER_CARD)] | None = None
    """For subsets: how many cards each symbol is on. By default 2."""
    file: OptionalPath = None
    """For custom: a list of cards or a matrix, as text or a spreadsheet."""
    form: Annotated[Form, among(Form)] | None = None
    """For custom: how the file holds its cards. By default it is guessed, with a note."""
    header: Flag | None = None
    """For custom: whether the file's first line is a heading."""
    labels: Flag | None = None
    """For custom: whether the file's first column names the cards."""
    delimiter: Delimiter | None = None
    """For custom: what separates the symbols in a text file."""
    sheet: Text | None = None
    """For custom: a spreadsheet's sheet, by name or number."""
    encoding: Encoding | None = None
    """For custom: of a text file that is not Unicode, such as cp1250."""
    leftovers: Annotated[Literal["fill", "skip", "decoys"], one_of("fill", "skip", "decoys")] = "fill"
    """fill holds every symbol. skip makes a smaller deck without some; decoys puts each of those on one card."""
    filler: Annotated[tuple[SymbolItem, ...], reading(filler_items)] | None = None
    """What fills the spare places, written like `symbols`. By default, or with auto, it is chosen to suit."""
    left_over: Annotated[tuple[Text, ...], reading(as_list)] = ()
    """Symbols to use last, by word, name or file, so that they are the ones left over."""
    faces: Annotated[Literal["mixed", "split"], one_of("mixed", "split")] = "mixed"
    """With split, half the cards show pictures and half words, or one language and the other."""

    @classmethod
    def shorthand(cls, value: Any) -> Any:
        return {"kind": value} if isinstance(value, str) else value


class Border(Section):
    color: Color = "#2b2540"
    """The border's colour. It runs out into the bleed."""
    width: Length = 2.0
    """How far it reaches in from the cut."""
    enabled: Flag = True
    """false leaves the border out, and keeps its settings."""

    @classmethod
    def shorthand(cls, value: Any) -> Any:
        """`true`, `navy`, `2mm` or `2mm navy`."""
        if isinstance(value, dict | list):
            return value
        if truth(value) is not None:
            return {} if truth(value) else {"width": 0}
        words = str(value).replace(" solid ", " ").split()
        for cut in range(len(words), -1, -1):
            for width, color in ((words[:cut], words[cut:]), (words[cut:], words[:cut])):
                try:
                    length = {"width": parse_length(" ".join(width))} if width else {}
                    return length | ({"color": parse_color(" ".join(color))} if color else {})
                except ValueError:
                    continue
        if len(words) == 2 and words[0][0].isdigit() and words[1].isalpha():
            parse_color(words[1])  # for its guess at the spelling
        raise BadValueError("not-a-border", value=value)


class CardSection(Section):
    shape: Annotated[ShapeName, among(ShapeName)] = "circle"
    """By default a circle, or a rectangle if `size` has two different lengths."""
    size: Size = (85.0, 85.0)
    """The diameter, the side, a hexagon's width across flats, a pentagon's width, or 63x88mm."""
    margin: Length = 3.0
    """Symbols stay this far inside the cut and any border."""
    bleed: Annotated[Length, Field(le=50)] = 3.0
    """How far the card's colour runs past the cut."""
    background: Color = "#ffffff"
    """A name such as ivory, or a code such as "#fff4d6"."""
    border: Annotated[Border | None, reading(unless_disabled)] = None
    """A colour, a width, or both: `2mm navy`."""
    corner_radius: Length = 0.0
    """Rounds the corners."""
    numbers: Flag = False
    """Prints a tiny number at each card's edge, to tell which one is lost."""
    image: CardImage | None = None
    """Artwork under the symbols of every front: a file, or settings."""

    @property
    def geometry(self) -> CardShape:
        return CardShape.sized(self.shape, self.size, self.corner_radius)


def _rotation(value: object) -> object:
    flag = truth(value)
    return re.sub(r"\s*deg(rees)?$", "", str(value)) if flag is None else 360 * flag


class Layout(Section):
    style: Annotated[Literal["nested", "circles"], one_of("nested", "circles")] = "nested"
    """nested packs the true outlines; circles gives each symbol a circle of its own."""
    gap: Length = 2.0
    """The least distance between two symbols."""
    size_ratio: Annotated[Number, Field(ge=1, le=6)] = 2.2
    """A card's largest symbol to its smallest; 1 makes them equal."""
    rotation: Annotated[Number, Field(ge=0, le=360), reading(_rotation)] = 360.0
    """The range of angles in degrees, half to either side; 0 keeps symbols upright."""
    fill: Annotated[Number, Field(ge=0.05, le=1)] = 1.0
    """The share of the fullest card's ink. Below 1, smaller symbols are spread evenly."""
    effort: Annotated[Effort, among(Effort)] = "normal"
    """How long to look for a full card."""
    min_size: Length = 0.0
    """The least length at which a symbol may print."""
    reshuffle: dict[Annotated[Whole, Field(ge=1)], Whole] = Field(default_factory=dict)
    """Other layouts for single cards: {12: 1} takes card 12's first alternative."""
    moves: dict[Annotated[Whole, Field(ge=1)], dict[Text, Move]] = Field(default_factory=dict)
    """Changes to single symbols, by card and name: {12: {fox: {by: [2mm, -1mm], turn: 15, scale: 0.9}}}."""


class Sheet(Section):
    paper: Annotated[str, reading(paper_name), Field(examples=list(PAPERS))] = "A4"
    """A6 to A0, SRA4, SRA3, Letter, Legal, Tabloid, or a size such as 330x488mm."""
    margin: Length = 5.0
    """The least distance from a card to the paper's edge."""
    spacing: Length = 3.0
    """The distance between cards. With 0, squares and rectangles share their cuts."""
    marks: Annotated[tuple[Annotated[Mark, among(Mark)], ...], reading(as_list)] = ("crop", "outline")
    """The guides for cutting; [] for none."""
    orientation: Annotated[Orientation, among(Orientation)] = "auto"
    """How the page lies."""
    stagger: Flag = True
    """Whether circles and hexagons go in staggered rows when more fit that way."""
    footer: Flag = True
    """A line with the deck's name, the sheet's number and a ruler."""


def _height(value: object) -> object:
    word = str(value).lower()
    return (
        "auto" if word == "auto" else TEXT_POSITIONS[word] if word in TEXT_POSITIONS else parse_share(value)
    )


class Back(Section):
    color: Color = "#263a8c"
    """The ground."""
    image: OptionalPath = None
    """A picture that covers the back and its bleed."""
    focus: Focus | None = None
    """The picture's point that goes in the middle; auto keeps faces whole. By default, auto if `pictures.focus` is."""
    zoom: Annotated[Number, Field(ge=0.05, le=10)] | None = None
    """How far the picture is enlarged. Below 1, the back's colour shows around it."""
    text: Annotated[Text, Field(max_length=300), WithJsonSchema({"type": ["string", "boolean"]})] | None = (
        None
    )
    """Words on the back; true for the deck's name."""
    text_position: (
        Annotated[float | Literal["auto"], reading(_height), WithJsonSchema({"type": ["string", "number"]})]
        | None
    ) = None
    """top, middle, bottom, or a share of the height; auto avoids faces. By default, auto if `focus` is."""
    text_color: Color | None = None
    """By default white or black, whichever reads better."""
    pattern: Annotated[Flag, reading(lambda value: True if value == "symbols" else value)] | None = None
    """A pattern made of the deck's symbols."""
    duplex: Annotated[Duplex, among(Duplex)] = "long-edge"
    """The edge on which the printer flips the paper. With fold, fronts and backs share one side."""
    offset: Offset = (0.0, 0.0)
    """Moves the back pages right and down; `deckprint calibrate` finds the values."""
    enabled: Flag = True
    """false prints fronts only, and keeps the back's settings."""

    @classmethod
    def shorthand(cls, value: Any) -> Any:
        if isinstance(value, str | bool):
            value = {} if truth(value) else {"image" if is_path(str(value), ANY_FILE) else "color": value}
        if isinstance(value, dict) and not value.keys() & {"color", "image", "text", "pattern"}:
            return {"text": "true", "pattern": True, **value}
        return value


def _counts(value: object) -> object:
    return [value] if isinstance(value, int) else as_list(value)


class Print(Section):
    color: Annotated[Literal["rgb", "cmyk", "black"], one_of("rgb", "cmyk", "black")] = "rgb"
    """cmyk is for a shop, and needs `profile`. black is for a photocopier: black words, and pictures in lines."""
    shop: Annotated[str, row_of(["none", *SHOPS])] = "none"
    """Sets the size, bleed, margin, formats and colour that a shop asks for."""
    deck_sizes: (
        Annotated[
            tuple[Annotated[Whole, Field(ge=1, le=MOST_CARDS)], ...], reading(_counts), Field(min_length=1)
        ]
        | None
    ) = None
    """For meinspiel: the numbers of cards that the shop sells as a deck. By default 33, 55 and 110."""
    cutter: Annotated[str, row_of(["none", *CUTTERS])] = "none"
    """Lays the sheets out for a cutting machine, and writes its files and the steps to take."""
    profile: OptionalPath = None
    """The shop's CMYK profile, an .icc file."""
    standard: Annotated[Standard, among(Standard)] = "none"
    """The PDF/X format to write."""
    dpi: Annotated[Whole, Field(ge=72, le=1200)] = 300
    """The resolution of PNGs, and the most that pictures are kept at."""
    ink_limit: (
        Annotated[float, reading(lambda value: parse_number(value, 1)), Field(ge=100, le=400)] | None
    ) = None
    """The most ink on any spot, in percent."""
    page_order: Annotated[PageOrder, among(PageOrder)] = "separate"
    """Where the back goes: in back.pdf, or after or before every front in cards.pdf."""
    flatten: Flag = False
    """Leaves no transparency in the PDFs. PDF/X-1a always does this."""
    cut_contour: Flag = False
    """Adds the cut lines to the PDFs, in an overprinting spot colour named CutContour."""


class OutputSection(Section):
    folder: Annotated[Text | None, NamesPath(is_written=True)] = None
    """By default output/NAME under the current folder, where NAME is the config file's."""
    formats: Annotated[tuple[Annotated[str, row_of(FORMATS)], ...], reading(as_list)] = ("pdf", "svg")
    """The kinds of file to write."""


class Rules(Section):
    format: Annotated[Literal["leaflet", "cards"], one_of("leaflet", "cards")] = "leaflet"
    """A page of paper, or cards that go in the box."""
    text: Text | None = None
    """Your own rules. A line that starts with "# " is a heading."""
    file: OptionalPath = None
    """A text file with your own rules."""


class CoverSection(Section):
    text: Annotated[Text, Field(max_length=_MOST_LETTERS), AfterValidator(str.strip)] | None = None
    """By default, the deck's name. Further lines make a dedication, in smaller type."""
    picture: SymbolItem | None = None
    """A photo, an emoji or {builtin: fox}, written like a symbol. By default, three of the deck's symbols."""


class TitleSection(CoverSection):
    @classmethod
    def shorthand(cls, value: Any) -> Any:
        if truth(value):
            return {}
        return {"text": value} if isinstance(value, str | int | float) else value


class WrappingSection(CoverSection):
    paper: Annotated[str, reading(paper_name)] | None = None
    """By default, the sheets' paper."""
    color: Color | None = None
    """By default, the back's colour, or the border's if the back is white."""


class BoxSection(WrappingSection):
    thickness: Thickness = 0.32
    """Of one finished card. Measure a stack of ten, and divide."""


class LabelSection(WrappingSection):
    diameter: Annotated[Length, Field(ge=30, le=1000)] | None = None
    """Of the tin, outside. By default, 5 mm more than the cards need."""
    height: Annotated[Length, Field(ge=8, le=1000)] | None = None
    """Of the tin's side, up to the lid. By default, 5 mm more than the stack of cards."""
    thickness: Thickness | None = None
    """Of one finished card. By default, `box.thickness`."""
