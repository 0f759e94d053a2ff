"""Colours. Inside deckprint a colour is an sRGB string, "#rrggbb", which may be an `Ink` as well."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar

import numpy as np
from numpy.typing import NDArray
from PIL import ImageColor

from deckprint.drawing.geometry import Floats
from deckprint.drawing.inks import BLACK_PLATE, Coverage, Ink, parse_ink
from deckprint.messages.problems import BadValueError, nearest

BLACK = "#000000"
WHITE = "#ffffff"
KEYLINE = "#8d9199"  # a thin edge around what is white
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
# What drawing programs make of pure black ink when they export RGB, in America and in Europe.
EXPORTED_BLACKS = ("#231f20", "#1d1d1b")

_QUOTES = "“”‘’"  # as word processors type them
# A config's shorthands read colours too, and nothing can be passed to them.
_own_names: ContextVar[Mapping[str, str] | None] = ContextVar("own_names", default=None)


@contextmanager
def naming(colors: Mapping[str, str]) -> Iterator[None]:
    """Within it, `parse_color` knows these names too, and prefers them to those of CSS."""
    token = _own_names.set(colors)
    try:
        yield
    finally:
        _own_names.reset(token)


def name_key(name: str) -> str:
    """The same however it is spelled. A config's keys lose the u of "colour" when they are read."""
    return "".join(name.lower().split()).strip(_QUOTES).replace("colour", "color")


def parse_color(value: object) -> str:
    """Read a name, a hex code, rgb(), hsl(), cmyk(), or an ink's fields."""
    if isinstance(value, Ink):
        return value
    if isinstance(value, Mapping):
        return parse_ink(value, parse_color)
    text, own = name_key(str(value)), _own_names.get() or {}
    for name, color in own.items():
        if name_key(name) == text and not text.startswith("#"):
            return color
    if text.startswith("cmyk"):
        return parse_ink({"cmyk": str(value).strip().strip(_QUOTES)}, parse_color)
    if text.startswith(("pantone", "pms", "hks")):
        raise BadValueError("spot-not-named", value=value)
    if re.fullmatch(r"[0-9a-f]{6}", text):
        text = f"#{text}"
    text = re.sub(r"^(rgb|hsl)a\((.*),1(\.0*)?\)$", r"\1(\2)", text)  # in CSS, an alpha of 1 is solid
    if text in ("none", "transparent"):
        raise BadValueError("colour-transparent", value=value)
    try:
        channels = ImageColor.getrgb(text)
    except (ValueError, OverflowError):
        raise BadValueError(
            "not-a-colour", value=value, nearest=nearest(text[:40], [*ImageColor.colormap, *own])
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
    """Move `share` of the way from one colour to the other. Inks, and inks with greys, keep to their plates."""
    if share in (0, 1) or color == other:
        return other if share else color
    look = to_hex(a + (b - a) * share for a, b in zip(to_rgb(color), to_rgb(other), strict=True))
    if not isinstance(color, Ink) and not isinstance(other, Ink):
        return look
    if color == BLACK:
        color, other, share = other, color, 1 - share
    start, end = coverage_of(color), coverage_of(other)
    if start is None or end is None:
        return look
    if other == BLACK:  # black darkens an ink by lying on it, and not by taking its place
        end = {**start, **end}
    amounts = {
        plate: start.get(plate, 0) * (1 - share) + end.get(plate, 0) * share for plate in {*start, *end}
    }
    return Ink(look, {plate: round(amount, 1) for plate, amount in amounts.items()}, is_mixed=True)


def coverage_of(color: str) -> Coverage | None:
    """The plates that print it without a profile: an ink's own, or black alone for black and grey."""
    if isinstance(color, Ink):
        return color.coverage
    red, green, blue = (0, 0, 0) if color in EXPORTED_BLACKS else to_rgb(color)
    if not red == green == blue:
        return None
    return {BLACK_PLATE: round(100 - red / 2.55, 1)} if color != WHITE else {}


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


def _light(level: Floats) -> Floats:
    return np.where(level <= 0.04045, level / 12.92, ((level + 0.055) / 1.055) ** 2.4)


_LIGHT = _light(np.arange(256) / 255)


def lab(rgb: NDArray[np.uint8] | Sequence[int]) -> Floats:
    """CIELAB, in which distance is roughly the difference that the eye sees."""
    level = np.asarray(rgb)
    light = _LIGHT[level] if level.dtype == np.uint8 else _light(level / 255)
    xyz = light @ np.array([[0.4339, 0.2126, 0.0177], [0.3762, 0.7152, 0.1095], [0.1899, 0.0722, 0.8728]])
    x, y, z = np.moveaxis(np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116), -1, 0)
    return np.stack([116 * y - 16, 500 * (x - y), 200 * (y - z)], axis=-1)
