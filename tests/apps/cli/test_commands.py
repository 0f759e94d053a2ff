import json
from pathlib import Path

import pytest

from tests.support import tinted_pictures, write_config

SMALL = "order: 2\nsymbols: {builtin: shapes}\nlayout: {effort: draft}\noutput: {formats: [pdf]}\n"


@pytest.fixture
def config(tmp_path):
    return write_config(tmp_path, SMALL)


def test_a_build_ends_with_a_summary_on_stdout(command, config):
    done = command("build", config, "--set", "back=true")
    assert done.status == 0
    for fact in (
        "7 cards",
        "21 pairs checked",
        "2 sheets of A4",
        "long-edge",
        str(Path("output/deck")),
        "sheets.pdf",
    ):
        assert fact in done.out


def test_quiet_leaves_only_warnings(command, config):
    done = command("build", config, "--quiet", "--set", "box.color=red")
    assert (done.status, done.out) == (0, "")
    assert [line.partition(":")[0] for line in done.err.splitlines()] == ["warning"]


def test_check_writes_nothing(command, config, tmp_path):
    done = command("check", config)
    assert (done.status, list(tmp_path.iterdir())) == (0, [config])
    assert "would write" in done.out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("build gone.yaml", "gone.yaml"),
        ("build deck.yaml --set order=6", "order"),
        ("build deck.yaml --set card.sise=3", "did you mean `size`"),
        ("build deck.yaml --set symbols=./gone/", "does not exist"),
        ("build deck.yaml --set card.size=40cm", "does not fit on A4"),
        ("build deck.yaml --set layout.min_size=7cm", "or less"),
        ("build deck.yaml -o deck.yaml", "a file is in the way"),
        ("build deck.yaml -o deck.yaml/inner", "a file is in the way"),
        (f"build deck.yaml -o {'long' * 80}", "cannot write"),
        ("build deck.yaml --unknown", "--unknown"),
        ("reprint deck.yaml --cards 1", "no deck.json"),
        ("reprint gone.json --cards 1", "gone.json"),
        ("reprint deck.yaml --cards one", "like 12,40"),
        ("explain deck.yaml -o deck.yaml", "a file is in the way"),
        ("calibrate --set back.duplex=fold", "nothing to calibrate"),
        ("init", "exists already"),
        ("init gone -o new.yaml", "does not exist"),
        ("init . -o new.yaml", "the smallest deck needs 3"),
        ("init -o gone/new.yaml", "cannot write"),
    ],
)
def test_bad_input_exits_with_2_and_changes_nothing(command, config, tmp_path, arguments, message):
    done = command(*arguments.split())
    assert (done.status, done.out) == (2, "")
    assert message in done.err
    assert (list(tmp_path.iterdir()), config.read_text()) == ([config], SMALL)


def test_a_deck_that_fails_verification_exits_with_1(command, config):
    command("build", config, "-o", "out")
    path = Path("out/deck.json")
    assert command("verify", path).status == 0
    record = json.loads(path.read_text("utf-8"))
    record["cards"][0]["placements"][0]["x"] = 60
    path.write_text(json.dumps(record))
    done = command("verify", path)
    assert done.status == 1
    assert "crosses the margin" in done.out


@pytest.mark.parametrize("folder", [None, "my: pets #1"])
def test_init_writes_a_config_that_builds_at_once(command, tmp_path, folder):
    (tmp_path / "decks").mkdir()
    pictures = [tinted_pictures(tmp_path / folder, 8)] if folder else []
    assert command("init", *pictures, "-o", "decks/new.yaml").status == 0
    done = command("check", "decks/new.yaml", "--set", "layout.effort=draft")
    assert done.status == 0
    assert ("my: pets #1: 13 cards" if folder else "57 cards") in done.out


def test_reprint_explain_and_calibrate_list_their_files(command, config):
    command("build", config)
    for arguments, name in (
        (["reprint", "output/deck/deck.json", "--cards", "2-4, 7"], "output/deck/reprint/sheets.pdf"),
        (["explain", config], "output/deck/explain/explain.pdf"),
        (["calibrate"], "output/printer/calibrate/calibrate.pdf"),
    ):
        done = command(*arguments)
        assert done.status == 0
        assert Path(name).is_file()
        assert Path(name).name in done.out


def test_a_files_name_cannot_steer_the_terminal(command):
    assert "?[2Jdeck.yaml" in command("build", "\x1b[2Jdeck.yaml").err
