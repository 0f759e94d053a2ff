from functools import cache

import pytest

from tests.drawing.writers.reading import MIXED, mixed_artwork
from tests.support import build, cmyk_profile

PRINTINGS = {
    "rgb": ["output.formats=[pdf, svg]"],
    "cmyk": ["print.color=cmyk", "print.ink_limit=220"],
    "x-4 rgb": ["print.standard=pdf/x-4"],
    "x-4": ["print.standard=pdf/x-4", "print.color=cmyk", "print.ink_limit=220"],
    "x-1a": ["print.standard=pdf/x-1a", "print.ink_limit=220"],
}


@pytest.fixture(scope="session")
def printed(tmp_path_factory):
    """The mixed deck, built at most once in each of the PRINTINGS."""

    @cache
    def made(kind):
        profile = [] if kind == "rgb" else [f"print.profile={cmyk_profile()}"]
        small = "card.size=60", "sheet.paper=A5", "print.dpi=150", "output.formats=[pdf]"
        folder = mixed_artwork(tmp_path_factory.mktemp("mixed"))
        return build(folder, MIXED, *small, "extras=[legend, rules, box]", *profile, *PRINTINGS[kind])

    return made
