"""Typst, which sets text and formulas, and turns an SVG into a PDF."""

from functools import cache
from pathlib import Path
from typing import Literal

import typst

from deckprint.system.files import package_folder

FontBook = typst.Fonts
FontInfo = typst.FontInfo
TypstError = typst.TypstError


def built_in_folder() -> Path:
    return package_folder("fontpkg_nunito") / "files"


@cache
def font_book(folder: str | None, system: bool) -> typst.Fonts:
    return typst.Fonts(system, True, [*filter(None, [folder]), str(built_in_folder())])


def has_fonts(folder: Path) -> bool:
    return bool(typst.Fonts(False, False, [str(folder)]).families())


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
