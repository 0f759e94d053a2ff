import re
from pathlib import Path

import pytest

from deckprint.config.presets import DESIGN_KINDS
from tests.designs.helpers import counts, design_of
from tests.support import ROOT

ROWS = re.findall(
    r"^\| `(.*)` \| (\d+) / (\d+) / (\d+) \|", (ROOT / "docs/mathematics.md").read_text("utf-8"), re.MULTILINE
)


@pytest.fixture(autouse=True)
def custom_cards(in_own_folder):
    Path("cards.txt").write_text("a b\nb c\nc a")


def test_the_table_has_every_kind():
    assert {design_of(config).kind for config, *_ in ROWS} == set(DESIGN_KINDS)


def test_the_table_is_true():
    assert ROWS
    for config, *stated in ROWS:
        assert counts(design_of(config)) == tuple(map(int, stated)), config
