"""Real processes, killed or racing."""

import hashlib
import json
import multiprocessing
import os
import shutil
import signal
import sys
from itertools import count
from pathlib import Path

import pytest

from deckprint.apps.commands.reprint import reprint_cards
from deckprint.apps.commands.verify import inspect_file
from deckprint.messages.reporting import Reporter
from deckprint.system.folders import MANIFEST, folder_locked, incoming, recover
from tests.support import build
from tests.system.test_folders import write

pytestmark = [
    pytest.mark.skipif(os.name != "posix", reason="needs fork and SIGKILL"),
    pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning"),
]
OLD = {"sheets.pdf": b"old", "same.txt": b"same", "svg/1.svg": b"old 1", "deck.json": b"old deck"}
NEW = {"sheets.pdf": b"new", "same.txt": b"same", "png/1.png": b"new 1", "deck.json": b"new deck"}
NEXT = {"sheets.pdf": b"next", "deck.json": b"next deck"}
CHANGES = ("open", "os.rename", "os.remove", "os.mkdir", "os.rmdir")


def started(work):
    process = multiprocessing.get_context("fork").Process(target=work, daemon=True)
    process.start()
    return process


def was_killed(work, is_fatal):
    """SIGKILL comes just before the first call to the file system that `is_fatal` picks."""

    def hook(event, details):
        if event in CHANGES and is_fatal(event, details):
            os.kill(os.getpid(), signal.SIGKILL)

    def doomed():
        sys.addaudithook(hook)
        work()

    process = started(doomed)
    process.join(60)
    assert process.exitcode in (0, -signal.SIGKILL)
    return bool(process.exitcode)


def at_step(step):
    steps = count()
    is_read = lambda event, details: event == "open" and not details[2] & (os.O_WRONLY | os.O_RDWR)  # noqa: E731
    return lambda event, details: not is_read(event, details) and next(steps) == step


def before_placing(name):
    return lambda event, details: event == "os.rename" and Path(details[1]).name == name


def visible(folder):
    files = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*") if path.is_file()}
    return {name: path.read_bytes() for name, path in files.items() if not name.startswith(".")}


def recovered(folder):
    reporter = Reporter()
    recover(folder, reporter)
    return reporter.warnings


def assert_next_build_is_clean(folder):
    assert write(folder, NEXT) == []
    assert visible(folder) == NEXT
    assert {path.name for path in folder.iterdir()} == {*NEXT, MANIFEST}


@pytest.fixture
def out(tmp_path):
    write(tmp_path / "out", OLD)
    return tmp_path / "out"


@pytest.fixture
def killed(out):
    """The new sheets.pdf is in place, and the new deck.json is not."""
    assert was_killed(lambda: write(out, NEW), before_placing("1.png"))
    return out


@pytest.mark.parametrize("old", [OLD, {}], ids=["rebuild", "first build"])
@pytest.mark.sampled(1)
def test_a_kill_at_any_step_leaves_the_old_deck_or_the_new(tmp_path, old):
    outcomes = []
    for step in count():
        out, unread = tmp_path / f"read-{step}", tmp_path / f"unread-{step}"
        write(out, old) if old else out.mkdir()
        if not was_killed(lambda out=out: write(out, NEW), at_step(step)):
            break
        assert visible(out).items() <= old.items() or visible(out).items() <= NEW.items()
        shutil.copytree(out, unread)
        assert recovered(out) == []
        outcomes.append([old, NEW].index(visible(out)))
        assert_next_build_is_clean(out)
        assert_next_build_is_clean(unread)
    assert outcomes == sorted(outcomes)
    assert set(outcomes) == {0, 1}


def test_a_kill_at_any_step_of_the_recovery_does_no_harm(tmp_path, out):
    assert was_killed(lambda: write(out, NEW), before_placing("old-1"))
    for step in count():
        copy = shutil.copytree(out, tmp_path / str(step))
        if not was_killed(lambda copy=copy: recovered(copy), at_step(step)):
            break
        assert (recovered(copy), visible(copy)) == ([], NEW)
    assert step > len(NEW)


def test_a_kill_at_any_step_of_undoing_does_no_harm(tmp_path, out):
    def interrupted(folder):
        with pytest.raises(KeyboardInterrupt):
            write(folder, NEW)

    def after_ctrl_c(is_fatal):
        pressed = []

        def pick(event, details):
            if not pressed and before_placing("deck.json")(event, details):
                pressed.append(True)
                raise KeyboardInterrupt
            return pressed and is_fatal(event, details)

        return pick

    for step in count():
        copy = shutil.copytree(out, tmp_path / str(step))
        if not was_killed(lambda copy=copy: interrupted(copy), after_ctrl_c(at_step(step))):
            break
        assert recovered(copy) == []
        assert visible(copy) in (OLD, NEW)
    assert visible(copy) == OLD
    assert (copy / MANIFEST).read_bytes() == (out / MANIFEST).read_bytes()


def test_builds_at_once_take_turns(out):
    def keep_building(files):
        for _ in range(15):
            assert write(out, files) == []

    processes = [started(lambda files=files: keep_building(files)) for files in (OLD, NEW, NEXT)]
    for process in processes:
        process.join(60)
    assert [process.exitcode for process in processes] == [0, 0, 0]
    assert visible(out) in (OLD, NEW, NEXT)
    assert_next_build_is_clean(out)


def test_a_command_says_that_it_waits_for_another(killed):
    other = folder_locked(killed, Reporter())

    class Impatient(Reporter):
        def note_of(self, problem):
            if problem.code == "waiting-for-folder":
                self.meanwhile = visible(killed)
                other.__exit__(None, None, None)

    reporter, before = Impatient(), visible(killed)
    other.__enter__()
    recover(killed, reporter)
    assert (reporter.meanwhile, visible(killed)) == (before, NEW)


@pytest.mark.parametrize("name", ["sheets.pdf", "deck.json", "svg/1.svg"])
@pytest.mark.parametrize("moment", ["old-0", "1.png"])
def test_a_file_edited_after_the_kill_stays_where_it_is(out, moment, name):
    assert was_killed(lambda: write(out, NEW), before_placing(moment))
    (out / name).write_bytes(b"mine")
    assert [name in warning for warning in recovered(out)] == [True] * (name in NEW)
    assert visible(out) == NEW | {name: b"mine"}
    write(out, NEW)
    assert b"mine" in visible(out).values()


@pytest.mark.parametrize("text", [b"", b"\xff\0", b"explain", b"../build", b'{"delete": ["notes.txt"]}'])
def test_a_damaged_journal_moves_nothing_and_is_outlived(killed, text):
    (killed / "notes.txt").write_bytes(b"mine")
    before = visible(killed)
    next(killed.glob(".*/journal")).write_bytes(text)
    recovered(killed)
    assert visible(killed) == before
    assert write(killed, NEXT) == []
    assert visible(killed) == NEXT | {"notes.txt": b"mine"}


def test_recovery_reaches_nothing_outside_hidden_or_behind_a_link(tmp_path, killed):
    outside, (staged,) = tmp_path / "outside", killed.glob(".*/new")
    for path in (outside / "letter", staged / "link/planted", staged / ".git/hook"):
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(b"text")
    (killed / "link").symlink_to(outside)
    (staged / "taken").symlink_to(outside)
    manifest, text = json.loads((killed / MANIFEST).read_text()), hashlib.sha256(b"text").hexdigest()
    manifest["build"] |= dict.fromkeys(["../outside/letter", "link/letter", str(outside / "letter")], text)
    manifest[incoming("build")] |= dict.fromkeys(["link/planted", "taken/letter", ".git/hook"], text)
    (killed / MANIFEST).write_text(json.dumps(manifest))
    recovered(killed)
    assert visible(outside) == {"letter": b"text"}
    assert visible(killed) == NEW
    assert not (killed / ".git").exists()


def test_a_link_is_not_a_staging_folder(tmp_path, out):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/journal").write_bytes(b"build")
    (out / ".deckprint-staging-x").symlink_to(tmp_path / "mine")
    write(out, NEW)
    assert visible(tmp_path / "mine") == {"journal": b"build"}


def test_without_a_journal_nothing_is_written(out):
    (out / ".deckprint-staging-x").mkdir()
    for folder in (out, out / "missing", out / "deck.json"):
        assert not was_killed(lambda folder=folder: recovered(folder), at_step(0))


def test_a_reader_that_cannot_finish_the_commit_only_warns(killed, monkeypatch):
    def refuse(*_):
        raise PermissionError(13, "Permission denied")

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", refuse)
        (warning,) = recovered(killed)
    assert "cannot be finished: Permission denied" in warning
    assert (recovered(killed), visible(killed)) == ([], NEW)


@pytest.mark.parametrize("read", [inspect_file, lambda path: reprint_cards(path, [1], "again")])
def test_verify_and_reprint_recover_first(tmp_path, read):
    deck = visible(build(tmp_path, "order: 1\noutput: {formats: [pdf]}").folder)
    assert was_killed(lambda: write(tmp_path / "copy", deck), before_placing("deck.json"))
    read(tmp_path / "copy/deck.json")
    assert visible(tmp_path / "copy") == deck
