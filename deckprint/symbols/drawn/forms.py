"""Reading what is to be drawn, such as "clock 3:30", and what it stands for."""

import re
import unicodedata
from fractions import Fraction
from typing import NamedTuple

from deckprint.config.presets import DRAWN_FORMS
from deckprint.drawing.colours import PALETTE, WHITE, parse_color
from deckprint.messages.problems import BadValueError, nearest

MOST_DOTS, MOST_PARTS = 20, 12
SHAPES = (
    "circle", "square", "triangle", "rectangle", "oval", "star", "heart", "rhombus", "pentagon", "hexagon", "octagon",
    "semicircle", "cross", "trapezium", "parallelogram",
)  # fmt: skip
POSITIONS = (
    "in", "on", "under", "above", "behind", "in front", "between", "next to", "outside", "around", "through", "left",
    "right", "near", "far",
)  # fmt: skip
COLOURS = PALETTE | {"white": WHITE, "black": "#111114", "light blue": "#9fd4ff", "light green": "#a9e88b"}
_COUNTED, _DIVIDED = ("dots", "tenframe", "tally"), ("pie", "bar")
_SPELLINGS = {
    "color": "colour",
    "ten frame": "tenframe",
    "ten-frame": "tenframe",
    "dot": "dots",
    "tallies": "tally",
}
_TIME = re.compile(r"([01]?\d|2[0-4])(?: ?[:.h] ?([0-5]\d)| ?h)? ?(?:[ap]\.?m\.?|o'clock|uhr|uur|h)?")
_FRACTION = re.compile(r"(\d{1,3}) ?/ ?(\d{1,3})|\$?\\[dt]?frac\{?(\d{1,3}?)\}?\{?(\d{1,3})\}?\$?")
_SHARE = re.compile(r"(\d{1,3}(?:[.,]\d{1,3})?) ?(%?)")


class Form(NamedTuple):
    name: str
    subject: str  # as it is usually written: "7", "3:30", "2/5", "hexagon"

    def __str__(self) -> str:
        return f"{self.name} {self.subject}"

    @property
    def numbers(self) -> list[int]:
        return [int(number) for number in re.findall(r"\d+", self.subject)]

    @property
    def colour(self) -> str:
        return COLOURS.get(self.subject) or parse_color(self.subject)

    @property
    def value(self) -> object:
        """Equal for two that show the same thing."""
        if self.name in ("shape", "position"):
            return self
        return self.colour if self.name == "colour" else value_of(self.subject)


def parsed(text: str) -> Form:
    typed = " ".join(text.casefold().split())
    for other, name in _SPELLINGS.items():
        typed = re.sub(rf"^{other}\b", name, typed)
    name, _, subject = typed.partition(" ")
    if name not in DRAWN_FORMS:
        raise BadValueError(
            "unknown-form", name=name[:40], forms=DRAWN_FORMS, nearest=nearest(name[:40], DRAWN_FORMS)
        )
    if not (form := in_form(name, subject)):
        raise BadValueError("not-drawable", subject=subject[:40], form=name, takes=takes(name))
    return form


def takes(name: str) -> str:
    if name in _COUNTED:
        return f"a whole number from {int(name == 'tally')} to {MOST_DOTS}"
    if name in _DIVIDED:
        return f"a fraction of a whole with up to {MOST_PARTS} parts, such as 2/5"
    named = {"shape": SHAPES, "position": POSITIONS}.get(name)
    return (
        ", ".join(named)
        if named
        else "a time, such as 3:30"
        if name == "clock"
        else "a colour's name or code"
    )


def in_form(name: str, text: str) -> Form | None:
    """None if that form cannot show it."""
    text = _plain(text)
    if name in _COUNTED:
        is_count = re.fullmatch("[0-9]{1,2}", text) and (name == "tally") <= int(text) <= MOST_DOTS
        return Form(name, str(int(text))) if is_count else None
    if name == "clock":
        time = _TIME.fullmatch(text)
        return time and Form(name, f"{int(time[1])}:{time[2] or '00'}")
    if name in _DIVIDED:
        filled, parts = _parts(text) or (1, 0)
        return Form(name, f"{filled}/{parts}") if filled <= parts and 0 < parts <= MOST_PARTS else None
    if name != "colour":
        return Form(name, text) if text in (SHAPES if name == "shape" else POSITIONS) else None
    try:
        return Form(name, text) if text in COLOURS or parse_color(text) else None
    except ValueError:
        return None


def value_of(text: str) -> object:
    """A number, or a time as a clock's face shows it. None for anything else."""
    text = _plain(text)
    if ":" in text and (time := _TIME.fullmatch(text)):
        return int(time[1]) % 12, time[2]
    parts = _parts(text)
    return Fraction(*parts) if parts and parts[1] else None


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold().replace("⁄", "/").replace("’", "'").strip()


def _parts(text: str) -> tuple[int, int] | None:
    """2/4 stays two of four; 50% and 0.5 are one of two."""
    if fraction := _FRACTION.fullmatch(text):
        filled, parts = map(int, filter(None, fraction.groups()))
        return filled, parts
    if share := _SHARE.fullmatch(text):
        return (Fraction(share[1].replace(",", ".")) / (100 if share[2] else 1)).as_integer_ratio()
    return None
