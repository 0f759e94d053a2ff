"""Paper sizes by name."""

from deckprint.errors import BadValueError, nearest
from deckprint.support.units import parse_size

PAPERS = {
    "A6": (105.0, 148.0),
    "A5": (148.0, 210.0),
    "A4": (210.0, 297.0),
    "A3": (297.0, 420.0),
    "A2": (420.0, 594.0),
    "A1": (594.0, 841.0),
    "A0": (841.0, 1189.0),
    "SRA4": (225.0, 320.0),
    "SRA3": (320.0, 450.0),
    "Letter": (215.9, 279.4),
    "Legal": (215.9, 355.6),
    "Tabloid": (279.4, 431.8),
}


def paper_name(value: object) -> str:
    """The usual spelling of a name, or a size in millimetres."""
    typed = "".join(str(value).upper().split()).removeprefix("US").removeprefix("DIN").lstrip("-")
    for name in PAPERS:
        if name.upper() == typed:
            return name
    if isinstance(value, list) or (typed[:1].isdigit() and any(sign in typed for sign in "X×*")):
        width, height = parse_size(value)
        return f"{width:g}x{height:g}mm"
    raise BadValueError(
        "unknown-paper", value=value, papers=list(PAPERS), nearest=nearest(typed[:40], PAPERS)
    )


def paper_size(name: str) -> tuple[float, float]:
    return PAPERS.get(name) or parse_size(name)
