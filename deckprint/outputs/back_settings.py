"""What the back looks like."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from deckprint.artwork.decode import MOST_PICTURE_BYTES, decode
from deckprint.artwork.fonts import Font
from deckprint.artwork.lettering import lettering
from deckprint.artwork.svg_art import svg_art
from deckprint.config.model import Config
from deckprint.config.values import truth
from deckprint.errors import Problem, concerning, problem
from deckprint.graphics.drawing import ART_SIZE, Art, Bitmap, Box
from deckprint.model import Face
from deckprint.sheets.backs import BackStyle, back_side
from deckprint.sheets.cards import Side
from deckprint.stages.card_settings import CardSettings
from deckprint.support.cache import digest
from deckprint.support.file_kinds import HEAD_BYTES, sniff
from deckprint.support.files import read_bytes
from deckprint.support.units import MM_PER_INCH
from deckprint.symbols.preflight import LEAST_DPI
from deckprint.writers.pdf import pixel_size


@dataclass(frozen=True)
class BackSettings:
    card: CardSettings
    style: BackStyle

    def side(self, pattern: Sequence[Face]) -> Side:
        card = self.card
        return back_side(
            self.style, card.shape, card.style.bleed, card.margin, pattern, card.style.background
        )

    def warnings(self, print_dpi: int) -> Iterator[Problem]:
        if isinstance(picture := self.style.picture, Bitmap):
            sides = zip(picture.image.size, self.card.page_size, strict=True)
            dpi = min(pixels / side for pixels, side in sides) * MM_PER_INCH
            if dpi < min(LEAST_DPI, print_dpi - 1):
                yield problem("back-blurred", dpi=int(dpi))


def back_settings(config: Config, card: CardSettings, font: Font) -> BackSettings | None:
    back = config.back
    if back is None:
        return None
    named = truth(back.text) if (back.text or "").lower() in ("true", "false") else None
    text = config.name if named else "" if named is False else back.text or ""
    with concerning("back.text"):
        lettering(text, font=font)
    picture = None
    if back.image:
        path = config.locator.existing(back.image, "back.image")
        with concerning("back.image", path.name):
            picture = _picture(path, max(pixel_size(*card.page_size, config.print.dpi)))
    return BackSettings(card, BackStyle(back.color, picture, text, back.text_color, bool(back.pattern), font))


def _picture(path: Path, pixels: int) -> Art:
    content = read_bytes(path, MOST_PICTURE_BYTES)
    if sniff(content[:HEAD_BYTES]) == "svg":
        return svg_art(content, path.parent, min(pixels, 4096)).art
    image, size, lossy = decode(content, pixels, pixels)
    return Bitmap(
        digest(content, pixels), image, Box(0, 0, *(ART_SIZE * side / max(size) for side in size)), lossy
    )
