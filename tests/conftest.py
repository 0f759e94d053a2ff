import gc
import os
import socket
from collections import Counter

import pytest
from hypothesis import HealthCheck, settings

from deckprint.engines.onnx import can_run
from deckprint.print import formats
from tests.fetch import FOLDER
from tests.layout.outlines import packed, room_for
from tests.support import require

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
gc.set_threshold(1_000_000, 20, 100)  # as the command sets it


def pytest_xdist_auto_num_workers():
    """One more than there are cores, since a test often waits for a browser or the disk."""
    return (os.cpu_count() or 1) + 1


def pytest_collection_modifyitems(config, items):
    """Of a test that is marked `sampled(n)`, only the first n cases run, unless DECKPRINT_TEST_ALL is set."""
    if os.environ.get("DECKPRINT_TEST_ALL"):
        return
    seen, kept, further = Counter(), [], []
    for item in items:
        seen[item.function] += 1
        mark = item.get_closest_marker("sampled")
        (further if mark and seen[item.function] > mark.args[0] else kept).append(item)
    config.hook.pytest_deselected(items=further)
    items[:] = kept


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """Tests share one cache per worker, and never touch the user's."""
    os.environ["DECKPRINT_CACHE"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="session", autouse=True)
def compiled_once():
    """Where bytecode is switched off, every command that a test starts would compile the source again."""
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


@pytest.fixture(scope="session", autouse=True)
def compiled_packer(private_cache):
    """Or else whichever test comes first would get a note about compiling it."""
    packed(["disc", "square"], room_for(), effort="draft")


@pytest.fixture(scope="session", autouse=True)
def no_models_of_the_users(tmp_path_factory):
    os.environ.pop("DECKPRINT_MODELS", None)
    os.environ["XDG_DATA_HOME"] = str(tmp_path_factory.mktemp("data"))


@pytest.fixture(scope="session", autouse=True)
def offline():
    """Every download fails at once, in the commands that tests start too, except from a test's own server."""
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        os.environ |= {
            "https_proxy": f"http://127.0.0.1:{closed.getsockname()[1]}",
            "no_proxy": "127.0.0.1,localhost",
        }
        yield


@pytest.fixture(scope="session", autouse=True)
def small_previews():
    """At its full size, preview.png would take a tenth of the tests' time."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(formats, "PREVIEW_PIXELS", 360)
        yield


@pytest.fixture
def real(monkeypatch):
    """The folder with the real models and photos."""
    require(
        (FOLDER / "grace_hopper.jpg").exists() and can_run(), "What tests/fetch.py fetches, or onnxruntime,"
    )
    monkeypatch.setenv("DECKPRINT_MODELS", str(FOLDER))
    return FOLDER


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    """A build's default folder is under the current one."""
    monkeypatch.chdir(tmp_path)
