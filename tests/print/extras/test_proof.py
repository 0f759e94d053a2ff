import re

import numpy as np
import pypdf

from deckprint.drawing.colours import to_rgb
from deckprint.drawing.masks import regions
from deckprint.print.extras.proof import SAFE_COLOR, TRIM_COLOR
from tests.deck.locking import logo, logo_project
from tests.support import TINTS, pdf_pixels


def fingerprint(project, *changes):
    project.build(*changes)
    code = re.search(
        r"Fingerprint: +([0-9A-F]{4}-[0-9A-F]{4})\n", (project.out / "order.txt").read_text("utf-8")
    )[1]
    assert code in pypdf.PdfReader(project.out / "proof.pdf").metadata.title
    return code


def test_the_proof_has_the_symbols_and_each_card_with_its_lines_at_true_size(tmp_path):
    project = logo_project(
        tmp_path, 7, extras=["proof", "rules"], rules={"format": "cards", "text": "Play."}, back="white"
    )
    project.build()
    _, symbols, *cards = pdf_pixels(project.out / "proof.pdf", 254)

    def near(page, color):
        return np.abs(page - color).max(2) < 40

    assert all(near(symbols, tint).sum() > 5000 for tint in TINTS[:7])
    rings = [
        (page, ring)
        for page in cards
        for ring in regions(near(page, to_rgb(TRIM_COLOR)))
        if ring.length > 1000
    ]
    assert len(rings) == 7 + 1 + 1  # with the rules and the back
    for page, ring in rings:
        left, top, right, bottom = map(int, ring.bounds)
        assert abs(right - left - 852) < 4
        safe = np.argwhere(near(page[top:bottom, left:right], to_rgb(SAFE_COLOR))) - (right - left) / 2
        assert abs(np.median(np.hypot(*safe.T)) - 395) < 3
        assert (page[bottom + 30 : bottom + 90, left:right].max(2) < 60).any()  # its name


def test_the_fingerprint_changes_with_what_shows_on_a_card_and_with_nothing_else(tmp_path):
    project = logo_project(tmp_path, 7, extras=["proof"])
    usual = fingerprint(project)
    assert (
        fingerprint(project, "sheet.paper=Letter", "name=Other", "pictures.overrides.logo1.name=One") == usual
    )
    others = [
        fingerprint(project, change)
        for change in ("seed=2", "card.background=ivory", "back=red", "back=blue")
    ]
    logo(tmp_path / "art/logo4.png", 20, 3, 4 / 3)
    assert len({usual, fingerprint(project), *others}) == 6
