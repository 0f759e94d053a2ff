import re

import pytest

from tests.designs.helpers import counts, design_of
from tests.support import ROOT

ROWS = re.findall(
    r"^\| `(.*)` \| (\d+) / (\d+) / (\d+) \|", (ROOT / "docs/mathematics.md").read_text("utf-8"), re.MULTILINE
)


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row[0])
def test_the_table_of_kinds_is_true(row):
    assert counts(design_of(row[0])) == tuple(map(int, row[1:]))
