"""Finding fonts, and which free one to install for a character that no font here has."""

import atexit
import io
import re
import shutil
import tempfile
import unicodedata
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from deckprint.engines.typst import FontInfo, font_book, has_fonts
from deckprint.messages.problems import InputError, nearest
from deckprint.system.cache import digest
from deckprint.system.file_kinds import FONT_FILES, is_path
from deckprint.system.files import Locator, read_bytes
from deckprint.system.saving import unique_path

BUILT_IN = "Nunito"
WEIGHT = 800  # of the words on a card
_NAME_IDS = 1, 4, 6  # in a font's table of names: its family, its full name, and that for PostScript
_MOST_FONT_BYTES = 200_000_000
_BUILT_IN_SCRIPTS = ("Latin", "Cyrillic", "")
_HAN_FONTS = {
    "ja": ("Noto Sans CJK JP", "Noto Sans JP", "Hiragino Sans", "Yu Gothic"),
    "ko": ("Noto Sans CJK KR", "Noto Sans KR", "Apple SD Gothic Neo", "Malgun Gothic"),
    "zh": ("Noto Sans CJK SC", "Noto Sans SC", "PingFang SC", "Microsoft YaHei"),
    "zh-TW": ("Noto Sans CJK TC", "Noto Sans TC", "PingFang TC", "Microsoft JhengHei"),
    "zh-HK": ("Noto Sans CJK HK", "Noto Sans HK", "PingFang HK", "Noto Sans CJK TC", "Microsoft JhengHei"),
}
_EAST_ASIAN = {"Hiragana": _HAN_FONTS["ja"], "Katakana": _HAN_FONTS["ja"], "Hangul": _HAN_FONTS["ko"]}
_OF_OTHER_SYSTEMS = {
    "Arabic": ("Geeza Pro", "Segoe UI", "DejaVu Sans"),
    "Hebrew": ("Arial Hebrew", "Segoe UI", "DejaVu Sans"),
    "Devanagari": ("Kohinoor Devanagari", "Nirmala UI"),
    "Greek": ("Noto Sans", "Helvetica Neue", "Segoe UI", "DejaVu Sans"),
}

_BY_SCRIPT = {
    **dict.fromkeys(("Bopomofo", "Han", "Hangul", "Hiragana", "Katakana"), "Noto Sans CJK"),
    **dict.fromkeys(("Cyrillic", "Greek", "Inherited", "Latin"), "Noto Sans"),
    "Braille": "Noto Sans Symbols 2",
    "Nko": "Noto Sans NKo",
    "Tibetan": "Noto Serif Tibetan",
}


@dataclass(frozen=True)
class Font:
    family: str = BUILT_IN
    folder: str | None = None  # holds the user's font file alone
    system: bool = False
    language: str | None = None  # a tag; it chooses among a letter's regional forms
    is_style_of_built_in: bool = False


def find_font(typed: str | None, locator: Locator) -> Font:
    """A font file, or the name of a font on this computer."""
    if typed is None or typed.lower() == BUILT_IN.lower():
        return Font()
    if is_path(typed, FONT_FILES):
        path = locator.existing(typed, "text.font")
        return _font_file(read_bytes(path, _MOST_FONT_BYTES), path.name)
    return _installed(typed)


@cache
def _installed(typed: str) -> Font:
    """Typst drops words such as Condensed from a family's name, and so merges Roboto Condensed with Roboto."""
    book, wanted = font_book(None, system=True), _squeezed(typed)
    variants = {
        variant: _names_of(variant)
        for variant in book.fonts()
        if wanted.startswith(_squeezed(variant.family))
    }
    merged = [variant for variant in variants if _squeezed(variant.family) == wanted]
    own = [variant for variant, names in variants.items() if wanted in names]
    # Styles of another width lose to those of the usual one anyway.
    if merged and (not own or all(variant in own for variant in merged if variant.stretch == 1)):
        return Font(merged[0].family, system=True)
    if not own:
        raise InputError(
            "font-not-installed", "text.font", name=typed, nearest=nearest(typed, book.families())
        )
    best = min(
        own,
        key=lambda variant: (
            variant.style != "normal",
            abs(variant.stretch - 1),
            abs(variant.weight - WEIGHT),
            variant.path,
        ),
    )
    path = Path(best.path or "")
    return replace(_font_file(read_bytes(path, _MOST_FONT_BYTES), path.name, best.index), system=True)


def _names_of(variant: FontInfo) -> set[str]:
    """As the font's own file and a word processor's menu have them."""
    from fontTools.ttLib import TTFont, TTLibError  # slow to load

    with (
        suppress(OSError, TTLibError, KeyError),
        TTFont(variant.path or "", fontNumber=variant.index, lazy=True) as font,
    ):
        table = font["name"]
        family = table.getBestFamilyName() or ""
        names = [table.getDebugName(number) or "" for number in _NAME_IDS]
        styles = "", table.getBestSubFamilyName() or "", "" if variant.style == "normal" else "italic"
        return set(map(_squeezed, [*names, *(family + style for style in styles)]))
    return set()


def _squeezed(name: str) -> str:
    return re.sub(r"[\s_-]", "", name).casefold()


def writing_of(tag: str | None) -> tuple[str, str | None]:
    """The language and the region that decide a letter's form. Traditional Chinese is Taiwan's, unless told."""
    language, *rest = (tag or "en").split("-")
    if language in ("zh", "yue"):
        is_of_hong_kong = language == "yue" or {"HK", "MO"} & set(rest)
        region = "HK" if is_of_hong_kong else "TW" if {"Hant", "TW"} & set(rest) else None
        return "zh", None if "Hans" in rest else region
    return language, None


def han_fonts(tag: str | None) -> tuple[str, ...]:
    return _HAN_FONTS.get("-".join(filter(None, writing_of(tag))), ())


def fonts_for_scripts(text: str, language: str | None = None) -> list[str]:
    """Families that shape the text's scripts well. Typst's own choice is any font that has the letters."""
    names = (unicodedata.name(letter, "") for letter in text if letter.isalpha())
    scripts = dict.fromkeys(name.partition(" ")[0].title() for name in names)
    wanted = list(han_fonts(language)) if "Cjk" in scripts else []
    wanted += [
        family
        for script in scripts
        if script not in _BUILT_IN_SCRIPTS
        for family in _EAST_ASIAN.get(script, (f"Noto Sans {script}", *_OF_OTHER_SYSTEMS.get(script, ())))
    ]
    installed = font_book(None, system=True).families() if wanted else []
    return [family for family in wanted if family in installed]


@cache
def _font_file(content: bytes, name: str, index: int = 0) -> Font:
    """Typst takes folders only, so the file is copied to one, which lasts as long as the process."""
    family = f"Own {digest(content, index)} font"
    content, former = _renamed(content, index, family, name)
    try:
        folder = unique_path(Path(tempfile.gettempdir()), "deckprint-font-")
        folder.mkdir(mode=0o700)
        atexit.register(shutil.rmtree, folder, ignore_errors=True)
        (folder / "font.ttf").write_bytes(content)
    except OSError as error:
        raise InputError("font-not-copied", "text.font", name=name, reason=error.strerror) from None
    if not has_fonts(folder):
        raise InputError("font-file-unusable", "text.font", name=name)
    return Font(family, str(folder), is_style_of_built_in=former == BUILT_IN)


def _renamed(content: bytes, index: int, family: str, name: str) -> tuple[bytes, str]:
    """In a family of its own, Typst cannot prefer a relative to it. Also gives the family that it had."""
    from fontTools.ttLib import TTFont  # slow to load

    stream = io.BytesIO()
    try:
        font = TTFont(io.BytesIO(content), fontNumber=index, recalcBBoxes=False, recalcTimestamp=False)
        former = font["name"].getBestFamilyName()
        for number in (*_NAME_IDS, 16):
            font["name"].removeNames(nameID=number)
            font["name"].setName(family.replace(" ", "") if number == 6 else family, number, 3, 1, 0x409)
        font.flavor = None
        font.save(stream)
    except Exception:  # a damaged font can raise anything
        raise InputError("font-file-unusable", "text.font", name=name) from None
    return stream.getvalue(), former


def font_for(letter: str) -> str | None:
    """None for control, private and unassigned characters, which no usual font has."""
    # Its tables are slow to load, and only an error needs them.
    from fontTools.unicodedata import block, script, script_name

    name, category = script_name(script(letter)), unicodedata.category(letter)
    if name == "Unknown" or category == "Cc":
        return None
    if name != "Common":
        return _BY_SCRIPT.get(name, f"Noto Sans {name}")
    if unicodedata.east_asian_width(letter) in ("W", "F", "H"):
        return _BY_SCRIPT["Han"]
    if category == "Sm" or "Mathematical" in block(letter):
        return "Noto Sans Math"
    if "Musical" in block(letter):
        return "Noto Music"
    return "Noto Sans Symbols 2" if category == "So" else "Noto Sans"
