"""How words lie and how large they are, measured on their real ink."""

import json
from itertools import combinations

import numpy as np
import pytest
import shapely
from fontTools.feaLib.builder import addOpenTypeFeaturesFromString
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from shapely import affinity

from deckprint.apps.commands.reprint import reprint_cards
from deckprint.build import check_deck
from deckprint.config.loading import load_config
from deckprint.drawing import curves, fonts
from deckprint.drawing.fonts import Font, fonts_for_scripts
from deckprint.drawing.lettering import EM
from deckprint.drawing.shapes import bounds
from deckprint.messages.problems import InputError
from deckprint.symbols.kinds.word import Word, reads_otherwise_turned, word_face
from tests.support import build, pdf_pixels, write_config

WORDS = ["die Wolke", "der Bleistift", "4", "das Ei", "I", "ice cream van", "Katze", "—", "der Regenschirm",
         "Hund", "12", "good night", "a"]  # fmt: skip


def ink(deck, placement):
    stamp = deck.face(placement).stamp(*placement[3:])
    points = [
        point for shape in stamp.art.items for line in curves.flattened(shape.path, 4) for point in line
    ]
    return affinity.affine_transform(
        shapely.MultiPoint(points).convex_hull, np.array(stamp.matrix)[[0, 2, 1, 3, 4, 5]]
    )


def em(deck, placement):
    return EM * placement.size / deck.face(placement).span


@pytest.fixture(scope="module")
def deck(tmp_path_factory):
    return check_deck(
        load_config(write_config(tmp_path_factory.mktemp("words"), json.dumps({"symbols": WORDS})))
    ).deck


def test_neighbours_are_clearly_further_apart_than_the_spaces_in_a_phrase(deck):
    for card in deck.cards:
        for one, other in combinations(card.placements, 2):
            space = 0.25 * max(em(deck, one), em(deck, other))
            assert ink(deck, one).distance(ink(deck, other)) > 1.5 * space


def test_a_short_word_has_letters_like_its_neighbours(deck):
    sizes = {word: [] for word in WORDS}
    for card in deck.cards:
        usual = np.median([em(deck, at) for at in card.placements])
        for at in card.placements:
            sizes[deck.face(at).source.value].append(em(deck, at) / usual)
    assert all(np.mean(sizes[word]) < 1.5 * np.mean(sizes["Katze"]) for word in ("4", "I", "—", "a"))


def test_spacing_zero_packs_words_as_tightly_as_the_gap_allows():
    spans = [word_face(Word("Katze", "", spacing=spacing), Font()).span for spacing in (0, 1, 2)]
    assert np.diff(spans) == pytest.approx([0.6 * EM] * 2, rel=0.15)


@pytest.mark.parametrize(
    ("text", "marked"), [*((sign, True) for sign in "由甲土干上"), ("田", False), ("三", False)]
)
def test_han_characters_that_turn_into_each_other_are_underlined(text, marked):
    assert reads_otherwise_turned(text, "由甲土干上下田三") == marked


@pytest.mark.parametrize("text", ["⅓", "⅝"])
def test_a_fraction_that_the_font_lacks_is_built_like_one_that_it_has(text):
    built, own, mixed = (word_face(Word(value, ""), Font()) for value in (text, "¼", f"2{text}"))
    assert bounds(built.art.items) == pytest.approx(bounds(own.art.items), abs=0.08 * EM)
    assert bounds(mixed.art.items).width > bounds(built.art.items).width + 0.5 * EM


def han_font(path):
    """直 is a wide bar, but a tall one in Japanese."""

    def bar(width, height):
        pen = TTGlyphPen(None)
        pen.moveTo((0, 0))
        for point in ((0, height), (width, height), (width, 0)):
            pen.lineTo(point)
        pen.closePath()
        return pen.glyph()

    glyphs = {".notdef": bar(9, 9), "wide": bar(900, 200), "tall": bar(200, 900)}
    builder = FontBuilder(1000)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap({ord("直"): "wide"})
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(dict.fromkeys(glyphs, (1000, 0)))
    builder.setupHorizontalHeader(ascent=900, descent=-100)
    builder.setupNameTable({"familyName": "Bars", "styleName": "Regular", "psName": "Bars-Regular"})
    builder.setupOS2()
    builder.setupPost()
    addOpenTypeFeaturesFromString(
        builder.font, "feature locl { script hani; language JAN; sub wide by tall; } locl;"
    )
    builder.save(path)


def test_the_language_picks_the_han_form(tmp_path):
    han_font(tmp_path / "bars.ttf")
    for language, is_tall in (("ja", True), ("zh", False)):
        made = build(
            tmp_path, f"symbols: [直, b, c, d, e, f, g]\ntext: {{font: bars.ttf, language: {language}}}"
        )
        box = bounds(next(one for one in made.deck.symbols if one.name == "直").faces[0].art.items)
        assert (box.height > box.width) == is_tall
        reprint_cards(made.folder / "deck.json", range(1, 8))
        assert np.array_equal(
            *(pdf_pixels(made.folder / name, 30) for name in ("cards.pdf", "reprint/cards.pdf"))
        )


@pytest.mark.parametrize(
    ("tag", "region"),
    [("ja", "JP"), ("ko", "KR"), ("zh", "SC"), ("zh-TW", "TC"), ("zh-Hant", "TC"), ("yue", "HK")],
)
def test_the_language_picks_the_installed_font(tag, region, monkeypatch):
    installed = [f"Noto Sans CJK {name}" for name in ("HK", "JP", "KR", "SC", "TC")]
    monkeypatch.setattr(
        fonts, "font_book", lambda *_, **__: type("Book", (), {"families": lambda: installed})
    )
    assert fonts_for_scripts("直", tag)[0] == f"Noto Sans CJK {region}"


def test_formulas_come_from_the_config_and_from_lists_and_dollars_stay_text(tmp_path):
    (tmp_path / "sums.csv").write_text(
        "\\frac{1}{2},half\n$2^3$,8\n$5,five\n$5 and $6,both\n\\sqrt{49},7\nx^2,square\n"
    )
    made = build(
        tmp_path, "symbols: [{file: sums.csv, header: false}, {math: '\\frac{2}{5}'}]\nextras: [legend]"
    )
    kinds = {symbol.name: symbol.faces[0].source.kind for symbol in made.deck.symbols}
    assert kinds == dict.fromkeys(["1/2", "2³", "√49", "2/5"], "math") | dict.fromkeys(
        ["$5", "$5 and $6", "x^2"], "text"
    )
    box = bounds(next(one for one in made.deck.symbols if one.name == "2/5").faces[0].art.items)
    assert box.height > 2 * box.width
    reprint_cards(made.folder / "deck.json", range(1, 8))
    assert np.array_equal(
        *(pdf_pixels(made.folder / name, 30) for name in ("cards.pdf", "reprint/cards.pdf"))
    )


@pytest.mark.parametrize(
    ("item", "message"),
    [
        (r"'\frak{1}{2}'", r"did you mean `\\frac`"),
        (r'"\times 2"', "single quotes"),
        (r"'\input{deck.yaml}'", "input"),
    ],
)
def test_a_mistake_in_a_formula_is_named(item, message, tmp_path):
    with pytest.raises(InputError, match=message):
        build(tmp_path, f"symbols: [a, b, c, d, e, f, {{math: {item}}}]")
