"""resvg, which turns an SVG into pixels."""

import io
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import resvg_py
from PIL import Image
from PIL.PngImagePlugin import PngImageFile


def svg_pixels(svg: str, fonts: Path | None = None, families: Mapping[str, str] | None = None) -> Image.Image:
    """RGBA. Text needs a folder of `fonts`, and `families` for serif and the like. A bad SVG is a ValueError."""
    generic: dict[str, Any] = {f"{kind}_family": family for kind, family in (families or {}).items()}
    png = resvg_py.svg_to_bytes(
        svg_string=svg,
        dpi=96,
        skip_system_fonts=not fonts,
        font_dirs=[str(fonts)] if fonts else None,
        **generic,
    )
    return PngImageFile(io.BytesIO(bytes(png))).convert("RGBA")  # whatever Pillow's pixel limit is
