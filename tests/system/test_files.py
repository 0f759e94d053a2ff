import unicodedata
from pathlib import Path

import pytest

from deckprint.messages.problems import InputError
from deckprint.system.files import Locator, natural_key, read_bytes, read_text, signature


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_text_as_editors_save_it(encoding, line_end):
    Path("list.txt").write_bytes(f"café{line_end}5 €".encode(encoding))
    assert read_text(Path("list.txt")) == "café\n5 €"


def test_a_spreadsheet_is_not_text():
    Path("list.csv").write_bytes(b"PK\x03\x04\x14\0")
    with pytest.raises(InputError, match="not plain text"):
        read_text(Path("list.csv"))


@pytest.mark.parametrize(
    ("name", "cause"), [("big", "limit of 1 MB"), (".", "is a folder"), ("gone", "cannot read")]
)
def test_unreadable_files(name, cause):
    Path("big").write_bytes(bytes(1_000_001))
    with pytest.raises(InputError, match=cause):
        read_bytes(Path(name), 1_000_000)


def test_natural_order_ignores_case_and_accents():
    names = ["2", "10", "apple", "Éclair", "egg 9", "Egg 10", "zebra"]
    assert sorted([*names[3:], *names[:3]], key=natural_key) == names


@pytest.mark.parametrize("typed", ["art/café.png", "art\\café.png", "~/art/café.png"])
def test_paths_as_people_type_them(typed, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    file = tmp_path / "art" / unicodedata.normalize("NFD", "café.png")
    file.parent.mkdir()
    file.touch()
    assert Locator(tmp_path).existing(typed).samefile(file)


def test_a_missing_path_offers_the_nearest(tmp_path):
    (tmp_path / "photos").mkdir()
    with pytest.raises(InputError, match="did you mean `photos`"):
        Locator(tmp_path).existing("fotos")


def test_a_confined_locator_stays_in_its_folder(tmp_path):
    deck = tmp_path / "deck"
    deck.mkdir()
    (tmp_path / "other.txt").touch()
    with pytest.raises(InputError, match="outside the deck's folder"):
        Locator(deck, (deck,)).existing("../other.txt")


def test_a_folders_signature_follows_its_visible_files(tmp_path):
    before = signature(tmp_path)
    (tmp_path / ".hidden").touch()
    assert signature(tmp_path) == before
    (tmp_path / "cat.png").touch()
    assert signature(tmp_path) != before
