"""Material for decks that cross many features, and the checks that each must pass."""

import json
from itertools import combinations

import numpy as np

from deckprint.apps.commands.reprint import reprint_cards
from deckprint.apps.commands.verify import inspect_file
from deckprint.print.cards import set_name
from tests.browser import photo
from tests.support import pdf_pixels, tinted_pictures

SHAPES = ["circle", "square", "rectangle", "hexagon", "pentagon"]
DESIGNS = [
    {"order": 2},
    {"order": 3, "cards": 4},
    {"order": 2, "design": {"kind": "affine"}},
    {"order": 2, "design": {"kind": "cyclic"}},
    {"symbols_per_card": 4, "design": {"matches": 2}},
    {"cards": 4, "design": {"kind": "subsets", "copies": 2}},
    {"cards": 5, "design": {"kind": "colourings"}},
    {"cards": 8, "design": {"kind": "triples"}},
    {"order": 2, "design": {"depth": 2}},
    {"order": 2, "design": {"leftovers": "decoys"}},
    {"order": 2, "design": {"faces": "split"}},
    {"design": {"kind": "custom", "file": "cards.txt"}},
]
SYMBOLS = [
    "0.jpg", "six", {"faces": ["1.jpg", "chat"]}, "🐙", "art/0.png", "a much longer phrase", "2.jpg",
    "6", "art/1.png", {"builtin": "owl"}, "<b>&", "9", "3.jpg", "=1+1", {"math": r"\frac12"},
]  # fmt: skip


def stock_folder(folder):
    tinted_pictures(folder / "art", 2)
    (folder / "cards.txt").write_text("a b c\na d e\nb d f\n")
    for number in range(4):
        (folder / f"{number}.jpg").write_bytes(photo(number, (400, 300))["buffer"])


def check_deck_and_reprint(made):
    stored = json.loads((made.folder / "deck.json").read_text("utf-8"))
    cards = [{placement["symbol"] for placement in card["placements"]} for card in stored["cards"]]
    shared = {len(set.intersection(*group)) for group in combinations(cards, stored["design"]["group"])}
    assert shared == {stored["design"]["matches"]}
    assert inspect_file(made.folder / "deck.json").ok

    is_padded = bool(
        made.outputs.settings.printing.deck_sizes
    )  # to a size that the shop sells, in a file for each set
    reprint_cards(
        made.folder / "deck.json", [len(cards)], sets=[set_name(0 if is_padded else made.config.sets - 1)]
    )
    if made.folder / "cards.pdf" in made.files:
        again, original = (pdf_pixels(made.folder / name, 40) for name in ("reprint/cards.pdf", "cards.pdf"))
        # A bitmap may be stored at a lower resolution when only its smaller placements are printed.
        if is_padded:
            again = again[:1]
        starts = range(len(original) - len(again) + 1)[0 if is_padded else -1 :]
        assert min(np.abs(np.array(again) - original[at : at + len(again)]).mean() for at in starts) < 1.5
    if "web" in stored["settings"]["output"]["formats"]:
        script = (made.folder / "web/deck.js").read_text()
        game = json.loads(script[script.index("{") : -2])
        assert game["cards"] == stored["cards"]
        assert all(
            (made.folder / "web" / face["url"]).exists() for one in game["symbols"] for face in one["faces"]
        )
