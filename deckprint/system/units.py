"""Lengths as people type them. Everything inside deckprint is in millimetres."""

import re

from deckprint.messages.problems import BadValueError

MM_PER_INCH = 25.4
POINTS_PER_MM = 72 / MM_PER_INCH
LONGEST = 5000.0  # just under the largest page that PDF allows

_UNITS = {
    "": 1.0,
    **dict.fromkeys(["mm", "millimetres", "millimeters"], 1.0),
    **dict.fromkeys(["cm", "centimetres", "centimeters"], 10.0),
    **dict.fromkeys(["pt", "points"], 1 / POINTS_PER_MM),
    **dict.fromkeys(["in", "inch", "inches", '"', "''", "″", "”", "“"], MM_PER_INCH),
}
_FRACTIONS = str.maketrans({"½": " 1/2", "¼": " 1/4", "¾": " 3/4", "⅛": " 1/8"})
_LENGTH = re.compile(
    r"(?P<sign>[-+−]?)"
    r"(?:(?:(?P<whole>\d{1,9}) +)?(?P<over>\d{1,9})/(?P<under>\d{1,9})"
    r"|(?P<decimal>\d{1,9}(?:[.,]\d*)?|[.,]\d+))"
    r" *(?P<unit>[^\d .,/]*)",
    re.ASCII,
)


def parse_length(value: object, bare_unit: str = "") -> float:
    """Read `85`, `8,5 cm`, `3.5"` or `1/8 in`."""
    if isinstance(value, int | float) and not isinstance(value, bool):
        length = float(value)
    else:
        number, unit = _split(value)
        length = number * _UNITS[unit or bare_unit]
    if not abs(length) <= LONGEST:
        raise BadValueError("length-too-long", value=value, most=LONGEST)
    return round(length, 6)


def parse_size(value: object) -> tuple[float, float]:
    """Read one length, or a width and a height such as `63x88mm`."""
    if isinstance(value, list | tuple):
        sides = list(value)
    else:
        sides = re.split(r"(?<![pP])[xX×*]", value) if isinstance(value, str) else [value]
    if len(sides) not in (1, 2):
        raise BadValueError("not-a-size", value=value)
    shared_unit = _split(sides[-1])[1] if isinstance(sides[-1], str) else ""
    width, height = parse_length(sides[0], shared_unit), parse_length(sides[-1])
    if min(width, height) <= 0:
        raise BadValueError("size-not-positive", value=value)
    return width, height


def _split(value: object) -> tuple[float, str]:
    found = (
        _LENGTH.fullmatch(" ".join(value.lower().translate(_FRACTIONS).split()))
        if isinstance(value, str)
        else None
    )
    if not found or int(found["under"] or 1) == 0:
        raise BadValueError("not-a-length", value=value)
    if found["unit"] not in _UNITS:
        raise BadValueError("unknown-unit", value=value, unit=found["unit"])
    decimal = found["decimal"]
    if decimal and re.fullmatch(r"[1-9]\d{0,2},\d{3}", decimal):
        readings = decimal.replace(",", "."), decimal.replace(",", "")
        raise BadValueError("ambiguous-number", value=value, readings=readings)
    if decimal:
        number = float(decimal.replace(",", "."))
    else:
        number = int(found["whole"] or 0) + int(found["over"]) / int(found["under"])
    return (-number if found["sign"] in ("-", "−") else number), found["unit"]
