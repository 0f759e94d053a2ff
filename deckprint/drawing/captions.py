"""Placing lettering on a page."""

import re
from typing import Literal

from deckprint.drawing.colours import BLACK
from deckprint.drawing.fonts import Font
from deckprint.drawing.lettering import CAP_HEIGHT, EM, USUAL_FONT, lettering
from deckprint.drawing.shapes import Box, Group, Stamp, bounds, place
from deckprint.messages.problems import InputError

Align = Literal["left", "centre", "right"]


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
