"""Making sources with the deck's style, their item's, and that of any override."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

from deckprint.drawing.formula_parts import formula_name
from deckprint.messages.problems import Problems, nearest, problem
from deckprint.model import Source, Sources
from deckprint.symbols.entries import Style

_WHITE_AT_THE_EDGE = re.compile("[🇦-🇿🏴🏳🏁🦷🐼🧻]")  # flags, and a few more


@dataclass
class Styles:
    picture_style: Style = field(default_factory=dict)
    text_style: Style = field(default_factory=dict)
    overrides: Mapping[str, Style] = field(default_factory=dict)  # by file name; `skip` leaves a file out
    head_style: Style = field(default_factory=dict)  # for a head that is given no outline
    edge_style: Style = field(default_factory=dict)
    _seen: set[str] = field(default_factory=set)

    def word(self, text: str, style: Style) -> Source:
        text = unicodedata.normalize("NFC", text).replace("\t", " ").strip()
        return replace(Source("text", text, text), **{**self.text_style, **style})

    def artwork(self, kind: Literal["emoji", "builtin"], value: str, style: Style) -> Source:
        """Such a picture is whole as it is, whatever is done to the deck's photos."""
        style = _for_artwork({**self.picture_style, "crop": "none", "zoom": 1.0, **style})
        return replace(Source(kind, value, value), **style)

    def offered(self, sign: str, style: Style) -> Source:
        """An emoji of our choosing. One that is white at its edge gets a thin line, unless it has a band."""
        needs_edge = _WHITE_AT_THE_EDGE.match(sign) and "outline" not in {**self.picture_style, **style}
        return self.artwork("emoji", sign, {**style, **self.edge_style} if needs_edge else style)

    def formula(self, latex: str, style: Style) -> Source:
        return replace(Source("math", latex, formula_name(latex)), **{**self.text_style, **style})

    def picture(self, kind: Literal["picture", "builtin"], value: str, file: str, own: Style) -> Sources:
        source = Source(kind, value, unicodedata.normalize("NFC", Path(file).stem), head=own.get("head"))
        names = [_normal(name) for name in (source.name, file, value, source.head_name) if name]
        self._seen.update(names)
        style = {**self.picture_style, **own}
        for name in names:
            style |= next((its for typed, its in self.overrides.items() if _normal(typed) == name), {})
        if kind == "builtin":
            style = _for_artwork(style)
        elif style.get("crop") == "head" and "outline" not in style:
            style = {**self.head_style, **style}
        return () if style.pop("skip", False) else (replace(source, **style),)

    def has_override(self, file: Path) -> bool:
        return _normal(file.name) in self._overridden_files

    @cached_property
    def _overridden_files(self) -> set[str]:
        return {_normal(name).rpartition("/")[2] for name in self.overrides}

    def unused_overrides(self) -> Problems:
        known = sorted(self._seen)
        return Problems(
            problem("override-unused", f"pictures.overrides.{name}", name=name, nearest=nearest(name, known))
            for name in self.overrides
            if _normal(name) not in self._seen
        )


def _for_artwork(style: Style) -> dict[str, Any]:
    """Built-in pictures and emoji fill up decks of photos, and are cut out already."""
    for_photos = (("crop", "head"), ("background", "subject"), ("focus", "auto"))
    return {key: value for key, value in style.items() if (key, value) not in for_photos}


def _normal(name: str) -> str:
    return unicodedata.normalize("NFC", name).replace("\\", "/")
