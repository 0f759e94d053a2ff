import json
import os

import pytest

from deckprint.build import build_deck
from deckprint.config.loading import load_config
from deckprint.layout.packer import Packer
from deckprint.messages.problems import InputError, VerificationError
from deckprint.messages.reporting import Reporter
from tests.drawing.writers.reading import MIXED, mixed_artwork
from tests.support import build, run, tinted_pictures, write_config

SMALL = "symbols: pictures\n"


@pytest.fixture
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("DECKPRINT_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture(autouse=True)
def pictures(tmp_path):
    return tinted_pictures(tmp_path / "pictures", 7)


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.is_file() and path.read_bytes()
        for path in folder.rglob("*")
    }


class Tasks(Reporter):
    def __init__(self, stop_at=None):
        super().__init__()
        self.seen, self.stop_at = set(), stop_at

    def progress(self, task, done, total):
        self.seen.add(task)
        if task == self.stop_at and done == 2:
            raise KeyboardInterrupt


def test_the_usual_files_are_written_under_the_configs_name(tmp_path):
    made = build_deck(load_config(write_config(tmp_path, SMALL, "pets.yaml")))
    svgs = [*(f"svg/card-00{number}.svg" for number in range(1, 8)), "svg/sheet-01.svg", "svg/sheet-02.svg"]
    names = {"sheets.pdf", "cards.pdf", "preview.png", "deck.json", *svgs}
    assert {path.as_posix() for path in made.files} == {f"output/pets/{name}" for name in names}
    assert all(path.stat().st_size for path in made.files)
    assert "21 pairs checked" in made.verification.summary


def test_the_same_inputs_give_the_same_bytes_anywhere_with_any_workers(tmp_path):
    text = f"{MIXED}card: {{size: 40}}\nextras: [box]\noutput: {{formats: [pdf, svg, png, cut]}}"
    found = []
    for workers in ("1", "5"):
        home = mixed_artwork(tmp_path / f"with {workers}")
        own = {
            "DECKPRINT_WORKERS": workers,
            "PYTHONHASHSEED": workers,
            "DECKPRINT_CACHE": str(home / "cache"),
        }
        done = run("build", write_config(home, text), "-o", home / "out", env=os.environ | own)
        assert done.returncode == 0, done.stderr
        found.append(contents(home / "out"))
    assert [name for name in found[0] if found[0][name] != found[1][name]] == []


def test_another_seed_gives_another_deck(tmp_path):
    assert build(tmp_path, SMALL).deck.cards != build(tmp_path, SMALL, "seed=2").deck.cards


def test_a_warm_or_damaged_cache_changes_nothing(tmp_path, own_cache):
    cold = contents(build(tmp_path, SMALL).folder)
    assert contents(build(tmp_path, SMALL).folder) == cold
    entries = list(own_cache.iterdir())
    assert len(entries) > 7
    for entry in entries:
        content = entry.read_bytes()
        entry.write_bytes(content[: len(content) // 2] + bytes(9) + content[len(content) // 2 + 9 :][1:])
    assert contents(build(tmp_path, SMALL).folder) == cold


@pytest.mark.parametrize("symbols", ["pictures", "[one, two, three]"])
def test_restyling_moves_nothing_and_repacks_nothing(tmp_path, own_cache, symbols):
    path, first, later = (
        write_config(tmp_path, f"symbols: {symbols}\ncard: {{border: 2mm red}}"),
        Tasks(),
        Tasks(),
    )
    before = build_deck(load_config(path), "out", first)
    changes = [
        "card.background=ivory",
        "card.border=2mm navy",
        "card.bleed=1",
        "card.numbers=true",
        "name=Other",
    ]
    changes += [
        "sheet.paper=Letter",
        "sheet.marks=[registration]",
        "back=true",
        "text.color=black",
        "print.dpi=200",
    ]
    after = build_deck(load_config(path, changes), "out", later)
    assert after.deck.cards == before.deck.cards
    assert "Packing cards" in first.seen - later.seen


@pytest.mark.parametrize("task", ["Packing cards", "Writing sheets.pdf", "Writing SVG"])
def test_an_interrupted_build_leaves_the_previous_one_whole(tmp_path, own_cache, task):
    before = contents(build(tmp_path, SMALL).folder)
    with pytest.raises(KeyboardInterrupt):
        build_deck(load_config(tmp_path / "deck.yaml", ["seed=2"]), tmp_path / "out", Tasks(task))
    assert contents(tmp_path / "out") == before


def test_a_broken_picture_leaves_the_previous_build_whole(tmp_path, pictures):
    before = contents(build(tmp_path, SMALL).folder)
    (pictures / "3.png").write_bytes((pictures / "3.png").read_bytes()[:200])
    with pytest.raises(InputError, match=r"3\.png"):
        build(tmp_path, SMALL)
    assert contents(tmp_path / "out") == before


def test_a_faulty_layout_is_never_written(tmp_path, own_cache, monkeypatch):
    pack = Packer.pack
    monkeypatch.setattr(Packer, "pack", lambda *arguments: pack(*arguments) * [1, 1, 1.1, 1])
    with pytest.raises(VerificationError, match=r"card 1: .*(closer than the gap|crosses the margin)"):
        build(tmp_path, SMALL)
    assert not (tmp_path / "out").exists()


def test_a_smaller_deck_removes_stale_cards_but_not_a_users_file(tmp_path):
    folder = build(tmp_path, SMALL).folder
    (folder / "svg/card-099.svg").write_text("mine")
    build(tmp_path, SMALL, "order=1")
    assert sorted(path.name[5:8] for path in folder.glob("svg/card-*")) == ["001", "002", "003", "099"]


def test_the_output_may_not_land_among_the_symbols(tmp_path, pictures):
    with pytest.raises(InputError, match="holds the symbols"):
        build_deck(load_config(write_config(tmp_path, SMALL)), pictures)


def test_no_file_names_a_path_of_this_computer(tmp_path, pictures):
    made = build(
        tmp_path, f"symbols: {pictures}\nback: {{image: {pictures}/0.png}}\noutput: {{folder: {tmp_path}}}"
    )
    assert not [path for path in made.files if str(tmp_path).encode() in path.read_bytes()]
    assert json.loads((made.folder / "deck.json").read_text("utf-8"))["base"] == ".."
