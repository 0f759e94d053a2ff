"""Bingo and memory, read back by their symbols' colours."""

from collections import Counter
from itertools import chain

import numpy as np
import pytest

from deckprint import InputError
from deckprint.drawing.masks import regions
from deckprint.print.extras.games import BOARDS, dealt_boards
from tests.support import TINTS, build, pdf_pixels, tinted_pictures


def shown(image, count):
    """How often each of the tinted pictures is there."""
    masks = (np.abs(image - tint).max(2) < 6 for tint in TINTS[:count])
    return Counter({at: sum(part.area > 60 for part in regions(mask)) for at, mask in enumerate(masks)})


@pytest.mark.parametrize(("count", "cells"), [(7, 4), (12, 9), (20, 16), (57, 16)])
def test_all_boards_differ_and_share_the_symbols_evenly(count, cells):
    boards = dealt_boards(count, cells, seed=count)
    uses = Counter(chain(*boards))
    assert len(set(map(frozenset, boards))) == BOARDS and {len(set(board)) for board in boards} == {cells}
    assert len(uses) == count and max(uses.values()) - min(uses.values()) <= 3


def test_bingo_has_the_callers_cards_and_a_class_set_of_boards_without_fillers(tmp_path):
    tinted_pictures(tmp_path / "art", 12)
    pages = pdf_pixels(build(tmp_path, "symbols: art\nextras: [bingo]").folder / "bingo.pdf", 40)
    calls, boards = pages[:2], [half for page in pages[2:] for half in np.array_split(page, 2, axis=1)]
    assert sum((shown(page, 12) for page in calls), Counter()) == Counter(range(12))
    held = [frozenset(+shown(board, 12)) for board in boards]
    assert len(set(held)) == 32 and set(map(len, held)) == {9}


def test_memory_has_two_of_each_and_backs(tmp_path):
    tinted_pictures(tmp_path / "art", 6)
    pages = pdf_pixels(
        build(tmp_path, "symbols: art\nextras: [memory]\nback: '#101010'").folder / "memory.pdf", 40
    )
    assert sum((shown(page, 6) for page in pages[::2]), Counter()) == Counter(2 * [*range(6)])
    assert len(pages) == 4 and all((page.max(2) < 30).mean() > 0.4 for page in pages[1::2])


def test_memory_pairs_a_picture_with_its_word(tmp_path):
    tinted_pictures(tmp_path / "art", 3)
    symbols = ", ".join(f"{{faces: [word{at}, art/{at}.png]}}" for at in range(3))
    made = build(tmp_path, f"symbols: [{symbols}]\nextras: [memory]\ntext: {{color: '#ff00ff'}}")
    (page,) = pdf_pixels(made.folder / "memory.pdf", 60)
    words = [(np.abs(row - (255, 0, 255)).max(2) < 40).any() for row in np.array_split(page, 3)]
    assert shown(page, 3) == Counter(range(3)) and words == [True] * 3


def test_in_black_and_two_sided_no_board_is_on_the_back_of_another(tmp_path):
    made = build(
        tmp_path, "symbols: {theme: shapes}\nextras: [bingo, memory]\nback: true\nprint: {color: black}"
    )
    bingo, memory = (pdf_pixels(made.folder / f"{name}.pdf", 25) for name in ("bingo", "memory"))
    assert all((page.max(2) == page.min(2)).all() for page in bingo + memory)
    assert [page.min() == 255 for page in bingo[6:]] == [False, True] * 16


def test_three_symbols_are_too_few_for_bingo(tmp_path):
    with pytest.raises(InputError, match="at least 7 symbols"):
        build(tmp_path, "symbols: [a, b, c]\nextras: [bingo]")
