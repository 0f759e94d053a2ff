"""A formula in LaTeX. It is coloured, underlined and spaced as a word is."""

from dataclasses import dataclass
from typing import Self

from deckprint.drawing.fonts import Font
from deckprint.drawing.formula_parts import formula_name
from deckprint.drawing.shapes import Drawing
from deckprint.symbols.kinds.word import Word
from deckprint.symbols.settings import Style, SymbolSettings


@dataclass(frozen=True)
class Formula(Word):
    kind = given_as = "math"

    @classmethod
    def of(cls, text: str, settings: SymbolSettings, style: Style) -> Self:
        return cls.styled(text, formula_name(text), {**settings.text_style, **style})

    @property
    def word(self) -> None:
        return None

    @property
    def shown_text(self) -> str:
        return formula_name(self.value)

    def set_in(self, color: str, font: Font) -> Drawing:
        from deckprint.drawing.formulas import formula  # most decks have none

        return formula(self.value, color, font)
