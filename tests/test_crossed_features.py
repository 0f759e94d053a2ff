"""Every design and every shape, with the features that they are most likely to upset."""

import json

import pytest

from tests.crossing import DESIGNS, SHAPES, SYMBOLS, check_deck_and_reprint, stock_folder
from tests.support import build, cmyk_profile


@pytest.mark.parametrize("design", DESIGNS, ids=json.dumps)
@pytest.mark.sampled(2)
def test_every_design_with_words_and_photos(design, tmp_path):
    stock_folder(tmp_path)
    config = {**design, "symbols": SYMBOLS, "back": True, "extras": ["legend", "rules", "box"]}
    check_deck_and_reprint(build(tmp_path, json.dumps(config, ensure_ascii=False), "output.formats=pdf,web"))


@pytest.mark.parametrize("shop", ["gamecrafter", "drivethrucards"])
@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.sampled(2)
def test_every_shape_with_a_back_a_shop_and_cut_files(shape, shop, tmp_path):
    stock_folder(tmp_path)
    config = {
        "symbols": SYMBOLS[:2] + SYMBOLS[4:5],
        "card": {"shape": shape, "size": "40x56mm" if shape == "rectangle" else "45mm", "corner_radius": 3},
        "back": True,
        "sheet": {"paper": "A6"},
        "print": {
            "shop": shop,
            "dpi": 100,
            **({"profile": str(cmyk_profile())} if shop != "gamecrafter" else {}),
        },
        "output": {"formats": ["pdf", "png", "cut", "web"]},
    }
    made = build(tmp_path, json.dumps(config))
    check_deck_and_reprint(made)
    assert (made.folder / "cut/sheet.svg").read_text().count("<path") == min(
        3, len(made.outputs.settings.printing.imposition.slots)
    )
