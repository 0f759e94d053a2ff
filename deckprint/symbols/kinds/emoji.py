"""An emoji, typed or named by its :code:, as Twemoji draws it."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from deckprint.drawing.emoji import CREDIT, emoji_file
from deckprint.messages.languages import base_language
from deckprint.messages.problems import InputError, nearest
from deckprint.model import Source
from deckprint.symbols.kinds.kind import Listing
from deckprint.symbols.kinds.picture import Artwork
from deckprint.symbols.names.dictionary import coded_picture
from deckprint.symbols.names.nouns import bare, english_codes, is_code, plain_name
from deckprint.symbols.settings import Entry, Style, SymbolSettings
from deckprint.system.files import Locator

_WHITE_AT_THE_EDGE = re.compile("[🇦-🇿🏴🏳🏁🦷🐼🧻]")  # flags, and a few more
_TURNS_INTO_ANOTHER = re.compile(
    "[←-↙↩↪⬅-⬇➡⤴⤵▶◀⏩-⏬🔼🔽🔺🔻🕐-🕧👆-👉👍👎📈📉🙃69]"
)  # arrows, clocks, hands and digits


@dataclass(frozen=True)
class Emoji(Artwork):
    kind = "emoji"
    credit = CREDIT

    @classmethod
    def guessed(cls, entry: Entry, listing: Listing) -> Source | None:
        typed, settings = entry.value, listing.settings
        sign = (
            coded_picture(typed, settings.words_language) if is_code(typed) else emoji_file(typed) and typed
        )
        # Where words get pictures, an unknown code is a slip, and no word.
        if not sign and is_code(typed) and settings.text.illustrate:
            near = nearest(typed.strip(":"), english_codes(), 0.7)
            raise InputError(
                "unknown-emoji-code", typed=typed, nearest=near and f":{near.replace(' ', '_')}:"
            )
        return cls.whole(sign, settings, entry.style) if sign else None

    @classmethod
    def offered(cls, sign: str, settings: SymbolSettings, style: Style) -> Self:
        """One of our choosing. If it is white at its edge, it gets a thin line, unless it has a band."""
        needs_edge = _WHITE_AT_THE_EDGE.match(sign) and "outline" not in {**settings.picture_style, **style}
        return cls.whole(sign, settings, {**style, **settings.edge_style} if needs_edge else style)

    @property
    def sign(self) -> str:
        return bare(self.value)

    @property
    def choice(self) -> str:
        return self.value

    @property
    def has_a_right_way_up(self) -> bool:
        return bool(_TURNS_INTO_ANOTHER.match(self.value))

    @property
    def spelling(self) -> str:
        return self.value

    def name_in(self, tag: str) -> str:
        return plain_name(self.value, base_language(tag)) if self.name == self.value else self.name

    def path(self, locator: Locator) -> Path | None:
        return emoji_file(self.value)
