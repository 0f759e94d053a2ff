"""The look that every page beside the cards shares with the deck."""

from dataclasses import dataclass
from textwrap import wrap

from deckprint.drawing import curves
from deckprint.drawing.colours import WHITE, ink_on, readable_on
from deckprint.drawing.fonts import Font
from deckprint.drawing.lettering import caption, printable
from deckprint.drawing.shapes import Box, Item, Shape
from deckprint.messages.languages import ENGLISH, Language

MARGIN = 12.0
HEADER_HEIGHT = 18.0
_CREDIT_LINE = 180  # letters


@dataclass(frozen=True)
class Stationery:
    title: str
    accent: str
    card_color: str
    font: Font
    width: float  # of the paper, upright
    height: float
    credits: str = ""
    language: Language = ENGLISH
    is_black: bool = False  # large areas stay white, to save toner

    @property
    def wrapping_color(self) -> str:
        return WHITE if self.is_black else self.accent

    @property
    def heading_color(self) -> str:
        return readable_on(self.accent, WHITE, 4)

    @property
    def body(self) -> Box:
        return Box(MARGIN, MARGIN + HEADER_HEIGHT + 7, self.width - MARGIN, self.height - MARGIN - 4)

    def frame(self, subtitle: str) -> list[Item]:
        """A band with the deck's name at the top of a page, and any credits at its foot."""
        band = Box(MARGIN, MARGIN, self.width - MARGIN, MARGIN + HEADER_HEIGHT)
        ink = ink_on(self.wrapping_color)
        title, y = printable(self.title, self.font), band.centre[1]
        items: list[Item] = [
            Shape(curves.rectangle(band, 5), self.wrapping_color, ink if self.is_black else None, 0.6),
            caption(title, band.left + 7, y, 8.5, ink, "left", 0.5 * band.width, 900, self.font),
            caption(subtitle, band.right - 7, y, 4.5, ink, "right", 0.38 * band.width),
        ]
        for at, line in enumerate(reversed(wrap(self.credits, _CREDIT_LINE))):
            y = self.height - MARGIN - 2.6 * at + 1
            items.append(caption(line, self.width / 2, y, 2.4, "#666666", "centre", band.width, 500))
        return items
