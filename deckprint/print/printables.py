"""A packed deck as sides and pages, ready for any writer."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, islice

from deckprint.drawing.colours import BLACK, WHITE, luminance
from deckprint.drawing.emoji import credits_for
from deckprint.drawing.shapes import Art, Credit, Drawing, Item, Page, Shape, Stamp, credit_line, credits_in
from deckprint.drawing.writers.images import Images
from deckprint.drawing.writers.pdf import pdf_bytes
from deckprint.messages.reporting import Reporter
from deckprint.model import Deck, Face
from deckprint.print.cards import Side, front, in_set, set_name
from deckprint.print.settings import OutputSettings
from deckprint.print.sheets import Sheets
from deckprint.print.stationery import Stationery
from deckprint.system.cache import digest
from deckprint.system.folders import File

_FINE = 500  # pixels across a picture on a cover
SidePainter = Callable[[Sequence[Face]], Side]  # takes the deck's emblems

_DARKEST_TINT = 0.3  # a fill with more luminance than this is a tint, and stays white


@dataclass
class OneBit:
    """Remembers the artwork that it has seen, since every card stamps the same again."""

    _known: dict[str, Art] = field(default_factory=dict)

    def page(self, page: Page) -> Page:
        return replace(page, items=self.items(page.items))

    def items(self, items: Iterable[Item]) -> tuple[Item, ...]:
        return tuple(map(self._item, items))

    def _item(self, item: Item) -> Item:
        if isinstance(item, Stamp):
            return item._replace(art=self._art(item.art))
        if not isinstance(item, Shape):
            return replace(item, items=self.items(item.items))
        if item.role == "cut":
            return item
        fill = item.fill and (WHITE if luminance(item.fill) > _DARKEST_TINT else BLACK)
        return replace(item, fill=fill, stroke=item.stroke and (WHITE if item.stroke == WHITE else BLACK))

    def _art(self, art: Art) -> Art:
        if art.key not in self._known:
            self._known[art.key] = art
            if isinstance(art, Drawing) and (items := self.items(art.items)) != art.items:
                self._known[art.key] = replace(art, key=digest(art.key, "one bit"), items=items)
        return self._known[art.key]


@dataclass(frozen=True)
class Printables:
    deck: Deck
    settings: OutputSettings
    reporter: Reporter
    other_credits: Sequence[Credit] = ()  # for what the extras show beside the deck's symbols
    painters: Mapping[str, SidePainter] = field(default_factory=dict)  # of the `joining` cards
    fingerprint: str = ""  # of the whole deck

    def fronts(self) -> Iterator[Side]:
        """Each card once, without a set's mark."""
        return (self._inked(front(self.deck, card, self.settings.card.style)) for card in self.deck.cards)

    def in_sets(self, sides: Callable[[], Iterable[Side]]) -> Iterator[Side]:
        """One set after another."""
        card = self.settings.card
        return (
            in_set(side, number, card.shape, card.style) for number in self.settings.sets for side in sides()
        )

    @property
    def emblems(self) -> list[Face]:
        """A face of each symbol, to decorate the extras with, the best first."""
        return sorted((symbol.emblem for symbol in self.deck.levels[-1].symbols), key=_flaws)

    @cached_property
    def joining(self) -> dict[str, Side]:
        """The cards that follow the deck's last on the sheets, by the stems of their files."""
        return {name: self._inked(paint(self.emblems)) for name, paint in self.painters.items()}

    def sheet_pages(self, count: int | None = None, task: str = "") -> Iterator[Page]:
        """If only the first of `count` cards are packed, nothing takes the places of the others."""
        count = count or len(self.deck.cards)
        total = (count + len(self.joining)) * len(self.settings.sets)
        sides = self._sheet_sides()
        sides = sides if len(self.deck.cards) == count else islice(sides, len(self.deck.cards))
        pages = self.sheets.pages(self.reporter.track(task, sides, total) if task else sides, total)
        return map(self._one_bit.page, pages) if self._one_bit else pages

    @cached_property
    def back(self) -> Side | None:
        if not self.settings.back:
            return None
        return self._inked(self.settings.back.side([symbol.stamp for symbol in self.deck.pattern]))

    def named_sides(self) -> Iterator[tuple[str, Side]]:
        """Every front and the back, each with the stem of its file."""
        digits = max(3, len(str(self.deck.cards[-1].number)))
        stems = [*(f"card-{card.number:0{digits}}" for card in self.deck.cards), *self.joining]
        if self.settings.card.style.sets > 1:
            stems = [f"set-{set_name(number)}-{stem}" for number in self.settings.sets for stem in stems]
        sides = self._sheet_sides()
        return chain(zip(stems, sides, strict=True), [("back", self.back)] if self.back else [])

    @property
    def side_count(self) -> int:
        return (len(self.deck.cards) + len(self.joining)) * len(self.settings.sets) + bool(self.back)

    @cached_property
    def _one_bit(self) -> OneBit | None:
        return OneBit() if self.settings.card.style.is_black else None

    def _sheet_sides(self) -> Iterator[Side]:
        return self.in_sets(lambda: chain(self.fronts(), self.joining.values()))

    def _inked(self, side: Side) -> Side:
        return replace(side, items=self._one_bit.items(side.items)) if self._one_bit else side

    @cached_property
    def _credits(self) -> list[Credit]:
        symbols = [Stamp(face.art) for symbol in self.deck.levels[-1].symbols for face in symbol.faces]
        back = self.back.items if self.back else ()
        return sorted({*credits_in([*symbols, *back]), *credits_for(self.deck.name), *self.other_credits})

    @property
    def credits(self) -> str:
        return credit_line(self._credits)

    @property
    def stationery(self) -> Stationery:
        return replace(self.settings.stationery, credits=self.credits)

    @cached_property
    def sheets(self) -> Sheets:
        footer = " · ".join([self.settings.stationery.title, *(credit.short for credit in self._credits)])
        return self.settings.printing.sheets(self.back, footer, self.fingerprint)

    @cached_property
    def images(self) -> Images:
        """Each bitmap at the largest size that it is printed at."""
        stamps = [face.stamp(0, 0, largest) for face, (_, largest) in self.deck.size_ranges().items()]
        others = [item for side in (*self.joining.values(), self.back) if side for item in side.items]
        others += filter(None, [self.settings.card.style.image])
        return Images([*stamps, *others], self.settings.printing.dpi)

    def pdf(
        self,
        name: str,
        pages: Iterable[Page],
        images: Images | None = None,
        two_sided: bool = False,
        title: str = "",
    ) -> File:
        """Without `images`, bitmaps get the resolution that these pages need."""
        printing = self.settings.printing
        pages = map(self._one_bit.page, pages) if self._one_bit else pages
        if images is None:
            pages = list(pages)
            images = Images((item for page in pages for item in page.items), printing.dpi)
        return f"{name}.pdf", pdf_bytes(
            pages,
            images,
            replace(printing.pdf_options(title or name, self.credits, two_sided), keywords=self.fingerprint),
        )


def _flaws(face: Face) -> tuple[object, ...]:
    """The worst first. Drawings have none, and so keep their order."""
    framing, is_photo = face.framing, face.sharpness is not None
    is_crop = is_photo and not (framing and framing.mask)
    # A subject that reaches the photo's edge was rounded off there.
    cut_sides = sum(not 0.005 < edge < 0.995 for edge in framing.window) if framing else 0
    detail = (face.sharpness or 0) * min(1, (face.pixels_across or _FINE) / _FINE)
    return (
        face.source.rank != "largest",
        bool(face.source.filler),
        is_crop,
        is_photo and bool(face.remarks),
        cut_sides,
        -detail,
    )
