"""Colours that are given as inks: how they look on a screen, and how a config and deck.json write them.

That is cmyk(100, 75, 0, 0), or {spot: ..., cmyk: [...], rgb: ...}.
"""

import math
import re
from collections.abc import Callable, Mapping
from itertools import product
from math import prod
from typing import NamedTuple, Self

from deckprint.messages.problems import BadValueError, nearest

Cmyk = tuple[float, ...]  # four percentages

# Each solid overprint on coated paper as sRGB, with black counting fastest and cyan slowest.
# A level below zero is one that no screen reaches, so tints of it lose that channel early.
_OVERPRINTS = (
    (255, 255, 255), (35, 31, 32), (255, 242, 0), (28, 26, 0),
    (236, 0, 140), (35, 0, 0), (237, 28, 36), (34, 0, 0),
    (-60, 174, 239), (-20, 14, 35), (-40, 166, 80), (-20, 18, 0),
    (36, 48, 143), (0, 0, 1), (54, 54, 57), (0, 0, 0),
)  # fmt: skip
_TONE_CURVES = (1.1, 1.2, 1.25, 1.0)  # exponents, since a coloured halftone looks lighter than the mean

_KEYS = ("cmyk", "spot", "rgb")


class Plate(NamedTuple):
    name: str
    cmyk: Cmyk  # what stands in for it where it has no plate of its own


PROCESS = (
    Plate("Cyan", (100, 0, 0, 0)),
    Plate("Magenta", (0, 100, 0, 0)),
    Plate("Yellow", (0, 0, 100, 0)),
    Plate("Black", (0, 0, 0, 100)),
)
BLACK_PLATE = PROCESS[-1]

Coverage = Mapping[Plate, float]  # in percent; a plate without ink is left out


class Ink(str):
    """As text it is its look on a screen, "#rrggbb", so that only a press need know of inks.

    It equals no other colour with that look, and its repr is complete, as cache keys need.
    """

    coverage: Coverage
    is_mixed: bool  # deckprint made it, so an ink limit may change it

    def __new__(cls, look: str, coverage: Coverage, is_mixed: bool = False) -> Self:
        ink = super().__new__(cls, look)
        ink.coverage = {plate: float(amount) for plate, amount in sorted(coverage.items()) if amount}
        ink.is_mixed = is_mixed
        return ink

    @property
    def look(self) -> str:
        return str.__str__(self)

    @property
    def spots(self) -> list[Plate]:
        return [plate for plate in self.coverage if plate not in PROCESS]

    def __reduce__(self) -> tuple[type[Self], tuple[object, ...]]:
        return type(self), (self.look, self.coverage, self.is_mixed)

    def __repr__(self) -> str:
        return f"Ink({self.look!r}, {self.coverage}, {self.is_mixed})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Ink) and self.__reduce__() == other.__reduce__()

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash((self.look, *self.coverage.items()))


def screen_levels(cmyk: Cmyk) -> list[float]:
    """Neugebauer's model: the halftone dots overlap at random, and the eye averages the overprints."""
    covered = [(amount / 100) ** curve for amount, curve in zip(cmyk, _TONE_CURVES, strict=True)]
    areas = list(map(prod, product(*((1 - share, share) for share in covered))))
    return [
        max(0.0, sum(area * level for area, level in zip(areas, channel, strict=True)))
        for channel in zip(*_OVERPRINTS, strict=True)
    ]


def plates_for(*coverages: Coverage) -> tuple[Plate, ...]:
    """All four process plates, unless there is a spot colour; then only those that have ink."""
    used = {plate for coverage in coverages for plate in coverage}
    spots = sorted(used.difference(PROCESS))
    return (*(plate for plate in PROCESS if plate in used or not spots), *spots)


# A PDF gives the first two a meaning of its own, and the cut lines have the third.
_TAKEN_NAMES = ("all", "none", "cutcontour", *(plate.name.lower() for plate in PROCESS))
_MOST_NAME_BYTES = 127  # of a name in a PDF
_DECIMALS = 2  # of a percentage


def parse_ink(fields: Mapping[str, object], parse_look: Callable[[object], str]) -> Ink:
    for key in fields:
        if key not in _KEYS:
            raise BadValueError("ink-key-unknown", name=key, nearest=nearest(str(key)[:40], _KEYS))
    if fields.get("cmyk") in (None, ""):
        raise BadValueError("ink-lacks-cmyk")
    cmyk = _percentages(fields["cmyk"])
    look = parse_look(fields.get("rgb") or "#" + bytes(map(round, screen_levels(cmyk))).hex())
    if "spot" in fields:
        return Ink(look, {Plate(_spot_name(fields["spot"]), cmyk): 100})
    return Ink(look, dict(zip(PROCESS, cmyk, strict=True)))


def ink_fields(ink: Ink) -> dict[str, object]:
    """What `parse_ink` reads as this ink, which was typed and not mixed."""
    if ink.spots:
        return {"spot": ink.spots[0].name, "cmyk": list(ink.spots[0].cmyk), "rgb": ink.look}
    return {"cmyk": [ink.coverage.get(plate, 0.0) for plate in PROCESS], "rgb": ink.look}


def with_inks_spelled_out(value: object) -> object:
    """For JSON, which would keep only an ink's look."""
    if isinstance(value, dict):
        return {key: with_inks_spelled_out(entry) for key, entry in value.items()}
    if isinstance(value, list | tuple):
        return list(map(with_inks_spelled_out, value))
    return ink_fields(value) if isinstance(value, Ink) else value


def _percentages(value: object) -> Cmyk:
    typed = ", ".join(map(str, value)) if isinstance(value, list | tuple) else str(value).strip()
    if typed.count("(") > typed.count(")"):  # between braces or brackets, YAML ends a value at a comma
        raise BadValueError("ink-cut-short", value=typed)
    called = re.fullmatch(r"cmyk\s*\((.*)\)", typed, re.IGNORECASE)
    try:
        amounts = [float(part) for part in re.findall(r"[^\s,/%]+", called[1] if called else typed)]
    except ValueError:
        amounts = []
    if len(amounts) != len(PROCESS) or not all(math.isfinite(one) and 0 <= one <= 100 for one in amounts):
        raise BadValueError("not-inks", value=typed)
    if max(amounts) <= 1 and any(amounts) and "%" not in typed and not _is_stored(value):
        raise BadValueError("inks-as-fractions", value=typed)
    return tuple(abs(round(amount, _DECIMALS)) for amount in amounts)


def _is_stored(value: object) -> bool:
    """YAML gives text; numbers come from deck.json or from a program."""
    return isinstance(value, list | tuple) and not any(isinstance(part, str) for part in value)


def _spot_name(value: object) -> str:
    name = " ".join(str(value).split()) if isinstance(value, str | int) else ""
    # In a PDF a slash starts the next name, and reportlab does not escape it.
    if not name or not name.isprintable() or "/" in name or len(name.encode()) > _MOST_NAME_BYTES:
        raise BadValueError("not-a-spot-name")
    if name.lower() in _TAKEN_NAMES:
        raise BadValueError("spot-name-taken", name=name)
    return name
