"""Sheets of cards, with their backs."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from deckprint.graphics import curves
from deckprint.graphics.drawing import Group, Item, Page, Point, Shape, place
from deckprint.languages.catalogues import ENGLISH, Language
from deckprint.sheets.cards import Side, cut_shape
from deckprint.sheets.footer import Footer, footer_for
from deckprint.sheets.imposition import Imposition, Slot
from deckprint.sheets.marks import marks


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
