"""Lengths as people type them. Everything inside deckprint is in millimetres."""

import re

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
    """Read `85`, `8,5 cm`, `3.5"` or `1/8 in`. Raises ValueError with a message for the user."""
    if isinstance(value, int | float) and not isinstance(value, bool):
        length = float(value)
    else:
        number, unit = _split(value)
        length = number * _UNITS[unit or bare_unit]
    if not abs(length) <= LONGEST:
        raise ValueError(f"`{value}` is too long; the limit is {LONGEST:g}mm")
    return round(length, 6)


def parse_size(value: object) -> tuple[float, float]:
    """Read one length, or a width and a height such as `63x88mm`."""
    if isinstance(value, list | tuple):
        sides = list(value)
    else:
        sides = re.split(r"(?<![pP])[xX×*]", value) if isinstance(value, str) else [value]
    if len(sides) not in (1, 2):
        raise ValueError(f"`{value}` is not a size; write one length (85mm) or two (63x88mm)")
    shared_unit = _split(sides[-1])[1] if isinstance(sides[-1], str) else ""
    width, height = parse_length(sides[0], shared_unit), parse_length(sides[-1])
    if min(width, height) <= 0:
        raise ValueError(f"`{value}` must be larger than 0, such as 85mm")
    return width, height


def _split(value: object) -> tuple[float, str]:
    found = (
        _LENGTH.fullmatch(" ".join(value.lower().translate(_FRACTIONS).split()))
        if isinstance(value, str)
        else None
    )
    if not found or int(found["under"] or 1) == 0:
        raise ValueError(f"`{value}` is not a length; write it like 85mm, 8.5cm, 3.5in or 12pt")
    if found["unit"] not in _UNITS:
        raise ValueError(f"unknown unit `{found['unit']}` in `{value}`; use mm, cm, in or pt")
    decimal = found["decimal"]
    if decimal and re.fullmatch(r"[1-9]\d{0,2},\d{3}", decimal):
        readings = f"{decimal.replace(',', '.')} or {decimal.replace(',', '')}"
        raise ValueError(f"`{value}` can be read in two ways; write {readings}")
    if decimal:
        number = float(decimal.replace(",", "."))
    else:
        number = int(found["whole"] or 0) + int(found["over"]) / int(found["under"])
    return (-number if found["sign"] in ("-", "−") else number), found["unit"]
