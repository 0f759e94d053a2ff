"""From a list of words to sets of picture cards and word cards, in black and white."""

import json
import re
from collections import Counter
from itertools import combinations, product

import numpy as np
import openpyxl
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from deckprint.apps.commands.build import deck_lines
from deckprint.apps.commands.reprint import reprint_cards
from deckprint.build import build_deck, make_design
from deckprint.config.loading import load_config, parse_config
from deckprint.drawing.geometry import placed
from deckprint.messages.problems import InputError
from tests.support import ROOT, build, pdf_pixels, tinted_pictures, write_config

NOUNS = (ROOT / "configs/german-nouns.txt").read_text("utf-8").splitlines()
SIX_LINES = """\
symbols: words.xlsx
language: de
text: {illustrate: true}
design: {faces: split}
print: {color: black}
sets: 6
"""
PAIRS = (
    "symbols: ["
    + ", ".join(f"{{faces: [w{at}, {sign}]}}" for at, sign in enumerate("🐕🐈🐙🚀🍎🌵🎸🎈👑🧲💎🚲🔥"))
    + "]\n"
)


@pytest.fixture(scope="module")
def class_set(tmp_path_factory):
    folder, book = tmp_path_factory.mktemp("class"), openpyxl.Workbook()
    for word in ("Wort", *NOUNS):
        book.active.append([word])
    book.save(folder / "words.xlsx")
    config = load_config(write_config(folder, SIX_LINES), ["output.formats=pdf", "layout.effort=draft"])
    return build_deck(config, folder / "out")


def test_every_match_between_the_piles_is_picture_to_word(class_set):
    stored = json.loads((class_set.folder / "deck.json").read_text("utf-8"))
    cards = [
        {
            at["symbol"]: stored["symbols"][at["symbol"]]["faces"][at["face"]]["source"]["kind"]
            for at in card["placements"]
        }
        for card in stored["cards"]
    ]
    pictures, words = cards[:16], cards[16:]
    assert (stored["design"]["first_pile"], len(words), class_set.warnings) == (16, 15, ())
    assert {kind for card in words for kind in card.values()} == {"text"}
    assert {kind for card in pictures for kind in card.values()} == {"emoji", "builtin"}
    assert {len(one.keys() & other.keys()) for one, other in product(pictures, words)} == {1}
    assert set().union(*pictures) == set().union(*words) == set(range(31))
    assert "16 plain cards and 15 with a dotted edge; 100%" in "\n".join(deck_lines(class_set))


def test_six_sets_fill_31_sheets_and_survive_a_threshold(class_set):
    sheets = pdf_pixels(class_set.folder / "sheets.pdf", 25)
    assert len(sheets) == 31
    for sheet, slot in product(sheets, class_set.outputs.settings.printing.imposition.slots):
        x, y = (round(at * 25 / 25.4) for at in slot[:2])
        assert sheet[y - 20 : y + 20, x - 20 : x + 20].min() < 200
    assert max(np.ptp(sheet, axis=2).max() for sheet in sheets) == 0


def test_each_picture_is_whole_after_a_threshold_and_takes_little_toner(class_set):
    dpi, deck = 150, class_set.deck
    reprint_cards(class_set.folder / "deck.json", range(1, 17), sets=["c"])
    for card, page in zip(deck.cards, pdf_pixels(class_set.folder / "reprint/cards.pdf", dpi), strict=False):
        rows, columns = np.nonzero(page.mean(2) < 128)
        black = (np.column_stack([columns, rows]) + 0.5) * 25.4 / dpi - 91 / 2
        assert len(black) < 0.2 * page[..., 0].size
        for at, room in zip(
            card.placements,
            placed([deck.face(at).outline for at in card.placements], card.poses),
            strict=True,
        ):
            ink = shapely.MultiPoint(black[shapely.contains_xy(room, *black.T)])
            assert ink.convex_hull.area > 0.85 * room.convex_hull.area, deck.face(at).source.name


@pytest.mark.parametrize("shape", ["circle", "rectangle", "hexagon", "pentagon"])
@pytest.mark.sampled(1)
def test_sets_differ_only_by_a_small_mark_that_keeps_out_of_the_symbols_room(shape, tmp_path):
    config = f"order: 2\ncards: 2\ncard: {{shape: {shape}}}\noutput: {{formats: pdf}}\n"
    plain = pdf_pixels(build(tmp_path, config).folder / "cards.pdf", 200)[0]
    made = build(tmp_path, f"{config}sets: 10")
    marks = [
        (page != plain).any(2) & (page.mean(2) < 128)
        for page in pdf_pixels(made.folder / "cards.pdf", 200)[::2]
    ]
    assert len(marks) == 10 and all((one ^ other).sum() > 25 for one, other in combinations(marks, 2))
    points = (np.argwhere(np.any(marks, 0))[:, ::-1] + 0.5) * 25.4 / 200 - np.divide(
        made.outputs.settings.card.page_size, 2
    )
    assert not shapely.contains_xy(made.deck.room.shape.polygon(-3.15), *points.T).any()
    assert shapely.contains_xy(made.deck.room.shape.polygon(-0.5), *points.T).all()


def test_each_set_has_its_own_title_card_and_files_and_can_be_reprinted_alone(tmp_path):
    made = build(tmp_path, "order: 2\nsets: 3\nextras: [title]\nback: true\noutput: {formats: [pdf, svg]}")
    assert (
        len(pdf_pixels(made.folder / "sheets.pdf", 10)) == 2 * 4 == 2 * made.outputs.settings.sheet_count(7)
    )
    assert {"set-A-card-001.svg", "set-C-title.svg", "back.svg"} <= {path.name for path in made.files}
    reprint_cards(made.folder / "deck.json", [5], sets=["B"])
    (again,) = pdf_pixels(made.folder / "reprint/cards.pdf")
    assert [at for at, page in enumerate(pdf_pixels(made.folder / "cards.pdf")) if (page == again).all()] == [
        11
    ]
    with pytest.raises(InputError, match="no set D; its sets are A to C"):
        reprint_cards(made.folder / "deck.json", [5], sets=["D"])


@settings(max_examples=15)
@given(st.sampled_from([3, 4, 5, 7, 9]), st.integers(0, 999))
def test_every_symbol_is_in_both_piles_about_equally(order, seed):
    text = f"order: {order}\nseed: {seed}\ndesign: {{faces: split}}"
    design = make_design(parse_config(text, ROOT / "deck.yaml"))
    first = Counter(symbol for card in design.cards[: design.first_pile] for symbol in card)
    assert len(first) == design.symbol_count and max(first.values()) <= order
    assert max(abs(2 * count - order - 1) for count in first.values()) <= 2 * order**0.5


def test_the_second_pile_has_dots_at_its_edge_and_one_language(tmp_path):
    (tmp_path / "list.csv").write_text("\n".join(f"en{at},fr{at},de{at}" for at in range(7)))
    made = build(tmp_path, "symbols: list.csv\ndesign: {faces: split}")
    shown = [{made.deck.face(at).source.value[:2] for at in card.placements} for card in made.deck.cards]
    assert shown == [{"en"}] * 4 + [{"fr"}] * 3
    pages = pdf_pixels(made.folder / "cards.pdf", 150)
    reach = np.hypot(*(np.indices(pages[0].shape[:2]) * 25.4 / 150 - 45.5))
    assert [bool(page[reach > 40].min() < 100) for page in pages] == [False] * 4 + [True] * 3


def test_named_pictures_get_their_names_as_words(tmp_path):
    folder = tinted_pictures(tmp_path / "art", 7)
    for at, name in enumerate(["cat", "sea_lion", "hen", "owl", "ant", "bee", "IMG_2041"]):
        (folder / f"{at}.png").rename(folder / f"{name}.png")
    made = build(tmp_path, "symbols: art\ndesign: {faces: split}")
    assert {one.faces[-1].source.value for one in made.deck.symbols} > {"sea lion", "art/IMG_2041.png"}
    assert [warning.partition(";")[0] for warning in made.warnings if "piles" in warning] == [
        "IMG_2041.png: the same in both piles, for lack of a picture or word to match"
    ]


def test_with_mixed_faces_the_summary_gives_the_share_that_crosses(tmp_path):
    made = build(tmp_path, PAIRS)
    faces = [{at.symbol: at.face for at in card.placements} for card in made.deck.cards]
    crossing = [
        one[symbol] != other[symbol] for one, other in combinations(faces, 2) for symbol in one.keys() & other
    ]
    assert f"Faces: {100 * sum(crossing) // 78}% of the matches" in "\n".join(deck_lines(made))


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ("symbols: [a, b, c, d, e, f, g]\ndesign: {faces: split}", "no symbol has two faces.*illustrate"),
        ("design: {faces: split, kind: triples}", "cannot be played as two piles"),
        ("design: colourings\nprint: {color: b&w}", "differ only in colour"),
        ("order: 23\nsymbols: {builtin: shapes}\nsets: 100", "print fewer sets"),
    ],
)
def test_what_cannot_work_is_refused(config, message, tmp_path):
    with pytest.raises(InputError, match=message):
        build(tmp_path, config)


def test_black_reaches_every_page_and_catches_a_red_and_a_green_apple(tmp_path):
    (tinted_pictures(tmp_path, 1) / "0.png").rename(tmp_path / "back.png")
    made = build(
        tmp_path,
        "symbols: [🍎, 🍏, 🧀, 🍌, ☀️, ☁️, {text: I 💛 you, color: gold}]\nprint: {color: black}\n"
        "card: {background: gold, border: 2mm red, numbers: true}\n"
        "back: {image: back.png, zoom: 1, text: Hi, pattern: true}\n"
        "pictures: {outline: red}\nextras: [title, legend, rules, box, label]",
    )
    assert len(made.warnings) == 2 and "“🍎”" in made.warnings[0] and "“🍏”" in made.warnings[0]
    assert "stay white" in made.warnings[1]
    for path in made.folder.glob("*.pdf"):
        for page in pdf_pixels(path, 100):
            assert np.ptp(page, axis=2).max() == 0 and (np.mean(page < 128) < 0.3 or path.stem == "cards"), (
                path.name
            )
            is_grey = (page[..., 0] > 20) & (page[..., 0] < 235)
            assert (
                not (
                    is_grey[:-6, :-6]
                    & is_grey[3:-3, 3:-3]
                    & is_grey[6:, 6:]
                    & (page[:-6, :-6, 0] == page[6:, 6:, 0])
                ).mean()
                > 0.002
            )


def test_the_svgs_of_several_sets_share_one_copy_of_each_picture(tmp_path):
    tinted_pictures(tmp_path / "own", 6)
    text = "symbols: [own/, 🦊]\nsets: 3\noutput: {formats: [svg]}"
    folder = build(tmp_path, text).folder / "svg"
    pages = {path: path.read_text("utf-8") for path in folder.glob("*.svg")}
    links = {link for page in pages.values() for link in re.findall(r'<image [^>]*?href="(.+?)"', page)}
    assert links == {f"pictures/{path.name}" for path in (folder / "pictures").iterdir()} and len(links) == 6
    alone = build(tmp_path, text, "sets=1").folder / "svg/card-001.svg"
    assert "pictures/" not in alone.read_text("utf-8") and not (folder / "pictures").exists()
