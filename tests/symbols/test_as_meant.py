"""The cards show what the user meant, where a plain reading of the config would print something else."""

from pathlib import Path

import numpy as np
import pillow_heif
import pytest
from PIL import Image, ImageDraw

from deckprint.build import check_deck
from deckprint.config.loading import load_config
from deckprint.drawing.colours import to_rgb
from deckprint.drawing.painting import painting
from deckprint.messages.problems import InputError
from deckprint.symbols.names.nouns import nouns
from deckprint.symbols.names.spelling import names_a_colour
from tests.support import build, pdf_pixels, tinted_pictures, write_config
from tests.symbols.helpers import listed, values


def faces(text):
    deck = check_deck(load_config(write_config(".", text), ["layout.effort=draft"])).deck
    return {symbol.name: symbol.faces for symbol in deck.symbols}


def drawn(size, field, *figures):
    image = Image.new("RGB", size, field)
    for shape, box, colour in figures:
        getattr(ImageDraw.Draw(image), shape)(box, colour)
    return image


FIELDS = {
    "japan": drawn((900, 600), "white", ("ellipse", (270, 120, 630, 480), "#bc002d")),
    "bangladesh": drawn((1000, 600), "#006a4e", ("ellipse", (250, 100, 650, 500), "#f42a41")),
    "palau": drawn((800, 500), "#4aadd6", ("ellipse", (200, 100, 500, 400), "#ffde00")),
    "switzerland": drawn(
        (640, 640),
        "#ff0000",
        ("rectangle", (120, 260, 520, 380), "white"),
        ("rectangle", (260, 120, 380, 520), "white"),
    ),
    "finland": drawn(
        (900, 550),
        "white",
        ("rectangle", (0, 200, 900, 350), "#002f6c"),
        ("rectangle", (250, 0, 400, 550), "#002f6c"),
    ),
    "faroes": drawn(
        (880, 640),
        "white",
        ("rectangle", (0, 240, 880, 400), "#005eb8"),
        ("rectangle", (240, 0, 400, 640), "#005eb8"),
        ("rectangle", (0, 280, 880, 360), "#ef3340"),
        ("rectangle", (280, 0, 360, 640), "#ef3340"),
    ),
}
GROUNDS = {
    "ball": drawn((600, 600), "white", ("ellipse", (120, 120, 480, 480), "#bc002d")),
    "sign": drawn((900, 600), "white", ("polygon", (300, 450, 600, 450, 450, 120), "#bc002d")),
    "pastel": drawn((900, 600), "#ffe9f0", ("polygon", (300, 450, 600, 450, 450, 120), "navy")),
    "green screen": drawn((900, 600), "#00ff00", ("ellipse", (270, 120, 630, 480), "navy")),
}


@pytest.mark.parametrize("suffix", ["png", "jpg"])
def test_a_flag_keeps_its_field_and_clip_art_loses_its_ground(suffix):
    Path("art").mkdir()
    for name, image in (FIELDS | GROUNDS).items():
        image.save(f"art/{name}.{suffix}", quality=90)
    found = faces("symbols: art\norder: 2\ndesign: {leftovers: decoys}")
    shares = {}
    for name, (face,) in found.items():
        shares[name] = (
            face.outline.ink_area
            * face.span**2
            / (100**2 * min(size := (FIELDS | GROUNDS)[name].size) / max(size))
        )
    assert {name for name, share in shares.items() if share > 0.9} == set(FIELDS) and len(found) == 10
    japan = found["japan"][0]
    edge = np.asarray(painting(japan.art, japan.art.box, (300, 200)))[1, 100:200, :3]
    assert edge.max() < 180, "a white field needs a line around it"
    assert faces(f"symbols: [{{file: art/palau.{suffix}, background: remove}}, a, b]")["palau"][0].span < 45


def test_the_names_on_a_list_of_cards_are_its_symbols():
    Path("cards.txt").write_text("Anna Ben\nBen owl\nowl Anna\n")
    made = check_deck(load_config(write_config(".", "design: {file: cards.txt}")))
    shown = [
        {(face.source.kind, face.source.value) for face in map(made.deck.face, card.placements)}
        for card in made.deck.cards
    ]
    assert sorted(map(sorted, shown)) == [
        [("text", word) for word in pair] for pair in (("Anna", "Ben"), ("Anna", "owl"), ("Ben", "owl"))
    ]


@pytest.mark.parametrize("cards", ["1 2\n2 3\n3 1", "owl fox\nfox bee\nbee owl"])
def test_numbers_and_the_built_in_pictures_names_still_give_those(cards):
    Path("cards.txt").write_text(cards)
    assert {own[0].source.kind for own in faces("design: {file: cards.txt}").values()} == {"builtin"}


def test_colour_words_print_in_black_and_others_in_colour(tmp_path):
    words = "red, blau, verte, amarillo, a brown dog, czerwona, зелёный"
    page = np.hstack(pdf_pixels(build(tmp_path, f"symbols: [{words}]").folder / "cards.pdf", 40))
    assert np.ptp(page, axis=2).max() < 8 and page.min() == 0
    assert all(
        np.ptp(to_rgb(own[0].source.color)) > 60 for own in faces("symbols: [dog, bread, Redford]").values()
    )
    assert faces("symbols: [{text: red, color: teal}, a, b]")["red"][0].source.color == "#008080"


def test_every_colour_in_the_table_of_nouns_is_known_as_one():
    names = [noun.name(code) for noun in nouns().values() if noun.topic == "colours" for code in noun.words]
    assert (
        len(names) > 80
        and [name for name in [*names, "hellblau", "あか", "红色", "빨간색"] if not names_a_colour(name)]
        == []
    )


@pytest.mark.parametrize("dots", [["🔴", "🟢", "🔵"], ["🔴", "🔴🔴", "🔴🔴🔴"]])
def test_split_piles_follow_the_order_of_the_faces(dots):
    items = ", ".join(f'{{faces: ["{number}", {sign}]}}' for number, sign in enumerate(dots, 1))
    deck = check_deck(load_config(write_config(".", f"symbols: [{items}]\ndesign: {{faces: split}}"))).deck
    piles = [{deck.face(at).source.value.isdigit() for at in card.placements} for card in deck.cards]
    assert piles == [{True}, {True}, {False}]


@pytest.mark.parametrize(
    "items", ["[p26, {theme: school}]", '["p26/*"]', '["p26/*.PNG"]', '"p26/*"', '["**/*.png"]', '["p*/*"]']
)
def test_a_folders_name_or_a_pattern_gives_its_pictures(items):
    tinted_pictures("p26", 3)
    assert values(listed(f"symbols: {items}"))[:3] == [[f"p26/{number}.png"] for number in range(3)]


def test_a_pattern_chooses_and_a_sum_is_none():
    tinted_pictures("art", 12)
    assert values(listed('symbols: ["art/1*", "1/2*4", "a*b"]')) == [
        ["art/1.png"],
        ["art/10.png"],
        ["art/11.png"],
        ["1/2*4"],
        ["a*b"],
    ]
    with pytest.raises(InputError, match=r"no picture matches `photos/\*`"):
        listed('symbols: ["photos/*"]')


def test_among_words_a_folders_name_is_asked_about():
    tinted_pictures("family", 3)
    with pytest.raises(InputError, match=r"write `family/` for the folder's pictures, or `\{text: family\}`"):
        listed("symbols: [friend, family]")
    assert len(listed("symbols: [friend, family, family/]")) == 5


@pytest.mark.parametrize(("seed", "count"), [(1, 1), (2, 2)])
def test_a_heic_is_left_out_only_beside_a_true_copy(seed, count):
    def scene(seed, size):
        pixels = np.random.default_rng(seed).integers(0, 255, (6, 8, 3), np.uint8)
        return Image.fromarray(pixels).resize(size, Image.Resampling.BICUBIC)

    Path("art").mkdir()
    pillow_heif.from_pillow(scene(1, (640, 480))).save("art/a.heic", quality=60)
    scene(seed, (400, 300)).save("art/a.jpg", quality=70)
    assert len(listed("symbols: art")) == count
