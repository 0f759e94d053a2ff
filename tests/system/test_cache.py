import os
import subprocess
import sys

import pytest

from deckprint.system import cache
from deckprint.system.cache import MOST_BYTES


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("DECKPRINT_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def test_work_is_done_once():
    assert [cache.remember("key", lambda n=n: n) for n in (1, 2)] == [1, 1]
    assert cache.remember("other", lambda: 3) == 3


@pytest.mark.parametrize(
    "damage", [lambda old: b"", lambda old: old[:-3], lambda old: old.replace(b"value", b"valve")]
)
def test_a_damaged_entry_is_ignored_and_replaced(folder, damage):
    cache.store("key", "value")
    (entry,) = folder.iterdir()
    entry.write_bytes(damage(entry.read_bytes()))
    assert cache.remember("key", lambda: "fresh") == cache.recall("key") == "fresh"


def test_an_entry_under_anothers_name_is_ignored(folder):
    cache.store("one", 1)
    cache.store("two", 2)
    first, second = folder.iterdir()
    first.replace(second)
    assert cache.recall("one") is cache.recall("two") is None


def test_a_cache_that_cannot_be_written_does_no_harm(folder):
    folder.touch()
    assert [cache.remember("key", lambda n=n: n) for n in (1, 2)] == [1, 2]


def test_pruning_drops_the_least_recently_used_and_nothing_foreign(folder, monkeypatch):
    monkeypatch.setattr(cache, "MOST_BYTES", 1500)
    for key in ("used", "idle"):
        cache.store(key, bytes(1000))
    (folder / "notes.txt").write_bytes(bytes(5000))
    for entry in folder.iterdir():
        os.utime(entry, (1, 1))
    cache.recall("used")
    cache.prune()
    assert (cache.recall("used"), cache.recall("idle")) == (bytes(1000), None)
    assert (folder / "notes.txt").exists()


def test_a_digest_tells_where_its_parts_end():
    assert cache.digest(b"ab", b"c") != cache.digest(b"a", b"bc")


def test_storing_prunes_by_itself(folder, monkeypatch):
    monkeypatch.setattr(cache, "MOST_BYTES", 10_000)
    cache.store("large", bytes(int(0.06 * MOST_BYTES)))  # a pruning is due after it
    for number in range(50):
        cache.store(str(number), bytes(1000))
    assert 5000 < sum(entry.stat().st_size for entry in folder.iterdir()) <= 10_000


def test_upgrading_a_library_retires_every_entry(tmp_path):
    def remembered(value):
        program = f"from deckprint.system.cache import remember; print(remember('key', lambda: {value}))"
        return int(subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path))

    (tmp_path / "library-1.0.dist-info").mkdir()
    assert (remembered(1), remembered(2)) == (1, 1)
    (tmp_path / "library-1.0.dist-info").rename(tmp_path / "library-1.1.dist-info")
    assert remembered(3) == 3
