"""Any number of symbols makes a deck that holds them all."""

import json
import random
from collections import Counter
from itertools import chain

import pytest
from PIL import Image, ImageOps

from deckprint import InputError, Reporter, check_deck, load_config, make_design
from deckprint.deck.plan import plan_deck
from deckprint.deck.settings import deck_settings
from deckprint.designs.kinds import between_planes
from deckprint.designs.settings import DesignSettings
from deckprint.designs.verify import verify_design
from deckprint.symbols.kinds.built_in import classic_files
from tests.deck.locking import logo, logo_project
from tests.support import build, pdf_pixels, run, svg_pixels, tinted_pictures, write_config

PLANES = (3, 7, 13, 21, 31, 57, 73, 91, 133, 183)


def config_of(folder, symbols, **keys):
    return load_config(
        write_config(
            folder,
            json.dumps({"symbols": symbols, "layout": {"effort": "draft"}, **keys}, ensure_ascii=False),
        )
    )


def words(count):
    return [f"w{number}" for number in range(count)]


def planned(folder, symbols, **keys):
    reporter = Reporter()
    return plan_deck(deck_settings(config_of(folder, symbols, **keys), reporter), reporter), reporter


def fillers_of(plan):
    return [[face.value for face in faces] for faces in plan.sources if faces[0].filler]


def test_every_count_from_3_to_200_makes_a_fair_deck(tmp_path):
    seeds = random.Random(27)
    for count in range(3, 201):
        plan, reporter = planned(tmp_path, words(count), seed=seeds.randrange(1000))
        (design,), fillers = plan.designs, fillers_of(plan)
        assert verify_design(design).is_sound and not reporter.warnings
        assert len(set(map(len, design.cards))) == len(set(Counter(chain(*design.cards)).values())) == 1
        assert sorted(faces[0].value for faces in plan.sources if not faces[0].filler) == sorted(words(count))
        assert len(set(map(tuple, fillers))) == design.symbol_count - count
        assert count not in PLANES or (design.kind, len(design.cards)) == ("plane", count)
        assert count < 13 or len(design.cards) >= 13
        assert not 14 <= count <= 91 or 3 * len(fillers) <= design.symbol_count


@pytest.mark.parametrize(
    ("symbols", "cards"),
    [
        (12, 9),
        (20, 16),
        (26, 13),
        (30, 25),
        (35, 15),
        (50, 25),
        (56, 49),
        (63, 28),
        (72, 64),
        (82, 41),
        (90, 81),
    ],
)
def test_the_decks_between_the_planes_are_equal_designs(tmp_path, symbols, cards):
    design = make_design(config_of(tmp_path, words(symbols), cards=cards))
    assert (design.symbol_count, len(design.cards)) == (symbols, cards) and verify_design(design).is_sound
    assert len(set(Counter(chain(*design.cards)).values())) == 1
    assert (symbols, cards) in {(one.pictures, one.cards) for one in between_planes(DesignSettings())}


def test_13_cards_of_6_need_26_symbols(tmp_path):
    keys = {"cards": 13, "symbols_per_card": 6}
    assert make_design(config_of(tmp_path, words(26), **keys)).symbol_count == 26
    assert (
        make_design(config_of(tmp_path, words(28), design={"leftovers": "skip"}, **keys)).symbol_count == 28
    )


@pytest.mark.parametrize(
    "design", ["affine", "cyclic", "subsets", "triples", "steiner", {"matches": 2}, {"depth": 2}]
)
def test_other_kinds_hold_everyone_too(tmp_path, design):
    plan, _ = planned(tmp_path, words(8), design=design)
    assert set(words(8)) < {faces[0].value for faces in plan.sources}


@pytest.mark.parametrize("others", [{"builtin": "classic"}, {"builtin": "shapes"}, {"theme": "vehicles"}])
def test_ready_made_pictures_crowd_nobody_out(tmp_path, others):
    symbols = [others, *words(60)] if "classic" in others.values() else [*words(60), others]
    plan, reporter = planned(tmp_path, symbols)
    assert set(words(60)) < {faces[0].value for faces in plan.sources} and not reporter.warnings


def test_the_build_says_what_it_chose_and_marks_the_fillers(tmp_path):
    write_config(
        tmp_path, f"symbols: {tinted_pictures('art', 26)}\nlayout: {{effort: draft}}\nextras: [legend]"
    )
    said = run("build", "deck.yaml").stdout
    assert "26 pictures and 5 fillers make 31 cards of 6. With `cards: 13` you need no fillers.\n" in said
    symbols = json.loads((tmp_path / "output/deck/deck.json").read_text())["symbols"]
    assert [one.get("filler") for one in symbols] == [
        None if "art/" in one["source"] else True for one in symbols
    ]
    assert run("reprint", "output/deck/deck.json", "--cards", "1-31").returncode == 0


def test_each_choice_that_explain_lists_can_be_had(tmp_path):
    _, _, *rows = run("explain", "33").stdout.splitlines()
    assert len(rows) == 4 and run("explain", "2").returncode == 2
    for row in rows:
        cards, per_card, fillers = map(int, row.split()[:3])
        config = write_config(tmp_path, "\n".join([f"symbols: {words(33)}", *row.split("`")[1::2]]))
        design = make_design(load_config(config))
        assert (len(design.cards), design.symbols_per_card, design.symbol_count) == (
            cards,
            per_card,
            33 + fillers,
        )


def test_a_size_that_is_too_small_warns_of_those_left_out_by_name(tmp_path):
    _, reporter = planned(tmp_path, words(15), order=3)
    assert "leaves out “w13” and “w14”" in reporter.warnings[0]
    for design in {"leftovers": "skip"}, {"left_over": ["w13", "w14"]}:
        plan, reporter = planned(tmp_path, words(15), design=design)
        assert (len(plan.sources), reporter.warnings, reporter.notes) == (
            13,
            [],
            ["2 symbols left over: “w13” and “w14”."],
        )


@pytest.mark.parametrize("size", [{"order": 5}, {"symbols_per_card": 7}, {"cards": 25}, {"cards": 28}])
def test_a_size_that_is_too_large_offers_fillers(tmp_path, size):
    with pytest.raises(InputError, match=r"`design\.filler`"):
        planned(tmp_path, words(26), **size)
    plan, _ = planned(tmp_path, words(26), design={"filler": "auto"}, **size)
    assert len(fillers_of(plan)) == len(plan.sources) - 26 > 0


def test_named_fillers_come_first_and_none_repeats_a_symbol(tmp_path):
    logo(tmp_path / "logo.png", 1)
    plan, reporter = planned(
        tmp_path, [*words(8), "🐙"], design={"filler": ["w1", "🐙", "logo.png", "spare"]}
    )
    assert sorted(chain(*fillers_of(plan))) == ["logo.png", "spare", "👑", "🚀"]
    assert "it has 2 symbols that the deck can use" in reporter.notes[0]
    for filler, expected in ({"theme": "food"}, "🍎"), ({"builtin": "shapes"}, "0"):
        assert [expected] in fillers_of(planned(tmp_path, words(6), design={"filler": filler})[0])


def test_an_unused_fillers_name_stays_private(tmp_path):
    for name in "used", "secret":
        logo(tmp_path / f"{name}.png", len(name))
    made = build(tmp_path, "symbols: [a, b, c, d, e, f]\ndesign: {filler: [used.png, secret.png]}")
    assert "secret" not in (made.folder / "deck.json").read_text()


@pytest.mark.parametrize(
    "word", ["rocket", "die Raketen", "fusées", "rakieta", "a big rocket", "ракета", "🚀"]
)
def test_no_filler_means_the_same_as_a_symbol(tmp_path, word):
    plan, _ = planned(tmp_path, [*"123", word])
    assert not {"rocket", "🚀"} & set(chain(*fillers_of(plan)))
    assert ["rocket"] in fillers_of(planned(tmp_path, [*"1234"])[0])


@pytest.mark.parametrize("color", ["rgb", "black"])
def test_no_filler_looks_like_a_picture(tmp_path, color):
    tinted_pictures(tmp_path / "art", 3)
    rocket = svg_pixels(classic_files()["rocket"], 400).astype("uint8")
    ImageOps.mirror(Image.fromarray(rocket)).rotate(90).save(tmp_path / "art/IMG_0001.png")
    made = check_deck(config_of(tmp_path, "art", print={"color": color}))
    assert sorted(one.name for one in made.deck.symbols if one.is_filler) == ["crown", "rainbow", "robot"]


def test_fillers_have_the_faces_that_the_others_have(tmp_path):
    pairs = [
        ("Hund", "dog"),
        ("Katze", "cat"),
        ("Haus", "house"),
        ("Baum", "tree"),
        ("Maus", "mouse"),
        ("Auto", "car"),
    ]
    split = {"design": {"faces": "split"}}
    sums = [{"faces": [f"{at} + 1", f"{at + 1}"]} for at in range(6)]
    for symbols, keys, expected in (
        ([{"faces": pair} for pair in pairs], split, ["Roboter", "robot"]),
        (
            [word for word, _ in pairs],
            {"text": {"illustrate": True, "language": "de"}, **split},
            ["🤖", "Roboter"],
        ),
        (sums, split, ["rocket"]),
    ):
        plan, reporter = planned(tmp_path, symbols, **keys)
        assert (fillers_of(plan), reporter.warnings) == ([expected], [])


def test_beside_heads_fillers_are_stickers(real, tmp_path):
    heads = [str(real / name) for name in ("astronaut.png", "grace_hopper.jpg", "camera.png")]
    symbols = check_deck(
        config_of(tmp_path, heads, order=2, pictures={"crop": "head"}, design={"filler": "auto"})
    ).deck.symbols
    assert len({(one.faces[0].source.outline, one.faces[0].source.keyline) for one in symbols}) == 1
    assert all(one.faces[0].outline.ink_area > 0.4 for one in symbols if one.is_filler)


@pytest.mark.parametrize("count", [5, 26, 33, 36])
def test_in_two_piles_every_word_can_be_the_match(tmp_path, count):
    plan, _ = planned(
        tmp_path, [{"faces": [f"a{at}", f"b{at}"]} for at in range(count)], design={"faces": "split"}
    )
    (design,) = plan.designs
    first, second = (
        set(chain(*pile)) for pile in (design.cards[: design.first_pile], design.cards[design.first_pile :])
    )
    assert all(plan.sources[at][0].filler for at in first ^ second)


def test_in_black_fillers_print_without_grey_or_colour(tmp_path):
    pixels = pdf_pixels(
        build(tmp_path, "symbols: [a, b, c, d]\nprint: {color: black}").folder / "sheets.pdf"
    )[0]
    assert (pixels.max(2) == pixels.min(2)).all() and ((pixels > 60) & (pixels < 200)).mean() < 0.02


@pytest.mark.parametrize(
    ("count", "keys"), [(10, {}), (33, {}), (10, {"design": {"filler": {"theme": "food"}}})]
)
def test_a_late_arrival_takes_a_fillers_places_in_a_locked_deck(tmp_path, count, keys):
    project = logo_project(tmp_path, count, **keys)
    project.lock()
    before = project.build()
    assert before.changed == ()
    logo(tmp_path / "art/a-newcomer.png", 40)
    after = project.build()
    (seat,) = (at for at, one in enumerate(after.deck.symbols) if one.name != before.deck.symbols[at].name)
    assert before.deck.symbols[seat].is_filler and not after.deck.symbols[seat].is_filler
    assert after.changed == tuple(at for at, card in enumerate(before.deck.design.cards, 1) if seat in card)
    assert len(pdf_pixels(after.folder / "changed.pdf")) == 1
    project.lock()
    assert project.build().changed == ()


def test_a_late_arrival_takes_the_filler_that_is_like_it_and_none_is_left_for_the_last(tmp_path):
    project = logo_project(tmp_path, 5)
    project.lock()
    logo(tmp_path / "art/our rocket.png", 40)
    assert [one.name for one in project.build().deck.symbols if one.is_filler] == ["crown"]
    for number in 41, 42:
        logo(tmp_path / f"art/z{number}.png", number)
    project.build()
    assert "z42.png: the locked deck has no place" in project.said
