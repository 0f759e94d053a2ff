"""Text as outlines, shaped by Typst, and placed on a page. No output needs a font, and no text is ever markup."""

import json
import re
import unicodedata
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Literal
from xml.etree import ElementTree

from deckprint.drawing.colours import BLACK
from deckprint.drawing.emoji import CREDIT, split_emoji
from deckprint.drawing.fonts import BUILT_IN, Font, font_for, fonts_for_scripts, writing_of
from deckprint.drawing.glyphs import glyph_ids, outlines
from deckprint.drawing.shapes import (
    Box,
    Drawing,
    Group,
    Item,
    Segment,
    Shape,
    Stamp,
    bounds,
    curve_points,
    fitted,
    place,
)
from deckprint.drawing.svg_art import svg_art
from deckprint.engines.typst import FontBook, font_book, typeset
from deckprint.messages.problems import InputError
from deckprint.system.cache import digest

_LATIN = re.compile("[ -~¡-ÿ]")  # all in the built-in font
_LAST_RESORT = re.compile(r"\.?Last ?Resort")
_FRACTION = re.compile("[⅐-⅞↉]")
_NO_CHARACTER = "\U0010ffff"  # Unicode will never assign it
EM = 100.0  # the type size of every lettering; a Stamp scales it
CAP_HEIGHT = 0.705  # of the built-in font, in ems
USUAL_FONT = Font()

_PROGRAM = """
#let job = json(bytes(sys.inputs.job))
#set page(width: if job.width == none { auto } else { job.width * 1pt }, height: auto, margin: 0pt, fill: none)
#set text(font: job.fonts, size: 100pt, weight: job.weight, dir: if job.rtl { rtl } else { ltr }, overhang: false)
#set text(lang: job.language, region: job.region)
#set par(leading: job.leading * 1em, linebreaks: "optimized")
#set align(if job.centred { center } else { start })
#for part in job.parts {
  if type(part) == str { part } else {
    let mark = rgb(1, calc.quo(part, 256), calc.rem(part, 256))
    box(width: 1.1em, height: 1em, baseline: 0.15em, fill: mark)
  }
}
"""
_LETTER_PROGRAM = """
#let job = json(bytes(sys.inputs.job))
#text(font: job.font, fallback: job.fallback, job.letter)
"""


Align = Literal["left", "centre", "right"]


@lru_cache(maxsize=2048)
def lettering(
    text: str,
    color: str = BLACK,
    font: Font = USUAL_FONT,
    weight: int = 800,
    ems_wide: float | None = None,
    align: Literal["start", "centre"] = "centre",
) -> Drawing:
    """The box runs from the top of the capitals to the last baseline. Lines wrap at `ems_wide`."""
    items, box = _black_lettering(text, font, weight, ems_wide, align)
    items = tuple(replace(item, fill=color) if isinstance(item, Shape) else item for item in items)
    return Drawing(digest(items), items, box)


@lru_cache(maxsize=2048)
def _black_lettering(
    text: str, font: Font, weight: int, ems_wide: float | None, align: str
) -> tuple[tuple[Item, ...], Box]:
    parts = split_emoji(text)
    directions = (unicodedata.bidirectional(letter) for letter in text)
    letters_only = "".join(part for part in parts if isinstance(part, str))
    is_covered = font.folder and all(_has_glyph(letter, font.folder, False) for letter in letters_only)
    fallbacks = [] if is_covered else fonts_for_scripts(letters_only, font.language)
    font = replace(font, system=True) if fallbacks else font
    book = book_for(letters_only, font)
    job = {
        "parts": [part if isinstance(part, str) else at for at, part in enumerate(parts)],
        "fonts": [font.family, BUILT_IN, *fallbacks, *before_last_resort(letters_only, font)],
        "weight": weight,
        **dict(zip(("language", "region"), writing_of(font.language), strict=True)),
        "width": ems_wide and ems_wide * EM,
        "centred": align == "centre",
        # A wrapped phrase must read as one symbol. Other scripts need the room for their marks.
        "leading": 0.34 if align == "centre" and max(text, default="") < "\u0530" else 0.58,
        "rtl": next((way for way in directions if way in ("L", "R", "AL")), "L") != "L",
    }
    root = ElementTree.fromstring(typeset(_PROGRAM, {"job": json.dumps(job)}, book, "svg"))
    if root.find(".//{*}image") is not None:
        raise InputError("font-in-colour", text=text)
    letters: list[Segment] = []
    pictures: list[Item] = []
    for path, fill in outlines(root):
        if re.fullmatch("#01[0-9a-f]{4}", fill) and isinstance(file := parts[int(fill[3:], 16)], Path):
            emoji = replace(svg_art(file.read_bytes()).art, credit=CREDIT)
            pictures.append(fitted(emoji, Box.around(curve_points(path))))
        else:
            letters += path
    width, height = map(float, root.get("viewBox", "").split()[2:])
    shapes = [Shape(tuple(letters), BLACK, role="type")] if letters else []
    return (*shapes, *pictures), Box(0, 0, width, height)


def with_built_fractions(text: str, font: Font) -> str:
    """A font that lacks ⅓ can build it from its own digits. Another font's would not match."""

    def built(found: re.Match[str]) -> str:
        if _glyphs_for(found[0], font.folder, font.system, font.family).isdisjoint(
            _glyphs_for(_NO_CHARACTER, font.folder, font.system, font.family)
        ):
            return found[0]
        # The word joiners keep the 2 of 2⅓ out of the numerator.
        return f"\u2060{unicodedata.normalize('NFKC', found[0])}\u2060"

    return _FRACTION.sub(built, text)


def book_for(text: str, font: Font) -> FontBook:
    """This computer's fonts are a last resort, so that most decks look the same everywhere."""
    for system in sorted({font.system, True}):
        if text.isascii() and text.replace("\n", "").isprintable():
            return font_book(font.folder, system)
        if all(_has_glyph(letter, font.folder, system) for letter in text):
            return font_book(font.folder, system)
    lacking = [letter for letter in text if not _has_glyph(letter, font.folder, True)]
    letter = next(filter(str.isalpha, lacking), lacking[0])  # scripts share their punctuation
    raise InputError(
        "font-lacks-character",
        character=letter if letter.isprintable() else None,
        code_point=ord(letter),
        name=unicodedata.name(letter, None),
        text=text[:40],
        font=font_for(letter),
    )


@lru_cache(maxsize=8192)
def _has_glyph(letter: str, folder: str | None, system: bool) -> bool:
    if letter in "\n\t" or _LATIN.match(letter) or unicodedata.category(letter) in ("Cf", "Zs"):
        return True
    if unicodedata.category(letter) in ("Cc", "Cs"):
        return False
    if system and _falls_to_last_resort(letter, folder):
        return _family_with(letter, folder) is not None
    return _glyphs_for(letter, folder, system).isdisjoint(_glyphs_for(_NO_CHARACTER, folder, system))


def before_last_resort(text: str, font: Font) -> list[str]:
    """The families that have the letters for which Typst would choose that font's boxes."""
    rare = (letter for letter in dict.fromkeys(text) if not _has_glyph(letter, font.folder, False))
    families = (
        _family_with(letter, font.folder) for letter in rare if _falls_to_last_resort(letter, font.folder)
    )
    return list(dict.fromkeys(filter(None, families)))


def _falls_to_last_resort(letter: str, folder: str | None) -> bool:
    """macOS has a font that draws a box for every character, and Typst takes it for any other."""
    if _has_glyph(letter, folder, False):
        return False
    boxes = (family for family in font_book(folder, True).families() if _LAST_RESORT.match(family))
    return any(
        _glyphs_for(letter, folder, True) == _glyphs_for(letter, folder, True, family) for family in boxes
    )


@lru_cache(maxsize=8192)
def _family_with(letter: str, folder: str | None) -> str | None:
    others = [family for family in font_book(folder, True).families() if not _LAST_RESORT.match(family)]
    return next(
        (
            family
            for family in others
            if (glyphs := _glyphs_for(letter, folder, True, family))
            and glyphs.isdisjoint(_glyphs_for(_NO_CHARACTER, folder, True, family))
        ),
        None,
    )


@lru_cache(maxsize=64)
def _glyphs_for(letter: str, folder: str | None, system: bool, only: str | None = None) -> set[str]:
    """Where no font has the letter, Typst draws a box. `only` is the one family to look in."""
    job = {"font": only or BUILT_IN, "letter": letter, "fallback": letter != _NO_CHARACTER and not only}
    page = typeset(_LETTER_PROGRAM, {"job": json.dumps(job)}, font_book(folder, system), "svg")
    return glyph_ids(ElementTree.fromstring(page))


def caption(
    text: str,
    x: float,
    y: float,
    size: float,
    color: str = BLACK,
    align: Align = "centre",
    most_width: float = float("inf"),
    weight: int = 700,
    font: Font = USUAL_FONT,
    angle: float = 0,
) -> Stamp:
    """Text `size` mm to the em, or smaller if it would be too wide, centred on `y`."""
    art = lettering(text, color, font, weight)
    scale = min(size / EM, most_width / max(art.box.width, 1e-9))
    anchor_x = {"left": 0, "centre": art.box.width / 2, "right": art.box.width}[align]
    return Stamp(art, place(x, y, scale, angle, (anchor_x, art.box.height / 2)))


def numbered_caption(
    text: str, x: float, y: float, size: float, color: str = BLACK, align: Align = "centre"
) -> Group:
    """For text that differs on every page: each digit is set and stored once, not each page's text."""
    stamps, width = [], 0.0
    for part in re.findall(r"\d| |[^\d ]+", text):
        if part == " ":
            width += 0.27 * EM
            continue
        art = lettering(part, color, weight=600)
        stamps.append(Stamp(art, place(width, 0)))
        width += art.box.width
    anchor_x = {"left": 0, "centre": width / 2, "right": width}[align]
    return Group(tuple(stamps), place(x, y, size / EM, 0, (anchor_x, CAP_HEIGHT * EM / 2)))


def paragraph(
    text: str,
    x: float,
    y: float,
    width: float,
    size: float,
    color: str = BLACK,
    weight: int = 500,
    font: Font = USUAL_FONT,
) -> tuple[Stamp, float]:
    """Wrapped text with its top left corner at (x, y), and its height."""
    art = lettering(text, color, font, weight, round(width / size, 2), "start")
    return Stamp(art, place(x, y, size / EM)), art.box.height * size / EM


def title_in(text: str, box: Box, color: str, font: Font = USUAL_FONT, most_size: float = 14) -> Stamp:
    """The text as large as fits the box, on as many lines as suits it."""

    def fit(lines: int) -> Stamp:
        art = lettering(wrapped(text, lines), color, font, 900)
        ink = bounds(art.items)
        scale = min(box.width / max(ink.width, 1), box.height / max(ink.height, 1), most_size / EM)
        return Stamp(art, place(*box.centre, scale, 0, ink.centre))

    return max(map(fit, range(1, 2 + min(3, text.count(" ")))), key=lambda stamp: stamp.matrix.scale)


def wrapped(text: str, lines: int) -> str:
    """Break at spaces, or between ideographs, into at most that many lines of even length."""
    if "\n" in text or lines <= 1:
        return text
    words = re.findall(r"[\u3040-\u9fff][、。，！？ーっゃゅょ]* *|[^ \u3040-\u9fff]+ *", text)
    for width in range(len(text) // lines, len(text) + 1):
        rows = [""]
        for word in words:
            if rows[-1] and len(rows[-1] + word.rstrip()) > width:
                rows.append("")
            rows[-1] += word
        if len(rows) <= lines:
            break
    return "\n".join(row.strip() for row in rows)


def printable(text: str, font: Font = USUAL_FONT) -> str:
    """For incidental text such as a footer: what no font can draw becomes a question mark."""

    def can_set(part: str) -> bool:
        try:
            return bool(lettering(part, font=font))
        except InputError:
            return False

    return text if can_set(text) else "".join(letter if can_set(letter) else "?" for letter in text)
