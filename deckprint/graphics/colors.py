"""Colours. Inside deckprint a colour is an sRGB string, "#rrggbb"."""

import re
from collections.abc import Iterable

from PIL import ImageColor

from deckprint.errors import BadValueError, nearest

BLACK = "#000000"
WHITE = "#ffffff"
INK = "#2b2540"  # the outline of the built-in artwork

# Colours that a child names differently, the most distinct first.
PALETTE = {
    "red": "#e32636",
    "blue": "#1f5fe0",
    "yellow": "#ffd21f",
    "green": "#1e9e3e",
    "orange": "#ff8a14",
    "purple": "#8a35c9",
    "pink": "#ff94cb",
    "grey": "#8d9199",
    "turquoise": "#35d6dc",
    "brown": "#85502a",
    "lime": "#b2e635",
    "black": "#33333b",
}
TEXT_COLORS = (
    "#d7263d", "#1f5fe0", "#17873a", "#e06c00", "#8a35c9", "#008a99", "#d6249a", "#85502a", "#232f73", "#6b7d00",
)  # fmt: skip


def parse_color(value: object) -> str:
    """Read a CSS name, hex code, rgb() or hsl()."""
    text = "".join(str(value).lower().split())
    if text.startswith("cmyk"):
        raise BadValueError("colour-as-inks", value=value)
    text = text.strip("“”‘’")  # as word processors type quotes
    if re.fullmatch(r"[0-9a-f]{6}", text):
        text = f"#{text}"
    text = re.sub(r"^(rgb|hsl)a\((.*),1(\.0*)?\)$", r"\1(\2)", text)  # in CSS, an alpha of 1 is solid
    if text in ("none", "transparent"):
        raise BadValueError("colour-transparent", value=value)
    try:
        channels = ImageColor.getrgb(text)
    except (ValueError, OverflowError):
        raise BadValueError(
            "not-a-colour", value=value, nearest=nearest(text[:40], ImageColor.colormap)
        ) from None
    if not all(0 <= channel <= 255 for channel in channels):
        raise BadValueError("colour-out-of-range", value=value)
    if channels[3:] not in ((), (255,)):
        raise BadValueError("colour-see-through", value=value, solid=to_hex(channels[:3]))
    return to_hex(channels[:3])


def to_hex(channels: Iterable[float]) -> str:
    return "#" + "".join(f"{round(channel):02x}" for channel in channels)


def to_rgb(color: str) -> tuple[int, int, int]:
    return int(color[1:3], 16), int(color[3:5], 16), int(color[5:7], 16)


def mix(color: str, other: str, share: float) -> str:
    """Move `share` of the way from one colour to the other."""
    return to_hex(a + (b - a) * share for a, b in zip(to_rgb(color), to_rgb(other), strict=True))


def luminance(color: str) -> float:
    red, green, blue = (
        level / 12.92 if level <= 0.04045 else ((level + 0.055) / 1.055) ** 2.4
        for level in (channel / 255 for channel in to_rgb(color))
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(color: str, other: str) -> float:
    """The WCAG contrast ratio, from 1 (none) to 21."""
    darker, lighter = sorted((luminance(color), luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def ink_on(ground: str) -> str:
    """Black or white, whichever reads better."""
    return WHITE if contrast(WHITE, ground) > 3.5 else BLACK


def soft_ink_on(ground: str) -> str:
    """As `ink_on`, with the artwork's own ink for black."""
    return WHITE if ink_on(ground) == WHITE else INK


def readable_on(color: str, ground: str, least: float = 3.0) -> str:
    """The colour, darkened or lightened just enough to be read on the ground."""
    shades = (mix(color, ink_on(ground), step / 20) for step in range(21))
    return next((shade for shade in shades if contrast(shade, ground) >= least), ink_on(ground))
