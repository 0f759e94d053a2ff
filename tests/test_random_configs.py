"""Any config gives a clear refusal, or a verified deck that can be reprinted, locked and played."""

import json
import random
from pathlib import Path

import openpyxl
import pytest
from PIL import Image, ImageDraw

from deckprint.apps.commands.lock import lock_deck
from deckprint.build import build_deck, check_deck
from deckprint.config.keys import all_keys
from deckprint.config.loading import load_config
from deckprint.messages.problems import InputError
from tests.crossing import DESIGNS, SHAPES, SYMBOLS, check_deck_and_reprint, stock_folder
from tests.support import cmyk_profile, write_config
from tests.symbols.photos.helpers import group_photo

CONFIG_COUNT, ROUNDS = 30, 3
BRAND = {"spot": "PANTONE 286 C", "cmyk": [100, 75, 0, 0]}
STYLE = {
    "background": ["keep", "remove", "subject"],
    "crop": ["circle", "square", "head"],
    "focus": ["auto", [0.2, 0.7]],
    "zoom": [2, [1.2, 3]],
    "outline": [True, "red"],
    "outline_width": [0.05],
    "tint": ["navy", "brand"],
    "doubtful": ["cut"],
}
ONE_PICTURE = STYLE | {"name": ["Gran"], "size": [1.4], "rank": ["largest"], "mask": ["mask.png"]}
POINTS = ("keep", "drop")  # they need the large model; test_pointing.py has them
COVER = {"text": ["Hi\nfor you"], "picture": ["3.jpg", "🦊"]}
ITEMS = [
    {"heads": "group.jpg", "names": ["Ann", "Bo"]},
    {"theme": "food"},
    {"draw": "clock 3:30"},
    {"math": r"\sqrt{2}", "color": "brand"},
    {"text": "бг", "language": "sr"},
    {"text": "un", "underline": True, "font": "Nunito"},
    {"faces": ["🐝", "bee"]},
    {"picture": "4.jpg"},
    {"folder": "more"},
    {"builtin": "pear"},
    {"file": "words.xlsx", "sheet": "Nouns", "header": True, "columns": ["A"], "key_column": 2},
    {"file": "words.csv", "delimiter": ";", "encoding": "cp1250", "as_typed": True},
    {"file": "named.csv", "header": False, "picture_columns": [1], "name_column": 2},
    *({"file": "4.jpg", key: values[-1]} for key, values in ONE_PICTURE.items()),
]
SETTINGS = {
    "name": ["<Ours> 🎉"], "seed": [-5, 0], "sets": [3], "language": ["pl", "fr"],
    "symbols": [SYMBOLS[:7], {"builtin": "shapes"}],
    "design.left_over": [["six"]], "design.filler": ["auto", {"theme": "food"}],
    "card.shape": SHAPES, "card.size": [20, 50, "3in", 120, "63x88"], "card.margin": [0, 8], "card.bleed": [0, 6],
    "card.background": ["black", "gold", "brand"], "card.corner_radius": [2, 9], "card.numbers": [True],
    "card.border.color": ["brand"], "card.border.width": [5], "card.border.enabled": [False],
    "card.image": [
        {"file": "3.jpg"}, {"file": "art/0.png", "size": 12, "at": [0, -20], "keep_clear": True},
    ],
    "layout.style": ["circles"], "layout.gap": [0, 7], "layout.size_ratio": [1, 4], "layout.rotation": [0, 45],
    "layout.fill": [0.1, 0.7], "layout.min_size": [6, 25], "layout.reshuffle": [{"2": 1}],
    **{f"pictures.{key}": values for key, values in STYLE.items()},
    "pictures.overrides": [
        *({"2.jpg": {key: values[0]}} for key, values in ONE_PICTURE.items()), {"2.jpg": {"skip": True}},
    ],
    "pictures.model": ["u2netp"], "pictures.strict": [False],
    "text.font": ["Nunito"], "text.color": ["brand"], "text.underline": ["always"], "text.language": ["de"],
    "text.spacing": [0, 3], "text.illustrate": [True, "only"], "text.pictures": [{"six": "🎲"}],
    "sheet.paper": ["A5", "Letter", "100x400mm"], "sheet.margin": [0, 15], "sheet.spacing": [0, 10],
    "sheet.marks": [["crop", "punch"], ["registration"]], "sheet.orientation": ["landscape"],
    "sheet.stagger": [False], "sheet.footer": [False],
    "back": [
        {"image": "3.jpg", "focus": "auto", "zoom": 0.5, "text": "Hi", "text_position": "bottom"},
        {"color": "brand", "pattern": True, "text_color": "gold", "duplex": "fold"},
        {"duplex": "short-edge", "offset": [1, -2]}, {"color": "red", "enabled": False},
    ],
    "print": [
        {"color": "black"}, {"color": "black", "flatten": True}, {"cut_contour": True, "page_order": "back-front"},
        {"cutter": "cricut"}, {"cutter": "silhouette"}, {"shop": "gamecrafter"}, {"shop": "printerstudio"},
        {"shop": "meinspiel", "profile": "cmyk.icc", "deck_sizes": [4, 7]},
        {"color": "cmyk", "standard": "pdfx-4", "profile": "cmyk.icc", "ink_limit": 280},
    ],
    "extras": [["legend", "proof"], ["rules", "title"], ["box", "label"], ["bingo", "memory"]],
    "rules": [{"format": "cards", "text": "# Hi 🎉\nPlay."}, {"file": "cards.txt"}],
    **{f"{extra}.{key}": values for extra in ("title", "box", "label") for key, values in COVER.items()},
    "box.paper": ["A3"], "box.color": ["brand"], "box.thickness": [0.5],
    "label.paper": ["A3"], "label.color": ["gold"], "label.diameter": [130], "label.height": [30],
    "label.thickness": [0.5],
    "output.formats": [["svg", "web"], ["pdf", "png", "cut"]],
}  # fmt: skip
LISTED_CARDS = {
    "kind": "custom", "file": "cards.xlsx", "form": "rows", "header": True, "labels": True, "sheet": "Cards",
}  # fmt: skip
MORE_DESIGNS = [
    {"design": LISTED_CARDS},
    {"design": {"kind": "custom", "file": "cards.txt", "delimiter": " ", "encoding": "cp1250"}},
    {"design": {"kind": "cyclic", "modulus": 7, "difference_set": [0, 1, 3]}},
]
ALWAYS = {
    "colors": {"brand": BRAND},
    "layout.effort": "draft",
    "print.dpi": 72,
    "output.formats": ["pdf", "web"],
}
AFTER_THE_LOCK = {"layout.moves": {"by": [0.01, 0], "turn": 0.1, "scale": 0.8}, "lock.replace": {}}


def dealt_configs():
    """Every value is dealt several times, so no key is left to chance."""
    chance = random.Random(1)
    configs = [{"items": []} for _ in range(CONFIG_COUNT)]
    for key, values in SETTINGS.items():
        for config, value in zip(chance.sample(configs, len(configs)), values * ROUNDS, strict=False):
            config[key] = value
    for config, item in zip(chance.sample(configs, len(configs)), ITEMS, strict=False):
        config["items"] = [item]
    designs = [*DESIGNS, *MORE_DESIGNS]
    return [(designs[at % len(designs)], config) for at, config in enumerate(configs)]


def nested(design, settings):
    config = json.loads(json.dumps(design))
    for key, value in sorted(json.loads(json.dumps(settings)).items()):
        *parents, last = key.split(".")
        section = config
        for parent in parents:
            section = section.setdefault(parent, {})
        section[last] = value
    return config


def keys_in(value, prefix=""):
    if isinstance(value, list):
        for item in value:
            yield from keys_in(item, prefix)
    elif isinstance(value, dict):
        for key, inner in value.items():
            own = prefix if prefix == "pictures.overrides." and "." in key else f"{prefix}{key}."
            yield own[:-1]
            yield from keys_in(inner, own)


def stock_more(folder):
    stock_folder(folder)
    (folder / "more").mkdir()
    Image.new("RGB", (200, 200), "teal").save(folder / "more/teal.png")
    group_photo((400, 300), [(200, 150)], 280).save(folder / "4.jpg")
    group_photo((700, 400), [(170, 200), (520, 200)], 300).rotate(2).save(folder / "group.jpg")
    mask = Image.new("L", (400, 300))
    ImageDraw.Draw(mask).ellipse((50, 20, 350, 280), 255)
    mask.save(folder / "mask.png")
    (folder / "cmyk.icc").write_bytes(cmyk_profile().read_bytes())
    (folder / "words.csv").write_bytes("żaba;frog\nkoń;horse\n".encode("cp1250"))
    (folder / "named.csv").write_text("🍋,lemon\n🍇,grapes\n", "utf-8")
    tables = {
        "words": ("Nouns", [["Wort", "English"], ["Mond", "moon"], ["Käse", "cheese"]]),
        "cards": ("Cards", [["Card", "One", "Two"], ["I", "a", "b"], ["II", "a", "c"], ["III", "b", "c"]]),
    }
    for name, (title, rows) in tables.items():
        book = openpyxl.Workbook()
        book.active.title = title
        for row in rows:
            book.active.append(row)
        book.save(folder / f"{name}.xlsx")


def loaded(design, settings):
    return load_config(write_config(Path.cwd(), json.dumps(nested(design, settings), ensure_ascii=False)))


def accepted(design, chosen):
    """Without what it refuses: a paper that a refusal names, or else the key most like the refusal's."""
    chosen = dict(chosen)
    symbols = [*chosen.pop("items"), *SYMBOLS]
    while True:
        settings = ALWAYS | {"symbols": symbols} | chosen
        try:
            check_deck(loaded(design, settings))
        except InputError as error:
            assert all(problem.key and "; " in problem.message for problem in error.problems), error
            assert chosen, error
            named = error.problems[0].key.split(".")
            likeness = {key: sum(map(str.__eq__, key.split("."), named)) for key in chosen}
            is_paper = "paper" in error.problems[0].facts and "sheet.paper" in chosen
            del chosen["sheet.paper" if is_paper else max(chosen, key=likeness.get)]
        else:
            return settings, chosen


def test_every_key_is_dealt():
    """A pictogram needs its library, which test_pictograms.py serves."""
    dealt = {
        "output.folder",
        "symbols.guess",
        "symbols.pictogram",
        "lock",
        *AFTER_THE_LOCK,
        *keys_in(nested({}, AFTER_THE_LOCK)),
    }
    for design, chosen in dealt_configs():
        dealt.update(keys_in(nested(design, ALWAYS | chosen)), keys_in(chosen["items"], "symbols."))
    # A cover's picture is written like any symbol.
    assert {key for key in all_keys() if ".picture." not in key and not key.endswith(POINTS)} <= dealt


@pytest.mark.parametrize(
    ("design", "chosen"), dealt_configs(), ids=[f"config {at}" for at in range(CONFIG_COUNT)]
)
@pytest.mark.sampled(1)
def test_a_random_config_is_built_reprinted_locked_and_changed(design, chosen, real, tmp_path):
    stock_more(tmp_path)
    settings, kept = accepted(design, chosen)
    assert len(kept) >= len(chosen) // 2
    made = build_deck(loaded(design, settings))
    check_deck_and_reprint(made)

    lock_deck(made.config)
    again = check_deck(made.config)
    assert (again.changed, again.deck.cards) == ((), made.deck.cards)
    first = json.loads((made.folder / "deck.json").read_text("utf-8"))["cards"][0]["placements"][-1]
    name = made.deck.symbols[first["symbol"]].faces[first["face"]].source.name
    moves = {"layout.moves": {"1": {name: AFTER_THE_LOCK["layout.moves"]}}}
    try:
        moved = check_deck(loaded(design, settings | moves))
    except InputError as error:
        assert all(problem.key.startswith("layout.moves") for problem in error.problems), error
    else:
        assert moved.changed == (1,) and moved.deck.cards[1:] == made.deck.cards[1:]
