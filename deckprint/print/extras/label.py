"""label.pdf: a label for a round tin's lid and a band for its side, on as few pages as hold them."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import cycle, product

import shapely

from deckprint.config.presets import paper_size
from deckprint.drawing import curves
from deckprint.drawing.geometry import CardShape
from deckprint.drawing.lettering import EM, paragraph, title_in
from deckprint.drawing.shapes import Box, Group, Item, Page, Shape, Stamp, bounds, credits_in, place
from deckprint.messages.problems import InputError, problem
from deckprint.model import Face
from deckprint.print.extras.cover import (
    Cover,
    CoverContent,
    cover_content,
    framed_cover,
    require_legible,
    review_picture,
)
from deckprint.print.extras.ornaments import HINT_COLOR, Colors, beads, cut_line, roomy_paper, sparkle, spot
from deckprint.print.outputs import Job, Output
from deckprint.print.printables import Printables
from deckprint.print.stationery import Stationery
from deckprint.system.folders import File

_WALLS = 1.0  # the least that a tin is wider than what it holds
_PLAY = 5.0  # around the cards and above them, in a tin that is comfortable to use
_LEAST_USUAL_WIDTH, _LEAST_USUAL_HEIGHT = 50, 20
_LID_RIM, _BAND_RIM = 2.0, 1.0  # left bare, since paper does not stick to a rolled edge

OVERLAP = 10.0  # of each part of the band, under the next
_BLEED, _SPACING, _LID_MARGIN = 2.0, 5.0, 2.0
_HINT_HEIGHT, _HINT_SIZE = 14.0, 3.2


@dataclass(frozen=True)
class Tin:
    diameter: float
    height: float

    @classmethod
    def tightest(cls, shape: CardShape, cards: int, thickness: float) -> "Tin":
        across = 2 * shapely.minimum_bounding_radius(shape.polygon())
        return cls(round(across + _WALLS, 1), round(cards * thickness, 1))

    def with_play(self) -> "Tin":
        return Tin(
            max(_LEAST_USUAL_WIDTH, math.ceil(self.diameter - _WALLS + _PLAY)),
            max(_LEAST_USUAL_HEIGHT, math.ceil(self.height + _PLAY)),
        )

    @property
    def lid_label(self) -> CardShape:
        across = self.diameter - 2 * _LID_RIM
        return CardShape("circle", across, across)

    @property
    def band_length(self) -> float:
        return math.pi * self.diameter

    @property
    def band_height(self) -> float:
        return self.height - 2 * _BAND_RIM


def prepare_label(job: Job) -> Output:
    own, stationery = job.settings.label, job.settings.stationery
    if own.paper:
        width, height = sorted(paper_size(own.paper))
        stationery = replace(stationery, width=width, height=height)
    stationery = replace(stationery, accent=own.color or stationery.accent)
    content = cover_content(own, "label", job)
    labels = TinLabels.laid_out(_tin(job), content, stationery, own.paper or job.settings.printing.paper.name)
    require_legible(labels.smallest_type, "label")
    review_picture(content, labels.lid, "label", job)

    def files(printables: Printables) -> Iterator[File]:
        yield printables.pdf("label", labels.pages(printables.emblems, printables.credits))

    return Output(files, credits=credits_in(labels.lid.items))


def _tin(job: Job) -> Tin:
    own = job.settings.label
    thickness = own.thickness or job.settings.box.thickness
    least = Tin.tightest(job.settings.card.shape, job.cards_to_hold, thickness)
    usual = least.with_play()
    tin = Tin(own.diameter or usual.diameter, own.height or usual.height)
    if tin.diameter < least.diameter:
        job.reporter.warn_of(
            problem("tin-too-narrow", "label.diameter", diameter=tin.diameter, least=least.diameter)
        )
    if tin.height < least.height:
        job.reporter.warn_of(
            problem(
                "tin-too-low",
                "label.height",
                height=tin.height,
                least=least.height,
                cards=job.cards_to_hold,
            )
        )
    return tin


@dataclass(frozen=True)
class LabelSheets:
    """Where the pieces go: the lid's label first, then each part of the band."""

    stationery: Stationery  # with the paper as it lies
    parts: int
    places: tuple[tuple[int, float], ...]  # each piece's page, and the y of its middle

    @property
    def page_count(self) -> int:
        return self.places[-1][0] + 1


@dataclass(frozen=True)
class TinLabels:
    tin: Tin
    sheets: LabelSheets
    lid: Cover
    band_heading: Stamp

    @classmethod
    def laid_out(cls, tin: Tin, content: CoverContent, stationery: Stationery, paper: str) -> "TinLabels":
        sheets = _sheets(tin, stationery, paper)
        colors = Colors.of_a_wrapping(stationery.wrapping_color, stationery.card_color)
        room = Box.centred(0, 0, 0.46 * tin.band_length / sheets.parts, 0.56 * tin.band_height)
        heading = title_in(content.heading, room, colors.ink, content.font, 11)
        return cls(tin, sheets, framed_cover(content, tin.lid_label, _LID_MARGIN, colors), heading)

    @property
    def smallest_type(self) -> float:
        return min(self.lid.smallest_type, self.band_heading.matrix.scale * EM)

    def pages(self, symbols: Sequence[Face], credits: str) -> list[Page]:
        stationery, shown = replace(self.sheets.stationery, credits=credits), cycle(symbols)
        pages = [
            stationery.frame(stationery.language.say("Labels for a tin"))
            for _ in range(self.sheets.page_count)
        ]
        pages[0].append(self._hint(stationery.body))
        pieces = [self._lid(symbols), *(self._band_part(shown) for _ in range(self.sheets.parts))]
        for at, (piece, (page, y)) in enumerate(zip(pieces, self.sheets.places, strict=True)):
            x = stationery.width / 2 - (OVERLAP / 2 if at else 0)
            pages[page].append(Group(piece, place(x, y)))
        return [Page(stationery.width, stationery.height, tuple(items)) for items in pages]

    def _hint(self, body: Box) -> Stamp:
        tin, parts, language = self.tin, self.sheets.parts, self.sheets.stationery.language
        lid = language.say(
            "For a tin {across} across and {high} high. Print at 100% and cut along the thin lines. "
            "Stick the disc on the lid.",
            across=language.length(tin.diameter),
            high=language.length(tin.height),
        )
        band = language.count(
            "Wrap the strip around the side, ending over the glue tab.",
            "Join the {count} strips, each over the glue tab of the last, and wrap them around the side, "
            "ending over the glue tab.",
            parts,
        )
        text = f"{lid} {band}"
        size = min(_HINT_SIZE, body.width / 36)
        return paragraph(text, body.left, body.top - 2, body.width, size, HINT_COLOR)[0]

    def _lid(self, symbols: Sequence[Face]) -> tuple[Item, ...]:
        shape, ground = self.tin.lid_label, self.lid.colors.ground
        return (
            Shape(shape.path(_BLEED), ground),
            *self.lid.painted(symbols),
            *cut_line(shape.polygon(), ground, self.sheets.stationery.language),
        )

    def _band_part(self, symbols: Iterator[Face]) -> tuple[Item, ...]:
        """Each has a whole pattern, so that no seam runs through a word or a symbol."""
        colors, height = self.lid.colors, self.tin.band_height
        shown = Box.centred(0, 0, self.tin.band_length / self.sheets.parts, height)
        printed = shown.grown(_BLEED)
        items: list[Item] = [Shape(curves.rectangle(printed), colors.ground), self.band_heading]
        bead = min(0.4, height / 50)
        dots = round(shown.width / bead / 6)
        xs = [shown.left + (at + 0.5) * shown.width / dots for at in range(dots)]
        items.append(beads(product(xs, (shown.top + 4.5 * bead, shown.bottom - 4.5 * bead)), bead, colors))
        start = bounds([self.band_heading]).right + min(2, height / 8)
        radius = min(0.31 * height, 11, (shown.right - start) / 2.8)
        count = max(1, int((shown.right - start) / (2.55 * radius)))
        pitch = (shown.right - start) / count
        for way in (-1, 1):
            for at in range(count):
                x = way * (start + (at + 0.5) * pitch)
                items += spot(next(symbols), x, 0, radius, way * (10 if at % 2 else -10), colors)
                if at:
                    y = 0.62 * radius * (-1) ** at
                    items.append(sparkle(x - way * pitch / 2, y, 0.27 * radius, colors))
        tab, taper = shown.right + OVERLAP, height / 10
        piece = shapely.box(*shown) | shapely.Polygon(
            [shown.corners[1], (tab, shown.top + taper), (tab, shown.bottom - taper), shown.corners[2]]
        )
        glue = Box(printed.right, printed.top, tab + 1, printed.bottom)
        return (*items, *cut_line(piece, colors.ground, self.sheets.stationery.language, glue))


def _sheets(tin: Tin, stationery: Stationery, paper: str) -> LabelSheets:
    turned = replace(stationery, width=stationery.height, height=stationery.width)
    if found := [sheets for way in (stationery, turned) if (sheets := _sheets_lying(tin, way))]:
        return min(found, key=lambda sheets: (sheets.page_count, sheets.parts))
    lid, body = tin.lid_label.width + 2 * _BLEED, stationery.body
    tallest = max(lid + _HINT_HEIGHT, tin.band_height + 2 * _BLEED)
    needed = lid + stationery.width - body.width, tallest + stationery.height - body.height
    raise InputError(
        "tin-too-large",
        "label",
        diameter=tin.diameter,
        height=tin.height,
        paper=paper,
        roomy=roomy_paper(needed),
    )


def _sheets_lying(tin: Tin, stationery: Stationery) -> LabelSheets | None:
    body, lid, band = stationery.body, tin.lid_label.width + 2 * _BLEED, tin.band_height + 2 * _BLEED
    if lid > min(body.width, body.height - _HINT_HEIGHT) or band > body.height:
        return None
    parts = math.ceil(tin.band_length / (body.width - OVERLAP - 2 * _BLEED))
    places: list[tuple[int, float]] = []
    page, y = 0, body.top + _HINT_HEIGHT
    for height in (lid, *[band] * parts):
        if places and y + height > body.bottom:
            page, y = page + 1, body.top
        places.append((page, y + height / 2))
        y += height + _SPACING
    return LabelSheets(stationery, parts, tuple(places))
