"""`Build.press`: the settings under the flat names that programs know them by. deckprint itself uses `Settings`."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any

from deckprint.config.root import Config
from deckprint.model import Face
from deckprint.print.backs import BackStyle
from deckprint.print.cards import Side
from deckprint.print.settings import Settings


def _forwarded(path: str) -> Any:
    return property(attrgetter(f"settings.{path}"))


@dataclass(frozen=True)
class Press:
    config: Config
    settings: Settings = field(repr=False, compare=False)

    shape = _forwarded("card.shape")
    style = _forwarded("card.style")
    room = _forwarded("card.room")
    page_size = _forwarded("card.page_size")
    font = _forwarded("stationery.font")
    imposition = _forwarded("printing.imposition")
    separation = _forwarded("printing.pdf.intent")
    png_size = _forwarded("printing.png_size")
    is_for_a_shop = _forwarded("printing.is_for_a_shop")
    sheets = _forwarded("printing.sheets")
    card_pages = _forwarded("printing.card_pages")
    pdf_options = _forwarded("printing.pdf_options")
    check = _forwarded("review")

    @property
    def back_style(self) -> BackStyle | None:
        return self.settings.back.style if self.settings.back else None

    def back(self, faces: Sequence[Face]) -> Side | None:
        return (
            self.settings.back.side([face.stamp(0, 0, 1) for face in faces]) if self.settings.back else None
        )
