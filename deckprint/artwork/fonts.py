"""Fonts, and the typesetter that uses them."""

import atexit
import shutil
import tempfile
import unicodedata
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Literal

import typst

from deckprint.errors import InputError, nearest
from deckprint.support.file_kinds import FONT_FILES, is_path
from deckprint.support.files import Locator, read_bytes
from deckprint.support.saving import unique_path

BUILT_IN = "Nunito"
_MOST_FONT_BYTES = 200_000_000
_BUILT_IN_SCRIPTS = ("Latin", "Cyrillic", "")
_JAPANESE = ("Noto Sans CJK JP", "Hiragino Sans", "Yu Gothic")
_EAST_ASIAN = {
    "Hiragana": _JAPANESE,
    "Katakana": _JAPANESE,
    "Hangul": ("Noto Sans CJK KR", "Apple SD Gothic Neo", "Malgun Gothic"),
}
_OF_OTHER_SYSTEMS = {
    "Arabic": ("Geeza Pro", "Segoe UI", "DejaVu Sans"),
    "Hebrew": ("Arial Hebrew", "Segoe UI", "DejaVu Sans"),
    "Devanagari": ("Kohinoor Devanagari", "Nirmala UI"),
    "Greek": ("Noto Sans", "Helvetica Neue", "Segoe UI", "DejaVu Sans"),
}


@dataclass(frozen=True)
class Font:
    family: str = BUILT_IN
    folder: str | None = None  # holds the user's font file alone
    system: bool = False


def package_folder(name: str) -> Path:
    """Where a dependency keeps its data. Importing it would cost time for nothing."""
    spec = find_spec(name)
    assert spec and spec.origin, f"{name} is not installed"
    return Path(spec.origin).parent


def built_in_folder() -> Path:
    return package_folder("fontpkg_nunito") / "files"


def find_font(typed: str | None, locator: Locator) -> Font:
    """A font file, or the name of a font on this computer."""
    if typed is None or typed.lower() == BUILT_IN.lower():
        return Font()
    if is_path(typed, FONT_FILES):
        path = locator.existing(typed, "text.font")
        return _font_file(read_bytes(path, _MOST_FONT_BYTES), path.name)
    families = font_book(None, system=True).families()
    for family in families:
        if family.lower() == typed.lower():
            return Font(family, system=True)
    raise InputError("font-not-installed", "text.font", name=typed, nearest=nearest(typed, families))


def fonts_for_scripts(text: str) -> list[str]:
    """Families that shape the text's scripts well. Typst's own choice is any font that has the letters."""
    names = (unicodedata.name(letter, "") for letter in text if letter.isalpha())
    scripts = dict.fromkeys(name.partition(" ")[0].title() for name in names)
    wanted = [
        family
        for script in scripts
        if script not in _BUILT_IN_SCRIPTS
        for family in _EAST_ASIAN.get(script, (f"Noto Sans {script}", *_OF_OTHER_SYSTEMS.get(script, ())))
    ]
    installed = font_book(None, system=True).families() if wanted else []
    return [family for family in wanted if family in installed]


@cache
def _font_file(content: bytes, name: str) -> Font:
    """Typst takes folders only, so the file is copied to one, which lasts as long as the process."""
    try:
        folder = unique_path(Path(tempfile.gettempdir()), "deckprint-font-")
        folder.mkdir(mode=0o700)
        atexit.register(shutil.rmtree, folder, ignore_errors=True)
        (folder / "font.ttf").write_bytes(content)
    except OSError as error:
        raise InputError("font-not-copied", "text.font", name=name, reason=error.strerror) from None
    families = typst.Fonts(False, False, [str(folder)]).families()
    if not families:
        raise InputError("font-file-unusable", "text.font", name=name)
    return Font(families[0], str(folder))


@cache
def font_book(folder: str | None, system: bool) -> typst.Fonts:
    return typst.Fonts(system, True, [*filter(None, [folder]), str(built_in_folder())])


def typeset(program: str, inputs: dict[str, str], book: typst.Fonts, output: Literal["svg", "pdf"]) -> bytes:
    """Users' text goes in `inputs`, as data."""
    compiler = typst.Compiler(font_paths=book, ignore_system_fonts=True)
    source = program.encode()
    if output == "svg":
        result = compiler.compile(source, format="svg", sys_inputs=inputs)
    else:
        result = compiler.compile(source, sys_inputs=inputs, pdf_tags=False, timestamp=0)
    assert isinstance(result, bytes), "the programs make one page"
    return result
