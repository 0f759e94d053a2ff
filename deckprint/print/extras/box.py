"""box.pdf: a tuck box, printed flat on one page."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, pairwise

import shapely
from shapely.ops import substring

from deckprint.config.presets import paper_size
from deckprint.drawing import curves
from deckprint.drawing.colours import BLACK, ink_on, mix
from deckprint.drawing.geometry import CardShape
from deckprint.drawing.lettering import caption, title_in
from deckprint.drawing.shapes import (
    Box,
    Drawing,
    Group,
    Item,
    Page,
    Point,
    Segment,
    Shape,
    credits_in,
    fitted,
    place,
)
from deckprint.messages.languages import Language, translatable
from deckprint.messages.problems import InputError, problem
from deckprint.model import Design, Face
from deckprint.print.extras.cover import (
    Cover,
    CoverContent,
    cover_content,
    lay_out_cover,
    require_legible,
    review_picture,
)
from deckprint.print.extras.ornaments import HINT_COLOR, Colors, cut_line, roomy_paper
from deckprint.print.outputs import Job, Output
from deckprint.print.printables import Printables
from deckprint.print.stationery import Stationery
from deckprint.system.folders import File

_PLAY = 2.0  # between the deck and the walls
_LEAST_DEPTH = 8.0
_MARGIN = 6.0

_BLEED = 1.5
_TICK_GAP, _TICK = 0.4, 4.0
_ARROW_GAP, _ARROW = 0.8, 1.6
_HINT = translatable(
    "Print at 100% on card. Before cutting, score\n"
    "each fold along a ruler, between its dashed marks.\n"
    "Cut the solid line, fold at the arrows' tips, and glue."
)


def prepare_box(job: Job) -> Output:
    own, design, shape = job.settings.box, job.design, job.settings.card.shape
    box = TuckBox.around(shape, job.cards_to_hold, own.thickness)
    paper = own.paper or job.settings.printing.paper.name
    size = box.page_size(paper, paper_size(paper))
    content, stationery = cover_content(own, "box", job), job.settings.stationery
    blurb = _blurb(design, stationery.language)
    cover = box_front(
        box, content, Colors.of_a_wrapping(own.color or stationery.wrapping_color, stationery.card_color)
    )
    if own.text:  # the deck's name is set as small as it must be
        require_legible(cover.smallest_type, "box")
    review_picture(content, cover, "box", job)
    if job.settings.printing.is_for_a_shop:
        job.reporter.warn_of(problem("box-is-for-home"))

    def files(printables: Printables) -> Iterator[File]:
        sides = islice(printables.fronts(), 2)
        cards = [replace(Drawing.of([side.within(shape.path())]), box=shape.box) for side in sides]
        titled = replace(printables.stationery, title=content.heading)
        yield printables.pdf("box", [box_page(box, size, cover, printables.emblems, cards, blurb, titled)])

    return Output(files, credits=credits_in(cover.items))


def _blurb(design: Design, language: Language) -> str:
    question = (
        language.say("Can you find the matches?")
        if design.matches > 1
        else language.say("Can you find the match?")
    )
    cards = language.count("{count} card", "{count} cards", len(design.cards))
    return f"{cards}. {question}"


@dataclass(frozen=True)
class TuckBox:
    """From left to right: glue flap, back, side, front, side. The lid hangs from the back, the base from the front."""

    width: float
    height: float
    depth: float

    @classmethod
    def around(cls, shape: CardShape, cards: int, thickness: float) -> "TuckBox":
        return cls(shape.width + _PLAY, shape.height + _PLAY, max(_LEAST_DEPTH, cards * thickness + _PLAY))

    @property
    def glue(self) -> float:
        return min(10.0, self.depth - 1)

    @property
    def tuck(self) -> float:
        return min(14.0, self.height / 3)

    @property
    def notch(self) -> float:
        """The radius of the cut for a thumb, at the top of the front."""
        return min(8.0, self.width / 7)

    @property
    def panels(self) -> list[Box]:
        edges = [
            0,
            self.width,
            self.width + self.depth,
            2 * self.width + self.depth,
            2 * (self.width + self.depth),
        ]
        return [Box(left, 0, right, self.height) for left, right in pairwise(edges)]

    @property
    def extent(self) -> Box:
        reach = self.depth + self.tuck
        return Box(-self.glue, -reach, self.panels[-1].right, self.height + reach)

    def page_size(self, paper: str, sides: Point) -> Point:
        needed = self.extent.width + 2 * _MARGIN, self.extent.height + 2 * _MARGIN
        for width, height in (sides, sides[::-1]):
            if needed[0] <= width and needed[1] <= height:
                return width, height
        raise InputError(
            "box-too-large",
            "extras",
            needed=(round(needed[0]), round(needed[1])),
            paper=paper,
            roomy=roomy_paper(needed),
        )

    def cut(self) -> shapely.Polygon:
        back, _, front, _ = panels = self.panels
        parts = [shapely.box(*panel) for panel in panels]
        parts.append(
            shapely.Polygon([(0, 0), (-self.glue, 3), (-self.glue, self.height - 3), (0, self.height)])
        )
        for panel, y, way in ((back, 0, -1), (front, self.height, 1)):
            hinge, radius = y + way * self.depth, 0.7 * self.tuck
            tongue = shapely.box(panel.left + 0.7, hinge - self.tuck, panel.right - 0.7, hinge + self.tuck)
            tongue = tongue.buffer(-radius).buffer(radius) & shapely.box(
                panel.left, hinge, panel.right, hinge + way * 99
            )
            parts += [shapely.box(panel.left, y, panel.right, hinge), tongue]
            for side in panels[1::2]:
                tip = y + way * min(self.depth + 2, 14, self.width / 2.2)
                corners = [
                    (side.left + 0.6, y),
                    (side.left + 2, tip),
                    (side.right - 2, tip),
                    (side.right - 0.6, y),
                ]
                parts.append(shapely.Polygon(corners))
        return shapely.union_all(parts, grid_size=0.001) - shapely.Point(front.centre[0], 0).buffer(
            self.notch
        )

    def folds(self) -> list[tuple[Point, Point]]:
        back, _, front, _ = panels = self.panels
        level = [(back, 0), (back, -self.depth), (front, self.height), (front, self.height + self.depth)]
        level += [(side, y) for side in panels[1::2] for y in (0, self.height)]
        upright = [((panel.left, 0.0), (panel.left, self.height)) for panel in panels]
        return upright + [((panel.left, y), (panel.right, y)) for panel, y in level]


def box_front(box: TuckBox, content: CoverContent, colors: Colors) -> Cover:
    """The origin is the middle of the front's upper edge."""
    panel, margin = Box(-box.width / 2, 0, box.width / 2, box.height), min(box.width, box.height) / 16
    area = shapely.box(panel.left + margin, box.notch + margin / 2, panel.right - margin, box.height - margin)
    backdrop = shapely.box(*panel) - shapely.Point(0, 0).buffer(box.notch)
    return lay_out_cover(content, area, curves.from_geometry(backdrop), colors)


def box_page(
    box: TuckBox,
    size: Point,
    cover: Cover,
    symbols: Sequence[Face],
    cards: Sequence[Drawing],
    blurb: str,
    stationery: Stationery,
) -> Page:
    """`cards` are two of the deck's, to show on the back. The stationery's title goes on the narrow sides."""
    net, ground = box.cut(), cover.colors.ground
    glue = Box(-box.glue - _BLEED - 1, -_BLEED - 1, -1, box.height + _BLEED + 1)
    hint_width = 0.85 * box.width
    items = (
        Shape(curves.from_geometry(net.buffer(_BLEED, join_style="mitre")), ground),
        Group(cover.painted(symbols), place(box.panels[2].centre[0], 0)),
        *_back(box.panels[0], cards, blurb, cover.colors.ink, stationery),
        *_spines(box, cover.colors.ink, stationery),
        *cut_line(net, ground, stationery.language, glue),
        Group((_ticks(box, net), _arrows(box, ground)), name="Fold", is_layer=True),
        caption(stationery.language.say(_HINT), 2, box.height + 12, 3, HINT_COLOR, "left", hint_width, 500),
    )
    return Page(*size, (Group(items, place(size[0] / 2, size[1] / 2, anchor=box.extent.centre)),))


def _back(
    panel: Box, cards: Sequence[Drawing], blurb: str, ink: str, stationery: Stationery
) -> Iterator[Item]:
    yield fitted(cards[0], _part(panel, 0.05, 0.1, 0.49, 0.62))
    yield fitted(cards[1], _part(panel, 0.51, 0.1, 0.95, 0.62))
    yield title_in(blurb, _part(panel, 0.1, 0.68, 0.9, 0.86), ink, stationery.font, panel.width / 15)
    if stationery.credits:
        x, y = panel.centre[0], 0.95 * panel.height
        yield caption(stationery.credits, x, y, 1.8, ink, "centre", 0.94 * panel.width, 500)


def _spines(box: TuckBox, ink: str, stationery: Stationery) -> Iterator[Item]:
    back, side, _, other_side = box.panels
    size = min(9, 0.5 * box.depth)
    for centre, angle, length in (
        (side.centre, 90, box.height),
        (other_side.centre, 90, box.height),
        ((back.centre[0], -box.depth / 2), 180, box.width),
    ):
        yield caption(
            stationery.title, *centre, size, ink, "centre", 0.85 * length, 900, stationery.font, angle
        )


def _ticks(box: TuckBox, net: shapely.Polygon) -> Shape:
    """Each fold's line, continued where it first reaches the waste."""
    printed, ticks = net.buffer(_BLEED + _TICK_GAP, join_style="mitre"), {}
    for fold in box.folds():
        for (x, y), (from_x, from_y) in (fold, fold[::-1]):
            beyond = shapely.LineString([(x, y), (x + 99 * (x - from_x), y + 99 * (y - from_y))]) - printed
            nearest = min(shapely.get_parts(beyond), key=shapely.Point(x, y).distance)
            tick = shapely.set_precision(substring(nearest, 0, _TICK), 0.01)
            ticks[tick.wkt] = curves.from_geometry(tick)
    path = tuple(segment for tick in ticks.values() for segment in tick)
    return Shape(path, stroke=BLACK, width=0.25, dash=(1, 0.5), role="type")


def _arrows(box: TuckBox, ground: str) -> Shape:
    """On the flaps that end up inside, pointing at their folds, for when the waste is gone."""
    back, side, front, other_side = box.panels
    marks = [
        (panel.centre[0], y, way) for panel in (side, other_side) for y, way in ((0, -1), (box.height, 1))
    ]
    for panel, y, way in ((back, -box.depth, -1), (front, box.height + box.depth, 1)):
        # The middle of the lid's tongue shows through the notch.
        marks += [(panel.left + share * panel.width, y, way) for share in (0.2, 0.8)]
    arrows: list[Segment] = []
    for x, y, way in marks:
        base = y + way * (_ARROW_GAP + _ARROW)
        arrows += curves.polygon([(x, y + way * _ARROW_GAP), (x - _ARROW / 2, base), (x + _ARROW / 2, base)])
    return Shape(tuple(arrows), mix(ground, ink_on(ground), 0.7))


def _part(panel: Box, left: float, top: float, right: float, bottom: float) -> Box:
    return Box(
        panel.left + left * panel.width,
        top * panel.height,
        panel.left + right * panel.width,
        bottom * panel.height,
    )
