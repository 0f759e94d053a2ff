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
from deckprint.layout.packer import Packer
from deckprint.messages.problems import InputError, VerificationError
from deckprint.messages.reporting import Reporter
from tests.deck.locking import Project, logo, logo_project
from tests.support import ROOT, TINTS, examples, pdf_pixels, run

WORDS = ["cat", "dog", "sun", "moon", "tree", "fish", "ball"]


@pytest.fixture
def project(tmp_path):
    project = logo_project(tmp_path)
    project.lock()
    return project


def cards_of(places):
    return tuple(sorted(card for card, _ in places))


def test_a_locked_deck_is_never_packed_again(project, monkeypatch):
    before = (project.out / "cards.pdf").read_bytes()
    monkeypatch.setenv("DECKPRINT_CACHE", "empty")
    monkeypatch.delattr(Packer, "pack")
    made = project.build("layout.effort=best")
    assert (made.changed, project.said, (project.out / "cards.pdf").read_bytes() == before) == ((), "", True)
    assert not (project.out / "changed.pdf").exists()


@pytest.mark.parametrize("name", ["logo4", "aaa", "zzz"])
@pytest.mark.sampled(1)
def test_a_replaced_picture_takes_its_predecessors_places_and_only_those_cards_change(project, name):
    places, before = project.places_of("logo4"), pdf_pixels(project.out / "cards.pdf", 40)
    (project.folder / "art/logo4.png").unlink()
    logo(project.folder / f"art/{name}.png", 20, aspect=3)
    made = project.build()
    assert project.places_of(name) == places >= project.moved() and made.changed == cards_of(places)
    project.require_gap_and_margin()
    after = pdf_pixels(project.out / "cards.pdf", 40)
    assert tuple(at + 1 for at in range(13) if np.abs(after[at] - before[at]).mean() > 0.2) == made.changed
    assert all(project.placements()[key]["size"] > 0.85 * project.approved[key]["size"] for key in places)
    (sheet,) = pdf_pixels(project.out / "changed.pdf", 25.4)
    shows_it = [
        (
            np.abs(sheet[round(y) - 42 : round(y) + 42, round(x) - 42 : round(x) + 42] - TINTS[20]).max(2) < 9
        ).any()
        for x, y, _ in made.outputs.settings.printing.imposition.slots
    ]
    assert shows_it == [True] * 4 + [False] * 2
    assert ("takes the places of logo4.png" in project.said) == (name != "logo4")


def test_locking_again_approves_the_change(project):
    first = lock_deck(project.loaded()).fingerprint
    logo(project.folder / "art/logo4.png", 20, aspect=3)
    locked = project.lock()
    assert len(locked.changed) == 4 and locked.fingerprint != first
    assert (
        project.build().changed == () and not project.moved() and not (project.out / "changed.pdf").exists()
    )


def test_a_retouched_picture_moves_nothing(project):
    logo(project.folder / "art/logo4.png", 20, 3, 4 / 3)
    assert project.build().changed == cards_of(project.places_of("logo4")) and not project.moved()


def test_renamed_and_renumbered_files_change_no_card(project):
    fingerprint = lock_deck(project.loaded()).fingerprint
    for number in reversed(range(13)):
        (project.folder / f"art/logo{number}.png").rename(project.folder / f"art/logo{number + 1}.png")
    project.config["symbols"] = (project.folder / "art").rename(project.folder / "moved").name
    assert project.build().changed == () and not project.moved()
    assert lock_deck(project.loaded()).fingerprint == fingerprint


def test_a_new_file_wins_over_the_old_one_kept_beside_it(project):
    (project.folder / "art/logo4.png").rename(project.folder / "art/logo4-old.png")
    logo(project.folder / "art/logo4.png", 20)
    assert project.build().changed == cards_of(project.places_of("logo4"))
    assert "logo4-old.png: the locked deck has no place for it" in project.said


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
@pytest.mark.sampled(2)
def test_restyling_moves_nothing(project, restyle, changes_all):
    assert len(project.build(*restyle).changed) == 13 * changes_all and not project.shifted()
    assert not project.moved() or restyle == ["pictures.outline=gold"]
    project.lock(*restyle)
    assert project.build(*restyle).changed == ()


def test_more_pictures_do_not_make_a_locked_deck_larger(project):
    for number in range(13, 21):
        logo(project.folder / f"art/a{number}.png", number)
    assert project.build().changed == () and "has no place" in project.said
    assert len(make_design(project.loaded()).cards) == 13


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
def test_what_the_lock_cannot_hold_is_refused_with_the_way_out(project, change, message):
    with pytest.raises(InputError, match=f"{message}.*delete deck.lock.json"):
        project.build(change)


def test_an_ambiguous_swap_is_refused_and_its_remedy_works(project):
    places = project.places_of("logo1"), project.places_of("logo2")
    for old, new in (("logo1", "north"), ("logo2", "south")):
        (project.folder / f"art/{old}.png").unlink()
        logo(project.folder / f"art/{new}.png", 15 + len(old + new) + int(old[-1]))
    with pytest.raises(
        InputError, match=r"unclear what is to take the places of logo. ?.png and logo..png.*lock: "
    ):
        project.build()
    with pytest.raises(InputError, match=r"did you mean `south\.png`"):
        project.build("lock.replace={logo1: suoth.png}")
    project.config["lock"] = {"replace": {"logo1": "south.png"}}
    project.lock()
    assert (project.places_of("south"), project.places_of("north")) == places
    assert project.build().changed == ()


def test_a_missing_picture_is_named(project):
    (project.folder / "art/logo4.png").unlink()
    with pytest.raises(InputError, match=r"the locked deck needs logo4\.png"):
        project.build()


def test_a_changed_back_is_warned_of(tmp_path):
    project = logo_project(tmp_path, 7, back=True)
    project.lock()
    assert project.build("back={text: true, pattern: true, offset: [1, 0]}").warnings == ()
    assert project.build("back=red").changed == () and "the back differs" in project.said
    logo(tmp_path / "art/logo4.png", 20)
    project.build()
    assert "pattern keeps the symbols that it was locked with" in project.said


def test_other_words_keep_their_colours_when_one_is_replaced_and_the_list_is_sorted(tmp_path):
    project = Project(tmp_path, symbols=WORDS)
    project.lock()
    places = project.places_of("sun")
    project.config["symbols"] = sorted({*WORDS, "a sunny day"} - {"sun"})
    assert project.build().changed == cards_of(places) and project.moved() <= places
    project.require_gap_and_margin()


def test_a_word_keeps_its_picture_whatever_the_table_says_later_and_can_get_one(tmp_path):
    project = Project(
        tmp_path, symbols=[*WORDS[:6], "idea"], text={"illustrate": True}, design={"faces": "split"}
    )
    project.config["text"]["pictures"] = {"cat": "🐱"}
    project.lock()
    lock = tmp_path / "deck.lock.json"
    lock.write_text(lock.read_text("utf-8").replace('"pictures":{"cat":"🐱"}', '"pictures":{}'), "utf-8")
    project.config["text"]["pictures"] = {}
    assert project.build().changed == ()
    made = project.build("text.pictures={idea: 🦉}")
    assert made.changed == cards_of(project.places_of("idea")) and project.moved() <= project.places_of(
        "idea"
    )


def test_a_locked_cut_out_needs_no_model(tmp_path, real, monkeypatch):
    shutil.copy(real / "astronaut.png", tmp_path)
    project = Project(tmp_path, symbols=[{"file": "astronaut.png", "crop": "head"}, *WORDS[:6]])
    project.lock()
    monkeypatch.delenv("DECKPRINT_MODELS")
    monkeypatch.setenv("DECKPRINT_CACHE", str(tmp_path / "empty"))
    monkeypatch.setattr("deckprint.symbols.photos.finder.Finder.fetch", None)
    assert project.build().changed == ()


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
@pytest.mark.sampled(2)
def test_every_kind_of_deck_is_kept_and_takes_a_swap(config, tmp_path):
    project = logo_project(tmp_path, 14, **config)
    project.lock()
    assert project.build().changed == () and not project.moved()
    logo(tmp_path / "art/logo1.png", 20, 5, spiky=True)
    made = project.build()
    assert made.changed and {card for card, _ in project.moved()} <= set(made.changed)
    reprint_cards(project.out / "deck.json", made.changed)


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


@settings(max_examples=examples(12))
@given(st.integers(1, 50), st.sampled_from([0, 2, 4]), st.sampled_from([0, 360]), SWAPS)
def test_any_swap_gives_a_verified_deck_with_nothing_else_moved(seed, gap, rotation, swaps):
    with tempfile.TemporaryDirectory() as scratch:
        art = Path(scratch) / "art"
        project = logo_project(
            art.parent, seed=seed, layout={"effort": "draft", "gap": gap, "rotation": rotation}
        )
        project.config["symbols"] = [f"art/logo{number}.png" for number in range(13)]
        project.lock()
        places = set().union(*(project.places_of(f"logo{number}") for number, *_ in swaps))
        project.config["lock"] = {"replace": {}}
        for number, corners, aspect, spiky, way in swaps:
            heir = [f"art/logo{number}.png", f"art/new{number}.png", f"word {number}"][way]
            logo(art.parent / heir if way < 2 else art / "unused.png", 14 + number, corners, aspect, spiky)
            project.config["symbols"][number] = project.config["lock"]["replace"][f"logo{number}"] = heir
        made = project.build()
        assert project.moved() <= places and set(made.changed) == {card for card, _ in places}
        assert inspect_file(project.out / "deck.json").ok
        project.require_gap_and_margin(gap)
        assert rotation or {at["angle"] for at in project.placements().values()} == {0}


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
    project, reporter = logo_project(tmp_path, 7), Reporter()
    project.config["output"]["folder"] = "out"
    project.build("seed=5")
    lock_deck(project.loaded(), reporter)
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
def test_a_damaged_lock_is_never_built(project, old, new, error, message):
    lock = project.folder / "deck.lock.json"
    lock.write_text(lock.read_text("utf-8").replace(old, new, 1), "utf-8")
    with pytest.raises(error, match=message):
        project.build()


def test_the_commands_say_what_differs(tmp_path):
    logo_project(tmp_path, 7).loaded()
    assert "in deck.lock.json, with the fingerprint" in run("lock", "deck.yaml").stdout
    assert str(tmp_path) not in (tmp_path / "deck.lock.json").read_text("utf-8")
    assert "no card differs" in run("check", "deck.yaml").stdout
    logo(tmp_path / "art/logo4.png", 20)
    assert "3 of 7 cards differ from the lock" in run("build", "deck.yaml").stdout


@pytest.mark.parametrize(
    "restyle", ["pictures.outline=navy", "print.color=black", "text.underline=always", "text.spacing=2"]
)
@pytest.mark.sampled(1)
def test_a_restyled_symbol_keeps_its_centre_and_angle(restyle, tmp_path):
    project = Project(tmp_path, symbols=[*"🍌🎸🌵🍁✏🍼🦒", *WORDS[:6]])
    project.lock()
    assert project.build(restyle).changed and not project.shifted()
    project.require_gap_and_margin()
    project.lock(restyle)
    assert project.build(restyle).changed == () and not project.moved()
    assert reprint_cards(project.out / "deck.json", [1])


def test_a_restyle_that_shrinks_a_symbol_far_is_warned_of(tmp_path):
    words = ["elephant", "crocodile", "butterfly", "strawberry", "helicopter", "watermelon", "lighthouse"]
    project = Project(tmp_path, symbols=words, text={"spacing": 0}, layout={"gap": 0})
    project.lock()
    project.build("text.spacing=3")
    assert "to stay in its locked place in this style, it shrinks to" in project.said


def test_a_new_word_reads_the_way_its_predecessor_did(tmp_path):
    project = Project(tmp_path, symbols=WORDS)
    project.lock()
    project.config["symbols"] = [word.replace("moon", "planet") for word in WORDS]
    project.build()
    turns = [project.placements()[key]["angle"] - project.approved[key]["angle"] for key in project.moved()]
    assert len(turns) == 3 and all(abs((turn + 180) % 360 - 180) < 20 for turn in turns)


@pytest.mark.parametrize(("word", "language", "differing"), [("g", "de", 0), ("col·la", "ca", 3)])
def test_the_language_counts_only_where_it_changes_the_letters(word, language, differing, tmp_path):
    project = Project(tmp_path, symbols=[*"abcdef", word])
    first = project.lock().fingerprint
    again = project.lock(f"text.language={language}")
    assert (len(again.changed), again.fingerprint != first) == (differing, bool(differing))


@pytest.mark.parametrize("tint", ["red", "[]"])
def test_a_tint_counts_only_where_it_is_applied(tint, tmp_path):
    logo(tmp_path / "logo.png", 3)
    project = Project(tmp_path, symbols=["logo.png", *"🍎🌵🎸🎨🎯🍄"], pictures={"tint": "navy"})
    project.lock()
    assert project.build(f"pictures.tint={tint}").changed == cards_of(project.places_of("logo"))


def test_a_name_that_changes_in_a_custom_decks_file_changes_the_symbol(tmp_path):
    cards = "cat,dog\ncat,moon\ndog,moon\n"
    (tmp_path / "c.csv").write_text(cards)
    project = Project(tmp_path, symbols=WORDS, design={"kind": "custom", "file": "c.csv", "header": False})
    project.lock()
    places = project.places_of("moon")
    (tmp_path / "c.csv").write_text(cards.replace("moon", "snu"))
    assert project.build().changed == () and "no free symbol is called `snu`" in project.said
    (tmp_path / "c.csv").write_text(cards.replace("moon", "sun"))
    assert project.build().changed == cards_of(places) and project.places_of("sun") == places
    project.lock()
    assert project.build().changed == ()


def test_an_approved_exchange_is_not_made_again(tmp_path):
    project = Project(tmp_path, symbols=WORDS)
    project.lock()
    places = project.places_of("dog")
    project.config["lock"] = {"replace": {"dog": "cat", "cat": "dog"}}
    project.lock()
    assert project.build().changed == () and project.places_of("cat") == places


@pytest.mark.parametrize("words", [WORDS, WORDS[::-1]])
def test_a_built_deck_gets_the_same_lock(words, tmp_path):
    project = Project(tmp_path, symbols=[*WORDS, "spare"])
    path = project.lock().path
    usual = json.loads(path.read_text("utf-8"))
    path.unlink()
    project.config["symbols"] = [*words, "spare"]
    lock_deck(project.loaded(), deck=project.out / "deck.json")
    assert json.loads(path.read_text("utf-8")) == usual


def test_a_built_deck_that_does_not_fit_the_config_is_not_locked_silently(tmp_path):
    project, reporter = Project(tmp_path, symbols=WORDS), Reporter()
    project.build()
    with pytest.raises(InputError, match="another deck: this config has 0 of its 7 symbols"):
        lock_deck(project.loaded("symbols=[a, b, c, d, e, f, g]"), deck=project.out / "deck.json")
    assert not (tmp_path / "deck.lock.json").exists()
    lock_deck(project.loaded("seed=4"), reporter, project.out / "deck.json")
    assert "seed" in reporter.warnings[0]


def test_a_lock_is_not_taken_for_a_damaged_record(project):
    for command in (inspect_file, lambda path: reprint_cards(path, [1])):
        with pytest.raises(InputError, match="is a lock, not the record of a build"):
            command(project.folder / "deck.lock.json")


def test_extras_that_may_show_a_replaced_symbol_are_named(tmp_path):
    project = logo_project(tmp_path, 7, extras=["title", "proof"])
    project.lock()
    project.build()
    assert "title.pdf" not in project.said
    logo(tmp_path / "art/logo4.png", 20)
    project.build()
    assert "but title.pdf may show a changed symbol" in project.said
