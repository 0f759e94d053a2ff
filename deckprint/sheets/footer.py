"""A quiet line in the margin: the deck, the sheet, the paper, and a ruler to check the scale."""

from dataclasses import dataclass

from deckprint.artwork.captions import caption, numbered_caption, printable
from deckprint.graphics import curves
from deckprint.graphics.drawing import Box, Group, Item, Matrix, Shape, place
from deckprint.languages.catalogues import ENGLISH, Language
from deckprint.sheets.imposition import Imposition
from deckprint.support.units import MM_PER_INCH

_HEIGHT, _TYPE_SIZE, _GREY = 2.6, 2.3, "#666666"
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
        count = numbered_caption(text, 70, 0, _TYPE_SIZE, _GREY, "left")
        return Group((*self.fixed, count), self.matrix, name="Footer")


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
            [caption(fingerprint, 0, 0, _TYPE_SIZE, _GREY, "left", _FINGERPRINT_WIDTH - 1.5)]
            if fingerprint
            else []
        ),
        caption(printable(title), indent, 0, _TYPE_SIZE, _GREY, "left", most_width=67 - indent),
        caption(f"{true_size} · {label}:", start - 1, 0, _TYPE_SIZE, _GREY, "right", 30, 600),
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
    return Shape(path, stroke=_GREY, width=0.15, role="type")
