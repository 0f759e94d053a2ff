"""A picture that code draws, such as "clock 3:30"."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

from deckprint.drawing.fonts import find_font
from deckprint.drawing.masks import traced
from deckprint.drawing.shapes import Box, Drawing
from deckprint.messages.languages import Language, base_language
from deckprint.messages.problems import BadValueError, InputError
from deckprint.model import Face, Source
from deckprint.symbols.drawn.forms import Form, parsed
from deckprint.symbols.drawn.pictures import LINE, Pen, picture_of, usual_fill
from deckprint.symbols.kinds.kind import FaceLoader, Kind, Listing, with_sticker
from deckprint.symbols.names.nouns import plain_name, row_with
from deckprint.symbols.settings import Entry, Style, SymbolSettings
from deckprint.system.cache import digest

_FINE = 1.25  # of the usual size, for a picture whose details must be read


@dataclass(frozen=True)
class Drawn(Kind):
    kind = given_as = "draw"
    path_fields = ("font",)
    draws_in_black = True

    font: str | None = None  # of a clock's numbers

    def __post_init__(self) -> None:
        parsed(self.value)

    @classmethod
    def of(cls, text: str, settings: SymbolSettings, style: Style) -> Self:
        try:
            form = parsed(text)
        except BadValueError as error:
            raise InputError([error.problem]) from None
        font = {"font": settings.text_style.get("font")} if form.name == "clock" else {}
        return cls.styled(str(form), form.subject, {**settings.picture_style, **font, **style})

    @classmethod
    def listed(cls, entry: Entry, listing: Listing) -> Iterator[Source]:
        yield cls.of(entry.value, listing.settings, entry.style)

    @property
    def form(self) -> Form:
        return parsed(self.value)

    @property
    def label(self) -> str:
        return f"“{self.value}”"

    @property
    def choice(self) -> str:
        return f"draw:{self.value}"

    @property
    def sign(self) -> str:
        return row_with("drawn").get(self.value, self.value)

    @property
    def stands_for(self) -> object:
        return self.form.value

    @property
    def has_a_right_way_up(self) -> bool:
        return self.form.name in ("clock", "position")

    def name_in(self, tag: str) -> str:
        """Figures are the same in every language."""
        is_word = self.name == self.form.subject and not self.form.numbers and self.value in row_with("drawn")
        return plain_name(self.sign, base_language(tag)) if is_word else self.name

    def translated(self, language: Language) -> Self:
        return replace(self, name=self.name_in(language.code))

    def draw(self, loader: FaceLoader) -> Face:
        form = self.form
        if form.name == "colour" and self.line_art:
            raise InputError("colours-in-black", "print.color")
        pen = Pen(self.tint or usual_fill(form), find_font(self.font, loader.locator), self.line_art)
        items, extent, is_in_parts = picture_of(form, pen)
        art, ink = Drawing.of(items), extent.buffer(0.6 * LINE, join_style="mitre", mitre_limit=2)
        art = replace(art, box=Box(*ink.bounds))
        size = _FINE if is_in_parts or form.name in ("clock", "tenframe") else 1.0
        banded, ink = (art, ink) if is_in_parts else with_sticker(art, ink, self, traced(ink).span)
        return Face(
            self, banded, *traced(ink), digest(self.value), is_in_parts=is_in_parts, natural_size=size
        )
