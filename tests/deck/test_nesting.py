from itertools import combinations

import numpy as np
import pytest

from deckprint.messages.problems import InputError
from tests.print.measuring import page_pixels, patches, tinted
from tests.support import TINTS, build, tinted_pictures


@pytest.mark.parametrize("depth", [2, 3])
def test_a_card_shows_the_cards_of_the_level_below(tmp_path, depth):
    tinted_pictures(tmp_path / "pictures", 7)
    made = build(
        tmp_path, "symbols: pictures\ncard: {size: 150}\noutput: {formats: [pdf]}", f"design.depth={depth}"
    )
    counts = np.eye(7, dtype=int)
    for level in reversed(made.deck.levels):
        hands = [{placement.symbol for placement in card.placements} for card in level.cards]
        assert {len(one & other) for one, other in combinations(hands, 2)} == {1}
        counts = np.array([counts[list(hand)].sum(0) for hand in hands])
    pixels = page_pixels(made.folder / "cards.pdf")
    tints = [TINTS[int(symbol.name)] for symbol in made.deck.levels[-1].symbols]
    assert [len(patches(tinted(pixels, tint), least_area=1)) for tint in tints] == list(counts[0])
    assert counts[0].sum() == 3**depth


def test_files_grow_by_a_layer_for_each_level_and_tiny_symbols_get_a_warning(tmp_path):
    sizes, warnings = [], []
    for depth in (1, 5):
        made = build(tmp_path, "order: 2\nsymbols: {builtin: shapes}", f"design.depth={depth}")
        sizes.append(
            np.array([(made.folder / name).stat().st_size for name in ("sheets.pdf", "svg/sheet-01.svg")])
        )
        warnings.append(any("too small to print" in warning for warning in made.warnings))
    assert (sizes[1] < 5 * sizes[0]).all()
    assert warnings == [False, True]


def test_a_design_with_fewer_cards_than_symbols_cannot_be_nested(tmp_path):
    with pytest.raises(InputError, match="9 cards cannot serve as this deck's 12 symbols"):
        build(tmp_path, "order: 3\ndesign: {kind: affine, depth: 2}")
