"""The tables that keys choose from: papers, print shops, cutting machines, outputs and kinds of design.

Shops change their figures; docs/print-shop.md and docs/cutting-machines.md give the sources.
"""

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from deckprint.messages.problems import BadValueError, nearest
from deckprint.system.units import MM_PER_INCH as INCH
from deckprint.system.units import parse_size

PAPERS = {
    "A6": (105.0, 148.0),
    "A5": (148.0, 210.0),
    "A4": (210.0, 297.0),
    "A3": (297.0, 420.0),
    "A2": (420.0, 594.0),
    "A1": (594.0, 841.0),
    "A0": (841.0, 1189.0),
    "SRA4": (225.0, 320.0),
    "SRA3": (320.0, 450.0),
    "Letter": (215.9, 279.4),
    "Legal": (215.9, 355.6),
    "Tabloid": (279.4, 431.8),
}


def paper_name(value: object) -> str:
    """The usual spelling of a name, or a size in millimetres."""
    typed = "".join(str(value).upper().split()).removeprefix("US").removeprefix("DIN").lstrip("-")
    for name in PAPERS:
        if name.upper() == typed:
            return name
    if isinstance(value, list) or (typed[:1].isdigit() and any(sign in typed for sign in "X×*")):
        width, height = parse_size(value)
        return f"{width:g}x{height:g}mm"
    raise BadValueError(
        "unknown-paper", value=value, papers=list(PAPERS), nearest=nearest(typed[:40], PAPERS)
    )


def paper_size(name: str) -> tuple[float, float]:
    return PAPERS.get(name) or parse_size(name)


class Product(NamedTuple):
    size: tuple[float, float]  # as `card.size` gives it
    pixels: tuple[int, int] | None = None  # of an upload, at 300 dpi


@dataclass(frozen=True)
class Shop:
    title: str
    products: dict[str, Product]  # by shape; the first is the default
    bleed: float
    safe: float
    formats: tuple[str, ...]
    print_settings: dict[str, Any] = field(default_factory=dict)
    second_hand: str = ""  # the figures that were not read on the shop's own pages
    profile_source: str = ""
    # If it sells only these, each as a PDF of fronts and one of as many backs.
    deck_sizes: tuple[int, ...] = ()


_POKER, _SQUARE = (2.5 * INCH, 3.5 * INCH), (3.5 * INCH, 3.5 * INCH)

SHOPS = {
    "gamecrafter": Shop(
        "The Game Crafter",
        {
            "circle": Product(_SQUARE, (1125, 1125)),
            "square": Product(_SQUARE, (1125, 1125)),
            "rectangle": Product(_POKER, (825, 1125)),
            "hexagon": Product((3.25 * INCH, 3.25 * INCH), (1200, 1050)),
        },
        INCH / 8,
        INCH / 8,
        ("png",),
        {"color": "rgb"},
        second_hand="sizes",
    ),
    "makeplayingcards": Shop(
        "MakePlayingCards",
        {
            "circle": Product(_SQUARE, (1122, 1122)),
            "square": Product(_SQUARE, (1122, 1122)),
            "rectangle": Product(_POKER, (822, 1122)),
        },
        0.12 * INCH,
        0.12 * INCH,
        ("png",),
        {"color": "rgb"},
        second_hand="sizes and margins",
    ),
    "printerstudio": Shop(
        "PrinterStudio",
        {"rectangle": Product((63, 88), (816, 1110))},
        3,
        3,
        ("png",),
        {"color": "rgb"},
        second_hand="sizes and margins",
    ),
    "drivethrucards": Shop(
        "DriveThruCards",
        {"rectangle": Product(_POKER)},
        INCH / 8,
        INCH / 8,
        ("pdf",),
        {
            "color": "cmyk",
            "standard": "pdf/x-1a",
            "ink_limit": 240.0,
            "page_order": "back-front",
            "cut_contour": False,
        },
        profile_source="the specifications for printed cards at help.drivethrupartners.com",
    ),
    "meinspiel": Shop(
        "MeinSpiel",
        {"rectangle": Product((59, 91))},
        3,
        4,
        ("pdf",),
        {"color": "cmyk", "standard": "pdf/x-4", "ink_limit": 300.0, "cut_contour": False},
        profile_source="meinspiel.de/datencheck-und-upload",
        deck_sizes=(33, 55, 110),
    ),
    "mbprint": Shop(
        "MB Print",
        {"rectangle": Product((63, 88))},
        3,
        4,
        ("pdf",),
        {"color": "cmyk", "flatten": True, "page_order": "front-back", "cut_contour": False},
        profile_source="mbprint.pl, which asks for FOGRA39",
    ),
}


class Marks(NamedTuple):
    """Registration marks that a machine's software can be set to. They lie `sheet.margin` from the edges."""

    lengths: tuple[float, ...]  # of their arms; the first that costs no card is used
    clear: float  # bare paper around the square that an arm spans
    has_four_angles: bool = False  # instead of a square and two angles


@dataclass(frozen=True)
class Cutter:
    title: str
    format: str
    margin: float  # unless the user gives one
    least_margin: float
    most_margin: float | None = None
    least_spacing: float = 0.0
    marks: Marks | None = None  # None if its software prints the sheets, with marks of its own
    papers: tuple[str, ...] = ()  # none for any
    formats: tuple[str, ...] = ()  # that it needs beside its own


_MARKS = Marks(lengths=(20.0, 15.0, 10.0), clear=2.0)
_SILHOUETTE = Cutter(
    "Silhouette",
    "silhouette",
    margin=10.0,
    least_margin=10.0,
    most_margin=86.0,
    marks=_MARKS,
    formats=("pdf",),
)
CUTTERS = {
    "cricut": Cutter(
        "Cricut",
        "cricut",
        # Its marks take the corners of the area that the least margin leaves; this rectangle is clear of them.
        margin=22.5,
        least_margin=14.0,
        least_spacing=2.0,  # cards that touch would be cut as one
        papers=("A4", "A3", "Letter", "Legal", "Tabloid"),
    ),
    "silhouette": _SILHOUETTE,
    "cameo-5-alpha": replace(
        _SILHOUETTE, title="Silhouette Cameo 5 Alpha", marks=_MARKS._replace(has_four_angles=True)
    ),
}
LEAST_MARK_INSET = min(cutter.least_margin for cutter in CUTTERS.values() if cutter.marks)


class OutputRow(NamedTuple):
    maker: str  # the module with its `prepare_NAME`, which is loaded only when it is asked for
    on_paper: bool = False  # it needs the cards to fit the sheet
    for_a_shop: bool = False  # it belongs with the files that go to a print shop
    is_reprinted: bool = True  # it makes sense for a few lost cards
    joins_sheets: bool = False  # its maker has a `sheet_card`


FORMATS = {
    "pdf": OutputRow("print.formats", on_paper=True, for_a_shop=True),
    "svg": OutputRow("print.formats", on_paper=True),
    "png": OutputRow("print.formats", for_a_shop=True),
    "cut": OutputRow("print.cutters", on_paper=True),
    "web": OutputRow("apps.game.site", is_reprinted=False),
    # `print.cutter` chooses these.
    "cricut": OutputRow("print.cutters"),
    "silhouette": OutputRow("print.cutters", on_paper=True),
}
# Those that add cards come before those that must hold the cards.
EXTRAS = {
    "legend": OutputRow("print.extras.legend", for_a_shop=True),
    "rules": OutputRow("print.extras.rules", for_a_shop=True),
    "title": OutputRow("print.extras.title", for_a_shop=True, joins_sheets=True),
    "box": OutputRow("print.extras.box"),
    "label": OutputRow("print.extras.label"),
    "proof": OutputRow("print.extras.proof"),
    "bingo": OutputRow("print.extras.games"),
    "memory": OutputRow("print.extras.games"),
}


class DesignRow(NamedTuple):
    has_order: bool = False
    sized_by_cards: bool = False  # `cards` names a whole deck, and not a part of the largest
    own_keys: tuple[str, ...] = ()  # keys under `design` that belong to this kind alone, and imply it
    takes_decoys: bool = True
    crowding_key: str = "design.matches"  # to blame if every option would have too many symbols a card


DESIGN_KINDS = {
    "plane": DesignRow(has_order=True),
    "affine": DesignRow(has_order=True),
    "steiner": DesignRow(sized_by_cards=True),
    "cyclic": DesignRow(has_order=True, own_keys=("modulus", "difference_set")),
    "subsets": DesignRow(sized_by_cards=True, own_keys=("copies",), crowding_key="design.copies"),
    "colourings": DesignRow(sized_by_cards=True, takes_decoys=False),
    "triples": DesignRow(sized_by_cards=True),
    "custom": DesignRow(own_keys=("file", "sheet", "encoding", "delimiter", "header", "labels", "form")),
}


DRAWN_FORMS = ("dots", "tenframe", "tally", "clock", "pie", "bar", "shape", "colour", "position")
