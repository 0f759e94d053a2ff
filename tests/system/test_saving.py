import errno
import os

import pytest

from deckprint.messages.reporting import Reporter
from deckprint.symbols.folders import pictures_in
from deckprint.system.saving import save_new, save_over
from tests.support import tinted_pictures


def failing(code):
    def fail(*_, **__):
        raise OSError(code, os.strerror(code))

    return fail


@pytest.fixture(params=["links", "no links"])
def path(request, tmp_path, monkeypatch):
    if request.param == "no links":
        monkeypatch.setattr(os, "link", failing(errno.EPERM))
    return tmp_path / "new.txt"


def test_a_new_file_is_all_that_is_left(path):
    save_new(path, b"text")
    assert [(one, one.read_bytes()) for one in path.parent.iterdir()] == [(path, b"text")]


def test_a_file_that_appears_meanwhile_is_not_replaced(path, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: path.write_bytes(b"mine"))
    with pytest.raises(FileExistsError):
        save_new(path, b"text")
    assert [one.read_bytes() for one in path.parent.iterdir()] == [b"mine"]


def test_a_full_disk_leaves_nothing(path, monkeypatch):
    monkeypatch.setattr(os, "fsync", failing(errno.ENOSPC))
    with pytest.raises(OSError, match="space"):
        save_new(path, b"text")
    assert list(path.parent.iterdir()) == []


def test_a_picture_that_is_being_saved_is_not_yet_a_symbol(tmp_path):
    folder, reporter = tinted_pictures(tmp_path / "pictures", 1), Reporter()
    seen = []
    save_over(
        folder / "0.png",
        (folder / "0.png").read_bytes(),
        lambda: seen.extend([len([*folder.iterdir()]), pictures_in(folder, reporter)]),
    )
    assert (seen, reporter.notes) == ([2, [folder / "0.png"]], [])
