from itertools import combinations, pairwise

import pytest
import shapely

from tests.sheets.measuring import page_pixels, page_sizes, patches, tinted, within
from tests.support import TINTS, build, tinted_pictures


def test_every_symbol_is_shown_once_in_order_above_its_name(tmp_path):
    tinted_pictures(tmp_path / "pictures", 13)
    made = build(
        tmp_path, "symbols: pictures\nextras: [legend]\nback: {color: orange}\noutput: {formats: []}"
    )
    pixels = page_pixels(made.folder / "legend.pdf", scale=4)
    found = [patches(tinted(pixels, tint), 4, least_area=50) for tint in TINTS[:13]]
    assert [len(own) for own in found] == [1] * 13
    symbols = [own[0] for own in found]
    assert not any(shapely.dwithin(*pair, 2) for pair in combinations(symbols, 2))
    for one, following in pairwise(symbols):
        assert following.bounds[0] > one.bounds[2] or following.bounds[1] > one.bounds[3]
    for symbol in symbols:
        x, y = symbol.envelope.centroid.coords[0]
        assert tinted(within(pixels, shapely.box(x - 5, y + 14, x + 5, y + 22), 4), (0, 0, 0), 40).any()
    assert tinted(pixels[4 * 14, 4 * 100], (255, 165, 0))  # the heading has the back's colour


@pytest.mark.parametrize(("order", "pages"), [(2, 1), (3, 2)])
def test_symbols_that_would_be_too_small_take_more_pages(tmp_path, order, pages):
    text = f"order: {order}\nsymbols: {{builtin: shapes}}\nextras: [legend]\noutput: {{formats: []}}"
    assert page_sizes(build(tmp_path, text, "sheet.paper=A6").folder / "legend.pdf") == [(105, 148)] * pages
