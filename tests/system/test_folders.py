"""Nothing is lost."""

import errno
import json
from pathlib import Path

import pytest

from deckprint.apps.commands.calibrate import write_calibration
from deckprint.apps.commands.explain import explain_deck
from deckprint.build import build_deck, check_deck
from deckprint.config.loading import parse_config
from deckprint.messages.problems import InputError
from deckprint.messages.reporting import Reporter
from deckprint.system.folders import MANIFEST, require_writable, write_folder

FIRST = {"a.pdf": b"one", "svg/b.svg": b"two"}


def write(folder, files, command="build"):
    reporter = Reporter()
    write_folder(folder, files.items() if isinstance(files, dict) else files, command, reporter)
    return reporter.warnings


def contents(folder):
    paths = (path for path in folder.rglob("*") if path.name != MANIFEST)
    return {path.relative_to(folder).as_posix(): path.is_file() and path.read_bytes() for path in paths}


def failing(error):
    yield "a.pdf", b"half"
    raise error


@pytest.fixture
def out(tmp_path):
    write(tmp_path / "out", FIRST)
    return tmp_path / "out"


def test_stale_files_go_with_their_empty_folders(out):
    assert write(out, {"a.pdf": b"new"}) == []
    assert contents(out) == {"a.pdf": b"new"}


def test_a_users_files_stay_even_with_names_like_ours(out):
    (out / "svg/card-999.svg").write_bytes(b"mine")
    (out / "svg/b.svg").write_bytes(b"edited")
    write(out, {"a.pdf": b"new"})
    assert contents(out) == {
        "a.pdf": b"new",
        "svg": False,
        "svg/card-999.svg": b"mine",
        "svg/b.svg": b"edited",
    }


def test_a_users_file_in_the_way_is_set_aside(out):
    for edit in (b"edit 1", b"edit 2"):
        (out / "a.pdf").write_bytes(edit)
        (warning,) = write(out, {"a.pdf": b"new"})
    assert "a-yours-2.pdf" in warning
    assert contents(out) == {"a.pdf": b"new", "a-yours.pdf": b"edit 1", "a-yours-2.pdf": b"edit 2"}


def test_one_command_leaves_anothers_files(out):
    write(out, {"explain.pdf": b"why"}, "explain")
    write(out, {"a.pdf": b"new"})
    assert contents(out) == {"a.pdf": b"new", "explain.pdf": b"why"}


@pytest.mark.parametrize("damage", ["", "[1]", '{"build": 3}', '{"build": {"a\\u0000": 1}}'])
def test_a_damaged_manifest_vouches_for_nothing(out, damage):
    (out / MANIFEST).write_text(damage)
    write(out, {"c.pdf": b"new"})
    assert contents(out) == {**FIRST, "svg": False, "c.pdf": b"new"}


def test_a_manifest_cannot_name_a_file_outside_the_folder(out):
    (out.parent / "letter.txt").write_bytes(b"one")
    manifest = json.loads((out / MANIFEST).read_text())
    manifest["build"]["../letter.txt"] = manifest["build"]["a.pdf"]
    (out / MANIFEST).write_text(json.dumps(manifest))
    write(out, FIRST)
    assert (out.parent / "letter.txt").read_bytes() == b"one"


@pytest.mark.parametrize(
    ("error", "raised", "message"),
    [
        (KeyboardInterrupt("stop"), KeyboardInterrupt, "stop"),
        (OSError(errno.ENOSPC, "No space"), InputError, "the disk is full"),
        (PermissionError(errno.EACCES, "Permission denied"), InputError, "Permission denied.*--output"),
    ],
)
def test_a_failure_leaves_things_as_they_were(out, error, raised, message):
    before = contents(out.parent)
    for folder in (out, out.parent / "new/deeper"):
        with pytest.raises(raised, match=message):
            write(folder, failing(error))
    assert contents(out.parent) == before


@pytest.mark.parametrize("moves", range(6))
def test_an_interrupt_during_the_swap_is_undone(out, monkeypatch, moves):
    before, replace, calls = contents(out), Path.replace, []

    def interrupted(source, target):
        calls.append(source)
        if len(calls) == moves + 1:
            raise KeyboardInterrupt
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", interrupted)
    with pytest.raises(KeyboardInterrupt):
        write(out, {"a.pdf": b"new", "png/c.png": b"three"})
    assert contents(out) == before


@pytest.mark.parametrize(
    ("files", "message"),
    [({"a.pdf/c": b""}, "in the way"), ({"svg": b""}, "is a folder, where a file must go")],
)
def test_something_in_the_way_is_named(tmp_path, files, message):
    (tmp_path / "a.pdf").write_bytes(b"mine")
    (tmp_path / "svg").mkdir()
    with pytest.raises(InputError, match=message):
        write(tmp_path, {"first.pdf": b"", **files})
    assert contents(tmp_path) == {"a.pdf": b"mine", "svg": False}


def test_what_a_killed_build_left_is_cleared_away(out):
    (out / ".deckprint-staging-x/new").mkdir(parents=True)
    (out / ".deckprint-staging-x/lock").touch()
    write(out, {"a.pdf": b"new"})
    assert contents(out) == {"a.pdf": b"new"}


def test_a_users_link_is_set_aside_like_a_file(out):
    (out / "c.pdf").symlink_to("elsewhere.pdf")
    write(out, {"c.pdf": b"new"})
    assert (out / "c-yours.pdf").readlink() == Path("elsewhere.pdf")


@pytest.mark.parametrize(
    ("target", "message"), [("link", "in a loop"), ("gone", "gone, which does not exist")]
)
@pytest.mark.parametrize("folder", ["link", "link/deeper"])
def test_a_broken_link_is_named(tmp_path, folder, target, message):
    (tmp_path / "link").symlink_to(target)
    config = parse_config("order: 1", tmp_path / "deck.yaml")
    for command in (build_deck, explain_deck, write_calibration):
        with pytest.raises(InputError, match=message):
            command(config, folder)
    with pytest.raises(InputError, match=message):
        require_writable(check_deck(config, folder).folder)
