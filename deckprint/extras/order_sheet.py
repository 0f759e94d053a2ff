"""The few facts that a print shop needs with the files."""

from collections.abc import Mapping

from deckprint.graphics.geometry import CardShape
from deckprint.support.units import MM_PER_INCH
from deckprint.wording.phrases import show_length, show_size


def in_both_units(width: float, height: float) -> str:
    return f"{show_size(width, height)} ({width / MM_PER_INCH:.3g} × {height / MM_PER_INCH:.3g} in)"


def trim_size(shape: CardShape) -> str:
    corners = (
        f", corner radius {show_length(shape.corner_radius)}"
        if shape.corner_radius and shape.name != "circle"
        else ""
    )
    return f"{shape.name}, {in_both_units(shape.width, shape.height)}{corners}"


def order_sheet(name: str, facts: Mapping[str, str]) -> str:
    lines = [f"{label + ':':<15}{value}" for label, value in facts.items() if value]
    return "\n".join([f"Print order: {name}", "", *lines, ""])
