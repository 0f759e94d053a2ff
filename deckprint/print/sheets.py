"""Sheets of cards with their backs, the guides for cutting, and the footer. Nothing touches a card."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

import shapely

from deckprint.drawing import curves
from deckprint.drawing.colours import BLACK, WHITE, luminance
from deckprint.drawing.lettering import caption, numbered_caption, printable
from deckprint.drawing.shapes import Box, Curve, Group, Item, Matrix, Page, Point, Shape, place
from deckprint.messages.languages import ENGLISH, Language
from deckprint.print.cards import Side, cut_shape
from deckprint.print.imposition import Imposition, Slot
from deckprint.system.units import MM_PER_INCH

LINE = 0.2
REGISTRATION_LINE, _REGISTRATION_SQUARE = 0.5, 5.0
_GREY = "#4d4d4d"
_TICK, _TICK_GAP = 4.0, 0.8
_PUNCH_RING, _PUNCH_CLEAR = 1.5, 1.2

_HEIGHT, _TYPE_SIZE, _FOOTER_GREY = 2.6, 2.3, "#666666"
_USUAL_LENGTH, _FINGERPRINT_WIDTH = 180.0, 15.0
_INCH_PAPERS = ("Letter", "Legal", "Tabloid")


@dataclass(frozen=True)
class Footer:
    zone: Box
    matrix: Matrix
    fixed: tuple[Item, ...]
    language: Language

    def on_sheet(self, number: int, total: int) -> Group:
        text = self.language.say("Sheet {number} of {total}", number=number, total=total)
        count = numbered_caption(text, 70, 0, _TYPE_SIZE, _FOOTER_GREY, "left")
        return Group((*self.fixed, count), self.matrix, name="Footer")


@dataclass(frozen=True)
class Sheets:
    imposition: Imposition
    bleed: float
    title: str
    back: Side | None = None
    back_offset: Point = (0.0, 0.0)
    cut_lines: bool = False
    language: Language = ENGLISH
    fingerprint: str = ""

    def pages(self, fronts: Iterable[Side], count: int) -> Iterator[Page]:
        """Each front page is followed by its back page, unless the backs are beside the fronts to be folded."""
        imposition, sides, total = self.imposition, iter(fronts), self.imposition.sheet_count(count)
        guides: dict[int, list[Item]] = {}
        for number in range(1, total + 1):
            batch = list(islice(sides, len(imposition.slots)))
            slots = imposition.slots[: len(batch)]
            items = self._placed(batch, slots)
            behind = [imposition.behind(slot) for slot in slots] if self.back else []
            backs = self._placed([self.back] * len(slots), behind) if self.back else []
            if len(slots) not in guides:
                guides[len(slots)] = self._guides(slots, behind, batch[0].ground)
            items += (backs if imposition.duplex == "fold" else []) + guides[len(slots)]
            items += [self.footer.on_sheet(number, total)] if self.footer else []
            yield Page(imposition.width, imposition.height, tuple(items))
            if backs and imposition.duplex != "fold":
                yield Page(
                    imposition.width, imposition.height, (Group(tuple(backs), place(*self.back_offset)),)
                )

    def cut_page(self, count: int) -> Page:
        return Page(
            self.imposition.width, self.imposition.height, (self._cuts(self.imposition.slots[:count]),)
        )

    @cached_property
    def footer(self) -> Footer | None:
        return (
            footer_for(self.imposition, self._outer_bleed, self.title, self.language, self.fingerprint)
            if self.imposition.paper.footer
            else None
        )

    @property
    def _inner_bleed(self) -> float:
        """Half the way to a neighbour at most."""
        return min(self.bleed, self.imposition.paper.spacing / 2)

    @cached_property
    def _outer_bleed(self) -> float:
        """Around a block of rectangles there is room for more, as long as the crop marks keep theirs."""
        if not self.imposition.shape.is_rectangular or self.imposition.duplex == "fold":
            return self._inner_bleed
        room = min(self.imposition.block.left, self.imposition.block.top)
        return max(self._inner_bleed, min(self.bleed, room - 4))

    def _placed(self, sides: Sequence[Side], slots: Sequence[Slot]) -> list[Item]:
        shape, pairs = self.imposition.shape, list(zip(sides, slots, strict=True))
        squared = shape.is_rectangular and self.bleed
        inner = (
            curves.rectangle(shape.box.grown(self._inner_bleed)) if squared else shape.path(self._inner_bleed)
        )
        cards: list[Item] = [side.within(inner, *slot) for side, slot in pairs]
        if self._outer_bleed == self._inner_bleed:
            return cards
        # The wider bleed lies beneath all the cards, so it shows only where there is no neighbour.
        outer = curves.rectangle(shape.box.grown(self._outer_bleed))
        beneath = tuple(side.bleed_only().within(outer, *slot) for side, slot in pairs)
        return [Group(beneath, name="Bleed"), *cards]

    def _guides(self, slots: Sequence[Slot], behind: Sequence[Slot], ground: str) -> list[Item]:
        printed = [*slots, *(behind if self.imposition.duplex == "fold" else [])]
        items = marks(
            self.imposition, printed, self._outer_bleed, ground, [self.footer.zone] if self.footer else []
        )
        return items + ([self._cuts(slots)] if self.cut_lines else [])

    def _cuts(self, slots: Sequence[Slot]) -> Group:
        line = cut_shape(self.imposition.shape)
        moved = (curves.transformed(line.path, place(slot.x, slot.y, 1, slot.angle)) for slot in slots)
        return Group(
            tuple(Shape(path, None, line.stroke, line.width, role="cut") for path in moved),
            name="Cut",
            is_layer=True,
        )


def marks(
    imposition: Imposition, slots: Sequence[Slot], bleed: float, ground: str, keep_clear: Sequence[Box] = ()
) -> list[Item]:
    """`bleed` is how far the cards' colour, `ground`, reaches outwards."""
    wanted = imposition.paper.marks
    zones = [
        *keep_clear,
        *(box.grown(imposition.registration.clear) for box in imposition.registration_boxes),
    ]
    allowed = shapely.box(0.5, 0.5, imposition.width - 0.5, imposition.height - 0.5)
    allowed -= shapely.union_all([shapely.box(*zone) for zone in zones])

    def drawn(
        lines: Sequence[shapely.Geometry], clearance: float, dash: tuple[float, ...] = ()
    ) -> list[Shape]:
        cards = shapely.STRtree([imposition.polygon(slot, clearance) for slot in slots])
        parts = [part for line in lines for part in _free_parts(line, allowed, cards) if part.length > 0.7]
        path = tuple(segment for part in parts for segment in curves.from_geometry(part))
        return [Shape(path, stroke=BLACK, width=LINE, dash=dash, role="type")] if path else []

    items: list[Item] = []
    is_dark = bleed > LINE and luminance(ground) < 0.3
    if "outline" in wanted:
        items += _outlines(imposition, slots, WHITE if is_dark else _GREY)
    if "crop" in wanted:
        ticks = (
            _corner_ticks(imposition, slots)
            if imposition.staggered
            else _margin_ticks(imposition, bleed + _TICK_GAP)
        )
        items += drawn(ticks, bleed + _TICK_GAP - 0.05)
    if "punch" in wanted:
        guides = drawn(_punch_guides(imposition, slots), _PUNCH_CLEAR)
        # They run over both bleed and paper, so on a dark bleed they need a pale edge.
        items += [replace(guide, stroke=WHITE, width=3 * LINE) for guide in guides if is_dark]
        items += guides
    if imposition.duplex == "fold":
        x, y = imposition.width / 2, imposition.height / 2
        fold = (
            [(x, 0), (x, imposition.height)] if imposition.mirror == "x" else [(0, y), (imposition.width, y)]
        )
        items += drawn([shapely.LineString(fold)], 0.3, dash=(2, 1.5))
    items += _registration(imposition)
    return [Group(tuple(items), name="Marks", is_layer=True)] if items else []


def _free_parts(
    line: shapely.Geometry, allowed: shapely.Geometry, cards: shapely.STRtree
) -> list[shapely.Geometry]:
    """Only the cards that the line meets are cut out, or the work would grow with the square of their number."""
    met = cards.geometries[cards.query(line, predicate="intersects")]
    return list(shapely.get_parts(line.intersection(allowed - shapely.union_all(met))))


def _outlines(imposition: Imposition, slots: Sequence[Slot], color: str) -> list[Item]:
    """Just outside the cut, so that cutting along its inner edge leaves no trace."""
    edge = Shape(
        imposition.shape.path(min(LINE, imposition.paper.spacing) / 2), stroke=color, width=LINE, role="type"
    )
    return [Group((edge,), place(slot.x, slot.y, 1, slot.angle)) for slot in slots]


def _margin_ticks(imposition: Imposition, gap: float) -> list[shapely.Geometry]:
    boxes, near = imposition.outer_boxes, imposition.block.grown(gap)
    xs = sorted({round(x, 3) for box in boxes for x in (box.left, box.right)})
    ys = sorted({round(y, 3) for box in boxes for y in (box.top, box.bottom)})
    lines = [[(x, y), (x, y + way)] for x in xs for y, way in ((near.top, -_TICK), (near.bottom, _TICK))]
    lines += [[(x, y), (x + way, y)] for y in ys for x, way in ((near.left, -_TICK), (near.right, _TICK))]
    return list(shapely.linestrings(lines))


def _corner_ticks(imposition: Imposition, slots: Sequence[Slot]) -> list[shapely.Geometry]:
    corners = {(round(x, 3), round(y, 3)) for slot in slots for x, y in imposition.box(slot).corners}
    arms = ((_TICK / 2, 0), (0, _TICK / 2))
    return [
        shapely.LineString([(x - dx, y - dy), (x + dx, y + dy)])
        for x, y in sorted(corners)
        for dx, dy in arms
    ]


def _punch_guides(imposition: Imposition, slots: Sequence[Slot]) -> list[shapely.Geometry]:
    """A ring to centre the punch in, and four lines that point at the centre."""
    guides = []
    for slot in slots:
        box = imposition.box(slot).grown(_PUNCH_RING + _TICK)
        guides.append(shapely.LineString(imposition.polygon(slot, _PUNCH_RING).exterior))
        guides.append(shapely.LineString([(box.left, slot.y), (box.right, slot.y)]))
        guides.append(shapely.LineString([(slot.x, box.top), (slot.x, box.bottom)]))
    return guides


def _registration(imposition: Imposition) -> list[Item]:
    """A square at the top left, and an angle at the top right and at the bottom left; or an angle in each corner."""
    if not (boxes := imposition.registration_boxes):
        return []
    if imposition.registration.has_four_angles:
        corners = (
            [box.corners[(at + step) % 4] for step in (-1, 0, 1)]
            for at, box in enumerate(_on_the_inset(boxes))
        )
        return [_angles(tuple(segment for points in corners for segment in curves.polyline(points)))]
    half, (left, top, _, _) = REGISTRATION_LINE / 2, boxes[0]
    square = Box(left, top, left + _REGISTRATION_SQUARE, top + _REGISTRATION_SQUARE)
    right, bottom = boxes[1].grown(-half), boxes[3].grown(-half)
    if imposition.registration.is_for_a_machine:
        square = square.grown(half)
        right = right._replace(top=boxes[1].top, right=boxes[1].right)
        bottom = bottom._replace(left=boxes[3].left, bottom=boxes[3].bottom)
    angles = (*curves.polyline(right.corners[:3]), *curves.polyline([bottom.corners[at] for at in (0, 3, 2)]))
    return [
        Shape(curves.rectangle(square), BLACK, role="type"),
        _angles(angles),
    ]


def _on_the_inset(boxes: Sequence[Box]) -> list[Box]:
    """Each corner's box, with its arms shortened by their square caps."""
    half, whole = REGISTRATION_LINE / 2, Box.around(corner for box in boxes for corner in box.corners)
    return [
        Box(
            *(
                edge if edge == outer else inner
                for edge, outer, inner in zip(box, whole, box.grown(-half), strict=True)
            )
        )
        for box in boxes
    ]


def _angles(path: Curve) -> Shape:
    return Shape(path, stroke=BLACK, width=REGISTRATION_LINE, cap="square", join="miter", role="type")


def footer_for(
    imposition: Imposition, bleed: float, title: str, language: Language = ENGLISH, fingerprint: str = ""
) -> Footer | None:
    """Along the bottom, or up the side if only that has room. It never moves a card."""
    block = imposition.block.grown(bleed)
    below, beside = imposition.height - block.bottom, block.left
    at_side = below < imposition.paper.margin + _HEIGHT + 3 and beside > below
    room, length = (beside, imposition.height) if at_side else (below, imposition.width)
    marks = imposition.registration
    ends = imposition.paper.margin + 3 + (marks.length + marks.clear if imposition.registration_boxes else 0)
    length = min(length - 2 * ends, _USUAL_LENGTH)
    edge = min(max(imposition.paper.margin, 5), room - _HEIGHT - 2.8)
    if edge < 0.5 or length < 100:
        return None
    if at_side:
        zone = Box.centred(edge + _HEIGHT / 2, imposition.height / 2, _HEIGHT, length)
    else:
        zone = Box.centred(imposition.width / 2, imposition.height - edge - _HEIGHT / 2, length, _HEIGHT)
    # Type shrinks on small paper; the ruler must not.
    scale = length / _USUAL_LENGTH
    in_inches = imposition.paper.name in _INCH_PAPERS
    step, steps = (
        (MM_PER_INCH / 4, 8 if scale > 0.99 else 4) if in_inches else (5.0, 10 if scale > 0.99 else 5)
    )
    label = f"{steps // 4} in" if in_inches else f"{steps * 5} mm"
    start = _USUAL_LENGTH - step * steps / scale
    true_size = language.say("{paper} at 100%", paper=imposition.paper.name)
    indent = _FINGERPRINT_WIDTH if fingerprint else 0
    fixed: tuple[Item, ...] = (
        *(
            [caption(fingerprint, 0, 0, _TYPE_SIZE, _FOOTER_GREY, "left", _FINGERPRINT_WIDTH - 1.5)]
            if fingerprint
            else []
        ),
        caption(printable(title), indent, 0, _TYPE_SIZE, _FOOTER_GREY, "left", most_width=67 - indent),
        caption(f"{true_size} · {label}:", start - 1, 0, _TYPE_SIZE, _FOOTER_GREY, "right", 30, 600),
        _ruler(start, step / scale, steps, 4 if in_inches else 2),
    )
    return Footer(
        zone.grown(0.3),
        place(*zone.centre, scale, 90 if at_side else 0, (_USUAL_LENGTH / 2, 0)),
        fixed,
        language,
    )


def _ruler(start: float, step: float, steps: int, long_every: int) -> Shape:
    path = curves.polyline([(start, 1), (start + step * steps, 1)])
    for tick in range(steps + 1):
        top = 0 if tick % long_every and tick < steps else -1
        path += curves.polyline([(start + tick * step, 1), (start + tick * step, top)])
    return Shape(path, stroke=_FOOTER_GREY, width=0.15, role="type")
