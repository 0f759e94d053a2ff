"""Guides for cutting. None of them touches a card."""

from collections.abc import Sequence
from dataclasses import replace

import shapely

from deckprint.graphics import curves
from deckprint.graphics.colors import BLACK, WHITE, luminance
from deckprint.graphics.drawing import Box, Curve, Group, Item, Shape, place
from deckprint.sheets.imposition import Imposition, Slot

LINE = 0.2
REGISTRATION_LINE, _REGISTRATION_SQUARE = 0.5, 5.0
_GREY = "#4d4d4d"
_TICK, _TICK_GAP = 4.0, 0.8
_PUNCH_RING, _PUNCH_CLEAR = 1.5, 1.2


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
