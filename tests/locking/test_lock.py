import json
import shutil
import tempfile
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from deckprint.apps.commands.lock import lock_deck
from deckprint.apps.commands.reprint import reprint_cards
from deckprint.apps.commands.verify import inspect_file
from deckprint.build import check_deck, make_design
from deckprint.config.loading import load_config
from deckprint.layout import cards
from deckprint.messages.problems import InputError, VerificationError
from deckprint.messages.reporting import Reporter
from tests.locking.helpers import Desk, logo, logo_desk
from tests.support import ROOT, TINTS, pdf_pixels, run

WORDS = ["cat", "dog", "sun", "moon", "tree", "fish", "ball"]


@pytest.fixture
def desk(tmp_path):
    desk = logo_desk(tmp_path)
    desk.lock()
    return desk


def cards_of(places):
    return tuple(sorted(card for card, _ in places))


def test_a_locked_deck_is_never_packed_again(desk, monkeypatch):
    before = (desk.out / "cards.pdf").read_bytes()
    monkeypatch.setattr(cards, "_deal", None)
    made = desk.build("layout.effort=best")
    assert (made.changed, desk.said, (desk.out / "cards.pdf").read_bytes() == before) == ((), "", True)
    assert not (desk.out / "changed.pdf").exists()


@pytest.mark.parametrize("name", ["logo4", "aaa", "zzz"])
def test_a_replaced_picture_takes_its_predecessors_places_and_only_those_cards_change(desk, name):
    places, before = desk.places_of("logo4"), pdf_pixels(desk.out / "cards.pdf", 40)
    (desk.folder / "art/logo4.png").unlink()
    logo(desk.folder / f"art/{name}.png", 20, aspect=3)
    made = desk.build()
    assert desk.places_of(name) == places >= desk.moved() and made.changed == cards_of(places)
    desk.require_gap_and_margin()
    after = pdf_pixels(desk.out / "cards.pdf", 40)
    assert tuple(at + 1 for at in range(13) if np.abs(after[at] - before[at]).mean() > 0.2) == made.changed
    assert all(desk.placements()[key]["size"] > 0.85 * desk.approved[key]["size"] for key in places)
    (sheet,) = pdf_pixels(desk.out / "changed.pdf", 25.4)
    shows_it = [
        (
            np.abs(sheet[round(y) - 42 : round(y) + 42, round(x) - 42 : round(x) + 42] - TINTS[20]).max(2) < 9
        ).any()
        for x, y, _ in made.press.imposition.slots
    ]
    assert shows_it == [True] * 4 + [False] * 2
    assert ("takes the places of logo4.png" in desk.said) == (name != "logo4")


def test_locking_again_approves_the_change(desk):
    first = lock_deck(desk.loaded()).fingerprint
    logo(desk.folder / "art/logo4.png", 20, aspect=3)
    locked = desk.lock()
    assert len(locked.changed) == 4 and locked.fingerprint != first
    assert desk.build().changed == () and not desk.moved() and not (desk.out / "changed.pdf").exists()


def test_a_retouched_picture_moves_nothing(desk):
    logo(desk.folder / "art/logo4.png", 20, 3, 4 / 3)
    assert desk.build().changed == cards_of(desk.places_of("logo4")) and not desk.moved()


def test_renamed_and_renumbered_files_change_no_card(desk):
    fingerprint = lock_deck(desk.loaded()).fingerprint
    for number in reversed(range(13)):
        (desk.folder / f"art/logo{number}.png").rename(desk.folder / f"art/logo{number + 1}.png")
    desk.config["symbols"] = (desk.folder / "art").rename(desk.folder / "moved").name
    assert desk.build().changed == () and not desk.moved()
    assert lock_deck(desk.loaded()).fingerprint == fingerprint


def test_a_new_file_wins_over_the_old_one_kept_beside_it(desk):
    (desk.folder / "art/logo4.png").rename(desk.folder / "art/logo4-old.png")
    logo(desk.folder / "art/logo4.png", 20)
    assert desk.build().changed == cards_of(desk.places_of("logo4"))
    assert "logo4-old.png: the locked deck has no place for it" in desk.said


@pytest.mark.parametrize(
    ("restyle", "changes_all"),
    [
        (["card.background=ivory", "card.numbers=true"], True),
        (["card.border=2mm navy", "card.margin=1mm"], True),
        (["pictures.outline=gold"], True),
        (["sets=2"], True),
        (
            ["name=Other", "sheet.paper=A3", "card.bleed=1mm", "layout.gap=1mm", "order=3", "language=de"],
            False,
        ),
    ],
)
def test_restyling_moves_nothing(desk, restyle, changes_all):
    assert len(desk.build(*restyle).changed) == 13 * changes_all and not desk.shifted()
    assert not desk.moved() or restyle == ["pictures.outline=gold"]
    desk.lock(*restyle)
    assert desk.build(*restyle).changed == ()


def test_more_pictures_do_not_make_a_locked_deck_larger(desk):
    for number in range(13, 21):
        logo(desk.folder / f"art/a{number}.png", number)
    assert desk.build().changed == () and "has no place" in desk.said
    assert len(make_design(desk.loaded()).cards) == 13


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("card.shape=square", "card.shape: the locked cards have the shape `circle`"),
        ("card.size=70mm", "card.size: .*85 × 85 mm"),
        ("print.shop=gamecrafter", "print.shop: the card of The Game Crafter is a circle of 88.9"),
        ("print={shop: gamecrafter}", "print.shop: .*`card.size`"),
        ("order=2", "order: this asks for another deck"),
        ("order=4", "order: this asks for another deck"),
        ("cards=10", "cards: this asks for another deck"),
        ("design.kind=cyclic", "design: this asks for another deck"),
        ("seed=2", "seed: this would lay every card out anew"),
        ("layout.rotation=0", "layout.rotation: "),
        ("layout.gap=4mm", "layout.gap: .*use at most 2mm"),
        ("card.border=2mm", r"card.border: .*`card: \{margin: 1mm\}` keeps them"),
        ("layout.min_size=30mm", "layout.min_size: "),
        ("pictures.overrides.logo4.rank=largest", "logo4.png: the locked cards give it every size"),
    ],
)
def test_what_the_lock_cannot_hold_is_refused_with_the_way_out(desk, change, message):
    with pytest.raises(InputError, match=f"{message}.*delete deck.lock.json"):
        desk.build(change)


def test_an_ambiguous_swap_is_refused_and_its_remedy_works(desk):
    places = desk.places_of("logo1"), desk.places_of("logo2")
    for old, new in (("logo1", "north"), ("logo2", "south")):
        (desk.folder / f"art/{old}.png").unlink()
        logo(desk.folder / f"art/{new}.png", 15 + len(old + new) + int(old[-1]))
    with pytest.raises(
        InputError, match=r"unclear what is to take the places of logo. ?.png and logo..png.*lock: "
    ):
        desk.build()
    with pytest.raises(InputError, match=r"did you mean `south\.png`"):
        desk.build("lock.replace={logo1: suoth.png}")
    desk.config["lock"] = {"replace": {"logo1": "south.png"}}
    desk.lock()
    assert (desk.places_of("south"), desk.places_of("north")) == places
    assert desk.build().changed == ()


def test_a_missing_picture_is_named(desk):
    (desk.folder / "art/logo4.png").unlink()
    with pytest.raises(InputError, match=r"the locked deck needs logo4\.png"):
        desk.build()


def test_a_changed_back_is_warned_of(tmp_path):
    desk = logo_desk(tmp_path, 7, back=True)
    desk.lock()
    assert desk.build("back={text: true, pattern: true, offset: [1, 0]}").warnings == ()
    assert desk.build("back=red").changed == () and "the back differs" in desk.said
    logo(tmp_path / "art/logo4.png", 20)
    desk.build()
    assert "pattern keeps the symbols that it was locked with" in desk.said


def test_other_words_keep_their_colours_when_one_is_replaced_and_the_list_is_sorted(tmp_path):
    desk = Desk(tmp_path, symbols=WORDS)
    desk.lock()
    places = desk.places_of("sun")
    desk.config["symbols"] = sorted({*WORDS, "a sunny day"} - {"sun"})
    assert desk.build().changed == cards_of(places) and desk.moved() <= places
    desk.require_gap_and_margin()


def test_a_word_keeps_its_picture_whatever_the_table_says_later_and_can_get_one(tmp_path):
    desk = Desk(tmp_path, symbols=[*WORDS[:6], "idea"], text={"illustrate": True}, design={"faces": "split"})
    desk.config["text"]["pictures"] = {"cat": "🐱"}
    desk.lock()
    lock = tmp_path / "deck.lock.json"
    lock.write_text(lock.read_text("utf-8").replace('"pictures":{"cat":"🐱"}', '"pictures":{}'), "utf-8")
    desk.config["text"]["pictures"] = {}
    assert desk.build().changed == ()
    made = desk.build("text.pictures={idea: 🦉}")
    assert made.changed == cards_of(desk.places_of("idea")) and desk.moved() <= desk.places_of("idea")


def test_a_locked_cut_out_needs_no_model(tmp_path, real, monkeypatch):
    shutil.copy(real / "astronaut.png", tmp_path)
    desk = Desk(tmp_path, symbols=[{"file": "astronaut.png", "crop": "head"}, *WORDS[:6]])
    desk.lock()
    monkeypatch.delenv("DECKPRINT_MODELS")
    monkeypatch.setenv("DECKPRINT_CACHE", str(tmp_path / "empty"))
    monkeypatch.setattr("deckprint.photos.finder.Finder.fetch", None)
    assert desk.build().changed == ()


@pytest.mark.parametrize(
    "config",
    [
        {"order": 2, "design": {"depth": 2}},
        {"cards": 5, "design": {"kind": "colourings"}},
        {"order": 2, "design": {"leftovers": "decoys"}},
        {"cards": 8, "design": {"kind": "triples"}},
        {"order": 4, "symbols": ["art/", {"builtin": "shapes"}]},
        {"symbols": ["art/", {"theme": "food"}], "order": 4},
    ],
    ids=json.dumps,
)
def test_every_kind_of_deck_is_kept_and_takes_a_swap(config, tmp_path):
    desk = logo_desk(tmp_path, 14, **config)
    desk.lock()
    assert desk.build().changed == () and not desk.moved()
    logo(tmp_path / "art/logo1.png", 20, 5, spiky=True)
    made = desk.build()
    assert made.changed and {card for card, _ in desk.moved()} <= set(made.changed)
    reprint_cards(desk.out / "deck.json", made.changed)


SWAPS = st.lists(
    st.tuples(
        st.integers(0, 12),
        st.integers(3, 7),
        st.sampled_from([1, 1.5, 4, 12]),
        st.booleans(),
        st.integers(0, 2),
    ),
    min_size=1,
    max_size=3,
    unique_by=lambda swap: swap[0],
)


@settings(max_examples=12)
@given(st.integers(1, 50), st.sampled_from([0, 2, 4]), st.sampled_from([0, 360]), SWAPS)
def test_any_swap_gives_a_verified_deck_with_nothing_else_moved(seed, gap, rotation, swaps):
    with tempfile.TemporaryDirectory() as scratch:
        art = Path(scratch) / "art"
        desk = logo_desk(art.parent, seed=seed, layout={"effort": "draft", "gap": gap, "rotation": rotation})
        desk.config["symbols"] = [f"art/logo{number}.png" for number in range(13)]
        desk.lock()
        places = set().union(*(desk.places_of(f"logo{number}") for number, *_ in swaps))
        desk.config["lock"] = {"replace": {}}
        for number, corners, aspect, spiky, way in swaps:
            heir = [f"art/logo{number}.png", f"art/new{number}.png", f"word {number}"][way]
            logo(art.parent / heir if way < 2 else art / "unused.png", 14 + number, corners, aspect, spiky)
            desk.config["symbols"][number] = desk.config["lock"]["replace"][f"logo{number}"] = heir
        made = desk.build()
        assert desk.moved() <= places and set(made.changed) == {card for card, _ in places}
        assert inspect_file(desk.out / "deck.json").ok
        desk.require_gap_and_margin(gap)
        assert rotation or {at["angle"] for at in desk.placements().values()} == {0}


@pytest.mark.parametrize("name", ["mixed", "nested"])
def test_a_deck_that_the_first_release_built_can_be_locked(name, tmp_path):
    folder = shutil.copytree(ROOT / "tests/fixtures/release-0.1" / name, tmp_path / name)
    lock_deck(load_config(folder / "deck.yaml"), deck=folder / "deck.json")
    made = check_deck(load_config(folder / "deck.yaml"))
    cards = json.loads((folder / "deck.json").read_text("utf-8"))["cards"]
    assert [[at._asdict() for at in card.placements] for card in made.deck.cards] == [
        c["placements"] for c in cards
    ]
    assert made.changed == () and not [warning for warning in made.warnings if "lock" in warning]


def test_locking_another_deck_than_the_config_asks_for_says_so(tmp_path):
    desk, reporter = logo_desk(tmp_path, 7), Reporter()
    desk.config["output"]["folder"] = "out"
    desk.build("seed=5")
    lock_deck(desk.loaded(), reporter)
    assert "put it back to 5" in reporter.warnings[0]


@pytest.mark.parametrize(
    ("old", "new", "error", "message"),
    [
        ('"format": 1', '"format": 2', InputError, "later release"),
        ('"turns": [', '"turns": [0,', InputError, "deck.lock.json is damaged.*turns"),
        ('"cards": [', '"cards": ', InputError, "deck.lock.json is damaged"),
        ('"symbol":1,', '"symbol":2,', VerificationError, "do not share"),
    ],
)
def test_a_damaged_lock_is_never_built(desk, old, new, error, message):
    lock = desk.folder / "deck.lock.json"
    lock.write_text(lock.read_text("utf-8").replace(old, new, 1), "utf-8")
    with pytest.raises(error, match=message):
        desk.build()


def test_the_commands_say_what_differs(tmp_path):
    logo_desk(tmp_path, 7).loaded()
    assert "in deck.lock.json, with the fingerprint" in run("lock", "deck.yaml").stdout
    assert str(tmp_path) not in (tmp_path / "deck.lock.json").read_text("utf-8")
    assert "no card differs" in run("check", "deck.yaml").stdout
    logo(tmp_path / "art/logo4.png", 20)
    assert "3 of 7 cards differ from the lock" in run("build", "deck.yaml").stdout


@pytest.mark.parametrize(
    "restyle", ["pictures.outline=navy", "print.color=black", "text.underline=always", "text.spacing=2"]
)
def test_a_restyled_symbol_keeps_its_centre_and_angle(restyle, tmp_path):
    desk = Desk(tmp_path, symbols=[*"🍌🎸🌵🍁✏🍼🦒", *WORDS[:6]])
    desk.lock()
    assert desk.build(restyle).changed and not desk.shifted()
    desk.require_gap_and_margin()
    desk.lock(restyle)
    assert desk.build(restyle).changed == () and not desk.moved()
    assert reprint_cards(desk.out / "deck.json", [1])


def test_a_restyle_that_shrinks_a_symbol_far_is_warned_of(tmp_path):
    words = ["elephant", "crocodile", "butterfly", "strawberry", "helicopter", "watermelon", "lighthouse"]
    desk = Desk(tmp_path, symbols=words, text={"spacing": 0}, layout={"gap": 0})
    desk.lock()
    desk.build("text.spacing=3")
    assert "to stay in its locked place in this style, it shrinks to" in desk.said


def test_a_new_word_reads_the_way_its_predecessor_did(tmp_path):
    desk = Desk(tmp_path, symbols=WORDS)
    desk.lock()
    desk.config["symbols"] = [word.replace("moon", "planet") for word in WORDS]
    desk.build()
    turns = [desk.placements()[key]["angle"] - desk.approved[key]["angle"] for key in desk.moved()]
    assert len(turns) == 3 and all(abs((turn + 180) % 360 - 180) < 20 for turn in turns)


@pytest.mark.parametrize(("word", "language", "differing"), [("g", "de", 0), ("col·la", "ca", 3)])
def test_the_language_counts_only_where_it_changes_the_letters(word, language, differing, tmp_path):
    desk = Desk(tmp_path, symbols=[*"abcdef", word])
    first = desk.lock().fingerprint
    again = desk.lock(f"text.language={language}")
    assert (len(again.changed), again.fingerprint != first) == (differing, bool(differing))


@pytest.mark.parametrize("tint", ["red", "[]"])
def test_a_tint_counts_only_where_it_is_applied(tint, tmp_path):
    logo(tmp_path / "logo.png", 3)
    desk = Desk(tmp_path, symbols=["logo.png", *"🍎🌵🎸🎨🎯🍄"], pictures={"tint": "navy"})
    desk.lock()
    assert desk.build(f"pictures.tint={tint}").changed == cards_of(desk.places_of("logo"))


def test_a_name_that_changes_in_a_custom_decks_file_changes_the_symbol(tmp_path):
    cards = "cat,dog\ncat,moon\ndog,moon\n"
    (tmp_path / "c.csv").write_text(cards)
    desk = Desk(tmp_path, symbols=WORDS, design={"kind": "custom", "file": "c.csv", "header": False})
    desk.lock()
    places = desk.places_of("moon")
    (tmp_path / "c.csv").write_text(cards.replace("moon", "snu"))
    assert desk.build().changed == () and "no free symbol is called `snu`" in desk.said
    (tmp_path / "c.csv").write_text(cards.replace("moon", "sun"))
    assert desk.build().changed == cards_of(places) and desk.places_of("sun") == places
    desk.lock()
    assert desk.build().changed == ()


def test_an_approved_exchange_is_not_made_again(tmp_path):
    desk = Desk(tmp_path, symbols=WORDS)
    desk.lock()
    places = desk.places_of("dog")
    desk.config["lock"] = {"replace": {"dog": "cat", "cat": "dog"}}
    desk.lock()
    assert desk.build().changed == () and desk.places_of("cat") == places


@pytest.mark.parametrize("words", [WORDS, WORDS[::-1]])
def test_a_built_deck_gets_the_same_lock(words, tmp_path):
    desk = Desk(tmp_path, symbols=[*WORDS, "spare"])
    path = desk.lock().path
    usual = json.loads(path.read_text("utf-8"))
    path.unlink()
    desk.config["symbols"] = [*words, "spare"]
    lock_deck(desk.loaded(), deck=desk.out / "deck.json")
    assert json.loads(path.read_text("utf-8")) == usual


def test_a_built_deck_that_does_not_fit_the_config_is_not_locked_silently(tmp_path):
    desk, reporter = Desk(tmp_path, symbols=WORDS), Reporter()
    desk.build()
    with pytest.raises(InputError, match="another deck: this config has 0 of its 7 symbols"):
        lock_deck(desk.loaded("symbols=[a, b, c, d, e, f, g]"), deck=desk.out / "deck.json")
    assert not (tmp_path / "deck.lock.json").exists()
    lock_deck(desk.loaded("seed=4"), reporter, desk.out / "deck.json")
    assert "seed" in reporter.warnings[0]


def test_a_lock_is_not_taken_for_a_damaged_record(desk):
    for command in (inspect_file, lambda path: reprint_cards(path, [1])):
        with pytest.raises(InputError, match="is a lock, not the record of a build"):
            command(desk.folder / "deck.lock.json")


def test_extras_that_may_show_a_replaced_symbol_are_named(tmp_path):
    desk = logo_desk(tmp_path, 7, extras=["title", "proof"])
    desk.lock()
    desk.build()
    assert "title.pdf" not in desk.said
    logo(tmp_path / "art/logo4.png", 20)
    desk.build()
    assert "but title.pdf may show a changed symbol" in desk.said
